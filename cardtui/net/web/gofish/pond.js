// The pond, which is Go Fish's draw pile.

import { button, setEnabled, span, withSizeUnits } from "../dom.js";
import { animate } from "../drawing/animator.js";
import { cardElement } from "../drawing/cards.js";
import { sprite } from "../drawing/sprites.js";
import { times } from "../utils.js";

const ACTION_LABELS = { draw: "Draw", fish: "Go Fish!" };
// The pond (the draw pile) is drawn as a few face-down cards, each standing for this many cards.
const CARDS_PER_BACK = 13;
const LEAP_SECONDS = 1;

/** Shows the pond, which is also the button for drawing a card and for saying "Go Fish!". */
export class Pond {
  constructor(onTap) {
    this.fish = span("fish", sprite("fish"));
    this.deck = span("pile");
    this.label = span("pond-label");
    this.root = withSizeUnits(button({ class: "pond" }, onTap, this.fish, this.deck, this.label));
    this.cardCount = 0;
    this.setAction("");
  }

  /** Redraw the pond with the given number of cards. */
  draw(cardCount) {
    this.cardCount = cardCount;
    const backs = times(Math.ceil(cardCount / CARDS_PER_BACK), () => cardElement(null));
    this.deck.replaceChildren(...backs);
    this.setAction("");
  }

  /** Make the pond a Draw button ("draw"), a Go Fish button ("fish") or just a card count (""). */
  setAction(action) {
    const countLabel = this.cardCount > 0 ? `Pond: ${this.cardCount}` : "Empty pond";
    setEnabled(this.root, action !== "");
    this.root.tabIndex = action ? 0 : -1;
    this.root.dataset.action = action;
    this.label.textContent = ACTION_LABELS[action] ?? countLabel;
  }

  animateFish() {
    const leap = ["rotate(-50deg)", "translate(30%, -60%) rotate(0deg)", "rotate(360deg)"];
    animate(this.fish, leap, LEAP_SECONDS);
  }
}
