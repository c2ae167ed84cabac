// What both games' tables share: the last few sentences, whose turn it is, and the result.

import { chip, inWords } from "./cards.js";
import { button, byId, counted, element } from "./dom.js";
import { confetti, pop } from "./motion.js";

const SENTENCES = 3;
const ABSENCES = { away: "away", "stand-in": "a computer plays" };

export function announce(words) {
  const spoken = byId("spoken");
  spoken.append(element("p", {}, words));
  while (spoken.children.length > 30) spoken.firstChild.remove();
}

const spelt = (line) => line.parts.map((part) => (part.rank ? inWords(part) : part)).join("");

// A game adds draw(told), act(told) and decide(moves).
export class Table {
  constructor(game) {
    this.game = game;
    this.root = byId("table");
    this.log = element("div", { class: "log" });
    this.status = element("p", { class: "status", tabindex: -1 });
    this.panel = element("div", { class: "panel", role: "group", hidden: "" });
    this.sitters = [];
    this.result = null;
    this.isDeciding = false;
  }

  async show(told) {
    this.rest();
    this.write(told);
    for (const line of told.lines ?? []) announce(spelt(line));
    await this.act(told);
  }

  recall(told) {
    this.write(told);
    this.draw(told);
  }

  write(told) {
    this.result ??= told.frame[0].result;
    for (const { parts, tone } of told.lines ?? []) {
      if (tone === "heading") continue;
      this.log.append(
        element("p", { class: tone }, ...parts.map((it) => (it.rank ? chip(it) : it))),
      );
    }
    while (this.log.children.length > SENTENCES) this.log.firstChild.remove();
  }

  note(words) {
    this.write({ frame: [{}], lines: [{ parts: [words], tone: "good" }] });
    announce(words);
  }

  absence(seat) {
    return ABSENCES[this.sitters[seat]?.presence] ?? "";
  }

  meet(sitters) {
    this.sitters = sitters;
  }

  wait(seat) {
    this.rest();
    const isAway = this.sitters[seat]?.presence === "away";
    const name = this.game.name(seat);
    this.status.textContent = isAway ? `${name} is away. We wait.` : `${name} is thinking…`;
  }

  // It is this seat's turn, and nobody should be able to miss it.
  call(words) {
    this.status.textContent = words;
    if (this.isDeciding) return;
    this.isDeciding = true;
    this.root.classList.add("your-turn");
    document.title = "Your turn! · cardtui";
    announce(words);
    pop(this.status);
  }

  rest() {
    if (this.panel.contains(document.activeElement)) this.status.focus();
    this.isDeciding = false;
    this.panel.hidden = true;
    this.panel.replaceChildren();
    this.status.textContent = "";
    this.root.classList.remove("your-turn");
    document.title = "cardtui";
  }

  play(move) {
    if (!this.isDeciding) return;
    this.rest();
    this.game.play(move);
  }

  ask(question, ...contents) {
    this.panel.setAttribute("aria-label", question);
    this.panel.replaceChildren(element("h2", {}, question), ...contents);
    this.panel.hidden = false;
    this.panel.querySelector("button")?.focus();
    pop(this.panel);
  }

  finish({ tally, verdict }, onAgain) {
    this.rest();
    const { game } = this;
    const { winners, scores } = this.result;
    const seats = scores.map((_, seat) => seat).sort((a, b) => scores[b] - scores[a]);
    const rows = seats.map((seat) =>
      element(
        "li",
        { class: winners.includes(seat) ? "winner" : "" },
        element("b", { class: "name" }, game.name(seat)),
        element("span", {}, counted(scores[seat], this.unit)),
        element("small", {}, counted(tally.wins[seat] ?? 0, "win")),
      ),
    );
    const again = button({ class: "big" }, onAgain, "Play again");
    if (tally.draws)
      rows.push(element("li", {}, element("small", {}, counted(tally.draws, "draw"))));
    this.ask(verdict, element("ol", { class: "ranking" }, ...rows), again);
    if (winners.includes(game.seat) && winners.length < scores.length) confetti(this.root);
  }
}
