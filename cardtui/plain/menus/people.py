"""Plain mode's prompts for choosing who is playing, and for naming and merging people."""

from collections.abc import Sequence

from cardtui.app import people
from cardtui.core.errors import InputError
from cardtui.core.names import match_name
from cardtui.core.text import YOU, join_words, pluralise, quoted
from cardtui.plain.console import Console
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.people.person import Person


def choose_person(console: Console) -> None:
    """List this computer's people, and let the user choose, add, rename, merge or remove one."""
    app_state = console.app_state
    listed = people.list_people(app_state)
    for number, person in enumerate(listed, start=1):
        playing_note = ", playing now" if person == app_state.current_person else ""
        console.say(f"{number}, {person.name}: the {person.face}{playing_note}.")

    console.say(
        "Type a new name to add someone. You can also type rename NAME, merge NAME or remove NAME."
    )
    answer = console.ask("Who's playing? Type a number or a name, or press Enter to go back.")
    first_word, _, argument = answer.partition(" ")
    command = first_word.lower()

    if not command:
        return
    if command in ("help", "?"):
        choose_person(console)
    elif command == "remove":
        console.say(people.remove(app_state, _look_up_person(listed, argument)))
    elif command == "rename":
        _rename_person(console, _look_up_person(listed, argument))
    elif command == "merge":
        _merge_person(console, listed, argument)
    elif answer.isdecimal() or people.find_person(app_state, answer):
        people.set_current_person(app_state, _look_up_person(listed, answer))
    else:
        _add_person(console, people.validate_new_name(app_state, answer))


def _look_up_person(listed: list[Person], text: str) -> Person:
    """Return the listed person whom a typed number or name means, or raise `InputError`."""
    for number, person in enumerate(listed, start=1):
        if text.strip() == str(number):
            return person
    matches = match_name(text, [person.name for person in listed])
    if len(matches) != 1:
        raise InputError(f"{quoted(text)} is not in the list.")
    return listed[matches[0]]


def _add_person(console: Console, name: str) -> None:
    """Add a person and make them the current person.

    If the user has been playing as "You", first ask whether the name is their own.
    """
    app_state = console.app_state
    current_person = app_state.current_person
    console.say(f"Adding {name}. Type menu to cancel.")

    game_count = people.count_games(app_state)[current_person.id]
    question = f"Move {pluralise(game_count, 'game')} from {YOU} to {name}?"
    if current_person.is_unnamed and game_count and console.confirm(question):
        console.say(people.rename(app_state, current_person, name))
        choose_face(console)
    else:
        face = _ask_face(console, people.suggested_face(app_state))
        people.set_current_person(app_state, people.add(app_state, name, face))


def _rename_person(console: Console, person: Person) -> None:
    """Ask for a person's new name, and rename them. Someone else's name offers a merge."""
    app_state = console.app_state
    new_name = console.ask(f"What is the new name for {person.name}?")
    if not new_name:
        return

    namesake = people.find_person(app_state, new_name)
    if namesake and namesake != person:
        console.say(f"There is already someone called {namesake.name}.")
        _confirm_and_merge(console, person, namesake)
    else:
        console.say(people.rename(app_state, person, new_name) or "The name has not changed.")


def _merge_person(console: Console, listed: list[Person], text: str) -> None:
    """Merge two listed people, after asking for confirmation.

    `text` is what follows "merge": either "Amy into Mia", or "Amy" alone. The user is then asked
    for the second person.
    """
    merged_name, _, kept_name = text.partition(" into ")
    merged = _look_up_person(listed, merged_name)
    if not kept_name:
        kept_name = console.ask(f"Merge {merged.name} into whom? Type a number or a name.")
    if kept_name:
        _confirm_and_merge(console, merged, _look_up_person(listed, kept_name))


def _confirm_and_merge(console: Console, merged: Person, kept: Person) -> None:
    """Say what merging two people will do, and merge them if the user agrees."""
    console.say(people.describe_merge(console.app_state, merged, kept))
    if console.confirm(people.merge_question(merged, kept)):
        console.say(people.merge(console.app_state, merged, kept))
    else:
        console.say("Nothing has changed.")


def ask_name_before_game(console: Console, config: GameConfig) -> None:
    """Ask the user's name if they have none, and a game with this config has other people in it."""
    if config.has_other_people:
        ask_name_if_unnamed(console, config.people_names)


def ask_name_if_unnamed(console: Console, opponent_names: Sequence[str] = ()) -> None:
    """Ask the user's name before a game with other people. Piped input is never asked."""
    app_state = console.app_state
    if console.is_interactive and app_state.local_people.needs_name:
        people.ask_own_name(
            app_state, lambda question: console.ask(f"{question}:"), console.say, opponent_names
        )


def ask_name(console: Console) -> None:
    """Ask the user's name, and either rename the current person or switch to the person named."""
    name = console.ask("What is your name?")
    if message := people.set_own_name(console.app_state, name):
        console.say(f"{message} To add someone else, type who.")


def choose_face(console: Console) -> None:
    """Let the current person choose an animal face, and save the choice."""
    app_state = console.app_state
    face = _ask_face(console, app_state.current_person.face)
    people.set_face(app_state, app_state.current_person, face)
    console.say(f"You are the {face}.")


def _ask_face(console: Console, default_face: str) -> str:
    """Return the user's choice among the available animal faces. Enter chooses `default_face`."""
    faces = people.free_faces(console.app_state, default_face)
    prompt = (
        f"Which animal do you want to be? Type {join_words(faces, 'or')}, "
        f"or press Enter for the {default_face}."
    )
    choices = {"": default_face} | {face: face for face in faces}
    return console.choose(prompt, choices)
