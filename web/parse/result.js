// Finds the one maze of a text, as the command line does: under a heading, else alone, else in a Markdown fence.
// Failing those, the page also takes a line as `grep` prints it, and a path without a maze.
/* exported findResult */
"use strict";

/** A maze, if the text has one, and what is said of it. @typedef {{maze: Maze | null, statement: Statement}} Result */

/** A lone word after an opening fence names a language. In chats the maze itself may start there. */
const FENCE = /((`|~)\2{2,}(?: *[a-z-]* *\n)?)([^]*?)(?:\2{3,}|$)/gi;
/** The name of a file, the number of a line, or both. */
const GREP_PREFIX = /(?:[^\s#]{0,200}[./\\][^\s#]{1,200}|\d+): *(?=normal *:)/iy;
const PORT_OUTSIDE_A_COMMAND = /(?!.*repeated-maze).*\d *[-=<>→←↔]+ *[ewnsc]\d/iy;

/** @param {Iterable<Scanner>} starts of mazes */
function onlyOne([first, second]) {
  if (second) throw second.error(["secondMaze"]);
  return first;
}

/** Each heading that has a maze under it, and each line of this program's JSON. @param {Scanner} text */
function* printedResults(text) {
  for (const line of text.lines()) {
    line.eat(TRACES);
    const underHeading = line.after(HEADING);
    if (underHeading ? mayBeginAMaze(afterReport(underHeading)) : isOurJson(line)) yield line;
  }
}

/** The contents of the fences that begin as a maze or a result does. @param {Scanner} text */
function* fencedMazes(text) {
  for (const { 1: opening, 3: plain, index } of text.text.matchAll(FENCE)) {
    const content = text.at(index + opening.length, index + opening.length + plain.length);
    const inside = orRefusal(() => content.insideQuotes());
    const first = afterReport(inside instanceof InputError ? content : inside);
    first.eat(/[,; \n]*/y);
    if (mayBeginAMaze(first) || first.peek(HEADING) || first.peek(/original *:|\{[^]*"maze"/iy)) yield content;
  }
}

/** @param {Scanner} text */
function* greppedMazes(text) {
  for (const line of text.lines()) if (line.eat(GREP_PREFIX)) yield line;
}

/** Reads the maze that comes next, and moves past it. @param {Scanner} text @param {(start: Scanner) => Scanner} linesOf cuts it from what follows @returns {Result} */
function readNextMaze(text, linesOf) {
  const start = afterReport(text);
  const skipped = text.at(text.offset, start.offset);
  checkBefore(skipped, start);
  const lines = linesOf(start);
  const maze = readMaze(lines);
  text.offset = lines.text.length;
  const statement = new Statement();
  statement.readComment(lines);
  for (const part of [skipped, checkAfter(lines, text)]) statement.readLines(part);
  return { maze, statement };
}

/** Whatever stands around a printed result is ignored, unless it could be the rest of its maze. @param {Scanner} result */
function readPrinted(result) {
  return result.eat(HEADING) ? readNextMaze(result, amidAnyText) : readJson(result);
}

/** Without a heading only this program's own lines may stand around the maze. @param {Scanner} whole */
function readAlone(whole) {
  const first = afterReport(whole);
  if (first.done) throw new InputError(["noMaze"]);
  const isJson = first.peek(/\{/y);
  const text = isJson ? first : (first.after(/original *:/iy) ?? first.after(HEADING) ?? whole.at());
  const result = isJson ? readJson(text) : readNextMaze(text, amidOwnLines);
  const rest = afterReport(text);
  if (rest.done) return result;
  throw rest.peek(/original *:|\{/iy) ? rest.error(["secondMaze"]) : rest.expected("theEnd");
}

/** A path amid any text in which no line could be of a maze. @param {Scanner} text @returns {Result | null} */
function readPathAlone(text) {
  for (const line of text.lines()) {
    line.skipBlanks();
    if (!line.atLineEnd && !isOwnLine(line) && (mayBeginAMaze(line) || line.peek(PORT_OUTSIDE_A_COMMAND))) return null;
  }
  const statement = new Statement();
  statement.readLines(text);
  return statement.path.count > 0 || statement.path.refusal ? { maze: null, statement } : null;
}

/** @param {string} written @returns {Result} */
function findResult(written) {
  const text = new Scanner(written);
  // A post may open with a quote that does not close.
  const inside = orRefusal(() => text.insideQuotes());
  const unquoted = inside instanceof InputError ? text : inside;
  const printed = onlyOne(printedResults(unquoted));
  if (printed) return readPrinted(printed);
  const alone = inside instanceof InputError ? inside : orRefusal(() => readAlone(inside));
  if (!(alone instanceof InputError)) return alone;
  const grepped = onlyOne(greppedMazes(text));
  if (grepped) return readNextMaze(grepped, amidAnyText);
  const fenced = onlyOne(fencedMazes(text))?.insideQuotes();
  if (fenced) {
    const result = onlyOne(printedResults(fenced));
    return result ? readPrinted(result) : readAlone(fenced);
  }
  const path = readPathAlone(unquoted);
  if (path) return path;
  // What follows a heading in place of a maze says more than what stands before it.
  const heading = [...text.lines()].find((line) => line.eat(TRACES) && line.peek(HEADING));
  if (heading) readPrinted(heading);
  throw alone;
}
