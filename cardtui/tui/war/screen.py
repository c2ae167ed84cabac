"""The screen on which War is played: its keys, autoplay and skipping, and its status line."""

from msgspec import structs
from textual.binding import Binding
from textual.geometry import Offset

from cardtui.core.engine import AnyFrame
from cardtui.core.text import join_words
from cardtui.games.war.model import Ended, Returned, Tied, Took, View
from cardtui.games.war.narration import describe_goal
from cardtui.games.war.play_modes import PlayMode, PlayModeState
from cardtui.session.interface import GameClient
from cardtui.session.steps import Waiting
from cardtui.tui.animator import TICK_SECONDS, YIELD_TO_EVENT_LOOP, Pause, Script, WaitForInput
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import GUESTS_KEY, HOST_KEYS, MENU_KEY, SCROLL_KEYS, SPEED_KEYS
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS
from cardtui.tui.screens.game.game_screen import GameScreen
from cardtui.tui.war.battle import WarBattleScreen
from cardtui.tui.war.board import TURN_DELAY_SECONDS, WarBoard
from cardtui.tui.widgets.card import CardWidget

AUTOPLAY_ROUND_SECONDS = 0.3  # The pause between rounds during autoplay, at normal speed.
AUTOPLAY_TURN_DELAY_SECONDS = 0.1  # The pause between two players' cards during autoplay.
AUTOPLAY_BATTLE_SECONDS = 1.2  # The pause after a tie, and after a war is won, during autoplay.
NETWORK_BATTLE_SECONDS = 2.0  # The pause after a tie, and after a war is won, in a network game.
# How long the previous round's cards stay on the table once someone at a shared keyboard has
# pressed their key for the next round.
PREVIOUS_ROUND_SECONDS = 0.4
CONTINUE_PROMPT = "Press Enter to continue."
# The keys with which players at a shared keyboard turn their cards, by the number of players. Each
# string has one key for each player, from left to right.
KEYS_BY_PLAYER_COUNT = {2: "dk", 3: "dgk", 4: "zdkp"}


