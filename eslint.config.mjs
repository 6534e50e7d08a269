import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The page's scripts share one scope. Each names in an `exported` comment what the others may use.
const web = new URL("web/", import.meta.url);
const exported = readdirSync(web)
  .flatMap(
    (file) => /\/\* exported ([^*]+)\*\//.exec(readFileSync(new URL(file, web), "utf8"))?.[1].match(/\w+/g) ?? [],
  )
  .map((name) => [name, "readonly"]);
const page = { ...globals.browser, ...Object.fromEntries(exported) };

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["web/*.js"],
    languageOptions: { sourceType: "script", globals: page },
    rules: {
      strict: ["error", "global"],
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
  // Tests and benchmarks run in Node and send functions into the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...page } } },
];
