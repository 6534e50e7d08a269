// A place in the user's text, which sees every character in its plain form, as the command line does.
/* exported InputError, orRefusal, Scanner, plainText */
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

/** What is read, or why it is not. @template T @param {() => T} read */
function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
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
  /** @param {string} written */
  constructor(written, text = plainText(written), offset = 0) {
    this.written = written;
    this.text = text;
    this.offset = offset;
  }

  /** A copy, to look ahead or to read a part of the text. */
  at(offset = this.offset, end = this.text.length) {
    return new Scanner(this.written, this.text.slice(0, end), offset);
  }

  /** A copy past a pattern, if that comes next. @param {RegExp} pattern */
  after(pattern) {
    return this.peek(pattern) && this.at(pattern.lastIndex);
  }

  /** A copy for each line, the first from here. */
  *lines() {
    for (let start = this.offset, end = 0; end >= 0 && start < this.text.length; start = end + 1) {
      yield this.at(start);
      end = this.text.indexOf("\n", start);
    }
  }

  get restOfLine() {
    const end = this.text.indexOf("\n", this.offset);
    return this.text.slice(this.offset, end < 0 ? undefined : end);
  }

  /** Whether only blanks and a comment are left of the line. */
  get atLineEnd() {
    return this.peek(/ *(?:[#\n]|$)/y) !== null;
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

  /** What stands between quotes around the whole, or the whole if there are none. */
  insideQuotes() {
    const ahead = this.at();
    ahead.skipEmptyLines();
    const opening = ahead.offset;
    const quote = ahead.eat(/["'`]/y)?.[0];
    if (!quote) return ahead;
    for (const end of [this.text.indexOf(quote, opening + 1), this.text.lastIndexOf(quote)]) {
      ahead.offset = end + 1;
      ahead.skipEmptyLines();
      if (end > opening && ahead.done) return this.at(opening + 1, end);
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
