// The ways in: typing, pasting, a file chosen or dropped. Also the place where refusals appear.
/* exported InputBox */
"use strict";

/** A text area takes seconds to lay out megabytes, so longer texts go around it. */
const LONGEST_SHOWN = 100_000;
const CHARACTER_WIDTH = 7.6;

class InputBox {
  field = byId("text", HTMLTextAreaElement);
  errorButton = byId("error", HTMLButtonElement);
  /** @type {InputError | null} */
  error = null;
  /** Whether the user's text was too long for the box. */
  shortened = false;
  /** Until the user edits it, the text is selected on focus, so that a paste replaces it. */
  untouched = true;

  /** @param {(text: string) => void} entered @param {(error: InputError) => void} refused */
  constructor(entered, refused) {
    const { field } = this;
    this.entered = entered;
    this.refused = refused;
    field.addEventListener("input", (event) => {
      this.untouched = event instanceof InputEvent && event.inputType === "insertFromPaste";
      this.shortened = false;
      entered(field.value);
    });
    field.addEventListener("focus", () => this.untouched && field.select());
    document.addEventListener("paste", (event) => this.paste(event));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file && event.target === field) return;
      event.preventDefault();
      if (file) this.open(file);
      else this.enter(event.dataTransfer?.getData("text") ?? "");
    });
    const chooser = byId("file", HTMLInputElement);
    byId("open", HTMLElement).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      if (chooser.files?.[0]) this.open(chooser.files[0]);
      chooser.value = "";
    });
    this.errorButton.addEventListener("click", () => this.selectError());
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const { field } = this;
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text || event.target === byId("nterm", HTMLElement)) return;
    const kept = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
    // A whole maze takes the place of another; anything else, such as a path, goes in at the caret.
    const replaces = document.activeElement !== field || [text, kept.join("")].every((part) => /normal *:/i.test(part));
    if (!replaces && text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    this.enter(replaces ? text : kept.join(text));
  }

  /** @param {File} file */
  open(file) {
    readFile(file).then((text) => this.enter(text), this.refused);
  }

  /** Replaces the box's text and has it read. @param {string} text */
  enter(text) {
    this.shortened = text.length > LONGEST_SHOWN;
    this.untouched = true;
    this.field.value = this.shortened ? "" : text;
    this.entered(this.shortened ? text : this.field.value);
  }

  /** Puts a maze in the box without having it read. @param {Maze} maze */
  write(maze) {
    this.untouched = true;
    // Left to itself, the box would break lines inside an arrow.
    this.field.value = mazeLines(maze, this.field.clientWidth / CHARACTER_WIDTH - 5).join("\n");
  }

  /** @param {InputError | null} error */
  showError(error) {
    this.error = error;
    const { problem = null, place = null } = error ?? {};
    const message =
      problem && place ? say("at", { line: place.line, column: place.column, problem }) : sayMessage(problem);
    this.errorButton.textContent = message;
    this.field.ariaInvalid = String(error !== null);
    setText("input-hint", say(this.shortened && this.field.value ? "textShortened" : "inputHint"));
  }

  selectError() {
    const { field } = this;
    const offset = this.error?.place?.offset;
    if (offset === undefined || this.shortened) return;
    const length = /^(?:\([^)]*\)|.[^,;\s]*)/.exec(field.value.slice(offset, offset + 40))?.[0].length ?? 0;
    this.untouched = false;
    field.setSelectionRange(offset, offset + length);
    field.focus();
  }
}
