"""War in sentences. The log, plain mode and replay all tell the story from here."""

from cardtui.core.cards import Card
from cardtui.core.engine import Result
from cardtui.core.sentences import Cast, Sentence, sentence
from cardtui.core.text import NUMBERS, counted, listed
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


def narrate(event: Event, view: View, cast: Cast) -> list[Sentence]:
    """The sentences for one event, and the score whenever the table is clear."""
    said = narrate_without_score(event, view, cast)
    if isinstance(event, Dealt | Took | Returned):
        said.append(sentence(score(view.counts, view.rules, cast)))
    return said


def narrate_without_score(event: Event, view: View, cast: Cast) -> list[Sentence]:
    match event:
        case Dealt():
            return [sentence("The cards are dealt.")]
        case Turned(cards):
            heading = [sentence(f"Round {view.round:,}.", tone="heading")]
            return [*heading * opens_round(event, view), _turned(cards, cast)]
        case Tied(depth):
            return [sentence(tie(depth, view, cast), tone="good")]
        case LaidDown(counts):
            return [sentence(_laid_down(counts, view, cast))]
        case RanShort(seats):
            left = [f"{cast.does(s, 'have')} {counted(view.counts[s], 'card')} left" for s in seats]
            return [sentence(f"{each}: too few for the war.") for each in left]
        case Took() | Returned():
            went = [sentence(outcome(event, cast))]
            hidden = [card for cards in view.turned_over for card in cards]
            return [sentence("Face down were the ", hidden, "."), *went] if hidden else went
        case Reshuffled(seat, count):
            return [sentence(f"{cast.does(seat, 'shuffle')} a pile of {count} winnings.")]
        case RanOut(seat):
            return [sentence(f"{cast.does(seat, 'are')} out of cards.", tone="good")]
        case Ended(result):
            said = [ending(result), cast.verdict(result)]
            return [sentence(words, tone="good") for words in said if words]


def opens_round(event: Event, view: View) -> bool:
    """Whether these are a round's first cards, and not those that decide a war."""
    return isinstance(event, Turned) and max(map(len, view.table)) == 1


def tie(depth: int, view: View, cast: Cast) -> str:
    shout = "A tie: WAR!" if depth == 1 else "Another tie: WAR again!"
    if len(view.counts) == 2:
        return shout
    names = listed([cast.whom(seat) for seat in view.fighters])
    is_everyone = len(view.fighters) == len(view.counts)
    return f"{shout} Everyone fights." if is_everyone else f"{shout} It is between {names}."


def outcome(event: Event, cast: Cast) -> str:
    """Where the cards on the table went, if they went anywhere at this event."""
    if isinstance(event, Took):
        won = "both" if event.count == 2 else f"all {event.count}"
        return f"{cast.does(event.seat, 'take')} {won}."
    return "Each takes their own back." if isinstance(event, Returned) else ""


def _turned(cards: tuple[Card | None, ...], cast: Cast) -> Sentence:
    parts: list[str | Card] = []
    for seat, card in enumerate(cards):
        if card:
            who = f", {cast.whom(seat)}" if parts else cast.does(seat, "turn")
            parts += [f"{who} the ", card]
    return sentence(*parts, ".")


def _laid_down(counts: tuple[int, ...], view: View, cast: Cast) -> str:
    first, *rest = view.fighters
    if all(counts[seat] == counts[first] for seat in rest):
        each = "Each fighter" if view.watching else "Each"
        return f"{each} lays {counted(counts[first], 'card')} face down."
    others = ", ".join(f"{cast.whom(seat)} {counts[seat]}" for seat in rest)
    return f"{cast.does(first, 'lay')} {counts[first]} face down, {others}."


def ending(result: Result) -> str:
    """Why the game stopped, if not because one seat has every card."""
    is_early = result.reason == "complete" and max(result.scores) < sum(result.scores)
    return FIRST_OUT if is_early else ENDINGS.get(result.reason, "")


def score(counts: tuple[int, ...], rules: Rules, cast: Cast) -> str:
    return ", ".join(f"{cast.name(seat)} {count}" for seat, count in enumerate(counts)) + "."


def goal(rules: Rules) -> str:
    if rules.until == "first-out":
        return "Have the most cards when someone runs out."
    return "Win all the cards: the highest takes the rest."


def describe(rules: Rules, seats: int) -> list[str]:
    """The rules in force, a paragraph each."""
    share, spare = divmod(rules.deck, seats)
    aside = f", and {NUMBERS[spare]} {'is' if spare == 1 else 'are'} set aside" if spare else ""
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
        f"After {counted(rules.rounds, 'round')} the most cards win.",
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
        f"A tie for the highest card is a war: {who} {counted(rules.face_down, 'card')} face down "
        "and one face up, and the highest of those takes the table. "
        f"{second_tie[rules.second_tie]} {short[rules.short]}"
    )
