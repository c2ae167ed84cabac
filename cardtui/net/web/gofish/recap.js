// The recap panel, which sums up what has happened in Go Fish since the player's last turn.

import { element, span } from "../dom.js";
import { sentenceNodes } from "../drawing/cards.js";
import { typeName } from "../game.js";
import { pluralise, unique } from "../utils.js";

const withSpaces = (cards) => cards.flatMap((card) => [" ", card]);

/**
 * A panel that lists the cards that the player has lost since their last turn, and then who has
 * asked whom for which cards in that time.
 */
export class Recap {
  constructor(game, bookOrPair) {
    this.game = game;
    this.bookOrPair = bookOrPair;
    // The recent requests for cards, oldest first. Each is an Asked event, plus the cards handed
    // over (`given`) and the events that followed (`laterEvents`). When an opponent's turn follows
    // this player's, the list is cut back to this player's last request.
    this.asks = [];
    this.ownAskCount = 0;
    // If true, the panel lists only the cards that opponents took from the player. It leaves out
    // any that the player handed over by tapping them, as the player already knows about those.
    this.showsOnlyLosses = false;
    const attributes = { class: "recap", "aria-label": "Since your last turn", tabindex: 0 };
    this.root = element("section", attributes);
  }

  /**
   * Whether this player was the last to ask for cards, so that asking again continues their turn.
   */
  get isGoingAgain() {
    return this.asks.at(-1)?.seat === this.game.ownSeat;
  }

  recordEvent(event) {
    const type = typeName(event);
    const lastAsk = this.asks.at(-1);
    if (type === "Asked") {
      if (event.seat === this.game.ownSeat) this.ownAskCount += 1;
      else if (this.isGoingAgain) this.asks = [lastAsk];
      this.asks.push({ ...event, given: null, laterEvents: [] });
      return;
    }
    // A player who joins a very long game is sent only its later events, which may begin partway
    // through a turn. Ignore events until the first request for cards.
    if (!lastAsk) return;
    if (type === "Gave" || type === "Missed") lastAsk.given = event.cards ?? [];
    else lastAsk.laterEvents.push(event);
  }

  /** Record that the player has just handed cards to an opponent by tapping them. */
  markHandedOver() {
    this.asks.at(-1).isHandedOver = true;
  }

  draw() {
    const answered = this.asks.filter((ask) => ask.given);
    const rows = this.showsOnlyLosses
      ? this.lossRows(answered.filter((ask) => !ask.isHandedOver))
      : this.allRows(answered);
    this.root.replaceChildren(...rows);
    this.root.parentNode.classList.toggle("has-recap", rows.length > 0);
  }

  /**
   * Return the panel's rows: a heading, the cards that the player lost, and each request for cards.
   * Return no rows if no opponent has asked for cards yet.
   */
  allRows(asks) {
    const { ownSeat } = this.game;
    const opponentAskCount = asks.filter((ask) => ask.seat !== ownSeat).length;
    if (opponentAskCount === 0) return [];
    const period = this.asks[0].seat === ownSeat ? "Since your turn" : "So far";
    const heading = element("h2", {}, `${period}: ${pluralise(opponentAskCount, "ask")}`);
    return [heading, ...this.lossRows(asks), ...asks.map((ask) => this.askRow(ask))];
  }

  /** Return a paragraph for each opponent who took cards from the player, listing those cards. */
  lossRows(asks) {
    const { game } = this;
    const losses = asks.filter((ask) => ask.target === game.ownSeat && ask.given.length > 0);
    return unique(losses.map((ask) => ask.seat)).map((seat) => {
      const cards = losses.filter((ask) => ask.seat === seat).flatMap((ask) => ask.given);
      const nodes = sentenceNodes([`${game.playerName(seat)} took your`, ...withSpaces(cards)]);
      return element("p", { class: "loss" }, game.avatar(seat), span("", ...nodes));
    });
  }

  askRow({ seat, target, rank, given, laterEvents }) {
    const { game } = this;
    const asker = game.playerName(seat);
    const targetName = target === game.ownSeat ? "you" : game.playerName(target);
    const parts = [];
    if (given.length > 0) parts.push(`${asker} took`, ...withSpaces(given), ` from ${targetName}.`);
    else parts.push(`${asker} asked ${targetName} for `, { rank }, " – no.");
    for (const event of laterEvents) parts.push(...this.describeOutcome(event));
    return element("p", {}, game.avatar(seat), span("", ...sentenceNodes(parts)));
  }

  /**
   * Return the words and cards that describe a draw from the pond, or the laying down of a book or
   * pair. Return [] for any other event.
   */
  describeOutcome(event) {
    switch (typeName(event)) {
      case "Drew":
        return [" You drew", ...withSpaces(event.cards), "."];
      case "DrewLucky":
        return [" A lucky draw: ", event.card, "."];
      case "Laid": {
        const isOwn = event.seat === this.game.ownSeat;
        const owner = isOwn ? "Your" : `${this.game.playerName(event.seat)}'s`;
        return [` ${owner} ${this.bookOrPair}: `, { rank: event.cards[0].rank }, "."];
      }
      default:
        return [];
    }
  }
}
