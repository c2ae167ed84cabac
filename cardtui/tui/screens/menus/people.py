"""Picking a person by their face, and a face for a person."""

from collections.abc import Callable, Collection
from functools import partial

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

TILES = (Size(26, 14), Size(15, 9), Size(12, 6))
OWN_NAME, ADD = "Give your name", "Add someone"


class TilesDialog(CanvasDialog[str]):
    """`tiles` are pictures with labels. The rows that do not fit are reached with the arrows."""

    BINDINGS = [
        Binding("enter,space", "take_pick", "choose"),
        Binding("right,tab", "pick(1)", "pick", key_display="←→"),
        Binding("left,shift+tab", "pick(-1)"),
        Binding("down", "pick_row(1)"),
        Binding("up", "pick_row(-1)"),
        Binding("escape,backspace,m", "dismiss", "back", key_display="Esc"),
        *(Binding(str(number), f"take({number - 1})") for number in range(1, 10)),
    ]

    tiles: list[tuple[str, str]]
    picked, _columns = 0, 1

    def action_take_pick(self) -> None:
        raise NotImplementedError

    def action_take(self, index: int) -> None:
        if index < len(self.tiles):
            self.picked = index
            self.action_take_pick()

    def action_pick(self, step: int) -> None:
        self.picked = (self.picked + step) % len(self.tiles)

    def action_pick_row(self, step: int) -> None:
        self.picked = max(min(self.picked + step * self._columns, len(self.tiles) - 1), 0)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        def grid(tile: Size) -> tuple[int, int]:
            return inside.width // tile.width, inside.height // tile.height

        count = len(self.tiles)
        tile = next((it for it in TILES if grid(it)[0] * grid(it)[1] >= count), TILES[-1])
        columns = self._columns = max(min(grid(tile)[0], count), 1)
        rows = max(min(grid(tile)[1], -(-count // columns)), 1)
        first = self.picked - self.picked % (rows * columns)
        left = inside.x + (inside.width - columns * tile.width) // 2
        top = inside.y + (inside.height - rows * tile.height) // 2
        for index in range(first, min(first + rows * columns, count)):
            row, column = divmod(index - first, columns)
            self._tile(
                canvas, Region(left + column * tile.width, top + row * tile.height, *tile), index
            )
        if count > rows * columns:
            canvas.right_aligned_text(inside.right, inside.bottom, " more ▼ ", "gold bold")
            canvas.add_click_region(
                Region(inside.right - 8, inside.bottom, 8, 1), f"pick({rows * columns})"
            )

    def _tile(self, canvas: Canvas, area: Region, index: int) -> None:
        (name, label), is_picked = self.tiles[index], index == self.picked
        if is_picked:
            canvas.box(area, "gold", heavy=True)
        face, words = area.shrink((1, 1, 1, 1)).split_horizontal(-2 if area.height > 6 else -1)
        draw_picture(canvas, face, name, is_smiling=is_picked)
        lines = (
            wrap_text(label, words.width) if words.height > 1 else (fit_text(label, words.width),)
        )
        for y, line in zip(words.line_range, lines, strict=False):
            canvas.centred_text(y, line, "gold bold" if is_picked else "normal", within=words)
        canvas.add_click_region(area, f"take({index})")


class FaceDialog(TilesDialog):
    def __init__(self, name: str, face: str) -> None:
        super().__init__()
        self.heading = "Pick your animal" if name == YOU else f"Pick an animal for {name}"
        self.tiles = [(it, it) for it in people.free_faces(self.app.app_state, face)]
        self.picked = self.tiles.index((face, face))

    def action_take_pick(self) -> None:
        self.dismiss(self.tiles[self.picked][0])


class NameDialog(TextDialog):
    def handle_unbound_click(self) -> None:
        """A child who got here with the mouse can leave with it."""
        if not self._field.value:
            self.dismiss()


def add_person(app: BaseApp, then: Callable[[str], object]) -> None:
    """Ask for a name and a face."""

    def ask_face(typed: str) -> None:
        name = people.validate_new_name(app.app_state, typed)
        app.open_screen(FaceDialog(name, app.app_state.people.least_used_face), partial(add, name))

    def add(name: str, face: str) -> None:
        app.app_state.people.add(name, face)
        then(name)

    app.open_screen(NameDialog("Their name", ""), ask_face)


def pick_person(app: BaseApp, seated: Collection[str], then: Callable[[str], object]) -> None:
    """Someone for another seat at this keyboard."""
    dialog = PeopleDialog(
        "Who else is playing?", then, {app.app_state.current_person.name, *seated}
    )
    if dialog.persons:
        app.open_screen(dialog)
    else:
        add_person(app, then)


class PeopleDialog(TilesDialog):
    """`then` is given the name of whoever is picked."""

    BINDINGS = [
        *TilesDialog.BINDINGS,
        Binding("r", "rename", "rename", tooltip="rename; they keep their games"),
        Binding("f", "face", "animal", tooltip="pick another animal"),
        Binding("d,delete", "remove", "remove", tooltip="remove someone with no games"),
    ]

    def __init__(
        self, heading: str, then: Callable[[str], object], left_out: Collection[str] = ()
    ) -> None:
        super().__init__()
        self.heading, self._left_out = heading, {name.casefold() for name in left_out}
        self._then = then
        self._list(self.app.app_state.current_person.name)

    def help_text(self) -> tuple[str, list[str]]:
        return "Who's playing?", [
            "Each person has their own game to resume, opponents, daily deal and aquarium. "
            "Whoever gives their name in place of You keeps the games played so far."
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("rename", "face", "remove") or self.picked < len(self.persons)

    def action_take_pick(self) -> None:
        label = self.tiles[self.picked][1]
        is_person = self.picked < len(self.persons)
        if (label, is_person) == (OWN_NAME, False) or (label == YOU and self._left_out):
            self._ask_name(YOU, partial(self._ask_face, then=self._finish))
        elif is_person:
            self._finish(label)
        else:
            add_person(self.app, self._finish)

    def action_rename(self) -> None:
        self._ask_name(self.persons[self.picked].name, self._list)

    def action_face(self) -> None:
        self._ask_face(self.persons[self.picked].name, self._list)

    def action_remove(self) -> None:
        self.app.status_message = people.remove(self.app.app_state, self.persons[self.picked].name)
        self._list(self.app.app_state.current_person.name)

    def _finish(self, name: str) -> None:
        """At once: a result passed on from another dialog's would come after the next key."""
        self.dismiss()
        self._then(name)

    def _ask_name(self, old: str, then: Callable[[str], object]) -> None:
        def take(typed: str) -> None:
            owner = people.find_person(app_state, typed) if old == YOU else None
            if owner and (question := people.takeover_question(app_state, owner.name)):
                dialog = ConfirmDialog(question)
                self.app.open_screen(dialog, lambda yes: rename(owner.name, True) if yes else None)
            elif typed:
                rename(typed, merges=False)

        def rename(name: str, merges: bool) -> None:
            self.app.status_message = people.rename(app_state, old, name, merges)
            self._list(name)
            then(name)

        app_state = self.app.app_state
        self.app.open_screen(NameDialog(f"A name in place of {old}", old * (old != YOU)), take)

    def _ask_face(self, name: str, then: Callable[[str], object]) -> None:
        def change(face: str) -> None:
            with stored.editing(name) as person:
                person.face = face
            then(name)

        stored = self.app.app_state.people
        self.app.open_screen(FaceDialog(name, stored.face_of(stored.find_by_name(name))), change)

    def _list(self, picked: str) -> None:
        app_state = self.app.app_state
        self.persons = [
            it for it in people.list_people(app_state) if it.name.casefold() not in self._left_out
        ]
        self.tiles = [(app_state.people.face_of(it), it.name) for it in self.persons]
        if app_state.current_person.name == YOU and not self._left_out:
            self.tiles += [("plus", OWN_NAME), ("plus", f"{ADD} else")]
        else:
            self.tiles.append(("plus", ADD))
        self.picked = next((n for n, it in enumerate(self.persons) if it.has_name(picked)), 0)
