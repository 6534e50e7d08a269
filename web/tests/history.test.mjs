// One state, one history: undo, Back and reload.
import assert from "node:assert/strict";
import { paste, settled, VIEWER } from "./browser.mjs";
import { LENGTH_212, THREE_STEP_PATH, THREE_STEPS } from "./samples.mjs";
import { clickTile, enter, pageTest, shows } from "./session.mjs";

const HALF_A_MAZE = "normal: W0->S0, S1->";
const LINK = "#v=1&normal=W0W1";

const textOf = (page) => page.inputValue("#text");
const comesToHold = (page, text) =>
  page.waitForFunction((text) => document.querySelector("#text")?.value === text, text);

pageTest(
  "every kind of change can be taken back, and made again",
  async (page) => {
    assert.ok(await page.isDisabled("#undo"));
    const texts = [await textOf(page)];
    for (const change of [
      () => paste(page, `${THREE_STEPS}\n${THREE_STEP_PATH}`),
      () => clickTile(page, "ny", "N0->N1"),
      () => enter(page, ""),
      () => page.keyboard.insertText(HALF_A_MAZE),
      () => page.selectOption("#examples", { index: 2 }),
      () => page.setInputFiles("#file", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(LENGTH_212) }),
      () => page.evaluate((link) => void (location.hash = link), LINK),
    ]) {
      await change();
      await page.waitForFunction((before) => viewer.box.field.value !== before, texts.at(-1));
      texts.push(await textOf(page));
    }
    await page.focus("#text");
    for (const text of texts.toReversed().slice(1)) {
      await page.keyboard.press("ControlOrMeta+z");
      assert.equal(await textOf(page), text);
    }
    await shows(page, "#headline", "Path length 25");
    for (const text of texts.slice(1)) {
      await page.click("#redo");
      assert.equal(await textOf(page), text);
    }
    assert.ok(await page.isDisabled("#redo"));
  },
  { firefox: true },
);

pageTest("typing is taken back in bursts", async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.fill("#text", "W0->E0");
  await page.keyboard.type(", E0->W1");
  await page.clock.runFor(1500);
  await page.keyboard.type(", N0");
  for (const text of ["W0->E0, E0->W1", "W0->E0"]) {
    await page.click("#undo");
    assert.equal(await textOf(page), text);
  }
});

pageTest(
  "reload keeps half a maze, a pasted path, and what can be undone",
  async (page) => {
    const withPath = `normal: W0->S0, S1->W1, W0->W1; ny: N0->N1\n${THREE_STEP_PATH}`;
    await paste(page, withPath);
    await page.reload();
    await settled(page);
    await shows(page, "#remark", /the shortest path has length 1/);
    await page.fill("#text", "normal:");
    await page.keyboard.insertText(" W0->");
    await page.reload();
    assert.equal(await textOf(page), "normal: W0->");
    await page.click("#undo");
    await page.click("#undo");
    assert.equal(await textOf(page), withPath);
  },
  { firefox: true },
);

pageTest("Back returns to the text before an example, a link or another page", async (page) => {
  await enter(page, HALF_A_MAZE);
  for (const leave of [
    () => page.selectOption("#examples", { index: 3 }),
    () => page.goto(VIEWER + LINK),
    () => page.click("header a").then(() => page.waitForSelector("#score")),
  ]) {
    await leave();
    await page.waitForFunction((text) => document.querySelector("#text")?.value !== text, HALF_A_MAZE);
    await page.goBack();
    await comesToHold(page, HALF_A_MAZE);
  }
});
