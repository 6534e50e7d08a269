// Turns what a camera sees of a folded path into curves, without unfolding it.
//
// A loop whose laps are too small to tell apart is a stroke, cut until each piece is straight and of one colour.
// Larger laps are drawn step by step.
/* exported Sketch */
"use strict";

/**
 * Where a lap begins: in pixels from the left and the bottom, with the size of a block there, and in time from 0 to 1.
 * @typedef {{lap: bigint, step: bigint, x: number, y: number, time: number, width: number, height: number}} Mark
 */

/** Laps are told apart from this many pixels to a block, or to a lap. */
const SMALLEST_BLOCK = 3;
const SMALLEST_LAP = 40;
/** In pixels: the shortest line worth drawing, and how far a stroke may stray from the truth. */
const GRAIN = 1.5;
const TOLERANCE = 0.3;
/** Past this many steps in one picture, every loop is a stroke. */
const MOST_STEPS = 400_000;
/** On logarithmic axes, while the picture moves and once it rests. A straight stroke costs a twelfth. */
const MOST_STRETCHES_MOVING = 1000;
const MOST_STRETCHES_RESTING = 8000;
/** Up to this many pixels to a doubling, outlines are exact enough. */
const WIDEST_COARSE_SPAN = 200;
/** Its multiples spread evenly, and fall in step with no pattern of the path. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** Offsets of this many laps are exact in a float, also beside a logarithm. */
const MOST_LAPS_AT_ONCE = 1024n;

/**
 * The laps, from and before, in which a counter comes near a range.
 * @param {bigint} least the counter's range in the first lap @param {bigint} most @param {bigint} change in a lap
 * @param {bigint} low @param {bigint} high @param {bigint} times
 */
function lapsWithin(least, most, change, low, high, times) {
  if (change === 0n) return [0n, times];
  const [enter, leave, pace] = change > 0n ? [low - most, high - least, change] : [least - high, most - low, -change];
  return [greater(0n, floorDivide(enter, pace)), lesser(times, floorDivide(leave, pace) + 1n)];
}

/** The same for both counters of a stretch. @param {Stretch} stretch @param {Bounds} near */
function lapsNear({ lap, times, x, y, bounds }, near) {
  if (!overlap(bounds, near)) return [0n, 0n];
  if (
    bounds.left >= near.left &&
    bounds.right <= near.right &&
    bounds.bottom >= near.bottom &&
    bounds.top <= near.top
  ) {
    return [0n, times];
  }
  const across = lapsWithin(x + lap.bounds.left, x + lap.bounds.right, lap.big.dx, near.left, near.right, times);
  const up = lapsWithin(y + lap.bounds.bottom, y + lap.bounds.top, lap.big.dy, near.bottom, near.top, times);
  return [greater(across[0], up[0]), lesser(across[1], up[1])];
}

class Sketch {
  strokes = new Strokes();
  stepsLeft = MOST_STEPS;
  /** If set, told of every line with a way to find the step at a share of it. @type {((line: number[], stepAt: (share: number) => bigint) => void) | null} */
  watcher = null;

  /** @param {Scene} scene @param {FoldedRoute} route @param {Curve[]} curves of each move, from the block of the state that it leaves @param {Camera} camera */
  constructor(scene, route, curves, camera) {
    this.scene = scene;
    this.lit = scene.lit;
    this.route = route;
    this.curves = curves;
    this.camera = camera;
    this.straight = camera.x instanceof LinearAxis && camera.y instanceof LinearAxis;
    this.coarse = [camera.x, camera.y].every((axis) => axis instanceof LogAxis && axis.span < WIDEST_COARSE_SPAN);
  }

