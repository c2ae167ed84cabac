"""A cache of the figures that the skill score needs from the review of each finished game.

A review takes a hundred times as long as reading a game's result, and a skill score needs up to 40
of them for each person. So each game is reviewed once, when it ends or is first needed.
"""

from contextlib import suppress

import msgspec
from msgspec import Struct

from cardtui.core.text_files import read_at_most
from cardtui.games.record.model import Record
from cardtui.games.record.schema import RecordHeader
from cardtui.games.registry import VARIANTS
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
        # Imported here, because a launch does not need the review.
        from cardtui.games.gofish.bots.review import review_game

        review = review_game(replay(record, seat), game_info_for(record, seat).player_names(seat))
        figures = ReviewFigures(
            _key(record.id, record, seat),
            review.poor_ask_count,
            review.expected_random_mistakes,
            review.good_share,
        )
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


def counts_for_skill(header: RecordHeader) -> bool:
    """Return whether a game counts towards a person's skill score.

    The game must be finished, shuffled normally and played without help. War never counts, because
    its players make no choices.
    """
    has_choices = VARIANTS[header.game].game_type.coach is not None
    return header.result is not None and has_choices and not (header.stacked or header.assisted)


def _key(game_id: str, header: RecordHeader, seat: int) -> str:
    """Return text that identifies a seat of a game, even if another game later gets the same id."""
    started = header.started.isoformat() if header.started else ""
    return f"{game_id!a} {started} {header.seed} {seat}"
