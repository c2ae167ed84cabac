"""The screen on which Junior is played."""

from textual import events
from textual.binding import Binding

from cardtui.core.pictures import creature_for_rank
from cardtui.core.sentences import card_symbol
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish.model import Ask, Asked, View
from cardtui.session.lobby.lobby import cycle_value
from cardtui.session.steps import GameOver, HandOver
from cardtui.tui.animator import Script, WaitForInput
from cardtui.tui.gofish.keys import ANY_RANK
from cardtui.tui.gofish.screen import GoFishScreen
from cardtui.tui.junior.board import JuniorBoard
from cardtui.tui.junior.dialogs import JuniorHandOverDialog, JuniorPlayAgainScreen
from cardtui.tui.junior.scene import JuniorScene, Task
from cardtui.tui.keys import GLOBAL_ACTIONS, HOST_KEYS, MENU_KEY
from cardtui.tui.screens.game.board_screen import XRAY_KEY, XRAY_KEYS

ARROW_HOP_SECONDS = 0.6
LOG_LINES_IN_HELP = 6
KEY_BAR_ACTIONS = (*GLOBAL_ACTIONS, MENU_KEY.action, *(key.action for key in HOST_KEYS))
# The status line's text for each thing that the child may have to do. The braces stand for the name
# of the sea creature on the card that was asked for.
CAPTION_BY_TASK: dict[Task, str] = {
    "choose": "Pick a card to ask for!",
    "whom": "Who do you want to ask?",
    "give": "Give the {}!",
    "fish": "No {}? Go Fish!",
    "draw": "Take a card!",
}


