"""Who is playing at this computer: picking, adding, renaming and removing a person."""

from cardtui.app.state import Club
from cardtui.core.errors import InputError
from cardtui.core.pictures import pictures
from cardtui.core.text import YOU, clean_name, counted
from cardtui.session.lobby.player import Player
from cardtui.storage.people import Person


def everyone(club: Club) -> list[Person]:
    """Those who are stored, joined by any whom only the games or the set-ups name so far."""
    club.people.reload()
    settings = club.settings.values
    lineups = [*settings.games.values(), *settings.saved.values()]
    seated = [Player.of(spec).name for lineup in lineups for spec in lineup.vs]
    names = [club.person.name, *club.history.names(), *filter(None, seated)]
    if set(names) == {YOU} and not club.people.stored:  # Alone, there is nothing to keep.
        return [club.person]
    if new := [name for name in names if club.people.called(name) not in club.people.stored]:
        club.people.enrol(new)
    return [person for person in club.people.stored if person.name != YOU or YOU in names]


def find(club: Club, typed: str) -> Person | None:
    return next((person for person in everyone(club) if person.is_called(clean_name(typed))), None)


def pick(club: Club, name: str) -> None:
    """It is this person's turn at the computer, in later runs too."""
    club.people.enrol([club.person.name, name])
    club.settings.change("name", club.people.called(name).name)


def new_name(club: Club, typed: str) -> str:
    """The name as it would be kept, or an `InputError` if a new person cannot have it."""
    if not (name := clean_name(typed)) or name.casefold() == YOU.casefold():
        raise InputError("a person needs a name of their own.")
    if find(club, name):
        raise InputError(f"there is already someone called {name}.")
    return name


def free_faces(club: Club, usual: str) -> list[str]:
    """`usual`, and those that nobody has: a child who cannot read knows people by their faces."""
    taken = {person.face for person in everyone(club)}
    faces = list(pictures().faces)
    return faces if taken >= set(faces) else [it for it in faces if it == usual or it not in taken]


def takeover_question(club: Club, name: str) -> str:
    """What to ask before the games played as "You" become this person's. Nothing if none were."""
    you, entries = club.people.called(YOU), club.history.listing().entries
    count = sum(club.people.seat_of(you, game) is not None for _, game in entries)
    return f"Move {counted(count, 'game')} from {YOU} to {name}?" if count and name != YOU else ""


def rename(club: Club, old: str, typed: str, merges: bool = False) -> str:
    """They keep their games, or hand them to the name's owner if it `merges`. Says which name."""
    name, is_playing = clean_name(typed) or YOU, club.person.is_called(old)
    everyone(club)  # so that a name which only the games have is known to be taken
    club.people.rename(old, name, merges)
    if is_playing:
        club.settings.change("name", name)
    return "" if old == name else f"The games played as {old} are now under {name}."


def take_name(club: Club, typed: str) -> str:
    """Answer "What is your name?". Another person's name picks them, and any other renames."""
    if (known := find(club, typed)) and known.key != club.person.key:
        pick(club, known.name)
        return f"{known.name} is playing."
    return rename(club, club.person.name, typed)


def remove(club: Club, name: str) -> str:
    """Only someone added by mistake: a person with games would be found in them again."""
    others = [person for person in everyone(club) if not person.is_called(name)]
    if name in club.history.names():
        raise InputError(f"{name} has games in the history, and so stays.")
    if club.person.is_called(name):
        pick(club, others[0].name if others else YOU)
    club.people.remove(name)
    if find(club, name):
        raise InputError(f"{name} is needed for a seat, and so stays.")
    return f"{name} is removed."
