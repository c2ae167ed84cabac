"""The statistics and the rules as rows and sentences, for any kind of screen."""

from collections.abc import Sequence

from cardtui.club.club import Club
from cardtui.club.skill import Skill, skills_of
from cardtui.club.stats import Row, Stats, count_up
from cardtui.core.house_rules import HouseRules
from cardtui.core.words import counted, listed
from cardtui.games.catalog import GAMES
from cardtui.table.lineup import Lineup, opponents

STATS_COLUMNS = ("Game", "Against", "Played", "Won", "Drawn", "Lost", "Streak", "Best", "Hits")


def stats_of(club: Club) -> tuple[Stats, dict[str, Skill], list[str]]:
    """The totals, each person's skill, and a sentence for each file that had to be left out."""
    entries, problems = club.history.listing()
    entries.reverse()
    return count_up(it.heading for it in entries), skills_of(club.history, entries), problems


def stats_group(row: Row) -> str:
    """The heading over a person's rows of one kind."""
    apart = {"regular": "", "assisted": ", with help", "stacked": ", on stacked deals"}
    return row.name + apart[row.kind]


def stats_row(row: Row) -> tuple[str, ...]:
    figures = (row.played, row.won, row.drawn, row.lost, row.streak, row.best_streak)
    hits = "-" if row.hit_share is None else f"{row.hit_share:.0%}"
    return row.game, row.opponent, *map(str, figures), hits


def stats_records(row: Row) -> str:
    game = GAMES[row.game]
    pot = f", biggest pot {row.biggest_pot} cards" if game.family.has_wars else ""
    return f"Longest game {counted(row.longest, game.family.length_unit)}{pot}."


def skill_lines(skill: Skill) -> list[str]:
    shares = ", ".join(f"{share:.0%}" for share in skill.good_asks)
    lines = [f"{skill.name}: good asks in recent games, oldest first: {shares or 'none'}."]
    return lines + [f"Beaten at {game}: {listed(won)}." for game, won in skill.beaten.items()]


def lineup_summary(lineup: Lineup) -> str:
    """Such as "against expert, with 2 house rules"."""
    changed = len(lineup.departures)
    against = opponents(lineup.seats())
    return f"against {against}" + (f", with {counted(changed, 'house rule')}" if changed else "")


def house_rule_lines(rules: HouseRules, are_common: Sequence[bool] = (True, False)) -> list[str]:
    """Each rule as it stands, what it is about, and the values that it takes."""
    lines = []
    for rule in (it for kind in are_common for it in rules.TABLE if it.is_common == kind):
        glossed = [
            f"{value} ({words})" for value, words in zip(rule.values, rule.words, strict=False)
        ]
        choices = rule.choices if isinstance(rule.values, range) else listed(glossed, "or")
        lines.append(f"{rule.name}={getattr(rules, rule.field)}. {rule.help} Use {choices}.")
    return lines
