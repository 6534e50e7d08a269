// What the input box takes, and what it says of the rest.
import assert from "node:assert/strict";
import { binary, paste, pasteHere, recordsUpTo, settled } from "./browser.mjs";
import * as samples from "./samples.mjs";
import { enter, give, mazeShown, pageTest, shows } from "./session.mjs";

const { THREE_STEPS, THREE_STEP_PATH, FOUR_BLOCK, LENGTH_212 } = samples;

pageTest("reads what solve, search and norm print", async (page) => {
  const search = ["search", "2", "--max-aport", "6", "--topdown"];
  for (const [args, length] of [
    [["solve", LENGTH_212], 212],
    [["solve", LENGTH_212, "-v"], 212],
    [["solve", LENGTH_212, "--json"], 212],
    [["solve", LENGTH_212, "--length-only"], 212],
    [["solve", FOUR_BLOCK, "-v"], 6],
    [["solve", FOUR_BLOCK, "--json"], 6],
    [["norm", "4", LENGTH_212], 212],
    [[...search, "-v"], 16],
    [[...search, "--json"], 16],
  ]) {
    const { stdout, stderr } = binary(args);
    await paste(page, `Progress: 3 mazes\nwarning: slow\n^C${stderr}${stdout}${stderr}`);
    await settled(page);
    await shows(page, "#error", "");
    await shows(page, "#headline", `Path length ${length}`);
    await shows(page, "#remark", "This is the shortest path.");
  }
  await enter(page, JSON.stringify(JSON.parse(binary(["solve", THREE_STEPS, "--json"]).stdout), null, 2));
  await shows(page, "#headline", "Path length 3");
});

pageTest("takes a path alone, in either form", async (page) => {
  for (const [text, maze] of [
    [THREE_STEP_PATH, THREE_STEPS],
    ["Path:\n(1, 1, w0) → (1,1,S0)\n→ (1,1,S1) → (1,1,W1)", THREE_STEPS],
    ['[[0,1,"E0"],[1,0,"N0"],[1,0,"N1"],[0,1,"E1"]]', THREE_STEPS],
    [binary(["solve", FOUR_BLOCK]).stdout.split("\n")[3], FOUR_BLOCK],
  ]) {
    await enter(page, text);
    await shows(page, "#remark", /^A path alone/);
    assert.equal(await mazeShown(page), maze);
  }
});

pageTest(
  "a paste replaces the maze, unless it is bare ports or a path at a caret that the user put",
  async (page) => {
    const gives = async (text, maze) => {
      await pasteHere(page, text);
      await settled(page);
      assert.equal(await mazeShown(page), maze);
    };
    await gives(LENGTH_212, LENGTH_212);
    await page.focus("#text");
    await gives("W0->E0,", "normal: W0->E0; nx: (none); ny: (none)");
    await gives("W0->W1,", "normal: W0->W1; nx: (none); ny: (none)");
    await page.keyboard.press("End");
    await gives("N0->N1,", "normal: W0->W1, N0->N1; nx: (none); ny: (none)");
    await gives("W0->S0, S1->W1; ny: N0->N1", THREE_STEPS);
    await page.click("#text");
    await gives("\n(0,1,E0) -> (1,1,E0)", THREE_STEPS);
    await shows(page, "#headline", "Illegal path");
  },
  { firefox: true },
);

pageTest(
  "reads the one result in a whole terminal",
  async (page) => {
    const { stdout, stderr } = binary(["search", "2", "--max-aport", "6", "--topdown"]);
    const terminal = `me@box:~$ cargo run --release -- search 2\r\n   Compiling repeated-maze\n${stderr}${stdout}me@box:~$ `;
    await paste(page, terminal);
    await settled(page);
    await shows(page, "#headline", "Path length 16");
    await shows(page, "#error", "");
    await enter(page, terminal + terminal);
    await shows(page, "#error", /a second maze/);
    await enter(page, "$ cat best\nMaze:\nnormal: W0->S0,\nS1->\n$ ");
    await shows(page, "#error", /^Line 4, column 5: expected a terminal/);
  },
  { firefox: true },
);

pageTest("says whether the stated length or the path is wrong", async (page) => {
  const shortcut = "normal: W0->S0, S1->W1, W0->W1; ny: N0->N1";
  for (const [text, error] of [
    [
      `${THREE_STEPS}\n${THREE_STEP_PATH}\nPath length: 4`,
      /^Line 3, column 1: the stated length 4 is wrong: the path is legal.* 3\.$/,
    ],
    [`${shortcut}\n${THREE_STEP_PATH}\nPath length: 1`, /length 1 is right, but the path is another one, of length 3/],
    [`${THREE_STEPS}\nPath length: 2`, /length 2 is wrong: the shortest path has length 3/],
    [JSON.stringify({ maze: "W0->E0", length: 2 }), /length 2 is wrong: this maze has no path/],
    [`${THREE_STEPS}\nNo path found`, /there is one of length 3/],
  ]) {
    await enter(page, text);
    await shows(page, "#error", error);
  }
});

pageTest("names the first illegal step of a pasted path", async (page) => {
  for (const [text, error] of [
    [
      "(0,1,E0) -> (1,0,N0) -> (2,0,N1) -> (5,5,E1)",
      "Line 2, column 25: step 2 is illegal: no port leads from (1,0,N0) to (2,0,N1).",
    ],
    ["(1,0,N0) -> (1,0,N1)", "Line 2, column 1: the path begins at (1,0,N0), not at the start (0,1,E0)."],
    ["(0,1,E0) -> (1,0,N0)", "Line 2, column 13: the path ends at (1,0,N0), not at the goal (0,1,E1)."],
  ]) {
    await enter(page, `${THREE_STEPS}\n${text}`);
    await shows(page, "#error", error);
    await shows(page, "#headline", "Illegal path");
  }
  await enter(page, `${THREE_STEPS}\n(0,1,E0) -> ... -> (0,1,E1)`);
  await shows(page, "#error", /^Line 2, column 13: expected a state/);
  await shows(page, "#headline", "Path length 3");
});

