// The player's own cards in Go Fish.

import { announceUnlessRepeated } from "../accessibility/announce.js";
import { ignoreDoubleTap } from "../accessibility/tap-guards.js";
import { button, element, setEnabled, span } from "../dom.js";
import { cardName, countOfRank } from "../drawing/card-names.js";
import { cardElement } from "../drawing/cards.js";
import { fitHand, refitOnResize } from "../table/hand-layout.js";
import { unique } from "../utils.js";

function includesCard(cards, { rank, suit }) {
  return cards.some((card) => card.rank === rank && card.suit === suit);
}

/** Shows the player's hand as one stack of cards for each rank. Each stack is a button. */
export class Hand {
  constructor(onTap) {
    this.root = element("div", { class: "hand", role: "group", "aria-label": "Your cards" });
    this.onTap = onTap;
    // Each rank's button is reused between redraws, so that it keeps the keyboard focus.
    this.stacks = new Map();
    this.cards = [];
    this.newCards = []; // The cards most recently added to the hand, marked by a star.
    this.hasArrow = false;
    refitOnResize(this.root, () => this.fit());
  }

  get ranks() {
    return unique(this.cards.map((card) => card.rank));
  }

  cardsOfRank(rank) {
    return this.cards.filter((card) => card.rank === rank);
  }

  /** Tell a screen reader which cards the player holds. */
  announce() {
    const counts = this.ranks.map((rank) => countOfRank(this.cardsOfRank(rank).length, rank));
    announceUnlessRepeated(`You hold ${counts.join(", ") || "no cards"}.`);
  }

  /** Redraw the hand with the given cards. */
  draw(cards) {
    this.cards = cards;
    const { ranks } = this;
    for (const [rank, stack] of this.stacks) {
      if (ranks.includes(rank)) continue;
      stack.remove();
      this.stacks.delete(rank);
    }
    for (const [index, rank] of ranks.entries()) {
      const stack = this.stacks.get(rank) ?? this.addStack(rank, index);
      this.drawStack(stack, this.cardsOfRank(rank));
    }
    this.fit();
  }

  drawStack(stack, cards) {
    const pile = element("span", { class: "stack-cards", "aria-hidden": true });
    if (cards.some((card) => includesCard(this.newCards, card))) pile.classList.add("new");
    for (const [index, card] of cards.entries()) {
      const isCovered = index < cards.length - 1;
      pile.append(cardElement(card, isCovered));
    }
    if (cards.length > 1) pile.append(span("stack-count", `×${cards.length}`));
    stack.replaceChildren(pile, span("visually-hidden", cards.map(cardName).join(", ")));
  }

  removeCards(removed) {
    this.draw(this.cards.filter((card) => !includesCard(removed, card)));
  }

  /** Enable only the given ranks' buttons, and mark the selected rank. */
  enable(ranks, selectedRank = null) {
    for (const [rank, stack] of this.stacks) {
      setEnabled(stack, ranks.includes(rank));
      stack.setAttribute("aria-pressed", rank === selectedRank);
    }
  }

  addStack(rank, index) {
    const onClick = ignoreDoubleTap(() => this.onTap(rank));
    const stack = button({ class: "stack", "aria-disabled": true }, onClick);
    this.stacks.set(rank, stack);
    this.root.insertBefore(stack, this.root.children[index] ?? null);
    return stack;
  }

  /** Resize the cards to fit the space that the hand has on screen. */
  fit() {
    const stackSizes = this.ranks.map((rank) => this.cardsOfRank(rank).length);
    fitHand(this.root, stackSizes, this.hasArrow);
  }
}
