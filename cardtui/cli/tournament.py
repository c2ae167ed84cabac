"""`cardtui tournament`. Every launch imports this, so the heavy imports wait inside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

import click

from cardtui.cli import options
from cardtui.cli.runs import count_of, jobs_option, progress_bar, records_option
from cardtui.core.chance import secret_seed
from cardtui.core.errors import InputError
from cardtui.core.words import printable
from cardtui.games.catalog import Game
from cardtui.system.text_files import user_path
from cardtui.table.lineup import Lineup

MOST_SECONDS = 3600  # for a move


@click.command()
@options.game_argument
@click.argument("entrants", metavar="ENTRANT...", nargs=-1)
@click.option("--games", metavar="N", default="200", show_default=True, help="For each pairing.")
@click.option(
    "--move-time",
    type=float,
    metavar="SECONDS",
    default=1,
    show_default=True,
    help="A bot that takes longer over a move forfeits that game.",
)
@jobs_option
@options.seed_option
@options.rule_option
@records_option
@options.json_option
@click.option("--csv", "csv_file", metavar="FILE", help="Also write the ranking for a spreadsheet.")
def tournament(
    game: Game,
    entrants: tuple[str, ...],
    games: str,
    move_time: float,
    jobs: str,
    seed: int | None,
    changes: dict[str, str],
    records: str | None,
    as_json: bool,
    csv_file: str | None,
) -> None:
    """Rank bots: every pair plays the same deals from both seats.

    An ENTRANT is a level, file.py:Class, a file with one bot in it, or a folder, in which each
    such file and each subfolder is an entrant. Bots are trusted code: this is not a sandbox.
    """
    from cardtui.arena.bout import Terms
    from cardtui.arena.entrants import submissions
    from cardtui.arena.summary import tournament_json, write_csv
    from cardtui.arena.tournament import hold

    if not game.family.levels:
        raise InputError(f"{game.title} has no choices for a bot to make: use pairs or books")
    if not 0 < move_time <= MOST_SECONDS:
        raise InputError(f"--move-time must be over 0 seconds, and at most {MOST_SECONDS:,}")
    # A bot could find a short seed, and so every deal, by trying them all on its first hand.
    first = Lineup(game.name, ("random",), {**changes}).start(
        seed=secret_seed() if seed is None else seed
    )
    terms = Terms(
        game=game.name,
        rules=first.rules,
        seed=first.seed,
        games=count_of("--games", games),
        move_time=move_time,
        with_records=records is not None,
    )
    entered, folder = submissions(entrants), None if records is None else user_path(records)
    if csv_file is not None:
        _check_writable(csv_file)
    with progress_bar() as progress:
        standings = hold(terms, entered, count_of("--jobs", jobs), folder, progress)
    if as_json:
        print(tournament_json(standings))
    else:
        from cardtui.cli.tournament_report import print_report

        print_report(standings)
    if csv_file is not None:
        with _csv_file(csv_file, "w") as file:
            write_csv(standings, file)


def _check_writable(typed: str) -> None:
    """Refuse now a file that could not be written after the run."""
    was_there = os.path.lexists(user_path(typed))
    with _csv_file(typed, "a"):
        pass
    if not was_there:
        user_path(typed).unlink()


@contextmanager
def _csv_file(typed: str, mode: Literal["a", "w"]) -> Iterator[TextIO]:
    """With a byte order mark, without which Excel garbles any name beyond ASCII."""
    try:
        with user_path(typed).open(
            mode, encoding="utf-8-sig", errors="replace", newline=""
        ) as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot write {printable(typed)}: {error.strerror}") from None
