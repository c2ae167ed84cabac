"""The screens that show a host the link and QR code for guests, and who has joined or waits."""

from functools import partial

from textual.binding import Binding
from textual.containers import Container, Vertical

from cardtui.app.hosting import NetworkHostSession
from cardtui.session.interface import Session
from cardtui.session.lobby.roster import RosterEntry
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.form import FIELD_KEYS, REMOVE_KEY, Field, FormScreen
from cardtui.tui.widgets.lists import Cell
from cardtui.tui.widgets.qr_code import QrCode

FORM_WIDTH = 40  # The width of the form beside the QR code, which is also set in menus.tcss.
FORM_LABEL_WIDTH = 12
# In a window narrower than this many columns, the QR code goes above the form, not beside it.
MIN_WIDTH_FOR_SIDE_BY_SIDE = 2 * FORM_WIDTH - 2
MIN_FORM_HEIGHT = 10  # Rows to leave for the form when the QR code is above the form.
BARS_AND_LINK_HEIGHT = 4  # Rows taken up by the title bar, the key bar and the link for guests.

LOCK_KEYS = [
    Binding("l", "set_locked(True)", "lock", tooltip="stop new guests from joining"),
    Binding("l", "set_locked(False)", "unlock", tooltip="let new guests join again"),
]
# This key is listed only in the help, because many computers have no other address to try.
ADDRESS_KEY = Binding("a", "next_address", tooltip="try another network address")


def roster_label(entry: RosterEntry) -> str:
    """Return a seat's text in the host's list of players, such as "✓ Ann" or "away: Ann"."""
    match entry.presence:
        case "free":
            return "waiting…"
        case "away" | "stand-in":
            return f"{entry.absence}: {entry.name}"
        case "here":
            return f"✓ {entry.name}"
        case _:
            return entry.name


