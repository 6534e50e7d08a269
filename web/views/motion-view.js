// The x,y-only view: the motion between blocks, without terminals or ports.
/* exported MotionView */
"use strict";

/** Up to this length a path is unfolded and laid out in tracks. A longer one has a track for each terminal. */
const LONGEST_IN_TRACKS = 5000n;

/** Straight lines between points that lie on a diagonal of the block, one for each terminal. @param {Moves} moves @returns {Curve[]} */
function curvesBetweenBlocks(moves) {
  const ranks = new Map(
    [...new Set(moves.all.flatMap(({ from, to }) => [from, to]))].map((terminal, i) => [terminal, i]),
  );
  const track = (/** @type {number} */ terminal) => 0.25 + (0.5 * (ranks.get(terminal) ?? 0)) / ranks.size;
  return moves.all.map(({ from, to, dx, dy }) =>
    [0, 1 / 3, 2 / 3, 1].flatMap((share) =>
      [dx, dy].map((change) => track(from) + share * (change + track(to) - track(from))),
    ),
  );
}

class MotionView extends MapView {
  /** @param {Scene} scene */
  constructor(scene) {
    const { route } = scene;
    // Blocks need not be square here, so a long, flat path still fills the picture.
    super(scene, route ? curvesBetweenBlocks(route.moves) : [], true);
    this.tracks = route?.length && route.length <= LONGEST_IN_TRACKS ? layTracks(route) : null;
    /** The shades of the tracks' segments, and what was lit when they were worked out. @type {{lit?: Lit | null, shades: number[]}} */
    this.colouring = { shades: [] };
  }

  /** @param {FoldedRoute} route @param {Tracks} tracks */
  shadesOf(route, { states }) {
    const { scene } = this;
    if (this.colouring.lit !== scene.lit) {
      const middles = [...states.subarray(1)].map((state, i) => BigInt(Math.max(0, states[i] + state - 1) >> 1));
      this.colouring = { lit: scene.lit, shades: middles.map((step) => shadeAt(scene, route, step)) };
    }
    return this.colouring.shades;
  }

  get pathWidth() {
    const track = Math.min(...this.camera.blockSize()) * (this.tracks?.gap ?? 0.04);
    return Math.max(2, Math.min(0.7 * track, 7));
  }

  /** A point of the tracks, on the canvas. @param {Tracks} tracks @param {number} i */
  point({ x, y }, i) {
    const within = Math.max(0, Math.min(i, x.length - 1));
    return [this.camera.screenX(0n, x[within]), this.camera.screenY(0n, y[within])];
  }

  /** Adds a segment of the tracks and the rounded corner after it. @param {Strokes} strokes @param {Tracks} tracks @param {number} i @param {number} shade @param {number} radius */
  trace(strokes, tracks, i, shade, radius) {
    /** @param {number[]} corner @param {number[]} toward */
    const shortOf = ([x, y], [u, v]) => {
      const share = Math.min(0.5, radius / Math.hypot(u - x, v - y));
      return [x + (u - x) * share, y + (v - y) * share];
    };
    const [from, to, next] = [this.point(tracks, i), this.point(tracks, i + 1), this.point(tracks, i + 2)];
    const [[x0, y0], [x1, y1], onward] = [i ? shortOf(from, to) : from, shortOf(to, from), shortOf(to, next)];
    strokes.line(shade, x0, y0, x1, y1);
    strokes.bend((2 * x0 + x1) / 3, (2 * y0 + y1) / 3, (x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3);
    strokes.line(shade, x1, y1, onward[0], onward[1]);
    strokes.bend((x1 + to[0]) / 2, (y1 + to[1]) / 2, (onward[0] + to[0]) / 2, (onward[1] + to[1]) / 2);
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  draw(pen, palette, resting) {
    const { camera, tracks, pathWidth } = this;
    const { route, layout } = this.scene;
    drawBlocks(pen, palette, camera, layout.fourBlock);
    if (route && tracks) {
      const strokes = new Strokes();
      this.shadesOf(route, tracks).forEach((shade, i) => this.trace(strokes, tracks, i, shade, 2.5 * pathWidth));
      strokes.draw(pen, palette, camera, pathWidth, resting);
    } else {
      this.drawPath(pen, palette, resting);
    }
    const home = [camera.screenX(0n, 0.5), camera.screenY(layout.fourBlock ? 0n : 1n, 0.5)];
    const end = (/** @type {bigint} */ state) => (route?.length ? this.locate(route, positionOf(state)) : home);
    drawLabels(pen, palette, camera, end(0n), route?.arrives ? end(route.length) : home);
  }

  /** The last point of the tracks that the path has reached by a state. @param {Tracks} tracks @param {bigint} state */
  pointReached({ states }, state) {
    return Math.max(0, countWhile(states, (reached) => reached <= state) - 1);
  }

  /** @param {FoldedRoute} route @param {Position} position */
  walker(route, position) {
    const { tracks } = this;
    if (!tracks) return super.walker(route, position);
    const [from, to] = [0n, 1n].map((more) => this.pointReached(tracks, position.step + more));
    return [tracks.x, tracks.y].map((at) => fine(0n, at[from] + position.share * (at[to] - at[from])));
  }

  /** @param {FoldedRoute} route @param {bigint} step @returns {Curve} */
  curveOf(route, step) {
    const { tracks } = this;
    if (!tracks) return super.curveOf(route, step);
    const [from, to] = [step, step + 1n].map((state) => this.point(tracks, this.pointReached(tracks, state)));
    return [0, 1 / 3, 2 / 3, 1].flatMap((share) => from.map((at, axis) => at + share * (to[axis] - at)));
  }
}
