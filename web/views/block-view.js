// The normal view: blocks, terminals and ports, with the path through them.
/* exported BlockView */
"use strict";

/** The least block sizes, in pixels, at which each detail appears. */
const DETAIL = { pathArrows: 24, ports: 30, portArrows: 70, names: 64 };
/** Blocks up to this size are drawn once and stamped. */
const LARGEST_STAMP = 400;
const STAMP_MARGIN = 6;

class BlockView {
  /** @type {{key: string, canvases: HTMLCanvasElement[]}} */
  stamps = { key: "", canvases: [] };

  /** @param {Scene} scene */
  constructor({ layout, route }) {
    this.layout = layout;
    this.route = route;
    this.camera = new Camera(mapBounds(route), 1);
    this.curves = route?.moves.all.map((move) => layout.moveCurve(move)) ?? [];
    const points = route ? route.length + 1 : 0;
    const [x, y, shades] = [new Float64Array(points), new Float64Array(points), new Uint8Array(points)];
    for (let step = 0; route && step < route.length; step++) {
      const curve = this.curves[route.taken[step]];
      x[step] = route.x[step] + curve[0];
      y[step] = route.y[step] + curve[1];
      x[step + 1] = route.x[step] + curve[6];
      y[step + 1] = route.y[step] + curve[7];
      shades[step] = shadeOf((step + 0.5) / route.length);
    }
    this.trail = new Trail(x, y, shades);
  }

  get pathWidth() {
    const size = this.camera.scaleX;
    return Math.max(1.6, Math.min(size * this.layout.spacing * 0.5, 1.5 + size / 36, 5));
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  draw(pen, palette, resting) {
    const { camera, layout } = this;
    drawBlocks(pen, palette, camera, layout.fourBlock);
    if (camera.scaleX >= DETAIL.ports) this.drawTiles(pen, palette);
    this.drawPath(pen, palette, resting);

    const [start, goal] = [0, 1].map((index) => {
      const [u, v] = layout.place(terminalOf(Side.W, index));
      const home = layout.fourBlock ? 0 : 1;
      return [camera.screenX(home + u), camera.screenY(home + v)];
    });
    drawLabels(pen, palette, camera, start, goal);
  }

  /** @param {Pen} pen @param {Palette} palette */
  drawTiles(pen, palette) {
    const { camera } = this;
    const size = camera.scaleX;
    const density = pen.getTransform().a;
    const stamps = size <= LARGEST_STAMP ? this.stampsFor(palette, size, density) : null;
    const { left, right, bottom, top } = visibleBlocks(camera);
    const snap = (/** @type {number} */ at) => Math.round((at - STAMP_MARGIN) * density) / density;
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        const box = camera.box(x, y);
        const stamp = stamps?.[blockAt(x, y)];
        if (stamp) pen.drawImage(stamp, snap(box.x), snap(box.y - size), stamp.width / density, stamp.height / density);
        else this.drawTile(pen, palette, blockAt(x, y), box);
      }
    }
  }

  /** @param {Palette} palette @param {number} size @param {number} density */
  stampsFor(palette, size, density) {
    const key = [palette.paper, size, density].join();
    if (this.stamps.key !== key) {
      const canvases = BLOCKS.map((_, block) => {
        const canvas = document.createElement("canvas");
        const pen = blankPen(canvas, size + 2 * STAMP_MARGIN, size + 2 * STAMP_MARGIN, density);
        this.drawTile(pen, palette, block, { x: STAMP_MARGIN, y: STAMP_MARGIN + size, width: size, height: size });
        return canvas;
      });
      this.stamps = { key, canvases };
    }
    return this.stamps.canvases;
  }

  /** @param {Pen} pen @param {Palette} palette @param {number} block @param {Box} box */
  drawTile(pen, palette, block, box) {
    const { layout } = this;
    const size = box.width;
    const room = size * layout.spacing;
    const ports = layout.ports[block];
    pen.strokeStyle = palette.faded;
    pen.lineWidth = 1;
    // Crowded blocks fade further, or they would merge into a grey carpet.
    const clarity = Math.min(1, (size - DETAIL.ports / 2) / (26 * Math.sqrt(ports.length)));
    pen.globalAlpha = clarity * (this.route ? 0.38 : 0.9);
    for (const port of ports) {
      const curve = layout.curve(port);
      pen.beginPath();
      traceCurve(pen, curve, box);
      pen.stroke();
      if (size >= DETAIL.portArrows) arrowOn(pen, curve, box, Math.min(6, 2 + size / 70));
    }
    pen.globalAlpha = 0.8;
    const fontSize = Math.min(13, 7 + size / 45);
    for (const terminal of room >= 9 ? layout.terminals(block) : []) {
      if (layout.fourBlock && !layout.touched[block].has(terminal)) continue;
      const [u, v] = layout.place(terminal);
      const [x, y, side] = [box.x + u * size, box.y - v * size, sideOf(terminal)];
      disc(pen, x, y, Math.min(3, room / 14), palette.faded);
      // In small blocks a wall's terminals carry only the name that states are written with.
      const secondName = !layout.fourBlock && (side === Side.W || side === Side.S);
      if (size < DETAIL.names * (secondName ? 2.5 : 1) || room < 2.2 * fontSize) continue;
      const before = side === Side.E || side === Side.N;
      setFont(pen, fontSize, palette.muted, { align: before ? "right" : "left" });
      pen.fillText(terminalName(terminal), x + (before ? -3 : 3), y + (side === Side.N ? 0.8 : -0.7) * fontSize);
    }
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  drawPath(pen, palette, resting) {
    const { camera, route, trail, curves } = this;
    if (!route) return;
    const steps = trail.strokable(camera, resting);
    if (!steps) return trail.drawFromAfar(pen, palette, camera, resting);
    const boxOf = (/** @type {number} */ step) => camera.box(route.x[step], route.y[step]);
    pen.lineWidth = this.pathWidth;
    trail.stroke(pen, palette, steps, (step) => traceCurve(pen, curves[route.taken[step]], boxOf(step)));
    if (camera.scaleX < DETAIL.pathArrows || steps.length > (resting ? 5000 : 800)) return;
    for (const step of steps.filter((step) => route.move(step).port)) {
      pen.strokeStyle = palette.time[trail.shades[step]];
      arrowOn(pen, curves[route.taken[step]], boxOf(step), 0.6 + 1.5 * this.pathWidth);
    }
  }

  /** @param {Route} route @param {number} position */
  locate(route, position) {
    const step = Math.max(0, Math.ceil(position) - 1);
    return pointOn(this.curves[route.taken[step]], this.camera.box(route.x[step], route.y[step]), position - step);
  }

  /** @param {Pen} pen @param {Palette} palette @param {Route} route @param {number} position */
  drawCursor(pen, palette, route, position) {
    const step = Math.ceil(position) - 1;
    if (step >= 0) {
      pen.beginPath();
      traceCurve(pen, this.curves[route.taken[step]], this.camera.box(route.x[step], route.y[step]));
      strokeLit(pen, palette, this.pathWidth + 1.5);
    }
    drawWalker(pen, palette, this.locate(route, position));
  }
}
