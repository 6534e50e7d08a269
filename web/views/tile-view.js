// The large drawing of the tile: one block of each type, arranged as at the corner of the grid.
/* exported TileView */
"use strict";

/** Something to click: a terminal of a block, or a port. @typedef {{block: number, terminal: number} | Port} Target */

class TileView {
  /** @param {Scene} scene @param {number} size of the square that it fills */
  constructor({ layout, route, portTimes, lit }, size) {
    this.layout = layout;
    this.route = route;
    this.portTimes = portTimes;
    this.lit = lit;
    this.size = size;
    const [margin, gap] = layout.fourBlock ? [16, 20] : [14, 32];
    const side = (size - margin - gap - 2) * (layout.fourBlock ? 0.5 : 0.83);
    const strip = size - margin - gap - 2 - side;
    /** By block type. @type {Box[]} */
    this.boxes = BLOCKS.slice(0, layout.fourBlock ? 4 : 3).map((_, block) => ({
      x: block & Block.nx ? 2 : 2 + strip + gap,
      y: block & Block.ny ? size - 2 : margin + side,
      width: block & Block.nx ? strip : side,
      height: block & Block.ny ? strip : side,
    }));
    this.radius = Math.max(1, Math.min(layout.fourBlock ? 9 : 12, side * layout.spacing * 0.47));
    this.pathWidth = Math.max(1, Math.min(2.6, this.radius / 3));
  }

  /** Terminals, then ports. @returns {Target[]} */
  targets() {
    const { layout, boxes } = this;
    const terminals = boxes.flatMap((_, block) => layout.terminals(block).map((terminal) => ({ block, terminal })));
    return [...terminals, ...layout.ports.flat()];
  }

  /** @param {number} block @param {number} terminal */
  place(block, terminal) {
    const [[u, v], box] = [this.layout.place(terminal), this.boxes[block]];
    return [box.x + u * box.width, box.y - v * box.height];
  }

  /** @param {Port} port */
  curve(port) {
    const curve = this.layout.curve(port);
    if (this.layout.fourBlock || port.block === Block.normal) return curve;
    // The strips are narrow, so their ports swing out over more of them.
    const axis = port.block === Block.nx ? 0 : 1;
    return curve.map((value, i) => (i % 2 === axis ? 1 - Math.min(1.25, (1 - value) * 2.3) : value));
  }

  /**
   * What lies at a point of the canvas: a terminal under it, or else whatever is nearest within reach.
   * @param {number} x @param {number} y @param {number} reach in pixels, if more than a mouse needs
   * @param {boolean} terminalsOnly
   * @returns {Target | null}
   */
  targetAt(x, y, reach, terminalsOnly) {
    const away = (/** @type {number[]} */ [u, v]) => Math.hypot(u - x, v - y);
    let [best, least] = [/** @type {Target | null} */ (null), Infinity];
    for (const target of this.targets()) {
      let distance;
      if ("terminal" in target) {
        distance = away(this.place(target.block, target.terminal));
        if (distance > Math.max(reach, this.radius + 3)) continue;
      } else {
        if (terminalsOnly || (best && "terminal" in best && least <= this.radius + 3)) break;
        const [curve, box] = [this.curve(target), this.boxes[target.block]];
        distance = Math.min(...Array.from({ length: 64 }, (_, i) => away(pointOn(curve, box, i / 63))));
        if (distance > Math.max(reach / 2, 9)) continue;
      }
      if (distance < least) [best, least] = [target, distance];
    }
    return best;
  }

