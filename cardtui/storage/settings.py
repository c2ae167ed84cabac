"""Settings, in a commented TOML file that a person may edit."""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from cardtui.core.errors import InputError
from cardtui.core.text import YOU, clean_name, join_words, quoted
from cardtui.core.text_files import decode_text, read_at_most
from cardtui.games.registry import find_variant
from cardtui.session.bot_loading.loader import is_bot_file
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.files import DataDir, locked, write_atomically

FORMAT = 1
LARGEST_FILE = 256 * 1024
MOST_DOTS = 100  # on a line
SPEEDS = ("slow", "normal", "fast", "instant")
CHOICES = {
    "theme": ("dark", "light", "high-contrast", "terminal"),
    "deck": ("two-colour", "four-colour"),
    "speed": SPEEDS,
    "hands-on": ("junior", "on", "off"),
    "bell": ("off", "on"),
}
SWITCH_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
TEMPLATE = f"""\
# Settings for cardtui. Edit them here or on the Settings screen; your comments are kept.
# [games.NAME] is how each game was last set up, and [saved.NAME] is a set-up with a name.
format = {FORMAT}

# Who is playing.
name = "{YOU}"

# {join_words(CHOICES["theme"], "or")}
theme = "dark"

# {join_words(CHOICES["deck"], "or")}
deck = "two-colour"

# {join_words(SPEEDS, "or")}
speed = "normal"

# Whether you answer asks and draw from the pond yourself: on, off, or only in junior.
hands-on = "junior"

# Whether to ring when your turn comes: on or off.
bell = "off"
"""


class Settings(Struct):
    name: str = YOU
    theme: str = "dark"
    deck: str = "two-colour"
    speed: str = "normal"
    hands_on: str = "junior"
    bell: str = "off"
    games: dict[str, GameConfig] = {}
    saved: dict[str, GameConfig] = {}

    def config_for(self, game: str) -> GameConfig:
        return self.games.get(game) or GameConfig.default(game)


class SettingsFile:
    """The settings in force, and the file behind them.

    Only what a person changes is written, so a flag that overrides `values` is never stored.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self.data_dir = data_dir
        self.path = data_dir.config_path / "settings.toml"
        _, self.values, problems = self._read()
        for problem in problems:
            data_dir.warn_once(f"{problem}. The default is used; mend it in {self.path}")

    def change(self, key: str, value: str) -> None:
        setattr(self.values, key.replace("-", "_"), value)
        self._write(None, key, value)

    def save_last_config(self, config: GameConfig) -> None:
        """Keep this as the way that its game was last set up."""
        self.values.games[config.game] = config
        self._write("games", config.game, {"vs": list(config.vs), "rules": config.changes})

    def save_named_config(self, name: str, config: GameConfig) -> None:
        name = _as_spelt(name, self.values.saved)
        self.values.saved[name] = config
        table = {"game": config.game, "vs": list(config.vs), "rules": config.changes}
        self._write("saved", name, table)

    def delete_named_config(self, name: str) -> None:
        if self.values.saved.pop(_as_spelt(name, self.values.saved), None) is None:
            raise InputError("no set-up has that name.")
        self._write("saved", name, None)

    def _read(self) -> tuple[str, Settings, list[str]]:
        try:
            data = read_at_most(self.path, LARGEST_FILE)
            if len(data) > LARGEST_FILE:
                return "", Settings(), ["The settings file is far too large"]
            text = decode_text(data)
            if _has_endless_key(text):
                return "", Settings(), [f"The settings have a line with over {MOST_DOTS} dots"]
            return text, *_understand(tomllib.loads(text))
        except (FileNotFoundError, NotADirectoryError):
            return TEMPLATE, Settings(), []
        except OSError as error:
            return "", Settings(), [f"The settings cannot be read: {error.strerror}"]
        except (ValueError, RecursionError) as error:
            return "", Settings(), [f"The settings are not valid TOML: {error}"]

    def _write(self, section: str | None, key: str, value: object) -> None:
        """Read, change and replace, under a lock: a person or another copy may be at it too."""
        try:
            path = Path(os.path.realpath(self.path))  # A link stays a link.
            with locked(self.data_dir.config_path / ".settings.lock"):
                text, _, problems = self._read()
                edited = None if problems else _edited(text, section, key, value)
                if edited is None:
                    self.data_dir.warn_once(
                        f"Changes last only until you quit, as {path} needs mending."
                    )
                elif edited != text:
                    write_atomically(path, edited.encode())
        except OSError as error:
            self.data_dir.warn_cannot_write(error, self.data_dir.config_path)


def _has_endless_key(text: str) -> bool:
    """tomllib takes memory by the square of a dotted key's parts: 1 GB for 32 KB of `a.a.a`."""
    lines = (line for line in text.split("\n") if not line.lstrip().startswith("#"))
    return any(len(re.findall(r"\.[^.]", line)) > MOST_DOTS for line in lines)


