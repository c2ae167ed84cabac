"""Choosing the seats and the house rules of one game."""

from functools import partial

from textual.binding import Binding

from cardtui.app import people
from cardtui.app.config_editor import ConfigEditor
from cardtui.core.engine import HUMAN, Seat
from cardtui.core.text import YOU
from cardtui.session.lobby.game_config import with_character_names
from cardtui.session.lobby.player import Player
from cardtui.tui.screens.menus.form import FORM_KEYS, REMOVE, Field, FormScreen


class SetUpScreen(FormScreen):
    BINDINGS = [
        Binding("p", "play", "play", tooltip="deal with this set-up"),
        REMOVE,
        *FORM_KEYS,
    ]

    def __init__(self, editor: ConfigEditor) -> None:
        super().__init__()
        self._editor = editor

    def fields(self) -> list[Field]:
        editor, name = self._editor, self.app.app_state.current_person.name
        if name == YOU and sum(player.is_local for player in editor.players) > 1:
            name = "Player 1"  # as the table will have it
        others = editor.players[1:]
        seats = with_character_names(
            [Seat(name, HUMAN), *(it.to_seat(editor.variant) for it in others)]
        )
        rename = partial(
            self.ask_text, "Your name", self.app.app_state.current_person.name, self._rename
        )
        return [
            *([] if editor.saves_changes else [self.game_field(editor)]),
            Field("Who is playing"),
            Field("Seat 1", name, "That is you. Enter changes your name.", choose=rename),
            *(self._seat_field(n + 1, it, seats[n].name) for n, it in enumerate(others, start=1)),
            *self.adding_fields(editor),
            Field("House rules"),
            *self.rule_fields(editor, are_common=True),
            Field("Ready"),
            Field("Play", "", "Deal like this.", choose=self.action_play),
            Field("Back to the preset", "", "Two players and the usual rules.", choose=self._reset),
            Field("Save under a name", "", "Put this set-up on the menu.", choose=self._ask_title),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "remove" or self.field.remove is not None

    def update_rows(self) -> None:
        self.heading = f"Set up {self._editor.saved_as or self._editor.variant.title}"
        self.app.status_message = self.app.status_message or self._editor.problem
        super().update_rows()

    def after_close(self) -> None:
        self.app.status_message = ""

    def help_text(self) -> tuple[str, list[str]]:
        return self._editor.variant.title, self._editor.describe_rules()

    def _rename(self, name: str) -> str:
        said = people.rename(self.app.app_state, self.app.app_state.current_person.name, name)
        self._editor.store()  # the new name may be another seat's
        return said

    def action_play(self) -> None:
        if not self._editor.problem:
            self.app.switch_to(self.app.app_state.start_game(self._editor.config))

    def _seat_field(self, number: int, player: Player, name: str) -> Field:
        editor = self._editor
        if player.is_local:
            value, note = name or f"Player {number}", "a person"
            about = "Enter picks someone else, and d removes them."
        elif level := editor.variant.game_type.levels.get(player.kind):
            value, note = f"{name}: {player.kind}", "computer"
            about = f"{level.description} Enter seats a person here."
        else:
            value, note, about = "computer", "", "Enter seats a person here, and d removes it."
        step = partial(editor.cycle_player, player, include_human=True)
        pick = partial(self.pick_person, editor, partial(editor.seat_person, player))
        remove = partial(editor.remove, player)
        return Field(f"Seat {number}", value, about, step, pick, note, remove)

    def _ask_title(self) -> None:
        if not self._editor.problem:
            self.ask_text("A name for this set-up", self._editor.saved_as, self._editor.save_as)

    def _reset(self) -> None:
        self._editor.reset()
        self.rows.highlighted = 0
