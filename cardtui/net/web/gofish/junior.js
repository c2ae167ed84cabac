// The game screen for Junior, which is Go Fish in pictures for young children.

import { setSpeechDefault } from "../accessibility/speech.js";
import { span } from "../dom.js";
import { animate } from "../drawing/animator.js";
import { LOWEST_RANK, pluralRankName, rankName } from "../drawing/card-names.js";
import { CREATURES, sprite } from "../drawing/sprites.js";
import { GoFishTable } from "./gofish.js";

const WIGGLE = ["rotate(-5deg)", "rotate(5deg)", "rotate(-3deg)", "none"];
const WIGGLE_SECONDS = 0.4;

/** A Go Fish table with creature cards, fewer words, and an arrow on the one thing to tap next. */
export class JuniorTable extends GoFishTable {
  constructor(game) {
    super(game);
    setSpeechDefault("on");
    this.arrow = span("arrow", sprite("down"));
    // The child's avatar is shown beside the instruction in the status line.
    this.ownAvatar = span("own-avatar");
    this.status.after(this.ownAvatar);
    this.hand.hasArrow = true;
    // With two players the child takes part in every ask, so the recap panel (what has happened
    // since the child's last turn) lists only the cards that the child has lost.
    this.recap.showsOnlyLosses = game.seatCount === 2;
    this.root.classList.add("junior");
    const legend = CREATURES.map(({ name }, index) => `${index + LOWEST_RANK} is the ${name}`);
    game.rules = [...game.rules, `Each number is a creature: ${legend.join(", ")}.`];
  }

  drawSeats() {
    super.drawSeats();
    this.ownAvatar.replaceChildren(this.game.avatar(this.game.ownSeat));
  }

  /**
   * Prompt the child for a move, first clearing the speech bubbles: a child might take the sea
   * creature pictured in an earlier ask for the one to tap now.
   */
  promptForMove(moves) {
    this.bubbles.replaceChildren();
    super.promptForMove(moves);
  }

  manualStepText(task, askedRank) {
    if (task === "draw") return "Take a card!";
    if (task === "give") return `Give the ${rankName(askedRank)}!`;
    return `No ${pluralRankName(askedRank)}? Go Fish!`;
  }

  /**
   * Return the rank or opponent that Junior's arrow suggests for the next ask. The suggestion
   * changes with each ask, so that a child who always follows the arrow does not always ask for the
   * same thing.
   */
  suggestOption(options) {
    return options[this.recap.ownAskCount % options.length];
  }

  /** Point the arrow at a button. The arrow goes inside the button, so tapping either one works. */
  suggestControl(control) {
    this.suggestedControl?.classList.remove("arrow-target");
    super.suggestControl(control);
    if (control) {
      control.classList.add("arrow-target");
      control.append(this.arrow);
    } else {
      this.arrow.remove();
    }
  }

  /** After a wrong tap, repeat the instruction and wiggle the right button. */
  showCorrection() {
    const { card } = this.manualStep.step;
    if (card) this.hand.enable([card]);
    this.startTask(this.task, this.status.textContent);
    animate(this.suggestedControl, WIGGLE, WIGGLE_SECONDS);
  }

  /**
   * Select the tapped rank. A second tap does not deselect the rank, because a young child who taps
   * again means "yes, this one".
   */
  tapRank(rank) {
    if (rank !== this.askInput.rank) super.tapRank(rank);
  }

  /** Select an opponent, but never deselect them: in Junior only Take back undoes a tap. */
  tapSeat(seat) {
    if (seat !== this.askInput.target) super.tapSeat(seat);
  }

  /**
   * Handle a tap that would skip the animations in other games. Junior never skips: if the child
   * has to answer an ask or draw, repeat the instruction; otherwise ignore the tap.
   */
  skip() {
    if (this.manualStep.step) this.showCorrection();
  }

  showResult(onPlayAgain, onLeave) {
    const result = super.showResult(onPlayAgain, onLeave);
    this.suggestControl(result.againButton);
    return result;
  }
}
