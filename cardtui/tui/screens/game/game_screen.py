"""The base class of the screens on which a game is played, from the deal to "Play again?"."""

from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen

from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import GameStopped, InputError, SessionLost
from cardtui.core.sentences import make_sentence
from cardtui.core.text import join_words
from cardtui.games.base.manual_step import ManualStep
from cardtui.session.interface import CATCH_UP_BACKLOG, NO_XRAY_MESSAGE, GameClient, RevealedGame
from cardtui.session.lobby.roster import SET_DEAL_MESSAGE, RosterEntry
from cardtui.session.playback import Playback
from cardtui.session.steps import Decide, GameOver, HandOver, HideHand, Show, Step, Wait
from cardtui.tui.animator import (
    TICK_SECONDS,
    YIELD_TO_EVENT_LOOP,
    Pause,
    RunInThread,
    Script,
    ScriptReturning,
    WaitForInput,
)
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import XRAY_KEY, BoardScreen
from cardtui.tui.terminal import event_clock
from cardtui.tui.widgets.celebration import celebration_text

if TYPE_CHECKING:
    from cardtui.tui.screens.game.play_again import PlayAgainScreen

T = TypeVar("T")

# Seconds that the player is given to read a status message, counted from their last key or click.
STATUS_READING_SECONDS = 2.0
# Seconds to pause before the "Play again?" dialog opens, if no win is being celebrated.
GAME_OVER_PAUSE_SECONDS = 1.0
ASSISTED_EXPLANATION = "An assisted game is counted separately, and earns no star on Your page."


