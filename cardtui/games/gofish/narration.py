"""Go Fish in sentences. The log, plain mode and replay all tell the story from here."""

from cardtui.core.cards import Rank
from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames, Sentence, describe_ranks, make_sentence
from cardtui.core.text import NUMBER_WORDS, join_words, pluralise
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
from cardtui.games.gofish.rules import MAX_ASKS, Rules

ENDINGS = {
    "empty-hand": "A hand is empty, and that ends the game.",
    "empty-pond": "The pond is empty, and that ends the game.",
    "limit": f"Nobody could finish in {MAX_ASKS:,} asks.",
}


def narrate(event: Event, view: View, player_names: PlayerNames) -> list[Sentence]:  # noqa: C901 (a case an event)
    """The sentences for one event."""
    match event:
        case Dealt(counts=counts, pond=pond):
            each = (
                pluralise(counts[0], "card") + " each" if len(set(counts)) == 1 else "Uneven hands"
            )
            return [make_sentence(f"{each}, and {pond} in the pond.")]
        case Tossed(call, coin):
            return [make_sentence(f"{player_names.with_verb(0, 'call')} {call}. It's {coin}!")]
        case TurnBegan(seat):
            whose = "Your" if seat == player_names.viewer_seat else f"{player_names.name(seat)}'s"
            return [make_sentence(f"{whose} go.", tone="heading")]
        case Asked(seat, target, rank):
            return [
                make_sentence(
                    f"{player_names.with_verb(seat, 'ask')} {_request(target, rank, player_names)}."
                )
            ]
        case Gave(seat, target, cards):
            return [
                make_sentence(
                    f"{player_names.with_verb(target, 'give')} "
                    f"{player_names.object_name(seat)} the ",
                    cards,
                    ".",
                )
            ]
        case Missed(target=target):
            dry = "" if view.pond else " But the pond is empty."
            return [make_sentence(f'{player_names.with_verb(target, "say")} "Go Fish!"{dry}')]
        case Drew(seat, cards, refill):
            return [make_sentence(f"{_draws(seat, refill, player_names)} the ", cards, ".")]
        case DrewHidden(seat, count, refill):
            some = "a card" if count == 1 else f"{count} cards"
            return [make_sentence(f"{_draws(seat, refill, player_names)} {some}.")]
        case DrewLucky(seat, card):
            return [
                make_sentence(
                    f"Lucky! {player_names.with_verb(seat, 'draw')} the ", card, _another_go(view)
                )
            ]
        case Laid(seat, cards):
            what = f"{view.rules.set_name} of {player_names.plural(cards[0].rank)}"
            return [
                make_sentence(f"{player_names.with_verb(seat, 'lay')} down a {what}.", tone="good")
            ]
        case Ended(result):
            said = [
                describe_ending(result),
                player_names.describe_winner(result),
                describe_score(result.scores, view.rules, player_names),
            ]
            return [make_sentence(words, tone="good") for words in said if words]


def narrate_briefly(
    event: Event, view: View, player_names: PlayerNames, before: Event | None
) -> list[Sentence]:
    """The same story for the ear: no suits, and no hidden draw unless it makes a set."""
    match event:
        case TurnBegan() | DrewHidden(refill=False):
            return []
        case Gave(seat, _, cards):
            return [
                make_sentence(f"{player_names.with_verb(seat, 'get')} {NUMBER_WORDS[len(cards)]}.")
            ]
        case Missed():
            return [make_sentence("Go Fish!" if view.pond else "Go Fish! But the pond is empty.")]
        case Drew(seat, cards, refill):
            return [make_sentence(f"{_draws(seat, refill, player_names)} {describe_ranks(cards)}.")]
        case DrewLucky(seat, card):
            drawn = f"{player_names.with_verb(seat, 'draw')} {describe_ranks([card])}"
            return [make_sentence(f"Lucky! {drawn}{_another_go(view)}")]
        case Laid(seat, cards):
            whose = "Your" if seat == player_names.viewer_seat else f"{player_names.name(seat)}'s"
            is_drawn = isinstance(before, DrewHidden) and not before.refill
            drew = f"{player_names.with_verb(seat, 'draw')} a card. " * is_drawn
            return [make_sentence(f"{drew}{whose} {view.rules.set_name}: {cards[0].rank.plural}.")]
    return narrate(event, view, player_names)


