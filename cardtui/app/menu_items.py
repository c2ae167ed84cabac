"""The main menu's items for starting, resuming or rejoining a game."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from cardtui.app.daily import DailyDeal
from cardtui.app.joining import rejoinable_session
from cardtui.app.state import AppState
from cardtui.core.engine import human_seats
from cardtui.core.text import pluralise, printable
from cardtui.games.record.model import Record, is_quick_to_replay, move_count
from cardtui.games.registry import VARIANTS
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.runner.match import Match
from cardtui.storage.people.person import Person


class MenuItem(NamedTuple):
    """One row of the main menu."""

    # The word that a user types to choose the menu item. For the rejoin item, the host's link.
    name: str
    title: str
    description: str
    # A function that starts or resumes the menu item's game and returns the game's client.
    start: Callable[[], GameClient] | None = None
    # The players and rules of the new game that this item starts. None if the user cannot edit
    # them, as when the item resumes a game.
    config: GameConfig | None = None
    # The name under which the user saved the game config, or "" for a variant's own menu item.
    config_name: str = ""


def new_game_items(app_state: AppState) -> list[MenuItem]:
    """Return a menu item for each variant as last set up, then one for each named game config."""
    items = []
    for variant in VARIANTS.values():
        config = app_state.configs.for_variant(variant.name)
        start = partial(app_state.start_game, config)
        items.append(MenuItem(variant.name, variant.title, variant.description, start, config))

    for name, saved_config in app_state.settings.values.saved.items():
        config = app_state.configs.with_current_names(saved_config)
        description = f"Saved {VARIANTS[saved_config.game].title}."
        start = partial(app_state.start_game, config)
        items.append(MenuItem(name, name, description, start, config, config_name=name))
    return items


def daily_deal_item(app_state: AppState) -> MenuItem:
    """Return the menu item that plays today's daily deal as the current person."""
    daily = DailyDeal(app_state.game_store, date.today(), app_state.current_person)
    return MenuItem(
        name="daily",
        title="Daily deal",
        description=daily.description,
        start=lambda: app_state.start_daily(date.today()),
    )


def resume_item(app_state: AppState, person: Person | None) -> MenuItem | None:
    """Return the menu item that resumes a person's latest unfinished game, or None if none exists.

    If `person` is None, anyone's game will do.

    As a side effect, tell the current person the result of any game that finished after they quit.
    """
    app_state.announce_unseen_results()
    record = app_state.game_store.last_unfinished(person)
    if record is None:
        return None

    progress = _describe_progress(app_state, record)
    if DailyDeal.from_record(app_state.game_store, record):
        game_title = "Daily deal"
    else:
        game_title = VARIANTS[record.game].title.removeprefix("Go Fish: ")
    return MenuItem(
        name="resume",
        title="Resume",
        description=f"{game_title}. {progress}.",
        start=partial(app_state.resume, record.id),
    )


def _describe_progress(app_state: AppState, record: Record) -> str:
    """Return an unfinished game's score, or else how many asks or rounds have been played.

    Finding the score means replaying the game's moves, which is too slow for a long game.
    """
    game_type = VARIANTS[record.game].game_type
    if not is_quick_to_replay(record):
        return pluralise(move_count(record), game_type.length_unit)

    scores = game_type.running_scores(Match(record, {}).view(None))
    seats = app_state.people.current_seats(record)
    entries = [f"{seat.name} {score}" for seat, score in zip(seats, scores, strict=True)]
    return game_type.running_scores_heading + ", ".join(entries)


def resume_or_start(app_state: AppState, variant_name: str) -> GameClient:
    """Resume the current person's unfinished game of a variant, or else start a new game.

    A game is resumed only if it was not hosted and has as many humans as a new game would have.
    """
    config = app_state.configs.for_variant(variant_name)

    def matches_config(record: Record) -> bool:
        has_as_many_humans = len(human_seats(record.seats)) == len(human_seats(config.seats()))
        return record.game == variant_name and has_as_many_humans and not record.hosted

    record = app_state.game_store.last_unfinished(app_state.current_person, matches_config)
    if record:
        return app_state.resume(record.id)
    return app_state.start_game(config)


def rejoin_item(app_state: AppState) -> MenuItem | None:
    """Return the menu item for rejoining a session that the current person joined recently.

    The item's `name` is the host's link.
    """
    last_joined = rejoinable_session(app_state)
    if last_joined is None:
        return None
    return MenuItem(printable(last_joined.link), "Rejoin a table", "Go back to the game you left.")
