// Who is at the table: their faces, where they are, and the lobby's list of them.

import { byId, element, span } from "./dom.js";
import { bdi, isolated, learnName } from "./names.js";
import { sprite } from "./sprites.js";

export const SET_DEAL = "The deal is set, so the host could know the cards.";
const ABSENCES = { away: "away", "stand-in": "a computer plays" };
// By name, as the roster may be ahead of the game on show. One who has gone keeps their face.
const known = new Map();

export const nameOf = (entry) => entry.character ?? entry.name;

export function learn(roster) {
  for (const entry of [...roster.entries, ...roster.latecomers]) learnName(nameOf(entry));
  for (const entry of roster.entries) known.set(nameOf(entry), entry);
}

// A player's animal, on the colour of their seat.
export function face(name, seat) {
  const animal = known.get(name)?.face;
  return span(`face seat-${seat}`, ...(animal ? [sprite(animal)] : []));
}

export const absence = (name) => ABSENCES[known.get(name)?.presence] ?? "";

// What there is to say of someone between games.
export function noteOn({ presence, wants_again, has_left }) {
  if (has_left) return "has left";
  return wants_again ? "wants another" : presence in ABSENCES ? "away" : "";
}

export function showLobby(roster) {
  const row = (entry, seat, note) => {
    const words = entry.name ? [bdi(nameOf(entry)), note && ` (${note})`] : ["a free seat"];
    return element("li", { class: entry.presence }, face(nameOf(entry), seat), span("", ...words));
  };
  const seated = roster.entries.map((entry, seat) => {
    const usual = entry.presence === "computer" ? "computer" : noteOn(entry);
    return row(entry, seat, seat === roster.you ? "you" : usual);
  });
  const waiting = roster.latecomers.map((entry) => row(entry, "none", "waiting"));
  byId("title").textContent = roster.title;
  byId("sitters").replaceChildren(...seated, ...waiting);
  byId("awaited").replaceChildren(
    ...isolated(`${roster.outlook} ${roster.deal_is_set ? SET_DEAL : ""}`),
  );
}
