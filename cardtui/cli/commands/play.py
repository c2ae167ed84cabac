"""The commands `play`, `daily`, `resume` and `replay`, and the launch of either front end.

Every launch imports this module, so what only some launches need is imported where it is used.
"""

import gc
import os
import sys
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

import click

from cardtui.app.state import AppState, StartTarget
from cardtui.cli import options
from cardtui.cli.environment import supports_full_screen, supports_utf8
from cardtui.cli.streams import print_error
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.shell import is_terminal
from cardtui.core.text import quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.base.game_type import Variant
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.seats import only_computer_seat
from cardtui.session.playback import Playback
from cardtui.storage.game_store import read_record
from cardtui.storage.host_state import ListenAddress

# How many new objects the full screen makes between runs of the garbage collector. With Python's
# default of 700, the collector would run dozens of times while the first screen is being built.
OBJECTS_BETWEEN_COLLECTIONS = 10_000
# How many of those runs pass before older objects are checked too. This is lower than Python's
# default of 10, so that the screens of finished games are still freed promptly.
RUNS_BETWEEN_DEEPER_COLLECTIONS = 2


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
    variant: Variant,
    vs: list[str],
    seed: int | None,
    deal: Path | None,
    rule_changes: dict[str, str],
    pile: str | None,
    xray: bool,
) -> None:
    """Start a game without the menu.

    GAME is a name such as pairs or war; cardtui --help lists them all. It is set up as it last was
    on the menu, unless --seed or --deal is given: those start from the preset, to mean the same
    everywhere.
    """
    app_state = create_app_state()
    if seed is None and deal is None:
        base_config = app_state.configs.for_variant(variant.name)
    else:
        base_config = GameConfig.default(variant.name)
    opponents = tuple(vs) or base_config.vs
    config = GameConfig(variant.name, opponents, {**base_config.changes, **rule_changes})

    variant.check_seat_count(len(opponents) + 1)
    seats = app_state.configs.seats_for(config)
    stacked_deal = None
    if deal:
        from cardtui.games.deal_file import read_deal

        names = [seat.name for seat in seats]
        has_pond = variant.game_type.has_pond
        stacked_deal = read_deal(deal, len(seats), has_pond, names, only_computer_seat(seats))

    # Make a trial game record and discard it. If the game cannot be dealt, this raises an error
    # before any bot's code is loaded.
    config.new_record(seed, stacked_deal)
    app_state.bot_loader.load(vs)

    pile_class = Pile
    if pile is not None:
        from cardtui.classroom.student_pile.checked_pile import checked_pile_class

        pile_class = checked_pile_class(pile)

    if config.has_other_people:
        ask_name_if_unnamed(app_state, config.people_names)
    client = app_state.start_game(config, seed, stacked_deal, pile_class)
    launch(app_state, client, xray)


@click.command()
@click.option("--date", "date_text", metavar="YYYY-MM-DD", help="Another day's deal.")
@options.name_option
@options.hands_on_option
@options.display_options
def daily(date_text: str | None) -> None:
    """Play today's deal of books against expert, the same for everyone."""
    try:
        day = date.today() if date_text is None else date.fromisoformat(date_text.strip())
    except ValueError:
        raise InputError(f"{quoted(date_text)} is no date: write it like {date.today()}") from None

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
    """Continue your last game, or the one with this ID. A hosted game is hosted again."""
    app_state = create_app_state()
    app_state.bot_loader.load(vs)
    full_id = app_state.game_store.find_id(game_id) if game_id else _find_game_to_resume(app_state)
    client = app_state.resume(full_id, ListenAddress(bind, port, address))
    launch(app_state, client)


