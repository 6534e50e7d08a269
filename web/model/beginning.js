// The beginning of a maze's run, to draw while its path is unknown, and where it has none.
/* exported beginningOfRun */
"use strict";

/** Enough to meet some thousand walls in a few hundredths of a second. */
const WORK_FOR_A_BEGINNING = 150_000;
/** Enough to show where the walker goes astray. */
const WORK_FOR_A_LOST_RUN = 2000;

/** Pauses where a job does, but tells nothing. @template T @param {Generator<unknown, T>} job @returns {Generator<void, T>} */
function* quietly(job) {
  let progress = job.next();
  for (; !progress.done; progress = job.next()) yield;
  return progress.value;
}

/** The walk from the start that has come furthest after a little leaping. @param {Moves} moves @returns {Generator<void, FoldedRoute | null>} */
function* beginningOfRun(moves) {
  const machine = new Machine(moves, false);
  yield* machine.makeArcs();
  yield* machine.findLiveArcs();
  let leaper = new Leaper(machine);
  const leapt = yield* quietly(leapOn(leaper, WORK_FOR_A_BEGINNING));
  if (leapt?.route) return leapt.route;
  if (leapt && leaper.work < WORK_FOR_A_LOST_RUN) {
    machine.keepAllArcs();
    leaper = new Leaper(machine);
    yield* quietly(leapOn(leaper, WORK_FOR_A_LOST_RUN));
  }
  if (!leaper.latest) return null;
  const { before, steps } = leaper.latest;
  const lastStep = steps.pop();
  const last = lastStep === undefined ? before : { ...before, before, steps, lastStep, leapt: null };
  const { route } = yield* quietly(foldWaypoints(machine, last));
  if (!route?.length) return null;
  route.beginning = leaper.waysOpen > 1 ? "one of several" : "only way";
  return route;
}
