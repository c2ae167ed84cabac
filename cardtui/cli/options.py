"""Arguments and options that more than one command takes."""

from pathlib import Path

import click

from cardtui.core.errors import InputError
from cardtui.core.words import quoted
from cardtui.games.catalog import GAMES, Game, find_game
from cardtui.storage.settings import SPEEDS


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
speed_option = click.option(
    "--speed", type=click.Choice(SPEEDS, case_sensitive=False), help="The pace of the animation."
)
plain_option = click.option("--plain", is_flag=True, help="Lines of text, not a full screen.")
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Nothing beyond ASCII.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
