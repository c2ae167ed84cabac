"""The engine that plays War by the numbered rules in docs/rules.md."""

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
    """The engine for one game of War, for two to four seats. See `Engine` for the interface.

    Each hand is a queue: cards are played from the top, and won cards go to the bottom.
    """

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> None:
        self.rules = rules
        self.seats = range(len(deal.hands))
        self.hands = [pile_class(cards) for cards in deal.hands]
        self.played_piles = [pile_class() for _ in self.seats]
        # Each seat's separate pile of won cards, used only under the rule `pickup=pile`.
        self.winnings = [pile_class() for _ in self.seats]
        self.playing: Seats = self.seats  # The seats that are not out of the game.
        self.fighters: Seats = self.seats  # The seats that can still win the current round.
        self.round = 0
        self.wars = 0
        self.result: Result | None = None
        self._face_down: set[Card] = set()
        self._turned_over: tuple[tuple[Card, ...], ...] = ()
        self._biggest_pot = 0
        self._rng = rng_for(seed, "pickup")
        # Each arrangement of the cards in the hands seen since the last shuffle. War has no
        # choices, so if an arrangement repeats, the game would loop for ever.
        self._seen_positions = {self._position()}

    @property
    def to_move(self) -> int | None:
        """The seat to move, or None once the game is over. Seat 0 plays each round for all."""
        return 0 if self.result is None else None

    @property
    def moves(self) -> list[tuple[int, Rounds]]:
        """The moves for the game's record: a single entry that counts all the rounds played."""
        return [(0, Rounds(self.round))] if self.round else []

    @property
    def piles(self) -> list[Pile]:
        """Each seat's hand, followed by each seat's winnings under the rule `pickup=pile`."""
        if self.rules.pickup == "pile":
            return self.hands + self.winnings
        return self.hands

    def start(self, emit: Callable[[Event], None]) -> None:
        """Start the game, by sending the `Dealt` event to `emit`."""
        self._emit = emit
        emit(Dealt(self._card_counts()))

    def apply(self, seat: int, move: TurnCards) -> None:
        """Play the rounds that a move asks for, or raise `IllegalMove` and change nothing."""
        if self.result is not None:
            raise IllegalMove("the game is over")
        if seat != self.to_move or not isinstance(move, TurnCards):
            raise IllegalMove(f"the game needs seat 0 to turn the cards, not {move!r}")

        wars_before = self.wars
        for _ in range(move.rounds):
            # A round counts once, however many wars it has (Rule 7 of docs/rules.md).
            self.round += 1
            self._play_round()
            if self.result is None:
                self._end_round()
            if self.result or (move.until_war and self.wars > wars_before):
                break

    def view(self, seat: int | None) -> View:
        """Return what can be seen of the game. In War, every seat gets the same view."""
        table = tuple(
            tuple(None if card in self._face_down else card for card in pile)
            for pile in self.played_piles
        )
        watching = tuple(other for other in self.playing if other not in self.fighters)
        winnings: tuple[int, ...] = ()
        if self.rules.pickup == "pile":
            winnings = tuple(pile.count for pile in self.winnings)
        return View(
            rules=self.rules,
            counts=self._card_counts(),
            table=table,
            round=self.round,
            wars=self.wars,
            turned_over=self._turned_over,
            watching=watching,
            winnings=winnings,
        )

    def seen_by(self, seat: int | None, event: Event) -> Event:
        """Return the event unchanged, because no event in War contains a hidden card."""
        return event

    def totals(self) -> Totals:
        """Return the number of wars so far, and the most cards that were won in one round."""
        return Totals(wars=self.wars, biggest_pot=self._biggest_pot)

    def _play_round(self) -> None:
        """Play one round, including any wars (Rules 2 and 3 of docs/rules.md).

        The highest card takes all the played cards. A tie for the highest card starts a war.
        """
        self.fighters = self.playing
        self._turned_over = ()
        war_depth = 0

        highest_seats = self._turn_up()
        while len(highest_seats) > 1:
            if war_depth > 0 and self.rules.second_tie == "return":
                self._return_played_cards()
                return

            if self.rules.fighters == "tied":
                self.fighters = highest_seats
            war_depth += 1
            self.wars += 1
            self._emit(Tied(war_depth))

            able_fighters = self._able_to_fight()
            if len(able_fighters) < 2:
                self._settle_short_war()
                return

            self.fighters = able_fighters
            self._lay_face_down()
            highest_seats = self._turn_up()

        self._take_pot(highest_seats[0])

    def _turn_up(self) -> Seats:
        """Turn up a card for each seat still in the round, and return whose cards are highest."""
        cards: list[Card | None] = [None] * len(self.seats)
        for seat in self.fighters:
            cards[seat] = self._play_top(seat)
        self._emit(Turned(tuple(cards)))
        return leading_seats([card.rank if card else 0 for card in cards])

    def _play_top(self, seat: int) -> Card:
        """Move the top card of a seat's hand to the table, and return the card."""
        card = self.hands[seat].take_top()
        self.played_piles[seat].add_bottom(card)
        return card

    def _lay_face_down(self) -> None:
        """Lay face-down cards for each seat in a war, always leaving the seat a card to turn up."""
        for seat in self.fighters:
            if self.hands[seat].count <= self.rules.face_down:
                self._take_up_winnings(seat)

        laid_counts = [0 for _ in self.seats]
        for seat in self.fighters:
            laid_counts[seat] = min(self.rules.face_down, self.hands[seat].count - 1)
            for _ in range(laid_counts[seat]):
                self._face_down.add(self._play_top(seat))
        self._emit(LaidDown(tuple(laid_counts)))

    def _able_to_fight(self) -> Seats:
        """Return which of the seats in a war have enough cards for it (Rule 5 of docs/rules.md).

        If any have too few cards, emit a `RanShort` event for them.
        """
        needed = 1 if self.rules.short == "last-card" else self.rules.face_down + 1
        short_seats = tuple(seat for seat in self.fighters if self._card_count(seat) < needed)
        if short_seats:
            self._emit(RanShort(short_seats))
        return [seat for seat in self.fighters if seat not in short_seats]

    def _settle_short_war(self) -> None:
        """Decide a war when fewer than two seats have enough cards (Rule 5 of docs/rules.md).

        Of the seats in the war, the one with the most cards wins. The war is a draw if several have
        the most, or under the rule `short=draw`. If only two seats are left in the game, the result
        of the war is also the result of the game.
        """
        winners = self.fighters
        if self.rules.short != "draw":
            most_cards = max(map(self._card_count, self.fighters))
            winners = [seat for seat in self.fighters if self._card_count(seat) == most_cards]

        if len(winners) == 1:
            self._take_pot(winners[0])
        else:
            self._return_played_cards()

        if len(self.playing) == 2:
            self._end(winners, "short")

    def _take_pot(self, winner: int) -> None:
        """Turn all the played cards face up, and give them to the winner (Rule 4 of docs/rules.md).

        The cards go under the winner's hand, or onto a separate pile of winnings if the house rule
        `pickup=pile` is set.
        """
        if self._face_down:
            self._turned_over = tuple(
                tuple(card for card in pile if card in self._face_down)
                for pile in self.played_piles
            )
            self._face_down.clear()

        first_seat = 0 if self.rules.pickup == "seat-order" else winner
        pot = []
        for pile in self.played_piles[first_seat:] + self.played_piles[:first_seat]:
            while not pile.is_empty():
                pot.append(pile.take_top())
        if self.rules.pickup == "shuffled":
            self._rng.shuffle(pot)
            # A game is judged endless when the hands repeat an earlier order. A shuffle can break
            # such a loop, so forget the orders seen so far.
            self._seen_positions.clear()

        destination = self.winnings[winner] if self.rules.pickup == "pile" else self.hands[winner]
        for card in pot:
            destination.add_bottom(card)
        self._biggest_pot = max(self._biggest_pot, len(pot))
        self._emit(Took(winner, len(pot)))

    def _return_played_cards(self) -> None:
        """Put each seat's played cards back under that seat's own hand."""
        for hand, pile in zip(self.hands, self.played_piles, strict=True):
            while not pile.is_empty():
                hand.add_bottom(pile.take_top())
        self._face_down.clear()
        self._emit(Returned())

    def _take_up_winnings(self, seat: int) -> None:
        """Shuffle any winnings of a seat, and put them under its hand (Rule 4 of docs/rules.md)."""
        winnings = self.winnings[seat]
        count = winnings.count
        if not count:
            return

        winnings.shuffle(self._rng)
        hand = self.hands[seat]
        while not winnings.is_empty():
            hand.add_bottom(winnings.take_top())
        self._seen_positions.clear()
        self._emit(Reshuffled(seat, count))

    def _end_round(self) -> None:
        """Eliminate each seat that has no cards, and end the game if it is over.

        By Rules 6 and 8 of docs/rules.md, the game ends when enough seats are out, when the hands
        repeat an earlier arrangement, or at the limit on rounds.
        """
        for seat in self.playing:
            if not self._card_count(seat):
                self._put_out(seat)
        is_anyone_out = len(self.playing) < len(self.seats)
        if len(self.playing) == 1 or (is_anyone_out and self.rules.until == "first-out"):
            self._end(leading_seats(self._card_counts()), "complete")
            return

        for seat in self.playing:
            if self.hands[seat].is_empty():
                self._take_up_winnings(seat)

        position = self._position()
        if position in self._seen_positions:
            self._end(self.playing, "endless")
        elif self.round >= self.rules.rounds:
            self._end(leading_seats(self._card_counts()), "limit")
        self._seen_positions.add(position)

    def _put_out(self, seat: int) -> None:
        """Take a seat that has no cards out of the game."""
        self.playing = [other for other in self.playing if other != seat]
        # Announce that the seat is out, except with two players, when the game itself ends next.
        if len(self.seats) > 2:
            self._emit(RanOut(seat))

    def _position(self) -> bytes:
        """Return a key for the current order of all the hands, for detecting an endless game.

        The key has each card's face, and a zero after each hand. Suits never affect play.
        """
        faces = []
        for hand in self.hands:
            node = hand.head
            while node is not None:
                faces.append(node.face)
                node = node.next
            faces.append(0)
        return bytes(faces)

    def _card_count(self, seat: int) -> int:
        """Return the number of cards in a seat's hand and its pile of winnings together."""
        return self.hands[seat].count + self.winnings[seat].count

    def _card_counts(self) -> tuple[int, ...]:
        return tuple(map(self._card_count, self.seats))

    def _end(self, winners: Seats, reason: str) -> None:
        """End the game, with each seat's number of cards as its score."""
        self.result = Result(tuple(winners), self._card_counts(), self.round, reason)
        self._emit(Ended(self.result))
