// The Go Fish table: the players, the pond, what is said across it, and your hand.

import { Asking } from "./asking.js";
import { label, picture, plural } from "./cards.js";
import { button, element, measured, span, times } from "./dom.js";
import { offerFocus } from "./focus.js";
import { kindOf } from "./game.js";
import { Hand } from "./hand.js";
import { HandsOn } from "./hands-on.js";
import { animate, fly, hurry, pause, pop } from "./motion.js";
import { isolated } from "./names.js";
import { Pond } from "./pond.js";
import { Recap } from "./recap.js";
import { Seats } from "./seats.js";
import { chooseSpeech, say, speechEnded } from "./speech.js";
import { Table } from "./table.js";

// Seconds for which each event stays on show.
const LINGER = {
  Asked: 1.3,
  Gave: 0.6,
  Missed: 1,
  Drew: 0.7,
  DrewHidden: 0.3,
  DrewLucky: 1,
  Laid: 0.8,
};

export class GoFishTable extends Table {
  constructor(game) {
    super(game);
    chooseSpeech("off");
    this.unit = game.seating.house_rules["set-size"] === 2 ? "pair" : "book";
    this.seats = new Seats(this);
    this.pond = new Pond(() => (this.handsOn.gesture ? this.handsOn.tap(null) : this.skip()));
    this.talk = measured(element("div", { class: "talk" }));
    this.talk.addEventListener("click", ({ target }) => target.closest("button") || this.skip());
    this.recap = new Recap(game, this.unit);
    this.hand = new Hand((rank) => this.tapRank(rank));
    this.asking = new Asking(this);
    this.handsOn = new HandsOn(this);
    this.starters = []; // the moves of someone who has won the toss
    this.pointed = null;
    this.root.className = `gofish of-${game.count}`;
    this.root.replaceChildren(
      this.seats.root,
      element("div", { class: "middle" }, this.talk, this.pond.root, this.recap.root),
      element("div", { class: "prompt" }, this.asking.undo, this.status),
      this.hand.root,
    );
  }

  // Showing the game

  recall(dealIsSet) {
    super.recall(dealIsSet);
    for (const told of this.game.story) this.hear(told);
    if (this.view && this.view.stage !== "over") this.hand.announce();
  }

  remember(event, lines) {
    super.remember(event, lines);
    this.recap.hear(event);
  }

  draw({ frame: [event, view] }) {
    const hasCome =
      ["Gave", "Drew", "DrewLucky"].includes(kindOf(event)) && event.seat === view.seat;
    this.view = view;
    this.hand.draw(view.hand, hasCome ? (event.cards ?? [event.card]) : null);
    this.pond.draw(view.pond);
    this.drawSeats();
  }

  drawSeats() {
    if (!this.view) return;
    this.seats.draw(this.view);
    this.log.showSets(this.view.sets, this.unit);
    this.recap.draw();
  }

  // The whole screen changes colour while the question is put to you.
  hear({ frame: [event], speech }) {
    const kind = kindOf(event);
    document.body.classList.toggle("asked", kind === "Asked" && event.target === this.game.seat);
    if (kind === "Asked") this.talk.replaceChildren();
    if (!speech) return;
    const [seat, words] = speech;
    const card = kind === "Asked" ? picture({ rank: event.rank }) : "";
    const bubble = span("bubble", card, span("words", ...isolated(words)));
    const said = { class: `said ${kind.toLowerCase()}`, "aria-hidden": true };
    this.talk.append(element("p", said, this.game.face(seat), bubble));
    pop(bubble);
  }

  async act(told) {
    const [event, view] = told.frame;
    const kind = kindOf(event);
    this.hear(told);
    if (told.speech) say(told.speech[1]);
    if (!this.view) this.draw({ frame: [event, { ...view, hand: [] }] });
    await this.move(event);
    this.draw(told);
    if (kind === "Dealt") this.hand.announce();
    const isYoursToAnswer = kind === "Asked" && event.target === view.seat;
    if (isYoursToAnswer && this.game.next?.prompt?.type === "Gesture") return;
    await pause(kind === "Asked" && event.seat === view.seat ? 0.7 : (LINGER[kind] ?? 0));
    await speechEnded();
  }

