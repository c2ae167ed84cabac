// Cards as pictures and as words. They are drawn, as a phone would show the suits as emoji.

import { element, shape, span } from "./dom.js";
import { isolated } from "./names.js";
import { CREATURES, figure, PAINTS, sprite } from "./sprites.js";

const SUITS = {
  C: {
    name: "clubs",
    path: "M0-10a4.7 4.7 0 0 1 3.6 7.7a4.7 4.7 0 1 1-2.7 7Q1.2 8.5 3.6 10H-3.6Q-1.2 8.5-.9 4.7a4.7 4.7 0 1 1-2.7-7A4.7 4.7 0 0 1 0-10z",
  },
  D: { name: "diamonds", path: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z" },
  H: {
    name: "hearts",
    path: "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.5C9.5 1 3 5 0 10z",
  },
  S: {
    name: "spades",
    path: "M0-10C3-5 9-2.5 9 2.5C9 7 3 8 .9 4.3Q1.2 8.5 3.6 10H-3.6Q-1.2 8.5-.9 4.3C-3 8-9 7-9 2.5C-9-2.5-3-5 0-10z",
  },
};
const WORDS = "two three four five six seven eight nine ten jack queen king ace".split(" ");
// The rows, from 0 to 4, that have a pip at each side, and those that have one in the middle.
const PIPS = {
  2: [[], [0, 4]],
  3: [[], [0, 2, 4]],
  4: [[0, 4], []],
  5: [[0, 4], [2]],
  6: [[0, 2, 4], []],
  7: [[0, 2, 4], [1]],
  8: [
    [0, 2, 4],
    [1, 3],
  ],
  9: [[0, 4 / 3, 8 / 3, 4], [2]],
  10: [
    [0, 4 / 3, 8 / 3, 4],
    [2 / 3, 10 / 3],
  ],
};
// The terminal's court figures, a letter a pixel. "#" is the suit's own colour.
const COURT = {
  11: ".....c. .####c. ####### .hsssh. .sksks. .sssss. ..sss.. .#www#. ###c### ###c###",
  12: "..c.c.. .ccccc. hsssssh hsksksh hsssssh hsslssh h.sss.h .#ccc#. ###c### #######",
  13: "c.c.c.c ccc#ccc .sssss. .sksks. .sssss. .hhshh. #hhhhh# ##hhh## ###c### ###c###",
};
const COURT_PAINTS = {
  c: "#e0a012",
  s: "#f0bb8e",
  h: "#7a4a1e",
  k: "#1c1a17",
  w: "#e2d8bb",
  l: "#b8142a",
};

let hasCreatures = false;

export function chooseDeck(hasPictures) {
  hasCreatures = hasPictures;
}

const creatureOf = (rank) => CREATURES[rank - 2];
export const label = (rank) => (rank <= 10 ? String(rank) : "JQKA"[rank - 11]);

export function plural(rank) {
  if (hasCreatures) return creatureOf(rank).plural;
  return rank === 6 ? "sixes" : `${WORDS[rank - 2]}s`;
}

export const singular = (rank) => (hasCreatures ? creatureOf(rank).name : WORDS[rank - 2]);

export const soMany = (count, rank) =>
  count > 1 ? `${WORDS[count - 2]} ${plural(rank)}` : `one ${singular(rank)}`;

// A card with no suit stands for a whole rank, as in an ask.
export function inWords({ rank, suit }) {
  if (!suit) return plural(rank);
  return hasCreatures ? singular(rank) : `${singular(rank)} of ${SUITS[suit].name}`;
}

// A card of null is face down. A pip in the corner would be counted with the others, so only a
// court card has one, and a card that `isCovered`.
export function picture(card, isCovered = false) {
  if (!card) return span("card back");
  const index = shape("text", { x: 8, y: 31 }, label(card.rank));
  if (hasCreatures) return creature(card, index);
  if (!card.suit)
    return faceUp(card, shape("text", { x: 47, y: 96, class: "jumbo" }, label(card.rank)));
  const corner = pip(card.suit, card.rank === 10 ? 68 : 48, 20, 1.15);
  const hasCorner = isCovered || card.rank in COURT;
  return faceUp(card, index, ...(hasCorner ? [corner] : []), ...middle(card));
}

// For War: the rank fills the card, so that it can be read across a room.
export function jumbo(card) {
  if (!card) return picture(null);
  const rank = shape("text", { x: 47, y: 72, class: "jumbo" }, label(card.rank));
  return faceUp(card, rank, pip(card.suit, 50, 113, 1.9));
}

// A card, or a rank, in the middle of a sentence.
export function chip(card) {
  const name = `chip suit-${card.suit ?? "none"}`;
  const made = element("span", { class: name, role: "img", "aria-label": inWords(card) });
  if (hasCreatures) made.append(sprite(creatureOf(card.rank).name));
  else made.append(label(card.rank));
  if (card.suit && !hasCreatures) {
    made.append(shape("svg", { viewBox: "-11 -11 22 22" }, pip(card.suit, 0, 0, 1)));
  }
  return made;
}

// The parts of a sentence are words and cards. These make of them nodes, and plain text.
export const written = (parts) => parts.flatMap((it) => (it.rank ? chip(it) : isolated(it)));
export const spelt = (parts) => parts.map((it) => (it.rank ? inWords(it) : it)).join("");

function faceUp({ suit }, ...marks) {
  const face = shape("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...marks);
  return span(`card suit-${suit ?? "none"}`, face);
}

function pip(suit, x, y, scale) {
  return shape("path", { d: SUITS[suit].path, transform: `translate(${x} ${y}) scale(${scale})` });
}

function creature(card, index) {
  const { large, paint } = creatureOf(card.rank);
  index.setAttribute("fill", PAINTS[paint]);
  return faceUp(card, index, figure(large, PAINTS, { transform: "translate(4.5 44) scale(7)" }));
}

function middle({ suit, rank }) {
  const transform = "translate(18.5 42) scale(9)";
  if (rank in COURT) return [figure(COURT[rank], COURT_PAINTS, { transform })];
  if (!(rank in PIPS)) return [pip(suit, 50, 84, 3.1)];
  const [sides, centres] = PIPS[rank];
  const at = (x) => (row) => pip(suit, x, 53 + row * 17, rank > 8 ? 1.02 : 1.25);
  return [...sides.map(at(27)), ...sides.map(at(73)), ...centres.map(at(50))];
}
