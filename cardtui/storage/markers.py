"""Small marker files that name the unfinished games, and the games with a move not yet shown.

Markers save the program from reading thousands of records at launch. A marker is only a hint:
where a marker and a game's record disagree, the record is right.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cardtui.core.text_files import read_at_most
from cardtui.storage.files import DataDir

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
# About 300 years. A stored time is kept below this limit, so that a damaged file cannot give a
# date that is out of range.
MAX_MICROSECONDS = 10**16
MAX_NUMBER_BYTES = 20


class Markers:
    """Reads and writes the small marker files, each named after a game, that flag a game's state.

    A marker in `unfinished/` flags a game that can be resumed. It holds a sequence number, which is
    highest for the game played last. The file `turn` holds the latest sequence number. A marker in
    `unseen/` is an empty file that flags a game whose last move has not been fully shown on screen.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self._data_dir = data_dir
        self._unfinished_folder = data_dir.data_path / "unfinished"
        self._unseen_folder = data_dir.data_path / "unseen"
        self._sequence_path = data_dir.data_path / "turn"
        self._last_written_number = -1

    def unfinished_games(self) -> list[str]:
        """Return the ids of the unfinished games, starting with the game played last.

        Games are ordered by sequence number before file time, because a clock can be put back.
        """
        sort_keys = {}
        for game_id in _list_file_names(self._unfinished_folder):
            with suppress(OSError):
                sequence_number = _read_number(self._unfinished_folder / game_id)
                saved_at = self._data_dir.game_path(game_id).stat().st_mtime_ns
                sort_keys[game_id] = (sequence_number, saved_at)
        return sorted(sort_keys, key=lambda game_id: sort_keys[game_id], reverse=True)

    def unseen_games(self) -> list[str]:
        """Return the ids of games whose last move is saved but not yet fully shown to players."""
        return _list_file_names(self._unseen_folder)

    def mark_unfinished(self, game_id: str) -> None:
        """Flag a game as unfinished, in a marker file whose number ranks it as played last."""
        if self._last_written_number == _read_number(self._sequence_path):
            # This game was the last to be flagged as unfinished, so its marker file is up to date.
            return

        folder = self._unfinished_folder
        numbers_in_use = (_read_number(folder / name) for name in _list_file_names(folder))
        sequence_number = max(numbers_in_use, default=0) + 1

        folder.mkdir(parents=True, exist_ok=True)
        (folder / game_id).write_text(str(sequence_number))
        self._sequence_path.write_text(str(sequence_number))
        self._last_written_number = sequence_number

    def clear_unfinished(self, game_id: str) -> None:
        """Remove the marker that lists a game as unfinished, if there is such a marker."""
        with suppress(OSError):
            (self._unfinished_folder / game_id).unlink()

    def record_finish_time(self, now: datetime) -> datetime | None:
        """Store the time at which a game ended, and return a corrected time if the clock is behind.

        Past games are sorted by their end times. If the clock has been put back, so that `now` is
        not after the previous game's end, return the moment just after that end. Otherwise return
        None.
        """
        path = self._data_dir.data_path / "last-finish"
        previous_microseconds = _read_number(path) % MAX_MICROSECONDS
        microseconds = max((now - EPOCH) // MICROSECOND, previous_microseconds + 1)
        path.write_text(str(microseconds))

        finish_time = EPOCH + microseconds * MICROSECOND
        return finish_time if finish_time > now else None

    def mark_unseen(self, game_id: str) -> None:
        """Flag, with a marker file, that a game's last move is saved but not yet fully shown."""
        self._unseen_folder.mkdir(parents=True, exist_ok=True)
        (self._unseen_folder / game_id).touch()

    def mark_seen(self, game_id: str) -> None:
        """Remove a game's marker from `unseen/`, now that its last move has been shown."""
        with suppress(OSError):
            (self._unseen_folder / game_id).unlink()

    def forget(self, game_id: str) -> None:
        """Delete the leftover files of a game that was deleted, or whose ending has been shown.

        These are the marker that flags a move as not yet shown, and the state for hosting the game
        again.
        """
        self.mark_seen(game_id)
        with suppress(OSError):
            self._data_dir.host_state_path(game_id).unlink()


def _list_file_names(folder: Path) -> list[str]:
    """Return the names of the files in a folder, or an empty list if the folder is unreadable."""
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _read_number(path: Path) -> int:
    """Return the integer that a file holds, or 0 if the file is missing or damaged."""
    try:
        return int(read_at_most(path, MAX_NUMBER_BYTES))
    except (OSError, ValueError):
        return 0
