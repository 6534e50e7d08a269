// What the two maps share: the grid of blocks, its rulers, and the marks on top.
/* exported drawBlocks, blocksOver, drawLabels, drawWalker, strokeLit */
"use strict";

/** Blocks of fewer pixels get no outline. */
const SMALLEST_OUTLINED = 7;

/** The columns or rows in view that are at least so many pixels wide. @param {Axis} axis @param {bigint} first @param {bigint} last @param {number} pixels */
function blocksOver(axis, first, last, pixels) {
  const blocks = [];
  for (let block = first; block <= last && axis.unitAt(block) >= pixels; block++) blocks.push(block);
  return blocks;
}

/** The columns and the rows that the rulers name. @param {Camera} camera */
function numbered(camera) {
  const { left, right, bottom, top } = camera.visible();
  const [width, height] = camera.blockSize(camera.width, 0);
  const gapX = Math.max(right < 10n ? 28 : right < 1000n ? 44 : 70, width < SMALLEST_OUTLINED ? 50 : 0);
  return [ticks(camera.x, left, right, gapX), ticks(camera.y, bottom, top, height < SMALLEST_OUTLINED ? 50 : 28)];
}

/** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {boolean} fourBlock */
function drawBlocks(pen, palette, camera, fourBlock) {
  const { width, height } = camera;
  const column = (/** @type {bigint} */ x) => Math.round(Math.min(Math.max(camera.screenX(x), -9), width + 9));
  const row = (/** @type {bigint} */ y) => Math.round(Math.min(Math.max(camera.screenY(y), -9), height + 9));
  const [x1, y1] = [column(1n), row(1n)];
  // However far out, nx and ny stay wide enough to see.
  const [x0, y0] = [Math.min(column(0n), x1 - 4), Math.max(row(0n), y1 + 4)];
  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, width, height);
  for (let block = 0; block < (fourBlock ? 4 : 3); block++) {
    const [left, right] = block & Block.nx ? [x0, x1] : [x1, width];
    const [top, bottom] = block & Block.ny ? [y1, y0] : [0, y1];
    pen.fillStyle = palette.blocks[block];
    pen.fillRect(left, top, right - left, bottom - top);
  }

  const { left, right, bottom, top } = camera.visible();
  // Once the sides of blocks are too close to draw, only those with a number are.
  const [columns, rows] = numbered(camera).map((named) => named.map(({ value }) => value));
  pen.fillStyle = palette.grid;
  pen.globalAlpha = Math.min(1, 0.4 + Math.min(...camera.blockSize()) / 70);
  for (const x of new Set([...blocksOver(camera.x, left, right, SMALLEST_OUTLINED), ...columns]))
    pen.fillRect(column(x), 0, 1, x > 0 || fourBlock ? y0 : y1);
  for (const y of new Set([...blocksOver(camera.y, bottom, top, SMALLEST_OUTLINED), ...rows]))
    pen.fillRect(y > 0 || fourBlock ? x0 : x1, row(y), width + 9, 1);
  pen.globalAlpha = 1;
}

/**
 * Coordinates along the axes, or along the canvas's edges once the axes leave it.
 * @param {Pen} pen @param {Palette} palette @param {Camera} camera
 * @param {(x: number, y: number) => boolean} free whether a number may stand at a point
 */
function drawRulers(pen, palette, camera, free) {
  const { width, height } = camera;
  const [columns, rows] = numbered(camera);
  const edgeX = Math.max(RULER_WIDTH, Math.min(camera.screenX(0n), camera.screenX(1n) - 4));
  const edgeY = Math.min(height - RULER_HEIGHT, Math.max(camera.screenY(0n), camera.screenY(1n) + 4));
  const [nx, ny] = [Math.max(camera.screenX(0n, 0.5), edgeX + 11), Math.min(camera.screenY(0n, 0.5), edgeY - 10)];
  setFont(pen, 12, palette.x, { weight: 700 });
  if (camera.screenX(1n) > RULER_WIDTH) pen.fillText("nx", nx, 10);
  pen.fillStyle = palette.y;
  if (camera.screenY(1n) < height - RULER_HEIGHT) pen.fillText("ny", width - 14, ny);

  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, edgeX - 1, height);
  pen.fillRect(0, edgeY + 1, width, height);
  setFont(pen, 11, palette.muted);
  for (const { value, label } of columns) {
    const at = camera.screenX(value, 0.5);
    if (at > edgeX - 4 && at < width - 32) pen.fillText(label, at, edgeY + 13);
  }
  pen.textAlign = "right";
  for (const { value, label } of rows) {
    const at = camera.screenY(value, 0.5);
    if (at < edgeY + 4 && at > 22 && free(edgeX - 7, at)) pen.fillText(label, edgeX - 7, at, RULER_WIDTH - 8);
  }
  setFont(pen, 12, palette.ink, { align: "right", weight: 700 });
  pen.fillText("x", width - 6, edgeY + 13);
  pen.fillText("y", edgeX - 7, 10);
}

/** The rulers, and flags at start and goal. @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {number[]} start @param {number[]} goal */
function drawLabels(pen, palette, camera, start, goal) {
  setFont(pen, 11, palette.paper, { weight: 700 });
  const ends = [
    { point: start, label: say("start"), colour: palette.start, middle: start[1] },
    // The goal's flag gives way when the two are close.
    { point: goal, label: say("goal"), colour: palette.goal, middle: Math.min(goal[1], start[1] - 20) },
  ];
  const flags = ends
    .filter(({ point: [x, y] }) => !camera.hides(x, y))
    .map((end) => {
      const width = pen.measureText(end.label).width + 12;
      return { ...end, width, left: Math.max(0, end.point[0] - 9 - width) };
    });
  drawRulers(pen, palette, camera, (x, y) => flags.every(({ left, middle }) => left > x || Math.abs(middle - y) > 16));
  for (const { point, label, colour, middle, width, left } of flags) {
    setFont(pen, 11, colour, { weight: 700 });
    pen.beginPath();
    pen.roundRect(left, middle - 9, width, 18, 9);
    pen.fill();
    pen.fillStyle = palette.paper;
    pen.fillText(label, left + width / 2, middle + 0.5);
    disc(pen, point[0], point[1], 6.5, palette.paper);
    disc(pen, point[0], point[1], 5, colour);
  }
}

/** Marks the current state. @param {Pen} pen @param {Palette} palette @param {number[]} point */
function drawWalker(pen, palette, [x, y]) {
  pen.globalAlpha = 0.18;
  disc(pen, x, y, 14, palette.ink);
  pen.globalAlpha = 1;
  disc(pen, x, y, 7, palette.ink);
  disc(pen, x, y, 3.5, palette.paper);
}

/** Strokes the pen's path as the current port. @param {Pen} pen @param {Palette} palette @param {number} width */
function strokeLit(pen, palette, width) {
  pen.strokeStyle = palette.paper;
  pen.lineWidth = width + 4;
  pen.stroke();
  pen.strokeStyle = palette.ink;
  pen.lineWidth = width;
  pen.stroke();
}
