"""The English sentences that describe Go Fish's events and rules, for every front end."""

from cardtui.core.cards import Rank
from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames, Sentence, make_sentence
from cardtui.core.text import join_words, pluralise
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

# The sentences that tell players why a game of Go Fish ended early, keyed by `Result.reason`.
ENDINGS = {
    "empty-hand": "A hand is empty, and that ends the game.",
    "empty-pond": "The pond is empty, and that ends the game.",
    "limit": f"The game is stopped after {MAX_ASKS:,} asks.",
}
# What a player says when answering an ask by handing over one, two or three cards.
HIT_REPLIES = ("Yes, here's one.", "Yes, two!", "Yes, three!")


def narrate(event: Event, view: View, names: PlayerNames) -> list[Sentence]:  # noqa: C901
    """Return the sentences that describe a Go Fish event. `view` is the view after the event.

    The full screen and the web page show these. Plain mode uses `narrate_briefly` instead.
    """
    match event:
        case Dealt(counts=counts, pond=pond):
            if len(set(counts)) > 1:
                return [make_sentence(f"The cards are dealt, with {pond} in the pond.")]
            return [make_sentence(f"{pluralise(counts[0], 'card')} each, and {pond} in the pond.")]
        case Tossed(call, coin):
            return [make_sentence(f"{names.with_verb(0, 'call')} {call}. It's {coin}!")]
        case TurnBegan(seat):
            return [make_sentence(f"{names.possessive(seat)} turn.", tone="heading")]
        case Asked(seat, target, rank):
            request = _request_phrase(target, rank, names)
            return [make_sentence(f"{names.with_verb(seat, 'ask')} {request}.")]
        case Gave(seat, target, cards):
            opening = f"{names.with_verb(target, 'give')} {names.object_name(seat)} the "
            return [make_sentence(opening, cards, ".")]
        case Missed(target=target):
            pond_note = "" if view.pond else " But the pond is empty."
            return [make_sentence(f'{names.with_verb(target, "say")} "Go Fish!"{pond_note}')]
        case Drew(seat, cards, refill):
            return [make_sentence(f"{_draw_opening(seat, refill, names)} the ", cards, ".")]
        case DrewHidden(seat, count, refill):
            amount = "a card" if count == 1 else f"{count} cards"
            return [make_sentence(f"{_draw_opening(seat, refill, names)} {amount}.")]
        case DrewLucky(seat, card):
            opening = f"Lucky! {names.with_verb(seat, 'draw')} the "
            return [make_sentence(opening, card, _lucky_draw_ending(seat, view, names))]
        case Laid(seat, cards):
            laid_set = f"{view.rules.set_name} of {names.ranks.plural(cards[0].rank)}"
            text = f"{names.with_verb(seat, 'lay')} down a {laid_set}."
            return [make_sentence(text, tone="good")]
        case Ended(result):
            texts = [
                describe_ending(result, names),
                names.describe_winner(result),
                describe_score(result.scores, view.rules, names),
            ]
            return [make_sentence(text, tone="good") for text in texts if text]


def narrate_briefly(event: Event, view: View, names: PlayerNames) -> list[Sentence]:
    """Return the sentences for a Go Fish event in plain mode, which may be read aloud.

    Suits are left out. So is the start of a turn, because the ask that follows names the player.
    """
    match event:
        case TurnBegan():
            return []
        case Gave(seat, target, cards):
            gives = f"{names.with_verb(target, 'give')} {names.object_name(seat)}"
            return [make_sentence(f"{gives} {names.ranks.describe(cards)}.")]
        case Drew(seat, cards, refill):
            draws = _draw_opening(seat, refill, names)
            return [make_sentence(f"{draws} {names.ranks.describe(cards)}.")]
        case DrewLucky(seat, card):
            draw = f"{names.with_verb(seat, 'draw')} {names.ranks.describe([card])}"
            return [make_sentence(f"Lucky! {draw}{_lucky_draw_ending(seat, view, names)}")]
    return narrate(event, view, names)


def spoken_line(event: Event, names: PlayerNames) -> tuple[int, str] | None:
    """Return the seat that speaks at an event and what it says, or None if nobody speaks."""
    match event:
        case Asked(seat, target, rank):
            if len(names.by_seat) > 2 and target != names.viewer_seat:
                return seat, f"{names.by_seat[target]}, any {names.ranks.plural(rank)}?"
            return seat, f"Do you have any {names.ranks.plural(rank)}?"
        case Gave(_, target, cards):
            return target, HIT_REPLIES[len(cards) - 1]
        case Missed(target=target):
            return target, "Go Fish!"
    return None


