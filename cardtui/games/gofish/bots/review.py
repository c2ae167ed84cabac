"""A game looked over afterwards: each of one seat's asks, judged on what it could have known."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import sqrt
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Frame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import NUMBER_WORDS, join_words, pluralise
from cardtui.games.gofish.bots.coach import Coach, describe_chance, recommended_option
from cardtui.games.gofish.bots.expert import Option
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import Ask, Asked, Event, Gave, TurnBegan, View

Verdict = Literal["fine", "missed-sure-hit", "better-ask"]
Frames = list[Frame[Event, View]]

# An ask is clearly better if the expert rates it well above, for a reason that a player can see.
CLEARLY_WORTHIER = 4.0
CLEARLY_LIKELIER = 0.15
MAX_HIGHLIGHTS = 3
MISTAKES = {  # made once, and more often
    "missed-sure-hit": ("missed a sure hit", "missed the same sure hit"),
    "better-ask": ("passed up a better ask", "passed up the same better ask"),
}
NO_ASKS = ("There are no asks to look at.", "So neither skill nor luck has had a say.")


class ReviewedAsk(Struct, frozen=True):
    """One ask. `good_asks` has every ask that would not have been marked.

    `cost` is how much it mattered: the chance of a hit that was given up, in the main.
    """

    number: int  # among this seat's asks
    index: int  # among all of the game's, from 0
    view: View
    ask: Ask
    hit: bool
    chance: float
    verdict: Verdict
    best_ask: Ask
    explanation: str
    good_asks: frozenset[Ask]
    cost: float

    def judge_retry(self, ask: Ask) -> tuple[bool, str]:
        """Whether another try is as good as the best, and a reply that keeps the answer back."""
        if ask == self.best_ask:
            return True, "Yes, that is the one!"
        if ask in self.good_asks:
            return True, "Yes, that is about as good as any."
        if ask == self.ask:
            return False, "That is what you asked in the game. Try another."
        if self.verdict == "missed-sure-hit":
            return False, "Not that one. Think back: which cards can you be sure of?"
        return False, "Not that one. Think of what you hold, and what has been asked."


class Mistake(Struct, frozen=True):
    """A mistake, and each later ask at which the same better one was passed up again."""

    asks: tuple[ReviewedAsk, ...]

    @property
    def first_ask(self) -> ReviewedAsk:
        return self.asks[0]

    @property
    def cost(self) -> float:
        return stable_sum(moment.cost for moment in self.asks)

    @property
    def headline(self) -> str:
        """It keeps the answer back, so that the ask can be tried again."""
        first, (once, again) = self.first_ask, MISTAKES[self.first_ask.verdict]
        if len(self.asks) == 1:
            return f"Ask {first.number}, for {first.ask.rank.plural}: {once}."
        numbers = [str(moment.number) for moment in self.asks]
        named = numbers if len(numbers) <= 4 else [*numbers[:3], f"{len(numbers) - 3} more"]
        return f"Asks {join_words(named)}: {again}."


class Review(Struct, frozen=True):
    """`scores` has every seat's score after each ask of the game, whoever made it."""

    asks: tuple[ReviewedAsk, ...]
    hits: int
    scores: tuple[tuple[int, ...], ...]
    summary: tuple[str, ...]

    @property
    def mistakes(self) -> list[Mistake]:
        """The one that mattered most comes first."""
        alike: dict[tuple[Verdict, Ask], list[ReviewedAsk]] = {}
        for moment in self.asks:
            if moment.verdict != "fine":
                alike.setdefault((moment.verdict, moment.best_ask), []).append(moment)
        lessons = [Mistake(tuple(moments)) for moments in alike.values()]
        return sorted(lessons, key=lambda lesson: -lesson.cost)

    @property
    def good_share(self) -> float | None:
        fine = [moment.verdict == "fine" for moment in self.asks]
        return sum(fine) / len(fine) if fine else None

    @property
    def expected_random_mistakes(self) -> float:
        """How many of these asks would be expected to be poor ones, if each were made at random."""
        return stable_sum(1 - len(it.good_asks) / len(it.view.legal) for it in self.asks)

    @property
    def poor_ask_count(self) -> int:
        return sum(moment.ask not in moment.good_asks for moment in self.asks)


