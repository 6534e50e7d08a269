// The panel that says why the path is long. Its rows light their part of the path, or go to their wall.
/* exported ExplanationPanel */
"use strict";

/** At each end of a list, even when all are asked for. */
const MOST_ROWS = 1000;
const EXPLANATION_DELAY = 60;

/** @param {Moves} moves @param {Piece[]} pieces in the path's order @returns {Lit} */
function litOf(moves, pieces) {
  const ports = new Set();
  for (const { taken } of pieces) for (const place of taken) ports.add(moves.all[place].port);
  /** @type {Lit["has"]} */
  const has = (index, offset) => {
    const piece = pieces[countWhile(pieces, (piece) => (piece.index - index || piece.offset - offset) <= 0) - 1];
    return piece?.index === index && (piece.loop !== null || offset < piece.offset + piece.taken.length);
  };
  return { ports, has };
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {(string | Node)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** A line must not break inside a port. @param {string} text */
function cellElement(text) {
  const parts = elided(text).split(/(\w+->\w+)/);
  return element("span", ...parts.map((part, i) => (i % 2 ? element("code", part) : part)));
}

/** While a row is lit, the style sheet keeps the tile in sight. It must not cover that row. @param {HTMLElement} row */
function showBelowTile(row) {
  const editor = byId("editor", HTMLElement);
  row.style.scrollMarginTop = `${editor.offsetHeight + 16}px`;
  for (const part of [row, byId("tile", HTMLElement)]) part.scrollIntoView({ block: "nearest" });
}

class ExplanationPanel {
  card = byId("explanation", HTMLElement);
  allButton = byId("all-rows", HTMLButtonElement);
  /** @type {Explanation | null} */
  explanation = null;
  /** The section and number of the row that is lit. @type {string | null} */
  chosen = null;
  /** @type {Section | null} */
  stated = null;
  /** @type {TextKey} */
  title = "explanation";
  explaining = new AbortController();

  /** @param {(lit: Lit | null) => void} light @param {(state: bigint) => void} seek */
  constructor(light, seek) {
    this.light = light;
    this.seek = seek;
    this.allButton.addEventListener("click", () => {
      this.allButton.ariaPressed = String(!this.all);
      this.render();
    });
  }

  get all() {
    return this.allButton.ariaPressed === "true";
  }

  /** @param {Itinerary | null} itinerary of a path, or of the beginning of a run @param {StatedRule[]} stated the rules that came with it */
  show(itinerary, stated = []) {
    const { card } = this;
    this.explaining.abort();
    [this.explanation, this.chosen, this.explaining] = [null, null, new AbortController()];
    this.allButton.ariaPressed = "false";
    // The card keeps its room, or the page would scroll under a pointer that edits the tile.
    if (card.style.visibility === "visible") card.style.minHeight = `${Math.min(card.offsetHeight, innerHeight)}px`;
    const arrives = itinerary?.route.arrives;
    this.stated = itinerary && !arrives && stated.length ? statedSection(stated, itinerary.route.moves) : null;
    this.title = arrives ? "explanation" : "beginning";
    const telling = itinerary && (arrives || this.stated || itinerary.loops.length > 0);
    card.style.visibility = telling ? "visible" : "hidden";
    this.render();
    if (!telling) return;
    const { signal } = this.explaining;
    const finish = (/** @type {Explanation | null} */ explanation) => {
      this.explanation = explanation;
      if (explanation) this.render();
    };
    // The picture comes first.
    setTimeout(() => runInSlices(explain(itinerary), signal, finish), EXPLANATION_DELAY);
  }

  render() {
    const { explanation, stated } = this;
    const sections = [stated ?? [], explanation ? sectionsOf(explanation, this.all) : []].flat();
    byId("sections", HTMLElement).replaceChildren(...sections.map((section) => this.renderSection(section)));
    setText("explanation-title", say(this.title));
    setText("rules-alone", sayMessage(explanation ? reachOfRules(explanation) : ["explaining"]));
  }

  /** @param {Section} section */
  renderSection({ id, heading, count, shown, row }) {
    const atEachEnd = this.all ? MOST_ROWS : shown;
    const omitted = count > 2 * atEachEnd + 1 ? count - 2 * atEachEnd : 0;
    /** @type {HTMLElement[]} */
    const rows = Array.from({ length: count - omitted }, (_, i) => {
      const number = i < atEachEnd ? i : i + omitted;
      return this.renderRow(`${id} ${number}`, row(number));
    });
    if (omitted) rows.splice(atEachEnd, 0, element("p", say("moreRows", { count: String(omitted) })));
    return Object.assign(element("div", element("h3", sayMessage(heading)), ...rows), { id });
  }

  /** @param {string} key @param {Row} row */
  renderRow(key, { cells, pieces, state }) {
    const button = element("button", ...cells.flatMap((cell) => [cellElement(cell), " "]));
    if (cells.some((cell) => elided(cell) !== cell)) button.title = cells.join("  ");
    button.disabled = !pieces && state === undefined;
    if (pieces) button.ariaPressed = String(key === this.chosen);
    button.addEventListener("click", () => {
      if (state !== undefined) this.seek(state);
      if (!pieces || !this.explanation) return;
      this.chosen = key === this.chosen ? null : key;
      for (const other of this.card.querySelectorAll("#sections [aria-pressed]")) {
        other.ariaPressed = String(other === button && this.chosen !== null);
      }
      this.light(this.chosen ? litOf(this.explanation.itinerary.route.moves, pieces()) : null);
      if (this.chosen) showBelowTile(button);
    });
    return button;
  }
}
