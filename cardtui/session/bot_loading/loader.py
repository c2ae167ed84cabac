"""Loading bots, and matching the loaded bots to the seats of a game.

A computer player is written as a level's name, as `file.py`, or as `file.py:ClassName`. This module
calls such a string a `player`, as `Seat.player` does.
"""

import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import partial, update_wrapper
from inspect import unwrap
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from cardtui.core.errors import GameStopped, InputError
from cardtui.core.shell import format_command, format_list_option
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.base.levels import Bot, Level
from cardtui.games.record.model import Record, is_stored
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.module_folder import ModuleFolder, module_folder_for
from cardtui.session.bot_loading.user_code import (
    MISSPELLING_SIMILARITY,
    display_path,
    error_location,
    error_summary,
    find_classes,
    run_file,
    user_traceback,
)

# A callable, such as a bot's class, that makes a new bot for each game.
BotFactory = Callable[[], Bot]
# The words with which error messages describe the method that every bot needs.
CHOOSE_METHOD = "a method choose(self, view, rng)"
STARTER_CLASS_NAME = "MyBot"  # The class in my_bot.py, which `cardtui examples` writes.


class BotError(Exception):
    """The error raised when a bot raises an exception or chooses an illegal move.

    The original exception is the `__cause__`. A `BotError` is raised on the thread that ran the
    bot or applied the bot's move.
    """

    def __init__(self, seat: int, factory: BotFactory, cause: BaseException) -> None:
        bot_name = getattr(factory, "__name__", "the bot")
        location = error_location(cause, *choose_method_location(factory))
        super().__init__(f"{bot_name} failed at {location}: {error_summary(cause)}")
        self.seat = seat
        self.__notes__ = user_traceback(cause)


class BotLoader:
    """The bots whose files were named on the command line.

    Loading a bot runs its file, so a file that only a stored game names is never loaded.

    Threads: `load` is called at start-up, and the front-end thread calls `factories_by_seat` as
    each game starts. The worker thread or the bot thread calls `game_stopped_error`.
    """

    def __init__(self) -> None:
        # The loaded bots, by the `file.py` or `file.py:Class` text from the command line.
        self.factories_by_file: dict[str, BotFactory] = {}

    def load(self, players: Iterable[str]) -> None:
        """Load each player that is a bot's file, and ignore people and built-in levels."""
        for player in players:
            if is_bot_file(player):
                self.factories_by_file[player] = load_bot(player, levels={})

    def factories_by_seat(self, record: Record) -> dict[int, BotFactory]:
        """Return the bot factory for each computer's seat in a game. War has no bots.

        Raise `InputError` if the game needs an unknown level, or a bot that has not been loaded.
        """
        levels = VARIANTS[record.game].game_type.levels
        if not levels:
            return {}

        level_factories = {name: level.bot for name, level in levels.items()}
        factories_by_player = self._match_bot_files(record) | level_factories

        factories = {}
        for index, seat in enumerate(record.seats):
            if seat.is_human:
                continue
            if seat.player not in factories_by_player:
                raise InputError(
                    f"that game is against {quoted(seat.player)}, a player unknown to cardtui"
                )
            factories[index] = factories_by_player[seat.player]
        return factories

    def game_stopped_error(self, error: BotError, record: Record) -> GameStopped:
        """Return the report of a bot's error, with a command that reopens the game it failed in."""
        if record.result:
            message = f"{error}. The game had just ended. To watch it: cardtui replay {record.id}"
        else:
            vs_option = format_list_option("--vs", self.factories_by_file)
            command = format_command("resume", record.id, *vs_option)
            message = f"{error}. To retry from that move: {command}"

        report = GameStopped(message)
        report.__notes__ = error.__notes__
        return report

    def _match_bot_files(self, record: Record) -> dict[str, BotFactory]:
        """Return a loaded bot for each user's bot in a record, keyed by its `file.py:Class` text.

        A game may be resumed from another folder, so the paths need not be identical. Raise
        `InputError` unless each bot in the record matches a different loaded bot.
        """
        bot_players = [seat.player for seat in record.seats if is_bot_file(seat.player)]
        distinct_players = list(dict.fromkeys(bot_players))

        factories = {}
        matched_files = set()
        for player in distinct_players:
            file = self._closest_loaded_file(player)
            if file is None or file in matched_files:
                command = ["resume", record.id] if is_stored(record) else ["play", record.game]
                raise InputError(
                    "that game is against a bot, which is only loaded when you name it: "
                    + format_command(*command, *format_list_option("--vs", distinct_players))
                )
            matched_files.add(file)
            factories[player] = self.factories_by_file[file]
        return factories

    def _closest_loaded_file(self, player: str) -> str | None:
        """Return the loaded bot file whose path ends most like a player's path.

        Return None if no loaded file is similar, or if several are equally similar.
        """
        scores = {
            file: _path_similarity(player, printable(file)) for file in self.factories_by_file
        }
        best_score = max(scores.values(), default=0)
        best_files = [file for file, score in scores.items() if score == best_score]
        if best_score > 0 and len(best_files) == 1:
            return best_files[0]
        return None


def _path_similarity(player: str, other_player: str) -> float:
    """Score how alike two bots' `file.py:Class` strings are, to match a stored bot to its file.

    The score is the number of path components that match, counting back from the file name.
    Identical strings score infinity, and strings that name different classes score 0.
    """
    if player == other_player:
        return math.inf

    file, class_name = split_file_and_class(player)
    other_file, other_class_name = split_file_and_class(other_player)
    if class_name and other_class_name and class_name != other_class_name:
        return 0

    parts = re.split(r"[/\\]", file)
    other_parts = re.split(r"[/\\]", other_file)
    shared_count = 0
    for part, other_part in zip(reversed(parts), reversed(other_parts), strict=False):
        if part != other_part:
            break
        shared_count += 1
    return shared_count


