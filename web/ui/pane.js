// A view on the page. The picture and the playback cursor have a canvas each, so that playing redraws only the cursor.
/* exported Pane */
"use strict";

/** @typedef {BlockView | MotionView | ChartView} View */

const REST_MILLISECONDS = 200;
/** In pixels to a block. */
const CLING_BELOW = 48;

class Pane {
  /** @type {View | null} */
  view = null;
  stale = false;
  frame = 0;
  /** Runs while the picture is being moved, and is drawn with less care. */
  restTimer = 0;
  /** Whether the camera keeps the current state in sight. Moving it by hand ends that. */
  following = true;

  /** @param {HTMLElement} element @param {Playback} playback */
  constructor(element, playback) {
    this.element = element;
    this.playback = playback;
    const [picture, cursor] = element.querySelectorAll("canvas");
    this.picture = picture;
    this.cursor = cursor;
    new ResizeObserver(() => this.redraw()).observe(element);
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    view.camera.resize(this.element.clientWidth, this.element.clientHeight);
    this.redraw();
  }

  redraw() {
    this.stale = true;
    this.redrawCursor();
  }

  redrawCursor() {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  /** The user moves the camera. @param {(camera: Camera) => void} change */
  moveCamera(change) {
    this.shiftCamera(change);
    this.setFollowing(!this.view?.camera.moved);
  }

  /** @param {boolean} following */
  setFollowing(following) {
    this.following = following;
    byId("follow", HTMLElement).ariaPressed = String(following);
    this.follow();
  }

  /** @param {(camera: Camera) => void} change */
  shiftCamera(change) {
    if (!this.view) return;
    change(this.view.camera);
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = 0;
      this.redraw();
    }, REST_MILLISECONDS);
    this.redraw();
  }

  /** Zooms about the current state if it is in sight: the middle of the canvas is often empty grid. @param {number} factor */
  zoomBy(factor) {
    const { view, element } = this;
    const { route, position } = this.playback;
    if (route && view && !view.camera.hides(...view.locate(route, position))) this.zoomAbout(factor, route, position);
    else this.zoomAt(factor, element.clientWidth / 2, element.clientHeight / 2);
  }

  /** Zooming clings to a path near by, which no hand could hold through sixty doublings. @param {number} factor @param {number} x @param {number} y */
  zoomAt(factor, x, y) {
    const { view } = this;
    const { route } = this.playback;
    const clings = factor > 1 && view instanceof MapView && Math.min(...view.camera.blockSize(x, y)) < CLING_BELOW;
    const state = clings ? view.stateAt(x, y) : null;
    if (route && state !== null) this.zoomAbout(factor, route, positionOf(state));
    else this.moveCamera((camera) => camera.zoomBy(factor, x, y));
  }

  /** The point stays exactly where it is. @param {number} factor @param {FoldedRoute} route @param {Position} position */
  zoomAbout(factor, route, position) {
    const { view } = this;
    if (!view) return;
    const [[x, y], [u, v]] = [view.locate(route, position), view.walker(route, position)];
    this.moveCamera((camera) => {
      camera.zoomBy(factor, x, y);
      camera.place(u, v, x, y);
    });
  }

  /** Goes to the state at a point of the canvas, if there is one. @param {number} x @param {number} y */
  choose(x, y) {
    const state = this.view?.stateAt(x, y) ?? null;
    if (state !== null) this.playback.seek(state);
  }

  /** Shows the single steps about the current state. */
  closeUp() {
    const { route, position } = this.playback;
    const [x, y] = (route && this.view?.walker(route, position)) ?? [0n, 0n];
    // Large enough for the names of the terminals, unless they are very many.
    const size = Math.max(100, Math.min(19 / (this.view?.scene.layout.spacing ?? 1), 330));
    this.shiftCamera((camera) => camera.closeUp(x, y, size));
    this.setFollowing(true);
  }

  /** Keeps the current state in sight. */
  follow() {
    const { view } = this;
    const { route, position } = this.playback;
    if (route && this.following && view?.camera.moved) {
      const [[x, y], [u, v]] = [view.locate(route, position), view.walker(route, position)];
      if (view.camera.hides(x, y)) this.shiftCamera((camera) => camera.place(u, v));
    }
    this.redrawCursor();
  }

  paint() {
    this.frame = 0;
    const { view, playback } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!view || width === 0) return;
    if (this.stale) {
      this.stale = false;
      view.camera.resize(width, height);
      view.draw(blankPen(this.picture, width, height), currentPalette(), this.restTimer === 0);
    }
    const pen = blankPen(this.cursor, width, height);
    if (playback.route) view.drawCursor(pen, currentPalette(), playback.route, playback.position);
  }
}
