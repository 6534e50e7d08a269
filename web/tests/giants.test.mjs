// Paths that can only be drawn and played folded.
import assert from "node:assert/strict";
import { settled } from "./browser.mjs";
import { dice, DIGITS_23, doubler, LENGTH_212 } from "./samples.mjs";
import { colourAt, enter, pageTest, shows, stateNow } from "./session.mjs";

const GIANT = doubler(70);
const pressed = (page, id) => page.getAttribute(id, "aria-pressed");

async function goToStep(page, text) {
  await page.fill("#step", text);
  await page.keyboard.press("Enter");
}

/** Asserts that the picture has the path's colour at the middle of the steps about the current one. */
async function showsSingleSteps(page) {
  await settled(page);
  const { size, points } = await page.evaluate(() => {
    const [{ view }, { route }, { state }] = [viewer.stage, viewer.scene, viewer.playback];
    const points = [-1n, 0n, 1n].map((more) => view.locate(route, { step: state + more, share: 0.3 }));
    return { size: view.camera.blockSize(), points: points.filter((point) => !view.camera.hides(...point)) };
  });
  assert.ok(Math.min(...size) > 50 && Math.max(...size) < 1000 && points.length > 0, String(size));
  for (const point of points) {
    const [red, , blue] = (await colourAt(page, "#stage canvas:first-child", point)).match(/\w\w/g);
    assert.ok(parseInt(red, 16) - parseInt(blue, 16) > 80, `${red} ${blue} at ${point}`);
  }
}

pageTest(
  "shows a giant on logarithmic axes, and its single steps at step 10^20",
  async (page) => {
    await enter(page, GIANT.maze);
    await shows(page, "#headline", "Path length 9.44e21");
    await shows(page, "#digits", String(GIANT.length));
    assert.equal(await pressed(page, "#logarithmic"), "true");
    await goToStep(page, "10^20");
    await page.click("#forward");
    assert.equal(await page.inputValue("#step"), "100000000000000000001");
    await page.click("#close-up");
    await showsSingleSteps(page);
    await goToStep(page, "1e30");
    assert.equal(await stateNow(page), 10n ** 20n + 1n);
    await enter(page, LENGTH_212);
    assert.equal(await pressed(page, "#logarithmic"), "false");
  },
  { firefox: true },
);

pageTest("zooming in beside a stroke ends at its steps, and zooming out at the whole, on either axes", async (page) => {
  await enter(page, GIANT.maze);
  for (const axes of ["logarithmic", "linear"]) {
    await goToStep(page, "7e21");
    const fitted = await page.evaluate(() => {
      const { stage, scene, playback } = viewer;
      const [x, y] = stage.view.locate(scene.route, playback.position);
      const fitted = stage.view.camera.visible().right;
      for (let i = 0; i < 99 && Math.min(...stage.view.camera.blockSize(x, y)) < 70; i++) stage.zoomAt(2, x - 3, y + 3);
      playback.seek(stage.view.stateAt(x - 3, y + 3));
      return String(fitted);
    });
    await showsSingleSteps(page);
    const right = await page.evaluate(() => {
      for (let i = 0; i < 99; i++) viewer.stage.zoomAt(0.5, 300, 200);
      return String(viewer.stage.view.camera.visible().right);
    });
    assert.ok(BigInt(right) > BigInt(fitted), axes);
    await page.click("#logarithmic");
  }
});

pageTest("plays, scrubs and jumps from wall to wall at any length", async (page) => {
  await enter(page, GIANT.maze);
  await goToStep(page, "1e20");
  const walls = [];
  for (const button of ["#wall-forward", "#wall-forward", "#wall-back"]) {
    await page.click(button);
    await shows(page, "#position", /^\((0,\d+,E\d+|\d+,0,N\d+)\)/);
    walls.push(await stateNow(page));
  }
  assert.ok(walls[0] > 10n ** 20n && walls[1] > walls[0] + 10n ** 19n && walls[2] === walls[0], String(walls));
  await shows(page, "#speed :checked", /walls\/s$/);
  await page.click("#play");
  await page.getByText("(0,1,E1) · ").waitFor();
  assert.equal(await stateNow(page), GIANT.length);
  await page.locator("#scrubber").fill("50000");
  assert.equal(String(await stateNow(page)).length, 11);
  await page.selectOption("#speed", "3 steps");
  const before = await stateNow(page);
  await page.click("#play");
  await page.waitForFunction((before) => viewer.playback.state > BigInt(before) + 1n, String(before));
  await page.click("#play");
  assert.ok((await stateNow(page)) < before + 1000n);
});

