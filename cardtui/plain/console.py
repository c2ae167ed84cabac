"""Plain mode's input and output: printing lines, reading answers and narrating frames."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar

from msgspec import structs

from cardtui.app.state import AppState
from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.core.sentences import PlayerNames, RankNames, card_name
from cardtui.core.shell import is_terminal, wait_for_input
from cardtui.core.text import capitalise_first, join_words, printable, to_ascii
from cardtui.plain.clear_screen import clear_screen
from cardtui.plain.xray import XRAY_COMMAND_HELP, pile_lines, step_lines
from cardtui.session.interface import GameClient
from cardtui.session.playback import Playback

T = TypeVar("T")
# A function that takes a typed command, such as "score", and returns the lines of the reply.
# An empty list means that the function does not know the command.
CommandHandler = Callable[[str], list[str]]
# A typed line is cut to this many characters.
MAX_ANSWER_LENGTH = 1_000
# Seconds between checks on a network session while a prompt waits for input.
POLL_SECONDS = 0.05
# The number of blank lines that scroll earlier output off even a tall window.
BLANK_LINES_TO_HIDE_OUTPUT = 100


class Quit(Exception):
    """Raised to leave plain mode, when the user types "quit" or "exit" at any prompt."""


class EndOfInput(Quit):
    """Raised to leave plain mode when standard input has ended."""


class ReturnToMenu(Exception):
    """Raised to go back to the main menu, as when the user types "menu" at any prompt."""


class Interrupted(Exception):
    """Raised to abandon a prompt because the game or session has moved on without an answer."""


def no_commands(command: str) -> list[str]:
    """Return an empty reply to any command. This is the default `CommandHandler`."""
    return []


def narration_names(game: GameClient | Playback) -> PlayerNames:
    """Return the names of a game's players and ranks. In Junior, the ranks are creatures."""
    rank_names = RankNames(uses_creatures=game.game_info.has_pictures)
    return structs.replace(game.player_names, ranks=rank_names)


def frame_lines(game: GameClient | Playback, frame: AnyFrame) -> list[str]:
    """Return the sentences, if any, that describe a game event, with cards named in words."""
    game_type = game.game_info.variant.game_type
    sentences = game_type.narrate_briefly(frame.event, frame.view, narration_names(game))
    return [sentence.to_text(card_name) for sentence in sentences]


def describe_commands(client: GameClient, game_commands: list[str]) -> str:
    """Return the line of help that lists a game's own commands, and those that any game has."""
    xray_commands = XRAY_COMMAND_HELP if client.allows_xray else ()
    commands = [*game_commands, *xray_commands, "help", "menu", "quit"]
    return f"You can also type {join_words(commands, 'or')}."


