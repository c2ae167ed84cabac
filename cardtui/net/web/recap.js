// What has happened since your last turn: first the cards that you lost, and then every ask.

import { written } from "./cards.js";
import { counted, element, span } from "./dom.js";
import { kindOf } from "./game.js";

const spaced = (cards) => cards.flatMap((card) => [" ", card]);

export class Recap {
  constructor(game, unit) {
    this.game = game;
    this.unit = unit;
    this.asks = []; // each with what came of it; the first may be the one that ended your turn
    this.total = 0; // of your own asks in the whole game
    this.isBrief = false; // with only the cards that went while you were not looking
    const described = { class: "recap", "aria-label": "Since your last turn", tabindex: 0 };
    this.root = element("section", described);
  }

  get isGoingAgain() {
    return this.asks.at(-1)?.seat === this.game.seat;
  }

  hear(event) {
    const last = this.asks.at(-1);
    switch (kindOf(event)) {
      case "Asked":
        if (event.seat === this.game.seat) this.total += 1;
        else if (this.isGoingAgain) this.asks = [last];
        return this.asks.push({ ...event, given: null, after: [] });
      case "Gave":
      case "Missed":
        if (last) last.given = event.cards ?? []; // A very long story is cut anywhere.
        return;
      default:
        last?.after.push(event);
    }
  }

  handOver() {
    this.asks.at(-1).isHandedOver = true;
  }

  draw() {
    const answered = this.asks.filter((ask) => ask.given);
    const others = answered.filter((ask) => ask.seat !== this.game.seat).length;
    const since = this.asks[0]?.seat === this.game.seat ? "Since your turn" : "So far";
    const losses = this.losses(answered.filter((ask) => !(this.isBrief && ask.isHandedOver)));
    const heading = element("h2", {}, `${since}: ${counted(others, "ask")}`);
    const all = others ? [heading, ...losses, ...answered.map((ask) => this.row(ask))] : [];
    this.root.replaceChildren(...(this.isBrief ? losses : all));
    this.root.parentNode.classList.toggle("has-recap", this.root.hasChildNodes());
  }

  losses(asks) {
    const lost = asks.filter((ask) => ask.target === this.game.seat && ask.given.length);
    return [...new Set(lost.map((ask) => ask.seat))].map((seat) => {
      const cards = lost.filter((ask) => ask.seat === seat).flatMap((ask) => ask.given);
      const words = written([`${this.game.name(seat)} took your`, ...spaced(cards)]);
      return element("p", { class: "loss" }, this.game.face(seat), span("", ...words));
    });
  }

  row({ seat, target, rank, given, after }) {
    const { game } = this;
    const whom = target === game.seat ? "you" : game.name(target);
    const asked = [`${game.name(seat)} asked ${whom} for `, { rank }, " – no."];
    const took = [`${game.name(seat)} took`, ...spaced(given), ` from ${whom}.`];
    const parts = [...(given.length ? took : asked), ...after.flatMap((it) => this.sequel(it))];
    return element("p", {}, game.face(seat), span("", ...written(parts)));
  }

  sequel(event) {
    switch (kindOf(event)) {
      case "Drew":
        return [" You drew", ...spaced(event.cards), "."];
      case "DrewLucky":
        return [" A lucky draw: ", event.card, "."];
      case "Laid": {
        const whose = event.seat === this.game.seat ? "Your" : `${this.game.name(event.seat)}'s`;
        return [` ${whose} ${this.unit}: `, { rank: event.cards[0].rank }, "."];
      }
      default:
        return [];
    }
  }
}
