// Keeps the drafts in the browser's tab: each entry of its history has one, and a reload keeps them all.
/* exported Tab */
"use strict";

/** What `history.state` holds. @typedef {{version: 1, id: number, draft: Draft}} Entry */

/** Browsers limit how often an address may change. */
const ADDRESS_INTERVAL = 400;
/** Browsers give a tab about five million characters. */
const STORED_CHARACTERS = 4_000_000;
const STORAGE_KEY = `repeated-maze.v1.drafts.${location.pathname}`;

/** As many drafts from the end of a list as fit. @param {Draft[]} drafts @param {number} room */
function lastThatFit(drafts, room) {
  return drafts.slice(drafts.findLastIndex(({ text }) => (room -= text.length) < 0) + 1);
}

class Tab {
  timer = 0;
  /** The write that waits for the timer. @type {(() => void) | null} */
  due = null;

  /** @param {Drafts} drafts @param {(draft: Draft) => void} arrived told of Back, Forward and a link in the address bar */
  constructor(drafts, arrived) {
    this.drafts = drafts;
    addEventListener("popstate", () => {
      this.due = null;
      arrived(this.draftOfAddress());
    });
    addEventListener("pagehide", () => this.store());
    // A phone may discard a hidden page without further notice.
    document.addEventListener("visibilitychange", () => this.store());
  }

  /** @returns {Entry | null} */
  get entry() {
    return history.state?.version === 1 ? history.state : null;
  }

  /** `--html` puts its result into the page. @returns {Draft} */
  draftOfAddress() {
    const text = location.hash || byId("result", HTMLElement).textContent || FIRST_EXAMPLE.maze;
    return this.entry?.draft ?? { text, mazeOnly: true };
  }

  /** Takes up the drafts of an earlier visit in this tab. */
  restore() {
    const { drafts } = this;
    try {
      const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
      if (stored) [drafts.done, drafts.undone] = [stored.done, stored.undone];
      // The entry may lack the last keystrokes.
      if (drafts.current && this.entry && stored.id === this.entry.id) return;
    } catch {
      // Storage may be forbidden; the entry still has its draft.
    }
    drafts.add(this.draftOfAddress());
  }

  store() {
    const done = lastThatFit(this.drafts.done, 0.75 * STORED_CHARACTERS);
    const undone = lastThatFit(this.drafts.undone, 0.25 * STORED_CHARACTERS);
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ id: this.entry?.id, done, undone }));
    } catch {
      // As above.
    }
  }

  /**
   * Puts the current draft into the tab's history.
   * @param {Maze | undefined} maze its maze, if it can be read
   * @param {boolean} newEntry whether Back should lead to the draft before
   */
  record(maze, newEntry) {
    const fallback = maze ? draftOfMaze(maze) : { text: "" };
    const [draft = fallback] = lastThatFit([this.drafts.current], STORED_CHARACTERS);
    const address = (maze && linkTo(maze)) ?? pageAddress();
    /** @param {number} id @returns {Entry} */
    const entry = (id) => ({ version: 1, id, draft });
    if (newEntry) {
      this.flush();
      history.pushState(entry(Math.random()), "", address);
    } else {
      this.due = () => history.replaceState(entry(this.entry?.id ?? Math.random()), "", address);
      if (!this.timer) this.flush();
    }
  }

  flush() {
    const { due } = this;
    clearTimeout(this.timer);
    this.timer = due ? setTimeout(() => this.flush(), ADDRESS_INTERVAL) : 0;
    this.due = null;
    due?.();
  }
}
