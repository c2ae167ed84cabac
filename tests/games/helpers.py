"""Helpers for testing the engines: cards from text, a started game, and Hypothesis strategies."""

from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from cardtui.core.cards import CARD_BY_LABEL, RANK_BY_LABEL
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.games.base.layout_game_type import LayoutGameType
from cardtui.games.deal_file import parse_deal
from cardtui.games.gofish import Ask
from cardtui.games.gofish import Rules as GoFishRules
from cardtui.games.registry import VARIANTS
from cardtui.games.unions import GAME_TYPES
from cardtui.games.war import Rules as WarRules
from cardtui.games.war.model import TurnCards

FIXTURES = Path(__file__).parents[1] / "fixtures"
# The name of each variant that the generic tables show.
LAYOUT_GAMES = [
    name for name, variant in VARIANTS.items() if isinstance(variant.game_type, LayoutGameType)
]

seeds = st.integers(0, 2**32)


def cards(labels):
    """Return the cards that a string such as "AS 10H" lists."""
    return tuple(CARD_BY_LABEL[label] for label in labels.split())


def fixture_deal(name):
    """Return the text of a deal file from the fixtures folder."""
    return (FIXTURES / "deals" / f"{name}.txt").read_text(encoding="utf-8")


def piles_of(engine):
    """Return each seat's hand as a `Pile`. A Go Fish hand wraps a pile; a War hand is a pile."""
    return [getattr(hand, "pile", hand) for hand in engine.hands]


class StartedGame:
    """A game's engine, already started, with a list of all the events that it has emitted.

    `deal` is the text of a deal file, in which a slash may stand for a line break. Any other
    keyword arguments change house rules.
    """

    def __init__(self, variant_name, deal=None, seats=2, seed=1, **changes):
        variant = VARIANTS[variant_name]
        game_type = variant.game_type
        self.rules = variant.preset(seats).with_overrides(changes)

        stacked = None
        if deal:
            stacked = parse_deal(deal.replace("/", "\n"), seats, game_type.has_pond)
        self.deal = game_type.deal(self.rules, seats, seed, stacked)

        self.engine = game_type.engine(self.rules, self.deal, seed)
        self.events = []
        self.engine.start(self.events.append)

    def move(self, move):
        """Make a move for the seat whose turn it is, and return the events that the move caused."""
        event_count = len(self.events)
        self.engine.apply(self.engine.to_move, move)
        return self.events[event_count:]

    def ask(self, target, label):
        """Ask the seat `target` for a rank such as "7", and return the resulting events."""
        return self.move(Ask(target, RANK_BY_LABEL[label]))

    def play_round(self):
        """Play one round of War, and return the resulting events."""
        return self.move(TurnCards())

    def finish_war(self):
        """Play a game of War to its end, and return the result."""
        while self.engine.result is None:
            self.play_round()
        return self.engine.result

    @property
    def piles(self):
        return piles_of(self.engine)

    def hand(self, seat):
        """Return a seat's hand as text, such as "2C 10H", with the top card first."""
        return " ".join(map(str, self.piles[seat]))

    def events_of(self, event_class):
        """Return the game's events so far that are of one class."""
        return [event for event in self.events if isinstance(event, event_class)]


def random_move(engine, rng):
    """Return a random legal move for the seat whose turn it is. In War, that is one round."""
    view = engine.view(engine.to_move)
    (game_type,) = [each for each in GAME_TYPES if isinstance(view, each.view_type)]
    if game_type.is_simultaneous:
        return game_type.automatic_move(view)
    return rng.choice(game_type.legal_moves(view))


def deal_game(config, seed):
    """Return the game type, the rules and the deal for a generated game config."""
    name, seats, changes = config
    variant = VARIANTS[name]
    rules = variant.preset(seats).with_overrides(changes)
    deal = variant.game_type.deal(rules, seats, seed, None)
    return variant.game_type, rules, deal


def play_randomly(engine, seed, max_moves=20_000):
    """Make random legal moves until the game ends or `max_moves` have been made."""
    rng = Random(seed)
    for _ in range(max_moves):
        if engine.to_move is None:
            return
        move = random_move(engine, rng)
        engine.apply(engine.to_move, move)


def start_and_record(game_type, rules, deal, seed, seat):
    """Start an engine, and return it with a list that collects one seat's frames as play goes."""
    engine = game_type.engine(rules, deal, seed)
    frames = []
    engine.start(lambda event: frames.append((engine.seen_by(seat, event), engine.view(seat))))
    return engine, frames


def with_swaps(deal, swaps):
    """Return a deal in which each card that is a key of `swaps` is replaced by its value."""
    hands = tuple(tuple(swaps.get(card, card) for card in hand) for hand in deal.hands)
    return Deal(hands, tuple(swaps.get(card, card) for card in deal.pond))


def _rule_values(rule, **limits):
    """Return a strategy for a rule's value: the one named in `limits`, or else any legal value."""
    return limits.get(rule.field_name, st.sampled_from(rule.values))


@st.composite
def go_fish_configs(draw):
    """Generate a Go Fish variant's name, a number of seats, and a value for every house rule."""
    seats = draw(st.integers(2, 6))
    ranks = draw(st.just(13) | st.integers(5, 13))
    end = draw(st.sampled_from(["sets", "pond"]))
    min_pond_size = 1 if end == "pond" else 0
    max_hand_size = (4 * ranks - min_pond_size) // seats
    limits = {
        "hand_size": st.integers(1, max_hand_size),
        "ranks": st.just(ranks),
        "end": st.just(end),
    }
    rules = {
        rule.field_name: draw(_rule_values(rule, **limits)) for rule in GoFishRules.DEFINITIONS
    }
    return draw(st.sampled_from(["pairs", "books"])), seats, rules


@st.composite
def war_configs(draw):
    """Generate a War variant's name, a number of seats, and a value for every house rule."""
    rules = {
        rule.field_name: draw(_rule_values(rule, rounds=st.integers(1, 150)))
        for rule in WarRules.DEFINITIONS
    }
    return draw(st.sampled_from(["war", "war-classic"])), draw(st.integers(2, 4)), rules


@st.composite
def layout_game_configs(draw):
    """Generate a game on the generic tables, a number of seats, and playable house rules."""
    variant = VARIANTS[draw(st.sampled_from(LAYOUT_GAMES))]
    seats = draw(st.sampled_from(variant.game_type.seat_counts))
    rules = variant.preset(seats)
    for rule in rules.DEFINITIONS:
        changed_rules = rules.with_overrides({rule.name: draw(_rule_values(rule))})
        with suppress(InputError):
            variant.game_type.deal(changed_rules, seats, 0, None)
            rules = changed_rules
    return variant.name, seats, rules.as_dict()


# Every game in the registry. Go Fish and War are the only ones with tables of their own.
game_configs = go_fish_configs() | war_configs() | layout_game_configs()
