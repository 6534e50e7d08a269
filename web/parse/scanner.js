// A place in the user's text, which sees every character in its plain form, as the command line does.
/* exported InputError, Scanner, plainText */
"use strict";

/** A refusal, with its place in the text if it has one. */
class InputError extends Error {
  /** @param {Message} problem @param {Place | null} place */
  constructor(problem, place = null) {
    super(problem[0]);
    this.problem = problem;
    this.place = place;
  }
}

/** @typedef {{offset: number, line: number, column: number}} Place */

const LONGEST_QUOTE = 40;
/** @type {[RegExp, string][]} */
const PLAIN_FORMS = [
  [/[\r\u0085\u2028\u2029]/, "\n"],
  [/[、､]/, ","],
  [/[ー−‐‑–—]/, "-"],
  [/[“”]/, '"'],
  [/[‘’]/, "'"],
  [/[\s\u200b]/, " "],
];

/** @param {string} character */
function plainForm(character) {
  if (character >= "！" && character <= "～") return String.fromCharCode(character.charCodeAt(0) - 0xfee0);
  return PLAIN_FORMS.find(([pattern]) => pattern.test(character))?.[1] ?? character;
}

/** Of the same length as the written text, so that offsets hold for both. @param {string} written */
function plainText(written) {
  return written.replaceAll("\r\n", " \n").replace(/[^\n -~]/g, plainForm);
}

class Scanner {
  offset = 0;

  /** @param {string} written */
  constructor(written) {
    this.written = written;
    this.text = plainText(written);
  }

  get done() {
    return this.offset >= this.text.length;
  }

  /** @param {RegExp} pattern sticky, like every pattern given to a scanner */
  peek(pattern) {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text);
  }

  /** @param {RegExp} pattern */
  eat(pattern) {
    const match = this.peek(pattern);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  /** Skips blanks and a comment, but not the line end. */
  skipBlanks() {
    this.eat(/ *(?:#[^\n]*)?/y);
  }

  /** Skips blanks, comments and line ends, and tells whether there was a line end. */
  skipEmptyLines() {
    let newLine = false;
    for (this.skipBlanks(); this.eat(/\n+/y); this.skipBlanks()) newLine = true;
    return newLine;
  }

  /** Narrows the text to what stands between quotes around the whole, if there are any. */
  enterQuotes() {
    this.skipEmptyLines();
    const opening = this.offset;
    const quote = this.eat(/["'`]/y)?.[0];
    if (!quote) return;
    for (const end of [this.text.indexOf(quote, opening + 1), this.text.lastIndexOf(quote)]) {
      if (end <= opening) continue;
      this.offset = end + 1;
      this.skipEmptyLines();
      if (!this.done) continue;
      [this.text, this.offset] = [this.text.slice(0, end), opening + 1];
      return;
    }
    throw this.error(["openQuote"], opening);
  }

  /** @param {number} offset @returns {Place} */
  placeOf(offset) {
    let [line, lineStart] = [1, Number(this.written[0] === "\ufeff")];
    for (let at; (at = this.text.indexOf("\n", lineStart)) >= 0 && at < offset; lineStart = at + 1) line++;
    const surrogatePairs = this.text.slice(lineStart, offset).match(/[\udc00-\udfff]/g)?.length ?? 0;
    return { offset, line, column: Math.max(0, offset - lineStart - surrogatePairs) + 1 };
  }

  /** @param {Message} problem */
  error(problem, offset = this.offset) {
    return new InputError(problem, this.placeOf(offset));
  }

  /** @param {TextKey} wanted */
  expected(wanted, offset = this.offset) {
    const length = /^.[^,; \n]*/.exec(this.text.slice(offset, offset + LONGEST_QUOTE))?.[0].length;
    const found = this.written.slice(offset, offset + (length ?? 0));
    return this.error([found ? "expected" : "expectedAtEnd", { wanted: [wanted], found }], offset);
  }
}
