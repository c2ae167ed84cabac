"""Stepping through a recorded game, forwards and backwards."""

from functools import cached_property

from textual.geometry import Size

from cardtui.games.gofish.rules import Rules as GoFishRules
from cardtui.games.war.rules import Rules as WarRules
from cardtui.session.playback import Playback
from cardtui.session.war import STORY_LENGTH, lead_after
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.boards.gofish import GoFishBoard, bare_table
from cardtui.ui.boards.war import WarBoard
from cardtui.ui.director import TICK, Director, Pause, Script
from cardtui.ui.page import Page, Places, in_help_only
from cardtui.ui.screens.listing import BACK_KEYS
from cardtui.ui.screens.review import ReviewScreen
from cardtui.ui.screens.table import SCROLL
from cardtui.ui.widgets.bars import BACK, SPEED, Key

STEPS = {"right": 1, "enter": 1, "space": 1, "click": 1, "left": -1, "down": 10, "up": -10}


class ReplayScreen(Page):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        record, game, cast = playback.record, playback.game, playback.cast
        self.board: GoFishBoard | WarBoard
        if isinstance(record.rules, GoFishRules):
            bare = bare_table(record.rules, len(record.seats), playback.seat)
            self.board = GoFishBoard(game, bare, cast, record.seats, self._detail, self._status)
        else:
            assert isinstance(record.rules, WarRules)
            self.board = WarBoard(game, record.rules, cast, self._detail, self._status)
        self.parts = self.board.parts
        self.place = 0
        self._playing = False
        self._face_up = False

    @cached_property
    def director(self) -> Director:
        return Director(self.host)

    def enter(self) -> None:
        self._jump(0)

    def leave(self) -> None:
        self.director.stop()

    def places(self, size: Size) -> Places:
        return self.board.places(size)

    def guide(self) -> tuple[str, list[str]]:
        game = self._playback.game
        return f"Replay of {game.title}", game.family.describe(self._playback.record.rules)

    def keys(self) -> list[Key]:
        go_fish = [
            Key("f", "f", "hands", "turn every hand face up"),
            in_help_only("r", "r", "review the asks"),
        ]
        return [
            Key("left", "←", "", "a step back"),
            Key("right", "→", "step", "a step on (Enter too)"),
            Key("a", "a", "stop" if self._playing else "auto", "play by itself, or stop"),
            BACK,
            *([] if self._playback.game.is_war else go_fish),
            *SPEED,
            in_help_only("up", "↑", "ten steps back"),
            in_help_only("down", "↓", "ten steps on"),
            in_help_only("home", "Home", "the deal"),
            in_help_only("end", "End", "the end"),
            SCROLL,
        ]

    def press(self, key: str) -> None:
        last = len(self._playback.frames) - 1
        steps = {**STEPS, "home": -last, "end": last, "e": last}
        if key in BACK_KEYS:
            self.host.close(self)
        elif key in steps:
            self._step(steps[key], last)
        elif key == "a":
            self._toggle_autoplay(last)
        elif key == "f":
            self.remark = self._playback.why_hands_stay_hidden
            self._face_up = not self._face_up and not self.remark
            self._show_hands()
        elif key == "r":
            self._jump(self.place)
            self.host.open(ReviewScreen(self._playback.record))
        elif key in ("+", "-"):
            self.remark = self.host.change_speed(key)
        elif not self.board.log.press(key):
            super().press(key)

    def _step(self, steps: int, last: int) -> None:
        goal = max(min(self.place + steps, last), 0)
        if goal == self.place:
            self.remark = "That is the end." if steps > 0 else "This is the beginning."
        self._jump(goal)

    def _toggle_autoplay(self, last: int) -> None:
        stop = self._playing
        self._jump(0 if self.place == last and not stop else self.place)
        if not stop:
            self._playing = True
            self.director.start(self._autoplay(last))

    def _autoplay(self, last: int) -> Script:
        while self.place < last:
            yield Pause(0.2, at_least=TICK)
            self.place += 1
            frame = self._playback.frames[self.place]
            yield from self.board.tell(frame, self.director, lambda: self.app.size)
            if isinstance(self.board, WarBoard):
                self.board.scene.leads.extend(lead_after(frame))
            self._show_hands()
        self._playing = False

    def _jump(self, place: int) -> None:
        self.director.stop()
        self.place, self._playing = place, False
        story = self._playback.frames[: place + 1]
        self.board.reset(story[-STORY_LENGTH:])
        if isinstance(self.board, WarBoard):
            self.board.scene.leads = bytearray(n for frame in story for n in lead_after(frame))
        self._show_hands()

    def _show_hands(self) -> None:
        if isinstance(self.board, GoFishBoard):
            self.board.scene.hands = self._playback.hands(self.place) if self._face_up else None

    def _detail(self) -> str:
        record = self._playback.record
        return "replay of " + ("a stacked deal" if record.stacked else f"deal {record.seed}")

    def _status(self, width: int) -> str:
        where = f"Replay: step {self.place + 1:,} of {len(self._playback.frames):,}."
        return self.remark or first_that_fits(width, f"{where} Arrows step; a plays.", where)
