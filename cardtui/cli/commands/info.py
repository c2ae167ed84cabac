"""The commands that only print information: `history`, `stats` and `rules`."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

import click
import msgspec

from cardtui.app import past_games, reports
from cardtui.app.skill import Skill
from cardtui.app.state import AppState
from cardtui.app.stats import Stats
from cardtui.cli import options
from cardtui.cli.commands.play import create_app_state
from cardtui.core.text import pluralise
from cardtui.games.registry import VARIANTS, find_variant
from cardtui.session.lobby.game_config import GameConfig

# The number of latest results that `stats` shows for each row, as letters such as "WWLD".
RECENT_RESULTS_SHOWN = 10
# `cardtui rules` wraps its text to the terminal's width, kept within these limits.
MIN_RULES_WIDTH = 20
MAX_RULES_WIDTH = 88


@click.command()
@options.json_option
@options.display_options
def history(as_json: bool) -> None:
    """List past and unfinished games, newest first."""
    app_state = AppState()
    games, problems = past_games.list_past_games(app_state)
    _print_warnings([*app_state.data_dir.take_messages(), *problems])
    if as_json:
        _print_json_list(game.json_summary for game in games)
    elif games:
        _print_table(past_games.COLUMNS, (game.row for game in games))
    elif not problems:
        print("No games yet. Start one with: cardtui")


@click.command()
@options.json_option
@options.name_option
@options.display_options
def stats(as_json: bool) -> None:
    """Show totals for each person, game and opponent; with --name, for one person."""
    app_state = create_app_state()
    person = None if options.given_name() is None else app_state.current_person
    totals, skills, problems = reports.collect_stats(app_state, person)

    _print_warnings([*app_state.data_dir.take_messages(), *problems])
    if as_json:
        _print_stats_json(totals, skills)
    else:
        _print_stats_tables(totals, skills)


def _print_stats_json(totals: Stats, skills: list[Skill]) -> None:
    rows = [{**msgspec.to_builtins(row), "hit_share": row.hit_share} for row in totals.rows]
    for row in rows:
        del row["opponent_names"]
    people = [
        {
            "name": skill.name,
            "good_asks": skill.good_ask_shares,
            "beaten": skill.beaten,
            "skill": skill.score,
        }
        for skill in skills
    ]
    _print_json({"games": totals.games, "rows": rows, "people": people})


def _print_stats_tables(totals: Stats, skills: list[Skill]) -> None:
    """Print a table of statistics for each person and game category, then each person's skill."""
    print(f"{pluralise(totals.games, 'finished game')}.")

    for title, group in groupby(totals.rows, reports.stats_group_title):
        rows = list(group)
        print(f"\n{title}")
        _print_table(reports.STATS_COLUMNS, map(reports.stats_cells, rows))
        for row in rows:
            letters = "".join(outcome[0].upper() for outcome in row.form[-RECENT_RESULTS_SHOWN:])
            best_figures = reports.describe_best_figures(row)
            print(f"  {row.game} v {row.opponent_names}: {letters}. {best_figures}")

    for lines in reports.skill_paragraphs(skills):
        print("", *lines, sep="\n")


@click.command()
@click.argument("game", required=False, shell_complete=options.make_completer(VARIANTS))
@options.rule_option
@options.display_options
def rules(game: str | None, rule_changes: dict[str, str]) -> None:
    """Explain the rules and house rules of one game, or of all."""
    if rule_changes and not game:
        raise click.UsageError("--rule needs a GAME.")
    app_state = create_app_state()
    _print_warnings(app_state.data_dir.take_messages())

    variants = [find_variant(game)] if game else list(VARIANTS.values())
    sections = []
    for variant in variants:
        last_config = app_state.configs.for_variant(variant.name)
        config = GameConfig(variant.name, last_config.vs, {**last_config.changes, **rule_changes})
        sections.append(_format_rules(config))
    print("\n\n\n".join(sections))


def _format_rules(config: GameConfig) -> str:
    """Return a game config's title, rules and house rules as text wrapped to fit the terminal."""
    config.check()
    variant = VARIANTS[config.game]
    width = min(shutil.get_terminal_size().columns - 1, MAX_RULES_WIDTH)
    width = max(width, MIN_RULES_WIDTH)
    fill = partial(textwrap.fill, width=width, break_on_hyphens=False)

    title = f"{variant.title} (cardtui play {variant.name}), {reports.describe_config(config)}"
    paragraphs = [fill(paragraph) for paragraph in config.describe_rules()]
    if not config.rules.DEFINITIONS:
        return "\n\n".join([title, *paragraphs])

    house_rules = ["House rules (--rule NAME=VALUE):"]
    for line in reports.house_rule_lines(config.rules):
        house_rules.append(fill(line, initial_indent="  ", subsequent_indent="      "))
    return "\n\n".join([title, *paragraphs, "\n".join(house_rules)])


def _print_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"cardtui: {warning}", file=sys.stderr)


def _print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def _print_json_list(items: Iterable[object]) -> None:
    """Print a JSON list an item at a time, so that a long list is never all in memory as text."""
    is_empty = True
    for item in items:
        print("[" if is_empty else ",")
        print(textwrap.indent(json.dumps(item, indent=2), "  "), end="")
        is_empty = False
    print("[]" if is_empty else "\n]")


def _print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table as aligned columns with no borders.

    Such a table suits grep and screen readers, and is quick to print even with 10,000 rows.
    """
    from rich.cells import cell_len, set_cell_size

    table = [columns, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
