"""The statistics and the rules as rows and sentences, for any kind of screen."""

from collections.abc import Sequence

from msgspec import structs

from cardtui.app.skill import Skill, compute_skills
from cardtui.app.state import AppState
from cardtui.app.stats import Stats, StatsRow, compute_stats
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.text import join_words, pluralise
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig, describe_opponents
from cardtui.storage.game_store import StoredGame
from cardtui.storage.people import Person

STATS_COLUMNS = ("Game", "Against", "Played", "Won", "Drawn", "Lost", "Streak", "Best", "Hits")


def collect_stats(
    app_state: AppState, person: Person | None = None
) -> tuple[Stats, dict[str, Skill], list[str]]:
    """One person's totals and skill, or everyone's, and a sentence for each file left out."""
    entries, problems = app_state.game_store.list_games()
    games: list[StoredGame] = []
    names: set[str] = set()  # that person's in those games: more than one, if they have given none
    for game_id, game in reversed(entries):
        seat, seats = (
            person and app_state.people.seat_of(person, game),
            app_state.people.seats_with_current_names(game),
        )
        if person is None or seat is not None:
            games.append(StoredGame(game_id, structs.replace(game, seats=seats)))
            names.add(seats[seat or 0].name)
    stats, skills = (
        compute_stats(it.header for it in games),
        compute_skills(app_state.game_store, games),
    )
    if person:
        stats.rows = [row for row in stats.rows if row.name in names]
        skills = {name: skill for name, skill in skills.items() if name in names}
    return stats, skills, problems


def stats_group(row: StatsRow) -> str:
    """The heading over a person's rows of one kind."""
    apart = {"regular": "", "assisted": ", with help", "stacked": ", on stacked deals"}
    return row.name + apart[row.kind]


def stats_row(row: StatsRow) -> tuple[str, ...]:
    figures = (row.played, row.won, row.drawn, row.lost, row.streak, row.best_streak)
    hits = "-" if row.hit_share is None else f"{row.hit_share:.0%}"
    return row.game, row.opponent, *map(str, figures), hits


def describe_best_figures(row: StatsRow) -> str:
    game = VARIANTS[row.game]
    pot = f", biggest pot {row.biggest_pot} cards" if game.game_type.has_wars else ""
    return f"Longest game {pluralise(row.longest, game.game_type.length_unit)}{pot}."


def describe_skill(score: int | None) -> str:
    if score is None:
        return "Skill shows after a few games of Go Fish without help."
    return f"Skill {score}, where guessing is 0 and the expert is 100."


def skill_lines(skill: Skill) -> list[str]:
    lines = [f"{skill.name}: {describe_skill(skill.score)}"]
    return lines + [f"Beaten at {game}: {join_words(won)}." for game, won in skill.beaten.items()]


def describe_config(config: GameConfig) -> str:
    """Such as "against expert (Hoot the owl), with 2 house rules"."""
    changed = len(config.rule_overrides)
    against = describe_opponents(config.seats())
    if config.vs == (against,) and (level := LEVELS.get(against)):
        against += f" ({level.name} the {level.animal})"
    return f"against {against}" + (f", with {pluralise(changed, 'house rule')}" if changed else "")


def house_rule_lines(rules: HouseRules, are_common: Sequence[bool] = (True, False)) -> list[str]:
    """Each rule as it stands, what it is about, and the values that it takes."""
    table = [rule for kind in are_common for rule in rules.DEFINITIONS if rule.is_common == kind]
    return [
        f"{it.name}={getattr(rules, it.field_name)}. {it.help} Use {_choices(it)}." for it in table
    ]


def _choices(rule: Rule) -> str:
    """A value has its words beside it, unless they only repeat it."""
    if isinstance(rule.values, range):
        return rule.choices_text
    named = ((str(value), rule.describe_value(value)) for value in rule.values)
    return join_words(
        [it if it in words.split() else f"{it} ({words})" for it, words in named], "or"
    )