class Console:
    """Plain mode's standard input and output, whether they are a terminal or pipes."""

    def __init__(self, app_state: AppState, ascii_only: bool) -> None:
        self.app_state = app_state
        self.is_interactive = is_terminal(sys.stdin)
        self._has_line_editing = (
            self.is_interactive and is_terminal(sys.stdout) and _load_readline()
        )
        self._ascii_only = ascii_only
        # A function to call repeatedly while a prompt waits for input.
        self._poll_callback: Callable[[], None] | None = None
        # The next line of piped input, if `peek` has started to read it on another thread.
        self._next_piped_line: Future[str] | None = None
        # The x-ray, which shows the game's piles as linked lists, or None while it is turned off.
        self._xray: Xray | None = None

    def say(self, *lines: str, end: str = "\n") -> None:
        """Print each line, made printable and followed by `end`. With no lines, print nothing."""
        text = "".join(self._to_output_text(line) + end for line in lines)
        print(text, end="", flush=True)

    def ring_bell(self) -> None:
        """Ring the terminal's bell, if the bell setting is on and the user is at a keyboard."""
        if self.is_interactive and self.app_state.settings.values.bell == "on":
            print("\a", end="", flush=True)

    def hide_earlier_output(self) -> None:
        """Hide everything printed and typed so far, so that the next player cannot read it.

        If the output cannot be cleared, as when it is a pipe, print many blank lines instead.
        """
        if not clear_screen():
            self.say(*[""] * BLANK_LINES_TO_HIDE_OUTPUT)
        if self._has_line_editing and sys.platform != "win32":
            import readline

            # Otherwise the up arrow would show which cards the last player tried to ask for.
            readline.clear_history()

    def draw(self, rows: Iterable[str]) -> None:
        """Print a picture made of block characters, such as a QR code, exactly as given.

        Raise `InputError` if output is limited to ASCII.
        """
        if self._ascii_only:
            raise InputError("that picture cannot be drawn in ASCII.")
        print(*rows, sep="\n", flush=True)

    @contextmanager
    def while_waiting(self, poll_callback: Callable[[], None] | None) -> Iterator[None]:
        """Call `poll_callback` repeatedly whenever a prompt inside the block waits for input."""
        previous_callback = self._poll_callback
        self._poll_callback = poll_callback
        try:
            yield
        finally:
            self._poll_callback = previous_callback

    def narrate(
        self, game: GameClient | Playback, frames: Sequence[AnyFrame], position: int
    ) -> None:
        """Describe some game events and, if the linked-list x-ray is on, the piles after each move.

        `position` is the number of events in the game up to and including the last of `frames`.
        """
        first_index = position - len(frames)
        for index, frame in enumerate(frames, start=first_index):
            self.say(*frame_lines(game, frame))
            if self._xray and self._xray.trace_at(index).is_last_of_move:
                self.say(*pile_lines(self._xray, index))

    def reset_xray(self, game: GameClient | Playback) -> None:
        """Rebuild the linked-list x-ray, if it is on. Call this for each game and after an undo."""
        self._xray = Xray(game.reveal_game()) if self.app_state.wants_xray else None

    def run_xray_command(
        self, game: GameClient | Playback, command: str, position: int, frame_count: int = 1
    ) -> list[str]:
        """Run a typed command for the x-ray (the piles as linked lists), and return the reply.

        "steps" turns the x-ray on and lists the pointer assignments made in the last `frame_count`
        game events. Any other command toggles the x-ray. `position` is the number of events shown
        so far.
        """
        if self._xray and command != "steps":
            self._xray = None
            self.app_state.wants_xray = False
            return ["The x-ray is off."]

        if not self._xray:
            try:
                self._xray = Xray(game.reveal_game())
            except InputError as error:
                return [capitalise_first(error)]
        self.app_state.wants_xray = True

        last_index = position - 1
        if command == "steps":
            return step_lines(self._xray, position - frame_count, last_index)
        return pile_lines(self._xray, last_index)

    def ask(self, prompt: str) -> str:
        """Print any queued messages and a prompt, and return the user's answer, stripped.

        "quit" and "exit" raise `Quit`, "menu" raises `ReturnToMenu`, and the end of standard input
        raises `EndOfInput`.
        """
        self.say(*self.app_state.data_dir.take_messages())
        try:
            line = self._read_line(prompt)
        except (OSError, EOFError):
            # The terminal has closed, or the user has ended the input.
            line = ""
        if not line:
            raise EndOfInput

        answer = printable(line[:MAX_ANSWER_LENGTH]).strip()
        if answer.lower() in ("quit", "exit"):
            raise Quit
        if answer.lower() == "menu":
            raise ReturnToMenu
        return answer

    def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question, and return whether the answer is yes."""
        return self.choose(f"{question} Type yes or no.", {"yes": True, "no": False})

    def choose(
        self, prompt: str, choices: Mapping[str, T], handle_command: CommandHandler = no_commands
    ) -> T:
        """Prompt until the user types a key of the `choices` mapping, and return that key's value.

        An unambiguous prefix of a key is enough. Any other answer is passed to `handle_command`,
        and the prompt is repeated.
        """
        while True:
            answer = self.ask(prompt).lower()
            if answer in choices:
                return choices[answer]

            matching_keys = [key for key in choices if key.startswith(answer)]
            if answer and len(matching_keys) == 1:
                return choices[matching_keys[0]]

            if reply := handle_command(answer):
                self.say(*reply)
            else:
                answers = [key for key in choices if key] + ["menu", "quit"]
                self.say(f"You can type {join_words(answers, 'or')}.")

    def peek(self, timeout_seconds: float = 0) -> str | None:
        """Return the next line of piped input, or None if no line arrives within the timeout.

        The line is not consumed: the next call of `ask` still gets it.
        """
        if self._next_piped_line is None:
            self._next_piped_line = Future()
            Thread(target=_read_line_into, args=(self._next_piped_line,), daemon=True).start()

        if wait([self._next_piped_line], timeout_seconds).done:
            return self._next_piped_line.result()
        return None

    def _read_line(self, prompt: str) -> str:
        """Print a prompt, and return the next input line with its newline, or "" at end of file."""
        if self._poll_callback:
            # End the prompt with a newline, because `_poll_callback` may print announcements before
            # the user answers.
            if prompt:
                self.say(prompt)
            while not self._wait_briefly_for_input():
                self._poll_callback()
        elif self._has_line_editing:
            return input(f"{self._to_output_text(prompt)} ".lstrip()) + "\n"
        elif prompt:
            self.say(prompt, end=" " if self.is_interactive else "\n")

        peeked_line = self._next_piped_line
        self._next_piped_line = None
        return peeked_line.result() if peeked_line else sys.stdin.readline()

    def _wait_briefly_for_input(self) -> bool:
        """Wait up to `POLL_SECONDS` for input, and return whether any is ready to be read."""
        if self.is_interactive:
            return wait_for_input(POLL_SECONDS)
        return self.peek(POLL_SECONDS) is not None

    def _to_output_text(self, text: str) -> str:
        """Return text made safe to print, and converted to ASCII in ASCII-only mode."""
        text = printable(text)
        return to_ascii(text) if self._ascii_only else text


def _load_readline() -> bool:
    """Import `readline`, which gives `input` line editing and a history. Return whether it exists.

    Windows has no `readline`, but its console has line editing of its own.
    """
    try:
        import readline  # noqa: F401
    except ImportError:
        return False
    return True


def _read_line_into(future: Future[str]) -> None:
    """Read a line of standard input and make it the future's result. A failed read gives ""."""
    try:
        future.set_result(sys.stdin.readline())
    except (OSError, ValueError):
        future.set_result("")
