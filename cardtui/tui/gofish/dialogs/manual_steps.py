"""The dialogs for hands-on play, in which the player answers asks and draws cards by hand."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.games.base.manual_step import ManualStep
from cardtui.session.lobby.lobby import cycle_value
from cardtui.tui.gofish.keys import ANY_RANK, DRAW_ACTION, RANK_KEYS
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.keys import HOST_ACTIONS
from cardtui.tui.screens.choice_dialog import SELECTION_KEYS, BarDialog
from cardtui.tui.screens.dialog import AreaFunction
from cardtui.tui.widgets.button_row import Choice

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
        Binding(ANY_RANK, "explain", "give a card", key_display="2-A", tooltip="give that card"),
        Binding(
            "right", "move_selection(1)", "select", key_display="←→", tooltip="select an answer"
        ),
        Binding("enter,space", "choose_selected", tooltip="give the selected answer"),
        *RANK_KEYS,
        *SELECTION_KEYS,
    ]
    SHARED_ACTIONS = GAME_SCREEN_ACTIONS

    def __init__(self, area_for: AreaFunction, scene: GoFishScene, manual_step: ManualStep) -> None:
        super().__init__(area_for, (Choice("g", "Go Fish!", "say_go_fish"),))
        assert manual_step.asked
        self._scene = scene
        self._manual_step = manual_step
        self._asked_rank = manual_step.asked
        self.question = f"Do you have any {self._asked_rank.plural}?"

        # The answers that can be selected: each rank in the hand, and None for "Go Fish!".
        self._answers: list[Rank | None] = [*sorted({card.rank for card in scene.view.hand}), None]
        self._has_selection = False
        self.buttons.selected_index = None
        scene.selected_rank = None

    def action_ask(self, rank: int) -> None:
        """Answer by handing over a rank. The keys and clicks are the same as for asking."""
        self._try_answer(Rank(rank))

    def action_say_go_fish(self) -> None:
        self._try_answer(None)

    def action_move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) answer."""
        if self._has_selection:
            self._select(cycle_value(self._answers, self._scene.selected_rank, step))
        else:
            self._select(self._answers[0 if step > 0 else -1])

    async def action_choose_selected(self) -> None:
        """Give the selected answer, or explain how to answer if no answer is selected."""
        if self._has_selection:
            self._try_answer(self._scene.selected_rank)
        else:
            self.action_explain()

    def action_explain(self) -> None:
        """Tell the player how to answer, and select the true answer."""
        self.app.status_message = f"Any {self._asked_rank.plural}? Give one, or say Go Fish!"
        self._select(self._manual_step.rank_to_give)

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
            self._select(self._manual_step.rank_to_give)
        else:
            self.dismiss(True)

    def _select(self, answer: Rank | None) -> None:
        """Highlight an answer: a rank's cards in the hand, or the "Go Fish!" button for None."""
        self._has_selection = True
        self._scene.selected_rank = answer
        self.buttons.selected_index = 0 if answer is None else None


class DrawDialog(BarDialog[bool]):
    """The dialog that waits for the player to draw a card from the pond."""

    BINDINGS = [
        Binding("enter,space,d", DRAW_ACTION, "draw", tooltip="draw from the pond (Space too)")
    ]
    SHARED_ACTIONS = GAME_SCREEN_ACTIONS

    question = "Draw a card from the pond."

    def __init__(self, area_for: AreaFunction) -> None:
        super().__init__(area_for, (Choice("Enter", "Draw", DRAW_ACTION),))

    def action_draw_card(self) -> None:
        self.dismiss(True)

    def handle_unbound_key(self, event: events.Key) -> None:
        self.handle_unbound_click()

    def handle_unbound_click(self) -> None:
        self.app.status_message = "Draw a card first. Press Enter, or click the pond."
