"""The computer's three levels of Crazy Eights. Each uses only what its own seat has seen."""

from random import Random

from cardtui.core.cards import DECK, Card, Rank, Suit
from cardtui.games.base.levels import IgnoresEvents, Level
from cardtui.games.crazy_eights.model import (
    Buried,
    Dealt,
    Draw,
    Event,
    Move,
    Pass,
    Play,
    Played,
    Reshuffled,
    View,
)

# What the expert adds to the value of a play. The numbers came from trials against `random`.
FOR_AN_EIGHT = -1000  # An eight fits on anything, so it is saved until nothing else fits.
PER_CARD_KEPT_OF_SUIT = 10  # Such a card can be played next, if the suit does not change.
PER_CARD_KEPT_OF_RANK = -15  # Cards of one rank are worth keeping together, to change the suit.
PER_UNSEEN_CARD_OF_SUIT = -1  # The next player may hold such a card, and could play it.
PER_UNSEEN_CARD_OF_RANK = -4


class AnyCardBot(IgnoresEvents):
    """Plays any card that fits, each with the same chance, and draws only when it must."""

    def choose(self, view: View, rng: Random) -> Move:
        plays = _plays(view)
        if not plays:
            return _draw_or_pass(view)

        # Choose the card first. An eight has four plays, and would be four times as likely.
        card = rng.choice(list(dict.fromkeys(play.card for play in plays)))
        return rng.choice([play for play in plays if play.card == card])


class ExpertBot:
    """Saves its eights, and leaves a card that it can follow and the next player perhaps cannot."""

    def __init__(self) -> None:
        self._pile: list[Card] = []  # The cards in the pile, with the top card last.

    def observe(self, event: Event) -> None:
        match event:
            case Dealt(top=top) | Buried(top=top):
                self._pile = [top]
            case Played(card=card):
                self._pile.append(card)
            case Reshuffled():
                del self._pile[:-1]

    def choose(self, view: View, rng: Random) -> Move:
        plays = _plays(view)
        if not plays:
            return _draw_or_pass(view)

        seen = {*self._pile, *view.hand}
        unseen = [card for card in DECK if card not in seen]
        return max(plays, key=lambda play: self.value(play, view, unseen))

    def value(self, play: Play, view: View, unseen: list[Card]) -> int:
        """Return how good a play is. `unseen` has the cards in the other hands and the stock."""
        suit = _suit_after(play)
        rank = play.card.rank

        value = PER_CARD_KEPT_OF_SUIT * _count_kept_of_suit(play, view)
        value += PER_CARD_KEPT_OF_RANK * _count_kept_of_rank(play, view)
        value += PER_UNSEEN_CARD_OF_SUIT * sum(card.suit is suit for card in unseen)
        value += PER_UNSEEN_CARD_OF_RANK * sum(card.rank is rank for card in unseen)
        if rank is Rank.EIGHT:
            value += FOR_AN_EIGHT
        return value


class GentleBot(ExpertBot):
    """Plays the card that the expert likes least, and draws only when it must."""

    def value(self, play: Play, view: View, unseen: list[Card]) -> int:
        return -super().value(play, view, unseen)


def explain_expert_move(move: Move, view: View) -> str:
    """Return the plainest thing that can be said for the expert's move, for a hint."""
    if not isinstance(move, Play):
        return "None of your cards fits."

    other_plays = [play for play in _plays(view) if play.card != move.card]
    ordinary_plays = [play for play in other_plays if play.card.rank is not Rank.EIGHT]
    if not other_plays:
        return "No other card fits."
    if move.card.rank is Rank.EIGHT:
        return "Only an eight fits."
    if not ordinary_plays:
        return "Save an eight for when nothing else fits."

    kept_of_suit = _count_kept_of_suit(move, view)
    if all(kept_of_suit > _count_kept_of_suit(play, view) for play in ordinary_plays):
        return f"You have more {move.card.suit.plural} to play after it."
    kept_of_rank = _count_kept_of_rank(move, view)
    if any(kept_of_rank < _count_kept_of_rank(play, view) for play in ordinary_plays):
        return "Keep cards of one rank together, to change the suit later."
    return "It suits the rest of your hand, and may be hard to follow."


def _plays(view: View) -> list[Play]:
    """Return the legal moves that play a card."""
    return [move for move in view.legal if isinstance(move, Play)]


def _draw_or_pass(view: View) -> Move:
    """Return the only move of a seat that has no card that fits."""
    return Draw() if Draw() in view.legal else Pass()


def _suit_after(play: Play) -> Suit:
    """Return the suit that must be followed after a play."""
    return play.suit or play.card.suit


def _cards_kept(play: Play, view: View) -> list[Card]:
    """Return the cards that are left in the hand after a play, other than eights."""
    return [card for card in view.hand if card != play.card and card.rank is not Rank.EIGHT]


def _count_kept_of_suit(play: Play, view: View) -> int:
    return sum(card.suit is _suit_after(play) for card in _cards_kept(play, view))


def _count_kept_of_rank(play: Play, view: View) -> int:
    return sum(card.rank is play.card.rank for card in _cards_kept(play, view))


LEVELS = {
    "gentle": Level(GentleBot, habit="goes easy on you"),
    "random": Level(AnyCardBot, habit="plays any card that fits"),
    "expert": Level(ExpertBot, habit="counts cards, and saves eights"),
}
