"""A list of values to change, which both the set-up and the settings are."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from cardtui.core.house_rules import Rule
from cardtui.core.words import YOU
from cardtui.table.player import Player
from cardtui.table.setup import Setup
from cardtui.ui.kit.keys import BACK
from cardtui.ui.menus.lists import Cell, Rows
from cardtui.ui.menus.questions import TextDialog
from cardtui.ui.menus.screen import WIDE, ListScreen

FORM_KEYS = [
    Binding("right", "step(1)", "change", key_display="←→", tooltip="change the value"),
    Binding("left", "step(-1)"),
    Binding("enter,space", "choose", "choose", tooltip="do it, or type a value"),
    BACK,
]


class Field(NamedTuple):
    """`step` answers the arrows, with -1 or 1. Enter calls `choose`, or else steps on."""

    label: str
    value: str
    help: str
    step: Callable[[int], None] | None = None
    choose: Callable[[], None] | None = None
    note: str = ""
    remove: Callable[[], None] | None = None


class FormScreen(ListScreen):
    rows: Rows

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows()

    def fields(self) -> list[Field]:
        raise NotImplementedError

    @property
    def field(self) -> Field:
        """The picked one. Rows can go at any moment, as guests leave."""
        fields = self.fields()
        return fields[min(self.rows.picked, len(fields) - 1)]

    def fill(self) -> None:
        fields = self.fields()
        rows = [self.cells(field, row == self.rows.picked) for row, field in enumerate(fields)]
        self.rows.show(rows, spaced=self.app.size.height >= max(2 * len(fields) + 7, 30))

    def caption(self) -> str:
        field = self.field
        return "" if self._has_help_beside(field) else field.help

    def _has_help_beside(self, field: Field) -> bool:
        return bool(field.value) and self.app.size.width >= WIDE

    def action_choose(self) -> None:
        if choose := self.field.choose:
            choose()
        else:
            self.action_step(1)

    def action_step(self, by: int) -> None:
        if step := self.field.step:
            step(by)
        elif self.field.choose:
            self.app.remark = "Press Enter for this one."

    def rule_fields(self, setup: Setup) -> list[Field]:
        return [self._rule_field(setup, rule) for rule in setup.rules.TABLE]

    def _rule_field(self, setup: Setup, rule: Rule) -> Field:
        value = getattr(setup.rules, rule.field)

        def ask_number() -> None:
            dialog = TextDialog(f"{rule.title}: {rule.choices}", str(value))
            self.app.open(dialog, partial(setup.set_rule, rule))

        typed = ask_number if isinstance(rule.values, range) else None
        step, note = partial(setup.step_rule, rule), "changed" * (rule.name in setup.departures)
        return Field(rule.title, rule.in_words(value), rule.help, step, typed, note)

    def ask_name(self, setup: Setup, player: Player) -> None:
        def rename(typed: str) -> None:
            self.app.remark = setup.rename(player, typed)

        self.app.open(TextDialog("Their name", player.name), rename)

    def ask_own_name(self) -> None:
        self.app.open(TextDialog("Your name", self.app.settings.name), self.rename)

    def rename(self, name: str) -> None:
        self.app.club.settings.change("name", name or YOU)

    def cells(self, field: Field, picked: bool) -> list[Cell]:
        if not field.value:
            return [Cell(field.label, 0, "gold bold")]
        width, has_arrows = self.app.size.width, picked and field.step is not None
        return [
            Cell(field.label, 12 if width < 62 else 16, "ink bold"),
            Cell("◀", 2, step=-1) if has_arrows else Cell("", 2),
            Cell(field.value, 21),
            Cell("▶", 2, step=1) if has_arrows else Cell("", 2),
            Cell(field.note if width >= 52 else "", 12 if width >= WIDE else 0, "dim"),
            Cell(field.help if self._has_help_beside(field) else "", 0, "dim"),
        ]
