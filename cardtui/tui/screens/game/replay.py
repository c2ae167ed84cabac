"""The replay screen, which steps forwards and backwards through a recorded game."""

from textual.binding import Binding

from cardtui.session.interface import RevealedGame
from cardtui.session.playback import Playback
from cardtui.tui.animator import TICK_SECONDS, Pause, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import BACK_KEY, SCROLL_KEYS, SPEED_KEYS
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS, BoardScreen

STEP_GROUP = Binding.Group("step")
# A step of this many game events is large enough to reach either end of any replay.
ALL_FRAMES = 10_000_000
AUTOPLAY_PAUSE_SECONDS = 0.2


class ReplayScreen(BoardScreen[bool]):
    """A screen that shows a recorded game a frame at a time, by key press or automatically."""

    BINDINGS = [
        *XRAY_KEYS,
        Binding("left", "step(-1)", "previous step", key_display="←", group=STEP_GROUP),
        Binding("right", "step(1)", "next step (Enter too)", key_display="→", group=STEP_GROUP),
        Binding("enter,space", "step(1)"),
        Binding("a", "autoplay(True)", "autoplay", tooltip="start or stop autoplay"),
        Binding("a", "autoplay(False)", "stop", tooltip="start or stop autoplay"),
        BACK_KEY,
        Binding("f", "toggle_hands", "show hands", tooltip="turn every hand face up"),
        Binding("r", "review", tooltip="review the asks"),
        XRAY_KEY,
        *SPEED_KEYS,
        Binding("up", "step(-10)", key_display="↑", tooltip="ten steps back"),
        Binding("down", "step(10)", key_display="↓", tooltip="ten steps forward"),
        Binding("home", f"step({-ALL_FRAMES})", tooltip="go to the start"),
        Binding("end,e", f"step({ALL_FRAMES})", tooltip="go to the end"),
        *SCROLL_KEYS,
    ]

    def __init__(self, playback: Playback, board_class: type[Board]) -> None:
        board = board_class(
            playback.game_info, playback.player_names, self._title_detail, self._status_text
        )
        super().__init__(board)
        self.board.is_replay = True
        self._playback = playback
        self._frame_index = 0  # The index of the recorded game event that is on screen.
        self._last_index = len(playback.frames) - 1
        self._is_autoplaying = False
        self._are_hands_face_up = False

    @property
    def position(self) -> int:
        return self._frame_index + 1

    def reveal_game(self) -> RevealedGame:
        """Return the recorded game with no card hidden. Raise `InputError` if hands are secret."""
        return self._playback.reveal_game()

    def step_game(self) -> None:
        """Move the replay to its next event, whose pointer changes the linked-list x-ray can show.

        At the last event, say that the replay has ended.
        """
        if self.xray_cursor and self._frame_index < self._last_index:
            self._jump_to_frame(self._frame_index + 1)
            self.xray_cursor.add_frame(self._frame_index)
        else:
            self.app.status_message = "That is the end."

    def before_show(self) -> None:
        """Show the start of the recorded game."""
        self.reset_xray()
        self._jump_to_frame(0)

    def after_close(self) -> None:
        """Stop the replay, and turn off the linked-list x-ray so it is not on in the next game."""
        super().after_close()
        self.app.app_state.wants_xray = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable only the replay keys that suit this game type and the replay's current state."""
        game_type = self.board.variant.game_type
        if action == "autoplay":
            # The "a" key has one binding to start autoplay and one to stop it. Enable "start" only
            # while autoplay is off, and "stop" only while it is on.
            return parameters[0] != self._is_autoplaying
        if action == "toggle_hands":
            return game_type.has_hidden_cards and not self.xray_cursor
        if action == "review":
            return game_type.has_review
        return super().check_action(action, parameters)

    def action_step(self, frame_count: int) -> None:
        """Move the replay on by a number of events, or back if negative, stopping at either end."""
        new_index = max(min(self._frame_index + frame_count, self._last_index), 0)
        if new_index == self._frame_index:
            if frame_count > 0:
                self.app.status_message = "That is the end."
            else:
                self.app.status_message = "This is the beginning."
        self._jump_to_frame(new_index)

    def action_autoplay(self, turn_on: bool) -> None:
        """Start or stop playing the replay automatically. At the last frame, starting rewinds."""
        if not turn_on:
            self._stop_autoplay()
            return

        self._jump_to_frame(0 if self._frame_index == self._last_index else self._frame_index)
        self._is_autoplaying = True
        if self.xray_cursor:
            self.xray_cursor.is_stepping = False
        self.animator.start(self._autoplay_script())

    def action_toggle_hands(self) -> None:
        """Turn every hand face up, or face down again."""
        # The result is unused. The call is made because it raises InputError for an unfinished game
        # whose hands must stay hidden.
        self._playback.hands(self._frame_index)
        self._are_hands_face_up = not self._are_hands_face_up
        self._update_hands()

    def action_review(self) -> None:
        """Stop autoplay, and open the review of the asks made in the recorded game."""
        self._stop_autoplay()
        self.app.open_screen(self.app.review_screen(self._playback))

    def handle_unbound_click(self) -> None:
        """Move the replay on by one game event."""
        self.action_step(1)

    def _autoplay_script(self) -> Script:
        """Animate each remaining event of the recorded game in turn."""
        while self._frame_index < self._last_index:
            yield Pause(AUTOPLAY_PAUSE_SECONDS, at_least=TICK_SECONDS)
            self._frame_index += 1
            yield from self.animate_frame(self._playback.frames[self._frame_index])
            self._update_hands()
        self._is_autoplaying = False

    def _stop_autoplay(self) -> None:
        """Stop playing the replay automatically, and jump to the end of the current animation."""
        self._jump_to_frame(self._frame_index)

    def _jump_to_frame(self, index: int) -> None:
        """Stop autoplay, and show the game just after event number `index`, without animation."""
        self.animator.stop()
        self._frame_index = index
        self._is_autoplaying = False
        self.is_paused_by_xray = False

        if self.xray_cursor:
            self.xray_cursor.jump_to_end(index)
        self.board.reset(self._playback.frames[: index + 1])
        self._update_hands()

    def _update_hands(self) -> None:
        """Show every hand as it is at this point in the replay, if hands are turned face up."""
        hands = self._playback.hands(self._frame_index) if self._are_hands_face_up else None
        self.board.show_hands(hands)

    def _title_detail(self) -> str:
        """Return the text beside the title, which names the deal that is being replayed."""
        return f"replay of {self._playback.game_info.deal_name}"

    def _status_text(self, width: int) -> str:
        """Return the replay's status line: a message, a hint on keys, or the progress so far."""
        if self.app.status_message:
            return self.app.status_message
        if self.is_stepping:
            return STEPPING_HINT

        progress = f"Replay: step {self._frame_index + 1:,} of {self._last_index + 1:,}."
        return first_that_fits(
            width, f"{progress} Press ← or → to step, or a for autoplay.", progress
        )
