"""The screen on which Go Fish is played: its keys, its prompts and its status line."""

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import card_symbol, make_sentence
from cardtui.core.text import join_words
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.model import (
    Ask,
    Asked,
    Call,
    Choose,
    Ended,
    Move,
    Tossed,
    TurnBegan,
    View,
)
from cardtui.session.interface import GameClient
from cardtui.tui.animator import Script, ScriptReturning, WaitForInput
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.gofish.dialogs import pick_ask
from cardtui.tui.gofish.keys import ANY_RANK, RANK_KEYS, ask_action_for
from cardtui.tui.keys import GUESTS_KEY, HOST_KEYS, MENU_KEY, SCROLL_KEYS, SPEED_GROUP, SPEED_KEYS
from cardtui.tui.screens.game.board import is_compact
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS
from cardtui.tui.screens.game.turn_screen import HINT_KEY, SKIP_KEY, UNDO_KEY, TurnScreen
from cardtui.tui.widgets.card import CardWidget

# On an AZERTY keyboard, digits need Shift. This maps each unshifted character to its key's digit.
AZERTY_DIGITS = dict(zip("&é\"'(è_çà", "123457890", strict=True))


class GoFishScreen(TurnScreen):
    """The screen for a Go Fish game, which shows the board and gets each move from the player."""

    BINDINGS = [
        *XRAY_KEYS,
        Binding(ANY_RANK, "ask", "ask", key_display="2-A", tooltip="ask: 2 to 9, T, J, Q, K or A"),
        *RANK_KEYS,
        Binding("enter", "ask", "pick", tooltip="start picking, then use ←→"),
        Binding("space,left,right,up,down,tab", "ask"),
        HINT_KEY,
        UNDO_KEY,
        *HOST_KEYS,
        MENU_KEY,
        GUESTS_KEY,
        Binding("n", "notes", "notes", tooltip="notes: who has what (assisted)"),
        # On an AZERTY keyboard, the 6 key types a minus unless Shift is held, so a player who
        # presses minus on their turn may have meant to ask for sixes. This binding slows the game
        # down as usual, and also explains how to type a 6.
        Binding("minus", "slow_down", "slower", key_display="-", group=SPEED_GROUP),
        *SPEED_KEYS,
        XRAY_KEY,
        SKIP_KEY,
        *SCROLL_KEYS,
    ]
    BOARD = GoFishBoard

    board: GoFishBoard

    def __init__(self, client: GameClient) -> None:
        super().__init__(client)
        self.scene = self.board.scene
        # What the player can see of the game, while it waits for them to ask for a card. None at
        # other times.
        self._ask_view: View | None = None
        self.is_taking_notes = False
        self.board.is_hands_on = client.session.preferences.is_hands_on(client.game_info.variant)

    # Methods that show each event of the game and get the player's moves. Dialogs that many games
    # never open are imported inside these methods, to keep start-up fast.

    def show_frame(self, frame: AnyFrame) -> Script:
        """Animate one game event, and update the coach's notes on the opponents' hands.

        If the event begins the player's turn and the bell setting is on, ring the bell.
        """
        event = frame.event
        if isinstance(event, Tossed):
            from cardtui.tui.gofish.dialogs.coin_toss import CoinTossScreen

            toss_screen = CoinTossScreen(self.board.toss_area)
            self.app.open_screen(toss_screen)
            yield from toss_screen.spin(event, self.board.player_names, self.animator)
            toss_screen.dismiss()
        yield from self.animate_frame(frame)

        own_turn_began = isinstance(event, TurnBegan) and self.client.controls_seat(event.seat)
        if own_turn_began and self.app.settings.bell == "on":
            self.app.bell()
        if isinstance(event, Ended):
            self.is_taking_notes = False
        self._update_notes()

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        """Open a dialog and wait for the player to answer an ask, or to draw from the pond."""
        from cardtui.tui.gofish.dialogs.manual_steps import AnswerDialog, DrawDialog

        area_for = self._bar_dialog_area
        if manual_step.asked:
            yield from self.wait_for_dialog(AnswerDialog(area_for, self.scene, manual_step))
        else:
            yield from self.wait_for_dialog(DrawDialog(area_for))

    def decide(self, view: View) -> Script:
        """Get the player's next move and play it. The move is an ask or part of the coin toss."""
        self._update_notes()
        move: Move
        if view.stage == "ask":
            move = yield from self._wait_for_ask(view)
        else:
            move = yield from self._wait_for_toss_move(view)
        self.play(move)

    def _wait_for_ask(self, view: View) -> ScriptReturning[Ask]:
        """Wait until the player chooses an ask with the keys or the mouse, and return the ask."""
        self._ask_view = view
        self.scene.highlights_keys = self.is_first_turn
        if self.is_first_turn and is_compact(self.app.size):
            # Tell a first-time player how to win. The text goes in the log, because a small
            # window's status line is too short for it.
            goal = narration.describe_goal(view.rules)
            self.board.log.write([make_sentence(goal, tone="good")])

        ask: Ask = yield WaitForInput()

        self._clear_pending_ask()
        self.scene.highlights_keys = False
        self.is_first_turn = False
        return ask

    def _wait_for_toss_move(self, view: View) -> ScriptReturning[Call | Choose]:
        """Ask the player to call the coin toss or to choose who starts, and return that move."""
        from cardtui.tui.gofish.dialogs.coin_toss import CoinTossScreen

        area_for = self.board.toss_area
        player_names = self.board.player_names
        if view.stage == "call":
            toss_screen = CoinTossScreen.for_call(area_for, player_names)
        else:
            tossed = self.client.shown_frames[-1].event
            toss_screen = CoinTossScreen.for_choice_of_starter(area_for, player_names, tossed)
        return (yield from self.wait_for_dialog(toss_screen))

    def handle_session_change(self) -> None:
        """React to a change in a network game, and label the seats whose players are absent."""
        super().handle_session_change()
        self.scene.absence_labels = self.absence_labels

    def cancel_prompt(self) -> None:
        """Close any dialog that offers a choice, and stop waiting for the player to pick a card."""
        super().cancel_prompt()
        self._clear_pending_ask()

    def step_game(self) -> None:
        """Advance the game by one event, for the right arrow key in the linked-list x-ray.

        If the player must first ask for a card, tell them so.
        """
        if self._ask_view:
            self.app.status_message = "Ask for a card first. Then you can step through the move."
        self.animator.skip()

    def _clear_pending_ask(self) -> None:
        """Stop waiting for the player to ask for a card, and deselect the rank and the opponent."""
        self._ask_view = None
        self.scene.selected_rank = None
        self.scene.selected_target = None

    def change_viewer(self) -> None:
        """Hide the last player's notes, as well as rebuilding the board."""
        self.scene.notes = None
        self.is_taking_notes = False
        super().change_viewer()

    def _update_notes(self) -> None:
        """Refresh the coach's notes on the opponents' hands, or hide them if they are off."""
        if self.is_taking_notes:
            self.scene.notes = self.client.coach(Coach).notes(self.scene.view)
        else:
            self.scene.notes = None

    def _bar_dialog_area(self, size: Size) -> Region:
        """Return the area for a bar dialog, which is a question above a row of buttons.

        While the x-ray is open, the dialog goes at the bottom of the window.
        """
        if self.xray_cursor:
            return Region(0, size.height - 3, size.width, 2)
        return self.board.status_area(size)

    def _close_dialog(self) -> None:
        if self.app.screen.is_modal:
            self.app.screen.dismiss()

    # Methods that respond to keys and clicks.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return True if an action can run now, False to hide its key, or None to disable its key.

        A disabled key stays in the key bar, and pressing the key only skips the animation.
        """
        if action in ("hint", "notes", "undo") and not self.client.game_info.allows_help:
            return False
        if action == "notes" and self.xray_cursor:
            return False
        if action == "ask" and self.client.game_info.seat is None:
            return False
        if action == "slow_down":
            return self._ask_view is not None
        if action in ("ask", "hint", "notes", "start_ten"):
            return True if self._ask_view else None
        if action == "undo" and not self._has_made_a_move:
            return False
        if action == "undo":
            return True if self.animator.is_waiting_for_input else None
        return super().check_action(action, parameters)

    @property
    def _has_made_a_move(self) -> bool:
        """Whether the player at the keyboard has called the coin or asked for a card."""
        seat = self.client.game_info.seat
        for event, _ in self.client.shown_frames:
            if isinstance(event, Asked) and event.seat == seat:
                return True
            if isinstance(event, Tossed) and seat in (0, None):
                return True
        return False

    def card_action(self, card_widget: CardWidget) -> str:
        """Return the action that asks for a clicked card's rank."""
        return ask_action_for(card_widget)

    def action_ask(self, rank: int | None = None) -> None:
        """Ask an opponent for a rank, opening a dialog if either has yet to be chosen."""
        assert self._ask_view
        pick_ask(
            self.app,
            self._ask_view,
            rank,
            area_for=self._bar_dialog_area,
            scene=self.scene,
            on_picked=self.animator.send_input,
        )

    def action_start_ten(self) -> None:
        """Respond to the 1 key, which is not a rank, by explaining how to type a ten or an ace."""
        self.app.status_message = "For tens, press 0 or T. For aces, press A."

    def action_hint(self) -> None:
        """Highlight the ask that the coach recommends, and write the coach's reason in the log."""
        assert self._ask_view
        self._close_dialog()
        if not self.confirm_assistance("A hint", key="h"):
            return

        hint = self.client.coach(Coach).hint(self._ask_view, self.board.player_names)
        has_several_opponents = len(self._ask_view.counts) > 2
        self.scene.selected_rank = hint.ask.rank
        self.scene.selected_target = hint.ask.target if has_several_opponents else None

        advice = narration.describe_hint(hint.ask, self.board.player_names)
        self.show_hint(advice, hint.reason)

    def action_notes(self) -> None:
        """Show or hide the coach's notes on what the other players hold."""
        self._close_dialog()
        if not self.confirm_assistance("Using notes", key="n"):
            return
        self.is_taking_notes = not self.is_taking_notes
        self._update_notes()

    def action_slow_down(self) -> None:
        """Lower the speed, and explain how to type a 6, because AZERTY's 6 key types a minus."""
        self.app.action_change_speed(-1)
        self.app.status_message += " For a 6 on that key, hold Shift."

    def handle_unbound_key(self, event: events.Key) -> None:
        """Respond to a key that has no action.

        On an AZERTY keyboard, digits need Shift. If the player seems to have tried to ask for a
        rank without Shift, tell them to hold Shift.
        """
        digit = AZERTY_DIGITS.get(event.character or "")
        if digit and self._ask_view:
            self.app.status_message = f"For the {digit} on that key, hold Shift."
        elif event.key == "u" and self._ask_view and self.client.game_info.allows_help:
            self.app.status_message = "There is nothing to undo yet."
        else:
            super().handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        """Respond to a click on nothing: say what to click for an ask, or skip the animation."""
        if self._ask_view:
            self.app.status_message = "Click one of your cards to ask for one like it."
        else:
            self.animator.skip()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Highlight the card under the mouse pointer, to show that the card can be clicked."""
        widget = event.widget
        if not isinstance(widget, CardWidget) or not self._ask_view or not self.is_active:
            return
        if widget.cards and not widget.is_selected:
            self.scene.selected_rank = widget.cards[0].rank
            self.redraw()

    # Methods that build the text of the status line.

    def status_text(self, width: int) -> str:
        """Return the text of the status line: a message, a prompt, or whose turn is being shown."""
        # Leave the status message out while a dialog is open, because the dialog shows it.
        message = self.app.status_message if self.is_active else ""
        message = message or self.network_status_text(width)

        if self.is_paused_by_xray:
            return message or STEPPING_HINT
        if self._ask_view and message:
            return first_that_fits(width, f"Your turn. {message}", message)
        if self._ask_view:
            return first_that_fits(width, *self._ask_prompts(self._ask_view))
        view = self.scene.view
        return message or self.progress_text(width, view.turn if view.stage == "ask" else None)

    def _ask_prompts(self, view: View) -> list[str]:
        """Return wordings of the prompt to ask for a card, from the longest to the shortest."""
        short_prompt = "Your turn. Choose a card to ask for."
        if self.scene.lost_cards:
            # The log may have scrolled past these, and the player may have skipped them.
            lost = join_words([card_symbol(card) for card in self.scene.lost_cards])
            news = f"Your turn. You gave away the {lost}."
            return [f"{news} Choose a card to ask for.", news, short_prompt]
        if self.xray_cursor or not self.is_first_turn:
            return ["Your turn. To ask for a card, press its key or click it.", short_prompt]

        # A first-time player is told the goal, with an arrow that points down at their hand.
        goal = narration.describe_goal(view.rules)
        return [
            f"Your turn. {goal} To ask for a card's match, press its key or click it ▼",
            f"Your turn. {goal} Choose a card to ask for ▼",
            "Your turn. Choose a card to ask for ▼",
        ]
