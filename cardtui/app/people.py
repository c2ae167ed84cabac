"""Listing, choosing, adding, renaming, merging and removing this computer's people."""

from collections import Counter
from collections.abc import Callable, Sequence

from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.names import is_same_name, match_name
from cardtui.core.pictures import load_pictures
from cardtui.core.text import YOU, capitalise_first, clean_name, pluralise
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.seats import free_face
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person, new_person_id

# The question for a user who has no name, and is about to play with other people.
OWN_NAME_QUESTION = "Your own name (Enter alone: your animal)"


def list_people(app_state: AppState) -> list[Person]:
    """Return everyone who plays at this computer.

    Anyone who is so far named only in a stored game or a saved game config is first added to
    people.json. The default person, "You", is listed only if they are playing or have games.
    """
    app_state.refresh()
    game_counts = count_games(app_state)
    for name in _names_in_configs(app_state):
        if not app_state.people.find_by_saved_name(name):
            app_state.local_people.store_current_person()
            app_state.local_people.store_person_called(name)

    current_person = app_state.current_person
    people = list(app_state.people)
    if current_person not in people:
        people.append(current_person)
    return [
        person
        for person in people
        if not person.is_unnamed or person == current_person or game_counts[person.id]
    ]


def count_games(app_state: AppState) -> Counter[str]:
    """Return the number of stored games that each person has played in, by the person's id."""
    games = app_state.game_store.list_games().games
    return Counter(
        person.id for game in games for person, _ in app_state.people.owners(game.header)
    )


def _names_in_configs(app_state: AppState) -> list[str]:
    """Return the names of the people who have a seat in a saved game config."""
    settings = app_state.settings.values
    configs: list[GameConfig] = [*settings.games.values(), *settings.saved.values()]
    for person in app_state.people:
        configs += person.games.values()
    return [name for config in configs for name in config.people_names]


def reasons_to_keep(app_state: AppState) -> dict[str, str]:
    """Return why each person who cannot be removed has to stay, by the person's id."""
    reasons = {}
    for name in _names_in_configs(app_state):
        if person := app_state.people.find_by_saved_name(name):
            reasons[person.id] = "has a seat in a game's set-up"
    for person_id in count_games(app_state):
        reasons[person_id] = "has saved games"
    return reasons


def find_person(app_state: AppState, name: str) -> Person | None:
    """Return the listed person who has a name, however it was typed, or None if nobody has it."""
    namesakes = [person for person in list_people(app_state) if is_same_name(person.name, name)]
    matches = match_name(name, [person.name for person in namesakes])
    return namesakes[matches[0]] if matches else None


def set_current_person(app_state: AppState, person: Person) -> None:
    """Make a person the one who is playing, in this run of the program and later runs."""
    app_state.current_person = app_state.local_people.store(person)
    # The settings must not name someone whom the next run would not find in people.json.
    if app_state.people_store.is_saved:
        app_state.settings.change("name", app_state.current_person.name)


def validate_new_name(app_state: AppState, raw_name: str) -> str:
    """Return a name as it would be stored, or raise `InputError` if a new person cannot have it."""
    name = clean_name(raw_name)
    if not name or is_same_name(name, YOU):
        raise InputError("a person needs a name, and it cannot be You.")
    if namesake := find_person(app_state, name):
        raise InputError(f"there is already someone called {namesake.name}.")
    return name


def add(app_state: AppState, name: str, face: str) -> Person:
    """Add a person, and return them. Raise `InputError` if they cannot have the name."""
    person = Person(id=new_person_id(), name=validate_new_name(app_state, name), face=face)
    # Store the current person first, so that the new person cannot take their face.
    app_state.local_people.store_current_person()
    _take_face_from_unlisted_person(app_state, face)
    app_state.people_store.change(lambda people: people.with_person(person))
    return app_state.people.find(person.id) or person


def suggested_face(app_state: AppState) -> str:
    """Return the animal to offer a new person: one that nobody has, if there is such an animal."""
    return free_face("", _faces_in_use(app_state))


