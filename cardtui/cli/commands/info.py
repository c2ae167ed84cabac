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
from cardtui.app.state import Club
from cardtui.cli import options
from cardtui.cli.commands.play import club_of
from cardtui.core.text import counted
from cardtui.games.registry import GAMES, find_game
from cardtui.session.lobby.game_config import Lineup


@click.command()
@options.json_option
@options.display_options
def history(as_json: bool) -> None:
    """List past and unfinished games, newest first."""
    games, problems = past_games.past_games(Club())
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
    club, is_named = club_of(), options.given_name() is not None
    totals, skills, problems = reports.stats_of(club, club.person if is_named else None)
    _print_warnings([*club.home.take_warnings(), *problems])
    if as_json:
        rows = [{**msgspec.to_builtins(row), "hit_share": row.hit_share} for row in totals.rows]
        people = [
            {"name": name, "good_asks": it.good_asks, "beaten": it.beaten, "skill": it.score}
            for name, it in skills.items()
        ]
        _print_json({"games": totals.games, "rows": rows, "people": people})
        return
    print(f"{counted(totals.games, 'finished game')}.")
    for group, members in groupby(totals.rows, reports.stats_group):
        print(f"\n{group}")
        table = list(members)
        _print_table(reports.STATS_COLUMNS, map(reports.stats_row, table))
        for row in table:
            form = "".join(went[0].upper() for went in row.form[-10:])
            print(f"  {row.game} v {row.opponent}: {form}. {reports.stats_records(row)}")
    for skill in skills.values():
        print("", *reports.skill_lines(skill), sep="\n")


@click.command()
@click.argument("game", required=False, shell_complete=options.completing(GAMES))
@options.rule_option
@options.display_options
def rules(game: str | None, changes: dict[str, str]) -> None:
    """Explain the rules and house rules of one game, or of all."""
    if changes and not game:
        raise click.UsageError("--rule needs a GAME.")
    club = club_of()
    _print_warnings(club.home.take_warnings())
    pages = []
    for chosen in [find_game(game)] if game else GAMES.values():
        last = club.lineup(chosen.name)
        pages.append(_rules_page(Lineup(chosen.name, last.vs, {**last.changes, **changes})))
    print("\n\n\n".join(pages))


def _rules_page(lineup: Lineup) -> str:
    lineup.check()
    game, width = GAMES[lineup.game], max(min(shutil.get_terminal_size().columns - 1, 88), 20)
    fill = partial(textwrap.fill, width=width, break_on_hyphens=False)
    story = map(fill, lineup.describe())
    house = [
        fill(line, initial_indent="  ", subsequent_indent="      ")
        for line in reports.house_rule_lines(lineup.rules)
    ]
    title = f"{game.title} (cardtui play {game.name}), {reports.lineup_summary(lineup)}"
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
