"""Playing Go Fish."""

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import make_sentence
from cardtui.games.gofish import narration
from cardtui.games.gofish.manual_steps import ManualStep
from cardtui.games.gofish.model import Ended, Move, Tossed, TurnBegan, View
from cardtui.session.interface import GameClient
from cardtui.session.lobby.roster import ABSENCE_LABELS
from cardtui.session.steps import HandOver
from cardtui.tui.animator import Script, WaitForInput
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS, pick_ask
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.keys import GUESTS_KEY, HOST_KEYS, MENU_KEY, SCROLL_KEYS, SPEED_GROUP, SPEED_KEYS
from cardtui.tui.screens.dialog import Dialog
from cardtui.tui.screens.game.board import is_compact
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS
from cardtui.tui.screens.game.game_screen import GameScreen
from cardtui.tui.screens.game.hand_over import HandOverDialog

RANK_BY_ACTION = {ask_action(rank): rank for rank in Rank}
AZERTY_DIGITS = dict(zip("&é\"'(è_çà", "123457890", strict=True))  # its top row, without Shift


class GoFishScreen(GameScreen):
    BINDINGS = [
        *XRAY_KEYS,
        Binding(ANY_RANK, "ask", "ask", key_display="2-A", tooltip="ask for a card; T or 0 is ten"),
        *RANK_KEYS,
        Binding("enter", "ask", "pick", tooltip="pick a card with the arrows"),
        Binding("space,left,right,up,down,tab", "ask"),
        Binding("h", "hint", "hint", tooltip="a hint (counts as help)"),
        Binding("u", "undo", "undo", tooltip="undo a move (counts as help)"),
        *HOST_KEYS,
        MENU_KEY,
        GUESTS_KEY,
        Binding("n", "notes", "notes", tooltip="notes (count as help)"),
        Binding(
            "minus", "slow_down", "slower", key_display="-", group=SPEED_GROUP
        ),  # on AZERTY, the 6 key
        *SPEED_KEYS,
        XRAY_KEY,
        Binding("any", "hurry", key_display="any", tooltip="hurry the moves being shown"),
        *SCROLL_KEYS,
    ]
    BOARD = GoFishBoard

    board: GoFishBoard

    def __init__(self, client: GameClient) -> None:
        super().__init__(client)
        self.scene = self.board.scene
        self._asking: View | None = None  # the view, while the table waits for an ask
        self.is_taking_notes = False
        self.board.is_hands_on = client.session.preferences.is_hands_on(client.game_info.variant)

    # The script. Dialogs that many games never open are imported as needed, for a quick launch.

    def show_frame(self, frame: AnyFrame) -> Script:
        if isinstance(frame.event, Tossed):
            from cardtui.tui.gofish.dialogs.coin_toss import CoinDialog

            coin = CoinDialog(self.board.toss_area, self.board.player_names)
            self.app.open_screen(coin)
            yield from coin.spin(frame.event, self.animator)
            coin.dismiss()
        yield from self.animate_frame(frame)
        is_due = isinstance(frame.event, TurnBegan) and self.client.controls_seat(frame.event.seat)
        if is_due and self.app.settings.bell == "on":
            self.app.bell()
        self.is_taking_notes = self.is_taking_notes and not isinstance(frame.event, Ended)
        self._update_notes()

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        from cardtui.tui.gofish.dialogs.manual_steps import AnswerDialog, DrawDialog

        area = self._band_area
        yield from self.wait_for_dialog(
            AnswerDialog(area, self.scene, manual_step) if manual_step.asked else DrawDialog(area)
        )

    def decide(self, view: View) -> Script:
        self._update_notes()
        move: Move
        if view.stage != "ask":
            from cardtui.tui.gofish.dialogs.coin_toss import CallDialog, StartDialog

            area, player_names = self.board.toss_area, self.board.player_names
            if view.stage == "call":
                move = yield from self.wait_for_dialog(CallDialog(area, player_names))
            else:
                move = yield from self.wait_for_dialog(
                    StartDialog(area, player_names, self.client.shown_frames[-1].event)
                )
        else:
            self._asking, self.scene.highlights_keys = view, self.is_first_turn
            if self.is_first_turn and is_compact(self.app.size):  # The status line is too short.
                self.board.log.write(
                    [make_sentence(narration.describe_goal(view.rules), tone="good")]
                )
            move = yield WaitForInput()
            self._asking = self.scene.selected_rank = self.scene.selected_target = None
            self.scene.highlights_keys = self.is_first_turn = False
        self.client.play(move)
        self._face_the_client()

    def hand_over(self, step: HandOver) -> Script:
        yield from self.wait_for_dialog(self.hand_over_dialog(step))
        self.client.hand_over(step.seat)
        self._face_the_client()

    def hand_over_dialog(self, step: HandOver) -> HandOverDialog:
        return HandOverDialog(
            self.board.hand_over_area,
            self.board.player_names.by_seat[step.seat],
            step.is_same_player,
        )

    def handle_session_change(self) -> None:
        super().handle_session_change()
        whys = (
            ABSENCE_LABELS.get(self._roster.presence_of(it) or "")
            for it in self.client.player_names.by_seat
        )
        self.scene.absences = {seat: why for seat, why in enumerate(whys) if why}

    def cancel_prompt(self) -> None:
        super().cancel_prompt()
        self._asking = self.scene.selected_rank = self.scene.selected_target = None

    def _face_the_client(self) -> None:
        """At a shared keyboard, the chair turns from everyone to one person and back."""
        if self.client.game_info.seat != self.board.game_info.seat:
            self.scene.notes, self.is_taking_notes = None, False
            self.board.set_viewer(self.client.game_info, self.client.player_names)
            self.board.reset(self.client.shown_frames)

    def _band_area(self, size: Size) -> Region:
        return (
            Region(0, size.height - 3, size.width, 2)
            if self.xray_cursor
            else self.board.bar_dialog_area(size)
        )

    def step_game(self) -> None:
        if self._asking:
            self.app.status_message = "Ask for a card, and then step through it."
        self.animator.skip()

    def _close_dialog(self) -> None:
        if isinstance(self.app.screen, Dialog):
            self.app.screen.dismiss()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While moves are shown, these keys stay in the bar but only hurry."""
        if action in ("hint", "notes", "undo") and not self.client.game_info.allows_help:
            return False
        if action == "notes" and self.xray_cursor:
            return False
        if action == "ask" and self.client.game_info.seat is None:
            return False
        if action == "slow_down":
            return self._asking is not None
        if action in ("ask", "hint", "notes", "start_ten"):
            return True if self._asking else None
        if action == "undo":
            return self.animator.is_waiting_for_input or None
        return super().check_action(action, parameters)

    def action_ask(self, rank: int | None = None) -> None:
        assert self._asking
        pick_ask(
            self.app, self._asking, rank, self._band_area, self.scene, self.animator.send_input
        )

    def action_start_ten(self) -> None:
        self.app.status_message = "Now 0 for tens. An ace is A."

    def action_hurry(self) -> None:
        self.animator.skip()

    def action_undo(self) -> None:
        if not self.confirm_assistance("Undo"):
            return
        self.client.undo()
        self.cancel_prompt()
        self.before_show()
        self.app.status_message = "Your last move is taken back."

    def action_hint(self) -> None:
        assert self._asking
        self._close_dialog()
        if not self.confirm_assistance("A hint", always_warn=True):
            return
        hint = self.client.coach().hint(self._asking, self.board.player_names)
        advice = narration.describe_hint(hint.ask, self.board.player_names)
        self.scene.selected_rank = hint.ask.rank
        self.scene.selected_target = hint.ask.target if len(self._asking.counts) > 2 else None
        self.app.status_message = f"Hint: {advice}"
        said = make_sentence(f"Hint: {advice} {hint.reason}", tone="good")
        if said != self.board.log.lines[-1]:
            self.board.log.write([said])

    def action_notes(self) -> None:
        self._close_dialog()
        if not self.confirm_assistance("Taking notes"):
            return
        if not self.client.assisted:
            self.app.status_message = "Notes mark the game as assisted."
        self.is_taking_notes = not self.is_taking_notes
        self._update_notes()

    def handle_unbound_key(self, event: events.Key) -> None:
        digit = AZERTY_DIGITS.get(event.character or "")
        if digit and self._asking:
            self.app.status_message = f"For the {digit} on that key, hold Shift."
        else:
            super().handle_unbound_key(event)

    def action_slow_down(self) -> None:
        self.app.action_change_speed(-1)
        self.app.status_message += " For a 6 on that key, hold Shift."

    def handle_unbound_click(self) -> None:
        if self._asking:
            self.app.status_message = "Click one of your cards to ask for one like it."
        else:
            self.animator.skip()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lift the card under the pointer, to show that it can be clicked."""
        rank = RANK_BY_ACTION.get(self.click_action_at(event.screen_x, event.screen_y))
        if rank and rank != self.scene.selected_rank and self._asking and self.is_active:
            self.scene.selected_rank = rank
            self.redraw()

    def _update_notes(self) -> None:
        self.scene.notes = (
            self.client.coach().notes(self.scene.view) if self.is_taking_notes else None
        )

    def status_text(self, width: int) -> str:
        status_message = (
            self.app.status_message if self.is_active else ""
        )  # else the dialog says it
        status_message = status_message or self.delay_text(width)
        if self.is_paused_by_xray:
            return status_message or STEPPING_HINT
        if self._asking and status_message:
            return f"Your turn. {status_message}"
        if self._asking:
            return first_that_fits(width, *self._invitations(self._asking))
        turn, player_names = self.scene.view.turn, self.scene.player_names
        if not status_message and self.waiting_for not in (None, player_names.viewer_seat):
            thinking = f"{player_names.name(self.waiting_for or 0)} is thinking…"
            return self.waiting_text(width, thinking)
        if (
            status_message
            or turn is None
            or self.scene.view.stage != "ask"
            or self.animator.is_waiting_for_input
        ):
            return status_message
        if turn == player_names.viewer_seat:
            return "Any key hurries."
        doing = f"{player_names.name(turn)} is playing."
        return first_that_fits(width, f"{doing} Any key hurries.", doing)

    def _invitations(self, view: View) -> list[str]:
        """What to do now, in fewer and fewer words."""
        if self.xray_cursor or not self.is_first_turn:  # The x-ray has no hand to point at.
            return [
                "Your turn: press a card's key, or Enter to pick one.",
                "Your turn: press a card.",
            ]
        goal = narration.describe_goal(view.rules)
        steps = ("Press or click a card to ask for its match", "Press or click a card", "Pick one")
        return [*(f"Your turn. {goal} {step} ▼" for step in steps), "Your turn: press a card ▼"]
