"""Playing Go Fish."""

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import sentence
from cardtui.games.gofish import narration
from cardtui.games.gofish.manual_steps import Gesture
from cardtui.games.gofish.model import Ended, Move, Tossed, TurnBegan, View
from cardtui.session.interface import Chair
from cardtui.session.lobby.roster import ABSENCES
from cardtui.session.steps import HandOver
from cardtui.tui.animator import Answer, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS, pick_ask
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.keys import GUESTS, MENU, PAIR, SCROLL, SPEED, URGENT
from cardtui.tui.screens.dialog import Dialog
from cardtui.tui.screens.game.board import is_compact
from cardtui.tui.screens.game.board_screen import HELD, XRAY, XRAY_KEYS
from cardtui.tui.screens.game.game_screen import TableScreen
from cardtui.tui.screens.game.hand_over import HandOverDialog

RANK_BY_ACTION = {ask_action(rank): rank for rank in Rank}
AZERTY_DIGITS = dict(zip("&é\"'(è_çà", "123457890", strict=True))  # its top row, without Shift


class GoFishTable(TableScreen):
    BINDINGS = [
        *XRAY_KEYS,
        Binding(ANY_RANK, "ask", "ask", key_display="2-A", tooltip="ask for a card; T or 0 is ten"),
        *RANK_KEYS,
        Binding("enter", "ask", "pick", tooltip="pick a card with the arrows"),
        Binding("space,left,right,up,down,tab", "ask"),
        Binding("h", "hint", "hint", tooltip="a hint (counts as help)"),
        Binding("u", "undo", "undo", tooltip="undo a move (counts as help)"),
        *URGENT,
        MENU,
        GUESTS,
        Binding("n", "notes", "notes", tooltip="notes (count as help)"),
        Binding(
            "minus", "slow_down", "slower", key_display="-", group=PAIR
        ),  # on AZERTY, the 6 key
        *SPEED,
        XRAY,
        Binding("any", "hurry", key_display="any", tooltip="hurry the moves being shown"),
        *SCROLL,
    ]
    BOARD = GoFishBoard

    board: GoFishBoard

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.scene = self.board.scene
        self._asking: View | None = None  # the view, while the table waits for an ask
        self.is_taking_notes = False
        self.board.is_hands_on = chair.table.preferences.is_hands_on(chair.seating.game)

    # The script. Dialogs that many games never open are imported as needed, for a quick launch.

    def show_frame(self, frame: AnyFrame) -> Script:
        if isinstance(frame.event, Tossed):
            from cardtui.tui.gofish.dialogs.coin_toss import CoinDialog

            coin = CoinDialog(self.board.toss_room, self.board.cast)
            self.app.open(coin)
            yield from coin.spin(frame.event, self.director)
            coin.dismiss()
        yield from self.act_out(frame)
        is_due = isinstance(frame.event, TurnBegan) and self.chair.is_for(frame.event.seat)
        if is_due and self.app.settings.bell == "on":
            self.app.bell()
        self.is_taking_notes = self.is_taking_notes and not isinstance(frame.event, Ended)
        self._update_notes()

    def play_by_hand(self, gesture: Gesture) -> Script:
        from cardtui.tui.gofish.dialogs.manual_steps import AnswerDialog, DrawDialog

        room = self._band_room
        yield from self.ask(
            AnswerDialog(room, self.scene, gesture) if gesture.asked else DrawDialog(room)
        )

    def decide(self, view: View) -> Script:
        self._update_notes()
        move: Move
        if view.stage != "ask":
            from cardtui.tui.gofish.dialogs.coin_toss import CallDialog, StartDialog

            room, cast = self.board.toss_room, self.board.cast
            if view.stage == "call":
                move = yield from self.ask(CallDialog(room, cast))
            else:
                move = yield from self.ask(StartDialog(room, cast, self.chair.story[-1].event))
        else:
            self._asking, self.scene.is_pointing = view, self.is_first_turn
            if self.is_first_turn and is_compact(self.app.size):  # The status line is too short.
                self.board.log.write([sentence(narration.goal(view.rules), tone="good")])
            move = yield Answer()
            self._asking = self.scene.chosen = self.scene.target = None
            self.scene.is_pointing = self.is_first_turn = False
        self.chair.play(move)
        self._face_the_chair()

    def hand_over(self, step: HandOver) -> Script:
        yield from self.ask(self.hand_over_dialog(step))
        self.chair.hand_over(step.seat)
        self._face_the_chair()

    def hand_over_dialog(self, step: HandOver) -> HandOverDialog:
        return HandOverDialog(
            self.board.hand_over_room, self.board.cast.names[step.seat], step.again
        )

    def notice(self) -> None:
        super().notice()
        whys = (ABSENCES.get(self._roster.presence_of(it) or "") for it in self.chair.cast.names)
        self.scene.absences = {seat: why for seat, why in enumerate(whys) if why}

    def drop_question(self) -> None:
        super().drop_question()
        self._asking = self.scene.chosen = self.scene.target = None

    def _face_the_chair(self) -> None:
        """At a shared keyboard, the chair turns from everyone to one person and back."""
        if self.chair.seating.seat != self.board.seating.seat:
            self.scene.notes, self.is_taking_notes = None, False
            self.board.turn_to(self.chair.seating, self.chair.cast)
            self.board.reset(self.chair.story)

    def _band_room(self, size: Size) -> Region:
        return (
            Region(0, size.height - 3, size.width, 2) if self.lens else self.board.band_room(size)
        )

    def step_game(self) -> None:
        if self._asking:
            self.app.remark = "Ask for a card, and then step through it."
        self.director.hurry()

    def _close_dialog(self) -> None:
        if isinstance(self.app.screen, Dialog):
            self.app.screen.dismiss()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While moves are shown, these keys stay in the bar but only hurry."""
        if action in ("hint", "notes", "undo") and not self.chair.seating.allows_help:
            return False
        if action == "notes" and self.lens:
            return False
        if action == "ask" and self.chair.seating.seat is None:
            return False
        if action == "slow_down":
            return self._asking is not None
        if action in ("ask", "hint", "notes", "start_ten"):
            return True if self._asking else None
        if action == "undo":
            return self.director.waiting or None
        return super().check_action(action, parameters)

    def action_ask(self, rank: int | None = None) -> None:
        assert self._asking
        pick_ask(self.app, self._asking, rank, self._band_room, self.scene, self.director.answer)

    def action_start_ten(self) -> None:
        self.app.remark = "Now 0 for tens. An ace is A."

    def action_hurry(self) -> None:
        self.director.hurry()

    def action_undo(self) -> None:
        if not self.may_take_help("Undo"):
            return
        self.chair.undo()
        self.drop_question()
        self.begin()
        self.app.remark = "Your last move is taken back."

    def action_hint(self) -> None:
        assert self._asking
        self._close_dialog()
        if not self.may_take_help("A hint", always_warn=True):
            return
        hint = self.chair.coach().hint(self._asking, self.board.cast)
        advice = narration.suggest(hint.ask, self.board.cast)
        self.scene.chosen = hint.ask.rank
        self.scene.target = hint.ask.target if len(self._asking.counts) > 2 else None
        self.app.remark = f"Hint: {advice}"
        said = sentence(f"Hint: {advice} {hint.reason}", tone="good")
        if said != self.board.log.lines[-1]:
            self.board.log.write([said])

    def action_notes(self) -> None:
        self._close_dialog()
        if not self.may_take_help("Taking notes"):
            return
        if not self.chair.assisted:
            self.app.remark = "Notes mark the game as assisted."
        self.is_taking_notes = not self.is_taking_notes
        self._update_notes()

    def spare_key(self, event: events.Key) -> None:
        digit = AZERTY_DIGITS.get(event.character or "")
        if digit and self._asking:
            self.app.remark = f"For the {digit} on that key, hold Shift."
        else:
            super().spare_key(event)

    def action_slow_down(self) -> None:
        self.app.action_change_speed(-1)
        self.app.remark += " For a 6 on that key, hold Shift."

    def spare_click(self) -> None:
        if self._asking:
            self.app.remark = "Click one of your cards to ask for one like it."
        else:
            self.director.hurry()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lift the card under the pointer, to show that it can be clicked."""
        rank = RANK_BY_ACTION.get(self.spot_at(event.screen_x, event.screen_y))
        if rank and rank != self.scene.chosen and self._asking and self.is_active:
            self.scene.chosen = rank
            self.redraw()

    def _update_notes(self) -> None:
        self.scene.notes = (
            self.chair.coach().notes(self.scene.view) if self.is_taking_notes else None
        )

    def status(self, width: int) -> str:
        remark = self.app.remark if self.is_active else ""  # else the dialog says it
        remark = remark or self.holdup(width)
        if self.is_held:
            return remark or HELD
        if self._asking and remark:
            return f"Your turn. {remark}"
        if self._asking:
            return first_that_fits(width, *self._invitations(self._asking))
        turn, cast = self.scene.view.turn, self.scene.cast
        if not remark and self.waiting_for not in (None, cast.you):
            thinking = f"{cast.name(self.waiting_for or 0)} is thinking…"
            return self.about_the_wait(width, thinking)
        if remark or turn is None or self.scene.view.stage != "ask" or self.director.waiting:
            return remark
        if turn == cast.you:
            return "Any key hurries."
        doing = f"{cast.name(turn)} is playing."
        return first_that_fits(width, f"{doing} Any key hurries.", doing)

    def _invitations(self, view: View) -> list[str]:
        """What to do now, in fewer and fewer words."""
        if self.lens or not self.is_first_turn:  # The x-ray has no hand to point at.
            return [
                "Your turn: press a card's key, or Enter to pick one.",
                "Your turn: press a card.",
            ]
        goal = narration.goal(view.rules)
        steps = ("Press or click a card to ask for its match", "Press or click a card", "Pick one")
        return [*(f"Your turn. {goal} {step} ▼" for step in steps), "Your turn: press a card ▼"]
