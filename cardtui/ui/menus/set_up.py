"""Choosing the seats and the house rules of one game."""

from functools import partial

from textual.binding import Binding

from cardtui.club.editor import Editor
from cardtui.table.player import Player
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
        seats = editor.game.family.seats
        span = f"From {seats[0]} to {seats[-1]}."
        count = Field("Players", str(len(editor.players)), span, editor.step_seat_count)
        return [
            Field(
                "Play", "", "Deal with this set-up. The menu remembers it.", choose=self.action_play
            ),
            *([count] if len(seats) > 1 else []),
            Field("Seat 1", name, "You. Enter changes your name.", choose=self.ask_own_name),
            *(self._seat_field(*pair) for pair in enumerate(editor.players[1:], start=2)),
            *self.rule_fields(editor),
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
        return game.title, game.family.describe(self._editor.rules)

    def rename(self, name: str) -> None:
        super().rename(name)
        self._editor.store()  # the new name may be another seat's

    def action_play(self) -> None:
        if not self._editor.problem:
            self.app.show(self.app.club.start(self._editor.lineup))

    def _seat_field(self, number: int, player: Player) -> Field:
        label, step = f"Seat {number}", partial(self._editor.step_player, player, people_too=True)
        if player.is_local:
            rename = partial(self.ask_name, self._editor, player)
            name = player.name or f"Player {number}"
            return Field(label, name, PERSON_HELP, step, rename, "a person")
        if level := self._editor.game.family.levels.get(player.kind):
            about = f"{level.blurb} The arrows can seat a person."
            return Field(label, player.kind, about, step, note="computer")
        return Field(label, "computer", "The arrows put a person here.", step)

    def _ask_title(self) -> None:
        def save(name: str) -> None:
            self.app.remark = self._editor.save_as(name)

        if not self._editor.problem:
            self.app.open(TextDialog("A name for this set-up", self._editor.saved_as), save)

    def _reset(self) -> None:
        self._editor.reset()
        self.rows.highlighted = 0
