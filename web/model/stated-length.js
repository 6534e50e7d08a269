// A length as a result states it. It stays text, since it may be rounded, or too long even to write.
/* exported StatedLength */
"use strict";

const VAST_LENGTH = /^10\^\((\d+(?:\.\d+)?(?:e[+-]?\d+)?)\)/i;
const ROUNDED_LENGTH = /^(\d(?:\.(\d+))?)e\+?(\d+)/i;
const GROUP_SEPARATOR = /(?<=\d)[,._' ](?=\d{3}(?!\d))/g;
/** `solve` gives six digits of a logarithm, of which the last may be off by one. */
const ERROR_OF_A_LOGARITHM = 2e-5;

class StatedLength {
  /** Every digit, if the length is exact. @type {string | null} */
  digits = null;
  vast = false;
  /** Whether it was rounded here, for having more digits than the page reads. */
  tooLong = false;
  /** Only to compare with lengths that the page has found: a float may not hold it, and is then the largest. */
  log10 = 0;
  /** How far `log10` may be off. */
  error = 0;

  /** @param {string} short `5,821,988`, `6.53e22` or `10^(1.40041e19728)` @param {Partial<StatedLength>} more */
  constructor(short, more) {
    this.short = elided(short);
    Object.assign(this, more);
  }

  /** From the beginning of a text in one of those forms, or with all its digits. @param {string} text */
  static of(text) {
    const plain = text.replace(/^about */i, "");
    const [vast, logarithm] = VAST_LENGTH.exec(plain) ?? [];
    if (vast) {
      const log10 = Math.min(Number(logarithm), Number.MAX_VALUE);
      return new StatedLength(vast, { vast: true, log10, error: ERROR_OF_A_LOGARITHM * log10 });
    }
    const [rounded, leading, decimals = "", zeros] = ROUNDED_LENGTH.exec(plain) ?? [];
    if (rounded) {
      const log10 = Math.log10(Number(leading)) + Number(zeros);
      const lastDigit = 10 ** -Math.min(decimals.length, 6);
      return new StatedLength(rounded, { log10, error: Math.log10(1 + lastDigit / Number(leading)) });
    }
    const digits = /^0*(\d+)(?![\de^]|\.\d)/.exec(plain.replace(GROUP_SEPARATOR, ""))?.[1];
    if (!digits) return null;
    const [log10, tooLong] = [
      Math.log10(Number(`0.${digits.slice(0, 17)}`)) + digits.length,
      digits.length > MAX_DIGITS,
    ];
    return new StatedLength(formatNumber(digits), { digits: tooLong ? null : digits, tooLong, log10 });
  }

  /** As far as the page prints numbers whole. */
  get text() {
    return this.digits ? elided(formatExact(this.digits)) : this.short;
  }

  /** @param {bigint} length */
  matches(length) {
    if (this.digits) return this.digits === String(length);
    return Math.abs(log2(length) * Math.log10(2) - this.log10) <= this.error;
  }
}
