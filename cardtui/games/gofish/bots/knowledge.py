"""A perfect memory of a game: what each event tells the table about the hands."""

from cardtui.core.cards import Rank, Suit
from cardtui.games.gofish.bots.beliefs import Belief, by_rank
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
)
from cardtui.games.gofish.rules import Rules

COPIES = len(Suit)


class Knowledge:
    """What anyone who watched the table could know. It never looks at a seat's own cards."""

    def __init__(self) -> None:
        self.rules = Rules()
        self.hands: list[Belief] = []
        self.in_play = by_rank(COPIES)  # cards not yet laid down
        self._seat = 0
        self._wanted = Rank.TWO  # the rank of the latest ask
        self._fished = False  # whether the last cards to arrive were the one card after a miss

    def observe(self, event: Event) -> None:
        match event:
            case Asked():
                self._hear(event.seat, event.rank)
            case TurnBegan():
                self.hands[event.seat].turns += 1
                self._settle()
            case Missed():
                self.hands[event.target].rule_out(event.rank)
            case Gave():
                self._pass(self.hands[event.target], self.hands[event.seat], len(event.cards))
            case Laid():
                self._lay(self.hands[event.seat], event.cards[0].rank)
            case DrewHidden():
                self._draw(self.hands[event.seat], event.count, event.refill)
            case Drew():
                self._draw(self.hands[event.seat], len(event.cards), event.refill)
            case DrewLucky():
                self.hands[event.seat].draw(1)
                self.hands[event.seat].reveal_newest(self._wanted)
                self.hands[event.seat].note(self._wanted, "fished")
            case Dealt():
                self._deal(event)

    def _deal(self, dealt: Dealt) -> None:
        self.rules, self._seat = dealt.rules, dealt.seat
        for rank in Rank:
            self.in_play[rank] = COPIES if rank in dealt.rules.ranks_in_deck else 0
        unseen = [*self.in_play]
        self.hands = [
            Belief(count, unseen, own=seat == dealt.seat) for seat, count in enumerate(dealt.counts)
        ]

    def _hear(self, seat: int, rank: Rank) -> None:
        self._wanted, self._fished = rank, False
        asker = self.hands[seat]
        if seat != self._seat:
            others = [hand for hand in self.hands if hand is not asker]
            asker.judge(rank, {was for hand in others for was in hand.clues if hand.shown[was]})
        asker.reveal(rank, 1)
        asker.note(rank, "asked")
        self._settle()

    def _settle(self) -> None:
        for hand in self.hands:
            if not hand.settled:
                hand.settle(self.rules.set_size)

    def _pass(self, giver: Belief, asker: Belief, count: int) -> None:
        giver.lose(self._wanted, count)
        if not self.rules.giver_may_have_more:
            giver.rule_out(self._wanted)
        asker.shown[self._wanted] += count
        asker.note(self._wanted, "took")

    def _draw(self, hand: Belief, count: int, refill: bool) -> None:
        self._fished = not refill
        would_show = self._fished and self.rules.lucky_draw == "again"
        hand.draw(count, but_not=self._wanted if would_show else None)

    def _lay(self, hand: Belief, rank: Rank) -> None:
        if self._fished:  # The card just drawn made the set, so the hand has no more of the rank.
            hand.reveal_newest(rank)
        hand.lose(rank, self.rules.set_size)
        if self._fished:
            hand.rule_out(rank)
        self.in_play[rank] -= self.rules.set_size