  /** @param {Bounds} blocks @param {boolean} resting */
  trace(blocks, resting) {
    // A step's curve stays within the blocks next to its state.
    const near = { left: blocks.left - 2n, right: blocks.right + 1n, bottom: blocks.bottom - 2n, top: blocks.top + 1n };
    const { route, camera } = this;
    const mayShow = outlineFilter(near, camera);
    const shown = outlinesShown(this.scene);
    const isShown = (/** @type {Outline} */ { index }) =>
      index >= shown[0].index && index - shown[0].index < shown.length;
    /** @type {(() => void)[]} */
    const parts = [];
    for (const group of route.groups) {
      const inSight = group.outlines.some(isShown) && overlap(group.bounds, near);
      const outlines = inSight ? group.outlines.filter((outline) => isShown(outline) && mayShow(outline)) : [];
      if (outlines.length && !isFarOut(outlines[0]) && !this.watcher && this.isSpeck(group.bounds)) outlines.length = 1;
      for (const outline of outlines) {
        if (this.coarse && isFarOut(outline)) {
          parts.push(() => this.traceOutline(outline));
          continue;
        }
        const stretch = route.stretch(outline.index);
        const [first, end] = lapsNear(stretch, near);
        if (first < end) parts.push(() => this.traceLaps(stretch, this.mark(stretch, first), this.mark(stretch, end)));
      }
    }
    // So many would paint the picture solid, and an even sample of them looks the same.
    const most = (resting ? MOST_STRETCHES_RESTING : MOST_STRETCHES_MOVING) * (this.straight ? 12 : 1);
    parts.forEach((trace, i) => (i * GOLDEN_RATIO) % 1 < most / parts.length && trace());
    return this.strokes;
  }

  /** @param {Outline} outline */
  traceOutline(outline) {
    const { route, camera, lit } = this;
    if (!(camera.x instanceof LogAxis && camera.y instanceof LogAxis)) return;
    const shade = lit?.has(outline.index, 0) === false ? FADED : shadeOf(timeOfStretch(this.scene, outline.index));
    const { taken, length } = outline.lap;
    const [first, last] = [this.curves[taken[0]], this.curves[taken[length - 1]]];
    const { dx, dy } = route.moves.all[taken[length - 1]];
    const points = pointsOfOutline(
      levelsWithin(outline.from, first),
      levelsWithin(outline.to, [last[6] - dx, last[7] - dy]),
      camera.x,
      camera.y,
    );
    for (let i = 1, from = points[0]; i < points.length; i++) {
      const [start, to] = [from, points[i]];
      if (Math.abs(to.x - from.x) < 1 && Math.abs(to.y - from.y) < 1) continue;
      this.strokes.line(shade, from.x, camera.height - from.y, to.x, camera.height - to.y);
      this.watcher?.([from.x, camera.height - from.y, to.x, camera.height - to.y], (share) => {
        const stretch = route.stretch(outline.index);
        const lap = this.lapAt(stretch, { ...start, lap: 0n }, { ...to, lap: stretch.times }, share);
        return stretch.step + lap * stretch.lap.big.length;
      });
      from = to;
    }
  }

  /** @param {Bounds} bounds */
  isSpeck({ left, right, bottom, top }) {
    const { x, y } = this.camera;
    return x.at(right + 1n) - x.at(left) < GRAIN && y.at(top + 1n) - y.at(bottom) < GRAIN;
  }

  /** @param {Stretch} stretch @param {bigint} lap @returns {Mark} */
  mark(stretch, lap) {
    const { camera } = this;
    const { big } = stretch.lap;
    const x = stretch.x + lap * big.dx;
    const y = stretch.y + lap * big.dy;
    const step = stretch.step + lap * big.length;
    return {
      lap,
      step,
      x: camera.x.at(x),
      y: camera.y.at(y),
      time: timeIn(this.scene, this.route, stretch, step),
      width: camera.x.unitAt(x),
      height: camera.y.unitAt(y),
    };
  }

  /** @param {Lap} lap @param {Mark} mark */
  showsSteps({ dx, dy }, { width, height }) {
    const motion = Math.max(Math.abs(dx) * width, Math.abs(dy) * height);
    const blocks = Math.max(Math.abs(dx), Math.abs(dy));
    return this.stepsLeft > 0 && motion >= Math.min(SMALLEST_BLOCK * blocks, SMALLEST_LAP);
  }

