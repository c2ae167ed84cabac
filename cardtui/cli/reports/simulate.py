"""The report that `cardtui simulate` prints: a table of scores and a histogram of game lengths.

The reports of `check` and `tournament` also use this module's console and text helpers.
"""

from collections import Counter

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

MAX_REPORT_WIDTH = 80
# The most bars in the histogram of game lengths, not counting the last bar for the longest games.
MAX_BARS = 14
# Up to this fraction of games, the longest, share the histogram's last bar. Otherwise a few very
# long games of War would squash all the other games into one or two bars.
TAIL_FRACTION = 0.01
# The terminal columns kept for the labels and counts beside the histogram's bars.
HISTOGRAM_LABELS_WIDTH = 30
MIN_BAR_WIDTH = 5


def plain_console() -> Console:
    """Return a rich console that prints names literally, with no markup, emoji or highlighting."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, MAX_REPORT_WIDTH)
    return console


def start_report(title: str, variant_name: str, rules: HouseRules, seat_count: int) -> Console:
    """Print a report's title and any changed house rules, and return the rich console used."""
    console = plain_console()
    console.print(title, style="bold")

    # `rule_options` returns "--rule" before each "NAME=VALUE". Keep only the "NAME=VALUE" items.
    rule_changes = rule_options(variant_name, rules, seat_count)[1::2]
    if rule_changes:
        console.print(f"House rules: {', '.join(rule_changes)}")
    return console


def encodable_text(console: Console, text: str) -> str:
    """Return text made printable, with "?" for each character that the console cannot encode."""
    return printable(text).encode(console.encoding, "replace").decode(console.encoding)


def format_interval(score: float, margin: float) -> str:
    """Return a score's confidence interval, such as "48.0% to 52.0%", kept within 0% to 100%."""
    return f"{max(0, score - margin):.1%} to {min(1, score + margin):.1%}"


def print_report(config: SimulationConfig, scoreboard: Scoreboard) -> None:
    """Print a simulation's scores, its summary figures and a histogram of its game lengths."""
    variant = VARIANTS[config.game]
    if scoreboard.interrupted:
        games_text = f"stopped after {scoreboard.games:,} of {pluralise(config.games, 'game')}"
    else:
        games_text = pluralise(scoreboard.games, "game")
    title = f"{variant.title}, {games_text}, seed {config.seed}"
    console = start_report(title, config.game, config.rules, len(config.seats))
    if not scoreboard.games:
        return

    console.print(_scores_table(config, scoreboard, console))
    console.print(_summary_table(config, scoreboard))
    if len(scoreboard.lengths) > 1:
        console.print()
        console.print(_histogram(scoreboard.lengths, variant.game_type.length_unit, console))


def _scores_table(config: SimulationConfig, scoreboard: Scoreboard, console: Console) -> Table:
    """Return a table of each player's wins, score and 95% confidence interval."""
    # rich draws the rounded box in ASCII if the console cannot show line-drawing characters.
    table = Table(Column("Player", overflow="fold"), box=box.ROUNDED, border_style="dim")
    for title in ("Wins", "Score", "95% interval"):
        table.add_column(title, justify="right", no_wrap=True)

    names = config.bots or [f"Seat {seat}" for seat in range(config.seat_count)]
    for player, name in enumerate(names):
        score = scoreboard.score(player)
        table.add_row(
            encodable_text(console, name),
            f"{scoreboard.wins[player]:,}",
            Text(f"{score:.1%}", "bold"),
            format_interval(score, scoreboard.margin(player)),
        )
    return table


def _summary_table(config: SimulationConfig, scoreboard: Scoreboard) -> Table:
    """Return a table of figures about all the simulated games, such as draws and mean length."""
    game_type = VARIANTS[config.game].game_type
    table = Table.grid(Column(style="bold"), Column(), padding=(0, 2))

    table.add_row("Draws", f"{scoreboard.draws:,} ({scoreboard.draws / scoreboard.games:.1%})")
    if game_type.has_wars:
        endless = f"{scoreboard.endless:,} ({scoreboard.endless / scoreboard.games:.1%})"
        if scoreboard.endless:
            endless += ", drawn and left out of the means"
        table.add_row("Endless", endless)
    if scoreboard.starter_score is not None:
        table.add_row("Starter's score", f"{scoreboard.starter_score:.1%}")

    if scoreboard.lengths:
        mean = f"{scoreboard.mean_length:,.1f} {game_type.length_unit}s"
        extremes = f"shortest {min(scoreboard.lengths):,}, longest {max(scoreboard.lengths):,}"
        table.add_row("Mean length", f"{mean} ({extremes})")
        if game_type.has_wars:
            table.add_row("Mean wars", f"{scoreboard.mean_wars:,.1f}")
    return table


def _histogram(games_by_length: Counter[int], length_unit: str, console: Console) -> Table:
    """Return a histogram of game lengths, as a table with a horizontal bar in each row."""
    table = Table(
        Column(f"{length_unit.title()}s", justify="right", no_wrap=True),
        Column("Games", justify="right", no_wrap=True),
        Column(),
        box=None,
        pad_edge=False,
    )
    games_by_bin = _group_into_bins(games_by_length)
    largest_count = max(games_by_bin.values())
    bar_width = max(console.width - HISTOGRAM_LABELS_WIDTH, MIN_BAR_WIDTH)

    for label, game_count in games_by_bin.items():
        bar: RenderableType
        if console.options.ascii_only:
            bar = Text("#" * round(bar_width * game_count / largest_count), "green")
        else:
            bar = Bar(size=largest_count, begin=0, end=game_count, width=bar_width, color="green")
        table.add_row(label, f"{game_count:,}", bar)
    return table


def _group_into_bins(games_by_length: Counter[int]) -> dict[str, int]:
    """Return the number of games in each of a few ranges of length, by label, such as "10-19"."""
    shortest = min(games_by_length)
    longest = _longest_before_tail(games_by_length)
    bin_size = _choose_bin_size(shortest, longest)
    bin_starts = range(shortest // bin_size * bin_size, longest + 1, bin_size)

    games_by_bin = {}
    for start in bin_starts:
        lengths = range(start, start + bin_size)
        label = f"{start:,}-{lengths[-1]:,}" if bin_size > 1 else f"{start:,}"
        games_by_bin[label] = sum(games_by_length[length] for length in lengths)

    tail_count = games_by_length.total() - sum(games_by_bin.values())
    if tail_count:
        games_by_bin[f"{bin_starts[-1] + bin_size:,}+"] = tail_count
    return games_by_bin


def _longest_before_tail(games_by_length: Counter[int]) -> int:
    """Return the smallest game length that no more than `TAIL_FRACTION` of the games exceed."""
    games_needed = (1 - TAIL_FRACTION) * games_by_length.total()
    games_so_far = 0
    for length in sorted(games_by_length):
        games_so_far += games_by_length[length]
        if games_so_far >= games_needed:
            break
    return length


def _choose_bin_size(shortest: int, longest: int) -> int:
    """Return the smallest round bin size (1, 2, 5, 10, ...) that gives at most `MAX_BARS` bins."""
    power_of_ten = 1
    while True:
        for size in (power_of_ten, 2 * power_of_ten, 5 * power_of_ten):
            bin_count = longest // size - shortest // size + 1
            if bin_count <= MAX_BARS:
                return size
        power_of_ten *= 10
