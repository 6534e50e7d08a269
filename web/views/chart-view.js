// x and y against the step number: the two counters of the machine at work.
/* exported ChartView */
"use strict";

/** What the counters span between one pixel and the next, so that no spike is lost. @typedef {{x: number, step: bigint, bounds: Bounds}} Column */

class ChartView {
  /** @param {Scene} scene */
  constructor(scene) {
    const { route, logarithmic } = scene;
    this.scene = scene;
    const top = greater(route ? greater(route.bounds.right, route.bounds.top) : 0n, 1n);
    this.camera = new StepCamera(route?.length || 1n, top, logarithmic ? "logarithmic" : "stretched");
  }

  /** The state under a column of the canvas. @param {number} x */
  stateAt(x) {
    return clamp(wholeOf(this.camera.x.valueAt(x) + fine(0n, 0.5)), 0n, this.camera.right);
  }

  /** @param {Route} route @returns {Column[]} */
  columns(route) {
    const { camera } = this;
    const first = greater(0n, this.stateAt(RULER_WIDTH) - 1n);
    const columns = [{ x: camera.screenX(first), step: first, bounds: route.boundsOf(first, first) }];
    for (let x = RULER_WIDTH; x <= camera.width + 1; x++) {
      const before = columns[columns.length - 1].step;
      const step = x > camera.width ? lesser(before + 1n, route.length) : this.stateAt(x);
      if (step > before) columns.push({ x: camera.screenX(step), step, bounds: route.boundsOf(before + 1n, step) });
    }
    return columns;
  }

  /** @param {Pen} pen @param {Palette} palette */
  draw(pen, palette) {
    const { camera } = this;
    const { width, height } = camera;
    const { route } = this.scene;
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, width, height);
    if (!route?.length) return;
    const levels = ticks(camera.y, 0n, camera.top, height > 250 ? 44 : 20);
    const [floor, columns] = [camera.screenY(0n), this.columns(route)];
    pen.fillStyle = palette.wall;
    for (const { value } of levels) pen.fillRect(RULER_WIDTH, Math.round(camera.screenY(value)), width, 1);
    this.drawCounter(pen, palette.y, columns, "bottom", "top");
    this.drawCounter(pen, palette.x, columns, "left", "right");
    this.drawKey(pen, palette, route, columns, floor + 7);

    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, RULER_WIDTH, height);
    setFont(pen, 11, palette.muted, { align: "right" });
    for (const { value, label } of levels) pen.fillText(label, RULER_WIDTH - 6, camera.screenY(value), RULER_WIDTH - 8);
    pen.fillText(say("stepAxis"), RULER_WIDTH - 2, floor + 25, RULER_WIDTH - 4);
    setFont(pen, 11, palette.muted);
    for (const { value, label } of ticks(camera.x, columns[0].step, columns[columns.length - 1].step, 80)) {
      const x = camera.screenX(value);
      if (x > RULER_WIDTH + 8 && x + 3.5 * label.length < width) pen.fillText(label, x, floor + 25);
    }
    setFont(pen, 12, palette.x, { align: "left", weight: 700 });
    pen.fillText("— x", RULER_WIDTH + 22, 6);
    pen.fillStyle = palette.y;
    pen.fillText("— y", RULER_WIDTH + 58, 6);
  }

  /** The band under the chart is the key to the colours of time in the other views. @param {Pen} pen @param {Palette} palette @param {Route} route @param {Column[]} columns @param {number} top */
  drawKey(pen, palette, route, columns, top) {
    for (let i = 1, left = columns[0].x; i < columns.length; i++) {
      const { x, step } = columns[i];
      if (x - left < 2 && i < columns.length - 1) continue;
      pen.fillStyle = palette.time[shadeAt(this.scene, route, (columns[i - 1].step + step) / 2n)];
      pen.fillRect(left, top, x - left + 1, 6);
      left = x;
    }
  }

  /** @param {Pen} pen @param {string} colour @param {Column[]} columns @param {keyof Bounds} least @param {keyof Bounds} most */
  drawCounter(pen, colour, columns, least, most) {
    const { camera } = this;
    const points = columns.map(({ x, bounds }) => ({
      x,
      low: camera.screenY(bounds[least]),
      high: camera.screenY(bounds[most]),
    }));
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    for (const { x, high } of points) pen.lineTo(x, high);
    pen.lineTo(points[points.length - 1].x, camera.screenY(0n));
    pen.lineTo(points[0].x, camera.screenY(0n));
    pen.globalAlpha = 0.12;
    pen.fill();
    pen.globalAlpha = 1;
    pen.lineWidth = points.length < camera.width / 2 ? 2 : 1.4;
    // A column that spans much is a bar, and the line goes on from its top. Short strokes are much cheaper than a long one.
    for (let begin = 0; begin < points.length; begin += 16) {
      pen.beginPath();
      for (const { x, low, high } of points.slice(begin, begin + 17)) {
        pen.lineTo(x, high);
        if (low - high > 1) pen.fillRect(x - 0.5, high, 1, low - high);
      }
      pen.stroke();
    }
  }

  /** @param {Route} _route @param {Position} position */
  walker(_route, { step, share }) {
    return [fine(step, share), 0n];
  }

  /** @param {Route} _route @param {Position} position */
  locate(_route, { step, share }) {
    return [this.camera.screenX(step, share), 1];
  }

  /** @param {Pen} pen @param {Palette} palette @param {Route} route @param {Position} position */
  drawCursor(pen, palette, route, position) {
    const { camera } = this;
    const [[x], state] = [this.locate(route, position), route.stepAt(position.step)];
    pen.fillStyle = palette.ink;
    pen.fillRect(x - 0.75, 6, 1.5, camera.screenY(0n) + 7);
    for (const counter of /** @type {const} */ (["y", "x"])) {
      const y = camera.screenY(state[counter], position.share * state.move[counter === "x" ? "dx" : "dy"]);
      disc(pen, x, y, 5.5, palette.paper);
      disc(pen, x, y, 4, palette[counter]);
    }
  }
}
