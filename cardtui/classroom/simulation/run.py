"""Running a plan to its end, or until Ctrl-C."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from time import monotonic

from cardtui.classroom.processes.ctrl_c import CtrlC
from cardtui.classroom.processes.pool import map_in_processes
from cardtui.classroom.simulation.config import GameSummary, SimulationConfig, Simulator
from cardtui.classroom.simulation.scoreboard import Scoreboard
from cardtui.core.errors import InputError
from cardtui.core.text import printable

SECONDS_A_PARCEL = 0.1  # A message for each deal would keep the parent busy.
Progress = Callable[[int, int], None]  # given the games so far, and how many there will be


def run_simulation(
    plan: SimulationConfig,
    jobs: int = 1,
    folder: Path | None = None,
    progress: Progress = lambda done, total: None,
) -> Scoreboard:
    """Play the plan. `folder` gets its records, and `progress` hears of the games so far."""
    scoreboard = Scoreboard(len(plan.seats))
    with CtrlC() as ctrl_c, closing(_play_deals(plan, jobs)) as deals:
        for games in ctrl_c.until_pressed(deals):
            for number, game in enumerate(games, start=scoreboard.games + 1):
                if folder and game.record:
                    save_record(
                        folder, f"{plan.game}-{plan.seed}-{number:06}", game.record.encode()
                    )
            scoreboard.add_deal(games)
            progress(scoreboard.games, plan.games)
    scoreboard.interrupted = scoreboard.games < plan.games
    return scoreboard


def save_record(folder: Path, stem: str, record: bytes) -> None:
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


def _play_deals(plan: SimulationConfig, jobs: int) -> Generator[list[GameSummary], None, None]:
    """Each deal's games, in the same order for any `jobs`."""
    if min(jobs, plan.deals) == 1:
        yield from Simulator(plan).play(range(plan.deals))
        return
    began, done = monotonic(), 0

    def parcels() -> Iterator[range]:
        first = 0
        while first < plan.deals:
            size = int(SECONDS_A_PARCEL * done / jobs / (monotonic() - began + 1e-3)) + 1
            yield range(first, first := min(first + size, plan.deals))

    with closing(map_in_processes(partial(_play_parcel, plan), parcels(), jobs)) as results:
        for deal in chain.from_iterable(results):
            if isinstance(deal, InputError):
                raise deal
            done += 1
            yield deal


_runner_for = cache(Simulator)  # so that a worker runs the bots' files once


def _play_parcel(plan: SimulationConfig, deals: range) -> list[list[GameSummary] | InputError]:
    parcel: list[list[GameSummary] | InputError] = []
    try:
        for games in _runner_for(plan).play(deals):
            parcel.append(games)
    except InputError as error:
        parcel.append(error)  # in its place, so that the earliest failure is the one reported
    return parcel
