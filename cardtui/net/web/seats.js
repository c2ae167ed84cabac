// The players in Go Fish. Each is a button: a face, a colour, a name, and their cards and score.

import { button, counted, element, offer, span, times } from "./dom.js";
import { setsOf } from "./log.js";
import { bdi } from "./names.js";
import { absence } from "./roster.js";
import { once } from "./taps.js";

export class Seats {
  constructor(table) {
    const { game } = table;
    this.table = table;
    this.buttons = times(game.count, (seat) =>
      button(
        { class: `seat seat-${seat}` },
        once(() => table.tapSeat(seat)),
        span("tile"),
      ),
    );
    const youFirst = times(game.count, (step) => this.buttons[(game.seat + step) % game.count]);
    const described = { class: "seats", role: "group", "aria-label": "The players" };
    this.root = element("div", described, ...youFirst);
    this.offer([]);
  }

  draw(view) {
    const { table } = this;
    const most = Math.max(...view.sets.map((sets) => sets.length), 1);
    this.root.style.setProperty("--crowd", Math.sqrt(most)); // Many sets are drawn smaller.
    for (const [seat, control] of this.buttons.entries()) {
      const { name } = table.game.seating.seats[seat];
      const isOwn = seat === table.game.seat;
      const held = table.wins(seat) || counted(view.counts[seat], "card");
      const score = counted(view.sets[seat].length, table.unit);
      const remark = isOwn ? "(you)" : table.tally ? "" : absence(name);
      control.classList.toggle("on-move", view.turn === seat && !table.tally);
      control.classList.toggle("winner", table.hasWon(seat));
      control.firstChild.replaceChildren(
        span("name", table.crown(seat), bdi(name), " ", span("remark", remark)),
        table.game.face(seat),
        span("counts", span("score", score), " ", span("held", held)),
        span("sets", ...setsOf(view.sets[seat])),
      );
    }
  }

  // Only a player who can be tapped is a stop for Tab.
  offer(seats, chosen = null) {
    for (const [seat, control] of this.buttons.entries()) {
      offer(control, seats.includes(seat));
      control.tabIndex = seats.includes(seat) ? 0 : -1;
      control.setAttribute("aria-pressed", seat === chosen);
    }
  }
}
