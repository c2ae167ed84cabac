"""Plain mode's prompts for choosing who is playing, and for changing a person's name or face."""

from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.text import YOU, join_words, quoted
from cardtui.plain.console import Console
from cardtui.storage.people import Person


def choose_person(console: Console) -> None:
    """List this computer's people, and let the user choose, add, rename or remove a person."""
    app_state = console.app_state
    people_by_number: dict[str, Person] = {}
    for number, person in enumerate(people.list_people(app_state), start=1):
        people_by_number[str(number)] = person
        playing_note = ", playing now" if person.key == app_state.current_person.key else ""
        face = app_state.people.face_of(person)
        console.say(f"{number}, {person.name}: the {face}{playing_note}.")

    console.say("Type a new name to add someone. You can also type rename NAME or remove NAME.")
    answer = console.ask("Who's playing? Type a number or a name, or press Enter to go back.")
    first_word, _, argument = answer.partition(" ")
    command = first_word.lower()

    if not command:
        return
    if command in ("help", "?"):
        choose_person(console)
    elif command == "remove":
        person = _look_up_person(app_state, people_by_number, argument)
        console.say(people.remove(app_state, person.name))
    elif command == "rename":
        person = _look_up_person(app_state, people_by_number, argument)
        _rename_person(console, person.name)
    elif answer.isdecimal() or people.find_person(app_state, answer):
        person = _look_up_person(app_state, people_by_number, answer)
        people.set_current_person(app_state, person.name)
    else:
        _add_person(console, people.validate_new_name(app_state, answer))


def _look_up_person(app_state: AppState, people_by_number: dict[str, Person], text: str) -> Person:
    """Return the person whom a typed number or name means, or raise `InputError`."""
    person = people_by_number.get(text.strip()) or people.find_person(app_state, text)
    if person is None:
        raise InputError(f"{quoted(text)} is not in the list.")
    return person


def _add_person(console: Console, name: str) -> None:
    """Add a person and make them the current person.

    If the user has been playing as "You", first offer to give those games to the new person.
    """
    app_state = console.app_state
    console.say(f"Adding {name}. Type menu to cancel.")
    if app_state.current_person.name == YOU and _confirm_takeover(console, name):
        console.say(people.rename(app_state, YOU, name))
        choose_face(console)
    else:
        face = _ask_face(console, app_state.people.least_used_face)
        app_state.people.add(name, face)
        people.set_current_person(app_state, name)


def _rename_person(console: Console, old_name: str) -> None:
    """Ask for a person's new name, and rename them.

    Renaming "You" to an existing person's name offers to give the games of "You" to that person.
    """
    app_state = console.app_state
    new_name = console.ask(f"What is the new name for {old_name}?")
    if not new_name:
        return

    allow_merge = False
    existing_person = people.find_person(app_state, new_name) if old_name == YOU else None
    if existing_person:
        new_name = existing_person.name
        allow_merge = _confirm_takeover(console, new_name)

    message = people.rename(app_state, old_name, new_name, allow_merge)
    console.say(message or "The name has not changed.")


def _confirm_takeover(console: Console, name: str) -> bool:
    """Ask whether to move the games played as "You" to the named person, and return the answer.

    If there are no such games, return False without asking.
    """
    question = people.takeover_question(console.app_state, name)
    if not question:
        return False
    return console.confirm(question)


def ask_name(console: Console) -> None:
    """Ask the user's name, and either rename the current person or switch to the person named."""
    name = console.ask("What is your name?")
    if message := people.set_own_name(console.app_state, name):
        console.say(f"{message} To add someone else, type who.")


def choose_face(console: Console) -> None:
    """Let the current person choose an animal face, and save the choice."""
    app_state = console.app_state
    face = _ask_face(console, app_state.people.face_of(app_state.current_person))
    with app_state.people.editing(app_state.current_person.name) as person:
        person.face = face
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
