// One browser of each kind for a test file, and a fresh page for each test. Any console error or request fails the test.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { CALCULATOR, launch, settled, SHARED, VIEWER } from "./browser.mjs";

const browsers = {};
export const scratch = mkdtempSync(path.join(tmpdir(), "repeated-maze-"));
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(scratch, { recursive: true });
});

/** The `skip` of a test that needs the shared cases. */
export const WITHOUT_SHARED = !existsSync(SHARED) && "the shared cases are not beside the checkout";

export function sharedCases(suite) {
  return readFileSync(path.join(SHARED, `cases/${suite}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
}

async function onPage(browserName, url, options, body) {
  const browser = (browsers[browserName] ??= await launch(browserName));
  const permissions = browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : undefined;
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    permissions,
    ...options,
  });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(url);
    if (url !== CALCULATOR) await settled(page);
    await body(page);
  } finally {
    await page.context().close();
    assert.deepEqual(faults, []);
  }
}

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** A link to a maze whose path has 25 steps. */
export const WITH_A_MAZE = `${VIEWER}#v=1&normal=E0N0.E1W0.W0E1.W1S0.N0S1.N1W0.N1S0.S0W1.S1E0&ny=N0N1`;

/** Declares a test. The options are Playwright's for a context, and `url`, `skip`, and `firefox` or `phone` to run it there too. */
export function pageTest(name, body, { url = VIEWER, skip = false, firefox = false, phone = false, ...options } = {}) {
  if (phone) test(`${name} (phone)`, { skip }, () => onPage("chromium", url, { ...options, ...PHONE }, body));
  test(name, { skip }, () => onPage("chromium", url, options, body));
  if (firefox) test(`${name} (Firefox)`, { skip }, () => onPage("firefox", url, options, body));
}

/** Replaces the text in the input box and waits for the verdict. */
export async function enter(page, text) {
  await page.fill("#text", text);
  await settled(page);
}

/** Asserts an element's text, given as a string or a pattern. */
export async function shows(page, selector, expected) {
  const text = await page.textContent(selector);
  if (expected instanceof RegExp) assert.match(text, expected);
  else assert.equal(text, expected);
}

/** The colour of a pixel of a canvas, as `#rrggbb`. */
export function colourAt(page, canvas, [x, y]) {
  return page.locator(canvas).evaluate(
    (canvas, [x, y]) => {
      const pixel = canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data;
      return pixel[3] ? `#${[...pixel.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}` : null;
    },
    [x, y],
  );
}

/** Whether all of an element is on the screen, with nothing over its middle. */
export function isInSight(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const uncovered = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return uncovered && top > -1 && bottom < innerHeight + 1;
  });
}

/** As a paste does, but without the clipboard. */
export async function give(page, text) {
  await page.evaluate((text) => viewer.box.enter(text), text);
  await settled(page);
}

export const stateNow = (page) => page.evaluate(() => String(viewer.playback.state)).then(BigInt);
export const mazeShown = (page) => page.evaluate(() => mazeText(viewer.scene.maze));
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Where a terminal such as `W0`, or the middle of a port such as `W0->S0`, lies in the tile. */
export function placeInTile(page, blockName, name) {
  return page.evaluate(
    ([blockName, name]) => {
      const [{ view }, block] = [viewer.editor, Block[blockName]];
      const nameOf = (target) => ("terminal" in target ? terminalName(target.terminal) : portName(target));
      const target = view.targets().find((target) => target.block === block && nameOf(target) === name);
      const [x, y] =
        "terminal" in target ? view.place(block, target.terminal) : pointOn(view.curve(target), view.boxes[block], 0.5);
      return { x, y };
    },
    [blockName, name],
  );
}

export async function clickTile(page, blockName, name) {
  await page.click("#tile", { position: await placeInTile(page, blockName, name) });
}
