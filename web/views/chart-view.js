// x and y against the step number: the two counters of the machine at work.
/* exported ChartView */
"use strict";

/** What the counters span between one pixel and the next, so that no spike is lost. @typedef {{at: number, shade: number, x: number[], y: number[]}} Column */

/** Up to this many pixels to a doubling of the step, a stretch is so narrow that its outline tells all. */
const NARROW_SPAN = 3;

class ChartView {
  /** @param {Scene} scene */
  constructor(scene) {
    const { route, excerpt, logarithmic } = scene;
    this.scene = scene;
    const world = { left: excerpt?.from ?? 0n, right: excerpt?.to ?? (route?.length || 1n), bottom: 0n, top: 1n };
    this.camera = new StepCamera(world, logarithmic ? "logarithmic" : "stretched");
  }

  /** The state under a column of the canvas. @param {number} x */
  stateAt(x) {
    return clamp(wholeOf(this.camera.x.valueAt(x) + fine(0n, 0.5)), this.camera.world.left, this.camera.world.right);
  }

  /** Fits the vertical axis to the counters in the steps that are in sight, and gives its ends. @param {FoldedRoute} route */
  fitCounters(route) {
    const [first, last] = [this.stateAt(RULER_WIDTH), this.stateAt(this.camera.width)];
    const { left, right, bottom, top } = route.boundsOf(first, last);
    const [least, high] = [lesser(left, bottom), greater(right, top)];
    const logarithmic = this.scene.logarithmic && high > 2n * least;
    const outlines = route.outlines.slice(route.stretchOf(first).index, route.stretchOf(last).index + 1);
    const low = logarithmic && outlines.length > 1 ? greater(least, lowestInSight(outlines, high)) : least;
    this.camera.fitVertically(low, high, logarithmic);
    return [low, high];
  }

  /** @param {FoldedRoute} route @returns {Column[]} */
  columns(route) {
    const { camera, scene } = this;
    const { x: steps, y: counters } = camera;
    if (steps instanceof LogAxis && counters instanceof LogAxis && steps.span < NARROW_SPAN) {
      return this.columnsOfOutlines(steps, counters);
    }
    const columns = [];
    let done = greater(0n, this.stateAt(RULER_WIDTH) - 1n) - 1n;
    for (let at = RULER_WIDTH - 1; at <= camera.width + 1; at++) {
      const step = at < RULER_WIDTH || at > camera.width ? lesser(done + 1n, route.length) : this.stateAt(at);
      if (step <= done) continue;
      const { left, right, bottom, top } = route.boundsOf(done + 1n, step);
      const [x, y] = [
        [counters.at(left), counters.at(right)],
        [counters.at(bottom), counters.at(top)],
      ];
      columns.push({ at: steps.at(step), shade: shadeAt(scene, route, greater(0n, done)), x, y });
      done = step;
    }
    return columns;
  }

  /** @param {LogAxis} steps @param {LogAxis} counters */
  columnsOfOutlines(steps, counters) {
    /** @type {Column[]} */
    const columns = [];
    for (const { index, from, to } of outlinesShown(this.scene)) {
      const at = Math.round(steps.atLevel(to.step));
      if (at !== columns.at(-1)?.at) columns.push({ at, shade: FADED, x: [Infinity, 0], y: [Infinity, 0] });
      const column = columns[columns.length - 1];
      if (column.shade === FADED && this.scene.lit?.has(index, 0) !== false)
        column.shade = shadeOf(timeOfStretch(this.scene, index));
      for (const { name } of COUNTERS) {
        column[name][0] = Math.min(column[name][0], counters.atLevel(Math.min(from[name], to[name])));
        column[name][1] = Math.max(column[name][1], counters.atLevel(Math.max(from[name], to[name])));
      }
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
    const [low, high] = this.fitCounters(route);
    const levels = ticks(camera.y, low, high, height > 250 ? 44 : 20);
    const [{ floor }, columns] = [camera, this.columns(route)];
    pen.fillStyle = palette.grid;
    for (const { value } of levels) pen.fillRect(RULER_WIDTH, Math.round(camera.screenY(value)), width, 1);
    this.drawCounter(pen, palette.y, columns, "y");
    this.drawCounter(pen, palette.x, columns, "x");
    this.drawKey(pen, palette, columns, floor + 7);

    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, RULER_WIDTH, height);
    setFont(pen, 11, palette.muted, { align: "right" });
    for (const { value, label } of levels) pen.fillText(label, RULER_WIDTH - 6, camera.screenY(value), RULER_WIDTH - 8);
    pen.fillText(say("stepAxis"), RULER_WIDTH - 2, floor + 25, RULER_WIDTH - 4);
    setFont(pen, 11, palette.muted);
    for (const { value, label } of ticks(camera.x, this.stateAt(RULER_WIDTH), this.stateAt(width), 80)) {
      const x = camera.screenX(value);
      if (x > RULER_WIDTH + 8 && x + 3.5 * label.length < width) pen.fillText(label, x, floor + 25);
    }
    setFont(pen, 12, palette.x, { align: "left", weight: 700 });
    pen.fillText("— x", RULER_WIDTH + 22, 6);
    pen.fillStyle = palette.y;
    pen.fillText("— y", RULER_WIDTH + 58, 6);
  }

  /** The band under the chart is the key to the colours of time in the other views. @param {Pen} pen @param {Palette} palette @param {Column[]} columns @param {number} top */
  drawKey(pen, palette, columns, top) {
    for (let i = 1, left = columns[0].at; i < columns.length; i++) {
      const { at: x, shade } = columns[i];
      if (x - left < 2 && i < columns.length - 1) continue;
      pen.fillStyle = palette.time[shade];
      pen.fillRect(left, top, x - left + 1, 6);
      left = x;
    }
  }

  /** @param {Pen} pen @param {string} colour @param {Column[]} columns @param {"x" | "y"} counter */
  drawCounter(pen, colour, columns, counter) {
    const { camera } = this;
    const points = columns.map(({ at, [counter]: [low, high] }) => ({
      x: at,
      low: Math.min(camera.height - low, camera.floor),
      high: Math.min(camera.height - high, camera.floor),
    }));
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    for (const { x, high } of points) pen.lineTo(x, high);
    pen.lineTo(points[points.length - 1].x, camera.floor);
    pen.lineTo(points[0].x, camera.floor);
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

  /** @param {FoldedRoute} _route @param {Position} position */
  walker(_route, { step, share }) {
    return [fine(step, share), 0n];
  }

  /** @param {FoldedRoute} _route @param {Position} position */
  locate(_route, { step, share }) {
    return [this.camera.screenX(step, share), 1];
  }

  /** @param {Pen} pen @param {Palette} palette @param {FoldedRoute} route @param {Position} position */
  drawCursor(pen, palette, route, position) {
    const { camera } = this;
    const [[x], state] = [this.locate(route, position), route.stepAt(position.step)];
    pen.fillStyle = palette.ink;
    pen.fillRect(x - 0.75, 6, 1.5, camera.floor + 7);
    for (const counter of /** @type {const} */ (["y", "x"])) {
      const change = position.share * state.move[counter === "x" ? "dx" : "dy"];
      const y = Math.min(camera.screenY(state[counter], change), camera.floor);
      disc(pen, x, y, 5.5, palette.paper);
      disc(pen, x, y, 4, palette[counter]);
    }
  }
}
