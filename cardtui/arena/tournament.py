"""A round robin: every pair of entrants plays the same deals from both seats."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import combinations
from pathlib import Path

from cardtui.arena.bot_process import stop_all
from cardtui.arena.bout import Bout, Terms, play_bout
from cardtui.arena.ctrl_c import CtrlC
from cardtui.arena.entrants import Submission, entrants_of, look_into
from cardtui.arena.pool import in_order
from cardtui.arena.run import Progress, save_record
from cardtui.arena.standings import Pair, Standings
from cardtui.core.errors import InputError

# A short first round finds the faulty bots early, and leaves Ctrl-C something to report.
FIRST_ROUND, LATER_ROUNDS = 10, 100  # deals


def hold(
    terms: Terms,
    entered: Sequence[Submission],
    jobs: int = 1,
    folder: Path | None = None,
    progress: Progress = lambda done, total: None,
) -> Standings:
    """Results are counted in one order whatever `jobs` is, so they come out the same."""
    files = list(dict.fromkeys(file for submission in entered for file in submission.files))
    with closing(in_order(partial(look_into, terms.is_heard), files, jobs, stop_all)) as found:
        contents = dict(zip(files, found, strict=True))
    standings = Standings(terms, *entrants_of(entered, contents))
    if len(standings.entrants) < 2:
        raise InputError("a tournament needs two entrants or more: add a level, such as random")
    bouts = in_order(partial(play_bout, terms), _bouts(terms, standings), jobs, stop_all)
    with CtrlC() as ctrl_c, closing(bouts):
        for bout, outcomes in ctrl_c.until_pressed(bouts):
            if not standings.is_on(bout.pair):  # It was begun before a bot struck out.
                continue
            for deal, outcome in zip(bout.deals, outcomes, strict=False):
                if folder and outcome.record:
                    stem = "-".join(map(str, (terms.game, *bout.pair, 2 * deal + bout.rotation)))
                    save_record(folder, stem, outcome.record.encode())
            standings.add(bout, outcomes)
            progress(*standings.progress)
    standings.interrupted = standings.progress[0] < standings.progress[1]
    return standings


def _bouts(terms: Terms, standings: Standings) -> Iterator[Bout]:
    first, entrants = 0, standings.entrants
    while 2 * first < terms.games and standings.progress[0] < standings.progress[1]:
        end = first + (LATER_ROUNDS if first else FIRST_ROUND)
        for pair in _pairs(len(entrants)):
            one, other = (entrants[number] for number in pair)
            for rotation, seated in enumerate(((one, other), (other, one))):
                deals = range(first, min(end, (terms.games + 1 - rotation) // 2))
                if deals and standings.is_on(pair):
                    yield Bout(pair, rotation, deals, seated)
        first = end


def _pairs(entrants: int) -> list[Pair]:
    """Neighbours round a ring, then next but one, and so on: at Ctrl-C, all have played alike."""
    pairs = combinations(range(entrants), 2)
    return sorted(pairs, key=lambda it: min(it[1] - it[0], entrants - it[1] + it[0]))
