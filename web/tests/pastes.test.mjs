// Finding a maze, and what is said of it, in text that was wrapped or damaged on its way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { binary } from "./browser.mjs";
import "./model.mjs";
import { dice, DIGITS_23, FOUR_BLOCK, LENGTH_212, THREE_STEP_PATH, THREE_STEPS } from "./samples.mjs";

const STRAY_LINES = ["", "--More--", "Page 2 of 3", "Progress: 40%", "^C", "$ ", "-----", "I tried W0->E1, too."];
const PREFIXES = ["- ", "> ", "+", "* ", "| ", "^C", "$ ", "// "];
const NON_DIGITS = [..." !\"#$%&'()*+,-./:;<=>?@ECNSWXaenoxyz[]^_`{|}~\n路"];

const textOf = (read) => {
  const maze = orRefusal(read);
  return maze instanceof InputError ? null : mazeText(maze);
};

test("a slip in a wrapped result never leaves a part of the maze", () => {
  const roll = dice(7);
  const pick = (list) => list[roll(list.length)];
  const mazes = [THREE_STEPS, FOUR_BLOCK, LENGTH_212, "normal: W0->E12; nx: E12->E1; ny: N10->N11, N11->N203"];
  const seen = { same: 0, other: 0, refused: 0 };
  for (let i = 0; i < 10_000; i++) {
    const [maze, rarity, breaks] = [pick(mazes), pick([2, 5, 30]), pick([/(?<= )/g, /(?<=.)(?=.)/g])];
    const lines = maze.replace(breaks, () => (roll(rarity) ? "" : "\n")).split("\n");
    // Near the end no later line gives a slip away.
    const at = Math.max(roll(lines.length), roll(lines.length));
    const [kind, place] = [roll(3), roll(lines[at].length)];
    if (kind === 0) lines.splice(at, 0, pick(STRAY_LINES));
    else if (kind === 1) lines[at] = pick(PREFIXES) + lines[at];
    // A last digit that is changed on a line of its own leaves a whole maze and a stray line.
    else if (at === lines.length - 1 && /^\d$/.test(lines[at])) continue;
    else lines[at] = lines[at].slice(0, place) + pick(NON_DIGITS) + lines[at].slice(place + 1);

    const text = `$ cat best\nMaze:\n${lines.join("\n")}\nPath length: 3\n$ `;
    const read = textOf(() => readInput(text).maze);
    const spelled = ["\n", ""].map((joint) => textOf(() => readMaze(new Scanner(lines.join(joint)))));
    assert.ok([null, maze, ...spelled].includes(read), `${text}\ngave ${read}`);
    seen[read === maze ? "same" : read ? "other" : "refused"]++;
  }
  assert.ok(seen.same > 100 && seen.other > 10 && seen.refused > 5000, JSON.stringify(seen));
});

test("a path is taken alone only where no line may be of a maze", () => {
  assert.ok(readInput(`$ repeated-maze solve "${THREE_STEPS}" | tail\n${THREE_STEP_PATH}\n$ `).inferred);
  assert.throws(() => readInput(`norm#l: W0->S0, S1->W1\n${THREE_STEP_PATH}\n$ `), InputError);
});

test("a path and its length are read wherever a terminal wraps them", () => {
  const [, maze, ...rest] = binary(["solve", LENGTH_212]).stdout.split("\n");
  for (let width = 14; width < 40; width++) {
    const wrapped = rest.join("\r\n").replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\r\n");
    const { route, fault, claim } = readInput(`$ solve\nMaze:\n${maze}\n${wrapped}$ `);
    assert.deepEqual([route.length, fault, claim.length.digits], [212n, null, "212"], wrapped);
  }
});

test("after the verdict a path is read, and a wall that explain lists is not taken for one", () => {
  const after = (text) => readInput(`Maze:\n${THREE_STEPS}\nPath length: 3\n\n${text}`);
  assert.equal(after(THREE_STEP_PATH.replaceAll("-> ", "->\n")).route.length, 3n);
  const { route, fault } = after("Walls met:\n      (0, 0, E3)  1 step\n      (0, 1, E1)  the goal\n");
  assert.deepEqual([route, fault], [null, null]);
});

test("a stated length is read in every form, and compared as far as it is exact", () => {
  const length = 65251031006018648339749n;
  for (const [stated, short, matches] of [
    ["\nPath length: 65,251,031,006,018,648,339,749", "6.53e22", true],
    ["\nPath length: 65 251 031 006 018 648 339 748", "6.53e22", false],
    ["  # nterm 7, length 65251031006018648339749", "6.53e22", true],
    ["  # length 6.53e22", "6.53e22", true],
    ["  # length 6.55e22", "6.55e22", false],
    ["  # length about 10^(2.28146e1)", "10^(2.28146e1)", true],
    ["\nPath length: about 10^(2.28\n246e1)", "10^(2.28246e1)", false],
    ["\nPath length: about 10^(1.40041e19728)", "10^(1.40041e19728)", false],
    ["  # beats the old length 20", undefined, undefined],
  ]) {
    const { claim } = readInput(DIGITS_23 + stated);
    assert.deepEqual([claim.length?.short, claim.length?.matches(length)], [short, matches], stated);
  }
});

test("the rules of explain are read alike from its text and its JSON", () => {
  const [text, json] = [[], ["--json"]].map((flags) => readInput(binary(["explain", DIGITS_23, ...flags]).stdout));
  assert.ok(text.claim.rules.length >= 10);
  assert.deepEqual(text.claim.rules, json.claim.rules);
});

test("no number past the limit is parsed", () => {
  const digits = "1".repeat(100_001);
  const stretches = [
    {
      states: [
        [0, 1, "E0"],
        [1, 1, "E0"],
      ],
      times: digits,
    },
  ];
  for (const fields of [{ length: digits }, { stretches }]) {
    assert.equal(readInput(JSON.stringify({ maze: THREE_STEPS, ...fields })).claim.unread.problem[0], "tooManyDigits");
  }
  assert.deepEqual([readWhole(digits), readWhole(digits.slice(1)) > 0n], [null, true]);
});
