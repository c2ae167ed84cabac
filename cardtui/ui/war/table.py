"""Playing War."""

from textual.binding import Binding

from cardtui.core.contract import AnyFrame
from cardtui.games.war.model import Ended, Returned, Tied, Took, View
from cardtui.games.war.pace import Goal, Pace
from cardtui.table.chair import Chair
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.kit.director import TICK, Answer, Pause, Script
from cardtui.ui.kit.keys import MENU, SCROLL, SPEED
from cardtui.ui.table.screen import TableScreen
from cardtui.ui.war.battle import SKIPS, BattleDialog
from cardtui.ui.war.board import LOOK, SLIDE, WarBoard

AUTOPLAY_ROUND = 0.5  # seconds at normal speed
BREATH = Pause(0, at_least=0.001)  # between batches of a skip, to paint and to hear keys


class WarTable(TableScreen):
    BINDINGS = [
        Binding("enter,space", "go_on", "turn", tooltip="turn a card (Space too)"),
        Binding("a", "autoplay(True)", "auto", tooltip="autoplay, on or off"),
        Binding("a", "autoplay(False)", "stop", tooltip="autoplay, on or off"),
        *SKIPS,
        MENU,
        *SPEED,
        *SCROLL,
        Binding("u,h", "no_choices"),
    ]
    BOARD = WarBoard

    board: WarBoard

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._pace = Pace()
        self._battle: BattleDialog | None = None

    # The script

    def decide(self, view: View) -> Script:
        if self._pace.skipping:
            yield BREATH
        yield from self._wait(AUTOPLAY_ROUND - 2 * SLIDE - LOOK)
        self.chair.play(self._pace.move())

    def show_frame(self, frame: AnyFrame) -> Script:
        event = frame.event
        if isinstance(event, Tied) and event.depth == 1 and self._pace.goal != "end":
            self._battle = BattleDialog(self.board.battle_room, self.chair.cast)
            self.host.open(self._battle, self.action_skip)
        if self._battle or isinstance(event, Ended):  # a skip from within a battle sees it out
            self._pace.follow(event)
        if self._pace.skipping:
            self.director.hurry()
        yield from self.board.act_out(frame, self.director)
        if self._battle:
            yield from self._fight(self._battle, frame)
        if isinstance(event, Ended):
            self.director.slow_down()

    def _fight(self, battle: BattleDialog, frame: AnyFrame) -> Script:
        yield from battle.act_out(frame, self.director)
        if isinstance(frame.event, Tied | Took | Returned):
            battle.prompt = "Enter goes on." if self._pace.goal == "round" else ""
            yield from self._wait(1.2)
            battle.prompt = ""
        if isinstance(frame.event, Took | Returned):
            battle.dismiss()
            self._battle = None

    def _wait(self, seconds: float) -> Script:
        """Wait for Enter or, under autoplay, for this long."""
        if self._pace.goal == "autoplay":
            self.director.slow_down()
            yield Pause(seconds, at_least=TICK)
        if self._pace.goal == "round":
            yield Answer()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "autoplay":
            return parameters[0] != (self._pace.goal == "autoplay")
        return None if action == "no_choices" and not self.director.waiting else True

    def action_go_on(self) -> None:
        if self.director.waiting:
            self.director.answer(None)
        else:
            self.director.hurry()

    def action_autoplay(self, on: bool) -> None:
        self._pace.goal = "autoplay" if on else "round"
        if self.director.waiting:
            self.director.answer(None)

    def action_skip(self, goal: Goal) -> None:
        self._pace.goal, self._battle = goal, None
        self.action_go_on()

    def action_no_choices(self) -> None:
        self.host.remark = "War has no choices: it is all luck."

    def spare_click(self) -> None:
        self.action_go_on()

    def status(self, width: int) -> str:
        if not self.is_active:  # a dialog is speaking
            return ""
        if self.host.remark:
            return self.host.remark
        view = self.board.scene.view
        so_far = f"Round {view.round:,}. " if view.round else ""
        doing = {"round": "Press Enter to turn a card.", "autoplay": "Autoplay: a stops it."}
        words = doing.get(self._pace.goal, "Skipping ahead…")
        return first_that_fits(width, so_far + words, words)
