// The game screen for Junior, which is Go Fish in pictures for young children.

import { setSpeechDefault } from "../accessibility/speech.js";
import { enableAfter } from "../accessibility/tap-guards.js";
import { span } from "../dom.js";
import { animate } from "../drawing/animator.js";
import { LOWEST_RANK, pluralRankName, rankName } from "../drawing/card-names.js";
import { CREATURES, sprite } from "../drawing/sprites.js";
import { GoFishTable } from "./gofish.js";
import { PictureRecap } from "./picture-recap.js";

const WIGGLE = ["rotate(-5deg)", "rotate(5deg)", "rotate(-3deg)", "none"];
const WIGGLE_SECONDS = 0.4;
// Play again starts to work after this long, even if a child never stops tapping it.
const MAX_DISABLED_MS = 3000;

/**
 * The Go Fish screen for young children. It has sea creatures in place of ranks, fewer words, and
 * an arrow that points at what to tap next.
 */
export class JuniorTable extends GoFishTable {
  constructor(game) {
    super(game, PictureRecap);
    setSpeechDefault("on");
    this.arrow = span("arrow", sprite("down"));
    // The child's avatar is shown beside the instruction in the status line.
    this.ownAvatar = span("own-avatar");
    this.status.after(this.ownAvatar);
    this.hand.hasArrow = true;
    this.askInput.takeBackButton.replaceChildren(sprite("undo"), span("", "Take back"));
    this.root.classList.add("junior");
    const legend = CREATURES.map(({ name }, index) => `${index + LOWEST_RANK} is the ${name}`);
    game.rules = [...game.rules, `Each number is a creature: ${legend.join(", ")}.`];
  }

  get canSkip() {
    return false;
  }

  drawSeats() {
    super.drawSeats();
    this.ownAvatar.replaceChildren(this.game.avatar(this.game.ownSeat));
  }

  /**
   * Prompt the child for a move. The speech bubbles are cleared first, because they show the card
   * that was last asked for, and a child might think that they should tap that card.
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
   * Return the rank or opponent at which the hint arrow points when the child must ask for cards.
   * The choice changes each time, so that a child who follows the arrow does not keep asking for
   * the same thing.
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

  /**
   * Select the opponent to ask for cards. A second tap does not deselect the opponent, because a
   * young child may tap twice; only the Take back button does.
   */
  tapSeat(seat) {
    if (seat !== this.askInput.target) super.tapSeat(seat);
  }

  /**
   * Handle a tap that would normally skip the animations, which young children cannot skip. If the
   * game is waiting for the child to answer an opponent or draw a card, repeat the instruction.
   */
  skip() {
    if (this.manualStep.step) this.showCorrection();
  }

  showResult(onPlayAgain, onLeave) {
    const result = super.showResult(onPlayAgain, onLeave);
    this.suggestControl(result.againButton);
    enableAfter(MAX_DISABLED_MS);
    return result;
  }
}
