// The round numbers along an axis.
/* exported ticks */
"use strict";

/** @typedef {{value: bigint, label: string}} Tick */

/** The least of 1, 2, 5, 10, 20, … that is at least 2^exponent, and its number of zeros. @param {number} exponent */
function roundStep(exponent) {
  const decimal = Math.max(0, exponent * Math.log10(2));
  const factor = [1, 2, 5].find((factor) => Math.log10(factor) >= decimal % 1);
  const zeros = Math.floor(decimal) + (factor ? 0 : 1);
  return { step: BigInt(factor ?? 1) * 10n ** BigInt(zeros), zeros };
}

/** Short where that loses nothing, and else only the digits that differ from tick to tick. @param {bigint} units of 10^zeros @param {number} zeros */
function tickLabel(units, zeros) {
  const ending = `…${String(units % 10_000n).padStart(4, "0")}${zeros ? `e${zeros}` : ""}`;
  if (units > 1e12) return ending;
  const digits = units ? units + "0".repeat(zeros) : "0";
  const leading = String(units).replace(/0+$/, "");
  if (digits.length < 5 || (digits.length < 7 && zeros < 3)) return digits;
  if (leading.length > 3) return ending;
  if (digits.length < 10) return digits.length < 7 ? `${Number(digits) / 1e3}k` : `${Number(digits) / 1e6}M`;
  return `${Number(`${leading[0]}.${leading.slice(1)}0`)}e${digits.length - 1}`;
}

/** @param {LogAxis} axis @param {bigint} low @param {bigint} high @param {number} gap @returns {Tick[]} */
function powersOfTen(axis, low, high, gap) {
  const decade = axis.span * Math.log2(10);
  const every = Number(roundStep(Math.log2(gap / decade)).step);
  const factors = axis.span >= 1.5 * gap ? [1n, 2n, 5n] : [1n];
  const found = [{ value: 0n, label: "0" }];
  const [first, last] = [low, high].map((value) => log2(value + 1n) * Math.log10(2));
  for (let zeros = every * Math.floor(first / every); zeros <= last; zeros += every) {
    for (const value of factors.map((factor) => factor * 10n ** BigInt(zeros))) {
      if (axis.at(value) - axis.at(found[found.length - 1].value) < 0.6 * gap) continue;
      found.push({
        value,
        label: every > 1 && zeros > 0 ? `1e${zeros}` : tickLabel(value / 10n ** BigInt(zeros), zeros),
      });
    }
  }
  return found.filter(({ value }) => value >= low && value <= high);
}

/** From `low` to `high`, about `gap` pixels apart or more. @param {Axis} axis @param {bigint} low @param {bigint} high @param {number} gap @returns {Tick[]} */
function ticks(axis, low, high, gap) {
  if (high < low) return [];
  if (axis instanceof LogAxis && high > 10n * (low + 1n)) return powersOfTen(axis, low, high, gap);
  const { step, zeros } = roundStep(Math.log2(gap) - axis.zoomAt(axis.at(high)));
  const power = 10n ** BigInt(zeros);
  const found = [];
  for (let value = ((low + step - 1n) / step) * step; value <= high; value += step) {
    found.push({ value, label: tickLabel(value / power, zeros) });
  }
  return found;
}