def _request_phrase(target: int, rank: Rank, names: PlayerNames) -> str:
    """Return the end of a sentence such as "You ask Ana for sevens": the words after "ask".

    With only two players, the name is left out, as in "for sevens".
    """
    request = f"for {names.ranks.plural(rank)}"
    if len(names.by_seat) > 2:
        return f"{names.object_name(target)} {request}"
    return request


def _draw_opening(seat: int, is_refill: bool, names: PlayerNames) -> str:
    """Return the start of a sentence about a draw, such as "Your hand is empty. You draw"."""
    draws = names.with_verb(seat, "draw")
    return f"{names.possessive(seat)} hand is empty. {draws}" if is_refill else draws


def _lucky_draw_ending(seat: int, view: View, names: PlayerNames) -> str:
    """Return the end of a sentence such as "Lucky! Ana draws a seven and goes again.".

    The ending is just "." if the draw ends the game.
    """
    if view.rules.end == "pond" and not view.pond:
        return "."
    return " and go again." if seat == names.viewer_seat else " and goes again."


def describe_ending(result: Result, names: PlayerNames) -> str:
    """Return a sentence on why a game ended early, or "" if every set was laid down."""
    return ENDINGS.get(result.reason, "")


def describe_score(scores: tuple[int, ...], rules: Rules, names: PlayerNames) -> str:
    """Return the score as a sentence, such as "Books: You 3, Ana 2"."""
    by_seat = ", ".join(f"{names.name(seat)} {points}" for seat, points in enumerate(scores))
    return f"{rules.set_name.title()}s: {by_seat}."


def describe_hint(ask: Ask, names: PlayerNames) -> str:
    """Return a sentence that suggests an ask, such as "Ask Ana for sevens"."""
    return f"Ask {_request_phrase(ask.target, ask.rank, names)}."


def describe_past_ask(ask: Ask, hit: bool, names: PlayerNames) -> str:
    """Return a sentence for a game's review, such as "You asked for sevens: a miss"."""
    outcome = "hit" if hit else "miss"
    return f"You asked {_request_phrase(ask.target, ask.rank, names)}: a {outcome}."


def describe_goal(rules: Rules) -> str:
    """Return one sentence that states the aim of a game of Go Fish."""
    if rules.set_size == 2:
        return "Make the most pairs to win."
    return "Collect all four of a kind to score."


def describe_rules(rules: Rules, seat_count: int) -> list[str]:
    """Return a list of paragraphs that explain Go Fish under these house rules."""
    sets = f"{rules.set_name}s"
    set_meaning = "two cards that match" if rules.set_size == 2 else "all four cards of a kind"
    top_rank = rules.ranks_in_deck[-1]
    deck_note = ""
    if top_rank is not Rank.ACE:
        deck_note = f" The deck has only the cards from 2 to {top_rank.label}."

    who_starts = {
        "toss": "A coin toss decides who starts.",
        "first-seat": "The first player starts.",
        "random": "A player picked at random starts.",
    }
    lucky_draw = {
        "again": "If you draw what you asked for, you show it and go again.",
        "pass": "Your turn ends even if you draw what you asked for.",
    }
    next_player = "the next player" if rules.next == "left" else 'whoever said "Go Fish"'
    cards_given = "all of them" if rules.give == "all" else "just one"

    return [
        f"Collect {sets}: {set_meaning}. Whoever lays down the most {sets} wins.{deck_note}",
        f"Everyone gets {pluralise(rules.hand_size, 'card')}. The rest are the pond. "
        + who_starts[rules.first],
        "On your turn, ask another player for a card that matches one of yours. If they have any, "
        f"they hand over {cards_given} and you go again.",
        f'If not, they say "Go Fish!" You draw a card, and {next_player} takes a turn. '
        + lucky_draw[rules.lucky_draw],
        _describe_refill_and_end(rules),
    ]


def _describe_refill_and_end(rules: Rules) -> str:
    """Return the paragraph on what happens to an empty hand, and on when the game ends."""
    if rules.end == "pond":
        end = "the pond's last card is drawn"
    else:
        end = f"all {rules.deck_size // rules.set_size} {rules.set_name}s are made"

    if rules.refill == "none":
        other_end = f", or {end}" if rules.end == "pond" else ""
        return f"The game ends as soon as a hand is empty{other_end}."
    refill = pluralise(rules.hand_size, "new card") if rules.refill == "hand" else "one new card"
    return f"Out of cards? Draw {refill}. The game ends when {end}."


def describe_sets(view: View, seat: int, names: PlayerNames) -> str:
    """Return the ranks of the sets that a seat has laid down, such as "twos and kings"."""
    ranks = [names.ranks.plural(cards[0].rank) for cards in view.sets[seat]]
    return join_words(ranks) or "none yet"