def _edited(text: str, section: str | None, key: str, value: object) -> str | None:
    """The file with one value changed, or None if that cannot be done without harm."""
    import tomlkit  # keeps comments, but is slow to import and only needed for writing

    def change(document: Any, new: object) -> Any:
        table = document.setdefault(_as_spelt(section, document), {}) if section else document
        if new is None:
            table.pop(_as_spelt(key, table), None)
        else:
            table[_as_spelt(key, table)] = new
        return document

    spellings = [value]
    if isinstance(value, dict):
        # Among dotted keys tomlkit misplaces a [table], so a table on one line is the reserve.
        rules, one_line = tomlkit.inline_table(), tomlkit.inline_table()
        rules.update(value["rules"])
        one_line.update({**value, "rules": rules})
        spellings = [{**value, "rules": rules}, one_line]
    meant = _understand(change(tomllib.loads(text), value))
    for spelling in spellings:
        with suppress(ValueError, tomlkit.exceptions.TOMLKitError):
            edited = tomlkit.dumps(change(tomlkit.parse(text.replace("\r\n", "\n")), spelling))
            if _understand(tomllib.loads(edited)) == meant:
                return edited.replace("\n", "\r\n") if "\r\n" in text else edited
    return None


def _as_spelt(key: str, table: Any) -> str:
    """The key as this file has it, so that a change does not add a twin in another case."""
    if key in table:
        return key
    twins = (key.lower(), key.replace("-", "_") if key in CHOICES else "")
    return next((own for own in table if own and clean_name(own).lower() in twins), key)


def _understand(document: dict[str, Any]) -> tuple[Settings, list[str]]:
    settings = Settings()
    problems: list[str] = []

    def attempt(where: str, read: Callable[..., None], *given: object) -> None:
        try:
            read(settings, *given)
        except InputError as error:
            problems.append(f"Setting {quoted(where)}: {error}")

    for typed, value in document.items():
        key = typed.lower().replace("_", "-")
        if key in ("games", "saved") and isinstance(value, dict):
            for name, table in value.items():
                attempt(f"{key}.{name}", _read_config, key, name, table)
        else:
            attempt(typed, _read_value, key, value)
    return settings, problems


def _read_value(settings: Settings, key: str, value: object) -> None:
    if key == "format":
        if isinstance(value, int) and value > FORMAT:
            raise InputError(f"format {quoted(value)} needs a newer cardtui")
        if str(value) != str(FORMAT):
            raise InputError(f"{quoted(value)} should be {FORMAT}")
    elif key == "name":
        if not isinstance(value, str):
            raise InputError(f"{quoted(value)} must be text in quotes")
        settings.name = clean_name(value) or YOU
    elif key in CHOICES:
        choice = "-".join(str(value).lower().replace("_", " ").split()).replace("color", "colour")
        choice = SWITCH_WORDS.get(choice, choice)
        if choice not in CHOICES[key]:
            raise InputError(f"{quoted(value)} is not {join_words(CHOICES[key], 'or')}")
        setattr(settings, key.replace("-", "_"), choice)
    else:
        raise InputError(f"it is none of name, {', '.join(CHOICES)}, [games.NAME], [saved.NAME]")


def _read_config(settings: Settings, section: str, name: str, table: object) -> None:
    if not isinstance(table, dict):
        raise InputError("it must be a table with vs and rules")
    keys = {key.lower(): value for key, value in table.items()}
    game = find_variant(name if section == "games" else str(keys.pop("game", "")))
    vs, changes = keys.pop("vs", [game.default_opponent]), keys.pop("rules", {})
    vs = vs.split(",") if isinstance(vs, str) else vs
    if keys or not isinstance(vs, list) or not isinstance(changes, dict):
        raise InputError('write it like vs = ["expert"] and rules = { hand-size = 5 }')
    if any(is_bot_file(str(player)) for player in vs):
        raise InputError("a bot is only ever loaded from the command line")
    preset = game.preset(len(vs) + 1)
    rules = {
        preset.find_rule(rule).name: preset.find_rule(rule).parse(changes[rule]) for rule in changes
    }
    config = GameConfig(game.name, tuple(_tidy(str(player)) for player in vs), rules)
    config.check()
    if section == "games":
        settings.games[game.name] = config
    else:
        settings.saved[clean_name(name) or "Unnamed"] = config


def _tidy(player: str) -> str:
    kind, colon, name = player.strip().partition(":")
    return kind.lower() + colon + clean_name(name)