  /** @param {Pen} pen @param {Palette} palette */
  draw(pen, palette) {
    this.boxes.forEach(({ x, y, width, height }, block) => {
      pen.fillStyle = palette.blocks[block];
      pen.strokeStyle = palette.grid;
      pen.lineWidth = 1.5;
      pen.beginPath();
      pen.roundRect(x, y - height, width, height, 6);
      pen.fill();
      pen.stroke();
      setFont(pen, 11, [palette.muted, palette.x, palette.y, palette.muted][block], { align: "left", weight: 700 });
      if (this.layout.fourBlock) pen.fillText(BLOCKS[block], x + 2, y - height - 8);
      else if (block === Block.normal) pen.fillText("normal ↗", 2, y + 26);
      else pen.fillText(BLOCKS[block], x + 5, y - 9);
    });
    const ports = this.layout.ports.flat();
    pen.globalAlpha = Math.min(this.route ? 0.45 : 1, (this.route ? 40 : 120) / ports.length + 0.04);
    const timeOf = (/** @type {Port} */ port) =>
      this.lit?.ports.has(port) === false ? undefined : this.portTimes.get(port);
    for (const port of ports) if (timeOf(port) === undefined) this.drawPort(pen, port, palette.faded, 1.3);
    pen.globalAlpha = 1;
    for (const port of ports) {
      const time = timeOf(port);
      if (time !== undefined)
        this.drawPort(pen, port, palette.time[shadeOf(time)], this.pathWidth + (this.lit ? 1 : 0));
    }
    this.boxes.forEach((_, block) => {
      for (const terminal of this.layout.terminals(block)) {
        const home = block === (this.layout.fourBlock ? Block.zero : Block.normal) && sideOf(terminal) === Side.W;
        const end = home ? [palette.start, palette.goal][indexOf(terminal)] : undefined;
        // A spare inner terminal must not seem to lie on the ports that pass it.
        pen.globalAlpha = sideOf(terminal) === Side.C && !this.layout.touched[block].has(terminal) ? 0.3 : 1;
        this.drawTerminal(pen, block, terminal, end ?? palette.faded, palette.paper, end ?? palette.ink);
      }
    });
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {Port} port @param {string} colour @param {number} width */
  drawPort(pen, port, colour, width) {
    const [curve, box] = [this.curve(port), this.boxes[port.block]];
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.beginPath();
    traceCurve(pen, curve, box);
    pen.stroke();
    // Long ports cross in the middle, so their arrows stand near the target.
    const span = Math.hypot((curve[6] - curve[0]) * box.width, (curve[7] - curve[1]) * box.height);
    arrowOn(
      pen,
      curve,
      box,
      Math.min(2.5, this.radius / 2) + 1.5 * width,
      Math.max(0.55, 1 - (this.radius + 22) / span),
    );
  }

  /** @param {Pen} pen @param {number} block @param {number} terminal @param {string} rim @param {string} fill @param {string} ink */
  drawTerminal(pen, block, terminal, rim, fill, ink, radius = this.radius) {
    const [x, y] = this.place(block, terminal);
    disc(pen, x, y, radius, rim);
    if (radius < 6) return;
    disc(pen, x, y, radius - 1.2, fill);
    setFont(pen, Math.min(11, radius), ink, { weight: 600 });
    pen.fillText(terminalName(terminal), x, y + 0.5, 1.7 * radius);
  }

  /** @param {Pen} pen @param {Palette} palette @param {Target} target @param {string} colour */
  highlight(pen, palette, target, colour) {
    if (!("terminal" in target)) {
      this.drawPort(pen, target, palette.paper, this.pathWidth + 3);
      this.drawPort(pen, target, colour, this.pathWidth + 1.5);
      this.drawTerminal(pen, target.block, target.from, colour, palette.paper, colour, Math.max(10, this.radius));
    }
    const terminal = "terminal" in target ? target.terminal : target.to;
    this.drawTerminal(pen, target.block, terminal, colour, colour, palette.paper, Math.max(10, this.radius));
  }

  /** A port that is being dragged from a terminal to a point. @param {Pen} pen @param {Palette} palette @param {{block: number, terminal: number}} source @param {number[]} point */
  drawDrag(pen, palette, { block, terminal }, point) {
    const [x, y] = this.place(block, terminal);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(point[0], point[1]);
    pen.strokeStyle = palette.x;
    pen.lineWidth = 2;
    pen.stroke();
  }

  /** Suggests a first port, from the start. @param {Pen} pen @param {Palette} palette */
  invite(pen, palette) {
    const block = this.layout.fourBlock ? Block.zero : Block.normal;
    const [from, to] = [terminalOf(Side.W, 0), terminalOf(Side.E, 0)];
    const { x, y, width, height } = this.boxes[block];
    pen.setLineDash([2, 7]);
    this.drawPort(pen, { block, from, to }, palette.start, 2);
    pen.setLineDash([]);
    this.drawTerminal(pen, block, to, palette.start, palette.paper, palette.ink);
    this.highlight(pen, palette, { block, terminal: from }, palette.start);
    setFont(pen, 14, palette.start, { weight: 600 });
    pen.fillText(say("firstPort"), x + width / 2, y - height / 2, width - 40);
  }

  /** @param {Pen} pen @param {Palette} palette @param {FoldedRoute} route @param {bigint} state */
  drawCursor(pen, palette, route, state) {
    const port = state > 0n ? route.stepAt(state - 1n).move.port : null;
    const { x, y, terminal } = route.state(state);
    this.highlight(pen, palette, port ?? { block: blockAt(x, y), terminal }, palette.ink);
  }
}
