// One game as the host has told it so far. The host knows the rules; this only keeps count.

import { learnName } from "./names.js";
import { face } from "./roster.js";

const BURST = 24; // frames; more than a round of War has

// "Asked", from "gofish.Asked".
export const kindOf = (message) => message.type.split(".")[1];

export class Game {
  constructor(begin, connection, prefer) {
    this.id = begin.game;
    this.family = begin.family;
    this.seating = begin.seating;
    this.rules = begin.rules;
    this.hasPictures = begin.has_pictures ?? false;
    this.earlier = begin.earlier ?? [];
    this.story = begin.story;
    this.isWhole = this.earlier.length + this.story.length === begin.first;
    this.seen = begin.first;
    this.connection = connection;
    this.prefer = prefer;
    this.waiting = { seats: [], turned: [] }; // once all frames have been shown
    this.frames = []; // those that have yet to be shown
    this.isSkipping = false; // Many of those came at once: the host skipped, or the line was cut.
    this.next = null; // the last message, for the prompt that follows its frames
    this.unanswered = null; // a move or a gesture, to be sent again after a cut
    for (const { name } of this.seating.seats) learnName(name);
  }

  get count() {
    return this.seating.seats.length;
  }

  get seat() {
    return this.seating.seat;
  }

  get isOver() {
    return this.next?.prompt?.type === "Over";
  }

  name(seat) {
    return seat === this.seat ? "You" : this.seating.seats[seat].name;
  }

  face(seat) {
    return face(this.seating.seats[seat].name, seat);
  }

  hear(message) {
    if (this.isOver) return;
    this.isSkipping = message.frames.length > BURST || (this.isSkipping && this.frames.length > 0);
    this.frames.push(...message.frames);
    this.seen = message.first + message.frames.length;
    this.waiting = message.waiting;
    if (this.unanswered?.answers === this.seen) return;
    this.unanswered = null;
    this.next = message;
  }

  answer(message) {
    if (this.frames.length || !this.next) return;
    this.unanswered = { ...message, game: this.id, answers: this.seen };
    this.next = null;
    this.connection.send(this.unanswered);
  }
}