pageTest("does not take a legal path for the shortest", async (page) => {
  await enter(page, `normal: W0->S0, S1->W1, W0->W1; ny: N0->N1\n${THREE_STEP_PATH}`);
  await shows(page, "#remark", /the shortest path has length 1\./);
  await page.click("#offer");
  await shows(page, "#headline", "Path length 1");
});

pageTest("an error gives its place, and a click selects it", async (page) => {
  await enter(page, "normal: W0->E0,\n  E0->X1, N0->S1");
  await shows(page, "#error", /^Line 2, column 7: expected a terminal .*, found “X1”\.$/);
  await shows(page, "#headline", "Nothing to show");
  await page.click("#error");
  const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);
  assert.equal(await page.locator("#text").evaluate(selected), "X1");
  await enter(page, binary(["solve", LENGTH_212, "--json"]).stdout.slice(0, 400));
  await shows(page, "#error", /^Line 1, column \d+: expected a state/);
});

pageTest("says no path only with a proof, and undecided when the budget ends", async (page) => {
  for (const maze of ["normal: W0->S0", "normal: W0->E0"]) {
    await enter(page, maze);
    await shows(page, "#headline", "No path");
  }
  await page.evaluate(() => (BUDGETS.usual = 200_000));
  // The verdict is still due when the paste has been handled: the page goes on answering meanwhile.
  const meanwhile = await page.evaluate((maze) => {
    viewer.box.enter(maze);
    return new Promise((resolve) => setTimeout(() => resolve(document.getElementById("headline").textContent)));
  }, samples.ENDLESS);
  assert.equal(meanwhile, "Solving…");
  await settled(page);
  await shows(page, "#headline", "Undecided");
  await shows(page, "#remark", /^No path of up to [\d,]+ steps/);
  await page.click("#offer");
  await shows(page, "#headline", "Solving…");
  await enter(page, THREE_STEPS);
  await shows(page, "#headline", "Path length 3");
});

pageTest("reads a dropped or chosen file, and refuses one that is not text", async (page) => {
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "<b>best.txt"));
      return transfer;
    }, Array.from(bytes));
    await page.dispatchEvent("#stage", "drop", { dataTransfer });
  };
  await drop(Buffer.from(`\ufeff${THREE_STEPS}\r\n`, "utf16le"));
  await page.getByRole("status").getByText("Path length 3", { exact: true }).waitFor();
  await page.setInputFiles("#file", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(LENGTH_212) });
  await page.getByRole("status").getByText("Path length 212", { exact: true }).waitFor();
  await drop([0x89, 0x50, 0xff, 0]);
  await page.getByText("“<b>best.txt” cannot be read as text").waitFor();
});

pageTest("a long paste goes around the box, which keeps the maze", async (page) => {
  await paste(page, binary(["solve", samples.LENGTH_153874]).stdout);
  await settled(page);
  await shows(page, "#headline", "Path length 153,874");
  await shows(page, "#input-hint", /shows only its maze/);
  assert.equal((await page.inputValue("#text")).replaceAll("\n", " "), samples.LENGTH_153874);
});

pageTest("refuses clearly past its limits", async (page) => {
  await page.evaluate(() => viewer.box.enter(" ".repeat(192 * 2 ** 20 + 1)));
  await shows(page, "#error", "The text is too large: the limit is 192 MiB. Give the maze alone instead.");
  await page.evaluate(() => viewer.box.enter("W0->E0,".repeat(200_001)));
  await shows(page, "#error", /the limit is 200,000 ports/);
});

pageTest(
  "takes a result as terminals and tools leave it, and says what it did not read",
  async (page) => {
    const [record] = recordsUpTo(10).slice(-1);
    const result = `$ cat best\nMaze:\n${THREE_STEPS}\n--More--\n`;
    const millions = "7".repeat(5_000_000);
    for (const [text, headline, error] of [
      [
        `${result}Path:\n(0,1,E0) -> (1,0,N0) ->\nPage 2\n(2,0,N1)\n$ `,
        "Illegal path",
        /^Line 8, column 1: step 2 is illegal/,
      ],
      [`${result}Path length: 4\n$ `, "Path length 3", /^Line 5, column 1: the stated length 4 is wrong/],
      [`${result}Path length: three`, "Path length 3", /^Line 5, column 1: this length was not read/],
      [`${samples.LENGTH_1490}\nPath length: 1,490`, "Path length 1,490", ""],
      [`${samples.DIGITS_23}\nPath length: 6525103\n10060186483397\n49\n`, "Path length 6.53e22", ""],
      [`$ tail -n 1 best\n${THREE_STEP_PATH}\nme@box:~$ `, "Path length 3", ""],
      [
        `$ grep -n 'nterm' *.txt\nrecords.txt:5:${record.line}\n$ `,
        `Path length ${Number(record.length).toLocaleString("en")}`,
        "",
      ],
      [`${result}ny: N1->N0\n`, "Nothing to show", /^Line 4, column 1: the maze seems to end before this line/],
      [`${samples.CHAOTIC}\nPath length: ${millions}`, "Path length 7.78e4999999", /the limit is 100,000 digits/],
    ]) {
      await give(page, text);
      await shows(page, "#headline", headline);
      await shows(page, "#error", error);
    }
  },
  { phone: true },
);
