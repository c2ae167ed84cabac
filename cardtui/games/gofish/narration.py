"""Go Fish in sentences. The log, plain mode and replay all tell the story from here."""

from cardtui.core.cards import Rank
from cardtui.core.engine import Result
from cardtui.core.sentences import Cast, Sentence, by_count, sentence
from cardtui.core.text import NUMBERS, counted, listed
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Dealt,
    Drew,
    DrewHidden,
    DrewLucky,
    Ended,
    Event,
    Gave,
    Laid,
    Missed,
    Tossed,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import MOST_ASKS, Rules

ENDINGS = {
    "empty-hand": "A hand is empty, and that ends the game.",
    "empty-pond": "The pond is empty, and that ends the game.",
    "limit": f"Nobody could finish in {MOST_ASKS:,} asks.",
}


def narrate(event: Event, view: View, cast: Cast) -> list[Sentence]:  # noqa: C901 (a case an event)
    """The sentences for one event."""
    match event:
        case Dealt(counts=counts, pond=pond):
            each = counted(counts[0], "card") + " each" if len(set(counts)) == 1 else "Uneven hands"
            return [sentence(f"{each}, and {pond} in the pond.")]
        case Tossed(call, coin):
            return [sentence(f"{cast.does(0, 'call')} {call}. It's {coin}!")]
        case TurnBegan(seat):
            whose = "Your" if seat == cast.you else f"{cast.name(seat)}'s"
            return [sentence(f"{whose} go.", tone="heading")]
        case Asked(seat, target, rank):
            return [sentence(f"{cast.does(seat, 'ask')} {_request(target, rank, cast)}.")]
        case Gave(seat, target, cards):
            return [sentence(f"{cast.does(target, 'give')} {cast.whom(seat)} the ", cards, ".")]
        case Missed(target=target):
            dry = "" if view.pond else " But the pond is empty."
            return [sentence(f'{cast.does(target, "say")} "Go Fish!"{dry}')]
        case Drew(seat, cards, refill):
            return [sentence(f"{_draws(seat, refill, cast)} the ", cards, ".")]
        case DrewHidden(seat, count, refill):
            some = "a card" if count == 1 else f"{count} cards"
            return [sentence(f"{_draws(seat, refill, cast)} {some}.")]
        case DrewLucky(seat, card):
            return [sentence(f"Lucky! {cast.does(seat, 'draw')} the ", card, _another_go(view))]
        case Laid(seat, cards):
            what = f"{view.rules.set_name} of {cast.plural(cards[0].rank)}"
            return [sentence(f"{cast.does(seat, 'lay')} down a {what}.", tone="good")]
        case Ended(result):
            said = [ending(result), cast.verdict(result), score(result.scores, view.rules, cast)]
            return [sentence(words, tone="good") for words in said if words]


def narrate_briefly(event: Event, view: View, cast: Cast, before: Event | None) -> list[Sentence]:
    """The same story for the ear: no suits, and no hidden draw unless it makes a set."""
    match event:
        case TurnBegan() | DrewHidden(refill=False):
            return []
        case Gave(seat, _, cards):
            return [sentence(f"{cast.does(seat, 'get')} {NUMBERS[len(cards)]}.")]
        case Missed():
            return [sentence("Go Fish!" if view.pond else "Go Fish! But the pond is empty.")]
        case Drew(seat, cards, refill):
            return [sentence(f"{_draws(seat, refill, cast)} {by_count(cards)}.")]
        case DrewLucky(seat, card):
            drawn = f"{cast.does(seat, 'draw')} {by_count([card])}"
            return [sentence(f"Lucky! {drawn}{_another_go(view)}")]
        case Laid(seat, cards):
            whose = "Your" if seat == cast.you else f"{cast.name(seat)}'s"
            is_drawn = isinstance(before, DrewHidden) and not before.refill
            drew = f"{cast.does(seat, 'draw')} a card. " * is_drawn
            return [sentence(f"{drew}{whose} {view.rules.set_name}: {cards[0].rank.plural}.")]
    return narrate(event, view, cast)


