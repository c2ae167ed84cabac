"""The set-up screen, for choosing the players and house rules of a game at this keyboard."""

from functools import partial

from textual.binding import Binding

from cardtui.app import people
from cardtui.app.config_editor import ConfigEditor
from cardtui.core.engine import Seat
from cardtui.session.lobby.player import Player
from cardtui.storage.people.person import Person
from cardtui.tui.screens.menus.form import FORM_KEYS, REMOVE_KEY, Field, FormScreen
from cardtui.tui.screens.menus.people import start_game

SEAT_PERSON_HELP = "Press Enter for a person instead."


class SetUpScreen(FormScreen):
    """A form that edits a game config, and can start a game with it or save it under a name."""

    BINDINGS = [
        Binding("p", "play", "play", tooltip="start the game"),
        REMOVE_KEY,
        *FORM_KEYS,
    ]

    def __init__(self, editor: ConfigEditor) -> None:
        super().__init__()
        self._editor = editor

    def fields(self) -> list[Field]:
        """Return the form's three sections: the players, the house rules, and the final buttons."""
        editor = self._editor
        fields = []
        # A game on the main menu keeps its variant when it is edited. Offer a choice of variant
        # only when setting up a one-off game, whose changes are not saved.
        if not editor.remembers_as_last:
            fields.append(self.variant_field(editor))

        fields += [
            Field("Who is playing"),
            *self._seat_fields(),
            *self.add_player_fields(editor),
        ]
        if rule_fields := self.rule_fields(editor, common=True):
            fields += [Field("House rules"), *rule_fields]
        fields += [
            Field("Ready"),
            Field(
                "Play",
                help="Start the game with these players and rules.",
                on_choose=self.action_play,
            ),
            Field(
                "Reset",
                help="Go back to two players and the standard rules.",
                on_choose=self._reset_to_preset,
            ),
            Field(
                "Save under a name",
                help="Give these players and rules their own row on the menu.",
                on_choose=self._ask_config_name,
            ),
        ]
        return fields

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the remove key only while an opponent's seat is selected."""
        if action == "remove":
            return self.selected_field.on_remove is not None
        return True

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the play key only if the game can be dealt, and remove only with a seat to spare."""
        editor = self._editor
        if binding.action == "play":
            return not editor.problem
        if binding.action == "remove":
            return len(editor.players) > min(editor.variant.game_type.seat_counts)
        return super().is_in_key_bar(binding)

    def update_rows(self) -> None:
        """Update the form's rows and title, and show any reason why the game cannot be dealt."""
        self.heading = f"Set up {self._editor.config_name or self._editor.variant.title}"
        if not self.app.status_message:
            self.app.status_message = self._editor.problem
        super().update_rows()

    def after_close(self) -> None:
        """Clear the status message, so that this form's error does not stay on the main menu."""
        self.app.status_message = ""

    def help_text(self) -> tuple[str, list[str]]:
        """Return the variant's title and a description of its rules as they are now set."""
        return self._editor.variant.title, self._editor.describe_rules()

    def action_play(self) -> None:
        """Start a game with the chosen players and rules, unless such a game cannot be dealt."""
        if self._editor.problem:
            return
        config = self._editor.config
        start_game(self.app, partial(self.app.app_state.start_game, config), config)

    def _seat_fields(self) -> list[Field]:
        """Return a field for each seat, showing the name that its player will have in the game."""
        editor = self._editor
        person_name = self.app.app_state.current_person.name
        seats = editor.seats()

        ask_name = partial(self.ask_text, "Your name", person_name, self._rename_current_person)
        fields = [
            Field(
                label="Seat 1",
                value=person_name,
                help="This is you. Press Enter to change your name.",
                on_choose=ask_name,
            )
        ]
        for index, player in enumerate(editor.players[1:], start=1):
            fields.append(self._opponent_field(index + 1, player, seats[index]))
        return fields

    def _opponent_field(self, number: int, player: Player, seat: Seat) -> Field:
        """Return the field for an opponent's seat, which holds a person or a computer."""
        editor = self._editor
        if player.is_local:
            value = seat.name
            note = "a person"
            help_text = "Press Enter to choose a different person."
        elif seat.player in editor.variant.game_type.levels:
            value = f"{seat.name} ({seat.player})"
            note = "computer"
            help_text = f"{editor.variant.game_type.describe_level(seat.player)} {SEAT_PERSON_HELP}"
        else:
            value = seat.name
            note = "computer"
            help_text = f"A computer opponent. {SEAT_PERSON_HELP}"

        def seat_person(person: Person) -> None:
            editor.seat_person(player, person.name)

        return Field(
            label=f"Seat {number}",
            value=value,
            help=help_text,
            on_step=partial(editor.cycle_player, player),
            on_choose=partial(self.pick_unseated_person, editor, seat_person),
            note=note,
            on_remove=partial(editor.remove, player),
        )

    def _rename_current_person(self, new_name: str) -> str:
        """Rename the current player, who has the first seat, and return a confirmation message."""
        app_state = self.app.app_state
        message = people.rename(app_state, app_state.current_person, new_name)
        # The game config cannot be saved while two seats have the same name. The new name may have
        # ended such a clash, so try saving again.
        self._editor.save_if_valid()
        return message

    def _ask_config_name(self) -> None:
        """Ask for a name and save the game config under it, unless the game cannot be dealt."""
        if not self._editor.problem:
            self.ask_text("A name for this set-up", self._editor.config_name, self._editor.save_as)

    def _reset_to_preset(self) -> None:
        """Restore the variant's default opponent and rules, and go to the top of the form."""
        self._editor.reset()
        self.rows.highlighted = 0
