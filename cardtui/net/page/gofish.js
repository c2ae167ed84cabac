// The Go Fish table: the other seats, the pond, what is said across it, and your hand.

import { label, picture, plural } from "./cards.js";
import { button, counted, element, times } from "./dom.js";
import { Hand } from "./hand.js";
import { HandsOn } from "./hands-on.js";
import { animate, fly, pause, pop } from "./motion.js";
import { Table } from "./table.js";

const LINGER = {
  Asked: 1.3,
  Gave: 0.6,
  Missed: 1,
  Drew: 0.7,
  DrewHidden: 0.3,
  DrewLucky: 1,
  Laid: 0.8,
};
const kindOf = (message) => message.type.replace("gofish.", "");

export class GoFishTable extends Table {
  constructor(game) {
    super(game);
    const count = game.seating.seats.length;
    this.unit = game.seating.house_rules["set-size"] === 2 ? "pair" : "book";
    this.seats = times(count, () => element("li", { class: "seat" }));
    this.seats[game.seat] = element("div", { class: "own" });
    this.deck = element("div", { class: "deck" });
    this.fish = element("img", { src: "fish.svg", alt: "", class: "fish" });
    this.talk = element("div", { class: "talk", "aria-hidden": true });
    this.hand = new Hand((rank) => this.pick(rank));
    this.handsOn = new HandsOn(this);
    this.asks = [];
    const others = times(count - 1, (place) => this.seats[(game.seat + place + 1) % count]);
    const pond = element("div", { class: "pond" }, this.fish, this.deck);
    this.root.className = `gofish of-${count}`;
    this.root.replaceChildren(
      element("ul", { class: "seats", "aria-label": "The other players" }, ...others),
      element("div", { class: "middle" }, pond, this.talk, this.handsOn.button),
      ...[this.panel, this.log, this.status, this.hand.root, this.seats[game.seat]],
    );
  }

  meet(roster) {
    super.meet(roster);
    if (this.view) this.drawSeats();
  }

  recall(told) {
    this.hear(told);
    super.recall(told);
  }

  draw({ frame: [event, view] }) {
    const arrived =
      ["Gave", "Drew", "DrewLucky"].includes(kindOf(event)) && event.seat === view.seat;
    this.view = view;
    this.hand.draw(view.hand, arrived ? (event.cards ?? [event.card]) : null);
    this.deck.replaceChildren(
      element("span", { class: "pile" }, ...times(Math.ceil(view.pond / 13), () => picture(null))),
      element("b", {}, view.pond ? `Pond: ${view.pond}` : "The pond is empty"),
    );
    this.drawSeats();
  }

  drawSeats() {
    const { view, game } = this;
    for (const [seat, place] of this.seats.entries()) {
      const score = element("span", { class: "score" }, counted(view.sets[seat].length, this.unit));
      const sets = element("span", { class: "sets" }, ...view.sets[seat].map(laidSet));
      place.classList.toggle("on-move", view.turn === seat);
      place.classList.toggle("absent", Boolean(this.absence(seat)));
      if (seat === game.seat) {
        place.replaceChildren(
          element("b", { class: "name" }, game.seating.seats[seat].name),
          score,
          sets,
        );
        continue;
      }
      const backs = times(Math.min(view.counts[seat], 7), () => picture(null));
      const held = [counted(view.counts[seat], "card"), this.absence(seat)]
        .filter(Boolean)
        .join(", ");
      place.replaceChildren(
        element("b", { class: "name" }, game.name(seat)),
        element("span", { class: "held" }, element("span", { class: "fan" }, ...backs), held),
        element("span", { class: "won" }, score, sets),
      );
    }
  }

  hear({ frame: [event], speech }) {
    if (["Asked", "Ended"].includes(kindOf(event))) this.talk.replaceChildren();
    if (!speech) return;
    const [seat, words] = speech;
    const asked = kindOf(event) === "Asked" ? [picture({ rank: event.rank })] : [];
    const said = element("span", {}, element("small", {}, this.game.name(seat)), words);
    const bubble = element("p", { class: `bubble ${kindOf(event).toLowerCase()}` }, ...asked, said);
    this.talk.append(bubble);
    pop(bubble);
  }

