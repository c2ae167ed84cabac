"""`cardtui host` and `cardtui join`, the commands for playing over a network.

Every launch imports this module, so it must not import aiohttp, which is slow to load.
"""

from pathlib import Path

import click

from cardtui.app import joining
from cardtui.cli import options
from cardtui.cli.commands.play import ask_name_if_unnamed, create_app_state, launch
from cardtui.games.base.game_type import Variant
from cardtui.session.lobby.player import Player
from cardtui.storage.host_state import ListenAddress


@click.command()
@options.game_argument
@options.players_option(
    "--vs",
    "A[,B...]",
    "The other seats, as for play; guest is one for someone who joins. The game begins once "
    "those are taken. With none, anyone may come, and you begin.",
    extra_completions=["guest"],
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
    variant: Variant,
    vs: list[str],
    watch: bool,
    seed: int | None,
    deal: Path | None,
    rule_changes: dict[str, str],
    port: int | None,
    bind: str | None,
    address: str | None,
) -> None:
    """Host a game for phones and other computers on this network."""
    app_state = create_app_state()

    # With --seed or --deal, ignore the user's saved house rules, so that the same command gives the
    # same game on every computer.
    house_rules = {}
    if seed is None and deal is None:
        house_rules.update(app_state.configs.for_variant(variant.name).changes)
    # The variant's default rules are needed only to look up house rules by name, so any number of
    # players will do.
    preset = variant.preset(2)
    for rule_name, value in rule_changes.items():
        rule = preset.find_rule(rule_name)
        house_rules[rule.name] = rule.parse(value)

    if not watch:
        ask_name_if_unnamed(app_state, [Player.from_spec(spec).name for spec in vs])
    lobby = app_state.new_lobby(variant, vs, house_rules, is_watching=watch)
    lobby.seed = seed
    if deal:
        from cardtui.games.deal_file import DealFile

        lobby.deal_file = DealFile(deal)
    lobby.check()

    app_state.bot_loader.load(vs)
    launch(app_state, app_state.host(lobby, ListenAddress(bind, port, address)))


@click.command()
@click.argument("link")
@options.name_option
@options.hands_on_option
@options.display_options
def join(link: str) -> None:
    """Join a game that someone is hosting. LINK is on their screen."""
    app_state = create_app_state()
    if joining.needs_name_to_join(app_state, link):
        ask_name_if_unnamed(app_state)

    session = joining.join(app_state, link)
    session.wait_until_welcomed()
    launch(app_state, session)
