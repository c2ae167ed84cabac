"""Saying and hearing lines."""

import sys
from collections.abc import Iterable, Mapping
from typing import TypeVar

from cardtui.club.club import Club
from cardtui.core.contract import AnyFrame
from cardtui.core.shell import is_terminal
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


def _load_readline() -> bool:
    """Once it is imported, `input` has line editing and a history. Windows has its own."""
    try:
        import readline  # noqa: F401
    except ImportError:
        return False
    return True


class Console:
    def __init__(self, club: Club, ascii_only: bool) -> None:
        self.club = club
        self.at_keyboard = is_terminal(sys.stdin)
        self._edits_lines = self.at_keyboard and is_terminal(sys.stdout) and _load_readline()
        self._ascii_only = ascii_only

    def say(self, *lines: str, end: str = "\n") -> None:
        for text in lines:
            print(self._spelt(text), end=end, flush=True)

    def narrate(self, table: Chair | Playback, frames: Iterable[AnyFrame]) -> None:
        for frame in frames:
            self.say(*(line.text(in_words) for line in table.seating.narrate(frame, table.cast)))

    def ask(self, prompt: str) -> str:
        """One line from the person. `quit` and `menu` are understood at every prompt."""
        self.say(*self.club.home.take_warnings())
        try:
            typed = self._read_line(prompt)
        except (OSError, EOFError):  # the terminal has gone
            typed = ""
        if not typed:
            raise EndOfInput
        answer = printable(typed[:LONGEST_ANSWER]).strip()
        if answer.lower() in ("quit", "exit"):
            raise Quit
        if answer.lower() == "menu":
            raise ToMenu
        return answer

    def _read_line(self, prompt: str) -> str:
        if self._edits_lines:
            return input(f"{self._spelt(prompt)} ") + "\n"
        self.say(prompt, end=" " if self.at_keyboard else "\n")
        return sys.stdin.readline()

    def _spelt(self, text: str) -> str:
        return in_ascii(printable(text)) if self._ascii_only else printable(text)

    def choose(self, prompt: str, answers: Mapping[str, T]) -> T:
        """Ask until the answer is one of `answers`, or the start of only one of them."""
        while True:
            typed = self.ask(prompt).lower()
            matches = [word for word in answers if typed and word.startswith(typed)]
            if typed in answers or len(matches) == 1:
                return answers[typed if typed in answers else matches[0]]
            self.say(f"Type one of: {', '.join(word for word in answers if word)}, menu, quit.")
