// A result as `--json` prints it, or as `--html` puts it into the page.
/* exported isOurJson, readJson */
"use strict";

/** A line that only starts like ours counts too, so that one cut off is refused. @param {Scanner} line */
function isOurJson(line) {
  if (!line.peek(/\{/y)) return false;
  const written = line.written.slice(line.offset, line.offset + line.restOfLine.length);
  if (written.startsWith('{"maze":"')) return true;
  try {
    const { maze, nterm } = JSON.parse(written);
    return typeof maze === "string" && (nterm ?? null) !== null;
  } catch {
    return false;
  }
}

/** The object that comes next. Its path goes to the path reader: as arrays it would take gigabytes. @param {Scanner} scanner @param {PathReader} path */
function readObject(scanner, path) {
  const start = scanner.offset;
  const token = /"path"\s*:\s*(?=\[)|"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;
  let [kept, keptTo, depth] = ["", start, 0];
  do {
    token.lastIndex = scanner.offset;
    const match = token.exec(scanner.written)?.[0];
    if (!match || token.lastIndex > scanner.text.length) throw scanner.error(["badJson"], start);
    scanner.offset = token.lastIndex;
    depth += Number(match === "{") - Number(match === "}");
    if (!match.startsWith('"path"') || !match.includes(":")) continue;
    kept += scanner.written.slice(keptTo, scanner.offset) + "null";
    if (!path.array(scanner)) throw path.refusal;
    keptTo = scanner.offset;
  } while (depth > 0);
  try {
    return JSON.parse(kept + scanner.written.slice(keptTo, scanner.offset));
  } catch {
    throw scanner.error(["badJson"], start);
  }
}

/** JSON has a number below 2⁵³, and a string of digits from there on. @param {unknown} value */
function integerOfJson(value) {
  const text = typeof value === "string" || Number.isSafeInteger(value) ? String(value) : "";
  if (text.length > MAX_DIGITS) throw new InputError(["tooManyDigits", { limit: MAX_DIGITS }]);
  if (!/^-?\d+$/.test(text)) throw new InputError(["badJson"]);
  return BigInt(text);
}

/** @param {unknown} value @returns {any[]} */
function listOfJson(value, least = 0) {
  if (!Array.isArray(value) || value.length < least) throw new InputError(["badJson"]);
  return value;
}

/** A state, or a family of them. @template T @param {unknown} value @param {(value: unknown) => T} coordinateOf */
function stateOfJson(value, coordinateOf) {
  const [x, y, name] = listOfJson(value);
  const [, side, index] = /^([EWNSC])(\d+)$/.exec(String(name)) ?? [];
  if (!(Number(index) <= MAX_INDEX)) throw new InputError(["badJson"]);
  return { x: coordinateOf(x), y: coordinateOf(y), terminal: terminalOf(SIDES.indexOf(side), Number(index)) };
}

/** @param {any} stretch @returns {WrittenStretch} */
function stretchOfJson(stretch) {
  const states = listOfJson(stretch?.states, 2).map((state) => stateOfJson(state, integerOfJson));
  const times = integerOfJson(stretch.times);
  if (times < 1n || states.some(({ x, y }) => x < 0n || y < 0n)) throw new InputError(["badJson"]);
  return { states, times };
}

/** @param {any} rule @param {number} index @returns {StatedRule} */
function ruleOfJson(rule, index) {
  /** @type {(value: unknown) => Linear} */
  const linear = (value) => [integerOfJson(listOfJson(value)[0]), integerOfJson(listOfJson(value)[1])];
  const [from, to] = [stateOfJson(rule?.from, linear), stateOfJson(rule.to, linear)];
  const text = ruleText({ from, to, steps: linear(rule.steps), least: integerOfJson(rule.least) });
  return { number: String(index + 1), ...text };
}

/** Reads the object that comes next, and moves past it. @param {Scanner} scanner @returns {Result} */
function readJson(scanner) {
  const [start, statement] = [scanner.at(), new Statement()];
  const fields = readObject(scanner, statement.path);
  if (scanner.eat(/ *(?=\{)/y)) throw scanner.error(["secondMaze"]);
  const { length, log10, log10_depth: bound, verdict, reason, depth, stretches, run, rules } = fields;
  const { claim } = statement;
  if (typeof length === "string" || typeof length === "number") statement.takeLength(String(length), start);
  else if (typeof log10 === "string") statement.takeLength(`10^(${log10})`, start);
  if (typeof bound === "string") claim.longerThan = StatedLength.of(`10^(${bound})`) ?? undefined;
  if (verdict === "undecided" && typeof depth === "number") claim.depth = depth;
  if (typeof reason === "string") claim.reason = reason;
  claim.noPath = verdict === "no-path";

  const damage = orRefusal(() => {
    if (stretches?.length) statement.stretches = listOfJson(stretches).map(stretchOfJson);
    claim.rules = listOfJson(run?.rules ?? rules ?? []).map(ruleOfJson);
  });
  if (damage) claim.unread ??= start.error(damage.problem);
  const maze = typeof fields.maze === "string" ? orRefusal(() => readMaze(new Scanner(fields.maze))) : null;
  if (maze instanceof InputError) throw start.error(["inMazeField", { problem: maze.problem }]);
  return { maze, statement };
}
