// Input for an ask, the Go Fish move in which a player asks an opponent for cards of one rank.

import { announce } from "../accessibility/announce.js";
import { moveFocus } from "../accessibility/focus.js";
import { button } from "../dom.js";
import { chosenTimeScale } from "../drawing/animator.js";
import { pluralRankName } from "../drawing/card-names.js";
import { unique } from "../utils.js";

// Once the player has picked a card and an opponent to ask, the move is sent only after this delay,
// so that the player has time to undo it.
const SEND_DELAY_MS = 1500;

/**
 * Lets the player ask an opponent for cards, by tapping a card and an opponent in either order.
 * Either tap can be undone.
 */
export class AskInput {
  constructor(table) {
    this.table = table;
    this.takeBackButton = button({ class: "take-back" }, () => this.takeBack(), "Take back");
    this.end();
  }

  /** Start letting the player pick one of the legal asks that the host has sent. */
  begin(moves, greeting) {
    const { game } = this.table;
    const canBeAsked = (seat) => moves.some((move) => move.target === seat);
    this.moves = moves;
    this.ranks = unique(moves.map((move) => move.rank));
    this.targets = game.seatsFrom(game.ownSeat).filter(canBeAsked);
    this.refresh(greeting);
  }

  /** Clear the selected card and opponent, and cancel any ask that is about to be sent. */
  end() {
    clearTimeout(this.sendTimer);
    this.moves = [];
    this.ranks = [];
    this.targets = [];
    this.rank = null;
    this.target = null;
    this.lastTap = "";
    this.takeBackButton.hidden = true;
  }

  /**
   * The ask (a rank, and an opponent to ask for it) that the player has selected, if any. If only
   * one opponent can be asked, the player need select only a card.
   */
  get selectedMove() {
    const target = this.targets.length === 1 ? this.targets[0] : this.target;
    return this.moves.find((move) => move.rank === this.rank && move.target === target);
  }

  /** Select the tapped rank, or deselect it if it was already selected. */
  tapRank(rank) {
    if (!this.ranks.includes(rank)) return;
    this.rank = this.rank === rank ? null : rank;
    this.lastTap = "rank";
    this.refresh();
    if (this.rank && !this.selectedMove) moveFocus(this.table.suggestedControl);
  }

  /**
   * Select or deselect the opponent to ask for cards. If there is no other opponent to ask and a
   * card is already selected, the tap confirms the move, which is sent at once.
   */
  tapSeat(seat) {
    if (!this.targets.includes(seat)) return;
    if (this.targets.length === 1 && this.selectedMove) {
      this.send();
      return;
    }
    this.target = this.target === seat ? null : seat;
    this.lastTap = "target";
    this.refresh();
    if (this.target !== null && !this.selectedMove) moveFocus(this.table.suggestedControl);
  }

  /** Undo the player's latest selection of a card or an opponent. */
  takeBack() {
    if (this.takeBackButton.hidden) return;
    const selectedStack = this.table.hand.stacks.get(this.rank);
    const hasBoth = this.rank !== null && this.target !== null;
    if (!hasBoth || this.lastTap === "rank") this.rank = null;
    if (!hasBoth || this.lastTap === "target") this.target = null;
    this.refresh();
    if (selectedStack && !this.rank) moveFocus(selectedStack);
    else moveFocus(this.table.suggestedControl);
  }

  /**
   * Show which card the player will ask for and which opponent they will ask, and prompt for
   * whichever is missing. Once both are chosen, send the move after a delay in which it can be
   * undone. There is no delay if the animation speed is "instant".
   */
  refresh(greeting = "") {
    const { table, rank, target, selectedMove } = this;
    clearTimeout(this.sendTimer);
    this.takeBackButton.hidden = rank === null && target === null;
    table.hand.enable(this.ranks, rank);
    table.seats.enable(this.targets, selectedMove?.target ?? target);
    if (table.task === "sending" && !selectedMove) announce("Taken back.");

    const isInstantSpeed = !chosenTimeScale();
    if (selectedMove && isInstantSpeed) {
      this.send();
    } else if (selectedMove) {
      table.startTask("sending", this.describeAsk(selectedMove));
      table.suggestControl(null);
      const delay = SEND_DELAY_MS * Math.max(chosenTimeScale(), 1);
      this.sendTimer = setTimeout(() => this.send(), delay);
    } else if (rank) {
      table.startTask("whom", `Who has ${pluralRankName(rank)}? Tap a player.`);
      table.suggestControl(table.seats.buttons[table.suggestOption(this.targets)]);
    } else {
      table.startTask("choose", `${greeting} Tap a card.`.trim());
      table.suggestControl(table.hand.stacks.get(table.suggestOption(this.ranks)));
    }
  }

  send() {
    const { table, selectedMove } = this;
    if (document.activeElement.matches(".seat, .take-back")) {
      moveFocus(table.hand.stacks.get(selectedMove.rank));
    }
    table.sendMove(selectedMove);
    // Sending the move clears the status line. Put the "Asking…" text back, so that the line is not
    // blank while a slow network delays the host's reply.
    table.setStatus(this.describeAsk(selectedMove));
  }

  describeAsk({ target, rank }) {
    return `Asking ${this.table.game.playerName(target)} for ${pluralRankName(rank)}…`;
  }
}
