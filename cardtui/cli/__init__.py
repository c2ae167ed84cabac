"""The `cardtui` command. Nothing here imports Textual until a full screen is really wanted."""

import sys
from collections.abc import Sequence

import click

from cardtui import __version__
from cardtui.cli.commands import info, network, play
from cardtui.cli.commands.check import check
from cardtui.cli.commands.examples import examples
from cardtui.cli.commands.simulate import simulate
from cardtui.cli.commands.tournament import tournament
from cardtui.cli.options import display_options, hands_on_option, name_option
from cardtui.cli.streams import guarded_streams, print_error
from cardtui.core.errors import InputError, OutputLost
from cardtui.core.text import printable
from cardtui.games.registry import VARIANTS


class Commands(click.Group):
    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name.lower() in VARIANTS and not context.resilient_parsing:
            raise InputError(f"{name} is a game, not a command: try cardtui play {name}")
        return super().get_command(context, name)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="GAME is pairs, books, junior, war or war-classic. With no command, the menu opens.",
)
@click.version_option(__version__, prog_name="cardtui", message="%(prog)s %(version)s")
@name_option
@hands_on_option
@display_options
@click.pass_context
def cardtui(context: click.Context) -> None:
    """Go Fish and War, full screen in your terminal."""
    if context.invoked_subcommand is None:
        play.launch(play.create_app_state(), None)


for command in (play.play, play.daily, play.resume, play.replay):
    cardtui.add_command(command)
for command in (network.host, network.join, info.history, info.stats, info.rules):
    cardtui.add_command(command)
for command in (simulate, tournament, check, examples):
    cardtui.add_command(command)


def main(arguments: Sequence[str] | None = None) -> None:
    sys.exit(run(arguments))


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A fault of ours is raised, and so exits with 1."""
    try:
        with guarded_streams():
            status = cardtui.main(
                arguments, prog_name="cardtui", standalone_mode=False, windows_expand_args=False
            )
    except OutputLost as lost:
        return 0 if lost.is_pipe_closed else _refuse(f"cannot write the output: {lost}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cardtui"
        return _refuse(f"{error.format_message()} See: {command} --help")
    except InputError as error:
        for line in getattr(error, "__notes__", ()):  # a traceback of someone's own code
            print_error(line)
        return _refuse(str(error))
    except click.Abort:  # Ctrl-C
        return 0
    return status if isinstance(status, int) else 0


def _refuse(message: str) -> int:
    one_line = " ".join(map(printable, message.split(" ")))  # a path may have two spaces in it
    print_error(f"cardtui: {one_line}")
    return 2
