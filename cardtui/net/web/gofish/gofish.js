// The game screen for Go Fish.

import { announce } from "../accessibility/announce.js";
import { isolateNames } from "../accessibility/bidi.js";
import { isUsingKeyboard, suggestFocus } from "../accessibility/focus.js";
import { setSpeechDefault, speak, waitForSpeech } from "../accessibility/speech.js";
import { button, element, span, withSizeUnits } from "../dom.js";
import { animate, flyCards, pause, popIn } from "../drawing/animator.js";
import { pluralRankName, rankLabel } from "../drawing/card-names.js";
import { cardElement } from "../drawing/cards.js";
import { typeName } from "../game.js";
import { Seats } from "../table/seats.js";
import { Table } from "../table/table.js";
import { pluralise, times } from "../utils.js";
import { AskInput } from "./ask-input.js";
import { Hand } from "./hand.js";
import { ManualStepInput } from "./manual-step.js";
import { Pond } from "./pond.js";
import { Recap } from "./recap.js";

// How long to pause after each type of event, so that the player can follow the game.
const PAUSE_SECONDS = {
  Asked: 1.3,
  Gave: 0.6,
  Missed: 1,
  Drew: 0.7,
  DrewHidden: 0.3,
  DrewLucky: 1,
  Laid: 0.8,
};
const OWN_ASK_PAUSE_SECONDS = 0.7;
const COIN_SECONDS = 1.2;
const LOST_TOSS_SECONDS = 2.2;
const FLIGHT_SECONDS = { deal: 0.3, give: 0.65, showSet: 0.35, storeSet: 0.5 };
const RANK_KEYS = /^[02-9TJQKA]$/;
// The buttons that make a move, or a part of one.
const MOVE_BUTTONS = ".stack, .seat, .pond, .bubbles button";

/** Shows the players, the pond, speech bubbles and the player's hand, and handles their input. */
export class GoFishTable extends Table {
  constructor(game, RecapClass = Recap) {
    super(game);
    setSpeechDefault("off");
    this.bookOrPair = game.seating.house_rules["set-size"] === 2 ? "pair" : "book";
    this.seats = new Seats(this, (seat) => this.tapSeat(seat));
    this.pond = new Pond(() => this.tapPond());
    this.bubbles = withSizeUnits(element("div", { class: "bubbles" }));
    this.bubbles.addEventListener("click", ({ target }) => {
      if (!target.closest("button")) this.skip();
    });
    this.recap = new RecapClass(game, this.bookOrPair);
    this.hand = new Hand((rank) => this.tapRank(rank));
    this.askInput = new AskInput(this);
    this.manualStep = new ManualStepInput(this);
    this.starterMoves = []; // The moves that pick who starts, offered to the coin toss's winner.
    this.suggestedControl = null;
    this.root.className = `gofish players-${game.seatCount}`;
    this.root.replaceChildren(
      this.seats.root,
      element("div", { class: "middle" }, this.bubbles, this.pond.root, this.recap.root),
      element("div", { class: "status-bar" }, this.askInput.takeBackButton, this.status),
      this.hand.root,
    );
  }

  /** Whether the player may skip the animations. Young children (in Junior) may not. */
  get canSkip() {
    return true;
  }

  restoreHistory(isDealSet) {
    super.restoreHistory(isDealSet);
    for (const update of this.game.history) this.showSpeechBubble(update);
    if (this.view && this.view.stage !== "over") this.hand.announce();
  }

  recordEvent(event, update) {
    super.recordEvent(event, update);
    this.recap.recordEvent(event, update.is_stand_in ?? false);
  }

  draw({ frame: [event, view] }) {
    const addsCards = ["Gave", "Drew", "DrewLucky"].includes(typeName(event));
    if (addsCards && event.seat === view.seat) this.hand.newCards = event.cards ?? [event.card];
    this.view = view;
    this.hand.draw(view.hand);
    this.pond.draw(view.pond);
    this.drawSeats();
  }

  drawSeats() {
    if (!this.view) return;
    const summaries = this.view.sets.map((sets, seat) => ({
      cardCount: this.view.counts[seat],
      score: pluralise(sets.length, this.bookOrPair),
      sets,
    }));
    this.seats.draw(summaries, this.view.turn);
    this.log.showSets(this.view.sets, this.bookOrPair);
    this.recap.draw();
  }

