"""Stepping through a recorded game, forwards and backwards."""

from textual.binding import Binding

from cardtui.classroom.xray.game_trace import Xray
from cardtui.session.playback import Playback
from cardtui.tui.animator import FRAME_SECONDS, Pause, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import BACK_KEY, SCROLL_KEYS, SPEED_KEYS
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS, BoardScreen

STEP = Binding.Group("step")


class ReplayScreen(BoardScreen[bool]):
    BINDINGS = [
        *XRAY_KEYS,
        Binding("left", "step(-1)", "a step back", key_display="←", group=STEP),
        Binding("right", "step(1)", "a step on (Enter too)", key_display="→", group=STEP),
        Binding("enter,space", "step(1)"),
        Binding("a", "autoplay(True)", "auto", tooltip="play by itself, or stop"),
        Binding("a", "autoplay(False)", "stop", tooltip="play by itself, or stop"),
        BACK_KEY,
        Binding("f", "turn_up", "hands", tooltip="turn every hand face up"),
        Binding("r", "review", tooltip="review the asks"),
        XRAY_KEY,
        *SPEED_KEYS,
        Binding("up", "step(-10)", key_display="↑", tooltip="ten steps back"),
        Binding("down", "step(10)", key_display="↓", tooltip="ten steps on"),
        Binding("home", "step(-10000000)", tooltip="the deal"),
        Binding("end,e", "step(10000000)", tooltip="the end"),
        *SCROLL_KEYS,
    ]

    def __init__(self, playback: Playback, board: type[Board]) -> None:
        super().__init__(
            board(playback.game_info, playback.player_names, self._detail, self._status)
        )
        self._playback, self._last = playback, len(playback.frames) - 1
        self.index, self.board.shows_past_game = 0, True
        self._playing = self._face_up = False

    @property
    def position(self) -> int:
        return self.index + 1

    def open_xray(self) -> Xray:
        return Xray(self._playback.reveal_game())

    def step_game(self) -> None:
        if self.xray_cursor and self.index < self._last:
            self._jump(self.index + 1)
            self.xray_cursor.add_frame(self.index)
        else:
            self.app.status_message = "That is the end."

    def before_show(self) -> None:
        self.reset_xray()
        self._jump(0)

    def after_close(self) -> None:
        super().after_close()
        self.app.app_state.wants_xray = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game_type = self.board.variant.game_type
        if action == "autoplay":
            return parameters[0] != self._playing
        needs = {
            "turn_up": game_type.has_hidden_cards and not self.xray_cursor,
            "review": bool(game_type.coach),
        }
        return needs.get(action, super().check_action(action, parameters))

    def action_step(self, steps: int) -> None:
        goal = max(min(self.index + steps, self._last), 0)
        if goal == self.index:
            self.app.status_message = "That is the end." if steps > 0 else "This is the beginning."
        self._jump(goal)

    def action_autoplay(self, on: bool) -> None:
        self._jump(0 if on and self.index == self._last else self.index)
        if on:
            self._playing = True
            if self.xray_cursor:
                self.xray_cursor.is_stepping = False
            self.animator.start(self._autoplay())

    def action_turn_up(self) -> None:
        self._playback.hands(self.index)  # which refuses while the game is open
        self._face_up = not self._face_up
        self._show_hands()

    def action_review(self) -> None:
        self._jump(self.index)
        self.app.open_screen(self.app.review_screen(self._playback))

    def handle_unbound_click(self) -> None:
        self.action_step(1)

    def _autoplay(self) -> Script:
        while self.index < self._last:
            yield Pause(0.2, at_least=FRAME_SECONDS)
            self.index += 1
            yield from self.animate_frame(self._playback.frames[self.index])
            self._show_hands()
        self._playing = False

    def _jump(self, index: int) -> None:
        self.animator.stop()
        self.index, self._playing, self.is_paused_by_xray = index, False, False
        if self.xray_cursor:
            self.xray_cursor.jump_to_end(index)
        self.board.reset(self._playback.frames[: index + 1])
        self._show_hands()

    def _show_hands(self) -> None:
        self.board.show_hands(self._playback.hands(self.index) if self._face_up else None)

    def _detail(self) -> str:
        return f"replay of {self._playback.game_info.deal_name}"

    def _status(self, width: int) -> str:
        if self.is_stepping:
            return self.app.status_message or STEPPING_HINT
        where = f"Replay: step {self.index + 1:,} of {self._last + 1:,}."
        return self.app.status_message or first_that_fits(
            width, f"{where} Arrows step; a plays.", where
        )
