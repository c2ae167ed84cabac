// The state of one game, as received from the host. The page has no game rules of its own.
//
// The host sends a game as a series of updates, in Frames messages. Each update has `frame` (an
// event, and this player's view after the event), `lines` (sentences for the log) and `speech`
// (a seat number, and what that player says).

import { registerName } from "./accessibility/bidi.js";
import { avatar } from "./lobby/roster.js";

// A single round of War never produces more game updates than this.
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
    // A player who joins mid-game gets the latest updates in full, and older events without views.
    this.history = begin.story;
    this.earlierEvents = begin.earlier ?? [];
    this.hasFullHistory = this.earlierEvents.length + this.history.length === begin.first;
    this.seen = begin.first; // The number of game updates received, counting from the deal.
    this.pendingUpdates = [];
    // The seats that the host is waiting for after the last update, and those that have
    // already turned a card in War.
    this.waiting = { seats: [], turned: [] };
    // True when many updates arrived together, after the host skipped ahead or a reconnection.
    this.isCatchingUp = false;
    this.lastMessage = null; // The latest Frames message, or null once the player has answered it.
    this.pendingAnswer = null; // The last move or manual step sent, kept to resend on reconnecting.
    for (const { name } of this.seating.seats) registerName(name);
  }

  get seatCount() {
    return this.seating.seats.length;
  }

  get ownSeat() {
    return this.seating.seat;
  }

  /** What the host expects after the queued updates: a Decide, Gesture, Wait or Over prompt. */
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

  /** Send a Play or Done message, unless the host's prompt is out of date or already answered. */
  sendAnswer(message) {
    if (this.pendingUpdates.length > 0 || !this.lastMessage) return;
    this.pendingAnswer = { ...message, game: this.id, answers: this.seen };
    this.lastMessage = null;
    this.connection.send(this.pendingAnswer);
  }
}
