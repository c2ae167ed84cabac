// Who is at the table, in the lobby's list and in words.

import { byId, element } from "./dom.js";

export const SET_DEAL = "The deal is set, so the host could know the cards.";
const NOTES = { away: "away", "stand-in": "away", computer: "computer" };

// What there is to say of someone between games.
export function noteOn({ presence, wants_again, has_left }) {
  if (has_left) return "has left";
  return wants_again ? "wants another" : (NOTES[presence] ?? "");
}

export function showRoster(roster) {
  const row = (entry, note) => {
    const name = [element("bdi", {}, entry.name), note && ` (${note})`];
    return element("li", { class: entry.presence }, ...(entry.name ? name : ["a free seat"]));
  };
  byId("title").textContent = roster.title;
  byId("detail").textContent = roster.deal_is_set ? "a set deal" : "";
  byId("sitters").replaceChildren(
    ...roster.entries.map((entry, seat) => row(entry, seat === roster.you ? "you" : noteOn(entry))),
    ...roster.latecomers.map((entry) => row(entry, "waiting")),
  );
  const words = `${roster.outlook} ${roster.deal_is_set ? SET_DEAL : ""}`;
  if (byId("awaited").textContent !== words) byId("awaited").textContent = words;
}