def choose_method_location(factory: BotFactory) -> tuple[str, int]:
    """Return the file and line at which a bot's `choose` method is defined.

    An error that has no line of its own, such as an illegal move, is reported at this location.
    """
    choose_method = getattr(unwrap(factory), "choose", None)
    code = getattr(choose_method, "__code__", None)
    if not code:
        return "an unknown file", 1
    return code.co_filename, code.co_firstlineno


def is_bot_file(player: str) -> bool:
    """Return whether a player is written as `file.py` or `file.py:Class`.

    A `human:NAME` player is never a bot's file, even if the name ends in ".py".
    """
    return bool(re.match(r"(?!human:).*\.py(:|$)", player, re.IGNORECASE | re.DOTALL))


def split_file_and_class(player: str) -> tuple[str, str]:
    """Split `file.py:Class` into the file and the class name. A bare `file.py` has the class ""."""
    if player.lower().endswith(".py"):
        return player, ""
    file, _, class_name = player.rpartition(":")
    return file, class_name


def load_bot(player: str, levels: Mapping[str, Level]) -> BotFactory:
    """Return the bot factory for one of `levels`, `file.py:ClassName`, or a file with one bot.

    This runs the file, so `player` must come from the command line, never from a stored file.
    """
    if player.lower() in levels:
        return levels[player.lower()].bot
    if not is_bot_file(player):
        choices = join_words([*levels, "a bot such as my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(player)}: use {choices}")

    file, class_name = split_file_and_class(player)
    _, factory = load_bot_file(expand_user_path(file), class_name)
    return factory


def load_bot_file(
    path: Path, class_name: str, skips_test_code: bool = False
) -> tuple[str, BotFactory]:
    """Run a bot's file, and return the name of the bot's class and a factory for the bot.

    If `class_name` is empty, the file must define exactly one bot, or one with the starter's class
    name. Raise `InputError` if the file cannot be run or has no such bot.
    """
    module = run_file(path, "the bot", skips_test_code)
    bot_names = sorted(find_classes(module, _has_choose_method))

    starter_class = vars(module).get(STARTER_CLASS_NAME)
    if not class_name and isinstance(starter_class, type) and _has_choose_method(starter_class):
        class_name = STARTER_CLASS_NAME
    if not class_name:
        if len(bot_names) > 1:
            choices = join_words([f"{path.name}:{name}" for name in bot_names], "or")
            raise InputError(
                f"{display_path(path)} has several bots, so name one: {printable(choices)}"
            )
        if not bot_names:
            hint = _missing_choose_hint(module)
            raise InputError(f"{display_path(path)} has no class with {CHOOSE_METHOD}{hint}")
        class_name = bot_names[0]

    bot_class = getattr(module, class_name, None)
    if not isinstance(bot_class, type):
        hint = f"it has {join_words(bot_names)}" if bot_names else "check its spelling"
        raise InputError(f"{display_path(path)} has no class {quoted(class_name)}: {hint}")
    if not _has_choose_method(bot_class):
        hint = _missing_choose_hint(module)
        raise InputError(f"{class_name} in {display_path(path)} needs {CHOOSE_METHOD}{hint}")

    factory = partial(_FileBot, bot_class, module_folder_for(path))
    # Copy the bot class's name to the factory, and set `__wrapped__` to the class, so that error
    # messages can name and locate the class.
    update_wrapper(factory, bot_class, updated=())
    return class_name, factory


def bot_notes(factory: BotFactory, was_named: bool) -> list[str]:
    """Return remarks on a loaded bot: any other bots in its file, and a misspelt `observe`."""
    bot_class: Any = unwrap(factory)
    notes = []
    if not was_named and (module := sys.modules.get(bot_class.__module__)):
        bots = find_classes(module, _has_choose_method)
        others = sorted(name for name, other in bots.items() if other not in bot_class.__mro__)
        if others:
            notes.append(f"{bot_class.__name__} played, and not {join_words(others)}")

    misspellings = get_close_matches("observe", dir(bot_class), n=1, cutoff=MISSPELLING_SIMILARITY)
    if misspellings and misspellings != ["observe"]:
        notes.append(f"there is no observe, but there is {quoted(misspellings[0])}")
    return list(map(printable, notes))


def _has_choose_method(bot_class: type) -> bool:
    return callable(getattr(bot_class, "choose", None))


def _missing_choose_hint(module: ModuleType) -> str:
    """Return an ending for an error message that points out a misplaced or misspelt `choose`.

    Return "" if the module has nothing like a `choose` method.
    """
    if callable(vars(module).get("choose")):
        return ": its choose function must be inside a class"

    other_classes = find_classes(module, lambda candidate: not _has_choose_method(candidate))
    for name, other_class in other_classes.items():
        if similar_names := get_close_matches("choose", dir(other_class), n=1):
            return f": {name} has {quoted(similar_names[0])}"
    return ""


class _FileBot:
    """A wrapper around a user's bot, which lets the bot import modules from its own folder.

    Threads: in a game played on screen, the thread for users' bots creates and calls the wrapper.
    In a simulation or the Python API, the thread that plays the match does so.
    """

    def __init__(self, bot_class: BotFactory, folder: ModuleFolder) -> None:
        self._folder = folder
        with folder:
            self._bot = bot_class()
            self._observe = getattr(self._bot, "observe", None)

    def observe(self, event: object) -> None:
        """Pass an event to the user's bot, if the bot has an `observe` method."""
        if self._observe is not None:
            with self._folder:
                self._observe(event)

    def choose(self, view: Any, rng: Random) -> Any:
        """Return the move that the user's bot chooses."""
        with self._folder:
            return self._bot.choose(view, rng)
