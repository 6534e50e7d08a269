// The introduction, and the menu of examples and records.
import assert from "node:assert/strict";
import { records } from "./browser.mjs";
import "./model.mjs";
import { isInSight, mazeShown, pageTest, shows } from "./session.mjs";

pageTest(
  "an empty page tells what the game is, until there is a maze, and again on request",
  async (page) => {
    assert.ok(await isInSight(page, "#introduction h2"));
    await shows(page, "#introduction", /shortest path is as long as can be/);
    await page.click("#language");
    await shows(page, "#introduction", /最短経路ができるだけ長い/);
    const marksBothEnds = await page.locator("#introduction canvas").evaluateAll((canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const hexOf = (pixel) => [0, 8, 16].map((shift) => ((pixel >> shift) & 255).toString(16).padStart(2, "0"));
        const colours = [...new Set(new Uint32Array(data.buffer))].map((pixel) => `#${hexOf(pixel).join("")}`);
        return [currentPalette().start, currentPalette().goal].every((colour) => colours.includes(colour));
      }),
    );
    assert.deepEqual(marksBothEnds, [true, true]);

    await page.click("#try-first");
    await page.waitForFunction(() => viewer.playback.state > 0n);
    assert.ok((await page.isHidden("#introduction")) && (await isInSight(page, "#stage")));
    await page.reload();
    assert.ok(await page.isHidden("#introduction"));
    await page.click("#introduce");
    assert.ok(await isInSight(page, "#introduction h2"));
    await page.click("#dismiss");
    await shows(page, "#headline:visible", "経路長 16");
  },
  { phone: true },
);

pageTest(
  "the menu has every record, none cut off, and each opens at once with its length and a picture",
  async (page) => {
    const listed = new Map(records().map(({ maze, length }) => [maze, StatedLength.of(length)]));
    const options = await page.evaluate(() =>
      [...viewer.menu.element.options].slice(2).map(({ value, text }) => ({ value, text })),
    );
    assert.deepEqual(
      options.slice(2).map(({ value }) => value),
      [...listed.keys()],
      "run `npm run records`",
    );
    for (const { value, text } of options) {
      const { headline, spare } = await page.evaluate((value) => {
        const menu = viewer.menu.element;
        Object.assign(menu, { value }).dispatchEvent(new Event("change"));
        const pen = penOf(document.createElement("canvas"));
        pen.font = getComputedStyle(menu).font;
        const spare = menu.clientWidth - pen.measureText(menu.selectedOptions[0].text).width;
        return { headline: document.getElementById("headline").textContent, spare };
      }, value);
      await page.waitForFunction(() => viewer.scene.route);
      const length = listed.get(value);
      assert.equal(await mazeShown(page), value);
      if (length) assert.equal(headline, `Path length ${length.vast ? "about " : ""}${length.short}`);
      else await shows(page, "#headline", `Path ${/length .*/.exec(text)}`);
      assert.ok(spare > 40, text);
    }
  },
  { phone: true },
);
