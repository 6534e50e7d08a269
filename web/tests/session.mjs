// One browser for a test file, and a fresh page for each test. Any console error or request fails the test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { CALCULATOR, launch, settled, VIEWER } from "./browser.mjs";

const browser = await launch();
export const scratch = mkdtempSync(path.join(tmpdir(), "repeated-maze-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Declares a test. The options are Playwright's for a context, and `url` and `skip`. */
export function pageTest(name, body, { url = VIEWER, skip = false, ...options } = {}) {
  test(name, { skip }, async () => {
    const defaults = { viewport: { width: 1280, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] };
    const page = await browser.newPage({ ...defaults, locale: "en-US", ...options });
    page.setDefaultTimeout(120_000);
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
  });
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

export const mazeShown = (page) => page.evaluate(() => mazeText(viewer.scene.maze));
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
