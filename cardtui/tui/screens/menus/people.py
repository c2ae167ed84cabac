"""The dialogs for picking, adding and renaming a person, and for picking a person's animal face."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.app import people
from cardtui.core.text import YOU
from cardtui.tui.base_app import BaseApp
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.screens.dialog import CanvasDialog
from cardtui.tui.screens.prompts import ConfirmDialog, TextDialog

# The possible sizes of a tile (a picture with a label) in a `TilesDialog`, largest first.
TILE_SIZES = (Size(26, 14), Size(15, 9), Size(12, 6))
GIVE_NAME_LABEL = "Give your name"
ADD_PERSON_LABEL = "Add someone"
MORE_LABEL = " more ▼ "


class Tile(NamedTuple):
    """A picture with a label underneath, which is one of the choices in a `TilesDialog`."""

    picture_name: str
    label: str


class TilesDialog(CanvasDialog[str]):
    """A grid of labelled pictures to choose from, shown a page at a time if they do not all fit."""

    BINDINGS = [
        Binding("enter,space", "choose_selected", "select"),
        Binding("right,tab", "move_selection(1)", "move", key_display="←→"),
        Binding("left,shift+tab", "move_selection(-1)"),
        Binding("down", "move_selection_by_row(1)"),
        Binding("up", "move_selection_by_row(-1)"),
        Binding("escape,backspace,m", "dismiss", "back", key_display="Esc"),
        *(Binding(str(number), f"choose_tile({number - 1})") for number in range(1, 10)),
    ]

    tiles: list[Tile]
    selected_index = 0
    _column_count = 1  # The number of tiles in each row of the grid, as it was last drawn.

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the arrow keys only if there is another tile to move to."""
        return binding.action != "move_selection(1)" or len(self.tiles) > 1

    def action_choose_selected(self) -> None:
        """Act on the selected tile, which the player has chosen."""
        raise NotImplementedError

    def action_choose_tile(self, index: int) -> None:
        """Select and choose the tile at `index`, if there is such a tile."""
        if index < len(self.tiles):
            self.selected_index = index
            self.action_choose_selected()

    def action_move_selection(self, step: int) -> None:
        """Move the selection by a number of tiles, wrapping round at the ends."""
        self.selected_index = (self.selected_index + step) % len(self.tiles)

    def action_move_selection_by_row(self, step: int) -> None:
        """Move the selection a row down (1) or up (-1), stopping at the last or first tile."""
        index = self.selected_index + step * self._column_count
        self.selected_index = max(min(index, len(self.tiles) - 1), 0)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the page of tiles that holds the selected tile, and a link to any further page."""
        tile_count = len(self.tiles)
        tile_size = _largest_tile_size(inside.size, tile_count)
        column_count = max(min(inside.width // tile_size.width, tile_count), 1)
        rows_needed = math.ceil(tile_count / column_count)
        row_count = max(min(inside.height // tile_size.height, rows_needed), 1)
        self._column_count = column_count

        page_size = row_count * column_count
        first_index = self.selected_index - self.selected_index % page_size
        left = inside.x + (inside.width - column_count * tile_size.width) // 2
        top = inside.y + (inside.height - row_count * tile_size.height) // 2
        for index in range(first_index, min(first_index + page_size, tile_count)):
            row, column = divmod(index - first_index, column_count)
            x = left + column * tile_size.width
            y = top + row * tile_size.height
            self._paint_tile(canvas, Region(x, y, tile_size.width, tile_size.height), index)

        if tile_count > page_size:
            canvas.right_aligned_text(inside.right, inside.bottom, MORE_LABEL, "gold bold")
            more_area = Region(inside.right - len(MORE_LABEL), inside.bottom, len(MORE_LABEL), 1)
            canvas.add_click_region(more_area, f"move_selection({page_size})")

    def _paint_tile(self, canvas: Canvas, area: Region, index: int) -> None:
        """Draw one tile's picture and label, with a border if the tile is selected."""
        tile = self.tiles[index]
        is_selected = index == self.selected_index
        if is_selected:
            canvas.box(area, "gold", heavy=True)

        label_height = 2 if area.height > TILE_SIZES[-1].height else 1
        picture_area, label_area = area.shrink((1, 1, 1, 1)).split_horizontal(-label_height)
        draw_picture(canvas, picture_area, tile.picture_name, is_smiling=is_selected)

        if label_area.height > 1:
            lines = wrap_text(tile.label, label_area.width)
        else:
            lines = (fit_text(tile.label, label_area.width),)
        fg = "gold bold" if is_selected else "normal"
        for y, line in zip(label_area.line_range, lines, strict=False):
            canvas.centred_text(y, line, fg, within=label_area)
        canvas.add_click_region(area, f"choose_tile({index})")


