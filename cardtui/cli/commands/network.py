"""`cardtui host` and `cardtui join`. Every launch imports this, so aiohttp waits until needed."""

import sys
from pathlib import Path

import click

from cardtui.cli import options
from cardtui.cli.commands.play import create_app_state, launch
from cardtui.core.shell import is_terminal
from cardtui.games.deal_file import DealFile
from cardtui.games.registry import Variant
from cardtui.session.lobby.lobby import create_lobby
from cardtui.storage.host_state import ListenAddress


@click.command()
@options.game_argument
@options.players_option(
    "--vs",
    "A[,B...]",
    "The other seats, as for play; guest is one for someone who joins. The game begins once "
    "those are taken. With none, anyone may come, and you begin.",
    also="guest",
)
@click.option("--watch", is_flag=True, help="Take no seat: this screen is the table in the middle.")
@options.name_option
@options.seed_option
@options.deal_option
@options.rule_option
@options.listen_options
@options.hands_on_option
@options.display_options
def host(
    game: Variant,
    vs: list[str],
    watch: bool,
    seed: int | None,
    deal: Path | None,
    changes: dict[str, str],
    port: int | None,
    bind: str | None,
    address: str | None,
) -> None:
    """Open a table to phones and other computers on this network."""
    app_state, name = create_app_state(), options.given_name()
    usual = app_state.config_for(game.name).changes if seed is None and deal is None else {}
    rule = game.preset(2).find_rule
    typed = {rule(name).name: rule(name).parse(value) for name, value in changes.items()}
    lobby = create_lobby(
        game, vs, None if watch else name or app_state.current_person.name, usual | typed
    )
    lobby.seed, lobby.deal_file = seed, DealFile(deal) if deal else None
    lobby.check()
    app_state.bot_loader.load(vs)
    launch(app_state, app_state.host(lobby, ListenAddress(bind, port, address)))


@click.command()
@click.argument("link")
@options.name_option
@options.hands_on_option
@options.display_options
def join(link: str) -> None:
    """Sit down at a table that someone is hosting. LINK is on their screen."""
    app_state = create_app_state()
    name = options.given_name() or app_state.name_for_link(link)
    if not (name or app_state.is_scripted) and is_terminal(sys.stdout):
        name = click.prompt("Your name", default="Guest", show_default=False)
    table = app_state.join(link, name)
    table.wait_until_seated()
    launch(app_state, table)
