"""The screen that a guest sees while waiting for the host to deal."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from cardtui.core.text import capitalise_first
from cardtui.session.interface import Session
from cardtui.session.lobby.roster import SET_DEAL_MESSAGE, Roster, RosterEntry
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.keys import MENU_KEY
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.screens.prompts import ConfirmDialog
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.key_bar import KeyBar

MAX_TEXT_WIDTH = 60
FISH_HEIGHT = 7  # Rows reserved for the picture of a fish above the waiting screen's text.
BLANK_ROW = ("", "normal")


class WaitingScreen(BaseScreen[None]):
    """A guest's view of a network session between games: who has joined, or why it has ended."""

    BINDINGS = [
        Binding("enter", "return_to_menu", "menu"),
        Binding("m,escape", MENU_KEY.action, "leave", tooltip="leave this game (Esc too)"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # Whether the dialogs that ask the user who they are have been opened.
        self._has_asked_who = False

    def compose(self) -> ComposeResult:
        yield CallbackWidget(self._paint)
        yield KeyBar()

    def on_mount(self) -> None:
        """Check whether the host has already dealt the next game."""
        self.call_later(self.app.handle_session_change)

    def handle_session_change(self) -> None:
        """Switch to the game screen if the host has dealt a game, or ask the host's question."""
        if client := self._session.next_client():
            self.app.switch_to(client)
        elif self._session.candidates and not self._has_asked_who:
            self._has_asked_who = True
            self._ask_who(self._session.candidates)

    def _ask_who(self, candidates: Sequence[RosterEntry]) -> None:
        """Ask whether the user is each of these guests in turn, and tell the host the answer."""
        if not candidates:
            self._session.say_who("")
            return
        candidate, *later_candidates = candidates

        def handle_answer(is_candidate: bool) -> None:
            if is_candidate:
                self._session.say_who(candidate.id)
            else:
                self._ask_who(later_candidates)

        dialog = ConfirmDialog(f"Are you {candidate.name}?", candidate.identity_question)
        self.app.open_screen(dialog, handle_answer)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Let Enter return to the main menu only once the session has ended."""
        if action == "return_to_menu":
            return self._session.end_reason is not None
        return True

    def action_return_to_menu(self) -> None:
        self.app.switch_to(None)

    def _text_rows(self, width: int) -> list[tuple[str, str]]:
        """Return the waiting screen's text wrapped to `width`, each row as (text, fg colour)."""
        roster = self._session.roster
        if self._session.end_reason:
            reason = f"{capitalise_first(self._session.end_reason)}."
            return [(row, "gold bold") for row in wrap_text(reason, width)]
        if not roster.entries:
            return [("Connecting to the host…", "gold bold")]

        rows = [(roster.title, "gold bold"), BLANK_ROW, *_player_rows(roster), BLANK_ROW]
        for row in wrap_text(self._status_paragraph(roster), width):
            rows.append((row, "gold"))
        return rows

    def _status_paragraph(self, roster: Roster) -> str:
        """Return the text below the list of players, which says what the guest is waiting for."""
        sentences = [self.app.status_message or self._session.connection_problem or roster.outlook]
        if roster.deal_is_set:
            sentences.append(SET_DEAL_MESSAGE)
        if roster.is_over and roster.you is not None:
            sentences.append(roster.next_game_summary)
        return " ".join(sentence for sentence in sentences if sentence)

    def _paint(self, canvas: Canvas) -> None:
        """Draw the waiting screen's text in the centre, under a fish if there is room for one."""
        rows = self._text_rows(min(canvas.width - 2, MAX_TEXT_WIDTH))
        shows_fish = canvas.palette.has_colour_blocks and canvas.height > len(rows) + FISH_HEIGHT
        fish_height = FISH_HEIGHT if shows_fish else 0
        top = max((canvas.height - len(rows) - fish_height) // 2, 0)

        if shows_fish:
            fish = sprites.to_pixels(sprites.FISH, "fish", scale=2)
            canvas.pixels((canvas.width - len(fish[0])) // 2, top, fish)
        for y, (row, fg) in enumerate(rows, start=top + fish_height):
            canvas.centred_text(y, row, fg)


def _player_rows(roster: Roster) -> list[tuple[str, str]]:
    """Return a (text, fg colour) row for each seat, and for each guest who waits for a seat."""
    rows = []
    for seat, entry in enumerate(roster.entries):
        note = "you" if seat == roster.you else entry.absence_label
        if note:
            rows.append((f"{entry.name} ({note})", "normal bold"))
        elif entry.name:
            rows.append((entry.name, "normal bold"))
        else:
            rows.append(("(empty seat)", "dim"))

    for guest in roster.latecomers:
        rows.append((f"{guest.name} (waiting)", "dim"))
    return rows
