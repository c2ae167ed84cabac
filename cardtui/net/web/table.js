// What every table shares: the log, the line that says what to do, and the result.

import { announce } from "./announce.js";
import { chooseDeck, spelt } from "./cards.js";
import { byId, counted, element, span } from "./dom.js";
import { releaseFocus } from "./focus.js";
import { kindOf } from "./game.js";
import { Log } from "./log.js";
import { confetti, pop } from "./motion.js";
import { isolated } from "./names.js";
import { Result } from "./result.js";
import { absence, SET_DEAL } from "./roster.js";
import { chooseSpeech } from "./speech.js";
import { sprite } from "./sprites.js";

const LIST = new Intl.ListFormat("en-GB");
// By the stage of the last event shown: the call follows the deal, and the choice the call.
const AT_THE_TOSS = { deal: "is calling the coin…", call: "won the toss, and picks who starts…" };

// A game adds draw(told), drawSeats(), act(told) and decide(moves).
export class Table {
  constructor(game) {
    this.game = game;
    chooseDeck(game.hasPictures);
    chooseSpeech(null);
    this.root = byId("table");
    this.log = new Log(game);
    this.status = element("p", { class: "status home", tabindex: -1 });
    this.view = null;
    this.task = ""; // what this seat has to do, if anything
    this.outcome = null; // the winners and the scores
    this.tally = null;
  }

  // The game as it stands, for someone who comes in the middle of it.
  recall(dealIsSet) {
    const { earlier, story } = this.game;
    if (dealIsSet) this.log.write([{ parts: [SET_DEAL], tone: "good" }]);
    for (const { event, lines } of earlier) this.remember(event, lines);
    for (const told of story) this.remember(told.frame[0], told.lines ?? []);
    for (const told of story) this.draw(told);
  }

  remember(event, lines) {
    this.outcome ??= event.result;
    this.log.write(lines);
  }

  async show(told) {
    this.rest();
    this.remember(told.frame[0], told.lines ?? []);
    const [event] = told.frame;
    const isCalledAnyway = kindOf(event) === "TurnBegan" && event.seat === this.game.seat;
    if (!isCalledAnyway) for (const { parts } of told.lines ?? []) announce(spelt(parts));
    await this.act(told);
  }

  // `seat` is whose move it is, unless the table waits for something by hand.
  wait(seat) {
    if (this.task) this.rest();
    const { game } = this;
    const awaited = game.waiting.seats.filter((it) => it !== game.seat).map((it) => game.name(it));
    if (awaited.length) {
      this.setStatus(`Waiting for ${LIST.format(awaited)}…`, !this.isAuto);
    } else if (seat !== undefined && seat !== game.seat) {
      const name = game.name(seat);
      const doing = AT_THE_TOSS[this.view?.stage] ?? "is thinking…";
      this.setStatus(`${name} ${absence(name) === "away" ? "is away. We wait." : doing}`);
    }
  }

  setStatus(words, isAnnounced = false) {
    if (isAnnounced && this.status.textContent !== words) announce(words);
    this.status.replaceChildren(span("", ...isolated(words)));
  }

  // This seat has something to do, and nobody should be able to miss it.
  call(task, words) {
    if (!this.task) pop(this.status);
    this.setTask(task);
    this.setStatus(words);
    announce(words);
  }

  rest() {
    this.setTask("");
    this.setStatus("");
  }

  setTask(task) {
    this.task = this.root.dataset.task = task;
    document.body.classList.toggle("your-turn", task !== "");
    document.title = task ? "Your turn! · cardtui" : "cardtui";
  }

  play(move) {
    this.answer({ type: "Play", move });
  }

  answer(message) {
    if (!this.task) return;
    releaseFocus();
    this.rest();
    this.game.answer(message);
    this.wait();
  }

  // Once the game is over, each seat shows its wins at this table.
  wins(seat) {
    return this.tally ? counted(this.tally.wins[seat] ?? 0, "win") : "";
  }

  hasWon(seat) {
    return Boolean(this.tally) && this.outcome.winners.includes(seat);
  }

  crown(seat) {
    return this.hasWon(seat) ? span("crown", sprite("crown")) : "";
  }

  finish(onAgain, onLeave) {
    const { game } = this;
    const result = new Result(game.next, game.count, onAgain, onLeave);
    this.rest();
    this.tally = game.next.tally;
    this.drawSeats();
    this.root.append(result.root);
    this.root.classList.add("over");
    const each = this.outcome.scores.map((_, seat) => `${game.name(seat)}, ${this.wins(seat)}.`);
    announce(each.join(" "));
    if (this.hasWon(game.seat) && this.outcome.winners.length < game.count) confetti(this.root);
    return result;
  }

  clear() {
    this.rest();
    chooseSpeech(null);
    document.body.classList.remove("asked");
  }
}
