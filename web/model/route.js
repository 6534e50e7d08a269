// A path of any length, kept folded: stretches that each run one lap so many times.
//
// A record has 100,000 stretches with numbers of 10,000 digits. So each has only an outline, in logarithms, and where
// it lies exactly is worked out on demand from the beginning of its group.
/* exported Lap, FoldedRoute, overlap, loopLevels */
"use strict";

/** @typedef {{left: bigint, right: bigint, bottom: bigint, top: bigint}} Bounds */
/** @typedef {{x: bigint, y: bigint, terminal: number}} State */
/** log₂(n + 1) of a state's number and coordinates. @typedef {{step: number, x: number, y: number}} Levels */
/** @typedef {{index: number, lap: Lap, times: bigint, from: Levels, to: Levels}} Outline */
/** @typedef {{outlines: Outline[], step: bigint, x: bigint, y: bigint, bounds: Bounds, stretches: Stretch[] | null}} Group */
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

const STRETCHES_IN_GROUP = 16;
/** Up to this level of the step, groups keep their stretches; beyond it, only so many that were used last. */
const HIGHEST_KEPT_LEVEL = 512;
const GROUPS_KEPT = 128;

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

/** @param {Pick<Outline, "index" | "lap" | "times">} outline @param {bigint} step @param {bigint} x @param {bigint} y @returns {Stretch} */
function placed({ index, lap, times }, step, x, y) {
  const { left, right, bottom, top } = lap.bounds;
  const [farX, farY] = times > 1n ? [x + (times - 1n) * lap.big.dx, y + (times - 1n) * lap.big.dy] : [x, y];
  const bounds = {
    left: left + (lap.dx < 0 ? farX : x),
    right: right + (lap.dx < 0 ? x : farX),
    bottom: bottom + (lap.dy < 0 ? farY : y),
    top: top + (lap.dy < 0 ? y : farY),
  };
  return { index, lap, times, step, end: step + times * lap.big.length, x, y, bounds };
}

/** @param {Stretch} stretch */
function endOf({ x, y, lap, times }) {
  return { x: x + times * lap.big.dx, y: y + times * lap.big.dy };
}

/** How far out each loop among some stretches goes, in rising order. @param {Outline[]} outlines */
function loopLevels(outlines) {
  const loops = outlines.filter(({ times }) => times > 1n);
  return Float64Array.from(loops, ({ from, to }) => Math.max(from.x, from.y, to.x, to.y)).sort();
}

/** State 0 is the start; step i leads from state i to state i + 1. */
class FoldedRoute {
  /** @type {Outline[]} */
  outlines = [];
  /** @type {Group[]} */
  groups = [];
  /** The far groups that have their stretches, oldest first. @type {Group[]} */
  kept = [];
  /** By their moves. @type {Map<string, Lap>} */
  laps = new Map();
  length = 0n;
  /** For the beginning of a run: whether other ways were still open where it breaks off. @type {"only way" | "one of several" | null} */
  beginning = null;

  /** @param {Moves} moves */
  constructor(moves) {
    this.moves = moves;
    /** @type {State} */
    this.last = { x: 0n, y: BigInt(moves.homeY), terminal: moves.start };
    /** @type {Bounds} */
    this.bounds = { left: 0n, right: 0n, bottom: this.last.y, top: this.last.y };
    /** Of the last state. @type {Levels} */
    this.levels = { step: 0, x: 0, y: Math.log2(moves.homeY + 1) };
  }

  /** Whether it ends at the goal. The beginning of a run, or of an illegal path, does not. */
  get arrives() {
    const { last, moves } = this;
    return last.terminal === moves.goal && last.x === 0n && last.y === BigInt(moves.homeY);
  }

  /** @param {number[] | Int32Array} taken @param {bigint} times */
  append(taken, times) {
    const key = taken.join();
    const lap = this.laps.get(key) ?? new Lap(this.moves, taken);
    this.laps.set(key, lap);
    const [{ x, y }, index, step, from] = [this.last, this.outlines.length, this.length, this.levels];
    const stretch = placed({ index, lap, times }, step, x, y);
    const { bounds } = stretch;
    this.length = stretch.end;
    this.last = { ...endOf(stretch), terminal: this.moves.all[lap.taken[lap.length - 1]].to };
    this.levels = { step: log2(this.length + 1n), x: log2(this.last.x + 1n), y: log2(this.last.y + 1n) };
    this.bounds = union(this.bounds, bounds);
    if (index % STRETCHES_IN_GROUP === 0) {
      this.groups.push({ outlines: [], step, x, y, bounds, stretches: from.step < HIGHEST_KEPT_LEVEL ? [] : null });
    }
    const [group, outline] = [this.groups[this.groups.length - 1], { index, lap, times, from, to: this.levels }];
    this.outlines.push(outline);
    group.outlines.push(outline);
    group.stretches?.push(stretch);
    group.bounds = union(group.bounds, bounds);
  }

  /** @param {Group} group */
  stretchesOf(group) {
    if (group.stretches) return group.stretches;
    let { step, x, y } = group;
    group.stretches = group.outlines.map((outline) => {
      const stretch = placed(outline, step, x, y);
      [step, { x, y }] = [stretch.end, endOf(stretch)];
      return stretch;
    });
    if (this.kept.push(group) > GROUPS_KEPT) this.kept.splice(0, 1)[0].stretches = null;
    return group.stretches;
  }

  /** @param {number} index */
  stretch(index) {
    return this.stretchesOf(this.groups[Math.floor(index / STRETCHES_IN_GROUP)])[index % STRETCHES_IN_GROUP];
  }

  /** The one that takes a step. @param {bigint} step */
  stretchOf(step) {
    const stretches = this.stretchesOf(this.groups[countWhile(this.groups, (group) => group.step <= step) - 1]);
    return stretches[countWhile(stretches, (stretch) => stretch.step <= step) - 1];
  }

  /** A step: the block of the state that it leaves, and the place of its move. @param {bigint} step */
  stepAt(step) {
    const stretch = this.stretchOf(step);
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
    const [begin, end] = [this.stretchOf(first).index, this.stretchOf(last).index];
    let bounds = boundsWithin(this.stretch(end), first, last);
    for (let i = begin; i < end;) {
      const wholeGroup = i > begin && i % STRETCHES_IN_GROUP === 0 && i + STRETCHES_IN_GROUP <= end;
      const more = wholeGroup ? this.groups[i / STRETCHES_IN_GROUP].bounds : boundsWithin(this.stretch(i), first, last);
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
    const levels = loopLevels(this.outlines);
    const highest = log2(greater(this.bounds.right, this.bounds.top) + 1n);
    return highest > 7 && highest - levels[levels.length >> 1] > 3;
  }
}
