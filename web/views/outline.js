// What a stretch's outline tells of its place in a picture, without any arithmetic on long numbers.
/* exported outlineFilter, isFarOut, levelsWithin, pointsOfOutline */
"use strict";

/** No lap strays 2 to this power from the line between a stretch's ends. */
const LAP_LEVEL = 22;
/** From this level on, a loop is drawn from its outline. */
const FAR_OUT_LEVEL = 64;

/** @param {Outline} outline */
function isFarOut({ from }) {
  return Math.max(from.x, from.y) > FAR_OUT_LEVEL;
}

/** A test that every stretch passes which can be seen in some blocks. @param {Bounds} blocks @param {Camera} camera */
function outlineFilter(blocks, camera) {
  /** @param {bigint} edge */
  const level = (edge) => log2(greater(edge, 0n) + 1n);
  const [left, bottom] = [level(blocks.left) - 1, level(blocks.bottom) - 1];
  const [right, top] = [blocks.right, blocks.top].map((edge) => Math.max(level(edge), LAP_LEVEL) + 2);
  // On a linear axis, everything below this level lies within a pixel of the wall.
  const [pixelX, pixelY] = [camera.x, camera.y].map((axis) => (axis instanceof LinearAxis ? -axis.zoom : 0));
  return (/** @type {Outline} */ { from, to }) => {
    const x = Math.max(from.x, to.x, LAP_LEVEL);
    const y = Math.max(from.y, to.y, LAP_LEVEL);
    // Each point of a stretch has at least half the coordinates of one of its ends.
    const beyond = (from.x > right || from.y > top) && (to.x > right || to.y > top);
    return x >= left && y >= bottom && !beyond && (x > pixelX || y > pixelY);
  };
}

/** log₂(2^a + 2^b) @param {number} a @param {number} b */
function levelOfSum(a, b) {
  return Math.max(a, b) + Math.log2(1 + 2 ** -Math.abs(a - b));
}

/** The levels of a point within a block. @param {Levels} block @param {number[]} offset */
function levelsWithin(block, offset) {
  const [x, y] = [block.x, block.y].map((level, i) => levelOfSum(level, Math.log2(offset[i])));
  return { ...block, x, y };
}

/**
 * A straight line on logarithmic axes, in pixels from the left and the bottom. Where the part behind is 2^s times the
 * part ahead, it bends only near s = 0 and near the s at which a counter's two ends weigh the same.
 * @param {Levels} from @param {Levels} to @param {LogAxis} across @param {LogAxis} up
 */
function pointsOfOutline(from, to, across, up) {
  const span = Math.max(across.span, up.span);
  const [stride, reach] = [4 / Math.sqrt(span), Math.log2(span) + 2];
  const places = [0, from.x - to.x, from.y - to.y];
  for (const bend of places.slice()) for (let s = stride; s < reach; s += stride) places.push(bend - s, bend + s);
  const between = places
    .sort((a, b) => a - b)
    .map((s) => {
      const whole = levelOfSum(0, s);
      return { x: levelOfSum(from.x, to.x + s) - whole, y: levelOfSum(from.y, to.y + s) - whole };
    });
  return [from, ...between, to].map(({ x, y }) => ({ x: across.atLevel(x), y: up.atLevel(y) }));
}
