"""The commands that seat someone at a table: the menu, play, daily, resume and replay."""

import gc
import os
import sys
from datetime import date
from pathlib import Path

import click

from cardtui.app.state import AppState, StartTarget
from cardtui.classroom.student_pile.checked_pile import checked_pile_class
from cardtui.cli import options
from cardtui.cli.environment import supports_full_screen, supports_utf8
from cardtui.core.errors import InputError
from cardtui.core.shell import is_terminal
from cardtui.core.text import YOU, clean_name, quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.deal_file import read_deal
from cardtui.games.registry import Variant
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.playback import Playback
from cardtui.storage.game_store import read_record
from cardtui.storage.host_state import ListenAddress


@click.command()
@options.game_argument
@options.vs_option
@options.name_option
@options.seed_option
@options.deal_option
@options.rule_option
@options.pile_option
@options.xray_option
@options.hands_on_option
@options.display_options
def play(
    game: Variant,
    vs: list[str],
    seed: int | None,
    deal: Path | None,
    changes: dict[str, str],
    pile: str | None,
    xray: bool,
) -> None:
    """Go straight to the table.

    GAME is pairs, books, junior, war or war-classic. It is set up as it last was on the menu,
    unless --seed or --deal is given: those start from the preset, to mean the same everywhere.
    """
    app_state = create_app_state()
    base = (
        app_state.config_for(game.name)
        if seed is None and deal is None
        else GameConfig.default(game.name)
    )
    config = GameConfig(game.name, tuple(vs) or base.vs, {**base.changes, **changes})
    seats = config.seats(app_state.current_person.name)
    names = [seat.name for seat in seats]
    stacked = read_deal(deal, len(seats), game.game_type.has_pond, names) if deal else None
    config.new_record(
        app_state.current_person.name, seed, stacked
    )  # to refuse a bad one before any bot is run
    app_state.bot_loader.load(vs)
    launch(app_state, app_state.start_game(config, seed, stacked, checked_pile_class(pile)), xray)


@click.command()
@click.option("--date", "typed", metavar="YYYY-MM-DD", help="Another day's deal.")
@options.name_option
@options.hands_on_option
@options.display_options
def daily(typed: str | None) -> None:
    """Play today's deal of books against expert, the same for everyone."""
    try:
        day = date.today() if typed is None else date.fromisoformat(typed.strip())
    except ValueError:
        raise InputError(f"{quoted(typed)} is no date: write it like {date.today()}") from None
    app_state = create_app_state()
    launch(app_state, app_state.start_daily(day))


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
@options.players_option(
    "--vs", "FILE:CLASS", "The bots in that game, if any: a saved game never loads one by itself."
)
@options.name_option
@options.listen_options
@options.hands_on_option
@options.display_options
def resume(
    game_id: str | None, vs: list[str], port: int | None, bind: str | None, address: str | None
) -> None:
    """Carry on the last unfinished game, or that one. A hosted game is hosted again."""
    app_state = create_app_state()
    app_state.bot_loader.load(vs)
    found = app_state.game_store.find_id(game_id) if game_id else _last_unfinished(app_state)
    launch(app_state, app_state.resume(found, ListenAddress(bind, port, address)))


def _last_unfinished(app_state: AppState) -> str:
    """With no `--name`, anyone's will do if whoever is playing has none."""
    history, is_named = app_state.game_store, options.given_name() is not None
    whose = [app_state.current_person] if is_named else [app_state.current_person, None]
    for person in whose:
        if game := next(history.unseen_results(person), None) or history.last_unfinished(person):
            return game.id
    listing = history.list_games()  # slower, but it finds a record that was copied in
    for entry in listing.entries:
        if entry.header.result is None and history.belongs_to(whose[-1], entry.header):
            return entry.id
    damaged = f" ({listing.problems[0]})" if listing.problems else ""
    owner = f" for {app_state.current_person.name}" * is_named
    raise InputError(
        f"there is no unfinished game{owner}{damaged}: start one with cardtui play GAME"
    )


@click.command()
@click.argument("source", metavar="ID|FILE")
@options.xray_option
@options.display_options
def replay(source: str, xray: bool) -> None:
    """Step through a past game, or a record that someone sent."""
    app_state = create_app_state()
    path = expand_user_path(source)
    is_file = path.suffix or path.name != source or os.path.exists(source)  # noqa: PTH110
    record = (
        read_record(path, allow_pipe=True)
        if is_file
        else app_state.game_store.load(app_state.game_store.find_id(source))
    )
    launch(app_state, app_state.playback(record), xray)


def create_app_state() -> AppState:
    """A club that follows the flags, and leaves any shared table when the command ends."""
    app_state, context = AppState(), click.get_current_context()
    context.call_on_close(app_state.leave_network_session)
    app_state.is_scripted, display = (
        not is_terminal(sys.stdin),
        context.ensure_object(options.SharedOptions),
    )
    if display.speed:
        app_state.settings.values.speed = display.speed
    if display.hands_on is not None:
        app_state.settings.values.hands_on = "on" if display.hands_on else "off"
    if display.name is not None:
        app_state.settings.values.name = clean_name(display.name) or YOU
    return app_state


def launch(app_state: AppState, opening: StartTarget, xray: bool = False) -> None:
    if xray and isinstance(opening, GameClient | Playback):
        opening.reveal_game()  # to refuse it now, if it has to be
        app_state.wants_xray = True
    display = click.get_current_context().ensure_object(options.SharedOptions)
    app_state.announce_unseen_results()
    ascii_only = display.ascii_only or not supports_utf8()
    if display.plain or not supports_full_screen():
        from cardtui.plain import run_plain

        run_plain(app_state, opening, ascii_only)
    else:
        # Importing Textual makes many objects and no garbage; looking for some slows the launch.
        gc.disable()
        from cardtui.tui import run_full_screen

        gc.freeze()
        gc.enable()
        click.get_current_context().exit(run_full_screen(app_state, opening, ascii_only))
