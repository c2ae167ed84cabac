"""What a host sees of the way in: the link, its code, and who is here or waiting."""

from functools import partial

from textual.binding import Binding
from textual.containers import Container, Vertical

from cardtui.app.hosting import NetworkHostSession
from cardtui.session.interface import Session
from cardtui.session.lobby.roster import RosterEntry
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.form import FORM_KEYS, REMOVE, Field, FormScreen
from cardtui.tui.widgets.lists import Cell
from cardtui.tui.widgets.qr_code import QrCode

LIST_WIDTH = 40
LOCK = Binding("l", "lock", "lock", tooltip="lock or unlock the table")
ADDRESS = Binding("a", "next_address", "address", tooltip="try another address")
ROW_KEYS = [key for key in FORM_KEYS if key is not BACK_KEY]
SHOWN = {"free": "waiting…", "away": "away: {}", "stand-in": "away: {}", "here": "✓ {}"}


class InviteScreen(FormScreen):
    """The code, beside rows that end with those who wait."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert isinstance(session, NetworkHostSession)
        self.session = session
        self._code = QrCode(lambda: str(session.link))

    def body(self) -> Container:
        return Container(self._code, Vertical(self.rows, self.caption_line, id="page"), id="lobby")

    def corner_text(self) -> str:
        return f"Code {self.session.link.code}"

    def help_text(self) -> tuple[str, list[str]]:
        return self.heading, [
            "Each guest points a camera at the code, opens the link in a browser, or runs "
            f"cardtui join {self.session.link}",
            "If nobody can connect: be on the same Wi-Fi, and not a guest or school one, which may "
            "keep devices apart. Let Python through this computer's firewall. Turn off any VPN, or "
            "press a for another address.",
        ]

    def update_rows(self) -> None:
        is_narrow = self.app.size.width < 2 * LIST_WIDTH - 2
        width, height = self.app.size.width, self.app.size.height - 4
        self.set_class(is_narrow, "-stacked")
        self._code.fit(*((width, height - 10) if is_narrow else (width - LIST_WIDTH - 1, height)))
        super().update_rows()

    def caption(self) -> str:
        return self.field.help

    def cells(self, field: Field, picked: bool) -> list[Cell]:
        cells = super().cells(field, picked)
        return [cells[0]._replace(width=12), *cells[1:4]] if field.value else cells

    def waiting_fields(self) -> list[Field]:
        about = "They are seated as soon as there is room. d sends them away."
        return [
            Field("Waiting", roster_label(it), about, remove=partial(self.session.remove, it.name))
            for it in self.session.roster.latecomers
        ]

    def lock_field(self) -> Field:
        state = "locked" if self.session.guests.is_locked else "open"
        return Field("Door", state, "Nobody new gets past a locked door.", self.action_lock)

    def action_lock(self, step: int = 0) -> None:
        self.session.set_locked(not self.session.guests.is_locked)

    def action_next_address(self) -> None:
        self.session.next_address()

    def paint_picture(self, canvas: Canvas) -> None:
        link = str(self.session.link)
        lead = "Point a camera at the code, or open " if self._code.display else "Open "
        lead = first_that_fits(canvas.width - len(link) - 2, lead, "Open ", "")
        x = max((canvas.width - len(lead) - len(link)) // 2, 0)
        canvas.text(canvas.text(x, 0, lead), 0, link, "gold bold")
        canvas.text(0, 1, link[canvas.width :], "gold bold")


def roster_label(entry: RosterEntry) -> str:
    return SHOWN.get(entry.presence, "{}").format(entry.name)


class GuestsScreen(InviteScreen):
    """During a game, which waits beneath it."""

    BINDINGS = [BACK_KEY, Binding("i", "admit", "let in"), REMOVE, LOCK, ADDRESS, *ROW_KEYS]
    COVERS_GAME = True
    NOT_REMOVABLE = "a game keeps its seats: d sends away someone who is waiting."
    heading = "The guests"

    def fields(self) -> list[Field]:
        roster = self.session.roster
        back = Field("Back to the game", "", self._about_claims(), choose=self.dismiss)
        seats = [self._seat_field(*pair) for pair in enumerate(roster.entries, start=1)]
        return [back, *seats, *self.waiting_fields(), self.lock_field()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        roster = self.session.roster
        needs = {"admit": roster.claims, "remove": roster.claims or roster.latecomers}
        return bool(needs.get(action, True))

    def action_admit(self, name: str = "") -> None:
        self.app.status_message = self.session.admit(
            name or "".join(self.session.roster.claims[:1])
        )

    def _about_claims(self) -> str:
        if claims := self.session.roster.claims:
            return f"Is that {claims[0]} on another device? Then i gives them their seat back."
        return "A newcomer joins the next game. To come back on another device, give the same name."

    def _seat_field(self, number: int, entry: RosterEntry) -> Field:
        label, name = f"Seat {number}", entry.name
        if name not in self.session.roster.claims:
            return Field(label, roster_label(entry), self._about_claims())
        about = f"Someone asks for {name}'s cards. Enter lets them in, and d sends them away."
        admit, remove = partial(self.action_admit, name), partial(self.session.remove, name)
        return Field(label, f"let in: {name}?", about, choose=admit, remove=remove)
