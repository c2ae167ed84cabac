"""Plain mode's set-up prompt, where the user chooses a game's players and house rules."""

from cardtui.app import people, reports
from cardtui.app.config_editor import ConfigEditor
from cardtui.core.engine import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.text import YOU, capitalise_first, clean_name, join_words
from cardtui.games.base.levels import CHARACTERS
from cardtui.plain.console import Console
from cardtui.session.lobby.seats import COMPUTER, LEVEL_BY_CHARACTER

PLAYERS_HELP = (
    "To add a player, type add Ana or add computer. To remove the second player, type remove 2. "
    "To change your own name, type name Ben."
)
COMMANDS_HELP = (
    "To change a rule, type NAME=VALUE. For more rules, type more.",
    "To go back to the usual rules, type preset. To list this set-up again, type show.",
    "To keep this set-up on the menu, type save NAME. To take it off, type forget NAME.",
)


def run_set_up(console: Console, editor: ConfigEditor) -> None:
    """Let the user edit a game config, until they type "play" or press Enter.

    A change that would make the game impossible to deal is explained and undone.
    """
    console.say(*_describe_set_up(console, editor))
    while True:
        text = console.ask("Type a change, or type play to start.")
        if text.lower() in ("play", ""):
            return
        try:
            console.say(*_run_command(console, editor, text))
        except InputError as error:
            editor.revert()
            console.say(capitalise_first(error))


def _describe_set_up(console: Console, editor: ConfigEditor) -> list[str]:
    """Return lines giving the current game config, the possible opponents and the commands."""
    app_state = console.app_state
    other_names = [
        person.name
        for person in people.list_people(app_state)
        if person.name not in (app_state.current_person.name, YOU)
    ]

    lines = [f"{editor.variant.title}, {reports.describe_config(editor.config)}.", PLAYERS_HELP]
    if other_names:
        lines.append(f"People you can add: {join_words(other_names)}.")
    game_type = editor.variant.game_type
    for level_name in game_type.levels:
        lines.append(f"Level {level_name}: {game_type.describe_level(level_name)}")
    lines += reports.rule_group_lines(editor.rules, is_common=True)
    lines += COMMANDS_HELP
    return lines


def _run_command(console: Console, editor: ConfigEditor, text: str) -> list[str]:
    """Run one line typed at the set-up prompt and return the reply, or raise `InputError`."""
    app_state = console.app_state
    first_word, _, argument = text.replace("=", " ", 1).partition(" ")
    command = first_word.lower()

    match command:
        case "show" | "help" | "?":
            return _describe_set_up(console, editor)
        case "more":
            return reports.rule_group_lines(editor.rules, is_common=False)
        case "save":
            return [editor.save_as(clean_name(argument))]
        case "forget":
            config_name = clean_name(argument)
            app_state.settings.delete_named_config(config_name)
            return [f"{config_name} is no longer saved."]
        case "name":
            people.give_own_name(app_state, argument, editor.config.people_names)
            return [f"You play as {app_state.current_person.name}."]
        case "preset":
            editor.reset()
        case "vs" | "add" | "remove":
            _change_players(console, editor, command, argument)
        case _:
            editor.set_rule(editor.rules.find_rule(first_word), argument.strip("= "))

    if editor.problem:
        raise InputError(editor.problem)
    return [f"You now play {reports.describe_config(editor.config)}."]


def _change_players(console: Console, editor: ConfigEditor, command: str, argument: str) -> None:
    """Run the set-up command "vs", "add" or "remove".

    "add" takes a person, a level, or a computer character's name such as Hoot. If a person and a
    character have the same name, the person is added.
    """
    is_known_person = people.find_person(console.app_state, argument) is not None
    name = argument.strip()

    if command == "vs":
        editor.set_opponents([spec.strip() for spec in name.split(",")])
    elif command == "remove":
        editor.remove(editor.find_player(name))
    elif name.lower() in LEVEL_BY_CHARACTER and not is_known_person:
        editor.add_computer(name)
    elif name.lower() in ("", COMPUTER, *CHARACTERS):
        editor.add_computer(name or COMPUTER)
    else:
        editor.add_person(Seat(clean_name(name.removeprefix("human:")), HUMAN))
