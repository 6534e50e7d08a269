// The calculator's page, and its agreement with the command.
import assert from "node:assert/strict";
import { binary, CALCULATOR } from "./browser.mjs";
import { clipboard, pageTest, shows } from "./session.mjs";

const FIELDS = ["grid", "termini", "branching", "obstacles"];
const command = (values) => binary(["difficulty", ...FIELDS.flatMap((name, i) => [`--${name}`, values[i]])]);

pageTest("is linked from the viewer, updates as one types, copies and resets", async (page) => {
  await page.click("header a");
  await page.getByText("12.2").waitFor();
  const values = ["15", "6", "3.0", "40%"];
  for (const [i, name] of FIELDS.entries()) await page.fill(`#${name}`, values[i]);
  await shows(page, "#score", "23.7");
  await shows(page, "#reading", "challenging");
  await page.click("#copy");
  await page.getByText("Copied").waitFor();
  assert.equal(await clipboard(page), command(values).stdout);
  await page.fill("#termini", "0");
  await shows(page, "#termini-error", /^Termini must be a whole number/);
  await shows(page, "#score", "–");
  assert.ok(await page.isDisabled("#copy"));
  await page.click("[type=reset]");
  await page.getByText("12.2").waitFor();
  await shows(page, "#termini-error", "");
  await page.click("#language");
  await shows(page, "#reading", "普通");
});

pageTest(
  "rounds and refuses as the command does",
  async (page) => {
    const texts = [
      ...["0", "1", "2", "1.025", "2.5", "29.8", "29.9", "63.4", "63.5", "100", "100.1", "4.0", "007", ".5", "3."],
      ...["1000000000", "1000000001", "1.000000000000000001", "1.0000000000000000001", " 3 ", "１２．５％", "20 %"],
      ...["", ".", "%", "-1", "+2", "1e1", "0x10", "2,5", "1 0", "NaN", "Infinity"],
    ];
    for (const [place, name] of FIELDS.entries()) {
      const cases = texts.map((text) => ["2", "5", "1", "0"].with(place, text));
      const rated = await page.evaluate(
        (cases) =>
          cases.map((texts) => {
            const values = QUANTITIES.map((quantity, i) => readQuantity(quantity, texts[i]));
            if (values.includes(null)) return `--${QUANTITIES[values.indexOf(null)].name}`;
            const { reading, ...figures } = rate(values);
            return `${Object.values(figures).join()} (${say(reading)})`;
          }),
        cases,
      );
      const printed = cases
        .map(command)
        .map(({ stdout, stderr }) => stdout.match(/(?<=: ).*/g)?.join() ?? /--\w+/.exec(stderr)[0]);
      assert.deepEqual(rated, printed, name);
    }
  },
  { url: CALCULATOR },
);
