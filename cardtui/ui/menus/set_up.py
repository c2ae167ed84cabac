"""Choosing the seats and the house rules of one game."""

from functools import partial

from textual.binding import Binding

from cardtui.club.editor import Editor
from cardtui.core.contract import HUMAN
from cardtui.core.house_rules import Rule
from cardtui.ui.menus.form import FORM_KEYS, Field, FormScreen
from cardtui.ui.menus.questions import TextDialog

PERSON_HELP = "Another person at this keyboard. Enter gives them a name."


class SetUpScreen(FormScreen):
    BINDINGS = [
        Binding("p", "play", "play", tooltip="deal with this set-up"),
        *FORM_KEYS,
    ]

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor

    def fields(self) -> list[Field]:
        editor, name = self._editor, self.app.settings.name
        lineup, seats = editor.lineup, editor.game.family.seats
        span = f"From {seats[0]} to {seats[-1]}."
        count = Field("Players", str(len(lineup.vs) + 1), span, editor.step_seat_count)
        return [
            Field(
                "Play", "", "Deal with this set-up. The menu remembers it.", choose=self.action_play
            ),
            *([count] if len(seats) > 1 else []),
            Field("Seat 1", name, "You. Enter changes your name.", choose=self.ask_own_name),
            *(self._seat_field(place) for place in range(len(lineup.vs))),
            *(self._rule_field(rule) for rule in lineup.rules.TABLE),
            Field("Back to the preset", "", "Two players and the usual rules.", choose=self._reset),
            Field("Save under a name", "", "Put this set-up on the menu.", choose=self._ask_title),
        ]

    def fill(self) -> None:
        self.heading = f"Set up {self._editor.saved_as or self._editor.game.title}"
        self.app.remark = self.app.remark or self._editor.problem
        super().fill()

    def end(self) -> None:
        self.app.remark = ""

    def guide(self) -> tuple[str, list[str]]:
        game = self._editor.game
        return game.title, game.family.describe(self._editor.lineup.rules)

    def rename(self, name: str) -> None:
        super().rename(name)
        self._editor.change(self._editor.lineup)  # the new name may be another seat's

    def action_play(self) -> None:
        if not self._editor.problem:
            self.app.show(self.app.club.start(self._editor.lineup))

    def _seat_field(self, place: int) -> Field:
        kind, _, name = self._editor.lineup.vs[place].partition(":")
        label, step = f"Seat {place + 2}", partial(self._editor.step_seat, place)
        if kind == HUMAN:
            rename = partial(self._ask_name, place, name)
            return Field(
                label, name or f"Player {place + 2}", PERSON_HELP, step, rename, "a person"
            )
        if not self._editor.levels:
            return Field(label, "computer", "The arrows put a person here.", step)
        about = f"{self._editor.game.family.levels[kind].blurb} The arrows can seat a person."
        return Field(label, kind, about, step, note="computer")

    def _rule_field(self, rule: Rule) -> Field:
        editor, lineup = self._editor, self._editor.lineup
        is_changed = rule.name in lineup.departures
        return self.rule_field(rule, lineup.rules, is_changed, editor.step_rule, editor.set_rule)

    def _ask_name(self, place: int, name: str) -> None:
        dialog = TextDialog("Their name", name)
        self.app.open(dialog, lambda new: self._editor.seat(place, f"{HUMAN}:{new}"))

    def _ask_title(self) -> None:
        def save(name: str) -> None:
            self.app.remark = self._editor.save_as(name)

        if not self._editor.problem:
            self.app.open(TextDialog("A name for this set-up", self._editor.saved_as), save)

    def _reset(self) -> None:
        self._editor.reset()
        self.rows.highlighted = 0
