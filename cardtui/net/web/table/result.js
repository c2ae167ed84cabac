// The panel shown at the end of a game. It replaces the controls, so that it covers no cards.

import { announce } from "../accessibility/announce.js";
import { isolateNames } from "../accessibility/bidi.js";
import { disableUntilTapsStop } from "../accessibility/tap-guards.js";
import { button, element } from "../dom.js";
import { sprite } from "../drawing/sprites.js";
import { betweenGamesLabel } from "../lobby/roster.js";
import { pluralise } from "../utils.js";

/** Shows who won and who wants another game, with the Play again and Leave buttons. */
export class Result {
  constructor(game, onPlayAgain, onLeave) {
    const { verdict, reason, tally } = game.lastMessage;
    this.title = game.title;
    const draws = tally.draws ? `${pluralise(tally.draws, "draw")} so far.` : "";
    const leaveButton = button({}, onLeave, "Leave");
    this.againLabel = element("span", {}, "Play again");
    this.againButton = button({ class: "primary play-again" }, onPlayAgain);
    this.againButton.append(sprite("play"), this.againLabel);
    this.otherPlayers = element("p", { class: "other-players" });
    this.root = element(
      "div",
      { class: "result" },
      element("h2", { class: "default-focus", tabindex: -1 }, ...isolateNames(verdict)),
      element("p", {}, `${reason} ${draws}`.trim()),
      this.otherPlayers,
      element("div", { class: "button-row" }, this.againButton, leaveButton),
    );
    disableUntilTapsStop([this.againButton, leaveButton]);
  }

  /**
   * Show which other players want another game, or that the next game has been dealt. `roster` is
   * the host's list of players. It is null if the host has stopped hosting, which hides Play again.
   */
  applyRoster(roster, hasNextGame) {
    const hasOtherTitle = roster && roster.title !== this.title;
    const change = hasOtherTitle ? `Next is ${roster.title}. ` : "";
    const text = change + (hasNextGame ? "The next game is dealt." : describeOtherPlayers(roster));
    if (hasNextGame && this.otherPlayers.textContent !== text) announce(`${text} Press Next game.`);
    this.otherPlayers.replaceChildren(...isolateNames(text));
    this.againLabel.textContent = hasNextGame || hasOtherTitle ? "Next game" : "Play again";
    this.againButton.hidden = !roster;
  }
}

function describeOtherPlayers(roster) {
  if (!roster) return "";
  const statuses = [];
  for (const [seat, entry] of roster.entries.entries()) {
    const label = betweenGamesLabel(entry);
    if (label && seat !== roster.you) statuses.push(`${entry.name}: ${label}`);
  }
  for (const { name } of roster.latecomers ?? []) statuses.push(`${name}: waiting to play`);
  return statuses.join(" · ");
}
