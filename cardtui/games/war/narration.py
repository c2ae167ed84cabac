"""The English sentences that describe War's events and rules, for every front end."""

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

# The sentence for each reason, other than running out of cards, why a game of War can end.
ENDINGS = {
    "endless": "The same cards came round in the same order, so the game could never end.",
    "limit": "That was the last round.",
    "short": "Running short in a war ends the game.",
}
FIRST_OUT_ENDING = "Someone has run out, so the most cards win."


def narrate(event: Event, view: View, names: PlayerNames) -> list[Sentence]:
    """Return the sentences for a War event, adding the score after the deal and each round."""
    sentences = narrate_without_score(event, view, names)
    if isinstance(event, Dealt | Took | Returned):
        sentences.append(make_sentence(describe_score(view.counts, view.rules, names)))
    return sentences


def narrate_without_score(event: Event, view: View, names: PlayerNames) -> list[Sentence]:
    """Return the sentences that describe a War event. `view` is the view after the event."""
    match event:
        case Dealt():
            return [make_sentence("The cards are dealt.")]
        case Turned():
            return _narrate_turned(event, view, names)
        case Tied(depth):
            return [make_sentence(describe_tie(depth, view, names), tone="good")]
        case LaidDown(counts):
            return [make_sentence(_describe_laid_down(counts, view, names))]
        case RanShort(seats):
            return [make_sentence(_describe_short_seat(seat, view, names)) for seat in seats]
        case Took() | Returned():
            return _narrate_round_end(event, view, names)
        case Reshuffled(seat, count):
            text = f"{names.with_verb(seat, 'shuffle')} a pile of {count} winnings."
            return [make_sentence(text)]
        case RanOut(seat):
            return [make_sentence(f"{names.with_verb(seat, 'are')} out of cards.", tone="good")]
        case Ended(result):
            texts = [describe_ending(result), names.describe_winner(result)]
            return [make_sentence(text, tone="good") for text in texts if text]


def starts_round(event: Event, view: View) -> bool:
    """Return whether an event turns up a round's first cards, rather than cards in a war."""
    return isinstance(event, Turned) and max(map(len, view.table)) == 1


def describe_tie(depth: int, view: View, names: PlayerNames) -> str:
    """Return the announcement of a war. With three or four seats, also say who fights."""
    announcement = "A tie: WAR!" if depth == 1 else "Another tie: WAR again!"
    if len(view.counts) == 2:
        return announcement
    if len(view.fighters) == len(view.counts):
        return f"{announcement} Everyone fights."
    fighters = join_words([names.object_name(seat) for seat in view.fighters])
    return f"{announcement} It is between {fighters}."


def describe_outcome(event: Event, names: PlayerNames) -> str:
    """Return a sentence on who took the played cards, or "" if the event ended no round."""
    if isinstance(event, Took):
        amount = "both" if event.count == 2 else f"all {event.count}"
        return f"{names.with_verb(event.seat, 'take')} {amount}."
    if isinstance(event, Returned):
        return "Each takes their own back."
    return ""


def _narrate_turned(event: Turned, view: View, names: PlayerNames) -> list[Sentence]:
    """Return a sentence that lists the cards turned up, under a heading if a round is starting."""
    parts: list[str | Card] = []
    for seat, card in enumerate(event.cards):
        if card is None:
            continue
        player = f", {names.object_name(seat)}" if parts else names.with_verb(seat, "turn")
        parts += [f"{player} the ", card]
    sentence = make_sentence(*parts, ".")

    if starts_round(event, view):
        return [make_sentence(f"Round {view.round:,}.", tone="heading"), sentence]
    return [sentence]


def _narrate_round_end(event: Took | Returned, view: View, names: PlayerNames) -> list[Sentence]:
    """Return sentences that reveal any face-down cards, and say who took the played cards."""
    outcome = make_sentence(describe_outcome(event, names))
    revealed = [card for cards in view.turned_over for card in cards]
    if revealed:
        return [make_sentence("Face down were the ", revealed, "."), outcome]
    return [outcome]


