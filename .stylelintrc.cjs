// Holds the page's styles to the browsers in .browserslistrc. The first plugin knows single
// properties, and the second knows syntax and units.
module.exports = {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      // Before 16.4, Safari draws an outline with square corners. The other is for touch screens.
      { allow: { features: ["properties.outline", "properties.-webkit-tap-highlight-color"] } },
    ],
    // "Partial" support is of a whole module, of which the page uses what all have.
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: ["css-touch-action"] },
    ],
  },
};
