"""Helpers that set up games of Go Fish for the tests of the bots and the coach."""

from random import Random

from msgspec import structs

from cardtui import play, replay
from cardtui.core.cards import DECK
from cardtui.core.engine import Seat
from cardtui.core.sentences import PlayerNames
from cardtui.games.deal_file import parse_deal
from cardtui.games.gofish import Ask, Rules
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.rules import deck_for
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import new_record
from cardtui.session.runner.match import Match
from tests.games.gofish.bots.styles import Bluffer, Copycat, Hoarder, RoundRobin

EVERY_STYLE = (*LEVELS, Bluffer, Copycat, Hoarder, RoundRobin)
NAMES = ("You", "Computer", "Otter", "Heron", "Frog", "Newt")
PLAYER_NAMES = PlayerNames(NAMES, viewer_seat=0)


def random_game(seed, styles=EVERY_STYLE, **fixed_rules):
    """Return the record of a whole game with a random number of seats, rules and bots.

    For every fourth seed, the hands are dealt in unequal sizes.
    """
    rng = Random(seed)
    seat_count = rng.choice((2, 2, 2, 3, 4, 5, 6))
    rules = {rule.name: rng.choice(rule.values) for rule in Rules.DEFINITIONS} | fixed_rules
    rules["ranks"] = rng.choice((13, rules["ranks"]))

    deck = deck_for(Rules(ranks=rules["ranks"]))
    min_pond_size = 1 if rules["end"] == "pond" else 0
    max_hand_size = (len(deck) - min_pond_size) // seat_count
    rules["hand-size"] = min(rng.choice((1, 2, 4, 5, 7, max_hand_size)), max_hand_size)

    deal = None
    if seed % 4 == 0:
        cards = iter(rng.sample(deck, len(deck)))
        hand_sizes = [rng.randint(1, max_hand_size) for _ in range(seat_count)]
        hands = [" ".join(str(next(cards)) for _ in range(size)) for size in hand_sizes]
        deal = "\n".join(hands)
    return play("books", rng.choices(styles, k=seat_count), seed=seed, rules=rules, deal=deal)


def staged_game(deal, asks="", variant_name="books", **rule_changes):
    """Return the record of an unfinished game, given the text of a deal file and the asks so far.

    `asks` lists ranks, such as "7 K". An ask written as "2:7" asks seat 2 for sevens.
    """
    variant = VARIANTS[variant_name]
    seat_count = sum("pond" not in line for line in deal.splitlines())
    rules = variant.preset(seat_count).with_overrides({"first": "first-seat", **rule_changes})
    seats = tuple(Seat(name, "human") for name in NAMES[:seat_count])
    record = new_record(variant, rules, seats, 1, parse_deal(deal, seat_count, has_pond=True))

    match = Match(record, {})
    rank_by_label = {card.rank.label: card.rank for card in DECK}
    for ask in asks.split():
        named_seat, _, label = ask.rpartition(":")
        target = int(named_seat) if named_seat else 1 - match.to_move
        match.apply(match.to_move, Ask(target, rank_by_label[label]))
    return match.record()


def cut_short(record, move_count):
    """Return a game's record as it stood after its first `move_count` moves."""
    return structs.replace(record, moves=record.moves[:move_count], result=None, totals=None)


def observe_game(observer, record, seat=0):
    """Show a bot or a coach every event that a seat has seen, and return the seat's latest view."""
    for event, _ in replay(record, seat):
        if hasattr(observer, "observe"):
            observer.observe(event)
    return Match(record, {}).view(seat)


def hint_for(record, seat=0):
    """Return the coach's hint for a seat, after the last move of a record."""
    coach = Coach()
    view = observe_game(coach, record, seat)
    return coach.hint(view, PLAYER_NAMES)


def notes_for(record, seat=0):
    """Return the coach's notes for a seat, keyed by the other seat and the rank."""
    coach = Coach()
    view = observe_game(coach, record, seat)
    return {(note.target, note.rank): note for note in coach.notes(view)}
