import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The page's scripts share one scope. Each names in an `exported` comment what the others may use.
const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
const exported = ["index.html", "difficulty.html"]
  .flatMap((page) => read(page).match(/(?<=<script src=")[^"]+/g))
  .flatMap((script) => /\/\* exported ([^*]+)\*\//.exec(read(script))?.[1].match(/\w+/g) ?? [])
  .map((name) => [name, "readonly"]);
const page = { ...globals.browser, ...Object.fromEntries(exported) };

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.js"],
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
