"""Holding a tournament: each pairing plays the same deals from both seats."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from cardtui.classroom.processes.child_process import stop_all
from cardtui.classroom.processes.ctrl_c import CtrlC
from cardtui.classroom.processes.pool import map_in_processes
from cardtui.classroom.simulation.run import Progress, save_record
from cardtui.classroom.tournament.entrants import (
    Entrant,
    load_entrant,
    parse_opponent,
    with_unique_names,
)
from cardtui.classroom.tournament.matchup import GameResult, Matchup, TournamentConfig, play_matchup
from cardtui.classroom.tournament.standings import Standings
from cardtui.core.errors import InputError

MOST_ENTRANTS = 200  # who all play each other
# A short first round finds the faulty bots early, and leaves Ctrl-C something to report.
FIRST_ROUND, LATER_ROUNDS = 10, 100  # deals


def run_tournament(
    terms: TournamentConfig,
    entrants: Sequence[Entrant],
    ctrl_c: CtrlC,
    jobs: int = 1,
    folder: Path | None = None,
    progress: Progress = lambda done, total: None,
) -> Standings:
    """Results are counted in one order whatever `jobs` is, so they come out the same."""
    _check_number(len(entrants), terms)
    players = list(with_unique_names([*entrants, *map(parse_opponent, terms.against)]))
    players = _all_loaded(players, terms, ctrl_c, jobs)
    for it in players[len(entrants) :]:
        if it.fault:
            raise InputError(f"--against needs players that work: {it.fault}")
    standings = Standings(terms, players)
    bouts = map_in_processes(partial(play_matchup, terms), _bouts(terms, standings), jobs, stop_all)
    try:
        with closing(bouts):
            for bout, outcomes in ctrl_c.until_pressed(bouts):
                if standings.is_pair_active(
                    bout.pair
                ):  # It may have been begun before a bot struck out.
                    standings.add(bout, outcomes)
                    _save_records(folder, terms, bout, outcomes)
                    progress(*standings.progress)
    except InputError as error:
        if not standings.progress[0]:
            raise
        standings.failure = error
    standings.finish()
    return standings


def _check_number(entrants: int, terms: TournamentConfig) -> None:
    if terms.against and not entrants:
        raise InputError("there is nobody to mark: name a bot's file, or a folder of submissions")
    if not terms.against and entrants < 2:
        raise InputError("a tournament needs two entrants or more: add a level, such as random")
    if not terms.against and entrants > MOST_ENTRANTS:
        raise InputError(f"that is over {MOST_ENTRANTS} entrants: split them up, or use --against")


def _all_loaded(
    players: list[Entrant], terms: TournamentConfig, ctrl_c: CtrlC, jobs: int
) -> list[Entrant]:
    files = [it for it in players if it.file]
    with closing(
        map_in_processes(partial(load_entrant, terms.shows_bot_output), files, jobs, stop_all)
    ) as results:
        found = {it.name: it for it in ctrl_c.until_pressed(results)}
    return [found.get(it.name, it) for it in players]


def _bouts(terms: TournamentConfig, standings: Standings) -> Iterator[Matchup]:
    first = 0
    while 2 * first < terms.games and standings.progress[0] < standings.progress[1]:
        end = first + (LATER_ROUNDS if first else FIRST_ROUND)
        for pair in standings.pairs_in_play_order():
            one, other = (standings.players[number] for number in pair)
            for rotation, seated in enumerate(((one, other), (other, one))):
                deals = range(first, min(end, (terms.games + 1 - rotation) // 2))
                if deals and standings.is_pair_active(pair):
                    yield Matchup(pair, rotation, deals, seated)
        first = end


def _save_records(
    folder: Path | None, terms: TournamentConfig, bout: Matchup, games: list[GameResult]
) -> None:
    for deal, game in zip(bout.deals, games, strict=False):
        if folder and game.record:
            stem = "-".join(map(str, (terms.game, *bout.pair, 2 * deal + bout.rotation)))
            save_record(folder, stem, game.record.encode())
