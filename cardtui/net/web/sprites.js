// The terminal's creatures, faces and signs, drawn from their letters.

import { shape } from "./dom.js";
import pictures from "./pictures.js"; // which the host makes from pictures.toml

const { creatures, characters, faces, signs } = pictures;
const ALL = { ...creatures, ...characters, ...faces, ...signs };
const drawn = new Map();

export const PAINTS = Object.fromEntries(
  Object.entries(pictures.paints).map(([letter, [colour]]) => [letter, colour]),
);
export const FACES = Object.keys(faces);
export const CREATURES = Object.entries(creatures).map(([name, it]) => ({ name, ...it }));

// One path for each colour. A letter with no paint takes the colour of the text.
export function figure(letters, paints, attributes) {
  const paths = {};
  for (const [y, row] of letters.trim().split(/\s/).entries()) {
    for (const [x, dot] of [...row].entries()) {
      const fill = paints[dot.toLowerCase()] ?? "currentColor";
      if (dot !== ".") paths[fill] = `${paths[fill] ?? ""}M${x} ${y}h1v1h-1z`;
    }
  }
  const layers = Object.entries(paths).map(([fill, d]) => shape("path", { fill, d }));
  return shape("g", { ...attributes, "shape-rendering": "crispEdges" }, ...layers);
}

// It is outlined, so that it shows on any colour, and fits whatever box it is given.
export function sprite(name) {
  if (!drawn.has(name)) {
    const { large } = ALL[name];
    const rows = large.trim().split("\n");
    const viewBox = `-.5 -.5 ${rows[0].length + 1} ${rows.length + 1}`;
    const outline = name in signs ? [] : [figure(large, {}, { class: "outline" })];
    const attributes = { class: "sprite", viewBox, "aria-hidden": true };
    drawn.set(name, shape("svg", attributes, ...outline, figure(large, PAINTS)));
  }
  return drawn.get(name).cloneNode(true);
}
