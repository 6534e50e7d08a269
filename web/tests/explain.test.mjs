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
function stretchesAsJson(route) {
  const written = ({ x, y, terminal }) => [x, y, terminalName(terminal)];
  const stretches = [];
  for (const { lap, step, times } of route.groups.flatMap((group) => route.stretchesOf(group))) {
    const states = Array.from(lap.x, (_, i) => written(route.state(step + BigInt(i))));
    if (times === 1n && stretches.at(-1)?.times === 1n) stretches.at(-1).states.push(...states.slice(1));
    else stretches.push({ states, times });
  }
  return plain(stretches);
}

/** Whether some walk of just the rule's steps joins its two states for this k. */
function holds(moves, { from, to, steps }, k) {
  const value = ([slope, constant]) => Number(slope * k + constant);
  const stateOf = ({ x, y, terminal }) => [value(x), value(y), terminal];
  let layer = new Map([[stateOf(from).join(), stateOf(from)]]);
  for (let step = 0; step < value(steps); step++) {
    const next = [...layer.values()].flatMap(([x, y, terminal]) =>
      moves
        .leaving(terminal)
        .map((place) => moves.all[place])
        .flatMap((move) => (allows(move, x, y) ? [[x + move.dx, y + move.dy, move.to]] : [])),
    );
    layer = new Map(next.map((state) => [state.join(), state]));
  }
  return layer.has(stateOf(to).join());
}

test("folds a path as explain --json does, reads that back, and finds only rules that hold", () => {
  const others = [FOUR_BLOCK, LENGTH_1607813, doubler(70).maze, ...mutants(150)];
  let rulesSeen = 0;
  for (const maze of [...RECORD_MAZES, ...others]) {
    const { route } = solve(maze, others.includes(maze) ? 20_000 : undefined);
    if (!route) continue;
    const { stdout } = binary(["explain", "-", "--json"], maze);
    assert.deepEqual(stretchesAsJson(route), plain(JSON.parse(stdout).stretches), maze);
    const pasted = readInput(stdout);
    assert.deepEqual([pasted.fault, pasted.route.length], [null, route.length], maze);
    const { wallToWall, roundTrips } = finish(explain(new Itinerary(route)));
    for (const rule of [...wallToWall.rules, ...roundTrips.rules]) {
      for (const k of [rule.least, rule.least + 1n]) assert.ok(holds(route.moves, rule, k), `${maze} at ${k}`);
      rulesSeen++;
    }
  }
  assert.ok(rulesSeen > 200, `${rulesSeen} rules`);
});

pageTest("the panel shows the loops that explain prints, and the rules, round trips and walls", async (page) => {
  const squeezed = (line) => line.replace(/\s+/g, " ").trim();
  const rowsOf = async (id) => (await page.locator(`#${id} > *`).allTextContents()).map(squeezed);
  const printed = binary(["explain", DIGITS_23]).stdout;
  await page.evaluate((text) => viewer.box.enter(text), printed);
  await page.waitForFunction(() => !viewer.busy && viewer.panel.explanation);
  await shows(page, "#error", "");
  assert.deepEqual(await rowsOf("loops"), /^Loops.*(?:\n.+)+/m.exec(printed)[0].split("\n").map(squeezed));
  assert.equal((await rowsOf("rules"))[4], "4 (0, 3k, E5) -> (0, 1, E1) in 5k+1 steps for k >= 1, to the goal C, D");
  assert.equal((await rowsOf("trips"))[2], "(0, 4k, E2) -> (0, 9k-1, E2) in 85k-17 steps for k >= 1");
  const walls = await rowsOf("walls");
  assert.deepEqual([walls[2], walls[8]], ["10 (0, 4, E2) rule 1", "... 143 more"]);
  await shows(page, "#rules-alone", "From step 10 on, the rules alone lead to the goal.");
  await page.click("#all-rows");
  assert.equal(await page.locator("#walls button").count(), 157);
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
