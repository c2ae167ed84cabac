// Input for manual steps. In hands-on play, Go Fish waits while the player answers an ask or draws
// from the pond by tapping, instead of doing so for them.

import { moveFocus, suggestFocus } from "../accessibility/focus.js";
import { speak } from "../accessibility/speech.js";

/** Prompts for one manual step, checks the player's tap, and tells the host when it is done. */
export class ManualStepInput {
  constructor(table) {
    this.table = table;
    // The manual step that the host is waiting for (a Gesture prompt), or null. Its `asked` is the
    // rank that an opponent asked for (null if the step is a draw), and its `card` is the rank to
    // hand over (null if the player holds none).
    this.step = null;
  }

  get task() {
    if (this.step.card) return "give";
    return this.step.asked ? "fish" : "draw";
  }

  /** The button that completes the manual step: the cards to hand over, or else the pond. */
  get correctControl() {
    return this.table.hand.stacks.get(this.step.card) ?? this.table.pond.root;
  }

  begin(step) {
    const { table } = this;
    const { asked } = step;
    this.step = step;
    table.pond.setAction(asked ? "fish" : "draw");
    if (asked) table.hand.enable(table.hand.ranks);
    table.startTask(this.task, table.manualStepText(this.task, asked));
    // Speak the instruction aloud only for a draw. Other players can hear, and the instruction for
    // answering an ask would tell them whether this player holds the rank.
    if (asked) table.hand.announce();
    else speak("Take a card!");
    table.suggestControl(this.correctControl);
    suggestFocus(this.correctControl);
  }

  end() {
    this.step = null;
  }

  /**
   * Finish the manual step if the player tapped the right thing, and otherwise show a hint.
   * `tappedRank` is null for a tap on the pond or its Go Fish button.
   */
  tap(tappedRank) {
    const { table } = this;
    const { asked, card, nudges } = this.step;
    if (tappedRank === card) {
      if (card) table.recap.markHandedOver();
      table.sendAnswer({ type: "Done" });
      return;
    }
    if (asked) {
      const [wrongCardHint, wrongGoFishHint] = nudges;
      table.showCorrection(tappedRank ? wrongCardHint : wrongGoFishHint);
    } else {
      table.showCorrection("First tap the pond to draw.");
    }
    moveFocus(this.correctControl);
  }
}