def free_faces(app_state: AppState, default_face: str) -> list[str]:
    """Return the animal faces that a person may choose: `default_face` and every unused face.

    Faces are kept distinct because a child who cannot read tells people apart by them. Once every
    face is in use, all are offered.
    """
    used_faces = set(_faces_in_use(app_state))
    all_faces = list(load_pictures().faces)
    if used_faces.issuperset(all_faces):
        return all_faces
    return [face for face in all_faces if face == default_face or face not in used_faces]


def _faces_in_use(app_state: AppState) -> list[str]:
    """Return the faces of the current person and of everyone else who is listed."""
    unlisted = _unlisted_person(app_state)
    everyone = app_state.people.with_person(app_state.current_person)
    return [person.face for person in everyone if person != unlisted]


def _unlisted_person(app_state: AppState) -> Person | None:
    """Return "You" if they are stored, but are not playing and have no games. Else return None."""
    unnamed = app_state.people.find_by_name(YOU)
    if unnamed is None or not unnamed.is_unnamed or unnamed == app_state.current_person:
        return None
    return None if count_games(app_state)[unnamed.id] else unnamed


def set_face(app_state: AppState, person: Person, face: str) -> Person:
    """Give a person another animal face, and return the changed person."""
    person = app_state.local_people.store(person)
    _take_face_from_unlisted_person(app_state, face)
    app_state.people_store.change(lambda people: people.with_changes(person.id, face=face))
    return app_state.people.find(person.id) or person


def _take_face_from_unlisted_person(app_state: AppState, face: str) -> None:
    """Give "You" another animal if they have `face`, but are not playing and have no games."""
    unnamed = _unlisted_person(app_state)
    if unnamed and unnamed.face == face:
        other_face = free_face("", app_state.people.faces_in_use)
        app_state.people_store.change(
            lambda people: people.with_changes(unnamed.id, face=other_face)
        )


def rename(app_state: AppState, person: Person, new_name: str) -> str:
    """Rename a person, who keeps their games. Return a confirmation, or "" if nothing changed.

    Raise `InputError` if someone else has the new name.
    """
    new_name = clean_name(new_name) or YOU
    namesake = find_person(app_state, new_name)
    person = app_state.local_people.store(person)
    if namesake and app_state.people.find(namesake.id) != person:
        raise InputError(f"there is already someone called {namesake.name}.")
    if new_name == person.name:
        return ""

    unlisted = app_state.people.find_by_name(new_name) if namesake is None else None

    def change(people: People) -> People:
        # An unlisted "You" has no games, and gives way to someone who goes back to that name.
        if unlisted:
            people = people.with_merge(unlisted.id, person.id)
        return people.with_new_name(person.id, new_name)

    app_state.people_store.change(change)
    _update_settings(app_state, person)
    if person.is_unnamed:
        return f"You are now {new_name}, and keep your games."
    return f"{person.name} is now {new_name}, and keeps their games."


def rename_in_lobby(app_state: AppState, lobby: Lobby, player: Player, new_name: str) -> str:
    """Rename a player at the host's keyboard, both as a person and in the lobby. Return a message.

    A player who is not one of this computer's people becomes the person with that name.
    """
    if not clean_name(new_name):
        raise InputError("type the new name too.")

    message = ""
    if person := app_state.people.find(player.id):
        message = rename(app_state, person, new_name)
    else:
        person = app_state.local_people.store_person_called(new_name)
        if any(other.id in person.all_ids for other in lobby.players):
            raise InputError(f"{person.name} already has a seat.")
        player.id = person.id
        player.face = person.face
    return lobby.rename(player, clean_name(new_name)) or message


def _update_settings(app_state: AppState, earlier_self: Person) -> None:
    """Put a person's new name in the settings, after a rename or a merge.

    If people.json is not saved yet, the settings keep the old name, which still finds the person.
    """
    person = app_state.people.find(earlier_self.id)
    if person and app_state.people_store.is_saved:
        app_state.settings.rename_person(earlier_self.name, person.name)