def _find_game_to_resume(app_state: AppState) -> str:
    """Return the id of the current person's latest game to resume, or raise `InputError`.

    If the current person has no such game and `--name` was not given, anyone's game will do.
    """
    game_store = app_state.game_store
    is_named = options.given_name() is not None
    # Whose games to search, in order of preference. None means anyone's games.
    owners = [app_state.current_person] if is_named else [app_state.current_person, None]

    for owner in owners:
        if unseen_game := next(game_store.unseen_results(owner), None):
            return unseen_game.id
        if record := game_store.last_unfinished(owner):
            return record.id

    # As a last resort, list every stored game. That is slower, but also finds a game whose file was
    # copied into the data directory by hand.
    listing = game_store.list_games()
    for game in listing.games:
        if game.header.result is None and game_store.belongs_to(owners[-1], game.header):
            return game.id

    message = "there is no unfinished game"
    if is_named:
        message += f" for {app_state.current_person.name}"
    if listing.problems:
        message += f" ({listing.problems[0]})"
    raise InputError(f"{message}: start one with cardtui play GAME")


@click.command()
@click.argument("source", metavar="ID|FILE")
@options.xray_option
@options.display_options
def replay(source: str, xray: bool) -> None:
    """Step through a past game, or a record that someone sent."""
    app_state = create_app_state()
    path = expand_user_path(source)
    looks_like_path = bool(path.suffix) or path.name != source
    if looks_like_path or os.path.exists(source):  # noqa: PTH110
        record = read_record(path, allow_pipe=True)
    else:
        record = app_state.game_store.load(app_state.game_store.find_id(source))
    launch(app_state, app_state.playback(record), xray)


def create_app_state() -> AppState:
    """Return a new app state in which the command line's options override the settings.

    When the command ends, any open game is closed, and anything still unsaved is saved.
    """
    app_state = AppState()
    click.get_current_context().call_on_close(partial(_close, app_state))
    app_state.is_scripted = not is_terminal(sys.stdin)

    shared_options = options.shared_options()
    settings = app_state.settings.values
    if shared_options.speed:
        settings.speed = shared_options.speed
    if shared_options.hands_on is not None:
        settings.hands_on = "on" if shared_options.hands_on else "off"
    if shared_options.name is not None:
        app_state.current_person = app_state.local_people.person_called(shared_options.name)
    return app_state


def _close(app_state: AppState) -> None:
    for message in app_state.close():
        print_error(f"cardtui: {message}")


def ask_name_if_unnamed(app_state: AppState, opponent_names: Sequence[str] = ()) -> None:
    """Ask the user's name before a game with other people, if they have none and can answer."""
    is_at_terminal = not app_state.is_scripted and is_terminal(sys.stdout)
    if not app_state.local_people.needs_name or not is_at_terminal:
        return

    # Imported here, because most launches ask nothing.
    from cardtui.app import people

    prompt = partial(click.prompt, default="", show_default=False)
    people.ask_own_name(app_state, prompt, click.echo, opponent_names)


def launch(app_state: AppState, start_target: StartTarget, xray: bool = False) -> None:
    """Run a front end: the full screen, or plain mode if `--plain` or the terminal requires it."""
    if xray and isinstance(start_target, GameClient | Playback):
        # Some games forbid the linked-list x-ray, because it shows hidden cards. `reveal_game`
        # raises an error for those, so call it now to refuse --xray before the front end opens.
        start_target.reveal_game()
        app_state.wants_xray = True

    shared_options = options.shared_options()
    app_state.announce_unseen_results()
    ascii_only = shared_options.ascii_only or not supports_utf8()

    if shared_options.plain or not supports_full_screen():
        from cardtui.plain import run_plain

        run_plain(app_state, start_target, ascii_only)
    else:
        # Importing Textual creates many objects and no garbage, so running the garbage collector
        # during the import would only slow the launch.
        gc.disable()
        from cardtui.tui import run_full_screen

        gc.freeze()
        gc.set_threshold(
            OBJECTS_BETWEEN_COLLECTIONS,
            RUNS_BETWEEN_DEEPER_COLLECTIONS,
            RUNS_BETWEEN_DEEPER_COLLECTIONS,
        )
        gc.enable()
        status = run_full_screen(app_state, start_target, ascii_only)
        click.get_current_context().exit(status)
