"""The coach, which gives a player hints and notes using only what that player's seat has seen."""

from typing import Literal

from msgspec import Struct

from cardtui.core.cards import Rank
from cardtui.core.sentences import PlayerNames, rank_with_article
from cardtui.core.text import NUMBER_WORDS
from cardtui.games.gofish.bots.expert import ExpertBot, Features, Option, weights_key
from cardtui.games.gofish.bots.odds import Odds
from cardtui.games.gofish.bots.stable_sum import stable_sum
from cardtui.games.gofish.model import Ask, Event, View

# If another ask's chance of a hit is higher than the hinted ask's by this much, the hint explains
# why the likelier ask was passed over.
NOTICEABLE_CHANCE_GAP = 0.05
# A hint explains an ask by one of three motives: hiding a rank from opponents, building towards a
# book, or drawing a rank from the pond. This table lists the expert bot's features (the numbers by
# which it values an ask) that belong to each motive.
FEATURES_BY_MOTIVE = {
    "hide": (
        "reveals_rank",
        "reveals_rank_by_attention",
        "secret_single",
        "early_hit_on_single",
        "partial_hit_by_attention",
    ),
    "build": ("holds_two", "holds_three", "completes_book", "secret_two_or_three"),
    "fish": ("lucky_draw", "lucky_draw_late"),
}


class Hint(Struct, frozen=True):
    """The ask that the coach recommends, and a sentence that says why."""

    ask: Ask
    reason: str


class RankNote(Struct, frozen=True):
    """What the coach can tell about one rank in another seat's hand."""

    target: int  # The opponent who may hold the rank.
    rank: Rank
    # Whether the seat certainly has the rank, certainly has none of the rank, or neither.
    known: Literal["has", "none", "unknown"]
    at_least: int  # How many cards of the rank the seat is certain to hold.
    chance: float  # The estimated chance that the seat holds the rank.


class Coach:
    """Follows the events that one seat sees, and advises that seat as the expert bot would play."""

    def __init__(self) -> None:
        self._expert = ExpertBot()
        self._knowledge = self._expert.knowledge

    def observe(self, event: Event) -> None:
        """Tell the coach the next event that its seat has seen."""
        self._expert.observe(event)

    def options(self, view: View) -> list[Option]:
        """Return the expert bot's assessment of each legal ask, for the coach to show a player.

        Each chance of a hit is replaced by the more accurate `Odds.corrected_chance`.
        """
        odds = Odds(self._knowledge, view)
        return [
            option._replace(chance=odds.corrected_chance(option.ask.target, option.ask.rank))
            for option in self._expert.options(view)
        ]

    def hint(self, view: View, player_names: PlayerNames) -> Hint:
        """Return the recommended ask and the reason for it. The seat must have a legal ask."""
        options = self.options(view)
        best = recommended_option(options)
        if best.is_sure_hit:
            return Hint(best.ask, self._explain_sure_hit(best.ask, view, player_names))

        likeliest = max(options, key=lambda option: option.chance)
        is_nearly_likeliest = likeliest.chance - best.chance < NOTICEABLE_CHANCE_GAP
        if is_nearly_likeliest or likeliest.ask.rank == best.ask.rank:
            return Hint(best.ask, _explain_uncertain_ask(best, likeliest, view, player_names))

        likelier_rank = likeliest.ask.rank.plural.title()
        likelier_chance = describe_chance(likeliest.chance)
        reason = self._explain_preference(best, likeliest, view)
        return Hint(
            best.ask, f"{likelier_rank} are likelier to hit ({likelier_chance}), but {reason}."
        )

    def notes(self, view: View) -> list[RankNote]:
        """Return what the coach can tell about each rank in play, in each opponent's hand.

        Opponents who have no cards are left out.
        """
        odds = Odds(self._knowledge, view, is_between_moves=False)
        ranks = [rank for rank in Rank if self._knowledge.in_play[rank]]
        return [_rank_note(odds, seat, rank) for seat in odds.other_hands for rank in ranks]

    def _explain_sure_hit(self, ask: Ask, view: View, player_names: PlayerNames) -> str:
        """Return a sentence that says how the player could know that an ask will hit."""
        hand = self._knowledge.hands[ask.target]
        name = player_names.name(ask.target)
        rank = ask.rank
        if not hand.shown[rank]:
            return f"Count the cards that are left: {name} must have {rank_with_article(rank)}."

        clue = hand.clues[rank]
        if clue.kind == "asked":
            action = f"asked for {rank.plural}"
        elif clue.kind == "fished":
            action = f"fished up {rank_with_article(rank)}"
        elif view.rules.give == "one":
            action = f"was given {rank_with_article(rank)}"
        else:
            action = f"was given {rank.plural}"

        when = _describe_turns_ago(hand.turn_count - clue.turn + 1)
        return f"{name} {action} {when} and still has {NUMBER_WORDS[hand.shown[rank]]}."

    def _explain_preference(self, best: Option, other: Option, view: View) -> str:
        """Return a clause that says why the expert prefers the ask `best` to the ask `other`."""
        motive = self._strongest_motive(best, other, view)
        best_rank = best.ask.rank
        other_rank = other.ask.rank

        if motive == "build" and best.held > other.held:
            return f"your {NUMBER_WORDS[best.held]} {best_rank.plural} are closer to a book"
        if motive == "fish" and view.rules.set_size == 2:
            return f"you have more chance of fishing up {rank_with_article(best_rank)}"
        if motive == "fish":
            return f"if you fished up {rank_with_article(other_rank)} you would have to show it"

        is_secret = not self._knowledge.hands[view.seat].shown[other_rank]
        if is_secret:
            cards = f"single {other_rank.word}" if other.held == 1 else other_rank.plural
            return f"you do better to keep your {cards} secret"
        return f"{other_rank.plural} won now could be taken back before you have four"

    def _strongest_motive(self, best: Option, other: Option, view: View) -> str:
        """Return the main reason why the expert bot prefers the ask `best` to the ask `other`.

        The reason is "hide" (keep a rank secret), "build" (work towards a book) or "fish" (draw the
        rank from the pond).
        """
        weights = self._expert.weights[weights_key(view)]._asdict()
        best_features = (best.features or Features())._asdict()
        other_features = (other.features or Features())._asdict()

        def lead_from(motive: str) -> float:
            return stable_sum(
                weights[name] * (best_features[name] - other_features[name])
                for name in FEATURES_BY_MOTIVE[motive]
            )

        motives = list(FEATURES_BY_MOTIVE)
        if view.rules.set_size == 4 and view.rules.lucky_draw == "pass":
            # In the books variant, the expert cares about drawing the rank that it asked for only
            # because the card must then be shown. Under the house rule lucky-draw=pass the card
            # stays hidden, so a hint must not give the draw as its reason.
            motives.remove("fish")
        return max(motives, key=lead_from)


