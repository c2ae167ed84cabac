"""The base class of the screens for games in which players hide their hands and take turns."""

from typing import TYPE_CHECKING

from textual.binding import Binding

from cardtui.core.sentences import make_sentence
from cardtui.games.base.game_type import Move
from cardtui.session.steps import HandOver
from cardtui.tui.animator import Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.game.game_screen import GameScreen

if TYPE_CHECKING:
    from cardtui.tui.screens.game.hand_over import HandOverDialog

SKIP_HINT = "Press any key to skip."

HINT_KEY = Binding("h", "hint", "hint", tooltip="get a hint (assisted)")
UNDO_KEY = Binding("u", "undo", "undo", tooltip="undo a move (assisted)")
SKIP_KEY = Binding("any", "skip_animation", key_display="Any", tooltip="skip an animation")


class TurnScreen(GameScreen):
    """A game screen with hot-seat play, hints and undo."""

    def play(self, move: Move) -> None:
        """Make the player's move. In hot-seat play, that may hide their hand."""
        self.client.play(move)
        self._follow_viewer()

    def hand_over(self, step: HandOver) -> Script:
        """Wait for the next hot-seat player to take the keyboard, then show that player's hand."""
        yield from self.wait_for_dialog(self.hand_over_dialog(step))
        self.client.hand_over(step.seat)
        self._follow_viewer()

    def hide_hand(self) -> Script:
        """Wait until the hot-seat player has looked at their cards, then hide them."""
        # The dialog is imported late, because most games never open it.
        from cardtui.tui.screens.game.hand_over import HideHandDialog

        yield from self.wait_for_dialog(HideHandDialog(self.board.status_area))
        self.client.hide_hand()
        self._follow_viewer()

    def hand_over_dialog(self, step: HandOver) -> "HandOverDialog":
        """Return the dialog that asks for the keyboard to be passed to the next player."""
        # The dialog is imported late, because most games never open it.
        from cardtui.tui.screens.game.hand_over import HandOverDialog

        name = self.board.player_names.by_seat[step.seat]
        return HandOverDialog(self.board.status_area, name, step.is_same_player)

    def _follow_viewer(self) -> None:
        """Rebuild the board if the game is now to be shown from a different seat.

        This happens in hot-seat play, which alternates between a spectator's view and the view of
        whoever has the keyboard.
        """
        if self.client.game_info.seat != self.board.game_info.seat:
            self.change_viewer()

    def change_viewer(self) -> None:
        """Rebuild the board as the client's present seat sees the game."""
        self.board.set_viewer(self.client.game_info, self.client.player_names)
        self.board.reset(self.client.shown_frames)

    @property
    def absence_labels(self) -> dict[int, str]:
        """A label such as "away" for each seat whose player is absent from a network game."""
        entries = self.roster_entries
        return {seat: entry.absence_label for seat, entry in entries.items() if entry.absence}

    def show_hint(self, advice: str, reason: str) -> None:
        """Show a hint in the status line, and write it in the log with its reason."""
        self.app.status_message = f"Hint: {advice}"
        log_line = make_sentence(f"Hint: {advice} {reason}".strip(), tone="good")
        if log_line != self.board.log.lines[-1]:
            self.board.log.write([log_line])

    def action_skip_animation(self) -> None:
        self.animator.skip()

    def action_undo(self) -> None:
        """Take back the player's last move, and rebuild the board as it was before that move."""
        if not self.confirm_assistance("Undo", key=UNDO_KEY.key):
            return
        self.client.undo()
        self.cancel_prompt()
        self.before_show()
        self.app.status_message = "Your last move has been undone."

    def progress_text(self, width: int, turn: int | None) -> str:
        """Return status text that says who is thinking or playing, or "" if nobody is.

        `turn` is the seat whose turn the board is showing.
        """
        player_names = self.board.player_names
        if self.awaited_seat is not None and self.awaited_seat != player_names.viewer_seat:
            thinking = f"{player_names.name(self.awaited_seat)} is thinking…"
            return self.waiting_text(width, thinking)

        if turn is None or self.animator.is_waiting_for_input:
            return ""
        if turn == player_names.viewer_seat:
            return SKIP_HINT
        playing = f"{player_names.name(turn)} is playing."
        return first_that_fits(width, f"{playing} {SKIP_HINT}", playing)
