// The page's one state and its history. Everything else on the page is worked out from the current draft.
/* exported Drafts, draftOfMaze */
"use strict";

/**
 * @typedef {object} Draft
 * @property {string} text as it was given, whether or not it can be read
 * @property {number} [nterm] above the maze's own, for terminals that have no port yet
 * @property {boolean} [mazeOnly] whether the box shows just the maze, because the user didn't write the text
 */

const MOST_DRAFTS = 500;
const MOST_CHARACTERS = 2 ** 28;
/** Typing is taken back in bursts, which a pause of this many milliseconds ends. */
const TYPING_PAUSE = 1000;

/** @param {Maze} maze @returns {Draft} */
function draftOfMaze(maze, nterm = maze.nterm) {
  return { text: mazeText(maze), nterm, mazeOnly: true };
}

class Drafts {
  /** Oldest first, and the current draft last. @type {Draft[]} */
  done = [];
  /** @type {Draft[]} */
  undone = [];
  typedAt = -Infinity;

  get current() {
    return this.done[this.done.length - 1];
  }

  /** @param {Draft} draft */
  add(draft, typed = false) {
    const { done, current } = this;
    if (draft.text === current?.text && draft.nterm === current.nterm) return;
    if (typed && performance.now() - this.typedAt < TYPING_PAUSE) done.pop();
    done.push(draft);
    this.undone = [];
    this.typedAt = typed ? performance.now() : -Infinity;
    let characters = done.reduce((sum, { text }) => sum + text.length, 0);
    while (done.length > MOST_DRAFTS || characters > MOST_CHARACTERS) characters -= done.shift()?.text.length ?? 0;
  }

  undo() {
    if (this.done.length > 1) this.undone.push(...this.done.splice(-1));
    this.typedAt = -Infinity;
  }

  redo() {
    this.done.push(...this.undone.splice(-1));
    this.typedAt = -Infinity;
  }
}
