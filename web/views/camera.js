// Maps the world, with y upward, to a canvas in CSS pixels.
//
// Logarithmic axes are for the overview. Zoomed in so far that its bend no longer shows, or that single blocks do, an
// axis turns linear, and it bends again on the way out.
/* exported Camera, StepCamera, RULER_WIDTH, RULER_HEIGHT */
"use strict";

const RULER_WIDTH = 52;
const RULER_HEIGHT = 24;
const MARGIN = 14;
/** These are log₂ of the pixels to a block, or to a step. */
const GREATEST_ZOOM = 15;
const BLOCKS_ZOOM = 6;
const GREATEST_STEP_ZOOM = 6.3;
/** The pixels to a doubling from which an axis looks straight. */
const STRAIGHT_SPAN = 6000;

/** Between the overview and the blocks lie up to thousands of doublings that all look alike, so zooming hurries there. @param {Axis} axis @param {number} pixel */
function zoomSpeedup(axis, pixel) {
  if (axis instanceof LogAxis) return 1;
  const pixelsFromWall = axis.zoom + log2(greater(0n, wholeOf(axis.valueAt(pixel))) + 1n);
  return Math.max(1, (Math.min(-axis.zoom, pixelsFromWall) - 16) / 4);
}

/** Zooms an axis, but not much further out than the one that fits. @param {Axis} axis @param {Axis} fitted @param {number} wanted doublings @param {number} pixel @returns {Axis} */
function zoomAxis(axis, fitted, wanted, pixel) {
  const doublings = wanted * zoomSpeedup(axis, pixel);
  if (fitted instanceof LinearAxis)
    return axis.zoomed(Math.max(doublings, fitted.zoom - 4 - axis.zoomAt(pixel)), pixel);
  if (axis instanceof LinearAxis) {
    const zoomed = axis.zoomed(doublings, pixel);
    const bent = zoomed.bent(pixel, fitted.span / 2);
    return doublings < 0 && zoomed.zoom < BLOCKS_ZOOM && bent.span < STRAIGHT_SPAN ? bent : zoomed;
  }
  const zoomed = axis.zoomed(Math.max(doublings, Math.log2(fitted.span / 2 / axis.span)), pixel);
  const showsBlocks = zoomed.zoomAt(pixel) >= BLOCKS_ZOOM && zoomed.span >= 4 * fitted.span;
  return doublings > 0 && (showsBlocks || zoomed.span >= STRAIGHT_SPAN) ? zoomed.straightened(pixel) : zoomed;
}

class Camera {
  width = 1;
  height = 1;
  /** From the canvas's left edge. @type {Axis} */
  x = new LinearAxis(0n, 0);
  /** From its bottom edge. @type {Axis} */
  y = this.x;
  /** Until the user moves it, the camera fits again whenever the canvas changes size. */
  moved = false;

  /**
   * @param {Bounds} world what there is to fit
   * @param {"square" | "stretched" | "logarithmic"} shape of the fitted picture's blocks
   */
  constructor(world, shape) {
    this.world = world;
    this.shape = shape;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const [dx, dy] = [(width - this.width) / 2, (height - this.height) / 2];
    [this.width, this.height] = [width, height];
    if (!this.moved) this.fit();
    else if (dx || dy) this.pan(dx, -dy);
  }

  /** The corner of the world goes to the corner of the canvas; room to spare shows more of the endless grid. */
  fitted() {
    const [left, bottom, logarithmic] = [RULER_WIDTH + MARGIN, RULER_HEIGHT + MARGIN, this.shape === "logarithmic"];
    const x = axisOver(this.world.left, this.world.right, left, this.width - MARGIN, logarithmic);
    const y = axisOver(this.world.bottom, this.world.top, bottom, this.height - MARGIN, logarithmic);
    if (this.shape !== "square") return [x, y];
    const square = new LinearAxis(0n, Math.min(x.zoomAt(0), y.zoomAt(0)));
    return [square.panned(left), square.panned(bottom)];
  }

  fit() {
    [this.x, this.y] = this.fitted();
    this.moved = false;
  }

  /** Looks where another camera does, if the user has moved that. @param {Camera} other */
  takeOver({ x, y, width, height, moved }) {
    if (moved) Object.assign(this, { x, y, width, height, moved });
  }

