// What both games' tables share: the last few sentences, whose turn it is, and the result.

import { chip, chooseDeck, inWords } from "./cards.js";
import { button, byId, counted, element } from "./dom.js";
import { confetti, pop } from "./motion.js";
import { noteOn } from "./roster.js";

const SENTENCES = 3;
const LIST = new Intl.ListFormat("en-GB");
const ABSENCES = { away: "away", "stand-in": "a computer plays" };

function announce(words) {
  const spoken = byId("spoken");
  spoken.append(element("p", {}, words));
  while (spoken.children.length > 30) spoken.firstChild.remove();
}

const spelt = (line) => line.parts.map((part) => (part.rank ? inWords(part) : part)).join("");

// A game adds draw(told), act(told) and decide(moves).
export class Table {
  constructor(game) {
    this.game = game;
    chooseDeck(game.seating);
    this.root = byId("table");
    this.log = element("div", { class: "log" });
    this.status = element("p", { class: "status", tabindex: -1 });
    this.panel = element("div", { class: "panel", role: "group", hidden: "" });
    this.roster = null;
    this.others = element("p", { class: "others", role: "status" });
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

  // The roster may be ahead of this game, so a seat is found in it by name.
  presence(seat) {
    const { name } = this.game.seating.seats[seat];
    return this.roster?.entries.find((entry) => entry.name === name)?.presence;
  }

  absence(seat) {
    return ABSENCES[this.presence(seat)] ?? "";
  }

  meet(roster) {
    this.roster = roster;
    const others = roster.entries.filter(
      (it, seat) => seat !== roster.you && it.presence !== "computer",
    );
    const notes = [
      ...others.map((entry) => [entry.name, noteOn(entry)]),
      ...roster.latecomers.map((entry) => [entry.name, "waiting to play"]),
    ];
    const said = notes.filter(([, note]) => note).map(([name, note]) => `${name}: ${note}`);
    this.others.textContent = said.join(" · ");
  }

  // The host has closed the table, so there is no other game to ask for.
  close() {
    this.again?.remove();
    this.others.remove();
  }

  // `seat` is whose move it is, unless the table waits for something by hand.
  wait(seat) {
    if (this.isDeciding) this.rest();
    const { game } = this;
    const awaited = game.waiting.seats.filter((it) => it !== game.seat).map((it) => game.name(it));
    let words = awaited.length ? `Waiting for ${LIST.format(awaited)}…` : "";
    if (!words && seat !== undefined && seat !== game.seat) {
      const isAway = this.presence(seat) === "away";
      words = isAway ? `${game.name(seat)} is away. We wait.` : `${game.name(seat)} is thinking…`;
    }
    this.status.textContent = words;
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
    this.answer({ type: "Play", move });
  }

  answer(message) {
    if (!this.isDeciding) return;
    this.rest();
    this.game.answer(message);
    this.wait();
  }

  ask(question, ...contents) {
    this.panel.setAttribute("aria-label", question);
    this.panel.replaceChildren(element("h2", {}, question), ...contents);
    this.panel.hidden = false;
    this.panel.querySelector("button")?.focus();
    pop(this.panel);
  }

  finish({ tally, verdict }, onAgain, onLeave) {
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
    this.again = button({ class: "big" }, onAgain, "Play again");
    const choices = element("div", { class: "choices" }, this.again, button({}, onLeave, "Leave"));
    const draws = counted(tally.draws, scores.length > 2 ? "shared win" : "draw");
    if (tally.draws) rows.push(element("li", {}, element("small", {}, draws)));
    this.ask(verdict, element("ol", { class: "ranking" }, ...rows), this.others, choices);
    if (winners.includes(game.seat) && winners.length < scores.length) confetti(this.root);
  }
}
