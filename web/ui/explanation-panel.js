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

class ExplanationPanel {
  card = byId("explanation", HTMLElement);
  allButton = byId("all-rows", HTMLButtonElement);
  /** @type {Explanation | null} */
  explanation = null;
  /** The section and number of the row that is lit. @type {string | null} */
  chosen = null;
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

  /** @param {Itinerary | null} itinerary of a path that reaches the goal */
  show(itinerary) {
    this.explaining.abort();
    [this.explanation, this.chosen, this.explaining] = [null, null, new AbortController()];
    this.allButton.ariaPressed = "false";
    byId("sections", HTMLElement).inert = true;
    setText("rules-alone", "");
    // The card keeps its room, or the page would scroll under a pointer that edits the tile.
    this.card.style.visibility = itinerary ? "visible" : "hidden";
    if (!itinerary) return;
    const { signal } = this.explaining;
    const finish = (/** @type {Explanation} */ explanation) => {
      this.explanation = explanation;
      this.render();
    };
    // The picture comes first.
    setTimeout(() => runInSlices(explain(itinerary), signal, finish), EXPLANATION_DELAY);
  }

  render() {
    const { explanation } = this;
    if (!explanation) return;
    byId("sections", HTMLElement).inert = false;
    const sections = sectionsOf(explanation, this.all).map((section) => this.renderSection(section));
    byId("sections", HTMLElement).replaceChildren(...sections);
    setText("rules-alone", sayMessage(reachOfRules(explanation)));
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
    if (pieces) button.ariaPressed = String(key === this.chosen);
    button.addEventListener("click", () => {
      if (state !== undefined) this.seek(state);
      if (!pieces || !this.explanation) return;
      this.chosen = key === this.chosen ? null : key;
      for (const other of this.card.querySelectorAll("#sections [aria-pressed]")) {
        other.ariaPressed = String(other === button && this.chosen !== null);
      }
      this.light(this.chosen ? litOf(this.explanation.itinerary.route.moves, pieces()) : null);
    });
    return button;
  }
}
