// The rules: a maze compiled to moves between states. Solver, path checker and views see only these.
/* exported Moves, allows, reversed, SIDE_DX, SIDE_DY */
"use strict";

/**
 * A step that any state of terminal `from` may take while its coordinates are within the bounds.
 * @typedef {object} Move
 * @property {number} from
 * @property {number} to
 * @property {number} dx
 * @property {number} dy
 * @property {number} minX
 * @property {number} maxX
 * @property {number} minY
 * @property {number} maxY
 * @property {Port | null} port none for the crossing of a side
 * @property {number} blockDx where the port's block lies, seen from the state that the move leaves
 * @property {number} blockDy
 */

const SIDE_DX = [1, -1, 0, 0, 0];
const SIDE_DY = [0, 0, 1, -1, 0];
const UNBOUNDED = 2 ** 30 - 1;

/** @param {Move} move @param {number} x @param {number} y */
function allows(move, x, y) {
  return x >= move.minX && x <= move.maxX && y >= move.minY && y <= move.maxY;
}

/** @param {Move} move @returns {Move} */
function reversed(move) {
  const { from, to, dx, dy, minX, maxX, minY, maxY } = move;
  const bounds = { minX: minX + dx, maxX: maxX + dx, minY: minY + dy, maxY: maxY + dy };
  return { ...move, from: to, to: from, dx: -dx, dy: -dy, ...bounds };
}

/** @param {Port} port @param {boolean} fourBlock @returns {Move} */
function portMove(port, fourBlock) {
  // A three-block state is written in its E or N form, so W and S terminals belong to the block before.
  const west = (/** @type {number} */ terminal) => Number(!fourBlock && sideOf(terminal) === Side.W);
  const south = (/** @type {number} */ terminal) => Number(!fourBlock && sideOf(terminal) === Side.S);
  const written = (/** @type {number} */ terminal) => (west(terminal) || south(terminal) ? facing(terminal) : terminal);
  const [blockDx, blockDy] = [west(port.from), south(port.from)];
  return {
    from: written(port.from),
    to: written(port.to),
    dx: blockDx - west(port.to),
    dy: blockDy - south(port.to),
    minX: port.block & Block.nx ? 0 : 1 - blockDx,
    maxX: port.block & Block.nx ? 0 : UNBOUNDED,
    minY: port.block & Block.ny ? 0 : 1 - blockDy,
    maxY: port.block & Block.ny ? 0 : UNBOUNDED,
    port,
    blockDx,
    blockDy,
  };
}

/** @param {number} from @returns {Move} */
function sideCrossing(from) {
  const [dx, dy] = [SIDE_DX[sideOf(from)], SIDE_DY[sideOf(from)]];
  const bounds = { minX: Number(dx < 0), maxX: UNBOUNDED, minY: Number(dy < 0), maxY: UNBOUNDED };
  return { from, to: facing(from), dx, dy, ...bounds, port: null, blockDx: 0, blockDy: 0 };
}

class Moves {
  /** @param {Maze} maze @param {Iterable<number>} more terminals that need crossings although no port names them */
  constructor(maze, more = []) {
    const side = maze.fourBlock ? Side.W : Side.E;
    /** Start and goal are these terminals of the block (0, homeY). */
    this.start = terminalOf(side, 0);
    this.goal = terminalOf(side, 1);
    this.homeY = maze.fourBlock ? 0 : 1;
    this.fourBlock = maze.fourBlock;

    const ports = maze.ports.filter((port) => port.from !== port.to);
    /** In the order that breaks ties: a state's own block, then the block across the side or the crossing. */
    this.all = ports.map((port) => portMove(port, maze.fourBlock));
    this.all.sort((a, b) => a.blockDx + a.blockDy - b.blockDx - b.blockDy);
    if (maze.fourBlock) {
      const named = [...ports.flatMap((port) => [port.from, port.to]), ...more];
      const outer = named.filter((terminal) => sideOf(terminal) !== Side.C);
      for (const terminal of new Set([...outer, ...outer.map(facing)])) this.all.push(sideCrossing(terminal));
    }

    /** @type {Map<number, number[]>} */
    this.bySource = new Map();
    this.all.forEach((move, place) => {
      if (!this.bySource.has(move.from)) this.bySource.set(move.from, []);
      this.bySource.get(move.from)?.push(place);
    });
  }

  /** The x and y of the state of a terminal that lies at both walls. @param {number} terminal */
  cornerOf(terminal) {
    return this.fourBlock ? [0, 0] : sideOf(terminal) === Side.N ? [1, 0] : [0, 1];
  }

  /** What a move adds to the distances from the two walls. @param {Move} move */
  changeOf({ from, to, dx, dy }) {
    const [[x, y], [u, v]] = [this.cornerOf(from), this.cornerOf(to)];
    return [dx + x - u, dy + y - v];
  }

  /** The place in `all` of the first move that takes a state so far and to that terminal, or -1. @param {number} x @param {number} y @param {number} from @param {number} dx @param {number} dy @param {number} to */
  between(x, y, from, dx, dy, to) {
    for (const place of this.leaving(from)) {
      const move = this.all[place];
      if (move.to === to && move.dx === dx && move.dy === dy && allows(move, x, y)) return place;
    }
    return -1;
  }

  /** The places in `all` of the moves that leave a terminal. @param {number} terminal */
  leaving(terminal) {
    return this.bySource.get(terminal) ?? [];
  }
}
