"""`cardtui tournament`. Every launch imports this, so the heavy imports wait inside it."""

import click

from cardtui.cli import options
from cardtui.cli.batch import (
    csv_option,
    entry_option,
    jobs_option,
    parse_count,
    progress_bar,
    records_option,
)
from cardtui.cli.commands.examples import assets_folder
from cardtui.core.errors import InputError
from cardtui.core.rng import new_secret_seed
from cardtui.core.text_files import expand_user_path
from cardtui.games.registry import Variant
from cardtui.session.lobby.game_config import GameConfig

MOST_SECONDS = 3600  # for a move
STARTER = "my_bot.py"


@click.command()
@options.game_argument
@click.argument("entrants", metavar="ENTRANT...", nargs=-1)
@entry_option
@options.players_option(
    "--against", "A[,B...]", "Each entrant plays only these, so no mark depends on a classmate."
)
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
@csv_option
def tournament(
    game: Variant,
    entrants: tuple[str, ...],
    entry: str | None,
    against: list[str],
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
    from cardtui.classroom.json_reports import tournament_json
    from cardtui.classroom.processes.ctrl_c import CtrlC
    from cardtui.classroom.spreadsheet import reserve_sheet_space, write_sheet
    from cardtui.classroom.submissions import Assignment
    from cardtui.classroom.tournament.entrants import BOT_PATTERN, find_entrants
    from cardtui.classroom.tournament.matchup import TournamentConfig
    from cardtui.classroom.tournament.run import run_tournament
    from cardtui.classroom.tournament.standings import Standing

    if not game.game_type.levels:
        raise InputError(f"{game.title} has no choices for a bot to make: use pairs or books")
    if not 0 < move_time <= MOST_SECONDS:
        raise InputError(f"--move-time must be over 0 seconds, and at most {MOST_SECONDS:,}")
    # A bot could find a short seed, and so every deal, by trying them all on its first hand.
    first = GameConfig(game.name, ("random",), {**changes}).new_record(
        seed=new_secret_seed() if seed is None else seed
    )
    terms = TournamentConfig(
        game=game.name,
        rules=first.rules,
        seed=first.seed,
        games=parse_count("--games", games),
        move_time=move_time,
        against=tuple(against),
        with_records=records is not None,
    )
    assignment = Assignment(BOT_PATTERN, assets_folder() / STARTER).with_entry(entry)
    entered, passed_over = find_entrants(entrants, assignment)
    folder = None if records is None else expand_user_path(records)
    with CtrlC() as ctrl_c:  # The sheet comes first, and no Ctrl-C or closed pipe can lose it.
        with reserve_sheet_space(csv_file, len(entered)), progress_bar() as progress:
            standings = run_tournament(
                terms, entered, ctrl_c, parse_count("--jobs", jobs), folder, progress
            )
        try:
            if csv_file is not None:
                write_sheet(csv_file, Standing._fields, (row for _, row in standings.ranking()))
        except InputError as error:
            standings.failure = error
    if as_json:
        print(tournament_json(standings, passed_over))
    else:
        from cardtui.cli.reports.tournament import print_report

        print_report(standings, passed_over, (entry or STARTER).rpartition("/")[2])
    if standings.failure:
        raise standings.failure