pageTest("every length has a speed, also on linear axes", async (page) => {
  const slowest = await page.evaluate(() =>
    [1n, 41n, 4_000_001n, 5n * 10n ** 7n, 10n ** 9n - 1n, 10n ** 400n].map((length) => {
      const { count } = speedsFor("steps", length).at(-1);
      return Number(length / count);
    }),
  );
  assert.ok(
    slowest.every((seconds) => seconds <= 40),
    String(slowest),
  );
  await page.evaluate(
    (text) => viewer.box.enter(text),
    JSON.stringify({
      maze: "W0->E0",
      stretches: [
        {
          states: [
            [0, 1, "E0"],
            [1, 1, "E0"],
          ],
          times: 50_000_000,
        },
      ],
    }),
  );
  await page.click("#play");
  await page.waitForFunction(() => viewer.playback.frame && viewer.playback.state > 100_000n);
});

pageTest("draws every view of a path whose length no float holds", async (page) => {
  await page.evaluate((maze) => viewer.box.enter(maze), doubler(1100).maze);
  await settled(page);
  await goToStep(page, "1e330");
  for (const view of ["chart", "motion", "blocks"]) {
    await page.click(`label[for=view-${view}]`);
    await page.click("#logarithmic");
    await settled(page);
    await page.click("#close-up");
  }
  await page.click("#logarithmic");
  // Zooming hurries through the thousand doublings in which there is only a line to see.
  await page.evaluate(() => {
    const { stage, scene, playback } = viewer;
    const [x, y] = stage.view.locate(scene.route, playback.position);
    for (let i = 0; i < 120 && Math.min(...stage.view.camera.blockSize(x, y)) < 70; i++) stage.zoomAt(2, x, y);
    playback.seek(stage.view.stateAt(x, y));
  });
  await showsSingleSteps(page);
});

pageTest("no order of camera moves loses the picture", async (page) => {
  const roll = dice(5);
  for (const maze of [LENGTH_212, doubler(40).maze, doubler(150).maze]) {
    await enter(page, maze);
    const moves = Array.from({ length: 150 }, () => [roll(20), roll(900), roll(400), roll(60)]);
    const lost = await page.evaluate((moves) => {
      const { stage, playback } = viewer;
      return moves.flatMap(([kind, x, y, amount]) => {
        if (kind < 10) for (let i = 0; i < amount; i++) stage.zoomAt(kind < 6 ? 2 : 0.5, x, y);
        else if (kind < 13) stage.moveCamera((camera) => camera.pan(3 * x - 1350, 3 * y - 600));
        else if (kind < 16) playback.seek(viewer.scene.route.length >> BigInt(amount));
        else if (kind === 16) stage.closeUp();
        else if (kind === 17) viewer.switchAxes();
        else viewer.showView(["blocks", "motion", "chart"][amount % 3]);
        stage.redraw();
        stage.paint();
        stage.setFollowing(true);
        const point = stage.view.locate(viewer.scene.route, playback.position);
        return stage.view.camera.hides(...point) ? `${viewer.viewName} ${kind} ${point}` : [];
      });
    }, moves);
    assert.deepEqual(lost, []);
  }
});

pageTest("a stretch drawn from its outline ends where its exact stroke does", async (page) => {
  await enter(page, DIGITS_23);
  await shows(page, "#digits", "65251031006018648339749");
  const gaps = await page.evaluate(() => {
    const [{ scene }, { curves, camera }] = [viewer, viewer.stage.view];
    const ends = (trace) => {
      const [sketch, lines] = [new Sketch(scene, scene.route, curves, camera), []];
      sketch.watcher = (line) => lines.push(line);
      trace(sketch);
      return lines.length ? [...lines[0].slice(0, 2), ...lines.at(-1).slice(2)] : [];
    };
    return scene.route.outlines.filter(isFarOut).flatMap((outline) => {
      const stretch = scene.route.stretch(outline.index);
      const coarse = ends((sketch) => sketch.traceOutline(outline));
      const exact = ends((sketch) =>
        sketch.traceLaps(stretch, sketch.mark(stretch, 0n), sketch.mark(stretch, stretch.times)),
      );
      return coarse.map((pixel, i) => Math.abs(pixel - exact[i]));
    });
  });
  assert.ok(gaps.length > 0 && gaps.every((gap) => gap < 1.5), String(gaps));
});
