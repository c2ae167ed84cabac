from pathlib import Path

from hypothesis import strategies as st

from cardtui.core.cards import CARD_BY_LABEL, RANK_BY_LABEL
from cardtui.games.deal_file import parse_deal
from cardtui.games.gofish import Ask, Call, Choose
from cardtui.games.gofish import Rules as GoFishRules
from cardtui.games.registry import VARIANTS
from cardtui.games.war import Rules as WarRules
from cardtui.games.war.model import TurnCards

FIXTURES = Path(__file__).parents[1] / "fixtures"
seeds = st.integers(0, 2**32)


def cards(labels):
    return tuple(CARD_BY_LABEL[label] for label in labels.split())


def fixture_deal(name):
    return (FIXTURES / "deals" / f"{name}.txt").read_text(encoding="utf-8")


def piles_of(engine):
    """Each seat's cards: a War hand is a pile, and a Go Fish hand holds one."""
    return [getattr(hand, "pile", hand) for hand in engine.hands]


class Table:
    """A started engine and its events. Lines of `deal` may be separated by a slash."""

    def __init__(self, game, deal=None, seats=2, seed=1, **changes):
        kind = VARIANTS[game]
        self.rules = kind.preset(seats).with_overrides(changes)
        stacked = deal and parse_deal(deal.replace("/", "\n"), seats, pond=kind.game_type.has_pond)
        self.deal = kind.game_type.deal(self.rules, seats, seed, stacked)
        self.engine = kind.game_type.engine(self.rules, self.deal, seed)
        self.events = []
        self.engine.start(self.events.append)

    def move(self, move):
        """Make a move for the seat on move, and return its events."""
        before = len(self.events)
        self.engine.apply(self.engine.to_move, move)
        return self.events[before:]

    def ask(self, target, label):
        return self.move(Ask(target, RANK_BY_LABEL[label]))

    def turn(self):
        return self.move(TurnCards())

    def finish_war(self):
        while self.engine.result is None:
            self.turn()
        return self.engine.result

    @property
    def piles(self):
        return piles_of(self.engine)

    def hand(self, seat):
        return " ".join(map(str, self.piles[seat]))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def random_move(engine, rng):
    view = engine.view(engine.to_move)
    if isinstance(view.rules, WarRules):
        return TurnCards()
    if view.stage == "call":
        return Call(rng.choice(["heads", "tails"]))
    if view.stage == "choose":
        return Choose(rng.randrange(len(view.counts)))
    return rng.choice(view.legal)


def _values(rule, **limits):
    return limits.get(rule.field_name, st.sampled_from(rule.values))


@st.composite
def go_fish_setups(draw):
    """A game's name, its seats, and a value for every house rule."""
    seats = draw(st.integers(2, 6))
    ranks = draw(st.just(13) | st.integers(5, 13))
    end = draw(st.sampled_from(["sets", "pond"]))
    most = (4 * ranks - (end == "pond")) // seats
    limits = {"hand_size": st.integers(1, most), "ranks": st.just(ranks), "end": st.just(end)}
    rules = {rule.field_name: draw(_values(rule, **limits)) for rule in GoFishRules.DEFINITIONS}
    return draw(st.sampled_from(["pairs", "books"])), seats, rules


@st.composite
def war_setups(draw):
    rules = {
        rule.field_name: draw(_values(rule, rounds=st.integers(1, 150)))
        for rule in WarRules.DEFINITIONS
    }
    return draw(st.sampled_from(["war", "war-classic"])), draw(st.integers(2, 4)), rules


setups = go_fish_setups() | war_setups()
