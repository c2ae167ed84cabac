"""The computer's levels. They use the public bot interface and nothing else."""

from collections import deque
from random import Random
from typing import NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.bots.expert import ExpertBot
from cardtui.games.gofish.bots.knowledge import Knowledge
from cardtui.games.gofish.bots.odds import Odds
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Bot,
    Dealt,
    DrewHidden,
    Event,
    Gave,
    Laid,
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import Rules

Holds = dict[tuple[int, Rank], bool]  # by seat and rank; left out if not known


class GentleBot:
    """Counts cards as the expert does, and then asks for the one that it is least likely to get."""

    def __init__(self) -> None:
        self._knowledge = Knowledge()

    def observe(self, event: Event) -> None:
        self._knowledge.observe(event)

    def choose(self, view: View, rng: Random) -> Ask:
        if not view.pond:  # Now only a hit moves the game on, and it must end.
            return rng.choice(view.legal)
        odds = Odds(self._knowledge, view)

        def chance_of_getting(ask: Ask) -> float:
            hit = odds.chance(ask.target, ask.rank)
            return hit + (1 - hit) * min(1, odds.loose[ask.rank] / view.pond)

        chances = {ask: chance_of_getting(ask) for ask in view.legal}
        least = min(chances.values())
        return rng.choice([ask for ask in view.legal if chances[ask] == least])


class RandomBot:
    def choose(self, view: View, rng: Random) -> Ask:
        return rng.choice(view.legal)


class ForgetfulBot:
    """Goes by the last few asks: an asker has the rank, and the seat asked is left without it."""

    ASKS_REMEMBERED = 3

    def __init__(self) -> None:
        self._recent: deque[Holds] = deque(maxlen=self.ASKS_REMEMBERED)
        self._rules = Rules()

    def observe(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self._rules = event.rules
        elif isinstance(event, Asked):
            self._recent.append({(event.seat, event.rank): True, (event.target, event.rank): False})
        elif isinstance(event, Gave) and self._rules.giver_may_have_more:
            del self._recent[-1][event.target, event.cards[0].rank]
        elif isinstance(event, Laid) and self._recent:
            self._recent[-1][event.seat, event.cards[0].rank] = False

    def choose(self, view: View, rng: Random) -> Ask:
        holds = {key: has for lesson in self._recent for key, has in lesson.items()}
        return _ask_from_memory(holds, view, rng)


class MemoryBot:
    """Never forgets who holds a rank, nor who lacks one, until a new card may have changed that."""

    def __init__(self) -> None:
        self._holds: Holds = {}
        self._fisher: int | None = None  # whose new card is still a secret
        self._rules = Rules()

    def observe(self, event: Event) -> None:
        match event:
            case Dealt():
                self._rules = event.rules
            case Asked():
                self._holds[event.seat, event.rank] = True
                self._holds[event.target, event.rank] = False  # It has none, or hands them over.
            case Gave() if self._rules.giver_may_have_more:
                del self._holds[event.target, event.cards[0].rank]
            case Laid():
                self._holds[event.seat, event.cards[0].rank] = False
                self._fisher = None  # If a card was just drawn, this was it.
            case DrewHidden(refill=True):
                self._doubt(event.seat)
            case DrewHidden():
                self._fisher = event.seat
            case TurnBegan() if self._fisher is not None:
                self._doubt(self._fisher)
                self._fisher = None

    def choose(self, view: View, rng: Random) -> Ask:
        return _ask_from_memory(self._holds, view, rng)

    def _doubt(self, seat: int) -> None:
        self._holds = {key: has for key, has in self._holds.items() if has or key[0] != seat}


def _ask_from_memory(holds: Holds, view: View, rng: Random) -> Ask:
    """A rank that a seat is known to hold, else one not known to be absent, else any."""
    sure = [ask for ask in view.legal if holds.get((ask.target, ask.rank))]
    possible = [ask for ask in view.legal if (ask.target, ask.rank) not in holds]
    return rng.choice(sure or possible or view.legal)


class Level(NamedTuple):
    """A bot, and the character that it is shown as. At a table, its relatives are more of it."""

    bot: type[Bot]
    name: str
    animal: str
    habit: str
    extra_names: str

    @property
    def description(self) -> str:
        return f"{self.name} the {self.animal} {self.habit}."


LEVELS = {
    "gentle": Level(GentleBot, "Clover", "rabbit", "goes easy on you", "Hop Skip Fern Tufty"),
    "random": Level(
        RandomBot, "Dizzy", "duck", "asks for any card she likes", "Puddle Quack Waddle Splash"
    ),
    "forgetful": Level(
        ForgetfulBot, "Muddle", "puppy", "listens, but soon forgets", "Biscuit Wag Patch Scamp"
    ),
    "memory": Level(
        MemoryBot, "Trunks", "elephant", "never forgets an ask", "Peanut Stomp Rumble Flap"
    ),
    "expert": Level(ExpertBot, "Hoot", "owl", "counts every card", "Tawny Blink Sage Swoop"),
}
