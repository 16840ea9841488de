import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: [".venv/", "dist/", "var/"] },
  js.configs.recommended,
  // The tests' scripts run in the page too.
  { ignores: ["eslint.config.js"], languageOptions: { globals: globals.browser } },
  // Rules that need types are left out, since the types are generated while the tests run.
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
];
