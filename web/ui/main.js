// Starts the viewer and wires the page's own controls.
/* exported viewer */
"use strict";

const exampleMenu = byId("examples", HTMLSelectElement);
/** Opening the page leaves its address alone. */
let started = false;
/** Browsers limit how often an address may change, so it waits for a pause in the typing. */
const ADDRESS_DELAY = 350;
let addressTimer = 0;

const viewer = new Viewer((maze) => {
  // The menu names an example only while it is the maze on show.
  exampleMenu.selectedIndex = 1 + EXAMPLES.findIndex((example) => example.maze === mazeText(maze));
  clearTimeout(addressTimer);
  if (started) addressTimer = setTimeout(() => history.replaceState(null, "", fragmentOf(maze)), ADDRESS_DELAY);
});

/** @param {string} id @param {() => void} action */
function onClick(id, action) {
  byId(id, HTMLElement).addEventListener("click", action);
}

attachGestures(viewer.stage);
onClick("zoom-in", () => viewer.stage.zoomBy(ZOOM_STEP));
onClick("zoom-out", () => viewer.stage.zoomBy(1 / ZOOM_STEP));
onClick("fit", () => viewer.stage.moveCamera((camera) => camera.fit()));
onClick("offer", () => viewer.acceptOffer());
onClick("export", () => viewer.exportPng());
onClick("link", () => viewer.input && copyText(location.href.split("#")[0] + fragmentOf(viewer.input.maze)));
for (const name of /** @type {const} */ (["blocks", "motion", "chart"])) {
  byId(`view-${name}`, HTMLElement).addEventListener("change", () => viewer.showView(name));
}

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

exampleMenu.append(...EXAMPLES.map(({ maze }) => new Option("", maze)));
exampleMenu.addEventListener("change", () => viewer.open(exampleMenu.value));

setUpPreferences(() => {
  EXAMPLES.forEach(({ title }, i) => (exampleMenu.options[i + 1].text = sayMessage(title)));
  viewer.refresh();
});

addEventListener("hashchange", () => {
  clearTimeout(addressTimer);
  if (location.hash) viewer.open(location.hash);
});

// `--html` puts its result into the page. A link's maze comes first, so that reloading keeps one's edits.
viewer.open(location.hash || byId("result", HTMLElement).textContent || FIRST_EXAMPLE.maze);
started = true;
