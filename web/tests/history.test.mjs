// One state, one history: undo, Back and reload.
import assert from "node:assert/strict";
import { paste, settled, VIEWER } from "./browser.mjs";
import { LENGTH_212, THREE_STEP_PATH, THREE_STEPS } from "./samples.mjs";
import { clickTile, enter, mazeShown, pageTest, shows, WITH_A_MAZE } from "./session.mjs";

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
  { firefox: true, url: WITH_A_MAZE },
);

pageTest(
  "typing is taken back in bursts",
  async (page) => {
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
  },
  { url: WITH_A_MAZE },
);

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

pageTest(
  "undo and redo put the caret where the text changes, and a typed link stays as typed",
  async (page) => {
    const caret = () => page.evaluate(() => viewer.box.field.selectionStart);
    await enter(page, "W0->E0, E0->W1");
    await page.evaluate(() => viewer.box.field.setSelectionRange(6, 6));
    await page.keyboard.type("->N1");
    await page.keyboard.press("ControlOrMeta+z");
    assert.deepEqual([await textOf(page), await caret()], ["W0->E0, E0->W1", 6]);
    await page.keyboard.press("ControlOrMeta+y");
    assert.equal(await caret(), 10);

    await enter(page, "#v=1&normal=W0S");
    await page.keyboard.type("0.S1W1&ny=N0N1");
    assert.deepEqual([await textOf(page), await mazeShown(page)], ["#v=1&normal=W0S0.S1W1&ny=N0N1", THREE_STEPS]);
  },
  { phone: true, url: WITH_A_MAZE },
);

pageTest(
  "the maze outlasts a visit to the calculator, and nothing stored overrides a link",
  async (page) => {
    await enter(page, THREE_STEPS);
    await page.click("header a");
    await page.waitForSelector("#score");
    await page.click("header a");
    await comesToHold(page, THREE_STEPS);
    assert.match(page.url(), /#v=1&normal=W0S0/);

    // The entry of the tab's history, and so what is stored for it, is that of another maze.
    await page.evaluate((link) => history.replaceState(history.state, "", link), LINK);
    await page.reload();
    await shows(page, "#headline", "Path length 1");
    // A page that crashes stores nothing, so what it stored before is stale.
    await enter(page, LENGTH_212);
    await page.evaluate(() => {
      viewer.tab.flush();
      viewer.tab.store();
      viewer.tab.store = () => {};
    });
    await enter(page, THREE_STEPS);
    await page.waitForURL(/W0S0/);
    await page.reload();
    await shows(page, "#headline", "Path length 3");
  },
  { phone: true },
);

pageTest(
  "the address catches up after the browser has refused to change it",
  async (page) => {
    await page.evaluate((maze) => {
      history.pushState = history.replaceState = () => {
        throw new DOMException("too many calls", "SecurityError");
      };
      viewer.box.enter("W0->W1");
      viewer.box.enter(maze);
      delete history.pushState;
      delete history.replaceState;
    }, THREE_STEPS);
    await shows(page, "#headline", "Path length 3");
    await page.waitForURL(/W0S0/);
  },
  { phone: true },
);
