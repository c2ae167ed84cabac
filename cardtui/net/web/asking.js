// Making an ask: a card and a player, tapped in either order. Either tap can be taken back.

import { announce } from "./announce.js";
import { plural } from "./cards.js";
import { button } from "./dom.js";
import { moveFocus } from "./focus.js";
import { chosenPace } from "./motion.js";

const GRACE = 1500; // milliseconds from the second tap until the ask is sent

export class Asking {
  constructor(table) {
    this.table = table;
    this.undo = button({ class: "undo" }, () => this.takeBack(), "Take back");
    this.end();
  }

  // `moves` are the host's: this only picks one of them.
  begin(moves, greeting) {
    this.moves = moves;
    this.ranks = [...new Set(moves.map((move) => move.rank))];
    const seats = [...new Set(moves.map((move) => move.target))];
    const { count, seat: own } = this.table.game;
    this.targets = seats.sort((a, b) => ((a - own + count) % count) - ((b - own + count) % count));
    this.show(greeting);
  }

  end() {
    clearTimeout(this.timer);
    [this.moves, this.ranks, this.targets] = [[], [], []];
    [this.rank, this.target, this.lastTap] = [null, null, ""];
    this.undo.hidden = true;
  }

  // Where only one player can be asked, the card is enough.
  get move() {
    const target = this.targets.length === 1 ? this.targets[0] : this.target;
    return this.moves.find((move) => move.rank === this.rank && move.target === target);
  }

  tapRank(rank) {
    if (!this.ranks.includes(rank)) return;
    [this.rank, this.lastTap] = [this.rank === rank ? null : rank, "rank"];
    this.show();
    if (this.rank && !this.move) moveFocus(this.table.pointed);
  }

  tapSeat(seat) {
    if (!this.targets.includes(seat)) return;
    if (this.targets.length === 1 && this.move) return this.send();
    [this.target, this.lastTap] = [this.target === seat ? null : seat, "target"];
    this.show();
    if (this.target !== null && !this.move) moveFocus(this.table.pointed);
  }

  takeBack() {
    if (this.undo.hidden) return;
    const stack = this.table.hand.stacks.get(this.rank);
    if (this.rank && this.target !== null) this[this.lastTap] = null;
    else [this.rank, this.target] = [null, null];
    this.show();
    moveFocus(this.rank ? this.table.pointed : (stack ?? this.table.pointed));
  }

  show(greeting = "") {
    const { table, rank, target, move } = this;
    clearTimeout(this.timer);
    this.undo.hidden = !rank && target === null;
    table.hand.offer(this.ranks, rank);
    table.seats.offer(this.targets, move?.target ?? target);
    if (table.task === "sending" && !move) announce("Taken back.");
    if (move && !chosenPace()) return this.send();
    if (move) {
      table.call("sending", this.inWords(move));
      table.point(null);
      this.timer = setTimeout(() => this.send(), GRACE * Math.max(chosenPace(), 1));
    } else if (rank) {
      table.call("whom", `Who has ${plural(rank)}? Tap a player.`);
      table.point(table.seats.buttons[table.suggest(this.targets)]);
    } else {
      table.call("choose", `${greeting} Tap a card.`.trim());
      table.point(table.hand.stacks.get(table.suggest(this.ranks)));
    }
  }

  send() {
    const { table, move } = this;
    if (document.activeElement.matches(".seat, .undo")) moveFocus(table.hand.stacks.get(move.rank));
    table.play(move);
    table.setStatus(this.inWords(move)); // until the host answers, however slow the line
  }

  inWords({ target, rank }) {
    return `Asking ${this.table.game.name(target)} for ${plural(rank)}…`;
  }
}
