"""Playing Junior. There is one thing to do at a time: an arrow points at it, and Enter does it."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank
from cardtui.core.sentences import card_symbol
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.games.gofish.model import Ask, Asked, View
from cardtui.session.lobby.lobby import cycle_value
from cardtui.session.steps import GameOver, HandOver
from cardtui.tui.animator import Script, WaitForInput
from cardtui.tui.gofish.dialogs.rank import ANY_RANK
from cardtui.tui.gofish.screen import GoFishScreen
from cardtui.tui.junior.board import JuniorBoard
from cardtui.tui.junior.dialogs import JuniorHandOverDialog, JuniorPlayAgainDialog
from cardtui.tui.junior.scene import JuniorScene, Task
from cardtui.tui.keys import GLOBAL_ACTIONS, HOST_KEYS, MENU_KEY
from cardtui.tui.screens.game.board_screen import XRAY_KEY, XRAY_KEYS

HOP = 0.6  # seconds
IN_KEY_BAR = (*GLOBAL_ACTIONS, MENU_KEY.action, *(key.action for key in HOST_KEYS))
CAPTIONS: dict[Task, str] = {
    "choose": "Ask for one!",
    "whom": "Ask whom?",
    "give": "Give the {}!",
    "fish": "No {}? Go Fish!",
    "draw": "Take a card!",
}


class JuniorScreen(GoFishScreen):
    BINDINGS = [
        *XRAY_KEYS,
        Binding("enter,space", "take_pick", tooltip="do what the arrow points at"),
        Binding("right,down,tab", "pick(1)", key_display="←→", tooltip="move the arrow"),
        Binding("left,up,shift+tab", "pick(-1)"),
        Binding(ANY_RANK, "ask", key_display="2-8", tooltip="ask for that card, or give it"),
        Binding("g", "say_go_fish", tooltip='say "Go Fish!"'),
        XRAY_KEY,
    ]
    BOARD = JuniorBoard

    scene: JuniorScene

    def on_mount(self) -> None:
        self.set_interval(HOP, self._hop)

    def handle_session_change(self) -> None:
        """At a shared table, everyone has the animal that the other devices show."""
        super().handle_session_change()
        shared = {entry.name: entry.face for entry in self._roster.entries}
        for seat, name in enumerate(self.client.player_names.by_seat):
            self.scene.faces[seat] = shared.get(name) or self.scene.faces[seat]

    def _hop(self) -> None:
        if self.animator.is_waiting_for_input and self.app.settings.speed != "instant":
            self.scene.arrow_offset = 1 - self.scene.arrow_offset
            self.app.redraw()

    # The script

    def decide(self, view: View) -> Script:
        if view.stage == "ask":  # The arrow starts further on each time, so Enter alone varies.
            asks = sum(
                isinstance(it, Asked) and it.seat == view.seat for it, _ in self.client.shown_frames
            )
            first = view.legal[asks % len(view.legal)]
            self.scene.task, self.scene.selected_rank, self.scene.selected_target = (
                "choose",
                first.rank,
                first.target,
            )
        yield from super().decide(view)

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        self.scene.task = "give" if manual_step.card else "fish" if manual_step.asked else "draw"
        self.scene.selected_rank = manual_step.card
        yield WaitForInput()

    def hand_over_dialog(self, step: HandOver) -> JuniorHandOverDialog:
        return JuniorHandOverDialog(self.scene, step.seat, step.is_same_player)

    def play_again_dialog(self, over: GameOver, cheer: str) -> JuniorPlayAgainDialog:
        return JuniorPlayAgainDialog(self.scene, self.client, over, cheer)

    def cancel_prompt(self) -> None:
        super().cancel_prompt()
        self.scene.task, self.scene.had_wrong_answer = None, False

    def _answer(self, move: Ask | None = None) -> None:
        self.has_shown_help, self.is_taking_notes, self.scene.notes = False, False, None
        self.cancel_prompt()
        self.animator.send_input(move)

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("take_pick", "pick", "ask", "say_go_fish", "point_at"):
            return True if self.scene.task and self.animator.is_waiting_for_input else None
        if action in ("scroll_log", "start_ten"):
            return False
        is_allowed = super().check_action(action, parameters)
        is_parents = action in ("hint", "notes", "undo") or (action, parameters) == (
            "xray",
            (True,),
        )
        return None if is_allowed and is_parents and not self.has_shown_help else is_allowed

    def action_take_pick(self) -> None:
        scene = self.scene
        if scene.task == "choose" and scene.selected_rank:
            self.action_ask(scene.selected_rank)
        elif scene.task == "whom" and scene.selected_target is not None:
            self.action_point_at(scene.selected_target)
        else:
            self._answer()

    def action_pick(self, step: int) -> None:
        scene, legal = self.scene, self._asking.legal if self._asking else ()
        if scene.task == "choose":
            scene.selected_rank = cycle_value(
                sorted({ask.rank for ask in legal}), scene.selected_rank, step
            )
        elif scene.task == "whom":
            scene.selected_target = cycle_value(
                sorted({ask.target for ask in legal}), scene.selected_target, step
            )

    def action_ask(self, rank: int | None = None) -> None:
        """The keys and clicks that ask for a card also hand it over."""
        scene = self.scene
        asks = [ask for ask in (self._asking.legal if self._asking else ()) if ask.rank == rank]
        if len(asks) == 1:
            self._answer(asks[0])
        elif asks:
            scene.task, scene.selected_rank = "whom", asks[0].rank
        elif scene.task == "give" and rank == scene.selected_rank:
            self._answer()
        else:
            self._nudge()

    def action_point_at(self, seat: int) -> None:
        ask = Ask(seat, self.scene.selected_rank or Rank.TWO)
        if self._asking and ask in self._asking.legal and self.scene.task == "whom":
            self._answer(ask)

    def action_say_go_fish(self) -> None:
        if self.scene.task == "fish":
            self._answer()
        else:
            self._nudge()

    def _nudge(self) -> None:
        self.scene.had_wrong_answer = self.scene.task == "give"
        self.scene.arrow_offset = 1 - self.scene.arrow_offset

    def handle_unbound_key(self, event: events.Key) -> None:
        if self.scene.task:
            self._nudge()
        else:
            super().handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        if self.scene.task:
            self._nudge()
        else:
            self.animator.skip()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.scene.task != "choose":
            event.prevent_default()

    # The words

    def confirm_assistance(self, what: str, always_warn: bool = False) -> bool:
        return True  # Its key works only after the help, which says what it costs.

    def is_in_key_bar(self, binding: Binding) -> bool:
        return self.xray_cursor is not None or binding.action in IN_KEY_BAR

    def help_text(self) -> tuple[str, list[str]]:
        title, rules = super().help_text()
        lately = " ".join(line.to_text(card_symbol) for line in list(self.board.log.lines)[-6:])
        how = (
            "The arrow shows what to do: press Enter, or click what it points at. So that a child "
            "cannot stray, h, u, n and x work only between closing this help and the next move."
        )
        return title, [how, f"This is {self.client.game_info.deal_name}. {lately}", *rules]

    def status_text(self, width: int) -> str:
        scene = self.scene
        if self.is_paused_by_xray or not (scene.task or self.waiting_for is None):
            return super().status_text(width)
        caption = CAPTIONS[scene.task] if scene.task else ""
        creature = creature_for_rank(scene.asked_rank) if scene.asked_rank else ""
        return self.app.status_message or self.delay_text(width) or caption.format(creature)
