// Draws playing cards as SVG. Suits are paths, as a phone would show suit characters as emoji.

import { isolateNames } from "../accessibility/bidi.js";
import { element, span, svgElement } from "../dom.js";
import { cardName, creatureOf, rankLabel } from "./card-names.js";
import { PALETTE, pixelArt, sprite } from "./sprites.js";

const SUIT_PATHS = {
  C: "M0-10a4.7 4.7 0 0 1 3.6 7.7a4.7 4.7 0 1 1-2.7 7Q1.2 8.5 3.6 10H-3.6Q-1.2 8.5-.9 4.7a4.7 4.7 0 1 1-2.7-7A4.7 4.7 0 0 1 0-10z",
  D: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.5C9.5 1 3 5 0 10z",
  S: "M0-10C3-5 9-2.5 9 2.5C9 7 3 8 .9 4.3Q1.2 8.5 3.6 10H-3.6Q-1.2 8.5-.9 4.3C-3 8-9 7-9 2.5C-9-2.5-3-5 0-10z",
};
// Where a number card's pips (suit symbols) go, as rows from 0 at the top to 4 at the bottom.
// A row in `sides` has a pip on the left and the right; a row in `centre` has one in the middle.
const PIP_ROWS = {
  2: { sides: [], centre: [0, 4] },
  3: { sides: [], centre: [0, 2, 4] },
  4: { sides: [0, 4], centre: [] },
  5: { sides: [0, 4], centre: [2] },
  6: { sides: [0, 2, 4], centre: [] },
  7: { sides: [0, 2, 4], centre: [1] },
  8: { sides: [0, 2, 4], centre: [1, 3] },
  9: { sides: [0, 4 / 3, 8 / 3, 4], centre: [2] },
  10: { sides: [0, 4 / 3, 8 / 3, 4], centre: [2 / 3, 10 / 3] },
};
const PIP_GRID = { left: 27, centre: 50, right: 73, top: 53, rowHeight: 17 };
// The terminal's pixel art for the jack, queen and king. "#" is a pixel in the suit's colour.
const COURT_FIGURES = {
  11: ".....c. .####c. ####### .hsssh. .sksks. .sssss. ..sss.. .#www#. ###c### ###c###",
  12: "..c.c.. .ccccc. hsssssh hsksksh hsssssh hsslssh h.sss.h .#ccc#. ###c### #######",
  13: "c.c.c.c ccc#ccc .sssss. .sksks. .sssss. .hhshh. #hhhhh# ##hhh## ###c### ###c###",
};
const COURT_PALETTE = {
  c: "#e0a012",
  s: "#f0bb8e",
  h: "#7a4a1e",
  k: "#1c1a17",
  w: "#e2d8bb",
  l: "#b8142a",
};

/**
 * Create a card's picture: face down if `card` is null, and just a rank if it has no suit.
 * Only court cards and partly covered cards show the suit in the corner, because on a fully
 * visible number card that symbol would be counted as one of the pips.
 */
export function cardElement(card, isCovered = false) {
  if (!card) return span("card face-down");
  if (creatureOf(card.rank)) return creatureCard(card);
  if (!card.suit) return faceUpCard(card, largeRank(card, { y: 96 }));
  const shapes = [cornerRank(card)];
  if (isCovered || card.rank in COURT_FIGURES) {
    const hasWideLabel = card.rank === 10;
    shapes.push(pip(card.suit, { x: hasWideLabel ? 68 : 48, y: 20, scale: 1.15 }));
  }
  return faceUpCard(card, ...shapes, ...centreShapes(card));
}

/** Create a card whose rank and suit are large enough to read at any size. Null is face down. */
export function largeRankCard(card) {
  if (!card) return cardElement(null);
  const suit = pip(card.suit, { x: 50, y: 113, scale: 1.9 });
  return faceUpCard(card, largeRank(card, { y: 72 }), suit);
}

/** Create a small picture of a card, or of just a rank, to go in a line of text. */
export function inlineCard(card) {
  const className = `inline-card ${suitClass(card)}`;
  const node = element("span", { class: className, role: "img", "aria-label": cardName(card) });
  const creature = creatureOf(card.rank);
  node.append(creature ? sprite(creature.name) : rankLabel(card.rank));
  if (card.suit && !creature) node.append(suitSymbol(card.suit));
  return node;
}

/** Create a suit's symbol, which fills its container and has the colour of the text round it. */
export function suitSymbol(suit) {
  const shape = pip(suit, { x: 0, y: 0, scale: 1 });
  return svgElement("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, shape);
}

/** Create a small picture of the rank of each book or pair that a player has laid down. */
export const inlineSets = (sets) => sets.map((cards) => inlineCard({ rank: cards[0].rank }));

/** Turn a sentence, given as a list of strings and cards, into text with small card pictures. */
export function sentenceNodes(parts) {
  return parts.flatMap((part) => (part.rank ? inlineCard(part) : isolateNames(part)));
}

const suitClass = (card) => `suit-${card.suit ?? "none"}`;

/** Create a face-up card from SVG shapes, which are placed on a grid 100 wide and 140 high. */
function faceUpCard(card, ...shapes) {
  const svg = svgElement("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...shapes);
  return span(`card ${suitClass(card)}`, svg);
}

function cornerRank({ rank }) {
  return svgElement("text", { x: 8, y: 31 }, rankLabel(rank));
}

function largeRank({ rank }, { y }) {
  return svgElement("text", { x: 47, y, class: "large-rank" }, rankLabel(rank));
}

/** Create a suit symbol, centred on the given point of a card. */
function pip(suit, { x, y, scale }) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svgElement("path", { d: SUIT_PATHS[suit], transform });
}

function creatureCard(card) {
  const creature = creatureOf(card.rank);
  const label = cornerRank(card);
  label.setAttribute("fill", PALETTE[creature.paint]);
  const art = pixelArt(creature.large, PALETTE, { transform: "translate(4.5 44) scale(7)" });
  return faceUpCard(card, label, art);
}

/**
 * Return the shapes in the middle of a card: a court figure, an ace's large pip, or rows of pips.
 */
function centreShapes({ suit, rank }) {
  if (rank in COURT_FIGURES) {
    const transform = "translate(18.5 42) scale(9)";
    return [pixelArt(COURT_FIGURES[rank], COURT_PALETTE, { transform })];
  }
  const isAce = !(rank in PIP_ROWS);
  if (isAce) return [pip(suit, { x: 50, y: 84, scale: 3.1 })];
  const { sides, centre } = PIP_ROWS[rank];
  const isCrowded = rank > 8;
  const scale = isCrowded ? 1.02 : 1.25;
  const column = (x, rows) =>
    rows.map((row) => pip(suit, { x, y: PIP_GRID.top + row * PIP_GRID.rowHeight, scale }));
  return [
    ...column(PIP_GRID.left, sides),
    ...column(PIP_GRID.right, sides),
    ...column(PIP_GRID.centre, centre),
  ];
}
