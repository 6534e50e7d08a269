// Mazes as data. A terminal is one integer, so that long paths fit typed arrays; integer order is print order.
/* exported SIDES, Side, BLOCKS, Block, MAX_INDEX, terminalOf, sideOf, indexOf, facing, blockAt, terminalName, portName,
   stateName, samePort, makeMaze, mazeText, mazeLines */
"use strict";

/** @typedef {{block: number, from: number, to: number}} Port */
/** @typedef {{fourBlock: boolean, ports: Port[], nterm: number}} Maze */

const SIDES = "EWNSC";
const Side = { E: 0, W: 1, N: 2, S: 3, C: 4 };
const BLOCKS = ["normal", "nx", "ny", "zero"];
const Block = { normal: 0, nx: 1, ny: 2, zero: 3 };
const MAX_INDEX = 65535;

/** @param {number} side @param {number} index */
function terminalOf(side, index) {
  return (side << 16) | index;
}

/** @param {number} terminal */
function sideOf(terminal) {
  return terminal >> 16;
}

/** @param {number} terminal */
function indexOf(terminal) {
  return terminal & MAX_INDEX;
}

/** The terminal of the next block that faces an outer one. @param {number} terminal */
function facing(terminal) {
  return terminal ^ (1 << 16);
}

/** @param {number | bigint} x @param {number | bigint} y */
function blockAt(x, y) {
  return (x ? 0 : Block.nx) | (y ? 0 : Block.ny);
}

/** @param {number} terminal */
function terminalName(terminal) {
  return SIDES[sideOf(terminal)] + indexOf(terminal);
}

/** @param {Port} port */
function portName(port, arrow = "->") {
  return terminalName(port.from) + arrow + terminalName(port.to);
}

/** @param {number | bigint} x @param {number | bigint} y @param {number} terminal */
function stateName(x, y, terminal) {
  return `(${x},${y},${terminalName(terminal)})`;
}

/** @param {Port} a @param {Port} b */
function samePort(a, b) {
  return a.block === b.block && a.from === b.from && a.to === b.to;
}

/** @param {boolean} fourBlock @param {Port[]} ports @returns {Maze} */
function makeMaze(fourBlock, ports) {
  const sorted = [...ports].sort((a, b) => a.block - b.block || a.from - b.from || a.to - b.to);
  const largest = sorted.reduce((most, port) => Math.max(most, indexOf(port.from), indexOf(port.to)), 1);
  return {
    fourBlock,
    ports: sorted.filter((port, i) => i === 0 || !samePort(port, sorted[i - 1])),
    nterm: largest + 1,
  };
}

/** The maze as the command line prints it. @param {Maze} maze */
function mazeText(maze) {
  const sections = BLOCKS.slice(0, maze.fourBlock ? 4 : 3).map((name, block) => {
    const ports = maze.ports.filter((port) => port.block === block).map((port) => portName(port));
    return `${name}: ${ports.join(", ") || "(none)"}`;
  });
  return sections.join("; ");
}

/** The same text in lines that break between ports, a section on a new one. @param {Maze} maze @param {number} columns */
function mazeLines(maze, columns) {
  const line = new RegExp(`\\S.{0,${Math.max(24, Math.floor(columns)) - 1}}(?= |$)`, "g");
  return mazeText(maze)
    .split(/(?<=;) /)
    .flatMap((section) => section.match(line) ?? []);
}
