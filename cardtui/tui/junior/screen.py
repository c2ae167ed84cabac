"""Playing Junior. There is one thing to do at a time: an arrow points at it, and Enter does it."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_of
from cardtui.core.sentences import in_symbols
from cardtui.games.gofish.manual_steps import Gesture
from cardtui.games.gofish.model import Ask, Asked, View
from cardtui.session.lobby.lobby import stepped
from cardtui.session.steps import HandOver, Over
from cardtui.tui.animator import Answer, Script
from cardtui.tui.gofish.dialogs.rank import ANY_RANK
from cardtui.tui.gofish.screen import GoFishTable
from cardtui.tui.junior.board import JuniorBoard
from cardtui.tui.junior.dialogs import JuniorAgainDialog, PassDialog
from cardtui.tui.junior.scene import JuniorScene, Task
from cardtui.tui.keys import ALWAYS_LAST, MENU, URGENT
from cardtui.tui.screens.game.board_screen import XRAY, XRAY_KEYS

HOP = 0.6  # seconds
IN_KEY_BAR = (*ALWAYS_LAST, MENU.action, *(key.action for key in URGENT))
CAPTIONS: dict[Task, str] = {
    "choose": "Ask for one!",
    "whom": "Ask whom?",
    "give": "Give the {}!",
    "fish": "No {}? Go Fish!",
    "draw": "Take a card!",
}


class JuniorTable(GoFishTable):
    BINDINGS = [
        *XRAY_KEYS,
        Binding("enter,space", "take_pick", tooltip="do what the arrow points at"),
        Binding("right,down,tab", "pick(1)", key_display="←→", tooltip="move the arrow"),
        Binding("left,up,shift+tab", "pick(-1)"),
        Binding(ANY_RANK, "ask", key_display="2-8", tooltip="ask for that card, or give it"),
        Binding("g", "say_go_fish", tooltip='say "Go Fish!"'),
        XRAY,
    ]
    BOARD = JuniorBoard

    scene: JuniorScene

    def on_mount(self) -> None:
        self.set_interval(HOP, self._hop)

    def notice(self) -> None:
        """At a shared table, everyone has the animal that the other devices show."""
        super().notice()
        shared = {entry.name: entry.face for entry in self._roster.entries}
        for seat, name in enumerate(self.chair.cast.names):
            self.scene.faces[seat] = shared.get(name) or self.scene.faces[seat]

    def _hop(self) -> None:
        if self.director.waiting and self.app.settings.speed != "instant":
            self.scene.hop = 1 - self.scene.hop
            self.app.redraw()

    # The script

    def decide(self, view: View) -> Script:
        if view.stage == "ask":  # The arrow starts further on each time, so Enter alone varies.
            asks = sum(isinstance(it, Asked) and it.seat == view.seat for it, _ in self.chair.story)
            first = view.legal[asks % len(view.legal)]
            self.scene.task, self.scene.chosen, self.scene.target = (
                "choose",
                first.rank,
                first.target,
            )
        yield from super().decide(view)

    def play_by_hand(self, gesture: Gesture) -> Script:
        self.scene.task = "give" if gesture.card else "fish" if gesture.asked else "draw"
        self.scene.chosen = gesture.card
        yield Answer()

    def hand_over_dialog(self, step: HandOver) -> PassDialog:
        return PassDialog(self.scene, step.seat, step.again)

    def again_dialog(self, over: Over, cheer: str) -> JuniorAgainDialog:
        return JuniorAgainDialog(self.scene, self.chair, over, cheer)

    def drop_question(self) -> None:
        super().drop_question()
        self.scene.task, self.scene.is_nudged = None, False

    def _answer(self, move: Ask | None = None) -> None:
        self.has_shown_help, self.is_taking_notes, self.scene.notes = False, False, None
        self.drop_question()
        self.director.answer(move)

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("take_pick", "pick", "ask", "say_go_fish", "point_at"):
            return True if self.scene.task and self.director.waiting else None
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
        if scene.task == "choose" and scene.chosen:
            self.action_ask(scene.chosen)
        elif scene.task == "whom" and scene.target is not None:
            self.action_point_at(scene.target)
        else:
            self._answer()

    def action_pick(self, step: int) -> None:
        scene, legal = self.scene, self._asking.legal if self._asking else ()
        if scene.task == "choose":
            scene.chosen = stepped(sorted({ask.rank for ask in legal}), scene.chosen, step)
        elif scene.task == "whom":
            scene.target = stepped(sorted({ask.target for ask in legal}), scene.target, step)

    def action_ask(self, rank: int | None = None) -> None:
        """The keys and clicks that ask for a card also hand it over."""
        scene = self.scene
        asks = [ask for ask in (self._asking.legal if self._asking else ()) if ask.rank == rank]
        if len(asks) == 1:
            self._answer(asks[0])
        elif asks:
            scene.task, scene.chosen = "whom", asks[0].rank
        elif scene.task == "give" and rank == scene.chosen:
            self._answer()
        else:
            self._nudge()

    def action_point_at(self, seat: int) -> None:
        ask = Ask(seat, self.scene.chosen or Rank.TWO)
        if self._asking and ask in self._asking.legal and self.scene.task == "whom":
            self._answer(ask)

    def action_say_go_fish(self) -> None:
        if self.scene.task == "fish":
            self._answer()
        else:
            self._nudge()

    def _nudge(self) -> None:
        self.scene.is_nudged = self.scene.task == "give"
        self.scene.hop = 1 - self.scene.hop

    def spare_key(self, event: events.Key) -> None:
        if self.scene.task:
            self._nudge()
        else:
            super().spare_key(event)

    def spare_click(self) -> None:
        if self.scene.task:
            self._nudge()
        else:
            self.director.hurry()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.scene.task != "choose":
            event.prevent_default()

    # The words

    def may_take_help(self, what: str, always_warn: bool = False) -> bool:
        return True  # Its key works only after the help, which says what it costs.

    def is_in_key_bar(self, binding: Binding) -> bool:
        return self.lens is not None or binding.action in IN_KEY_BAR

    def guide(self) -> tuple[str, list[str]]:
        title, rules = super().guide()
        lately = " ".join(line.text(in_symbols) for line in list(self.board.log.lines)[-6:])
        how = (
            "The arrow shows what to do: press Enter, or click what it points at. So that a child "
            "cannot stray, h, u, n and x work only between closing this help and the next move."
        )
        return title, [how, f"This is {self.chair.seating.deal_name}. {lately}", *rules]

    def status(self, width: int) -> str:
        scene = self.scene
        if self.is_held or not (scene.task or self.waiting_for is None):
            return super().status(width)
        caption = CAPTIONS[scene.task] if scene.task else ""
        creature = creature_of(scene.asked) if scene.asked else ""
        return self.app.remark or self.holdup(width) or caption.format(creature)
