// Walking the path: play, pause, steps, walls, speed, the scrubber and the field for a step's number.
/* exported Playback, positionOf, speedsFor */
"use strict";

/** The step that is being taken, or was taken last, and how much of it. @typedef {{step: bigint, share: number}} Position */
/** So many steps or walls in a second. @typedef {{of: "steps" | "walls", count: bigint}} Speed */

/** The speed is at first the slowest at which the whole path takes no longer than this. */
const SECONDS_TO_WATCH = 40n;
/** Playback counts millionths of a step. */
const PARTS_OF_A_STEP = 1_000_000n;
/** The scrubber has a notch for every step up to this length. */
const NOTCHES = 100_000;

/** @param {bigint} state @returns {Position} */
function positionOf(state) {
  return state > 0n ? { step: state - 1n, share: 1 } : { step: 0n, share: 0 };
}

/** 1, 3, 10, 30, … and then larger and larger powers of ten, until one takes a few seconds. @param {Speed["of"]} of @param {bigint} total @returns {Speed[]} */
function speedsFor(of, total) {
  const counts = [1n, 3n, 10n];
  const stride = 10n ** BigInt(Math.ceil(String(total).length / 8));
  for (let count = 10n; count * 4n < total; counts.push(count)) {
    count = count >= 100_000n ? count * stride : count % 3n ? 3n * count : (count / 3n) * 10n;
    count = lesser(count, 10n ** BigInt(String(total).length - 1));
    if (count <= counts[counts.length - 1]) break;
  }
  return counts.map((count) => ({ of, count }));
}

class Playback {
  /** @type {FoldedRoute | null} */
  route = null;
  /** With the start and the goal. @type {Wall[]} */
  walls = [];
  /** Maps steps to the scrubber, from 0 to 1. @type {Axis} */
  axis = axisOver(0n, 1n, 0, 1, false);
  /** @type {Speed[]} */
  speeds = [];
  /** How far the walker has come, in parts of a step. */
  parts = 0n;
  /** The animation frame that is due, while playing. */
  frame = 0;
  /** What is being typed in the field, which must not be written over. @type {string | null} */
  typed = null;
  playButton = byId("play", HTMLButtonElement);
  scrubber = byId("scrubber", HTMLInputElement);
  field = byId("step", HTMLInputElement);
  speed = byId("speed", HTMLSelectElement);

