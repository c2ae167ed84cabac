// The game screen for any game that the host describes as a layout. It knows no game.
//
// A layout has `seats`, `piles`, `hand`, `turn`, `suit`, `prompt` and `options`. Each option is a
// legal `move` with a `label`, and belongs to a `card` in the hand, to a `pile`, or to neither.

import { announce, announceUnlessRepeated } from "../accessibility/announce.js";
import { moveFocus, suggestFocus } from "../accessibility/focus.js";
import { setSpeechDefault, speak } from "../accessibility/speech.js";
import { button, element } from "../dom.js";
import { animate, flyCards, pause, pauseToRead } from "../drawing/animator.js";
import { cardName } from "../drawing/card-names.js";
import { cardElement, largeRankCard, sentenceNodes } from "../drawing/cards.js";
import { typeName } from "../game.js";
import { Seats } from "../table/seats.js";
import { Table } from "../table/table.js";
import { CardRow } from "./card-row.js";
import { Middle } from "./middle.js";

const FLIGHT_SECONDS = { opening: 0.3, play: 0.45 };
const PAUSE_SECONDS = { own: 0.2, others: 0.7 };
const SHAKE = { seconds: 0.3, angles: ["0deg", "-8deg", "8deg", "0deg"] };
// A hand with more cards than this has small cards, which show one large suit in place of pips.
const MAX_CARDS_WITH_PIPS = 12;
const MAX_RECENT_SENTENCES = 12;

/** Return text that identifies a card, such as "7H". */
const cardKey = (card) => `${card.rank}${card.suit}`;

/** Shows the players, the piles, the latest sentences of the log and the hand, and takes moves. */
export class GenericTable extends Table {
  constructor(game) {
    super(game);
    setSpeechDefault("off");
    this.layout = null; // The table as it is now drawn.
    this.options = []; // The player's options, while the host waits for one.
    this.newCardKeys = []; // The cards most recently added to the hand.
    this.selectedCardKey = null; // The card for which the player is choosing a suit.

    this.seats = new Seats(this);
    this.middle = new Middle((pile, position) => this.tapPile(pile, position));
    this.recent = element("div", { class: "recent", "aria-hidden": true });
    this.buttons = element("div", { class: "move-buttons" });
    this.hand = new CardRow("own-hand", (key) => this.tapCard(key));

    const middleArea = element("div", { class: "middle" }, this.middle.root, this.recent);
    middleArea.addEventListener("click", () => this.skip(), { capture: true });
    this.root.className = `generic players-${game.seatCount}`;
    this.root.replaceChildren(
      this.seats.root,
      middleArea,
      element("div", { class: "status-bar" }, this.buttons, this.status),
      this.hand.root,
    );
  }

  // Showing the game

  /** Also add an event's sentences to the few that are shown on the table, newest first. */
  recordEvent(event, update) {
    super.recordEvent(event, update);
    if (event.result) return;
    for (const { parts, tone } of update.lines ?? []) {
      if (tone === "heading") continue;
      this.recent.prepend(element("p", { class: tone }, ...sentenceNodes(parts)));
    }
    while (this.recent.children.length > MAX_RECENT_SENTENCES) this.recent.lastChild.remove();
  }

  draw({ layout }) {
    const previousKeys = this.layout?.hand.map(cardKey) ?? [];
    const gainedKeys = layout.hand.map(cardKey).filter((key) => !previousKeys.includes(key));
    if (gainedKeys.length > 0 && previousKeys.length > 0) this.newCardKeys = gainedKeys;

    this.layout = layout;
    const hasSpreadPile = layout.piles.some((pile) => pile.is_spread);
    this.root.classList.toggle("has-spread-pile", hasSpreadPile);
    this.drawHand(layout.hand);
    this.middle.draw(layout);
    this.drawSeats();
  }

  drawHand(hand) {
    const pictureOf = hand.length > MAX_CARDS_WITH_PIPS ? largeRankCard : cardElement;
    const cards = hand.map((card) => ({
      key: cardKey(card),
      picture: pictureOf(card),
      name: cardName(card),
      isNew: this.newCardKeys.includes(cardKey(card)),
    }));
    this.hand.draw("Your cards", cards);
  }

  drawSeats() {
    if (!this.layout) return;
    const finalScores = this.tally ? this.game.lastMessage.score_labels : null;
    const summaries = this.layout.seats.map(({ card_count, note }, seat) => ({
      cardCount: card_count,
      score: finalScores?.[seat] ?? note,
      sets: [],
    }));
    this.seats.draw(summaries, this.layout.turn);
  }

  async animateUpdate(update) {
    const [event] = update.frame;
    const movements = this.layout ? (update.movements ?? []) : this.prepareDeal(update.layout);
    const seatToMove = this.layout.turn;
    const seconds = seatToMove === null ? FLIGHT_SECONDS.opening : FLIGHT_SECONDS.play;

    for (const { cards, source, target } of movements) {
      const from = this.areaOf(source, cards[0]);
      const flight = flyCards(cards, from, this.areaOf(target), seconds);
      this.hideFromHand(cards);
      await flight;
    }
    this.draw(update);
    this.endTask();

    if (typeName(event) === "TurnBegan") return;
    const isOthersTurn = seatToMove !== null && seatToMove !== this.game.ownSeat;
    await (isOthersTurn ? pauseToRead(PAUSE_SECONDS.others) : pause(PAUSE_SECONDS.own));
  }

