// The tile on the page, where ports are added and removed by mouse, touch or keys.
/* exported Editor */
"use strict";

/** How far from a terminal a finger may land, and how far the clicks of a double click may lie apart, in pixels. */
const FINGER_REACH = 22;
const DOUBLE_CLICK_REACH = 8;

/** @param {Target} one @param {Target | null} other */
function sameTarget(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

class Editor {
  element = byId("tile", HTMLElement);
  ntermField = byId("nterm", HTMLInputElement);
  removeButton = byId("remove", HTMLButtonElement);
  /** @type {Scene | null} */
  scene = null;
  /** @type {TileView | null} */
  view = null;
  /** Under the pointer, or chosen with the keys. @type {Target | null} */
  aimed = null;
  /** The first end of the port being added. @type {{block: number, terminal: number} | null} */
  source = null;
  /** The port that a finger has touched. It may have meant something else, so a button removes it. @type {Port | null} */
  touched = null;
  /** The terminal that was pressed last, and where the pointer is once it has left that. @type {{from: Target, to?: number[]} | null} */
  drag = null;
  lastClick = { x: Infinity, y: Infinity };
  byTouch = false;

  /** @param {Playback} playback @param {(maze: Maze, nterm: number) => void} edited */
  constructor(playback, edited) {
    const { element } = this;
    this.playback = playback;
    this.edited = edited;
    const [picture, cursor] = element.querySelectorAll("canvas");
    this.picture = picture;
    this.cursor = cursor;
    new ResizeObserver(() => this.redraw()).observe(element);
    element.addEventListener("pointerdown", (event) => this.beginDrag(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.endDrag(event));
    element.addEventListener("pointercancel", () => this.drag?.to && this.pick(null));
    // A finger that starts on a terminal draws a port, and any other scrolls the page.
    element.addEventListener("touchmove", (event) => this.drag && event.preventDefault(), { passive: false });
    element.addEventListener("pointerleave", () => this.aim(null));
    element.addEventListener("blur", () => this.pick(null));
    element.addEventListener("click", (event) => this.click(event));
    element.addEventListener("keydown", (event) => this.press(event));
    this.removeButton.addEventListener("click", () => this.touched && this.remove(this.touched));
    this.ntermField.addEventListener("change", () => this.resize(this.ntermField.valueAsNumber));
  }

  /** @param {Scene} scene */
  show(scene) {
    // A verdict that arrives for the same maze must not interrupt an edit.
    if (scene.maze !== this.scene?.maze) {
      this.source = this.touched = null;
      if (this.aimed && !("terminal" in this.aimed)) this.aimed = null;
      this.ntermField.max = String(Math.max(MAX_SHOWN_NTERM, scene.nterm));
      this.ntermField.value = String(scene.nterm);
    }
    this.scene = scene;
    this.redraw();
  }

  /** A finger that is adding a port can only mean a terminal. @param {MouseEvent} event */
  under({ offsetX, offsetY }, terminalsOnly = this.byTouch && this.source !== null) {
    return this.view?.targetAt(offsetX, offsetY, this.byTouch ? FINGER_REACH : 0, terminalsOnly) ?? null;
  }

  /** @param {PointerEvent} event */
  beginDrag(event) {
    this.byTouch = event.pointerType === "touch";
    const from = event.button === 0 ? this.under(event, true) : null;
    this.drag = from && { from };
    if (from) this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag } = this;
    const pressed = drag && this.element.hasPointerCapture(event.pointerId);
    if (pressed && "terminal" in drag.from && (drag.to || !sameTarget(drag.from, this.under(event, true)))) {
      [this.source, this.touched, drag.to] = [drag.from, null, [event.offsetX, event.offsetY]];
    }
    this.aim(this.under(event));
  }

  /** @param {PointerEvent} event */
  endDrag(event) {
    const target = this.under(event, true);
    if (this.drag?.to) this.pick(this.newPort(target) && target);
  }

  /** A double click is one click. @param {MouseEvent} event */
  click(event) {
    const distance = Math.hypot(event.offsetX - this.lastClick.x, event.offsetY - this.lastClick.y);
    this.lastClick = { x: event.offsetX, y: event.offsetY };
    if (this.drag?.to || (event.detail > 1 && distance <= DOUBLE_CLICK_REACH)) return;
    const target = this.under(event);
    this.touched = this.byTouch && target && !("terminal" in target) ? target : null;
    this.pick(this.touched ? null : target);
  }

  /** @param {Port} removed */
  remove(removed) {
    this.change(this.scene?.maze.ports.filter((port) => !samePort(port, removed)) ?? []);
  }

  /** @param {Port[]} ports */
  change(ports, nterm = this.scene?.nterm ?? 2) {
    if (this.scene) this.edited(makeMaze(this.scene.maze.fourBlock, ports), nterm);
  }

  /** Fewer terminals take their ports with them. @param {number} nterm */
  resize(nterm) {
    if (!this.scene) return;
    if (!this.ntermField.reportValidity()) return;
    const fits = (/** @type {Port} */ port) => Math.max(indexOf(port.from), indexOf(port.to)) < nterm;
    this.change(this.scene.maze.ports.filter(fits), nterm);
  }

  /** The port that a click on the target would add. @param {Target | null} target @returns {Port | null} */
  newPort(target) {
    const { source } = this;
    if (!source || !target || !("terminal" in target)) return null;
    if (source.block !== target.block || source.terminal === target.terminal) return null;
    return { block: source.block, from: source.terminal, to: target.terminal };
  }

  /** @param {Target | null} target */
  pick(target) {
    const ports = this.scene?.maze.ports ?? [];
    const added = this.newPort(target);
    if (added) {
      this.change([...ports, added]);
    } else if (target && "terminal" in target) {
      this.source = this.source?.block === target.block ? null : target;
    } else if (target && !this.source) {
      this.remove(target);
    } else {
      this.source = null;
    }
    this.aim(target && "terminal" in target ? target : null);
  }

  /** @param {Target | null} target */
  aim(target) {
    // While a port is being added, only terminals are of interest.
    this.aimed = this.source && target && !("terminal" in target) ? null : target;
    this.element.classList.toggle("aiming", this.aimed !== null);
    this.redrawCursor();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.drag = null;
    const direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (direction) {
      const { source, aimed } = this;
      const all = this.view?.targets() ?? [];
      const targets = source ? all.filter((target) => "terminal" in target && target.block === source.block) : all;
      const now = targets.findIndex((target) => sameTarget(target, aimed));
      this.aim(targets.at((now < 0 ? Math.min(direction, 0) : now + direction) % targets.length) ?? null);
    } else if (event.key === "Enter" || event.key === " ") this.pick(this.aimed);
    else if (event.key === "Escape") this.pick(null);
    else return;
    event.preventDefault();
  }

  /** @returns {Message} */
  hint() {
    const { source, aimed } = this;
    const added = this.newPort(aimed);
    if (added) return ["addPort", { name: portName(added), block: BLOCKS[added.block] }];
    if (source) return ["pickTarget", { name: terminalName(source.terminal), block: BLOCKS[source.block] }];
    if (!aimed && this.scene?.maze.ports.length === 0) return ["firstPortHint"];
    if (!aimed) return [this.scene?.layout.complete ? "tileHint" : "tileCrowded"];
    if ("terminal" in aimed) return ["startPort", { name: terminalName(aimed.terminal), block: BLOCKS[aimed.block] }];
    return ["removePort", { name: portName(aimed), block: BLOCKS[aimed.block] }];
  }

  redraw() {
    if (!this.scene) return;
    const size = this.element.clientWidth;
    this.view = new TileView(this.scene, size);
    this.view.draw(blankPen(this.picture, size, size), currentPalette());
    this.redrawCursor();
  }

  redrawCursor() {
    const { view, source, aimed, touched, drag, playback } = this;
    if (!view) return;
    const [pen, palette] = [blankPen(this.cursor, view.size, view.size), currentPalette()];
    if (playback.route && !source) view.drawCursor(pen, palette, playback.route, playback.state);
    if (!source && this.scene?.maze.ports.length === 0) view.invite(pen, palette);
    if (source && drag?.to && !this.newPort(aimed)) view.drawDrag(pen, palette, source, drag.to);
    if (touched) view.highlight(pen, palette, touched, palette.danger);
    if (source) view.highlight(pen, palette, source, palette.x);
    if (aimed)
      view.highlight(pen, palette, this.newPort(aimed) ?? aimed, "terminal" in aimed ? palette.x : palette.danger);
    setText("tile-hint", touched ? "" : sayMessage(this.hint()));
    setText("remove", touched ? say("removePort", { name: portName(touched), block: BLOCKS[touched.block] }) : "");
  }
}
