// The end of a game. It takes the place of the controls, so that it covers no card.

import { announce } from "./announce.js";
import { button, counted, element } from "./dom.js";
import { isolated } from "./names.js";
import { nameOf, noteOn } from "./roster.js";
import { sprite } from "./sprites.js";
import { holdBack } from "./taps.js";

export class Result {
  constructor({ verdict, reason, tally }, seats, onAgain, onLeave) {
    const draws = tally.draws
      ? `${counted(tally.draws, seats > 2 ? "shared win" : "draw")} so far.`
      : "";
    this.label = element("span", {}, "Play again");
    this.again = button({ class: "big again" }, onAgain, sprite("play"), this.label);
    const leave = button({}, onLeave, "Leave");
    this.others = element("p", { class: "others" });
    this.root = element(
      "div",
      { class: "result" },
      element("h2", { class: "home", tabindex: -1 }, ...isolated(verdict)),
      element("p", {}, `${reason} ${draws}`.trim()),
      this.others,
      element("div", { class: "choices" }, this.again, leave),
    );
    holdBack([this.again, leave]);
  }

  // With no roster the host has closed the table, and there is no other game to ask for.
  meet(roster, hasNextGame) {
    const others = roster?.entries.filter((_, seat) => seat !== roster.you) ?? [];
    const notes = [
      ...others.map((entry) => [nameOf(entry), noteOn(entry)]),
      ...(roster?.latecomers ?? []).map((entry) => [entry.name, "waiting to play"]),
    ];
    const said = notes.filter(([, note]) => note).map(([name, note]) => `${name}: ${note}`);
    const words = hasNextGame ? "The next game is dealt." : said.join(" · ");
    if (hasNextGame && this.others.textContent !== words) announce(`${words} Press Next game.`);
    this.others.replaceChildren(...isolated(words));
    this.label.textContent = hasNextGame ? "Next game" : "Play again";
    this.again.hidden = !roster;
  }
}
