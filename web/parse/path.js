// The states of a path, as `solve` prints them or as `--json` lists them, and the stretches of a folded one.
/* exported MAX_STEPS, PathReader, wholeOfJson, stretchesOfJson */
"use strict";

const MAX_STEPS = 16_000_000;
const STATE = /[([]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*,\s*"?([ewnsc])(\d+)"?\s*[)\]] *(?:(?:--?>|=>|→|,) *)?/iy;

/** Gathers states, which may come over several lines. It keeps its first refusal, so that the maze can still be shown. */
class PathReader {
  count = 0;
  /** @type {Int32Array} */
  x = new Int32Array(1024);
  /** @type {Int32Array} */
  y = new Int32Array(1024);
  /** @type {Int32Array} */
  terminal = new Int32Array(1024);
  /** Where each state stands in the text. @type {Int32Array} */
  offsets = new Int32Array(1024);
  /** @type {InputError | null} */
  refusal = null;

  /** @param {Scanner} scanner */
  constructor(scanner) {
    this.scanner = scanner;
  }

  /** Reads one state and the separator after it, if they come next. */
  state() {
    const match = this.refusal ? null : this.scanner.eat(STATE);
    if (!match) return false;
    const index = Number(match[4]);
    if (index > MAX_INDEX) this.refusal = this.scanner.expected("anIndex", match.index);
    if (this.count > MAX_STEPS) this.refusal = new InputError(["tooManySteps", { limit: MAX_STEPS }]);
    if (this.count === this.x.length) {
      for (const key of /** @type {const} */ (["x", "y", "terminal", "offsets"])) {
        this[key] = grown(this[key], 2 * this.count);
      }
    }
    this.x[this.count] = Number(match[1]);
    this.y[this.count] = Number(match[2]);
    this.terminal[this.count] = terminalOf(SIDES.indexOf(match[3].toUpperCase()), index);
    this.offsets[this.count++] = match.index;
    return true;
  }

  /** Reads to the end of a line of states. */
  line() {
    const { scanner } = this;
    scanner.eat(/(?:--?>|=>|→) */y);
    while (this.state());
    scanner.skipBlanks();
    if (scanner.peek(/\n|$/y)) return;
    const slip = scanner.expected("aState");
    // The rest of a damaged path may be passed over, but nothing that could be part of a maze.
    const rest = scanner.eat(/[^\n#]*/y)?.[0] ?? "";
    if (/\d *[-=<→←↔]|:/.test(rest)) throw slip;
    this.refusal ??= slip;
  }

  /** Reads a JSON array of states. */
  array() {
    const { scanner } = this;
    scanner.eat(/\[\s*/y);
    while (this.state() || (scanner.eat(/[\s,]+/y) && !this.refusal));
    if (scanner.eat(/\]/y)) return;
    this.refusal ??= scanner.expected("aState");
    if (!scanner.eat(/[^]*?\]\s*\]/y)) throw this.refusal;
  }
}

/** JSON has a number below 2⁵³, and a string of digits from there on. @param {unknown} value */
function wholeOfJson(value) {
  const exact = typeof value === "string" || Number.isSafeInteger(value);
  return exact && /^\d+$/.test(String(value)) ? BigInt(String(value)) : null;
}

/** @param {unknown} value @returns {State | null} */
function stateOfJson(value) {
  if (!Array.isArray(value)) return null;
  const [x, y] = [wholeOfJson(value[0]), wholeOfJson(value[1])];
  const [, side, index] = /^([EWNSC])(\d+)$/.exec(String(value[2])) ?? [];
  if (x === null || y === null || !(Number(index) <= MAX_INDEX)) return null;
  return { x, y, terminal: terminalOf(SIDES.indexOf(side), Number(index)) };
}

/** Null if they are damaged. @param {unknown} value @returns {WrittenStretch[] | null} */
function stretchesOfJson(value) {
  if (!Array.isArray(value)) return null;
  const stretches = [];
  for (const stretch of value) {
    const [written, times] = [stretch?.states, wholeOfJson(stretch?.times)];
    const states = Array.isArray(written) ? written.map(stateOfJson) : [];
    if (!times || states.length < 2 || !states.every((state) => state !== null)) return null;
    stretches.push({ states, times });
  }
  return stretches;
}
