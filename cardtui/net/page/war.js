// The War table: each player has a colour, a name, a count, and the cards that they have laid.

import { jumbo, picture } from "./cards.js";
import { button, element, times } from "./dom.js";
import { fly, hurry, pause, pop } from "./motion.js";
import { Table } from "./table.js";

const AUTOPLAY_REST = 350; // milliseconds between rounds
const kindOf = (message) => message.type.replace("war.", "");
const longest = (rows) => Math.max(...rows.map((row) => row.length));

export class WarTable extends Table {
  constructor(game) {
    super(game);
    const count = game.seating.seats.length;
    this.unit = "card";
    this.laid = times(count, () => []); // They stay after a round, so that there is time to look.
    this.taker = null;
    this.watching = []; // the seats that were left out of that round's war
    this.turned = []; // the seats that are ready for the next round
    this.players = times(count, () => element("div"));
    this.shout = element("p", { class: "shout", "aria-hidden": true });
    this.pot = element("p", { class: "pot" });
    this.pile = button({ class: `side seat-${game.seat}` }, () => this.turn());
    this.auto = button({ class: "auto", "aria-pressed": false }, () => this.toggleAuto(), "Auto");
    const youLast = times(count, (step) => this.players[(game.seat + 1 + step) % count]);
    this.root.className = "war";
    this.root.replaceChildren(
      element("div", { class: `middle of-${count}` }, ...youLast, this.pot, this.shout),
      ...[this.panel, this.log, this.status],
      element("div", { class: "mine" }, this.pile, this.auto),
    );
  }

  get isAuto() {
    return this.auto.getAttribute("aria-pressed") === "true";
  }

  isOut(seat) {
    return !this.view.counts[seat] && !this.view.table[seat].length;
  }

  meet(roster) {
    super.meet(roster);
    if (this.view) this.drawPlayers();
  }

  draw({ frame: [event, view] }) {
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
    this.drawPlayers();
  }

  drawPlayers() {
    for (const [seat, player] of this.players.entries()) this.drawPlayer(player, seat);
    const isGrowing = longest(this.laid) > 1 && longest(this.view.table) && !this.shout.textContent;
    this.pot.textContent = isGrowing ? `Pot: ${this.laid.flat().length}` : "";
    const own = this.view.counts[this.game.seat];
    const backs = times(Math.min(Math.ceil(own / 6), 6), () => picture(null));
    const words = this.isOut(this.game.seat) ? "You are out" : "Turn a card";
    this.pile.replaceChildren(element("span", { class: "pile" }, ...backs), words);
  }

  drawPlayer(player, seat) {
    const { counts, winnings } = this.view;
    const laid = this.laid[seat];
    const isOut = this.isOut(seat) && !laid.length;
    const isWatching = laid.length > 0 && this.watching.includes(seat);
    const isOver = !longest(this.view.table); // the round, so it may be your turn again
    const isDim = isWatching && !(isOver && seat === this.game.seat);
    const state = isOut ? "out" : isDim ? "watching" : seat === this.taker ? "taker" : "";
    const notes = [
      this.isOut(seat) ? "out" : isWatching && (isOver ? "watched" : "watching"),
      !isOut && (this.absence(seat) || (this.turned.includes(seat) && "ready")),
      winnings?.[seat] && `${winnings[seat]} won`,
    ].filter(Boolean);
    const name = element("b", { class: "name" }, this.game.name(seat));
    const spots = laid.map((card, place) =>
      isWatching || place < laid.length - 1
        ? element("span", { class: "spot" }, picture(card))
        : element("span", { class: "spot newest" }, jumbo(card)),
    );
    const unit = element("small", {}, counts[seat] === 1 ? " card" : " cards");
    if (notes.length) spots.unshift(element("small", {}, notes.join(", ")));
    player.className = `player seat-${seat} ${state}`;
    player.replaceChildren(
      element(
        "p",
        { class: "plate" },
        name,
        element("span", { class: "count" }, counts[seat], unit),
      ),
      element("div", { class: "row" }, ...spots),
    );
  }

  lay(rows) {
    [this.laid, this.taker] = [rows, null];
    this.drawPlayers();
  }

  // The last round stays in sight until you turn. Then the cards lie face down until all have.
  showWaiting() {
    if (!this.view) return;
    const { game } = this;
    const own = game.unanswered ? [game.seat] : [];
    this.turned = [...game.waiting.turned, ...own].filter((seat) => !this.isOut(seat));
    if (this.isAuto || !this.turned.includes(game.seat)) return this.drawPlayers();
    this.gather();
    this.watching = [];
    this.lay(this.laid.map((_, seat) => (this.turned.includes(seat) ? [null] : [])));
  }

  // The cards come out face down first, and the log does not give them away.
  async show(told) {
    this.rest();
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
    await pause({ Turned: isBattle ? 0.9 : 0.2, Tied: 1.2, RanShort: 1.2 }[kind] ?? 0);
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
      fly(row.slice(-1), this.players[seat], this.players[taker].firstChild, 0.3),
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
      this.isDeciding = true;
      this.timer = setTimeout(() => this.turn(), AUTOPLAY_REST);
    } else {
      const isOut = this.isOut(this.game.seat);
      this.call(isOut ? "Tap below to see the next round." : "Your turn! Tap your pile.");
      if (document.activeElement !== this.auto) this.pile.focus();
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
    if (!this.isDeciding) return this.game.frames.length && hurry();
    this.play(this.move);
    if (this.game.waiting.seats.some((seat) => seat !== this.game.seat)) this.showWaiting();
  }

  toggleAuto() {
    this.auto.setAttribute("aria-pressed", !this.isAuto);
    this.game.prefer({ is_auto: this.isAuto });
    if (this.isAuto) this.turn();
    else if (this.isDeciding) this.offerAgain();
  }
}
