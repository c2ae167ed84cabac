// Holds the page's scripts to the browsers in .browserslistrc. Biome checks all else.
const compat = require("eslint-plugin-compat");
const es = require("eslint-plugin-es-x");

// "Aggressive" judges a method by its name alone, and arrays have long had an iterator's.
const ofIterators = Object.keys(es.rules).filter((rule) => rule.startsWith("no-iterator-prototype"));

module.exports = [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(ofIterators.map((rule) => [`es-x/${rule}`, ["error", { aggressive: false }]])),
      "es-x/no-regexp-lookbehind-assertions": "error", // of ES2018, but not in Safari until 16.4
      // Of ES2022, but in all of those browsers.
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
    },
  },
  { files: ["**/check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
