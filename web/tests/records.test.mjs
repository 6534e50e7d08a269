// Runs that are too long for one picture, and verdicts that are beyond the page's solver.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, settled, VIEWER } from "./browser.mjs";
import { CHAOTIC, DIGITS_1080, THREE_STEPS } from "./samples.mjs";
import { clipboard, give, pageTest, scratch, shows, stateNow } from "./session.mjs";

const VAST = "10^(1.40041e19728)";

/** How many separate lines of the path a row near the foot of the picture crosses. */
async function linesToldApart(page) {
  await page.waitForFunction(() => !viewer.stage.frame);
  return page.locator("#stage canvas:first-child").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(70, canvas.height - 55, canvas.width - 70, 1);
    const pixels = Array.from({ length: data.length / 4 }, (_, i) => data.subarray(4 * i, 4 * i + 3));
    const vivid = pixels.map((channels) => Math.max(...channels) - Math.min(...channels) > 90);
    return vivid.filter((is, i) => is && !vivid[i - 1]).length;
  });
}

pageTest(
  "a giant opens on its first bounces before it is solved, and one moves along it",
  async (page) => {
    // The solver is held up until the beginning has been looked at.
    await page.evaluate((maze) => {
      const solve = search;
      globalThis.search = function* (...parameters) {
        while (!globalThis.released) yield;
        return yield* solve(...parameters);
      };
      viewer.box.enter(`${maze} # length 4.62e1079`);
    }, DIGITS_1080);
    await page.waitForFunction(() => viewer.scene.route);
    await shows(page, "#headline", "Path length 4.62e1079");
    await shows(page, "#remark", /the page is checking it/);
    await shows(page, "#walls-shown", /^Walls 1 to 100 of the first /);
    assert.ok((await linesToldApart(page)) > 25);
    await page.click("#later");
    const state = await stateNow(page);
    await page.evaluate(() => (globalThis.released = true));
    await settled(page);
    await shows(page, "#remark", "This is the shortest path.");
    await shows(page, "#walls-shown", "Walls 101 to 200 of 4,193");
    assert.equal(await stateNow(page), state);

    await page.locator("#scrubber").fill("100000");
    await shows(page, "#walls-shown", "Walls 4,001 to 4,193 of 4,193");
    assert.ok((await linesToldApart(page)) > 25);
    await page.click("#earlier");
    await shows(page, "#walls-shown", "Walls 3,901 to 4,000 of 4,193");
    await page.click("#whole");
    await shows(page, "#walls-shown", "Walls 1 to 4,193 of 4,193");
    assert.ok((await linesToldApart(page)) < 10);
  },
  { phone: true },
);

pageTest(
  "a verdict beyond the page's reach is shown as stated, with its rules and the command that checks it",
  async (page) => {
    const rule = {
      from: [[0, 0], [2, 1], "E4"],
      to: [[3, -2], [0, 0], "N1"],
      steps: [5, "90071992547409930"],
      least: 1,
    };
    const ruleText = "(0, 2k+1, E4) -> (3k-2, 0, N1) in 5k+90071992547409930 steps";
    const isShownAsStated = async (headline, hasRules) => {
      await shows(page, "#headline", headline);
      await shows(page, "#remark", /^As stated in the result.*not checked here/);
      await shows(page, "#facts", /the beginning of the run is drawn/);
      await shows(page, "#command:visible", `repeated-maze solve --length-only "${CHAOTIC}"`);
      const rows = await page.locator("#stated-rules button").allTextContents();
      assert.deepEqual(rows, hasRules ? [`1 ${ruleText} for k >= 1 `] : []);
    };
    const json = (fields) => JSON.stringify({ maze: CHAOTIC, nterm: 12, length: null, ...fields });
    const log10 = "1.40041e19728";
    for (const [text, headline, hasRules] of [
      [
        `Maze:\n${CHAOTIC}\nPath length: about ${VAST}\n\nRules:\n  1  ${ruleText}  for k >= 1  A`,
        `Path length about ${VAST}`,
        true,
      ],
      [`${CHAOTIC}  # nterm 12, length ${"3".repeat(100_000)}`, "Path length 3.33e99999", false],
      [json({ strategy: "towers", log10 }), `Path length about ${VAST}`, false],
      [json({ verdict: "undecided", depth: 9, log10_depth: "1.00000e6", run: null, rules: [rule] }), "Undecided", true],
    ]) {
      await give(page, text);
      await isShownAsStated(headline, hasRules);
    }
    await page.click("#copy-command");
    assert.equal(await clipboard(page), await page.textContent("#command"));

    await give(page, `${THREE_STEPS} # length about ${VAST}`);
    await shows(page, "#error", /the stated length 10\^\(1.40041e19728\) is wrong: the shortest path has length 3/);
    assert.ok(await page.isHidden("#check"));

    const file = path.join(scratch, "vast.html");
    const result = json({ verdict: "path", log10, rules: null, stretches: null, run: { rules: [rule], repeats: [] } });
    const html = readFileSync(path.join(ROOT, "web/index.html"), "utf8");
    writeFileSync(
      file,
      html.replace("<head>", `$&<base href="${VIEWER}">`).replace('type="application/json">', `$&${result}`),
    );
    await page.goto(pathToFileURL(file).href);
    await settled(page);
    await isShownAsStated(`Path length about ${VAST}`, true);
    await page.waitForSelector("#loops");
    assert.ok((await linesToldApart(page)) > 10);
  },
  { phone: true },
);

pageTest(
  "a listed record that is vast opens as stated, also by its link, and residues settle a record without its nx port",
  async (page) => {
    await page.evaluate(
      ([maze, length]) => {
        RECORDS.push({ nterm: 12, length, maze });
        viewer.box.enter(linkTo(readInput(maze).maze));
      },
      [CHAOTIC, VAST],
    );
    await settled(page);
    await shows(page, "#headline", `Path length about ${VAST}`);
    await shows(page, "#remark", /^As stated in the list of records; not checked here/);
    await give(
      page,
      "normal: E0->N0, E1->W2, E2->S3, E3->W1, W0->S3, W1->E3, W2->E1, W3->S0, N0->E0, N2->S1, N3->S2, S0->W3, S1->N2, S2->N3, S3->E2, S3->W0; nx: (none); ny: N0->N1, N1->N0",
    );
    await shows(page, "#headline", "No path");
  },
  { phone: true },
);
