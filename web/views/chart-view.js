// x and y against the step number: the two counters of the machine at work.
/* exported ChartView */
"use strict";

/** Moves and zooms along the steps only, and never past their ends. */
class StepCamera extends Camera {
  /** @param {number} width @param {number} height */
  resize(width, height) {
    const { x, zoom } = this;
    super.resize(width, height);
    if (!this.moved) return;
    this.fit();
    Object.assign(this, { x, zoom, scaleX: this.scaleX * zoom, moved: true });
  }

  /** @param {number} dx */
  pan(dx) {
    const half = this.bounds.right / 2;
    const [middle, slack] = [half - RULER_WIDTH / 2 / this.scaleX, half * (1 - 1 / this.zoom)];
    this.x = Math.min(Math.max(this.x - dx / this.scaleX, middle - slack), middle + slack);
    this.moved = this.zoom > 1;
  }

  /** @param {number} factor */
  zoomBy(factor, x = this.width / 2) {
    const allowed = Math.max(Math.min(factor, Math.max(1, 80 / this.scaleX)), 1 / this.zoom);
    this.x += ((x - this.width / 2) / this.scaleX) * (1 - 1 / allowed);
    this.scaleX *= allowed;
    this.zoom *= allowed;
    this.pan(0);
  }
}

/** Long paths keep the extremes of every so many states, so that a frame need not read them all. */
const SUMMARY_STATES = 64;

/** The least and greatest of each group of values. @param {Int32Array} lows @param {Int32Array} highs @param {number} size */
function extremes(lows, highs, size) {
  const groups = Math.ceil(lows.length / size);
  const [least, greatest] = [new Int32Array(groups), new Int32Array(groups)];
  for (let group = 0; group < groups; group++) {
    let low = lows[group * size];
    let high = highs[group * size];
    for (let i = Math.min((group + 1) * size, lows.length) - 1; i > group * size; i--) {
      if (lows[i] < low) low = lows[i];
      if (highs[i] > high) high = highs[i];
    }
    least[group] = low;
    greatest[group] = high;
  }
  return [least, greatest];
}

class ChartView {
  /** By the values that they summarize. @type {Map<Int32Array, Int32Array[]>} */
  summaries = new Map();

  /** @param {Scene} scene */
  constructor({ route }) {
    this.route = route;
    const top = Math.max(route?.maxX ?? 0, route?.maxY ?? 0, 1);
    this.camera = new StepCamera({ left: 0, right: route?.length || 1, bottom: 0, top }, Infinity);
  }

  /** The state under a column of the canvas. @param {number} x */
  stateAt(x) {
    return Math.round(this.camera.x + (x - this.camera.width / 2) / this.camera.scaleX);
  }

  /** @param {Pen} pen @param {Palette} palette */
  draw(pen, palette) {
    const { camera, route } = this;
    const { width, height } = camera;
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, width, height);
    if (!route?.length) return;
    const first = Math.max(0, this.stateAt(RULER_WIDTH) - 1);
    const last = Math.min(route.length, this.stateAt(width) + 1);
    const levels = ticks(0, camera.bounds.top, (height > 250 ? 44 : 20) / camera.scaleY);
    const floor = camera.screenY(0);
    pen.fillStyle = palette.wall;
    for (const level of levels) pen.fillRect(RULER_WIDTH, Math.round(camera.screenY(level)), width, 1);
    this.drawCounter(pen, palette.y, route.y, first, last);
    this.drawCounter(pen, palette.x, route.x, first, last);

    // The band under the chart is the key to the colours of time in the other views.
    const [left, right] = [camera.screenX(first), camera.screenX(last)];
    for (let x = Math.floor(left); x < right; x += 2) {
      pen.fillStyle = palette.time[shadeOf(Math.max(0, this.stateAt(x)) / route.length)];
      pen.fillRect(x, floor + 7, 3, 6);
    }
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, RULER_WIDTH, height);
    setFont(pen, 11, palette.muted, { align: "right" });
    for (const level of levels) pen.fillText(tickLabel(level), RULER_WIDTH - 6, camera.screenY(level), RULER_WIDTH - 8);
    pen.fillText(say("stepAxis"), RULER_WIDTH - 2, floor + 25, RULER_WIDTH - 4);
    setFont(pen, 11, palette.muted);
    for (const step of ticks(first, last, 80 / camera.scaleX)) {
      const [x, label] = [camera.screenX(step), formatNumber(step)];
      if (x > RULER_WIDTH + 8 && x + 3.5 * label.length < width) pen.fillText(label, x, floor + 25);
    }
    setFont(pen, 12, palette.x, { align: "left", weight: 700 });
    pen.fillText("— x", RULER_WIDTH + 22, 6);
    pen.fillStyle = palette.y;
    pen.fillText("— y", RULER_WIDTH + 58, 6);
  }

  /**
   * Where steps outnumber pixels, a column spans its least and greatest value, so that no spike is lost.
   * @param {Int32Array} values @param {number} first @param {number} last
   */
  columns(values, first, last) {
    const { camera, summaries } = this;
    const unit = camera.scaleX * 4 * SUMMARY_STATES < 1 ? SUMMARY_STATES : 1;
    if (unit > 1 && !summaries.has(values)) summaries.set(values, extremes(values, values, unit));
    const [lows, highs] = (unit > 1 && summaries.get(values)) || [values, values];
    const perColumn = Math.ceil(1 / camera.scaleX / unit);
    const [begin, end] = [Math.floor(first / unit / perColumn) * perColumn, Math.floor(last / unit) + 1];
    const [least, greatest] = extremes(lows.subarray(begin, end), highs.subarray(begin, end), perColumn);
    return Array.from(least, (low, column) => ({
      x: camera.screenX((begin + column * perColumn) * unit),
      low: camera.screenY(low),
      high: camera.screenY(greatest[column]),
    }));
  }

  /** @param {Pen} pen @param {string} colour @param {Int32Array} values @param {number} first @param {number} last */
  drawCounter(pen, colour, values, first, last) {
    const { camera } = this;
    const columns = this.columns(values, first, last);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    for (const { x, high } of columns) pen.lineTo(x, high);
    pen.lineTo(columns[columns.length - 1].x, camera.screenY(0));
    pen.lineTo(columns[0].x, camera.screenY(0));
    pen.globalAlpha = 0.12;
    pen.fill();
    pen.globalAlpha = 1;
    pen.lineWidth = camera.scaleX > 2 ? 2 : 1.4;
    // Short strokes are much cheaper than one long one that crosses itself.
    for (let begin = 0; begin < columns.length; begin += 16) {
      pen.beginPath();
      for (const { x, low, high } of columns.slice(begin, begin + 17)) {
        pen.lineTo(x, high);
        if (low !== high) pen.lineTo(x, low);
      }
      pen.stroke();
    }
  }

  /** @param {Route} _route @param {number} position */
  locate(_route, position) {
    return [this.camera.screenX(position), 1];
  }

  /** @param {Pen} pen @param {Palette} palette @param {Route} route @param {number} position */
  drawCursor(pen, palette, route, position) {
    const { camera } = this;
    const x = camera.screenX(position);
    pen.fillStyle = palette.ink;
    pen.fillRect(x - 0.75, 6, 1.5, camera.screenY(0) + 7);
    for (const counter of /** @type {const} */ (["y", "x"])) {
      const [from, to] = [route[counter][Math.floor(position)], route[counter][Math.ceil(position)]];
      const y = camera.screenY(from + (to - from) * (position % 1));
      disc(pen, x, y, 5.5, palette.paper);
      disc(pen, x, y, 4, palette[counter]);
    }
  }
}
