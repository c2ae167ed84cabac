// Your own cards: one stack, and one button, for each rank.

import { announceUnlessJustSaid } from "./announce.js";
import { inWords, picture, soMany } from "./cards.js";
import { button, element, offer, span } from "./dom.js";
import { once } from "./taps.js";

const THUMB = 44; // pixels: the least that a button may be, either way
const LOWEST_ROW = 58;
const WIDEST = 170;
const TALL = 1.4; // a card's height, in widths
const INDEX = 0.36; // and how much of a covered card must show, for it to be read
const isSame = (one, other) => one.rank === other.rank && one.suit === other.suit;

export class Hand {
  constructor(onTap) {
    this.root = element("div", { class: "hand", role: "group", "aria-label": "Your cards" });
    this.onTap = onTap;
    this.stacks = new Map(); // by rank; they are kept, so that the keyboard's place is too
    this.cards = [];
    this.arrived = [];
    this.hasArrow = false; // which needs one row, and room above it
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.root, {
      box: "border-box",
    });
  }

  get ranks() {
    return [...new Set(this.cards.map((card) => card.rank))];
  }

  of(rank) {
    return this.cards.filter((card) => card.rank === rank);
  }

  announce() {
    const each = this.ranks.map((rank) => soMany(this.of(rank).length, rank));
    announceUnlessJustSaid(`You hold ${each.join(", ") || "no cards"}.`);
  }

  // `arrived` is the cards that have just come, or null if none have.
  draw(cards, arrived) {
    this.cards = cards;
    this.arrived = arrived ?? this.arrived;
    for (const [rank, stack] of this.stacks) {
      if (this.of(rank).length) continue;
      stack.remove();
      this.stacks.delete(rank);
    }
    for (const [index, rank] of this.ranks.entries()) {
      this.drawStack(this.stacks.get(rank) ?? this.addStack(rank, index), this.of(rank));
    }
    this.fit();
  }

  drawStack(stack, cards) {
    const isNew = cards.some((card) => this.arrived.some((it) => isSame(it, card)));
    const faces = cards.map((card, index) => picture(card, index < cards.length - 1));
    const pile = element(
      "span",
      { class: isNew ? "cards new" : "cards", "aria-hidden": true },
      ...faces,
    );
    if (cards.length > 1) pile.append(span("copies", `×${cards.length}`));
    stack.replaceChildren(pile, span("unseen", cards.map(inWords).join(", ")));
  }

  // These cards are on their way elsewhere.
  lift(leaving) {
    const staying = this.cards.filter((card) => !leaving.some((it) => isSame(it, card)));
    this.draw(staying, null);
  }

  offer(ranks, chosen = null) {
    for (const [rank, stack] of this.stacks) {
      offer(stack, ranks.includes(rank));
      stack.setAttribute("aria-pressed", rank === chosen);
    }
  }

  addStack(rank, index) {
    const stack = button(
      { class: "stack", "aria-disabled": true },
      once(() => this.onTap(rank)),
    );
    this.stacks.set(rank, stack);
    this.root.insertBefore(stack, this.root.children[index] ?? null);
    return stack;
  }

  // Take as many rows as give the largest cards, with every stack wide enough for a thumb.
  fit() {
    const { style, clientWidth: width } = this.root;
    const count = Math.max(this.stacks.size, 1);
    const fewest = Math.ceil(count / Math.max(Math.floor(width / THUMB), 1));
    style.minHeight = `${fewest * LOWEST_ROW}px`;
    const height = this.root.clientHeight;
    const covered = Math.max(...this.ranks.map((rank) => this.of(rank).length), 1) - 1;
    const headroom = this.hasArrow ? Math.min(height * 0.3, 70) : 8;
    const inRows = (rows) => {
      const [columns, row] = [Math.ceil(count / rows), Math.floor(height / rows)];
      const tallest = (row - headroom) / (TALL + covered * 0.1);
      return { columns, row, card: Math.min((width / columns) * 0.94, tallest, WIDEST) };
    };
    const [usual, deeper] = [inRows(fewest), inRows(fewest + 1)];
    const isWorthARow = deeper.card > usual.card * 1.15 && !this.hasArrow;
    const { columns, row, card } = isWorthARow ? deeper : usual;
    const stack = Math.floor(Math.min(width / columns, Math.max(card * 1.1, THUMB)));
    const step = card * (row - headroom >= card * (TALL + covered * INDEX) ? INDEX : 0.06);
    const sizes = { card, row, stack, headroom, step, across: stack * columns + 1 };
    for (const [name, size] of Object.entries(sizes)) style.setProperty(`--${name}`, `${size}px`);
  }
}
