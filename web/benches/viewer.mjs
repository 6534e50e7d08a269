// How soon the viewer shows a pasted result or a record's link, and how smoothly it then moves: `npm run bench`.
import { binary, launch, paste, records, settled, VIEWER } from "../tests/browser.mjs";
import { LENGTH_1490, LENGTH_1607813, serpentine } from "../tests/samples.mjs";

const RUNS = 3;
const FRAMES = 20;
/** Pixels to a block at which to pan, besides the scale that fits. Each is drawn in another way. */
const SCALES = [4, 16, 40, 150];

const CASES = [
  { name: "output of solve", text: () => binary(["solve", LENGTH_1490]).stdout },
  { name: "a path that fills a square", text: () => serpentine(32) },
  { name: "output of solve", text: () => binary(["solve", LENGTH_1607813]).stdout, pan: true },
  { name: "a path that fills a square", text: () => serpentine(1000), pan: true },
];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** From the key press to the end of the frame that shows the path. */
async function timePaste(page, text) {
  await page.goto(VIEWER);
  await settled(page);
  await page.evaluate(() => {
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
  });
  await paste(page, text);
  return page.evaluate(() => globalThis.elapsed);
}

/** From the start of loading to the end of the frame that shows the path. */
async function timeLink(page, maze) {
  const link = await page.evaluate((maze) => linkTo(readInput(maze).maze), maze);
  await page.goto("about:blank");
  await page.goto(link);
  return page.evaluate(async () => {
    while (viewer.busy || viewer.stage.stale)
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now();
  });
}

/** The mean time from frame to frame while the middle of the path is dragged, or zoomed, to and fro. */
function timeFrames(page, view, size, zooming) {
  return page.evaluate(
    async ([name, size, zooming, frames]) => {
      const { stage, scene } = viewer;
      viewer.showView(name);
      stage.moveCamera((camera) => {
        camera.fit();
        if (size) camera.closeUp(...stage.view.walker(scene.route, positionOf(scene.route.length / 2n)), size);
      });
      const [x, y] = stage.view.locate(scene.route, positionOf(scene.route.length / 2n));
      let started;
      for (let frame = -3; frame < frames; frame++) {
        if (frame === 0) started = performance.now();
        if (zooming) stage.zoomAt(frame & 4 ? 1 / 1.1 : 1.1, x, y);
        else stage.moveCamera((camera) => camera.pan(frame & 4 ? 7 : -7, frame & 8 ? 3 : -3));
        await new Promise(requestAnimationFrame);
      }
      return (performance.now() - started) / frames;
    },
    [view, size, zooming, FRAMES],
  );
}

function report(work, milliseconds) {
  console.log(`${work.padEnd(72)}${milliseconds.toFixed(0).padStart(6)} ms`);
}

async function reportFrames(page, sizes) {
  for (const view of ["blocks", "motion", "chart"]) {
    const frames = [];
    for (const size of view === "chart" ? [0] : [0, ...sizes]) {
      frames.push(await timeFrames(page, view, size, false), await timeFrames(page, view, size, true));
    }
    report(`  a frame, ${view} view, slowest of ${frames.map(Math.round)}`, Math.max(...frames));
  }
}

async function medianOf(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return median(times);
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-write"] });
for (const { name, text, pan } of CASES) {
  const input = text();
  const time = await medianOf(() => timePaste(page, input));
  report(`paste ${name}: ${await page.textContent("#headline")}`, time);
  if (pan) await reportFrames(page, SCALES);
}
for (const { maze, nterm } of records()) {
  const time = await medianOf(() => timeLink(page, maze));
  report(`link to the record of nterm ${nterm}: ${await page.textContent("#headline")}`, time);
  await reportFrames(page, [40]);
}
await browser.close();
