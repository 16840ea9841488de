import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/", "var/"] },
  js.configs.recommended,
  // The tests' scripts run in the page too.
  { ignores: ["eslint.config.js"], languageOptions: { globals: globals.browser } },
];
