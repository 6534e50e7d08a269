// A maze as a two-counter machine, run forward or backward, which knows the moves that cannot lead to its end.
//
// The counters a and b are the distances from the two walls. What a state allows depends only on which are zero.
/* exported Machine, zerosOf */
"use strict";

/**
 * A change of terminal and counters. Ports of different blocks may make the same one.
 * @typedef {object} MachineArc
 * @property {Plane} from
 * @property {Plane} to
 * @property {number} da
 * @property {number} db
 * @property {MachineArc | null} undo the arc that takes it back
 * @property {number[]} places by `zerosOf`: the place in `moves.all` of the move that makes it, or -1
 * @property {number} live a bit for each `zerosOf` at which one may arrive by it and still reach the end
 */
/**
 * The states of one terminal.
 * @typedef {object} Plane
 * @property {number} terminal
 * @property {MachineArc[]} entries
 * @property {MachineArc[][]} exits by `zerosOf`, in the order that breaks ties
 * @property {MachineArc[][]} liveExits by `zerosOf`: the first two that were found
 */

const ZEROS = [0, 1, 2, 3];
const ARCS_BETWEEN_PAUSES = 1024;

/** @param {number} a @param {number} b */
function zerosOf(a, b) {
  return (a === 0 ? 1 : 0) | (b === 0 ? 2 : 0);
}

/** Whether an arc that is taken at some zeros may arrive at others. @param {MachineArc} arc @param {number} before @param {number} after */
function mayArrive({ da, db }, before, after) {
  const may = (/** @type {number} */ change, /** @type {number} */ bit) =>
    change < 0 || (after & bit) === (change > 0 ? 0 : before & bit);
  return may(da, 1) && may(db, 2);
}

class Machine {
  /** @type {Map<number, Plane>} */
  planes = new Map();

  /** @param {Moves} moves @param {boolean} backward */
  constructor(moves, backward) {
    this.moves = moves;
    this.backward = backward;
    const [first, end] = backward ? [moves.goal, moves.start] : [moves.start, moves.goal];
    this.end = this.plane(end);
    /** The arc by which the first walker came. */
    this.entrance = this.newArc(first, first, 0, 0);
  }

  /** @param {number} terminal */
  plane(terminal) {
    const plane = this.planes.get(terminal) ?? {
      terminal,
      entries: [],
      exits: [[], [], [], []],
      liveExits: [[], [], [], []],
    };
    this.planes.set(terminal, plane);
    return plane;
  }

  /** @param {number} from @param {number} to @param {number} da @param {number} db */
  newArc(from, to, da, db) {
    /** @type {MachineArc} */
    const arc = { from: this.plane(from), to: this.plane(to), da, db, undo: null, places: [-1, -1, -1, -1], live: 0 };
    arc.to.entries.push(arc);
    return arc;
  }

  *makeArcs() {
    const { moves } = this;
    /** @type {Map<number, MachineArc>} */
    const arcs = new Map();
    /** @type {(from: number, to: number, da: number, db: number) => number} */
    const keyOf = (from, to, da, db) => (from * 2 ** 19 + to) * 16 + 4 * (da + 1) + db + 1;
    for (const [place, forward] of moves.all.entries()) {
      const move = this.backward ? reversed(forward) : forward;
      const [[x, y], [da, db]] = [moves.cornerOf(move.from), moves.changeOf(move)];
      const arc = arcs.get(keyOf(move.from, move.to, da, db)) ?? this.newArc(move.from, move.to, da, db);
      arcs.set(keyOf(move.from, move.to, da, db), arc);
      arc.undo = arcs.get(keyOf(move.to, move.from, -da, -db)) ?? null;
      if (arc.undo) arc.undo.undo = arc;
      for (const zeros of ZEROS) {
        if (arc.places[zeros] >= 0 || !allows(move, zeros & 1 ? x : x + 1, zeros & 2 ? y : y + 1)) continue;
        arc.places[zeros] = place;
        arc.from.exits[zeros].push(arc);
      }
      if ((place + 1) % ARCS_BETWEEN_PAUSES === 0) yield;
    }
  }

  /** Takes every arc for live, so that a walker goes on also where the end is out of reach. */
  keepAllArcs() {
    for (const { entries } of this.planes.values()) for (const arc of entries) arc.live = (1 << ZEROS.length) - 1;
  }

  /** Floods back from the end, knowing of each counter only whether it is zero. A shortest path never undoes a move. */
  *findLiveArcs() {
    /** @type {[MachineArc, number][]} */
    const pending = [];
    /** @param {MachineArc} arc @param {number} zeros */
    const revive = (arc, zeros) => {
      if (!(arc.live & (1 << zeros))) pending.push([arc, zeros]);
      arc.live |= 1 << zeros;
    };
    for (const arc of this.end.entries) revive(arc, zerosOf(0, 0));
    for (const [count, [arc, after]] of pending.entries()) {
      for (const zeros of ZEROS) {
        const known = arc.from.liveExits[zeros];
        // With two live exits every entry has one that does not undo it.
        if (arc.places[zeros] < 0 || known.length === 2 || known[0] === arc || !mayArrive(arc, zeros, after)) continue;
        known.push(arc);
        for (const entry of arc.from.entries) if (entry !== arc.undo) revive(entry, zeros);
      }
      if ((count + 1) % ARCS_BETWEEN_PAUSES === 0) yield;
    }
  }
}
