// A path through a maze, and the check that turns pasted states into one.
/* exported MAX_STEPS, Route, checkPath, mazeOfPath */
"use strict";

/** @typedef {{count: number, x: Int32Array, y: Int32Array, terminal: Int32Array}} States */

const MAX_STEPS = 16_000_000;

/** State 0 is where the path begins; step i leads from state i to state i + 1. */
class Route {
  /** @param {Moves} moves @param {number} x @param {number} y @param {number} terminal @param {Int32Array} taken */
  constructor(moves, x, y, terminal, taken) {
    this.moves = moves;
    this.firstTerminal = terminal;
    /** The place in `moves.all` of each step. */
    this.taken = taken;
    this.length = taken.length;
    this.x = new Int32Array(taken.length + 1).fill(x, 0, 1);
    this.y = new Int32Array(taken.length + 1).fill(y, 0, 1);
    this.maxX = x;
    this.maxY = y;
    const counts = new Float64Array(moves.all.length);
    const stepSums = new Float64Array(moves.all.length);
    for (let step = 0; step < taken.length; step++) {
      const move = moves.all[taken[step]];
      this.maxX = Math.max(this.maxX, (this.x[step + 1] = x += move.dx));
      this.maxY = Math.max(this.maxY, (this.y[step + 1] = y += move.dy));
      counts[taken[step]]++;
      stepSums[taken[step]] += step + 0.5;
    }
    /** For each port on the path, the mean time of its uses, from 0 to 1. @type {Map<Port, number>} */
    this.portTimes = new Map();
    moves.all.forEach(({ port }, place) => {
      if (port && counts[place]) this.portTimes.set(port, stepSums[place] / counts[place] / taken.length);
    });
  }

  /** @param {number} step */
  move(step) {
    return this.moves.all[this.taken[step]];
  }

  /** @param {number} state */
  terminal(state) {
    return state === 0 ? this.firstTerminal : this.move(state - 1).to;
  }

  /** @param {number} state */
  name(state) {
    return stateName(this.x[state], this.y[state], this.terminal(state));
  }

  /** The step as `solve -v` describes it. @param {number} step */
  describe(step) {
    const { port, blockDx, blockDy } = this.move(step);
    if (!port) return "wall";
    return `${portName(port)} @ ${BLOCKS[port.block]}(${this.x[step] + blockDx},${this.y[step] + blockDy})`;
  }
}

/** Rewrites three-block states given in W or S form. @param {States} states */
function toWrittenForm({ count, x, y, terminal }) {
  for (let i = 0; i < count; i++) {
    const side = sideOf(terminal[i]);
    if (side === Side.W && x[i] > 0) x[i]--;
    else if (side === Side.S && y[i] > 0) y[i]--;
    else continue;
    terminal[i] = facing(terminal[i]);
  }
}

/**
 * The legal beginning of a pasted path, and the first thing wrong with it.
 * @param {Maze} maze
 * @param {States} states
 * @returns {{route: Route, fault: {message: Message, state: number} | null}}
 */
function checkPath(maze, states) {
  const { count, x, y, terminal } = states;
  if (!maze.fourBlock) toWrittenForm(states);
  const moves = new Moves(maze, maze.fourBlock ? new Set(terminal.subarray(0, count)) : []);
  const name = (/** @type {number} */ i) => stateName(x[i], y[i], terminal[i]);
  const [start, goal] = [moves.start, moves.goal].map((end) => stateName(0, moves.homeY, end));
  const taken = new Int32Array(count - 1);
  /** @param {number} steps @param {number} state @param {Message | null} message */
  const upTo = (steps, state, message) => ({
    route: new Route(moves, 0, moves.homeY, moves.start, taken.subarray(0, steps)),
    fault: message && { message, state },
  });

  if (name(0) !== start) return upTo(0, 0, ["wrongStart", { state: name(0), start }]);
  for (let i = 0; i < count - 1; i++) {
    const place = moves.leaving(terminal[i]).find((place) => {
      const move = moves.all[place];
      const arrives = move.to === terminal[i + 1] && x[i] + move.dx === x[i + 1] && y[i] + move.dy === y[i + 1];
      return arrives && allows(move, x[i], y[i]);
    });
    if (place === undefined) return upTo(i, i + 1, ["illegalStep", { step: i + 1, from: name(i), to: name(i + 1) }]);
    taken[i] = place;
  }
  const last = count - 1;
  return upTo(last, last, name(last) === goal ? null : ["wrongEnd", { state: name(last), goal }]);
}

/** The ports that a path alone must have used. Where two blocks could hold one, the state's own does. @param {States} states */
function mazeOfPath(states) {
  const { count, x, y, terminal } = states;
  const fourBlock = x[0] === 0 && y[0] === 0;
  if (!fourBlock) toWrittenForm(states);
  const found = new PointSet();
  /** Terminal i as the block (a,b) knows it, or -1. @param {number} i @param {number} a @param {number} b */
  const seenFrom = (i, a, b) => {
    const side = sideOf(terminal[i]);
    if (!fourBlock && !(side === Side.E ? b > 0 : side === Side.N && a > 0)) return -1;
    if (x[i] === a && y[i] === b) return terminal[i];
    return !fourBlock && x[i] + SIDE_DX[side] === a && y[i] + SIDE_DY[side] === b ? facing(terminal[i]) : -1;
  };
  for (let i = 0; i < count - 1; i++) {
    for (let across = 0; across < 2; across++) {
      const a = x[i] + across * SIDE_DX[sideOf(terminal[i])];
      const b = y[i] + across * SIDE_DY[sideOf(terminal[i])];
      const from = seenFrom(i, a, b);
      const to = seenFrom(i + 1, a, b);
      if (from < 0 || to < 0) continue;
      found.add(from, to, blockAt(a, b));
      break;
    }
  }
  const ports = Array.from({ length: found.size }, (_, i) => {
    const [from, to, block] = found.points.subarray(3 * i, 3 * i + 3);
    return { block, from, to };
  });
  return makeMaze(fourBlock, ports);
}
