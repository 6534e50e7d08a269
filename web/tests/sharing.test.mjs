// Links, pictures, `--html`, themes and languages; and that users' text stays text in all of them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { binary, settled, VIEWER } from "./browser.mjs";
import { CHAOTIC, doubler, FOUR_BLOCK, LENGTH_212, ENDLESS, THREE_STEPS } from "./samples.mjs";
import { clipboard, colourAt, enter, mazeShown, pageTest, scratch, shows, WITH_A_MAZE } from "./session.mjs";

/** Links of version 1, which must open for ever. */
const LINKS = [
  ["#v=1&normal=W0S0.S1W1&ny=N0N1", THREE_STEPS],
  ["#v=1&normal=&ny=W0C0.C0W1&zero=E1W1.W0E0", FOUR_BLOCK],
  ["#v=1&normal=&zero=", "normal: (none); nx: (none); ny: (none); zero: (none)"],
];
const MARKUP = "</script><img/src=x/onerror=alert(1)>";

async function open(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await settled(page);
}

async function openResult(page, args) {
  const file = path.join(scratch, "result.html");
  binary([...args, "--html", file]);
  await open(page, pathToFileURL(file).href);
}

pageTest("the link holds the maze", async (page) => {
  assert.equal(page.url(), VIEWER);
  for (const [fragment, maze] of LINKS) {
    await enter(page, maze);
    await page.click("#link");
    await page.getByText("Copied").waitFor();
    assert.equal(await clipboard(page), VIEWER + fragment);
    await page.waitForURL((url) => url.hash === fragment);
    await open(page, VIEWER + fragment);
    assert.equal(await mazeShown(page), maze);
  }
  await page.goto(VIEWER + LINKS[0][0]);
  await page.getByRole("status").getByText("Path length 3", { exact: true }).waitFor();
  await enter(page, `https://example.org/index.html${LINKS[1][0]}`);
  assert.equal(await mazeShown(page), FOUR_BLOCK);
});

pageTest("a maze too long for an address gets a file instead of a link", async (page) => {
  const ports = Array.from({ length: 80_000 }, (_, i) => `E${10_000 + (i >> 1)}->N${20_000 + (i & 1)}`);
  await page.evaluate((text) => viewer.box.enter(text), ports.join());
  await page.click("#link");
  await shows(page, "#no-link:visible", /too long for a link/);
  assert.equal(page.url(), VIEWER);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.ok(readFileSync(await download.path(), "utf8") === `normal: ${ports.join(", ")}; nx: (none); ny: (none)\n`);
});

pageTest("a damaged link, or one of another version, is refused", async (page) => {
  await open(page, `${VIEWER}#v=2&normal=W0W1`);
  await shows(page, "#error", /reads links that start with #v=1/);
  await open(page, `${VIEWER}#v=1&normal=W0S0.S1W`);
  await shows(page, "#error", "The link is damaged at “S1W”.");
});

pageTest(
  "exports a picture of the path and leaves the view as it was",
  async (page) => {
    await enter(page, LENGTH_212);
    const before = await page.evaluate(() => viewer.stage.view.camera.screenX(9n));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    assert.equal(download.suggestedFilename(), "repeated-maze-4-212-blocks.png");
    const picture = await page.evaluate(
      async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(250, 200, 1000, 700);
        const vivid = data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 80).length;
        return { size: [image.width, image.height], hasPath: vivid > 3000 };
      },
      readFileSync(await download.path(), "base64"),
    );
    assert.deepEqual(picture, { size: [2100, 1350], hasPath: true });
    assert.deepEqual(await page.evaluate(() => viewer.stage.view.camera.screenX(9n)), before);
    await page.click("label[for=view-chart]");
    const [second] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    assert.equal(second.suggestedFilename(), "repeated-maze-4-212-chart.png");
    await page.click("#theme");
    const [third] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    assert.equal(third.suggestedFilename(), "repeated-maze-4-212-chart-dark.png");
  },
  { phone: true },
);

