"""Small files that point at games, so that a launch need not read thousands of records.

They are only hints: the records are the truth.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cardtui.core.text_files import read_at_most
from cardtui.storage.files import DataDir

EPOCH, TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
LATEST = 10**16  # ticks, and some centuries ahead


class Markers:
    def __init__(self, home: DataDir) -> None:
        self._home = home
        self._open, self._unseen = home.data_path / "unfinished", home.data_path / "unseen"
        self._counter = home.data_path / "turn"
        self._turn = -1

    def open_games(self) -> list[str]:
        """The one played last comes first. That goes by a counter, as a clock can be put back."""
        played = {}
        for name in _names_in(self._open):
            with suppress(OSError):
                played[name] = (
                    _number_in(self._open / name),
                    self._home.game_path(name).stat().st_mtime_ns,
                )
        return sorted(played, key=played.__getitem__, reverse=True)

    def unseen_games(self) -> list[str]:
        """Those whose last move was saved, but not shown to its end."""
        return _names_in(self._unseen)

    def mark_open(self, name: str) -> None:
        if self._turn != _number_in(self._counter):  # another game has been played since
            numbers = (_number_in(self._open / other) for other in _names_in(self._open))
            turn = max(numbers, default=0) + 1
            self._open.mkdir(parents=True, exist_ok=True)
            (self._open / name).write_text(str(turn))
            self._counter.write_text(str(turn))
            self._turn = turn

    def mark_finish(self, now: datetime) -> datetime | None:
        """If the clock has gone back since a game last ended, the moment just after that one."""
        path = self._home.data_path / "last-finish"
        ticks = max((now - EPOCH) // TICK, _number_in(path) % LATEST + 1)
        path.write_text(str(ticks))
        return moment if (moment := EPOCH + ticks * TICK) > now else None

    def mark_closed(self, name: str) -> None:
        with suppress(OSError):
            (self._open / name).unlink()

    def mark_unseen(self, name: str) -> None:
        self._unseen.mkdir(parents=True, exist_ok=True)
        (self._unseen / name).touch()

    def mark_seen(self, name: str) -> None:
        with suppress(OSError):
            (self._unseen / name).unlink()

    def forget(self, name: str) -> None:
        """The game is over and has been seen, or is deleted, so nobody can come back to it."""
        self.mark_seen(name)
        with suppress(OSError):
            self._home.host_state_path(name).unlink()


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _number_in(path: Path) -> int:
    try:
        return int(read_at_most(path, 20))
    except (OSError, ValueError):
        return 0
