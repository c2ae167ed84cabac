"""What the menu offers to play."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec import structs

from cardtui.app.daily import Daily
from cardtui.app.state import Club
from cardtui.core.engine import HUMAN, people
from cardtui.core.text import YOU, counted, printable
from cardtui.games.record.model import Record, is_short, length_of
from cardtui.games.registry import GAMES
from cardtui.session.interface import Chair
from cardtui.session.lobby.game_config import Lineup, in_character
from cardtui.session.runner.match import Match
from cardtui.storage.people import Person
from cardtui.storage.seat_token import LastTable


class Offer(NamedTuple):
    """`name` is what a person types for it. Only a new game has a `lineup`."""

    name: str
    title: str
    blurb: str
    take: Callable[[], Chair] | None = None
    lineup: Lineup | None = None
    saved_as: str = ""


def new_games(club: Club) -> list[Offer]:
    """Each game as it was last set up, and the line-ups that were saved under a name."""
    rows = [(g.name, g.title, g.blurb, club.lineup(g.name), "") for g in GAMES.values()]
    rows += [
        (name, name, f"{GAMES[saved.game].title}, your way.", _facing(club, saved), name)
        for name, saved in club.settings.values.saved.items()
    ]
    return [
        Offer(name, title, blurb, partial(club.start, lineup), lineup, saved_as)
        for name, title, blurb, lineup, saved_as in rows
    ]


def _facing(club: Club, saved: Lineup) -> Lineup:
    """Whoever is playing may have a seat in another's set-up. It goes to the one person left."""
    lineup, own = club.with_present_names(saved), f"{HUMAN}:{club.person.name}"
    others = [f"{HUMAN}:{it.name}" for it in club.people.stored if it.name != YOU]
    spare = [spec for spec in others if spec not in lineup.vs]
    swapped = spare[0] if len(spare) == 1 else HUMAN
    return structs.replace(lineup, vs=tuple(swapped if it == own else it for it in lineup.vs))


def daily_deal(club: Club) -> Offer:
    blurb = Daily(club.history, date.today(), club.person).blurb
    return Offer("daily", "Daily deal", blurb, lambda: club.daily(date.today()))


def open_game(club: Club, person: Person | None, has_faces: bool = False) -> Offer | None:
    """Their unfinished game that was played last, with its score if that is quick to find."""
    club.announce_unseen_results()
    if (record := club.history.last_unfinished(person)) is None:
        return None
    game = GAMES[record.game]
    standing = counted(length_of(record), game.family.length_unit)
    if is_short(record):
        scores = game.family.scores(Match(record, {}).view(None))
        seats = club.people.present_seats(record)
        named = zip(in_character(seats) if has_faces else seats, scores, strict=True)
        standing = ", ".join(f"{seat.name} {score}" for seat, score in named)
    title = "Daily deal" if Daily.of(club.history, record) else game.title.removeprefix("Go Fish: ")
    return Offer("resume", "Resume", f"{title}. {standing}.", partial(club.resume, record.id))


def resume_or_start(club: Club, game: str) -> Chair:
    """The person's open game of this kind, if it has as many people as a new one would."""
    lineup = club.lineup(game)

    def is_alike(record: Record) -> bool:
        is_as_many = len(people(record.seats)) == len(people(lineup.seats()))
        return record.game == game and is_as_many and not record.hosted

    record = club.history.last_unfinished(club.person, is_alike)
    return club.resume(record.id) if record else club.start(lineup)


def last_table(club: Club) -> Offer | None:
    """Another computer's table that was left lately. Its `name` is its link."""
    if (last := LastTable.read(club.home)) is None:
        return None
    return Offer(printable(last.link), "Rejoin a table", "The one that you left.")
