// Folds steps, and loops that a solver has leapt over, into a route whose loops are as long as they can be.
/* exported Folder, foldSteps */
"use strict";

/** Steps that repeat nothing are cut into stretches of this length, which a picture can pass over. */
const LONGEST_PLAIN_STRETCH = 256;

/** The length of the shortest lap that, repeated, gives this one. @param {number[]} lap */
function shortestPeriod(lap) {
  let period = 1;
  while (lap.length % period !== 0 || lap.some((move, i) => move !== lap[i % period])) period++;
  return period;
}

class Folder {
  /** Steps that belong to no loop so far. @type {number[]} */
  loose = [];
  /** The loop before them, while there are none: its whole laps, and the steps of one more. @type {{lap: number[], times: bigint, rest: number} | null} */
  open = null;

  /** @param {Moves} moves */
  constructor(moves) {
    this.route = new Route(moves);
  }

  /** @param {number} move its place in `moves.all` */
  addStep(move) {
    const { open } = this;
    if (open?.lap[open.rest] !== move) {
      this.closeLoop();
      this.loose.push(move);
    } else if (++open.rest === open.lap.length) {
      open.rest = 0;
      open.times++;
    }
  }

  /** @param {number[]} steps @param {bigint} times */
  add(steps, times = 1n) {
    for (const move of steps) this.addStep(move);
    if (times === 1n) return;
    const period = shortestPeriod(steps);
    const more = (times - 1n) * BigInt(steps.length / period);
    // The lap that was just added may have gone on with the open loop.
    if (this.open?.lap.length === period) return void (this.open.times += more);
    this.closeLoop();
    const { loose } = this;
    let back = 0;
    while (back < loose.length && loose[loose.length - 1 - back] === steps[period - 1 - (back % period)]) back++;
    loose.length -= back;
    this.foldLoose();
    const rest = back % period;
    const lap = [...steps.slice(period - rest, period), ...steps.slice(0, period - rest)];
    this.open = { lap, times: more + BigInt(Math.floor(back / period)), rest };
  }

  closeLoop() {
    if (!this.open) return;
    this.route.append(this.open.lap, this.open.times);
    this.loose = this.open.lap.slice(0, this.open.rest);
    this.open = null;
  }

  foldLoose() {
    appendFolded(this.route, this.loose);
    this.loose = [];
  }

  finish() {
    this.closeLoop();
    this.foldLoose();
    return this.route;
  }
}

/** Appends steps. A loop is where a move comes round and the steps in between then repeat. @param {Route} route @param {number[] | Int32Array} steps */
function appendFolded(route, steps) {
  /** @type {Map<number, number>} */
  const lastAt = new Map();
  let done = 0;
  /** @param {number} end */
  const appendPlain = (end) => {
    for (; done < end; done = Math.min(end, done + LONGEST_PLAIN_STRETCH)) {
      route.append(steps.slice(done, Math.min(end, done + LONGEST_PLAIN_STRETCH)), 1n);
    }
  };
  for (let i = 0; i < steps.length; i++) {
    const first = lastAt.get(steps[i]) ?? -1;
    lastAt.set(steps[i], i);
    if (first < done) continue;
    let end = i;
    while (end < steps.length && steps[end] === steps[end - i + first]) end++;
    const times = Math.floor((end - first) / (i - first));
    if (times < 2) continue;
    appendPlain(first);
    route.append(steps.slice(first, i), BigInt(times));
    done = first + times * (i - first);
    i = done - 1;
  }
  appendPlain(steps.length);
}

/** @param {Moves} moves @param {Int32Array} steps */
function foldSteps(moves, steps) {
  const route = new Route(moves);
  appendFolded(route, steps);
  return route;
}
