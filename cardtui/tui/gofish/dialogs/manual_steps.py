"""Hands-on play: answering an ask, and drawing from the pond, yourself."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.gofish.panels.pond import DRAW_ACTION
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.keys import HOST_ACTIONS
from cardtui.tui.screens.dialog import PICK_KEYS, AreaFunction, BarDialog, Choice

SHARED = ("app.menu", "app.change_speed", "scroll_log", *HOST_ACTIONS)


class AnswerDialog(BarDialog[bool]):
    """Only the true answer closes it. Nothing is picked until a wrong answer or a spare key."""

    BINDINGS = [
        Binding("g,f", "say_go_fish", "Go Fish!", tooltip="say that you have none"),
        Binding(ANY_RANK, "how", "hand over", key_display="2-A", tooltip="hand that card over"),
        Binding("right", "pick(1)", "pick", key_display="←→", tooltip="pick an answer for Enter"),
        Binding("enter,space", "take_pick"),
        *RANK_KEYS,
        *PICK_KEYS,
    ]
    SHARED_ACTIONS = SHARED

    picked = None

    def __init__(self, area_for: AreaFunction, scene: GoFishScene, manual_step: ManualStep) -> None:
        super().__init__(area_for)
        assert manual_step.asked
        self._scene, self._manual_step, self._asked = scene, manual_step, manual_step.asked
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
        self._scene.selected_rank = [*self._ranks, None][self.picked or 0]

    async def action_take_pick(self) -> None:
        await super().action_take_pick()
        if self.picked is None:
            self.action_how()

    def action_how(self) -> None:
        self.app.status_message = f"Any {self._asked.plural}? Press one, or g: Go Fish!"
        self._pick_the_answer()

    def handle_unbound_key(self, event: events.Key) -> None:
        self.action_how()

    handle_unbound_click = action_how

    def after_close(self) -> None:
        self._scene.selected_rank = None

    def _answer(self, given: Rank | None) -> None:
        self.app.status_message = self._manual_step.correction_for(given)
        if not self.app.status_message:
            self.dismiss(True)
        else:
            self._pick_the_answer()

    def _pick_the_answer(self) -> None:
        self._scene.selected_rank = card = self._manual_step.card
        self.picked = [*self._ranks, None].index(card if card in self._ranks else None)


class DrawDialog(BarDialog[bool]):
    BINDINGS = [
        Binding("enter,space,d", DRAW_ACTION, "draw", tooltip="draw from the pond (Space too)")
    ]
    SHARED_ACTIONS = SHARED

    heading = "Your turn to fish in the pond."
    choices = (Choice("Enter", "Draw", DRAW_ACTION),)

    def action_fish(self) -> None:
        self.dismiss(True)

    def handle_unbound_key(self, event: events.Key) -> None:
        self.handle_unbound_click()

    def handle_unbound_click(self) -> None:
        self.app.status_message = "First draw: Enter, or click the pond."
