"""`cardtui tournament`, which ranks bots by playing them against each other.

Every launch imports this module, so slow imports are made inside the command.
"""

import click

from cardtui.cli import options
from cardtui.cli.batch import (
    csv_option,
    entry_option,
    jobs_option,
    parse_count,
    progress_bar,
    records_option,
    save_sheet,
)
from cardtui.cli.commands.examples import assets_folder
from cardtui.core.errors import InputError
from cardtui.core.rng import new_secret_seed
from cardtui.core.text_files import expand_user_path
from cardtui.games.base.game_type import Variant
from cardtui.session.lobby.game_config import GameConfig

MAX_MOVE_SECONDS = 3600
# The default seed with `--against`. It is fixed so that a late entry meets the same deals.
MARKING_SEED = 1
# The example bot that students start from.
STARTER_FILE = "my_bot.py"


@click.command()
@options.game_argument
@click.argument("entrant_specs", metavar="ENTRANT...", nargs=-1)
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
    variant: Variant,
    entrant_specs: tuple[str, ...],
    entry: str | None,
    against: list[str],
    games: str,
    move_time: float,
    jobs: str,
    seed: int | None,
    rule_changes: dict[str, str],
    records: str | None,
    as_json: bool,
    csv_file: str | None,
) -> None:
    """Rank bots: every pair plays the same deals from both seats.

    An ENTRANT is a level, file.py:Class, a file with one bot in it, or a class's work: a folder, or
    a course system's zip. Each bot runs in a throwaway copy of its files.
    """
    from cardtui.classroom.json_reports import tournament_json
    from cardtui.classroom.processes.ctrl_c import CtrlC
    from cardtui.classroom.processes.workspace import temporary_space
    from cardtui.classroom.spreadsheet import reserve_sheet_space
    from cardtui.classroom.submissions.finder import SubmissionFinder
    from cardtui.classroom.tournament.entrants import bot_assignment, find_entrants, parse_opponent
    from cardtui.classroom.tournament.matchup import TournamentConfig
    from cardtui.classroom.tournament.run import run_tournament
    from cardtui.classroom.tournament.standings import Standing

    levels = variant.game_type.levels
    if not levels:
        raise InputError(f"{variant.title} has no choices for a bot to make: try books")
    if not 0 < move_time <= MAX_MOVE_SECONDS:
        raise InputError(f"--move-time must be over 0 seconds, and at most {MAX_MOVE_SECONDS:,}")

    if seed is None and against:
        seed = MARKING_SEED
    elif seed is None:
        # Use a seed too long to guess. With a short seed, a cheating bot could try every seed until
        # one produced its first hand, and would then know every deal.
        seed = new_secret_seed()
    # Dealing a trial game checks the house rules and the seed.
    trial_record = GameConfig(variant.name, ("random",), {**rule_changes}).new_record(seed=seed)
    config = TournamentConfig(
        game=variant.name,
        rules=trial_record.rules,
        seed=trial_record.seed,
        games=parse_count("--games", games),
        move_time=move_time,
        against=tuple(against),
        with_records=records is not None,
    )

    assignment = bot_assignment(variant.game_type, assets_folder() / STARTER_FILE).with_entry(entry)
    records_folder = None if records is None else expand_user_path(records)
    job_count = parse_count("--jobs", jobs)

    with temporary_space() as temporary_folder:
        output_folders = [records_folder] if records_folder else []
        finder = SubmissionFinder(assignment, temporary_folder, output_folders)
        entrants, ignored_files = find_entrants(entrant_specs, finder, levels)
        opponents = [parse_opponent(argument, finder, levels) for argument in against]

        # The CSV file is written before the report is printed, and while Ctrl-C is still being
        # caught, so that neither Ctrl-C nor a closed pipe can lose the marks.
        with CtrlC() as ctrl_c:
            with reserve_sheet_space(csv_file, len(entrants)), progress_bar() as progress:
                standings = run_tournament(
                    config, entrants, opponents, ctrl_c, job_count, records_folder, progress
                )
            rows = [standing for _, standing in standings.ranking()]
            write_error = save_sheet(csv_file, Standing._fields, rows)

    if as_json:
        print(tournament_json(standings, ignored_files))
    else:
        from cardtui.cli.reports.tournament import print_report

        _, _, bot_file_name = (entry or STARTER_FILE).rpartition("/")
        print_report(standings, ignored_files, bot_file_name)
    if error := write_error or standings.failure:
        raise error
