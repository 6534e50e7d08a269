// Editing the tile.
import assert from "node:assert/strict";
import { settled } from "./browser.mjs";
import { DIGITS_1080, FOUR_BLOCK, THREE_STEPS } from "./samples.mjs";
import { clickTile, colourAt, enter, mazeShown, pageTest, placeInTile, shows } from "./session.mjs";

async function holds(page, maze, headline) {
  assert.equal((await page.inputValue("#text")).replaceAll("\n", " "), maze);
  await shows(page, "#headline", headline);
}

pageTest("clicks add and remove ports, the text and the solution follow, and undo goes back", async (page) => {
  await enter(page, THREE_STEPS);
  await clickTile(page, "ny", "N0->N1");
  await holds(page, "normal: W0->S0, S1->W1; nx: (none); ny: (none)", "No path");
  await clickTile(page, "nx", "E0");
  await shows(page, "#tile-hint", "From E0: now pick a target in nx");
  await clickTile(page, "nx", "E1");
  await holds(page, "normal: W0->S0, S1->W1; nx: E0->E1; ny: (none)", "Path length 1");
  await page.click("#undo");
  await shows(page, "#headline", "No path");
  await page.focus("#tile");
  await page.keyboard.press("ControlOrMeta+z");
  await holds(page, THREE_STEPS, "Path length 3");
});

pageTest("a port and its reverse are clicked apart, and no port joins two blocks", async (page) => {
  await enter(page, "W0<->E0");
  await clickTile(page, "normal", "E0->W0");
  await clickTile(page, "nx", "E0");
  await clickTile(page, "normal", "W1");
  await clickTile(page, "normal", "W1");
  assert.equal(await page.inputValue("#text"), "normal: W0->E0;\nnx: (none);\nny: (none)");
});

pageTest("nterm adds terminals, and takes their ports away with them", async (page) => {
  await enter(page, THREE_STEPS);
  const setNterm = async (value) => {
    await page.fill("#nterm", value);
    await page.keyboard.press("Enter");
  };
  await setNterm("3");
  await clickTile(page, "normal", "W0");
  await clickTile(page, "normal", "N2");
  const wider = "normal: W0->N2, W0->S0, S1->W1; nx: (none); ny: N0->N1";
  await holds(page, wider, "Path length 3");
  await setNterm("1");
  await holds(page, wider, "Path length 3");
  await setNterm("2");
  await holds(page, THREE_STEPS, "Path length 3");
  await page.click("#undo");
  await holds(page, wider, "Path length 3");
  assert.equal(await page.inputValue("#nterm"), "3");
});

pageTest("edits a four-block maze", async (page) => {
  await enter(page, FOUR_BLOCK);
  await clickTile(page, "zero", "W0");
  await clickTile(page, "zero", "W1");
  await holds(page, `${FOUR_BLOCK}, W0->W1`, "Path length 1");
});

pageTest("works by keyboard alone", async (page) => {
  await enter(page, THREE_STEPS);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const visited = [];
  while (visited.at(-1) !== "tile" && visited.length < 30) {
    await press("Tab");
    visited.push(await page.evaluate(() => document.activeElement.id));
  }
  for (const id of ["view-blocks", "link", "export", "stage", "scrubber", "play", "nterm"])
    assert.ok(visited.includes(id), id);
  await press("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowRight");
  await shows(page, "#tile-hint", "Add W0->W1 to normal");
  await press("Enter");
  await shows(page, "#headline", "Path length 1");
  await press("Escape", "ArrowLeft");
  await shows(page, "#tile-hint", "Remove N0->N1 from ny");
  await press("Enter");
  await holds(page, "normal: W0->W1, W0->S0, S1->W1; nx: (none); ny: (none)", "Path length 1");
});

pageTest("a double click is one edit", async (page) => {
  await enter(page, "W0->E1, W1->E0");
  await page.dblclick("#tile", { position: await placeInTile(page, "normal", "W0->E1") });
  assert.equal(await page.evaluate(() => viewer.scene.maze.ports.length), 1);
  await enter(page, "none");
  await page.dblclick("#tile", { position: await placeInTile(page, "normal", "W0") });
  await page.dblclick("#tile", { position: await placeInTile(page, "normal", "W1") });
  await holds(page, "normal: W0->W1; nx: (none); ny: (none)", "Path length 1");
  await shows(page, "#tile-hint", /^Start a port/);
});

pageTest("an empty box gives a tile that invites the first port", async (page) => {
  const startIsLit = async () => {
    const { x, y } = await placeInTile(page, "normal", "W0");
    return (await colourAt(page, "#tile canvas:last-child", [x, y - 8])) === "#08806f";
  };
  await enter(page, "");
  await shows(page, "#tile-hint", /^No ports yet/);
  assert.ok(await startIsLit());
  await clickTile(page, "normal", "W0");
  await clickTile(page, "normal", "E0");
  assert.equal(await mazeShown(page), "normal: W0->E0; nx: (none); ny: (none)");
  assert.ok(!(await startIsLit()));
});

/** By finger where the page has touch, and else by mouse. */
async function drag(page, ...places) {
  const tile = await page.locator("#tile").boundingBox();
  const [from, to] = places.map(({ x, y }) => ({ x: tile.x + x, y: tile.y + y }));
  const way = [0, 0.3, 0.6, 1].map((share) => ({
    x: from.x + share * (to.x - from.x),
    y: from.y + share * (to.y - from.y),
  }));
  if (await page.evaluate(() => navigator.maxTouchPoints)) {
    const screen = await page.context().newCDPSession(page);
    for (const [i, point] of way.entries()) {
      await screen.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [point] });
    }
    return screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  for (const [i, { x, y }] of way.entries()) {
    await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  return page.mouse.up();
}

pageTest(
  "a drag from one terminal to another draws that port, and any other draws none",
  async (page) => {
    await enter(page, "S1->W1; ny: N0->N1");
    await page.locator("#editor").scrollIntoViewIfNeeded();
    const at = (name) => placeInTile(page, "normal", name);
    await drag(page, await at("W0"), await at("S1->W1"));
    await drag(page, await at("W0"), await placeInTile(page, "ny", "N1").then(({ x, y }) => ({ x, y: y + 8 })));
    await drag(page, await at("W0"), await at("S0"));
    await holds(page, THREE_STEPS, "Path length 3");
    assert.equal(await page.evaluate(() => viewer.editor.source), null);
  },
  { phone: true },
);

pageTest(
  "nterm keeps what is typed while a verdict arrives, and its value while the text is edited",
  async (page) => {
    await page.evaluate((maze) => {
      viewer.box.enter(maze);
      viewer.editor.ntermField.value = "1";
    }, DIGITS_1080);
    await settled(page);
    assert.equal(await page.inputValue("#nterm"), "1");
    await enter(page, "W0->E0");
    await page.fill("#nterm", "5");
    await page.keyboard.press("Enter");
    await page.click("#text");
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.type(" ");
    assert.equal(await page.inputValue("#nterm"), "5");
    await enter(page, THREE_STEPS);
    assert.equal(await page.inputValue("#nterm"), "2");
  },
  { phone: true },
);
