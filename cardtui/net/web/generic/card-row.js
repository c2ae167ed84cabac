// A row of single cards, each of which is a button: the player's hand, or a spread pile.

import { button, element, setEnabled, span } from "../dom.js";
import { fitHand, refitOnResize } from "../table/hand-layout.js";

/** Shows cards side by side, in as many rows as they need, and marks those that can be tapped. */
export class CardRow {
  /** `onTap` is called with the key of the card that was tapped. */
  constructor(className, onTap) {
    this.root = element("div", { class: `hand ${className}`, role: "group" });
    this.onTap = onTap;
    // Each card's button, by the card's key. Buttons are reused, so that they keep the focus.
    this.buttons = new Map();
    refitOnResize(this.root, () => this.fit());
  }

  /**
   * Redraw the row. Each of `cards` has a unique `key`, a `picture`, a `name` for screen readers,
   * and `isNew` if it should be marked with a star.
   */
  draw(label, cards) {
    this.root.setAttribute("aria-label", label);
    for (const [key, control] of this.buttons) {
      if (cards.some((card) => card.key === key)) continue;
      control.remove();
      this.buttons.delete(key);
    }

    for (const [index, { key, picture, name, isNew }] of cards.entries()) {
      const control = this.buttons.get(key) ?? this.addButton(key);
      if (this.root.children[index] !== control) {
        this.root.insertBefore(control, this.root.children[index] ?? null);
      }
      const pictureClass = isNew ? "stack-cards new" : "stack-cards";
      const holder = element("span", { class: pictureClass, "aria-hidden": true }, picture);
      control.replaceChildren(holder, span("visually-hidden", name));
    }
    this.fit();
  }

  /** Enable only the cards with the given keys, and mark the selected card. */
  enable(keys, selectedKey = null) {
    for (const [key, control] of this.buttons) {
      setEnabled(control, keys.includes(key));
      control.setAttribute("aria-pressed", key === selectedKey);
    }
  }

  addButton(key) {
    const control = button({ class: "stack", "aria-disabled": true }, () => this.onTap(key));
    this.buttons.set(key, control);
    return control;
  }

  /** Resize the cards to fit the space that the row has on screen. */
  fit() {
    fitHand(this.root, Array(this.buttons.size).fill(1), false);
  }
}
