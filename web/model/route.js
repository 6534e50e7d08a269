// A path of any length, kept folded: stretches that each run one lap so many times.
/* exported Lap, Route, overlap */
"use strict";

/** @typedef {{left: bigint, right: bigint, bottom: bigint, top: bigint}} Bounds */
/** @typedef {{x: bigint, y: bigint, terminal: number}} State */
/**
 * @typedef {object} Stretch
 * @property {number} index its place in the route
 * @property {Lap} lap
 * @property {bigint} times
 * @property {bigint} step the number of its first state
 * @property {bigint} end the number of its last state
 * @property {bigint} x of its first state
 * @property {bigint} y
 * @property {Bounds} bounds
 */

const STRETCHES_IN_GROUP = 32;

/** @param {Bounds} a @param {Bounds} b */
function overlap(a, b) {
  return a.left <= b.right && a.right >= b.left && a.bottom <= b.top && a.top >= b.bottom;
}

/** @param {Bounds} a @param {Bounds} b @returns {Bounds} */
function union(a, b) {
  const [left, bottom] = [lesser(a.left, b.left), lesser(a.bottom, b.bottom)];
  return { left, right: greater(a.right, b.right), bottom, top: greater(a.top, b.top) };
}

/** Some steps, and where they lead from (0,0). */
class Lap {
  /** @param {Moves} moves @param {ArrayLike<number>} taken the place in `moves.all` of each step */
  constructor(moves, taken) {
    this.taken = Int32Array.from(taken);
    this.length = taken.length;
    this.x = new Int32Array(taken.length + 1);
    this.y = new Int32Array(taken.length + 1);
    for (let i = 0; i < taken.length; i++) {
      this.x[i + 1] = this.x[i] + moves.all[taken[i]].dx;
      this.y[i + 1] = this.y[i] + moves.all[taken[i]].dy;
    }
    this.dx = this.x[taken.length];
    this.dy = this.y[taken.length];
    this.bounds = this.boundsOf(0, taken.length);
    /** For arithmetic with counts of laps. */
    this.big = { length: BigInt(this.length), dx: BigInt(this.dx), dy: BigInt(this.dy) };
  }

  /** Of so many steps from a state of the lap on, which may run into the next lap. @param {number} first @param {number} steps @returns {Bounds} */
  boundsOf(first, steps) {
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let i = first; i <= first + steps; i++) {
      const x = i > this.length ? this.dx + this.x[i - this.length] : this.x[i];
      const y = i > this.length ? this.dy + this.y[i - this.length] : this.y[i];
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.min(bottom, y);
      top = Math.max(top, y);
    }
    return { left: BigInt(left), right: BigInt(right), bottom: BigInt(bottom), top: BigInt(top) };
  }
}

/** A lap's bounds, moved to one lap of a stretch. @param {Bounds} bounds @param {Pick<Stretch, "lap" | "x" | "y">} stretch @param {bigint} laps */
function inLap({ left, right, bottom, top }, stretch, laps) {
  const [x, y] = [stretch.x + laps * stretch.lap.big.dx, stretch.y + laps * stretch.lap.big.dy];
  return { left: x + left, right: x + right, bottom: y + bottom, top: y + top };
}

/** Of the states from `first` to `last`, as far as they lie in the stretch. @param {Stretch} stretch @param {bigint} first @param {bigint} last */
function boundsWithin(stretch, first, last) {
  const { lap, step, end } = stretch;
  if (first <= step && last >= end) return stretch.bounds;
  const [from, to] = [greater(first, step) - step, lesser(last, end) - step];
  const steps = lesser(to - from, lap.big.length);
  /** @param {bigint} start */
  const lapFrom = (start) =>
    inLap(lap.boundsOf(Number(start % lap.big.length), Number(steps)), stretch, start / lap.big.length);
  // The extremes of a loop lie in its first or its last lap.
  return union(lapFrom(from), lapFrom(to - steps));
}

/** State 0 is the start; step i leads from state i to state i + 1. */
class Route {
  /** @type {Stretch[]} */
  stretches = [];
  /** Stretches in a row with their bounds, so that a picture can pass over many at once. @type {{stretches: Stretch[], bounds: Bounds}[]} */
  groups = [];
  /** By their moves. @type {Map<string, Lap>} */
  laps = new Map();
  length = 0n;

