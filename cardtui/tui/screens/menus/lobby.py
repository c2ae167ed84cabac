"""The host's lobby screen, which shows who has joined a network game and what will be played."""

from functools import partial

from textual.binding import Binding

from cardtui.app import people
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first, pluralise
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import RosterEntry
from cardtui.tui.keys import MENU_KEY
from cardtui.tui.screens.menus.form import FIELD_KEYS, REMOVE_KEY, Field
from cardtui.tui.screens.menus.guests import ADDRESS_KEY, LOCK_KEYS, InviteScreen, roster_label

REDRAW_INTERVAL_SECONDS = 5
SEAT_HELP_BY_PRESENCE = {
    "host": "Plays at this keyboard. Press Enter to change the name.",
    "here": "A guest. Press d to remove them.",
    "away": "A guest who is not connected. Press d to remove them.",
    "free": "Reserved for a guest. Press d to remove the seat.",
    "computer": "Press d to remove this player.",
}


class LobbyScreen(InviteScreen):
    """The form in which a host chooses the game, rules and players while guests join."""

    BINDINGS = [
        Binding("b", "begin", "begin", tooltip="start with whoever has joined"),
        Binding("c", "add_computer", "add computer", tooltip="add a computer player"),
        REMOVE_KEY,
        *LOCK_KEYS,
        Binding("m,escape", MENU_KEY.action, "close", tooltip="stop hosting (Esc too)"),
        ADDRESS_KEY,
        Binding("w", "toggle_spectating", tooltip="switch to watching or playing"),
        *FIELD_KEYS,
    ]

    heading = "Host a table"

    @property
    def _lobby(self) -> Lobby:
        return self.session.lobby

    def on_mount(self) -> None:
        """Start redrawing the lobby on a timer, and check whether the game can already begin."""
        # The timer makes the advice on connection problems appear if no guest has arrived after a
        # while. Nothing else would trigger that redraw.
        self.set_interval(REDRAW_INTERVAL_SECONDS, self.redraw)
        self.call_later(self.app.handle_session_change)

    def handle_session_change(self) -> None:
        """Start the game once every seat kept for a guest is taken, or say why it cannot start."""
        try:
            if client := self.session.next_client():
                self.app.switch_to(client)
        except InputError as error:
            self.app.status_message = capitalise_first(error)

    def caption(self) -> str:
        """Return the text below the lobby's form.

        In order of priority, it is why the game cannot start, advice on connection problems, or the
        selected field's help.
        """
        return self._lobby.problem or self.session.connection_advice or self.selected_field.help

    def fields(self) -> list[Field]:
        """Return the lobby's rows: "Begin", the game, its players, and the host's other options."""
        return [
            Field("Begin", help=self._begin_help(), on_choose=self.action_begin),
            self.variant_field(self._lobby),
            *self._rules_summary_fields(),
            *self._seat_fields(),
            *self.waiting_guest_fields(),
            *self.add_player_fields(self._lobby),
            self._host_role_field(),
            self.lock_field(),
        ]

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the begin key only once the game can start, and add only while a seat is free."""
        if binding.action == "begin":
            return self._can_begin
        if binding.action == "choose" and self.selected_field.on_choose == self.action_begin:
            return self._can_begin
        if binding.action == "add_computer":
            return self._lobby.has_room
        return super().is_in_key_bar(binding)

    @property
    def _can_begin(self) -> bool:
        """Whether a guest has joined, and the game can be dealt."""
        return self._lobby.has_guest and not self._lobby.problem

    def action_begin(self) -> None:
        """Deal to the players who have joined. If a guest is disconnected, ask for confirmation."""
        absence = self.session.roster.absence_summary
        warning = f"{absence} Press the same key again to begin anyway."
        if not absence or self.app.confirm_by_repeat(warning):
            self.app.switch_to(self.session.deal_from_lobby())

    def action_add_computer(self) -> None:
        self._lobby.add_computer()

    def action_toggle_spectating(self) -> None:
        """Switch the host between playing in a seat and only showing the game as a spectator."""
        has_seat = self._lobby.host is not None
        person = self.app.app_state.local_people.store_current_person()
        self.app.status_message = self._lobby.set_host_watching(has_seat, person.seat)

    def _begin_help(self) -> str:
        """Return the "Begin" button's help text, which says whom the lobby is waiting for."""
        roster = self.session.roster
        if free_seat_count := len(roster.seats_with_presence("free")):
            guests = pluralise(free_seat_count, "more guest")
            return f"Waiting for {guests}. The game will then start automatically."
        if roster.absence_summary:
            return f"{roster.absence_summary} Wait for them, or select their seat and press d."
        if roster.seats_with_presence("here"):
            return "Press Enter once everyone has joined."
        return "Waiting for the first guest."

    def _rules_summary_fields(self) -> list[Field]:
        """Return the "Rules" row, which opens the house rules, unless the game has none."""
        if not self._lobby.rules.DEFINITIONS:
            return []

        change_count = len(self._lobby.rule_overrides)
        field = Field(
            label="Rules",
            value=pluralise(change_count, "change") if change_count else "standard",
            help="Press Enter to change the house rules.",
            on_choose=partial(self.open_rules, self._lobby, common=True),
        )
        return [field]

    def _host_role_field(self) -> Field:
        """Return the form's "Host" row, which sets whether the host plays or spectates."""
        return Field(
            label="Host",
            value="is only watching" if self._lobby.host is None else "is playing",
            help="If you only watch, this screen shows the game to everyone.",
            on_step=lambda _: self.action_toggle_spectating(),
        )

    def _seat_fields(self) -> list[Field]:
        return [
            self._seat_field(number, player, entry)
            for number, (player, entry) in enumerate(self.session.players_with_entries(), start=1)
        ]

    def _seat_field(self, number: int, player: Player, entry: RosterEntry) -> Field:
        """Return the form's row for one seat.

        The row lets the host rename a player at this keyboard, or set a computer's level.
        """
        lobby = self._lobby
        field = Field(
            label=f"Seat {number}",
            value=roster_label(entry),
            help=SEAT_HELP_BY_PRESENCE.get(entry.presence, ""),
            on_remove=partial(lobby.remove, player),
        )

        if player.is_local:
            rename = partial(people.rename_in_lobby, self.app.app_state, lobby, player)
            ask_name = partial(self.ask_text, "This player's name", player.name, rename)
            return field._replace(on_choose=ask_name)

        level_name = player.to_seat(lobby.variant).player
        game_type = lobby.variant.game_type
        if level_name in game_type.levels:
            return field._replace(
                value=f"{entry.name} ({level_name})",
                help=f"{game_type.describe_level(level_name)} {field.help}",
                on_step=partial(lobby.cycle_player, player),
            )
        return field
