"""Games for the tests of the opponents and the coach."""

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
CAST = PlayerNames(NAMES, viewer_seat=0)


def any_game(seed, styles=EVERY_STYLE, **fixed):
    """A whole game with its seats, rules and styles drawn by lot. Some deals are lopsided."""
    rng = Random(seed)
    seats = rng.choice((2, 2, 2, 3, 4, 5, 6))
    rules = {rule.name: rng.choice(rule.values) for rule in Rules.DEFINITIONS} | fixed
    rules["ranks"] = rng.choice((13, rules["ranks"]))
    deck = deck_for(Rules(ranks=rules["ranks"]))
    most = (len(deck) - (rules["end"] == "pond")) // seats
    rules["hand-size"] = min(rng.choice((1, 2, 4, 5, 7, most)), most)
    deal = None
    if seed % 4 == 0:
        cards = iter(rng.sample(deck, len(deck)))
        sizes = [rng.randint(1, most) for _ in range(seats)]
        deal = "\n".join(" ".join(str(next(cards)) for _ in range(size)) for size in sizes)
    return play("books", rng.choices(styles, k=seats), seed=seed, rules=rules, deal=deal)


def staged(deal, asks="", game="books", **rules):
    """An open game from a deal file. `asks` is as "7 K", or "2:7" to name the seat asked."""
    seats = sum("pond" not in line for line in deal.splitlines())
    rules = VARIANTS[game].preset(seats).with_overrides({"first": "first-seat", **rules})
    table = tuple(Seat(name, "human") for name in NAMES[:seats])
    match = Match(
        new_record(VARIANTS[game], rules, table, 1, parse_deal(deal, seats, pond=True)), {}
    )
    ranks = {card.rank.label: card.rank for card in DECK}
    for ask in asks.split():
        target, _, label = ask.rpartition(":")
        match.apply(match.to_move, Ask(int(target or 1 - match.to_move), ranks[label]))
    return match.record()


def cut_short(record, moves):
    return structs.replace(record, moves=record.moves[:moves], result=None, totals=None)


def told(listener, record, seat=0):
    """Tell a bot or a coach the game so far, and return the seat's present view."""
    for event, _ in replay(record, seat):
        if hasattr(listener, "observe"):
            listener.observe(event)
    return Match(record, {}).view(seat)


def hint_for(record, seat=0):
    coach = Coach()
    return coach.hint(told(coach, record, seat), CAST)


def notes_for(record, seat=0):
    coach = Coach()
    return {(note.target, note.rank): note for note in coach.notes(told(coach, record, seat))}
