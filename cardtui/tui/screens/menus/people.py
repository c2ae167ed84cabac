"""The dialogs for picking, adding, renaming and merging people, and for picking an animal face."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from textual.binding import Binding

from cardtui.app import people
from cardtui.core.text import YOU
from cardtui.session.interface import GameClient
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.people.person import Person
from cardtui.tui.base_app import BaseApp
from cardtui.tui.screens.menus.tiles import Tile, TilesDialog
from cardtui.tui.screens.prompts import ConfirmDialog, TextDialog

GIVE_NAME_LABEL = "Give your name"
ADD_PERSON_LABEL = "Add someone"

PersonCallback = Callable[[Person], object]


class FaceDialog(TilesDialog):
    """A grid of the animal faces that a person can have, dismissed with the chosen face's name."""

    def __init__(self, name: str, initial_face: str) -> None:
        super().__init__()
        self.heading = "Pick your animal" if name == YOU else f"Pick an animal for {name}"
        faces = people.free_faces(self.app.app_state, initial_face)
        self.tiles = [Tile(picture_name=face, label=face) for face in faces]
        self.selected_index = faces.index(initial_face)

    def action_choose_selected(self) -> None:
        """Dismiss the dialog with the name of the selected animal face."""
        self.dismiss(self.tiles[self.selected_index].picture_name)


class NameDialog(TextDialog):
    """A dialog that asks for a person's name. A click closes the dialog if nothing is typed."""

    def handle_unbound_click(self) -> None:
        """Close the dialog if nothing is typed, so that a child who cannot type can still leave."""
        if not self._field.value:
            self.dismiss()


class MergeDialog(TilesDialog):
    """A grid of the people into whom a person can be merged, dismissed with the chosen one's id."""

    def __init__(self, merged: Person, others: Sequence[Person]) -> None:
        super().__init__()
        self.heading = f"Who is the same person as {merged.name}?"
        self._others = others
        self.tiles = [Tile(person.face, person.name) for person in others]

    def action_choose_selected(self) -> None:
        """Dismiss the dialog with the id of the selected person."""
        self.dismiss(self._others[self.selected_index].id)


def ask_name_if_unnamed(
    app: BaseApp, then: Callable[[], object], opponent_names: Sequence[str] = ()
) -> None:
    """Ask the user's name if they have none, before a game with other people. Then call `then`."""

    def handle_name(name: str) -> None:
        people.give_own_name(app.app_state, name, opponent_names)
        then()

    if app.app_state.local_people.needs_name:
        app.open_screen(NameDialog(people.OWN_NAME_QUESTION, ""), handle_name)
    else:
        then()


def start_game(app: BaseApp, start: Callable[[], GameClient], config: GameConfig | None) -> None:
    """Open the game that `start` deals. If others play, first ask an unnamed user's name."""
    if config and config.has_other_people:
        ask_name_if_unnamed(app, lambda: app.switch_to(start()), config.people_names)
    else:
        app.switch_to(start())


def add_person(app: BaseApp, on_added: PersonCallback) -> None:
    """Ask for a new person's name and face, store the person, and pass them to `on_added`."""

    def ask_face(entered_name: str) -> None:
        name = people.validate_new_name(app.app_state, entered_name)
        dialog = FaceDialog(name, people.suggested_face(app.app_state))
        app.open_screen(dialog, partial(store_person, name))

    def store_person(name: str, face: str) -> None:
        on_added(people.add(app.app_state, name, face))

    app.open_screen(NameDialog("The new player's name", ""), ask_face)


def pick_person(app: BaseApp, seated_ids: Collection[str], on_pick: PersonCallback) -> None:
    """Ask who will take another seat at this keyboard, and pass that person to `on_pick`.

    The current person and the people in `seated_ids` are not offered. If that leaves nobody, the
    player is asked to add a new person.
    """
    excluded_ids = {app.app_state.current_person.id, *seated_ids}
    dialog = PeopleDialog("Who else is playing?", on_pick, excluded_ids)
    if dialog.listed_people:
        app.open_screen(dialog)
    else:
        add_person(app, on_pick)


