"""The rules of War. The numbers in the comments are those of docs/rules.md."""

from collections.abc import Callable, Sequence

from cardtui.core.cards import Card
from cardtui.core.engine import Deal, Result, Totals, leading_seats
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for
from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanOut,
    RanShort,
    Reshuffled,
    Returned,
    Rounds,
    Tied,
    Took,
    TurnCards,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules

Seats = Sequence[int]


class War:
    """One game of War for two to four seats.

    Each hand is a queue: cards leave by the top and return by the bottom.
    """

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile: type[Pile] = Pile) -> None:
        self.rules = rules
        self.seats = range(len(deal.hands))
        self.hands = [pile(cards) for cards in deal.hands]
        self.played_piles = [pile() for _ in self.seats]
        self.winnings = [pile() for _ in self.seats]  # which only `pickup=pile` uses
        self.playing: Seats = self.seats  # those that are not out
        self.fighters: Seats = self.seats  # those that can still win this round
        self.round = 0
        self.wars = 0
        self.result: Result | None = None
        self._face_down: set[Card] = set()
        self._turned_over: tuple[tuple[Card, ...], ...] = ()
        self._biggest_pot = 0
        self._chance = rng_for(seed, "pickup")
        self._positions = {self._position()}

    @property
    def to_move(self) -> int | None:
        """Nobody has a choice to make, so seat 0 turns the cards for all."""
        return 0 if self.result is None else None

    @property
    def moves(self) -> list[tuple[int, Rounds]]:
        return [(0, Rounds(self.round))] if self.round else []

    @property
    def piles(self) -> list[Pile]:
        return self.hands + self.winnings if self.rules.pickup == "pile" else self.hands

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
            self.round += 1  # Rule 7: a round counts once, however it goes.
            self._play_round()
            if self.result is None:
                self._end_round()
            if self.result or (move.until_war and self.wars > wars_before):
                break

    def view(self, seat: int | None) -> View:
        table = tuple(
            tuple(None if card in self._face_down else card for card in pile)
            for pile in self.played_piles
        )
        watching = tuple(other for other in self.playing if other not in self.fighters)
        winnings = tuple(pile.count for pile in self.piles[len(self.hands) :])
        counts, won = self._counts(), self._turned_over
        return View(self.rules, counts, table, self.round, self.wars, won, watching, winnings)

    def seen_by(self, seat: int | None, event: Event) -> Event:
        return event  # No event holds a face-down card.

    def totals(self) -> Totals:
        return Totals(wars=self.wars, biggest_pot=self._biggest_pot)

    def _play_round(self) -> None:
        """Rules 2 and 3: the highest card takes all, and a tie for it starts a war."""
        self.fighters, self._turned_over, depth = self.playing, (), 0
        while len(highest := self._turn_up()) > 1:
            if depth > 0 and self.rules.second_tie == "return":
                self._take_back()
                return
            if self.rules.fighters == "tied":
                self.fighters = highest
            depth += 1
            self.wars += 1
            self._emit(Tied(depth))
            able = self._able_to_fight()
            if len(able) < 2:
                self._settle_short_war()
                return
            self.fighters = able
            self._lay_face_down()
        self._take_pot(highest[0])

    def _turn_up(self) -> Seats:
        """Each fighter turns up a card. Returns the seats whose card is highest."""
        cards: list[Card | None] = [None] * len(self.seats)
        for seat in self.fighters:
            cards[seat] = self._play_top(seat)
        self._emit(Turned(tuple(cards)))
        return leading_seats([card.rank if card else 0 for card in cards])

    def _play_top(self, seat: int) -> Card:
        card = self.hands[seat].take_top()
        self.played_piles[seat].add_bottom(card)
        return card

    def _lay_face_down(self) -> None:
        for seat in self.fighters:
            if self.hands[seat].count <= self.rules.face_down:
                self._take_up_winnings(seat)
        laid = [0 for _ in self.seats]
        for seat in self.fighters:
            laid[seat] = min(self.rules.face_down, self.hands[seat].count - 1)  # one is to turn up
            for _ in range(laid[seat]):
                self._face_down.add(self._play_top(seat))
        self._emit(LaidDown(tuple(laid)))

    def _able_to_fight(self) -> Seats:
        """Rule 5: a fighter who cannot complete the war drops out of it."""
        needed = 1 if self.rules.short == "last-card" else self.rules.face_down + 1
        if short := tuple(seat for seat in self.fighters if self._count(seat) < needed):
            self._emit(RanShort(short))
        return [seat for seat in self.fighters if seat not in short]

    def _settle_short_war(self) -> None:
        """Rule 5: the fighter with most cards wins the war and, if only two play, the game."""
        winners = self.fighters
        if self.rules.short != "draw":
            most = max(map(self._count, self.fighters))
            winners = [seat for seat in self.fighters if self._count(seat) == most]
        if len(winners) == 1:
            self._take_pot(winners[0])
        else:
            self._take_back()
        if len(self.playing) == 2:
            self._end(winners, "short")

    def _take_pot(self, winner: int) -> None:
        """Rule 4: winnings are shown, and go under the winner's queue or on a pile of their own."""
        if self._face_down:
            self._turned_over = tuple(
                tuple(card for card in pile if card in self._face_down)
                for pile in self.played_piles
            )
            self._face_down.clear()
        first = 0 if self.rules.pickup == "seat-order" else winner
        pot = []
        for pile in self.played_piles[first:] + self.played_piles[:first]:
            while not pile.is_empty():
                pot.append(pile.take_top())
        if self.rules.pickup == "shuffled":
            self._chance.shuffle(pot)
            self._positions.clear()  # After a shuffle, the same order need not play the same way.
        home = self.winnings[winner] if self.rules.pickup == "pile" else self.hands[winner]
        for card in pot:
            home.add_bottom(card)
        self._biggest_pot = max(self._biggest_pot, len(pot))
        self._emit(Took(winner, len(pot)))

    def _take_back(self) -> None:
        for hand, pile in zip(self.hands, self.played_piles, strict=True):
            while not pile.is_empty():
                hand.add_bottom(pile.take_top())
        self._face_down.clear()
        self._emit(Returned())

    def _take_up_winnings(self, seat: int) -> None:
        """Rule 4: a hand that is running out gets its pile of winnings, shuffled."""
        hand, pile = self.hands[seat], self.winnings[seat]
        if count := pile.count:
            pile.shuffle(self._chance)
            while not pile.is_empty():
                hand.add_bottom(pile.take_top())
            self._positions.clear()
            self._emit(Reshuffled(seat, count))

    def _end_round(self) -> None:
        """Rules 6 and 8: out of cards, going round in circles, or out of rounds."""
        for seat in self.playing:
            if not self._count(seat):
                self._put_out(seat)
        is_anyone_out = len(self.playing) < len(self.seats)
        if len(self.playing) == 1 or (is_anyone_out and self.rules.until == "first-out"):
            self._end(leading_seats(self._counts()), "complete")
            return
        for seat in self.playing:
            if self.hands[seat].is_empty():
                self._take_up_winnings(seat)
        if (position := self._position()) in self._positions:
            self._end(self.playing, "endless")
        elif self.round >= self.rules.rounds:
            self._end(leading_seats(self._counts()), "limit")
        self._positions.add(position)

    def _put_out(self, seat: int) -> None:
        self.playing = [other for other in self.playing if other != seat]
        if len(self.seats) > 2:  # With two, the end of the game says as much.
            self._emit(RanOut(seat))

    def _position(self) -> bytes:
        """The faces in each queue, with a zero after each. Suits never matter."""
        faces = []
        for hand in self.hands:
            node = hand.head
            while node is not None:
                faces.append(node.face)
                node = node.next
            faces.append(0)
        return bytes(faces)

    def _count(self, seat: int) -> int:
        return self.hands[seat].count + self.winnings[seat].count

    def _counts(self) -> tuple[int, ...]:
        return tuple(map(self._count, self.seats))

    def _end(self, winners: Seats, reason: str) -> None:
        self.result = Result(tuple(winners), self._counts(), self.round, reason)
        self._emit(Ended(self.result))
