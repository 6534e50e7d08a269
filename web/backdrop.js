// What the two maps share: the grid of blocks, its rulers, and the marks on top.
/* exported mapBounds, visibleBlocks, drawBlocks, drawRulers, drawEnds, drawWalker, strokeLit */
"use strict";

/** The blocks that the path uses, or the first few without one. @param {Route | null} route @returns {Bounds} */
function mapBounds(route) {
  let [right, top] = route?.length ? [2, 2] : [4, 4];
  for (let step = 0; route && step < route.length; step++) {
    const move = route.move(step);
    right = Math.max(right, route.x[step] + move.blockDx + 1, route.x[step + 1] + 1);
    top = Math.max(top, route.y[step] + move.blockDy + 1, route.y[step + 1] + 1);
  }
  return { left: 0, right, bottom: 0, top };
}

/** The first and last column and row in view. @param {Camera} camera @returns {Bounds} */
function visibleBlocks(camera) {
  const { left, right, bottom, top } = camera.visible();
  const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge));
  return { left: first(left), right: Math.floor(right), bottom: first(bottom), top: Math.floor(top) };
}

/** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {boolean} fourBlock */
function drawBlocks(pen, palette, camera, fourBlock) {
  const { width, height, scaleX, scaleY } = camera;
  const column = (/** @type {number} */ x) => Math.round(Math.min(Math.max(camera.screenX(x), -1), width + 1));
  const row = (/** @type {number} */ y) => Math.round(Math.min(Math.max(camera.screenY(y), -1), height + 1));
  const [x1, y1] = [column(1), row(1)];
  // However far out, nx and ny stay wide enough to see.
  const [x0, y0] = [Math.min(column(0), x1 - 4), Math.max(row(0), y1 + 4)];
  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, width, height);
  for (let block = 0; block < (fourBlock ? 4 : 3); block++) {
    const [left, right] = block & Block.nx ? [x0, x1] : [x1, width];
    const [top, bottom] = block & Block.ny ? [y1, y0] : [0, y1];
    pen.fillStyle = palette.blocks[block];
    pen.fillRect(left, top, right - left, bottom - top);
  }

  const { left, right, bottom, top } = visibleBlocks(camera);
  const [gapX, gapY] = [scaleX, scaleY].map((scale) => (scale >= 7 ? 1 : 70 / scale));
  pen.fillStyle = palette.wall;
  pen.globalAlpha = Math.min(1, 0.4 + Math.min(scaleX, scaleY) / 70);
  for (const x of ticks(left, right, gapX)) pen.fillRect(column(x), 0, 1, x > 0 || fourBlock ? y0 : y1);
  for (const y of ticks(bottom, top, gapY)) pen.fillRect(y > 0 || fourBlock ? x0 : x1, row(y), width + 9, 1);
  pen.globalAlpha = 1;
}

/** Coordinates along the axes, or along the canvas's edges once the axes leave it. @param {Pen} pen @param {Palette} palette @param {Camera} camera */
function drawRulers(pen, palette, camera) {
  const { width, height } = camera;
  const { left, right, bottom, top } = visibleBlocks(camera);
  const edgeX = Math.max(RULER_WIDTH, Math.min(camera.screenX(0), camera.screenX(1) - 4));
  const edgeY = Math.min(height - RULER_HEIGHT, Math.max(camera.screenY(0), camera.screenY(1) + 4));
  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, edgeX - 1, height);
  pen.fillRect(0, edgeY + 1, width, height);
  for (const x of ticks(left, right, (20 + 8 * String(right).length) / camera.scaleX)) {
    const at = camera.screenX(x + 0.5);
    setFont(pen, 11, x ? palette.muted : palette.x, { weight: x ? 400 : 700 });
    if (at > edgeX - 4 && at < width - 24) pen.fillText(x ? String(x) : "nx", at, edgeY + 13);
  }
  for (const y of ticks(bottom, top, 30 / camera.scaleY)) {
    const at = camera.screenY(y + 0.5);
    setFont(pen, 11, y ? palette.muted : palette.y, { align: "right", weight: y ? 400 : 700 });
    if (at < edgeY + 4 && at > 22) pen.fillText(y ? String(y) : "ny", edgeX - 7, at, RULER_WIDTH - 8);
  }
  setFont(pen, 12, palette.ink, { align: "right", weight: 700 });
  pen.fillText("x", width - 6, edgeY + 13);
  pen.fillText("y", edgeX - 7, 10);
}

/** Marks start and goal; their flags part when the two are close. @param {Pen} pen @param {Palette} palette @param {number[]} start @param {number[]} goal */
function drawEnds(pen, palette, start, goal) {
  const lift = Math.max(0, 11 - Math.abs(start[1] - goal[1]) / 2) * (goal[1] <= start[1] ? 1 : -1);
  /** @param {number[]} point @param {string} label @param {string} colour @param {number} shift */
  const mark = ([x, y], label, colour, shift) => {
    if (x < RULER_WIDTH - 1) return;
    setFont(pen, 11, colour, { weight: 700 });
    const width = pen.measureText(label).width + 12;
    const left = Math.max(1, x - 9 - width);
    pen.beginPath();
    pen.roundRect(left, y + shift - 9, width, 18, 9);
    pen.fill();
    pen.fillStyle = palette.paper;
    pen.fillText(label, left + width / 2, y + shift + 0.5);
    disc(pen, x, y, 6.5, palette.paper);
    disc(pen, x, y, 5, colour);
  };
  mark(start, say("start"), palette.start, lift);
  mark(goal, say("goal"), palette.goal, -lift);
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
