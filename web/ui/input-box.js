// The ways in: typing, pasting, a file chosen or dropped. Also the place where refusals appear.
/* exported InputBox */
"use strict";

/** How a draft came about. Only a new text is a new place for the browser's Back. @typedef {"typed" | "edited" | "replaced" | "new"} Change */

/** A text area takes seconds to lay out megabytes, so longer texts go around it. */
const LONGEST_SHOWN = 100_000;
/** Of a monospaced character, as a share of the font's size. */
const CHARACTER_WIDTH = 0.61;
/** What bare ports and a path lack: a section's label, a heading, a JSON object or a link. */
const WHOLE_MAZE = /\b(?:normal|nx|ny|zero|maze|normalized|original) *:|\{|#v=/i;

/** The place in a changed text from which on it is as before. @param {string} before @param {string} after */
function endOfChange(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [sameStart, sameEnd] = [0, 0];
  while (sameStart < shorter && before[sameStart] === after[sameStart]) sameStart++;
  while (sameStart + sameEnd < shorter && before.at(-1 - sameEnd) === after.at(-1 - sameEnd)) sameEnd++;
  return after.length - sameEnd;
}

class InputBox {
  field = byId("text", HTMLTextAreaElement);
  errorButton = byId("error", HTMLButtonElement);
  /** @type {InputError | null} */
  error = null;
  /** Whether the user's text was too long for the box. */
  shortened = false;
  /** Whether the box holds the text itself, to which the place of an error refers. */
  verbatim = true;
  /** Whether the user has put the caret into this text, by typing, a key or the pointer. */
  caretPlaced = false;

  /** @param {(text: string, change: Change) => void} changed */
  constructor(changed) {
    const { field } = this;
    this.changed = changed;
    /** @type {Change} */
    let change = "edited";
    field.addEventListener("beforeinput", ({ inputType }) => {
      const selected = field.selectionEnd - field.selectionStart;
      // Whatever takes away a selection is a step of its own, however quickly it follows.
      if (selected) change = selected === field.value.length ? "replaced" : "edited";
      else change = /Paste|Drop/.test(inputType) ? "edited" : "typed";
    });
    field.addEventListener("input", () => {
      changed(field.value, change);
      this.caretPlaced = true;
    });
    field.addEventListener("click", () => (this.caretPlaced = true));
    field.addEventListener("keydown", ({ key }) => (this.caretPlaced ||= /^(Arrow|Home|End|Page)/.test(key)));
    field.addEventListener("focus", () => this.caretPlaced || field.select());
    document.addEventListener("paste", (event) => this.paste(event));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text") ?? ""];
      if (!file && event.target === field && !WHOLE_MAZE.test(plainText(text))) return;
      event.preventDefault();
      if (file) this.open(file);
      else if (text) this.enter(text);
    });
    const chooser = byId("file", HTMLInputElement);
    byId("open", HTMLElement).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      if (chooser.files?.[0]) this.open(chooser.files[0]);
      chooser.value = "";
    });
    this.errorButton.addEventListener("click", () => this.selectError());
  }

  /** A paste replaces the text, unless it is bare ports or a path for the place where the user put the caret. @param {ClipboardEvent} event */
  paste(event) {
    const { field } = this;
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text || (event.target instanceof Element && event.target.matches("#nterm, #step"))) return;
    const kept = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
    const atCaret = document.activeElement === field && this.caretPlaced && kept.join("").trim() !== "";
    const joins = atCaret && !WHOLE_MAZE.test(plainText(text));
    if (joins && text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    this.enter(joins ? kept.join(text) : text);
  }

  /** @param {File} file */
  open(file) {
    readFile(file).then(
      (text) => this.enter(text),
      (error) => this.showError(error),
    );
  }

  /** Replaces the text. @param {string} text */
  enter(text) {
    const refusal = refusalOfSize(text.length);
    if (refusal) return this.showError(refusal);
    this.caretPlaced = false;
    // The box turns every line end into \n, and the place of an error must hold in it.
    this.changed(text.length > LONGEST_SHOWN ? text : text.replace(/\r\n?/g, "\n"), "new");
  }

  /** @param {Draft} draft @param {Input | null} input what was read from it @param {boolean} revisited whether by Undo or Redo, which put the caret where the text changes */
  show({ text, mazeOnly = false }, input, revisited) {
    const { field } = this;
    const long = text.length > LONGEST_SHOWN && text !== field.value;
    const replaced = input && (long || (mazeOnly && !input.fault?.place));
    this.shortened = long && !mazeOnly;
    this.verbatim = !long && !replaced;
    // Left to itself, the box would break lines inside an arrow.
    const columns = () => field.clientWidth / parseFloat(getComputedStyle(field).fontSize) / CHARACTER_WIDTH - 5;
    const lines = replaced ? mazeLines(input.maze, columns()) : [long ? "" : text];
    const [before, after] = [field.value, lines.join("\n")];
    if (before === after) return;
    field.value = after;
    this.caretPlaced &&= revisited;
    const caret = endOfChange(before, after);
    if (revisited && document.activeElement === field) field.setSelectionRange(caret, caret);
  }

  /** @param {InputError | null} error */
  showError(error) {
    this.error = error;
    const { problem = null, place = null } = error ?? {};
    const message =
      problem && place ? say("at", { line: place.line, column: place.column, problem }) : sayMessage(problem);
    setText("error", message);
    this.field.ariaInvalid = String(error !== null);
    setText("input-hint", say(this.shortened && this.field.value ? "textShortened" : "inputHint"));
  }

  selectError() {
    const { field } = this;
    const offset = this.error?.place?.offset;
    if (offset === undefined || !this.verbatim) return;
    const length = /^(?:\([^)]*\)|.[^,;\s]*)/.exec(field.value.slice(offset, offset + 40))?.[0].length ?? 0;
    this.caretPlaced = true;
    field.setSelectionRange(offset, offset + length);
    field.focus();
  }
}