def set_own_name(app_state: AppState, name: str) -> str:
    """Act on the user's answer to "What is your name?", and return a message about what changed.

    Another person's name switches to that person. Any other name renames the current person.
    """
    person = find_person(app_state, name)
    if person and person != app_state.current_person:
        set_current_person(app_state, person)
        return f"{person.name} is playing."
    return rename(app_state, app_state.current_person, name)


def give_own_name(app_state: AppState, name: str, opponent_names: Sequence[str] = ()) -> None:
    """Call `set_own_name` for a user who is setting up a game, unless they gave no name.

    Raise `InputError` if the name is that of one of the user's opponents.
    """
    if not clean_name(name):
        app_state.local_people.has_declined_name = True
        return
    if any(is_same_name(name, opponent_name) for opponent_name in opponent_names):
        raise InputError(f"{clean_name(name)} is another player in this game: give your own name.")
    set_own_name(app_state, name)


def ask_own_name(
    app_state: AppState,
    ask: Callable[[str], str],
    say: Callable[[str], object],
    opponent_names: Sequence[str],
) -> None:
    """Prompt the user for their name with `ask`, until they give a usable name or none.

    `say` is given the reason whenever a name is refused.
    """
    while True:
        answer = ask(OWN_NAME_QUESTION)
        try:
            give_own_name(app_state, answer, opponent_names)
        except InputError as error:
            say(capitalise_first(error))
        else:
            return


def describe_merge(app_state: AppState, merged: Person, kept: Person) -> str:
    """Return sentences that say what merging one person into another will do.

    Raise `InputError` if the two are the same person.
    """
    if merged == kept:
        raise InputError("choose two different people to merge.")

    game_count = 0
    shared_count = 0
    for game in app_state.game_store.list_games().games:
        if app_state.people.seat_of(merged, game.header) is not None:
            game_count += 1
            if app_state.people.seat_of(kept, game.header) is not None:
                shared_count += 1

    sentences = [
        f"{_label(merged)} and {_label(kept)} become one person: {kept.name} the {kept.face}."
    ]
    if game_count:
        sentences.append(
            f"{_label(kept)} gets the {pluralise(game_count, 'game')} that {_label(merged)} "
            "played, with any daily streak and aquarium creatures."
        )
    if shared_count:
        sentences.append(
            f"They played each other in {pluralise(shared_count, 'game')}, "
            "so they may be different people."
        )
    return " ".join([*sentences, "This cannot be undone."])


def merge_question(merged: Person, kept: Person) -> str:
    return f"Merge {_label(merged)} into {_label(kept)}?"


def _label(person: Person) -> str:
    """Return a person's name for use in a sentence, where a bare "You" would be misread."""
    return f'"{YOU}"' if person.is_unnamed else person.name


def merge(app_state: AppState, merged: Person, kept: Person) -> str:
    """Make two people one, who has the games of both and the name and face of `kept`.

    Return a confirmation message.
    """
    merged = app_state.local_people.store(merged)
    kept = app_state.local_people.store(kept)
    app_state.people_store.change(lambda people: people.with_merge(merged.id, kept.id))
    _update_settings(app_state, merged)
    if not app_state.people_store.is_saved:
        return "The merge is not saved: people.json is damaged or cannot be written."
    return f"{_label(kept)} now has the games that {_label(merged)} played."


def remove(app_state: AppState, person: Person) -> str:
    """Remove a person who was added by mistake, and return a confirmation message.

    Raise `InputError` if a stored game or a saved game config has the person in it.
    """
    other_people = [other for other in list_people(app_state) if other.id not in person.all_ids]
    if reason := reasons_to_keep(app_state).get(person.id):
        raise InputError(f"{_label(person)} {reason}, so cannot be removed, only merged.")
    if person.is_unnamed and not other_people:
        raise InputError("there is nobody else to play as.")

    is_current_person = app_state.current_person.id == person.id
    app_state.people_store.change(lambda people: people.without(person.id))
    if is_current_person:
        next_person = other_people[0] if other_people else app_state.local_people.person_called(YOU)
        set_current_person(app_state, next_person)
    return f"{_label(person)} is removed."
