// The page's parser and solver against the binary's.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binary, recordsUpTo, SHARED } from "./browser.mjs";
import { finish, solve, statesOf } from "./model.mjs";
import { dice, FOUR_BLOCK, LENGTH_212, THREE_STEPS } from "./samples.mjs";
import { sharedCases, WITHOUT_SHARED } from "./session.mjs";

const MAX_STATES = 300_000;

/** For each text, given as bytes: null if it is refused, else the maze, the verdict and the path. */
function pageAnswers(files) {
  return Promise.all(
    files.map(async (file) => {
      try {
        const text = await readFile(new File([file], "maze"));
        const { kind, route } = solve(text, MAX_STATES);
        const states = route
          ? statesOf(route)
              .map(({ x, y, terminal }) => stateName(x, y, terminal))
              .join("")
          : null;
        return { maze: mazeText(readInput(text).maze), verdict: kind, states };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return null;
      }
    }),
  );
}

function binaryAnswer(file) {
  const { status, stdout } = binary(["solve", "-", "--json", "--max-states", String(MAX_STATES)], file);
  if (status === 1) return null;
  const { maze, verdict, path } = JSON.parse(stdout);
  return { maze, verdict, states: path?.map((state) => `(${state})`).join("") ?? null };
}

/** The binary has more deciders, so `weaker` lets the page be undecided, though never wrong. */
async function agree(files, weaker) {
  const answers = await pageAnswers(files);
  files.forEach((file, i) => {
    const expected = binaryAnswer(file);
    const excused = weaker && answers[i]?.verdict === "undecided" && expected?.verdict === "no-path";
    assert.deepEqual(
      answers[i],
      excused ? { ...expected, verdict: "undecided" } : expected,
      JSON.stringify(String(file)),
    );
  });
  return answers;
}

/** The mazes of a suite's `solve` and `norm` cases, as the bytes of a file. */
function mazesOf(suite) {
  return sharedCases(suite).flatMap(({ args: [command, ...args], stdin, files }) => {
    if ((command !== "solve" && command !== "norm") || args.includes("--each")) return [];
    const maze = args.filter((arg) => !/^-[-v]/.test(arg))[command === "norm" ? 1 : 0];
    if (maze.startsWith("{mazes}")) return [readFileSync(maze.replace("{mazes}", path.join(SHARED, "mazes")))];
    const [text, encoding] = files?.[maze] ?? [stdin ?? maze, "utf-8"];
    return [Buffer.from(encoding === "utf-8" ? text : `\ufeff${text}`, encoding === "utf-16" ? "utf16le" : "utf8")];
  });
}

for (const suite of ["reference", "input"]) {
  test(`agrees on the ${suite} suite`, { skip: WITHOUT_SHARED }, async () =>
    assert.ok((await agree(mazesOf(suite), false)).length > 50),
  );
}

test("reads the pastes suite", { skip: WITHOUT_SHARED }, async () => {
  const cases = sharedCases("pastes").filter(({ args }) => !args.includes("--each"));
  const answers = await pageAnswers(mazesOf("pastes"));
  const lengths = answers.map((answer) => answer?.states.match(/\)\(/g).length);
  assert.deepEqual(
    lengths,
    cases.map(({ length }) => length),
  );
});

test("refuses a slip of the slips suite, or reads the whole maze", { skip: WITHOUT_SHARED }, async () => {
  const answers = await pageAnswers(mazesOf("slips"));
  sharedCases("slips").forEach(({ name, length, or_refused: mayRefuse }, i) => {
    if (answers[i] || !mayRefuse) assert.equal(answers[i]?.states.match(/\)\(/g).length, length, name);
  });
});

test("proves no path wherever the binary's residues do, on the small records with one port changed", () => {
  const roll = dice(6);
  const mazes = recordsUpTo(10).flatMap(({ maze, nterm }) =>
    [...maze.matchAll(/(\w+->\w)\d+/g)].flatMap(({ 0: port, 1: upToIndex, index }) =>
      ["", upToIndex + roll(nterm)].map((other) => maze.slice(0, index) + other + maze.slice(index + port.length)),
    ),
  );
  const lines = binary(["solve", "--each", "-", "--json", "--max-states", "1e6"], mazes.join("\n")).stdout.trim();
  const moduli = new Set();
  for (const { maze, verdict, reason = "" } of lines.split("\n").map(JSON.parse)) {
    if (verdict === "path") assert.ok(!finish(residuesSeparate(new Moves(readInput(maze).maze))), maze);
    if (!reason?.startsWith("residues")) continue;
    assert.equal(solve(maze, 100_000).kind, "no-path", maze);
    moduli.add(/modulo (\d+)/.exec(reason)?.[1]);
  }
  assert.ok(moduli.size >= 3, [...moduli].join());
});

test("agrees on mutants of a champion, in both formats", async () => {
  const roll = dice(1);
  const port = () => `${"EWNS"[roll(4)]}${roll(4)}->${"EWNS"[roll(4)]}${roll(4)}`;
  const mazes = Array.from({ length: 160 }, (_, i) => {
    const maze = LENGTH_212.replace("normal:", `normal: ${port()}, ${port()},`).replace(/\w+->\w+,/g, (kept) =>
      roll(14) ? kept : "",
    );
    return i % 2 ? maze : `${maze.replace("nx:", "nx: S0->E0, E1->S1,")}; zero: W0->N0, N1->C0, C0->W1, ${port()}`;
  });
  const verdicts = (await agree(mazes, true)).map(({ verdict }) => verdict);
  for (const kind of ["path", "no-path"]) assert.ok(verdicts.filter((verdict) => verdict === kind).length > 20, kind);
});

test("accepts and refuses the same slips of typing", async () => {
  const roll = dice(2);
  const texts = [
    THREE_STEPS,
    FOUR_BLOCK,
    "# note\r\n'Ｗ０→e0、\n E0 <-> w1-N1\nNY : none;'",
    `Original: W0-W1\nNormalized: ${THREE_STEPS}`,
    "$ solve\r\nMaze:\r\nnormal: W0->S0,\r\nS1->W1;\r\n\r\nny: N0->N1\r\n\r\nW0 is\r\n$",
    "Maze:\nnormal: W0->S0,\nS1->W1\nnx: (none)\nny: N0->\nN1\nPath:\n(0,1,E0) -> (1,0,N0)\n\nPath length: 3\n$ ",
    "```\nW0->W1  # length 1\nW0->E1  # no path\n```",
    `New best: length 3, ${THREE_STEPS}\nW0->W1\nNew best: length 3, ${THREE_STEPS}`,
    "See:\n```text\nW0->W1\n```\n- ok",
    '$\n{"maze":"W0->W1","nterm":2}\n$',
  ];
  const slips = [
    ..."-<>=,;: \n\n\n`#'\"()0WCx→ー　é",
    "",
    "",
    "none",
    "nx:",
    "zero:",
    "65536",
    "Maze:",
    "\n--More--\n",
    "\nProgress: 4%\n",
    "\nPath length: 3\n",
  ];
  const typed = Array.from({ length: 700 }, () => {
    const text = texts[roll(texts.length)];
    const at = roll(text.length + 1);
    return text.slice(0, at) + slips[roll(slips.length)] + text.slice(at + roll(2));
  });
  const refused = (await agree(typed, true)).filter((answer) => !answer).length;
  assert.ok(refused > 30 && typed.length - refused > 30, `${refused} refused`);
});