  async act(told) {
    const [event, view] = told.frame;
    this.hear(told);
    if (!this.view) this.draw({ frame: [event, { ...view, hand: [] }] });
    await this.move(event);
    this.draw(told);
    if (kindOf(event) === "Laid") pop(this.seats[event.seat].querySelector(".sets > :last-child"));
    const isOwnAsk = kindOf(event) === "Asked" && event.seat === view.seat;
    const isPutToYou = kindOf(event) === "Asked" && event.target === view.seat;
    if (isPutToYou && this.game.next?.prompt?.type === "Gesture") return;
    await pause(isOwnAsk ? 0.7 : (LINGER[kindOf(event)] ?? 0));
  }

  async move(event) {
    const at = (seat) => (seat === this.game.seat ? this.hand.root : this.seats[seat]);
    switch (kindOf(event)) {
      case "Dealt":
        for (const [seat, count] of event.counts.entries()) {
          await fly(
            times(count, () => null),
            this.deck,
            at(seat),
            0.3,
          );
        }
        return;
      case "Tossed":
        return this.toss(event);
      case "Gave":
        this.hand.lift(event.cards);
        return fly(event.cards, at(event.target), at(event.seat), 0.65);
      case "Missed":
        return animate(
          this.fish,
          { translate: ["0 0", "60% -190%", "0 0"], rotate: ["-50deg", "0deg", "360deg"] },
          1,
        );
      case "Drew":
      case "DrewLucky":
      case "DrewHidden":
        return fly(
          event.cards ?? times(event.count ?? 1, () => event.card),
          this.deck,
          at(event.seat),
        );
      case "Laid":
        this.hand.lift(event.cards);
        await fly(event.cards, at(event.seat), this.talk.parentNode, 0.35);
        return fly(event.cards, this.talk.parentNode, this.seats[event.seat], 0.5);
    }
  }

  async toss({ coin: side }) {
    const coin = element("span", { class: "coin" });
    this.ask("Coin toss", coin);
    animate(coin, { rotate: ["y 0deg", "y 1440deg"] }, 1.2);
    await pause(1.2);
    coin.textContent = side;
    await pause(1.2);
    this.panel.hidden = true;
  }

  decide(moves) {
    const offer = (words, text) => {
      this.call("Your turn!");
      const choices = moves.map((move) =>
        button({ class: "big" }, () => this.play(move), text(move)),
      );
      this.ask(words, element("div", { class: "choices" }, ...choices));
    };
    if (kindOf(moves[0]) === "Call") return offer("Heads or tails?", (move) => move.side);
    if (kindOf(moves[0]) === "Choose")
      return offer("Who starts?", (move) => this.game.name(move.starter));
    this.asks = moves;
    this.call("Your turn! Tap a card.");
    this.hand.offer(true);
  }

  rest() {
    super.rest();
    this.asks = [];
    this.handsOn.end();
    this.hand.offer(false);
  }

  pick(rank) {
    if (this.handsOn.gesture) return this.handsOn.answer(rank);
    const round = (ask) => (ask.target - this.game.seat + this.seats.length) % this.seats.length;
    const asks = this.asks.filter((ask) => ask.rank === rank).sort((a, b) => round(a) - round(b));
    if (asks.length === 0) return;
    if (asks.length === 1) return this.play(asks[0]);
    this.hand.choose(rank);
    const whom = asks.map((ask) =>
      button({ class: "big" }, () => this.play(ask), this.game.name(ask.target)),
    );
    this.ask(`Ask whom for ${plural(rank)}?`, element("div", { class: "choices" }, ...whom));
  }
}

function laidSet(cards) {
  const { rank } = cards[0];
  const described = { role: "img", "aria-label": plural(rank) };
  return element("span", described, element("span", { class: "set" }, label(rank)));
}
