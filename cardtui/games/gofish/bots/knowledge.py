"""A perfect memory of a game of Go Fish, built from what each event reveals about the hands."""

from cardtui.core.cards import Rank, Suit
from cardtui.games.gofish.bots.beliefs import HandBelief, by_rank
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

CARDS_PER_RANK = len(Suit)


class Knowledge:
    """Everything that a spectator could know about the hands. No seat's hidden cards are read."""

    def __init__(self) -> None:
        self.rules = Rules()
        self.hands: list[HandBelief] = []  # What is known of each seat's hand.
        self.in_play = by_rank(CARDS_PER_RANK)  # By rank, how many cards are not yet laid down.
        self._own_seat = 0
        self._asked_rank = Rank.TWO  # The rank that was asked for most recently.
        # Whether the current ask has missed and the asker has drawn a card from the pond for it.
        self._drew_after_miss = False

    def observe(self, event: Event) -> None:
        """Update what is known of the hands with the game's next event."""
        match event:
            case Asked():
                self._on_ask(event.seat, event.rank)
            case TurnBegan():
                self.hands[event.seat].turn_count += 1
                self._settle_hands()
            case Missed():
                self.hands[event.target].rule_out(event.rank)
            case Gave():
                self._on_give(self.hands[event.target], self.hands[event.seat], len(event.cards))
            case Laid():
                self._on_lay(self.hands[event.seat], event.cards[0].rank)
            case DrewHidden():
                self._on_draw(self.hands[event.seat], event.count, event.refill)
            case Drew():
                self._on_draw(self.hands[event.seat], len(event.cards), event.refill)
            case DrewLucky():
                hand = self.hands[event.seat]
                hand.draw(1)
                hand.reveal_newest(self._asked_rank)
                hand.add_clue(self._asked_rank, "fished")
            case Dealt():
                self._on_deal(event)

    def _on_deal(self, dealt: Dealt) -> None:
        self.rules = dealt.rules
        self._own_seat = dealt.seat
        for rank in Rank:
            self.in_play[rank] = CARDS_PER_RANK if rank in dealt.rules.ranks_in_deck else 0

        unseen_counts = list(self.in_play)
        self.hands = [
            HandBelief(card_count, unseen_counts, is_own_hand=seat == dealt.seat)
            for seat, card_count in enumerate(dealt.counts)
        ]

    def _on_ask(self, seat: int, rank: Rank) -> None:
        """Record that the asker holds the rank, and re-estimate how attentively they play."""
        self._asked_rank = rank
        self._drew_after_miss = False

        asker = self.hands[seat]
        if seat != self._own_seat:
            asker.learn_from_ask(rank, self._ranks_shown_by_others(asker))
        asker.reveal(rank, 1)
        asker.add_clue(rank, "asked")
        self._settle_hands()

    def _ranks_shown_by_others(self, asker: HandBelief) -> set[Rank]:
        other_hands = [hand for hand in self.hands if hand is not asker]
        return {rank for hand in other_hands for rank in hand.clues if hand.shown[rank]}

    def _settle_hands(self) -> None:
        """Record that every complete set has been laid down, as is true between moves."""
        for hand in self.hands:
            if not hand.is_settled:
                hand.settle(self.rules.set_size)

    def _on_give(self, giver: HandBelief, asker: HandBelief, count: int) -> None:
        giver.remove_cards(self._asked_rank, count)
        if not self.rules.giver_may_have_more:
            giver.rule_out(self._asked_rank)
        asker.shown[self._asked_rank] += count
        asker.add_clue(self._asked_rank, "took")

    def _on_draw(self, hand: HandBelief, count: int, is_refill: bool) -> None:
        self._drew_after_miss = not is_refill
        if self._drew_after_miss and self.rules.lucky_draw == "again":
            # A player who draws the rank that they asked for must show the card. This card was not
            # shown, so it is of another rank.
            hand.draw(count, excluded_rank=self._asked_rank)
        else:
            hand.draw(count)

    def _on_lay(self, hand: HandBelief, rank: Rank) -> None:
        if self._drew_after_miss:
            # Sets are laid down as soon as they are complete, so the card just drawn must have
            # completed this set, and the hand can have no other card of the rank.
            hand.reveal_newest(rank)
            hand.remove_cards(rank, self.rules.set_size)
            hand.rule_out(rank)
        else:
            hand.remove_cards(rank, self.rules.set_size)
        self.in_play[rank] -= self.rules.set_size