  /** @param {Stretch} stretch @param {Mark} from @param {Mark} to */
  traceLaps(stretch, from, to) {
    const { lap, bounds } = stretch;
    const laps = to.lap - from.lap;
    const [fromShows, toShows] = [this.showsSteps(lap, from), this.showsSteps(lap, to)];
    if (laps === 1n) {
      const shows = stretch.times > 1n ? fromShows || toShows : this.stepsLeft > 0 && !this.isSpeck(bounds);
      return shows ? this.traceSteps(stretch, from, to) : this.traceLine(stretch, from, to);
    }
    const [across, up] = [to.x - from.x, to.y - from.y];
    const thin = this.straight || Math.min(Math.abs(across), Math.abs(up)) < TOLERANCE;
    if (fromShows && toShows && laps <= MOST_LAPS_AT_ONCE) return this.traceSteps(stretch, from, to);
    const length = Math.hypot(across, up);
    const plain = !fromShows && !toShows && (to.time - from.time < 1 / 48 || length < 8);
    if (plain && thin) return this.traceLine(stretch, from, to);
    const middle = this.mark(stretch, clamp(this.lapAt(stretch, from, to, 0.5), from.lap + 1n, to.lap - 1n));
    const stray = Math.abs((middle.x - from.x) * up - (middle.y - from.y) * across);
    if (plain && stray < TOLERANCE * length) return this.traceLine(stretch, from, to);
    this.traceLaps(stretch, from, middle);
    this.traceLaps(stretch, middle, to);
  }

  /** The lap at a share of the way between two marks, as the picture has it. @param {Stretch} stretch @param {Pick<Mark, "x" | "y" | "lap">} from @param {Pick<Mark, "x" | "y" | "lap">} to @param {number} share */
  lapAt(stretch, from, to, share) {
    const counter = Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? "x" : "y";
    const change = counter === "x" ? stretch.lap.big.dx : stretch.lap.big.dy;
    const value = wholeOf(this.camera[counter].valueAt(from[counter] + share * (to[counter] - from[counter])));
    return change ? clamp((value - stretch[counter]) / change, from.lap, to.lap) : from.lap;
  }

  /** @param {Stretch} stretch @param {Mark} from @param {Mark} to */
  traceLine(stretch, from, to) {
    const { x, y, height } = this.camera;
    const curve = this.curves[stretch.lap.taken[0]];
    const [x0, x1] = [x.beside(from.x, from.width, curve[0]), x.beside(to.x, to.width, curve[0])];
    const [y0, y1] = [height - y.beside(from.y, from.height, curve[1]), height - y.beside(to.y, to.height, curve[1])];
    const faded = this.lit && !this.lit.has(stretch.index, 0);
    this.strokes.line(faded ? FADED : shadeOf((from.time + to.time) / 2), x0, y0, x1, y1);
    this.watcher?.(
      [x0, y0, x1, y1],
      (share) => stretch.step + this.lapAt(stretch, from, to, share) * stretch.lap.big.length,
    );
  }

  /** @param {Stretch} stretch @param {Mark} from @param {Mark} to */
  traceSteps({ index, lap }, from, to) {
    const { camera, curves, strokes, lit, watcher } = this;
    const across = (/** @type {number} */ offset) => camera.x.beside(from.x, from.width, offset);
    const down = (/** @type {number} */ offset) => camera.height - camera.y.beside(from.y, from.height, offset);
    const curved = Math.max(from.width, from.height) >= SMALLEST_BLOCK;
    const steps = Number(to.step - from.step);
    const pace = (to.time - from.time) / steps;
    let x0 = across(curves[lap.taken[0]][0]);
    let y0 = down(curves[lap.taken[0]][1]);
    this.stepsLeft -= steps;
    for (let step = 0, i = 0, lapX = 0, lapY = 0; step < steps; step++) {
      const curve = curves[lap.taken[i]];
      const x = lapX + lap.x[i];
      const y = lapY + lap.y[i];
      if (++i === lap.length) [i, lapX, lapY] = [0, lapX + lap.dx, lapY + lap.dy];
      const x1 = across(x + curve[6]);
      const y1 = down(y + curve[7]);
      if (!curved && step + 1 < steps && Math.abs(x1 - x0) < GRAIN && Math.abs(y1 - y0) < GRAIN) continue;
      const faded = lit && !lit.has(index, step);
      strokes.line(faded ? FADED : shadeOf(from.time + pace * (step + 0.5)), x0, y0, x1, y1);
      if (curved) strokes.bend(across(x + curve[2]), down(y + curve[3]), across(x + curve[4]), down(y + curve[5]));
      watcher?.([x0, y0, x1, y1], (share) => from.step + BigInt(step + Math.round(share)));
      x0 = x1;
      y0 = y1;
    }
  }
}
