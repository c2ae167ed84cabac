"""The rules of Go Fish. The numbers in the comments are those of docs/rules.md."""

from collections.abc import Callable, Iterable
from operator import itemgetter

from msgspec import structs

from cardtui.core.audience import nobody
from cardtui.core.cards import DECK, Rank
from cardtui.core.chance import stream
from cardtui.core.contract import Deal, Result, Totals, leaders
from cardtui.core.errors import IllegalMove
from cardtui.core.pile import Pile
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
from cardtui.games.gofish.rules import MOST_ASKS, SEATS, Rules

RANKS = tuple(Rank)
SIDES: tuple[Side, Side] = ("heads", "tails")
WAITING_FOR = {"call": "a call of the coin", "choose": "a choice of who starts", "ask": "an ask"}
# Every possible ask, made once, because a view lists the legal ones on every move.
ASKS = [{rank: Ask(target, rank) for rank in RANKS} for target in range(SEATS[-1])]


class GoFish:
    """One game of Go Fish for two to six seats."""

    def __init__(self, rules: Rules, deal: Deal, seed: int) -> None:
        self.rules = rules
        self.seats = range(len(deal.hands))
        self.hands = [Hand() for _ in self.seats]
        self.pond = Pile(deal.pond)
        self.sets: tuple[tuple[Cards, ...], ...] = ((),) * len(self.seats)
        self.stage: Stage = "deal"
        self.to_move: int | None = None
        self.result: Result | None = None
        self.moves: list[tuple[int, Move]] = []
        self._deal = deal
        self._seed = seed
        self._others = [[other for other in self.seats if other != seat] for seat in self.seats]
        self._sets_left = len(DECK) // rules.set_size
        self._length = 0
        self._asks = [0] * len(self.seats)
        self._hits = [0] * len(self.seats)

    def start(self, tell: Callable[[Event], None]) -> None:
        """Rule 1: deal, and let each seat settle."""
        self._tell = tell
        self._heard = tell is not nobody  # The commonest events are not made for nobody.
        for seat, cards in enumerate(self._deal.hands):
            for card in cards:
                self.hands[seat].pick_up(card)
        counts = tuple([hand.count for hand in self.hands])
        tell(Dealt(0, self.rules, self._deal.hands[0], counts, self.pond.count))
        for seat in self.seats:
            self._settle(seat, RANKS)
        if self._end_if_over():
            return
        if self.rules.first == "toss":
            self.stage, self.to_move = "call", 0
        elif self.rules.first == "random":
            self._give_turn(stream(self._seed, "coin").choice(self.seats))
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

    def view(self, seat: int) -> View:
        hand, turn = self.hands[seat], self.to_move
        counts: tuple[int, ...] = ()
        for pile in self.hands:
            counts += (pile.count,)
        legal: tuple[Ask, ...] = ()
        if seat == turn and self.stage == "ask" and hand.count:  # It may be empty in mid-move.
            for target in self._others[seat]:
                if counts[target]:
                    asks = itemgetter(*hand.ranks)(ASKS[target])  # twice as fast as a loop
                    legal += asks if len(hand.ranks) > 1 else (asks,)
        cards, pond = hand.cards(), self.pond.count
        return View(seat, self.rules, cards, legal, counts, self.sets, pond, turn, self.stage)

    def seen_by(self, seat: int, event: Event) -> Event:
        """The one place where secrets are taken out of events."""
        if isinstance(event, Drew) and event.seat != seat:
            return DrewHidden(event.seat, len(event.cards), event.refill)
        if isinstance(event, Dealt):
            return structs.replace(event, seat=seat, hand=self._deal.hands[seat])
        return event

    def totals(self) -> Totals:
        return Totals(asks=tuple(self._asks), hits=tuple(self._hits))

    def _toss(self, call: Side) -> None:
        """Rule 3: a right call chooses who starts; after a wrong one seat 1 does."""
        coin = stream(self._seed, "coin").choice(SIDES)
        self._tell(Tossed(call, coin))
        if coin == call:
            self.stage = "choose"
        else:
            self._give_turn(1)

    def _checked(self, seat: int, ask: Ask) -> Ask:
        """Rule 4: ask a seat that has cards, for a rank that you hold."""
        target, rank = ask.target, ask.rank
        if not isinstance(target, int) or target not in self._others[seat]:
            raise IllegalMove(f"seat {seat} cannot ask seat {target!r}")
        if not self.hands[target].count:
            raise IllegalMove(f"seat {target} has no cards")
        if type(rank) is not Rank and (type(rank) is not int or rank not in RANKS):
            raise IllegalMove(f"{rank!r} is not a rank")
        if not self.hands[seat].held[rank]:
            raise IllegalMove(f"seat {seat} holds no {Rank(rank).plural}")
        return ASKS[target][rank]  # with a real Rank in it, even if a bot gave a bare number

    def _ask(self, seat: int, target: int, rank: Rank) -> None:
        self._length += 1
        self._asks[seat] += 1
        if self._heard:
            self._tell(Asked(seat, target, rank))
        if self.hands[target].held[rank]:
            self._hit(seat, target, rank)
            again = True
        else:
            if self._heard:
                self._tell(Missed(seat, target, rank))
            again = self._fish(seat, rank)
        if self._end_if_over():
            return
        if not again:
            self._give_turn(target if self.rules.next == "asked" else seat + 1)
        elif not self.hands[seat].count:  # It would go again, but has nothing left to ask with.
            self._give_turn(seat + 1)

    def _hit(self, seat: int, target: int, rank: Rank) -> None:
        """Rule 5: all cards of the rank change hands; the asker settles, then the seat asked."""
        self._hits[seat] += 1
        cards = self.hands[target].show(rank, self.hands[target].held[rank])
        for card in cards:
            self.hands[seat].pick_up(card)
        if self._heard:
            self._tell(Gave(seat, target, cards))
        self._settle(seat, (rank,))
        if not self.hands[target].count:
            self._settle(target, ())

    def _fish(self, seat: int, rank: Rank) -> bool:
        """Rule 6: draw a card, if there is one. True if it earns another go."""
        if not self.pond.count:
            return False
        hand, card = self.hands[seat], self.pond.take_top()
        hand.pick_up(card)
        lucky = card.rank is rank and self.rules.lucky_draw == "again"
        if self._heard:
            self._tell(DrewLucky(seat, card) if lucky else Drew(seat, (card,), False))
        if hand.held[card.rank] >= self.rules.set_size:
            self._settle(seat, (card.rank,))
        return lucky

    def _settle(self, seat: int, arrived: Iterable[Rank]) -> None:
        """Rule 2: lay down sets, and refill for as long as that leaves the hand empty.

        Only a rank that has just `arrived` can have become a set.
        """
        hand = self.hands[seat]
        for rank in arrived:
            while hand.held[rank] >= self.rules.set_size:
                self._lay_set(seat, rank)
        if not hand.count and self.pond.count and self.rules.refill != "none":
            cards = self.pond.take(self.rules.hand_size if self.rules.refill == "hand" else 1)
            for card in cards:
                hand.pick_up(card)
            self._tell(Drew(seat, cards, True))
            self._settle(seat, RANKS)  # lowest first, which hides the order of the pond

    def _lay_set(self, seat: int, rank: Rank) -> None:
        cards = self.hands[seat].show(rank, self.rules.set_size)
        sets = list(self.sets)
        sets[seat] += (cards,)
        self.sets = tuple(sets)
        self._sets_left -= 1
        if self._heard:
            self._tell(Laid(seat, cards))

    def _give_turn(self, seat: int) -> None:
        """Rule 7: a seat with no cards is passed over."""
        hands = self.hands
        seat %= len(hands)
        while not hands[seat].count:
            seat = (seat + 1) % len(hands)
        self.stage, self.to_move = "ask", seat
        if self._heard:
            self._tell(TurnBegan(seat))

    def _end_if_over(self) -> bool:
        """Rules 8 and 9."""
        if not self._sets_left:
            reason = "complete"
        elif self.rules.refill == "none" and not all(self.hands):
            reason = "empty-hand"
        elif self._length >= MOST_ASKS:
            reason = "limit"
        else:
            return False
        scores = tuple([len(laid) for laid in self.sets])
        self.result = Result(leaders(scores), scores, self._length, reason)
        self.stage, self.to_move = "over", None
        self._tell(Ended(self.result))
        return True
