// Lets the methods take turns, in slices so that the page stays responsive. It finds a shortest path.
/* exported search, runInSlices */
"use strict";

/** @typedef {{kind: "path", route: FoldedRoute} | {kind: "no-path"} | {kind: "undecided" | "solving", depth: number}} Verdict */

const STATES_BEFORE_RESIDUES = 32768;
/** Leaping looks at a state for a fraction of what BFS pays to remember one. */
const LEAP_WORK_PER_STATE = 16;
/** A search with only one way left gets this many turns in a row. */
const TURNS_WHEN_UNRIVALLED = 32;
const SLICE_MILLISECONDS = 10;

/** @param {Moves} moves @param {number} maxStates @returns {Generator<Verdict | void, Verdict>} */
function* search(moves, maxStates) {
  const frontier = new Frontier(moves);
  const leaps = new Set([false, true].map((backward) => leap(moves, backward, LEAP_WORK_PER_STATE * maxStates)));
  /** A shortest path whose ties another method may still order. @type {FoldedRoute | null} */
  let unordered = null;
  let triedResidues = false;
  try {
    while (frontier.states.size < maxStates || leaps.size > 0) {
      if (frontier.states.size < maxStates) frontier.advance();
      if (frontier.found) return { kind: "path", route: frontier.route() };
      if (frontier.exhausted) return { kind: "no-path" };
      for (const job of leaps) {
        let progress = job.next();
        for (let turn = 1; turn < TURNS_WHEN_UNRIVALLED && progress.value === "unrivalled"; turn++) {
          yield { kind: "solving", depth: frontier.depth };
          progress = job.next();
        }
        if (!progress.done) continue;
        leaps.delete(job);
        if (!progress.value) continue;
        const { route, ordered } = progress.value;
        if (!route) return { kind: "no-path" };
        if (ordered || route.length > maxStates) return { kind: "path", route };
        unordered = route;
      }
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
  return unordered ? { kind: "path", route: unordered } : { kind: "undecided", depth: frontier.depth };
}

/**
 * Runs the first slice at once, so that easy mazes never show as unsolved. (Workers are not allowed over file://.)
 * @template T
 * @param {Generator<T | void, T | null>} job
 * @param {AbortSignal} signal
 * @param {(result: T | null, done: boolean) => void} report told how things stand after a slice
 */
function runInSlices(job, signal, report) {
  if (signal.aborted) return;
  const deadline = performance.now() + SLICE_MILLISECONDS;
  let progress = job.next();
  while (!progress.done && performance.now() < deadline) progress = job.next();
  report(progress.value ?? null, progress.done === true);
  if (!progress.done) setTimeout(() => runInSlices(job, signal, report));
}
