// Where a maze ends when other text follows it, by the rules of src/maze/parse/extent.rs.
//
// A slip can make a line of the maze look like anything, so the end is a guess. The guess is then checked: if what it
// leaves out could be a part of the maze, the text is refused.
/* exported amidAnyText, amidOwnLines, checkBefore, checkAfter, mayBeginAMaze */
"use strict";

const ITEM = new RegExp(
  String.raw`${TERMINAL.source}|(?:normal|nx|ny|zero) *:|(?:\( *none *\)|none) *(?:[,;#\n]|$)`,
  "iuy",
);
/** A dash without a terminal after it begins an item of a list. */
const ARROW = new RegExp(String.raw`(?:--?>|=>|<->?|[→←↔])(?![-=<>→←↔])|- *${TERMINAL.source}`, "uy");
/** A terminal that wraps a line may leave the first letters of one of these alone on the next. */
const WRAPPED_WORDS = ["nx", "ny", "zero", "(none)", "e", "w", "s", "c"];
/** The marks of a command line, or of a line that a command prints with a maze of its own. */
const ABOUT_ANOTHER_MAZE = /repeated-maze|^(?:maze|normalized|original|newbest):/;
const ENDS_WITH_AN_ITEM = /[\d)]$/;
/** Longer than any end of a line that counts. */
const LONGEST_ENDING = 80;

/** A line in lower case, without blanks and comment. @param {Scanner} line */
function marksOf(line) {
  return line.restOfLine.split("#", 1)[0].replaceAll(" ", "").toLowerCase();
}

/** With an arrow and a terminal, or with `none`, and perhaps a separator. @param {string} marks */
function endsLikeAMaze(marks) {
  return /(?:[-=<>→←↔][ewnsc]\d+|\(none\)|:none)[,;]*$/.test(marks.slice(-LONGEST_ENDING));
}

/** Whether a line is digits, but for a prefix or one other character. @param {string} marks */
function isNearlyDigits(marks) {
  const bare = marks.replace(/^[^\p{Alphabetic}\p{N}]+/u, "");
  return /\d/.test(bare) && /^\d*(?:\D\d*)?$/u.test(bare);
}

/** Whether a maze, perhaps with a slip, begins in this line. @param {Scanner} line */
function mayBeginAMaze(line) {
  const marks = marksOf(line);
  return line.peek(ITEM) !== null || (endsLikeAMaze(marks) && !ABOUT_ANOTHER_MAZE.test(marks));
}

/** With an item or an arrow, or as the rest of a line does that a terminal wrapped. @param {Scanner} line */
function beginsLikeAMaze(line) {
  const rest = line.at();
  rest.skipBlanks();
  if (rest.peek(ARROW)) return true;
  rest.eat(/\d*[,; ]*/y);
  const marks = marksOf(rest);
  return rest.peek(ITEM) !== null || WRAPPED_WORDS.some((word) => word.startsWith(marks));
}

/** Whether the line has a word that no maze has. @param {Scanner} line */
function isProse(line) {
  const words = line.restOfLine.split("#", 1)[0].matchAll(/[\p{Alphabetic}\p{N}]+/gu);
  return [...words]
    .map(({ index }) => line.at(line.offset + index))
    .some((word) => !word.peek(ITEM) && !word.peek(/none *\)/iy));
}

/** The lines of the maze that begins here: up to one that does not begin as a maze's lines do. @param {Scanner} start */
function amidAnyText(start) {
  let [hasNormal, hasNy, isFinished, afterGap] = [start.peek(TERMINAL) !== null, false, false, false];
  for (const line of start.lines()) {
    if (line.atLineEnd) {
      afterGap ||= line.peek(/ *\n/y) !== null;
      continue;
    }
    const isSetApart = afterGap && isFinished && (isProse(line) || (hasNormal && line.peek(/ *normal *:/iy)));
    if (line.offset > start.offset && (isSetApart || !beginsLikeAMaze(line)))
      return start.at(start.offset, line.offset);
    const marks = marksOf(line);
    hasNormal ||= marks.includes("normal:");
    hasNy ||= marks.includes("ny:");
    [isFinished, afterGap] = [hasNy && ENDS_WITH_AN_ITEM.test(marks), false];
  }
  return start;
}

/** The lines of the maze that begins here: up to one that a command prints beside a maze. @param {Scanner} start */
function amidOwnLines(start) {
  for (const line of start.lines()) {
    if (line.offset > start.offset && isOwnLine(line)) return start.at(start.offset, line.offset);
  }
  return start;
}

/** Refuses a maze whose first ports may be in the lines that were skipped, as when `New best:` is wrapped. @param {Scanner} skipped @param {Scanner} maze */
function checkBefore(skipped, maze) {
  if (maze.peek(/normal *:/iy)) return;
  for (const line of skipped.lines()) {
    const marks = marksOf(line);
    const isWhole = marks.includes("ny:") && ENDS_WITH_AN_ITEM.test(marks) && !maze.peek(/[,;]/y);
    if ((endsLikeAMaze(marks) || marks.includes("normal:")) && !isWhole) throw line.error(["mazeBeginsHere"]);
  }
}

/** Refuses a maze that may go on in the text after it. Gives the part of that text which may speak of this maze. @param {Scanner} maze @param {Scanner} after */
function checkAfter(maze, after) {
  const odd = after.at();
  odd.skipEmptyLines();
  if (odd.done) return odd;
  const ownMarks = Array.from(maze.lines(), marksOf).join("");
  const hasNormal = maze.peek(TERMINAL) !== null || ownMarks.includes("normal:");
  const hasAllSections = hasNormal && ownMarks.includes("ny:") && !ownMarks.endsWith(",");
  // Lines are joined, since a port may be wrapped.
  let [joined, hasDigitsAlone] = ["", false];
  for (const line of odd.lines()) {
    line.eat(TRACES);
    if (line.peek(VERDICT_LINE)) {
      // Within a result, digits alone can only be the end of an index.
      if (hasDigitsAlone) throw odd.error(["mazeGoesOn"]);
      break;
    }
    const marks = marksOf(line);
    if (hasAllSections && marks.startsWith("normal:")) return odd.at(odd.offset, line.offset);
    if (!marks || ABOUT_ANOTHER_MAZE.test(marks) || (hasNormal && marks.includes("normal:"))) continue;
    hasDigitsAlone ||= isNearlyDigits(marks);
    joined = (joined + marks).slice(-LONGEST_ENDING);
    if (!endsLikeAMaze(joined)) continue;
    // The grammar names the slip, if that is in the odd line itself.
    if (line.offset === odd.offset) readMaze(odd.at(odd.offset, odd.offset + odd.restOfLine.length));
    throw odd.error(["mazeGoesOn"]);
  }
  return odd;
}
