"""The coach: hints and notes from the expert's knowledge, which is only what a seat has seen."""

from typing import Literal

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.words import Cast
from cardtui.games.gofish.model import Ask, Event, View
from cardtui.games.gofish.thinking.expert import ExpertBot, Option
from cardtui.games.gofish.thinking.odds import Odds

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
Known = Literal["has", "none", "unknown"]


class Hint(Struct, frozen=True):
    ask: Ask
    reason: str


class Note(Struct, frozen=True):
    """One rank in another seat's hand. `known` and `at_least` are deduced; `chance` is a guess."""

    target: int
    rank: Rank
    known: Known
    at_least: int
    chance: float


class Coach:
    """Follows one seat's events, and advises that seat."""

    def __init__(self) -> None:
        self._expert = ExpertBot()
        self._knowledge = self._expert.knowledge

    def observe(self, event: Event) -> None:
        self._expert.observe(event)

    def options(self, view: View) -> list[Option]:
        return self._expert.options(view)

    def hint(self, view: View, cast: Cast) -> Hint:
        options = self.options(view)
        best = advised(options)
        if best.sure:
            return Hint(best.ask, self._proof(best.ask, cast))
        return Hint(best.ask, _prospect(best, options, cast))

    def notes(self, view: View) -> list[Note]:
        odds = Odds(self._knowledge, view, settled=False)
        ranks = [rank for rank in Rank if self._knowledge.in_play[rank]]
        return [_note(odds, seat, rank) for seat in odds.others for rank in ranks]

    def _proof(self, ask: Ask, cast: Cast) -> str:
        """How a sure hit is known."""
        hand, name, rank = self._knowledge.hands[ask.target], cast.name(ask.target), ask.rank
        if not hand.shown[rank]:
            return f"Count the cards that are left: {name} must have {_a(rank)}."
        clue = hand.clues[rank]
        did = {
            "asked": f"asked for {rank.plural}",
            "took": f"was given {rank.plural}",
            "fished": f"fished up {_a(rank)}",
        }
        when = _turns_ago(hand.turns - clue.turn + 1)
        return f"{name} {did[clue.kind]} {when} and still has {NUMBERS[hand.shown[rank]]}."


def advised(options: list[Option]) -> Option:
    """The expert's choice, but never past a sure hit: holding one back is no tip for a learner."""
    return max(options, key=lambda option: (option.sure, option.worth))


def about(chance: float) -> str:
    """An estimate, no finer than it deserves, and never rounded to a certainty."""
    if chance < 0.05:
        return "under 5%"
    return "over 95%" if chance > 0.95 else f"about {5 * round(chance * 20)}%"


def _prospect(best: Option, options: list[Option], cast: Cast) -> str:
    """What speaks for an ask that may miss."""
    name, rank, chance = cast.name(best.ask.target), best.ask.rank, about(best.chance)
    if not best.chance:
        return f"{name} has no {rank.plural}, but you may fish one out of the pond."
    if best.held == 3:
        return f"One more {rank.word} makes a book; the chance {name} has it is {chance}."
    if best.held == 2:
        return f"Build on your two {rank.plural}; the chance {name} has more is {chance}."
    if best.chance >= max(option.chance for option in options):
        return f"No ask is likelier: the chance {name} has {_a(rank)} is {chance}."
    return f"Best on balance: the chance {name} has {_a(rank)} is {chance}."


def _note(odds: Odds, seat: int, rank: Rank) -> Note:
    least = odds.at_least(seat, rank)
    known: Known = "has" if least else "unknown" if odds.at_most(seat, rank) else "none"
    return Note(seat, rank, known, least, odds.chance(seat, rank))


def _a(rank: Rank) -> str:
    return f"an {rank.word}" if rank in (Rank.EIGHT, Rank.ACE) else f"a {rank.word}"


def _turns_ago(turns: int) -> str:
    if turns == 1:
        return "last turn"
    return f"{NUMBERS[turns] if turns < len(NUMBERS) else turns} turns ago"
