// The state of one game, as received from the host. The page has no game rules of its own.
//
// The host sends a game as a series of updates, in Frames messages. Each update has `frame` (an
// event, and this player's view after the event), `lines` (sentences for the log) and `speech`
// (a seat number, and what that player says).

import { registerName } from "./accessibility/bidi.js";
import { avatar } from "./lobby/roster.js";

// The most game updates that a single round of War can produce. A message with more updates than
// this means that the page has fallen behind the game.
const MAX_UPDATES_PER_ROUND = 24;

/** Return an event's or a move's type without the game's prefix: "Asked" for "gofish.Asked". */
export const typeName = (eventOrMove) => eventOrMove.type.split(".")[1];

/** One game's players, rules, queue of updates to show, and the answer being sent to the host. */
export class Game {
  /** Create a game from the host's Begin message. */
  constructor(begin, connection, updatePreferences) {
    this.connection = connection;
    this.updatePreferences = updatePreferences;
    this.id = begin.game;
    this.gameType = begin.family;
    this.seating = begin.seating;
    this.rules = begin.rules;
    this.hasPictures = begin.has_pictures ?? false;
    // A player who joins mid-game is sent what has happened so far. `history` holds the most recent
    // game updates in full; `earlierEvents` holds the events before those, without the player's
    // view of the game after each one.
    this.history = begin.story;
    this.earlierEvents = begin.earlier ?? [];
    this.hasFullHistory = this.earlierEvents.length + this.history.length === begin.first;
    this.seen = begin.first; // The number of game updates received, counting from the deal.
    this.pendingUpdates = [];
    // As of the host's latest message, `seats` lists the seats that the host is waiting for, and
    // `turned` lists the seats that have already turned a card for War's next round.
    this.waiting = { seats: [], turned: [] };
    // Whether the page is working through a large batch of game updates that arrived together. Such
    // a batch comes after the host skips ahead in the game, or after the page reconnects.
    this.isCatchingUp = false;
    // The host's latest Frames message (game updates, and a prompt that says what to do next), or
    // null once the player has answered that prompt.
    this.lastMessage = null;
    // The last move or manual step sent to the host, kept to be sent again after a reconnection.
    this.pendingAnswer = null;
    for (const { name } of this.seating.seats) registerName(name);
  }

  get seatCount() {
    return this.seating.seats.length;
  }

  get ownSeat() {
    return this.seating.seat;
  }

  /**
   * The host's prompt, which says what to do once the queued game updates have been shown: Decide
   * (pick a move), Gesture (answer or draw by hand), Wait, or Over (the game has ended).
   */
  get prompt() {
    return this.lastMessage?.prompt;
  }

  get isOver() {
    return this.prompt?.type === "Over";
  }

  /** Return every seat number in playing order, starting from `firstSeat`. */
  seatsFrom(firstSeat) {
    return this.seating.seats.map((_, offset) => (firstSeat + offset) % this.seatCount);
  }

  /** Return the name of the player in a seat, or "You" for this device's player. */
  playerName(seat) {
    return seat === this.ownSeat ? "You" : this.seating.seats[seat].name;
  }

  avatar(seat) {
    return avatar(this.seating.seats[seat].name, seat);
  }

  /**
   * Queue the game updates in a Frames message from the host, and store the message's prompt unless
   * the player has already answered that prompt.
   */
  receiveUpdates(message) {
    if (this.isOver) return;
    const isStillCatchingUp = this.isCatchingUp && this.pendingUpdates.length > 0;
    this.isCatchingUp = isStillCatchingUp || message.frames.length > MAX_UPDATES_PER_ROUND;
    this.pendingUpdates.push(...message.frames);
    this.seen = message.first + message.frames.length;
    this.waiting = message.waiting;
    const isAlreadyAnswered = this.pendingAnswer?.answers === this.seen;
    if (isAlreadyAnswered) return;
    this.pendingAnswer = null;
    this.lastMessage = message;
  }

  /**
   * Send the host a move (a Play message) or the end of a manual step (a Done message). Nothing is
   * sent if game updates are still waiting to be shown, or if the player has already answered.
   */
  sendAnswer(message) {
    if (this.pendingUpdates.length > 0 || !this.lastMessage) return;
    this.pendingAnswer = { ...message, game: this.id, answers: this.seen };
    this.lastMessage = null;
    this.connection.send(this.pendingAnswer);
  }
}
