// The pond. It is also the button for drawing and, when you are asked, for saying "Go Fish!".

import { picture } from "./cards.js";
import { button, measured, offer, span, times } from "./dom.js";
import { animate } from "./motion.js";
import { sprite } from "./sprites.js";

const OFFERS = { draw: "Draw", fish: "Go Fish!" };

export class Pond {
  constructor(onTap) {
    this.fish = span("fish", sprite("fish"));
    this.deck = span("pile");
    this.label = span("label");
    this.root = measured(button({ class: "pond" }, onTap, this.fish, this.deck, this.label));
    this.count = 0;
    this.offer("");
  }

  draw(count) {
    this.count = count;
    this.deck.replaceChildren(...times(Math.ceil(count / 13), () => picture(null)));
    this.offer("");
  }

  offer(action) {
    offer(this.root, action);
    this.root.tabIndex = action ? 0 : -1;
    this.root.dataset.offer = action;
    this.label.textContent = OFFERS[action] ?? (this.count ? `Pond: ${this.count}` : "Empty pond");
  }

  splash() {
    const leap = ["rotate(-50deg)", "translate(30%, -60%) rotate(0deg)", "rotate(360deg)"];
    animate(this.fish, leap, 1);
  }
}
