"""`cardtui simulate`. Every launch imports this, so the heavy imports wait inside functions."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import click

from cardtui.cli.batch import jobs_option, parse_count, progress_bar, records_option
from cardtui.cli.options import (
    deal_option,
    game_argument,
    json_option,
    pile_option,
    players_option,
    rule_option,
    seed_option,
)
from cardtui.core.errors import InputError
from cardtui.core.rng import new_short_seed
from cardtui.core.text import quoted
from cardtui.core.text_files import expand_user_path
from cardtui.games.deal_file import read_deal
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.registry import Variant

STDOUT, STDERR = 1, 2


@click.command()
@game_argument
@players_option(
    "--bots",
    "A,B[,C...]",
    f"Go Fish players: {', '.join(LEVELS)} or file.py:Class.  [default: random,random]",
)
@click.option("--seats", "typed_seats", metavar="N", help="How many play.  [default: 2]")
@click.option("--games", metavar="N", default="1000", show_default=True, help="How many games.")
@jobs_option
@seed_option
@deal_option
@rule_option
@pile_option
@json_option
@records_option
def simulate(
    game: Variant,
    bots: list[str],
    typed_seats: str | None,
    games: str,
    jobs: str,
    seed: int | None,
    deal: Path | None,
    changes: dict[str, str],
    pile: str | None,
    as_json: bool,
    records: str | None,
) -> None:
    """Play computer against computer, and measure.

    Go Fish plays each deal once for each rotation of the bots round the seats, so that luck
    cancels. Ctrl-C reports the games so far.
    """
    from cardtui.classroom.json_reports import simulation_json
    from cardtui.classroom.simulation.config import SimulationConfig
    from cardtui.classroom.simulation.run import run_simulation

    seats = (len(bots) or 2) if typed_seats is None else _seats(game, typed_seats)
    players = _players(game, bots, seats)
    plan = SimulationConfig(
        game=game.name,
        rules=game.preset(seats).with_overrides(changes),
        bots=players,
        seed=new_short_seed() if seed is None else seed,
        games=parse_count("--games", games),
        seat_count=seats,
        stacked=None if deal is None else read_deal(deal, seats, pond=game.game_type.has_pond),
        deal_file=deal,
        pile=pile,
        with_records=records is not None,
    )
    folder = None if records is None else expand_user_path(records)
    with _prints_sent_to_stderr(), progress_bar() as progress:
        scoreboard = run_simulation(plan, parse_count("--jobs", jobs), folder, progress)
    if as_json:
        print(simulation_json(plan, scoreboard))
    else:
        from cardtui.cli.reports.simulate import print_report

        print_report(plan, scoreboard)


def _seats(game: Variant, typed: str) -> int:
    seats = game.game_type.seat_counts
    if typed.strip() not in map(str, seats):
        raise InputError(f"--seats cannot be {quoted(typed)}: use {seats[0]} to {seats[-1]}")
    return int(typed)


def _players(game: Variant, bots: list[str], seats: int) -> tuple[str, ...]:
    if not game.game_type.levels:
        if bots:
            raise InputError(f"{game.title} takes no bots: leave out --bots, or use --seats")
        return ()
    players = tuple(bots) or ("random",) * seats
    if len(players) != seats:
        raise InputError(f"--bots names {len(players)} for {seats} seats: leave out --seats")
    try:
        game.check_seat_count(len(players))
    except InputError as error:
        raise InputError(f"{error}: name one for each seat, as in --bots expert,random") from None
    return players


@contextmanager
def _prints_sent_to_stderr() -> Iterator[None]:
    """Keep stdout for the report, whatever a bot, or a library or program that it uses, prints."""
    kept = os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, STDOUT)
        os.close(kept)
