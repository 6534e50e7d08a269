// Editing the tile.
import assert from "node:assert/strict";
import { FOUR_BLOCK, THREE_STEPS } from "./samples.mjs";
import { enter, pageTest, shows } from "./session.mjs";

/** Clicks a terminal such as `W0`, or the middle of a port such as `W0->S0`. */
async function click(page, blockName, name) {
  const [x, y] = await page.evaluate(
    ([blockName, name]) => {
      const [{ view }, block] = [viewer.editor, Block[blockName]];
      const nameOf = (target) => ("terminal" in target ? terminalName(target.terminal) : portName(target));
      const target = view.targets().find((target) => target.block === block && nameOf(target) === name);
      return "terminal" in target
        ? view.place(block, target.terminal)
        : pointOn(view.curve(target), view.boxes[block], 0.5);
    },
    [blockName, name],
  );
  await page.click("#tile", { position: { x, y } });
}

async function holds(page, maze, headline) {
  assert.equal((await page.inputValue("#text")).replaceAll("\n", " "), maze);
  await shows(page, "#headline", headline);
}

pageTest("clicks add and remove ports, the text and the solution follow, and undo goes back", async (page) => {
  await enter(page, THREE_STEPS);
  assert.ok(await page.isDisabled("#undo"));
  await click(page, "ny", "N0->N1");
  await holds(page, "normal: W0->S0, S1->W1; nx: (none); ny: (none)", "No path");
  await click(page, "nx", "E0");
  await shows(page, "#tile-hint", "From E0: now pick a target in nx");
  await click(page, "nx", "E1");
  await holds(page, "normal: W0->S0, S1->W1; nx: E0->E1; ny: (none)", "Path length 1");
  await page.click("#undo");
  await shows(page, "#headline", "No path");
  await page.focus("#tile");
  await page.keyboard.press("ControlOrMeta+z");
  await holds(page, THREE_STEPS, "Path length 3");
});

pageTest("a port and its reverse are clicked apart, and no port joins two blocks", async (page) => {
  await enter(page, "W0<->E0");
  await click(page, "normal", "E0->W0");
  await click(page, "nx", "E0");
  await click(page, "normal", "W1");
  await click(page, "normal", "W1");
  assert.equal(await page.inputValue("#text"), "normal: W0->E0;\nnx: (none);\nny: (none)");
});

pageTest("nterm adds terminals, and takes their ports away with them", async (page) => {
  await enter(page, THREE_STEPS);
  const setNterm = async (value) => {
    await page.fill("#nterm", value);
    await page.keyboard.press("Enter");
  };
  await setNterm("3");
  await click(page, "normal", "W0");
  await click(page, "normal", "N2");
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
  await click(page, "zero", "W0");
  await click(page, "zero", "W1");
  await holds(page, `${FOUR_BLOCK}, W0->W1`, "Path length 1");
});

pageTest("works by keyboard alone", async (page) => {
  await enter(page, THREE_STEPS);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const stops = [];
  while (stops.at(-1) !== "tile" && stops.length < 30) {
    await press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.id));
  }
  for (const id of ["view-blocks", "link", "export", "stage", "scrubber", "play", "nterm"])
    assert.ok(stops.includes(id), id);
  await press("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowRight");
  await shows(page, "#tile-hint", "Add W0->W1 to normal");
  await press("Enter");
  await shows(page, "#headline", "Path length 1");
  await press("Escape", "ArrowLeft");
  await shows(page, "#tile-hint", "Remove N0->N1 from ny");
  await press("Enter");
  await holds(page, "normal: W0->W1, W0->S0, S1->W1; nx: (none); ny: (none)", "Path length 1");
});
