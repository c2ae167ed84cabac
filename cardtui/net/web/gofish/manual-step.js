// Input for manual steps: answering an opponent's request for cards, or drawing a card, by hand.
// With the "hands-on" setting, Go Fish waits for the player's tap instead of doing these itself.

import { moveFocus, suggestFocus } from "../accessibility/focus.js";
import { speak } from "../accessibility/speech.js";

/**
 * Prompts the player to answer an opponent or draw a card by hand, checks that they tap the right
 * thing, and then tells the host.
 */
export class ManualStepInput {
  constructor(table) {
    this.table = table;
    // The host's request that the player answer an opponent or draw a card by hand, or null.
    // `step.asked` is the rank that the opponent asked for, or null for a draw. `step.card` is the
    // rank to hand over, or null if there is nothing to hand over.
    this.step = null;
  }

  get task() {
    if (this.step.card) return "give";
    return this.step.asked ? "fish" : "draw";
  }

  /**
   * The button that the player must tap: the cards to hand over if there are any, and otherwise the
   * pond (the draw pile), which also serves as the Go Fish button.
   */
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
   * Handle a tap while the player is answering an opponent or drawing a card by hand. Tell the host
   * if the tap was right, and otherwise show a hint. `tappedRank` is the tapped card's rank, or
   * null for a tap on the draw pile or the Go Fish button.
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