class PeopleDialog(TilesDialog):
    """A grid of the people who play on this computer, for picking, adding or editing a person."""

    BINDINGS = [
        *TilesDialog.BINDINGS,
        Binding("r", "rename", "rename", tooltip="rename, keeping their games"),
        Binding("f", "change_face", "animal", tooltip="pick another animal"),
        Binding("g", "merge", "merge", tooltip="make two people one"),
        Binding("d,delete", "remove", "remove", tooltip="remove someone with no games"),
    ]

    def __init__(
        self, heading: str, on_pick: PersonCallback, excluded_ids: Collection[str] = ()
    ) -> None:
        """List everyone who is not in `excluded_ids`. `on_pick` receives the chosen person."""
        super().__init__()
        self.heading = heading
        self._excluded_ids = set(excluded_ids)
        self._pick_callback = on_pick
        self._reload_people(self.app.app_state.current_person)

    def help_text(self) -> tuple[str, list[str]]:
        """Return help explaining that each player has their own games, opponents and results."""
        return "Who's playing?", [
            "Each person has their own saved games, opponents, daily deal and aquarium. "
            'If you have been playing as "You", give your name and you keep those games.',
            "If someone is listed twice, select the one to give up and press g to merge them.",
        ]

    @property
    def _is_person_selected(self) -> bool:
        """Whether the selected tile shows a person, and not a button such as "Add someone"."""
        return self.selected_index < len(self.listed_people)

    @property
    def _selected_person(self) -> Person:
        return self.listed_people[self.selected_index]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the keys that edit a person only while a person's tile is selected."""
        if action == "merge":
            is_picking_a_seat = bool(self._excluded_ids)
            has_others = len(self.listed_people) > 1
            return self._is_person_selected and has_others and not is_picking_a_seat
        if action in ("rename", "change_face", "remove"):
            return self._is_person_selected
        return True

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the remove key only for a person who can be removed."""
        if binding.action == "remove":
            person = self._selected_person
            return not person.is_unnamed and person.id not in self._reasons_to_keep
        return super().is_in_key_bar(binding)

    def action_choose_selected(self) -> None:
        """Pick the selected person, or add a new one if the "Add someone" tile is selected.

        The unnamed default person, "You", may first be asked for a name and an animal face.
        """
        ask_face_and_finish = partial(self._ask_face, on_done=self._finish)
        if not self._is_person_selected:
            if self.tiles[self.selected_index].label == GIVE_NAME_LABEL:
                self._ask_new_name(self.app.app_state.current_person, ask_face_and_finish)
            else:
                add_person(self.app, self._finish)
        elif self._selected_person.is_unnamed and self._excluded_ids:
            # The default person, "You", must give a real name before joining someone else's game.
            self._ask_new_name(self._selected_person, ask_face_and_finish)
        else:
            self._finish(self._selected_person)

    def action_rename(self) -> None:
        """Ask for a new name for the selected person."""
        self._ask_new_name(self._selected_person, on_done=self._reload_people)

    def action_change_face(self) -> None:
        """Ask the player to pick another animal picture as the selected person's face."""
        self._ask_face(self._selected_person, on_done=self._reload_people)

    def action_merge(self) -> None:
        """Ask whom to merge the selected person into, and then ask for confirmation."""
        merged = self._selected_person
        others = {person.id: person for person in self.listed_people if person != merged}
        dialog = MergeDialog(merged, list(others.values()))
        self.app.open_screen(dialog, lambda kept_id: self._confirm_merge(merged, others[kept_id]))

    def action_remove(self) -> None:
        """Remove the selected person, or raise `InputError` if a game or game config has them."""
        self.app.status_message = people.remove(self.app.app_state, self._selected_person)
        self._reload_people(self.app.app_state.current_person)

    def _finish(self, person: Person) -> None:
        """Close the dialog, and pass the chosen person straight to the `on_pick` callback.

        Passing the person through `dismiss` would not do: if this method is running in another
        dialog's callback, Textual would deliver the person only after the next key press.
        """
        self.dismiss()
        self._pick_callback(person)

    def _ask_new_name(self, person: Person, on_done: PersonCallback) -> None:
        """Ask for a person's new name, rename the person, and pass them to `on_done`.

        If someone else has the name, offer to merge the two instead.
        """
        app_state = self.app.app_state

        def handle_name(name: str) -> None:
            if not name:
                return
            namesake = people.find_person(app_state, name)
            if namesake and namesake != person:
                self._confirm_merge(person, namesake)
                return

            stored = app_state.local_people.store(person)
            self.app.status_message = people.rename(app_state, stored, name)
            renamed = app_state.people.find(stored.id) or stored
            self._reload_people(renamed)
            on_done(renamed)

        if not person.is_unnamed:
            dialog = NameDialog(f"New name for {person.name}", person.name)
        elif person == app_state.current_person:
            dialog = NameDialog("Your name", "")
        else:
            # Offer the animal as a name, for a child who cannot type one.
            dialog = NameDialog(f"What is the {person.face} called?", person.face.title())
        self.app.open_screen(dialog, handle_name)

    def _confirm_merge(self, merged: Person, kept: Person) -> None:
        """Say what merging two people will do, and merge them if the player agrees."""
        app_state = self.app.app_state

        def merge_if_confirmed(is_confirmed: bool) -> None:
            if is_confirmed:
                self.app.status_message = people.merge(app_state, merged, kept)
                self._reload_people(kept)

        explanation = people.describe_merge(app_state, merged, kept)
        dialog = ConfirmDialog(people.merge_question(merged, kept), explanation)
        self.app.open_screen(dialog, merge_if_confirmed)

    def _ask_face(self, person: Person, on_done: PersonCallback) -> None:
        """Ask for a person's animal face, store it, and pass the changed person to `on_done`."""

        def store_face(face: str) -> None:
            on_done(people.set_face(self.app.app_state, person, face))

        self.app.open_screen(FaceDialog(person.name, person.face), store_face)

    def _reload_people(self, person_to_select: Person) -> None:
        """Rebuild the tiles from the stored people, and select the given person or the first."""
        app_state = self.app.app_state
        self.listed_people = [
            person
            for person in people.list_people(app_state)
            if self._excluded_ids.isdisjoint(person.all_ids)
        ]
        self._reasons_to_keep = people.reasons_to_keep(app_state)

        self.tiles = [Tile(person.face, person.name) for person in self.listed_people]
        if app_state.current_person.is_unnamed and not self._excluded_ids:
            self.tiles.append(Tile("plus", GIVE_NAME_LABEL))
            self.tiles.append(Tile("plus", f"{ADD_PERSON_LABEL} else"))
        else:
            self.tiles.append(Tile("plus", ADD_PERSON_LABEL))

        self.selected_index = 0
        for index, person in enumerate(self.listed_people):
            if person_to_select.id in person.all_ids:
                self.selected_index = index
