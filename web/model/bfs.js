// Breadth-first search, a little at a time.
/* exported Frontier */
"use strict";

const WORK_BETWEEN_PAUSES = 8192;

class Frontier {
  states = new PointSet();
  /** For each state, the one before it and the move between them. @type {Int32Array} */
  origins = new Int32Array(2048);
  next = 0;
  layerEnd = 1;
  /** The distance of the state `next`. No path is this short. */
  depth = 0;
  found = false;

  /** @param {Moves} moves */
  constructor(moves) {
    this.moves = moves;
    this.states.add(0, moves.homeY, moves.start);
  }

  get exhausted() {
    return this.next === this.states.size;
  }

  advance() {
    const { states, moves } = this;
    for (let work = 0; work < WORK_BETWEEN_PAUSES && !this.exhausted; work++) {
      const x = states.points[3 * this.next];
      const y = states.points[3 * this.next + 1];
      for (const place of moves.leaving(states.points[3 * this.next + 2])) {
        work++;
        const move = moves.all[place];
        const fresh = states.size;
        if (!allows(move, x, y) || states.add(x + move.dx, y + move.dy, move.to) !== fresh) continue;
        if (2 * fresh === this.origins.length) this.origins = grown(this.origins, 4 * fresh);
        this.origins[2 * fresh] = this.next;
        this.origins[2 * fresh + 1] = place;
        this.found = move.to === moves.goal && x + move.dx === 0 && y + move.dy === moves.homeY;
        if (this.found) return;
      }
      if (++this.next === this.layerEnd) {
        this.layerEnd = states.size;
        this.depth++;
      }
    }
  }

  route() {
    const length = this.depth + 1;
    const taken = new Int32Array(length);
    for (let state = this.states.size - 1, step = length; step > 0; state = this.origins[2 * state]) {
      taken[--step] = this.origins[2 * state + 1];
    }
    return foldSteps(this.moves, taken);
  }
}
