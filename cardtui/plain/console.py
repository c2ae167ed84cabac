"""Saying and hearing lines."""

import sys
from collections.abc import Iterable, Mapping
from typing import TypeVar

from cardtui.club.club import Club
from cardtui.core.contract import AnyFrame
from cardtui.core.words import in_ascii, in_words, printable
from cardtui.table.chair import Chair
from cardtui.table.playback import Playback

T = TypeVar("T")
LONGEST_ANSWER = 1_000


class Quit(Exception):
    """The person typed quit."""


class EndOfInput(Quit):
    pass


class ToMenu(Exception):
    """The person typed menu."""


class Console:
    def __init__(self, club: Club, ascii_only: bool) -> None:
        self.club = club
        self.at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self._ascii_only = ascii_only

    def say(self, *lines: str, end: str = "\n") -> None:
        for text in map(printable, lines):
            print(in_ascii(text) if self._ascii_only else text, end=end, flush=True)

    def narrate(self, table: Chair | Playback, frames: Iterable[AnyFrame]) -> None:
        for frame in frames:
            self.say(*(line.text(in_words) for line in table.seating.narrate(frame, table.cast)))

    def ask(self, prompt: str) -> str:
        """One line from the person. `quit` and `menu` are understood at every prompt."""
        self.say(*self.club.home.take_warnings())
        self.say(prompt, end=" " if self.at_keyboard else "\n")
        try:
            typed = sys.stdin.readline() if sys.stdin else ""
        except OSError:  # the terminal has gone
            typed = ""
        if not typed:
            raise EndOfInput
        answer = printable(typed[:LONGEST_ANSWER]).strip()
        if answer.lower() in ("quit", "exit"):
            raise Quit
        if answer.lower() == "menu":
            raise ToMenu
        return answer

    def choose(self, prompt: str, answers: Mapping[str, T]) -> T:
        """Ask until the answer is one of `answers`, or the start of only one of them."""
        while True:
            typed = self.ask(prompt).lower()
            matches = [word for word in answers if typed and word.startswith(typed)]
            if typed in answers or len(matches) == 1:
                return answers[typed if typed in answers else matches[0]]
            self.say(f"Type one of: {', '.join(word for word in answers if word)}, menu, quit.")
