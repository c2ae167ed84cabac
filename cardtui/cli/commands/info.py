"""The commands that only print: history, stats and rules."""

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
from cardtui.app.state import AppState
from cardtui.cli import options
from cardtui.cli.commands.play import create_app_state
from cardtui.core.text import pluralise
from cardtui.games.registry import VARIANTS, find_variant
from cardtui.session.lobby.game_config import GameConfig


@click.command()
@options.json_option
@options.display_options
def history(as_json: bool) -> None:
    """List past and unfinished games, newest first."""
    games, problems = past_games.list_past_games(AppState())
    _print_warnings(problems)
    if as_json:
        _print_json_list(game.summary for game in games)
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
    app_state, is_named = create_app_state(), options.given_name() is not None
    totals, skills, problems = reports.collect_stats(
        app_state, app_state.current_person if is_named else None
    )
    _print_warnings([*app_state.data_dir.take_messages(), *problems])
    if as_json:
        rows = [{**msgspec.to_builtins(row), "hit_share": row.hit_share} for row in totals.rows]
        people = [
            {"name": name, "good_asks": it.good_ask_shares, "beaten": it.beaten, "skill": it.score}
            for name, it in skills.items()
        ]
        _print_json({"games": totals.games, "rows": rows, "people": people})
        return
    print(f"{pluralise(totals.games, 'finished game')}.")
    for group, members in groupby(totals.rows, reports.stats_group_title):
        print(f"\n{group}")
        table = list(members)
        _print_table(reports.STATS_COLUMNS, map(reports.stats_cells, table))
        for row in table:
            form = "".join(went[0].upper() for went in row.form[-10:])
            print(f"  {row.game} v {row.opponent}: {form}. {reports.describe_best_figures(row)}")
    for skill in skills.values():
        print("", *reports.skill_lines(skill), sep="\n")


@click.command()
@click.argument("game", required=False, shell_complete=options.make_completer(VARIANTS))
@options.rule_option
@options.display_options
def rules(game: str | None, changes: dict[str, str]) -> None:
    """Explain the rules and house rules of one game, or of all."""
    if changes and not game:
        raise click.UsageError("--rule needs a GAME.")
    app_state = create_app_state()
    _print_warnings(app_state.data_dir.take_messages())
    pages = []
    for chosen in [find_variant(game)] if game else VARIANTS.values():
        last = app_state.config_for(chosen.name)
        pages.append(_rules_page(GameConfig(chosen.name, last.vs, {**last.changes, **changes})))
    print("\n\n\n".join(pages))


def _rules_page(config: GameConfig) -> str:
    config.check()
    game, width = VARIANTS[config.game], max(min(shutil.get_terminal_size().columns - 1, 88), 20)
    fill = partial(textwrap.fill, width=width, break_on_hyphens=False)
    story = map(fill, config.describe_rules())
    house = [
        fill(line, initial_indent="  ", subsequent_indent="      ")
        for line in reports.house_rule_lines(config.rules)
    ]
    title = f"{game.title} (cardtui play {game.name}), {reports.describe_config(config)}"
    return "\n\n".join([title, *story, "\n".join(["House rules (--rule NAME=VALUE):", *house])])


def _print_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"cardtui: {warning}", file=sys.stderr)


def _print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def _print_json_list(items: Iterable[object]) -> None:
    """An item at a time, so that a long list is never all in memory as text."""
    opening = "["
    for item in items:
        print(opening, textwrap.indent(json.dumps(item, indent=2), "  "), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Plain columns, which suit grep and a screen reader, and are quick for 10,000 rows."""
    from rich.cells import cell_len, set_cell_size

    table = [columns, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