  /** Draw the table as it is before the deal, and return the movements that deal the cards. */
  prepareDeal(dealt) {
    const seats = dealt.seats.map(() => ({ card_count: 0, note: "" }));
    const piles = [{ name: "Deck", card_count: 52 }];
    this.draw({ layout: { seats, piles, hand: [], turn: null } });

    return dealt.seats.map(({ card_count }, seat) => ({
      cards: Array(card_count).fill(null),
      source: { kind: "pile", index: 0 },
      target: { kind: "seat", index: seat },
    }));
  }

  /** Return the element that a card flies from or to, for a seat or a pile. */
  areaOf({ kind, index }, card = null) {
    if (kind === "pile") return this.middle.cardAreaOf(index);
    const ownedPile = this.layout.piles.findIndex(({ owner }) => owner === index);
    if (ownedPile >= 0) return this.middle.cardAreaOf(ownedPile);
    if (index !== this.game.ownSeat) return this.seats.buttons[index];
    return (card && this.hand.buttons.get(cardKey(card))) ?? this.hand.root;
  }

  /** Empty the places of any cards that are leaving the hand, until the hand is next drawn. */
  hideFromHand(cards) {
    for (const card of cards.filter(Boolean)) {
      this.hand.buttons.get(cardKey(card))?.firstChild.replaceChildren();
    }
  }

  showResult(onPlayAgain, onLeave) {
    speak(this.game.lastMessage.verdict);
    return super.showResult(onPlayAgain, onLeave);
  }

  // Taking the player's move

  /** Mark the cards and piles that the player can tap, and show a button for each other option. */
  promptForMove() {
    const { layout } = this.game.lastMessage;
    this.draw({ layout });
    this.options = layout.options;

    const looseOptions = this.options.filter(({ card, pile }) => !card && pile === undefined);
    const buttons = looseOptions.map((option) =>
      button({ class: "primary" }, () => this.sendMove(option.move), option.label),
    );
    this.buttons.replaceChildren(...buttons);
    const pileButtons = this.middle.offer(this.options);
    const cardButtons = this.playableCardKeys.map((key) => this.hand.buttons.get(key));

    this.offerCards(`Your turn! ${layout.prompt}`);
    this.announceTable();
    speak("Your turn!");
    this.hand.root.scrollIntoView({ block: "nearest" });
    suggestFocus([...cardButtons, ...pileButtons, ...buttons][0]);
  }

  get playableCardKeys() {
    return this.options.filter((option) => option.card).map((option) => cardKey(option.card));
  }

  get isChoosingFromPile() {
    return this.options.some((option) => option.position !== undefined);
  }

  /** Let the player choose among all the options, with no card selected. */
  offerCards(instruction) {
    this.selectedCardKey = null;
    this.hand.enable(this.playableCardKeys);
    this.middle.offerSuits([]);
    this.startTask(this.isChoosingFromPile ? "pick" : "move", instruction);
  }

  /** Tell a screen reader the player's hand, and any face-up pile that they may play on. */
  announceTable() {
    const { piles, hand } = this.layout;
    for (const { name, top } of piles) {
      if (top && !this.isChoosingFromPile) announce(`${name}: ${cardName(top)}.`);
    }
    announceUnlessRepeated(`You hold ${hand.map(cardName).join(", ") || "no cards"}.`);
  }

  tapCard(key) {
    if (!this.task) return;
    const options = this.options.filter(({ card }) => card && cardKey(card) === key);

    if (key === this.selectedCardKey) {
      this.offerCards(this.layout.prompt);
    } else if (options.length === 1) {
      this.sendMove(options[0].move);
    } else if (options.length > 1) {
      this.askForSuit(key, options);
    } else {
      const shake = SHAKE.angles.map((angle) => `rotate(${angle})`);
      animate(this.hand.buttons.get(key), shake, SHAKE.seconds);
      this.offerCards(`Not that one. ${this.layout.prompt}`);
    }
  }

  /** Select a card that has an option for each suit, and let the player choose the suit. */
  askForSuit(key, options) {
    this.selectedCardKey = key;
    this.hand.enable(this.playableCardKeys, key);
    this.middle.offerSuits(options, (option) => this.sendMove(option.move));
    this.startTask("suit", "Tap the next suit.");
    moveFocus(this.middle.suitChoices.firstChild);
  }

  tapPile(pile, position) {
    const option = this.options.find((each) => each.pile === pile && each.position === position);
    if (option) this.sendMove(option.move);
  }

  endTask() {
    super.endTask();
    this.options = [];
    this.selectedCardKey = null;
    this.hand.enable([]);
    this.middle.offer([]);
    this.middle.offerSuits([]);
    this.buttons.replaceChildren();

    const seatToMove = this.layout?.turn ?? this.game.ownSeat;
    const isOwnTurn = seatToMove === this.game.ownSeat;
    this.setStatus(isOwnTurn ? "Playing…" : `${this.game.playerName(seatToMove)}'s turn`);
  }

  /** Handle the keys: Escape takes back a card, and Space skips. A held key presses nothing. */
  handleKey(event) {
    if (event.repeat && event.key === "Enter") {
      event.preventDefault();
    } else if (event.key === "Escape" && this.selectedCardKey) {
      const card = this.hand.buttons.get(this.selectedCardKey);
      this.offerCards(this.layout.prompt);
      moveFocus(card);
    } else if (event.key === " ") {
      this.skip();
    }
    this.handleKeyUp(event);
  }

  /** Stop Space from pressing a move's button, as the skip may have brought the player's turn. */
  handleKeyUp(event) {
    const isOnMove = event.target.matches(".stack, .piles button, .move-buttons button");
    if (event.key === " " && isOnMove) event.preventDefault();
  }
}