  /** @param {bigint} x @param {number} offset small */
  screenX(x, offset = 0) {
    return this.x.beside(this.x.at(x), this.x.unitAt(x), offset);
  }

  /** @param {bigint} y @param {number} offset small */
  screenY(y, offset = 0) {
    return this.height - this.y.beside(this.y.at(y), this.y.unitAt(y), offset);
  }

  /** The blocks that a rectangle of the canvas touches. @returns {Bounds} */
  visible(left = 0, right = this.width, top = 0, bottom = this.height) {
    const [x, y] = [this.x, this.y];
    return {
      left: greater(0n, wholeOf(x.valueAt(left))),
      right: wholeOf(x.valueAt(right)),
      bottom: greater(0n, wholeOf(y.valueAt(this.height - bottom))),
      top: wholeOf(y.valueAt(this.height - top)),
    };
  }

  /** The width and height of a block at a point of the canvas. */
  blockSize(x = this.width / 2, y = this.height / 2) {
    return [2 ** this.x.zoomAt(x), 2 ** this.y.zoomAt(this.height - y)];
  }

  /** Drags the world by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    [this.x, this.y, this.moved] = [this.x.panned(dx), this.y.panned(-dy), true];
  }

  /** Zooms about a point of the canvas. @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const [pixels, fitted] = [[x, this.height - y], this.fitted()];
    const least = Math.min(this.x.zoomAt(pixels[0]), this.y.zoomAt(pixels[1]));
    const doublings = Math.min(Math.log2(factor), GREATEST_ZOOM - least);
    [this.x, this.y] = [this.x, this.y].map((axis, i) => {
      // A stretched picture regains its shape as one zooms in: the larger side of a block waits for the smaller.
      const waits = doublings > 0 && axis instanceof LinearAxis && axis.zoom >= BLOCKS_ZOOM;
      return zoomAxis(axis, fitted[i], waits ? Math.max(0, least + doublings - axis.zoom) : doublings, pixels[i]);
    });
    this.moved = true;
  }

  /** Whether a point of the canvas is out of sight. */
  hides(x = 0, y = 0) {
    return !(x >= RULER_WIDTH && x <= this.width && y >= 0 && y <= this.height - RULER_HEIGHT);
  }

  /** Brings a point of the world, in fine numbers, to a point of the canvas. @param {bigint} x @param {bigint} y */
  place(x, y, left = this.width / 2, top = this.height / 2) {
    [this.x, this.y, this.moved] = [this.x.placing(x, left), this.y.placing(y, this.height - top), true];
  }

  /** Shows the single steps about such a point. @param {bigint} x @param {bigint} y @param {number} size of a block */
  closeUp(x, y, size) {
    this.x = this.y = new LinearAxis(0n, Math.log2(size));
    this.place(x, y);
  }
}

/** Moves and zooms along the steps only, and never past their ends. */
class StepCamera extends Camera {
  /** Where the vertical axis begins on the canvas. */
  get floor() {
    return this.height - RULER_HEIGHT - MARGIN;
  }

  /** @param {bigint} low @param {bigint} high @param {boolean} logarithmic */
  fitVertically(low, high, logarithmic) {
    this.y = axisOver(low, high, RULER_HEIGHT + MARGIN, this.height - MARGIN, logarithmic);
  }

  /** @param {number} dx */
  pan(dx) {
    const [[fitted], x] = [this.fitted(), this.x.panned(dx)];
    const [early, late] = [this.world.left, this.world.right].map((step) => x.at(step) - fitted.at(step));
    const overshoot = Math.max(0, early) + Math.min(0, late);
    [this.x, this.moved] = [x.panned(-overshoot), true];
    if (late - early < 1) this.fit();
  }

  /** @param {number} factor */
  zoomBy(factor, x = this.width / 2) {
    const doublings = Math.min(Math.log2(factor), Math.max(0, GREATEST_STEP_ZOOM - this.x.zoomAt(x)));
    this.x = zoomAxis(this.x, this.fitted()[0], doublings, x);
    this.pan(0);
  }

  /** @param {bigint} step @param {bigint} _y */
  place(step, _y = 0n, left = this.width / 2) {
    this.x = this.x.placing(step, left);
    this.pan(0);
  }

  /** @param {bigint} step */
  closeUp(step) {
    this.x = new LinearAxis(0n, BLOCKS_ZOOM - 1);
    this.place(step);
  }
}
