"""The `cardtui` command: its subcommands, its error messages and its exit status.

This package imports Textual only when a full screen is about to open.
"""

import sys
from collections.abc import Sequence

import click

from cardtui import __version__
from cardtui.cli.commands import play
from cardtui.cli.options import display_options, hands_on_option, name_option
from cardtui.cli.streams import guarded_streams, print_error
from cardtui.core.errors import InputError, OutputLost
from cardtui.core.text import join_words, printable
from cardtui.games.registry import VARIANTS

# The exit status after an error that is reported in one line, such as a bad argument.
ERROR_EXIT_STATUS = 2


class CommandGroup(click.Group):
    """The group of cardtui's commands.

    The commands that do not start a local game are imported only when one is wanted, to keep a
    game's start-up fast.
    """

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        """Return the command with a name. If a game is typed as a command, suggest `play GAME`."""
        if name.lower() in VARIANTS and not context.resilient_parsing:
            raise InputError(f"{name} is a game, not a command: try cardtui play {name}")
        if name not in self.commands:
            self._add_other_commands()
        return super().get_command(context, name)

    def list_commands(self, context: click.Context) -> list[str]:
        self._add_other_commands()
        return super().list_commands(context)

    def _add_other_commands(self) -> None:
        """Import and add the commands that do not start a local game."""
        from cardtui.cli.commands import check, examples, info, network, simulate, tournament

        for command in (network.host, network.join, info.history, info.stats, info.rules):
            self.add_command(command)
        for command in (simulate.simulate, tournament.tournament, check.check, examples.examples):
            self.add_command(command)


@click.group(
    cls=CommandGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=f"GAME is {join_words(list(VARIANTS), 'or')}. With no command, the menu opens.",
)
@click.version_option(__version__, prog_name="cardtui", message="%(prog)s %(version)s")
@name_option
@hands_on_option
@display_options
@click.pass_context
def cardtui(context: click.Context) -> None:
    """Go Fish, War and more card games, full screen in your terminal."""
    if context.invoked_subcommand is None:
        play.launch(play.create_app_state(), None)


for command in (play.play, play.daily, play.resume, play.replay):
    cardtui.add_command(command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `cardtui` command, and exit the process with its status."""
    sys.exit(run(arguments))


def run(arguments: Sequence[str] | None = None) -> int:
    """Run the `cardtui` command, and return its exit status.

    Bad input is reported in one line on stderr. An exception from a bug in cardtui is not caught,
    so Python prints a traceback and exits with status 1.
    """
    try:
        with guarded_streams():
            status = cardtui.main(
                arguments, prog_name="cardtui", standalone_mode=False, windows_expand_args=False
            )
    except OutputLost as error:
        if error.is_pipe_closed:
            return 0
        return _report_error(f"cannot write the output: {error}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cardtui"
        return _report_error(f"{error.format_message()} See: {command} --help")
    except InputError as error:
        # An error raised in user code, such as a bot, has its traceback attached as notes.
        for line in getattr(error, "__notes__", ()):
            print_error(line)
        return _report_error(str(error))
    except click.Abort:
        # click raises Abort when the user presses Ctrl-C.
        return 0
    return status if isinstance(status, int) else 0


def _report_error(message: str) -> int:
    """Print an error message as one line on stderr, and return the exit status for an error."""
    # `printable` removes control characters, but also collapses runs of spaces, which would alter a
    # file path in the message. It is therefore applied to each word separately.
    one_line = " ".join(map(printable, message.split(" ")))
    print_error(f"cardtui: {one_line}")
    return ERROR_EXIT_STATUS