def spoken(event: Event, cast: Cast) -> tuple[int, str] | None:
    """Who speaks at this event, if anyone does, and what they say aloud."""
    match event:
        case Asked(seat, target, rank):
            if len(cast.names) > 2 and target != cast.you:
                return seat, f"{cast.names[target]}, any {cast.plural(rank)}?"
            return seat, f"Do you have any {cast.plural(rank)}?"
        case Gave(_, target, cards):
            return target, ("Yes, here's one.", "Yes, two!", "Yes, three!")[len(cards) - 1]
        case Missed(target=target):
            return target, "Go Fish!"
    return None


def _draws(seat: int, refill: bool, cast: Cast) -> str:
    return ("No cards left! " if refill else "") + cast.does(seat, "draw")


def _another_go(view: View) -> str:
    return "." if view.rules.end == "pond" and not view.pond else ": another go."


def ending(result: Result) -> str:
    """Why the game stopped, if not because every set is down."""
    return ENDINGS.get(result.reason, "")


def score(scores: tuple[int, ...], rules: Rules, cast: Cast) -> str:
    each = ", ".join(f"{cast.name(seat)} {points}" for seat, points in enumerate(scores))
    return f"{rules.set_name.title()}s: {each}."


def suggest(ask: Ask, cast: Cast) -> str:
    return f"Ask {_request(ask.target, ask.rank, cast)}."


def recall(ask: Ask, hit: bool, cast: Cast) -> str:
    return f"You asked {_request(ask.target, ask.rank, cast)}: a {'hit' if hit else 'miss'}."


def _request(target: int, rank: Rank, cast: Cast) -> str:
    """With two seats there is no need to say who is asked."""
    return (f"{cast.whom(target)} " if len(cast.names) > 2 else "") + f"for {cast.plural(rank)}"


def goal(rules: Rules) -> str:
    return (
        "Make the most pairs to win."
        if rules.set_size == 2
        else "Collect all four of a kind to score."
    )


def describe(rules: Rules, seats: int) -> list[str]:
    """The rules in force, a paragraph each."""
    sets = f"{rules.set_name}s"
    alike = "two cards that match" if rules.set_size == 2 else "all four cards of a kind"
    top = rules.in_deck[-1]
    deck = "" if top is Rank.ACE else f" The deck has only the cards from 2 to {top.label}."
    first = {
        "toss": "A coin toss decides who chooses the first player.",
        "first-seat": "The first seat starts.",
        "random": "A player picked at random starts.",
    }
    lucky = {
        "again": "Draw the very card that you asked for, and you show it and go again.",
        "pass": "Even the card that you asked for earns no other go.",
    }
    follows = {"left": "the next player", "asked": 'whoever said "Go Fish"'}
    given = {"all": "all of them", "one": "just one"}
    end = {
        "sets": f"all {rules.deck_size // rules.set_size} {sets} are down",
        "pond": "the pond's last card is drawn",
    }[rules.end]
    refill = {
        "hand": f"An empty hand draws {counted(rules.hand_size, 'new card')}. "
        f"The game ends when {end}.",
        "one": f"An empty hand draws one new card. The game ends when {end}.",
        "none": "The game ends as soon as a hand is empty"
        + (f", or {end}." if rules.end == "pond" else "."),
    }
    return [
        f"Collect {sets}: {alike}. Whoever lays down the most {sets} wins.{deck}",
        f"Everyone gets {counted(rules.hand_size, 'card')}; the rest are the pond. "
        + first[rules.first],
        "On your turn, ask another player for a card like one of yours. If they have any, "
        f"they hand over {given[rules.give]} and you go again.",
        f'If not, they say "Go Fish!": you draw a card and the turn goes to {follows[rules.next]}. '
        + lucky[rules.lucky_draw],
        refill[rules.refill],
    ]


def sets_of(view: View, seat: int) -> str:
    """A seat's sets in words, such as "twos and kings"."""
    return listed([cards[0].rank.plural for cards in view.sets[seat]]) or "none yet"
