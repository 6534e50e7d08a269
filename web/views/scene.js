// What every view draws.
/* exported makeScene, withAxes, outlinesShown, timeOfStretch, timeIn, shadeAt */
"use strict";

/** What is chosen in the explanation. @typedef {{ports: Set<Port>, has: (stretch: number, offset: number) => boolean}} Lit */
/**
 * @typedef {object} Scene
 * @property {Maze} maze
 * @property {number} nterm may be above the maze's own, for terminals that have no port yet
 * @property {Layout} layout
 * @property {FoldedRoute | null} route
 * @property {Itinerary | null} itinerary
 * @property {boolean} logarithmic of the counters and of the steps alike
 * @property {Excerpt | null} excerpt the part of the route that is shown, if not all
 * @property {Map<Port, number>} portTimes for each port on the path, the mean time of its uses
 * @property {Lit | null} lit
 */

/** The stretches that the pictures show. @param {Scene} scene */
function outlinesShown({ route, excerpt }) {
  return excerpt?.outlines ?? route?.outlines ?? [];
}

/** On logarithmic axes every stretch in the picture takes as long as any other. @param {Scene} scene @param {number} index of a stretch, with a fraction for a part of it */
function timeOfStretch(scene, index) {
  const outlines = outlinesShown(scene);
  return (index - outlines[0].index) / outlines.length;
}

/** The time that colours a state of a stretch, from 0 to 1. @param {Scene} scene @param {FoldedRoute} route @param {Stretch} stretch @param {bigint} state */
function timeIn(scene, route, { index, step, end }, state) {
  return scene.logarithmic ? timeOfStretch(scene, index + ratio(state - step, end - step)) : ratio(state, route.length);
}

/** @param {Scene} scene @param {FoldedRoute} route @param {bigint} step */
function shadeAt(scene, route, step) {
  const stretch = route.stretchOf(step);
  const [from, to] = [step, step + 1n].map((state) => timeIn(scene, route, stretch, state));
  return scene.lit?.has(stretch.index, Number(step - stretch.step)) === false ? FADED : shadeOf((from + to) / 2);
}

/** Each stretch weighs as much as the time that it takes. @param {FoldedRoute} route @param {boolean} logarithmic */
function meanPortTimes(route, logarithmic) {
  const { outlines, moves, levels } = route;
  /** Sums over the stretches of each lap. @type {Map<Lap, {weight: number, start: number, span: number}>} */
  const laps = new Map();
  for (const { index, lap, times, from, to } of outlines) {
    const start = logarithmic ? index / outlines.length : 2 ** (from.step - levels.step);
    const span = logarithmic ? 1 / outlines.length : 2 ** (to.step - levels.step) - start;
    const [sums, weight] = [laps.get(lap) ?? { weight: 0, start: 0, span: 0 }, (span + 1e-9) / lap.length];
    sums.weight += weight;
    sums.start += weight * (times > 1n ? start + span / 2 : start);
    sums.span += times > 1n ? 0 : weight * span;
    laps.set(lap, sums);
  }
  const [weights, times] = [new Float64Array(moves.all.length), new Float64Array(moves.all.length)];
  for (const [{ taken }, { weight, start, span }] of laps) {
    taken.forEach((place, i) => {
      weights[place] += weight;
      times[place] += start + (span * (i + 0.5)) / taken.length;
    });
  }
  return new Map(
    moves.all.flatMap(({ port }, place) => (port && weights[place] ? [[port, times[place] / weights[place]]] : [])),
  );
}

/** @param {Omit<Scene, "logarithmic" | "excerpt" | "portTimes">} scene @param {boolean} logarithmic @returns {Scene} */
function withAxes(scene, logarithmic) {
  const { route, itinerary } = scene;
  const excerpt = itinerary && logarithmic ? excerptAt(itinerary, 0n) : null;
  return { ...scene, logarithmic, excerpt, portTimes: route ? meanPortTimes(route, logarithmic) : new Map() };
}

/** @param {Maze} maze @param {number} nterm @param {FoldedRoute | null} route */
function makeScene(maze, nterm, route) {
  const layout = new Layout(maze, nterm, route?.moves.all.map((move) => move.from) ?? []);
  const itinerary = route && new Itinerary(route);
  return withAxes({ maze, nterm, layout, route, itinerary, lit: null }, route?.growsByFactors() ?? false);
}
