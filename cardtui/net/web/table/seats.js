// The list of players in a game of turns.

import { bdi } from "../accessibility/bidi.js";
import { ignoreDoubleTap } from "../accessibility/tap-guards.js";
import { button, element, setEnabled, span } from "../dom.js";
import { inlineSets } from "../drawing/cards.js";
import { pluralise, times } from "../utils.js";

/** One button for each player, in their seat's colour, with their avatar, name, cards and score. */
export class Seats {
  constructor(table, onTap = () => {}) {
    const { game } = table;
    this.table = table;
    this.buttons = times(game.seatCount, (seat) => {
      const onClick = ignoreDoubleTap(() => onTap(seat));
      return button({ class: `seat seat-${seat}` }, onClick, span("seat-content"));
    });
    const ownFirst = game.seatsFrom(game.ownSeat).map((seat) => this.buttons[seat]);
    const attributes = { class: "seats", role: "group", "aria-label": "The players" };
    this.root = element("div", attributes, ...ownFirst);
    this.enable([]);
  }

  /**
   * Redraw every seat. `summaries` has, for each seat, its `cardCount`, its `score` as text, and
   * the `sets` (books or pairs) that it has laid down.
   */
  draw(summaries, seatToMove) {
    // Junior shows a picture for each set that a player has laid down. The pictures shrink as the
    // leading player gains sets, so that they still fit.
    const mostSets = Math.max(...summaries.map(({ sets }) => sets.length), 1);
    this.root.style.setProperty("--sets-divisor", Math.sqrt(mostSets));
    for (const [seat, summary] of summaries.entries()) {
      this.drawSeat(seat, summary, seat === seatToMove);
    }
  }

  drawSeat(seat, { cardCount, score, sets }, hasTurn) {
    const { table } = this;
    const { name } = table.game.seating.seats[seat];
    const isGameOver = Boolean(table.tally);
    const cardsOrWins = isGameOver ? table.winsLabel(seat) : pluralise(cardCount, "card");

    let note = "";
    if (seat === table.game.ownSeat) note = "(you)";
    else if (!isGameOver) note = table.game.absenceLabel(seat);

    const control = this.buttons[seat];
    control.classList.toggle("current-turn", hasTurn && !isGameOver);
    control.classList.toggle("winner", table.hasWon(seat));
    control.firstChild.replaceChildren(
      span("name", table.crown(seat), bdi(name), " ", span("player-note", note)),
      table.game.avatar(seat),
      span("counts", span("score", score), " ", span("card-count", cardsOrWins)),
      span("sets", ...inlineSets(sets)),
    );
  }

  /** Enable only the given seats' buttons for taps and the Tab key, and mark the selected seat. */
  enable(seats, selectedSeat = null) {
    for (const [seat, control] of this.buttons.entries()) {
      const isEnabled = seats.includes(seat);
      setEnabled(control, isEnabled);
      control.tabIndex = isEnabled ? 0 : -1;
      control.setAttribute("aria-pressed", seat === selectedSeat);
    }
  }
}
