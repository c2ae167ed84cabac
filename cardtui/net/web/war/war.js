// The game screen for War.

import { bdi } from "../accessibility/bidi.js";
import { suggestFocus } from "../accessibility/focus.js";
import { ignoreDoubleTap } from "../accessibility/tap-guards.js";
import { button, element, span, withSizeUnits } from "../dom.js";
import { flyCards, limitTimeScale, pause, pauseToRead, popIn } from "../drawing/animator.js";
import { cardElement, largeRankCard, sentenceNodes } from "../drawing/cards.js";
import { typeName } from "../game.js";
import { Table } from "../table/table.js";
import { pluralise, times } from "../utils.js";

const AUTO_TURN_DELAY_MS = 350;
// When more than this many game updates are waiting to be shown, War's animations run faster than
// normal, in proportion to the queue's length. The page then keeps up without skipping rounds.
const NORMAL_BACKLOG = 8;
// The player's pile is drawn as a few face-down cards, each standing for this many cards.
const CARDS_PER_BACK = 6;
const MAX_BACKS = 6;
const SECONDS = {
  beforeReveal: 0.45,
  beforeRevealOnAuto: 0.1,
  afterReveal: 0.2,
  afterWarReveal: 0.9,
  warNews: 1.2,
  warCard: 0.3,
  decidingCard: 0.9,
  roundEnd: 0.6,
  lastRoundEnd: 0.3,
  collect: 0.3,
};
const FACE_DOWN = null;

const hasCardsOnTable = (view) => view.table.some((cards) => cards.length > 0);
const isInWar = (view) => view.table.some((cards) => cards.length > 1);

/** Shows each player's nameplate and played cards, with the Turn a card and Auto buttons. */
export class WarTable extends Table {
  constructor(game) {
    super(game);
    const { seatCount, ownSeat } = game;
    // Each seat's cards on screen. They stay after the round ends, to give players time to look.
    this.playedCards = times(seatCount, () => []);
    this.roundWinner = null;
    // The seats that played a card in the round on screen, but are not in that round's tie-break.
    this.watchingSeats = [];
    this.readySeats = []; // The seats that have already played their card for the next round.
    this.nameplates = times(seatCount, () => element("p", { class: "nameplate" }));
    this.cardRows = times(seatCount, () =>
      withSizeUnits(element("div", { class: "played-cards" })),
    );
    this.panels = times(seatCount, (seat) =>
      element("div", {}, this.nameplates[seat], this.cardRows[seat]),
    );
    this.warAlert = element("p", { class: "war-alert", "aria-hidden": true });
    this.roundSummary = element("p", { class: "round-summary" });
    this.turnButton = button({ class: `turn-button seat-${ownSeat}` }, () => this.turnCard());
    const onAutoClick = ignoreDoubleTap(() => this.toggleAuto());
    this.autoButton = button({ class: "auto-button", "aria-pressed": false }, onAutoClick, "Auto");
    const ownLast = game.seatsFrom(ownSeat + 1).map((seat) => this.panels[seat]);
    this.root.className = `war players-${seatCount}`;
    this.root.replaceChildren(
      element("div", { class: "middle" }, ...ownLast, this.warAlert),
      this.roundSummary,
      element("div", { class: "status-bar" }, this.status),
      element("div", { class: "war-controls" }, this.turnButton, this.autoButton),
    );
  }

  get isAuto() {
    return this.autoButton.getAttribute("aria-pressed") === "true";
  }

  /** Return whether a seat has no cards left, either in its pile or on the table. */
  isOut(seat) {
    return this.view.counts[seat] === 0 && this.view.table[seat].length === 0;
  }

  draw({ frame: [event, view], lines }) {
    const type = typeName(event);
    this.view = view;
    if (hasCardsOnTable(view)) {
      this.playedCards = view.table;
      this.roundWinner = null;
      this.watchingSeats = view.watching ?? [];
    }
    if (type === "Took") {
      this.roundWinner = event.seat;
      this.revealFaceDownCards(view.turned_over);
    }
    this.warAlert.textContent = type === "Tied" ? "WAR!" : "";
    if (type !== "Turned" && type !== "Ended") this.drawRoundSummary(type, lines);
    this.drawSeats();
  }

  /**
   * After a war (a tie-break), turn up the cards that were played face down. `revealedBySeat` lists
   * those cards for each seat.
   */
  revealFaceDownCards(revealedBySeat) {
    this.playedCards = this.playedCards.map((cards, seat) => {
      const revealed = [...(revealedBySeat[seat] ?? [])];
      return cards.map((card) => card ?? revealed.shift());
    });
  }

  /**
   * Show the round number and one sentence about the latest event. This is the event's last
   * sentence, unless that one just gives the score, which is already shown beside each name.
   */
  drawRoundSummary(type, lines) {
    const endsWithScore = ["Dealt", "Took", "Returned"].includes(type);
    const { parts } = lines.at(endsWithScore ? -2 : -1);
    const round = this.view.round ? `Round ${this.view.round}. ` : "";
    this.roundSummary.replaceChildren(span("", round, ...sentenceNodes(parts)));
  }

