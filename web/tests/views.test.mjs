// The three views, moving about in them, and playback.
import assert from "node:assert/strict";
import { settled } from "./browser.mjs";
import { FOUR_BLOCK, LENGTH_153874, LENGTH_212, serpentine, THREE_STEPS } from "./samples.mjs";
import { colourAt, enter, pageTest, shows, stateNow, WITH_A_MAZE } from "./session.mjs";

const [PICTURE, CURSOR] = ["#stage canvas:first-child", "#stage canvas:last-child"];
/** Where the corner of the grid lies, and the size of a block. */
const camera = (page) =>
  page.evaluate(() => {
    const { camera } = viewer.stage.view;
    return { x: camera.screenX(0n), y: camera.screenY(0n), size: camera.blockSize()[0] };
  });
const locate = (page, position) =>
  page.evaluate((at) => {
    const step = Math.max(0, Math.ceil(at) - 1);
    return viewer.stage.view.locate(viewer.scene.route, { step: BigInt(step), share: at - step });
  }, position);
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-3, `${a} is not ${b}`);

async function isAt(page, expected) {
  assert.equal(
    `${await page.inputValue("#step")} ${await page.textContent("#total")} · ${await page.textContent("#position")}`,
    expected,
  );
}

async function showView(page, name) {
  await page.click(`label[for=view-${name}]`);
  await settled(page);
}

/** The texts that the stage writes when it is next drawn. */
function textsDrawn(page) {
  return page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const [fillText, texts] = [prototype.fillText, []];
    prototype.fillText = (text) => texts.push(text);
    viewer.stage.view.stamps = { key: "" };
    viewer.stage.redraw();
    viewer.stage.paint();
    prototype.fillText = fillText;
    return texts;
  });
}

/** Asserts that a pixel has about the colour of a time from 0 to 1. */
async function hasColourOfTime(page, point, time) {
  const expected = (await page.evaluate((time) => currentPalette().time[shadeOf(time)], time)).match(/\d+/g);
  const found = await colourAt(page, PICTURE, point);
  found
    .match(/\w\w/g)
    .forEach((hex, i) => assert.ok(Math.abs(parseInt(hex, 16) - expected[i]) < 60, `${found} at ${time}`));
}

pageTest("the normal view names terminals, sets nx and ny apart and colours the path by time", async (page) => {
  await enter(page, THREE_STEPS);
  const texts = await textsDrawn(page);
  for (const text of ["E0", "N1", "W0", "nx", "ny", "start", "goal"]) assert.ok(texts.includes(text), text);
  const corners = await page.evaluate(() =>
    [
      [1.95, 1.95],
      [0.1, 1.1],
      [1.1, 0.1],
      [0.5, 0.5],
    ].map(([x, y]) => [viewer.stage.view.camera.screenX(0n, x), viewer.stage.view.camera.screenY(0n, y)]),
  );
  const fills = await Promise.all(corners.map((corner) => colourAt(page, PICTURE, corner)));
  assert.equal(new Set(fills).size, 4);
  for (const step of [0, 1, 2]) await hasColourOfTime(page, await locate(page, step + 0.3), (step + 0.5) / 3);

  await page.focus("#stage");
  for (let i = 0; i < 6; i++) await page.keyboard.press("-");
  assert.ok(!(await textsDrawn(page)).includes("E0"), "names drop away");
});

pageTest("every view fits the path and draws it, however long", async (page) => {
  for (const text of [FOUR_BLOCK, LENGTH_212, LENGTH_153874, serpentine(300)]) {
    await page.evaluate((text) => viewer.box.enter(text), text);
    for (const view of ["chart", "motion", "blocks"]) {
      await showView(page, view);
      const hidden = await page.evaluate(() => {
        const [{ view }, { route }] = [viewer.stage, viewer.scene];
        const states = route.groups
          .flatMap((group) => route.stretchesOf(group))
          .flatMap(({ step, end }) => [step, step + 1n, end]);
        return states.filter((state) => view.camera.hides(...view.locate(route, positionOf(state)))).length;
      });
      assert.equal(hidden, 0, view);
      const vivid = await page.locator(PICTURE).evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(150, 30, canvas.width - 200, canvas.height - 80);
        return data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 80).length;
      });
      assert.ok(vivid > 200, `${view}: ${vivid} pixels of path`);
    }
  }
  await hasColourOfTime(page, await locate(page, 45_150), 0.5);
});

