// The lobby screen, which lists the players before and between games.

import { bdi, isolateNames } from "../accessibility/bidi.js";
import { disableUntilTapsStop } from "../accessibility/tap-guards.js";
import { byId, element, span } from "../dom.js";
import { sprite } from "../drawing/sprites.js";
import { avatar, betweenGamesLabel } from "./roster.js";

export const SET_DEAL_WARNING = "The deal is set, so the host could know the cards.";

/** Fill in the lobby's player list and status from a Roster message. */
export function showLobby(roster) {
  const seated = roster.entries.map((entry, seat) =>
    playerRow(entry, seat, seatedLabel(entry, seat === roster.you)),
  );
  const waiting = roster.latecomers.map((entry) => playerRow(entry, "none", "waiting"));
  const warning = roster.deal_is_set ? SET_DEAL_WARNING : "";
  byId("lobby-players").replaceChildren(...seated, ...waiting);
  byId("lobby-status").replaceChildren(...isolateNames(`${roster.outlook} ${warning}`));
  showWaitingPicture(roster);
}

/**
 * Before a game for young children, show the child's animal beside an hourglass. Leave is hidden,
 * because it appears where Play again was, and the child would go on tapping there.
 */
function showWaitingPicture({ has_pictures, entries, you }) {
  const leaveButton = byId("leave-lobby");
  if (leaveButton.hidden && !has_pictures) disableUntilTapsStop([leaveButton]);
  leaveButton.hidden = has_pictures;
  byId("lobby").classList.toggle("in-pictures", has_pictures);
  const ownAvatar = you === null ? "" : avatar(entries[you], you);
  byId("waiting-picture").replaceChildren(ownAvatar, span("hourglass", sprite("hourglass")));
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
