// The whole log, and what each player has laid down, in the dialog behind the Log button.

import { chip, written } from "./cards.js";
import { byId, element, span } from "./dom.js";
import { bdi } from "./names.js";

const MOST_TURNS = 2000; // War can go on for 100,000 rounds

export class Log {
  constructor(game) {
    this.game = game;
    this.turns = byId("story");
    this.turns.replaceChildren(element("div"));
    byId("laid").replaceChildren();
    byId("forgotten").hidden = game.isWhole;
  }

  // The newest turn is on top, and each reads downwards.
  write(lines) {
    for (const { parts, tone } of lines) {
      if (tone === "heading") this.turns.prepend(element("div"));
      const [tag, name] = tone === "heading" ? ["h3", ""] : ["p", tone];
      this.turns.firstChild.append(element(tag, { class: name }, ...written(parts)));
    }
    if (this.turns.children.length > MOST_TURNS) {
      this.turns.lastChild.remove();
      byId("forgotten").hidden = false;
    }
  }

  showSets(sets, unit) {
    const rows = sets.map((own, seat) => {
      const laid = own.length ? setsOf(own) : [`no ${unit}s yet`];
      return element(
        "li",
        {},
        this.game.face(seat),
        bdi(this.game.name(seat)),
        span("sets", ...laid),
      );
    });
    byId("laid").replaceChildren(...rows);
  }
}

export const setsOf = (sets) => sets.map(([{ rank }]) => chip({ rank }));