class JuniorScreen(GoFishScreen):
    """The Go Fish screen for a child who cannot read.

    The child has one task at a time. An arrow points at the thing to press, and Enter presses it.
    """

    BINDINGS = [
        *XRAY_KEYS,
        Binding("enter,space", "choose_selected", tooltip="do what the arrow points at"),
        Binding("right,down,tab", "move_selection(1)", key_display="←→", tooltip="move the arrow"),
        Binding("left,up,shift+tab", "move_selection(-1)"),
        Binding(ANY_RANK, "ask", key_display="2-8", tooltip="ask for or give that card"),
        Binding("g", "say_go_fish", tooltip='say "Go Fish!"'),
        XRAY_KEY,
    ]
    BOARD = JuniorBoard

    scene: JuniorScene

    def on_mount(self) -> None:
        self.set_interval(ARROW_HOP_SECONDS, self._animate_arrow)

    def _animate_arrow(self) -> None:
        """Make the guiding arrow hop while the game waits for input, except at instant speed."""
        if self.animator.is_waiting_for_input and self.app.settings.speed != "instant":
            self._toggle_arrow_offset()
            self.app.redraw()

    def _toggle_arrow_offset(self) -> None:
        self.scene.arrow_offset = 1 - self.scene.arrow_offset

    # Methods that show each event of the game and get the player's moves.

    def decide(self, view: View) -> Script:
        """Get the child's next move. For an ask, first point the arrow at a suggested card."""
        if view.stage == "ask":
            # The suggested ask changes after each ask that the child makes, so that a child who
            # only ever presses Enter does not keep asking for the same card.
            suggestion = view.legal[self._count_asks_by(view.seat) % len(view.legal)]
            self.scene.task = "choose"
            self.scene.selected_rank = suggestion.rank
            self.scene.selected_target = suggestion.target
        yield from super().decide(view)

    def _count_asks_by(self, seat: int) -> int:
        """Return how many times a player has asked for a card in the events shown so far."""
        events_shown = (frame.event for frame in self.client.shown_frames)
        return sum(isinstance(event, Asked) and event.seat == seat for event in events_shown)

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        """Point the guiding arrow at what the child must press to answer or draw, and wait.

        The arrow points at the card to hand over, the fish that says "Go Fish!", or the draw pile.
        """
        if manual_step.rank_to_give:
            self.scene.task = "give"
        elif manual_step.asked:
            self.scene.task = "fish"
        else:
            self.scene.task = "draw"
        self.scene.selected_rank = manual_step.rank_to_give
        yield WaitForInput()

    def hand_over_dialog(self, step: HandOver) -> JuniorHandOverDialog:
        return JuniorHandOverDialog(self.scene, step.seat, step.is_same_player)

    def play_again_dialog(self, game_over: GameOver, win_banner: str) -> JuniorPlayAgainScreen:
        return JuniorPlayAgainScreen(self.scene, self.client, game_over, win_banner)

    def cancel_prompt(self) -> None:
        """Stop waiting for the child's input, and clear the current task and its arrow."""
        super().cancel_prompt()
        self.scene.task = None
        self.scene.had_wrong_answer = False

    def _finish_task(self, ask: Ask | None = None) -> None:
        """Let the game continue, now that the child has asked, answered or drawn.

        `ask` is the ask that the child chose, if any. The coach's notes are hidden, and the keys
        for parents (hint, notes, undo and x-ray) are disabled until the help is opened again.
        """
        self.has_shown_help = False
        self.is_taking_notes = False
        self.scene.notes = None
        self.cancel_prompt()
        self.animator.send_input(ask)

    @property
    def _legal_asks(self) -> tuple[Ask, ...]:
        """The asks that the child may make now. There are none unless it is the time to ask."""
        return self._ask_view.legal if self._ask_view else ()

    # Methods that respond to keys and clicks.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return True if an action can run now, False to hide its key, or None to disable its key.

        The keys meant for a parent (hint, coach's notes, undo and x-ray) work only after the help
        dialog has been opened, so that a child does not press them by accident.
        """
        if action in ("choose_selected", "move_selection", "ask", "say_go_fish", "ask_seat"):
            return True if self.scene.task and self.animator.is_waiting_for_input else None
        if action in ("scroll_log", "start_ten"):
            return False

        is_allowed = super().check_action(action, parameters)
        opens_xray = action == "xray" and parameters == (True,)
        is_for_parent = opens_xray or action in ("hint", "notes", "undo")
        if is_allowed and is_for_parent and not self.has_shown_help:
            return None
        return is_allowed

    def action_choose_selected(self) -> None:
        """Act as if the thing at which the guiding arrow points had been pressed."""
        scene = self.scene
        if scene.task == "choose" and scene.selected_rank:
            self.action_ask(scene.selected_rank)
        elif scene.task == "whom" and scene.selected_target is not None:
            self.action_ask_seat(scene.selected_target)
        else:
            self._finish_task()

    def action_move_selection(self, step: int) -> None:
        """Move the guiding arrow to the next or previous card, or player, that can be chosen."""
        scene = self.scene
        if scene.task == "choose":
            ranks = sorted({ask.rank for ask in self._legal_asks})
            scene.selected_rank = cycle_value(ranks, scene.selected_rank, step)
        elif scene.task == "whom":
            targets = sorted({ask.target for ask in self._legal_asks})
            scene.selected_target = cycle_value(targets, scene.selected_target, step)

    def action_ask(self, rank: int | None = None) -> None:
        """Ask for a rank, or give a card of that rank if another player has just asked for one."""
        scene = self.scene
        asks = [ask for ask in self._legal_asks if ask.rank == rank]
        if len(asks) == 1:
            self._finish_task(asks[0])
        elif asks:
            scene.task = "whom"
            scene.selected_rank = asks[0].rank
        elif scene.task == "give" and rank == scene.selected_rank:
            self._finish_task()
        else:
            self._handle_wrong_press()

    def action_ask_seat(self, seat: int) -> None:
        """Ask a seat for the selected rank, if the child is choosing a player to ask."""
        if self.scene.task == "whom" and self.scene.selected_rank:
            ask = Ask(seat, self.scene.selected_rank)
            if ask in self._legal_asks:
                self._finish_task(ask)

    def action_say_go_fish(self) -> None:
        """Answer an ask with "Go Fish!", if that is the true answer."""
        if self.scene.task == "fish":
            self._finish_task()
        else:
            self._handle_wrong_press()

    def _handle_wrong_press(self) -> None:
        """Show the child what to press, after a wrong key or click.

        The guiding arrow hops. If the child has to hand over a card, the other cards fade.
        """
        self.scene.had_wrong_answer = self.scene.task == "give"
        self._toggle_arrow_offset()

    def handle_unbound_key(self, event: events.Key) -> None:
        """Respond to a key with no action. If the game awaits the child, show what to press."""
        if self.scene.task:
            self._handle_wrong_press()
        else:
            super().handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        """Respond to a click on the background: show what to press, or skip the animation."""
        if self.scene.task:
            self._handle_wrong_press()
        else:
            self.animator.skip()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Let the mouse pointer select a card only while the child is choosing a rank."""
        if self.scene.task != "choose":
            # Stop Textual from also calling GoFishScreen.on_mouse_move, which would select the card
            # under the pointer.
            event.prevent_default()

    def confirm_assistance(self, assistance_name: str, key: str) -> bool:
        """Allow assistance, such as a hint or an undo, without asking the player to confirm.

        In Junior, the young children's game, the keys for assistance work only after the help
        dialog has been opened. That dialog has already warned that using them counts as help.
        """
        return True

    # Methods that provide the text of the key bar, the help and the status line.

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Return whether the key bar lists a key. Few keys are listed unless the x-ray is open."""
        return self.xray_cursor is not None or binding.action in KEY_BAR_ACTIONS

    def help_text(self) -> tuple[str, list[str]]:
        """Return the help's title and paragraphs: how to play, the latest events, and the rules."""
        title, rules = super().help_text()
        instructions = (
            "The arrow shows what to do: press Enter, or click what it points at. "
            "For grown-ups: close this help, then press h (hint), u (undo), n (notes) or x "
            "(x-ray). These keys lock again after one move. Using one marks the game as "
            "assisted."
        )
        recent_lines = list(self.board.log.lines)[-LOG_LINES_IN_HELP:]
        recent_events = " ".join(line.to_text(card_symbol) for line in recent_lines)
        recap = f"This is {self.client.game_info.deal_name}. {recent_events}"
        ranks = self.scene.view.rules.ranks_in_deck
        numbers = ", ".join(f"{rank.label} {creature_for_rank(rank)}" for rank in ranks)
        return title, [instructions, f"The cards are: {numbers}.", recap, *rules]

    def status_text(self, width: int) -> str:
        """Return the text of the status line, which usually tells the child what to do next."""
        scene = self.scene
        is_waiting_for_other_player = not scene.task and self.awaited_seat is not None
        if self.is_paused_by_xray or is_waiting_for_other_player:
            return super().status_text(width)

        caption = CAPTION_BY_TASK[scene.task] if scene.task else ""
        creature = creature_for_rank(scene.asked_rank) if scene.asked_rank else ""
        return (
            self.app.status_message or self.network_status_text(width) or caption.format(creature)
        )
