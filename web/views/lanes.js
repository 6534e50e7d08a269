// The motion between blocks, laid out like a metro map: every straight run takes a lane that no earlier run uses in
// any of its blocks, so retraced stretches lie side by side.
/* exported layLanes */
"use strict";

const LANES = 31;
/** The share of a block that its lanes fill. */
const LANE_BAND = 0.72;

/** The blocks that the path passes in turn, and the state at which it is first in each. @param {Route} route */
function blockVisits(route) {
  const [x, y, state] = [0, 1, 2].map(() => new Int32Array(route.length + 3));
  let count = 0;
  /** @param {number} a @param {number} b @param {number} at */
  const visit = (a, b, at) => {
    if (count > 0 && x[count - 1] === a && y[count - 1] === b) return;
    x[count] = a;
    y[count] = b;
    state[count++] = at;
  };
  visit(route.x[0], route.y[0], 0);
  for (let step = 0; step < route.length; step++) {
    const move = route.move(step);
    if (move.port) visit(route.x[step] + move.blockDx, route.y[step] + move.blockDy, step + 1);
    else visit(route.x[step + 1], route.y[step + 1], step + 1);
  }
  // The goal lies on the wall of the block where the path began.
  if (route.name(route.length) === stateName(0, route.moves.homeY, route.moves.goal)) {
    visit(0, route.moves.homeY, route.length);
  }
  return { count, x, y, state };
}

/** The lane of each hop from one visit to the next. @param {ReturnType<typeof blockVisits>} visits */
function assignLanes({ count, x, y }) {
  const lanes = new Uint8Array(count);
  const blocks = new PointSet();
  const cells = new Int32Array(count);
  for (let i = 0; i < count; i++) cells[i] = 2 * blocks.add(x[i], y[i], 0);
  /** For each block, the bits of the horizontal and of the vertical lanes in use. */
  const used = new Int32Array(2 * blocks.size);
  let widest = 1;
  for (let first = 0, last = 1; last < count; first = last++) {
    const dx = x[last] - x[first];
    const dy = y[last] - y[first];
    while (last + 1 < count && x[last + 1] - x[last] === dx && y[last + 1] - y[last] === dy) last++;
    const axis = Math.abs(dy);
    let taken = 0;
    for (let i = first; i <= last; i++) taken |= used[cells[i] + axis];
    const free = 31 - Math.clz32(~taken & (taken + 1));
    const lane = free < LANES ? free : first % LANES;
    for (let i = first; i <= last; i++) used[cells[i] + axis] |= 1 << lane;
    lanes.fill(lane, first, last);
    widest = Math.max(widest, lane + 1);
  }
  return { lanes, widest };
}

/** The line, the state at each of its points, and the distance between lanes. @param {Route} route */
function layLanes(route) {
  const visits = blockVisits(route);
  const { lanes, widest } = assignLanes(visits);
  const gap = LANE_BAND / Math.max(widest, 3);
  const [x, y] = [new Float64Array(2 * visits.count), new Float64Array(2 * visits.count)];
  const states = new Int32Array(2 * visits.count);
  let points = 0;
  /** @param {number} visit @param {number} dx @param {number} dy */
  const add = (visit, dx, dy) => {
    x[points] = visits.x[visit] + 0.5 + dx;
    y[points] = visits.y[visit] + 0.5 + dy;
    states[points++] = visits.state[visit];
  };
  const offset = (/** @type {number} */ hop) => (lanes[hop] - (widest - 1) / 2) * gap;
  const vertical = (/** @type {number} */ hop) => visits.x[hop] === visits.x[hop + 1];
  for (let visit = 0; visit < visits.count; visit++) {
    const before = Math.max(0, visit - 1);
    const after = Math.max(0, Math.min(visit, visits.count - 2));
    if (vertical(before) !== vertical(after)) {
      add(visit, offset(vertical(before) ? before : after), offset(vertical(before) ? after : before));
      continue;
    }
    // Straight on is one point; turning back is two, one in each lane.
    for (const hop of lanes[before] === lanes[after] ? [before] : [before, after]) {
      add(visit, vertical(hop) ? offset(hop) : 0, vertical(hop) ? 0 : offset(hop));
    }
  }
  const shades = new Uint8Array(points);
  for (let i = 0; i < points - 1; i++) shades[i] = shadeOf((states[i] + states[i + 1]) / 2 / route.length);
  const trail = new Trail(x.subarray(0, points), y.subarray(0, points), shades);
  return { trail, states: states.subarray(0, points), gap };
}
