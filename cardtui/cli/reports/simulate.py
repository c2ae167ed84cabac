"""A simulation's result for people: a table of scores and a histogram of game lengths."""

from collections import Counter
from itertools import accumulate, count

from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from cardtui.classroom.simulation.config import SimulationConfig, rule_options
from cardtui.classroom.simulation.scoreboard import Scoreboard
from cardtui.core.house_rules import HouseRules
from cardtui.core.text import pluralise, printable
from cardtui.games.registry import VARIANTS

WIDEST = 80
MOST_BARS = 14
TAIL = 0.01  # The longest games share one bar, or War's long tail would squash the rest.


def plain_console() -> Console:
    """One to which a name is only text."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDEST)
    return console


def start_report(title: str, game: str, rules: HouseRules, seats: int) -> Console:
    console = plain_console()
    console.print(title, style="bold")
    if changes := rule_options(game, rules, seats)[1::2]:
        console.print(f"House rules: {', '.join(changes)}")
    return console


def encodable_text(console: Console, name: str) -> str:
    return printable(name).encode(console.encoding, "replace").decode(console.encoding)


def format_interval(score: float, margin: float) -> str:
    return f"{max(0, score - margin):.1%} to {min(1, score + margin):.1%}"


def print_report(plan: SimulationConfig, board: Scoreboard) -> None:
    game = VARIANTS[plan.game]
    played = pluralise(board.games, "game")
    if board.interrupted:
        played = f"stopped after {board.games:,} of {pluralise(plan.games, 'game')}"
    title = f"{game.title}, {played}, seed {plan.seed}"
    console = start_report(title, plan.game, plan.rules, len(plan.seats))
    if not board.games:
        return
    console.print(_scores(plan, board, console))
    console.print(_facts(plan, board))
    if len(board.lengths) > 1:
        console.print()
        console.print(_histogram(board.lengths, game.game_type.length_unit, console))


def _scores(plan: SimulationConfig, board: Scoreboard, console: Console) -> Table:
    figures = ("Wins", "Score", "95% interval")
    table = Table(
        Column("Player", overflow="fold"),
        *(Column(title, justify="right", no_wrap=True) for title in figures),
        box=box.ROUNDED,  # which rich turns into ASCII where it must
        border_style="dim",
    )
    for player, name in enumerate(plan.bots or [f"Seat {n}" for n in range(plan.seat_count)]):
        score, margin = board.score(player), board.margin(player)
        table.add_row(
            encodable_text(console, name),
            f"{board.wins[player]:,}",
            Text(f"{score:.1%}", "bold"),
            format_interval(score, margin),
        )
    return table


def _facts(plan: SimulationConfig, board: Scoreboard) -> Table:
    game = VARIANTS[plan.game]
    facts = Table.grid(Column(style="bold"), Column(), padding=(0, 2))
    facts.add_row("Draws", f"{board.draws:,} ({board.draws / board.games:.1%})")
    if game.game_type.has_wars:
        note = ", drawn and left out of the means" if board.endless else ""
        facts.add_row("Endless", f"{board.endless:,} ({board.endless / board.games:.1%}){note}")
    if board.starter_score is not None:
        facts.add_row("Starter's score", f"{board.starter_score:.1%}")
    if board.lengths:
        span = f"shortest {min(board.lengths):,}, longest {max(board.lengths):,}"
        facts.add_row(
            "Mean length", f"{board.mean_length:,.1f} {game.game_type.length_unit}s ({span})"
        )
    if board.lengths and game.game_type.has_wars:
        facts.add_row("Mean wars", f"{board.mean_wars:,.1f}")
    return facts


def _histogram(lengths: Counter[int], unit: str, console: Console) -> Table:
    table = Table(
        Column(f"{unit.title()}s", justify="right", no_wrap=True),
        Column("Games", justify="right", no_wrap=True),
        Column(),
        box=None,
        pad_edge=False,
    )
    bars = _bars(lengths)
    tallest, width = max(bars.values()), max(console.width - 30, 5)
    for label, games in bars.items():
        bar: RenderableType = Bar(tallest, 0, games, width=width, color="green")
        if console.options.ascii_only:
            bar = Text("#" * round(width * games / tallest), "green")
        table.add_row(label, f"{games:,}", bar)
    return table


def _bars(lengths: Counter[int]) -> dict[str, int]:
    """How many games fall in each of a few round-numbered ranges of length."""
    ordered = sorted(lengths)
    so_far = zip(ordered, accumulate(lengths[length] for length in ordered), strict=True)
    bulk = (1 - TAIL) * lengths.total()
    low, high = ordered[0], next(length for length, games in so_far if games >= bulk)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high // step - low // step < MOST_BARS)
    starts = range(low // step * step, high + 1, step)
    bars = {}
    for start in starts:
        label = f"{start:,}-{start + step - 1:,}" if step > 1 else f"{start:,}"
        bars[label] = sum(lengths[length] for length in range(start, start + step))
    if rest := lengths.total() - sum(bars.values()):
        bars[f"{starts[-1] + step:,}+"] = rest
    return bars
