"""The coach: hints and notes from the expert's knowledge, which is only what a seat has seen."""

from typing import Literal

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.words import Cast
from cardtui.games.gofish.expert import ExpertBot, Option, hit_chance
from cardtui.games.gofish.knowledge import RANKS, Facts
from cardtui.games.gofish.model import Ask, Event, View


class Hint(Struct, frozen=True):
    ask: Ask
    reason: str


class Note(Struct, frozen=True):
    """One rank in another seat's hand. `known` and `at_least` are deduced; `chance` is a guess."""

    target: int
    rank: Rank
    known: Literal["has", "none", "unknown"]
    at_least: int
    chance: float


class Coach:
    """Follows one seat's events, and advises that seat."""

    def __init__(self) -> None:
        self._expert = ExpertBot()

    def observe(self, event: Event) -> None:
        self._expert.observe(event)

    def options(self, view: View) -> list[Option]:
        return self._expert.options(view)

    def hint(self, view: View, cast: Cast) -> Hint:
        best = max(self.options(view), key=lambda option: option.worth)
        name, ranks = cast.name(best.ask.target), best.ask.rank.plural
        if best.sure:
            return Hint(best.ask, f"{name} is sure to have {ranks}.")
        return Hint(best.ask, f"The chance that {name} has {ranks} is about {best.chance:.0%}.")

    def notes(self, view: View) -> list[Note]:
        knowledge = self._expert.knowledge
        facts = Facts(knowledge, view, settled=False)
        notes = []
        for seat in facts.others:
            for rank in RANKS:
                if knowledge.in_play[rank]:
                    least, most = facts.at_least(seat, rank), facts.at_most(seat, rank)
                    known: Literal["has", "none", "unknown"]
                    known = "has" if least else "unknown" if most else "none"
                    notes.append(Note(seat, rank, known, least, hit_chance(facts, seat, rank)))
        return notes
