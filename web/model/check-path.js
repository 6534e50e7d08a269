// The checks that turn pasted states, or pasted stretches, into a route.
/* exported checkPath, checkStretches, mazeOfPath */
"use strict";

/** @typedef {{count: number, x: Int32Array, y: Int32Array, terminal: Int32Array}} States */
/** As `explain --json` gives it: the states of the first lap, and how often it is run. @typedef {{states: State[], times: bigint}} WrittenStretch */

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
 * @returns {{route: FoldedRoute, fault: {message: Message, state: number} | null}}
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
    route: foldSteps(moves, taken.subarray(0, steps)),
    fault: message && { message, state },
  });

  if (name(0) !== start) return upTo(0, 0, ["wrongStart", { state: name(0), start }]);
  for (let i = 0; i < count - 1; i++) {
    const place = moves.between(x[i], y[i], terminal[i], x[i + 1] - x[i], y[i + 1] - y[i], terminal[i + 1]);
    if (place < 0) return upTo(i, i + 1, ["illegalStep", { step: i + 1, from: name(i), to: name(i + 1) }]);
    taken[i] = place;
  }
  const last = count - 1;
  return upTo(last, last, name(last) === goal ? null : ["wrongEnd", { state: name(last), goal }]);
}

/**
 * The same for a folded path. A counter that changes is above zero between a loop's first lap and its last, so the
 * second lap stands for all of those.
 * @param {Maze} maze
 * @param {WrittenStretch[]} stretches
 * @returns {{route: FoldedRoute, fault: Message | null}}
 */
function checkStretches(maze, stretches) {
  const moves = new Moves(maze);
  const folder = new Folder(moves);
  const name = (/** @type {State} */ { x, y, terminal }) => stateName(x, y, terminal);
  const near = (/** @type {bigint} */ coordinate) => Number(lesser(coordinate, 2n));
  const endWith = (/** @type {Message | null} */ fault) => ({ route: folder.flush(), fault });
  let [here, step] = [folder.route.last, 0n];
  /** Takes the states of one lap, and tells what is wrong with them. @param {State[]} states @param {bigint} times @returns {Message | null} */
  const take = (states, times) => {
    const taken = [];
    for (const [i, to] of states.entries()) {
      const from = i ? states[i - 1] : here;
      if (i === 0 && to.x === from.x && to.y === from.y && to.terminal === from.terminal) continue;
      const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
      const place = i ? moves.between(near(from.x), near(from.y), from.terminal, dx, dy, to.terminal) : -1;
      if (place < 0) return ["illegalStep", { step: step + BigInt(i || 1), from: name(from), to: name(to) }];
      taken.push(place);
    }
    folder.add(taken, times);
    step += times * BigInt(taken.length);
    return null;
  };
  for (const { states, times } of stretches) {
    const [first, last] = [states[0], states[states.length - 1]];
    /** @param {State} state @param {bigint} laps */
    const shifted = ({ x, y, terminal }, laps) => ({
      x: x + laps * (last.x - first.x),
      y: y + laps * (last.y - first.y),
      terminal,
    });
    const leaves = (/** @type {State} */ { x, y }) => x < 0n || y < 0n;
    if (states.some((state) => leaves(shifted(state, times - 1n)))) return endWith(["leavesGrid", { step }]);
    for (const [lap, laps] of [
      [0n, 1n],
      [1n, times - 2n],
      [times - 1n, times > 1n ? 1n : 0n],
    ]) {
      if (laps < 1n) continue;
      const fault = take(lap ? states.map((state) => shifted(state, lap)) : states, laps);
      if (fault) return endWith(fault);
      here = shifted(last, lap + laps - 1n);
    }
  }
  const goal = stateName(0, moves.homeY, moves.goal);
  return endWith(name(here) === goal ? null : ["wrongEnd", { state: name(here), goal }]);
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
