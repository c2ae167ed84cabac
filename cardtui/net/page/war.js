// The War table: a pile and a row of cards for each side, and the rope between them.

import { picture } from "./cards.js";
import { button, counted, element, times } from "./dom.js";
import { fly, hurry, pause, pop } from "./motion.js";
import { Table } from "./table.js";

const AUTOPLAY_REST = 350; // milliseconds between rounds
const kindOf = (message) => message.type.replace("war.", "");

export class WarTable extends Table {
  constructor(game) {
    super(game);
    const [mine, theirs] = [game.seat, 1 - game.seat];
    this.unit = "card";
    this.laid = [[], []]; // They stay after a round, so that there is time to look.
    this.taker = null;
    this.turned = []; // the seats that are ready for the next round
    this.rows = times(2, () => element("div", { class: "row" }));
    this.piles = times(2, () => element("div", { class: "side" }));
    this.piles[mine] = button({ class: "side", "aria-label": "Turn a card" }, () => this.turn());
    this.shout = element("p", { class: "shout" });
    this.rope = element("div", { class: "rope" });
    this.auto = button({ class: "auto", "aria-pressed": false }, () => this.toggleAuto(), "Auto");
    this.root.className = "war";
    this.root.replaceChildren(
      element("div", { class: "theirs" }, this.piles[theirs]),
      element(
        "div",
        { class: "middle", "aria-hidden": true },
        this.rows[theirs],
        this.shout,
        this.rows[mine],
      ),
      ...[this.panel, this.rope, this.log, this.status],
      element("div", { class: "mine" }, this.piles[mine], this.auto),
    );
  }

  get isAuto() {
    return this.auto.getAttribute("aria-pressed") === "true";
  }

  meet(roster) {
    super.meet(roster);
    if (this.view) this.drawPiles();
  }

  draw({ frame: [event, view] }) {
    const kind = kindOf(event);
    this.view = view;
    if (view.table[0].length) [this.laid, this.taker] = [view.table, null];
    if (kind === "Took") {
      const won = view.turned_over.map((cards) => [...cards]);
      this.taker = event.seat;
      this.laid = this.laid.map((row, seat) => row.map((card) => card ?? won[seat]?.shift()));
    }
    this.shout.textContent = kind === "Tied" ? "WAR!" : "";
    this.drawRows(this.laid);
    this.drawPiles();
  }

  drawRows(laid) {
    for (const [seat, row] of this.rows.entries()) {
      row.replaceChildren(
        ...laid[seat].map((card) => element("span", { class: "place" }, picture(card))),
      );
      row.classList.toggle("taker", seat === this.taker);
    }
  }

  drawPiles() {
    const { counts, table } = this.view;
    for (const [seat, pile] of this.piles.entries()) {
      const backs = times(Math.min(Math.ceil(counts[seat] / 9), 4), () => picture(null));
      const note = this.absence(seat) || (this.turned.includes(seat) ? "ready" : "");
      const about = [counted(counts[seat], "card"), note].filter(Boolean).join(", ");
      const words = element(
        "span",
        {},
        element("b", { class: "name" }, this.game.name(seat)),
        about,
      );
      pile.replaceChildren(element("span", { class: "pile" }, ...backs), words);
    }
    const held = counts.map((count, seat) => count + table[seat].length);
    this.rope.style.setProperty(
      "--share",
      `${(100 * held[this.game.seat]) / (held[0] + held[1])}%`,
    );
  }

  // The last round stays in sight until you turn. Then the cards lie face down until all have.
  showWaiting() {
    const { game } = this;
    const own = game.unanswered ? [game.seat] : [];
    this.turned = [...game.waiting.turned, ...own];
    if (!this.view) return;
    this.drawPiles();
    if (this.isAuto || !this.turned.includes(game.seat)) return;
    [this.laid, this.taker] = [[[], []], null];
    this.drawRows(this.laid.map((_, seat) => (this.turned.includes(seat) ? [null] : [])));
  }

  async act(told) {
    this.turned = [];
    const [event, view] = told.frame;
    const kind = kindOf(event);
    const isBattle = view.table[0].length > 1;
    if (kind === "Turned" && !isBattle) {
      await this.clearAway();
      this.drawRows(view.table.map((row, seat) => (seat === this.game.seat ? row : [null])));
      await pause(this.isAuto ? 0.1 : 0.45);
    }
    if (kind === "LaidDown" || (kind === "Turned" && isBattle))
      await this.layOneByOne(view.table, kind);
    this.draw(told);
    if (kind === "Turned") for (const row of this.rows) pop(row.lastChild);
    if (kind === "Tied") pop(this.shout);
    await pause({ Turned: isBattle ? 0.9 : 0.2, Tied: 1.2, RanShort: 1.2 }[kind] ?? 0);
  }

  async clearAway() {
    const [cards, taker] = [this.laid.flat().slice(-4), this.taker];
    this.drawRows([[], []]);
    this.shout.textContent = "";
    if (taker !== null) await fly(cards, this.shout, this.piles[taker], 0.25);
  }

  async layOneByOne(table, kind) {
    const longest = (rows) => Math.max(...rows.map((row) => row.length));
    for (let count = longest(this.laid) + 1; count <= longest(table); count += 1) {
      const isDeciding = (place, row) => kind === "Turned" && place === row.length - 1;
      this.drawRows(
        table.map((row) =>
          row.slice(0, count).map((card, place) => (isDeciding(place, row) ? null : card)),
        ),
      );
      await pause(kind === "Turned" ? 0.9 : 0.3);
    }
  }

  decide(moves) {
    this.move = moves[0];
    if (this.isAuto) {
      this.isDeciding = true;
      this.timer = setTimeout(() => this.turn(), AUTOPLAY_REST);
    } else {
      this.call("Your turn! Tap your pile.");
      if (document.activeElement !== this.auto) this.piles[this.game.seat].focus();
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
