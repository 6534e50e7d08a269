// The colours and pens of everything drawn on a canvas.
/* exported currentPalette, shadeOf, FADED, setFont, disc, arrowhead */
"use strict";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {typeof PALETTES.light} Palette */

const SHADES = 128;
/** The shade of what is not chosen in the explanation. */
const FADED = SHADES;

/** @param {number} time from 0 to 1 */
function shadeOf(time) {
  return Math.max(0, Math.min(SHADES - 1, Math.floor(time * SHADES)));
}

/** The colours of time, as CSS and as pixels of an `ImageData`. @param {number[]} colours @param {number} faded */
function ramp(colours, faded) {
  const channels = Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (colours.length - 1);
    const [low, share] = [Math.floor(along), along % 1];
    const mix = (/** @type {number} */ shift) =>
      Math.round(((colours[low] >> shift) & 255) * (1 - share) + ((colours[low + 1] >> shift) & 255) * share);
    return [mix(16), mix(8), mix(0), 255];
  });
  channels.push([faded >> 16, (faded >> 8) & 255, faded & 255, 255]);
  return {
    time: channels.map(([red, green, blue]) => `rgb(${red} ${green} ${blue})`),
    timePixels: new Uint32Array(Uint8Array.from(channels.flat()).buffer),
  };
}

const PALETTES = {
  light: {
    paper: "#ffffff",
    /** By block type. */
    blocks: ["#fbfbfd", "#e6f0fb", "#fcf0e1", "#efe9f8"],
    grid: "#d9dde6",
    faded: "#8b94a7",
    muted: "#5d6679",
    ink: "#171b26",
    x: "#1f6fd6",
    y: "#d9700a",
    start: "#08806f",
    goal: "#b85c00",
    danger: "#d11f3c",
    ...ramp([0x0aa891, 0x1b7fe0, 0x6a45e0, 0xc72bb0, 0xf0434f, 0xf29d0c], 0xd3d7e0),
  },
  dark: {
    paper: "#0e111a",
    blocks: ["#131724", "#14243b", "#2b2119", "#241d38"],
    grid: "#293044",
    faded: "#69748f",
    muted: "#9aa4bc",
    ink: "#f1f3f9",
    x: "#5cb0ff",
    y: "#ffb04d",
    start: "#2fe6c0",
    goal: "#ffd24a",
    danger: "#ff6b7f",
    ...ramp([0x2fe6c0, 0x3fa9ff, 0x9478ff, 0xf25cd2, 0xff7460, 0xffd84a], 0x333b52),
  },
};

function currentPalette() {
  return preferences.dark ? PALETTES.dark : PALETTES.light;
}

/**
 * @param {Pen} pen
 * @param {number} size
 * @param {string} colour
 * @param {{align?: CanvasTextAlign, weight?: number, mono?: boolean}} style
 */
function setFont(pen, size, colour, { align = "center", weight = 400, mono = false } = {}) {
  const family = mono ? "ui-monospace, Menlo, Consolas, monospace" : "system-ui, sans-serif";
  pen.font = `${weight} ${size}px ${family}`;
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.textBaseline = "middle";
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Fills an arrowhead centred on (x,y) that points along (dx,dy), in the pen's stroke colour.
 * @param {Pen} pen @param {number} x @param {number} y @param {number} dx @param {number} dy @param {number} size
 */
function arrowhead(pen, x, y, dx, dy, size) {
  const scale = size / (Math.hypot(dx, dy) || 1);
  const [u, v] = [dx * scale, dy * scale];
  pen.fillStyle = pen.strokeStyle;
  pen.beginPath();
  pen.moveTo(x + u, y + v);
  pen.lineTo(x - 0.7 * (u + v), y - 0.7 * (v - u));
  pen.lineTo(x - 0.35 * u, y - 0.35 * v);
  pen.lineTo(x - 0.7 * (u - v), y - 0.7 * (v + u));
  pen.fill();
}