pageTest(
  "follows the system's theme and language, and remembers a switch",
  async (page) => {
    const paper = () => colourAt(page, "#stage canvas:first-child", [1, 100]);
    await shows(page, "#headline", "経路長 25");
    assert.equal(await paper(), "#0e111a");
    await enter(page, "W0->X1");
    await shows(page, "#error", /^1 行 5 列: /);
    await page.click("#language");
    await shows(page, "#error", /^Line 1, column 5: /);
    await page.click("#theme");
    await settled(page);
    assert.equal(await paper(), "#ffffff");
    await page.reload();
    await settled(page);
    await shows(page, "#headline", "Nothing to show");
    assert.equal(await paper(), "#ffffff");

    const details = await page.evaluate(() =>
      [ENGLISH, JAPANESE].map((texts) =>
        Object.entries(texts).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]),
      ),
    );
    assert.deepEqual(details[1], details[0]);
  },
  { colorScheme: "dark", locale: "ja-JP", url: WITH_A_MAZE },
);

pageTest("--html of solve, search and merge is the viewer with the result loaded", async (page) => {
  const checkpoint = path.join(scratch, "shard");
  for (const [args, headline] of [
    [["solve", LENGTH_212], "Path length 212"],
    [["solve", LENGTH_212, "--length-only"], "Path length 212"],
    [["solve", FOUR_BLOCK], "Path length 6"],
    [["solve", "normal: W0->E0"], "No path"],
    [["search", "2", "--max-aport", "0"], "Nothing to show"],
    [["search", "2", "--max-aport", "6", "--topdown", "--checkpoint", checkpoint], "Path length 16"],
    [["merge", checkpoint], "Path length 16"],
  ]) {
    await openResult(page, args);
    await shows(page, "#headline", headline);
    assert.equal(await page.locator("a, [src]").count(), 0);
  }
  assert.match(await page.inputValue("#text"), /^normal: /);
});

pageTest("--html shows a giant, and a verdict beyond the page's own, before any solving", async (page) => {
  // The page's solver never gets a second slice.
  await page.addInitScript(() => (globalThis.setTimeout = () => 0));
  const file = path.join(scratch, "result.html");
  const { maze, length } = doubler(300);
  for (const [args, headline, drawn] of [
    [["solve", maze], "Path length 1.63e91", String(length)],
    [["explain", maze], "Path length 1.63e91", String(length)],
    [["solve", ENDLESS.replace("E8->W9", "E8->W4")], "No path", "undefined"],
    [["solve", CHAOTIC, "--max-states", "1e6"], "Undecided", "undefined"],
  ]) {
    binary([...args, "--html", file]);
    await page.goto(pathToFileURL(file).href);
    await shows(page, "#headline", headline);
    assert.equal(await page.evaluate(() => String(viewer.input.route?.length)), drawn);
  }
});

pageTest("markup in a text, a comment, a link or a result stays text", async (page) => {
  const noElementMade = async () => assert.equal(await page.locator("img").count(), 0);
  await enter(page, `normal: ${MARKUP}`);
  await shows(page, "#error", new RegExp("found “</script><img"));
  await noElementMade();
  await enter(page, `${THREE_STEPS} # ${MARKUP}`);
  await shows(page, "#headline", "Path length 3");
  await noElementMade();
  await open(page, `${VIEWER}#v=1&normal=${encodeURIComponent(MARKUP)}`);
  await shows(page, "#error", `The link is damaged at “${MARKUP}”.`);
  await noElementMade();
  await openResult(page, ["solve", `${THREE_STEPS} # ${MARKUP}`]);
  await shows(page, "#headline", "Path length 3");
  await noElementMade();

  // No command puts markup into a result today, so this one is planted, escaped as src/cli/html.rs would.
  const file = path.join(scratch, "result.html");
  const result = JSON.stringify({ maze: ENDLESS, verdict: "no-path", reason: MARKUP }).replaceAll("<", "\\u003c");
  writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=type="application\/json">)[^<]*/, result));
  await page.goto(pathToFileURL(file).href);
  assert.ok((await page.textContent("#remark")).endsWith(MARKUP));
  await noElementMade();
});