class GameScreen(BoardScreen[None]):
    """The screen on which a game is played. Each card game has a subclass.

    The screen knows the game only through its `GameClient`. The screen repeatedly asks the client
    what to do next, such as show an event or get a move, and calls the subclass's method for that.
    """

    # The class of the board that draws this card game.
    BOARD: type[Board]

    def __init__(self, client: GameClient) -> None:
        board = self.BOARD(
            client.game_info, client.player_names, self._title_detail, self.status_text
        )
        super().__init__(board)
        self.client = client
        # The seat of another player for whom the game is waiting, or None.
        self.awaited_seat: int | None = None
        # Whether this is the first turn ever played on this computer, which gets extra guidance.
        self.is_first_turn = self.app.app_state.game_store.is_empty()
        # The session's list of players as last seen, kept to detect and log who has left or
        # returned.
        self._roster = client.session.roster
        # Whether all seats play at the same time, as in War, instead of taking turns.
        self._is_simultaneous = client.game_info.variant.game_type.is_simultaneous
        # Whether the game is waiting for the player at this keyboard to make a move, or to answer
        # or draw by hand.
        self.is_deciding = False

    # Methods that each card game's subclass overrides.

    def status_text(self, width: int) -> str:
        """Return the text for a status line of this width."""
        raise NotImplementedError

    def show_frame(self, frame: AnyFrame) -> Script:
        """Show one game event to the player, with its animation and any dialog that it needs."""
        raise NotImplementedError

    def decide(self, view: Any) -> Script:
        """Get a move from the player at this keyboard, and pass the move to the client."""
        raise NotImplementedError

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        """Wait for the player to answer an ask, or to draw a card, by hand.

        Only a game that has manual steps needs to override this method.
        """
        raise NotImplementedError

    def wait(self) -> Script:
        """Wait for another seat to act. The waiting is done in a thread, so keys still work."""
        yield RunInThread(self.client.wait)

    def hand_over(self, step: HandOver) -> Script:
        """Wait for the next player to take the keyboard in hot-seat play, before showing a hand.

        Only a game that has hidden cards needs to override this method.
        """
        raise NotImplementedError

    def hide_hand(self) -> Script:
        """Let the player who has just moved in hot-seat play look at their hand, then hide it.

        Only a game that has hidden cards needs to override this method.
        """
        raise NotImplementedError

    # Methods for the x-ray and for other assistance to the player.

    @property
    def position(self) -> int:
        return self.client.position

    def reveal_game(self) -> RevealedGame:
        """Return the game with no card hidden, and record it as played with assistance."""
        return self.client.reveal_game()

    def confirm_assistance(self, assistance_name: str, key: str) -> bool:
        """Return whether to give the player some assistance, such as a hint, an undo or the x-ray.

        The first press of `key` only warns that the game will be marked as assisted, and explains
        that in the log. A second press confirms. A game that is already marked needs no warning.
        """
        if self.client.assisted:
            return True

        warning = first_that_fits(
            self.app.size.width - 2,
            f"{assistance_name} marks the game as assisted. Press {key} again to go ahead.",
            f"Mark as assisted? Press {key} again.",
        )
        if self.app.confirm_by_repeat(warning):
            return True

        explanation = make_sentence(ASSISTED_EXPLANATION, tone="good")
        if explanation not in self.board.log.lines:
            self.board.log.write([explanation])
        return False

    def action_xray(self, turn_on: bool) -> None:
        """Turn the linked-list x-ray on or off.

        The x-ray reveals hidden cards, so turning it on records the game as played with assistance.
        The player is first asked to confirm.
        """
        if not turn_on or self.confirm_assistance("The x-ray", key=XRAY_KEY.key):
            super().action_xray(turn_on)

    # Methods for opening and closing the game screen and its dialogs.

    def before_show(self) -> None:
        """Draw the game as it now stands, and start the animator on the rest of the game."""
        self.reset_xray()
        self.is_paused_by_xray = False
        self.board.reset(self.client.shown_frames)
        if self.client.session.link and self.client.session.roster.deal_is_set:
            self.board.log.write([make_sentence(SET_DEAL_MESSAGE, tone="good")])

        self.animator.start(self._game_script())
        self.handle_session_change()

    def after_close(self) -> None:
        """Stop the animator, and tell the client that the player has left the game."""
        self.animator.stop()
        self.client.leave()

    def help_text(self) -> tuple[str, list[str]]:
        """Return the game's title and rules, with the link for guests if it is a network game."""
        title, paragraphs = super().help_text()
        if link := self.client.session.link:
            paragraphs = [*paragraphs, f"The link is {link}"]
        return title, paragraphs

    def _title_detail(self) -> str:
        """Return the text beside the title, such as "deal 12 · assisted · Ann is waiting".

        The last part names the first guest, if any, who is waiting for a seat.
        """
        parts = [self.client.game_info.deal_name.removeprefix("a ")]
        if self.client.assisted:
            parts.append("assisted")
        if self._roster.latecomers:
            parts.append(f"{self._roster.latecomers[0].name} is waiting")
        return " · ".join(parts)

    def handle_unbound_key(self, event: events.Key) -> None:
        """Skip the running animation or, if there is none, say that the pressed key has no use."""
        if self.is_paused_by_xray:
            self.app.status_message = "This move has more steps. Press Enter to run them."
        elif event.key == XRAY_KEY.key and not self.client.allows_xray:
            raise InputError(NO_XRAY_MESSAGE)
        elif self.animator.is_waiting_for_input:
            super().handle_unbound_key(event)
        else:
            self.animator.skip()

    def wait_for_dialog(self, screen: Screen[T]) -> ScriptReturning[T]:
        """Open a dialog, pause the game until the dialog is dismissed, and return its result."""
        self.app.open_screen(screen, self.animator.send_input)
        answer: T = yield WaitForInput()
        return answer

    def cancel_prompt(self) -> None:
        """Close every open dialog that asks the player to make a choice."""
        for screen in reversed(self.app.screen_stack):
            if isinstance(screen, BaseScreen) and screen.IS_PROMPT:
                screen.dismiss()

    # Methods for network games: the host's keys, and the status texts about other players.

    @property
    def roster_entries(self) -> dict[int, RosterEntry]:
        """The roster's entry for each seat of this game whose player is still in the session."""
        entries = {}
        for number, seat in enumerate(self.client.game_info.seats):
            if entry := self._roster.entry_for(seat.id):
                entries[number] = entry
        return entries

    def handle_session_change(self) -> None:
        """Log who has joined or left, and stop asking for a move that is no longer needed.

        In a network game, another device may make the move that this screen is asking for.
        """
        old_roster = self._roster
        self._roster = self.client.session.roster
        changes = self._roster.describe_changes_since(old_roster)
        self.board.log.write(make_sentence(change, tone="good") for change in changes)
        for seat, entry in self.roster_entries.items():
            self.board.faces[seat] = entry.face or self.board.faces[seat]

        if self.is_deciding and self.client.has_update:
            self.is_deciding = False
            self.cancel_prompt()
            # Restart the game's animation script. If a screen such as help covers the game, begin
            # with a short pause. No pause ends while the game is covered, so the player misses
            # nothing.
            min_seconds = TICK_SECONDS if self.app.is_game_covered else 0.0
            self.animator.start(self._game_script(Pause(0, at_least=min_seconds)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable the network host's keys only when useful, and the x-ray key only if allowed."""
        session = self.client.session
        if action == "admit":
            return session.is_host and bool(self._roster.claims)
        if action == "start_stand_ins":
            return session.can_stand_in
        if action == "stop_waiting":
            return self._can_stop_waiting
        if action == "show_guests":
            return session.is_host and session.link is not None
        if action == "xray" and not self.client.allows_xray:
            return False
        return super().check_action(action, parameters)

    def action_admit(self) -> None:
        """Let a guest who has moved to another device take their seat back.

        If several guests are asking, the first is let in. No status message is shown, because the
        log reports the guest's return.
        """
        self.client.session.admit(self._roster.claims[0])

    def action_start_stand_ins(self) -> None:
        """Have computers play for the guests who are away."""
        self.client.session.start_stand_ins()

    def action_stop_waiting(self) -> None:
        """Make a network game go on without the players who are holding it up.

        If a computer would have to choose a move for a player, the host must press the key twice.
        """
        needs_computer_move = not self.client.waiting.seats and not self._is_simultaneous
        warning = "A computer will make this one move for them. Press o again."
        if not needs_computer_move or self.app.confirm_by_repeat(warning):
            self.client.stop_waiting()

    async def action_show_guests(self) -> None:
        """Open the screen that shows the host the link and the list of guests."""
        await self.app.run_action("show_guests")

    @property
    def _can_stop_waiting(self) -> bool:
        """Whether this screen hosts a network game that is waiting for another person to act."""
        session = self.client.session
        is_network_host = session.is_host and session.link
        if not is_network_host or self.awaited_seat is None:
            return False
        return self._is_simultaneous or self.client.game_info.seats[self.awaited_seat].is_human

    def waiting_text(self, width: int, default: str) -> str:
        """Return a status text such as "Waiting for Ann.", or `default` if nobody is awaited.

        A host is also told which key continues the game without the awaited players, if the longer
        text fits in `width`.
        """
        names = self.client.awaited_names
        if not names:
            return first_that_fits(width, default)

        text = f"Waiting for {join_words(names)}."
        if self._can_stop_waiting:
            return first_that_fits(width, f"{text} Press o to stop waiting.", text)
        return first_that_fits(width, text)

    def network_status_text(self, width: int) -> str:
        """Return a status text that says what is holding up a network game, or "" if nothing is."""
        session = self.client.session
        if session.is_host and self._roster.claims:
            name = self._roster.claims[0]
            return first_that_fits(
                width,
                f"Is that {name} on another device? Press i to let them in.",
                f"Press i to let {name} back in.",
            )
        if session.connection_problem or self.awaited_seat is None or self._is_simultaneous:
            return session.connection_problem

        entry = self.roster_entries.get(self.awaited_seat)
        if entry is None or entry.presence != "away":
            return ""
        if session.is_host:
            return first_that_fits(
                width,
                f"{entry.absence_sentence} Wait, or press c to let a computer play for them.",
                entry.absence_sentence,
            )
        return entry.absence_sentence

    # Methods that make up the script, the generator that plays the game step by step.

    def _game_script(self, *initial_pauses: Pause) -> Script:
        """Play the game to its end, doing each step that the client asks for, and offer another."""
        self.is_deciding = False
        yield from initial_pauses

        try:
            step = self.client.next_step()
            while not isinstance(step, GameOver):
                yield from self._carry_out_step(step)
                step = self.client.next_step()
        except GameStopped as error:
            self.app.exit(str(error))
        except SessionLost:
            # This guest no longer has a seat in the host's game. Go to the waiting screen, which
            # opens the next game or says why there will be none.
            self.app.switch_to(self.client.session)
        else:
            yield from self._show_game_over(step)

    def _carry_out_step(self, step: Step) -> Script:
        """Do what the game client asks for next: show an event, prompt the player, or wait."""
        match step:
            case Show(frame) if self.client.is_far_behind:
                # This screen has fallen far behind a network game, so catch up by skipping the
                # animations. Every so often, let the event loop repaint and handle keys.
                self.animator.skip()
                yield from self.show_frame(frame)
                if self.client.backlog % CATCH_UP_BACKLOG == 0:
                    self.animator.stop_skipping()
                    yield YIELD_TO_EVENT_LOOP
            case Show(frame):
                yield from self.show_frame(frame)
            case Decide(view):
                self.is_deciding = True
                yield from self.decide(view)
                self.is_deciding = False
            case ManualStep():
                self.is_deciding = True
                yield from self.prompt_manual_step(step)
                self.is_deciding = False
                self.client.confirm_manual_step()
            case HandOver():
                yield from self.hand_over(step)
            case HideHand():
                yield from self.hide_hand()
            case Wait(seat):
                yield from self._wait_for_other_seat(seat)

    def _wait_for_other_seat(self, seat: int) -> Script:
        """Wait for another seat to act, keeping that seat in `awaited_seat` for the status line."""
        self.awaited_seat = seat
        last_input_time = self.app.input_times[1]
        if self.client.session.link and event_clock() > last_input_time + STATUS_READING_SECONDS:
            # Clear the old status message, so that the status line can say whom the game awaits.
            self.app.status_message = ""

        yield from self.wait()

        self.awaited_seat = None
        if self.client.game_info.seats[seat].is_human:
            # If the player pressed a key to skip an earlier animation, stop skipping now, so that
            # they see their human opponent's move.
            self.animator.stop_skipping()

    # Methods that show the result once the game is over.

    def _play_again_area(self, size: Size) -> Region:
        """Return the area for the "Play again?" dialog, clear of any linked lists on show."""
        if self.xray_cursor:
            from cardtui.tui.widgets.xray.explanation import explanation_area

            return explanation_area(size).grow((0, 0, 1, 0))
        return self.board.result_area(size)

    def play_again_dialog(self, game_over: GameOver, win_banner: str) -> "PlayAgainScreen":
        """Return the dialog that shows the result and offers another game.

        `win_banner` is the banner text for a win, or "" if there is no win to celebrate.
        """
        # The dialog is imported late because Textual's buttons would slow start-up.
        from cardtui.tui.screens.game.play_again import PlayAgainScreen

        return PlayAgainScreen(self._play_again_area, self.client, game_over, win_banner)

    def _show_game_over(self, game_over: GameOver) -> Script:
        """Celebrate any win, ask "Play again?", and switch to the screen that the answer needs."""
        client = self.client
        win_banner = celebration_text(
            game_over.result, client.player_names, human_seats(client.game_info.seats)
        )
        if win_banner and not self.xray_cursor:
            yield from self.board.celebrate(win_banner, game_over.result, self.animator)
        else:
            yield Pause(GAME_OVER_PAUSE_SECONDS)
        self.board.shows_result = True

        while True:
            answer = yield from self.wait_for_dialog(self.play_again_dialog(game_over, win_banner))
            if answer != "review":
                break
            yield from self.wait_for_dialog(self.app.review_screen(Playback(game_over.record)))

        self.app.switch_to(self.app.app_state.play_again(client.session, game_over, answer))
