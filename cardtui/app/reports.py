"""The statistics and the rules as rows and sentences, for any kind of screen."""

from collections.abc import Sequence

from msgspec import structs

from cardtui.app.skill import Skill, skills_of
from cardtui.app.state import Club
from cardtui.app.stats import Row, Stats, count_up
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.text import counted, listed
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.registry import GAMES
from cardtui.session.lobby.game_config import Lineup, opponents
from cardtui.storage.game_store import Entry
from cardtui.storage.people import Person

STATS_COLUMNS = ("Game", "Against", "Played", "Won", "Drawn", "Lost", "Streak", "Best", "Hits")


def stats_of(club: Club, person: Person | None = None) -> tuple[Stats, dict[str, Skill], list[str]]:
    """One person's totals and skill, or everyone's, and a sentence for each file left out."""
    entries, problems = club.history.listing()
    games: list[Entry] = []
    names: set[str] = set()  # that person's in those games: more than one, if they have given none
    for game_id, game in reversed(entries):
        seat, seats = person and club.people.seat_of(person, game), club.people.present_seats(game)
        if person is None or seat is not None:
            games.append(Entry(game_id, structs.replace(game, seats=seats)))
            names.add(seats[seat or 0].name)
    stats, skills = count_up(it.heading for it in games), skills_of(club.history, games)
    if person:
        stats.rows = [row for row in stats.rows if row.name in names]
        skills = {name: skill for name, skill in skills.items() if name in names}
    return stats, skills, problems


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


def skill_in_words(score: int | None) -> str:
    if score is None:
        return "Skill shows after a few games of Go Fish without help."
    return f"Skill {score}, where guessing is 0 and the expert is 100."


def skill_lines(skill: Skill) -> list[str]:
    lines = [f"{skill.name}: {skill_in_words(skill.score)}"]
    return lines + [f"Beaten at {game}: {listed(won)}." for game, won in skill.beaten.items()]


def lineup_summary(lineup: Lineup) -> str:
    """Such as "against expert (Hoot the owl), with 2 house rules"."""
    changed = len(lineup.departures)
    against = opponents(lineup.seats())
    if lineup.vs == (against,) and (level := LEVELS.get(against)):
        against += f" ({level.name} the {level.animal})"
    return f"against {against}" + (f", with {counted(changed, 'house rule')}" if changed else "")


def house_rule_lines(rules: HouseRules, are_common: Sequence[bool] = (True, False)) -> list[str]:
    """Each rule as it stands, what it is about, and the values that it takes."""
    table = [rule for kind in are_common for rule in rules.TABLE if rule.is_common == kind]
    return [f"{it.name}={getattr(rules, it.field)}. {it.help} Use {_choices(it)}." for it in table]


def _choices(rule: Rule) -> str:
    """A value has its words beside it, unless they only repeat it."""
    if isinstance(rule.values, range):
        return rule.choices
    named = ((str(value), rule.in_words(value)) for value in rule.values)
    return listed([it if it in words.split() else f"{it} ({words})" for it, words in named], "or")
