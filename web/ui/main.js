// Starts the viewer and wires the page's own controls.
/* exported viewer */
"use strict";

const viewer = new Viewer();

/** @param {string} id @param {() => void} action */
function onClick(id, action) {
  byId(id, HTMLElement).addEventListener("click", action);
}

attachGestures(viewer.stage);
onClick("zoom-in", () => viewer.stage.zoomBy(ZOOM_STEP));
onClick("zoom-out", () => viewer.stage.zoomBy(1 / ZOOM_STEP));
onClick("fit", () => viewer.stage.moveCamera((camera) => camera.fit()));
onClick("close-up", () => viewer.stage.closeUp());
onClick("logarithmic", () => viewer.switchAxes());
onClick("follow", () => viewer.stage.setFollowing(!viewer.stage.following));
onClick("offer", () => viewer.acceptOffer());
onClick("export", () => viewer.exportPng());
onClick("link", () => viewer.copyLink());
onClick("save", () => viewer.saveMaze());
onClick("copy-command", () => copyText(byId("command", HTMLElement).textContent ?? ""));
onClick("try-first", () => {
  viewer.openExample(FIRST_EXAMPLE.maze);
  viewer.playback.toggle();
  viewer.stage.element.focus();
});
onClick("try-record", () => viewer.openExample(RECORDS.find(({ nterm }) => nterm === 6)?.maze ?? ""));
onClick("undo", () => viewer.revisit("undo"));
onClick("redo", () => viewer.revisit("redo"));
for (const name of /** @type {const} */ (["blocks", "motion", "chart"])) {
  byId(`view-${name}`, HTMLElement).addEventListener("change", () => viewer.showView(name));
}

// The box's own history knows only of typing, so the page's takes its place, by keys and in the browser's menu.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  if (event.target === viewer.playback.field) return;
  event.preventDefault();
  viewer.revisit(key === "y" || event.shiftKey ? "redo" : "undo");
});
viewer.box.field.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  viewer.revisit(event.inputType === "historyUndo" ? "undo" : "redo");
});

/** The small chart is a second scrubber. @param {PointerEvent} event */
function scrub(event) {
  const { view, element } = viewer.strip;
  if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
  if (view instanceof ChartView && element.hasPointerCapture(event.pointerId)) {
    viewer.playback.seek(view.stateAt(event.offsetX));
  }
}
viewer.strip.element.addEventListener("pointerdown", scrub);
viewer.strip.element.addEventListener("pointermove", scrub);

setUpPreferences(() => viewer.refresh());
viewer.start();
