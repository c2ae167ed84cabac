"""Reading and writing `settings.toml`, a commented file that the user may also edit by hand."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
MAX_FILE_BYTES = 256 * 1024
MAX_DOTS_PER_LINE = 100
SPEEDS = ("slow", "normal", "fast", "instant")
# The allowed values of each multiple-choice setting, by the setting's key in settings.toml.
CHOICES = {
    "theme": ("dark", "light", "high-contrast", "terminal"),
    "deck": ("two-colour", "four-colour"),
    "speed": SPEEDS,
    "hands-on": ("junior", "on", "off"),
    "bell": ("off", "on"),
}
ON_OFF_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
# The text with which a new settings file starts.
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
    """The value of every setting. A setting that the file leaves out has the default given here."""

    name: str = YOU  # The name of the person who is playing now.
    theme: str = "dark"
    deck: str = "two-colour"
    speed: str = "normal"
    # When Go Fish has manual steps (answering and drawing by hand): "on", "off", or "junior" for
    # the Junior variant only.
    hands_on: str = "junior"
    bell: str = "off"
    games: dict[str, GameConfig] = {}  # The latest game config for each variant.
    saved: dict[str, GameConfig] = {}  # The game configs that the user has saved, by name.

    def config_for(self, variant_name: str) -> GameConfig:
        """Return the latest game config for a variant, or else the variant's default config."""
        return self.games.get(variant_name) or GameConfig.default(variant_name)


class SettingsFile:
    """The current settings, in `values`, and the file that stores them.

    Each change writes only the changed setting. A command-line option can therefore override
    `values` for one run without being stored.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self.data_dir = data_dir
        self.path = data_dir.config_path / "settings.toml"
        _, self.values, problems = self._read()
        # Whether a change could not be written, so that `values` is newer than the file.
        self._has_unsaved_change = False
        for problem in problems:
            data_dir.warn_once(f"{problem}. The default is used; mend it in {self.path}")

    def change(self, key: str, value: str) -> None:
        """Change and store one setting. `key` is spelt as in the file, such as "hands-on"."""
        setattr(self.values, key.replace("-", "_"), value)
        self._write(section=None, key=key, value=value)

    def save_last_config(self, config: GameConfig) -> None:
        """Store a game config as the latest config for its variant."""
        self.values.games[config.game] = config
        self._write("games", config.game, {"vs": list(config.vs), "rules": config.changes})

    def save_named_config(self, name: str, config: GameConfig) -> None:
        """Store a game config under a name, replacing any config that has the same name."""
        name = _existing_spelling(name, self.values.saved)
        self.values.saved[name] = config
        table = {"game": config.game, "vs": list(config.vs), "rules": config.changes}
        self._write("saved", name, table)

    def delete_named_config(self, name: str) -> None:
        """Delete a saved game config. Raise `InputError` if no saved config has the name."""
        stored_name = _existing_spelling(name, self.values.saved)
        if stored_name not in self.values.saved:
            raise InputError("no set-up has that name.")
        del self.values.saved[stored_name]
        self._write("saved", name, value=None)

    def reload_names(self) -> None:
        """Read the name and the game configs again, as another window may have renamed someone."""
        _, stored, problems = self._read()
        if not problems and not self._has_unsaved_change:
            self.values.name = stored.name
            self.values.games = stored.games
            self.values.saved = stored.saved

    def rename_person(self, old_name: str, new_name: str) -> None:
        """Replace a person's name wherever the settings have it."""
        self.reload_names()
        if self.values.name.casefold() == old_name.casefold():
            self.change("name", new_name)
        for config in list(self.values.games.values()):
            if (renamed := config.with_person_renamed(old_name, new_name)) != config:
                self.save_last_config(renamed)
        for config_name, config in list(self.values.saved.items()):
            if (renamed := config.with_person_renamed(old_name, new_name)) != config:
                self.save_named_config(config_name, renamed)

    def _read(self) -> tuple[str, Settings, list[str]]:
        """Return the settings file's text, its settings, and a message for each problem found."""
        try:
            data = read_at_most(self.path, MAX_FILE_BYTES)
            if len(data) > MAX_FILE_BYTES:
                return "", Settings(), ["The settings file is far too large"]

            text = decode_text(data)
            if _has_too_many_dots(text):
                problem = f"The settings have a line with over {MAX_DOTS_PER_LINE} dots"
                return "", Settings(), [problem]

            settings, problems = _parse_settings(tomllib.loads(text))
            return text, settings, problems
        except (FileNotFoundError, NotADirectoryError):
            return TEMPLATE, Settings(), []
        except OSError as error:
            return "", Settings(), [f"The settings cannot be read: {error.strerror}"]
        except (ValueError, RecursionError) as error:
            return "", Settings(), [f"The settings are not valid TOML: {error}"]

    def _write(self, section: str | None, key: str, value: object) -> None:
        """Set one key in the settings file, or remove the key if `value` is None.

        The file is read again under a lock, because the user or another window may have changed
        the file. A file with problems is left as it is, with a warning.
        """
        try:
            # Writing to the resolved path keeps a symbolic link from being replaced by a file.
            path = Path(os.path.realpath(self.path))
            with locked(self.data_dir.config_path / ".settings.lock"):
                text, _, problems = self._read()
                new_text = None if problems else _edit_toml(text, section, key, value)
                if new_text is None:
                    self._has_unsaved_change = True
                    self.data_dir.warn_once(
                        f"Changes last only until you quit, as {path} needs mending."
                    )
                elif new_text != text:
                    write_atomically(path, new_text.encode(), keeps_mode=True)
        except OSError as error:
            self._has_unsaved_change = True
            self.data_dir.warn_cannot_write(error, self.data_dir.config_path)


