// The page's scripts that need no browser, run in this process. Their names become globals, as they do in the page.
import { readFileSync } from "node:fs";
import path from "node:path";
import { runInThisContext } from "node:vm";
import { ROOT } from "./browser.mjs";

const read = (name) => readFileSync(path.join(ROOT, "web", name), "utf8");
for (const filename of read("index.html").match(/(?<=src=")(model|parse)\/[^"]+/g)) {
  runInThisContext(read(filename), { filename });
}

export function finish(job) {
  let progress = job.next();
  while (!progress.done) progress = job.next();
  return progress.value;
}

export function solve(text, maxStates = 2_000_000) {
  return finish(search(new Moves(readInput(text).maze), maxStates));
}

export function statesOf(route) {
  return Array.from({ length: Number(route.length) + 1 }, (_, state) => route.state(BigInt(state)));
}
