"""Arguments and options that more than one command takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from cardtui.core.errors import InputError
from cardtui.core.words import quoted
from cardtui.games.catalog import GAMES, Game, find_game
from cardtui.storage.settings import SPEEDS

Command = Callable[..., None]


def _game(context: click.Context, parameter: click.Parameter, name: str | None) -> Game:
    if name is None:
        raise InputError(f"name a game: {', '.join(GAMES)}")
    return find_game(name)


def _changes(
    context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]
) -> dict[str, str]:
    changes = {}
    for rule in typed:
        name, equals, value = rule.partition("=")
        if not equals:
            raise InputError(f"--rule {quoted(rule)} has no value: write it like hand-size=5")
        changes[name] = value
    return changes


def split_players(
    context: click.Context, parameter: click.Parameter, typed: str | None
) -> list[str]:
    return [] if typed is None else [player.strip() for player in typed.split(",")]


game_argument = click.argument("game", required=False, metavar="GAME", callback=_game)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same N gives the same deal on every machine."
)
deal_option = click.option(
    "--deal", type=click.Path(path_type=Path), metavar="FILE", help="Stack the deck from a file."
)
rule_option = click.option(
    "--rule",
    "changes",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_changes,
    help="Change a house rule; repeatable. See: cardtui rules GAME",
)
vs_option = click.option(
    "--vs",
    metavar="A[,B...]",
    callback=split_players,
    help="The other seats: random, forgetful, memory, expert, human:NAME or my_bot.py:MyBot.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


@dataclass
class Display:
    speed: str | None = None
    plain: bool = False
    ascii_only: bool = False


def _note_display(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        setattr(context.ensure_object(Display), str(parameter.name), value)


def display_options(command: Command) -> Command:
    """The flags that may stand before a command as well as after it."""
    flag = partial(click.option, expose_value=False, callback=_note_display)
    speeds = click.Choice(SPEEDS, case_sensitive=False)
    command = flag("--ascii", "ascii_only", is_flag=True, help="Nothing beyond ASCII.")(command)
    command = flag("--plain", is_flag=True, help="Lines of text, not a full screen.")(command)
    return flag("--speed", type=speeds, help="The pace of the animation.")(command)
