// The recap panel, which sums up what has happened in Go Fish since the player's last turn.

import { element, span } from "../dom.js";
import { sentenceNodes } from "../drawing/cards.js";
import { sprite } from "../drawing/sprites.js";
import { typeName } from "../game.js";
import { pluralise, unique } from "../utils.js";

const withSpaces = (cards) => cards.flatMap((card) => [" ", card]);

/**
 * A panel that lists the cards that the player has lost since their last turn, and then who has
 * asked whom for which cards in that time, newest first.
 */
export class Recap {
  constructor(game, bookOrPair) {
    this.game = game;
    this.bookOrPair = bookOrPair;
    // The recent requests for cards, oldest first. Each is an Asked event, plus the cards handed
    // over (`given`), the events that followed (`laterEvents`), and whether a computer asked in this
    // player's place (`isStandIn`). When someone else asks after this player, the list is cut back
    // to this player's last request.
    this.asks = [];
    this.ownAskCount = 0;
    const attributes = { class: "recap", "aria-label": "Since your last turn", tabindex: 0 };
    this.root = element("section", attributes);
  }

  /**
   * Whether this player was the last to ask for cards, so that asking again continues their turn.
   */
  get isGoingAgain() {
    return this.asks.length > 0 && this.isOwn(this.asks.at(-1));
  }

  /** Return whether the player made an ask in person. A computer's ask for them does not count. */
  isOwn(ask) {
    return ask.seat === this.game.ownSeat && !ask.isStandIn;
  }

  /** Return whether an ask took cards from the player. */
  isLoss(ask) {
    return ask.target === this.game.ownSeat && ask.given.length > 0;
  }

  recordEvent(event, isStandIn) {
    const type = typeName(event);
    const lastAsk = this.asks.at(-1);
    if (type === "Asked") {
      const ask = { ...event, isStandIn, given: null, laterEvents: [] };
      if (this.isOwn(ask)) this.ownAskCount += 1;
      else if (this.isGoingAgain) this.asks = [lastAsk];
      this.asks.push(ask);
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
    const newestFirst = this.asks.filter((ask) => ask.given).reverse();
    const rows = this.rowsFor(newestFirst);
    this.root.replaceChildren(...rows);
    this.root.parentNode.classList.toggle("has-recap", rows.length > 0);
  }

  /**
   * Return the panel's rows: a heading, the cards that the player lost, and each request for cards.
   * Return no rows if nobody else has asked for cards yet.
   */
  rowsFor(asks) {
    const othersAskCount = asks.filter((ask) => !this.isOwn(ask)).length;
    if (othersAskCount === 0) return [];
    const period = this.isOwn(this.asks[0]) ? "Since your turn" : "So far";
    const heading = element(
      "h2",
      {},
      `${period}: ${pluralise(othersAskCount, "ask")}`,
      span("recap-order", " newest first"),
    );
    return [heading, ...this.lossRows(asks), ...asks.map((ask) => this.askRow(ask))];
  }

  /** Return a paragraph for each opponent who took cards from the player, listing those cards. */
  lossRows(asks) {
    const { game } = this;
    const losses = asks.filter((ask) => this.isLoss(ask));
    return unique(losses.map((ask) => ask.seat)).map((seat) => {
      const cards = losses.filter((ask) => ask.seat === seat).flatMap((ask) => ask.given);
      const nodes = sentenceNodes([`${game.playerName(seat)} took your`, ...withSpaces(cards)]);
      return element("p", { class: "loss" }, game.avatar(seat), span("", ...nodes));
    });
  }

  askRow(ask) {
    const sentence = span("", ...sentenceNodes(this.describeAsk(ask)));
    return element("p", {}, this.askerAvatar(ask), sentence);
  }

  askerAvatar({ seat, isStandIn }) {
    return isStandIn ? span("avatar", sprite("robot")) : this.game.avatar(seat);
  }

  /** Return the words and cards that describe an ask, its answer and what followed. */
  describeAsk({ seat, target, rank, given, laterEvents, isStandIn }) {
    const { game } = this;
    const asker = isStandIn ? "A computer, playing for you," : game.playerName(seat);
    const targetName = target === game.ownSeat ? "you" : game.playerName(target);
    const parts = [];
    if (given.length > 0) parts.push(`${asker} took`, ...withSpaces(given), ` from ${targetName}.`);
    else parts.push(`${asker} asked ${targetName} for `, { rank }, " – no.");
    for (const event of laterEvents) parts.push(...this.describeOutcome(event));
    return parts;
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
