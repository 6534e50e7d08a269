// A view on the page. The picture and the playback cursor have a canvas each, so that playing redraws only the cursor.
/* exported Pane */
"use strict";

/** @typedef {BlockView | MotionView | ChartView} View */

const REST_MILLISECONDS = 200;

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
    const { route, position } = this.playback;
    const [x, y] = (route && this.view?.locate(route, position)) ?? [-1, -1];
    this.moveCamera((camera) => (camera.hides(x, y) ? camera.zoomBy(factor) : camera.zoomBy(factor, x, y)));
  }

  /** Keeps the current state in sight. */
  follow() {
    const { route, position } = this.playback;
    if (route && this.following && this.view?.camera.moved) {
      const [x, y] = this.view.locate(route, position);
      if (this.view.camera.hides(x, y)) this.shiftCamera((camera) => camera.centre(x, y));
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
