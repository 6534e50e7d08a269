// The page at 390 pixels, by touch.
import assert from "node:assert/strict";
import { doubler } from "./samples.mjs";
import { enter, mazeShown, pageTest, placeInTile } from "./session.mjs";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** What is too small for a finger, off the page, cut short or on top of something else. */
function layoutFaults(page) {
  return page.evaluate(() => {
    const controls = "a, button, select, textarea, summary, input:not([type=radio]), .tabs label";
    const parts = [...document.querySelectorAll(`${controls}, .pane, h1, h2, #facts, #total, #position`)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({ element, name: element.id || element.textContent, box: element.getBoundingClientRect() }));
    return parts.flatMap(({ element, name, box }, i) => {
      const covers = ({ box: other }) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 0.5 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 0.5;
      const faults = parts
        .slice(i + 1)
        .filter(covers)
        .map((other) => `${name} overlaps ${other.name}`);
      if (element.matches(controls) && Math.min(box.width, box.height) < 44) faults.push(`${name} is small`);
      if (box.left < 0 || box.right > 390) faults.push(`${name} is off the page`);
      if (!element.matches("input") && element.scrollWidth > element.clientWidth + 1)
        faults.push(`${name} is cut short`);
      return faults;
    });
  });
}

pageTest(
  "every control is large enough and nothing overlaps, in both languages",
  async (page) => {
    for (const language of ["en", "ja"]) {
      await enter(page, doubler(100).maze);
      await page.waitForFunction(() => viewer.panel.explanation);
      assert.deepEqual(await layoutFaults(page), [], language);
      await enter(page, "W0->W1, W0->E0, E0->W1\n(0,1,E0) -> (1,1,E0) -> (0,1,E1)\nPath length: 7");
      assert.deepEqual(await layoutFaults(page), [], language);
      await page.tap("#language");
    }
  },
  PHONE,
);

pageTest(
  "a finger that lands beside a terminal picks it",
  async (page) => {
    await enter(page, "");
    for (const name of ["W0", "W1"]) {
      const { x, y } = await placeInTile(page, "normal", name);
      await page.tap("#tile", { position: { x: x + 19, y } });
    }
    assert.equal(await mazeShown(page), "normal: W0->W1; nx: (none); ny: (none)");
  },
  PHONE,
);
