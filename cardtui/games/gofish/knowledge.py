"""What a perfect memory knows for certain about every hand, whatever the players' style."""

from typing import Literal, NamedTuple

from cardtui.core.cards import Rank, Suit
from cardtui.games.gofish.model import (
    Asked,
    Dealt,
    Drew,
    DrewHidden,
    DrewLucky,
    Event,
    Gave,
    Laid,
    Missed,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import Rules

RANKS = tuple(Rank)
COPIES = len(Suit)
ANY_RANK = frozenset(RANKS)


class Clue(NamedTuple):
    """The last time that a hand showed a rank, or showed that it had none."""

    kind: Literal["asked", "took", "fished", "denied", "gave", "laid"]
    turn: int


class Hand:
    """One hand as the whole table knows it.

    `shown` counts the cards whose rank has been given away. `hidden` has the rest, oldest first,
    each as the ranks that it may still be: "Go Fish" rules a rank out for the cards held then,
    but not for those drawn later.
    """

    def __init__(self, cards: int) -> None:
        self.shown = dict.fromkeys(RANKS, 0)
        self.hidden = [ANY_RANK] * cards
        self.clues: dict[Rank, Clue] = {}
        self.settled = False  # until it is, the hand may hold a set that is about to go down

    def rule_out(self, rank: Rank) -> None:
        self.hidden = [card - {rank} if rank in card else card for card in self.hidden]

    def show(self, rank: Rank, count: int) -> None:
        """The hand turns out to hold at least this many of a rank."""
        while self.shown[rank] < count:
            self._unhide(rank)
            self.shown[rank] += 1

    def lose(self, rank: Rank, count: int) -> None:
        self.show(rank, count)
        self.shown[rank] -= count

    def _unhide(self, rank: Rank) -> None:
        """One hidden card was this rank, but which? Keep every answer possible."""
        cards = self.hidden
        places = [place for place, card in enumerate(cards) if rank in card]
        first, last = places[0], places[-1]
        cards[first : last + 1] = [cards[at] | cards[at + 1] for at in range(first, last)]


class Knowledge:
    """The public story of a game. A seat's own cards are added from its view, by `Facts`."""

    def __init__(self) -> None:
        self.rules = Rules()
        self.hands: list[Hand] = []
        self.in_play = dict.fromkeys(RANKS, COPIES)  # cards of each rank not yet laid down
        self.turn = 0
        self._wanted = Rank.TWO  # the rank of the latest ask
        self._fished = False  # whether the last cards to arrive were the one card after a miss

    def observe(self, event: Event) -> None:
        match event:
            case TurnBegan():
                self.turn += 1
                self._settle()
            case Asked(seat, _, rank):
                self._wanted = rank
                self.hands[seat].show(rank, 1)
                self.hands[seat].clues[rank] = Clue("asked", self.turn)
                self._settle()
            case Missed(_, target, rank):
                self.hands[target].rule_out(rank)
                self.hands[target].clues[rank] = Clue("denied", self.turn)
            case Gave(seat, target, cards):
                self.hands[target].lose(self._wanted, len(cards))
                self.hands[target].rule_out(self._wanted)
                self.hands[target].clues[self._wanted] = Clue("gave", self.turn)
                self._gain(seat, len(cards), Clue("took", self.turn))
            case DrewLucky(seat):
                self._gain(seat, 1, Clue("fished", self.turn))
            case DrewHidden(seat, count, refill):
                self._draw(seat, count, refill)
            case Drew(seat, cards, refill):
                self._draw(seat, len(cards), refill)
            case Laid(seat, cards):
                self._lay(self.hands[seat], cards[0].rank)
            case Dealt(rules=rules, counts=counts):
                self.rules = rules
                self.hands = [Hand(count) for count in counts]

    def _settle(self) -> None:
        """Every set is down by now, so no hidden card completes one."""
        nearly = self.rules.set_size - 1
        for hand in self.hands:
            hand.settled = True
            for rank, count in hand.shown.items():
                if count == nearly:
                    hand.rule_out(rank)

    def _gain(self, seat: int, count: int, clue: Clue) -> None:
        hand = self.hands[seat]
        hand.shown[self._wanted] += count
        hand.clues[self._wanted] = clue
        hand.settled = self._fished = False

    def _draw(self, seat: int, count: int, refill: bool) -> None:
        unlucky = not refill and self.rules.lucky_draw == "again"
        self.hands[seat].hidden += [ANY_RANK - {self._wanted} if unlucky else ANY_RANK] * count
        self.hands[seat].settled = False
        self._fished = not refill

    def _lay(self, hand: Hand, rank: Rank) -> None:
        if self._fished:  # The card just drawn made the set, so the hand has no more of the rank.
            hand.hidden.pop()
            hand.lose(rank, self.rules.set_size - 1)
            hand.rule_out(rank)
        else:
            hand.lose(rank, self.rules.set_size)
        hand.clues[rank] = Clue("laid", self.turn)
        self.in_play[rank] -= self.rules.set_size


class Facts:
    """What one seat can deduce right now, by counting cards.

    `loose[rank]` is how many cards of a rank it cannot place. Of those, another seat holds at
    least `least[seat][rank]` and at most `most[seat][rank]`, beside the ones that it has shown.
    """

    def __init__(self, knowledge: Knowledge, view: View, settled: bool = True) -> None:
        self.held = dict.fromkeys(RANKS, 0)
        for card in view.hand:
            self.held[card.rank] += 1
        self.others = {
            seat: hand
            for seat, hand in enumerate(knowledge.hands)
            if seat != view.seat and view.counts[seat]
        }
        self.loose = {rank: count - self.held[rank] for rank, count in knowledge.in_play.items()}
        for hand in self.others.values():
            for rank, count in hand.shown.items():
                self.loose[rank] -= count
        self.most = {
            seat: self._room(hand, view.rules.set_size - 1 if settled or hand.settled else COPIES)
            for seat, hand in self.others.items()
        }
        self.least = {seat: self._forced(seat, view.pond) for seat in self.others}

    def at_least(self, seat: int, rank: Rank) -> int:
        return self.others[seat].shown[rank] + self.least[seat][rank]

    def at_most(self, seat: int, rank: Rank) -> int:
        return self.others[seat].shown[rank] + self.most[seat][rank]

    def _room(self, hand: Hand, limit: int) -> dict[Rank, int]:
        return {
            rank: loose
            and min(loose, limit - hand.shown[rank], sum([rank in card for card in hand.hidden]))
            for rank, loose in self.loose.items()
        }

    def _forced(self, seat: int, pond: int) -> dict[Rank, int]:
        """Cards that fit nowhere else, or without which this hand could not be filled."""
        spare = sum(self.most[seat].values()) - len(self.others[seat].hidden)
        elsewhere = [room for other, room in self.most.items() if other != seat]
        return {
            rank: max(
                0, most - spare, self.loose[rank] - pond - sum([room[rank] for room in elsewhere])
            )
            for rank, most in self.most[seat].items()
        }
