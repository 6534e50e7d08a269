// How soon the viewer shows a pasted result, and how smoothly it then pans: `npm run bench`.
import { binary, launch, paste, settled, VIEWER } from "../tests/browser.mjs";
import { LENGTH_1490, LENGTH_1607813, serpentine } from "../tests/samples.mjs";

const RUNS = 3;
const FRAMES = 30;
/** Pixels to a block at which to pan, besides the scale that fits. Each is drawn in another way. */
const SCALES = [4, 16, 40, 150];
const FRAME_TARGET = 50;

const CASES = [
  { name: "output of solve", text: () => binary(["solve", LENGTH_1490]).stdout, target: 100 },
  { name: "a path that fills a square", text: () => serpentine(32), target: 100 },
  { name: "output of solve", text: () => binary(["solve", LENGTH_1607813]).stdout, target: 3000, pan: true },
  { name: "a path that fills a square", text: () => serpentine(1000), target: 3000, pan: true },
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

/** The mean time from frame to frame while the middle of the path is dragged to and fro. */
function timePanning(page, view, scale) {
  return page.evaluate(
    async ([name, scale, frames]) => {
      const nextFrame = () => new Promise(requestAnimationFrame);
      const { stage, scene } = viewer;
      viewer.showView(name);
      stage.moveCamera((camera) => {
        camera.fit();
        if (scale) camera.zoomBy(scale / Math.min(camera.scaleX, camera.scaleY));
        if (scale) camera.centre(...stage.view.locate(scene.route, scene.route.length >> 1));
      });
      let started;
      for (let frame = -3; frame < frames; frame++) {
        if (frame === 0) started = performance.now();
        stage.moveCamera((camera) => camera.pan(frame & 4 ? 7 : -7, frame & 8 ? 3 : -3));
        await nextFrame();
      }
      return (performance.now() - started) / frames;
    },
    [view, scale, FRAMES],
  );
}

function report(work, milliseconds, target) {
  const verdict = milliseconds <= target ? "" : "  MISSED";
  console.log(`${work.padEnd(66)}${milliseconds.toFixed(0).padStart(6)} ms  (target ${target})${verdict}`);
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-write"] });
for (const { name, text, target, pan } of CASES) {
  const [input, times] = [text(), []];
  for (let run = 0; run < RUNS; run++) times.push(await timePaste(page, input));
  report(`paste ${name}: ${await page.textContent("#headline")}`, median(times), target);
  for (const view of pan ? ["blocks", "motion", "chart"] : []) {
    const frames = [];
    for (const scale of view === "chart" ? [0] : [0, ...SCALES]) frames.push(await timePanning(page, view, scale));
    report(`  a frame, ${view} view, slowest zoom of ${frames.map(Math.round)}`, Math.max(...frames), FRAME_TARGET);
  }
}
await browser.close();
