// Draws the terminal game's pixel art (creatures, avatars and icons) as SVG.

import { svgElement } from "../dom.js";
// pictures.js is not a source file: the host generates it from pictures.toml.
import pictures from "../pictures.js";
import { ICONS } from "./icons.js";

const { creatures, characters, faces, signs } = pictures;
const SIGNS = { ...signs, ...ICONS };
const PICTURES = { ...creatures, ...characters, ...faces, ...SIGNS };
const TRANSPARENT = ".";
const spriteCache = new Map();

/** The CSS colour for each letter used in the pixel art. */
export const PALETTE = Object.fromEntries(
  Object.entries(pictures.paints).map(([letter, [colour]]) => [letter, colour]),
);
/** The names of the animals that a player can choose as an avatar. */
export const AVATARS = Object.keys(faces);
/** The sea creatures that replace the card ranks in Junior, from two up to ace. */
export const CREATURES = Object.entries(creatures).map(([name, art]) => ({ name, ...art }));

/**
 * Turn rows of letters, one letter a pixel, into an SVG group with one path for each colour.
 * A letter that is not in the palette is drawn in the current text colour.
 */
export function pixelArt(letters, palette, attributes) {
  const pathsByColour = {};
  const rows = letters.trim().split(/\s+/);
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      if (letter === TRANSPARENT) continue;
      const colour = palette[letter.toLowerCase()] ?? "currentColor";
      pathsByColour[colour] ??= "";
      pathsByColour[colour] += `M${x} ${y}h1v1h-1z`;
    }
  }
  const paths = Object.entries(pathsByColour).map(([fill, d]) => svgElement("path", { fill, d }));
  return svgElement("g", { ...attributes, "shape-rendering": "crispEdges" }, ...paths);
}

/** Return a new SVG element of the named picture, which scales to fit its container. */
export function sprite(name) {
  if (!spriteCache.has(name)) spriteCache.set(name, drawSprite(name));
  return spriteCache.get(name).cloneNode(true);
}

/** Draw a named picture as SVG. All but icons get an outline, to show on any background. */
function drawSprite(name) {
  const letters = PICTURES[name].large;
  const rows = letters.trim().split(/\s+/);
  const viewBox = `-.5 -.5 ${rows[0].length + 1} ${rows.length + 1}`;
  const svg = svgElement("svg", { class: "sprite", viewBox, "aria-hidden": true });
  if (!(name in SIGNS)) svg.append(pixelArt(letters, {}, { class: "outline" }));
  svg.append(pixelArt(letters, PALETTE));
  return svg;
}
