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
    "endless": "The same rounds keep repeating, so the game would never end.",
    "limit": "That was the last round.",
    "short": "Too few cards are left for the war, so the game ends.",
}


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
            text = f"{names.with_verb(seat, 'shuffle')} {pluralise(count, 'card')} into a new pile."
            return [make_sentence(text)]
        case RanOut(seat):
            return [make_sentence(f"{names.with_verb(seat, 'are')} out of cards.", tone="good")]
        case Ended(result):
            texts = [describe_ending(result, names), names.describe_winner(result)]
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
        amount = "both" if event.count == 2 else f"all {event.count} cards"
        return f"{names.with_verb(event.seat, 'take')} {amount}."
    if isinstance(event, Returned):
        return "Everyone takes their cards back."
    return ""


def _narrate_turned(event: Turned, view: View, names: PlayerNames) -> list[Sentence]:
    """Return a sentence that lists the cards turned up, under a heading if a round is starting."""
    parts: list[str | Card] = []
    for seat, card in enumerate(event.cards):
        if card is None:
            continue
        if parts:
            parts += [f", {names.object_name(seat)} the ", card]
        else:
            parts += [f"{names.with_verb(seat, 'turn')} over the ", card]
    sentence = make_sentence(*parts, ".")

    if starts_round(event, view):
        return [make_sentence(f"Round {view.round:,}.", tone="heading"), sentence]
    return [sentence]


def _narrate_round_end(event: Took | Returned, view: View, names: PlayerNames) -> list[Sentence]:
    """Return sentences that reveal any face-down cards, and say who took the played cards."""
    outcome = make_sentence(describe_outcome(event, names))
    revealed = [card for cards in view.turned_over for card in cards]
    if not revealed:
        return [outcome]
    cards_were = "card was" if len(revealed) == 1 else "cards were"
    return [make_sentence(f"The face-down {cards_were} the ", revealed, "."), outcome]


def _describe_laid_down(counts: tuple[int, ...], view: View, names: PlayerNames) -> str:
    """Return a sentence on how many cards each seat in a war laid face down."""
    first, *others = view.fighters
    if all(counts[seat] == counts[first] for seat in others):
        subject = "Each player in the war" if view.watching else "Each player"
        return f"{subject} lays {pluralise(counts[first], 'card')} face down."
    other_counts = ", ".join(f"{names.object_name(seat)} {counts[seat]}" for seat in others)
    return f"{names.with_verb(first, 'lay')} {counts[first]} face down, {other_counts}."


def _describe_short_seat(seat: int, view: View, names: PlayerNames) -> str:
    """Return a sentence saying that a seat has too few cards for the current war."""
    cards_left = pluralise(view.counts[seat], "card")
    return f"{names.with_verb(seat, 'have')} {cards_left} left: too few for the war."


def describe_ending(result: Result, names: PlayerNames) -> str:
    """Return a sentence on why a game of War ended, or "" if one seat simply won every card."""
    has_several_left = max(result.scores) < sum(result.scores)
    if result.reason == "complete" and has_several_left and 0 in result.scores:
        first, *others = [seat for seat, score in enumerate(result.scores) if score == 0]
        if others:
            subject = join_words([names.name(first), *map(names.object_name, others)]) + " are"
        else:
            subject = names.with_verb(first, "are")
        return f"{subject} out, so whoever has the most cards wins."
    return ENDINGS.get(result.reason, "")


def describe_score(scores: tuple[int, ...], rules: Rules, names: PlayerNames) -> str:
    """Return each seat's number of cards as a sentence, such as "Cards: You 14, Ana 12"."""
    by_seat = ", ".join(f"{names.name(seat)} {count}" for seat, count in enumerate(scores))
    return f"Cards: {by_seat}."


def describe_goal(rules: Rules) -> str:
    """Return one sentence that states the aim of a game of War."""
    if rules.until == "first-out":
        return "Have the most cards when someone runs out."
    return "Win all the cards. High card takes each round."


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
    staged_note = " The deal is sure to have at least two wars." if rules.deal == "staged" else ""

    where_cards_go = {
        "winner-first": "under their pile, their own cards first",
        "seat-order": "under their pile, in seat order",
        "shuffled": "under their pile, shuffled",
        "pile": "aside, to shuffle and play when their pile runs out",
    }
    return [
        f"{aim} Each player gets a face-down pile of {share} cards{spare_note}.{staged_note}",
        "Everyone turns over their top card, and the highest wins (2 is low, ace is high). "
        f"The winner puts the cards {where_cards_go[rules.pickup]}.",
        _describe_war(rules, seat_count),
        "If the same rounds keep repeating, it is a draw. "
        f"Otherwise, after {pluralise(rules.rounds, 'round')}, whoever has the most cards wins.",
    ]


def _describe_war(rules: Rules, seat_count: int) -> str:
    """Return the paragraph that explains how a war is fought after a tie."""
    who_lays = "those who tied each lay" if rules.fighters == "tied" else "everyone lays"
    second_tie = {
        "war": "Another tie starts another war.",
        "return": "If those tie too, everyone takes their cards back.",
    }

    at_stake = "the game" if seat_count == 2 else "that war"
    if seat_count > 2 and rules.until == "last-one":
        at_stake += " (and the game, once only two are left)"
    too_few_cards = {
        "lose": f"With too few cards to finish a war, you lose {at_stake}.",
        "last-card": "With too few cards for a war, you play your last card face up.",
        "draw": f"If a war cannot be fought for lack of cards, {at_stake} is a draw.",
    }
    return (
        f"A tie for the highest card starts a war: {who_lays} "
        f"{pluralise(rules.face_down, 'card')} face down "
        "and one face up. The highest new card wins them all. "
        f"{second_tie[rules.second_tie]} {too_few_cards[rules.short]}"
    )
