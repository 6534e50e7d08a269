// The exported picture: the current view, with everything needed to check the record that it shows.
/* exported drawPoster, posterName */
"use strict";

const POSTER = { width: 1400, height: 900, density: 1.5, margin: 28, header: 96, column: 390, chart: 170 };

const MOST_DIGITS_ON_A_POSTER = 60;

/** Pictures that differ get different names. @param {Scene} scene @param {string} viewName */
function posterName({ maze, route, excerpt, logarithmic }, viewName) {
  const parts = [
    `repeated-maze-${maze.nterm}`,
    route?.arrives && formatNumber(route.length).replaceAll(",", ""),
    viewName,
    logarithmic && "log",
    excerpt && `from-wall-${excerpt.firstWall + 1}`,
    preferences.dark && "dark",
  ];
  return `${parts.filter(Boolean).join("-")}.png`;
}

/** Draws a view as it is framed on the page, at another size. @param {Pen} pen @param {View} view @param {number[]} frame */
function drawFramed(pen, view, [left, top, width, height]) {
  const onPage = { ...view.camera };
  view.camera.resize(width, height);
  pen.save();
  pen.translate(left, top);
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  view.draw(pen, currentPalette(), true);
  pen.restore();
  Object.assign(view.camera, onPage);
}

/** @param {Scene} scene @param {View} view @param {Summary} summary */
function drawPoster(scene, view, { headline, remark, digits = "" }) {
  const { width, height, density, margin, header, column } = POSTER;
  const canvas = document.createElement("canvas");
  const [pen, palette] = [blankPen(canvas, width, height, density), currentPalette()];
  pen.fillStyle = palette.paper;
  pen.fillRect(0, 0, width, height);
  setFont(pen, 40, palette.ink, { align: "left", weight: 700 });
  pen.fillText(sayMessage(headline), margin, 46);
  const afterHeadline = 2 * margin + pen.measureText(sayMessage(headline)).width;
  setFont(pen, 17, palette.ink, { align: "left" });
  pen.fillText(`${say("title")} · ${factsOf(scene)}`, afterHeadline, 36, width - margin - afterHeadline);
  setFont(pen, 14, palette.muted, { align: "left" });
  const exact = digits && digits.length <= MOST_DIGITS_ON_A_POSTER ? ` · ${digits}` : "";
  pen.fillText(sayMessage(remark) + exact, afterHeadline, 59, width - margin - afterHeadline);

  const right = width - margin - column;
  const chart = scene.route && !(view instanceof ChartView) ? POSTER.chart : 0;
  const bottom = height - margin / 2 - chart;
  drawFramed(pen, view, [margin / 2, header - 14, right - 1.5 * margin, bottom - header + 8]);
  if (chart) drawFramed(pen, new ChartView(scene), [margin / 2, bottom, width - margin, chart]);
  pen.translate(right, header - 14);
  new TileView(scene, column).draw(pen, palette);
  setFont(pen, 12, palette.muted, { align: "left", mono: true });
  const lines = mazeLines(scene.maze, column / pen.measureText("0").width);
  const room = Math.floor((bottom - header - column - 14) / 17);
  if (lines.length > room) lines.splice(room - 1, Infinity, "…");
  lines.forEach((line, i) => pen.fillText(line, 2, column + 26 + 17 * i));
  return canvas;
}
