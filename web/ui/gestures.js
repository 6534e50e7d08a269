// Pan and zoom by mouse, touch and keys.
/* exported attachGestures, ZOOM_STEP */
"use strict";

const ZOOM_STEP = 1.5;
const PAN_STEP = 60;
/** A pointer that travels fewer pixels has clicked. */
const LEAST_DRAG = 5;

/** @type {Record<string, (pane: Pane) => void>} */
const CAMERA_KEYS = {
  ArrowLeft: (pane) => pane.moveCamera((camera) => camera.pan(PAN_STEP, 0)),
  ArrowRight: (pane) => pane.moveCamera((camera) => camera.pan(-PAN_STEP, 0)),
  ArrowUp: (pane) => pane.moveCamera((camera) => camera.pan(0, PAN_STEP)),
  ArrowDown: (pane) => pane.moveCamera((camera) => camera.pan(0, -PAN_STEP)),
  "+": (pane) => pane.zoomBy(ZOOM_STEP),
  "=": (pane) => pane.zoomBy(ZOOM_STEP),
  "-": (pane) => pane.zoomBy(1 / ZOOM_STEP),
  1: (pane) => pane.closeUp(),
  0: (pane) => pane.moveCamera((camera) => camera.fit()),
};

/** @param {Pane} pane */
function attachGestures(pane) {
  const { element } = pane;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travelled = 0;
  /** The middle of the fingers, and how far apart two of them are. */
  const grip = () => {
    const [[x0, y0], [x1, y1] = [x0, y0]] = pointers.values();
    return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, spread: Math.hypot(x1 - x0, y1 - y0) };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travelled = pointers.size ? Infinity : 0;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    pane.moveCamera((camera) => camera.pan(after.x - before.x, after.y - before.y));
    if (before.spread && after.spread) pane.zoomAt(after.spread / before.spread, after.x, after.y);
  });
  element.addEventListener("click", (event) => travelled < LEAST_DRAG && pane.choose(event.offsetX, event.offsetY));
  element.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("dblclick", (event) => pane.zoomAt(2, event.offsetX, event.offsetY));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const factor = 2 ** Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 80 : 300)));
      pane.zoomAt(factor, event.offsetX, event.offsetY);
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(CAMERA_KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    CAMERA_KEYS[event.key](pane);
  });
}
