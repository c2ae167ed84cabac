"""The engine that plays Go Fish by the numbered rules in docs/rules.md."""

from collections.abc import Callable, Iterable

from msgspec import structs

from cardtui.core.cards import Rank
from cardtui.core.engine import Deal, Result, Totals, leading_seats
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
from cardtui.core.rng import rng_for
from cardtui.games.gofish.hand import Hand
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Call,
    Cards,
    Choose,
    Dealt,
    Drew,
    DrewHidden,
    DrewLucky,
    Ended,
    Event,
    Gave,
    Laid,
    Missed,
    Move,
    Side,
    Stage,
    Tossed,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import MAX_ASKS, SEAT_COUNTS, Rules

RANKS = tuple(Rank)
SIDES: tuple[Side, Side] = ("heads", "tails")
# The kind of move that each stage of the game needs, as an error message describes it.
EXPECTED_MOVES = {"call": "a call of the coin", "choose": "a choice of who starts", "ask": "an ask"}
# Every possible ask, as `ASKS[target][rank]`. Building the asks once keeps each view fast to make.
ASKS = [{rank: Ask(target, rank) for rank in Rank} for target in range(max(SEAT_COUNTS))]


class GoFish:
    """The engine for one game of Go Fish, for two to six seats. See `Engine` for the interface."""

    played_piles = ()  # In Go Fish, no played cards wait on the table to be won.

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> None:
        self.rules = rules
        self.seats = range(len(deal.hands))
        self.hands = [Hand(pile_class()) for _ in self.seats]
        self.pond = pile_class(deal.pond)
        self.sets: list[tuple[Cards, ...]] = [() for _ in self.seats]
        self.stage: Stage = "deal"
        self.to_move: int | None = None
        self.result: Result | None = None
        self.moves: list[tuple[int, Move]] = []
        self._deal = deal
        self._seed = seed
        self._sets_left = len(deal.cards) // rules.set_size
        self._ask_count = 0
        self._asks_by_seat = [0 for _ in self.seats]
        self._hits_by_seat = [0 for _ in self.seats]

    @property
    def piles(self) -> list[Pile]:
        """Each seat's hand, followed by the pond."""
        return [*(hand.pile for hand in self.hands), self.pond]

    def start(self, emit: Callable[[Event], None]) -> None:
        """Deal the hands, lay down any sets, and begin play (Rule 1 of docs/rules.md)."""
        self._emit = emit
        for hand, cards in zip(self.hands, self._deal.hands, strict=True):
            for card in cards:
                hand.add(card)
        # Send one `Dealt` event, with seat 0's hand. `seen_by` later makes each other seat a copy
        # that holds that seat's own hand instead.
        emit(Dealt(0, self.rules, self._deal.hands[0], self._hand_sizes(), len(self.pond)))

        for seat in self.seats:
            self._settle(seat, RANKS)

        if reason := self._reason_to_end():
            self._end(reason)
        elif self.rules.first == "toss":
            self.stage = "call"
            self.to_move = 0
        elif self.rules.first == "random":
            self._give_turn(rng_for(self._seed, "coin").choice(self.seats))
        else:
            self._give_turn(0)

    def apply(self, seat: int, move: Move) -> None:
        """Make a move for a seat, or raise `IllegalMove` and change nothing."""
        if self.result is not None:
            raise IllegalMove("the game is over")
        if seat != self.to_move:
            raise IllegalMove(f"it is seat {self.to_move}'s turn, not seat {seat}'s")

        if self.stage == "ask" and isinstance(move, Ask):
            move = self._validate_ask(seat, move)
            self._ask(seat, move.target, move.rank)
        elif self.stage == "call" and isinstance(move, Call) and move.side in SIDES:
            self._toss(move.side)
        elif self.stage == "choose" and isinstance(move, Choose) and move.starter in self.seats:
            move = Choose(int(move.starter))
            self._give_turn(move.starter)
        else:
            raise IllegalMove(f"the game needs {EXPECTED_MOVES[self.stage]}, not {move!r}")
        self.moves.append((seat, move))

    def view(self, seat: int | None) -> View:
        """Return what a seat can see. A spectator (None) gets seat 0's view without its cards."""
        if seat is None:
            return structs.replace(self.view(0), hand=(), legal=())

        hand = self.hands[seat].pile.cards()
        legal = self._legal_asks(hand) if self.stage == "ask" and seat == self.to_move else ()
        counts = self._hand_sizes()
        sets = tuple(self.sets)
        pond = self.pond.count
        return View(seat, self.rules, hand, legal, counts, sets, pond, self.to_move, self.stage)

    def seen_by(self, seat: int | None, event: Event) -> Event:
        """Return the event without any cards that the given seat is not allowed to see.

        This method is the only place where Go Fish removes secret cards from events.
        """
        if isinstance(event, Drew) and event.seat != seat:
            return DrewHidden(event.seat, len(event.cards), event.refill)
        if isinstance(event, Dealt):
            if seat is None:
                return structs.replace(event, seat=0, hand=())
            return structs.replace(event, seat=seat, hand=self._deal.hands[seat])
        return event

    def totals(self) -> Totals:
        """Return how many asks each seat has made, and how many of those asks were hits."""
        return Totals(asks=tuple(self._asks_by_seat), hits=tuple(self._hits_by_seat))

    def _toss(self, call: Side) -> None:
        """Toss the coin, which seat 0 has called as heads or tails (Rule 3 of docs/rules.md).

        If seat 0 guessed right, it chooses who starts. Otherwise, seat 1 starts.
        """
        coin = rng_for(self._seed, "coin").choice(SIDES)
        self._emit(Tossed(call, coin))
        if coin == call:
            self.stage = "choose"
        else:
            self._give_turn(1)

    def _legal_asks(self, hand: Cards) -> tuple[Ask, ...]:
        """Return the asks that the seat to move may make with this hand (Rule 4 of docs/rules.md).

        A seat may ask any other seat that has cards, for any rank in its own hand.
        """
        asks = []
        for target in self.seats:
            if target != self.to_move and self.hands[target].pile.count:
                # The hand is sorted by rank, so skipping repeated ranks gives one ask for each.
                previous_rank = None
                for card in hand:
                    if card.rank is not previous_rank:
                        asks.append(ASKS[target][card.rank])
                        previous_rank = card.rank
        return tuple(asks)

    def _validate_ask(self, seat: int, ask: Ask) -> Ask:
        """Return the ask, or raise `IllegalMove` to say how it breaks Rule 4 of docs/rules.md.

        A bot may give the rank as a plain number. The returned ask always has a real `Rank`.
        """
        if not isinstance(ask.target, int) or ask.target == seat or ask.target not in self.seats:
            raise IllegalMove(f"seat {seat} cannot ask seat {ask.target!r}")
        if not self.hands[ask.target].pile.count:
            raise IllegalMove(f"seat {ask.target} has no cards")
        if not isinstance(ask.rank, int) or ask.rank not in ASKS[ask.target]:
            raise IllegalMove(f"{ask.rank!r} is not a rank")
        if not self.hands[seat].count(ask.rank):
            raise IllegalMove(f"seat {seat} holds no {Rank(ask.rank).plural}")
        return ASKS[ask.target][ask.rank]

    def _ask(self, seat: int, target: int, rank: Rank) -> None:
        """Play a legal ask, and then end the game, pass the turn or let the asker go again."""
        self._ask_count += 1
        self._asks_by_seat[seat] += 1
        self._emit(Asked(seat, target, rank))

        if held_count := self.hands[target].count(rank):
            self._hit(seat, target, rank, 1 if self.rules.give == "one" else held_count)
            goes_again = True
        else:
            self._emit(Missed(seat, target, rank))
            goes_again = self._go_fish(seat, rank)

        if reason := self._reason_to_end():
            self._end(reason)
        elif not goes_again:
            self._give_turn(target if self.rules.next == "asked" else seat + 1)
        elif not self.hands[seat].pile.count:
            # The asker earned another go, but has no cards left, so the turn passes to the next
            # seat.
            self._give_turn(seat + 1)

    def _hit(self, seat: int, target: int, rank: Rank, count: int) -> None:
        """Move `count` cards of a rank from the target's hand to the asker's hand.

        The asker then lays down any sets. If both hands are now empty, the asker draws new cards
        from the pond before the target does (Rule 5 of docs/rules.md).
        """
        self._hits_by_seat[seat] += 1
        cards = self.hands[target].take(rank, count)
        for card in cards:
            self.hands[seat].add(card)
        self._emit(Gave(seat, target, cards))
        self._settle(seat, [rank])
        self._settle(target, [])

    def _go_fish(self, seat: int, rank: Rank) -> bool:
        """Draw a card after a miss, if the pond has any (Rule 6 of docs/rules.md).

        Return whether the drawn card earns the seat another go.
        """
        if not self.pond.count:
            return False
        card = self.pond.take_top()
        self.hands[seat].add(card)
        is_lucky = card.rank == rank and self.rules.lucky_draw == "again"
        self._emit(DrewLucky(seat, card) if is_lucky else Drew(seat, (card,), refill=False))
        self._settle(seat, [card.rank])
        return is_lucky

    def _settle(self, seat: int, new_ranks: Iterable[Rank]) -> None:
        """Lay down a seat's complete sets, and refill its hand if empty (Rule 2 of docs/rules.md).

        Only `new_ranks`, the ranks that the seat may just have gained, are checked for sets.
        """
        hand = self.hands[seat]
        for rank in new_ranks:
            while hand.count(rank) >= self.rules.set_size:
                self._lay_set(seat, hand.take(rank, self.rules.set_size))
        if not hand.pile.count and self.pond.count and self.rules.refill != "none":
            self._refill(seat)

    def _lay_set(self, seat: int, cards: Cards) -> None:
        self.sets[seat] += (cards,)
        self._sets_left -= 1
        self._emit(Laid(seat, cards))

    def _refill(self, seat: int) -> None:
        """Draw new cards from the pond into a seat's empty hand, and lay down any sets."""
        cards = self.pond.take(self.rules.hand_size if self.rules.refill == "hand" else 1)
        for card in cards:
            self.hands[seat].add(card)
        self._emit(Drew(seat, cards, refill=True))
        # Lay sets lowest rank first, so that their order does not reveal the order of the draw.
        self._settle(seat, RANKS)

    def _give_turn(self, seat: int) -> None:
        """Give the turn to a seat, or to the next seat that has cards (Rule 7 of docs/rules.md)."""
        seat %= len(self.seats)
        while not self.hands[seat].pile.count:
            seat = (seat + 1) % len(self.seats)
        self.stage = "ask"
        self.to_move = seat
        self._emit(TurnBegan(seat))

    def _reason_to_end(self) -> str | None:
        """Return why the game must end now, or None to play on (Rules 8 and 9 of docs/rules.md)."""
        if self.rules.end == "pond" and not self.pond.count:
            return "empty-pond"
        if self._sets_left == 0:
            return "complete"
        if self.rules.refill == "none" and 0 in self._hand_sizes():
            return "empty-hand"
        if self._ask_count >= MAX_ASKS:
            return "limit"
        return None

    def _end(self, reason: str) -> None:
        """End the game, with the win going to the seats that have laid the most sets."""
        scores = tuple(len(seat_sets) for seat_sets in self.sets)
        self.result = Result(leading_seats(scores), scores, self._ask_count, reason)
        self.stage = "over"
        self.to_move = None
        self._emit(Ended(self.result))

    def _hand_sizes(self) -> tuple[int, ...]:
        return tuple([hand.pile.count for hand in self.hands])


def legal_moves(view: View) -> tuple[Move, ...]:
    """Return every legal move, including those of the coin toss, for a seat that must move."""
    if view.stage == "call":
        return tuple(Call(side) for side in SIDES)
    if view.stage == "choose":
        return tuple(Choose(seat) for seat in range(len(view.counts)))
    return view.legal


def automatic_move(view: View) -> Move | None:
    """Return a computer player's move in the coin toss, or None when a bot must choose an ask.

    A computer always calls heads, as either call is as good. It always chooses itself to start,
    as starting is best.
    """
    if view.stage == "ask":
        return None
    return Call("heads") if view.stage == "call" else Choose(view.seat)