def spoken_line(event: Event, player_names: PlayerNames) -> tuple[int, str] | None:
    """Who speaks at this event, if anyone does, and what they say aloud."""
    match event:
        case Asked(seat, target, rank):
            if len(player_names.by_seat) > 2 and target != player_names.viewer_seat:
                return seat, f"{player_names.by_seat[target]}, any {player_names.plural(rank)}?"
            return seat, f"Do you have any {player_names.plural(rank)}?"
        case Gave(_, target, cards):
            return target, ("Yes, here's one.", "Yes, two!", "Yes, three!")[len(cards) - 1]
        case Missed(target=target):
            return target, "Go Fish!"
    return None


def _draws(seat: int, refill: bool, player_names: PlayerNames) -> str:
    return ("No cards left! " if refill else "") + player_names.with_verb(seat, "draw")


def _another_go(view: View) -> str:
    return "." if view.rules.end == "pond" and not view.pond else ": another go."


def describe_ending(result: Result) -> str:
    """Why the game stopped, if not because every set is down."""
    return ENDINGS.get(result.reason, "")


def describe_score(scores: tuple[int, ...], rules: Rules, player_names: PlayerNames) -> str:
    each = ", ".join(f"{player_names.name(seat)} {points}" for seat, points in enumerate(scores))
    return f"{rules.set_name.title()}s: {each}."


def describe_hint(ask: Ask, player_names: PlayerNames) -> str:
    return f"Ask {_request(ask.target, ask.rank, player_names)}."


def describe_past_ask(ask: Ask, hit: bool, player_names: PlayerNames) -> str:
    return (
        f"You asked {_request(ask.target, ask.rank, player_names)}: a {'hit' if hit else 'miss'}."
    )


def _request(target: int, rank: Rank, player_names: PlayerNames) -> str:
    """With two seats there is no need to say who is asked."""
    return (
        f"{player_names.object_name(target)} " if len(player_names.by_seat) > 2 else ""
    ) + f"for {player_names.plural(rank)}"


def describe_goal(rules: Rules) -> str:
    return (
        "Make the most pairs to win."
        if rules.set_size == 2
        else "Collect all four of a kind to score."
    )


def describe_rules(rules: Rules, seats: int) -> list[str]:
    """The rules in force, a paragraph each."""
    sets = f"{rules.set_name}s"
    alike = "two cards that match" if rules.set_size == 2 else "all four cards of a kind"
    top = rules.ranks_in_deck[-1]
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
        "hand": f"An empty hand draws {pluralise(rules.hand_size, 'new card')}. "
        f"The game ends when {end}.",
        "one": f"An empty hand draws one new card. The game ends when {end}.",
        "none": "The game ends as soon as a hand is empty"
        + (f", or {end}." if rules.end == "pond" else "."),
    }
    return [
        f"Collect {sets}: {alike}. Whoever lays down the most {sets} wins.{deck}",
        f"Everyone gets {pluralise(rules.hand_size, 'card')}; the rest are the pond. "
        + first[rules.first],
        "On your turn, ask another player for a card like one of yours. If they have any, "
        f"they hand over {given[rules.give]} and you go again.",
        f'If not, they say "Go Fish!": you draw a card and the turn goes to {follows[rules.next]}. '
        + lucky[rules.lucky_draw],
        refill[rules.refill],
    ]


def describe_sets(view: View, seat: int) -> str:
    """A seat's sets in words, such as "twos and kings"."""
    return join_words([cards[0].rank.plural for cards in view.sets[seat]]) or "none yet"
