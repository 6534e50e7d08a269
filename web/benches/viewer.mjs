// How soon the viewer shows a pasted result or a record's link, and how smoothly it then moves: `npm run bench`.
import { binary, launch, records, settled, VIEWER } from "../tests/browser.mjs";
import { LENGTH_1490, LENGTH_1607813, serpentine } from "../tests/samples.mjs";

const RUNS = 3;
const FRAMES = 16;
/** Pixels to a block at which to move, besides the scale that fits. Each is drawn in another way. */
const SCALES = [4, 16, 40, 150];

const PASTES = [
  { name: "output of solve", text: () => binary(["solve", LENGTH_1490]).stdout },
  { name: "a path that fills a square", text: () => serpentine(32) },
  { name: "output of solve", text: () => binary(["solve", LENGTH_1607813]).stdout, moved: true },
  { name: "a path that fills a square", text: () => serpentine(1000), moved: true },
];

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-write"] });
page.setDefaultTimeout(0);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

/** Milliseconds of processor time in the page's main thread since it began to load. Unlike the clock, it holds on a busy machine. */
async function processorTime() {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}

/** From the key press to the end of the frame that shows the path. */
async function timePaste(text) {
  await page.goto(VIEWER);
  await settled(page);
  await page.evaluate((text) => {
    const example = viewer.scene;
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    globalThis.elapsed = new Promise((resolve) => {
      const look = () => {
        if (viewer.scene !== example && !viewer.stage.stale) resolve(performance.now() - pressed);
        else requestAnimationFrame(() => setTimeout(look));
      };
      look();
    });
    return navigator.clipboard.writeText(text);
  }, text);
  const before = await processorTime();
  await page.keyboard.press("ControlOrMeta+v");
  return { clock: await page.evaluate(() => globalThis.elapsed), processor: (await processorTime()) - before };
}

/** From the start of loading to the end of the frame that shows the path, or its beginning. */
async function timeLink(maze) {
  const link = await page.evaluate((maze) => linkTo(readInput(maze).maze), maze);
  await page.goto("about:blank");
  await page.goto(link);
  const clock = await page.evaluate(async () => {
    while (!viewer.scene.route || viewer.stage.stale) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    return performance.now();
  });
  return { clock, processor: await processorTime() };
}

/** The mean time from frame to frame while the middle of the path is dragged and zoomed to and fro. */
async function timeFrames(view, size) {
  await page.evaluate(
    ([name, size]) => {
      const { stage, scene } = viewer;
      viewer.playback.seek(scene.route.length / 2n);
      viewer.showView(name);
      stage.moveCamera((camera) => {
        camera.fit();
        if (size) camera.closeUp(...stage.view.walker(scene.route, positionOf(scene.route.length / 2n)), size);
      });
      stage.paint();
    },
    [view, size],
  );
  const before = await processorTime();
  const clock = await page.evaluate(async (frames) => {
    const { stage, scene } = viewer;
    const [x, y] = stage.view.locate(scene.route, positionOf(scene.route.length / 2n));
    const started = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      stage.moveCamera((camera) => camera.pan(frame & 4 ? 7 : -7, frame & 8 ? 3 : -3));
      stage.zoomAt(frame & 2 ? 1 / 1.1 : 1.1, x, y);
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - started;
  }, FRAMES);
  return { clock: clock / FRAMES, processor: ((await processorTime()) - before) / FRAMES };
}

/** Prints the median of some timings, or the slowest. */
function report(work, timings, rank) {
  const [clock, processor] = ["clock", "processor"].map((kind) => {
    const sorted = timings.map((timing) => timing[kind]).sort((a, b) => a - b);
    return sorted
      .at(rank === "median" ? sorted.length >> 1 : -1)
      .toFixed(0)
      .padStart(6);
  });
  console.log(`${work.padEnd(64)}${clock} ms by the clock${processor} ms of processor`);
}

async function reportOpening(work, open) {
  const timings = [];
  for (let run = 0; run < RUNS; run++) timings.push(await open());
  report(`${work}: ${await page.textContent("#headline")}`, timings, "median");
}

async function reportFrames(sizes) {
  await page.waitForFunction(() => !viewer.busy && viewer.panel.explanation);
  const timings = [await timeFrames("chart", 0)];
  for (const view of ["blocks", "motion"]) for (const size of [0, ...sizes]) timings.push(await timeFrames(view, size));
  report("  a frame, in the slowest view and zoom", timings, "slowest");
}

for (const { name, text, moved } of PASTES) {
  const input = text();
  await reportOpening(`paste ${name}`, () => timePaste(input));
  if (moved) await reportFrames(SCALES);
}
for (const { maze, nterm } of records()) {
  await reportOpening(`link to the record of nterm ${nterm}`, () => timeLink(maze));
  await reportFrames([40]);
}
await browser.close();
