// A rule: one leg of the path, made true for a whole family of states on its wall.
//
// Each loop that uses up a counter runs more laps as k grows. A move is allowed in all laps if it is in the first and
// the last. It is for every larger k if it is for two in a row, since the counters are linear in k and none falls.
/* exported generalize, rulePredicting, signed, ruleText */
"use strict";

/** slope·k + constant @typedef {[slope: bigint, constant: bigint]} Linear */
/** @typedef {{x: Linear, y: Linear, terminal: number}} Family */
/** For every k from `least` on, there is a walk of so many steps between the two states. @typedef {{from: Family, to: Family, steps: Linear, least: bigint, loops: number[]}} Rule */
/** The same as `explain` writes it. @typedef {{from: string, to: string, steps: string, least: string}} RuleText */

/** No lap is long enough to bring a counter from here to zero. */
const FAR_FROM_THE_WALL = 2n ** 29n;

/** @param {Linear} linear @param {bigint} k */
function valueFor([slope, constant], k) {
  return slope * k + constant;
}

/** @param {bigint} a @param {bigint} b @returns {bigint} */
function gcd(a, b) {
  return b ? gcd(b, a % b) : a;
}

/** How much the leg's two ends and its counts of laps grow with k. Null if a counter would fall, or miss the last wall. @param {Leg} leg @param {"x" | "y"} free */
function slopesOf(leg, free) {
  const to = { x: 0n, y: 0n, [free]: 1n };
  let [from, laps] = [1n, /** @type {bigint[]} */ ([])];
  for (const piece of leg.pieces) {
    const usedUp = COUNTERS.find(({ name, change }) => piece.loop !== null && piece[change] < 0n && to[name] !== 0n);
    let more = 0n;
    if (usedUp) {
      const fall = -piece[usedUp.change];
      const factor = fall / gcd(fall, to[usedUp.name]);
      if (factor > 1n)
        [from, to.x, to.y, laps] = [from * factor, to.x * factor, to.y * factor, laps.map((slope) => slope * factor)];
      more = to[usedUp.name] / fall;
    }
    [to.x, to.y] = [to.x + more * piece.dx, to.y + more * piece.dy];
    laps.push(more);
    if (to.x < 0n || to.y < 0n) return null;
  }
  const misses = COUNTERS.some(({ name, bit }) => leg.to.zeros & bit && to[name] !== 0n);
  return misses ? null : { from: { x: 0n, y: 0n, [free]: from }, to, laps };
}

/** @param {Moves} moves @param {Int32Array} taken @param {bigint} firstX @param {bigint} firstY */
function lapIsAllowed(moves, taken, firstX, firstY) {
  let [x, y] = [Number(lesser(firstX, FAR_FROM_THE_WALL)), Number(lesser(firstY, FAR_FROM_THE_WALL))];
  return taken.every((place) => {
    const move = moves.all[place];
    const allowed = allows(move, x, y);
    x += move.dx;
    y += move.dy;
    return allowed;
  });
}

/** The least k from which on the moves are allowed, given that they are for `seen`. @param {(k: bigint, fewestLaps: bigint) => boolean} allowed @param {bigint} seen */
function leastK(allowed, seen) {
  if (!allowed(seen + 1n, 1n)) return null;
  // While every loop is run, a larger k can only help. The least is nearly always tiny, so look from below.
  let [tooSmall, enough] = [-1n, 0n];
  while (!allowed(enough, 1n)) [tooSmall, enough] = [enough, 2n * enough + 1n];
  while (enough - tooSmall > 1n) {
    const middle = (enough + tooSmall) / 2n;
    if (allowed(middle, 1n)) enough = middle;
    else tooSmall = middle;
  }
  return tooSmall >= 0n && allowed(tooSmall, 0n) ? tooSmall : enough;
}

/** @param {Moves} moves @param {Leg} leg @returns {Rule | null} */
function generalize(moves, leg) {
  const free = COUNTERS.find(({ bit }) => !(leg.from.zeros & bit))?.name;
  const slopes = free && slopesOf(leg, free);
  if (!slopes) return null;
  // The free coordinate is pk + q with q below p.
  const seen = leg.from.state[free] / slopes.from[free];
  /** @type {(value: bigint, slope: bigint) => Linear} */
  const linear = (value, slope) => [slope, value - slope * seen];
  /** @type {(state: State, slopes: {x: bigint, y: bigint}) => Family} */
  const family = (state, { x, y }) => ({ x: linear(state.x, x), y: linear(state.y, y), terminal: state.terminal });
  const from = family(leg.from.state, slopes.from);
  const least = leastK((k, fewestLaps) => {
    let [x, y] = [valueFor(from.x, k), valueFor(from.y, k)];
    return leg.pieces.every(({ taken, times, dx, dy }, i) => {
      const laps = valueFor(linear(times, slopes.laps[i]), k);
      // What holds in the first lap and in the last holds in those between.
      const ends = laps ? [0n, laps - 1n] : [];
      const allowed = laps >= fewestLaps && ends.every((lap) => lapIsAllowed(moves, taken, x + lap * dx, y + lap * dy));
      [x, y] = [x + laps * dx, y + laps * dy];
      return allowed;
    });
  }, seen);
  if (least === null) return null;
  const moreSteps = leg.pieces.reduce((sum, { taken }, i) => sum + slopes.laps[i] * BigInt(taken.length), 0n);
  const loops = leg.pieces.flatMap(({ loop }) => loop ?? []);
  return { from, to: family(leg.to.state, slopes.to), steps: linear(stepsOf(leg), moreSteps), least, loops };
}

/** @param {Rule[]} rules from the leg's first terminal @param {Leg} leg */
function rulePredicting(rules, leg) {
  const [first, last, length] = [leg.from.state, leg.to.state, stepsOf(leg)];
  return rules.find(({ from, to, steps, least }) => {
    if (to.terminal !== last.terminal) return false;
    const free = from.x[0] ? "x" : "y";
    const k = (first[free] - from[free][1]) / from[free][0];
    /** @type {(family: Family, state: State) => boolean} */
    const gives = ({ x, y }, state) => valueFor(x, k) === state.x && valueFor(y, k) === state.y;
    return k >= least && gives(from, first) && gives(to, last) && valueFor(steps, k) === length;
  });
}

/** @param {number | bigint} number */
function signed(number) {
  return number > 0 ? `+${number}` : String(number);
}

/** @param {Linear} linear */
function linearText([slope, constant]) {
  return slope ? `${slope === 1n ? "" : slope}k${constant ? signed(constant) : ""}` : String(constant);
}

/** @param {Omit<Rule, "loops">} rule @returns {RuleText} */
function ruleText(rule) {
  const [from, to] = [rule.from, rule.to].map(
    ({ x, y, terminal }) => `(${linearText(x)}, ${linearText(y)}, ${terminalName(terminal)})`,
  );
  return { from, to, steps: linearText(rule.steps), least: String(rule.least) };
}
