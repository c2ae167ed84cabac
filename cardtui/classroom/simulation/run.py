"""Running a simulation, in one process or several, until it ends or Ctrl-C is pressed."""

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

# Workers are sent deals in batches that take about this long to play, because a message for each
# deal would keep the parent process busy.
SECONDS_PER_BATCH = 0.1
RECORD_HASH_LENGTH = 10  # How many hex digits of a record's hash go in the record's file name.

# A function that is told of a long run's progress: the number of items done, and the total.
ProgressCallback = Callable[[int, int], None]


def run_simulation(
    config: SimulationConfig,
    jobs: int = 1,
    records_folder: Path | None = None,
    progress: ProgressCallback = lambda done, total: None,
) -> Scoreboard:
    """Play a simulation's games and return their totals. After Ctrl-C, return the totals so far.

    Each game's record is saved in `records_folder`, if given. `progress` is called after each deal.
    """
    scoreboard = Scoreboard(len(config.seats))
    with CtrlC() as ctrl_c, closing(_play_deals(config, jobs)) as deals:
        for games in ctrl_c.until_pressed(deals):
            for game_number, game in enumerate(games, start=scoreboard.games + 1):
                if records_folder and game.record_json:
                    stem = f"{config.game}-{config.seed}-{game_number:06}"
                    save_record(records_folder, stem, game.record_json.encode())
            scoreboard.add_deal(games)
            progress(scoreboard.games, config.games)
    scoreboard.interrupted = scoreboard.games < config.games
    return scoreboard


def save_record(folder: Path, stem: str, record: bytes) -> None:
    """Write a game's record to a file in `folder`, creating the folder, or raise `InputError`.

    The file is named with `stem` and a hash of the record, so it never replaces a different game.
    """
    record_hash = sha256(record).hexdigest()[:RECORD_HASH_LENGTH]
    path = folder / f"{stem}-{record_hash}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record)
    except OSError as error:
        with suppress(OSError):
            path.unlink()  # A full disk may have left a half-written file.
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"cannot write records in {printable(str(folder))}: {cause}; "
            "give --records a folder that you can write to"
        ) from None


def _play_deals(config: SimulationConfig, jobs: int) -> Generator[list[GameSummary], None, None]:
    """Yield the summaries of each deal's games, in the same order for any number of jobs."""
    if min(jobs, config.deal_count) == 1:
        yield from Simulator(config).play(range(config.deal_count))
        return

    start_time = monotonic()
    deals_done = 0

    def batches() -> Iterator[range]:
        """Yield ranges of deal numbers, each sized by how fast the workers have been so far."""
        start = 0
        while start < config.deal_count:
            elapsed = monotonic() - start_time + 1e-3  # The extra millisecond avoids dividing by 0.
            size = int(SECONDS_PER_BATCH * deals_done / jobs / elapsed) + 1
            stop = min(start + size, config.deal_count)
            yield range(start, stop)
            start = stop

    with closing(map_in_processes(partial(_play_batch, config), batches(), jobs)) as batch_results:
        for deal_result in chain.from_iterable(batch_results):
            if isinstance(deal_result, InputError):
                raise deal_result
            deals_done += 1
            yield deal_result


# A worker process keeps one simulator for all its batches, so that it runs the bots' files once.
_cached_simulator = cache(Simulator)


def _play_batch(
    config: SimulationConfig, deal_numbers: range
) -> list[list[GameSummary] | InputError]:
    """Play a batch of deals in a worker process, and return the summaries of each deal's games.

    An error ends the batch, and is returned in place of the deal that failed. The parent process
    then counts the earlier deals, and reports the earliest error of the whole run.
    """
    results: list[list[GameSummary] | InputError] = []
    try:
        for games in _cached_simulator(config).play(deal_numbers):
            results.append(games)
    except InputError as error:
        results.append(error)
    return results
