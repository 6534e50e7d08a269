// The page at 390 pixels, by touch.
import assert from "node:assert/strict";
import { doubler, CHAOTIC, THREE_STEPS } from "./samples.mjs";
import { enter, give, isInSight, mazeShown, pageTest, PHONE, placeInTile, shows } from "./session.mjs";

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
      await page.evaluate(() => viewer.introduction.show(true));
      assert.deepEqual(await layoutFaults(page), [], language);
      await give(page, `${CHAOTIC} # length about 10^(1.40041e19728)`);
      assert.deepEqual(await layoutFaults(page), [], language);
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
  "a finger that lands beside a terminal picks it, and the tile stays when the introduction goes",
  async (page) => {
    for (const name of ["W0", "W1"]) {
      const { x, y } = await placeInTile(page, "normal", name);
      await page.tap("#tile", { position: { x: x + 19, y } });
    }
    assert.equal(await mazeShown(page), "normal: W0->W1; nx: (none); ny: (none)");
    assert.ok((await page.isHidden("#introduction")) && (await isInSight(page, "#tile")));
  },
  PHONE,
);

pageTest(
  "a tap on a port only offers to remove it, and the verdict stays in sight of the tile",
  async (page) => {
    await enter(page, THREE_STEPS);
    await page.locator("#editor").scrollIntoViewIfNeeded();
    await page.tap("#tile", { position: await placeInTile(page, "normal", "W0->S0") });
    assert.equal(await mazeShown(page), THREE_STEPS);
    await shows(page, "#tile-verdict", "Path length 3");
    await shows(page, "#remove", "Remove W0->S0 from normal");
    await page.tap("#remove");
    await shows(page, "#tile-verdict", "No path");
    for (const part of ["#tile", "#tile-verdict"]) assert.ok(await isInSight(page, part), part);
    assert.ok(await page.isHidden("#remove"));
  },
  PHONE,
);