def _describe_laid_down(counts: tuple[int, ...], view: View, names: PlayerNames) -> str:
    """Return a sentence on how many cards each seat in a war laid face down."""
    first, *others = view.fighters
    if all(counts[seat] == counts[first] for seat in others):
        subject = "Each fighter" if view.watching else "Each"
        return f"{subject} lays {pluralise(counts[first], 'card')} face down."
    other_counts = ", ".join(f"{names.object_name(seat)} {counts[seat]}" for seat in others)
    return f"{names.with_verb(first, 'lay')} {counts[first]} face down, {other_counts}."


def _describe_short_seat(seat: int, view: View, names: PlayerNames) -> str:
    """Return a sentence saying that a seat has too few cards for the current war."""
    cards_left = pluralise(view.counts[seat], "card")
    return f"{names.with_verb(seat, 'have')} {cards_left} left: too few for the war."


def describe_ending(result: Result) -> str:
    """Return a sentence on why a game of War ended, or "" if one seat simply won every card."""
    if result.reason == "complete" and max(result.scores) < sum(result.scores):
        return FIRST_OUT_ENDING
    return ENDINGS.get(result.reason, "")


def describe_score(counts: tuple[int, ...], rules: Rules, names: PlayerNames) -> str:
    """Return each seat's number of cards as a sentence, such as "You 14, Ana 12"."""
    by_seat = ", ".join(f"{names.name(seat)} {count}" for seat, count in enumerate(counts))
    return f"{by_seat}."


def describe_goal(rules: Rules) -> str:
    """Return one sentence that states the aim of a game of War."""
    if rules.until == "first-out":
        return "Have the most cards when someone runs out."
    return "Win all the cards: the highest takes the rest."


def describe_rules(rules: Rules, seat_count: int) -> list[str]:
    """Return a list of paragraphs that explain War under these house rules."""
    aim = "Win all the cards."
    if rules.until == "first-out" and seat_count > 2:
        aim = "Have the most cards when the first player runs out."

    share, spare_count = divmod(rules.deck, seat_count)
    spare_note = ""
    if spare_count:
        verb = "is" if spare_count == 1 else "are"
        spare_note = f", and {NUMBER_WORDS[spare_count]} {verb} set aside"
    staged_note = " The deal is picked to show at least two wars." if rules.deal == "staged" else ""

    where_winnings_go = {
        "winner-first": "under the pile, the winner's own cards first",
        "seat-order": "under the pile, the first seat's cards first",
        "shuffled": "under the pile, shuffled",
        "pile": "beside the pile, and are shuffled and played when it runs out",
    }
    return [
        f"{aim} Each player gets {share}, face down in a pile{spare_note}.{staged_note}",
        "Everyone turns up their top card. The highest (2 is low, ace is high) takes them all. "
        f"Winnings go {where_winnings_go[rules.pickup]}.",
        _describe_war(rules, seat_count),
        "A game that could never end is a draw. "
        f"After {pluralise(rules.rounds, 'round')} the most cards win.",
    ]


def _describe_war(rules: Rules, seat_count: int) -> str:
    """Return the paragraph that explains how a war is fought after a tie."""
    who_lays = "those who tied each lay" if rules.fighters == "tied" else "everyone lays"
    second_tie = {
        "war": "Another tie starts another war.",
        "return": "If those tie too, each takes their own cards back.",
    }

    at_stake = "the game" if seat_count == 2 else "that war"
    if seat_count > 2 and rules.until == "last-one":
        at_stake += " (and the game, once only two are left)"
    too_few_cards = {
        "lose": f"With too few cards to finish a war, you lose {at_stake}.",
        "last-card": "With too few cards for a war, your last card is the one that decides.",
        "draw": f"If a war cannot be fought for lack of cards, {at_stake} is a draw.",
    }
    return (
        f"A tie for the highest card is a war: {who_lays} "
        f"{pluralise(rules.face_down, 'card')} face down "
        "and one face up, and the highest of those takes the table. "
        f"{second_tie[rules.second_tie]} {too_few_cards[rules.short]}"
    )
