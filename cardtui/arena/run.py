"""Running a plan to its end, or until Ctrl-C."""

import signal
from collections.abc import Callable
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from cardtui.arena.plan import Plan, Played
from cardtui.arena.scoreboard import Scoreboard
from cardtui.arena.workers import play_deals
from cardtui.core.errors import InputError
from cardtui.core.words import printable


def run(
    plan: Plan,
    jobs: int = 1,
    folder: Path | None = None,
    progress: Callable[[int], None] = lambda games: None,
) -> Scoreboard:
    """Play the plan. `folder` gets its records, and `progress` hears of the games so far."""
    scoreboard = Scoreboard(len(plan.seats))
    with _CtrlC() as ctrl_c, closing(play_deals(plan, jobs)) as deals:
        while games := ctrl_c.unless_pressed(lambda: next(deals, [])):
            for number, game in enumerate(games, start=scoreboard.games + 1):
                if folder and game.record:
                    _save(folder, f"{plan.game}-{plan.seed}-{number:06}", game.record.encode())
            scoreboard.add_deal(games)
            progress(scoreboard.games)
    scoreboard.interrupted = scoreboard.games < plan.games
    return scoreboard


def _save(folder: Path, stem: str, record: bytes) -> None:
    # With the contents in the name, a run can only ever overwrite the very same game.
    path = folder / f"{stem}-{sha256(record).hexdigest()[:10]}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record)
    except OSError as error:
        with suppress(OSError):
            path.unlink()  # A full disk leaves half a file.
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"cannot write records in {printable(str(folder))}: {cause}; "
            "give --records a folder that you can write to"
        ) from None


class _CtrlC:
    """Lets Ctrl-C break into a game, however slow its bots, but never into counting one."""

    def __enter__(self) -> Self:
        self._pressed = self._may_break = False
        self._before = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *error: object) -> None:
        signal.signal(signal.SIGINT, self._before)

    def unless_pressed(self, play: Callable[[], list[Played]]) -> list[Played]:
        try:
            self._may_break = True
            games = [] if self._pressed else play()
            self._may_break = False
        except KeyboardInterrupt:
            return []
        return [] if self._pressed else games  # A bot's bare `except` may have swallowed it.

    def _press(self, *_: object) -> None:
        self._pressed = True
        if self._may_break:
            self._may_break = False
            raise KeyboardInterrupt