  drawSeats() {
    if (!this.view) return;
    for (const [seat, panel] of this.panels.entries()) {
      panel.className = `player seat-${seat} ${this.panelClass(seat)}`;
      panel.classList.toggle("winner", this.hasWon(seat));
      this.drawNameplate(seat);
      this.drawPlayedCards(seat);
    }
    const { ownSeat } = this.game;
    const backCount = Math.min(Math.ceil(this.view.counts[ownSeat] / CARDS_PER_BACK), MAX_BACKS);
    const backs = times(backCount, () => cardElement(FACE_DOWN));
    const label = this.isOut(ownSeat) ? "You are out" : "Turn a card";
    this.turnButton.replaceChildren(span("pile", ...backs), label);
  }

  /**
   * Return whether a seat played a card in the round on screen, but is not in its tie-break. Such a
   * seat is dimmed, so this is never true of the game's winner.
   */
  isWatching(seat) {
    if (this.hasWon(seat)) return false;
    return this.playedCards[seat].length > 0 && this.watchingSeats.includes(seat);
  }

  /**
   * Return whether a player has run out of cards, and their last played cards are no longer shown.
   */
  isOutAndCleared(seat) {
    return this.isOut(seat) && this.playedCards[seat].length === 0;
  }

  panelClass(seat) {
    if (this.isOutAndCleared(seat)) return "out";
    // Dim a player who is not in the round's tie-break. Stop dimming this device's player as soon
    // as the round ends, because they may have to play their next card.
    const mayPlayNow = seat === this.game.ownSeat && !hasCardsOnTable(this.view);
    if (this.isWatching(seat) && !mayPlayNow) return "watching";
    return seat === this.roundWinner ? "round-winner" : "";
  }

  drawNameplate(seat) {
    const name = span("name", this.crown(seat), bdi(this.game.playerName(seat)));
    const score = span("score", pluralise(this.view.counts[seat], "card"));
    const note = span("player-note", this.winsLabel(seat) || this.playerNote(seat));
    const text = span("", name, " ", score, " ", note);
    this.nameplates[seat].replaceChildren(this.game.avatar(seat), text);
  }

  /**
   * Return the status shown beside a player's name, such as "ready, 4 won": the player has played a
   * card for the next round, and has 4 cards in their pile of winnings.
   */
  playerNote(seat) {
    const notes = [];
    if (this.isOut(seat)) notes.push("out");
    else if (this.isWatching(seat)) notes.push(hasCardsOnTable(this.view) ? "watching" : "watched");
    if (!this.isOutAndCleared(seat)) {
      const absence = this.game.absenceLabel(seat);
      if (absence) notes.push(absence);
      else if (this.readySeats.includes(seat)) notes.push("ready");
    }
    const cardsWon = this.view.winnings?.[seat];
    if (cardsWon) notes.push(`${cardsWon} won`);
    return notes.join(", ");
  }

  drawPlayedCards(seat) {
    const cards = this.playedCards[seat];
    const slots = cards.map((card, index) => {
      const isCovered = index < cards.length - 1;
      if (isCovered || this.isWatching(seat))
        return span("card-slot", cardElement(card, isCovered));
      return span("card-slot newest", largeRankCard(card));
    });
    this.cardRows[seat].replaceChildren(...slots);
  }

  showPlayedCards(cardsBySeat) {
    this.playedCards = cardsBySeat;
    this.roundWinner = null;
    this.drawSeats();
  }

  /**
   * Show which players have played their card for the next round of War. Until this device's player
   * has played, the previous round's cards stay on screen. After that, they are replaced by a
   * face-down card for each player who has played.
   */
  drawWaitingPlayers() {
    if (!this.view) return;
    const { waiting, pendingAnswer, ownSeat, seatCount } = this.game;
    const turnedSeats = pendingAnswer ? [...waiting.turned, ownSeat] : waiting.turned;
    this.readySeats = turnedSeats.filter((seat) => !this.isOut(seat));
    if (this.isAuto || !this.readySeats.includes(ownSeat)) {
      this.drawSeats();
      return;
    }
    this.collectCards();
    this.watchingSeats = [];
    const cardsOf = (seat) => (this.readySeats.includes(seat) ? [FACE_DOWN] : []);
    this.showPlayedCards(times(seatCount, cardsOf));
  }

  /**
   * Show a game update. Newly played cards are first animated onto the table, and only then is the
   * update logged, so that the log does not name a card before it is turned face up.
   */
  async showUpdate(update) {
    const [event, view] = update.frame;
    const type = typeName(event);
    this.endTask();
    this.adjustSpeedToBacklog();
    this.readySeats = [];
    this.warAlert.textContent = "";
    if (type === "Turned" && !isInWar(view)) await this.layFirstCards(view);
    else if (type === "Turned" || type === "LaidDown") await this.layWarCards(event, view);
    await super.showUpdate(update);
  }

