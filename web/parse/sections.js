// The grammar of a maze: sections, ports and terminals. It accepts and refuses what the command line does.
/* exported readMaze, TERMINAL */
"use strict";

const MAX_PORTS = 200_000;
const TERMINAL = /([ewnscEWNSC])([0-9]+)(?![\p{Alphabetic}\p{N}])/uy;
const FORWARD_ARROWS = ["->", "-->", "=>", "→", "-", "<->", "↔"];
const BACKWARD_ARROWS = ["<-", "←", "-", "<->", "↔"];

class MazeReader {
  block = Block.normal;
  /** What the current section holds so far; a `;` closes it. @type {"empty" | "ports" | "none" | "closed"} */
  section = "empty";
  /** @type {Set<number>} */
  seen = new Set();
  /** @type {Port[]} */
  ports = [];
  hasInnerTerminal = false;
  /** The first terminal that its block lacks in the three-block format. The format is known only at the end. @type {InputError | null} */
  misplaced = null;

  /** @param {Scanner} scanner */
  constructor(scanner) {
    this.scanner = scanner;
  }

  /** A label, a `none` or a chain of ports. */
  item() {
    const { scanner } = this;
    const start = scanner.offset;
    if (this.label()) return;
    const none = scanner.eat(/\( *none *\)|none/iy);
    if (this.section === "closed" || this.section === "none") throw scanner.expected("aLabel", start);
    if (none && this.section === "ports") throw scanner.error(["portsAndNone"], start);
    this.section = none ? "none" : "ports";
    if (!none) this.chain();
    this.seen.add(this.block);
    scanner.skipBlanks();
    if (!scanner.peek(/[,;\n]|$/y)) throw scanner.expected("aSeparator");
  }

  label() {
    const { scanner } = this;
    const [whole, word, colon] = scanner.peek(/([\p{Alphabetic}\p{N}]*) *(:?)/uy) ?? ["", "", ""];
    const block = BLOCKS.indexOf(word.toLowerCase());
    if (block < 0 && colon) throw scanner.expected("aLabel");
    if (block < 0) return false;
    if (!colon) throw scanner.expected("aColon", scanner.offset + whole.length);
    if (this.seen.has(block)) throw scanner.error(["secondSection", { name: BLOCKS[block] }]);
    scanner.offset += whole.length;
    this.seen.add(block);
    [this.block, this.section] = [block, "empty"];
    return true;
  }

  /** A single port may wrap at its arrow. A chain may not: it would hide a port that lacks an end. */
  chain() {
    const { scanner, block } = this;
    let wrap = -1;
    for (let from = this.terminal(), links = 0; ; links++) {
      const afterTerminal = scanner.offset;
      if (scanner.skipEmptyLines() && wrap < 0) wrap = afterTerminal;
      const written = scanner.eat(/[-=<>→←↔]+/y);
      if (!written) {
        scanner.offset = afterTerminal;
        if (links > 0) return;
        scanner.skipBlanks();
        throw scanner.expected("anArrow");
      }
      const [forward, back] = [FORWARD_ARROWS.includes(written[0]), BACKWARD_ARROWS.includes(written[0])];
      if (!forward && !back) throw scanner.expected("anArrow", written.index);
      const afterArrow = scanner.offset;
      if (scanner.skipEmptyLines()) {
        if (wrap < 0) wrap = afterArrow;
        if (!scanner.peek(TERMINAL)) throw scanner.error(["expectedAtEnd", { wanted: ["aTerminal"] }], afterArrow);
      }
      if (wrap >= 0 && links > 0) throw scanner.error(["wrappedChain"], wrap);
      const to = this.terminal();
      if (forward) this.ports.push({ block, from, to });
      if (back) this.ports.push({ block, from: to, to: from });
      if (this.ports.length > MAX_PORTS) throw scanner.error(["tooManyPorts", { limit: MAX_PORTS }]);
      from = to;
    }
  }

  terminal() {
    const { scanner, block } = this;
    const match = scanner.eat(TERMINAL);
    if (!match) throw scanner.expected("aTerminal");
    const [side, index] = [SIDES.indexOf(match[1].toUpperCase()), Number(match[2])];
    if (index > MAX_INDEX) throw scanner.expected("anIndex", match.index);
    this.hasInnerTerminal ||= side === Side.C;
    const only = block === Block.nx ? Side.E : block === Block.ny ? Side.N : side;
    if (side !== only) {
      const details = { found: SIDES[side] + index, name: BLOCKS[block], side: SIDES[only] };
      this.misplaced ??= scanner.error(["wrongSide", details], match.index);
    }
    return terminalOf(side, index);
  }
}

/** Reads all of a text. @param {Scanner} text */
function readMaze(text) {
  const scanner = text.at();
  const reader = new MazeReader(scanner);
  for (scanner.skipEmptyLines(); !scanner.done; scanner.skipEmptyLines()) {
    if (scanner.eat(/;/y)) reader.section = "closed";
    else if (!scanner.eat(/,/y)) reader.item();
  }
  if (reader.seen.size === 0) throw text.error(["emptyMaze"]);
  const fourBlock = reader.hasInnerTerminal || reader.seen.has(Block.zero);
  if (!fourBlock && reader.misplaced) throw reader.misplaced;
  return makeMaze(fourBlock, reader.ports);
}
