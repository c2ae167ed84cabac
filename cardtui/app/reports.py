"""Statistics, game configs and house rules, put into rows and sentences for any front end."""

from collections.abc import Iterable, Iterator

from cardtui.app.skill import Skill, compute_skills
from cardtui.app.state import AppState
from cardtui.app.stats import Stats, StatsRow, compute_stats
from cardtui.core.house_rules import HouseRules, Rule
from cardtui.core.text import join_words, pluralise
from cardtui.games.base.levels import CHARACTERS
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.people.person import Person

STATS_COLUMNS = ("Game", "Against", "Played", "Won", "Drawn", "Lost", "Streak", "Best", "Hits")
CATEGORY_SUFFIXES = {"regular": "", "assisted": ", assisted", "stacked": ", on stacked deals"}
# The most people whose games are reviewed for one listing of the statistics.
MAX_PEOPLE_TO_REVIEW = 6


def collect_stats(
    app_state: AppState, person: Person | None = None
) -> tuple[Stats, list[Skill], list[str]]:
    """Return the statistics, each person's skill, and a message for each unreadable file.

    If `person` is given, the statistics and the skill cover that person only.
    """
    stored_games, problems = app_state.game_store.list_games()
    games = stored_games[::-1]
    stats = compute_stats((game.header for game in games), app_state.people, person)
    skill_by_id = compute_skills(app_state.game_store, games)
    skills = [skill for id_, skill in skill_by_id.items() if not person or id_ in person.all_ids]
    return stats, skills, problems


def stats_group_title(row: StatsRow) -> str:
    """Return the title under which a row of statistics is listed, such as "Ana, assisted"."""
    return row.name + CATEGORY_SUFFIXES[row.kind]


def stats_cells(row: StatsRow) -> tuple[str, ...]:
    """Return a row of statistics as table cells, in the order of `STATS_COLUMNS`."""
    figures = (row.played, row.won, row.drawn, row.lost, row.streak, row.best_streak)
    hits = "-" if row.hit_share is None else f"{row.hit_share:.0%}"
    return row.game, row.opponent_names, *map(str, figures), hits


def describe_best_figures(row: StatsRow) -> str:
    """Return a sentence with a statistics row's longest game and, for War, its biggest pot."""
    game_type = VARIANTS[row.game].game_type
    pot = f", biggest pot {row.biggest_pot} cards" if game_type.has_wars else ""
    return f"Longest game {pluralise(row.longest, game_type.length_unit)}{pot}."


def describe_skill(score: int | None) -> str:
    """Return a sentence that explains a skill score, or why there is no score yet."""
    if score is None:
        return "Finish a few unassisted games of Go Fish to get a skill score."
    return f"Skill {score}, where guessing is 0 and the expert is 100."


def skill_paragraphs(skills: Iterable[Skill]) -> Iterator[list[str]]:
    """Yield lines for each person, giving their skill score and the levels that they have beaten.

    Games that were copied here have to be reviewed first. That is done for only a few people at a
    time, so that a class's statistics do not keep the teacher waiting.
    """
    reviewed_count = 0
    for skill in skills:
        needs_reviews = skill.needs_reviews
        if needs_reviews:
            reviewed_count += 1

        if needs_reviews and reviewed_count > MAX_PEOPLE_TO_REVIEW:
            summary = "Skill is not worked out yet. Run stats with --name to get it."
        else:
            summary = describe_skill(skill.score)

        lines = [f"{skill.name}: {summary}"]
        for variant_name, levels in skill.beaten.items():
            characters = [CHARACTERS[level].name for level in levels]
            lines.append(f"Beaten at {variant_name}: {join_words(characters)}.")
        yield lines


def describe_config(config: GameConfig) -> str:
    """Return a game config in words, such as "against Hoot the owl (expert), with 1 house rule"."""
    override_count = len(config.rule_overrides)

    opponents = []
    for requested, seat in zip(config.opponent_seats, config.seats()[1:], strict=True):
        if seat.is_human:
            opponents.append(requested.name or "someone else")
        elif seat.player in CHARACTERS:
            opponents.append(f"{seat.name} the {seat.face} ({seat.player})")
        else:
            opponents.append(f"{seat.name} the {seat.face}")

    text = f"against {join_words(opponents)}"
    if override_count:
        text += f", with {pluralise(override_count, 'house rule')}"
    return text


def house_rule_lines(rules: HouseRules) -> list[str]:
    """Return a line for every house rule, with the commonly changed rules first."""
    return rule_group_lines(rules, is_common=True) + rule_group_lines(rules, is_common=False)


def rule_group_lines(rules: HouseRules, is_common: bool) -> list[str]:
    """Return a line for each commonly changed house rule or, if not `is_common`, each other rule.

    A line gives the rule's current value, what the rule means, and the values that it accepts.
    """
    lines = []
    for rule in rules.DEFINITIONS:
        if rule.is_common == is_common:
            value = getattr(rules, rule.field_name)
            lines.append(f"{rule.name}={value}. {rule.help} Use {_describe_choices(rule)}.")
    return lines


def _describe_choices(rule: Rule) -> str:
    """Return the values that a house rule accepts, as text.

    Each value is followed by its label in brackets, unless the label contains the value as a word.
    """
    if isinstance(rule.values, range):
        return rule.choices_text

    choices = []
    for value in rule.values:
        label = rule.describe_value(value)
        if str(value) in label.split():
            choices.append(str(value))
        else:
            choices.append(f"{value} ({label})")
    return join_words(choices, "or")
