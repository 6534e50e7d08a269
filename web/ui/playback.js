// Walking the path: play, pause, step, speed and the scrubber.
/* exported Playback */
"use strict";

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000];
/** The speed is at first the slowest at which the whole path takes no longer than this. */
const SECONDS_TO_WATCH = 40;

class Playback {
  /** @type {Route | null} */
  route = null;
  /** A state's number; between two of them while a step is being taken. */
  position = 0;
  /** The animation frame that is due, while playing. */
  frame = 0;
  playButton = byId("play", HTMLButtonElement);
  scrubber = byId("scrubber", HTMLInputElement);
  speed = byId("speed", HTMLSelectElement);

  /** @param {(byUser: boolean) => void} moved */
  constructor(moved) {
    this.moved = moved;
    this.speed.append(...SPEEDS.map((speed) => new Option("", String(speed))));
    this.playButton.addEventListener("click", () => this.toggle());
    byId("back", HTMLElement).addEventListener("click", () => this.step(-1));
    byId("forward", HTMLElement).addEventListener("click", () => this.step(1));
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
    if (target.matches("textarea, select, [type=number]")) return;
    if (key === ",") this.step(-1);
    if (key === ".") this.step(1);
    // Buttons and the tile have their own use for the space bar.
    if (key === " " && target.matches("body, #stage, #scrubber")) {
      event.preventDefault();
      this.toggle();
    }
  }

  /** @param {Route | null} route */
  load(route) {
    this.route = route?.length ? route : null;
    const length = route?.length ?? 0;
    byId("playback", HTMLFieldSetElement).disabled = !this.route;
    this.scrubber.max = String(length);
    this.speed.value = String(SPEEDS.find((speed) => speed > 1 && speed * SECONDS_TO_WATCH >= length) ?? SPEEDS.at(-1));
    cancelAnimationFrame(this.frame);
    this.frame = this.position = 0;
    this.describe();
  }

  /** Pauses at a state. @param {number} state */
  seek(state) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.moveTo(state);
  }

  /** @param {number} direction */
  step(direction) {
    this.seek(Math.ceil(this.position) + direction);
  }

  toggle() {
    const { route } = this;
    if (this.frame || !route) return this.step(0);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const position = this.position + (Math.min(now - before, 250) / 1000) * Number(this.speed.value);
      before = now;
      this.frame = position < route.length ? requestAnimationFrame(advance) : 0;
      this.moveTo(position, false);
    };
    this.frame = requestAnimationFrame(advance);
    this.moveTo(this.position < route.length ? this.position : 0);
  }

  /** @param {number} position */
  moveTo(position, byUser = true) {
    this.position = Math.max(0, Math.min(position, this.route?.length ?? 0));
    this.describe();
    this.moved(byUser);
  }

  describe() {
    const { route } = this;
    const state = Math.ceil(this.position);
    this.playButton.textContent = say(this.frame ? "pause" : "play");
    this.scrubber.value = String(state);
    const parts = route ? [`${formatNumber(state)} / ${formatNumber(route.length)}`, route.name(state)] : [];
    if (route && state > 0) parts.push(route.describe(state - 1));
    setText("position", parts.join(" · "));
  }

  translate() {
    for (const option of this.speed.options) option.text = say("stepsPerSecond", { speed: Number(option.value) });
    this.describe();
  }
}
