// The x,y-only view: the motion between blocks, without terminals or ports.
/* exported MotionView */
"use strict";

class MotionView {
  /** @param {Scene} scene */
  constructor({ layout, route }) {
    this.fourBlock = layout.fourBlock;
    const bounds = mapBounds(route);
    // Blocks need not be square here, so a long, flat path still fills the picture.
    this.camera = new Camera(bounds, Math.max(bounds.right, bounds.top) > 12 ? Infinity : 1);
    this.line = route?.length ? layLanes(route) : null;
  }

  get pathWidth() {
    const lane = Math.min(this.camera.scaleX, this.camera.scaleY) * (this.line?.gap ?? 0);
    return Math.max(1.6, Math.min(0.7 * lane, 7));
  }

  /** @param {Trail} trail @param {number} i */
  point(trail, i) {
    const within = Math.max(0, Math.min(i, trail.x.length - 1));
    return [this.camera.screenX(trail.x[within]), this.camera.screenY(trail.y[within])];
  }

  /** Adds a segment, and the rounded corner after it, to the pen's path. @param {Pen} pen @param {Trail} trail @param {number} i */
  trace(pen, trail, i) {
    const radius = 2.5 * this.pathWidth;
    /** @param {number[]} corner @param {number[]} toward */
    const shortOf = ([x, y], [u, v]) => {
      const share = Math.min(0.5, radius / Math.hypot(u - x, v - y));
      return [x + (u - x) * share, y + (v - y) * share];
    };
    const [from, to, next] = [this.point(trail, i), this.point(trail, i + 1), this.point(trail, i + 2)];
    const [begin, end, onward] = [i ? shortOf(from, to) : from, shortOf(to, from), shortOf(to, next)];
    pen.moveTo(begin[0], begin[1]);
    pen.lineTo(end[0], end[1]);
    pen.quadraticCurveTo(to[0], to[1], onward[0], onward[1]);
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  draw(pen, palette, resting) {
    const { camera } = this;
    const trail = this.line?.trail;
    drawBlocks(pen, palette, camera, this.fourBlock);
    const segments = trail?.strokable(camera, resting);
    if (trail && segments) {
      pen.lineWidth = this.pathWidth;
      trail.stroke(pen, palette, segments, (i) => this.trace(pen, trail, i));
      if (Math.min(camera.scaleX, camera.scaleY) >= 12 && (resting || segments.length < 800))
        this.drawArrows(pen, palette, trail, segments);
    } else {
      trail?.drawFromAfar(pen, palette, camera, resting);
    }

    const home = [camera.screenX(0.5), camera.screenY(this.fourBlock ? 0.5 : 1.5)];
    const arrives =
      trail && Math.floor(trail.x.at(-1) ?? 1) === 0 && Math.floor(trail.y.at(-1) ?? 0) === Math.floor(trail.y[0]);
    drawLabels(pen, palette, camera, trail ? this.point(trail, 0) : home, arrives ? this.point(trail, Infinity) : home);
  }

  /** @param {Pen} pen @param {Palette} palette @param {Trail} trail @param {number[]} segments */
  drawArrows(pen, palette, trail, segments) {
    for (const i of segments) {
      const [[x, y], [u, v]] = [this.point(trail, i), this.point(trail, i + 1)];
      if (Math.hypot(u - x, v - y) < 12 + 6 * this.pathWidth) continue;
      pen.strokeStyle = palette.time[trail.shades[i]];
      arrowhead(pen, (x + u) / 2, (y + v) / 2, u - x, v - y, 1 + 1.4 * this.pathWidth);
    }
  }

  /** The last point of the line that the path has reached by a state. @param {number} state */
  pointReached(state) {
    const states = this.line?.states ?? [];
    let [low, high] = [0, states.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (states[middle] <= state) low = middle;
      else high = middle;
    }
    return low;
  }

  /** @param {Route} _route @param {number} position */
  locate(_route, position) {
    const trail = this.line?.trail;
    if (!trail) return [0, 0];
    const [from, to] = [Math.floor, Math.ceil].map((round) => this.point(trail, this.pointReached(round(position))));
    return from.map((value, axis) => value + (to[axis] - value) * (position % 1));
  }

  /** @param {Pen} pen @param {Palette} palette @param {Route} route @param {number} position */
  drawCursor(pen, palette, route, position) {
    if (!this.line) return;
    const [first, end] = [-1, 0].map((back) => this.pointReached(Math.ceil(position) + back));
    pen.beginPath();
    for (let i = first; i < end; i++) this.trace(pen, this.line.trail, i);
    strokeLit(pen, palette, this.pathWidth + 1.5);
    drawWalker(pen, palette, this.locate(route, position));
  }
}
