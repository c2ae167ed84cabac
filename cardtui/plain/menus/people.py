"""Who is playing, in lines."""

from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.text import YOU, join_words, quoted
from cardtui.plain.console import Console
from cardtui.storage.people import Person


def choose_person(console: Console) -> None:
    """Pick a person by name or number. A name that nobody has adds one."""
    app_state = console.app_state
    numbered = {str(number): it for number, it in enumerate(people.list_people(app_state), start=1)}
    for number, person in numbered.items():
        now = ", playing now" if person.key == app_state.current_person.key else ""
        console.say(f"{number}, {person.name}: the {app_state.people.face_of(person)}{now}.")
    console.say("A new name adds someone. Also: rename NAME, or remove NAME if they have no games.")
    typed = console.ask("Who's playing? Type a number or a name.")
    word, _, rest = typed.partition(" ")
    if word.lower() in ("", "help", "?"):
        return
    if word.lower() == "remove":
        console.say(people.remove(app_state, _known(app_state, numbered, rest).name))
    elif word.lower() == "rename":
        _rename(console, _known(app_state, numbered, rest).name)
    elif typed.isdecimal() or people.find_person(app_state, typed):
        people.set_current_person(app_state, _known(app_state, numbered, typed).name)
    else:
        _add(console, people.validate_new_name(app_state, typed))


def _add(console: Console, name: str) -> None:
    app_state = console.app_state
    console.say(f"{name} is new. Type menu if that was a slip.")
    if app_state.current_person.name == YOU and _takes_over(console, name):
        console.say(people.rename(app_state, YOU, name))
        choose_face(console)
    else:
        app_state.people.add(name, _face(console, app_state.people.least_used_face))
        people.set_current_person(app_state, name)


def _rename(console: Console, old: str) -> None:
    if typed := console.ask(f"What name in place of {old}?"):
        owner = people.find_person(console.app_state, typed) if old == YOU else None
        merges = owner is not None and _takes_over(console, owner.name)
        name = owner.name if owner else typed
        console.say(people.rename(console.app_state, old, name, merges) or "That is their name.")


def _takes_over(console: Console, name: str) -> bool:
    question = people.takeover_question(console.app_state, name)
    return bool(question) and console.confirm(question)


def _known(app_state: AppState, numbered: dict[str, Person], typed: str) -> Person:
    if (person := numbered.get(typed.strip()) or people.find_person(app_state, typed)) is None:
        raise InputError(f"{quoted(typed)} is not in the list.")
    return person


def ask_name(console: Console) -> None:
    said = people.set_own_name(console.app_state, console.ask("What is your name?"))
    console.say(*([f"{said} To add someone else, type who."] if said else []))


def choose_face(console: Console) -> None:
    app_state = console.app_state
    chosen = _face(console, app_state.people.face_of(app_state.current_person))
    with app_state.people.editing(app_state.current_person.name) as person:
        person.face = chosen
    console.say(f"You are the {chosen}.")


def _face(console: Console, usual: str) -> str:
    faces = {face: face for face in people.free_faces(console.app_state, usual)}
    prompt = f"Which animal? {join_words(list(faces), 'or').capitalize()}. Enter for the {usual}."
    return console.choose(prompt, {"": usual} | faces)
