// Hands-on play: you do by hand what the host has already settled, before it is shown.

import { aCard, plural } from "./cards.js";
import { button, byId } from "./dom.js";

export class HandsOn {
  constructor(table) {
    this.table = table;
    this.button = button({ class: "big chore", hidden: "" }, () => this.answer(null));
    this.asked = null;
    this.finish = null; // set while something is waiting to be done
  }

  get isOn() {
    const choice = byId("hands-on").value;
    return choice === "on" || choice === this.table.game.seating.game_name;
  }

  // Resolves once the person has done what this event tells of, if it is theirs to do.
  async before(kind, event) {
    const { seat } = this.table.game;
    if (["Gave", "Missed"].includes(kind) && event.target === seat) {
      [this.asked, this.isHeld] = [event.rank ?? event.cards[0].rank, kind === "Gave"];
      this.table.hand.offer(true, "Hand over");
      await this.wait(`Any ${plural(this.asked)}? Tap one, or Go Fish!`, "Go Fish!");
    } else if (["Drew", "DrewLucky"].includes(kind) && event.seat === seat) {
      this.asked = null;
      await this.wait("Tap the pond to draw.", "Draw a card");
    }
  }

  async wait(words, label) {
    this.button.textContent = label;
    this.button.hidden = false;
    this.button.classList.toggle("draw", !this.asked);
    if (!this.asked) this.button.focus();
    this.table.call(words);
    await new Promise((resolve) => {
      this.finish = resolve;
    });
    this.finish = null;
    this.table.status.focus();
    this.button.hidden = true;
  }

  // `given` is the rank that was tapped, or null for the button.
  answer(given) {
    const nudge = this.nudge(given);
    if (!nudge) return this.finish?.();
    this.table.isDeciding = false; // so that it is spoken
    this.table.call(nudge);
    if (this.asked && this.isHeld) this.table.hand.choose(this.asked);
  }

  nudge(given) {
    if (!this.asked) return given ? "First tap the pond to draw." : "";
    if (!this.isHeld) return given ? `No ${plural(this.asked)}, so say Go Fish!` : "";
    if (!given) return `Look again: you have ${aCard(this.asked)}!`;
    return given === this.asked ? "" : `Not that one. Find ${aCard(this.asked)}.`;
  }
}
