// A real browser on the pages as they lie on disk, and the binary to compare them with.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const VIEWER = pathToFileURL(path.join(ROOT, "web/index.html")).href;
export const CALCULATOR = pathToFileURL(path.join(ROOT, "web/difficulty.html")).href;
const BINARY = path.resolve(process.env.REPEATED_MAZE ?? path.join(ROOT, "target/release/repeated-maze"));

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or name it in the CHROMIUM variable");
  return chromium.launch({ executablePath });
}

/** Runs the binary and gives its status, stdout and stderr. */
export function binary(args, input = "") {
  if (!existsSync(BINARY)) throw new Error(`no ${BINARY}: run cargo build --release, or set REPEATED_MAZE`);
  const result = spawnSync(BINARY, args, { input, encoding: "utf8", maxBuffer: 2 ** 29 });
  if (result.error) throw result.error;
  return result;
}

/** Waits until the solver has a verdict and what is due has been drawn. */
export async function settled(page) {
  await page.waitForFunction(() => !viewer.busy && !viewer.stage.restTimer && !viewer.stage.frame);
}

/** Pastes through the clipboard, over the whole of the input box. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}
