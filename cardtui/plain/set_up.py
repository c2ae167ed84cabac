"""Choosing seats and house rules, a line at a time."""

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.words import as_sentence, clean_name
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.bots import LEVELS
from cardtui.plain.console import Console
from cardtui.players import is_bot_file
from cardtui.session import reports
from cardtui.setup import Setup

HELP = (
    "To change the seats, type like this: vs expert, human:Ana.",
    "To change a rule, type its name and value, like this: NAME=VALUE.",
    "Also: preset, save NAME, forget NAME, show, play, menu.",
)


def set_up(console: Console, setup: Setup) -> Setup:
    """Change a set-up until the person says play."""
    _show(console, setup)
    while (typed := console.ask("Change what, or play?")).lower() not in ("play", ""):
        try:
            setup = _obey(console, setup, typed)
        except InputError as error:
            console.say(as_sentence(error))
    return setup


def _show(console: Console, setup: Setup) -> None:
    game = GAMES[setup.game]
    console.say(f"{game.title}, {reports.setup_summary(setup)}.")
    if not game.is_war:
        console.say(*(f"Level {name}: {level.blurb}" for name, level in LEVELS.items()))
    console.say(*reports.house_rule_lines(setup.rules), *HELP)


def _obey(console: Console, setup: Setup, typed: str) -> Setup:
    settings = console.sitting.settings
    word, _, rest = typed.replace("=", " ", 1).partition(" ")
    match word.lower():
        case "show" | "help" | "?":
            _show(console, setup)
            return setup
        case "save" | "forget":
            console.say(_keep_or_forget(console, setup, word.lower(), clean_name(rest)))
            return setup
        case "preset":
            changed = Setup(setup.game)
        case "vs":
            changed = structs.replace(setup, vs=_players(rest))
        case _:
            rule = setup.rules.rule(word)
            value = rule.read(rest.strip("= "))
            changed = structs.replace(setup, changes={**setup.changes, rule.name: value})
    changed.check(settings.values.name)
    settings.remember(changed)
    console.say(f"Now {reports.setup_summary(changed)}.")
    return changed


def _players(typed: str) -> tuple[str, ...]:
    players = tuple(player.strip() for player in typed.split(","))
    if any(map(is_bot_file, players)):
        raise InputError("a bot is only loaded from the command line, with cardtui play --vs")
    return players


def _keep_or_forget(console: Console, setup: Setup, word: str, name: str) -> str:
    settings = console.sitting.settings
    if word == "save" and name:
        settings.save_as(name, setup)
        return f"{name} is on the menu now."
    if word == "forget" and name in settings.values.saved:
        settings.discard(name)
        return f"{name} is forgotten."
    return "Give a name to save it under." if word == "save" else "No set-up has that name."
