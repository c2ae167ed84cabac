// Cards as pictures and as words. They are drawn, as a phone would show the suits as emoji.

import { element, shape } from "./dom.js";
import pictures from "./pictures.js"; // which the host makes from pictures.toml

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
const PAINTS = {
  c: "#e0a012",
  s: "#f0bb8e",
  h: "#7a4a1e",
  k: "#1c1a17",
  w: "#e2d8bb",
  l: "#b8142a",
};

const CREATURES = Object.values(pictures.creatures); // for the ranks from two up
const SEA_PAINTS = Object.fromEntries(
  Object.entries(pictures.paints).map(([letter, [colour]]) => [letter, colour]),
);
let hasCreatures = false;

// Junior's cards are creatures, unless its deck has more ranks than there are of those.
export function chooseDeck({ game_name, house_rules }) {
  hasCreatures = game_name === "junior" && house_rules.ranks <= CREATURES.length;
}

export const label = (rank) => (rank <= 10 ? String(rank) : "JQKA"[rank - 11]);
export const plural = (rank) => (rank === 6 ? "sixes" : `${WORDS[rank - 2]}s`);
export const inWords = (card) => `${WORDS[card.rank - 2]} of ${SUITS[card.suit].name}`;

// A card of null is face down. One with no suit stands for a whole rank, as in an ask.
export function picture(card) {
  if (!card) return element("span", { class: "card back" });
  const index = shape("text", { x: 8, y: 31 }, label(card.rank));
  if (hasCreatures) return creature(CREATURES[card.rank - 2], index);
  const corner = card.suit ? [pip(card.suit, card.rank === 10 ? 62 : 48, 20, 1.15)] : [];
  const face = shape("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, index, ...corner);
  face.append(...middle(card));
  return element("span", { class: `card suit-${card.suit ?? "none"}` }, face);
}

// For War: the rank fills the card, so that it can be read across a room.
export function jumbo(card) {
  if (!card) return picture(null);
  const rank = shape("text", { x: 47, y: 72, class: "jumbo" }, label(card.rank));
  const face = shape("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, rank);
  face.append(pip(card.suit, 50, 113, 1.9));
  return element("span", { class: `card suit-${card.suit}` }, face);
}

// A card in the middle of a sentence.
export function chip(card) {
  const suit = shape("svg", { viewBox: "-11 -11 22 22" }, pip(card.suit, 0, 0, 1));
  const described = { class: `chip suit-${card.suit}`, role: "img", "aria-label": inWords(card) };
  return element("span", described, label(card.rank), suit);
}

function pip(suit, x, y, scale) {
  return shape("path", { d: SUITS[suit].path, transform: `translate(${x} ${y}) scale(${scale})` });
}

function creature({ large, paint }, index) {
  index.setAttribute("fill", SEA_PAINTS[paint]);
  const face = shape("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, index);
  face.append(figure(large, SEA_PAINTS, "translate(4.5 44) scale(7)"));
  return element("span", { class: "card creature" }, face);
}

function middle({ suit, rank }) {
  if (rank in COURT) return [figure(COURT[rank], PAINTS, "translate(18.5 42) scale(9)")];
  if (!suit) return [shape("text", { x: 50, y: 112, class: "large" }, label(rank))];
  if (!(rank in PIPS)) return [pip(suit, 50, 84, 3.1)];
  const [sides, centres] = PIPS[rank];
  const spots = [
    ...sides.flatMap((row) => [
      [27, row],
      [73, row],
    ]),
    ...centres.map((row) => [50, row]),
  ];
  return spots.map(([x, row]) => pip(suit, x, 53 + row * 17, rank > 8 ? 1.02 : 1.25));
}

function figure(sprite, paints, transform) {
  const dots = sprite.split(/\s/).flatMap((row, y) =>
    [...row].flatMap((dot, x) => {
      const fill = paints[dot] ?? "currentColor";
      return dot === "." ? [] : [shape("rect", { x, y, width: 1, height: 1, fill })];
    }),
  );
  return shape("g", { transform, "shape-rendering": "crispEdges" }, ...dots);
}
