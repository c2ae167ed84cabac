// Input for an ask, the Go Fish move in which a player asks an opponent for cards of one rank.

import { announce } from "../accessibility/announce.js";
import { moveFocus } from "../accessibility/focus.js";
import { button } from "../dom.js";
import { chosenTimeScale } from "../drawing/animator.js";
import { pluralRankName } from "../drawing/card-names.js";
import { unique } from "../utils.js";

// A finished ask is sent after this delay, so that the player has time to take it back.
const SEND_DELAY_MS = 1500;

/**
 * Builds an ask from taps on a card and an opponent, in either order, and lets the player take
 * either tap back.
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
   * Select or deselect the opponent to ask. If only one opponent can be asked and a card is already
   * selected, send the ask at once instead.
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
   * Show which card and opponent are selected. Then prompt the player for whichever is missing or,
   * if the ask is complete, send it (after a delay for taking it back, except at instant speed).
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
    // Keep "Asking…" in the status line until the host replies, however slow the network is.
    table.setStatus(this.describeAsk(selectedMove));
  }

  describeAsk({ target, rank }) {
    return `Asking ${this.table.game.playerName(target)} for ${pluralRankName(rank)}…`;
  }
}
