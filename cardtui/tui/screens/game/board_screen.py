"""The base class of the play and replay screens, which both show a board or its x-ray."""

from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.session.interface import RevealedGame
from cardtui.tui.animator import Animator, Pause, Script, WaitForInput
from cardtui.tui.screens.base import PanelScreen
from cardtui.tui.screens.game.board import Board
from cardtui.tui.widgets.canvas_widget import Regions

# The x-ray's modules are imported when it is first opened, as they would slow every start-up.
if TYPE_CHECKING:
    from cardtui.tui.widgets.xray.cursor import XrayCursor
    from cardtui.tui.widgets.xray.panel import XrayPanel

T = TypeVar("T")

# How long the linked-list x-ray shows each pointer change, at normal speed.
XRAY_CHANGE_SECONDS = 0.35
XRAY_FRAME_SECONDS = 0.7  # How long the x-ray pauses after each game event, at normal speed.
STEPPING_HINT = "Press → for the next step, ← to go back."

XRAY_STEP_GROUP = Binding.Group("step")
# The keys that work while the x-ray is on. These bindings must come first in a screen's BINDINGS,
# because the same keys have other bindings for when the x-ray is off.
XRAY_KEYS = [
    Binding("left", "step_xray(-1)", "previous step", key_display="←", group=XRAY_STEP_GROUP),
    Binding("right", "step_xray(1)", "next step", key_display="→", group=XRAY_STEP_GROUP),
    Binding("enter,space", "resume_xray", "continue", tooltip="run the steps automatically"),
    Binding("x,escape", "xray(False)", "table", tooltip="back to the table (Esc too)"),
]
# The key that turns the x-ray on.
XRAY_KEY = Binding("x", "xray(True)", "x-ray", tooltip="x-ray: cards as linked lists")


