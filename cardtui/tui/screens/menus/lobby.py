"""The host's lobby: who has come, and what will be played."""

from functools import partial

from textual.binding import Binding

from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first, pluralise
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import RosterEntry
from cardtui.tui.keys import MENU_KEY
from cardtui.tui.screens.menus.form import REMOVE, Field
from cardtui.tui.screens.menus.guests import ADDRESS, LOCK, ROW_KEYS, InviteScreen, roster_label

ABOUT = {
    "host": "At this keyboard. Enter changes the name.",
    "here": "A guest. d removes them.",
    "away": "A guest who is not connected just now. d removes them.",
    "free": "Kept for a guest. d gives it up.",
    "computer": "d removes it.",
}


class LobbyScreen(InviteScreen):
    BINDINGS = [
        Binding("b", "begin", "begin", tooltip="deal to those who have come"),
        Binding("c", "add_computer", "computer", tooltip="seat a computer"),
        REMOVE,
        LOCK,
        Binding("m,escape", MENU_KEY.action, "close", tooltip="close the table (Esc too)"),
        ADDRESS,
        Binding("w", "watch", tooltip="play, or only show the table"),
        *ROW_KEYS,
    ]
    heading = "Host a table"

    @property
    def _lobby(self) -> Lobby:
        return self.session.lobby

    def on_mount(self) -> None:
        self.set_interval(5, self.redraw)  # for the advice, which comes with time
        self.call_later(self.app.handle_session_change)

    def handle_session_change(self) -> None:
        try:
            if client := self.session.next_client():
                self.app.switch_to(client)
        except InputError as error:
            self.app.status_message = capitalise_first(error)

    def caption(self) -> str:
        return self._lobby.problem or self.session.connection_advice or self.field.help

    def fields(self) -> list[Field]:
        lobby = self._lobby
        rules = (
            pluralise(len(lobby.rule_overrides), "change") if lobby.rule_overrides else "the usual"
        )
        role = "shows the table" if lobby.host is None else "plays a hand"
        open_rules = partial(self.open_rules, lobby, True)
        return [
            Field("Begin", "", self._about_beginning(), choose=self.action_begin),
            self.game_field(lobby),
            Field("Rules", rules, "Enter changes the house rules.", choose=open_rules),
            *(
                self._seat_field(n, *pair)
                for n, pair in enumerate(self.session.players_with_entries(), start=1)
            ),
            *self.waiting_fields(),
            *self.adding_fields(lobby),
            Field("This screen", role, "It can be the table in the middle.", self.action_watch),
            self.lock_field(),
        ]

    def action_begin(self) -> None:
        absence = self.session.roster.absence_summary
        if not absence or self.app.confirm_by_repeat(
            f"{absence} d removes them, or press again to deal."
        ):
            self.app.switch_to(self.session.deal_from_lobby())

    def action_add_computer(self) -> None:
        self._lobby.add_computer()

    def action_watch(self, step: int = 0) -> None:
        self._lobby.set_host_watching(
            self._lobby.host is not None, self.app.app_state.current_person.name
        )

    def _about_beginning(self) -> str:
        roster = self.session.roster
        if free := len(roster.seats_with_presence("free")):
            return f"Waiting for {pluralise(free, 'more guest')}. Then it begins by itself."
        if roster.absence_summary:
            return f"{roster.absence_summary} Wait for them, or pick their seat and press d."
        if roster.seats_with_presence("here"):
            return "Press Enter once everyone has come."
        return "Waiting for the first guest."

    def _seat_field(self, number: int, player: Player, entry: RosterEntry) -> Field:
        lobby, about = self._lobby, ABOUT.get(entry.presence, "")
        field = Field(
            f"Seat {number}", roster_label(entry), about, remove=partial(lobby.remove, player)
        )
        if player.is_local:
            rename = partial(lobby.rename, player)
            return field._replace(choose=partial(self.ask_text, "Their name", player.name, rename))
        if level := lobby.variant.game_type.levels.get(player.kind):
            value, step = f"{entry.character}: {player.kind}", partial(lobby.cycle_player, player)
            return field._replace(value=value, help=f"{level.description} {about}", step=step)
        return field._replace(choose=self._explain)

    def _explain(self) -> None:
        self.app.status_message = "Press d to remove this seat's player, or b to begin."
