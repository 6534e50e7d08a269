// Finds the maze in a pasted terminal, log or post, as src/cli/paste.rs does.
//
// A line that may belong to the maze is counted in, so that a slip in it is refused and never dropped.
/* exported partsAmidText, isReadable */
"use strict";

/** Where a result or a maze stands in a text. @typedef {{start: number, end: number}} Part */

/** After blanks, the echo of Ctrl-C, and the escape sequences with which a progress bar is erased. */
// eslint-disable-next-line no-control-regex
const RESULT_START = /^((?: |\^c|\x1b\[[\d;?]*.)*)(?:(?:maze|normalized) *:|(?=\{))/gim;
/** A lone word after an opening fence names a language. In chats the maze itself may start there. */
const FENCE = /((`|~)\2{2,}(?: *[a-z-]* *\n)?)([^]*?)(?:\2{3,}|$)/gi;

const A_TERMINAL = String.raw`[ewnsc]\d+(?![\p{Alphabetic}\p{N}])`;
const TERMINAL_OR_LABEL = `(?:${A_TERMINAL}|(?:normal|nx|ny|zero) *:)`;
const MISTYPED_PORT = String.raw`[\p{Alphabetic}\p{N}]+ *[-=<>→←↔]+ *${A_TERMINAL}`;
/** A dash without a terminal after it begins an item of a list. */
const AN_ARROW = `(?:--?>|=>|<->?|[→←↔])(?![-=<>→←↔])|- *${A_TERMINAL}`;
/** What a terminal leaves for the next line when it wraps within an index, or before a separator or `(none)`. */
const WRAPPED = String.raw`(?:\( *none *\)|\d+)? *[,;]+ *(?:${TERMINAL_OR_LABEL}|(?:#.*)?$)|(?:\( *none *\)|\d+) *(?:#.*)?$`;
const BEGINS_A_MAZE = new RegExp(`${TERMINAL_OR_LABEL}|${MISTYPED_PORT}`, "iuy");
const CONTINUES_A_MAZE = new RegExp(`${AN_ARROW}|${WRAPPED}`, "imuy");

/** @param {() => unknown} read */
function isReadable(read) {
  try {
    return Boolean(read());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return false;
  }
}

/** Such as `nz: N0->N1`. @param {Scanner} scanner */
function startsWithMistypedLabel(scanner) {
  const ports = scanner.peek(/[nz][\p{Alphabetic}\p{N}]* *:?([^\n]*)/iuy)?.[1];
  return ports !== undefined && isReadable(() => readMaze(new Scanner(ports), () => false));
}

/** The end of the last line of the maze that comes next, if one does. @param {Scanner} scanner */
function endOfMaze(scanner) {
  let [end, hasNy, isWhole] = [/** @type {number | null} */ (null), false, false];
  for (;;) {
    // A printed maze ends with `ny` or `zero`. Until then, empty lines are only spacing.
    const afterGap = scanner.eat(/ *\n/y);
    scanner.skipEmptyLines();
    if (afterGap && isWhole && !scanner.peek(/zero *:/iy)) return end;
    const continues = end !== null && scanner.peek(CONTINUES_A_MAZE);
    if (!continues && !scanner.peek(BEGINS_A_MAZE) && !startsWithMistypedLabel(scanner)) return end;
    const line = scanner.eat(/[^\n#]*/y)?.[0] ?? "";
    hasNy ||= /ny *:/i.test(line);
    isWhole = hasNy && /[\d)]/.test(line.trimEnd().slice(-1));
    scanner.skipBlanks();
    end = scanner.offset;
    scanner.eat(/\n/y);
  }
}

/** A line that only starts like ours counts too, so that one cut off is refused. @param {string} line */
function isOurJson(line) {
  if (line.startsWith('{"maze":"')) return true;
  try {
    const { maze, nterm } = JSON.parse(line);
    return typeof maze === "string" && Number.isInteger(nterm);
  } catch {
    return false;
  }
}

/** @param {Scanner} scanner @returns {Generator<Part>} */
function* printedResults(scanner) {
  for (const { 0: heading, 1: traces, index } of scanner.text.matchAll(RESULT_START)) {
    const start = index + traces.length;
    scanner.offset = index + heading.length;
    const end = heading === traces ? start + (scanner.peek(/[^\n]*/y)?.[0].length ?? 0) : endOfMaze(scanner);
    if (end !== null && (heading !== traces || isOurJson(scanner.written.slice(start, end)))) yield { start, end };
  }
}

/** The contents of the Markdown fences that hold a maze, or begin like one. @param {Scanner} scanner @returns {Generator<Part>} */
function* fencedMazes({ text, written }) {
  for (const { 1: opening, 3: plain, index } of text.matchAll(FENCE)) {
    const [start, end] = [index + opening.length, index + opening.length + plain.length];
    const content = written.slice(start, end);
    if (endOfMaze(new Scanner(content)) !== null || isReadable(() => new InputReader(content).read()))
      yield { start, end };
  }
}

/** The first two printed results of a text; failing that, its first two fenced mazes. @param {string} text @returns {(Part | undefined)[]} */
function partsAmidText(text) {
  const scanner = new Scanner(text);
  const [first, second] = printedResults(scanner);
  if (first) return [first, second];
  const [fenced, secondFenced] = fencedMazes(scanner);
  return [fenced, secondFenced];
}
