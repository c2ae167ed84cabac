"""What the menu offers to play."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec import structs

from cardtui.app.daily import DailyDeal
from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, human_seats
from cardtui.core.text import YOU, pluralise, printable
from cardtui.games.record.model import Record, is_quick_to_replay, move_count
from cardtui.games.registry import VARIANTS
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import GameConfig, with_character_names
from cardtui.session.runner.match import Match
from cardtui.storage.people import Person
from cardtui.storage.seat_token import LastJoined


class MenuItem(NamedTuple):
    """`name` is what a person types for it. Only a new game has a `lineup`."""

    name: str
    title: str
    description: str
    start: Callable[[], GameClient] | None = None
    config: GameConfig | None = None
    saved_as: str = ""


def new_game_items(app_state: AppState) -> list[MenuItem]:
    """Each game as it was last set up, and the line-ups that were saved under a name."""
    rows = [
        (g.name, g.title, g.description, app_state.config_for(g.name), "")
        for g in VARIANTS.values()
    ]
    rows += [
        (name, name, f"{VARIANTS[saved.game].title}, your way.", _facing(app_state, saved), name)
        for name, saved in app_state.settings.values.saved.items()
    ]
    return [
        MenuItem(name, title, description, partial(app_state.start_game, config), config, saved_as)
        for name, title, description, config, saved_as in rows
    ]


def _facing(app_state: AppState, saved: GameConfig) -> GameConfig:
    """Whoever is playing may have a seat in another's set-up. It goes to the one person left."""
    config, own = app_state.with_current_names(saved), f"{HUMAN}:{app_state.current_person.name}"
    others = [f"{HUMAN}:{it.name}" for it in app_state.people.stored if it.name != YOU]
    spare = [spec for spec in others if spec not in config.vs]
    swapped = spare[0] if len(spare) == 1 else HUMAN
    return structs.replace(config, vs=tuple(swapped if it == own else it for it in config.vs))


def daily_deal_item(app_state: AppState) -> MenuItem:
    description = DailyDeal(
        app_state.game_store, date.today(), app_state.current_person
    ).description
    return MenuItem("daily", "Daily deal", description, lambda: app_state.start_daily(date.today()))


def resume_item(
    app_state: AppState, person: Person | None, has_faces: bool = False
) -> MenuItem | None:
    """Their unfinished game that was played last, with its score if that is quick to find."""
    app_state.announce_unseen_results()
    if (record := app_state.game_store.last_unfinished(person)) is None:
        return None
    game = VARIANTS[record.game]
    standing = pluralise(move_count(record), game.game_type.length_unit)
    if is_quick_to_replay(record):
        scores = game.game_type.scores(Match(record, {}).view(None))
        seats = app_state.people.seats_with_current_names(record)
        named = zip(with_character_names(seats) if has_faces else seats, scores, strict=True)
        standing = ", ".join(f"{seat.name} {score}" for seat, score in named)
    title = (
        "Daily deal"
        if DailyDeal.from_record(app_state.game_store, record)
        else game.title.removeprefix("Go Fish: ")
    )
    return MenuItem(
        "resume", "Resume", f"{title}. {standing}.", partial(app_state.resume, record.id)
    )


def resume_or_start(app_state: AppState, game: str) -> GameClient:
    """The person's open game of this kind, if it has as many people as a new one would."""
    config = app_state.config_for(game)

    def is_alike(record: Record) -> bool:
        is_as_many = len(human_seats(record.seats)) == len(human_seats(config.seats()))
        return record.game == game and is_as_many and not record.hosted

    record = app_state.game_store.last_unfinished(app_state.current_person, is_alike)
    return app_state.resume(record.id) if record else app_state.start_game(config)


def rejoin_item(app_state: AppState) -> MenuItem | None:
    """Another computer's table that was left lately. Its `name` is its link."""
    if (last := LastJoined.read(app_state.data_dir)) is None:
        return None
    return MenuItem(printable(last.link), "Rejoin a table", "The one that you left.")
