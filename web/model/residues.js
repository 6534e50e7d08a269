// Proves "no path" for many mazes that wander for ever.
//
// Each coordinate is kept exactly below THRESHOLD and only modulo MODULUS from there on. Every real step is also a
// step between these classes, so if the classes reached from one end miss the other end, no path joins them.
/* exported residuesSeparate */
"use strict";

const THRESHOLD = 20;
const MODULUS = 12;
const CLASSES = THRESHOLD + MODULUS;
const MOST_MOVES_FOR_RESIDUES = 2000;

/** @param {number} residue @param {number} delta */
function classesAfter(residue, delta) {
  if (residue === THRESHOLD && delta < 0) return [THRESHOLD - 1, CLASSES - 1];
  return [residue + delta === CLASSES ? THRESHOLD : residue + delta];
}

/** @param {Move[]} moves @param {number} homeY @param {number} source @param {number} target */
function* classesMiss(moves, homeY, source, target) {
  /** @type {Map<number, Move[]>} */
  const leaving = new Map(moves.map((move) => [move.from, []]));
  for (const move of moves) leaving.get(move.from)?.push(move);
  const reached = new PointSet();
  reached.add(0, homeY, source);
  for (let next = 0; next < reached.size; next++) {
    const [x, y, terminal] = reached.points.subarray(3 * next, 3 * next + 3);
    if (x === 0 && y === homeY && terminal === target) return false;
    for (const move of leaving.get(terminal) ?? []) {
      if (!allows(move, x, y)) continue;
      for (const a of classesAfter(x, move.dx)) for (const b of classesAfter(y, move.dy)) reached.add(a, b, move.to);
    }
    if (next % 1024 === 1023) yield;
  }
  return true;
}

/** @param {Moves} moves @returns {Generator<void, boolean>} */
function* residuesSeparate({ all, homeY, start, goal }) {
  if (all.length > MOST_MOVES_FOR_RESIDUES) return false;
  return (yield* classesMiss(all.map(reversed), homeY, goal, start)) || (yield* classesMiss(all, homeY, start, goal));
}
