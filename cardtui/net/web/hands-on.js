// Hands-on play: the table waits while you answer an ask, or draw from the pond, yourself.

import { moveFocus, offerFocus } from "./focus.js";
import { say } from "./speech.js";

export class HandsOn {
  constructor(table) {
    this.table = table;
    this.gesture = null; // what the host is waiting for, if anything
  }

  get task() {
    const { asked, card } = this.gesture;
    return card ? "give" : asked ? "fish" : "draw";
  }

  // The control that does the right thing.
  get answer() {
    return this.table.hand.stacks.get(this.gesture.card) ?? this.table.pond.root;
  }

  begin(gesture) {
    const { table } = this;
    const { asked } = gesture;
    this.gesture = gesture;
    table.pond.offer(asked ? "fish" : "draw");
    if (asked) table.hand.offer(table.hand.ranks);
    table.call(this.task, table.caption(this.task, asked));
    if (asked) table.hand.announce();
    else say("Take a card!"); // To say what to answer would give the hand away.
    table.point(this.answer);
    offerFocus(this.answer);
  }

  end() {
    this.gesture = null;
  }

  // `given` is the rank that was tapped, or null for the pond or the big fish.
  tap(given) {
    const { asked, card, nudges } = this.gesture;
    if (given === card) {
      if (card) this.table.recap.handOver();
      return this.table.answer({ type: "Done" });
    }
    this.table.nudge(asked ? nudges[given ? 0 : 1] : "First tap the pond to draw.");
    moveFocus(this.answer);
  }
}
