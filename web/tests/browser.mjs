// A real browser on the pages as they lie on disk, and the binary to compare them with.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const VIEWER = pathToFileURL(path.join(ROOT, "web/index.html")).href;
export const CALCULATOR = pathToFileURL(path.join(ROOT, "web/difficulty.html")).href;
export const SHARED = path.join(ROOT, "../shared");
const BINARY = path.resolve(process.env.REPEATED_MAZE ?? path.join(ROOT, "target/release/repeated-maze"));

function executable(variable, ...names) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error(`no ${names[0]} on PATH: install it, or name it in the ${variable} variable`);
  return found;
}

export function launch(name = "chromium") {
  if (name === "chromium") return chromium.launch({ executablePath: executable("CHROMIUM", "chromium") });
  // This channel drives a stock Firefox. After 1.64, Playwright sends it a command that the ESR lacks.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: executable("FIREFOX", "firefox-esr", "firefox"),
    firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
  });
}

/** Runs the binary and gives its status, stdout and stderr. */
export function binary(args, input = "") {
  if (!existsSync(BINARY)) throw new Error(`no ${BINARY}: run cargo build --release, or set REPEATED_MAZE`);
  const result = spawnSync(BINARY, args, { input, encoding: "utf8", maxBuffer: 2 ** 29 });
  if (result.error) throw result.error;
  return result;
}

/** The lines of docs/records.txt. The length is a string of digits, or a vast one such as `about 10^(1.8e5)`. */
export function records() {
  const lines = readFileSync(path.join(ROOT, "docs/records.txt"), "utf8").match(/^normal.*/gm);
  return lines.map((line) => ({
    line,
    maze: line.split("#")[0].trim(),
    nterm: Number(/nterm (\d+)/.exec(line)[1]),
    length: /length (about \S+\)|\d+)/.exec(line)[1],
  }));
}

/** Those whose length is exact and has at most so many digits. */
export function recordsUpTo(digits) {
  return records().filter(({ length }) => /^\d+$/.test(length) && length.length <= digits);
}

/** Waits until the solver has a verdict and what is due has been drawn. */
export async function settled(page) {
  await page.waitForFunction(() => !viewer.busy && !viewer.stage.restTimer && !viewer.stage.frame);
}

/** Pastes through the clipboard, wherever the focus is. */
export async function pasteHere(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Pastes over the whole of the input box. */
export async function paste(page, text) {
  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+a");
  await pasteHere(page, text);
}
