// The lines that the commands print beside a maze.
/* exported TRACES, HEADING, VERDICT_LINE, WRAPPED_LENGTH, isOwnLine, afterReport */
"use strict";

/** Blanks, the echo of Ctrl-C, and the escape sequences with which a progress bar is erased. */
// eslint-disable-next-line no-control-regex
const TRACES = /(?: +|\^c|\x1b\[[\d;?]*[^]?)*/iy;
const HEADING = /(?:maze|normalized) *:/iy;
/** The last is the original program's, and its table ends as a maze does. */
const VERDICT_LINE = /path *:|path *length *:|no *path *found|undecided *:|normal *block *port *table/iy;
/** What is left of a line, and the lines to which a terminal has wrapped a number in it. */
const WRAPPED_LENGTH = /[^\n#>→←↔-]*(?:\n[\d,.e^()]+ *(?=\n|$))*/y;
/** Lines of standard output, none of which holds an arrow. */
const RESULT_LINE =
  /(?:(?:(?:random|top-down|annealing|tower) *)?search *:|=== *best *result *===|no *maze *with *a *valid *path *found|path *details|no *path *found|undecided *:)[^\n#>→←↔-]*/iy;
/** Lines of standard error, which may name ports and earlier mazes. */
const STATUS_LINE =
  /(?:(?:new *best|progress|proved(?: *maximum)?|lower *bound|stopped|warning) *:|resuming|searched)[^\n]*/iy;
const PATH_LINE = /(path *:)?([-\d(),ewnsc> .…=→]*)/iy;
const ARRAY_OF_STATES = /\[\s*\[[\d\s,"ewnsc[\]]*\]/iy;

/** @param {Scanner} line */
function afterPathLine(line) {
  const [, title, states = ""] = line.peek(PATH_LINE) ?? [];
  const isPath = (title || /\( *\d/.test(states)) && !/\d *[-=→]/.test(states);
  return isPath ? line.at(line.offset + (title ?? "").length + states.length) : line.after(ARRAY_OF_STATES);
}

/** The end of this line, if a command prints it beside a maze. @param {Scanner} line */
function afterReportLine(line) {
  const end =
    line.after(STATUS_LINE) ??
    line.after(RESULT_LINE) ??
    line.after(/path *length *:/iy)?.after(WRAPPED_LENGTH) ??
    afterPathLine(line);
  // A terminal echoes Ctrl-C in front of whatever is printed next.
  return end?.atLineEnd ? end : line.after(/\^c/iy);
}

/** Whether a command prints this line beside a maze, or begins a result with it. @param {Scanner} line */
function isOwnLine(line) {
  const start = line.at();
  start.skipBlanks();
  return Boolean(afterReportLine(start) ?? start.peek(/original *:|\{/iy));
}

/** Past the lines around a maze. The path details need no rule: they start with `#`, like comments. @param {Scanner} text */
function afterReport(text) {
  for (let here = text.at(); ;) {
    here.skipEmptyLines();
    const next = afterReportLine(here);
    if (!next) return here;
    here = next;
  }
}
