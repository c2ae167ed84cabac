"""A cache of the figures that the skill score needs from the review of each finished game.

A review takes a hundred times as long as reading a game's result, and a skill score needs up to 40
of them for each person. So each game is reviewed once, when it ends or is first needed.
"""

from contextlib import suppress

import msgspec
from msgspec import Struct

from cardtui.core.text_files import read_at_most
from cardtui.games.record.model import Record, game_type_of
from cardtui.games.record.schema import RecordHeader
from cardtui.session.game_info import game_info_for
from cardtui.session.runner.match import replay
from cardtui.storage.files import DataDir, append_line

# Raise the number in this name whenever the review comes to judge any ask differently.
FILE_NAME = "reviews-1.jsonl"
MAX_FILE_BYTES = 64 * 1024 * 1024


class ReviewFigures(Struct, frozen=True, array_like=True):
    """The figures from the review of one seat's asks in one game. See `Review` for each."""

    key: str  # Identifies the game and the seat.
    poor_ask_count: int
    expected_random_mistakes: float
    good_share: float | None


class ReviewCache:
    """The file of review figures, which has one line of JSON for each seat of each game."""

    def __init__(self, data_dir: DataDir) -> None:
        self._path = data_dir.data_path / "cache" / FILE_NAME
        self._figures_by_key: dict[str, ReviewFigures] | None = None

    def find(self, game_id: str, header: RecordHeader, seat: int) -> ReviewFigures | None:
        """Return a seat's figures for a game, or None if they have not been stored."""
        if self._figures_by_key is None:
            self._figures_by_key = self._read()
        return self._figures_by_key.get(_key(game_id, header, seat))

    def add(self, record: Record, seat: int) -> ReviewFigures:
        """Review a seat's asks in a finished game of Go Fish, and store and return the figures."""
        player_names = game_info_for(record, seat).player_names(seat)
        skill_figures = game_type_of(record).skill_figures(replay(record, seat), player_names)
        figures = ReviewFigures(_key(record.id, record, seat), *skill_figures)
        append_line(self._path, msgspec.json.encode(figures))
        return figures

    def _read(self) -> dict[str, ReviewFigures]:
        """Return the stored figures by key. A damaged line is skipped, and so worked out again."""
        try:
            lines = read_at_most(self._path, MAX_FILE_BYTES).splitlines()
        except OSError:
            return {}

        decoder = msgspec.json.Decoder(ReviewFigures)
        figures_by_key = {}
        for line in lines:
            with suppress(msgspec.DecodeError, ValueError, RecursionError):
                figures = decoder.decode(line)
                figures_by_key[figures.key] = figures
        return figures_by_key


def counts_for_stars(header: RecordHeader) -> bool:
    """Return whether a game counts towards a person's results against the computer's levels.

    The game must be finished, shuffled normally and played without help. A game with fewer than
    two levels never counts, because it is all luck.
    """
    takes_skill = len(game_type_of(header).levels) > 1
    return header.result is not None and takes_skill and not (header.stacked or header.assisted)


def counts_for_skill(header: RecordHeader) -> bool:
    """Return whether a game counts towards a skill score: it counts for stars and has a review."""
    return counts_for_stars(header) and game_type_of(header).has_review


def _key(game_id: str, header: RecordHeader, seat: int) -> str:
    """Return text that identifies a seat of a game, even if another game later gets the same id."""
    started = header.started.isoformat() if header.started else ""
    return f"{game_id!a} {started} {header.seed} {seat}"