  /**
   * Show what a player says in a speech bubble. While this device's player is being asked for
   * cards, also turn the page purple to catch their attention.
   */
  showSpeechBubble({ frame: [event], speech }) {
    const type = typeName(event);
    const isAsk = type === "Asked";
    document.body.classList.toggle("being-asked", isAsk && event.target === this.game.ownSeat);
    if (isAsk) this.bubbles.replaceChildren();
    if (!speech) return;
    const [seat, text] = speech;
    const card = isAsk ? cardElement({ rank: event.rank }) : "";
    const bubble = span("bubble", card, span("bubble-text", ...isolateNames(text)));
    const attributes = { class: `bubble-row ${type.toLowerCase()}`, "aria-hidden": true };
    this.bubbles.append(element("p", attributes, this.game.avatar(seat), bubble));
    popIn(bubble);
  }

  async animateUpdate(update) {
    const [event, view] = update.frame;
    const type = typeName(event);
    this.showSpeechBubble(update);
    if (update.speech) {
      const [, text] = update.speech;
      speak(text);
    }
    // Before the deal is animated, draw the table with an empty hand for the cards to fly into.
    if (!this.view) this.draw({ frame: [event, { ...view, hand: [] }] });
    await this.animateEvent(event);
    this.draw(update);
    if (type === "Dealt") this.hand.announce();
    const isBeingAsked = type === "Asked" && event.target === view.seat;
    const mustAnswerByHand = isBeingAsked && this.game.prompt?.type === "Gesture";
    if (mustAnswerByHand) return;
    const isOwnAsk = type === "Asked" && event.seat === view.seat;
    const seconds = isOwnAsk ? OWN_ASK_PAUSE_SECONDS : PAUSE_SECONDS[type];
    await pause(seconds ?? 0);
    await waitForSpeech();
  }

  /** Return the element that a seat's cards fly to and from: the hand, or an opponent's button. */
  cardAreaOf(seat) {
    return seat === this.game.ownSeat ? this.hand.root : this.seats.buttons[seat];
  }

  async animateEvent(event) {
    const { deck } = this.pond;
    const playerArea = this.cardAreaOf(event.seat);
    switch (typeName(event)) {
      case "Dealt":
        for (const [seat, count] of event.counts.entries()) {
          const faceDownCards = Array(count).fill(null);
          await flyCards(faceDownCards, deck, this.cardAreaOf(seat), FLIGHT_SECONDS.deal);
        }
        break;
      case "Tossed":
        await this.animateCoinToss(event);
        break;
      case "Gave":
        this.hand.removeCards(event.cards);
        await flyCards(event.cards, this.cardAreaOf(event.target), playerArea, FLIGHT_SECONDS.give);
        break;
      case "Missed":
        this.pond.animateFish();
        break;
      case "Drew":
      case "DrewLucky":
      case "DrewHidden": {
        // A DrewHidden event does not say which cards were drawn, so they are shown face down.
        const cards = event.cards ?? times(event.count ?? 1, () => event.card);
        await flyCards(cards, deck, playerArea);
        break;
      }
      case "Laid": {
        const seatButton = this.seats.buttons[event.seat];
        this.hand.removeCards(event.cards);
        await flyCards(event.cards, playerArea, this.bubbles, FLIGHT_SECONDS.showSet);
        await flyCards(event.cards, this.bubbles, seatButton, FLIGHT_SECONDS.storeSet);
        break;
      }
    }
  }

  async animateCoinToss({ call, coin: side }) {
    const coin = span("coin");
    this.bubbles.replaceChildren(coin);
    animate(coin, ["rotateY(0deg)", "rotateY(1440deg)"], COIN_SECONDS);
    await pause(COIN_SECONDS);
    coin.textContent = side;
    if (side === call) {
      // The prompt that follows says who has won the toss.
      await pause(COIN_SECONDS);
      return;
    }
    // The first seat calls the coin, and the second seat starts if the call is wrong.
    const { game } = this;
    const starts = game.ownSeat === 1 ? "you start" : `${game.playerName(1)} starts`;
    const news = `${game.playerName(0)} lost the toss, so ${starts}.`;
    this.setStatus(news);
    announce(news);
    await pause(LOST_TOSS_SECONDS);
  }

  showResult(onPlayAgain, onLeave) {
    speak(this.game.lastMessage.verdict);
    return super.showResult(onPlayAgain, onLeave);
  }

  /** Let the player pick one of the legal moves: a coin call, who starts, or an ask for cards. */
  promptForMove(moves) {
    const type = typeName(moves[0]);
    if (type === "Call") this.promptForCoinCall(moves);
    if (type === "Choose") this.promptForStarter(moves);
    if (type === "Ask") this.promptForAsk(moves);
    const isAlreadyOnACard = type === "Ask" && this.hand.root.contains(document.activeElement);
    if (!isAlreadyOnACard) suggestFocus(this.suggestedControl);
  }

  promptForCoinCall(moves) {
    const buttons = moves.map((move) =>
      button({ class: "primary" }, () => this.sendMove(move), move.side),
    );
    this.bubbles.replaceChildren(element("div", { class: "button-row" }, ...buttons));
    this.startTask("toss", "Call the coin: heads or tails?");
    this.suggestControl(buttons[0]);
  }

