"""Stepping through a recorded game, forwards and backwards."""

from textual.binding import Binding

from cardtui.classroom.xray.game_trace import Xray
from cardtui.session.playback import Playback
from cardtui.tui.animator import TICK, Pause, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import BACK, SCROLL, SPEED
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import HELD, XRAY, XRAY_KEYS, BoardScreen

STEP = Binding.Group("step")


class ReplayScreen(BoardScreen[bool]):
    BINDINGS = [
        *XRAY_KEYS,
        Binding("left", "step(-1)", "a step back", key_display="←", group=STEP),
        Binding("right", "step(1)", "a step on (Enter too)", key_display="→", group=STEP),
        Binding("enter,space", "step(1)"),
        Binding("a", "autoplay(True)", "auto", tooltip="play by itself, or stop"),
        Binding("a", "autoplay(False)", "stop", tooltip="play by itself, or stop"),
        BACK,
        Binding("f", "turn_up", "hands", tooltip="turn every hand face up"),
        Binding("r", "review", tooltip="review the asks"),
        XRAY,
        *SPEED,
        Binding("up", "step(-10)", key_display="↑", tooltip="ten steps back"),
        Binding("down", "step(10)", key_display="↓", tooltip="ten steps on"),
        Binding("home", "step(-10000000)", tooltip="the deal"),
        Binding("end,e", "step(10000000)", tooltip="the end"),
        *SCROLL,
    ]

    def __init__(self, playback: Playback, board: type[Board]) -> None:
        super().__init__(board(playback.seating, playback.cast, self._detail, self._status))
        self._playback, self._last = playback, len(playback.frames) - 1
        self.index, self.board.is_looking_back = 0, True
        self._playing = self._face_up = False

    @property
    def position(self) -> int:
        return self.index + 1

    def open_xray(self) -> Xray:
        return Xray(self._playback.reveal_game())

    def step_game(self) -> None:
        if self.lens and self.index < self._last:
            self._jump(self.index + 1)
            self.lens.await_frame(self.index)
        else:
            self.app.remark = "That is the end."

    def begin(self) -> None:
        self.refocus()
        self._jump(0)

    def end(self) -> None:
        super().end()
        self.app.club.wants_xray = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        family = self.board.game.family
        if action == "autoplay":
            return parameters[0] != self._playing
        needs = {"turn_up": family.has_secrets and not self.lens, "review": bool(family.coach)}
        return needs.get(action, super().check_action(action, parameters))

    def action_step(self, steps: int) -> None:
        goal = max(min(self.index + steps, self._last), 0)
        if goal == self.index:
            self.app.remark = "That is the end." if steps > 0 else "This is the beginning."
        self._jump(goal)

    def action_autoplay(self, on: bool) -> None:
        self._jump(0 if on and self.index == self._last else self.index)
        if on:
            self._playing = True
            if self.lens:
                self.lens.is_stepping = False
            self.director.start(self._autoplay())

    def action_turn_up(self) -> None:
        self._playback.hands(self.index)  # which refuses while the game is open
        self._face_up = not self._face_up
        self._show_hands()

    def action_review(self) -> None:
        self._jump(self.index)
        self.app.open(self.app.review_screen(self._playback))

    def spare_click(self) -> None:
        self.action_step(1)

    def _autoplay(self) -> Script:
        while self.index < self._last:
            yield Pause(0.2, at_least=TICK)
            self.index += 1
            yield from self.act_out(self._playback.frames[self.index])
            self._show_hands()
        self._playing = False

    def _jump(self, index: int) -> None:
        self.director.stop()
        self.index, self._playing, self.is_held = index, False, False
        if self.lens:
            self.lens.rest(index)
        self.board.reset(self._playback.frames[: index + 1])
        self._show_hands()

    def _show_hands(self) -> None:
        self.board.turn_up(self._playback.hands(self.index) if self._face_up else None)

    def _detail(self) -> str:
        return f"replay of {self._playback.seating.deal_name}"

    def _status(self, width: int) -> str:
        if self.is_stepping:
            return self.app.remark or HELD
        where = f"Replay: step {self.index + 1:,} of {self._last + 1:,}."
        return self.app.remark or first_that_fits(width, f"{where} Arrows step; a plays.", where)
