// A folded path, cut at the walls that it meets.
//
// The path meets a wall where it first finds a counter zero after lowering it. A wall that is met within the lap of a
// loop does not count, nor one that is met again with no loop and no other wall in between.
/* exported Itinerary, COUNTERS, stepsOf */
"use strict";

/** A stretch, or the part of one on this side of a wall, from a step of its lap on. @typedef {{index: number, offset: number, taken: Int32Array, times: bigint, dx: bigint, dy: bigint, loop: number | null}} Piece */
/** The path from one wall to a later one. @typedef {{from: Wall, to: Wall, pieces: Piece[]}} Leg */

const COUNTERS = /** @type {const} */ ([
  { name: "x", change: "dx", bit: 1 },
  { name: "y", change: "dy", bit: 2 },
]);
const BOTH_COUNTERS = 3;

/** A state in the first lap of a stretch. Its long numbers are not kept. */
class Wall {
  /**
   * @param {FoldedRoute} route @param {number} index of the stretch, or one more for the goal @param {number} offset
   * @param {number} zeros the bits of the counters that must be zero there @param {number} nextPiece
   */
  constructor(route, index, offset, zeros, nextPiece) {
    this.route = route;
    this.index = index;
    this.offset = offset;
    this.zeros = zeros;
    this.nextPiece = nextPiece;
    this.isLast = index === route.outlines.length;
    this.terminal = this.isLast ? route.last.terminal : route.moves.all[route.outlines[index].lap.taken[offset]].from;
  }

  get step() {
    return this.isLast ? this.route.length : this.route.stretch(this.index).step + BigInt(this.offset);
  }

  /** @returns {State} */
  get state() {
    if (this.isLast) return this.route.last;
    const { x, y, lap } = this.route.stretch(this.index);
    return { x: x + BigInt(lap.x[this.offset]), y: y + BigInt(lap.y[this.offset]), terminal: this.terminal };
  }
}

/** @param {Leg} leg */
function stepsOf({ from, to }) {
  return to.step - from.step;
}

class Itinerary {
  /** In the order in which the path first runs them, and begun where it first begins them. @type {Lap[]} */
  loops = [];
  /** With the start and the goal. @type {Wall[]} */
  walls = [];
  /** @type {Piece[]} */
  pieces = [];
  /** The number of each loop, by a lap or by the text of one that is begun at its lowest place. @type {Map<Lap | string, number>} */
  numbers = new Map();
  /** The bits of the counters that were lowered since they were last found zero. */
  lowered = 0;
  hasLooped = false;

  /** @param {FoldedRoute} route */
  constructor(route) {
    const { moves } = route;
    this.route = route;
    /** For each move, the bits of the counters that it needs zero, and of those that it lowers. */
    this.tests = moves.all.map(({ maxX, maxY }) => (maxX ? 0 : 1) | (maxY ? 0 : 2));
    this.lowers = moves.all.map((move) => moves.changeOf(move)).map(([da, db]) => (da < 0 ? 1 : 0) | (db < 0 ? 2 : 0));
    this.meet(0, 0, BOTH_COUNTERS);
    for (const stretch of route.outlines) {
      if (stretch.times > 1n) this.runLoop(stretch);
      else this.walk(stretch);
    }
    this.meet(route.outlines.length, 0, BOTH_COUNTERS);
  }

  /** @param {number} from the number of a wall @param {number} to @returns {Leg} */
  leg(from, to) {
    const [first, last] = [this.walls[from], this.walls[to]];
    return { from: first, to: last, pieces: this.pieces.slice(first.nextPiece, last.nextPiece) };
  }

  /** @param {Outline} stretch */
  walk({ index, lap }) {
    let done = 0;
    /** @param {number} end */
    const addUpTo = (end) => {
      const [dx, dy] = [BigInt(lap.x[end] - lap.x[done]), BigInt(lap.y[end] - lap.y[done])];
      const taken = lap.taken.subarray(done, end);
      if (end > done) this.pieces.push({ index, offset: done, taken, times: 1n, dx, dy, loop: null });
      done = end;
    };
    for (let i = 0; i < lap.length; i++) {
      const met = this.tests[lap.taken[i]] & this.lowered;
      if (this.isNewWall(met)) {
        addUpTo(i);
        this.meet(index, i, met);
      }
      this.lowered = this.lowers[lap.taken[i]] | (this.lowered & ~met);
    }
    addUpTo(lap.length);
  }

  /** A loop that runs along a wall meets it at its beginning. @param {Outline} stretch */
  runLoop({ index, lap, times }) {
    const [tests, lowers] = [this.tests, this.lowers].map((bits) =>
      lap.taken.reduce((all, place) => all | bits[place], 0),
    );
    const met = tests & this.lowered & ~lowers;
    if (this.isNewWall(met)) this.meet(index, 0, met);
    this.lowered = lowers | (this.lowered & ~met);
    this.hasLooped = true;
    this.pieces.push({
      index,
      offset: 0,
      taken: lap.taken,
      times,
      dx: lap.big.dx,
      dy: lap.big.dy,
      loop: this.numberOf(lap),
    });
  }

  /** @param {number} zeros */
  isNewWall(zeros) {
    return zeros !== 0 && (zeros !== this.walls[this.walls.length - 1].zeros || this.hasLooped);
  }

  /** @param {number} index @param {number} offset @param {number} zeros */
  meet(index, offset, zeros) {
    this.walls.push(new Wall(this.route, index, offset, zeros, this.pieces.length));
    this.hasLooped = false;
  }

  /** A loop is the same wherever in its lap it is begun. @param {Lap} lap */
  numberOf(lap) {
    const known = this.numbers.get(lap);
    if (known !== undefined) return known;
    const [places, lowest] = [[...lap.taken], lap.taken.reduce((a, b) => Math.min(a, b))];
    const turned = (/** @type {number} */ first) => [...places.slice(first), ...places.slice(0, first)].join();
    const [text] = places.flatMap((place, first) => (place === lowest ? [turned(first)] : [])).sort();
    const number = this.numbers.get(text) ?? this.loops.push(lap) - 1;
    this.numbers.set(text, number).set(lap, number);
    return number;
  }
}
