"""The computer's levels. They use the public bot interface and nothing else."""

from random import Random
from typing import NamedTuple

from cardtui.games.gofish.model import Ask, Bot, View


class RandomBot:
    def choose(self, view: View, rng: Random) -> Ask:
        return rng.choice(view.legal)


class Level(NamedTuple):
    bot: type[Bot]
    blurb: str


LEVELS = {"random": Level(RandomBot, "Just guesses. Good for a first game.")}
