// An explanation in the words of `explain`.
/* exported sectionsOf, statedSection, reachOfRules */
"use strict";

/** Choosing a row lights some pieces of the path, or goes to a state. @typedef {{cells: string[], pieces?: () => Piece[], state?: bigint}} Row */
/** `shown` items at each end stand for a long list. @typedef {{id: string, heading: Message, count: number, shown: number, row: (number: number) => Row}} Section */

const SHOWN = { loops: 8, rules: 12, walls: 7, ports: 8 };

/** A to Z, then AA and so on. With digits it could be taken for a terminal. @param {number} number @returns {string} */
function loopName(number) {
  return (number < 26 ? "" : loopName(Math.floor(number / 26) - 1)) + String.fromCharCode(65 + (number % 26));
}

/** @param {string} count @returns {Message} */
function stepsText(count) {
  return count === "1" ? ["oneStep"] : ["steps", { count }];
}

/** @param {RuleText} rule @param {Moves} moves */
function ruleCells({ from, to, steps, least }, { homeY, goal }) {
  const arrives = to === `(0, ${homeY}, ${terminalName(goal)})`;
  return [say("rule", { from, to, steps: stepsText(steps) }), say(arrives ? "ruleToGoal" : "ruleHolds", { least })];
}

/** @param {StatedRule[]} rules that came with a result @param {Moves} moves @returns {Section} */
function statedSection(rules, moves) {
  const row = (/** @type {number} */ i) => ({ cells: [rules[i].number, ...ruleCells(rules[i], moves)] });
  return { id: "stated-rules", heading: ["statedRulesHeading"], count: rules.length, shown: SHOWN.rules, row };
}

/** @param {Explanation} explanation @param {boolean} all whether lists within a row are whole @returns {Section[]} */
function sectionsOf({ itinerary, wallToWall, roundTrips }, all) {
  const { loops, walls, pieces, route } = itinerary;
  /** @param {string[]} items */
  const listed = (items) =>
    (all || items.length <= 2 * SHOWN.ports + 1
      ? items
      : items.toSpliced(SHOWN.ports, items.length - 2 * SHOWN.ports, "...")
    ).join(", ");
  /** @param {number} number @returns {Row} */
  const loopRow = (number) => {
    const { taken, length, dx, dy } = loops[number];
    const ports = [...taken].flatMap((place) => route.moves.all[place].port ?? []);
    const names = ports.map((port) => (port.block === Block.normal ? "" : `${BLOCKS[port.block]} `) + portName(port));
    return {
      cells: [loopName(number), sayMessage(stepsText(String(length))), `(${signed(dx)}, ${signed(dy)})`, listed(names)],
      pieces: () => pieces.filter(({ loop }) => loop === number),
    };
  };
  /** @param {Rules} from @param {number} number @returns {Row} */
  const tripRow = ({ rules, legs, applied }, number) => ({
    cells: ruleCells(ruleText(rules[number]), route.moves),
    pieces: () => legs.filter((_, i) => applied[i] === rules[number]).flatMap((leg) => leg.pieces),
  });
  /** @param {number} number @returns {Row} */
  const ruleRow = (number) => {
    const { cells, pieces } = tripRow(wallToWall, number);
    return { cells: [String(number + 1), ...cells, listed(wallToWall.rules[number].loops.map(loopName))], pieces };
  };
  /** @param {number} number @returns {Message} */
  const onward = (number) => {
    const [rule, leg] = [wallToWall.applied[number], wallToWall.legs[number]];
    if (rule) return ["byRule", { number: String(wallToWall.rules.indexOf(rule) + 1) }];
    if (!leg) return ["theGoal"];
    const laps = leg.pieces.flatMap(({ loop, times }) => (loop === null ? [] : `${times} x ${loopName(loop)}`));
    const steps = stepsText(String(stepsOf(leg)));
    return laps.length ? ["stepsWith", { steps, laps: listed(laps) }] : steps;
  };
  /** @param {number} number @returns {Row} */
  const wallRow = (number) => {
    const { step, state } = walls[number];
    const place = `(${state.x}, ${state.y}, ${terminalName(state.terminal)})`;
    return { cells: [String(step), place, sayMessage(onward(number))], state: step };
  };
  /** @type {Section[]} */
  const sections = [
    { id: "loops", heading: ["loopsHeading"], count: loops.length, shown: SHOWN.loops, row: loopRow },
    { id: "rules", heading: ["rulesHeading"], count: wallToWall.rules.length, shown: SHOWN.rules, row: ruleRow },
    {
      id: "trips",
      heading: ["tripsHeading"],
      count: roundTrips.rules.length,
      shown: SHOWN.rules,
      row: (number) => tripRow(roundTrips, number),
    },
    {
      id: "walls",
      heading: ["wallsHeading", { count: String(walls.length - 2) }],
      count: route.arrives ? walls.length : 0,
      shown: SHOWN.walls,
      row: wallRow,
    },
  ];
  return sections.filter(({ count }) => count > 0);
}

/** The longest run of legs that all have a rule, if it has two. @param {Explanation} explanation @returns {Message | null} */
function reachOfRules({ itinerary, wallToWall: { legs, applied } }) {
  if (!itinerary.route.arrives) return ["rulesOfBeginning"];
  let [first, last] = [0, -1];
  for (let begin = 0, end = 0; end < legs.length; end++) {
    if (!applied[end]) begin = end + 1;
    else if (end - begin >= last - first) [first, last] = [begin, end];
  }
  if (last <= first) return null;
  const [from, to] = [String(legs[first].from.step), String(legs[last].to.step)];
  return last === legs.length - 1 ? ["rulesToGoal", { from }] : ["rulesBetween", { from, to }];
}
