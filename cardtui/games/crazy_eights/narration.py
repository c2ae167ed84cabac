"""The English sentences that describe the events and rules of Crazy Eights."""

from cardtui.core.cards import Rank
from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames, Sentence, make_sentence
from cardtui.core.text import pluralise
from cardtui.games.crazy_eights.model import (
    Buried,
    Dealt,
    Drew,
    DrewHidden,
    Event,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
    View,
)
from cardtui.games.crazy_eights.rules import MAX_TURNS, Rules


def narrate_event(event: Event, view: View, names: PlayerNames) -> list[Sentence]:
    """Return the sentences that describe an event. `view` is the view after the event."""
    match event:
        case Dealt():
            return [
                make_sentence("The cards are dealt."),
                make_sentence("The ", event.top, " starts the pile."),
            ]
        case Buried(card, top):
            return [make_sentence("The ", card, " goes under the stock. The ", top, " starts.")]
        case Played():
            return _narrate_play(event, view, names)
        case Drew(seat, cards):
            return [make_sentence(f"{names.with_verb(seat, 'draw')} the ", cards, ".")]
        case DrewHidden(seat, count):
            amount = "a card" if count == 1 else f"{count} cards"
            return [make_sentence(f"{names.with_verb(seat, 'draw')} {amount}.")]
        case Passed(seat):
            return [make_sentence(f"{names.with_verb(seat, 'pass')}.")]
        case Reshuffled():
            return [make_sentence("The pile is shuffled into a new stock.")]
        case Skipped(seat):
            return [make_sentence(f"{names.with_verb(seat, 'miss')} a turn.", tone="good")]
        case Reversed():
            return [make_sentence("Play goes the other way round.", tone="good")]
    return []


def _narrate_play(event: Played, view: View, names: PlayerNames) -> list[Sentence]:
    """Return a sentence on the card played and any suit named, and a warning at one card left."""
    opening = f"{names.with_verb(event.seat, 'play')} the "
    cards_left = view.counts[event.seat]
    if event.card.rank is Rank.EIGHT and cards_left:
        ending = f". The suit is {event.suit.plural}."
        sentences = [make_sentence(opening, event.card, ending, tone="good")]
    else:
        sentences = [make_sentence(opening, event.card, ".")]

    if cards_left == 1:
        warning = f"{names.with_verb(event.seat, 'have')} one card left!"
        sentences.append(make_sentence(warning, tone="good"))
    return sentences


def describe_ending(result: Result, names: PlayerNames) -> str:
    """Return a sentence that says why the game ended, and what the points mean."""
    if result.reason == "limit":
        return f"That was turn {MAX_TURNS:,}, so the fewest points win."
    return "Cards left in a hand count as points against it."


def describe_goal(rules: Rules) -> str:
    """Return one sentence that states the aim of the game."""
    return "Be the first to play all your cards."


def describe_rules(rules: Rules, seat_count: int) -> list[str]:
    """Return paragraphs that explain Crazy Eights under these house rules."""
    if rules.draw == "one":
        drawing = "Or draw one card, even if you could play."
    else:
        drawing = "Or draw, even if you could play, and go on drawing until a card fits."

    paragraphs = [
        f"{describe_goal(rules)} Each player gets {pluralise(rules.hand_size, 'card')}, "
        "and the top card of the stock starts the pile.",
        "On your turn, play a card of the same suit or rank as the top of the pile. "
        "You can play an eight on anything, and then you choose the suit that must follow.",
        f"{drawing} Then play any card that fits, or pass. "
        "When the stock runs out, the pile is shuffled into a new one.",
    ]
    if rules.specials == "on":
        paragraphs.append(
            "A two makes the next player draw two cards and miss a turn. "
            "A queen makes them miss a turn. An ace reverses the order of play."
        )
    paragraphs.append(
        "At the end, the cards that you still hold count against you: 50 points for an eight, "
        "10 for a jack, queen or king, 1 for an ace, and its number for any other card."
    )
    return paragraphs
