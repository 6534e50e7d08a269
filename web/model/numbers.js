// Whole numbers of any size: what `Math` lacks for them, and how people write them.
/* exported lesser, greater, clamp, floorDivide, log2, ratio, times2To, formatNumber, formatExact, elided, readWhole,
   countWhile, MAX_DIGITS */
"use strict";

const GROUPED = new Intl.NumberFormat("en-US");
const MOST_DIGITS_GROUPED = 15;
/** The most digits that are read, as `solve` prints no more unless asked. Millions would take minutes. */
const MAX_DIGITS = 100_000;

/** @param {bigint} a @param {bigint} b */
function lesser(a, b) {
  return a < b ? a : b;
}

/** @param {bigint} a @param {bigint} b */
function greater(a, b) {
  return a > b ? a : b;
}

/** @param {bigint} value @param {bigint} least @param {bigint} most */
function clamp(value, least, most) {
  return greater(least, lesser(value, most));
}

/** @param {bigint} a @param {bigint} b above zero */
function floorDivide(a, b) {
  return (a < 0n ? a - b + 1n : a) / b;
}

/** The bits that `log2` dropped last. Numbers come in like sizes, and a shift costs only what it leaves. */
let droppedBits = 0;

/** Also beyond the range of a float. @param {bigint} value */
function log2(value) {
  if (Number(value) < Infinity) return Math.log2(Number(value));
  for (;;) {
    const float = Number(value >> BigInt(droppedBits));
    if (float >= 2 ** 53 && float < Infinity) return Math.log2(float) + droppedBits;
    droppedBits += float < Infinity ? -900 : 900;
  }
}

/** @param {bigint} part @param {bigint} whole */
function ratio(part, whole) {
  return 2 ** (log2(part) - log2(whole));
}

/** value · 2^exponent, to the precision of a float. @param {number} value @param {number} exponent */
function times2To(value, exponent) {
  const shift = Math.max(0, Math.floor(exponent) - 64);
  return BigInt(Math.round(value * 2 ** (exponent - shift))) << BigInt(shift);
}

/** In groups of three digits, or as `1.66e23`. @param {number | bigint | string} value */
function formatNumber(value, mostDigits = MOST_DIGITS_GROUPED) {
  const digits = String(value);
  if (digits.length <= mostDigits) return GROUPED.format(Number(value));
  const [leading, carry] = (Number(digits.slice(0, 6)) / 1e5).toExponential(2).split("e");
  return `${Number(leading)}e${digits.length - 1 + Number(carry)}`;
}

/** @param {bigint | string} value */
function formatExact(value) {
  const digits = String(value);
  return digits.length <= MOST_DIGITS_GROUPED ? GROUPED.format(Number(value)) : digits;
}

/** Leaves out the middle of every long number in a text. @param {string} text */
function elided(text) {
  return text.replace(/\d{25,}/g, (digits) => `${digits.slice(0, 6)}…${digits.slice(-6)}`);
}

/** Reads `1,000`, `1_000`, `2.5e20` and `10^20` exactly. Null unless it is a whole number. @param {string} text */
function readWhole(text) {
  const plain = text.normalize("NFKC").replace(/[\s,_]/g, "");
  const [, whole, decimals = "", exponent = "0"] =
    /^(\d+)(?:\.(\d+))?(?:e\+?(\d+))?$/i.exec(plain.replace(/^10\^/, "1e")) ?? [];
  const zeros = Number(exponent) - decimals.length;
  if (!whole || zeros < 0 || whole.length + Number(exponent) > MAX_DIGITS) return null;
  return BigInt(whole + decimals) * 10n ** BigInt(zeros);
}

/** How many items pass a test that holds up to some place in the list. @template T @param {ArrayLike<T>} list @param {(item: T) => boolean} test */
function countWhile(list, test) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