pageTest("the x,y-only view lays a retraced stretch beside itself", async (page) => {
  await enter(page, "(0,1,E0) -> (1,1,E0) -> (2,1,E0) -> (3,1,E0) -> (3,1,E1) -> (2,1,E1) -> (1,1,E1) -> (0,1,E1)");
  await showView(page, "motion");
  const [out, back] = [await locate(page, 1.3), await locate(page, 5.7)];
  assert.ok(Math.abs(out[1] - back[1]) > 10);
  await hasColourOfTime(page, out, 1.5 / 7);
  await hasColourOfTime(page, back, 5 / 7);
});

pageTest("the chart draws x and y against the step", async (page) => {
  await enter(page, LENGTH_212);
  await showView(page, "chart");
  for (const counter of ["x", "y"]) {
    const [point, colour] = await page.evaluate((counter) => {
      const { camera } = viewer.stage.view;
      const values = Array.from({ length: 213 }, (_, state) => viewer.scene.route.state(BigInt(state))[counter]);
      const peak = values.indexOf(values.reduce(greater));
      return [[camera.screenX(BigInt(peak)), camera.screenY(values[peak])], currentPalette()[counter]];
    }, counter);
    const channels = (hex) => hex.match(/\w\w/g).map((byte) => parseInt(byte, 16));
    const [found, wanted] = [channels(await colourAt(page, PICTURE, point)), channels(colour)];
    assert.ok(
      found.every((value, i) => Math.abs(value - wanted[i]) < 90),
      `${counter}: ${found}`,
    );
  }
});

pageTest("the chart loses no spike of a long path", async (page) => {
  await enter(page, LENGTH_153874);
  for (const width of [300, 3000]) {
    const [highest, peak] = await page.evaluate((width) => {
      const [view, { route }] = [new ChartView(viewer.scene), viewer.scene];
      view.camera.resize(width, 200);
      view.fitCounters(route);
      return [Math.max(...view.columns(route).map(({ x }) => x[1])), view.camera.y.at(route.bounds.right)];
    }, width);
    assert.equal(highest, peak);
  }
});

pageTest(
  "pans and zooms by mouse, keys and buttons",
  async (page) => {
    const [box, fitted] = [await page.locator("#stage").boundingBox(), await camera(page)];
    await page.mouse.move(box.x + 300, box.y + 200);
    await page.mouse.down();
    await page.mouse.move(box.x + 350, box.y + 170);
    await page.mouse.up();
    near((await camera(page)).x, fitted.x + 50);
    near((await camera(page)).y, fitted.y - 30);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction(
      (size) => Math.abs(viewer.stage.view.camera.blockSize()[0] / size - 2) < 0.01,
      fitted.size,
    );
    await page.keyboard.press("0");
    assert.deepEqual(await camera(page), fitted);
    await page.keyboard.press("ArrowRight");
    near((await camera(page)).x, fitted.x - 60);
    const walker = await locate(page, 0);
    await page.keyboard.press("+");
    near((await camera(page)).size, 1.5 * fitted.size);
    near((await locate(page, 0))[0], walker[0]);
    await page.click("#zoom-out");
    near((await camera(page)).size, fitted.size);
    await page.click("#fit");
    assert.deepEqual(await camera(page), fitted);
  },
  { url: WITH_A_MAZE },
);

