// The state of one game, as received from the host. The page has no game rules of its own.
//
// The host sends a game as a series of updates, in Frames messages. Each update has `frame` (an
// event, and this player's view after the event), `lines` (sentences for the log), `speech` (a seat
// number, and what that player says) and `is_stand_in` (whether a computer moved for this player).
// For a game on the generic table, an update also has the table's `layout` and any `movements`.

import { registerName } from "./accessibility/bidi.js";
import { absenceLabel, avatar } from "./lobby/roster.js";

// The most game updates that a single round of War can produce. If one message from the host holds
// more, the page has fallen behind, and skips War's animations to catch up.
const MAX_UPDATES_PER_ROUND = 24;

/** Return an event's or a move's type without the game's prefix: "Asked" for "gofish.Asked". */
export const typeName = (eventOrMove) => eventOrMove.type.split(".")[1];

/** One game's players and rules, the updates still to be shown, and the player's latest move. */
export class Game {
  /** Create a game from the host's Begin message. */
  constructor(begin, connection, updatePreferences) {
    this.connection = connection;
    this.updatePreferences = updatePreferences;
    this.id = begin.game;
    this.gameType = begin.family;
    this.title = begin.title;
    this.seating = begin.seating;
    this.rules = begin.rules;
    this.hasPictures = begin.has_pictures ?? false;
    // A player who joins mid-game is sent what has happened so far. `history` holds the latest game
    // updates, each with an event and the state of the table after it. `earlierEvents` holds the
    // older events, with no table states.
    this.history = begin.story;
    this.earlierEvents = begin.earlier ?? [];
    this.hasFullHistory = this.earlierEvents.length + this.history.length === begin.first;
    this.seen = begin.first; // The number of game updates received, counting from the deal.
    this.pendingUpdates = [];
    // Who the host is waiting for. `seats` lists the players who have yet to act. In War, `turned`
    // lists the players who have already turned over a card for the next round.
    this.waiting = { seats: [], turned: [] };
    // Whether the page is working through a large batch of game updates that arrived together. Such
    // a batch comes after the host skips ahead in the game, or after the page reconnects.
    this.isCatchingUp = false;
    // The host's latest message of game updates, which also tells the player what to do next. It
    // becomes null once the player has done that.
    this.lastMessage = null;
    // The player's latest action, such as a move, as sent to the host. It is kept so that it can be
    // sent again if the connection drops.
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
    return avatar(this.seating.seats[seat], seat);
  }

  /** Return "has left", "away" or "a computer plays" for a seat's absent player, or else "". */
  absenceLabel(seat) {
    return absenceLabel(this.seating.seats[seat].id);
  }

  /**
   * Queue the game updates in a message from the host. The message also says what the player must
   * do next; store that request, unless the player has already answered it.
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
   * Send the player's action to the host: a Play message for a move, or a Done message after
   * drawing or handing over cards by hand. Nothing is sent if game updates are still waiting to be
   * shown, or if the player has already acted.
   */
  sendAnswer(message) {
    if (this.pendingUpdates.length > 0 || !this.lastMessage) return;
    this.pendingAnswer = { ...message, game: this.id, answers: this.seen };
    this.lastMessage = null;
    this.connection.send(this.pendingAnswer);
  }
}
