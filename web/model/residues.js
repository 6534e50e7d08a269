// Proves "no path" for many mazes that wander for ever.
//
// Each coordinate is kept exactly below THRESHOLD and only by a remainder from there on. Every real step is also a
// step between these classes, so if the classes reached from the goal miss the start, no path joins them.
/* exported residuesSeparate */
"use strict";

/** Above every threshold of `solve`, so these classes are finer than its own. */
const THRESHOLD = 20;
/** Those of `solve`. Every number below 16 divides one of them. */
const MODULI = [12, 10, 8, 9, 14, 11, 13, 15];
const MOST_MOVES_FOR_RESIDUES = 2000;

/** @param {number} residue @param {number} delta @param {number} modulus */
function classesAfter(residue, delta, modulus) {
  if (residue === THRESHOLD && delta < 0) return [THRESHOLD - 1, THRESHOLD + modulus - 1];
  return [residue + delta === THRESHOLD + modulus ? THRESHOLD : residue + delta];
}

/** @param {Moves} moves @param {number} modulus */
function* classesMiss({ all, homeY, start, goal }, modulus) {
  /** @type {Map<number, Move[]>} */
  const leaving = new Map(all.map((move) => [move.to, []]));
  for (const move of all) leaving.get(move.to)?.push(reversed(move));
  const reached = new PointSet();
  reached.add(0, homeY, goal);
  for (let next = 0; next < reached.size; next++) {
    const [x, y, terminal] = reached.points.subarray(3 * next, 3 * next + 3);
    if (x === 0 && y === homeY && terminal === start) return false;
    for (const move of leaving.get(terminal) ?? []) {
      if (!allows(move, x, y)) continue;
      for (const a of classesAfter(x, move.dx, modulus)) {
        for (const b of classesAfter(y, move.dy, modulus)) reached.add(a, b, move.to);
      }
    }
    if (next % 1024 === 1023) yield;
  }
  return true;
}

/** @param {Moves} moves @returns {Generator<void, boolean>} */
function* residuesSeparate(moves) {
  if (moves.all.length > MOST_MOVES_FOR_RESIDUES) return false;
  for (const modulus of MODULI) if (yield* classesMiss(moves, modulus)) return true;
  return false;
}
