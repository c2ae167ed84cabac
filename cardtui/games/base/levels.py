"""The computer's difficulty levels: the character that stands for each, and a game's bot for it."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from cardtui.core.engine import AnyFrame

T = TypeVar("T")

# The level that every game with bots has, and that a computer has if no level is chosen.
DEFAULT_LEVEL = "random"


class Character(NamedTuple):
    """The animal that stands for one difficulty level, in every game."""

    animal: str
    # The animal's name, and then other names that tell apart several computers of this level.
    names: tuple[str, ...]

    @property
    def name(self) -> str:
        """The character's usual name, such as "Hoot"."""
        return self.names[0]


# The character of each level that a game may have, by the level's name, weakest first.
CHARACTERS = {
    "gentle": Character("rabbit", ("Clover", "Hop", "Skip", "Fern", "Tufty")),
    "random": Character("duck", ("Dizzy", "Puddle", "Quack", "Waddle", "Splash")),
    "forgetful": Character("puppy", ("Muddle", "Biscuit", "Wag", "Patch", "Scamp")),
    "memory": Character("elephant", ("Trunks", "Peanut", "Stomp", "Rumble", "Flap")),
    "expert": Character("owl", ("Hoot", "Tawny", "Blink", "Sage", "Swoop")),
}


class Bot(Protocol):
    """The interface of a computer player in any game.

    A new instance is created for each game, with no arguments. A bot may also define
    `observe(self, event)`, which is called with every event that the bot's seat can see.
    """

    def choose(self, view: Any, rng: Random) -> Any:
        """Return one of the moves in `view.legal`. Use `rng` for any random choice."""


class Level(NamedTuple):
    """How the computer plays one game at one difficulty level."""

    bot: type[Bot]
    habit: str  # How the level's character plays, as a phrase such as "counts every card".


class RandomBot:
    """Makes any legal move, each with the same chance."""

    def choose(self, view: Any, rng: Random) -> Any:
        return rng.choice(view.legal)


class IgnoresEvents:
    """A base class for a bot that remembers nothing.

    The manual promises that any built-in bot can be passed events, so each needs `observe`.
    """

    def observe(self, event: object) -> None:
        """Ignore an event."""


def new_observer(observer_class: type[T], frames: Iterable[AnyFrame]) -> T:
    """Return a new bot or coach that has observed the events of some frames, if it observes any."""
    observer = observer_class()
    if observe := getattr(observer, "observe", None):
        for event, _ in frames:
            observe(event)
    return observer
