// Keeps the drafts in the browser's tab: each entry of its history has one, and a reload keeps them all.
/* exported Tab */
"use strict";

/**
 * What `history.state` holds.
 * @typedef {object} Entry
 * @property {1} version
 * @property {number} id
 * @property {Draft} draft
 * @property {number} [time] when it was written
 * @property {string[]} [fragments] of the address before and after that. Firefox may reload with the one before.
 */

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

  /** None if it was written for another link than the one that is open. @returns {Entry | null} */
  get entry() {
    const { state } = history;
    return state?.version === 1 && (state.fragments?.includes(location.hash) ?? true) ? state : null;
  }

  /** `--html` puts its result into the page. @returns {Draft} */
  draftOfAddress() {
    const text = location.hash || byId("result", HTMLElement).textContent || "";
    return this.entry?.draft ?? { text, mazeOnly: text !== "" };
  }

  /** Takes up the drafts of an earlier visit in this tab, and tells whether the address lacks the current one. */
  restore() {
    const { drafts, entry } = this;
    const opened = this.draftOfAddress();
    try {
      const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
      if (stored) [drafts.done, drafts.undone] = [stored.done, stored.undone];
      // The entry may lack the last keystrokes. After a crash it is the storage that lacks them.
      if (drafts.current && entry && stored.id === entry.id && stored.time >= (entry.time ?? 0)) return false;
      // A bare address, as the calculator links to, goes on with the maze from before.
      if (drafts.current && !entry && !opened.text) return true;
    } catch {
      // Storage may be forbidden; the entry still has its draft.
    }
    drafts.add(opened);
    return false;
  }

  store() {
    const done = lastThatFit(this.drafts.done, 0.75 * STORED_CHARACTERS);
    const undone = lastThatFit(this.drafts.undone, 0.25 * STORED_CHARACTERS);
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ id: this.entry?.id, time: Date.now(), done, undone }));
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
    if (newEntry) this.flush();
    const id = (!newEntry && this.entry?.id) || Math.random();
    const fragments = [location.hash, address.slice(pageAddress().length)];
    /** @type {Entry} */
    const entry = { version: 1, id, draft, time: Date.now(), fragments };
    this.due = () => history[newEntry ? "pushState" : "replaceState"](entry, "", address);
    if (newEntry || !this.timer) this.flush();
  }

  flush() {
    const { due } = this;
    clearTimeout(this.timer);
    this.timer = due ? setTimeout(() => this.flush(), ADDRESS_INTERVAL) : 0;
    try {
      due?.();
      this.due = null;
    } catch {
      // The browser has had too many writes, so this one stays due.
    }
  }
}