class WarScreen(GameScreen):
    """The screen for a War game, played a round at a time, on autoplay, or by skipping ahead."""

    BINDINGS = [
        *XRAY_KEYS,
        Binding("enter,space", "advance", "turn", tooltip="turn a card (Space too)"),
        *(
            Binding(key, f"turn_card({key!r})", tooltip=f"turn the card marked [{key}]")
            for key in "zdgkp"
        ),
        Binding("a", "autoplay(True)", "autoplay", tooltip="start or stop autoplay"),
        Binding("a", "autoplay(False)", "stop", tooltip="start or stop autoplay"),
        Binding("w", "skip('war')", "next war", tooltip="skip to the next war"),
        Binding("e", "skip('end')", "to end", tooltip="skip to the end"),
        *HOST_KEYS,
        MENU_KEY,
        GUESTS_KEY,
        *SPEED_KEYS,
        XRAY_KEY,
        *SCROLL_KEYS,
        Binding("u,h", "explain_no_choices"),
    ]
    BOARD = WarBoard

    board: WarBoard

    def __init__(self, client: GameClient) -> None:
        super().__init__(client)
        self._play_mode = PlayModeState()
        self._battle_screen: WarBattleScreen | None = None
        if keys := KEYS_BY_PLAYER_COUNT.get(len(client.own_seats)):
            self.board.scene.key_by_seat = dict(zip(client.own_seats, keys, strict=True))

    def update_widgets(self) -> None:
        """Tell the board who has turned a card and who is away from a network game."""
        scene = self.board.scene
        is_between_rounds = self.is_deciding or self.awaited_seat is not None
        scene.waiting = self.client.waiting if is_between_rounds else Waiting()
        scene.absences = {seat: entry.absence for seat, entry in self.roster_entries.items()}
        super().update_widgets()

    @property
    def _local_player_has_cards(self) -> bool:
        """Whether any player at this keyboard is still in the game."""
        return any(not self.board.scene.is_out(seat) for seat in self.client.own_seats)

    @property
    def _local_player_has_turned(self) -> bool:
        """Whether any player at a shared keyboard has turned their card for the next round."""
        return any(seat in self.board.scene.key_by_seat for seat in self.client.waiting.turned)

    # Methods that show each event of the game and get the player's moves.

    def decide(self, view: View) -> Script:
        """Wait until the next round is due, and then play that round.

        If the player is skipping to the next war or to the end of the game, play all those rounds.
        """
        if self._play_mode.is_skipping:
            yield YIELD_TO_EVENT_LOOP
        if self._local_player_has_turned and self.board.scene.played_cards:
            yield Pause(PREVIOUS_ROUND_SECONDS)
            yield from self.board.gather_played_cards(self.animator)
        yield from self._wait_to_continue(AUTOPLAY_ROUND_SECONDS)

        if self._play_mode.mode == "autoplay":
            self.board.turn_delay_seconds = AUTOPLAY_TURN_DELAY_SECONDS
        else:
            self.board.turn_delay_seconds = TURN_DELAY_SECONDS
        self.client.play(self._play_mode.next_move())

    def wait(self) -> Script:
        """Wait for the other players to turn their cards.

        If this player is the host and is fast-forwarding to the next war or to the end, the game
        goes on without waiting.
        """
        if self._play_mode.is_skipping and self.client.session.is_host:
            yield YIELD_TO_EVENT_LOOP
            self.client.stop_waiting(self._play_mode.next_move())
            return
        if self._local_player_has_cards and self.client.awaited_names and not self.xray_cursor:
            yield from self.board.gather_played_cards(self.animator)
        yield from super().wait()

    def show_frame(self, frame: AnyFrame) -> Script:
        """Animate one game event on the board and, during a war, in the war dialog as well."""
        event = frame.event
        if frame.view.round:
            self.is_first_turn = False
        if isinstance(event, Tied) and not self._battle_screen and self._should_show_war(event):
            self._battle_screen = WarBattleScreen(
                self.board.battle_area, self.client.player_names, self.board.faces
            )
            self.app.open_screen(self._battle_screen)

        # Let this event end a fast-forward only if the player will see it, or if the game is over.
        # A fast-forward begun during a war thus passes over further ties in that round.
        if self._battle_screen or self.xray_cursor or isinstance(event, Ended):
            self._play_mode.observe(event)
        if self._play_mode.is_skipping:
            self.animator.skip()

        yield from self.animate_frame(frame)
        if self._battle_screen:
            yield from self._show_battle_frame(self._battle_screen, frame)
        if isinstance(event, Ended):
            self.animator.stop_skipping()

    def _should_show_war(self, tie: Tied) -> bool:
        """Return whether a tie should open the war dialog.

        Any tie in a round can open the dialog, because a guest who joins a network game in the
        middle of a war misses the first. A player who is fast-forwarding to the next war, however,
        stops only at a round's first tie.
        """
        if self._play_mode.mode == "end":
            return False
        if self._play_mode.is_skipping and tie.depth > 1:
            return False
        return not (self.client.is_far_behind or self.xray_cursor)

    def _show_battle_frame(self, dialog: WarBattleScreen, frame: AnyFrame) -> Script:
        """Animate an event in the war dialog, pausing at a tie and closing after the outcome."""
        yield from dialog.animate_frame(frame, self.animator)

        if isinstance(frame.event, Tied | Took | Returned):
            if self.client.session.link:
                # In a network game, pause instead of waiting for a key, because the other devices
                # carry on without waiting for this player.
                yield Pause(NETWORK_BATTLE_SECONDS)
            else:
                self._set_battle_prompt(dialog, frame)
                yield from self._wait_to_continue(AUTOPLAY_BATTLE_SECONDS)
                dialog.prompt = ""
                dialog.awaited_keys = {}

        if isinstance(frame.event, Took | Returned):
            dialog.dismiss()
            self._battle_screen = None

    def _set_battle_prompt(self, dialog: WarBattleScreen, frame: AnyFrame) -> None:
        """Show in the war dialog which keys continue the war, unless the game plays by itself.

        After a tie at a shared keyboard, each player in the war is asked to press their own key.
        """
        if self._play_mode.mode != "round":
            return
        if isinstance(frame.event, Tied):
            keys = self.board.scene.key_by_seat
            dialog.awaited_keys = {seat: keys[seat] for seat in frame.view.fighters if seat in keys}
        dialog.prompt = "Press your own key, or Enter." if dialog.awaited_keys else CONTINUE_PROMPT

    def _wait_to_continue(self, autoplay_seconds: float) -> Script:
        """Wait for Enter, or for `autoplay_seconds` during autoplay, unless skipping ahead."""
        if self._play_mode.mode == "autoplay":
            self.animator.stop_skipping()
            yield Pause(autoplay_seconds, at_least=TICK_SECONDS)
        # This is not an `elif`, because the player may turn autoplay off during the pause above.
        if self._play_mode.mode == "round":
            yield WaitForInput()

    def step_game(self) -> None:
        self.action_advance()

    # Methods that respond to keys and clicks.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return True if an action can run now, False to hide its key, or None to disable it."""
        if action in ("autoplay", "advance") and self.client.game_info.seat is None:
            return False
        if action == "turn_card":
            return parameters[0] in self.board.scene.key_by_seat.values()
        if action == "autoplay":
            is_autoplay_on = self._play_mode.mode == "autoplay"
            return parameters[0] != is_autoplay_on
        if action == "explain_no_choices":
            return True if self.animator.is_waiting_for_input else None
        return super().check_action(action, parameters)

    def action_advance(self) -> None:
        """Continue the game if it is waiting for a key, and otherwise skip the animation."""
        if self.is_paused_by_xray:
            self.action_resume_xray()
        elif self.animator.is_waiting_for_input:
            self.animator.send_input(None)
        else:
            self.animator.skip()

    def click_action_at(self, x: int, y: int) -> str:
        """Return a click's action. At a shared keyboard, a click on a seat turns its card."""
        return self._turn_card_action_at(Offset(x, y)) or super().click_action_at(x, y)

    def _turn_card_action_at(self, position: Offset) -> str:
        """Return the action for the key of the seat at a screen position, or "" if it has none."""
        seat = self.board.seat_at(position, self.app.size)
        if self.xray_cursor or seat not in self.board.scene.key_by_seat:
            return ""
        return f"turn_card({self.board.scene.key_by_seat[seat]!r})"

    def card_action(self, card_widget: CardWidget) -> str:
        """Return the action that turns the card of the clicked seat, if that seat has a key."""
        return self._turn_card_action_at(card_widget.region.offset)

    def handle_unbound_click(self) -> None:
        self.action_advance()

    def action_turn_card(self, key: str) -> None:
        """Handle one player's own key, when several people play War at one keyboard.

        The key turns that player's card or, after a tie, marks the player as ready for the war. It
        never skips an animation, because the other players are watching too.
        """
        keys = self.board.scene.key_by_seat
        seat = next(seat for seat, seat_key in keys.items() if seat_key == key)
        if self.is_deciding and self._play_mode.mode == "round" and not self.is_paused_by_xray:
            self._turn_card_for(seat)
        elif self.animator.is_waiting_for_input:
            awaited_keys = self._battle_screen.awaited_keys if self._battle_screen else {}
            awaited_keys.pop(seat, None)
            if not awaited_keys:
                self.action_advance()

    def _turn_card_for(self, seat: int) -> None:
        """Turn one seat's card. The round is played once every player has turned a card."""
        self.client.turn_card(seat)
        if self.animator.is_waiting_for_input and not self.client.has_update:
            # Restart the screen's game loop, so that `decide` runs again and clears the previous
            # round's cards from the table.
            self.animator.start(self._game_script())
        self.handle_session_change()

    def action_autoplay(self, on: bool) -> None:
        """Turn autoplay on or off, and continue the game if it is waiting for a key."""
        self._set_play_mode("autoplay" if on else "round")
        self._stop_xray_stepping()
        if self.animator.is_waiting_for_input:
            self.animator.send_input(None)

    def action_skip(self, mode: PlayMode) -> None:
        """Skip to the next war or to the end of the game.

        At a shared keyboard the key must be pressed twice, in case a player hit it by accident.
        """
        destination = "end" if mode == "end" else "next war"
        warning = f"Skip to the {destination}? Press it again."
        if self.board.scene.key_by_seat and not self.app.confirm_by_repeat(warning):
            return

        self._set_play_mode(mode)
        if self._battle_screen:
            self._battle_screen.dismiss()
        self._battle_screen = None
        self._stop_xray_stepping()
        if self.awaited_seat is not None and self.client.session.is_host:
            self.client.stop_waiting(self._play_mode.next_move())
        self.action_advance()

    def action_explain_no_choices(self) -> None:
        """Respond to the hint and undo keys by saying that War has no choices to help with."""
        self.app.status_message = "War has no hints or undo: it is all luck."

    def _set_play_mode(self, mode: PlayMode) -> None:
        """Switch between playing round by round, autoplay and skipping ahead.

        The session is told whether autoplay is on, so that a network game need not wait for this
        player to turn each card.
        """
        self._play_mode.mode = mode
        session = self.client.session
        session.set_preferences(structs.replace(session.preferences, is_auto=mode == "autoplay"))

    def _stop_xray_stepping(self) -> None:
        """Make the linked-list x-ray, if open, advance by itself instead of by arrow key."""
        if self.xray_cursor:
            self.xray_cursor.is_stepping = False
            self.is_paused_by_xray = False

    # Methods that build the text of the status line.

    def status_text(self, width: int) -> str:
        """Return the text of the status line, which usually says which key to press next."""
        # Leave the status line blank while a dialog is open, and after the game, when the log gives
        # the result.
        if not self.is_active or self.board.scene.is_over:
            return ""
        if message := self.app.status_message or self.network_status_text(width):
            return message
        if self.is_stepping:
            return STEPPING_HINT

        prefix = "" if self._local_player_has_cards else "You have no cards left. "
        prompt = self._play_mode_prompt(width)
        is_showing_round = (
            self._play_mode.mode == "round" and not self.animator.is_waiting_for_input
        )
        if self.xray_cursor and is_showing_round:
            prompt = "Press Enter to skip."
        elif self.awaited_seat is not None and self.client.awaited_names:
            prompt = self.waiting_text(width, prompt)
        elif self.client.game_info.seat is None:
            prompt = ""
        elif self.is_first_turn:
            prefix = f"{describe_goal(self.board.scene.view.rules)} "

        is_spectator = not self.client.own_seats
        if is_spectator:
            prefix = ""
        return first_that_fits(width, prefix + prompt, prompt)

    def _play_mode_prompt(self, width: int) -> str:
        """Return status text that says how to play a round, or that the game plays by itself."""
        if self._play_mode.mode == "autoplay":
            return "Autoplay is on. Press a to stop."
        if self._play_mode.mode != "round":
            return "Skipping ahead…"
        if not self._local_player_has_cards:
            return "Press Enter to watch, or e to skip."
        if self.board.scene.key_by_seat:
            return self._shared_keyboard_prompt(width)
        return "Press Enter to turn a card."

    def _shared_keyboard_prompt(self, width: int) -> str:
        """Return a shared keyboard's prompt: how to turn a card, or who has yet to turn one."""
        waiting = self.board.scene.waiting
        if waiting.turned:
            names = join_words([self.client.player_names.by_seat[seat] for seat in waiting.seats])
            prompt = f"Waiting for {names}."
        else:
            prompt = "Everyone, press the key beside your name. Enter turns all the cards."
        return first_that_fits(width, prompt, "Press your own key, or Enter.")
