"""Forms, which are lists of values to change, as on the set-up, settings and lobby screens."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from cardtui.core.errors import InputError
from cardtui.core.house_rules import Rule
from cardtui.core.text import join_words
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.lobby import Lobby, cycle_value
from cardtui.storage.people.person import Person
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.list_screen import (
    NORMAL_WINDOW_WIDTH,
    TALL_WINDOW_HEIGHT,
    WIDE_WINDOW_WIDTH,
    ListScreen,
)
from cardtui.tui.screens.menus.people import pick_person
from cardtui.tui.screens.prompts import TextDialog
from cardtui.tui.widgets.lists import Cell, RowList, heading_row

# The keys that change or choose the selected field of a form.
FIELD_KEYS = [
    Binding("right", "step(1)", "change", key_display="←→", tooltip="change the value"),
    Binding("left", "step(-1)"),
    Binding("enter,space", "choose", "select", tooltip="select this row"),
]
FORM_KEYS = [*FIELD_KEYS, BACK_KEY]
REMOVE_KEY = Binding("d,delete", "remove", "remove", tooltip="remove the selected player")

# The rows of the window taken up by a form's title bar, top margin, caption and key bar.
ROWS_AROUND_FORM = 7
MIN_WIDTH_FOR_LONG_LABELS = 62


class Field(NamedTuple):
    """One row of a form.

    A field with no `help` is a section heading. A field with `help` but no `value` is a button.
    """

    label: str
    value: str = ""
    help: str = ""
    # Called with -1 for the left arrow key, or 1 for the right arrow key, to change the value.
    on_step: Callable[[int], None] | None = None
    # Called for the Enter key. In a field with no `on_choose`, Enter acts as the right arrow key.
    on_choose: Callable[[], object] | None = None
    # A word or two shown dimly after the field's value, such as "changed".
    note: str = ""
    # Called for the d and Delete keys, to remove the player that the field shows.
    on_remove: Callable[[], None] | None = None


class FormScreen(ListScreen):
    """A list screen whose rows are `Field`s, which a subclass supplies from its `fields` method.

    This class also builds the fields that the set-up and lobby screens have in common.
    """

    # The error shown if the remove key is pressed on a field that has no player to remove.
    CANNOT_REMOVE_MESSAGE = "select a player's seat first, and then press d."

    rows: RowList

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList()

    def fields(self) -> list[Field]:
        """Return the form's rows, built afresh from the current data on every call."""
        raise NotImplementedError

    @property
    def selected_field(self) -> Field:
        """The field in the selected row, or the last field if the selected row no longer exists.

        Rows can disappear at any moment, when guests leave.
        """
        fields = self.fields()
        return fields[min(self.rows.selected_index, len(fields) - 1)]

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the keys that change, select or remove only on a row where they do so."""
        field = self.selected_field
        if binding.action == "step(1)":
            return field.on_step is not None
        if binding.action == "choose":
            return field.on_choose is not None or field.on_step is not None
        if binding.action == "remove":
            return field.on_remove is not None
        return True

    def update_rows(self) -> None:
        """Show the form's current fields, double-spaced if the window is tall enough."""
        fields = self.fields()
        heading_indexes = [index for index, field in enumerate(fields) if not field.help]
        double_spaced_height = 2 * len(fields) + ROWS_AROUND_FORM
        is_double_spaced = self.app.size.height >= max(double_spaced_height, TALL_WINDOW_HEIGHT)
        self.rows.show(fields, self.row_cells, heading_indexes, is_double_spaced)

    def row_cells(self, field: Field, is_selected: bool) -> list[Cell]:
        """Return the cells of a field's row: label, left arrow, value, right arrow, note and help.

        The row of a section heading or a button has only one cell.
        """
        if not field.help:
            return heading_row(field.label)
        if not field.value:
            return [Cell(field.label, 0, "gold bold")]

        if is_selected and field.on_step is not None:
            left_arrow = Cell("◀", 2, click_direction=-1)
            right_arrow = Cell("▶", 2, click_direction=1)
        else:
            left_arrow = right_arrow = Cell("", 2)

        window_width = self.app.size.width
        is_narrow = window_width < NORMAL_WINDOW_WIDTH
        label_width = 16 if window_width >= MIN_WIDTH_FOR_LONG_LABELS else 14
        value_width = 19 if is_narrow else 21
        note_width = 12 if window_width >= WIDE_WINDOW_WIDTH else 0
        return [
            Cell(field.label, label_width, "normal bold"),
            left_arrow,
            Cell(field.value, value_width),
            right_arrow,
            Cell("" if is_narrow else field.note, note_width, "dim"),
            Cell(field.help if self._is_help_in_row(field) else "", 0, "dim"),
        ]

    def caption(self) -> str:
        """Return the selected field's help text, unless the field's row already shows that text."""
        field = self.selected_field
        return "" if self._is_help_in_row(field) else field.help

    def _is_help_in_row(self, field: Field) -> bool:
        """Return whether a field's help text is shown beside its value, as in a wide window."""
        return bool(field.value) and self.app.size.width >= WIDE_WINDOW_WIDTH

    def action_choose(self) -> None:
        """Run the selected field's Enter callback or, if it has none, step to its next value."""
        if on_choose := self.selected_field.on_choose:
            on_choose()
        else:
            self.action_step(1)

    def action_step(self, step: int) -> None:
        """Change the selected field to its next (1) or previous (-1) value."""
        if on_step := self.selected_field.on_step:
            on_step(step)
        elif self.selected_field.on_choose:
            self.app.status_message = "Press Enter to select this row."
        else:
            self.app.status_message = "This row has nothing to change."

    def action_remove(self) -> None:
        """Remove the player in the selected row, or raise `InputError` if there is none."""
        on_remove = self.selected_field.on_remove
        if on_remove is None:
            raise InputError(self.CANNOT_REMOVE_MESSAGE)
        on_remove()

    def ask_text(self, question: str, text: str, on_answer: Callable[[str], str | None]) -> None:
        """Ask for a line of text in a dialog, starting from `text`, and pass it to `on_answer`.

        If `on_answer` returns a string, the string is shown as the status message.
        """

        def handle_answer(answer: str) -> None:
            self.app.status_message = on_answer(answer) or ""

        self.app.open_screen(TextDialog(question, text), handle_answer)

    # The fields that the set-up and lobby screens have in common.

    def variant_field(self, lobby: Lobby) -> Field:
        """Return the form's "Game" row, which switches the lobby to another variant.

        The new variant starts with the house rules that the player last chose for it.
        """

        def cycle_variant(step: int) -> None:
            variant = VARIANTS[cycle_value(list(VARIANTS), lobby.variant.name, step)]
            lobby.set_variant(variant, self.app.app_state.configs.for_variant(variant.name).changes)

        return Field("Game", lobby.variant.title, lobby.variant.description, on_step=cycle_variant)

    def add_player_fields(self, lobby: Lobby) -> list[Field]:
        """Return the "Add a person" and "Add a computer" buttons, or none if the lobby is full.

        Adding a seat moves the buttons down or removes them, so each button also moves the form's
        selection to the new seat.
        """
        if not lobby.has_room:
            return []

        def select_new_seat() -> None:
            labels = [field.label for field in self.fields()]
            self.rows.highlighted = labels.index(f"Seat {len(lobby.players)}")

        def add_person(person: Person) -> None:
            self.app.status_message = lobby.add_person(person.seat)
            select_new_seat()

        def add_computer() -> None:
            lobby.add_computer()
            select_new_seat()

        return [
            Field(
                "Add a person",
                help="Add someone who will play at this keyboard.",
                on_choose=partial(self.pick_unseated_person, lobby, add_person),
            ),
            Field("Add a computer", help="Add a computer opponent.", on_choose=add_computer),
        ]

    def pick_unseated_person(self, lobby: Lobby, on_pick: Callable[[Person], None]) -> None:
        """Ask the player to pick someone not yet seated, and pass that person to `on_pick`."""
        pick_person(self.app, [seat.id for seat in lobby.seats()], on_pick)

    def rule_fields(self, lobby: Lobby, common: bool) -> list[Field]:
        """Return fields for the commonly changed house rules or, if not `common`, for the rest.

        The common rules are followed by a "More rules…" button, which opens the rest, if any.
        """
        fields = [
            self._rule_field(lobby, rule)
            for rule in lobby.rules.DEFINITIONS
            if rule.is_common == common
        ]
        has_rare_rules = any(not rule.is_common for rule in lobby.rules.DEFINITIONS)
        if common and has_rare_rules:
            fields.append(self._more_rules_field(lobby))
        return fields

    def open_rules(self, lobby: Lobby, common: bool) -> None:
        """Open a screen with the commonly changed house rules or, if not `common`, the rest."""
        self.app.open_screen(RulesScreen(lobby, common))

    def _more_rules_field(self, lobby: Lobby) -> Field:
        """Return the "More rules…" button, which opens the less common house rules.

        The button's label says how many of those rules have been changed.
        """
        rare_rules = [rule for rule in lobby.rules.DEFINITIONS if not rule.is_common]
        changed_count = sum(rule.name in lobby.rule_overrides for rule in rare_rules)
        return Field(
            f"More rules… ({changed_count} changed)" if changed_count else "More rules…",
            help=join_words([rule.title for rule in rare_rules]).capitalize() + ".",
            on_choose=partial(self.open_rules, lobby, common=False),
        )

    def _rule_field(self, lobby: Lobby, rule: Rule) -> Field:
        """Return the field for one house rule. A rule whose value is a number can also be typed."""
        value = getattr(lobby.rules, rule.field_name)

        ask_for_number = None
        if isinstance(rule.values, range):
            question = f"{rule.title}: {rule.choices_text}"
            set_rule = partial(lobby.set_rule, rule)
            ask_for_number = partial(self.ask_text, question, str(value), set_rule)

        return Field(
            label=rule.title,
            value=rule.describe_value(value),
            help=rule.help,
            on_step=partial(lobby.cycle_rule, rule),
            on_choose=ask_for_number,
            note="changed" if rule.name in lobby.rule_overrides else "",
        )


class RulesScreen(FormScreen):
    """A form with a game's commonly changed house rules or, if not `common`, its other rules."""

    BINDINGS = [*FORM_KEYS]

    def __init__(self, lobby: Lobby, common: bool) -> None:
        super().__init__()
        self._lobby = lobby
        self._shows_common_rules = common
        self.heading = f"{'House' if common else 'More'} rules for {lobby.variant.title}"

    def fields(self) -> list[Field]:
        """Return a field for each house rule on this screen, followed by a "Done" button."""
        done = Field("Done", help="Keep these rules and go back.", on_choose=self.dismiss)
        return [*self.rule_fields(self._lobby, self._shows_common_rules), done]

    def caption(self) -> str:
        """Return why the game cannot be dealt with these rules, or else the usual caption."""
        return self._lobby.problem or super().caption()

    def help_text(self) -> tuple[str, list[str]]:
        """Return the variant's title and a description of its rules as they are now set."""
        return self._lobby.variant.title, self._lobby.describe_rules()
