// The motion between blocks, laid out like a metro map: every straight run takes a track that no earlier run uses in
// any of its blocks, so retraced stretches lie side by side.
/* exported layTracks */
"use strict";

/** The line, the state at each of its points, and the distance between tracks. @typedef {{x: Float64Array, y: Float64Array, states: Int32Array, gap: number}} Tracks */

const TRACKS = 31;
/** The share of a block that its tracks fill. */
const TRACK_BAND = 0.72;

/** The blocks that the path passes in turn, and the state at which it is first in each. @param {FoldedRoute} route */
function blockVisits(route) {
  const [x, y, state] = [0, 1, 2].map(() => new Int32Array(Number(route.length) + 3));
  let count = 0;
  /** @param {number} a @param {number} b @param {number} at */
  const visit = (a, b, at) => {
    if (count > 0 && x[count - 1] === a && y[count - 1] === b) return;
    x[count] = a;
    y[count] = b;
    state[count++] = at;
  };
  const { moves, length } = route;
  visit(0, moves.homeY, 0);
  for (let step = 0n; step < length; step++) {
    const { x, y, move } = route.stepAt(step);
    const [dx, dy] = move.port ? [move.blockDx, move.blockDy] : [move.dx, move.dy];
    visit(Number(x) + dx, Number(y) + dy, Number(step) + 1);
  }
  // The goal lies on the side of the block where the path began.
  if (route.arrives) visit(0, moves.homeY, Number(length));
  return { count, x, y, state };
}

/** The track of each hop from one visit to the next. @param {ReturnType<typeof blockVisits>} visits */
function assignTracks({ count, x, y }) {
  const tracks = new Uint8Array(count);
  const blocks = new PointSet();
  const cells = new Int32Array(count);
  for (let i = 0; i < count; i++) cells[i] = 2 * blocks.add(x[i], y[i], 0);
  /** For each block, the bits of the horizontal and of the vertical tracks in use. */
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
    const track = free < TRACKS ? free : first % TRACKS;
    for (let i = first; i <= last; i++) used[cells[i] + axis] |= 1 << track;
    tracks.fill(track, first, last);
    widest = Math.max(widest, track + 1);
  }
  return { tracks, widest };
}

/** @param {FoldedRoute} route a short one @returns {Tracks} */
function layTracks(route) {
  const visits = blockVisits(route);
  const { tracks, widest } = assignTracks(visits);
  const gap = TRACK_BAND / Math.max(widest, 3);
  const [x, y] = [new Float64Array(2 * visits.count), new Float64Array(2 * visits.count)];
  const states = new Int32Array(2 * visits.count);
  let points = 0;
  /** @param {number} visit @param {number} dx @param {number} dy */
  const add = (visit, dx, dy) => {
    x[points] = visits.x[visit] + 0.5 + dx;
    y[points] = visits.y[visit] + 0.5 + dy;
    states[points++] = visits.state[visit];
  };
  const offset = (/** @type {number} */ hop) => (tracks[hop] - (widest - 1) / 2) * gap;
  const vertical = (/** @type {number} */ hop) => visits.x[hop] === visits.x[hop + 1];
  for (let visit = 0; visit < visits.count; visit++) {
    const before = Math.max(0, visit - 1);
    const after = Math.max(0, Math.min(visit, visits.count - 2));
    if (vertical(before) !== vertical(after)) {
      add(visit, offset(vertical(before) ? before : after), offset(vertical(before) ? after : before));
      continue;
    }
    // Straight on is one point; turning back is two, one in each track.
    for (const hop of tracks[before] === tracks[after] ? [before] : [before, after]) {
      add(visit, vertical(hop) ? offset(hop) : 0, vertical(hop) ? 0 : offset(hop));
    }
  }
  return { x: x.subarray(0, points), y: y.subarray(0, points), states: states.subarray(0, points), gap };
}
