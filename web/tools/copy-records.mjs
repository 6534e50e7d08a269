// Copies docs/records.txt into the examples, since a page that is opened from disk can read no file: `npm run records`.
import { writeFileSync } from "node:fs";
import { records } from "../tests/browser.mjs";
import "../tests/model.mjs";

const entries = records().map(
  ({ nterm, length, maze }) =>
    `  {\n    nterm: ${nterm},\n    length: "${StatedLength.of(length).short}",\n    maze: "${maze}",\n  },\n`,
);
const script = `// Made from docs/records.txt by \`npm run records\`. Long lengths are rounded.
/* exported RECORDS */
"use strict";

const RECORDS = [
${entries.join("")}];
`;
writeFileSync(new URL("../ui/records.js", import.meta.url), script);
