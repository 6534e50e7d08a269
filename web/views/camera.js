/* exported Camera, RULER_WIDTH, RULER_HEIGHT, ticks, tickLabel */
"use strict";

/** @typedef {{left: number, right: number, bottom: number, top: number}} Bounds */

const RULER_WIDTH = 44;
const RULER_HEIGHT = 24;
const MAX_SCALE = 40000;

/** Round whole numbers from `low` to `high`, at least `gap` apart. @param {number} low @param {number} high @param {number} gap */
function ticks(low, high, gap) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(gap)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
  const values = [];
  for (let value = Math.max(0, Math.ceil(low / step)) * step; value <= high; value += step) values.push(value);
  return values;
}

/** Short where that loses nothing. @param {number} value */
function tickLabel(value) {
  if (value >= 1e6 && value % 1e4 === 0) return `${value / 1e6}M`;
  return value >= 1e4 && value % 1e3 === 0 ? `${value / 1e3}k` : String(value);
}

/** Maps the world (y upward) to a canvas, in CSS pixels. */
class Camera {
  width = 1;
  height = 1;
  /** The point of the world at the canvas's centre. */
  x = 0;
  y = 0;
  scaleX = 1;
  scaleY = 1;
  /** Zoom, as a multiple of the scale that fits. */
  zoom = 1;
  /** Until the user moves it, the camera fits again whenever the canvas changes size. */
  moved = false;

  /** @param {Bounds} bounds what to fit @param {number} stretch how many times one scale may be the other */
  constructor(bounds, stretch) {
    this.bounds = bounds;
    this.stretch = stretch;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    if (!this.moved) this.fit();
  }

  fit() {
    const { left, right, bottom, top } = this.bounds;
    const margin = 14;
    const scaleX = Math.max(1, this.width - RULER_WIDTH - 2 * margin) / (right - left);
    const scaleY = Math.max(1, this.height - RULER_HEIGHT - 2 * margin) / (top - bottom);
    this.scaleX = Math.min(scaleX, scaleY * this.stretch);
    this.scaleY = Math.min(scaleY, scaleX * this.stretch);
    // The corner of the world goes to the corner of the canvas; room to spare shows more of the endless grid.
    this.x = left + (this.width / 2 - RULER_WIDTH - margin) / this.scaleX;
    this.y = bottom + (this.height / 2 - RULER_HEIGHT - margin) / this.scaleY;
    this.zoom = 1;
    this.moved = false;
  }

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scaleX + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (this.y - y) * this.scaleY + this.height / 2;
  }

  /** @param {number} x @param {number} y @returns {Box} */
  box(x, y) {
    return { x: this.screenX(x), y: this.screenY(y), width: this.scaleX, height: this.scaleY };
  }

  /** @returns {Bounds} */
  visible() {
    const [dx, dy] = [this.width / 2 / this.scaleX, this.height / 2 / this.scaleY];
    return { left: this.x - dx, right: this.x + dx, bottom: this.y - dy, top: this.y + dy };
  }

  /** Drags the world by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x -= dx / this.scaleX;
    this.y += dy / this.scaleY;
    this.moved = true;
  }

  /** Zooms about a point of the canvas. @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const allowed = Math.min(Math.max(factor, 1 / 16 / this.zoom), MAX_SCALE / Math.min(this.scaleX, this.scaleY));
    this.centre(x, y);
    this.zoom *= allowed;
    // A stretched picture regains its shape as one zooms in: the larger scale waits for the smaller.
    const [small, large] = [Math.min(this.scaleX, this.scaleY), Math.max(this.scaleX, this.scaleY)];
    const larger = allowed > 1 && large >= 64 ? Math.max(large, small * allowed) : large * allowed;
    [this.scaleX, this.scaleY] = this.scaleX < this.scaleY ? [small * allowed, larger] : [larger, small * allowed];
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /** Whether a point of the canvas is out of sight. @param {number} x @param {number} y */
  hides(x, y) {
    return x < RULER_WIDTH || x > this.width || y < 0 || y > this.height - RULER_HEIGHT;
  }

  /** Brings a point of the canvas to its middle. @param {number} x @param {number} y */
  centre(x, y) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }
}