  /** @param {(byUser: boolean) => void} moved */
  constructor(moved) {
    this.moved = moved;
    this.playButton.addEventListener("click", () => this.toggle());
    byId("back", HTMLElement).addEventListener("click", () => this.step(-1n));
    byId("forward", HTMLElement).addEventListener("click", () => this.step(1n));
    byId("wall-back", HTMLElement).addEventListener("click", () => this.jump(-1));
    byId("wall-forward", HTMLElement).addEventListener("click", () => this.jump(1));
    this.scrubber.addEventListener("input", () => this.seek(this.scrubbedState()));
    this.field.addEventListener("focus", () => {
      this.step(0n);
      this.field.select();
    });
    this.field.addEventListener("input", () => this.followField());
    this.field.addEventListener("keydown", ({ key }) => key === "Enter" && this.readField());
    this.field.addEventListener("change", () => this.readField());
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** The state that the walker is at, or on its way to. */
  get state() {
    return (this.parts + PARTS_OF_A_STEP - 1n) / PARTS_OF_A_STEP;
  }

  /** @returns {Position} */
  get position() {
    const { step } = positionOf(this.state);
    return { step, share: Number(this.parts - step * PARTS_OF_A_STEP) / Number(PARTS_OF_A_STEP) };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
    if (target.matches("textarea, select, #nterm, #step")) return;
    if (key === "," || key === ".") this.step(key === "," ? -1n : 1n);
    if (key === "<" || key === ">") this.jump(key === "<" ? -1 : 1);
    // Buttons and the tile have their own use for the space bar.
    if (key === " " && target.matches("body, #stage, #scrubber")) {
      event.preventDefault();
      this.toggle();
    }
  }

  /** @param {Scene} scene @param {boolean} sameRun whether the walker stays where it is */
  load({ route, itinerary, excerpt, logarithmic }, sameRun) {
    const walls = itinerary?.walls ?? [];
    const length = route?.length ?? 0n;
    const [sameRoute, chosenSpeed] = [route === this.route, this.speed.value];
    [this.route, this.walls] = [length ? route : null, walls];
    this.axis = axisOver(0n, length || 1n, 0, 1, logarithmic);
    byId("playback", HTMLElement).classList.toggle("long", length > 1e6);
    byId("playback", HTMLFieldSetElement).disabled = !this.route;
    this.scrubber.max = String(logarithmic || length > NOTCHES ? NOTCHES : length);
    this.parts = lesser(this.parts, length * PARTS_OF_A_STEP);
    if (!sameRun) {
      cancelAnimationFrame(this.frame);
      [this.frame, this.parts, this.typed] = [0, 0n, null];
    }
    if (!sameRoute) {
      const wallsShown = excerpt ? excerpt.lastWall - excerpt.firstWall : walls.length;
      // Where the counters grow by factors, any even pace would pass all but the last few walls in an instant.
      const [of, total] = logarithmic ? ["walls", BigInt(wallsShown)] : ["steps", length];
      this.speeds = [...speedsFor("steps", length), ...speedsFor("walls", BigInt(walls.length))];
      this.speed.replaceChildren(...this.speeds.map(({ of, count }) => new Option("", `${count} ${of}`)));
      const slowest = of === "steps" ? 3n : 1n;
      this.speed.selectedIndex = this.speeds.findIndex(
        (speed) => speed.of === of && speed.count >= slowest && speed.count * SECONDS_TO_WATCH >= total,
      );
      if (sameRun) for (const option of this.speed.options) option.selected ||= option.value === chosenSpeed;
    }
    this.translate();
  }

  scrubbedState() {
    const { scrubber, axis, route } = this;
    const share = scrubber.valueAsNumber / Number(scrubber.max);
    return share === 1 && route ? route.length : wholeOf(axis.valueAt(share) + fine(0n, 0.5));
  }

  /** Goes to the step as it is being typed. */
  followField() {
    const state = readWhole(this.field.value);
    this.field.setCustomValidity("");
    this.typed = this.field.value;
    if (state !== null && state <= (this.route?.length ?? 0n)) this.seek(state, this.typed);
  }

  readField() {
    const [state, length] = [readWhole(this.field.value), this.route?.length ?? 0n];
    if (state !== null && state <= length) return this.seek(state);
    this.field.setCustomValidity(say("stepRule", { length }));
    this.field.reportValidity();
  }

  /** Pauses at a state. @param {bigint} state @param {string | null} typed what the field keeps for it */
  seek(state, typed = null) {
    this.typed = typed;
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.moveTo(state * PARTS_OF_A_STEP);
  }

  /** @param {bigint} steps */
  step(steps) {
    this.seek(this.state + steps);
  }

  /** To the next wall, or the one before. @param {number} direction */
  jump(direction) {
    const { walls, state } = this;
    const before = countWhile(walls, ({ step }) => (direction > 0 ? step <= state : step < state));
    this.seek(walls[direction > 0 ? before : before - 1]?.step ?? state);
  }

  /** Where the walker will be after so many millionths of a second. @param {bigint} time */
  partsAfter(time) {
    const { walls, parts } = this;
    const { of, count } = this.speeds[this.speed.selectedIndex];
    if (of === "steps") return parts + count * time;
    const last = countWhile(walls, ({ step }) => step * PARTS_OF_A_STEP <= parts) - 1;
    const gapAfter = (/** @type {number} */ i) => (walls[i + 1] ? walls[i + 1].step - walls[i].step : 1n);
    // Parts of the way from wall to wall.
    const along = (parts - walls[last].step * PARTS_OF_A_STEP) / gapAfter(last) + count * time;
    const next = Math.min(walls.length - 1, last + Number(along / PARTS_OF_A_STEP));
    return walls[next].step * PARTS_OF_A_STEP + (along % PARTS_OF_A_STEP) * gapAfter(next);
  }

  toggle() {
    if (this.frame || !this.route) return this.step(0n);
    // The whole path may take the place of its beginning meanwhile.
    const end = () => (this.route?.length ?? 0n) * PARTS_OF_A_STEP;
    this.typed = null;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const parts = this.partsAfter(BigInt(Math.round(1000 * Math.min(now - before, 250))));
      before = now;
      this.frame = parts < end() ? requestAnimationFrame(advance) : 0;
      this.moveTo(parts, false);
    };
    this.frame = requestAnimationFrame(advance);
    this.moveTo(this.parts < end() ? this.parts : 0n);
  }

  /** @param {bigint} parts */
  moveTo(parts, byUser = true) {
    this.parts = clamp(parts, 0n, (this.route?.length ?? 0n) * PARTS_OF_A_STEP);
    this.describe();
    this.moved(byUser);
  }

  describe() {
    const { route, state, scrubber, field } = this;
    this.playButton.textContent = say(this.frame ? "pause" : "play");
    // Several notches may be one state, and the keys must get past them.
    if (route && this.scrubbedState() !== state)
      scrubber.value = String(Math.round(this.axis.at(state) * Number(scrubber.max)));
    if (this.typed === null) {
      field.value = formatExact(state);
      field.setCustomValidity("");
    }
    const parts = route ? [route.name(state)] : [];
    if (route && state > 0n) parts.push(route.describe(state - 1n));
    setText("total", route ? `/ ${formatNumber(route.length)}${route.beginning ? "+" : ""}` : "");
    setText("position", elided(parts.join(" · ")));
    byId("position", HTMLElement).title = route?.name(state) ?? "";
  }

  translate() {
    this.speeds.forEach(({ of, count }, i) => {
      const speed = count < 1_000_000n ? count : `1e${String(count).length - 1}`;
      const one = say("onePerSecond", { what: [of === "steps" ? "aStep" : "aWall"] });
      this.speed.options[i].text = count === 1n ? one : say(`${of}PerSecond`, { speed });
    });
    this.describe();
  }
}
