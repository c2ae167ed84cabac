// The base class for every game's screen.

import { announce } from "../accessibility/announce.js";
import { isolateNames } from "../accessibility/bidi.js";
import { rememberFocus } from "../accessibility/focus.js";
import { setSpeechDefault } from "../accessibility/speech.js";
import { byId, element, span } from "../dom.js";
import { popIn, showConfetti, startSkipping } from "../drawing/animator.js";
import { sentenceText, useCreatureCards } from "../drawing/card-names.js";
import { sprite } from "../drawing/sprites.js";
import { typeName } from "../game.js";
import { SET_DEAL_WARNING } from "../lobby/lobby.js";
import { pluralise } from "../utils.js";
import { Log } from "./log.js";
import { Result } from "./result.js";

const NAME_LIST = new Intl.ListFormat("en-GB");
// The status text shown while another player acts in the coin toss that decides who starts. Each
// key names what has just happened: the deal, or the call of heads or tails.
const COIN_TOSS_STATUS = {
  deal: "is calling the coin…",
  call: "won the toss, and picks who starts…",
};
// The status text shown while the game waits for a player who is absent, by their absence label.
const ABSENCE_STATUS = { away: "is away. We wait.", "has left": "has left. We wait for the host." };

/**
 * The parts that all game screens share: the log, the status line and the result panel.
 * A subclass must add `draw(update)`, which shows a game update at once, `animateUpdate(update)`,
 * `drawSeats()` and `promptForMove(moves)`.
 */
export class Table {
  constructor(game) {
    this.game = game;
    useCreatureCards(game.hasPictures);
    setSpeechDefault(null);
    this.root = byId("table");
    this.log = new Log(game);
    this.status = element("p", { class: "status default-focus", tabindex: -1 });
    this.view = null; // What this player can see of the game, as of the last update drawn.
    this.task = "";
    this.outcome = null; // The finished game's winners and scores.
    this.tally = null; // Each seat's total of games won. It is null until this game ends.
  }

  /** Whether the page is making the player's moves automatically, which only War can do. */
  get isAuto() {
    return false;
  }

  /** Handle a key press. A game that has keyboard shortcuts overrides this method. */
  handleKey() {}

  /** Handle the release of a key. Only Go Fish overrides this method. */
  handleKeyUp() {}

  /** Show which players are ready for the next round. Only War overrides this method. */
  drawWaitingPlayers() {}

  /** Draw and log the game so far without animation, for a player who joins or reloads mid-game. */
  restoreHistory(isDealSet) {
    const { earlierEvents, history } = this.game;
    if (isDealSet) this.log.write([{ parts: [SET_DEAL_WARNING], tone: "good" }]);
    for (const earlier of earlierEvents) this.recordEvent(earlier.event, earlier);
    for (const update of history) this.recordEvent(update.frame[0], update);
    for (const update of history) this.draw(update);
  }

  /** Log the sentences in an event's update, and store the outcome if the event ends the game. */
  recordEvent(event, { lines = [] }) {
    this.outcome ??= event.result;
    this.log.write(lines);
  }

  /** Log, announce and animate one game update. */
  async showUpdate(update) {
    const [event] = update.frame;
    const lines = update.lines ?? [];
    this.endTask();
    this.recordEvent(event, update);
    // Do not announce the start of this player's own turn to screen readers here, because the
    // prompt for a move will announce it.
    const startsOwnTurn = typeName(event) === "TurnBegan" && event.seat === this.game.ownSeat;
    if (!startsOwnTurn) {
      for (const { parts } of lines) announce(sentenceText(parts));
    }
    await this.animateUpdate(update);
  }

