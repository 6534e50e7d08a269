// The page's explanation against `explain`, and the panel that shows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { binary, recordsUpTo, settled } from "./browser.mjs";
import { finish, solve } from "./model.mjs";
import { DIGITS_1080, DIGITS_23, doubler, FOUR_BLOCK, LENGTH_1490, LENGTH_1607813, mutants } from "./samples.mjs";
import { colourAt, enter, isInSight, pageTest, placeInTile, shows } from "./session.mjs";

const RECORD_MAZES = [...recordsUpTo(20).map(({ maze }) => maze), DIGITS_23];

/** Every number as a string, since JSON has both forms. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (/number|bigint/.test(typeof item) ? String(item) : item)));

/** In the form of `explain --json`, which does not cut long stretches without a loop. */
function asJson(route) {
  const written = ({ x, y, terminal }) => [x, y, terminalName(terminal)];
  const { rules } = finish(explain(new Itinerary(route))).wallToWall;
  const stretches = [];
  for (const { lap, step, times } of route.groups.flatMap((group) => route.stretchesOf(group))) {
    const states = Array.from(lap.x, (_, i) => written(route.state(step + BigInt(i))));
    if (times === 1n && stretches.at(-1)?.times === 1n) stretches.at(-1).states.push(...states.slice(1));
    else stretches.push({ states, times });
  }
  return plain({
    rules: rules.map(({ from, to, steps, least }) => ({ from: written(from), to: written(to), steps, least })),
    stretches,
  });
}

test("finds the rules and the stretches of explain --json, and reads them back", () => {
  const others = [FOUR_BLOCK, LENGTH_1607813, doubler(70).maze, ...mutants(150)];
  let rulesSeen = 0;
  for (const maze of [...RECORD_MAZES, ...others]) {
    const { route } = solve(maze, others.includes(maze) ? 20_000 : undefined);
    if (!route) continue;
    const { stdout } = binary(["explain", "-", "--json"], maze);
    const { rules, stretches } = plain(JSON.parse(stdout));
    assert.deepEqual(asJson(route), { rules, stretches }, maze);
    const pasted = readInput(stdout);
    assert.deepEqual([pasted.fault, pasted.route.length], [null, route.length], maze);
    rulesSeen += rules.length;
  }
  assert.ok(rulesSeen > 200, `${rulesSeen} rules`);
});

pageTest("the panel shows what explain prints", async (page) => {
  const squeezed = (line) => line.replace("; --all lists them", "").replace(/\s+/g, " ").trim();
  for (const [maze, flags] of [...RECORD_MAZES.map((maze) => [maze, []]), [doubler(30).maze, ["--all"]]]) {
    const printed = binary(["explain", maze, ...flags]).stdout;
    await page.evaluate((text) => viewer.box.enter(text), printed);
    await page.waitForFunction(() => !viewer.busy && viewer.panel.explanation);
    await shows(page, "#error", "");
    if (flags.length) await page.click("#all-rows");
    const sections = await page
      .locator("#sections div")
      .evaluateAll((sections) =>
        sections.map(({ children }) => [...children].map((row) => row.title || row.textContent)),
      );
    // The panel has no repeats.
    const paragraphs = printed.split("\n\n").map((paragraph) => paragraph.split("\n").map(squeezed).filter(Boolean));
    assert.deepEqual(
      sections.map((rows) => rows.map(squeezed)),
      paragraphs.filter(([heading]) => /^(Loops|Rules|Round trips|Walls)\b.*:$/.test(heading)),
    );
    assert.equal(await page.textContent("#rules-alone"), /^.*rules alone.*/m.exec(printed)?.[0] ?? "");
  }
});

pageTest(
  "a loop or a rule lights its ports and its stretches, and a wall leads there",
  async (page) => {
    await enter(page, LENGTH_1490);
    await page.waitForFunction(() => viewer.panel.explanation);
    const isVivid = (colour) => {
      const channels = colour.match(/\w\w/g).map((hex) => parseInt(hex, 16));
      return Math.max(...channels) - Math.min(...channels) > 60;
    };
    /** Whether the loop of one step that leads home is lit in the picture and in the tile. */
    const homeIsLit = async () => {
      await settled(page);
      const point = await page.evaluate(() => {
        const { route } = viewer.scene;
        const { step, end } = route.stretch(
          route.outlines.findLastIndex(({ lap, times }) => lap.length === 1 && times > 1n),
        );
        return viewer.stage.view.locate(route, positionOf((step + end) / 2n));
      });
      const { x, y } = await placeInTile(page, "normal", "E1->W1");
      const colours = [
        await colourAt(page, "#stage canvas:first-child", point),
        await colourAt(page, "#tile canvas:first-child", [x - 40, y]),
      ];
      return colours.map(isVivid);
    };
    assert.deepEqual(await homeIsLit(), [true, true]);
    for (const [row, lit] of [
      ["#loops button >> nth=0", false],
      ["#loops button:has-text('E1->W1')", true],
      ["#rules button:not(:has-text('goal')) >> nth=0", false],
      ["#rules [aria-pressed=true]", true],
    ]) {
      await page.click(row);
      assert.deepEqual(await homeIsLit(), [lit, lit], row);
    }
    const wall = page.locator("#walls button").nth(3);
    await wall.click();
    assert.equal(await page.inputValue("#step"), await wall.locator("span").first().textContent());
  },
  { firefox: true },
);

pageTest(
  "the tile is in sight while a row lights it, and no row outlasts its maze",
  async (page) => {
    await enter(page, DIGITS_23);
    await page.click("#trips button >> nth=-1");
    for (const part of ["#tile", "#trips [aria-pressed=true]"]) assert.ok(await isInSight(page, part), part);
    const meanwhile = await page.evaluate((maze) => {
      viewer.box.enter(maze);
      return ["sections", "rules-alone"].map((id) => document.getElementById(id).textContent);
    }, DIGITS_1080);
    assert.deepEqual(meanwhile, ["", "Working it out…"]);
  },
  { phone: true },
);
