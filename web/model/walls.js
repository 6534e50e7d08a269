/* exported wallSteps */
"use strict";

/** The states at which the path meets a wall, with its two ends. @param {Route} route */
function wallSteps(route) {
  const steps = [0n];
  for (const { lap, step } of route.stretches) {
    const i = lap.taken.findIndex((place) => (route.moves.all[place].port?.block ?? 0) !== Block.normal);
    if (i >= 0 && step + BigInt(i) > 0n) steps.push(step + BigInt(i));
  }
  return [...steps, route.length];
}
