"""A tournament's result for people: the ranking, the grid, what was marked, and the faults."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cardtui.classroom.tournament.standings import Standing, Standings
from cardtui.cli.reports.simulate import encodable_text, format_interval, start_report
from cardtui.core.shell import format_list_option
from cardtui.core.text import pluralise, truncate
from cardtui.games.registry import VARIANTS

NAME_COLUMN = 16  # cells wide, in the grid
UNFINISHED = "Do not mark from this: entrants may have met different opponents.\n"
Ranking = list[tuple[int, Standing]]


def print_report(standings: Standings, passed_over: Sequence[str], entry: str) -> None:
    """`entry` is how a student would name their own bot."""
    terms, ranking = standings.config, standings.ranking()
    played = f"{pluralise(terms.games, 'game')} a pairing"
    if standings.interrupted:
        played = "stopped after {:,} of {:,} games".format(*standings.progress)
    title = f"{VARIANTS[terms.game].title}, {pluralise(len(ranking), 'entrant')}, {played}"
    console = start_report(f"{title}, seed {terms.seed}", terms.game, terms.rules, seats=2)
    console.print(_ranking(ranking, console))
    if standings.interrupted:
        console.print(UNFINISHED, style="bold")
    _print_grids(standings, ranking, console)
    _print_entries(standings, ranking, console)
    _print_faults(standings, ranking, console)
    if passed_over:
        print("\nNot entered, as a bot is a class with a method choose, in a .py file:")
        print(*(f"  {file}" for file in passed_over), sep="\n")
    if terms.against and not standings.interrupted:
        players = [entry, *format_list_option("--against", terms.against)]
        console.print("\nTo get the same score at home, in the bot's folder:", style="bold")
        print(f"  {terms.format_command_line(players, terms.seed, terms.games)}")


def _ranking(ranking: Ranking, console: Console) -> Table:
    figures = ("Score", "95% interval", "Games", "Forfeits")
    table = Table(
        Column(justify="right", no_wrap=True),
        Column("Entrant", overflow="fold"),
        *(Column(title, justify="right", no_wrap=True) for title in figures),
        box=box.ROUNDED,
        border_style="dim",
    )
    for place, (_, it) in enumerate(ranking, start=1):
        score = Text(f"{it.score:.1%}", "bold"), format_interval(it.score, it.score_ci95)
        counts = f"{it.games:,}", f"{it.forfeits:,}"
        shown = score if it.games else ("-", "-")
        table.add_row(str(place), encodable_text(console, it.name), *shown, *counts)
    return table


def _print_grids(standings: Standings, ranking: Ranking, console: Console) -> None:
    """Those who forfeit every game are left out, as they are of the others' scores."""
    places = {
        n: str(place) for place, (n, _) in enumerate(ranking, 1) if not standings.is_disqualified(n)
    }
    named = {n: encodable_text(console, standings.players[n].name) for n in standings.opponents}
    columns = [(n, truncate(title, NAME_COLUMN)) for n, title in (named or places).items()]
    if not places or len(columns) < 2:
        return
    console.print("Head to head: each row's score against each column, in %", style="bold")
    widest = max(3, *(len(title) for _, title in columns))
    across = max((console.width - NAME_COLUMN - 7) // (widest + 2), 1)
    for first in range(0, len(columns), across):
        console.print(_grid(standings, places, dict(columns[first : first + across]), console))


def _grid(
    standings: Standings, places: dict[int, str], columns: dict[int, str], console: Console
) -> Table:
    titles = ["", "", *columns.values()]
    table = Table(*(Column(it, justify="right", no_wrap=True) for it in titles), box=None)
    table.columns[1].justify = "left"
    for row, place in places.items():
        scores = [None if it == row else standings.head_to_head(row, it)[0] for it in columns]
        cells = ["-" if score is None else f"{100 * score:.0f}" for score in scores]
        name = truncate(standings.players[row].name, NAME_COLUMN)
        table.add_row(place, encodable_text(console, name), *cells)
    return table


def _print_entries(standings: Standings, ranking: Ranking, console: Console) -> None:
    if marked := [(it, standings.players[n]) for n, it in ranking if standings.players[n].file]:
        console.print("\nWhat was marked", style="bold")
    for standing, entrant in marked:
        print(f"  {standing.name}: {standing.entry}")
        if entrant.notes:
            console.print(
                f"    Note: {encodable_text(console, '; '.join(entrant.notes))}", style="bold"
            )


def _print_faults(standings: Standings, ranking: Ranking, console: Console) -> None:
    for number, standing in ranking:
        if standing.fault:
            lost = (
                "every game"
                if standings.is_disqualified(number)
                else pluralise(standing.forfeits, "game")
            )
            console.print(
                f"\n{encodable_text(console, standing.name)} forfeits {lost}.", style="bold"
            )
            lines = standing.fault.replace("; to see it again: ", "\nTo see it again: ").split("\n")
            for line in (lines[0], *standings.players[number].trace, *lines[1:]):
                print(f"  {line}")
    if not standings.opponents and any(map(standings.is_disqualified, standings.entrants)):
        print("\nWhoever forfeits every game is left out of the others' scores.")
