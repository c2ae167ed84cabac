// Your own cards: one stack, and one button, for each rank.

import { inWords, picture, plural } from "./cards.js";
import { button, element } from "./dom.js";

const GAP = 5; // pixels between stacks, as in gofish.css
const COMFORTABLE = 60; // A hand takes a second row rather than have cards narrower than this.
const isSame = (one, other) => one.rank === other.rank && one.suit === other.suit;

export class Hand {
  constructor(onPick) {
    this.root = element("div", { class: "hand", role: "group", "aria-label": "Your cards" });
    this.onPick = onPick;
    this.stacks = new Map(); // by rank; they are kept, so that the keyboard's place is too
    this.cards = [];
    this.arrived = [];
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.root);
  }

  // `arrived` is the cards that have just come, or null if none have.
  draw(cards, arrived) {
    this.cards = cards;
    this.arrived = arrived ?? this.arrived;
    for (const [rank, stack] of this.stacks) {
      if (!cards.some((card) => card.rank === rank)) {
        stack.remove();
        this.stacks.delete(rank);
      }
    }
    for (const [place, rank] of [...new Set(cards.map((card) => card.rank))].entries()) {
      const stack = this.stacks.get(rank) ?? this.addStack(rank, place);
      const own = cards.filter((card) => card.rank === rank);
      stack.replaceChildren(...own.map(picture));
      stack.classList.toggle(
        "new",
        own.some((card) => this.arrived.some((it) => isSame(it, card))),
      );
    }
    this.describe("Ask for");
    this.fit();
  }

  describe(verb) {
    for (const [rank, stack] of this.stacks) {
      const own = this.cards.filter((card) => card.rank === rank).map(inWords);
      stack.setAttribute("aria-label", `${verb} ${plural(rank)}. You hold ${own.join(", ")}.`);
    }
  }

  // These cards are on their way elsewhere.
  lift(leaving) {
    this.draw(
      this.cards.filter((card) => !leaving.some((it) => isSame(it, card))),
      null,
    );
  }

  offer(isOffered, verb = "Ask for") {
    this.describe(verb);
    this.choose(null);
    for (const stack of this.stacks.values()) stack.setAttribute("aria-disabled", !isOffered);
    if (isOffered && !this.root.contains(document.activeElement)) this.root.firstChild?.focus();
  }

  choose(chosen) {
    for (const [rank, stack] of this.stacks) stack.classList.toggle("chosen", rank === chosen);
  }

  addStack(rank, place) {
    const stack = button({ class: "stack", "aria-disabled": true }, () => this.onPick(rank));
    this.stacks.set(rank, stack);
    this.root.insertBefore(stack, this.root.children[place] ?? null);
    return stack;
  }

  fit() {
    const room = this.root.clientWidth + GAP;
    const isLow = innerHeight < 500;
    const count = Math.max(this.stacks.size, 1);
    const rows = room / count - GAP >= (isLow ? 44 : COMFORTABLE) ? 1 : 2;
    const widest = Math.floor(room / Math.ceil(count / rows) - GAP - 0.5);
    const tallest = Math.floor(innerHeight / (rows === 1 ? 7.5 : 12));
    this.root.style.setProperty("--card", `${Math.max(Math.min(widest, tallest, 140), 44)}px`);
  }
}
