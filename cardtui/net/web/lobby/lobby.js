// The lobby screen, which lists the players before and between games.

import { bdi, isolateNames } from "../accessibility/bidi.js";
import { byId, element, span } from "../dom.js";
import { avatar, betweenGamesLabel } from "./roster.js";

export const SET_DEAL_WARNING = "The deal is set, so the host could know the cards.";

/** Fill in the page's title, and the lobby's player list and status, from a Roster message. */
export function showLobby(roster) {
  const seated = roster.entries.map((entry, seat) =>
    playerRow(entry, seat, seatedLabel(entry, seat === roster.you)),
  );
  const waiting = roster.latecomers.map((entry) => playerRow(entry, "none", "waiting"));
  const warning = roster.deal_is_set ? SET_DEAL_WARNING : "";
  byId("title").textContent = roster.title;
  byId("lobby-players").replaceChildren(...seated, ...waiting);
  byId("lobby-status").replaceChildren(...isolateNames(`${roster.outlook} ${warning}`));
}

function seatedLabel(entry, isOwnSeat) {
  if (isOwnSeat) return "you";
  return entry.presence === "computer" ? "computer" : betweenGamesLabel(entry);
}

function playerRow(entry, seat, label) {
  const text = span("", entry.name ? bdi(entry.name) : "a free seat");
  if (entry.name && label) text.append(` (${label})`);
  return element("li", { class: entry.presence }, avatar(entry, seat), text);
}
