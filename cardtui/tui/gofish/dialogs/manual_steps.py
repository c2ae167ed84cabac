"""Hands-on play: answering an ask, and drawing from the pond, yourself."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.games.gofish.manual_steps import Gesture
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.gofish.panels.pond import FISH
from cardtui.tui.gofish.scene import Scene
from cardtui.tui.keys import HOSTS_ACTIONS
from cardtui.tui.screens.dialog import PICKS, BandDialog, Choice, RoomFor

SHARED = ("app.menu", "app.change_speed", "scroll_log", *HOSTS_ACTIONS)


class AnswerDialog(BandDialog[bool]):
    """Only the true answer closes it. Nothing is picked until a wrong answer or a spare key."""

    BINDINGS = [
        Binding("g,f", "say_go_fish", "Go Fish!", tooltip="say that you have none"),
        Binding(ANY_RANK, "how", "hand over", key_display="2-A", tooltip="hand that card over"),
        Binding("right", "pick(1)", "pick", key_display="←→", tooltip="pick an answer for Enter"),
        Binding("enter,space", "take_pick"),
        *RANK_KEYS,
        *PICKS,
    ]
    SHARES = SHARED

    picked = None

    def __init__(self, room: RoomFor, scene: Scene, gesture: Gesture) -> None:
        super().__init__(room)
        assert gesture.asked
        self._scene, self._gesture, self._asked = scene, gesture, gesture.asked
        self._ranks = sorted({card.rank for card in scene.view.hand})
        self.heading = f"Do you have any {self._asked.plural}?"
        self.choices = [Choice("", rank.label, ask_action(rank)) for rank in self._ranks]
        self.choices.append(Choice("g", "Go Fish!", "say_go_fish"))

    def action_ask(self, rank: int) -> None:
        """The keys and clicks that would ask for a card hand it over."""
        self._answer(Rank(rank))

    def action_say_go_fish(self) -> None:
        self._answer(None)

    def action_pick(self, step: int) -> None:
        super().action_pick(step)
        self._scene.chosen = [*self._ranks, None][self.picked or 0]

    async def action_take_pick(self) -> None:
        await super().action_take_pick()
        if self.picked is None:
            self.action_how()

    def action_how(self) -> None:
        self.app.remark = f"Any {self._asked.plural}? Press one, or g: Go Fish!"
        self._pick_the_answer()

    def spare_key(self, event: events.Key) -> None:
        self.action_how()

    spare_click = action_how

    def end(self) -> None:
        self._scene.chosen = None

    def _answer(self, given: Rank | None) -> None:
        self.app.remark = self._gesture.nudge(given)
        if not self.app.remark:
            self.dismiss(True)
        else:
            self._pick_the_answer()

    def _pick_the_answer(self) -> None:
        self._scene.chosen = card = self._gesture.card
        self.picked = [*self._ranks, None].index(card if card in self._ranks else None)


class DrawDialog(BandDialog[bool]):
    BINDINGS = [Binding("enter,space,d", FISH, "draw", tooltip="draw from the pond (Space too)")]
    SHARES = SHARED

    heading = "Your turn to fish in the pond."
    choices = (Choice("Enter", "Draw", FISH),)

    def action_fish(self) -> None:
        self.dismiss(True)

    def spare_key(self, event: events.Key) -> None:
        self.spare_click()

    def spare_click(self) -> None:
        self.app.remark = "First draw: Enter, or click the pond."
