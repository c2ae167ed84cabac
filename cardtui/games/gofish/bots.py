"""The computer's levels. They use the public bot interface and nothing else."""

from collections import deque
from random import Random
from typing import NamedTuple

from cardtui.core.cards import Rank
from cardtui.games.gofish.expert import ExpertBot
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Bot,
    DrewHidden,
    Event,
    Laid,
    View,
)


class RandomBot:
    def choose(self, view: View, rng: Random) -> Ask:
        return rng.choice(view.legal)


class MemoryBot:
    """Asks for a rank that a seat is known to hold, else for one not known to be absent."""

    def __init__(self) -> None:
        self.holds: dict[tuple[int, Rank], bool] = {}  # by seat and rank; unknown if left out

    def observe(self, event: Event) -> None:
        match event:
            case Asked(seat, target, rank):
                self.holds[seat, rank] = True
                self.holds[target, rank] = False  # It has none, or is about to hand them over.
            case Laid(seat, cards):
                self.holds[seat, cards[0].rank] = False
            case DrewHidden(seat):  # The new card could be anything.
                self.holds = {key: has for key, has in self.holds.items() if has or key[0] != seat}

    def choose(self, view: View, rng: Random) -> Ask:
        sure = [ask for ask in view.legal if self.holds.get((ask.target, ask.rank))]
        possible = [ask for ask in view.legal if (ask.target, ask.rank) not in self.holds]
        return rng.choice(sure or possible or view.legal)


class ForgetfulBot:
    """Plays as `MemoryBot` would if it had only just sat down."""

    ASKS_REMEMBERED = 3

    def __init__(self) -> None:
        self.recent: deque[list[Event]] = deque(maxlen=self.ASKS_REMEMBERED)

    def observe(self, event: Event) -> None:
        if isinstance(event, Asked):
            self.recent.append([])
        if self.recent:
            self.recent[-1].append(event)

    def choose(self, view: View, rng: Random) -> Ask:
        memory = MemoryBot()
        for events in self.recent:
            for event in events:
                memory.observe(event)
        return memory.choose(view, rng)


class Level(NamedTuple):
    bot: type[Bot]
    blurb: str


LEVELS = {
    "random": Level(RandomBot, "Just guesses. Good for a first game."),
    "forgetful": Level(ForgetfulBot, "Listens to you, but soon forgets."),
    "memory": Level(MemoryBot, "Remembers everything you ask for."),
    "expert": Level(ExpertBot, "Counts every card. Very hard to beat!"),
}
