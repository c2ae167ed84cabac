"""Stepping through a recorded game, forwards and backwards."""

from textual.binding import Binding

from cardtui.table.playback import Playback
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.kit.director import TICK, Pause, Script
from cardtui.ui.kit.keys import BACK, SCROLL, SPEED
from cardtui.ui.table.board import Board, BoardScreen

STEP = Binding.Group("step")


class ReplayScreen(BoardScreen[bool]):
    BINDINGS = [
        Binding("left", "step(-1)", "a step back", key_display="←", group=STEP),
        Binding(
            "right,enter,space", "step(1)", "a step on (Enter too)", key_display="→", group=STEP
        ),
        Binding("a", "autoplay(True)", "auto", tooltip="play by itself, or stop"),
        Binding("a", "autoplay(False)", "stop", tooltip="play by itself, or stop"),
        BACK,
        Binding("f", "turn_up", "hands", tooltip="turn every hand face up"),
        Binding("r", "review", tooltip="review the asks"),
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
        self.place = 0
        self._playing = self._face_up = False

    def begin(self) -> None:
        self._jump(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        family = self.board.game.family
        if action == "autoplay":
            return parameters[0] != self._playing
        return {"turn_up": family.has_secrets, "review": family.has_choices}.get(action, True)

    def action_step(self, steps: int) -> None:
        goal = max(min(self.place + steps, self._last), 0)
        if goal == self.place:
            self.host.remark = "That is the end." if steps > 0 else "This is the beginning."
        self._jump(goal)

    def action_autoplay(self, on: bool) -> None:
        self._jump(0 if on and self.place == self._last else self.place)
        if on:
            self._playing = True
            self.director.start(self._autoplay())

    def action_turn_up(self) -> None:
        self._playback.hands(self.place)  # which refuses while the game is open
        self._face_up = not self._face_up
        self._show_hands()

    def action_review(self) -> None:
        self._jump(self.place)
        self.host.open(self.host.review_screen(self._playback))

    def spare_click(self) -> None:
        self.action_step(1)

    def _autoplay(self) -> Script:
        while self.place < self._last:
            yield Pause(0.2, at_least=TICK)
            self.place += 1
            yield from self.board.act_out(self._playback.frames[self.place], self.director)
            self._show_hands()
        self._playing = False

    def _jump(self, place: int) -> None:
        self.director.stop()
        self.place, self._playing = place, False
        self.board.reset(self._playback.frames[: place + 1])
        self._show_hands()

    def _show_hands(self) -> None:
        self.board.turn_up(self._playback.hands(self.place) if self._face_up else None)

    def _detail(self) -> str:
        return f"replay of {self._playback.seating.deal_name}"

    def _status(self, width: int) -> str:
        where = f"Replay: step {self.place + 1:,} of {self._last + 1:,}."
        return self.host.remark or first_that_fits(width, f"{where} Arrows step; a plays.", where)
