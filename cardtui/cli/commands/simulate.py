"""`cardtui simulate`, which plays many games between computers and reports the scores.

Every launch imports this module, so slow imports are made inside the command.
"""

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
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import CHARACTERS

STDOUT_DESCRIPTOR = 1
STDERR_DESCRIPTOR = 2
DEFAULT_SEAT_COUNT = 2


@click.command()
@game_argument
@players_option(
    "--bots",
    "A,B[,C...]",
    f"The players: {', '.join(CHARACTERS)} or file.py:Class.  [default: random,random]",
)
@click.option("--seats", "seats_text", metavar="N", help="How many play.  [default: 2]")
@click.option("--games", metavar="N", default="1000", show_default=True, help="How many games.")
@jobs_option
@seed_option
@deal_option
@rule_option
@pile_option
@json_option
@records_option
def simulate(
    variant: Variant,
    bots: list[str],
    seats_text: str | None,
    games: str,
    jobs: str,
    seed: int | None,
    deal: Path | None,
    rule_changes: dict[str, str],
    pile: str | None,
    as_json: bool,
    records: str | None,
) -> None:
    """Play computer against computer, and measure.

    Each deal is played once for each rotation of the bots round the seats, so that luck
    cancels. Ctrl-C reports the games so far.
    """
    from cardtui.classroom.json_reports import simulation_json
    from cardtui.classroom.simulation.config import SimulationConfig
    from cardtui.classroom.simulation.run import run_simulation

    if seats_text is None:
        seat_count = len(bots) or DEFAULT_SEAT_COUNT
    else:
        seat_count = _parse_seat_count(variant, seats_text)
    players = _choose_bots(variant, bots, seat_count)
    rules = variant.preset(seat_count).with_overrides(rule_changes)
    if seed is None:
        seed = new_short_seed()
    game_count = parse_count("--games", games)

    stacked_deal = None
    if deal is not None:
        from cardtui.games.deal_file import read_deal

        stacked_deal = read_deal(deal, seat_count, has_pond=variant.game_type.has_pond)

    config = SimulationConfig(
        game=variant.name,
        rules=rules,
        bots=players,
        seed=seed,
        games=game_count,
        seat_count=seat_count,
        stacked_deal=stacked_deal,
        deal_file=deal,
        pile=pile,
        with_records=records is not None,
    )
    records_folder = None if records is None else expand_user_path(records)
    with _stdout_sent_to_stderr(), progress_bar() as progress:
        scoreboard = run_simulation(config, parse_count("--jobs", jobs), records_folder, progress)

    if as_json:
        print(simulation_json(config, scoreboard))
    else:
        from cardtui.cli.reports.simulate import print_report

        print_report(config, scoreboard)


def _parse_seat_count(variant: Variant, text: str) -> int:
    """Return the value of `--seats`, or raise `InputError` if the variant cannot seat that many."""
    allowed = variant.game_type.seat_counts
    if text.strip() not in map(str, allowed):
        raise InputError(f"--seats cannot be {quoted(text)}: use {allowed[0]} to {allowed[-1]}")
    return int(text)


def _choose_bots(variant: Variant, bots: list[str], seat_count: int) -> tuple[str, ...]:
    """Return the bot for each seat: those given with `--bots`, or else "random" in every seat.

    A variant in which players make no choices, such as War, has no bots.
    """
    if not variant.game_type.levels:
        if bots:
            raise InputError(f"{variant.title} takes no bots: leave out --bots, or use --seats")
        return ()

    players = tuple(bots) or ("random",) * seat_count
    if len(players) != seat_count:
        raise InputError(f"--bots names {len(players)} for {seat_count} seats: leave out --seats")
    try:
        variant.check_seat_count(len(players))
    except InputError as error:
        raise InputError(f"{error}: name one for each seat, as in --bots expert,random") from None
    return players


@contextmanager
def _stdout_sent_to_stderr() -> Iterator[None]:
    """Send everything written to stdout to stderr during the block, to keep stdout for the report.

    The file descriptor is redirected as well as `sys.stdout`, which also catches output from any
    library or program that a bot uses.
    """
    original_stdout = os.dup(STDOUT_DESCRIPTOR)
    os.dup2(STDERR_DESCRIPTOR, STDOUT_DESCRIPTOR)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(original_stdout, STDOUT_DESCRIPTOR)
        os.close(original_stdout)
