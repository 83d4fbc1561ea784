// Run from the project's root, so that it covers the page's source too.
import js from "@eslint/js";
import globals from "globals";

// As src/tools/viewer/page/stage.d.ts declares them.
const STAGE_GLOBALS = ["start", "html", "svg", "fill", "words", "counted", "slideIn", "prefersReducedMotion"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/**", "examples/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build nodes with dom.js.",
        })),
      ],
    },
  },
  {
    files: ["src/**/*stage.js"],
    languageOptions: { globals: Object.fromEntries(STAGE_GLOBALS.map((name) => [name, "readonly"])) },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
