"""Who can sit in a seat: a person, a level, or a bot from someone's file."""

import math
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial, update_wrapper
from inspect import unwrap
from itertools import takewhile
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from cardtui.core.errors import GameStopped, InputError
from cardtui.core.shell import format_command, format_list_option
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.model import Bot
from cardtui.games.record.model import Record, is_stored
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.module_folder import ModuleFolder, module_folder_for
from cardtui.session.bot_loading.user_code import (
    display_path,
    error_location,
    error_summary,
    find_classes,
    run_file,
    user_traceback,
)

BotFactory = Callable[[], Bot]
CHOOSE = "a method choose(self, view, rng)"


class BotError(Exception):
    """A bot raised, or made an illegal ask. Its own exception is the `__cause__`."""

    def __init__(self, seat: int, maker: BotFactory, cause: BaseException) -> None:
        name = getattr(maker, "__name__", "the bot")
        super().__init__(
            f"{name} failed at {error_location(cause, *choose_location(maker))}: "
            f"{error_summary(cause)}"
        )
        self.seat, self.__notes__ = seat, user_traceback(cause)


class BotLoader:
    """The bots that the command line named. No others are ever loaded."""

    def __init__(self) -> None:
        self.factories_by_file: dict[str, BotFactory] = {}

    def load(self, players: Iterable[str]) -> None:
        for player in filter(is_bot_file, players):
            self.factories_by_file[player] = load_bot(player)

    def factories_by_seat(self, record: Record) -> dict[int, BotFactory]:
        if not (levels := VARIANTS[record.game].game_type.levels):
            return {}
        players = {n: seat.player for n, seat in enumerate(record.seats) if not seat.is_human}
        makers = self._match_files(record) | {name: level.bot for name, level in levels.items()}
        for player in players.values():
            if player not in makers:
                raise InputError(f"that game is against {quoted(player)}, which this cardtui lacks")
        return {seat: makers[player] for seat, player in players.items()}

    def game_stopped_error(self, error: BotError, record: Record) -> GameStopped:
        """A bot's fault, with the command that brings back the position in which it failed."""
        if record.result:
            stopped = GameStopped(
                f"{error}. It had just heard the end of: cardtui replay {record.id}"
            )
        else:
            command = format_command(
                "resume", record.id, *format_list_option("--vs", self.factories_by_file)
            )
            stopped = GameStopped(f"{error}. To meet it again: {command}")
        stopped.__notes__ = error.__notes__
        return stopped

    def _match_files(self, record: Record) -> dict[str, BotFactory]:
        """A file of its own for each bot in the record, which may be reached by another path."""
        wanted = list(dict.fromkeys(it.player for it in record.seats if is_bot_file(it.player)))
        found = [self._likeliest(player) for player in wanted]
        if None in found or len(set(found)) < len(found):
            command = ["resume", record.id] if is_stored(record) else ["play", record.game]
            raise InputError(
                "that game is against a bot, which is only loaded when you name it: "
                + format_command(*command, *format_list_option("--vs", wanted))
            )
        return {
            player: self.factories_by_file[file]
            for player, file in zip(wanted, found, strict=True)
            if file
        }

    def _likeliest(self, player: str) -> str | None:
        """The one given file whose path ends most like this one, if there is just one."""
        likeness = {given: _likeness(player, printable(given)) for given in self.factories_by_file}
        best = [given for given, shared in likeness.items() if shared == max(1, *likeness.values())]
        return best[0] if len(best) == 1 else None


def _likeness(one: str, other: str) -> float:
    """How many parts two players' paths share, counting back; none if their classes differ."""
    files, names = zip(split_file_and_class(one), split_file_and_class(other), strict=True)
    if all(names) and names[0] != names[1]:
        return 0
    pairs = zip(*(reversed(re.split(r"[/\\]", file)) for file in files), strict=False)
    return math.inf if one == other else len(list(takewhile(lambda it: it[0] == it[1], pairs)))


def choose_location(maker: BotFactory) -> tuple[str, int]:
    """The file and line of `choose`, which gets the blame for a fault with no line of its own."""
    code = getattr(getattr(unwrap(maker), "choose", None), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("an unknown file", 1)


def is_bot_file(player: str) -> bool:
    """Whether it is `file.py` or `file.py:Class`. A person may have any name."""
    return bool(re.match(r"(?!human:).*\.py(:|$)", player, re.IGNORECASE | re.DOTALL))


def split_file_and_class(player: str) -> tuple[str, str]:
    """The class is empty for a bare `file.py`."""
    file, _, name = player.rpartition(":")
    return (player, "") if player.lower().endswith(".py") else (file, name)


def load_bot(player: str) -> BotFactory:
    """The class for a level, for `path/to/file.py:ClassName`, or for a file with one bot in it.

    This runs the file, so `player` must come from the command line, never from a stored file.
    """
    if player.lower() in LEVELS:
        return LEVELS[player.lower()].bot
    if not is_bot_file(player):
        choices = join_words([*LEVELS, "a bot such as my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(player)}: use {choices}")
    file, name = split_file_and_class(player)
    return load_bot_file(expand_user_path(file), name)[1]


def load_bot_file(path: Path, name: str) -> tuple[str, BotFactory]:
    """The bot of that name or, with none, the file's only bot; and its name."""
    module = run_file(path, "the bot")
    bots = sorted(find_classes(module, _can_choose))
    if not name and len(bots) > 1:
        choices = join_words([f"{path.name}:{it}" for it in bots], "or")
        raise InputError(
            f"{display_path(path)} has several bots, so name one: {printable(choices)}"
        )
    if not name and not bots:
        raise InputError(f"{display_path(path)} has no class with {CHOOSE}{_near_miss(module)}")
    bot = getattr(module, name := name or bots[0], None)
    if not isinstance(bot, type):
        mend = f"it has {join_words(bots)}" if bots else "check its spelling"
        raise InputError(f"{display_path(path)} has no class {quoted(name)}: {mend}")
    if not _can_choose(bot):
        raise InputError(f"{name} in {display_path(path)} needs {CHOOSE}{_near_miss(module)}")
    return name, update_wrapper(partial(_FileBot, bot, module_folder_for(path)), bot, updated=())


def _can_choose(bot: type) -> bool:
    return callable(getattr(bot, "choose", None))


def _near_miss(module: ModuleType) -> str:
    if callable(vars(module).get("choose")):
        return ": its choose is outside any class"
    for name, bot in find_classes(module, lambda it: not _can_choose(it)).items():
        if near := get_close_matches("choose", dir(bot), n=1):
            return f": {name} has {quoted(near[0])}"
    return ""


class _FileBot:
    """Someone's bot, which does all that it does inside its own folder."""

    def __init__(self, bot_class: BotFactory, folder: ModuleFolder) -> None:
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
