"""The review of a game, which judges each of one seat's asks by what the seat could then know."""

from collections.abc import Iterable
from math import sqrt
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Frame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import NUMBER_WORDS, pluralise
from cardtui.games.gofish.bots.coach import Coach, describe_chance, recommended_option
from cardtui.games.gofish.bots.expert import Option
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import Ask, Asked, Event, Gave, TurnBegan, View

Verdict = Literal["fine", "missed-sure-hit", "better-ask"]

# An ask that is not a sure hit counts as clearly better than another ask only if the expert values
# it higher by at least this much, and there is also a reason that a player can understand.
CLEAR_VALUE_GAP = 4.0
# One ask counts as clearly likelier than another if its chance of a hit is higher by this much.
CLEAR_CHANCE_GAP = 0.15
# How many of a player's worst mistakes a front end presents in full.
MAX_HIGHLIGHTS = 3
# What the player missed, for each verdict that is a mistake.
MISSED_BY_VERDICT = {"missed-sure-hit": "a sure hit", "better-ask": "a better ask"}
NO_ASKS_SUMMARY = ("You made no asks in this game, so there is nothing to review.",)


class ReviewedAsk(Struct, frozen=True):
    """One ask that the reviewed seat made, with the coach's judgement of the ask."""

    number: int  # The ask's position among the reviewed seat's asks, counting from 1.
    index: int  # The ask's position among all the asks in the game, counting from 0.
    view: View  # What the seat could see when making the ask.
    ask: Ask
    hit: bool
    chance: float  # The estimated chance of a hit at the time of the ask.
    verdict: Verdict
    best_ask: Ask  # The ask that the coach would have recommended.
    best_ask_text: str  # `best_ask` in words, such as "sevens" or "sevens from Hoot".
    explanation: str
    good_asks: frozenset[Ask]  # Every legal ask that the review would have accepted as good.
    # How much less likely the player's ask was to get a card than the best ask, but at least
    # `CLEAR_CHANCE_GAP`. The review after a game sorts by this, to put the worst asks first.
    cost: float

    def judge_retry(self, ask: Ask) -> tuple[bool, str]:
        """Judge the ask that a player tries, during the review, in place of the one they made.

        Return whether the new ask is good, and a reply. The reply to a poor ask does not give away
        the best ask.
        """
        if ask == self.best_ask:
            return True, "Yes, that is the best ask!"
        if ask in self.good_asks:
            return True, "Yes, that is a good ask too."
        if ask == self.ask:
            return False, "That is what you asked in the game. Try another."
        if self.verdict == "missed-sure-hit":
            return False, "Not that one. Which card do you know that they have?"
        return False, "Not that one. Think about your cards and the earlier asks."


class Mistake(Struct, frozen=True):
    """One or more poor asks, at each of which the player passed up the same better ask."""

    asks: tuple[ReviewedAsk, ...]

    @property
    def first_ask(self) -> ReviewedAsk:
        return self.asks[0]

    @property
    def cost(self) -> float:
        """The total cost of these poor asks. The review shows the costliest mistakes first."""
        return stable_sum(reviewed.cost for reviewed in self.asks)

    @property
    def headline(self) -> str:
        """A line that says when the mistake was first made, with which card, and how often.

        The line does not name the better ask, so that the player can try to find it.
        """
        return self._describe(MISSED_BY_VERDICT[self.first_ask.verdict])

    @property
    def headline_with_answer(self) -> str:
        """The headline, with the better ask named too."""
        first = self.first_ask
        return self._describe(f"{MISSED_BY_VERDICT[first.verdict]} ({first.best_ask_text})")

    def _describe(self, what_was_missed: str) -> str:
        first = self.first_ask
        line = f"Ask #{first.number}, for {first.ask.rank.plural}: there was {what_was_missed}"
        if repeat_count := len(self.asks) - 1:
            return f"{line}, here and {pluralise(repeat_count, 'more time')}."
        return f"{line}."


