"""Who can sit in a seat: a person, a level, or a bot from someone's file."""

import os
import shlex
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import cast

from cardtui.core.errors import InputError
from cardtui.core.words import listed, printable, quoted
from cardtui.games.catalog import GAMES, LEVELS, Bot
from cardtui.record.model import Record

BotMaker = Callable[[], Bot]


class BotLoadError(InputError):
    """A bot's file raised as it was run."""


class BotError(Exception):
    """A bot raised, or made an illegal ask. Its own exception is the `__cause__`."""

    def __init__(self, seat: int, maker: BotMaker, cause: BaseException) -> None:
        name = getattr(maker, "__name__", "the bot")
        super().__init__(f"{name} failed at {_where(maker, cause)}: {_what(cause)}")
        self.seat = seat


class Bots:
    """The bots that the command line named. No others are ever loaded."""

    def __init__(self) -> None:
        self.files: dict[str, BotMaker] = {}

    def admit(self, players: Iterable[str]) -> None:
        for player in filter(is_bot_file, players):
            self.files[player] = load_bot(player)

    def for_seats(self, record: Record) -> dict[int, BotMaker]:
        if not GAMES[record.game].family.has_choices:
            return {}
        seats = enumerate(record.seats)
        return {n: self._find(seat.player, record) for n, seat in seats if not seat.is_person}

    def _find(self, player: str, record: Record) -> BotMaker:
        if player in LEVELS:
            return LEVELS[player].bot
        if not is_bot_file(player):
            raise InputError(f"that game is against {quoted(player)}, which this cardtui lacks")
        # The same file may be reached by another path, from another folder.
        alike = [given for given in self.files if _file_and_class(given) == _file_and_class(player)]
        if not alike:
            is_stored = record.updated or record.moves
            command = ["resume", record.id] if is_stored else ["play", record.game]
            raise InputError(
                "that game is against a bot, which is only loaded when you name it: "
                + shlex.join(["cardtui", *command, "--vs", player])
            )
        return self.files[player if player in alike else alike[0]]


def _file_and_class(player: str) -> tuple[str, str]:
    file, _, name = player.rpartition(":")
    return PureWindowsPath(file).name, name  # this kind of path splits at both / and \


def is_bot_file(player: str) -> bool:
    return ".py:" in player.lower()


def load_bot(player: str) -> BotMaker:
    """The class for a level or for `path/to/file.py:ClassName`.

    This runs the file, so `player` must come from the command line, never from a stored file.
    """
    if player.lower() in LEVELS:
        return LEVELS[player.lower()].bot
    if not is_bot_file(player):
        choices = listed([*LEVELS, "a bot such as my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(player)}: use {choices}")
    file, _, name = player.rpartition(":")
    module = _run_file(Path(os.path.expanduser(file)))  # noqa: PTH111  (Path raises on ~nobody)
    bot = getattr(module, name, None)
    if not isinstance(bot, type):
        raise InputError(f"{printable(file)} has no class {quoted(name)}: check its spelling")
    if not callable(getattr(bot, "choose", None)):
        raise InputError(f"{name} in {printable(file)} needs a method choose(self, view, rng)")
    return cast(BotMaker, bot)


def _run_file(path: Path) -> ModuleType:
    name = f"cardtui_bot_{len(sys.modules)}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up by name
    module.__file__ = str(path)
    try:
        source = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {printable(str(path))}: {cause}; check the path") from None
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # so that a bot can import the files beside it
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        line = _last_line_in(str(path), error) or getattr(error, "lineno", None) or 1
        raise BotLoadError(
            f"the bot failed to load at {printable(str(path))}, line {line}: {_what(error)}"
        ) from None
    return module


def _where(maker: BotMaker, cause: BaseException) -> str:
    """The bot's own line that raised or, for an illegal ask, the start of its `choose`."""
    code = getattr(getattr(maker, "choose", None), "__code__", None)
    module = sys.modules.get(maker.__module__)
    file = getattr(module, "__file__", None) or (code.co_filename if code else "an unknown file")
    line = _last_line_in(file, cause) or (code.co_firstlineno if code else 1)
    return f"{printable(file)}, line {line}"


def _last_line_in(file: str, error: BaseException) -> int | None:
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)


def _what(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(f"{type(error).__name__}: {message}")[:300].removesuffix(":")
