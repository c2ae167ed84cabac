"""The host's lobby: the way in for guests, who has come, and what will be played."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from cardtui.club.hosting import HostedTable
from cardtui.core.errors import InputError
from cardtui.core.words import as_sentence, counted
from cardtui.games.catalog import GAMES
from cardtui.table.chair import BaseTable
from cardtui.table.player import Player
from cardtui.table.roster import RosterEntry
from cardtui.table.setup import Setup, stepped
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.kit.bars import TitleBar
from cardtui.ui.kit.keys import BACK, MENU, KeyBar
from cardtui.ui.kit.painted import Sketch
from cardtui.ui.menus.form import FORM_KEYS, Field, FormScreen
from cardtui.ui.menus.lists import Cell
from cardtui.ui.menus.qr import QrCode

LIST_WIDTH = 40
ABOUT = {
    "host": "At this keyboard. Enter changes the name.",
    "here": "A guest. d removes them.",
    "away": "A guest who is not connected just now. d removes them.",
    "free": "Kept for a guest. d gives it up.",
    "computer": "d removes it.",
}


class LobbyScreen(FormScreen):
    BINDINGS = [
        Binding("b", "begin", "begin", tooltip="deal to those who have come"),
        Binding("c", "add_computer", "computer", tooltip="seat a computer"),
        Binding("d,delete", "remove", "remove", tooltip="remove whoever is picked"),
        Binding("l", "lock", "lock", tooltip="lock or unlock the table"),
        Binding("m,escape", MENU.action, "close", tooltip="close the table (Esc too)"),
        Binding("a", "next_address", "address", tooltip="try another address"),
        Binding("w", "watch", tooltip="play, or only show the table"),
        *(key for key in FORM_KEYS if key is not BACK),
    ]
    heading = "Play together"

    def __init__(self, table: BaseTable) -> None:
        super().__init__()
        assert isinstance(table, HostedTable)
        self._table, self._lobby = table, table.setup
        self._code = QrCode(lambda: str(table.link))
        self._players: dict[int, Player] = {}  # by row

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda width: (self.heading, "", f"Code {self._table.link.code}"))
        yield Sketch(self._paint_link, id="link")
        yield Container(self._code, Vertical(self.rows, self.caption_line, id="page"), id="lobby")
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(5, self.redraw)  # for the advice, which comes with time
        self.call_later(self.app.notice)

    def notice(self) -> None:
        try:
            if chair := self._table.next_chair():
                self.app.show(chair)
        except InputError as error:
            self.app.remark = as_sentence(error)

    def guide(self) -> tuple[str, list[str]]:
        return self.heading, [
            "Each guest points a camera at the code, opens the link in a browser, or runs "
            f"cardtui join {self._table.link}",
            "If nobody can connect: be on the same Wi-Fi, and not a guest or school one, which may "
            "keep devices apart. Let Python through this computer's firewall. Turn off any VPN, or "
            "press a for another address.",
        ]

    def fill(self) -> None:
        is_narrow = self.app.size.width < 2 * LIST_WIDTH - 2
        width, height = self.app.size.width, self.app.size.height - 4
        self.set_class(is_narrow, "-stacked")
        self._code.fit(*((width, height - 10) if is_narrow else (width - LIST_WIDTH - 1, height)))
        super().fill()

    def caption(self) -> str:
        return self._table.advice or self.fields()[self.rows.picked].help

    def fields(self) -> list[Field]:
        lobby = self._lobby
        with lobby.lock:
            seated = list(zip(lobby.players, self._table.roster.entries, strict=True))
        changed = len(lobby.departures)
        rules = counted(changed, "change") if changed else "the usual"
        game = [
            Field("Begin", "", self._about_beginning(), choose=self.action_begin),
            Field("Game", lobby.game.title, lobby.game.blurb, self._step_game),
            Field("Rules", rules, "Enter changes the house rules.", choose=self._open_rules),
        ]
        self._players = dict(enumerate((player for player, _ in seated), start=len(game)))
        role = "shows the table" if lobby.host is None else "plays a hand"
        return [
            *game,
            *(self._seat_field(seat, *pair) for seat, pair in enumerate(seated, start=1)),
            Field("Add a computer", "", "Seat one more player.", choose=self.action_add_computer),
            Field("This screen", role, "It can be the table in the middle.", self.action_watch),
            Field(
                "Door",
                "locked" if self._table.guests.is_locked else "open",
                "Nobody new gets past a locked door.",
                self.action_lock,
            ),
        ]

    def cells(self, field: Field, picked: bool) -> list[Cell]:
        cells = super().cells(field, picked)
        if field.value:
            cells = [cells[0]._replace(width=12), *cells[1:4]]
        return cells

    def action_begin(self) -> None:
        self.app.show(self._table.begin())

    def action_add_computer(self) -> None:
        self._lobby.add_computer()

    def action_remove(self) -> None:
        if (player := self._players.get(self.rows.picked)) is None:
            raise InputError("pick a seat first, and then press d.")
        self._lobby.remove(player)

    def action_lock(self, step: int = 0) -> None:
        self._table.guests.is_locked ^= True

    def action_watch(self, step: int = 0) -> None:
        self._lobby.watch(self._lobby.host is not None, self.app.settings.name)

    def action_next_address(self) -> None:
        self._table.next_address()

    def _about_beginning(self) -> str:
        roster = self._table.roster
        if free := len(roster.seats_that_are("free")):
            return f"Waiting for {counted(free, 'more guest')}. Then it begins by itself."
        if roster.seats_that_are("here"):
            return "Press Enter once everyone has come."
        return "Waiting for the first guest."

    def _seat_field(self, seat: int, player: Player, entry: RosterEntry) -> Field:
        label, about = f"Seat {seat}", ABOUT.get(entry.presence, "")
        if entry.presence == "host":
            rename = partial(self.ask_name, self._lobby, player)
            return Field(label, entry.name, about, choose=rename)
        if level := self._lobby.game.family.levels.get(player.kind):
            about = f"{level.blurb} {about}"
            step = partial(self._lobby.step_player, player)
            return Field(label, f"{entry.name}: {player.kind}", about, step)
        shown = {"free": "waiting…", "away": f"away: {entry.name}", "here": f"✓ {entry.name}"}
        return Field(label, shown.get(entry.presence, entry.name), about, choose=self._explain)

    def _explain(self) -> None:
        self.app.remark = "Press d to remove this seat's player, or b to begin."

    def _step_game(self, step: int) -> None:
        game = GAMES[stepped(list(GAMES), self._lobby.game.name, step)]
        self._lobby.choose_game(game, self.app.settings.lineup(game.name).changes)

    def _open_rules(self) -> None:
        self.app.open(HouseRulesScreen(self._lobby))

    def _paint_link(self, canvas: Canvas) -> None:
        link = str(self._table.link)
        lead = "Point a camera at the code, or open " if self._code.display else "Open "
        lead = first_that_fits(canvas.width - len(link) - 2, lead, "Open ", "")
        x = max((canvas.width - len(lead) - len(link)) // 2, 0)
        canvas.text(canvas.text(x, 0, lead), 0, link, "gold bold")
        canvas.text(0, 1, link[canvas.width :], "gold bold")


class HouseRulesScreen(FormScreen):
    BINDINGS = [*FORM_KEYS]

    def __init__(self, lobby: Setup) -> None:
        super().__init__()
        self._lobby = lobby
        self.heading = f"House rules for {lobby.game.title}"

    def fields(self) -> list[Field]:
        return self.rule_fields(self._lobby)

    def guide(self) -> tuple[str, list[str]]:
        return self._lobby.game.title, self._lobby.game.family.describe(self._lobby.rules)
