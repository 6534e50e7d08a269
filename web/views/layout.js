// Where terminals and ports lie within a block, which is the unit square with y upward.
/* exported Layout, MAX_SHOWN_NTERM, ON_SCREEN, pointOn, traceCurve, arrowOn */
"use strict";

/** A cubic Bézier curve: x and y of its four points. @typedef {number[]} Curve */
/** Maps a block to the screen: (u,v) lands at (x + u·width, y − v·height). @typedef {{x: number, y: number, width: number, height: number}} Box */

/** For a curve that is in pixels already. @type {Box} */
const ON_SCREEN = { x: 0, y: 0, width: 1, height: -1 };

/** Past this nterm, terminals that no port names get no place. */
const MAX_SHOWN_NTERM = 32;
/** Past this many ports in a block, they would only paint it grey. */
const MAX_SHOWN_PORTS = 2000;

class Layout {
  /** @param {Maze} maze @param {number} nterm at least the maze's own @param {number[]} more terminals that need a place */
  constructor(maze, nterm, more) {
    this.fourBlock = maze.fourBlock;
    /** Four-block terminals stand off the side, because crossing it is a step. */
    this.inset = maze.fourBlock ? 0.06 : 0;
    const named = [...maze.ports.flatMap((port) => [port.from, port.to]), ...more];
    /** The indices shown on E and W, on N and S, and inside. */
    this.indices = [0, 1, 2].map((axis) => {
      const used = named.filter((terminal) => sideOf(terminal) >> 1 === axis).map(indexOf);
      const least = axis === 2 ? Number(maze.fourBlock) * 2 : nterm <= MAX_SHOWN_NTERM ? nterm : 2;
      return [...new Set([...Array(least).keys(), ...used])].sort((a, b) => a - b);
    });
    this.ranks = this.indices.map((indices) => new Map(indices.map((index, rank) => [index, rank])));
    /** The least distance between two terminals of a side. */
    this.spacing = (1 - 2 * this.inset) / (Math.max(...this.indices.map((indices) => indices.length)) + 1);
    /** By block type. */
    this.ports = BLOCKS.map((_, block) => maze.ports.filter((port) => port.block === block)).map((ports) =>
      ports.length > MAX_SHOWN_PORTS ? [] : ports,
    );
    this.names = new Set(this.ports.flat().map((port) => port.block + portName(port)));
    /** The terminals that the shown ports of each block type touch. */
    this.touched = this.ports.map((ports) => new Set(ports.flatMap((port) => [port.from, port.to])));
    this.complete = this.ports.flat().length === maze.ports.length;
  }

  /** None if they are too many to tell apart. @param {number} block */
  terminals(block) {
    if (this.spacing < 1 / MAX_SHOWN_PORTS) return [];
    const sides = this.fourBlock ? [0, 1, 2, 3, 4] : [[0, 1, 2, 3], [Side.E], [Side.N], []][block];
    return sides.flatMap((side) => this.indices[side >> 1].map((index) => terminalOf(side, index)));
  }

  /** @param {number} terminal */
  place(terminal) {
    const side = sideOf(terminal);
    const [rank, count] = [this.ranks[side >> 1].get(indexOf(terminal)) ?? 0, this.indices[side >> 1].length];
    if (side === Side.C) {
      const angle = (2 * Math.PI * rank) / count + 2.2;
      return [0.5 + 0.2 * Math.cos(angle), 0.5 + 0.2 * Math.sin(angle)];
    }
    const along = this.inset + ((1 - 2 * this.inset) * (rank + 1)) / (count + 1);
    const out = side === Side.E || side === Side.N ? 1 - this.inset : this.inset;
    return side <= Side.W ? [out, along] : [along, out];
  }

  /** Leaves and meets the sides squarely, so that a path runs smoothly from block to block. @param {Port} port @returns {Curve} */
  curve({ block, from, to }) {
    const [[x0, y0], [x1, y1]] = [this.place(from), this.place(to)];
    const [a, b] = [sideOf(from), sideOf(to)];
    const distance = Math.hypot(x1 - x0, y1 - y0);
    const reach = a === b ? 0.14 + 0.5 * distance : 0.4 * distance;
    let [bendX, bendY] = [0, 0];
    // A port and its reverse keep to their right, so that both can be seen and clicked.
    if (a === Side.C || b === Side.C || this.names.has(block + portName({ block, from: to, to: from }))) {
      [bendX, bendY] = [(0.04 * (y1 - y0)) / distance, (0.04 * (x0 - x1)) / distance];
    }
    const controls = [
      x0 - reach * SIDE_DX[a],
      y0 - reach * SIDE_DY[a],
      x1 - reach * SIDE_DX[b],
      y1 - reach * SIDE_DY[b],
    ];
    const [loopX, loopY] = a <= Side.W ? [0, 0.08] : [0.08, 0];
    const loop = a === Side.C ? [0.08, 0.14, -0.08, 0.14] : [loopX, loopY, -loopX, -loopY];
    const bends = from === to ? loop : [bendX, bendY, bendX, bendY];
    return [x0, y0, ...controls.map((value, i) => value + bends[i]), x1, y1];
  }

  /** The curve of a move, seen from the block of the state that it leaves. @param {Move} move @returns {Curve} */
  moveCurve(move) {
    if (move.port) return this.curve(move.port).map((value, i) => value + (i % 2 ? move.blockDy : move.blockDx));
    const [x, y] = this.place(move.from);
    return [0, 1, 2, 3].flatMap((i) => [
      x + (move.dx * this.inset * 2 * i) / 3,
      y + (move.dy * this.inset * 2 * i) / 3,
    ]);
  }
}

/** @param {Curve} curve @param {Box} box @param {number} t from 0 to 1 */
function pointOn(curve, box, t) {
  const s = 1 - t;
  const [a, b, c, d] = [s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t];
  const u = a * curve[0] + b * curve[2] + c * curve[4] + d * curve[6];
  const v = a * curve[1] + b * curve[3] + c * curve[5] + d * curve[7];
  return [box.x + u * box.width, box.y - v * box.height];
}

/** Adds the curve to the pen's path. @param {Pen} pen @param {Curve} curve @param {Box} box */
function traceCurve(pen, curve, { x, y, width, height }) {
  pen.moveTo(x + curve[0] * width, y - curve[1] * height);
  pen.bezierCurveTo(
    x + curve[2] * width,
    y - curve[3] * height,
    x + curve[4] * width,
    y - curve[5] * height,
    x + curve[6] * width,
    y - curve[7] * height,
  );
}

/** @param {Pen} pen @param {Curve} curve @param {Box} box @param {number} size */
function arrowOn(pen, curve, box, size, t = 0.62) {
  const [[x0, y0], [x1, y1]] = [pointOn(curve, box, t - 0.02), pointOn(curve, box, t + 0.02)];
  arrowhead(pen, (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, size);
}
