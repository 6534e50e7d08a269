// The normal view: blocks, terminals and ports, with the path through them.
/* exported BlockView */
"use strict";

/** The least block sizes, in pixels, at which each detail appears. */
const DETAIL = { ports: 30, portArrows: 70, names: 64 };
/** Blocks up to this size are drawn once and stamped. */
const LARGEST_STAMP = 400;
const STAMP_MARGIN = 6;

class BlockView extends MapView {
  /** @type {{key: string, canvases: HTMLCanvasElement[]}} */
  stamps = { key: "", canvases: [] };

  /** @param {Scene} scene */
  constructor(scene) {
    const { layout, route } = scene;
    super(scene, route?.moves.all.map((move) => layout.moveCurve(move)) ?? [], false);
    this.layout = layout;
  }

  get pathWidth() {
    const size = Math.min(...this.camera.blockSize());
    return Math.max(2, Math.min(size * this.layout.spacing * 0.5, 1.5 + size / 36, 5));
  }

  /** @param {Pen} pen @param {Palette} palette @param {boolean} resting */
  draw(pen, palette, resting) {
    const { camera, layout } = this;
    drawBlocks(pen, palette, camera, layout.fourBlock);
    this.drawTiles(pen, palette);
    this.drawPath(pen, palette, resting);

    const [start, goal] = [0, 1].map((index) => {
      const [u, v] = layout.place(terminalOf(Side.W, index));
      const home = layout.fourBlock ? 0n : 1n;
      return [camera.screenX(home, u), camera.screenY(home, v)];
    });
    drawLabels(pen, palette, camera, start, goal);
  }

  /** Only on linear axes: the blocks of logarithmic ones are bent. @param {Pen} pen @param {Palette} palette */
  drawTiles(pen, palette) {
    const { camera } = this;
    if (camera.x instanceof LogAxis || camera.y instanceof LogAxis) return;
    const [width, height] = camera.blockSize();
    const density = pen.getTransform().a;
    const { left, right, bottom, top } = camera.visible();
    if (Math.min(width, height) < DETAIL.ports) return;
    const stamps = Math.max(width, height) <= LARGEST_STAMP ? this.stampsFor(palette, width, height, density) : null;
    const snap = (/** @type {number} */ at) => Math.round((at - STAMP_MARGIN) * density) / density;
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        const box = { x: camera.screenX(x), y: camera.screenY(y), width, height };
        const stamp = stamps?.[blockAt(x, y)];
        if (stamp)
          pen.drawImage(stamp, snap(box.x), snap(box.y - height), stamp.width / density, stamp.height / density);
        else this.drawTile(pen, palette, blockAt(x, y), box);
      }
    }
  }

  /** @param {Palette} palette @param {number} width @param {number} height @param {number} density */
  stampsFor(palette, width, height, density) {
    const key = [palette.paper, width, height, density].join();
    if (this.stamps.key !== key) {
      const canvases = BLOCKS.map((_, block) => {
        const canvas = document.createElement("canvas");
        const pen = blankPen(canvas, width + 2 * STAMP_MARGIN, height + 2 * STAMP_MARGIN, density);
        this.drawTile(pen, palette, block, { x: STAMP_MARGIN, y: STAMP_MARGIN + height, width, height });
        return canvas;
      });
      this.stamps = { key, canvases };
    }
    return this.stamps.canvases;
  }

  /** @param {Pen} pen @param {Palette} palette @param {number} block @param {Box} box */
  drawTile(pen, palette, block, box) {
    const { layout } = this;
    const size = Math.min(box.width, box.height);
    const room = size * layout.spacing;
    const ports = layout.ports[block];
    pen.strokeStyle = palette.faded;
    pen.lineWidth = 1;
    // Crowded blocks fade further, or they would merge into a grey carpet.
    const clarity = Math.min(1, (size - DETAIL.ports / 2) / (26 * Math.sqrt(ports.length)));
    pen.globalAlpha = clarity * (this.scene.route ? 0.38 : 0.9);
    for (const port of ports) {
      const curve = layout.curve(port);
      pen.beginPath();
      traceCurve(pen, curve, box);
      pen.stroke();
      if (size >= DETAIL.portArrows) arrowOn(pen, curve, box, Math.min(6, 2 + size / 70));
    }
    pen.globalAlpha = 0.8;
    const fontSize = Math.min(13, 7 + size / 45, room / 1.9);
    for (const terminal of room >= 9 ? layout.terminals(block) : []) {
      if (layout.fourBlock && !layout.touched[block].has(terminal)) continue;
      const [u, v] = layout.place(terminal);
      const [x, y, side] = [box.x + u * box.width, box.y - v * box.height, sideOf(terminal)];
      disc(pen, x, y, Math.min(3, room / 14), palette.faded);
      // In small blocks a side's terminals carry only the name that states are written with.
      const secondName = !layout.fourBlock && (side === Side.W || side === Side.S);
      if (size < DETAIL.names * (secondName ? 2.5 : 1) || fontSize < 8) continue;
      const before = side === Side.E || side === Side.N;
      setFont(pen, fontSize, palette.muted, { align: before ? "right" : "left" });
      pen.fillText(terminalName(terminal), x + (before ? -3 : 3), y + (side === Side.N ? 0.8 : -0.7) * fontSize);
    }
    pen.globalAlpha = 1;
  }
}
