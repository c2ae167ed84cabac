// Each player's name, avatar and presence, taken from the host's Roster messages.

import { registerName } from "../accessibility/bidi.js";
import { span } from "../dom.js";
import { sprite } from "../drawing/sprites.js";

const ABSENCE_LABELS = { away: "away", "stand-in": "a computer plays" };
// Each player's details from the host, by name. Seat numbers would not do, as players may have
// changed seats while an earlier game is still on screen. No player is ever removed, so that one
// who has left keeps their avatar.
const playersByName = new Map();

/** Return the name to show for a player. A computer player is shown as a named character. */
export const displayName = (entry) => entry.character ?? entry.name;

/** Store the players in a Roster message, so that they can be looked up by name. */
export function rememberPlayers({ entries, latecomers }) {
  for (const entry of [...entries, ...latecomers]) registerName(displayName(entry));
  for (const entry of entries) playersByName.set(displayName(entry), entry);
}

/** Create a player's avatar: their animal, on the colour of their seat. */
export function avatar(name, seat) {
  const node = span(`avatar seat-${seat}`);
  const animal = playersByName.get(name)?.face;
  if (animal) node.append(sprite(animal));
  return node;
}

/** Return "away" or "a computer plays" for an absent player, and "" for any other player. */
export const absenceLabel = (name) => ABSENCE_LABELS[playersByName.get(name)?.presence] ?? "";

/** Return a player's status between games: "has left", "wants another", "away" or "". */
export function betweenGamesLabel({ presence, wants_again, has_left }) {
  if (has_left) return "has left";
  if (wants_again) return "wants another";
  return presence in ABSENCE_LABELS ? "away" : "";
}
