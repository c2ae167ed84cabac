"""Saying and hearing lines."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar

from cardtui.app.state import AppState
from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.sentences import card_name
from cardtui.core.shell import is_terminal, wait_for_input
from cardtui.core.text import capitalise_first, printable, to_ascii
from cardtui.plain.xray import pile_lines, step_lines
from cardtui.session.interface import GameClient
from cardtui.session.playback import Playback

T = TypeVar("T")
CommandHandler = Callable[[str], list[str]]  # the answer to a word such as "score", if it is one
LONGEST_ANSWER = 1_000
GLANCE = 0.05  # seconds between looks at a shared table


class Quit(Exception):
    """The person typed quit."""


class EndOfInput(Quit):
    pass


class ReturnToMenu(Exception):
    """The person typed menu."""


class Interrupted(Exception):
    """Something happened at a shared table that makes a question needless."""


def _load_readline() -> bool:
    """Once it is imported, `input` has line editing and a history. Windows has its own."""
    try:
        import readline  # noqa: F401
    except ImportError:
        return False
    return True


def _read_ahead(line: Future[str]) -> None:
    try:
        line.set_result(sys.stdin.readline())
    except (OSError, ValueError):
        line.set_result("")


def frame_lines(table: GameClient | Playback, frame: AnyFrame, before: object = None) -> list[str]:
    lines = table.game_info.variant.game_type.narrate_briefly(*frame, table.player_names, before)
    return [line.to_text(card_name) for line in lines]


class Console:
    def __init__(self, app_state: AppState, ascii_only: bool) -> None:
        self.app_state = app_state
        self.is_interactive = is_terminal(sys.stdin)
        self._edits_lines = self.is_interactive and is_terminal(sys.stdout) and _load_readline()
        self._ascii_only = ascii_only
        self._meanwhile: Callable[[], None] | None = None
        self._piped: Future[str] | None = None  # the next line, if it is being read ahead
        self._xray: Xray | None = None
        self._last_event: object = None  # that was narrated

    def say(self, *lines: str, end: str = "\n") -> None:
        print("".join(self._spelt(text) + end for text in lines), end="", flush=True)

    def ring_bell(self) -> None:
        if self.is_interactive and self.app_state.settings.values.bell == "on":
            print("\a", end="", flush=True)

    def draw(self, rows: Iterable[str]) -> None:
        if self._ascii_only:
            raise InputError("that picture needs more than ASCII.")
        print(*rows, sep="\n", flush=True)

    @contextmanager
    def while_waiting(self, meanwhile: Callable[[], None] | None) -> Iterator[None]:
        """Call this again and again until the question is answered."""
        before, self._meanwhile = self._meanwhile, meanwhile
        try:
            yield
        finally:
            self._meanwhile = before

    def narrate(self, table: GameClient | Playback, frames: Sequence[AnyFrame], told: int) -> None:
        """`told` is how many of the game's frames will have been told after these."""
        for number, frame in enumerate(frames, start=told - len(frames)):
            self.say(*frame_lines(table, frame, self._last_event))
            self._last_event = frame.event
            if self._xray and self._xray.trace_at(number).is_last_of_move:
                self.say(*pile_lines(self._xray, number))

    def reset_xray(self, table: GameClient | Playback) -> None:
        """Call this for each new game, and after an undo."""
        self._xray = Xray(table.reveal_game()) if self.app_state.wants_xray else None

    def run_xray_command(
        self, table: GameClient | Playback, word: str, told: int, lately: int = 1
    ) -> list[str]:
        """Answer one of `XRAY_WORDS`. The steps are those of the last `lately` frames told."""
        if word != "steps" and self._xray:
            self._xray, self.app_state.wants_xray = None, False
            return ["The x-ray is off."]
        try:
            self._xray, self.app_state.wants_xray = self._xray or Xray(table.reveal_game()), True
        except InputError as refusal:
            return [capitalise_first(refusal)]
        if word == "steps":
            return step_lines(self._xray, told - lately, told - 1)
        return pile_lines(self._xray, told - 1)

    def ask(self, prompt: str) -> str:
        """One line from the person. `quit` and `menu` are understood at every prompt."""
        self.say(*self.app_state.data_dir.take_messages())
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
            raise ReturnToMenu
        return answer

    def peek(self, seconds: float = 0) -> str | None:
        """The next piped line, if it comes within so long. It is left for `ask`."""
        if self._piped is None:
            self._piped = Future()
            Thread(target=_read_ahead, args=(self._piped,), daemon=True).start()
        return self._piped.result() if wait([self._piped], seconds).done else None

    def _read_line(self, prompt: str) -> str:
        if self._meanwhile:
            self.say(*filter(None, [prompt]))
            while not (
                wait_for_input(GLANCE) if self.is_interactive else self.peek(GLANCE) is not None
            ):
                self._meanwhile()
        elif self._edits_lines:
            return input(f"{self._spelt(prompt)} ".lstrip()) + "\n"
        elif prompt:
            self.say(prompt, end=" " if self.is_interactive else "\n")
        piped, self._piped = self._piped, None
        return piped.result() if piped else sys.stdin.readline()

    def _spelt(self, text: str) -> str:
        return to_ascii(printable(text)) if self._ascii_only else printable(text)

    def confirm(self, question: str) -> bool:
        return self.choose(f"{question} Yes or no.", {"yes": True, "no": False})

    def choose(
        self, prompt: str, answers: Mapping[str, T], tell: Callable[[str], list[str]] = lambda _: []
    ) -> T:
        """Ask until the answer is one of `answers`, or the start of only one of them.

        `tell` may have something to say to any other word.
        """
        while True:
            typed = self.ask(prompt).lower()
            matches = [word for word in answers if typed and word.startswith(typed)]
            if typed in answers or len(matches) == 1:
                return answers[typed if typed in answers else matches[0]]
            words = ", ".join(filter(None, answers))
            self.say(*tell(typed) or [f"Type one of: {words}, menu, quit."])
