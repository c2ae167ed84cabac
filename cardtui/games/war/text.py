"""War in sentences. The log, plain mode and replay all tell the story from here."""

from cardtui.core.contract import Result
from cardtui.core.words import Cast, Sentence, counted, sentence
from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanShort,
    Returned,
    Tied,
    Took,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules

GOAL = "Win all the cards: the higher card takes both."
ENDINGS = {
    "endless": "The same cards came round in the same order, so the game could never end.",
    "limit": "That was the last round.",
    "short": "Running short in a war ends the game.",
}


def narrate(event: Event, view: View, cast: Cast) -> list[Sentence]:
    """The sentences for one event."""
    match event:
        case Dealt(counts):
            return [sentence("The cards are dealt."), sentence(score(counts, view.rules, cast))]
        case Turned((first, second)):
            opening = (
                [sentence(f"Round {view.round:,}.", tone="heading")]
                if opens_round(event, view)
                else []
            )
            mine, theirs = f"{cast.does(0, 'turn')} the ", f", {cast.whom(1)} the "
            return [*opening, sentence(mine, first, theirs, second, ".")]
        case Tied(depth):
            return [
                sentence("A tie: WAR!" if depth == 1 else "Another tie: WAR again!", tone="good")
            ]
        case LaidDown(counts):
            return [sentence(_laid_down(counts, cast))]
        case RanShort(seats):
            left = [f"{cast.does(s, 'have')} {counted(view.counts[s], 'card')} left" for s in seats]
            return [sentence(f"{each}: too few for the war.") for each in left]
        case Took() | Returned():
            went = [sentence(outcome(event, cast)), sentence(score(view.counts, view.rules, cast))]
            hidden = [card for cards in view.turned_over for card in cards]
            return [sentence("Face down were the ", hidden, "."), *went] if hidden else went
        case Ended(result):
            said = [ending(result), cast.verdict(result)]
            return [sentence(words, tone="good") for words in said if words]


def opens_round(event: Event, view: View) -> bool:
    """Whether these are a round's first two cards, and not those that decide a war."""
    return isinstance(event, Turned) and view.pot == 2


def outcome(event: Event, cast: Cast) -> str:
    """Where the cards on the table went, if they went anywhere at this event."""
    if isinstance(event, Took):
        won = "both" if event.count == 2 else f"all {event.count}"
        return f"{cast.does(event.seat, 'take')} {won}."
    return "Each takes their own back." if isinstance(event, Returned) else ""


def _laid_down(counts: tuple[int, int], cast: Cast) -> str:
    if counts[0] == counts[1]:
        return f"Each lays {counted(counts[0], 'card')} face down."
    return f"{cast.does(0, 'lay')} {counts[0]} face down, {cast.whom(1)} {counts[1]}."


def ending(result: Result) -> str:
    """Why the game stopped, if not because a hand ran out."""
    return ENDINGS.get(result.reason, "")


def score(counts: tuple[int, ...], rules: Rules, cast: Cast) -> str:
    return f"{cast.name(0)} {counts[0]}, {cast.name(1)} {counts[1]}."


def describe(rules: Rules) -> list[str]:
    """The rules in force, a paragraph each."""
    staged = " The deal is picked to show at least two wars." if rules.deal == "staged" else ""
    second_tie = {
        "war": "Another tie starts another war.",
        "return": "If those tie too, each takes their own cards back.",
    }
    short = {
        "lose": "With too few cards to finish a war, you lose.",
        "last-card": "With too few cards for a war, your last card is the one that decides.",
        "draw": "If anyone has too few cards to finish a war, the game is a draw.",
    }
    pickup = {
        "winner-first": "the winner's own cards first",
        "seat-order": "the first seat's cards first",
        "shuffled": "shuffled",
    }
    return [
        f"Win all the cards. Each player gets {rules.deck // 2}, face down in a pile.{staged}",
        "Both turn up their top card. The higher one (2 is low, ace is high) takes both. "
        f"Winnings go under the pile, {pickup[rules.pickup]}.",
        f"A tie is a war: each lays {counted(rules.face_down, 'card')} face down and one face up, "
        f"and the higher takes them all. {second_tie[rules.second_tie]} {short[rules.short]}",
        "A game that could never end is a draw. "
        f"After {counted(rules.rounds, 'round')} the larger pile wins.",
    ]