  async move(event) {
    const at = (seat) => (seat === this.game.seat ? this.hand.root : this.seats.buttons[seat]);
    const { deck } = this.pond;
    switch (kindOf(event)) {
      case "Dealt":
        for (const [seat, count] of event.counts.entries()) {
          await fly(Array(count).fill(null), deck, at(seat), 0.3);
        }
        return;
      case "Tossed":
        return this.toss(event);
      case "Gave":
        this.hand.lift(event.cards);
        return fly(event.cards, at(event.target), at(event.seat), 0.65);
      case "Missed":
        return this.pond.splash();
      case "Drew":
      case "DrewLucky":
      case "DrewHidden":
        return fly(event.cards ?? times(event.count ?? 1, () => event.card), deck, at(event.seat));
      case "Laid":
        this.hand.lift(event.cards);
        await fly(event.cards, at(event.seat), this.talk, 0.35);
        return fly(event.cards, this.talk, this.seats.buttons[event.seat], 0.5);
    }
  }

  async toss({ coin: side }) {
    const coin = span("coin");
    this.talk.replaceChildren(coin);
    animate(coin, ["rotateY(0deg)", "rotateY(1440deg)"], 1.2);
    await pause(1.2);
    coin.textContent = side;
    await pause(1.2);
  }

  finish(onAgain, onLeave) {
    say(this.game.next.verdict);
    return super.finish(onAgain, onLeave);
  }

  // What there is to do

  decide(moves) {
    const kind = kindOf(moves[0]);
    if (kind === "Call") this.callCoin(moves);
    if (kind === "Choose") this.chooseStarter(moves);
    if (kind === "Ask") {
      const greeting = this.recap.isGoingAgain ? "Go again!" : "Your turn!";
      this.recap.root.scrollTop = 0;
      this.asking.begin(moves, greeting);
      this.hand.announce();
      this.hand.root.scrollIntoView({ block: "nearest" }); // With large text, the table scrolls.
      say(greeting);
    }
    if (!(kind === "Ask" && this.hand.root.contains(document.activeElement)))
      offerFocus(this.pointed);
  }

  callCoin(moves) {
    const sides = moves.map((move) => button({ class: "big" }, () => this.play(move), move.side));
    this.talk.replaceChildren(element("div", { class: "choices" }, ...sides));
    this.call("toss", "Call the coin: heads or tails?");
    this.point(sides[0]);
  }

  chooseStarter(moves) {
    this.starters = moves;
    this.seats.offer(moves.map((move) => move.starter));
    this.call("starter", "You won the toss. Tap who starts.");
    this.point(this.seats.buttons[this.game.seat]);
  }

  // Junior overrides these four: it has fewer words, and an arrow.

  caption(task, asked) {
    return task === "draw"
      ? "Tap the pond to draw."
      : `Any ${plural(asked)}? Tap them, or Go Fish!`;
  }

  suggest(options) {
    return options[0];
  }

  point(control) {
    this.pointed = control;
  }

  nudge(words) {
    this.call(this.task, words);
    this.hand.offer(this.handsOn.gesture.asked ? this.hand.ranks : [], this.handsOn.gesture.card);
  }

  rest() {
    if (this.task === "toss") this.talk.replaceChildren();
    super.rest();
    const turn = this.view?.turn ?? this.game.seat;
    this.setStatus(turn === this.game.seat ? "Playing…" : `${this.game.name(turn)}'s turn`);
    this.starters = [];
    this.asking.end();
    this.handsOn.end();
    for (const part of [this.hand, this.seats]) part.offer([]);
    this.pond.offer("");
    this.point(null);
  }

  // Taps and keys

  tapRank(rank) {
    if (this.handsOn.gesture) this.handsOn.tap(rank);
    else this.asking.tapRank(rank);
  }

  tapSeat(seat) {
    const move = this.starters.find(({ starter }) => starter === seat);
    if (move) this.play(move);
    else this.asking.tapSeat(seat);
  }

  skip() {
    if (this.game.frames.length) hurry();
  }

  press(event) {
    const key = event.key.toUpperCase();
    const rank = this.hand.ranks.find((it) => label(it) === ({ T: "10", 0: "10" }[key] ?? key));
    if (event.repeat && (rank || key === "ENTER")) return event.preventDefault();
    if (rank) this.tapRank(rank);
    else if (/^[02-9TJQKA]$/.test(key)) this.hand.announce();
    if (key === "ESCAPE") this.asking.takeBack();
    if (key === " ") this.skip();
  }
}
