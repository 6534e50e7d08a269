// Turns whatever the user gives into a maze and a checked path: saved output, a maze, a path, or a file of them.
/* exported readInput, readFile, refusalOfSize */
"use strict";

/**
 * @typedef {object} Input
 * @property {Maze} maze
 * @property {boolean} inferred whether the maze was worked out from a path alone
 * @property {FoldedRoute | null} route the pasted path, as far as it is legal
 * @property {InputError | null} fault what is wrong with the pasted path
 * @property {Claim} claim
 */

const MAX_TEXT_MIB = 192;

/** @param {number} size */
function refusalOfSize(size) {
  return size > MAX_TEXT_MIB * 2 ** 20 ? new InputError(["tooLarge", { limit: MAX_TEXT_MIB }]) : null;
}

/** @param {string} text @returns {Input} */
function readInput(text) {
  const { maze: written, statement } = findResult(text);
  const { path, claim, stretches } = statement;
  if (!written && path.refusal) throw path.refusal;
  if (!written && path.count === 0) throw new InputError(["noMaze"]);
  const maze = written ?? mazeOfPath(path);
  if (stretches) {
    const { route, fault } = checkStretches(maze, stretches);
    return { maze, inferred: false, route, fault: fault && new InputError(["inStretches", { problem: fault }]), claim };
  }
  if (path.refusal || path.count === 0) return { maze, inferred: false, route: null, fault: path.refusal, claim };
  const { route, fault } = checkPath(maze, path);
  const placed = fault && new Scanner(text).error(fault.message, path.offsets[fault.state]);
  return { maze, inferred: !written, route, fault: placed, claim };
}

/** The text of a file in UTF-8, or in UTF-16 with a byte-order mark. @param {File} file */
async function readFile(file) {
  const refusal = refusalOfSize(file.size);
  if (refusal) throw refusal;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(["notText", { name: file.name }]);
  }
}
