// Hands-on play: the table waits while you answer an ask, or draw from the pond, yourself.

import { plural } from "./cards.js";
import { button } from "./dom.js";

export class HandsOn {
  constructor(table) {
    this.table = table;
    this.button = button({ class: "big chore", hidden: "" }, () => this.answer(null));
    this.gesture = null; // what the host is waiting for, if anything
  }

  begin(gesture) {
    const { asked } = gesture;
    this.gesture = gesture;
    this.button.textContent = asked ? "Go Fish!" : "Draw a card";
    this.button.hidden = false;
    this.button.classList.toggle("draw", !asked);
    if (asked) this.table.hand.offer(true, "Hand over");
    else this.button.focus();
    this.table.call(asked ? `Any ${plural(asked)}? Tap one, or Go Fish!` : "Tap the pond to draw.");
  }

  end() {
    if (this.gesture) this.table.status.focus();
    this.gesture = null;
    this.button.hidden = true;
  }

  // `given` is the rank that was tapped, or null for the button.
  answer(given) {
    const { asked, card, nudges } = this.gesture;
    if (given === card) return this.table.answer({ type: "Done" });
    this.table.isDeciding = false; // so that it is spoken
    this.table.call(asked ? nudges[given ? 0 : 1] : "First tap the pond to draw.");
    if (card) this.table.hand.choose(card);
  }
}
