// What a result says of its maze: a path, a verdict and rules. Nothing here can refuse the maze.
/* exported Statement */
"use strict";

/** A long list of rules is printed without its middle, so each keeps its number. @typedef {RuleText & {number: string}} StatedRule */
/**
 * The page repeats it only where it cannot find out itself.
 * @typedef {object} Claim
 * @property {StatedLength} [length]
 * @property {Place | null} [lengthAt]
 * @property {boolean} [noPath]
 * @property {string} [reason] why there is none
 * @property {number} [depth] of an undecided result: no path is this short
 * @property {StatedLength} [longerThan] the same, as far as leaping knows
 * @property {StatedRule[]} [rules]
 * @property {boolean} [listed] whether the list of records says it
 * @property {InputError} [unread] why a length was not taken as it stands
 */

/** It opens a comment or a clause of one, as in `# nterm 2, length 25`. */
const VERDICT_IN_COMMENT = /[^\n#]*#(?:[^\n]*?[,;:#])?? *(?:(no *path)|(?:path *)?length[:= ]*(?=\d|about))/iy;
/** After the verdict, a line that only begins with a state is one of the walls that `explain` lists. */
const LATE_PATH = /path *:|\([\d, ewnsc]+\) *[-=→]|\[\s*\[/iy;
const RULE_LINE = /(\d+) +(\(.+?\)) -> (\(.+?\)) in (.+?) steps? +for k >= ([^\s,]+)/y;
const LOWER_BOUND = /.*?any path is longer than (about \S+)/iy;

class Statement {
  /** @type {Claim} */
  claim = {};
  path = new PathReader();
  /** @type {WrittenStretch[] | null} */
  stretches = null;

  /** @param {string} written @param {Scanner} place */
  takeLength(written, place) {
    const { claim } = this;
    claim.length = StatedLength.of(written) ?? undefined;
    claim.lengthAt = place.placeOf(place.offset);
    if (!claim.length) claim.unread = place.error(["lengthUnread"]);
    else if (claim.length.tooLong) claim.unread = place.error(["tooManyDigits", { limit: MAX_DIGITS }]);
  }

  /** Reads the comment after a maze, as a list has it. @param {Scanner} maze */
  readComment(maze) {
    const last = [...maze.lines()].findLast((line) => !line.atLineEnd);
    const verdict = last?.eat(VERDICT_IN_COMMENT);
    if (verdict?.[1]) this.claim.noPath = true;
    else if (verdict && last) this.takeLength(last.restOfLine, last);
  }

  /** Reads a path and the first verdict, whatever lines stand between them, and the rules after that. @param {Scanner} text */
  readLines(text) {
    const [scanner, { claim, path }] = [text.at(), this];
    for (let [concluded, pathMayCome] = [false, true]; !scanner.done; scanner.eat(/[^\n]*\n?/y)) {
      scanner.eat(TRACES);
      pathMayCome ||= path.count === 0 && scanner.peek(LATE_PATH) !== null;
      if (pathMayCome && path.read(scanner)) continue;
      const [rule, bound] = [scanner.peek(RULE_LINE), scanner.peek(LOWER_BOUND)];
      if (rule)
        (claim.rules ??= []).push({ number: rule[1], from: rule[2], to: rule[3], steps: rule[4], least: rule[5] });
      else if (bound) claim.longerThan = StatedLength.of(bound[1]) ?? undefined;
      else if (!concluded && this.readVerdict(scanner)) [concluded, pathMayCome] = [true, false];
    }
  }

  /** Tells whether the line is one. @param {Scanner} line */
  readVerdict(line) {
    const length = line.after(/path *length *: */iy)?.peek(WRAPPED_LENGTH);
    const [noPath, undecided] = [line.peek(/no *path *found/iy), line.peek(/undecided *:[^\d\n]*(\d{1,15})?/iy)];
    if (length) this.takeLength(length[0].replace(/ *\n/g, ""), line);
    if (noPath) this.claim.noPath = true;
    if (undecided?.[1]) this.claim.depth = Number(undecided[1]);
    return Boolean(length ?? noPath ?? undecided);
  }
}
