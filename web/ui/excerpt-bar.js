// The row that moves along a path which is shown in excerpts, and switches to the whole of it.
/* exported ExcerptBar */
"use strict";

class ExcerptBar {
  element = byId("excerpt", HTMLElement);
  earlier = byId("earlier", HTMLButtonElement);
  later = byId("later", HTMLButtonElement);
  whole = byId("whole", HTMLButtonElement);
  /** @type {Scene | null} */
  scene = null;

  /** @param {Playback} playback @param {(excerpt: Excerpt | null) => void} chosen */
  constructor(playback, chosen) {
    /** @param {(excerpt: Excerpt) => bigint} stateIn a state of the excerpt to go to */
    const turn = (stateIn) => {
      const { itinerary, excerpt } = this.scene ?? {};
      const next = itinerary && excerpt && excerptAt(itinerary, stateIn(excerpt));
      if (!next) return;
      playback.seek(next.from);
      chosen(next);
    };
    this.earlier.addEventListener("click", () => turn(({ from }) => from - 1n));
    this.later.addEventListener("click", () => turn(({ to }) => to));
    this.whole.addEventListener("click", () => {
      const { itinerary, excerpt } = this.scene ?? {};
      if (itinerary) chosen(excerpt ? null : excerptAt(itinerary, playback.state));
    });
  }

  /** @param {Scene | null} scene */
  show(scene) {
    this.scene = scene;
    this.element.hidden = !(scene?.itinerary && scene.logarithmic && excerptAt(scene.itinerary, 0n));
    if (!scene?.itinerary) return;
    const { walls, route } = scene.itinerary;
    const { firstWall = 0, lastWall = Infinity } = scene.excerpt ?? {};
    const count = walls.length - 2;
    this.earlier.disabled = firstWall === 0;
    this.later.disabled = lastWall > count;
    this.whole.ariaPressed = String(!scene.excerpt);
    const details = { first: firstWall + 1, last: Math.min(lastWall, count), count };
    setText("walls-shown", say(route.arrives ? "wallsShown" : "wallsOfBeginningShown", details));
  }
}
