"""Who can sit in a seat: a person, a level, or a bot from someone's file."""

import math
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from functools import partial, update_wrapper
from inspect import unwrap
from itertools import count, takewhile
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from cardtui.bots.folder import BotFolder, folder_at, is_own_code
from cardtui.core.errors import InputError, OutputLost
from cardtui.core.words import listed, printable, quoted
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.model import Bot
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.record.model import Record, is_stored
from cardtui.system.shell import command_line, list_option
from cardtui.system.text_files import read_at_most, user_path

BotMaker = Callable[[], Bot]
LARGEST_FILE = 256 * 1024 * 1024
_MODULE_NUMBERS = count()


class BotLoadError(InputError):
    """A bot's file raised as it was run."""


class BotError(Exception):
    """A bot raised, or made an illegal ask. Its own exception is the `__cause__`."""

    def __init__(self, seat: int, maker: BotMaker, cause: BaseException) -> None:
        name = getattr(maker, "__name__", "the bot")
        super().__init__(f"{name} failed at {_where(cause, *start_of(maker))}: {_what(cause)}")
        self.seat = seat


def raise_if_not_the_bots(error: BaseException) -> None:
    """Lost output and Ctrl-C only pass through a bot. All else that it raises is its fault."""
    hears_ctrl_c = threading.current_thread() is threading.main_thread()
    if isinstance(error, OutputLost) or (isinstance(error, KeyboardInterrupt) and hears_ctrl_c):
        raise error


class Bots:
    """The bots that the command line named. No others are ever loaded."""

    def __init__(self) -> None:
        self.files: dict[str, BotMaker] = {}

    def admit(self, players: Iterable[str]) -> None:
        for player in filter(is_bot_file, players):
            self.files[player] = load_bot(player)

    def for_seats(self, record: Record) -> dict[int, BotMaker]:
        if not (levels := GAMES[record.game].family.levels):
            return {}
        players = {n: seat.player for n, seat in enumerate(record.seats) if not seat.is_person}
        makers = self._match_files(record) | {name: level.bot for name, level in levels.items()}
        for player in players.values():
            if player not in makers:
                raise InputError(f"that game is against {quoted(player)}, which this cardtui lacks")
        return {seat: makers[player] for seat, player in players.items()}

    def way_back_to(self, record: Record) -> str:
        """A sentence with the command that brings back the position in which a bot failed."""
        if record.result:
            return f"It had just heard the end of: cardtui replay {record.id}"
        command = command_line("resume", record.id, *list_option("--vs", self.files))
        return f"To meet it again: {command}"

    def _match_files(self, record: Record) -> dict[str, BotMaker]:
        """A file of its own for each bot in the record, which may be reached by another path."""
        wanted = list(dict.fromkeys(it.player for it in record.seats if is_bot_file(it.player)))
        found = [self._likeliest(player) for player in wanted]
        if None in found or len(set(found)) < len(found):
            command = ["resume", record.id] if is_stored(record) else ["play", record.game]
            raise InputError(
                "that game is against a bot, which is only loaded when you name it: "
                + command_line(*command, *list_option("--vs", wanted))
            )
        return {
            player: self.files[file] for player, file in zip(wanted, found, strict=True) if file
        }

    def _likeliest(self, player: str) -> str | None:
        """The one given file whose path ends most like this one, if there is just one."""
        likeness = {given: _likeness(player, printable(given)) for given in self.files}
        best = [given for given, shared in likeness.items() if shared == max(1, *likeness.values())]
        return best[0] if len(best) == 1 else None


def _likeness(one: str, other: str) -> float:
    """How many parts two paths share, counting back from `file.py:Class`."""
    pairs = zip(*(reversed(re.split(r"[/\\]", path)) for path in (one, other)), strict=False)
    return math.inf if one == other else len(list(takewhile(lambda it: it[0] == it[1], pairs)))


def start_of(maker: BotMaker) -> tuple[str, int]:
    """The file and line of `choose`, which gets the blame for a fault with no line of its own."""
    code = getattr(getattr(unwrap(maker), "choose", None), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("an unknown file", 1)


def bot_classes(file: str) -> list[str]:
    """Run a file, and name the bots that it defines, but for those that are only others' bases."""
    module = _run_file(user_path(file), _folder_of(file))
    own = {
        it: name
        for name, it in reversed(vars(module).items())
        if isinstance(it, type) and it.__module__ == module.__name__
        if callable(getattr(it, "choose", None))
    }
    return sorted(name for it, name in own.items() if not any(it in o.__mro__[1:] for o in own))


def _folder_of(file: str) -> BotFolder:
    return folder_at(Path(os.path.realpath(user_path(file))).parent)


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
    folder = _folder_of(file)
    bot = getattr(_run_file(user_path(file), folder), name, None)
    if not isinstance(bot, type):
        raise InputError(f"{printable(file)} has no class {quoted(name)}: check its spelling")
    if not callable(getattr(bot, "choose", None)):
        raise InputError(f"{name} in {printable(file)} needs a method choose(self, view, rng)")
    return update_wrapper(partial(_FileBot, bot, folder), bot, updated=())


class _FileBot:
    """Someone's bot, which does all that it does inside its own folder."""

    def __init__(self, bot_class: BotMaker, folder: BotFolder) -> None:
        self._folder = folder
        with folder:
            self._bot = bot_class()
            self._observe = getattr(self._bot, "observe", None)

    def observe(self, event: object) -> None:
        if self._observe is not None:
            with self._folder:
                self._observe(event)

    def choose(self, view: Any, rng: Random) -> Any:
        with self._folder:
            return self._bot.choose(view, rng)


def _run_file(path: Path, folder: BotFolder) -> ModuleType:
    name = f"cardtui_bot_{next(_MODULE_NUMBERS)}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up by name
    module.__file__ = str(path)
    try:
        source = read_at_most(path, LARGEST_FILE)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {printable(str(path))}: {cause}; check the path") from None
    if len(source) > LARGEST_FILE:
        raise InputError(f"{printable(str(path))} is over 256 MiB, too large for a bot")
    try:
        with folder:
            exec(compile(source, str(path), "exec"), vars(module))
    except BaseException as error:
        raise_if_not_the_bots(error)
        where = _where(error, str(path), 1)
        raise BotLoadError(f"the bot failed to load at {where}: {_what(error)}") from None
    return module


def _where(error: BaseException, file: str, line: int) -> str:
    """The last line of the bot's own code, in whichever module; failing that, the one given."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    own = [(name, number) for name, number in lines if name == file or is_own_code(name)]
    file, number = own[-1] if own else (file, line)
    return f"{printable(file)}, line {number or 1}"


def _what(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(f"{type(error).__name__}: {message}")[:300].removesuffix(":")
