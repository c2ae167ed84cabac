// The middle of the generic table: the piles, the suit to follow, and the choice of a suit.

import { button, element, setEnabled, span, withSizeUnits } from "../dom.js";
import { popIn } from "../drawing/animator.js";
import { cardName, SUIT_NAMES } from "../drawing/card-names.js";
import { cardElement, suitSymbol } from "../drawing/cards.js";
import { times } from "../utils.js";
import { CardRow } from "./card-row.js";

// A face-down pile is drawn as a few cards, each standing for this many.
const CARDS_PER_BACK = 13;

/** A pile whose cards lie on top of each other. It is a button, for a move such as drawing. */
class StackedPile {
  constructor(onTap) {
    this.cards = span("pile");
    this.label = span("pile-label");
    this.root = button({ class: "table-pile" }, () => onTap(), this.cards, this.label);
  }

  draw(pile) {
    this.pile = pile;
    if (pile.top) {
      const name = span("visually-hidden", `${cardName(pile.top)}, on the `);
      this.cards.replaceChildren(cardElement(pile.top), name);
    } else if (pile.card_count > 0) {
      const backCount = Math.ceil(pile.card_count / CARDS_PER_BACK);
      this.cards.replaceChildren(...times(backCount, () => cardElement(null)));
    } else {
      this.cards.replaceChildren(span("card empty-pile"));
    }
    this.offer([]);
  }

  /** Make the pile a button for its option, if it has one. Return the buttons that are enabled. */
  offer([option]) {
    const { name, top, card_count } = this.pile;
    setEnabled(this.root, Boolean(option));
    this.root.tabIndex = option ? 0 : -1;
    this.label.textContent = option?.label ?? (top ? name : `${name}: ${card_count}`);
    return option ? [this.root] : [];
  }
}

/** A pile whose cards lie face down side by side, for the player to choose among. */
class SpreadPile {
  constructor(onTap) {
    this.row = new CardRow("spread-pile", onTap);
    this.root = this.row.root;
  }

  draw(pile) {
    const cards = times(pile.card_count, (position) => ({
      key: position,
      picture: cardElement(null),
      name: `Card ${position + 1}`,
    }));
    this.row.draw(pile.name, cards);
    this.offer([]);
  }

  /** Enable the cards that have options. Return the buttons that are enabled. */
  offer(options) {
    const positions = options.map((option) => option.position);
    this.row.enable(positions);
    return positions.map((position) => this.row.buttons.get(position));
  }
}

function suitContents(suit) {
  return [suitSymbol(suit), span("suit-name", SUIT_NAMES[suit])];
}

/** Shows a layout's piles and suit. `onTap` is called with a pile's index and a card's position. */
export class Middle {
  constructor(onTap) {
    this.onTap = onTap;
    this.piles = [];
    this.suit = element("p");
    this.suitChoices = element("div", { class: "button-row suit-choices", hidden: "" });
    this.root = withSizeUnits(element("div", { class: "piles" }, this.suit, this.suitChoices));
  }

  draw({ piles, suit }) {
    for (const extra of this.piles.splice(piles.length)) extra.root.remove();
    for (const [index, pile] of piles.entries()) this.pileAt(index, pile.is_spread).draw(pile);

    const className = `suit-to-follow suit-${suit}`;
    this.suit.hidden = !suit;
    if (suit && this.suit.className !== className) {
      this.suit.className = className;
      this.suit.replaceChildren(span("visually-hidden", "Suit to follow: "), ...suitContents(suit));
      popIn(this.suit);
    }
  }

  /** Return the pile at an index, replacing it if it is not of the right kind. */
  pileAt(index, isSpread) {
    const PileClass = isSpread ? SpreadPile : StackedPile;
    const oldPile = this.piles[index];
    if (oldPile instanceof PileClass) return oldPile;

    const pile = new PileClass((position) => this.onTap(index, position));
    if (oldPile) oldPile.root.replaceWith(pile.root);
    else this.suit.before(pile.root);
    this.piles[index] = pile;
    return pile;
  }

  /** Enable whatever in the piles has an option. Return the buttons that are enabled. */
  offer(options) {
    return this.piles.flatMap((pile, index) =>
      pile.offer(options.filter((option) => option.pile === index)),
    );
  }

  /** Cover the piles with a button for each option's suit. With no options, uncover them. */
  offerSuits(options, onChoose) {
    const buttons = options.map((option) =>
      button(
        { class: `suit-${option.suit}` },
        () => onChoose(option),
        ...suitContents(option.suit),
      ),
    );
    this.suitChoices.replaceChildren(...buttons);
    this.suitChoices.hidden = buttons.length === 0;
    this.root.classList.toggle("choosing-suit", buttons.length > 0);
  }

  /** Return the element that cards fly to and from for a pile. */
  cardAreaOf(index) {
    return this.piles[index]?.root ?? this.root;
  }
}