class BoardScreen(PanelScreen[T]):
    """A screen with a game's board, an animator to move the cards, and an optional x-ray.

    The x-ray replaces the board, and shows each pile as a linked list. The pointer changes in the
    x-ray either run by themselves, or the player steps through them with the arrow keys.
    """

    def __init__(self, board: Board) -> None:
        super().__init__(board.widgets)
        # The widget for the linked-list x-ray, or None until the x-ray is first opened.
        self._xray_panel: XrayPanel | None = None
        self.board = board
        self.animator = Animator(self.app)
        # Whether the game is paused while the player steps through the latest event in the x-ray
        # (the view of the piles as linked lists), one pointer change at a time.
        self.is_paused_by_xray = False

    @property
    def position(self) -> int:
        """The number of the game's frames (its events) that have been shown so far."""
        raise NotImplementedError

    def reveal_game(self) -> RevealedGame:
        """Return the game with no card hidden, or raise `InputError` if that is forbidden."""
        raise NotImplementedError

    def step_game(self) -> None:
        """Advance the game to its next event, unless a player must first choose a move."""
        raise NotImplementedError

    @property
    def xray_cursor(self) -> "XrayCursor | None":
        """The moment of the game that the linked-list x-ray shows, or None while it is off."""
        return self._xray_panel.xray_cursor if self._xray_panel else None

    @property
    def is_stepping(self) -> bool:
        """Whether the player is stepping through the linked-list x-ray with the arrow keys."""
        return self.xray_cursor is not None and self.xray_cursor.is_stepping

    def update_widgets(self) -> None:
        """Update the board's cards, and hide the score while the player steps through the x-ray.

        The x-ray (the view of the piles as linked lists) may then be showing an earlier moment of
        the game, which the score would not match.
        """
        self.board.title_bar.shows_score = not self.is_stepping
        self.board.update_widgets(self.app.size)

    def regions(self, size: Size) -> Regions:
        """Return each widget's region. The linked-list x-ray, if on, replaces the cards."""
        if not (self.xray_cursor and self._xray_panel):
            return self.board.regions(size)

        title, below_title = Region(0, 0, size.width, size.height - 1).split_horizontal(1)
        xray, status = below_title.split_horizontal(below_title.height - 1)
        return {self.board.title_bar: title, self._xray_panel: xray, self.board.status_line: status}

    def help_text(self) -> tuple[str, list[str]]:
        """Return the variant's title and the rules that this game is played by."""
        return self.board.variant.title, self.board.game_info.describe_rules()

    def after_close(self) -> None:
        """Stop any animation that is running."""
        self.animator.stop()

    def reset_xray(self) -> None:
        """Rebuild the linked-list x-ray at the latest game event, if the x-ray is turned on."""
        self._close_xray()
        if self.app.app_state.wants_xray:
            # The player may have turned the linked-list x-ray on in an earlier game. If this game
            # forbids the x-ray, leave it off.
            with suppress(InputError):
                self._open_xray()

    def animate_frame(self, frame: AnyFrame) -> Script:
        """Animate a game event on the board, or in the linked-list x-ray if that is on.

        `position`, the number of events shown so far, must already count this event.
        """
        for wait_request in self.board.animate_frame(frame, self.animator):
            # Skip the animation's pauses while the linked-list x-ray hides the board.
            if not self.xray_cursor:
                yield wait_request

        # The linked-list x-ray does not animate the deal, whose pointer changes would take half a
        # minute to show.
        is_deal = self.position == 1
        cursor = self.xray_cursor
        if cursor and not is_deal and (cursor.is_stepping or self.animator.delay_factor > 0):
            cursor.add_frame(self.position - 1)
            yield from self._show_xray_changes(cursor)

        if self.xray_cursor and not self.is_stepping:
            self.xray_cursor.jump_to_end(self.position - 1)
            yield Pause(XRAY_FRAME_SECONDS)

    def _show_xray_changes(self, cursor: "XrayCursor") -> Script:
        """Show, one at a time, the pointer changes that the linked-list x-ray has yet to show.

        If the player is stepping through them with the arrow keys, wait for the player instead.
        Stop early if the x-ray is closed or reopened.
        """
        while cursor is self.xray_cursor and cursor.is_behind:
            if cursor.is_stepping:
                self.is_paused_by_xray = True
                yield WaitForInput()
            else:
                cursor.forward()
                yield Pause(XRAY_CHANGE_SECONDS if cursor.change else 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable each of the linked-list x-ray's keys only when pressing it would do something."""
        is_xray_on = self.xray_cursor is not None
        if action == "xray":
            # The "x" key has one binding to turn the x-ray on and one to turn it off. Enable only
            # the binding that would switch the x-ray.
            turns_on = parameters[0]
            return turns_on != is_xray_on
        if action == "step_xray":
            return is_xray_on
        if action == "resume_xray":
            return self.is_stepping
        return True

    def action_xray(self, turn_on: bool) -> None:
        """Turn the linked-list x-ray on or off, and remember the choice for the next game."""
        if turn_on:
            self._open_xray()
        else:
            self._close_xray()
        self.app.app_state.wants_xray = turn_on
        self._end_xray_pause()

    def action_step_xray(self, step: int) -> None:
        """Show the next (1) or previous (-1) pointer change in the linked-list x-ray.

        Stepping forwards past the last pointer change advances the game.
        """
        cursor = self.xray_cursor
        assert cursor
        cursor.is_stepping = True
        if step < 0:
            has_moved = cursor.back()
            self.app.status_message = "" if has_moved else "This is the beginning."
            return

        if not cursor.is_behind:
            self._end_xray_pause()
        # If the linked-list x-ray still has no pointer change to show, get the next game event.
        if not cursor.is_behind:
            self.step_game()
        cursor.forward()

    def action_resume_xray(self) -> None:
        """Let the linked-list x-ray advance by itself again, instead of by arrow key."""
        assert self.xray_cursor
        self.xray_cursor.is_stepping = False
        if not self.is_paused_by_xray:
            self.xray_cursor.jump_to_end()
        self._end_xray_pause()

    def action_scroll_log(self, pages_back: int) -> None:
        """Scroll the log back by a number of pages, or forwards if the number is negative."""
        self.board.log.scroll_pages(pages_back)

    def _open_xray(self) -> None:
        """Open the linked-list x-ray at the latest event shown, adding its panel the first time."""
        from cardtui.classroom.xray.game_trace import Xray
        from cardtui.tui.widgets.xray.cursor import XrayCursor
        from cardtui.tui.widgets.xray.panel import XrayPanel

        cursor = XrayCursor(Xray(self.reveal_game()), self.position - 1)
        if self._xray_panel is None:
            board = self.board
            self._xray_panel = XrayPanel(
                lambda frame: board.game_info.narrate(frame, board.player_names), board.player_names
            )
            self.add_widget(self._xray_panel)
        self._xray_panel.xray_cursor = cursor

    def _close_xray(self) -> None:
        """Turn the linked-list x-ray off, if it is on."""
        if self._xray_panel:
            self._xray_panel.xray_cursor = None

    def _end_xray_pause(self) -> None:
        """Resume the game, if it was paused while the player stepped through the x-ray."""
        if self.is_paused_by_xray:
            self.is_paused_by_xray = False
            self.animator.send_input(None)