class InviteScreen(FormScreen):
    """A form shown with a network session's link and QR code, for the lobby and the guest list."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert isinstance(session, NetworkHostSession)
        self.session = session
        self._qr_code = QrCode(lambda: str(session.link))

    def build_body(self) -> Container:
        """Return a container with the QR code, followed by the form and its caption."""
        form = Vertical(self.rows, self.caption_widget, id="content")
        return Container(self._qr_code, form, id="invite")

    def corner_text(self) -> str:
        """Return the code that guests need in order to join, for the title bar."""
        return f"Code {self.session.link.code}"

    def help_text(self) -> tuple[str, list[str]]:
        """Return help on how guests join, and on what to check if nobody can connect."""
        return self.heading, [
            "To join, a guest scans the QR code with a phone, opens the link in a browser, or runs "
            f"cardtui join {self.session.link}",
            "If nobody can connect, check that everyone is on the same Wi-Fi. Guest and school "
            "networks often block connections between devices. Allow Python through this "
            "computer's firewall, and turn off any VPN. If this computer has several network "
            "addresses, press a to try the next.",
        ]

    def update_rows(self) -> None:
        """Fit the QR code beside the form, or above it in a narrow window, and refill the form."""
        width = self.app.size.width
        height = self.app.size.height - BARS_AND_LINK_HEIGHT
        is_stacked = width < MIN_WIDTH_FOR_SIDE_BY_SIDE

        self.set_class(is_stacked, "-stacked")
        if is_stacked:
            self._qr_code.fit(width, height - MIN_FORM_HEIGHT)
        else:
            self._qr_code.fit(width - FORM_WIDTH - 1, height)
        super().update_rows()

    def caption(self) -> str:
        """Return the selected row's help text, as the form is too narrow to show it in the row."""
        return self.selected_field.help

    def row_cells(self, field: Field, is_selected: bool) -> list[Cell]:
        """Return only a form row's label, value and arrows, to leave room for the QR code."""
        cells = super().row_cells(field, is_selected)
        if not field.value:
            return cells

        label, left_arrow, value, right_arrow = cells[:4]
        return [label._replace(width=FORM_LABEL_WIDTH), left_arrow, value, right_arrow]

    def waiting_guest_fields(self) -> list[Field]:
        """Return a field for each guest who is waiting for a seat."""
        return [
            Field(
                label="Waiting",
                value=roster_label(guest),
                help="They get a seat when one is free. Press d to remove them.",
                on_remove=partial(self.session.remove, guest.name),
            )
            for guest in self.session.roster.latecomers
        ]

    def lock_field(self) -> Field:
        """Return the form's "New guests" row, which allows new guests or locks them out."""
        return Field(
            label="New guests",
            value="locked out" if self.session.guests.is_locked else "allowed",
            help="Whether anyone else can join.",
            on_step=lambda _: self.action_set_locked(not self.session.guests.is_locked),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable either the lock key or the unlock key, whichever would make a change."""
        if action == "set_locked":
            return parameters[0] != self.session.guests.is_locked
        return True

    def action_set_locked(self, is_locked: bool) -> None:
        """Lock the session so that no new guest can join, or unlock the session."""
        self.session.set_locked(is_locked)

    def action_next_address(self) -> None:
        """Switch the link and the QR code to another of this computer's network addresses."""
        self.session.next_address()

    def paint_picture(self, canvas: Canvas) -> None:
        """Draw the link for guests, after as much of an instruction as fits on the same row."""
        link = str(self.session.link)
        longest = "Scan the QR code, or open " if self._qr_code.display else "Open "
        instruction = first_that_fits(canvas.width - len(link) - 2, longest, "Open ", "")

        left = max((canvas.width - len(instruction) - len(link)) // 2, 0)
        link_left = canvas.text(left, 0, instruction)
        canvas.text(link_left, 0, link, "gold bold")
        # A link that is wider than the window continues on a second row.
        canvas.text(0, 1, link[canvas.width :], "gold bold")


class GuestsScreen(InviteScreen):
    """The host's list of guests during a game. The game's animation waits while it is open."""

    BINDINGS = [
        BACK_KEY,
        Binding("i", "admit", "let in", tooltip="give a guest their seat back"),
        REMOVE_KEY,
        *LOCK_KEYS,
        ADDRESS_KEY,
        *FIELD_KEYS,
    ]
    COVERS_GAME = True
    CANNOT_REMOVE_MESSAGE = "during a game, you can remove only someone who is waiting."

    heading = "Guests"

    def fields(self) -> list[Field]:
        """Return the form's rows: "Back", the seats, waiting guests, and a lock on new guests."""
        entries = self.session.roster.entries
        back = Field("Back to the game", help=self._joining_help(), on_choose=self.dismiss)
        seats = [self._seat_field(number, entry) for number, entry in enumerate(entries, start=1)]
        return [back, *seats, *self.waiting_guest_fields(), self.lock_field()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the "let in" and "remove" keys only when there is a guest to use them on."""
        roster = self.session.roster
        if action == "admit":
            return bool(roster.claims)
        if action == "remove":
            return bool(roster.claims or roster.latecomers)
        return super().check_action(action, parameters)

    def action_admit(self, name: str = "") -> None:
        """Let a guest who has moved to another device take their seat back.

        If `name` is empty, let in the first guest who asked.
        """
        if not name:
            claims = self.session.roster.claims
            name = claims[0] if claims else ""
        self.app.status_message = self.session.admit(name)

    def _joining_help(self) -> str:
        """Return advice for the host on how a guest can join, or rejoin, a game in progress."""
        if claims := self.session.roster.claims:
            return f"Is that {claims[0]} on another device? Press i to give them their seat back."
        return "New guests join the next game. To switch device, rejoin with the same name."

    def _seat_field(self, number: int, entry: RosterEntry) -> Field:
        """Return the form's row for one seat.

        If someone on another device is asking for the seat, the row lets the host admit or refuse
        them.
        """
        label = f"Seat {number}"
        name = entry.name
        if name not in self.session.roster.claims:
            return Field(label, roster_label(entry), self._joining_help())

        return Field(
            label=label,
            value=f"let in: {name}?",
            help=f"Someone wants {name}'s seat. Press Enter to let them in, or d to refuse.",
            on_choose=partial(self.action_admit, name),
            on_remove=partial(self.session.remove, name),
        )
