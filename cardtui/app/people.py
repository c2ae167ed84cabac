"""Who is playing at this computer: picking, adding, renaming and removing a person."""

from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.core.text import YOU, clean_name, pluralise
from cardtui.session.lobby.player import Player
from cardtui.storage.people import Person


def list_people(app_state: AppState) -> list[Person]:
    """Those who are stored, joined by any whom only the games or the set-ups name so far."""
    app_state.people.reload()
    settings = app_state.settings.values
    configs = [*settings.games.values(), *settings.saved.values()]
    seated = [Player.from_spec(spec).name for config in configs for spec in config.vs]
    names = [
        app_state.current_person.name,
        *app_state.game_store.player_names_in_games(),
        *filter(None, seated),
    ]
    if set(names) == {YOU} and not app_state.people.stored:  # Alone, there is nothing to keep.
        return [app_state.current_person]
    if new := [
        name for name in names if app_state.people.find_by_name(name) not in app_state.people.stored
    ]:
        app_state.people.ensure_stored(new)
    return [person for person in app_state.people.stored if person.name != YOU or YOU in names]


def find_person(app_state: AppState, typed: str) -> Person | None:
    return next(
        (person for person in list_people(app_state) if person.has_name(clean_name(typed))), None
    )


def set_current_person(app_state: AppState, name: str) -> None:
    """It is this person's turn at the computer, in later runs too."""
    app_state.people.ensure_stored([app_state.current_person.name, name])
    app_state.settings.change("name", app_state.people.find_by_name(name).name)


def validate_new_name(app_state: AppState, typed: str) -> str:
    """The name as it would be kept, or an `InputError` if a new person cannot have it."""
    if not (name := clean_name(typed)) or name.casefold() == YOU.casefold():
        raise InputError("a person needs a name of their own.")
    if find_person(app_state, name):
        raise InputError(f"there is already someone called {name}.")
    return name


def free_faces(app_state: AppState, usual: str) -> list[str]:
    """`usual`, and those that nobody has: a child who cannot read knows people by their faces."""
    taken = {person.face for person in list_people(app_state)}
    faces = list(load_pictures().faces)
    return faces if taken >= set(faces) else [it for it in faces if it == usual or it not in taken]


def takeover_question(app_state: AppState, name: str) -> str:
    """What to ask before the games played as "You" become this person's. Nothing if none were."""
    you, entries = app_state.people.find_by_name(YOU), app_state.game_store.list_games().entries
    count = sum(app_state.people.seat_of(you, game) is not None for _, game in entries)
    return f"Move {pluralise(count, 'game')} from {YOU} to {name}?" if count and name != YOU else ""


def rename(app_state: AppState, old: str, typed: str, merges: bool = False) -> str:
    """They keep their games, or hand them to the name's owner if it `merges`. Says which name."""
    name, is_playing = clean_name(typed) or YOU, app_state.current_person.has_name(old)
    list_people(app_state)  # so that a name which only the games have is known to be taken
    app_state.people.rename(old, name, merges)
    if is_playing:
        app_state.settings.change("name", name)
    return "" if old == name else f"The games played as {old} are now under {name}."


def set_own_name(app_state: AppState, typed: str) -> str:
    """Answer "What is your name?". Another person's name picks them, and any other renames."""
    if (known := find_person(app_state, typed)) and known.key != app_state.current_person.key:
        set_current_person(app_state, known.name)
        return f"{known.name} is playing."
    return rename(app_state, app_state.current_person.name, typed)


def remove(app_state: AppState, name: str) -> str:
    """Only someone added by mistake: a person with games would be found in them again."""
    others = [person for person in list_people(app_state) if not person.has_name(name)]
    if name in app_state.game_store.player_names_in_games():
        raise InputError(f"{name} has games in the history, and so stays.")
    if app_state.current_person.has_name(name):
        set_current_person(app_state, others[0].name if others else YOU)
    app_state.people.remove(name)
    if find_person(app_state, name):
        raise InputError(f"{name} is needed for a seat, and so stays.")
    return f"{name} is removed."
