// The contents of the log dialog.

import { bdi } from "../accessibility/bidi.js";
import { byId, element, span } from "../dom.js";
import { inlineSets, sentenceNodes } from "../drawing/cards.js";

// The most turns that the log keeps, as War can last for 100,000 rounds. The oldest go first.
const MAX_TURNS = 2000;

/** Lists every turn of a game, newest first, and the books or pairs that each player has. */
export class Log {
  constructor(game) {
    this.game = game;
    this.turns = byId("log-turns");
    this.turns.replaceChildren(element("div"));
    byId("log-sets").replaceChildren();
    byId("log-truncated").hidden = game.hasFullHistory;
  }

  /** Append sentences to the newest turn in the log. A heading starts a new turn at the top. */
  write(lines) {
    for (const { parts, tone } of lines) {
      const nodes = sentenceNodes(parts);
      if (tone === "heading") this.turns.prepend(element("div", {}, element("h3", {}, ...nodes)));
      else this.turns.firstChild.append(element("p", { class: tone }, ...nodes));
    }
    if (this.turns.children.length > MAX_TURNS) {
      this.turns.lastChild.remove();
      byId("log-truncated").hidden = false;
    }
  }

  /** List the books or pairs that each player has laid down. */
  showSets(setsBySeat, bookOrPair) {
    const rows = setsBySeat.map((sets, seat) => {
      const contents = sets.length > 0 ? inlineSets(sets) : [`no ${bookOrPair}s yet`];
      const name = bdi(this.game.playerName(seat));
      return element("li", {}, this.game.avatar(seat), name, span("sets", ...contents));
    });
    byId("log-sets").replaceChildren(...rows);
  }
}