class Review(Struct, frozen=True):
    """The review of one seat's play in one game."""

    asks: tuple[ReviewedAsk, ...]
    hits: int  # How many of the reviewed seat's asks were hits.
    # Every seat's score after each ask in the game, whichever seat made the ask.
    scores: tuple[tuple[int, ...], ...]
    summary: tuple[str, ...]  # A line about the player's skill, and a line about luck.
    # The reviewed seat's score at the end of the game, and the best score of any other seat.
    final_score: tuple[int, int]
    is_assisted: bool  # Whether the game was played with help, such as hints.

    @property
    def leads(self) -> list[int]:
        """How far the seat was ahead of the best other seat after each of its own asks."""
        leads = []
        for reviewed in self.asks:
            own, best_other = _own_and_best_other(self.scores[reviewed.index], reviewed.view.seat)
            leads.append(own - best_other)
        return leads

    @property
    def final_lead(self) -> int:
        """How far the seat was ahead of the best other seat at the end of the game."""
        own, best_other = self.final_score
        return own - best_other

    @property
    def deserves_praise(self) -> bool:
        """Whether the player made asks, made no mistake, and had no help."""
        return bool(self.asks) and not self.mistakes and not self.is_assisted

    @property
    def mistakes(self) -> list[Mistake]:
        """The player's poor asks, with the asks that overlooked the same better ask grouped.

        The group that gave up the most chance of a hit comes first.
        """
        groups: dict[tuple[Verdict, Ask], list[ReviewedAsk]] = {}
        for reviewed in self.asks:
            if reviewed.verdict != "fine":
                groups.setdefault((reviewed.verdict, reviewed.best_ask), []).append(reviewed)

        mistakes = [Mistake(tuple(group)) for group in groups.values()]
        return sorted(mistakes, key=lambda mistake: -mistake.cost)

    @property
    def good_share(self) -> float | None:
        """The fraction of the seat's asks that were judged fine, or None if the seat made none."""
        if not self.asks:
            return None
        return sum(reviewed.verdict == "fine" for reviewed in self.asks) / len(self.asks)

    @property
    def expected_random_mistakes(self) -> float:
        """How many poor asks a player would make, on average, by choosing each ask at random."""
        return stable_sum(
            1 - len(reviewed.good_asks) / len(reviewed.view.legal) for reviewed in self.asks
        )

    @property
    def poor_ask_count(self) -> int:
        """How many of the seat's asks had a clearly better alternative.

        An ask that passed up a sure hit counts even if the player took the hit later in the turn.
        """
        return sum(reviewed.ask not in reviewed.good_asks for reviewed in self.asks)


def review_game(
    frames: Iterable[Frame[Event, View]], player_names: PlayerNames, is_assisted: bool = False
) -> Review:
    """Review the asks of one seat, given that seat's frames from the deal onwards.

    If `is_assisted` is true, the review says that the player had help.
    """
    all_frames = list(frames)
    coach = Coach()
    reviewed_asks: list[ReviewedAsk] = []
    scores: list[tuple[int, ...]] = []

    for frame_index, (event, view) in enumerate(all_frames):
        if isinstance(event, Asked):
            scores.append(view.scores)
            if event.seat == view.seat:
                reviewed = _review_ask(
                    Ask(event.target, event.rank),
                    view,
                    coach,
                    player_names,
                    number=len(reviewed_asks) + 1,
                    index=len(scores) - 1,
                    rest_of_turn=_rest_of_turn(all_frames, frame_index),
                )
                reviewed_asks.append(reviewed)
        elif scores:
            scores[-1] = view.scores
        coach.observe(event)

    hits = sum(reviewed.hit for reviewed in reviewed_asks)
    summary: tuple[str, ...] = NO_ASKS_SUMMARY
    if reviewed_asks:
        skill = _summarise_skill(reviewed_asks, is_assisted)
        summary = (skill, _summarise_luck(reviewed_asks, hits))

    last_view = all_frames[-1].view
    return Review(
        asks=tuple(reviewed_asks),
        hits=hits,
        scores=tuple(scores),
        summary=summary,
        final_score=_own_and_best_other(last_view.scores, last_view.seat),
        is_assisted=is_assisted,
    )


def _own_and_best_other(scores: tuple[int, ...], seat: int) -> tuple[int, int]:
    """Return a seat's score, and the best score among the other seats."""
    return scores[seat], max(scores[:seat] + scores[seat + 1 :])


def _rest_of_turn(frames: list[Frame[Event, View]], frame_index: int) -> list[Event]:
    """Return the events that follow a frame, up to the start of the next player's turn."""
    events: list[Event] = []
    for later_index in range(frame_index + 1, len(frames)):
        event = frames[later_index].event
        if isinstance(event, TurnBegan):
            break
        events.append(event)
    return events


