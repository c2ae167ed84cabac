"""The engine that plays Old Maid. The rule numbers are those of docs/rules.md."""

from collections.abc import Iterable

from cardtui.core.cards import Card, Rank
from cardtui.core.engine import Deal, Result
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for
from cardtui.games.base.turn_engine import TurnEngine, remove_card
from cardtui.games.old_maid.model import Dealt, Event, Move, Paired, RanOut, Rules, Take, Took, View


def sort_by_rank(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return some cards with the lowest rank first, and each rank in suit order."""
    return tuple(sorted(cards, key=lambda card: (card.rank, card.suit)))


def find_pairs(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards that make pairs, lowest rank first and each pair in suit order.

    Of three cards of one rank, the first two make the pair.
    """
    unmatched: dict[Rank, Card] = {}
    paired: list[Card] = []
    for card in cards:
        if card.rank in unmatched:
            paired.append(unmatched.pop(card.rank))
            paired.append(card)
        else:
            unmatched[card.rank] = card
    return sort_by_rank(paired)


class OldMaid(TurnEngine[Move]):
    """The engine for one game of Old Maid."""

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile]) -> None:
        super().__init__(len(deal.hands))
        self.rules = rules
        self.hands = [pile_class(cards) for cards in deal.hands]
        self.laid = pile_class()
        self.finishers: list[int] = []
        self.giver: int | None = None
        self.offer: list[Card] = []  # The giver's cards, in the order that they are offered.
        self.rng = rng_for(seed, "offer")

    @property
    def piles(self) -> list[Pile]:
        return [*self.hands, self.laid]

    def begin(self) -> None:
        self.emit(Dealt())
        for seat in range(len(self.hands)):
            self._lay_pairs(seat)
            self._finish_if_empty(seat)
        self._continue_from(0)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return tuple(Take(position) for position in range(len(self.offer)))

    def make_move(self, seat: int, move: Move) -> None:
        giver = self._previous_holder(seat)
        card = self.offer[move.position]
        self.giver = None
        self.offer = []

        remove_card(self.hands[giver], card)
        self.hands[seat].add_bottom(card)
        self.emit(Took(seat, giver, card))

        # Rule 5: the giver runs out before the taker can.
        self._finish_if_empty(giver)
        self._lay_pairs(seat)
        self._finish_if_empty(seat)
        self._continue_from(seat + 1)

    def view(self, seat: int | None) -> View:
        hand: tuple[Card, ...] = ()
        if seat is not None:
            hand = self.hands[seat].cards()
        return View(
            seat=seat or 0,
            rules=self.rules,
            hand=hand,
            legal=self.moves_open_to(seat),
            counts=tuple(pile.count for pile in self.hands),
            turn=self.to_move,
            giver=self.giver,
            laid=self.laid.cards(),
            finishers=tuple(self.finishers),
        )

    def seen_by(self, seat: int | None, event: Event) -> Event:
        if isinstance(event, Took) and seat not in (event.seat, event.giver):
            return Took(event.seat, event.giver, None)
        return event

    def _lay_pairs(self, seat: int) -> None:
        """Lay down every pair in a seat's hand (rule 2)."""
        cards = find_pairs(self.hands[seat].cards())
        if not cards:
            return
        for card in cards:
            remove_card(self.hands[seat], card)
            self.laid.add_bottom(card)
        self.emit(Paired(seat, cards))

    def _finish_if_empty(self, seat: int) -> None:
        """Give a seat the next place if it has no cards (rule 5)."""
        if self.hands[seat].is_empty():
            self.finishers.append(seat)
            self.emit(RanOut(seat, place=len(self.finishers)))

    def _continue_from(self, first_seat: int) -> None:
        """Give the turn to the first seat with cards, from `first_seat` on, or end the game."""
        holders = self._holders_from(first_seat)
        if len(holders) == 1:
            self._end_game(old_maid=holders[0])
            return

        taker = holders[0]
        self.giver = self._previous_holder(taker)
        self.offer = list(self.hands[self.giver].cards())
        self.rng.shuffle(self.offer)  # Rule 4.
        self.give_turn(taker)

    def _holders_from(self, first_seat: int) -> list[int]:
        """Return the seats that have cards, going once round the table from `first_seat`."""
        holders = []
        for step in range(len(self.hands)):
            seat = (first_seat + step) % len(self.hands)
            if not self.hands[seat].is_empty():
                holders.append(seat)
        return holders

    def _previous_holder(self, seat: int) -> int:
        """Return the nearest seat before `seat` that has cards (rule 3)."""
        return self._holders_from(seat)[-1]

    def _end_game(self, old_maid: int) -> None:
        """End the game, with each seat's place as its score (rule 6)."""
        order = [*self.finishers, old_maid]
        places = tuple(order.index(seat) + 1 for seat in range(len(self.hands)))
        self.end(Result((order[0],), places, length=len(self.moves), reason="complete"))
