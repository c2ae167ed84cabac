"""The rules of Go Fish. The numbers in the comments are those of docs/rules.md."""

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
WAITING_FOR = {"call": "a call of the coin", "choose": "a choice of who starts", "ask": "an ask"}
# Every possible ask, by target and rank. They are made once, as each view lists the legal ones.
ASKS = [{rank: Ask(target, rank) for rank in Rank} for target in range(max(SEAT_COUNTS))]


class GoFish:
    """One game of Go Fish for two to six seats."""

    played_piles = ()  # Cards go straight from one pile to another.

    def __init__(self, rules: Rules, deal: Deal, seed: int, pile: type[Pile] = Pile) -> None:
        self.rules = rules
        self.seats = range(len(deal.hands))
        self.hands = [Hand(pile()) for _ in self.seats]
        self.pond = pile(deal.pond)
        self.sets: list[tuple[Cards, ...]] = [() for _ in self.seats]
        self.stage: Stage = "deal"
        self.to_move: int | None = None
        self.result: Result | None = None
        self.moves: list[tuple[int, Move]] = []
        self._deal = deal
        self._seed = seed
        self._sets_left = len(deal.cards) // rules.set_size
        self._length = 0
        self._asks = [0 for _ in self.seats]
        self._hits = [0 for _ in self.seats]

    @property
    def piles(self) -> list[Pile]:
        return [*(hand.pile for hand in self.hands), self.pond]

    def start(self, emit: Callable[[Event], None]) -> None:
        """Rule 1: deal, and let each seat settle."""
        self._emit = emit
        for hand, cards in zip(self.hands, self._deal.hands, strict=True):
            for card in cards:
                hand.add(card)
        emit(Dealt(0, self.rules, self._deal.hands[0], self._counts(), len(self.pond)))
        for seat in self.seats:
            self._settle(seat, RANKS)
        if reason := self._reason_to_end():
            self._end(reason)
        elif self.rules.first == "toss":
            self.stage, self.to_move = "call", 0
        elif self.rules.first == "random":
            self._give_turn(rng_for(self._seed, "coin").choice(self.seats))
        else:
            self._give_turn(0)

    def apply(self, seat: int, move: Move) -> None:
        if self.result is not None:
            raise IllegalMove("the game is over")
        if seat != self.to_move:
            raise IllegalMove(f"it is seat {self.to_move}'s turn, not seat {seat}'s")
        if self.stage == "ask" and isinstance(move, Ask):
            move = self._checked(seat, move)
            self._ask(seat, move.target, move.rank)
        elif self.stage == "call" and isinstance(move, Call) and move.side in SIDES:
            self._toss(move.side)
        elif self.stage == "choose" and isinstance(move, Choose) and move.starter in self.seats:
            move = Choose(int(move.starter))
            self._give_turn(move.starter)
        else:
            raise IllegalMove(f"the game needs {WAITING_FOR[self.stage]}, not {move!r}")
        self.moves.append((seat, move))

    def view(self, seat: int | None) -> View:
        """An onlooker sees the table from behind seat 0, but not that seat's cards."""
        if seat is None:
            return structs.replace(self.view(0), hand=(), legal=())
        hand = self.hands[seat].pile.cards()
        legal = self._legal_asks(hand) if self.stage == "ask" and seat == self.to_move else ()
        counts, sets, pond = self._counts(), tuple(self.sets), self.pond.count
        return View(seat, self.rules, hand, legal, counts, sets, pond, self.to_move, self.stage)

    def seen_by(self, seat: int | None, event: Event) -> Event:
        """The one place where secrets are taken out of events."""
        if isinstance(event, Drew) and event.seat != seat:
            return DrewHidden(event.seat, len(event.cards), event.refill)
        if isinstance(event, Dealt):
            hand = () if seat is None else self._deal.hands[seat]
            return structs.replace(event, seat=seat or 0, hand=hand)
        return event

    def totals(self) -> Totals:
        return Totals(asks=tuple(self._asks), hits=tuple(self._hits))

    def _toss(self, call: Side) -> None:
        """Rule 3: a right call chooses who starts; after a wrong one seat 1 does."""
        coin = rng_for(self._seed, "coin").choice(SIDES)
        self._emit(Tossed(call, coin))
        if coin == call:
            self.stage = "choose"
        else:
            self._give_turn(1)

    def _legal_asks(self, hand: Cards) -> tuple[Ask, ...]:
        """Rule 4: ask another seat that has cards, for a rank that you hold."""
        asks = []
        for target in self.seats:
            if target != self.to_move and self.hands[target].pile.count:
                last_rank = None
                for card in hand:
                    if card.rank is not last_rank:
                        asks.append(ASKS[target][card.rank])
                        last_rank = card.rank
        return tuple(asks)

    def _checked(self, seat: int, ask: Ask) -> Ask:
        """Rule 4 again, to say what is wrong. A bot may give a bare number for a `Rank`."""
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
        self._length += 1
        self._asks[seat] += 1
        self._emit(Asked(seat, target, rank))
        if count := self.hands[target].count(rank):
            self._hit(seat, target, rank, 1 if self.rules.give == "one" else count)
            goes_again = True
        else:
            self._emit(Missed(seat, target, rank))
            goes_again = self._go_fish(seat, rank)
        if reason := self._reason_to_end():
            self._end(reason)
        elif not goes_again:
            self._give_turn(target if self.rules.next == "asked" else seat + 1)
        elif not self.hands[seat].pile.count:  # It has nothing left to ask with.
            self._give_turn(seat + 1)

    def _hit(self, seat: int, target: int, rank: Rank, count: int) -> None:
        """Rule 5: cards of the rank change hands; the asker settles, then the seat asked."""
        self._hits[seat] += 1
        cards = self.hands[target].take(rank, count)
        for card in cards:
            self.hands[seat].add(card)
        self._emit(Gave(seat, target, cards))
        self._settle(seat, [rank])
        self._settle(target, [])

    def _go_fish(self, seat: int, rank: Rank) -> bool:
        """Rule 6: draw a card, if there is one. True if it earns another go."""
        if not self.pond.count:
            return False
        card = self.pond.take_top()
        self.hands[seat].add(card)
        lucky = card.rank == rank and self.rules.lucky_draw == "again"
        self._emit(DrewLucky(seat, card) if lucky else Drew(seat, (card,), refill=False))
        self._settle(seat, [card.rank])
        return lucky

    def _settle(self, seat: int, new_ranks: Iterable[Rank]) -> None:
        """Rule 2: lay down any sets of the ranks that have just come, and refill an empty hand."""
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
        cards = self.pond.take(self.rules.hand_size if self.rules.refill == "hand" else 1)
        for card in cards:
            self.hands[seat].add(card)
        self._emit(Drew(seat, cards, refill=True))
        self._settle(seat, RANKS)  # lowest first, which hides the order of the pond

    def _give_turn(self, seat: int) -> None:
        """Rule 7: a seat with no cards is passed over."""
        seat %= len(self.seats)
        while not self.hands[seat].pile.count:
            seat = (seat + 1) % len(self.seats)
        self.stage, self.to_move = "ask", seat
        self._emit(TurnBegan(seat))

    def _reason_to_end(self) -> str | None:
        """Rules 8 and 9."""
        if self.rules.end == "pond" and not self.pond.count:
            return "empty-pond"
        if self._sets_left == 0:
            return "complete"
        if self.rules.refill == "none" and 0 in self._counts():
            return "empty-hand"
        return "limit" if self._length >= MAX_ASKS else None

    def _end(self, reason: str) -> None:
        scores = tuple(len(laid) for laid in self.sets)
        self.result = Result(leading_seats(scores), scores, self._length, reason)
        self.stage, self.to_move = "over", None
        self._emit(Ended(self.result))

    def _counts(self) -> tuple[int, ...]:
        return tuple([hand.pile.count for hand in self.hands])


def legal_moves(view: View) -> tuple[Move, ...]:
    """Every move of the seat whose turn it is, the toss included."""
    if view.stage == "call":
        return tuple(Call(side) for side in SIDES)
    if view.stage == "choose":
        return tuple(Choose(seat) for seat in range(len(view.counts)))
    return view.legal


def automatic_move(view: View) -> Move | None:
    """The move that a computer makes without thought. Any call is as good, and starting is best."""
    if view.stage == "ask":
        return None
    return Call("heads") if view.stage == "call" else Choose(view.seat)
