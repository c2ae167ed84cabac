"""What play and replay share: a board, a director to move it, and the x-ray that can cover it."""

from contextlib import suppress
from typing import TypeVar

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError
from cardtui.tui.animator import Answer, Director, Pause, Script
from cardtui.tui.screens.base import PaintedScreen
from cardtui.tui.screens.game.board import Board
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.xray.cursor import Lens
from cardtui.tui.widgets.xray.panel import XrayPanel

T = TypeVar("T")
CHANGE_STAYS, FRAME_STAYS = 0.35, 0.7  # seconds
HELD = "Right arrow: next change. Left: back."
POINTER = Binding.Group("pointer")
# These come first in a screen's BINDINGS, as the keys have other uses while the x-ray is off.
XRAY_KEYS = [
    Binding("left", "pointer(-1)", "a change back", key_display="←", group=POINTER),
    Binding("right", "pointer(1)", "a change on", key_display="→", group=POINTER),
    Binding("enter,space", "run_on", "run on", tooltip="let the changes run again"),
    Binding("x", "xray(False)", "table", tooltip="back to the table"),
]
XRAY = Binding("x", "xray(True)", "x-ray", tooltip="x-ray (counts as help)")


class BoardScreen(PaintedScreen[T]):
    def __init__(self, board: Board) -> None:
        self._xray = XrayPanel(lambda frame: board.seating.narrate(frame, board.cast), board.cast)
        super().__init__([*board.parts, self._xray])
        self.board = board
        self.director = Director(self.app)
        self.is_held = False  # whether the script waits for the arrows to catch up with it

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
    def lens(self) -> Lens | None:
        return self._xray.lens

    @property
    def is_stepping(self) -> bool:
        return self.lens is not None and self.lens.is_stepping

    def redraw(self) -> None:
        self.board.title.has_score = not self.is_stepping  # It would be of another moment.
        super().redraw()

    def regions(self, size: Size) -> Regions:
        if not self.lens:
            return self.board.regions(size)
        title, rest = Region(0, 0, size.width, size.height - 1).split_horizontal(1)
        xray, status = rest.split_horizontal(rest.height - 1)
        return {self.board.title: title, self._xray: xray, self.board.status: status}

    def guide(self) -> tuple[str, list[str]]:
        return self.board.game.title, self.board.seating.describe()

    def end(self) -> None:
        self.director.stop()

    def refocus(self) -> None:
        """Have the x-ray, if it is wanted, show the game as it now stands."""
        self._xray.lens = None
        if self.app.club.wants_xray:
            with suppress(InputError):  # It was turned on at another kind of table.
                self._xray.lens = Lens(self.open_xray(), self.position - 1)

    def act_out(self, frame: AnyFrame) -> Script:
        """Show the frame that has just been counted in `position`."""
        for cue in self.board.act_out(frame, self.director):
            if not self.lens:  # Nobody waits for a table that is covered.
                yield cue
        is_deal = self.position == 1  # Its changes would keep a class waiting half a minute.
        if (lens := self.lens) and not is_deal and (lens.is_stepping or self.director.pace):
            lens.await_frame(self.position - 1)
            yield from self._show_changes(lens)
        if self.lens and not self.is_stepping:
            self.lens.rest(self.position - 1)
            yield Pause(FRAME_STAYS)

    def _show_changes(self, lens: Lens) -> Script:
        while lens is self.lens and lens.is_behind:
            if lens.is_stepping:
                self.is_held = True
                yield Answer()
            else:
                lens.forward()
                yield Pause(CHANGE_STAYS if lens.change else 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs = {
            "xray": parameters != (self.lens is not None,),
            "pointer": self.lens is not None,
            "run_on": self.is_stepping,
        }
        return needs.get(action, True)

    def action_xray(self, on: bool) -> None:
        self._xray.lens = Lens(self.open_xray(), self.position - 1) if on else None
        self.app.club.wants_xray = on
        self._let_go()

    def action_pointer(self, way: int) -> None:
        lens = self.lens
        assert lens
        lens.is_stepping = True
        if way < 0:
            self.app.remark = "" if lens.back() else "This is the beginning."
            return
        if not lens.is_behind:
            self._let_go()
        if not lens.is_behind:
            self.step_game()
        lens.forward()

    def action_run_on(self) -> None:
        assert self.lens
        self.lens.is_stepping = False
        if not self.is_held:
            self.lens.rest()
        self._let_go()

    def action_scroll_log(self, back: int) -> None:
        self.board.log.turn_page(back)

    def _let_go(self) -> None:
        if self.is_held:
            self.is_held = False
            self.director.answer(None)
