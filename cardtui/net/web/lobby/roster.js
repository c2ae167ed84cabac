// Each player's name, avatar and presence, taken from the host's Roster messages.

import { registerName } from "../accessibility/bidi.js";
import { span } from "../dom.js";
import { sprite } from "../drawing/sprites.js";

// Each player's details from the host, by id. Seat numbers would not do, as players may have
// changed seats while an earlier game is still on screen.
const playersById = new Map();

/** Store the players in a Roster message, so that they can be looked up by id. */
export function rememberPlayers({ entries, latecomers }) {
  for (const entry of [...entries, ...latecomers]) registerName(entry.name);
  for (const entry of entries) playersById.set(entry.id, entry);
}

/** Create a player's avatar: their latest animal, on the colour of their seat. */
export function avatar({ id, face }, seat) {
  const node = span(`avatar seat-${seat}`);
  const animal = playersById.get(id)?.face ?? face;
  if (animal) node.append(sprite(animal));
  return node;
}

/** Return "has left", "away" or "a computer plays" for an absent player, or else "". */
export function absenceLabel(id) {
  const { presence, has_left } = playersById.get(id) ?? {};
  if (presence === "stand-in") return "a computer plays";
  if (presence !== "away") return "";
  return has_left ? "has left" : "away";
}

/** Return a player's status between games: "has left", "wants another", "away" or "". */
export function betweenGamesLabel({ presence, wants_again, has_left }) {
  if (has_left) return "has left";
  if (wants_again) return "wants another";
  return presence === "away" || presence === "stand-in" ? "away" : "";
}
