// The states of a path, as `solve` prints them or as `--json` lists them.
/* exported PathReader */
"use strict";

const MAX_STEPS = 16_000_000;
const STATE = /[([]\s*(\d{1,9})\s*,\s*(\d{1,9})\s*,\s*"?([ewnsc])(\d+)"?\s*[)\]] *(?:(?:--?>|=>|→|,) *)?/iy;
/** The same where a terminal has wrapped it, or the arrow before it, at any character. */
const WRAPPED_STATE =
  /[-=>→\s]*\(\s*((?:\d\s*){1,9}),\s*((?:\d\s*){1,9}),\s*([ewnsc])\s*((?:\d\s*){1,9})\) *(?:-> *)?/iy;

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

  /** Reads one state and the separator after it, if they come next. @param {Scanner} scanner */
  state(scanner) {
    if (this.refusal) return false;
    let match = scanner.eat(STATE);
    if (!match) {
      match = scanner.eat(WRAPPED_STATE);
      if (!match) return false;
      for (const part of [1, 2, 4]) match[part] = match[part].replace(/\s/g, "");
    }
    const index = Number(match[4]);
    if (index > MAX_INDEX) this.refusal = scanner.expected("anIndex", match.index);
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

  /** Reads a line of states, if this is one, and tells whether it is. @param {Scanner} scanner */
  read(scanner) {
    const before = this.count;
    const titled = scanner.eat(/path *: */iy);
    if (scanner.peek(/\[\s*\[\s*\d/y)) return this.array(scanner);
    while (!scanner.atLineEnd && this.state(scanner));
    const isPath = Boolean(titled) || this.count > before || scanner.peek(/\( *\d+ *, *\d+ *,/y) !== null;
    if (isPath && !scanner.atLineEnd) this.refusal ??= scanner.expected("aState");
    return isPath;
  }

  /** Reads a JSON array of states, and tells whether it ends. @param {Scanner} scanner */
  array(scanner) {
    scanner.eat(/\[\s*/y);
    while (this.state(scanner) || (scanner.eat(/[\s,]+/y) && !this.refusal));
    if (scanner.eat(/\]/y)) return true;
    this.refusal ??= scanner.expected("aState");
    return scanner.eat(/[^]*?\]\s*\]/y) !== null;
  }
}
