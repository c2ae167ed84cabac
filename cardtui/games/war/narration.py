"""War in sentences. The log, plain mode and replay all tell the story from here."""

from cardtui.core.cards import Card
from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames, Sentence, make_sentence
from cardtui.core.text import NUMBER_WORDS, join_words, pluralise
from cardtui.games.war.model import (
    Dealt,
    Ended,
    Event,
    LaidDown,
    RanOut,
    RanShort,
    Reshuffled,
    Returned,
    Tied,
    Took,
    Turned,
    View,
)
from cardtui.games.war.rules import Rules

ENDINGS = {
    "endless": "The same cards came round in the same order, so the game could never end.",
    "limit": "That was the last round.",
    "short": "Running short in a war ends the game.",
}
FIRST_OUT = "Someone has run out, so the most cards win."


def narrate(event: Event, view: View, player_names: PlayerNames) -> list[Sentence]:
    """The sentences for one event, and the score whenever the table is clear."""
    said = narrate_without_score(event, view, player_names)
    if isinstance(event, Dealt | Took | Returned):
        said.append(make_sentence(describe_score(view.counts, view.rules, player_names)))
    return said


def narrate_without_score(event: Event, view: View, player_names: PlayerNames) -> list[Sentence]:
    match event:
        case Dealt():
            return [make_sentence("The cards are dealt.")]
        case Turned(cards):
            heading = [make_sentence(f"Round {view.round:,}.", tone="heading")]
            return [*heading * starts_round(event, view), _turned(cards, player_names)]
        case Tied(depth):
            return [make_sentence(describe_tie(depth, view, player_names), tone="good")]
        case LaidDown(counts):
            return [make_sentence(_laid_down(counts, view, player_names))]
        case RanShort(seats):
            left = [
                f"{player_names.with_verb(s, 'have')} {pluralise(view.counts[s], 'card')} left"
                for s in seats
            ]
            return [make_sentence(f"{each}: too few for the war.") for each in left]
        case Took() | Returned():
            went = [make_sentence(describe_outcome(event, player_names))]
            hidden = [card for cards in view.turned_over for card in cards]
            return [make_sentence("Face down were the ", hidden, "."), *went] if hidden else went
        case Reshuffled(seat, count):
            return [
                make_sentence(
                    f"{player_names.with_verb(seat, 'shuffle')} a pile of {count} winnings."
                )
            ]
        case RanOut(seat):
            return [
                make_sentence(f"{player_names.with_verb(seat, 'are')} out of cards.", tone="good")
            ]
        case Ended(result):
            said = [describe_ending(result), player_names.describe_winner(result)]
            return [make_sentence(words, tone="good") for words in said if words]


def starts_round(event: Event, view: View) -> bool:
    """Whether these are a round's first cards, and not those that decide a war."""
    return isinstance(event, Turned) and max(map(len, view.table)) == 1


def describe_tie(depth: int, view: View, player_names: PlayerNames) -> str:
    shout = "A tie: WAR!" if depth == 1 else "Another tie: WAR again!"
    if len(view.counts) == 2:
        return shout
    names = join_words([player_names.object_name(seat) for seat in view.fighters])
    is_everyone = len(view.fighters) == len(view.counts)
    return f"{shout} Everyone fights." if is_everyone else f"{shout} It is between {names}."


def describe_outcome(event: Event, player_names: PlayerNames) -> str:
    """Where the cards on the table went, if they went anywhere at this event."""
    if isinstance(event, Took):
        won = "both" if event.count == 2 else f"all {event.count}"
        return f"{player_names.with_verb(event.seat, 'take')} {won}."
    return "Each takes their own back." if isinstance(event, Returned) else ""


def _turned(cards: tuple[Card | None, ...], player_names: PlayerNames) -> Sentence:
    parts: list[str | Card] = []
    for seat, card in enumerate(cards):
        if card:
            who = (
                f", {player_names.object_name(seat)}"
                if parts
                else player_names.with_verb(seat, "turn")
            )
            parts += [f"{who} the ", card]
    return make_sentence(*parts, ".")


def _laid_down(counts: tuple[int, ...], view: View, player_names: PlayerNames) -> str:
    first, *rest = view.fighters
    if all(counts[seat] == counts[first] for seat in rest):
        each = "Each fighter" if view.watching else "Each"
        return f"{each} lays {pluralise(counts[first], 'card')} face down."
    others = ", ".join(f"{player_names.object_name(seat)} {counts[seat]}" for seat in rest)
    return f"{player_names.with_verb(first, 'lay')} {counts[first]} face down, {others}."


def describe_ending(result: Result) -> str:
    """Why the game stopped, if not because one seat has every card."""
    is_early = result.reason == "complete" and max(result.scores) < sum(result.scores)
    return FIRST_OUT if is_early else ENDINGS.get(result.reason, "")


def describe_score(counts: tuple[int, ...], rules: Rules, player_names: PlayerNames) -> str:
    return (
        ", ".join(f"{player_names.name(seat)} {count}" for seat, count in enumerate(counts)) + "."
    )


def describe_goal(rules: Rules) -> str:
    if rules.until == "first-out":
        return "Have the most cards when someone runs out."
    return "Win all the cards: the highest takes the rest."


def describe_rules(rules: Rules, seats: int) -> list[str]:
    """The rules in force, a paragraph each."""
    share, spare = divmod(rules.deck, seats)
    aside = (
        f", and {NUMBER_WORDS[spare]} {'is' if spare == 1 else 'are'} set aside" if spare else ""
    )
    staged = " The deal is picked to show at least two wars." if rules.deal == "staged" else ""
    aim = "Win all the cards."
    if rules.until == "first-out" and seats > 2:
        aim = "Have the most cards when the first player runs out."
    pickup = {
        "winner-first": "under the pile, the winner's own cards first",
        "seat-order": "under the pile, the first seat's cards first",
        "shuffled": "under the pile, shuffled",
        "pile": "beside the pile, and are shuffled and played when it runs out",
    }
    return [
        f"{aim} Each player gets {share}, face down in a pile{aside}.{staged}",
        "Everyone turns up their top card. The highest (2 is low, ace is high) takes them all. "
        f"Winnings go {pickup[rules.pickup]}.",
        _describe_war(rules, seats),
        "A game that could never end is a draw. "
        f"After {pluralise(rules.rounds, 'round')} the most cards win.",
    ]


def _describe_war(rules: Rules, seats: int) -> str:
    who = "those who tied each lay" if rules.fighters == "tied" else "everyone lays"
    second_tie = {
        "war": "Another tie starts another war.",
        "return": "If those tie too, each takes their own cards back.",
    }
    at_stake = "the game" if seats == 2 else "that war"
    if seats > 2 and rules.until == "last-one":
        at_stake += " (and the game, once only two are left)"
    short = {
        "lose": f"With too few cards to finish a war, you lose {at_stake}.",
        "last-card": "With too few cards for a war, your last card is the one that decides.",
        "draw": f"If a war cannot be fought for lack of cards, {at_stake} is a draw.",
    }
    return (
        f"A tie for the highest card is a war: {who} "
        f"{pluralise(rules.face_down, 'card')} face down "
        "and one face up, and the highest of those takes the table. "
        f"{second_tie[rules.second_tie]} {short[rules.short]}"
    )
