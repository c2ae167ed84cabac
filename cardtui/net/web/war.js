// The War table: each player has a face, a colour, a name, a count, and the cards that they have laid.

import { jumbo, picture, written } from "./cards.js";
import { button, counted, element, measured, span, times } from "./dom.js";
import { offerFocus } from "./focus.js";
import { kindOf } from "./game.js";
import { fly, keepUp, pause, pop } from "./motion.js";
import { bdi } from "./names.js";
import { absence } from "./roster.js";
import { Table } from "./table.js";
import { once } from "./taps.js";

const AUTOPLAY_REST = 350; // milliseconds between rounds
const BEHIND = 8; // frames; a page with more to show goes quicker, so that it skips no round
const longest = (rows) => Math.max(...rows.map((row) => row.length));

export class WarTable extends Table {
  constructor(game) {
    super(game);
    const { count } = game;
    this.laid = times(count, () => []); // They stay after a round, so that there is time to look.
    this.taker = null;
    this.watching = []; // the seats that were left out of that round's war
    this.turned = []; // the seats that are ready for the next round
    this.plates = times(count, () => element("p", { class: "plate" }));
    this.rows = times(count, () => measured(element("div", { class: "row" })));
    this.players = times(count, (seat) => element("div", {}, this.plates[seat], this.rows[seat]));
    this.shout = element("p", { class: "shout", "aria-hidden": true });
    this.lately = element("p", { class: "lately" });
    this.pile = button({ class: `side seat-${game.seat}` }, () => this.turn());
    this.auto = button(
      { class: "auto", "aria-pressed": false },
      once(() => this.toggleAuto()),
      "Auto",
    );
    const youLast = times(count, (step) => this.players[(game.seat + 1 + step) % count]);
    this.root.className = `war of-${count}`;
    this.root.replaceChildren(
      element("div", { class: "middle" }, ...youLast, this.shout),
      this.lately,
      element("div", { class: "prompt" }, this.status),
      element("div", { class: "mine" }, this.pile, this.auto),
    );
  }

  get isAuto() {
    return this.auto.getAttribute("aria-pressed") === "true";
  }

  isOut(seat) {
    return !this.view.counts[seat] && !this.view.table[seat].length;
  }

  draw({ frame: [event, view], lines }) {
    const kind = kindOf(event);
    this.view = view;
    if (longest(view.table))
      [this.laid, this.taker, this.watching] = [view.table, null, view.watching ?? []];
    if (kind === "Took") {
      const won = view.turned_over.map((cards) => [...cards]);
      this.taker = event.seat;
      this.laid = this.laid.map((row, seat) => row.map((card) => card ?? won[seat]?.shift()));
    }
    this.shout.textContent = kind === "Tied" ? "WAR!" : "";
    if (!["Turned", "Ended"].includes(kind)) this.drawLately(kind, lines);
    this.drawSeats();
  }

  // The plates have the score, which is the last sentence whenever the table is cleared.
  drawLately(kind, lines) {
    const { parts } = lines.at(["Dealt", "Took", "Returned"].includes(kind) ? -2 : -1);
    const round = this.view.round ? `Round ${this.view.round}. ` : "";
    this.lately.replaceChildren(span("", round, ...written(parts)));
  }

  drawSeats() {
    if (!this.view) return;
    for (const [seat, player] of this.players.entries()) this.drawPlayer(player, seat);
    const own = this.view.counts[this.game.seat];
    const backs = times(Math.min(Math.ceil(own / 6), 6), () => picture(null));
    const words = this.isOut(this.game.seat) ? "You are out" : "Turn a card";
    this.pile.replaceChildren(span("pile", ...backs), words);
  }

  drawPlayer(player, seat) {
    const { counts, winnings } = this.view;
    const laid = this.laid[seat];
    const isOut = this.isOut(seat) && !laid.length;
    const isWatching = laid.length > 0 && this.watching.includes(seat);
    const isOver = !longest(this.view.table); // the round, so it may be your turn again
    const isDim = isWatching && !(isOver && seat === this.game.seat);
    const state = isOut ? "out" : isDim ? "watching" : seat === this.taker ? "taker" : "";
    const presence = absence(this.game.name(seat)) || (this.turned.includes(seat) && "ready");
    const notes = [
      this.isOut(seat) ? "out" : isWatching && (isOver ? "watched" : "watching"),
      !isOut && presence,
      winnings?.[seat] && `${winnings[seat]} won`,
    ];
    const remark = this.wins(seat) || notes.filter(Boolean).join(", ");
    const score = span("score", counted(counts[seat], "card"));
    player.className = `player seat-${seat} ${state}`;
    this.plates[seat].replaceChildren(
      this.game.face(seat),
      span(
        "",
        span("name", this.crown(seat), bdi(this.game.name(seat))),
        " ",
        score,
        " ",
        span("remark", remark),
      ),
    );
    this.rows[seat].replaceChildren(
      ...laid.map((card, index) => {
        const isCovered = index < laid.length - 1;
        if (isWatching || isCovered) return span("spot", picture(card, isCovered));
        return span("spot newest", jumbo(card));
      }),
    );
  }