def _largest_tile_size(area: Size, tile_count: int) -> Size:
    """Return the largest tile size at which all the tiles fit the area, or else the smallest."""
    for size in TILE_SIZES:
        capacity = (area.width // size.width) * (area.height // size.height)
        if capacity >= tile_count:
            return size
    return TILE_SIZES[-1]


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


def add_person(app: BaseApp, on_added: Callable[[str], object]) -> None:
    """Ask for a new person's name and face, store the person, and pass the name to `on_added`."""

    def ask_face(entered_name: str) -> None:
        name = people.validate_new_name(app.app_state, entered_name)
        dialog = FaceDialog(name, app.app_state.people.least_used_face)
        app.open_screen(dialog, partial(store_person, name))

    def store_person(name: str, face: str) -> None:
        app.app_state.people.add(name, face)
        on_added(name)

    app.open_screen(NameDialog("The new player's name", ""), ask_face)


def pick_person(
    app: BaseApp, seated_names: Collection[str], on_pick: Callable[[str], object]
) -> None:
    """Ask who will take another seat at this keyboard, and pass their name to `on_pick`.

    The current person and the people in `seated_names` are not offered. If that leaves nobody, the
    player is asked to add a new person.
    """
    excluded_names = {app.app_state.current_person.name, *seated_names}
    dialog = PeopleDialog("Who else is playing?", on_pick, excluded_names)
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
        Binding("d,delete", "remove", "remove", tooltip="remove someone with no games"),
    ]

    def __init__(
        self, heading: str, on_pick: Callable[[str], object], excluded_names: Collection[str] = ()
    ) -> None:
        """List everyone not in `excluded_names`. `on_pick` receives the chosen person's name."""
        super().__init__()
        self.heading = heading
        self._excluded_names = {name.casefold() for name in excluded_names}
        self._pick_callback = on_pick
        self._reload_people(self.app.app_state.current_person.name)

    def help_text(self) -> tuple[str, list[str]]:
        """Return help explaining that each player has their own games, opponents and results."""
        return "Who's playing?", [
            "Each person has their own saved games, opponents, daily deal and aquarium. "
            'If you have been playing as "You", give your name and you keep those games.'
        ]

    @property
    def _is_person_selected(self) -> bool:
        """Whether the selected tile shows a person, and not a button such as "Add someone"."""
        return self.selected_index < len(self.listed_people)

    @property
    def _selected_name(self) -> str:
        return self.listed_people[self.selected_index].name

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the keys that edit a person only while a person's tile is selected."""
        if action in ("rename", "change_face", "remove"):
            return self._is_person_selected
        return True

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the remove key only for a person who can be removed."""
        if binding.action == "remove":
            return self._selected_name in self._removable_names
        return super().is_in_key_bar(binding)

    def action_choose_selected(self) -> None:
        """Pick the selected person, or add a new one if the "Add someone" tile is selected.

        The unnamed default person, "You", may first be asked for a name and an animal face.
        """
        label = self.tiles[self.selected_index].label
        is_give_name_button = label == GIVE_NAME_LABEL and not self._is_person_selected
        # The default person, "You", must give a real name before joining someone else's game.
        is_seating_unnamed_person = label == YOU and bool(self._excluded_names)

        if is_give_name_button or is_seating_unnamed_person:
            self._ask_new_name(YOU, on_done=partial(self._ask_face, on_done=self._finish))
        elif self._is_person_selected:
            self._finish(label)
        else:
            add_person(self.app, self._finish)

    def action_rename(self) -> None:
        """Ask for a new name for the selected person."""
        self._ask_new_name(self._selected_name, on_done=self._reload_people)

    def action_change_face(self) -> None:
        """Ask the player to pick another animal picture as the selected person's face."""
        self._ask_face(self._selected_name, on_done=self._reload_people)

    def action_remove(self) -> None:
        """Remove the selected person, or raise `InputError` if a game or game config names them."""
        self.app.status_message = people.remove(self.app.app_state, self._selected_name)
        self._reload_people(self.app.app_state.current_person.name)

    def _finish(self, name: str) -> None:
        """Close the dialog, and pass the chosen person's name straight to the `on_pick` callback.

        Passing the name through `dismiss` would not do: if this method is running in another
        dialog's callback, Textual would deliver the name only after the next key press.
        """
        self.dismiss()
        self._pick_callback(name)

    def _ask_new_name(self, old_name: str, on_done: Callable[[str], object]) -> None:
        """Ask for a person's new name, rename the person, and pass the new name to `on_done`.

        Someone who has played under the default name, "You", may enter the name of an existing
        person. They are then asked whether to move their games to that person.
        """
        app_state = self.app.app_state

        def rename(new_name: str, merges: bool) -> None:
            self.app.status_message = people.rename(app_state, old_name, new_name, merges)
            self._reload_people(new_name)
            on_done(new_name)

        def merge_if_confirmed(existing_name: str, is_confirmed: bool) -> None:
            if is_confirmed:
                rename(existing_name, merges=True)

        def handle_name(entered_name: str) -> None:
            existing = people.find_person(app_state, entered_name) if old_name == YOU else None
            question = people.takeover_question(app_state, existing.name) if existing else ""
            if existing and question:
                on_answer = partial(merge_if_confirmed, existing.name)
                self.app.open_screen(ConfirmDialog(question), on_answer)
            elif entered_name:
                rename(entered_name, merges=False)

        if old_name == YOU:
            dialog = NameDialog("Your name", "")
        else:
            dialog = NameDialog(f"New name for {old_name}", old_name)
        self.app.open_screen(dialog, handle_name)

    def _ask_face(self, name: str, on_done: Callable[[str], object]) -> None:
        """Ask for a person's animal face, store it, and pass the person's name to `on_done`."""
        people_store = self.app.app_state.people

        def store_face(face: str) -> None:
            with people_store.editing(name) as person:
                person.face = face
            on_done(name)

        current_face = people_store.face_of(people_store.find_by_name(name))
        self.app.open_screen(FaceDialog(name, current_face), store_face)

    def _reload_people(self, name_to_select: str) -> None:
        """Rebuild the tiles from the stored people, and select the named person or the first."""
        app_state = self.app.app_state
        self.listed_people = [
            person
            for person in people.list_people(app_state)
            if person.name.casefold() not in self._excluded_names
        ]
        self._removable_names = people.removable_names(app_state)

        self.tiles = [
            Tile(app_state.people.face_of(person), person.name) for person in self.listed_people
        ]
        if app_state.current_person.name == YOU and not self._excluded_names:
            self.tiles.append(Tile("plus", GIVE_NAME_LABEL))
            self.tiles.append(Tile("plus", f"{ADD_PERSON_LABEL} else"))
        else:
            self.tiles.append(Tile("plus", ADD_PERSON_LABEL))

        self.selected_index = 0
        for index, person in enumerate(self.listed_people):
            if person.has_name(name_to_select):
                self.selected_index = index
                break
