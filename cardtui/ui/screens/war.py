"""Playing War."""

from typing import Literal

from cardtui.core.contract import AnyFrame
from cardtui.games.war.model import Returned, Tied, Took
from cardtui.games.war.rules import Rules
from cardtui.session.base import Decide, Over, Show
from cardtui.session.war import WarSession
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.boards.war import LOOK, SLIDE, WarBoard
from cardtui.ui.director import TICK, Answer, Pause, Script
from cardtui.ui.modals.battle import BattleDialog
from cardtui.ui.page import Page
from cardtui.ui.screens.table import SCROLL, Table
from cardtui.ui.widgets.bars import MENU, SPEED, Key

AUTOPLAY_ROUND = 0.5  # seconds at normal speed
Mode = Literal["by hand", "autoplay", "to a war", "to the end"]
MODE_KEYS: dict[str, Mode] = {"a": "autoplay", "w": "to a war", "e": "to the end"}


class WarTable(Table):
    board: WarBoard

    def __init__(self, session: WarSession) -> None:
        super().__init__(session)
        assert isinstance(session.rules, Rules)
        self.session = session
        self.board = WarBoard(session.game, session.rules, session.cast, self.detail, self._status)
        self.board.scene.leads = session.leads
        self.parts = self.board.parts
        self._mode: Mode = "by hand"
        self._battle: BattleDialog | None = None

    @property
    def _skipping(self) -> bool:
        return self._mode in ("to a war", "to the end")

    # The story

    def script(self) -> Script:
        while True:
            match self.session.next_step():
                case Show(frame):
                    yield from self._show(frame)
                case Decide():
                    yield from self._next_round()
                case Over(result):
                    self._mode = "by hand"
                    self.director.slow_down()
                    yield from self.finish(result)

    def _next_round(self) -> Script:
        yield from self._wait(AUTOPLAY_ROUND - 2 * SLIDE - LOOK)
        if self._skipping:
            self.session.skip(to_next_war=self._mode == "to a war")
        else:
            self.session.turn()

    def _show(self, frame: AnyFrame) -> Script:
        event = frame.event
        if isinstance(event, Tied) and event.depth == 1:
            self._begin_battle()
        if self._skipping:
            self.director.hurry()
        yield from self.tell(frame)
        if battle := self._battle:
            yield from battle.tell(frame, self.director)
            if isinstance(event, Tied | Took | Returned):
                yield from self._wait(1.2)
            if isinstance(event, Took | Returned):
                self.host.close(battle)
                self._battle = None
        yield Pause(0)  # lets the director break off a long skip, to paint and hear keys

    def _begin_battle(self) -> None:
        if self._mode == "to a war":
            self._mode = "by hand"
        if not self._skipping:
            self._battle = BattleDialog(self.keys, self.board.battle_room, self.session.cast)
            self.host.open(self._battle)

    def _wait(self, seconds: float) -> Script:
        """Wait for Enter or, under autoplay, for this long."""
        if self._mode == "autoplay":
            self.director.slow_down()
            yield Pause(seconds, at_least=TICK)
        if self._mode == "by hand":
            self._prompt("Enter goes on.")
            yield Answer()
            self._prompt("")

    def _prompt(self, words: str) -> None:
        if self._battle:
            self._battle.prompt = words

    # The keys

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Enter", "go on" if self._battle else "turn", "turn a card (Space too)"),
            Key("a", "a", "stop" if self._mode == "autoplay" else "auto", "autoplay, on or off"),
            Key("w", "w", "next war", "skip to the next war"),
            Key("e", "e", "end", "skip to the end"),
            MENU,
            *SPEED,
            SCROLL,
        ]

    def play_key(self, key: str) -> None:
        if key in MODE_KEYS:
            stop = key == "a" and self._mode == "autoplay"
            self._mode = "by hand" if stop else MODE_KEYS[key]
        if not self.director.waiting:
            if key != "a":
                self.director.hurry()
        elif key in ("enter", "space", "click", *MODE_KEYS):
            self.director.answer(None)
        elif key in ("u", "h"):
            self.remark = "War has no choices: it is all luck."
        else:
            Page.press(self, key)

    def _status(self, width: int) -> str:
        if not self.is_active:  # a dialog is speaking
            return ""
        if self.remark:
            return self.remark
        view = self.board.scene.view
        so_far = f"Round {view.round:,}. " if view.round else ""
        doing = {"by hand": "Press Enter to turn a card.", "autoplay": "Autoplay: a stops it."}
        words = doing.get(self._mode, "Skipping ahead…")
        return first_that_fits(width, so_far + words, words)
