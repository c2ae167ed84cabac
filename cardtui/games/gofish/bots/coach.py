"""The coach: hints and notes from the expert's knowledge, which is only what a seat has seen."""

from typing import Literal

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.sentences import PlayerNames, rank_with_article
from cardtui.core.text import NUMBER_WORDS
from cardtui.games.gofish.bots.expert import ExpertBot, Features, Option, kind_of_game
from cardtui.games.gofish.bots.odds import Odds
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import Ask, Event, View

NOTICEABLE = 0.05  # a gap between two chances that a hint has to account for
# The expert's terms, by the reason that each stands for.
MOTIVES = {
    "hide": ("tells", "tells_by_style", "one_secret", "one_early_chance", "part_chance_by_style"),
    "build": ("two", "three", "three_chance", "many_secret"),
    "fish": ("lucky", "lucky_late"),
}
Known = Literal["has", "none", "unknown"]


class Hint(Struct, frozen=True):
    ask: Ask
    reason: str


class RankNote(Struct, frozen=True):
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
        """The expert's, each with the chance of a hit as a person is told it."""
        odds = Odds(self._knowledge, view)
        return [
            option._replace(chance=odds.estimate(option.ask.target, option.ask.rank))
            for option in self._expert.options(view)
        ]

    def hint(self, view: View, player_names: PlayerNames) -> Hint:
        options = self.options(view)
        best = recommended_option(options)
        if best.sure:
            return Hint(best.ask, self._proof(best.ask, view, player_names))
        likeliest = max(options, key=lambda option: option.chance)
        if likeliest.chance - best.chance < NOTICEABLE or likeliest.ask.rank == best.ask.rank:
            return Hint(best.ask, _prospect(best, likeliest, view, player_names))
        passed_over = (
            f"{likeliest.ask.rank.plural.title()} are likelier, {describe_chance(likeliest.chance)}"
        )
        return Hint(best.ask, f"{passed_over}, but {self._why(best, likeliest, view)}.")

    def _why(self, best: Option, other: Option, view: View) -> str:
        """What really tips the expert from one ask to another: the terms that weigh most."""
        weights = self._expert.weights[kind_of_game(view)]._asdict()
        ours, theirs = ((it.terms or Features())._asdict() for it in (best, other))

        def pull(motive: str) -> float:
            return stable_sum(
                weights[term] * (ours[term] - theirs[term]) for term in MOTIVES[motive]
            )

        # In books a lucky card counts only because it is shown, and under this rule it is not.
        is_unshown = view.rules.set_size == 4 and view.rules.lucky_draw == "pass"
        motives = [motive for motive in MOTIVES if not (motive == "fish" and is_unshown)]
        return self._in_words(max(motives, key=pull), best, other, view)

    def _in_words(self, motive: str, best: Option, other: Option, view: View) -> str:
        rank, rival = best.ask.rank, other.ask.rank
        is_secret = not self._knowledge.hands[view.seat].shown[rival]
        if motive == "build" and best.held > other.held:
            return f"your {NUMBER_WORDS[best.held]} {rank.plural} are closer to a book"
        if motive == "fish" and view.rules.set_size == 2:
            return f"you have more chance of fishing up {rank_with_article(rank)}"
        if motive == "fish":
            return f"if you fished up {rank_with_article(rival)} you would have to show it"
        if is_secret:
            held = f"single {rival.word}" if other.held == 1 else rival.plural
            return f"it is worth more to keep your {held} secret"
        return f"{rival.plural} won now could be taken back before you have all four"

    def notes(self, view: View) -> list[RankNote]:
        odds = Odds(self._knowledge, view, settled=False)
        ranks = [rank for rank in Rank if self._knowledge.in_play[rank]]
        return [_note(odds, seat, rank) for seat in odds.others for rank in ranks]

    def _proof(self, ask: Ask, view: View, player_names: PlayerNames) -> str:
        """How a sure hit is known."""
        hand, name, rank = (
            self._knowledge.hands[ask.target],
            player_names.name(ask.target),
            ask.rank,
        )
        if not hand.shown[rank]:
            return f"Count the cards that are left: {name} must have {rank_with_article(rank)}."
        clue, is_one = hand.clues[rank], view.rules.give == "one"
        did = {
            "asked": f"asked for {rank.plural}",
            "took": f"was given {rank_with_article(rank) if is_one else rank.plural}",
            "fished": f"fished up {rank_with_article(rank)}",
        }
        when = _turns_ago(hand.turns - clue.turn + 1)
        return f"{name} {did[clue.kind]} {when} and still has {NUMBER_WORDS[hand.shown[rank]]}."


def recommended_option(options: list[Option]) -> Option:
    """The expert's choice, but never past a sure hit: holding one back is no tip for a learner."""
    return max(options, key=lambda option: (option.sure, option.worth))


def describe_chance(chance: float) -> str:
    """An estimate, no finer than it deserves, and never rounded to a certainty."""
    if chance < 0.05:
        return "under 5%"
    return "over 95%" if chance > 0.95 else f"about {5 * round(chance * 20)}%"


def _prospect(best: Option, likeliest: Option, view: View, player_names: PlayerNames) -> str:
    """What speaks for an ask that may miss."""
    name, rank, chance = (
        player_names.name(best.ask.target),
        best.ask.rank,
        describe_chance(best.chance),
    )
    if not best.chance:
        hope = "you may fish one up" if view.rules.set_size == 2 else "asking gives least away"
        return f"{name} has no {rank.plural}, but {hope}."
    if best.held == 3:
        return f"One more {rank.word} makes a book; the chance {name} has it is {chance}."
    if best.held == 2:
        return f"Build on your two {rank.plural}; the chance {name} has more is {chance}."
    if best.chance >= likeliest.chance:
        return f"No ask is likelier: the chance {name} has {rank_with_article(rank)} is {chance}."
    return f"About as likely as any: the chance {name} has {rank_with_article(rank)} is {chance}."


def _note(odds: Odds, seat: int, rank: Rank) -> RankNote:
    least = odds.at_least(seat, rank)
    known: Known = "has" if least else "unknown" if odds.at_most(seat, rank) else "none"
    return RankNote(seat, rank, known, least, odds.estimate(seat, rank))


def _turns_ago(turns: int) -> str:
    if turns == 1:
        return "last turn"
    return f"{NUMBER_WORDS[turns] if turns < len(NUMBER_WORDS) else turns} turns ago"
