"""What play and replay share: a board, a director to move it, and the x-ray that can cover it."""

from contextlib import suppress
from typing import TypeVar

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.tui.animator import Animator, Pause, Script, WaitForInput
from cardtui.tui.screens.base import CanvasScreen
from cardtui.tui.screens.game.board import Board
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.xray.cursor import XrayCursor
from cardtui.tui.widgets.xray.panel import XrayPanel

T = TypeVar("T")
CHANGE_STAYS, FRAME_STAYS = 0.35, 0.7  # seconds
STEPPING_HINT = "Right arrow: next change. Left: back."
POINTER = Binding.Group("pointer")
# These come first in a screen's BINDINGS, as the keys have other uses while the x-ray is off.
XRAY_KEYS = [
    Binding("left", "pointer(-1)", "a change back", key_display="←", group=POINTER),
    Binding("right", "pointer(1)", "a change on", key_display="→", group=POINTER),
    Binding("enter,space", "run_on", "run on", tooltip="let the changes run again"),
    Binding("x", "xray(False)", "table", tooltip="back to the table"),
]
XRAY_KEY = Binding("x", "xray(True)", "x-ray", tooltip="x-ray (counts as help)")


class BoardScreen(CanvasScreen[T]):
    def __init__(self, board: Board) -> None:
        self._xray = XrayPanel(
            lambda frame: board.game_info.narrate(frame, board.player_names), board.player_names
        )
        super().__init__([*board.widgets, self._xray])
        self.board = board
        self.animator = Animator(self.app)
        self.is_paused_by_xray = (
            False  # whether the script waits for the arrows to catch up with it
        )

    @property
    def position(self) -> int:
        """How many frames have been shown."""
        raise NotImplementedError

    def open_xray(self) -> Xray:
        raise NotImplementedError

    def step_game(self) -> None:
        """Bring on the next frame, if that needs no choice."""
        raise NotImplementedError

    @property
    def xray_cursor(self) -> XrayCursor | None:
        return self._xray.xray_cursor

    @property
    def is_stepping(self) -> bool:
        return self.xray_cursor is not None and self.xray_cursor.is_stepping

    def redraw(self) -> None:
        self.board.title.has_score = not self.is_stepping  # It would be of another moment.
        super().redraw()

    def regions(self, size: Size) -> Regions:
        if not self.xray_cursor:
            return self.board.regions(size)
        title, rest = Region(0, 0, size.width, size.height - 1).split_horizontal(1)
        xray, status = rest.split_horizontal(rest.height - 1)
        return {self.board.title: title, self._xray: xray, self.board.status: status}

    def help_text(self) -> tuple[str, list[str]]:
        return self.board.variant.title, self.board.game_info.describe_rules()

    def after_close(self) -> None:
        self.animator.stop()

    def reset_xray(self) -> None:
        """Have the x-ray, if it is wanted, show the game as it now stands."""
        self._xray.xray_cursor = None
        if self.app.app_state.wants_xray:
            with suppress(InputError):  # It was turned on at another kind of table.
                self._xray.xray_cursor = XrayCursor(self.open_xray(), self.position - 1)

    def animate_frame(self, frame: AnyFrame) -> Script:
        """Show the frame that has just been counted in `position`."""
        for cue in self.board.animate_frame(frame, self.animator):
            if not self.xray_cursor:  # Nobody waits for a table that is covered.
                yield cue
        is_deal = self.position == 1  # Its changes would keep a class waiting half a minute.
        if (
            (xray_cursor := self.xray_cursor)
            and not is_deal
            and (xray_cursor.is_stepping or self.animator.delay_factor)
        ):
            xray_cursor.add_frame(self.position - 1)
            yield from self._show_changes(xray_cursor)
        if self.xray_cursor and not self.is_stepping:
            self.xray_cursor.jump_to_end(self.position - 1)
            yield Pause(FRAME_STAYS)

    def _show_changes(self, xray_cursor: XrayCursor) -> Script:
        while xray_cursor is self.xray_cursor and xray_cursor.is_behind:
            if xray_cursor.is_stepping:
                self.is_paused_by_xray = True
                yield WaitForInput()
            else:
                xray_cursor.forward()
                yield Pause(CHANGE_STAYS if xray_cursor.change else 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs = {
            "xray": parameters != (self.xray_cursor is not None,),
            "pointer": self.xray_cursor is not None,
            "run_on": self.is_stepping,
        }
        return needs.get(action, True)

    def action_xray(self, on: bool) -> None:
        self._xray.xray_cursor = XrayCursor(self.open_xray(), self.position - 1) if on else None
        self.app.app_state.wants_xray = on
        self._let_go()

    def action_pointer(self, way: int) -> None:
        xray_cursor = self.xray_cursor
        assert xray_cursor
        xray_cursor.is_stepping = True
        if way < 0:
            self.app.status_message = "" if xray_cursor.back() else "This is the beginning."
            return
        if not xray_cursor.is_behind:
            self._let_go()
        if not xray_cursor.is_behind:
            self.step_game()
        xray_cursor.forward()

    def action_run_on(self) -> None:
        assert self.xray_cursor
        self.xray_cursor.is_stepping = False
        if not self.is_paused_by_xray:
            self.xray_cursor.jump_to_end()
        self._let_go()

    def action_scroll_log(self, back: int) -> None:
        self.board.log.scroll_pages(back)

    def _let_go(self) -> None:
        if self.is_paused_by_xray:
            self.is_paused_by_xray = False
            self.animator.send_input(None)
