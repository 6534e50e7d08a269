// What the two maps share: a path over the grid of blocks, in which each move has a curve.
/* exported MapView */
"use strict";

/** How near to the path a pointer must be to mean it, in pixels. */
const PATH_REACH = 24;

/** How many columns and rows the path uses. A port may lie in the block after its state's. @param {FoldedRoute} route */
function blocksUsed(route) {
  let [right, top] = [route.bounds.right, route.bounds.top];
  if (route.length > 1000n) return [right + 2n, top + 2n];
  for (let step = 0n; step < route.length; step++) {
    const { x, y, move } = route.stepAt(step);
    [right, top] = [greater(right, x + BigInt(move.blockDx)), greater(top, y + BigInt(move.blockDy))];
  }
  return [greater(right, 1n) + 1n, greater(top, 1n) + 1n];
}

/** What a fitted picture shows. @param {Scene} scene @returns {Bounds} */
function worldOf({ route, excerpt }) {
  if (route && excerpt) {
    const { right, top } = route.boundsOf(excerpt.from, excerpt.to);
    const [left, bottom] = [right, top].map((highest) => lowestInSight(excerpt.outlines, highest));
    return { left, right: right + 2n, bottom, top: top + 2n };
  }
  const [right, top] = route?.length ? blocksUsed(route) : [4n, 4n];
  return { left: 0n, right, bottom: 0n, top };
}

class MapView {
  /** @param {Scene} scene @param {Curve[]} curves of each move, from the block of the state that it leaves @param {boolean} stretched whether blocks may be oblong */
  constructor(scene, curves, stretched) {
    this.scene = scene;
    this.curves = curves;
    const world = worldOf(scene);
    const oblong = stretched && greater(world.right, world.top) > 12n;
    this.camera = new Camera(world, scene.logarithmic ? "logarithmic" : oblong ? "stretched" : "square");
  }

  get pathWidth() {
    return 2;
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  drawPath(pen, palette, resting) {
    const { scene, camera } = this;
    if (!scene.route) return;
    const strokes = new Sketch(scene, scene.route, this.curves, camera).trace(camera.visible(), resting);
    strokes.draw(pen, palette, camera, this.pathWidth, resting);
  }

  /** The state of the path that is nearest to a point of the canvas, if one is near. @param {number} x @param {number} y */
  stateAt(x, y) {
    const { scene, camera } = this;
    if (!scene.route) return null;
    let [least, nearest] = [PATH_REACH, /** @type {() => bigint | null} */ (() => null)];
    const sketch = new Sketch(scene, scene.route, this.curves, camera);
    sketch.watcher = ([x0, y0, x1, y1], stepAt) => {
      const [dx, dy] = [x1 - x0, y1 - y0];
      const share = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
      const distance = Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
      if (distance <= least) [least, nearest] = [distance, () => stepAt(share)];
    };
    sketch.trace(camera.visible(x - PATH_REACH, x + PATH_REACH, y - PATH_REACH, y + PATH_REACH), true);
    return nearest();
  }

  /** The point of the world that the walker has reached, in fine numbers. @param {FoldedRoute} route @param {Position} position */
  walker(route, { step, share }) {
    const { x, y, place } = route.stepAt(step);
    const [u, v] = pointOn(this.curves[place], ON_SCREEN, share);
    return [fine(x, u), fine(y, v)];
  }

  /** A step's curve on the canvas. @param {FoldedRoute} route @param {bigint} step @returns {Curve} */
  curveOf(route, step) {
    const { x, y, place } = route.stepAt(step);
    return this.curves[place].map((at, i) => (i % 2 ? this.camera.screenY(y, at) : this.camera.screenX(x, at)));
  }

  /** The same point on the canvas. @param {FoldedRoute} route @param {Position} position */
  locate(route, { step, share }) {
    return pointOn(this.curveOf(route, step), ON_SCREEN, share);
  }

  /** @param {Pen} pen @param {Palette} palette @param {FoldedRoute} route @param {Position} position */
  drawCursor(pen, palette, route, position) {
    if (position.share > 0) {
      pen.beginPath();
      traceCurve(pen, this.curveOf(route, position.step), ON_SCREEN);
      strokeLit(pen, palette, this.pathWidth + 1.5);
    }
    const [[x, y], { moved, height }] = [this.locate(route, position), this.camera];
    // The walls lie beyond the edges of a far excerpt, and a walker who is there shows at the edge.
    drawWalker(pen, palette, moved ? [x, y] : [Math.max(x, RULER_WIDTH), Math.min(y, height - RULER_HEIGHT)]);
  }
}
