"""Arguments and options that more than one command takes."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.registry import VARIANTS, Variant, find_variant
from cardtui.session.bot_loading.loader import split_file_and_class
from cardtui.storage.settings import SPEEDS

Command = Callable[..., None]


def _game(context: click.Context, parameter: click.Parameter, name: str | None) -> Variant | None:
    if context.resilient_parsing:  # Tab was pressed, and the command is not yet whole
        return None
    if name is None:
        raise InputError(f"name a game: {', '.join(VARIANTS)}")
    return find_variant(name)


def make_completer(
    words: Iterable[str],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """What Tab offers: those of these words that could follow, also after a comma."""

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        return [before + comma + word for word in words if word.startswith(last.lower())]

    return complete


def _changes(
    context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]
) -> dict[str, str]:
    changes = {}
    for rule in typed:
        name, equals, value = rule.partition("=")
        if not equals:
            raise InputError(f"--rule {quoted(rule)} has no value: write it as NAME=VALUE")
        changes[name] = value
    return changes


def players_option(
    flag: str, metavar: str, help: str, also: str = ""
) -> Callable[[Command], Command]:
    """Players, with commas between them or the flag given again."""

    def split(context: click.Context, parameter: click.Parameter, typed: list[str]) -> list[str]:
        return [player.strip() for value in typed for player in _players_in(value)]

    levels = make_completer([*LEVELS, *also.split()])
    return click.option(
        flag, metavar=metavar, multiple=True, help=help, callback=split, shell_complete=levels
    )


def _players_in(typed: str) -> list[str]:
    """A comma parts two players, unless the whole is one bot whose path has a comma in it."""
    file, name = split_file_and_class(typed.strip())
    is_one_bot = (name.isidentifier() or not name) and os.path.isfile(expand_user_path(file))  # noqa: PTH113
    return [typed] if is_one_bot else typed.split(",")


def _path(context: click.Context, parameter: click.Parameter, typed: str | None) -> Path | None:
    return None if typed is None else expand_user_path(typed)


game_argument = click.argument(
    "game", required=False, metavar="GAME", callback=_game, shell_complete=make_completer(VARIANTS)
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same N gives the same deal on every machine."
)
deal_option = click.option(
    "--deal", type=click.Path(), metavar="FILE", callback=_path, help="Stack the deck from a file."
)
rule_option = click.option(
    "--rule",
    "changes",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_changes,
    help="Change a house rule; repeatable. See: cardtui rules GAME",
)
vs_option = players_option(
    "--vs",
    "A[,B...]",
    f"The other seats: {', '.join(LEVELS)}, human:NAME or my_bot.py:MyBot.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


@dataclass
class SharedOptions:
    speed: str | None = None
    plain: bool = False
    ascii_only: bool = False
    hands_on: bool | None = None
    name: str | None = None


def _note_display(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value or (value is not None and parameter.name in ("hands_on", "name")):
        setattr(context.ensure_object(SharedOptions), str(parameter.name), value)


def display_options(command: Command) -> Command:
    """The flags that may stand before a command as well as after it."""
    flag = partial(click.option, expose_value=False, callback=_note_display)
    speeds = click.Choice(SPEEDS, case_sensitive=False)
    command = flag("--ascii", "ascii_only", is_flag=True, help="Nothing beyond ASCII.")(command)
    command = flag("--plain", is_flag=True, help="Lines of text, not a full screen.")(command)
    return flag("--speed", type=speeds, help="The pace of the animation.")(command)


hands_on_option = click.option(
    "--hands-on/--no-hands-on",
    default=None,
    expose_value=False,
    callback=_note_display,
    help="Answer asks and draw from the pond yourself.  [default: in junior]",
)
name_option = click.option(
    "--name",
    metavar="TEXT",
    expose_value=False,
    callback=_note_display,
    help="Who is playing, for this run.",
)


def given_name() -> str | None:
    """What `--name` says, before the command or after it."""
    return click.get_current_context().ensure_object(SharedOptions).name


def listen_options(command: Command) -> Command:
    ports = click.IntRange(0, 65535)
    for option in (
        click.option("--address", metavar="HOST", help="What the guests' link says."),
        click.option("--bind", metavar="ADDRESS", help="Where to listen for guests."),
        click.option("--port", type=ports, metavar="N", help="The guests' port; 0 takes any."),
    ):
        command = option(command)
    return command


pile_option = click.option(
    "--pile", metavar="FILE", help="Play on your own subclass of Pile. The game is not stored."
)
xray_option = click.option("--xray", is_flag=True, help="Show the piles as linked lists.")
