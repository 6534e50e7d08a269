// Why a path is long: the rules from one wall to the next.
/* exported explain */
"use strict";

/** Rules, the legs between some walls, and the rule that serves each leg. @typedef {{rules: Rule[], legs: Leg[], applied: (Rule | undefined)[]}} Rules */
/** Round trips lead from the terminal where most walls are met back to it, or to the goal. @typedef {{itinerary: Itinerary, wallToWall: Rules, roundTrips: Rules}} Explanation */

/** Where more rules than this start from one terminal, they explain nothing. */
const MOST_RULES_PER_TERMINAL = 64;
/** Round trips are a summary, and are left out where they would be a long one. */
const MOST_ROUND_TRIPS = 12;
const FEWEST_RETURNS = 3;
/** @type {Rules} */
const NO_RULES = { rules: [], legs: [], applied: [] };

/** @param {bigint} a @param {bigint} b */
function compare(a, b) {
  return a < b ? -1 : Number(a > b);
}

/** @param {Itinerary} itinerary @param {number[]} walls their numbers @returns {Generator<void, Rules>} */
function* rulesBetween(itinerary, walls) {
  const legs = walls.slice(1).map((wall, i) => itinerary.leg(walls[i], wall));
  /** In the order in which the path meets the terminals. @type {Map<number, Rule[]>} */
  const byTerminal = new Map(legs.map(({ from }) => [from.terminal, []]));
  /** @type {Rules["applied"]} */
  const applied = legs.map(() => undefined);
  /** @type {number[]} */
  const levels = [];
  for (const leg of legs) yield void levels.push(log2(stepsOf(leg)));
  // The longest first, since a short leg may have too few laps to show its loop.
  for (const number of [...legs.keys()].sort((a, b) => levels[b] - levels[a])) {
    const leg = legs[number];
    const known = byTerminal.get(leg.from.terminal) ?? [];
    applied[number] = rulePredicting(known, leg);
    const fresh = !applied[number] && known.length < MOST_RULES_PER_TERMINAL && generalize(itinerary.route.moves, leg);
    if (fresh) known.push((applied[number] = fresh));
    yield;
  }
  /** @type {(a: Rule, b: Rule) => number} */
  const byRemainder = ({ from: a }, { from: b }) =>
    compare(a.x[0], b.x[0]) || compare(a.x[1], b.x[1]) || compare(a.y[0], b.y[0]) || compare(a.y[1], b.y[1]);
  return { rules: [...byTerminal.values()].flatMap((rules) => rules.sort(byRemainder)), legs, applied };
}

/** @param {Itinerary} itinerary */
function* roundTrips(itinerary) {
  const goal = itinerary.walls.length - 1;
  /** @type {Map<number, number[]>} */
  const visits = new Map(itinerary.walls.slice(1, goal).map(({ terminal }) => [terminal, []]));
  for (let wall = 1; wall < goal; wall++) visits.get(itinerary.walls[wall].terminal)?.push(wall);
  const home = [...visits.values()].reduce((most, walls) => (walls.length > most.length ? walls : most), []);
  if (home.length <= FEWEST_RETURNS || home.every((wall, i) => wall === home[0] + i)) return NO_RULES;
  const trips = yield* rulesBetween(itinerary, itinerary.route.arrives ? [...home, goal] : home);
  return trips.rules.length <= MOST_ROUND_TRIPS ? trips : NO_RULES;
}

/** @param {Itinerary} itinerary @returns {Generator<void, Explanation>} */
function* explain(itinerary) {
  // The beginning of a run breaks off anywhere, so its last leg leads to no wall.
  const walls = [...itinerary.walls.keys()].slice(0, itinerary.route.arrives ? undefined : -1);
  const wallToWall = yield* rulesBetween(itinerary, walls);
  return { itinerary, wallToWall, roundTrips: yield* roundTrips(itinerary) };
}