  /**
   * Show in the status line who the game is waiting for. Players who must tap to answer, draw or
   * turn over a card are named. If there are none, `seatToMove` (whose turn it is) is named.
   */
  showWaitingStatus(seatToMove) {
    if (this.task) this.endTask();
    const { game } = this;
    const awaitedSeats = game.waiting.seats.filter((seat) => seat !== game.ownSeat);
    if (awaitedSeats.length > 0) {
      const names = awaitedSeats.map((seat) => game.playerName(seat));
      const text = `Waiting for ${NAME_LIST.format(names)}…`;
      if (!this.isAuto && this.status.textContent !== text) announce(text);
      this.setStatus(text);
    } else if (seatToMove !== undefined && seatToMove !== game.ownSeat) {
      const name = game.playerName(seatToMove);
      const activity = COIN_TOSS_STATUS[this.view?.stage] ?? "is thinking…";
      const absenceStatus = ABSENCE_STATUS[game.absenceLabel(seatToMove)];
      this.setStatus(`${name} ${absenceStatus ?? activity}`);
    }
  }

  setStatus(text) {
    this.status.replaceChildren(span("", ...isolateNames(text)));
  }

  /**
   * Tell the player that they must act, in the status line, the tab's title and a screen reader.
   */
  startTask(task, instruction) {
    if (!this.task) popIn(this.status);
    this.setTask(task);
    this.setStatus(instruction);
    announce(instruction);
  }

  /** Stop asking the player to act, and clear the status line. */
  endTask() {
    this.setTask("");
    this.setStatus("");
  }

  /**
   * Record what the player must do now, and expose it to the style sheets as `data-task`.
   * - "toss", "starter": call the coin; pick who starts.
   * - "choose", "whom", "sending": pick a card; pick a player; wait while the ask can be undone.
   * - "give", "fish", "draw": hand over cards; say "Go Fish!"; draw from the pond.
   * - "turn": turn a card in War.
   * - "": nothing.
   */
  setTask(task) {
    this.task = task;
    this.root.dataset.task = task;
    document.body.classList.toggle("your-turn", task !== "");
    document.title = task ? "Your turn! · cardtui" : "cardtui";
  }

  /** Skip the animations of the game updates that are waiting to be shown. */
  skip() {
    if (this.game.pendingUpdates.length > 0) startSkipping();
  }

  sendMove(move) {
    this.sendAnswer({ type: "Play", move });
  }

  /**
   * Send the player's action to the host, and stop prompting the player. `message` is a Play
   * message for a move, or a Done message after drawing or handing over cards by hand.
   */
  sendAnswer(message) {
    if (!this.task) return;
    rememberFocus();
    this.endTask();
    this.game.sendAnswer(message);
    this.showWaitingStatus();
  }

  /** Return a seat's total of games won, such as "2 wins", or "" until the current game ends. */
  winsLabel(seat) {
    return this.tally ? pluralise(this.tally.wins[seat] ?? 0, "win") : "";
  }

  /** Return whether a seat has won the game, alone or with others. Nobody wins a draw. */
  hasWon(seat) {
    if (!this.tally) return false;
    const { winners } = this.outcome;
    return winners.includes(seat) && winners.length < this.game.seatCount;
  }

  /** Return a crown icon if the seat has won the game, and "" if not. */
  crown(seat) {
    return this.hasWon(seat) ? span("crown", sprite("crown")) : "";
  }

  /** Show the end of the game, and return the result panel. */
  showResult(onPlayAgain, onLeave) {
    const { game } = this;
    const result = new Result(game, onPlayAgain, onLeave);
    this.endTask();
    this.tally = game.lastMessage.tally;
    this.drawSeats();
    this.root.append(result.root);
    this.root.classList.add("game-over");
    // A large text size can make the screen scroll, and push the verdict out of view.
    result.root.scrollIntoView({ block: "nearest" });
    const { scores } = this.outcome;
    const totals = scores.map((_, seat) => `${game.playerName(seat)}, ${this.winsLabel(seat)}.`);
    announce(totals.join(" "));
    if (this.hasWon(game.ownSeat)) showConfetti(this.root);
    return result;
  }

  /** Undo the game screen's changes to the rest of the page: its title, colours and speech. */
  dispose() {
    this.endTask();
    setSpeechDefault(null);
    document.body.classList.remove("being-asked");
  }
}