def review_game(frames: Iterable[Frame[Event, View]], player_names: PlayerNames) -> Review:
    story = list(frames)
    coach = Coach()
    moments: list[ReviewedAsk] = []
    scores: list[tuple[int, ...]] = []
    for index, (event, view) in enumerate(story):
        if isinstance(event, Asked):
            scores.append(view.scores)
            if event.seat == view.seat:
                ask, turn = Ask(event.target, event.rank), list(_rest_of_turn(story, index))
                numbers = len(moments) + 1, len(scores) - 1
                moments.append(_moment(numbers, ask, view, turn, coach, player_names))
        elif scores:
            scores[-1] = view.scores
        coach.observe(event)
    expected, hits = stable_sum(m.chance for m in moments), sum(m.hit for m in moments)
    summary = (_skill(moments), _luck(moments, hits, expected)) if moments else NO_ASKS
    return Review(tuple(moments), hits, tuple(scores), summary)


def _rest_of_turn(story: Frames, index: int) -> Iterator[Event]:
    events = (story[later].event for later in range(index + 1, len(story)))
    return takewhile(lambda event: not isinstance(event, TurnBegan), events)


def _moment(
    numbers: tuple[int, int],
    ask: Ask,
    view: View,
    turn: list[Event],
    coach: Coach,
    player_names: PlayerNames,
) -> ReviewedAsk:
    options = coach.options(view)
    made, best = (
        next(option for option in options if option.ask == ask),
        recommended_option(options),
    )
    good = frozenset(option.ask for option in options if _is_good(option, best, options))
    hit = bool(turn) and isinstance(turn[0], Gave)
    taken_later = Asked(view.seat, best.ask.target, best.ask.rank) in turn
    verdict: Verdict = "fine"
    if ask in good:
        explanation = _praise(made, best)
    elif best.sure and taken_later:
        explanation = f"A risk, but you still took the sure hit on {best.ask.rank.plural}."
    elif best.sure:
        verdict = "missed-sure-hit"
        explanation = (
            f"{_instead(best, view, player_names)} {coach.hint(view, player_names).reason}"
        )
    else:
        verdict = "better-ask"
        explanation = f"{_instead(best, view, player_names)} {_advantage(best, made)}"
    cost = max(best.chance - made.chance, CLEARLY_LIKELIER)
    return ReviewedAsk(
        *numbers, view, ask, hit, made.chance, verdict, best.ask, explanation, good, cost
    )


def _is_good(option: Option, best: Option, options: list[Option]) -> bool:
    if option.sure:
        return True
    if best.sure:  # Passing over a sure hit is good only where the expert would do the same.
        return option.worth == max(other.worth for other in options)
    return best.worth - option.worth < CLEARLY_WORTHIER or not _advantage(best, option)


def _advantage(best: Option, other: Option) -> str:
    """Why one ask beats another; empty if the reason is too fine to teach."""
    if best.chance - other.chance >= CLEARLY_LIKELIER:
        yours = (
            f"against {describe_chance(other.chance)}"
            if other.chance
            else "and yours was sure to miss"
        )
        return f"Its chance of a hit was {describe_chance(best.chance)}, {yours}."
    if best.held > other.held:
        return f"You held {NUMBER_WORDS[best.held]} of them, so they were closer to a book."
    return ""


def _instead(best: Option, view: View, player_names: PlayerNames) -> str:
    whom = f" {player_names.object_name(best.ask.target)}" if len(view.counts) > 2 else ""
    return f"Better to ask{whom} for {best.ask.rank.plural}."


def _praise(made: Option, best: Option) -> str:
    if made.sure:
        return "A sure hit. Well spotted!"
    if best.sure:
        return f"There was a sure hit on {best.ask.rank.plural}, but the expert would save it too."
    rating = "As good as any ask" if made.worth == best.worth else "No ask was clearly better"
    if not made.chance:
        return f"{rating}, though it was sure to miss."
    return f"{rating}. Its chance of a hit was {describe_chance(made.chance)}."


def _skill(moments: list[ReviewedAsk]) -> str:
    marked = sum(moment.verdict != "fine" for moment in moments)
    asks = pluralise(len(moments), "ask")
    if not marked:
        return f"Skill: no mistakes in {asks}."
    missed = sum(moment.verdict == "missed-sure-hit" for moment in moments)
    sure = f" ({pluralise(missed, 'sure hit')} missed)" if missed else ""
    return f"Skill: {marked} of {asks} could have been better{sure}."


def _luck(moments: list[ReviewedAsk], hits: int, expected: float) -> str:
    # Within one standard deviation, luck is nothing to speak of.
    usual = max(sqrt(stable_sum(moment.chance * (1 - moment.chance) for moment in moments)), 1)
    gap = hits - expected
    word = "lucky" if gap > usual else "unlucky" if gap < -usual else "about usual"
    return f"Luck: {pluralise(hits, 'hit')} against {expected:.1f} expected, which is {word}."
