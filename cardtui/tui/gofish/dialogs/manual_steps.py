"""The dialogs for hands-on play, in which the player answers asks and draws cards by hand."""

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

# The game screen's actions that still work while a dialog waits for the player to answer or draw by
# hand.
GAME_SCREEN_ACTIONS = ("app.menu", "app.change_speed", "scroll_log", *HOST_ACTIONS)


class AnswerDialog(BarDialog[bool]):
    """The dialog in which the player answers an ask by giving a card or saying "Go Fish!".

    Only the truthful answer closes the dialog. At first no answer is selected. After a wrong answer
    or a key with no action, the dialog selects the truthful answer, so that Enter gives it.
    """

    BINDINGS = [
        Binding("g,f", "say_go_fish", "Go Fish!", tooltip="say that you have none"),
        Binding(ANY_RANK, "explain", "hand over", key_display="2-A", tooltip="hand that card over"),
        Binding(
            "right",
            "move_selection(1)",
            "pick",
            key_display="←→",
            tooltip="pick an answer for Enter",
        ),
        Binding("enter,space", "choose_selected"),
        *RANK_KEYS,
        *PICK_KEYS,
    ]
    SHARED_ACTIONS = GAME_SCREEN_ACTIONS

    selected_index = None

    def __init__(self, area_for: AreaFunction, scene: GoFishScene, manual_step: ManualStep) -> None:
        super().__init__(area_for)
        assert manual_step.asked
        self._scene = scene
        self._manual_step = manual_step
        self._asked_rank = manual_step.asked
        self.heading = f"Do you have any {self._asked_rank.plural}?"

        ranks = sorted({card.rank for card in scene.view.hand})
        self.choices = [Choice("", rank.label, ask_action(rank)) for rank in ranks]
        self.choices.append(Choice("g", "Go Fish!", "say_go_fish"))
        # The answer that each choice gives: a rank to hand over, or None for "Go Fish!".
        self._answers: list[Rank | None] = [*ranks, None]

    def action_ask(self, rank: int) -> None:
        """Answer by handing over a rank. The keys and clicks are the same as for asking."""
        self._try_answer(Rank(rank))

    def action_say_go_fish(self) -> None:
        self._try_answer(None)

    def action_move_selection(self, step: int) -> None:
        """Pick the next or previous answer, and highlight that answer's rank in the hand."""
        super().action_move_selection(step)
        self._scene.selected_rank = self._answers[self.selected_index or 0]

    async def action_choose_selected(self) -> None:
        """Give the picked answer, or explain how to answer if no answer is picked."""
        await super().action_choose_selected()
        if self.selected_index is None:
            self.action_explain()

    def action_explain(self) -> None:
        """Tell the player how to answer, and pick the true answer."""
        self.app.status_message = f"Any {self._asked_rank.plural}? Press one, or g: Go Fish!"
        self._pick_true_answer()

    def handle_unbound_key(self, event: events.Key) -> None:
        self.action_explain()

    def handle_unbound_click(self) -> None:
        self.action_explain()

    def after_close(self) -> None:
        self._scene.selected_rank = None

    def _try_answer(self, answer: Rank | None) -> None:
        """Close the dialog if the player's answer to an ask is truthful, or else correct them.

        `answer` is the rank to hand over, or None for "Go Fish!".
        """
        correction = self._manual_step.correction_for(answer)
        self.app.status_message = correction
        if correction:
            self._pick_true_answer()
        else:
            self.dismiss(True)

    def _pick_true_answer(self) -> None:
        """Pick the true answer among the choices, and highlight any card to hand over."""
        rank = self._manual_step.rank_to_give
        self._scene.selected_rank = rank
        self.selected_index = self._answers.index(rank if rank in self._answers else None)


class DrawDialog(BarDialog[bool]):
    """The dialog that waits for the player to draw a card from the pond."""

    BINDINGS = [
        Binding("enter,space,d", DRAW_ACTION, "draw", tooltip="draw from the pond (Space too)")
    ]
    SHARED_ACTIONS = GAME_SCREEN_ACTIONS

    heading = "Your turn to fish in the pond."
    choices = (Choice("Enter", "Draw", DRAW_ACTION),)

    def action_draw_card(self) -> None:
        self.dismiss(True)

    def handle_unbound_key(self, event: events.Key) -> None:
        self.handle_unbound_click()

    def handle_unbound_click(self) -> None:
        self.app.status_message = "First draw: Enter, or click the pond."
