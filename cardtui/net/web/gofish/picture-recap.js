// The recap panel for Junior, which uses pictures in place of sentences.

import { element, span } from "../dom.js";
import { sentenceText } from "../drawing/card-names.js";
import { inlineCard } from "../drawing/cards.js";
import { sprite } from "../drawing/sprites.js";
import { Recap } from "./recap.js";

/**
 * Shows each ask since the child's last turn as four pictures: who asked, for which creature, whom
 * they asked, and a tick or a cross for the answer.
 */
export class PictureRecap extends Recap {
  /** Return a row for each ask, newest first, after the asks in which the child lost cards. */
  rowsFor(asks) {
    if (this.game.seatCount === 2) {
      // The child has taken part in every ask, so show only what went without the child's own tap.
      const unseen = asks.filter((ask) => ask.isStandIn || (this.isLoss(ask) && !ask.isHandedOver));
      return unseen.map((ask) => this.askRow(ask));
    }
    const losses = asks.filter((ask) => this.isLoss(ask));
    const others = asks.filter((ask) => !this.isLoss(ask) && !this.isOwn(ask));
    return [...losses, ...others].map((ask) => this.askRow(ask));
  }

  askRow(ask) {
    const { game } = this;
    const attributes = { role: "img", "aria-label": sentenceText(this.describeAsk(ask)) };
    const row = element(
      "p",
      attributes,
      this.askerAvatar(ask),
      span("recap-creature", inlineCard({ rank: ask.rank })),
      game.avatar(ask.target),
      span("recap-answer", sprite(ask.given.length > 0 ? "tick" : "no")),
    );
    row.classList.toggle("loss", this.isLoss(ask));
    return row;
  }
}