  lay(rows) {
    [this.laid, this.taker] = [rows, null];
    this.drawSeats();
  }

  // The last round stays in sight until you turn. Then the cards lie face down until all have.
  showWaiting() {
    if (!this.view) return;
    const { game } = this;
    const own = game.unanswered ? [game.seat] : [];
    this.turned = [...game.waiting.turned, ...own].filter((seat) => !this.isOut(seat));
    if (this.isAuto || !this.turned.includes(game.seat)) return this.drawSeats();
    this.gather();
    this.watching = [];
    this.lay(this.laid.map((_, seat) => (this.turned.includes(seat) ? [null] : [])));
  }

  // The cards come out face down first, and the log does not give them away.
  async show(told) {
    this.rest();
    const { frames, isSkipping } = this.game;
    keepUp(isSkipping && frames.length > BEHIND ? 0 : BEHIND / frames.length);
    this.turned = [];
    const [event, view] = told.frame;
    const kind = kindOf(event);
    const isBattle = longest(view.table) > 1;
    this.shout.textContent = "";
    if (kind === "Turned" && !isBattle) {
      await this.gather();
      [this.view, this.watching] = [view, []];
      this.lay(
        view.table.map((row, seat) => (seat === this.game.seat ? row : row.map(() => null))),
      );
      await pause(this.isAuto ? 0.1 : 0.45);
    }
    if (kind === "LaidDown" || (kind === "Turned" && isBattle)) await this.layOneByOne(event, view);
    await super.show(told);
  }

  async act(told) {
    const [event, view] = told.frame;
    const [kind, isBattle] = [kindOf(event), longest(view.table) > 1];
    this.draw(told);
    if (kind === "Turned") this.popTurned(event.cards);
    if (kind === "Tied") pop(this.shout);
    const settled = this.game.frames.length ? 0.6 : 0.3; // The last round stays anyway.
    const linger = { Turned: isBattle ? 0.9 : 0.2, Tied: 1.2, RanShort: 1.2 };
    await pause({ ...linger, Took: settled, Returned: settled }[kind] ?? 0);
  }

  popTurned(cards) {
    for (const [seat, player] of this.players.entries())
      if (cards[seat]) pop(player.querySelector(".newest"));
  }

  // Each seat's last card flies to whoever took them.
  gather() {
    const [laid, taker] = [this.laid, this.taker];
    if (taker === null) return;
    this.lay(laid.map(() => []));
    const flights = laid.map((row, seat) =>
      fly(row.slice(-1), this.players[seat], this.plates[taker], 0.3),
    );
    return Promise.all(flights);
  }

  async layOneByOne(event, view) {
    [this.view, this.watching] = [view, view.watching ?? []];
    const deciding = event.cards ?? [];
    const hidden = view.table.map((row, seat) =>
      deciding[seat] ? [...row.slice(0, -1), null] : row,
    );
    do {
      this.lay(hidden.map((row, seat) => row.slice(0, this.laid[seat].length + 1)));
      await pause(event.cards ? 0.9 : 0.3);
    } while (this.laid.flat().length < hidden.flat().length);
  }

  decide(moves) {
    this.move = moves[0];
    if (this.isAuto) {
      this.task = "auto"; // which needs no calling
      this.timer = setTimeout(() => this.turn(), AUTOPLAY_REST);
    } else {
      const isOut = this.isOut(this.game.seat);
      this.call("turn", isOut ? "Tap below to see the next round." : "Your turn! Tap your pile.");
      offerFocus(this.pile);
    }
  }

  offerAgain() {
    this.rest();
    this.decide([this.move]);
  }

  rest() {
    super.rest();
    clearTimeout(this.timer);
  }

  turn() {
    if (!this.task) return; // A tap never hurries, so that no war is tapped away.
    this.play(this.move);
    if (this.game.waiting.seats.some((seat) => seat !== this.game.seat)) this.showWaiting();
  }

  toggleAuto() {
    this.auto.setAttribute("aria-pressed", !this.isAuto);
    this.game.prefer({ is_auto: this.isAuto });
    if (this.isAuto) this.turn();
    else if (this.task) this.offerAgain();
  }
}