def _review_ask(
    ask: Ask,
    view: View,
    coach: Coach,
    player_names: PlayerNames,
    *,
    number: int,
    index: int,
    rest_of_turn: list[Event],
) -> ReviewedAsk:
    """Judge one ask. The coach must have observed exactly the events before the ask."""
    options = coach.options(view)
    chosen = next(option for option in options if option.ask == ask)
    best = recommended_option(options)
    good_asks = frozenset(option.ask for option in options if _is_good(option, best, options))
    is_best_asked_later = Asked(view.seat, best.ask.target, best.ask.rank) in rest_of_turn

    advice = _name_better_ask(best, view, player_names)
    verdict: Verdict = "fine"
    if ask in good_asks:
        explanation = _explain_good_ask(chosen, best)
    elif best.is_sure_hit and is_best_asked_later:
        explanation = f"Risky, but you took the sure hit on {best.ask.rank.plural} later that turn."
    elif best.is_sure_hit:
        verdict = "missed-sure-hit"
        explanation = f"{advice} {coach.hint(view, player_names).reason}"
    else:
        verdict = "better-ask"
        explanation = f"{advice} {_explain_advantage(best, chosen)}"

    return ReviewedAsk(
        number=number,
        index=index,
        view=view,
        ask=ask,
        hit=bool(rest_of_turn) and isinstance(rest_of_turn[0], Gave),
        chance=chosen.chance,
        verdict=verdict,
        best_ask=best.ask,
        best_ask_text=_describe_ask(best.ask, view, player_names),
        explanation=explanation,
        good_asks=good_asks,
        cost=max(best.chance - chosen.chance, CLEAR_CHANCE_GAP),
    )


def _is_good(option: Option, best: Option, options: list[Option]) -> bool:
    """Return whether an ask is good, meaning that the recommended ask is not clearly better."""
    if option.is_sure_hit:
        return True
    if best.is_sure_hit:
        # When a sure hit was available, a riskier ask counts as good only if the expert bot would
        # have chosen it too.
        return option.value == max(other.value for other in options)
    return best.value - option.value < CLEAR_VALUE_GAP or not _explain_advantage(best, option)


def _explain_advantage(best: Option, other: Option) -> str:
    """Return a sentence on why one ask beats another, or "" if the reason is too subtle."""
    if best.chance - other.chance >= CLEAR_CHANCE_GAP:
        if other.chance:
            comparison = f"and yours was {describe_chance(other.chance)}"
        else:
            comparison = "and yours was sure to miss"
        return f"Its chance of a hit was {describe_chance(best.chance)}, {comparison}."
    if best.held > other.held:
        return f"You held {NUMBER_WORDS[best.held]} of them, so they were closer to a book."
    return ""


def _describe_ask(ask: Ask, view: View, player_names: PlayerNames) -> str:
    """Return the rank of an ask, and whom it is put to if there is any choice."""
    if len(view.counts) > 2:
        return f"{ask.rank.plural} from {player_names.object_name(ask.target)}"
    return ask.rank.plural


def _name_better_ask(best: Option, view: View, player_names: PlayerNames) -> str:
    """Return a sentence that gives the better ask, and whom to ask if there is any choice."""
    if len(view.counts) > 2:
        opponent = player_names.object_name(best.ask.target)
        return f"Better to ask {opponent} for {best.ask.rank.plural}."
    return f"Better to ask for {best.ask.rank.plural}."


def _explain_good_ask(chosen: Option, best: Option) -> str:
    """Return the review's comment on an ask that it judged to be good."""
    if chosen.is_sure_hit:
        return "This ask was sure to hit."
    if best.is_sure_hit:
        return f"There was a sure hit on {best.ask.rank.plural}, but the expert would save it too."

    rating = "No ask was better" if chosen.value == best.value else "No ask was clearly better"
    if not chosen.chance:
        return f"{rating}, though it was sure to miss."
    return f"{rating}. Its chance of a hit was {describe_chance(chosen.chance)}."


def _summarise_skill(reviewed_asks: list[ReviewedAsk], is_assisted: bool) -> str:
    """Return a sentence that says how many of the player's asks could have been better."""
    label = "Skill (assisted)" if is_assisted else "Skill"
    mistake_count = sum(reviewed.verdict != "fine" for reviewed in reviewed_asks)
    total = pluralise(len(reviewed_asks), "ask")
    if not mistake_count:
        return f"{label}: no mistakes in {total}."

    missed_count = sum(reviewed.verdict == "missed-sure-hit" for reviewed in reviewed_asks)
    missed_note = f" ({pluralise(missed_count, 'sure hit')} missed)" if missed_count else ""
    return f"{label}: {mistake_count} of {total} could have been better{missed_note}."


def _summarise_luck(reviewed_asks: list[ReviewedAsk], hits: int) -> str:
    """Return a line that compares the player's hits with the number of hits expected."""
    chances = [reviewed.chance for reviewed in reviewed_asks]
    expected_hits = stable_sum(chances)
    standard_deviation = sqrt(stable_sum(chance * (1 - chance) for chance in chances))
    # Luck counts as ordinary if the number of hits differs from the expected number by no more than
    # one standard deviation, or by no more than one hit.
    ordinary_gap = max(standard_deviation, 1)

    gap = hits - expected_hits
    if gap > ordinary_gap:
        rating = "good"
    elif gap < -ordinary_gap:
        rating = "bad"
    else:
        rating = "average"
    return f"Luck: {rating}. You got {pluralise(hits, 'hit')}. The average is {expected_hits:.1f}."
