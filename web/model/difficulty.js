// The difficulty of a Terminus puzzle. Like src/cli/difficulty.rs it reckons in exact decimals, so that the two round alike.
/* exported QUANTITIES, readQuantity, rate */
"use strict";

const DECIMALS = 18;
const ONE = 10n ** BigInt(DECIMALS);
const LARGEST = 1_000_000_000n;

const QUANTITIES = /** @type {const} */ ([
  { name: "grid", least: 2n, most: LARGEST, whole: true },
  { name: "termini", least: 1n, most: LARGEST, whole: true },
  { name: "branching", least: 1n, most: LARGEST, whole: false },
  { name: "obstacles", least: 0n, most: 100n, whole: false },
]);

/** The value in units of 1/ONE, or null if it is refused. @param {(typeof QUANTITIES)[number]} quantity @param {string} text */
function readQuantity({ name, least, most, whole }, text) {
  const plain = text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0)).trim();
  const number = name === "obstacles" ? plain.replace(/%$/, "").trimEnd() : plain;
  const [, before = "", after = ""] = /^(\d*)(?:\.(\d*))?$/.exec(number) ?? [];
  if (before + after === "" || after.length > DECIMALS || before.length > MAX_DIGITS) return null;
  const value = BigInt(before + after.padEnd(DECIMALS, "0"));
  return value >= least * ONE && value <= most * ONE && (!whole || value % ONE === 0n) ? value : null;
}

/** @param {bigint} value */
function decimalText(value) {
  return `${value / ONE}.${String(value % ONE).padStart(DECIMALS, "0")}`.replace(/\.?0*$/, "");
}

/** @param {bigint[]} values in the order of QUANTITIES */
function rate([grid, termini, branching, obstacles]) {
  const connectivity = (termini / ONE) * branching;
  // Halves round up. The reading follows the score as shown.
  const tenths = (3n * grid + 4n * connectivity + 3n * obstacles + ONE / 2n) / ONE;
  /** @type {TextKey} */
  const reading = tenths < 100n ? "easy" : tenths > 200n ? "challenging" : "moderate";
  return {
    gridComplexity: decimalText(grid),
    connectivityDemands: decimalText(connectivity),
    pathObstruction: decimalText(obstacles),
    score: `${tenths / 10n}.${tenths % 10n}`,
    reading,
  };
}
