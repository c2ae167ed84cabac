"""Who is playing, in lines."""

from cardtui.club import people
from cardtui.core.words import YOU, listed
from cardtui.pictures import pictures
from cardtui.plain.console import Console


def who(console: Console) -> None:
    """Pick a person by name or number. A name that nobody has adds one."""
    club = console.club
    numbered = {str(number): it for number, it in enumerate(people.everyone(club), start=1)}
    for number, person in numbered.items():
        now = ", playing now" if person.key == club.person.key else ""
        console.say(f"{number}, {person.name}: the {person.face}{now}.")
    typed = console.ask("Who's playing? Type a number or a name; a new name adds someone.")
    if typed.lower() in ("", "help", "?"):
        return
    if known := numbered.get(typed) or people.find(club, typed):
        name = known.name
    elif typed.isdecimal():
        console.say("Nobody has that number.")
        return
    else:
        club.people.add(
            name := people.new_name(club, typed), _face(console, club.people.spare_face)
        )
    people.pick(club, name)
    console.say(f"{name} {'are' if name == YOU else 'is'} playing.")


def name(console: Console) -> None:
    said = people.take_name(console.club, console.ask("What is your name?"))
    console.say(*([f"{said} To add someone else, type who."] if said else []))


def face(console: Console) -> None:
    club = console.club
    chosen = _face(console, club.people.face_of(club.person))
    with club.people.editing(club.person.name) as person:
        person.face = chosen


def _face(console: Console, usual: str) -> str:
    faces = {face: face for face in pictures().faces}
    prompt = f"Which animal? {listed(list(faces), 'or').capitalize()}. Enter for the {usual}."
    return console.choose(prompt, {"": usual} | faces)
