"""A table that several devices share, as a front end knows it, whether it hosts or has joined."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

from cardtui.core.errors import TableLost
from cardtui.core.words import listed
from cardtui.table.chair import Chair, Over
from cardtui.table.roster import Roster, Tally

Again = Literal["yes", "no", "same", "review", "harder", "lobby"]
SET_DEAL = "The deal is set, so the host could know the cards."
FAR_BEHIND = 100  # frames; a screen with more than this to show catches up


class Gathering(ABC):
    """`on_change` is called, on any thread, whenever anything here or at its chair may be new."""

    is_host = False
    answers: tuple[Again, ...] = ("yes", "no", "review")  # to "Play again?"
    link: object

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None

    @property
    @abstractmethod
    def roster(self) -> Roster: ...

    @property
    def trouble(self) -> str:
        """Why nothing is being heard just now, if that is so."""
        return ""

    @property
    def ending(self) -> TableLost | None:
        """Why there will be no more games, once that is so."""
        return None

    @property
    def absence(self) -> str:
        """A sentence about the guests who are away and have no stand-in, if there are any."""
        roster = self.roster
        names = [roster.entries[seat].name for seat in roster.seats_that_are("away")]
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} away." if names else ""

    @property
    def can_stand_in(self) -> bool:
        return False

    @abstractmethod
    def next_chair(self) -> Chair | None:
        """The chair for a game that is due to be played, once."""

    @abstractmethod
    def tally(self, chair: Chair) -> Tally: ...

    def play_again(self, over: Over, answer: Again) -> Chair | None:
        """The next game's chair, or None if that has to be waited for."""
        return None

    def stand_in(self) -> str:
        """Have computers play for those who are away, and say what was done."""
        return "Only the host can let a computer play."

    @abstractmethod
    def close(self) -> str:
        """Returns anything that the person should know as they go."""
