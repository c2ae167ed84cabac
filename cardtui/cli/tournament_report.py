"""A tournament's result for people: the ranking, the head-to-head grid, and the faults."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cardtui.arena.standings import Standing, Standings
from cardtui.cli.simulate_report import interval, open_report, spelt_for
from cardtui.core.words import counted, shortened
from cardtui.games.catalog import GAMES

NAME_COLUMN = 16  # cells wide, in the grid
UNFINISHED = "Do not mark from this: entrants may have met different opponents.\n"
Ranking = list[tuple[int, Standing]]


def print_report(standings: Standings) -> None:
    terms, ranking = standings.terms, standings.ranking()
    played = f"{counted(terms.games, 'game')} a pairing"
    if standings.interrupted:
        played = "stopped after {:,} of {:,} games".format(*standings.progress)
    title = f"{GAMES[terms.game].title}, {len(ranking)} entrants, {played}, seed {terms.seed}"
    console = open_report(title, terms.game, terms.rules, seats=2)
    console.print(_ranking(ranking, console))
    if standings.interrupted:
        console.print(UNFINISHED, style="bold")
    console.print("Head to head: each row's score against each column, in %", style="bold")
    across = max((console.width - NAME_COLUMN - 6) // 5, 1)
    for first in range(0, len(ranking), across):
        console.print(_grid(standings, ranking, range(first, len(ranking))[:across], console))
    for number, standing in ranking:
        if standing.fault:
            lost = "every game" if standings.is_out(number) else counted(standing.forfeits, "game")
            console.print(f"\n{spelt_for(console, standing.name)} forfeits {lost}.", style="bold")
            print("  " + standing.fault.replace("; to see it again: ", "\n  To see it again: "))
    if standings.passed_over:
        print("\nNot entered, as a bot is a class with a method choose, in a .py file:")
        print(*(f"  {file}" for file in standings.passed_over), sep="\n")


def _ranking(ranking: Ranking, console: Console) -> Table:
    figures = ("Score", "95% interval", "Games", "Forfeits")
    table = Table(
        Column(justify="right"),
        Column("Entrant", overflow="fold"),
        *(Column(title, justify="right", no_wrap=True) for title in figures),
        box=box.ROUNDED,
        border_style="dim",
    )
    for place, (_, it) in enumerate(ranking, start=1):
        score = Text(f"{it.score:.1%}", "bold"), interval(it.score, it.score_ci95)
        counts = f"{it.games:,}", f"{it.forfeits:,}"
        table.add_row(str(place), spelt_for(console, it.name), *score, *counts)
    return table


def _grid(standings: Standings, ranking: Ranking, columns: range, console: Console) -> Table:
    titles = ["", "", *(str(place + 1) for place in columns)]
    table = Table(*(Column(it, justify="right", no_wrap=True) for it in titles), box=None)
    table.columns[1].justify = "left"
    for place, (entrant, standing) in enumerate(ranking, start=1):
        others = [ranking[column][0] for column in columns]
        scores = [
            None if it == entrant else standings.head_to_head(entrant, it)[0] for it in others
        ]
        cells = ["-" if score is None else f"{100 * score:.0f}" for score in scores]
        table.add_row(str(place), spelt_for(console, shortened(standing.name, NAME_COLUMN)), *cells)
    return table
