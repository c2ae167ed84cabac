"""Listing, choosing, renaming and removing the people who play at this computer."""

from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.pictures import load_pictures
from cardtui.core.text import YOU, clean_name, pluralise
from cardtui.session.lobby.player import Player
from cardtui.storage.people import Person


def list_people(app_state: AppState) -> list[Person]:
    """Return everyone who plays at this computer.

    Anyone who is so far named only in the settings or in a stored game is first added to
    people.json. The default person, "You", is listed only while that name is in use.
    """
    people = app_state.people
    people.reload()
    names = _names_in_use(app_state)

    if set(names) == {YOU} and not people.stored:
        # Nobody has given a name yet, so the only person is the placeholder "You", who is not worth
        # creating people.json for.
        return [app_state.current_person]

    new_names = [name for name in names if people.find_by_name(name) not in people.stored]
    if new_names:
        people.ensure_stored(new_names)
    return [person for person in people.stored if person.name != YOU or YOU in names]


def _names_in_use(app_state: AppState) -> list[str]:
    """Return the current person's name, and the names in stored games and saved game configs."""
    return [app_state.current_person.name, *_names_in_games_and_configs(app_state)]


def _names_in_games_and_configs(app_state: AppState) -> list[str]:
    """Return the players' names in the stored games and in the saved game configs."""
    names = list(app_state.game_store.player_names_in_games())

    settings = app_state.settings.values
    for config in (*settings.games.values(), *settings.saved.values()):
        for spec in config.vs:
            if name := Player.from_spec(spec).name:
                names.append(name)
    return names


def removable_names(app_state: AppState) -> set[str]:
    """Return the names of the stored people whom no stored game or saved game config needs."""
    needed = {name.casefold() for name in _names_in_games_and_configs(app_state)}
    names = {person.name for person in app_state.people.stored}
    return {name for name in names if name != YOU and name.casefold() not in needed}


def find_person(app_state: AppState, name: str) -> Person | None:
    """Return the person who has a name now, ignoring case, or None if nobody has the name."""
    for person in list_people(app_state):
        if person.has_name(clean_name(name)):
            return person
    return None


def set_current_person(app_state: AppState, name: str) -> None:
    """Make the named person the one who is playing, in this run of the program and later runs."""
    app_state.people.ensure_stored([app_state.current_person.name, name])
    app_state.settings.change("name", app_state.people.find_by_name(name).name)


def validate_new_name(app_state: AppState, raw_name: str) -> str:
    """Return a name as it would be stored, or raise `InputError` if a new person cannot have it."""
    name = clean_name(raw_name)
    if not name or name.casefold() == YOU.casefold():
        raise InputError("a person needs a name, and it cannot be You.")
    if find_person(app_state, name):
        raise InputError(f"there is already someone called {name}.")
    return name


def free_faces(app_state: AppState, default_face: str) -> list[str]:
    """Return the animal faces that a person may choose: `default_face` and every unused face.

    Faces are kept distinct because a child who cannot read tells people apart by them. Once every
    face is in use, all are offered.
    """
    used_faces = {person.face for person in list_people(app_state)}
    all_faces = list(load_pictures().faces)
    if used_faces.issuperset(all_faces):
        return all_faces
    return [face for face in all_faces if face == default_face or face not in used_faces]


def takeover_question(app_state: AppState, name: str) -> str:
    """Return the question to ask before moving the games played as "You" to the named person.

    Return "" if there are no games to move.
    """
    unnamed_person = app_state.people.find_by_name(YOU)
    game_count = 0
    for _, header in app_state.game_store.list_games().games:
        if app_state.people.seat_of(unnamed_person, header) is not None:
            game_count += 1

    if not game_count or name == YOU:
        return ""
    return f"Move {pluralise(game_count, 'game')} from {YOU} to {name}?"


def rename(app_state: AppState, old_name: str, new_name: str, allow_merge: bool = False) -> str:
    """Rename a person, who keeps their games. Return a confirmation, or "" if nothing changed.

    If someone else already has the new name, raise `InputError`, unless `allow_merge` is true.
    A merge makes the two people one person, who has the games of both.
    """
    new_name = clean_name(new_name) or YOU
    is_current_person = app_state.current_person.has_name(old_name)

    # `list_people` is called for its side effect: it adds to people.json any name that appears only
    # in past games. The rename then treats those names as taken.
    list_people(app_state)
    app_state.people.rename(old_name, new_name, allow_merge)
    if is_current_person:
        app_state.settings.change("name", new_name)

    if old_name == new_name:
        return ""
    return f"The games played as {old_name} are now under {new_name}."


def set_own_name(app_state: AppState, name: str) -> str:
    """Act on the user's answer to "What is your name?", and return a message about what changed.

    Another person's name switches to that person. Any other name renames the current person.
    """
    person = find_person(app_state, name)
    if person and person.key != app_state.current_person.key:
        set_current_person(app_state, person.name)
        return f"{person.name} is playing."
    return rename(app_state, app_state.current_person.name, name)


def remove(app_state: AppState, name: str) -> str:
    """Remove a person who was added by mistake, and return a confirmation message.

    Raise `InputError` if a stored game or a saved game config names the person, because
    `list_people` would find the name there and add the person again.
    """
    other_people = [person for person in list_people(app_state) if not person.has_name(name)]
    if name in app_state.game_store.player_names_in_games():
        raise InputError(f"{name} has saved games, so cannot be removed.")

    if app_state.current_person.has_name(name):
        set_current_person(app_state, other_people[0].name if other_people else YOU)
    app_state.people.remove(name)

    if find_person(app_state, name):
        raise InputError(f"{name} has a seat in a game's set-up, so cannot be removed.")
    return f"{name} is removed."
