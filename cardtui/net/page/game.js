// One game as the host has told it so far. The host knows the rules; this only keeps count.

export class Game {
  constructor(begin, connection) {
    this.id = begin.game;
    this.family = begin.family;
    this.seating = begin.seating;
    this.rules = begin.rules;
    this.story = begin.story;
    this.seen = begin.first;
    this.connection = connection;
    this.frames = []; // those that have yet to be shown
    this.next = null; // the last message, for the prompt that follows its frames
    this.unanswered = null; // a move, to be sent again if the line is cut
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

  hear(message) {
    if (this.isOver) return;
    this.frames.push(...message.frames);
    this.seen = message.first + message.frames.length;
    if (this.unanswered?.answers === this.seen) return;
    this.unanswered = null;
    this.next = message;
  }

  play(move) {
    if (this.frames.length || !this.next) return;
    this.unanswered = { type: "Play", game: this.id, answers: this.seen, move };
    this.next = null;
    this.connection.send(this.unanswered);
  }
}
