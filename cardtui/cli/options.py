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
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import CHARACTERS
from cardtui.games.registry import VARIANTS, find_variant
from cardtui.session.bot_loading.loader import split_file_and_class
from cardtui.storage.settings import SPEEDS

Command = Callable[..., None]


def _parse_variant(
    context: click.Context, parameter: click.Parameter, name: str | None
) -> Variant | None:
    """Convert the GAME argument to a variant, or raise `InputError` if it is missing or unknown."""
    # click sets `resilient_parsing` during Tab completion, when a missing GAME is not an error.
    if context.resilient_parsing:
        return None
    if name is None:
        raise InputError(f"name a game: {', '.join(VARIANTS)}")
    return find_variant(name)


def make_completer(
    candidates: Iterable[str],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Return a Tab completion function that offers the candidates matching what has been typed.

    In a comma-separated list, only the last item is completed.
    """

    def complete(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
        earlier_items, comma, last_item = incomplete.rpartition(",")
        return [
            earlier_items + comma + candidate
            for candidate in candidates
            if candidate.startswith(last_item.lower())
        ]

    return complete


def _parse_rule_changes(
    context: click.Context, parameter: click.Parameter, assignments: tuple[str, ...]
) -> dict[str, str]:
    """Convert the NAME=VALUE texts of the `--rule` options to a dictionary of values by name."""
    rule_changes = {}
    for assignment in assignments:
        name, equals_sign, value = assignment.partition("=")
        if not equals_sign:
            raise InputError(f"--rule {quoted(assignment)} has no value: write it as NAME=VALUE")
        rule_changes[name] = value
    return rule_changes


def players_option(
    flag: str, metavar: str, help: str, extra_completions: Iterable[str] = ()
) -> Callable[[Command], Command]:
    """Return a click option that takes a list of players, separated by commas or given repeatedly.

    Tab completion offers the computer levels and any `extra_completions`.
    """
    return click.option(
        flag,
        metavar=metavar,
        multiple=True,
        help=help,
        callback=_parse_players,
        shell_complete=make_completer([*CHARACTERS, *extra_completions]),
    )


def _parse_players(
    context: click.Context, parameter: click.Parameter, values: list[str]
) -> list[str]:
    """Combine every use of an option such as `--vs` into one list of players."""
    return [player.strip() for value in values for player in _split_players(value)]


def _split_players(text: str) -> list[str]:
    """Split a list of players at its commas, unless the whole text names one existing bot file."""
    file, class_name = split_file_and_class(text.strip())
    could_be_one_bot = not class_name or class_name.isidentifier()
    if could_be_one_bot and os.path.isfile(expand_user_path(file)):  # noqa: PTH113
        return [text]
    return text.split(",")


def _parse_path(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> Path | None:
    """Convert an option's value to a path, with a leading "~" expanded."""
    return None if text is None else expand_user_path(text)


game_argument = click.argument(
    "variant",
    required=False,
    metavar="GAME",
    callback=_parse_variant,
    shell_complete=make_completer(VARIANTS),
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same N gives the same deal on every machine."
)
deal_option = click.option(
    "--deal",
    type=click.Path(),
    metavar="FILE",
    callback=_parse_path,
    help="Stack the deck from a file.",
)
rule_option = click.option(
    "--rule",
    "rule_changes",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parse_rule_changes,
    help="Change a house rule; repeatable. See: cardtui rules GAME",
)
vs_option = players_option(
    "--vs",
    "A[,B...]",
    f"The other seats: {', '.join(CHARACTERS)}, human:NAME or my_bot.py:MyBot.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


@dataclass
class SharedOptions:
    """The values of the options that may come either before or after a command's name.

    The values are kept on the click context, not passed to the command's function.
    """

    speed: str | None = None
    plain: bool = False
    ascii_only: bool = False
    hands_on: bool | None = None
    name: str | None = None


def shared_options() -> SharedOptions:
    """Return the values of options such as `--plain` and `--name` for the running command."""
    return click.get_current_context().ensure_object(SharedOptions)


def _store_shared_option(context: click.Context, parameter: click.Parameter, value: object) -> None:
    """Copy an option's value into the context's `SharedOptions`, if the user gave the option.

    An option left out after the command's name must not overwrite a value given before the name.
    """
    if value is None:
        return
    # click passes False for a flag that the user left out, so false values are normally ignored.
    # Two options can be given a false value on purpose: --no-hands-on, and --name "".
    if value or parameter.name in ("hands_on", "name"):
        setattr(context.ensure_object(SharedOptions), str(parameter.name), value)


def display_options(command: Command) -> Command:
    """Add the `--speed`, `--plain` and `--ascii` options to a command."""
    option = partial(click.option, expose_value=False, callback=_store_shared_option)
    speeds = click.Choice(SPEEDS, case_sensitive=False)
    command = option("--ascii", "ascii_only", is_flag=True, help="Nothing beyond ASCII.")(command)
    command = option("--plain", is_flag=True, help="Lines of text, not a full screen.")(command)
    return option("--speed", type=speeds, help="The pace of the animation.")(command)


hands_on_option = click.option(
    "--hands-on/--no-hands-on",
    default=None,
    expose_value=False,
    callback=_store_shared_option,
    help="Answer asks and draw from the pond yourself.  [default: in junior]",
)
name_option = click.option(
    "--name",
    metavar="TEXT",
    expose_value=False,
    callback=_store_shared_option,
    help="Who is playing, for this run.",
)


def given_name() -> str | None:
    """Return the value of `--name`, from before or after the command's name, or None."""
    return shared_options().name


def listen_options(command: Command) -> Command:
    """Add the `--port`, `--bind` and `--address` options to a command that can host a game."""
    ports = click.IntRange(0, 65535)
    for option in (
        click.option("--address", metavar="HOST", help="What the guests' link says."),
        click.option(
            "--bind",
            metavar="ADDRESS",
            help="Listen there, and let in any device, not only nearby ones.",
        ),
        click.option("--port", type=ports, metavar="N", help="The guests' port; 0 takes any."),
    ):
        command = option(command)
    return command


pile_option = click.option(
    "--pile", metavar="FILE", help="Play on your own subclass of Pile. The game is not stored."
)
xray_option = click.option("--xray", is_flag=True, help="Show the piles as linked lists.")
