"""Choosing seats and house rules, a line at a time."""

from msgspec import structs

from cardtui.club import reports
from cardtui.core.errors import InputError
from cardtui.core.words import as_sentence, clean_name
from cardtui.games.catalog import GAMES, LEVELS
from cardtui.plain.console import Console
from cardtui.table.bots import is_bot_file
from cardtui.table.lineup import Lineup

HELP = (
    "To change the seats, type like this: vs expert, human:Ana.",
    "To change a rule, type its name and value, like this: NAME=VALUE.",
    "Also: preset, save NAME, forget NAME, show, play, menu.",
)


def set_up(console: Console, lineup: Lineup) -> Lineup:
    """Change a set-up until the person says play."""
    _show(console, lineup)
    while (typed := console.ask("Change what, or play?")).lower() not in ("play", ""):
        try:
            lineup = _obey(console, lineup, typed)
        except InputError as error:
            console.say(as_sentence(error))
    return lineup


def _show(console: Console, lineup: Lineup) -> None:
    game = GAMES[lineup.game]
    console.say(f"{game.title}, {reports.lineup_summary(lineup)}.")
    if not game.is_war:
        console.say(*(f"Level {name}: {level.blurb}" for name, level in LEVELS.items()))
    console.say(*reports.house_rule_lines(lineup.rules), *HELP)


def _obey(console: Console, lineup: Lineup, typed: str) -> Lineup:
    settings = console.sitting.settings
    word, _, rest = typed.replace("=", " ", 1).partition(" ")
    match word.lower():
        case "show" | "help" | "?":
            _show(console, lineup)
            return lineup
        case "save" | "forget":
            console.say(_keep_or_forget(console, lineup, word.lower(), clean_name(rest)))
            return lineup
        case "preset":
            changed = Lineup(lineup.game)
        case "vs":
            changed = structs.replace(lineup, vs=_players(rest))
        case _:
            rule = lineup.rules.rule(word)
            value = rule.read(rest.strip("= "))
            changed = structs.replace(lineup, changes={**lineup.changes, rule.name: value})
    changed.check(settings.values.name)
    settings.remember(changed)
    console.say(f"Now {reports.lineup_summary(changed)}.")
    return changed


def _players(typed: str) -> tuple[str, ...]:
    players = tuple(player.strip() for player in typed.split(","))
    if any(map(is_bot_file, players)):
        raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
    return players


def _keep_or_forget(console: Console, lineup: Lineup, word: str, name: str) -> str:
    settings = console.sitting.settings
    if word == "save" and name:
        settings.save_as(name, lineup)
        return f"{name} is on the menu now."
    if word == "forget" and name in settings.values.saved:
        settings.discard(name)
        return f"{name} is forgotten."
    return "Give a name to save it under." if word == "save" else "No set-up has that name."
