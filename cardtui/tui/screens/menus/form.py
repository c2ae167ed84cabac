"""A list of values to change, which both the set-up and the settings are."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from cardtui.core.errors import InputError
from cardtui.core.house_rules import Rule
from cardtui.core.text import join_words
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.lobby import Lobby, cycle_value
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.list_screen import WIDE, ListScreen
from cardtui.tui.screens.menus.people import pick_person
from cardtui.tui.screens.prompts import TextDialog
from cardtui.tui.widgets.lists import Cell, RowList, heading_row

FORM_KEYS = [
    Binding("right", "step(1)", "change", key_display="←→", tooltip="change the value"),
    Binding("left", "step(-1)"),
    Binding("enter,space", "choose", "choose", tooltip="do it, or type a value"),
    BACK_KEY,
]
REMOVE = Binding("d,delete", "remove", "remove", tooltip="remove whoever is picked")


class Field(NamedTuple):
    """`step` answers the arrows, with -1 or 1. Enter calls `choose`, or else steps on.

    One with only a label is a heading.
    """

    label: str
    value: str = ""
    help: str = ""
    step: Callable[[int], None] | None = None
    choose: Callable[[], object] | None = None
    note: str = ""
    remove: Callable[[], None] | None = None


class FormScreen(ListScreen):
    NOT_REMOVABLE = "pick a seat first, and then press d."

    rows: RowList

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList()

    def fields(self) -> list[Field]:
        raise NotImplementedError

    @property
    def field(self) -> Field:
        """The picked one. Rows can go at any moment, as guests leave."""
        fields = self.fields()
        return fields[min(self.rows.picked, len(fields) - 1)]

    def update_rows(self) -> None:
        fields = self.fields()
        headings = [row for row, field in enumerate(fields) if not field.help]
        is_spaced = self.app.size.height >= max(2 * len(fields) + 7, 30)
        self.rows.show(fields, self.cells, headings, is_spaced)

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
            self.app.status_message = "Press Enter for this one."

    def action_remove(self) -> None:
        if (remove := self.field.remove) is None:
            raise InputError(self.NOT_REMOVABLE)
        remove()

    def game_field(self, setup: Lobby) -> Field:
        def step(by: int) -> None:
            game = VARIANTS[cycle_value(list(VARIANTS), setup.variant.name, by)]
            setup.set_variant(game, self.app.app_state.config_for(game.name).changes)

        return Field("Game", setup.variant.title, setup.variant.description, step)

    def adding_fields(self, setup: Lobby) -> list[Field]:
        """The pick follows to the new seat, as these rows move or go when it is added."""

        def add(name: str | None = None) -> None:
            if name is None:
                setup.add_computer()
            else:
                self.app.status_message = setup.add_person(name)
            labels = [field.label for field in self.fields()]
            self.rows.highlighted = labels.index(f"Seat {len(setup.players)}")

        pick = partial(self.pick_person, setup, add)
        person = Field("Add a person", "", "Someone who plays at this keyboard.", choose=pick)
        computer = Field("Add a computer", "", "One more to play against.", choose=add)
        return [person, computer] if setup.has_room else []

    def pick_person(self, setup: Lobby, then: Callable[[str], None]) -> None:
        pick_person(self.app, [player.name for player in setup.players], then)

    def rule_fields(self, setup: Lobby, are_common: bool) -> list[Field]:
        """The common rules end with the way to the others."""
        rules = setup.rules.DEFINITIONS
        fields = [self._rule_field(setup, rule) for rule in rules if rule.is_common == are_common]
        if not are_common:
            return fields
        others = [rule for rule in rules if not rule.is_common]
        changed = sum(rule.name in setup.rule_overrides for rule in others)
        label = f"More rules… ({changed} changed)" if changed else "More rules…"
        about = join_words([rule.title for rule in others]).capitalize() + "."
        return [*fields, Field(label, "", about, choose=partial(self.open_rules, setup, False))]

    def open_rules(self, setup: Lobby, are_common: bool) -> None:
        self.app.open_screen(RulesScreen(setup, are_common))

    def _rule_field(self, setup: Lobby, rule: Rule) -> Field:
        value = getattr(setup.rules, rule.field_name)
        question, take = f"{rule.title}: {rule.choices_text}", partial(setup.set_rule, rule)
        is_number = isinstance(rule.values, range)
        typed = partial(self.ask_text, question, str(value), take) if is_number else None
        step, note = (
            partial(setup.cycle_rule, rule),
            "changed" * (rule.name in setup.rule_overrides),
        )
        return Field(rule.title, rule.describe_value(value), rule.help, step, typed, note)

    def ask_text(self, question: str, text: str, take: Callable[[str], str | None]) -> None:
        """`take` may return something to say about the answer."""

        def answer(typed: str) -> None:
            self.app.status_message = take(typed) or ""

        self.app.open_screen(TextDialog(question, text), answer)

    def cells(self, field: Field, picked: bool) -> list[Cell]:
        if not field.help:
            return heading_row(field.label)
        if not field.value:
            return [Cell(field.label, 0, "gold bold")]
        width, has_arrows = self.app.size.width, picked and field.step is not None
        return [
            Cell(field.label, 14 if width < 62 else 16, "normal bold"),
            Cell("◀", 2, step=-1) if has_arrows else Cell("", 2),
            Cell(field.value, 19 if width < 52 else 21),
            Cell("▶", 2, step=1) if has_arrows else Cell("", 2),
            Cell(field.note if width >= 52 else "", 12 if width >= WIDE else 0, "dim"),
            Cell(field.help if self._has_help_beside(field) else "", 0, "dim"),
        ]


class RulesScreen(FormScreen):
    BINDINGS = [*FORM_KEYS]

    def __init__(self, setup: Lobby, are_common: bool) -> None:
        super().__init__()
        self._setup, self._are_common = setup, are_common
        self.heading = f"{'House' if are_common else 'More'} rules for {setup.variant.title}"

    def fields(self) -> list[Field]:
        done = Field("Done", "", "Go back, with these rules.", choose=self.dismiss)
        return [*self.rule_fields(self._setup, self._are_common), done]

    def caption(self) -> str:
        return self._setup.problem or super().caption()

    def help_text(self) -> tuple[str, list[str]]:
        return self._setup.variant.title, self._setup.describe_rules()