  promptForStarter(moves) {
    this.starterMoves = moves;
    this.seats.enable(moves.map((move) => move.starter));
    this.startTask("starter", "You won the toss. Tap who starts.");
    this.suggestControl(this.seats.buttons[this.game.ownSeat]);
  }

  promptForAsk(moves) {
    const greeting = this.recap.isGoingAgain ? "Go again!" : "Your turn!";
    this.recap.root.scrollTop = 0;
    this.askInput.begin(moves, greeting);
    this.hand.announce();
    // Bring the player's cards into view, as a large text size can push them off the screen.
    this.hand.root.scrollIntoView({ block: "nearest" });
    speak(greeting);
  }

  /** Return the instruction for drawing or answering by hand. Junior uses fewer words. */
  manualStepText(task, askedRank) {
    if (task === "draw") return "Tap the pond to draw.";
    return `Any ${pluralRankName(askedRank)}? Tap them, or Go Fish!`;
  }

  /**
   * Return the option to suggest when the player picks a rank to ask for, or an opponent to ask.
   * Here that is the first option. The subclass for young children (Junior) overrides this method.
   */
  suggestOption(options) {
    return options[0];
  }

  /**
   * Record the button that the player should press next, so that it can get the keyboard focus. The
   * young children's screen (Junior) overrides this method to point an arrow at the button too.
   */
  suggestControl(control) {
    this.suggestedControl = control;
  }

  /**
   * Show a hint after the player taps the wrong thing while answering an ask or drawing by hand.
   * Highlight the cards to hand over, if there are any.
   */
  showCorrection(hint) {
    const { asked, card } = this.manualStep.step;
    this.startTask(this.task, hint);
    this.hand.enable(asked ? this.hand.ranks : [], card);
  }

  endTask() {
    if (this.task === "toss") this.bubbles.replaceChildren();
    super.endTask();
    this.setStatus(this.describeTurn());
    this.starterMoves = [];
    this.askInput.end();
    this.manualStep.end();
    this.hand.enable([]);
    this.seats.enable([]);
    this.pond.setAction("");
    this.suggestControl(null);
  }

  /** Return whose turn it is, and how to skip if there are other players' moves to skip. */
  describeTurn() {
    const { game } = this;
    const seatToMove = this.view?.turn ?? game.ownSeat;
    if (seatToMove === game.ownSeat) return "Playing…";
    const turn = `${game.playerName(seatToMove)}'s turn`;
    if (!this.canSkip || game.pendingUpdates.length === 0) return turn;
    return `${turn}. ${isUsingKeyboard() ? "Press Space" : "Tap the pond"} to skip.`;
  }

  tapPond() {
    if (this.manualStep.step) this.manualStep.tap(null);
    else this.skip();
  }

  tapRank(rank) {
    if (this.manualStep.step) this.manualStep.tap(rank);
    else this.askInput.tapRank(rank);
  }

  tapSeat(seat) {
    const move = this.starterMoves.find(({ starter }) => starter === seat);
    if (move) this.sendMove(move);
    else this.askInput.tapSeat(seat);
  }

  /**
   * Handle Go Fish's keys: a rank's key picks that rank, Escape undoes a pick, Space skips, and a
   * second Enter sends the ask at once.
   */
  handleKey(event) {
    const key = event.key.toUpperCase();
    const label = key === "T" || key === "0" ? "10" : key;
    const rank = this.hand.ranks.find((heldRank) => rankLabel(heldRank) === label);
    if (event.repeat && (rank || key === "ENTER")) event.preventDefault();
    else if (rank) this.tapRank(rank);
    else if (RANK_KEYS.test(key)) this.hand.announce();
    else if (key === "ENTER") this.confirmAsk(event);
    else if (key === "ESCAPE") this.askInput.takeBack();
    else if (key === " " && this.canSkip) this.skip();
    this.stopSpaceFromMoving(event);
  }

  /** Send the waiting ask if Enter is on its card or player, instead of deselecting that. */
  confirmAsk(event) {
    if (this.task !== "sending" || !event.target.matches('#table [aria-pressed="true"]')) return;
    event.preventDefault();
    this.askInput.send();
  }

  handleKeyUp(event) {
    this.stopSpaceFromMoving(event);
  }

  /**
   * Stop Space from pressing a focused card or player. A browser would press it on the key's
   * release, by when the skip may have brought the player's next turn.
   */
  stopSpaceFromMoving(event) {
    if (event.key === " " && this.canSkip && event.target.matches(MOVE_BUTTONS)) {
      event.preventDefault();
    }
  }
}