def recommended_option(options: list[Option]) -> Option:
    """Return the best sure hit if there is a sure hit, and otherwise the expert's choice.

    The expert sometimes postpones a sure hit, but that would be poor advice for a learner.
    """
    return max(options, key=lambda option: (option.is_sure_hit, option.value))


def describe_chance(chance: float) -> str:
    """Return an estimated chance to the nearest 5%, such as "about 45%", but never 0% or 100%."""
    if chance < 0.05:
        return "under 5%"
    if chance > 0.95:
        return "over 95%"
    return f"about {5 * round(chance * 20)}%"


def _explain_uncertain_ask(
    best: Option, likeliest: Option, view: View, player_names: PlayerNames
) -> str:
    """Return a sentence in favour of a recommended ask that may miss."""
    name = player_names.name(best.ask.target)
    rank = best.ask.rank
    chance = describe_chance(best.chance)

    if not best.chance:
        benefit = (
            "you may fish one up" if view.rules.set_size == 2 else "this ask reveals the least"
        )
        return f"{name} has no {rank.plural}, but {benefit}."
    if best.held == 3:
        return f"One more {rank.word} makes a book; the chance {name} has it is {chance}."
    if best.held == 2:
        return f"Build on your two {rank.plural}; the chance {name} has more is {chance}."
    if best.chance >= likeliest.chance:
        return f"Your best chance: {chance} that {name} has {rank_with_article(rank)}."
    return f"About as likely as any: the chance {name} has {rank_with_article(rank)} is {chance}."


def _rank_note(odds: Odds, seat: int, rank: Rank) -> RankNote:
    at_least = odds.at_least(seat, rank)
    chance = odds.corrected_chance(seat, rank)
    if at_least:
        return RankNote(seat, rank, "has", at_least, chance)
    if odds.at_most(seat, rank):
        return RankNote(seat, rank, "unknown", at_least, chance)
    return RankNote(seat, rank, "none", at_least, chance)


def _describe_turns_ago(turns: int) -> str:
    if turns == 1:
        return "last turn"
    number = NUMBER_WORDS[turns] if turns < len(NUMBER_WORDS) else turns
    return f"{number} turns ago"
