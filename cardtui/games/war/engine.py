"""The rules of War. The numbers in the comments are those of docs/rules.md."""

from collections.abc import Callable

from cardtui.core.cards import Card
from cardtui.core.chance import stream
from cardtui.core.contract import Deal, Result, Totals, leaders
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanShort,
    Returned,
    Rounds,
    Tied,
    Took,
    TurnCards,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules

BOTH = (0, 1)


class War:
    """One game of War. Each hand is a queue: cards leave by the top and return by the bottom."""

    def __init__(self, rules: Rules, deal: Deal, seed: int) -> None:
        self.rules = rules
        self.hands = (Pile(deal.hands[0]), Pile(deal.hands[1]))
        self.table = (Pile(), Pile())
        self.round = 0
        self.wars = 0
        self.result: Result | None = None
        self._face_up: set[Card] = set()
        self._turned_over: tuple[tuple[Card, ...], ...] = ()
        self._biggest_pot = 0
        self._chance = stream(seed, "pickup")
        self._positions = {self._position()}

    @property
    def to_move(self) -> int | None:
        """Nobody has a choice to make, so seat 0 turns the cards for both."""
        return 0 if self.result is None else None

    @property
    def moves(self) -> list[tuple[int, Rounds]]:
        return [(0, Rounds(self.round))] if self.round else []

    @property
    def piles(self) -> tuple[Pile, Pile]:
        return self.hands

    def start(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        emit(Dealt(self._counts()))

    def apply(self, seat: int, move: TurnCards) -> None:
        if self.result is not None:
            raise IllegalMove("the game is over")
        if seat != self.to_move or not isinstance(move, TurnCards):
            raise IllegalMove(f"the game needs seat 0 to turn the cards, not {move!r}")
        wars_before = self.wars
        for _ in range(move.rounds):
            self.round += 1  # Rule 6: a round counts once, however it goes.
            self._play_round()
            if self.result is None:
                self._end_if_over()
            if self.result or (move.until_war and self.wars > wars_before):
                break

    def view(self, seat: int | None) -> View:
        table = tuple(
            tuple(card if card in self._face_up else None for card in pile) for pile in self.table
        )
        return View(self.rules, self._counts(), table, self.round, self.wars, self._turned_over)

    def seen_by(self, seat: int | None, event: Event) -> Event:
        return event  # No event holds a face-down card.

    def totals(self) -> Totals:
        return Totals(wars=self.wars, biggest_pot=self._biggest_pot)

    def _play_round(self) -> None:
        """Rules 2 and 3: the higher card takes all, and a tie starts a war."""
        self._face_up.clear()
        self._turned_over = ()
        depth = 0
        while True:
            first, second = self._turn_up()
            if first.rank != second.rank:
                self._take_pot(0 if first.is_higher(second) else 1)
                return
            if depth > 0 and self.rules.second_tie == "return":
                self._take_back()
                return
            depth += 1
            self.wars += 1
            self._emit(Tied(depth))
            if short := self._too_short_for_war():
                self._end_short(short)
                return
            self._emit(LaidDown((self._lay_face_down(0), self._lay_face_down(1))))

    def _turn_up(self) -> tuple[Card, Card]:
        cards = (self._play_top(0), self._play_top(1))
        self._face_up.update(cards)
        self._emit(Turned(cards))
        return cards

    def _play_top(self, seat: int) -> Card:
        card = self.hands[seat].take_top()
        self.table[seat].add_bottom(card)
        return card

    def _lay_face_down(self, seat: int) -> int:
        count = min(self.rules.face_down, self.hands[seat].count - 1)  # keep one to turn up
        for _ in range(count):
            self._play_top(seat)
        return count

    def _too_short_for_war(self) -> tuple[int, ...]:
        needed = 1 if self.rules.short == "last-card" else self.rules.face_down + 1
        return tuple(seat for seat in BOTH if self.hands[seat].count < needed)

    def _end_short(self, short: tuple[int, ...]) -> None:
        """Rule 5: a seat that cannot complete a war loses, unless the rules make it a draw."""
        self._emit(RanShort(short))
        winners = BOTH if self.rules.short == "draw" else leaders(self._counts())
        if winners == BOTH:
            self._take_back()
        else:
            self._take_pot(winners[0])
        self._end(winners, "short")

    def _take_pot(self, winner: int) -> None:
        """Rule 4: winnings are shown, and go under the winner's queue."""
        if self.table[0].count + self.table[1].count > len(self._face_up):
            self._turned_over = tuple(
                tuple(card for card in pile if card not in self._face_up) for pile in self.table
            )
        order = BOTH if self.rules.pickup == "seat-order" else (winner, 1 - winner)
        pot = [card for seat in order for card in self._clear_table(seat)]
        if self.rules.pickup == "shuffled":
            self._chance.shuffle(pot)
            self._positions.clear()  # After a shuffle, the same order need not play the same way.
        for card in pot:
            self.hands[winner].add_bottom(card)
        self._biggest_pot = max(self._biggest_pot, len(pot))
        self._emit(Took(winner, len(pot)))

    def _take_back(self) -> None:
        for seat in BOTH:
            for card in self._clear_table(seat):
                self.hands[seat].add_bottom(card)
        self._emit(Returned())

    def _clear_table(self, seat: int) -> tuple[Card, ...]:
        return self.table[seat].take(self.table[seat].count)

    def _end_if_over(self) -> None:
        """Rules 5 and 7: out of cards, going round in circles, or out of rounds."""
        position = self._position()
        if not all(self.hands):
            self._end(leaders(self._counts()), "complete")
        elif position in self._positions:
            self._end(BOTH, "endless")
        elif self.round >= self.rules.rounds:
            self._end(leaders(self._counts()), "limit")
        self._positions.add(position)

    def _position(self) -> bytes:
        """The ranks in both queues, with a zero between them. Suits never matter."""
        first, second = ([card.rank for card in hand] for hand in self.hands)
        return bytes([*first, 0, *second])

    def _counts(self) -> tuple[int, int]:
        return self.hands[0].count, self.hands[1].count

    def _end(self, winners: tuple[int, ...], reason: str) -> None:
        self.result = Result(winners, self._counts(), self.round, reason)
        self._emit(Ended(self.result))