pageTest(
  "fits a phone, and pans and pinches by touch",
  async (page) => {
    for (const language of ["en", "ja"]) {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, language);
      await page.tap("#language");
    }
    await page.locator("#stage").scrollIntoViewIfNeeded();
    const [{ x, y }, fitted] = [await page.locator("#stage").boundingBox(), await camera(page)];
    const screen = await page.context().newCDPSession(page);
    const swipe = async (...frames) => {
      for (const [i, fingers] of [...frames, []].entries()) {
        const type = i === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
        const touchPoints = fingers.map((across, id) => ({ x: x + across, y: y + 150, id }));
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    await swipe([100], [160]);
    await page.waitForFunction((x) => viewer.stage.view.camera.screenX(0n) > x, fitted.x);
    await swipe([120, 180], [90, 210]);
    await page.waitForFunction(
      (size) => Math.abs(viewer.stage.view.camera.blockSize()[0] / size - 2) < 0.01,
      fitted.size,
    );
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2, url: WITH_A_MAZE },
);

pageTest("steps and scrubs, and lights the state and port in every view and in the tile", async (page) => {
  await enter(page, THREE_STEPS);
  await page.click("#forward");
  await isAt(page, "1 / 3 · (1,0,N0) · W0->S0 @ normal(1,1)");
  await page.keyboard.press(".");
  await isAt(page, "2 / 3 · (1,0,N1) · N0->N1 @ ny(1,0)");
  await page.click("#back");
  await shows(page, "#position", /^\(1,0,N0\)/);
  await page.locator("#scrubber").fill("3");
  await isAt(page, "3 / 3 · (0,1,E1) · S1->W1 @ normal(1,1)");
  await page.click("#strip", { position: { x: 60, y: 40 } });
  await isAt(page, "0 / 3 · (0,1,E0)");

  await page.locator("#scrubber").fill("2");
  const ink = await page.evaluate(() => currentPalette().ink);
  for (const view of ["motion", "chart", "blocks"]) {
    await showView(page, view);
    const [[x, y], [pastX, pastY]] = [await locate(page, 2), await locate(page, 0)];
    assert.ok(await colourAt(page, CURSOR, [x, y + 8]), view);
    assert.equal(await colourAt(page, CURSOR, [pastX, pastY + 8]), null, view);
  }
  assert.equal(await colourAt(page, CURSOR, await locate(page, 1.5)), ink);
  const onPorts = await page.evaluate(() => {
    const { view, scene } = viewer.editor;
    return scene.maze.ports.map((port) => pointOn(view.curve(port), view.boxes[port.block], 0.5));
  });
  const lit = await Promise.all(onPorts.map((point) => colourAt(page, "#tile canvas:last-child", point)));
  assert.deepEqual(lit, [null, null, ink]);
});

pageTest("plays at the chosen speed, pauses, follows the walker and stops at the goal", async (page) => {
  await enter(page, LENGTH_212);
  await page.selectOption("#speed", "1 steps");
  await page.click("#play");
  await page.waitForFunction(() => viewer.playback.state > 0n);
  await shows(page, "#play", "Pause");
  await page.click("#play");
  const paused = await page.textContent("#position");
  await page.evaluate(() => viewer.stage.moveCamera((camera) => camera.zoomBy(20)));
  await settled(page);
  await shows(page, "#position", paused);
  await page.click("#play");
  const box = await page.locator("#stage").boundingBox();
  await page.mouse.move(box.x + 700, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x - 700, box.y + 200);
  await page.mouse.up();
  const dragged = await camera(page);
  await page.waitForFunction(() => !viewer.stage.restTimer);
  assert.deepEqual(await camera(page), dragged);
  assert.equal(await page.getAttribute("#follow", "aria-pressed"), "false");
  await page.click("#play");
  await page.selectOption("#speed", "100 steps");
  await page.press("#stage", "Space");
  await page.getByText("(0,1,E1) · ").waitFor();
  await shows(page, "#play", "Play");
  assert.ok(!(await page.evaluate((at) => viewer.stage.view.camera.hides(...at), await locate(page, 212))));
});

pageTest(
  "typing in the step field goes to that step, and the chart's vertical axis follows the zoom",
  async (page) => {
    await enter(page, LENGTH_153874);
    await showView(page, "chart");
    await page.locator("#step").focus();
    await page.keyboard.type("1e2");
    assert.deepEqual([await stateNow(page), await page.inputValue("#step")], [100n, "1e2"]);
    /** How many pixels high the counters of the steps about the current one are drawn. */
    const height = () =>
      page.evaluate(() => {
        const { left, right, bottom, top } = viewer.scene.route.boundsOf(97n, 103n);
        const { y } = viewer.stage.view.camera;
        return y.at(greater(right, top)) - y.at(lesser(left, bottom));
      });
    if (await page.evaluate(() => viewer.scene.logarithmic)) await page.click("#logarithmic");
    await settled(page);
    assert.ok((await height()) < 5);
    await page.click("#close-up");
    await settled(page);
    assert.ok((await height()) > 100);
  },
  { phone: true },
);