  adjustSpeedToBacklog() {
    const backlog = this.game.pendingUpdates.length;
    const shouldSkip = this.game.isCatchingUp && backlog > NORMAL_BACKLOG;
    limitTimeScale(shouldSkip ? 0 : NORMAL_BACKLOG / backlog);
  }

  /**
   * Clear the previous round's cards, and show each player's card for the new round. Only this
   * device's player's card is face up at first.
   */
  async layFirstCards(view) {
    await this.collectCards();
    this.view = view;
    this.watchingSeats = [];
    const hideUnlessOwn = (cards, seat) =>
      seat === this.game.ownSeat ? cards : cards.map(() => FACE_DOWN);
    this.showPlayedCards(view.table.map(hideUnlessOwn));
    await pause(this.isAuto ? SECONDS.beforeRevealOnAuto : SECONDS.beforeReveal);
  }

  /**
   * Show the cards played in a war (a tie-break) one at a time. Each player's last card, which
   * decides the war, is left face down for the caller to reveal.
   */
  async layWarCards(event, view) {
    this.view = view;
    this.watchingSeats = view.watching ?? [];
    const decidingCards = event.cards ?? [];
    const finalCards = view.table.map((cards, seat) =>
      decidingCards[seat] ? [...cards.slice(0, -1), FACE_DOWN] : cards,
    );
    const withOneMore = (cards, seat) => cards.slice(0, this.playedCards[seat].length + 1);
    do {
      this.showPlayedCards(finalCards.map(withOneMore));
      await pause(event.cards ? SECONDS.decidingCard : SECONDS.warCard);
    } while (this.playedCards.flat().length < finalCards.flat().length);
  }

  /** Clear a won round from the table, and fly each seat's last card to the round's winner. */
  collectCards() {
    const { playedCards, roundWinner } = this;
    if (roundWinner === null) return;
    this.showPlayedCards(playedCards.map(() => []));
    const flights = playedCards.map((cards, seat) =>
      flyCards(cards.slice(-1), this.panels[seat], this.nameplates[roundWinner], SECONDS.collect),
    );
    return Promise.all(flights);
  }

  async animateUpdate(update) {
    const [event, view] = update.frame;
    const type = typeName(event);
    this.draw(update);
    if (type === "Turned") {
      for (const [seat, panel] of this.panels.entries()) {
        if (event.cards[seat]) popIn(panel.querySelector(".newest"));
      }
    }
    if (type === "Tied") popIn(this.warAlert);
    if (type === "Tied" || type === "RanShort") await pauseToRead(SECONDS.warNews);
    else await pause(this.secondsToPauseAfter(type, view));
  }

  secondsToPauseAfter(type, view) {
    switch (type) {
      case "Turned":
        return isInWar(view) ? SECONDS.afterWarReveal : SECONDS.afterReveal;
      case "Took":
      case "Returned":
        // Pause so that the player can see who won the round. The pause is shorter if no later
        // round is waiting to be shown, as the cards then stay on screen anyway.
        return this.game.pendingUpdates.length > 0 ? SECONDS.roundEnd : SECONDS.lastRoundEnd;
      default:
        return 0;
    }
  }

  /** Ask the player to turn a card or, if Auto is on, turn it for them after a short delay. */
  promptForMove(moves) {
    this.turnMove = moves[0];
    if (this.isAuto) {
      // The page is about to play the card for the player, so set `task` directly. Calling
      // `startTask` would highlight the status line and announce "Your turn!".
      this.task = "auto";
      this.autoTimer = setTimeout(() => this.turnCard(), AUTO_TURN_DELAY_MS);
      return;
    }
    const isOut = this.isOut(this.game.ownSeat);
    const instruction = isOut ? "Tap below to see the next round." : "Your turn! Tap your pile.";
    this.startTask("turn", instruction);
    suggestFocus(this.turnButton);
    // Bring the button into view, as a large text size can push it off the screen.
    this.turnButton.scrollIntoView({ block: "nearest" });
  }

  endTask() {
    super.endTask();
    clearTimeout(this.autoTimer);
  }

  /**
   * Play the player's top card, if it is their move. A tap at any other time is ignored, rather
   * than skipping the animations, so that an impatient player cannot miss a war (a tie-break).
   */
  turnCard() {
    if (!this.task) return;
    this.sendMove(this.turnMove);
    const { waiting, ownSeat } = this.game;
    if (waiting.seats.some((seat) => seat !== ownSeat)) this.drawWaitingPlayers();
  }

  toggleAuto() {
    this.autoButton.setAttribute("aria-pressed", !this.isAuto);
    this.game.updatePreferences({ is_auto: this.isAuto });
    if (this.isAuto) {
      this.turnCard();
    } else if (this.task) {
      this.endTask();
      this.promptForMove([this.turnMove]);
    }
  }
}