  /** @param {Moves} moves */
  constructor(moves) {
    this.moves = moves;
    /** @type {State} */
    this.last = { x: 0n, y: BigInt(moves.homeY), terminal: moves.start };
    /** @type {Bounds} */
    this.bounds = { left: 0n, right: 0n, bottom: this.last.y, top: this.last.y };
  }

  /** @param {number[] | Int32Array} taken @param {bigint} times */
  append(taken, times) {
    const key = taken.join();
    const lap = this.laps.get(key) ?? new Lap(this.moves, taken);
    this.laps.set(key, lap);
    const { x, y } = this.last;
    const first = inLap(lap.bounds, { lap, x, y }, 0n);
    const bounds = times > 1n ? union(first, inLap(lap.bounds, { lap, x, y }, times - 1n)) : first;
    const [index, step] = [this.stretches.length, this.length];
    const stretch = { index, lap, times, step, end: step + times * lap.big.length, x, y, bounds };
    if (index % STRETCHES_IN_GROUP === 0) this.groups.push({ stretches: [], bounds });
    const group = this.groups[this.groups.length - 1];
    group.stretches.push(stretch);
    group.bounds = union(group.bounds, bounds);
    this.stretches.push(stretch);
    this.bounds = union(this.bounds, bounds);
    this.length = stretch.end;
    const terminal = this.moves.all[lap.taken[lap.length - 1]].to;
    this.last = { x: x + times * lap.big.dx, y: y + times * lap.big.dy, terminal };
  }

  /** The place in `stretches` of the one that takes a step. @param {bigint} step */
  stretchOf(step) {
    return Math.min(
      this.stretches.length - 1,
      countWhile(this.stretches, ({ end }) => end <= step),
    );
  }

  /** A step: the block of the state that it leaves, and the place of its move. @param {bigint} step */
  stepAt(step) {
    const stretch = this.stretches[this.stretchOf(step)];
    const { lap } = stretch;
    const [laps, i] = [(step - stretch.step) / lap.big.length, Number((step - stretch.step) % lap.big.length)];
    const x = stretch.x + laps * lap.big.dx + BigInt(lap.x[i]);
    const y = stretch.y + laps * lap.big.dy + BigInt(lap.y[i]);
    return { x, y, place: lap.taken[i], move: this.moves.all[lap.taken[i]] };
  }

  /** @param {bigint} number @returns {State} */
  state(number) {
    if (number === this.length) return this.last;
    const { x, y, move } = this.stepAt(number);
    return { x, y, terminal: move.from };
  }

  /** Of the states from `first` to `last`. @param {bigint} first @param {bigint} last */
  boundsOf(first, last) {
    const [begin, end] = [this.stretchOf(first), this.stretchOf(last)];
    let bounds = boundsWithin(this.stretches[end], first, last);
    for (let i = begin; i < end;) {
      const wholeGroup = i > begin && i % STRETCHES_IN_GROUP === 0 && i + STRETCHES_IN_GROUP <= end;
      const more = wholeGroup
        ? this.groups[i / STRETCHES_IN_GROUP].bounds
        : boundsWithin(this.stretches[i], first, last);
      bounds = union(bounds, more);
      i += wholeGroup ? STRETCHES_IN_GROUP : 1;
    }
    return bounds;
  }

  /** @param {bigint} number */
  name(number) {
    const { x, y, terminal } = this.state(number);
    return stateName(x, y, terminal);
  }

  /** The step as `solve -v` describes it. @param {bigint} step */
  describe(step) {
    const { x, y, move } = this.stepAt(step);
    if (!move.port) return "wall";
    const block = `${x + BigInt(move.blockDx)},${y + BigInt(move.blockDy)}`;
    return `${portName(move.port)} @ ${BLOCKS[move.port.block]}(${block})`;
  }

  /** Whether the counters grow by factors: then most loops are small beside the largest. */
  growsByFactors() {
    const sizeOf = (/** @type {Bounds} */ { right, top }) => log2(greater(right, top) + 1n);
    const sizes = Float64Array.from(
      this.stretches.filter(({ times }) => times > 1n),
      ({ bounds }) => sizeOf(bounds),
    ).sort();
    return sizeOf(this.bounds) > 7 && sizeOf(this.bounds) - sizes[sizes.length >> 1] > 3;
  }
}
