"""What the menu offers to play."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardtui.club.club import Club
from cardtui.core.words import counted
from cardtui.games.catalog import GAMES
from cardtui.record.model import is_short, length_of
from cardtui.table.chair import Chair
from cardtui.table.lineup import Lineup
from cardtui.table.match import Match


class Offer(NamedTuple):
    """`name` is what a person types for it. Only a new game has a `lineup`."""

    name: str
    title: str
    blurb: str
    take: Callable[[], Chair] | None = None
    lineup: Lineup | None = None
    saved_as: str = ""


def new_games(club: Club) -> list[Offer]:
    """Each game as it was last set up, and then the line-ups that were saved under a name."""
    settings = club.settings.values
    rows = [(g.name, g.title, g.blurb, settings.lineup(g.name), "") for g in GAMES.values()]
    for name, saved in settings.saved.items():
        rows.append((name, name, f"{GAMES[saved.game].title}, your way.", saved, name))
    return [
        Offer(name, title, blurb, partial(club.start, lineup), lineup, saved_as)
        for name, title, blurb, lineup, saved_as in rows
    ]


def open_game(club: Club) -> Offer | None:
    """The unfinished game that was played last, with its score if that is quick to find."""
    club.announce_unseen_results()
    if (record := club.history.last_unfinished()) is None:
        return None
    game = GAMES[record.game]
    standing = counted(length_of(record), game.family.length_unit)
    if is_short(record):
        scores = game.family.scores(Match(record, {}).view(None))
        standing = ", ".join(f"{it.name} {n}" for it, n in zip(record.seats, scores, strict=True))
    return Offer("resume", "Resume", f"{game.title}. {standing}.", partial(club.resume, record.id))
