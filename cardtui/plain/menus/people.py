"""Who is playing, in lines."""

from cardtui.app import people
from cardtui.app.state import Club
from cardtui.core.errors import InputError
from cardtui.core.text import YOU, listed, quoted
from cardtui.plain.console import Console
from cardtui.storage.people import Person


def who(console: Console) -> None:
    """Pick a person by name or number. A name that nobody has adds one."""
    club = console.club
    numbered = {str(number): it for number, it in enumerate(people.everyone(club), start=1)}
    for number, person in numbered.items():
        now = ", playing now" if person.key == club.person.key else ""
        console.say(f"{number}, {person.name}: the {club.people.face_of(person)}{now}.")
    console.say("A new name adds someone. Also: rename NAME, or remove NAME if they have no games.")
    typed = console.ask("Who's playing? Type a number or a name.")
    word, _, rest = typed.partition(" ")
    if word.lower() in ("", "help", "?"):
        return
    if word.lower() == "remove":
        console.say(people.remove(club, _known(club, numbered, rest).name))
    elif word.lower() == "rename":
        _rename(console, _known(club, numbered, rest).name)
    elif typed.isdecimal() or people.find(club, typed):
        people.pick(club, _known(club, numbered, typed).name)
    else:
        _add(console, people.new_name(club, typed))


def _add(console: Console, name: str) -> None:
    club = console.club
    console.say(f"{name} is new. Type menu if that was a slip.")
    if club.person.name == YOU and _takes_over(console, name):
        console.say(people.rename(club, YOU, name))
        face(console)
    else:
        club.people.add(name, _face(console, club.people.spare_face))
        people.pick(club, name)


def _rename(console: Console, old: str) -> None:
    if typed := console.ask(f"What name in place of {old}?"):
        owner = people.find(console.club, typed) if old == YOU else None
        merges = owner is not None and _takes_over(console, owner.name)
        name = owner.name if owner else typed
        console.say(people.rename(console.club, old, name, merges) or "That is their name.")


def _takes_over(console: Console, name: str) -> bool:
    question = people.takeover_question(console.club, name)
    return bool(question) and console.confirm(question)


def _known(club: Club, numbered: dict[str, Person], typed: str) -> Person:
    if (person := numbered.get(typed.strip()) or people.find(club, typed)) is None:
        raise InputError(f"{quoted(typed)} is not in the list.")
    return person


def name(console: Console) -> None:
    said = people.take_name(console.club, console.ask("What is your name?"))
    console.say(*([f"{said} To add someone else, type who."] if said else []))


def face(console: Console) -> None:
    club = console.club
    chosen = _face(console, club.people.face_of(club.person))
    with club.people.editing(club.person.name) as person:
        person.face = chosen
    console.say(f"You are the {chosen}.")


def _face(console: Console, usual: str) -> str:
    faces = {face: face for face in people.free_faces(console.club, usual)}
    prompt = f"Which animal? {listed(list(faces), 'or').capitalize()}. Enter for the {usual}."
    return console.choose(prompt, {"": usual} | faces)
