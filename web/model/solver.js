// Breadth-first search that finds the same path as the command line, in slices so that the page stays responsive.
/* exported search, runInSlices */
"use strict";

/** @typedef {{kind: "path", route: Route} | {kind: "no-path"} | {kind: "undecided" | "solving", depth: number}} Verdict */

const STATES_BEFORE_RESIDUES = 32768;
const WORK_BETWEEN_PAUSES = 8192;
const SLICE_MILLISECONDS = 10;

class Frontier {
  states = new PointSet();
  /** For each state, the one before it and the move between them. @type {Int32Array} */
  origins = new Int32Array(2048);
  next = 0;
  layerEnd = 1;
  /** The distance of the state `next`. No path is this short. */
  depth = 0;
  found = false;

  /** @param {Moves} moves */
  constructor(moves) {
    this.moves = moves;
    this.states.add(0, moves.homeY, moves.start);
  }

  get exhausted() {
    return this.next === this.states.size;
  }

  advance() {
    const { states, moves } = this;
    for (let work = 0; work < WORK_BETWEEN_PAUSES && !this.exhausted; work++) {
      const x = states.points[3 * this.next];
      const y = states.points[3 * this.next + 1];
      for (const place of moves.leaving(states.points[3 * this.next + 2])) {
        work++;
        const move = moves.all[place];
        const fresh = states.size;
        if (!allows(move, x, y) || states.add(x + move.dx, y + move.dy, move.to) !== fresh) continue;
        if (2 * fresh === this.origins.length) this.origins = grown(this.origins, 4 * fresh);
        this.origins[2 * fresh] = this.next;
        this.origins[2 * fresh + 1] = place;
        this.found = move.to === moves.goal && x + move.dx === 0 && y + move.dy === moves.homeY;
        if (this.found) return;
      }
      if (++this.next === this.layerEnd) {
        this.layerEnd = states.size;
        this.depth++;
      }
    }
  }

  /** @returns {Verdict} */
  pathFound() {
    const length = this.depth + 1;
    const taken = new Int32Array(length);
    for (let state = this.states.size - 1, step = length; step > 0; state = this.origins[2 * state]) {
      taken[--step] = this.origins[2 * state + 1];
    }
    return { kind: "path", route: new Route(this.moves, 0, this.moves.homeY, this.moves.start, taken) };
  }
}

/** @param {Moves} moves @param {number} maxStates @returns {Generator<Verdict | void, Verdict>} */
function* search(moves, maxStates) {
  const frontier = new Frontier(moves);
  let triedResidues = false;
  try {
    while (frontier.states.size < maxStates) {
      frontier.advance();
      if (frontier.found) return frontier.pathFound();
      if (frontier.exhausted) return { kind: "no-path" };
      if (!triedResidues && frontier.states.size >= STATES_BEFORE_RESIDUES) {
        triedResidues = true;
        if (yield* residuesSeparate(moves)) return { kind: "no-path" };
      }
      yield { kind: "solving", depth: frontier.depth };
    }
  } catch (error) {
    // A failed allocation is one more way to run out of budget.
    if (!(error instanceof RangeError)) throw error;
  }
  return { kind: "undecided", depth: frontier.depth };
}

/**
 * Runs the first slice at once, so that easy mazes never show as unsolved. (Workers are not allowed over file://.)
 * @template T
 * @param {Generator<T | void, T>} job
 * @param {AbortSignal} signal
 * @param {(result: T) => void} report told how things stand after a slice
 */
function runInSlices(job, signal, report) {
  if (signal.aborted) return;
  const deadline = performance.now() + SLICE_MILLISECONDS;
  let progress = job.next();
  while (!progress.done && performance.now() < deadline) progress = job.next();
  if (progress.value) report(progress.value);
  if (!progress.done) setTimeout(() => runInSlices(job, signal, report));
}
