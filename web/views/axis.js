// Where whole numbers of any size lie along an edge of a canvas. An axis never changes; moving it gives another.
/* exported LinearAxis, LogAxis, axisOver, fine, wholeOf */
"use strict";

/** @typedef {LinearAxis | LogAxis} Axis */

/** A point between whole numbers is a "fine" number: a bigint with this many binary places. */
const FINE_BITS = 24;
const FINE_SHIFT = BigInt(FINE_BITS);

/** @param {bigint} whole @param {number} offset */
function fine(whole, offset = 0) {
  return (whole << FINE_SHIFT) + BigInt(Math.round(offset * 2 ** FINE_BITS));
}

/** Rounds a fine number down. @param {bigint} value */
function wholeOf(value) {
  return value >> FINE_SHIFT;
}

class LinearAxis {
  /** @param {bigint} origin the fine number at pixel 0 @param {number} zoom log₂ of the pixels to a unit */
  constructor(origin, zoom) {
    this.origin = origin;
    this.zoom = zoom;
    this.unit = 2 ** zoom;
    // Bits far below a pixel are dropped, so that the rest fits a float.
    const dropped = Math.max(0, Math.floor(FINE_BITS - zoom) - 40);
    this.dropped = BigInt(dropped);
    this.factor = 2 ** (zoom - FINE_BITS + dropped);
  }

  /** @param {bigint} value */
  at(value) {
    return Number(((value << FINE_SHIFT) - this.origin) >> this.dropped) * this.factor;
  }

  /** The pixels to a unit at a value. @param {bigint} _value */
  unitAt(_value) {
    return this.unit;
  }

  /** Where a small offset from a value lies, given that value's `at` and `unitAt`. @param {number} at @param {number} unit @param {number} offset */
  beside(at, unit, offset) {
    return at + offset * unit;
  }

  /** The fine number at a pixel. @param {number} pixel */
  valueAt(pixel) {
    return this.origin + times2To(pixel, FINE_BITS - this.zoom);
  }

  /** log₂ of the pixels to a unit at a pixel. @param {number} _pixel */
  zoomAt(_pixel) {
    return this.zoom;
  }

  /** @param {bigint} value fine @param {number} pixel */
  placing(value, pixel, zoom = this.zoom) {
    return new LinearAxis(value - times2To(pixel, FINE_BITS - zoom), zoom);
  }

  /** @param {number} pixels */
  panned(pixels) {
    return this.placing(this.origin, pixels);
  }

  /** @param {number} doublings @param {number} pixel */
  zoomed(doublings, pixel) {
    return this.placing(this.valueAt(pixel), pixel, this.zoom + doublings);
  }

  /** The logarithmic axis that agrees with this one at a pixel, or at 0 if that lies beyond it. @param {number} pixel @param {number} leastSpan */
  bent(pixel, leastSpan) {
    const anchor = Math.max(pixel, this.at(0n));
    const level = log2(greater(0n, this.valueAt(anchor)) + fine(1n)) - FINE_BITS;
    const span = Math.max(leastSpan, 2 ** (this.zoom + level) * Math.LN2);
    return new LogAxis(level - anchor / span, span);
  }
}

/** Linear in log₂(value + 1). */
class LogAxis {
  /** @param {number} origin that logarithm at pixel 0 @param {number} span the pixels to a doubling */
  constructor(origin, span) {
    this.origin = origin;
    this.span = span;
  }

  /** @param {bigint} value */
  at(value) {
    return this.atLevel(log2(value + 1n));
  }

  /** @param {number} level that logarithm */
  atLevel(level) {
    return (level - this.origin) * this.span;
  }

  /** @param {bigint} value */
  unitAt(value) {
    return this.span / Math.LN2 / (Number(value) + 1);
  }

  /** @param {number} at @param {number} unit @param {number} offset */
  beside(at, unit, offset) {
    return at + this.span * Math.LOG2E * Math.log1p((offset * unit * Math.LN2) / this.span);
  }

  /** @param {number} pixel */
  valueAt(pixel) {
    return times2To(1, this.origin + pixel / this.span + FINE_BITS) - fine(1n);
  }

  /** @param {number} pixel */
  zoomAt(pixel) {
    return Math.log2(this.span / Math.LN2) - Math.max(0, this.origin + pixel / this.span);
  }

  /** @param {bigint} value fine @param {number} pixel */
  placing(value, pixel) {
    return new LogAxis(log2(value + fine(1n)) - FINE_BITS - pixel / this.span, this.span);
  }

  /** @param {number} pixels */
  panned(pixels) {
    return new LogAxis(this.origin - pixels / this.span, this.span);
  }

  /** @param {number} doublings @param {number} pixel */
  zoomed(doublings, pixel) {
    const span = this.span * 2 ** doublings;
    return new LogAxis(this.origin + pixel / this.span - pixel / span, span);
  }

  /** The linear axis that agrees with this one at a pixel, or at 0 if that lies beyond it. @param {number} pixel */
  straightened(pixel) {
    const anchor = Math.max(pixel, this.at(0n));
    return new LinearAxis(0n, 0).placing(this.valueAt(anchor), anchor, this.zoomAt(anchor));
  }
}

/** The axis that has `first` at one pixel and `last` at another. @param {bigint} first @param {bigint} last @param {number} from @param {number} to @param {boolean} logarithmic @returns {Axis} */
function axisOver(first, last, from, to, logarithmic) {
  const pixels = Math.max(1, to - from);
  const [low, high] = [log2(first + 1n), log2(last + 1n)];
  const axis =
    logarithmic && high > low
      ? new LogAxis(low, pixels / (high - low))
      : new LinearAxis(fine(first), Math.log2(pixels) - log2(greater(1n, last - first)));
  return axis.panned(from);
}
