// Folds a path by its moves alone, as `explain` does: as soon as some moves have come twice in a row, they are a lap.
/* exported Folder, foldSteps */
"use strict";

/** A lap is noticed if it has its last move at most this often. */
const OCCURRENCES_TRIED = 4;
/** The laps of a given loop that are enough to notice it. */
const LAPS_TO_NOTICE = 4n;
/** Steps that repeat nothing are cut into stretches of this length, which a picture can pass over. */
const LONGEST_PLAIN_STRETCH = 256;

class Folder {
  /** The moves since the last loop, or the lap of the one that is being run. @type {number[]} */
  pending = [];
  /** For each pending move, how far back it came before. @type {number[]} */
  sinceLast = [];
  /** Counts the steps that were ever pending. */
  clock = 0;
  /** In a loop: the steps walked in it, and the laps leapt besides. @type {{walked: number, leapt: bigint} | null} */
  looping = null;

  /** @param {Moves} moves */
  constructor(moves) {
    this.route = new FoldedRoute(moves);
    /** By the clock, for each move. */
    this.lastTaken = new Float64Array(moves.all.length).fill(-Infinity);
  }

  /** @param {number[] | Int32Array} lap the places of its moves in `moves.all` @param {bigint} times */
  add(lap, times = 1n) {
    const walked = lesser(times, LAPS_TO_NOTICE);
    for (let i = 0; i < walked; i++) for (const place of lap) this.step(place);
    if (times === walked) return;
    const [looping, period] = [this.looping, this.pending.length];
    if (looping && lap.length % period === 0 && looping.leapt * BigInt(period) >= lap.length - looping.walked) {
      looping.leapt += (times - walked) * BigInt(lap.length / period);
    } else {
      // Its lap holds loops of its own, so it stays as the solver folded it.
      this.flush();
      this.route.append(lap, times - walked);
    }
  }

  /** @param {number} place */
  step(place) {
    if (this.looping && this.pending[this.looping.walked % this.pending.length] === place) {
      this.looping.walked++;
      return;
    }
    this.endLoop();
    this.remember(place);
    const period = this.repeatedPeriod();
    if (!period) return;
    const lap = this.pending.splice(-2 * period).slice(period);
    this.flush();
    [this.pending, this.looping] = [lap, { walked: 2 * period, leapt: 0n }];
  }

  /** @param {number} place */
  remember(place) {
    this.sinceLast.push(this.clock - this.lastTaken[place]);
    this.pending.push(place);
    this.lastTaken[place] = this.clock++;
  }

  /** The length of the shortest lap with which the pending moves end twice over, or 0. */
  repeatedPeriod() {
    const { pending, sinceLast } = this;
    for (let tried = 0, period = 0; tried < OCCURRENCES_TRIED; tried++) {
      period += sinceLast[pending.length - 1 - period];
      if (2 * period > pending.length) break;
      let i = pending.length - period;
      while (i < pending.length && pending[i] === pending[i - period]) i++;
      if (i === pending.length) return period;
    }
    return 0;
  }

  /** Writes the loop that is being run. The moves of a last, broken lap are pending again. */
  endLoop() {
    const { looping, pending: lap } = this;
    if (!looping) return;
    this.route.append(lap, looping.leapt + BigInt(Math.floor(looping.walked / lap.length)));
    [this.pending, this.looping] = [[], null];
    for (const place of lap.slice(0, looping.walked % lap.length)) this.remember(place);
  }

  flush() {
    this.endLoop();
    for (let first = 0; first < this.pending.length; first += LONGEST_PLAIN_STRETCH) {
      this.route.append(this.pending.slice(first, first + LONGEST_PLAIN_STRETCH), 1n);
    }
    [this.pending, this.sinceLast] = [[], []];
    return this.route;
  }
}

/** @param {Moves} moves @param {Int32Array} steps */
function foldSteps(moves, steps) {
  const folder = new Folder(moves);
  for (let i = 0; i < steps.length; i++) folder.step(steps[i]);
  return folder.flush();
}
