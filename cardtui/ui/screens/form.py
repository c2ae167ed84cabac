"""A list of values to change, which both the set-up and the settings are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from cardtui.core.words import YOU
from cardtui.ui.modals.questions import TextDialog
from cardtui.ui.screens.listing import ListPage
from cardtui.ui.widgets.bars import BACK, Key
from cardtui.ui.widgets.rows import Cell

T = TypeVar("T")
WITH_HELP = 132  # from this width every row has its help beside it


class Field(NamedTuple):
    """`step` answers the arrows, with -1 or 1. Enter calls `action`, or else steps on."""

    label: str
    value: str
    help: str
    step: Callable[[int], None] | None = None
    action: Callable[[], None] | None = None
    note: str = ""


def stepped(values: Sequence[T], value: T, step: int) -> T:
    return values[(values.index(value) + step) % len(values)]


class FormPage(ListPage):
    def fields(self) -> list[Field]:
        raise NotImplementedError

    def row_count(self) -> int:
        return len(self.fields())

    def cells(self, row: int, width: int) -> list[Cell]:
        field = self.fields()[row]
        if not field.value:
            return [Cell(field.label, 0, "gold bold", "enter")]
        arrows = bool(field.step) and row == self.rows.picked
        return [
            Cell(field.label, 12 if width < 60 else 16, "ink bold"),
            Cell("◀" * arrows, 2, keys="left"),
            Cell(field.value, 21, keys="enter"),
            Cell("▶" * arrows, 2, keys="right"),
            Cell(field.note, 12 if width >= WITH_HELP else 0, "dim"),
            *([Cell(field.help, 0, "dim")] if width >= WITH_HELP else []),
        ]

    def caption(self) -> str:
        return self.fields()[self.rows.picked].help

    def keys(self) -> list[Key]:
        return [
            Key("right", "←→", "change", "change the value"),
            Key("enter", "Enter", "choose", "do it, or type a value"),
            BACK,
            Key("down", "↑↓", "pick", "pick a row"),
        ]

    def press(self, key: str) -> None:
        field = self.fields()[self.rows.picked]
        if key in ("enter", "space") and field.action:
            field.action()
        elif key in ("enter", "space", "right", "left") and field.step:
            field.step(-1 if key == "left" else 1)
        elif key in ("left", "right"):
            self.remark = "Press Enter for this one."
        else:
            super().press(key)

    def ask_own_name(self, then: Callable[[], None] = lambda: None) -> None:
        def rename(name: str) -> None:
            self.host.sitting.settings.change("name", name or YOU)
            then()

        self.host.open(TextDialog("Your name", self.host.settings.name, rename))
