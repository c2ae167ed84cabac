// Junior is Go Fish in pictures. There is one thing to do at a time, and an arrow points at it.

import { plural, singular } from "./cards.js";
import { span } from "./dom.js";
import { GoFishTable } from "./gofish.js";
import { animate } from "./motion.js";
import { chooseSpeech } from "./speech.js";
import { CREATURES, sprite } from "./sprites.js";

export class JuniorTable extends GoFishTable {
  constructor(game) {
    super(game);
    chooseSpeech("on");
    this.arrow = span("arrow", sprite("down"));
    this.own = span("own"); // The child's face stands beside what they are to do.
    this.status.after(this.own);
    this.hand.hasArrow = true;
    this.recap.isBrief = game.count === 2; // Then the child has had a part in every ask.
    this.root.classList.add("junior");
    const names = CREATURES.map(({ name }, index) => `${index + 2} is the ${name}`);
    game.rules = [...game.rules, `Each number is a creature: ${names.join(", ")}.`];
  }

  drawSeats() {
    super.drawSeats();
    this.own.replaceChildren(this.game.face(this.game.seat));
  }

  // An old question would show one creature too many.
  decide(moves) {
    this.talk.replaceChildren();
    super.decide(moves);
  }

  caption(task, asked) {
    if (task === "draw") return "Take a card!";
    return task === "give" ? `Give the ${singular(asked)}!` : `No ${plural(asked)}? Go Fish!`;
  }

  // The arrow starts further on each time, so that a child who always follows it still varies.
  suggest(options) {
    return options[this.recap.total % options.length];
  }

  // The arrow is part of the button that it points at, so a tap on it does the same.
  point(control) {
    this.pointed?.classList.remove("pointed");
    super.point(control);
    control?.classList.add("pointed");
    if (control) control.append(this.arrow);
    else this.arrow.remove();
  }

  nudge() {
    const { gesture } = this.handsOn;
    if (gesture.card) this.hand.offer([gesture.card]);
    this.call(this.task, this.status.textContent);
    animate(this.pointed, ["rotate(-5deg)", "rotate(5deg)", "rotate(-3deg)", "none"], 0.4);
  }

  // A child taps again to insist, so only the button takes a tap back, and no tap skips.

  tapRank(rank) {
    if (rank !== this.asking.rank) super.tapRank(rank);
  }

  tapSeat(seat) {
    if (seat !== this.asking.target) super.tapSeat(seat);
  }

  skip() {
    if (this.handsOn.gesture) this.nudge();
  }

  finish(onAgain, onLeave) {
    const result = super.finish(onAgain, onLeave);
    this.point(result.again);
    return result;
  }
}
