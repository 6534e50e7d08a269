// Finds the maze and the path in whatever the user gives: saved output, a maze, a path, or a file of them.
/* exported InputReader, readInput, readFile, refusalOfSize */
"use strict";

/** What saved output says of its maze. The page repeats it only where it cannot find out itself. @typedef {{length?: bigint, lengthAt?: Place | null, noPath?: boolean, depth?: number, reason?: string}} Claim */

/**
 * @typedef {object} Input
 * @property {Maze} maze
 * @property {boolean} inferred whether the maze was worked out from a path alone
 * @property {FoldedRoute | null} route the pasted path, as far as it is legal
 * @property {InputError | null} fault what is wrong with the pasted path
 * @property {Claim} claim
 */

const MAX_TEXT_MIB = 192;
const HEADING = /(?:maze|normalized|original) *:|\{/iy;
/** Lines of standard output, none of which holds an arrow, and lines of standard error, which may (or an echoed Ctrl-C). */
const RESULT_LINE =
  /(?:(?:(?:random|top-down|annealing) *)?search *:|=== *best *result *===|no *maze *with *a *valid *path *found|path *length *:|path *details|no *path *found|undecided *:)[^\n#>→←↔-]*(?=[\n#]|$)/iy;
const STATUS_LINE =
  /(?:(?:new *best|progress|proved(?: *maximum)?|lower *bound|stopped|warning) *:|resuming|searched)[^\n]*|\^c/iy;
const PATH_LINE = /path *: *|(?=(?:(?:--?>|=>|→) *)?\( *\d)/iy;
const JSON_PATH = /(?=\[\s*\[)/y;

class InputReader {
  /** @type {Claim} */
  claim = {};
  /** @type {WrittenStretch[] | null} */
  stretches = null;

  /** @param {string} text */
  constructor(text) {
    this.scanner = new Scanner(text);
    this.path = new PathReader(this.scanner);
  }

  /** The one maze of the text, if it has one. */
  read() {
    const { scanner } = this;
    scanner.enterQuotes();
    this.report();
    if (scanner.done) return null;
    const maze = scanner.peek(/\{/y) ? this.json() : this.maze();
    this.report();
    if (scanner.done) return maze;
    throw scanner.peek(HEADING) ? scanner.error(["secondMaze"]) : scanner.expected("theEnd");
  }

  /** Reads a part of the text strictly, and then the path and the length that may follow it. @param {Part} part */
  readPart({ start, end }) {
    const { scanner, claim } = this;
    const { text } = scanner;
    [scanner.text, scanner.offset] = [text.slice(0, end), start];
    const maze = this.read();
    [scanner.text, scanner.offset] = [text, end];
    // What follows the maze cannot refuse it.
    isReadable(() => this.report(() => claim.length !== undefined));
    return maze;
  }

  /** Reads the lines around a maze. The path details need no rule: they start with `#`, like comments. */
  report(isEnough = () => false) {
    const { scanner, path, claim } = this;
    for (scanner.skipEmptyLines(); !isEnough(); scanner.skipEmptyLines()) {
      const line = scanner.eat(RESULT_LINE)?.[0];
      if (line) {
        const length = /^path *length *: *(\d+)/i.exec(line)?.[1];
        if (length) this.claimLength(BigInt(length), scanner.offset - line.length);
        if (/^no *path/i.test(line)) claim.noPath = true;
      } else if (scanner.eat(PATH_LINE)) path.line();
      else if (scanner.peek(JSON_PATH)) path.array();
      else if (!scanner.eat(STATUS_LINE)) return;
    }
  }

  /** @param {bigint} length @param {number} offset */
  claimLength(length, offset) {
    this.claim.length = length;
    this.claim.lengthAt = this.scanner.placeOf(offset);
  }

  maze() {
    const { scanner } = this;
    const ends = () => [HEADING, RESULT_LINE, STATUS_LINE, PATH_LINE, JSON_PATH].some((line) => scanner.peek(line));
    const read = () => {
      this.report();
      return readMaze(scanner, ends);
    };
    if (scanner.eat(/original *:/iy)) {
      const original = read();
      return scanner.eat(/normalized *:/iy) ? read() : original;
    }
    scanner.eat(/(?:maze|normalized) *:/iy);
    return read();
  }

  /** The JSON object that comes next. Its path goes to the path reader: as arrays it would take gigabytes. */
  jsonObject() {
    const { scanner } = this;
    const start = scanner.offset;
    const token = /"path"\s*:\s*(?=\[)|"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;
    let [kept, keptTo, depth] = ["", start, 0];
    do {
      token.lastIndex = scanner.offset;
      const match = token.exec(scanner.written)?.[0];
      if (!match || token.lastIndex > scanner.text.length) throw scanner.error(["badJson"], start);
      scanner.offset = token.lastIndex;
      depth += Number(match === "{") - Number(match === "}");
      if (!match.startsWith('"path"') || !match.includes(":")) continue;
      kept += scanner.written.slice(keptTo, scanner.offset) + "null";
      this.path.array();
      keptTo = scanner.offset;
    } while (depth > 0);
    try {
      return JSON.parse(kept + scanner.written.slice(keptTo, scanner.offset));
    } catch {
      throw scanner.error(["badJson"], start);
    }
  }

  json() {
    const start = this.scanner.offset;
    const { maze, length, verdict, reason, depth, stretches } = this.jsonObject();
    const stated = wholeOfJson(length);
    if (stated !== null) this.claimLength(stated, start);
    if (stretches?.length) this.stretches = stretchesOfJson(stretches);
    if (stretches?.length && !this.stretches) throw this.scanner.error(["badJson"], start);
    if (verdict === "undecided" && typeof depth === "number") this.claim.depth = depth;
    if (typeof reason === "string") this.claim.reason = reason;
    this.claim.noPath = verdict === "no-path";
    if (typeof maze !== "string") return null;
    try {
      return readMaze(new Scanner(maze), () => false);
    } catch (error) {
      throw error instanceof InputError
        ? this.scanner.error(["inMazeField", { problem: error.problem }], start)
        : error;
    }
  }
}

/** @param {number} size */
function refusalOfSize(size) {
  return size > MAX_TEXT_MIB * 2 ** 20 ? new InputError(["tooLarge", { limit: MAX_TEXT_MIB }]) : null;
}

/** A text that is a result and nothing else, or failing that the one result amid other text. @param {string} text */
function findResult(text) {
  const whole = new InputReader(text);
  try {
    return { reader: whole, written: whole.read() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [part, second] = partsAmidText(text);
    if (!part) throw error;
    const reader = new InputReader(text);
    const written = reader.readPart(part);
    if (second) throw reader.scanner.error(["secondMaze"], second.start);
    return { reader, written };
  }
}

/** @param {string} text @returns {Input} */
function readInput(text) {
  const { reader, written } = findResult(text);
  const { scanner, path, claim, stretches } = reader;
  if (!written && path.refusal) throw path.refusal;
  if (!written && path.count === 0) throw new InputError(["noMaze"]);
  const maze = written ?? mazeOfPath(path);
  if (stretches) {
    const { route, fault } = checkStretches(maze, stretches);
    return { maze, inferred: false, route, fault: fault && new InputError(["inStretches", { problem: fault }]), claim };
  }
  if (path.refusal || path.count === 0) return { maze, inferred: false, route: null, fault: path.refusal, claim };
  const { route, fault } = checkPath(maze, path);
  const placed = fault && scanner.error(fault.message, path.offsets[fault.state]);
  return { maze, inferred: !written, route, fault: placed, claim };
}

/** The text of a file in UTF-8, or in UTF-16 with a byte-order mark. @param {File} file */
async function readFile(file) {
  const refusal = refusalOfSize(file.size);
  if (refusal) throw refusal;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(["notText", { name: file.name }]);
  }
}
