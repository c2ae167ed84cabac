// The names of cards and ranks. A card is `{ rank, suit }`, with ranks from 2 to 14 (the ace).

import { CREATURES } from "./sprites.js";

export const LOWEST_RANK = 2;
const RANK_LABELS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
let hasCreatures = false;

/** Choose whether cards are named and drawn as Junior's sea creatures or as ordinary cards. */
export function useCreatureCards(isUsed) {
  hasCreatures = isUsed;
}

/** Return the sea creature for a rank, or null if the game uses ordinary cards. */
export const creatureOf = (rank) => (hasCreatures ? CREATURES[rank - LOWEST_RANK] : null);

/** Return the label in a card's corner: "2" to "10", "J", "Q", "K" or "A". */
export const rankLabel = (rank) => RANK_LABELS[rank - LOWEST_RANK];

/** Return a rank's name, such as "queen" or, in Junior, "crab". */
export const rankName = (rank) => creatureOf(rank)?.name ?? RANK_NAMES[rank - LOWEST_RANK];

/** Return a rank's name in the plural, such as "queens" or, in Junior, "crabs". */
export function pluralRankName(rank) {
  if (hasCreatures) return creatureOf(rank).plural;
  return rank === 6 ? "sixes" : `${rankName(rank)}s`;
}

/** Return a number of cards of one rank in words, such as "one king" or "three sevens". */
export function countOfRank(count, rank) {
  if (count === 1) return `one ${rankName(rank)}`;
  const numberWord = RANK_NAMES[count - LOWEST_RANK];
  return `${numberWord} ${pluralRankName(rank)}`;
}

/** Return a card's name, such as "two of clubs". A card with no suit means a whole rank: "twos". */
export function cardName({ rank, suit }) {
  if (!suit) return pluralRankName(rank);
  return hasCreatures ? rankName(rank) : `${rankName(rank)} of ${SUIT_NAMES[suit]}`;
}

/** Turn a sentence, given as a list of strings and cards, into plain text. */
export function sentenceText(parts) {
  return parts.map((part) => (part.rank ? cardName(part) : part)).join("");
}
