"""A game looked over afterwards: each of one seat's asks, judged on what it could have known."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from cardtui.core.contract import Frame
from cardtui.core.words import Cast, counted
from cardtui.games.gofish.advice import Coach
from cardtui.games.gofish.model import Ask, Asked, Event, View

Verdict = Literal["fine", "missed-sure-hit", "better-ask"]


class Moment(Struct, frozen=True):
    number: int
    view: View
    ask: Ask
    hit: bool
    chance: float
    verdict: Verdict
    best: Ask
    explanation: str
    good: frozenset[Ask]

    def judge(self, ask: Ask) -> tuple[bool, str]:
        if ask in self.good:
            return True, "Yes, that is as good as any ask here."
        return False, "There is a better ask than that."


class Review(Struct, frozen=True):
    moments: tuple[Moment, ...]
    expected_hits: float
    hits: int
    scores: tuple[tuple[int, ...], ...]
    summary: tuple[str, ...]


def review(frames: Iterable[Frame[Event, View]], cast: Cast) -> Review:
    from cardtui.games.gofish.model import Gave

    story = list(frames)
    coach = Coach()
    moments: list[Moment] = []
    scores: list[tuple[int, ...]] = []
    for at, (event, view) in enumerate(story):
        if isinstance(event, Asked):
            scores.append(view.scores)
            if event.seat == view.seat:
                ask, hint = Ask(event.target, event.rank), coach.hint(view, cast)
                options = {option.ask: option for option in coach.options(view)}
                top = options[hint.ask]
                good = frozenset(a for a, o in options.items() if o.sure or o.worth > top.worth - 1)
                hit = at + 1 < len(story) and isinstance(story[at + 1].event, Gave)
                verdict: Verdict = "missed-sure-hit" if top.sure else "better-ask"
                verdict = "fine" if ask in good else verdict
                said = (
                    "A good ask."
                    if ask in good
                    else f"Better: {hint.ask.rank.plural}. {hint.reason}"
                )
                chance = options[ask].chance
                moments.append(
                    Moment(len(moments) + 1, view, ask, hit, chance, verdict, hint.ask, said, good)
                )
        elif scores:
            scores[-1] = view.scores
        coach.observe(event)
    expected, hits = sum(m.chance for m in moments), sum(m.hit for m in moments)
    marked = sum(m.verdict != "fine" for m in moments)
    summary = (
        f"Skill: {marked} of {counted(len(moments), 'ask')} could have been better.",
        f"Luck: {counted(hits, 'hit')}, against {expected:.1f} expected.",
    )
    return Review(tuple(moments), expected, hits, tuple(scores), summary)
