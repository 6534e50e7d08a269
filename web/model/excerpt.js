// A path that meets too many walls for one picture is shown in excerpts, each from one wall to a later one.
/* exported excerptAt, lowestInSight */
"use strict";

/** @typedef {{firstWall: number, lastWall: number, from: bigint, to: bigint, outlines: Outline[]}} Excerpt */

const MOST_WALLS_AT_ONCE = 250;
const WALLS_IN_AN_EXCERPT = 100;
/** Axes that leave out the corner still span this many doublings. */
const FEWEST_LEVELS_IN_SIGHT = 8;

/** The excerpt that holds a state, if the path needs any. The last one takes the walls that are left over. @param {Itinerary} itinerary @param {bigint} state @returns {Excerpt | null} */
function excerptAt({ walls, route }, state) {
  if (walls.length <= MOST_WALLS_AT_ONCE) return null;
  const last = Math.floor((walls.length - 1) / WALLS_IN_AN_EXCERPT) - 1;
  const number = Math.min(last, Math.floor((countWhile(walls, ({ step }) => step <= state) - 1) / WALLS_IN_AN_EXCERPT));
  const firstWall = number * WALLS_IN_AN_EXCERPT;
  const lastWall = number === last ? walls.length - 1 : firstWall + WALLS_IN_AN_EXCERPT;
  const [from, to] = [walls[firstWall], walls[lastWall]];
  return {
    firstWall,
    lastWall,
    from: from.step,
    to: to.step,
    outlines: route.outlines.slice(from.index, to.index + 1),
  };
}

/**
 * Where a logarithmic axis should begin that shows the loops of some stretches: a little below nearly all of their
 * turns, or at 0 if that is near or they begin at the start. Below the turns a loop is only a straight line to its wall.
 * @param {Outline[]} outlines @param {bigint} highest where the axis ends
 */
function lowestInSight(outlines, highest) {
  const levels = loopLevels(outlines);
  const [low, high] = [levels[Math.floor(levels.length / 10)] ?? 0, log2(highest + 1n)];
  const span = Math.max(1.25 * (high - low), FEWEST_LEVELS_IN_SIGHT);
  return outlines[0].index > 0 && high > 1.5 * span ? times2To(1, high - span) : 0n;
}
