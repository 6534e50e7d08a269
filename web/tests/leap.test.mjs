// Leaping and folded paths, against plain search and known lengths.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binary, recordsUpTo, SHARED } from "./browser.mjs";
import { finish, solve, statesOf } from "./model.mjs";
import { dice, DIGITS_1080, doubler, ENDLESS, LENGTH_1490, mutants } from "./samples.mjs";
import { sharedCases, WITHOUT_SHARED } from "./session.mjs";

test("leaping finds the path of plain BFS, ties included", () => {
  const seen = { loops: 0, none: 0, unordered: 0 };
  for (const text of mutants(1500)) {
    const moves = new Moves(readInput(text).maze);
    const plain = new Frontier(moves);
    while (!plain.found && !plain.exhausted && plain.states.size < 20_000) plain.advance();
    const expected = plain.found ? statesOf(plain.route()) : null;
    for (const backward of [false, true]) {
      const { route, ordered } = finish(leap(moves, backward, 30_000)) ?? {};
      if (route === undefined) continue;
      if (!expected) assert.ok(!route || (!plain.exhausted && route.length > plain.depth), text);
      else if (ordered) assert.deepEqual(route && statesOf(route), expected, text);
      else assert.equal(route.length, BigInt(expected.length - 1), text);
      seen.loops += Number(Boolean(route?.outlines.some(({ times }) => times > 9n)));
      seen.none += Number(!route);
      seen.unordered += Number(!ordered);
    }
  }
  for (const [kind, count] of Object.entries(seen)) assert.ok(count > 10, `${count} ${kind}`);
});

test("a folded path has the states and the bounds of the unfolded one", () => {
  const { route } = solve(LENGTH_1490);
  const states = statesOf(route);
  assert.ok(route.outlines.length < 40);
  const { path } = JSON.parse(binary(["solve", LENGTH_1490, "--json"]).stdout);
  assert.deepEqual(
    states.map(({ x, y, terminal }) => [Number(x), Number(y), terminalName(terminal)]),
    path,
  );
  const long = solve(doubler(11).maze).route;
  const roll = dice(4);
  for (const folded of [route, long]) {
    const all = statesOf(folded);
    for (let i = 0; i < 150; i++) {
      const first = roll(all.length / (1 + roll(200)));
      const part = all.slice(first, first + 1 + roll(i % 2 ? 20 : all.length));
      const [xs, ys] = [part.map(({ x }) => x), part.map(({ y }) => y)];
      const expected = {
        left: xs.reduce(lesser),
        right: xs.reduce(greater),
        bottom: ys.reduce(lesser),
        top: ys.reduce(greater),
      };
      assert.deepEqual(folded.boundsOf(BigInt(first), BigInt(first + part.length - 1)), expected);
    }
  }
});

test("lengths are exact at any size, and a run without end is undecided", () => {
  const { maze, length } = doubler(1100);
  const { route } = solve(maze);
  assert.equal(route.length, length);
  // Far stretches are worked out again on demand.
  assert.deepEqual(route.state(length - 1n - 2n ** 1099n), {
    x: 2n ** 1099n,
    y: 1n,
    terminal: terminalOf(Side.E, 2202),
  });
  assert.equal(route.boundsOf(length / 1000n, length).right, 2n ** 1100n + 1n);
  assert.equal(solve(ENDLESS, 100_000).kind, "undecided");
});

test("a long run that ends in a circle has no path", () => {
  // After the last doubling, x is carried to y and back for ever. The exit, at x = y = 0, is never there.
  const shuttle = "E142->N280, S280->W142, W143->S281, N281->E143, S282->W142; nx: E142->E143,";
  const maze = doubler(70).maze.replace("E142->W142; nx:", shuttle).replace("ny:", "ny: N281->N282,");
  assert.equal(finish(leap(new Moves(readInput(maze).maze), false, 100_000))?.route, null);
});

test("solves every record that takes it a moment", () => {
  assert.ok(recordsUpTo(2000).length >= 4);
  for (const { line, length } of recordsUpTo(2000)) assert.equal(String(solve(line).route?.length), length, line);
});

test("the beginning of a run is that of its path, and a run without a path has one too", () => {
  const beginningOf = (maze) => finish(beginningOfRun(new Moves(readInput(maze).maze)));
  const [beginning, { route }] = [beginningOf(DIGITS_1080), solve(DIGITS_1080)];
  assert.ok(!beginning.arrives && beginning.beginning === "only way" && beginning.length > 10n ** 100n);
  for (let step = beginning.length; step > 0n; step /= 1000n)
    assert.deepEqual(beginning.state(step), route.state(step));
  assert.equal(beginningOf("W0->S0, S1->E1; ny: N0->N1").name(3n), "(1,1,E1)");
  assert.ok(beginningOf("W0->E0").length < 9n);
  assert.equal(beginningOf("W0->E0, W0->N0, S0->N0, S0->E0").beginning, "one of several");
  assert.equal(beginningOf("W1->E0"), null);
});

test("solves the giants suite", { skip: WITHOUT_SHARED }, () => {
  for (const { name, args, stdout_has: printed } of sharedCases("giants")) {
    const file = args[1].replace("{mazes}", path.join(SHARED, "mazes"));
    const { kind, route } = solve(file === args[1] ? file : readFileSync(file, "utf8"));
    assert.equal(String(route?.length ?? kind), /\d+/.exec(printed[0])?.[0] ?? "no-path", name);
  }
});

test("checks a pasted folded path", () => {
  const maze = "normal: W0->E0, E0->W1, E1->W1; nx: E1->E2";
  const out = (times) => ({
    states: [
      [0, 1, "E0"],
      [1, 1, "E0"],
    ],
    times,
  });
  const turn = {
    states: [
      ["100000000000000000000", 1, "E0"],
      ["99999999999999999999", 1, "E1"],
    ],
    times: 1,
  };
  const home = (times) => ({
    states: [
      ["99999999999999999999", 1, "E1"],
      ["99999999999999999998", 1, "E1"],
    ],
    times,
  });
  const read = (...stretches) => readInput(JSON.stringify({ maze, stretches }));
  const faultOf = (...stretches) => read(...stretches).fault.problem[1].problem[0];
  const far = out("100000000000000000000");
  const { route, fault } = read(far, turn, home("99999999999999999999"));
  assert.deepEqual([route.length, fault], [2n * 10n ** 20n, null]);
  assert.equal(faultOf(out(5), turn), "illegalStep");
  assert.equal(faultOf(far, { ...turn, times: 2 }), "illegalStep");
  assert.equal(faultOf(far, turn, home(7)), "wrongEnd");
  assert.equal(faultOf(far, turn, home("100000000000000000005")), "leavesGrid");
  assert.equal(read(out(1e20)).claim.unread.problem[0], "badJson");
});