def _has_too_many_dots(text: str) -> bool:
    """Return whether a line of TOML may hold a dotted key with too many parts to parse safely.

    tomllib's memory use grows with the square of a key's parts: 32 KB of `a.a.a` takes 1 GB.
    """
    lines = (line for line in text.split("\n") if not line.lstrip().startswith("#"))
    return any(len(re.findall(r"\.[^.]", line)) > MAX_DOTS_PER_LINE for line in lines)


def _edit_toml(text: str, section: str | None, key: str, value: object) -> str | None:
    """Return the settings file's text with one key changed, keeping comments and line endings.

    The new text is parsed again as a check. Return None if no edit gives the intended settings.
    """
    # Imported here, because tomlkit, which preserves comments, is slow to import and is needed
    # only for writing.
    import tomlkit

    forms_to_try = [value]
    if isinstance(value, dict):
        inline_rules = tomlkit.inline_table()
        inline_rules.update(value["rules"])
        ordinary_table = {**value, "rules": inline_rules}
        # In a file that uses dotted keys, tomlkit puts a new [table] in the wrong place. An inline
        # table is the fallback for such a file.
        inline_table = tomlkit.inline_table()
        inline_table.update(ordinary_table)
        forms_to_try = [ordinary_table, inline_table]

    intended_document = tomllib.loads(text)
    _set_key(intended_document, section, key, value)
    intended = _parse_settings(intended_document)

    for form in forms_to_try:
        with suppress(ValueError, tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(text.replace("\r\n", "\n"))
            _set_key(document, section, key, form)
            new_text = tomlkit.dumps(document)
            if _parse_settings(tomllib.loads(new_text)) == intended:
                return new_text.replace("\n", "\r\n") if "\r\n" in text else new_text
    return None


def _set_key(document: Any, section: str | None, key: str, value: object) -> None:
    """Set a key in a parsed TOML document, or remove the key if `value` is None."""
    table = document
    if section:
        table = document.setdefault(_existing_spelling(section, document), {})

    if value is None:
        table.pop(_existing_spelling(key, table), None)
    else:
        table[_existing_spelling(key, table)] = value


def _existing_spelling(key: str, table: Any) -> str:
    """Return the spelling of `key` that a TOML table uses, or `key` if the table lacks it.

    For example, if the user wrote `Theme`, changing `theme` must not add a second key.
    """
    if key in table:
        return key

    spellings = {key.lower()}
    if key in CHOICES:
        spellings.add(key.replace("-", "_"))
    for existing_key in table:
        if clean_name(existing_key).lower() in spellings:
            return str(existing_key)
    return key


def _parse_settings(document: dict[str, Any]) -> tuple[Settings, list[str]]:
    """Return the settings in a parsed TOML document, and a message for each invalid setting."""
    settings = Settings()
    problems: list[str] = []

    @contextmanager
    def collecting_problems(setting_name: str) -> Iterator[None]:
        """Catch an `InputError` from a `with` block, and add its message to `problems`."""
        try:
            yield
        except InputError as error:
            problems.append(f"Setting {quoted(setting_name)}: {error}")

    for raw_key, value in document.items():
        key = raw_key.lower().replace("_", "-")
        if key in ("games", "saved") and isinstance(value, dict):
            for name, table in value.items():
                with collecting_problems(f"{key}.{name}"):
                    _apply_game_config(settings, key, name, table)
        else:
            with collecting_problems(raw_key):
                _apply_setting(settings, key, value)
    return settings, problems


def _apply_setting(settings: Settings, key: str, value: object) -> None:
    """Check one top-level key of the file and put its value in `settings`, or raise InputError."""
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
        choice = _normalise_choice(value)
        if choice not in CHOICES[key]:
            raise InputError(f"{quoted(value)} is not {join_words(CHOICES[key], 'or')}")
        setattr(settings, key.replace("-", "_"), choice)
    else:
        raise InputError(f"it is none of name, {', '.join(CHOICES)}, [games.NAME], [saved.NAME]")


def _normalise_choice(value: object) -> str:
    """Return a setting's value in its standard spelling: "Four Color" becomes "four-colour"."""
    parts = str(value).lower().replace("_", " ").split()
    choice = "-".join(parts).replace("color", "colour")
    return ON_OFF_SYNONYMS.get(choice, choice)


def _apply_game_config(settings: Settings, section: str, name: str, table: object) -> None:
    """Check a [games.NAME] or [saved.NAME] table and put it in `settings`, or raise InputError."""
    if not isinstance(table, dict):
        raise InputError("it must be a table with vs and rules")

    unread_fields = {key.lower(): value for key, value in table.items()}
    variant = find_variant(name if section == "games" else str(unread_fields.pop("game", "")))
    opponents = unread_fields.pop("vs", [variant.default_opponent])
    raw_rules = unread_fields.pop("rules", {})
    if isinstance(opponents, str):
        opponents = opponents.split(",")

    if unread_fields or not isinstance(opponents, list) or not isinstance(raw_rules, dict):
        raise InputError('write it like vs = ["expert"] and rules = { hand-size = 5 }')
    if any(is_bot_file(str(opponent)) for opponent in opponents):
        raise InputError("a bot is only ever loaded from the command line")

    preset = variant.preset(len(opponents) + 1)
    rule_changes = {}
    for rule_name, raw_value in raw_rules.items():
        rule = preset.find_rule(rule_name)
        rule_changes[rule.name] = rule.parse(raw_value)

    opponent_specs = tuple(_normalise_opponent(str(opponent)) for opponent in opponents)
    config = GameConfig(variant.name, opponent_specs, rule_changes)
    config.check()

    if section == "games":
        settings.games[variant.name] = config
    else:
        settings.saved[clean_name(name) or "Unnamed"] = config


def _normalise_opponent(spec: str) -> str:
    """Return one opponent from a game config's `vs` list, in its standard spelling.

    For example, " Human:Ana" becomes "human:Ana".
    """
    kind, colon, name = spec.strip().partition(":")
    return kind.lower() + colon + clean_name(name)
