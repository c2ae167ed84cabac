"""Choosing seats and house rules, a line at a time."""

from cardtui.app import people, reports
from cardtui.app.config_editor import ConfigEditor
from cardtui.core.errors import InputError
from cardtui.core.text import YOU, capitalise_first, clean_name, join_words
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.plain.console import Console
from cardtui.session.lobby.game_config import COMPUTER

CHARACTERS = {level.name.lower(): name for name, level in LEVELS.items()}
WHO_HELP = "For the players, type like this: add Ana, add computer, remove 2, or name Ben for you."
HELP = (
    "To change a rule, type NAME=VALUE. For more rules, type more.",
    "Also: preset, save NAME, forget NAME, show, play, menu.",
)


def run_set_up(console: Console, editor: ConfigEditor) -> None:
    """Change a line-up until the person says play."""
    console.say(*_description(console, editor))
    while (typed := console.ask("Change what, or play?")).lower() not in ("play", ""):
        try:
            console.say(*_obey(console, editor, typed))
        except InputError as error:
            editor.revert()
            console.say(capitalise_first(error))


def _description(console: Console, editor: ConfigEditor) -> list[str]:
    app_state = console.app_state
    others = [
        it.name
        for it in people.list_people(app_state)
        if it.name not in (app_state.current_person.name, YOU)
    ]
    return [
        f"{editor.variant.title}, {reports.describe_config(editor.config)}.",
        WHO_HELP,
        *([f"People here: {join_words(others)}."] if others else []),
        *(
            f"Level {name}: {level.description}"
            for name, level in editor.variant.game_type.levels.items()
        ),
        *reports.rule_group_lines(editor.rules, is_common=True),
        *HELP,
    ]


def _obey(console: Console, editor: ConfigEditor, typed: str) -> list[str]:
    """Do what was typed, and return what to say about it."""
    word, _, rest = typed.replace("=", " ", 1).partition(" ")
    match word.lower():
        case "show" | "help" | "?":
            return _description(console, editor)
        case "more":
            return reports.rule_group_lines(editor.rules, is_common=False)
        case "save":
            return [editor.save_as(clean_name(rest))]
        case "forget":
            console.app_state.settings.delete_named_config(clean_name(rest))
            return [f"{clean_name(rest)} is forgotten."]
        case "name":
            editor.config.check(name := clean_name(rest) or YOU)  # Someone else may have it.
            people.set_own_name(console.app_state, name)
            return [f"You play as {name}."]
        case "preset":
            editor.reset()
        case "vs" | "add" | "remove" as order:
            level = (
                None
                if people.find_person(console.app_state, rest)
                else CHARACTERS.get(rest.strip().lower())
            )
            _change_seats(editor, order, level if level and order == "add" else rest.strip())
        case _:
            editor.set_rule(editor.rules.find_rule(word), rest.strip("= "))
    if editor.problem:
        raise InputError(editor.problem)
    return [f"Now {reports.describe_config(editor.config)}."]


def _change_seats(editor: ConfigEditor, order: str, who: str) -> None:
    if order == "vs":
        editor.set_opponents([player.strip() for player in who.split(",")])
    elif order == "remove":
        editor.remove(editor.find_player(who))
    elif who.lower() in ("", COMPUTER, *LEVELS):
        editor.add_computer(who or COMPUTER)
    else:
        editor.add_person(who.removeprefix("human:"))
