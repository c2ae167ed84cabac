"""What every table shares: a chair, the script that follows its steps, and the end of a game."""

import time
from typing import Any, TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen

from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame, human_seats
from cardtui.core.errors import GameStopped, InputError, SessionLost
from cardtui.core.sentences import make_sentence
from cardtui.core.text import join_words
from cardtui.games.registry import ManualStep
from cardtui.session.interface import CATCH_UP_BACKLOG, NO_XRAY_MESSAGE, GameClient
from cardtui.session.lobby.roster import SET_DEAL_MESSAGE
from cardtui.session.playback import Playback
from cardtui.session.steps import Decide, GameOver, HandOver, Show, Step, Wait
from cardtui.tui.animator import (
    FRAME_SECONDS,
    YIELD_TO_EVENT_LOOP,
    Pause,
    RunInThread,
    Script,
    ScriptReturning,
    WaitForInput,
)
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import ChoiceDialog
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import XRAY_KEY, BoardScreen
from cardtui.tui.screens.game.play_again import PlayAgainDialog, celebration_text
from cardtui.tui.widgets.xray.explanation import explanation_area

T = TypeVar("T")
STALE = 2.0  # seconds after a key, by when its answer has been read


class GameScreen(BoardScreen[None]):
    """A game's screen. All that it knows of the game, it has from its chair."""

    BOARD: type[Board]

    def __init__(self, client: GameClient) -> None:
        super().__init__(
            self.BOARD(client.game_info, client.player_names, self._detail, self.status_text)
        )
        self.client = client
        self.waiting_for: int | None = None  # a seat that is taking its time
        self.is_first_turn = self.app.app_state.game_store.is_empty()  # ever, on this machine
        self._roster = client.session.roster
        self._is_simultaneous = client.game_info.variant.game_type.is_simultaneous
        self.is_deciding = False

    def status_text(self, width: int) -> str:
        raise NotImplementedError

    def show_frame(self, frame: AnyFrame) -> Script:
        raise NotImplementedError

    def decide(self, view: Any) -> Script:
        """Get a move from the person, and play it."""
        raise NotImplementedError

    def prompt_manual_step(self, manual_step: ManualStep) -> Script:
        """Only a game that has gestures needs this."""
        raise NotImplementedError

    def wait(self) -> Script:
        yield RunInThread(self.client.wait)

    def hand_over(self, step: HandOver) -> Script:
        """Only a game with secrets needs this."""
        raise NotImplementedError

    @property
    def position(self) -> int:
        return self.client.position

    def open_xray(self) -> Xray:
        return Xray(self.client.reveal_game())

    def confirm_assistance(self, what: str, always_warn: bool = False) -> bool:
        """A hint, and any help in a daily deal, needs its own key twice: first it only warns."""
        if self.client.assisted or not (always_warn or self.client.game_info.is_daily):
            return True
        wordings = f"{what} marks the game as assisted. Press it again.", f"{what} is help. Again?"
        return self.app.confirm_by_repeat(first_that_fits(self.app.size.width - 13, *wordings))

    def action_xray(self, on: bool) -> None:
        if not on or self.confirm_assistance("The x-ray"):
            super().action_xray(on)

    def before_show(self) -> None:
        self.reset_xray()
        self.is_paused_by_xray = False
        self.board.reset(self.client.shown_frames)
        if self.client.session.link and self.client.session.roster.deal_is_set:
            self.board.log.write([make_sentence(SET_DEAL_MESSAGE, tone="good")])
        self.animator.start(self._script())
        self.handle_session_change()

    def after_close(self) -> None:
        self.animator.stop()
        self.client.leave()

    def help_text(self) -> tuple[str, list[str]]:
        title, rules = super().help_text()
        link = self.client.session.link
        return title, [*rules, f"The link is {link}"] if link else rules

    def _detail(self) -> str:
        name = self.client.game_info.deal_name.removeprefix("a ")
        late = [f"{entry.name} waits" for entry in self._roster.latecomers[:1]]
        return " · ".join([name, *["assisted"] * self.client.assisted, *late])

    def handle_unbound_key(self, event: events.Key) -> None:
        if self.is_paused_by_xray:
            self.app.status_message = "Changes are left: Enter runs them."
        elif event.key == XRAY_KEY.key and not self.client.allows_xray:
            raise InputError(NO_XRAY_MESSAGE)
        elif self.animator.is_waiting_for_input:
            super().handle_unbound_key(event)
        else:
            self.animator.skip()

    def wait_for_dialog(self, screen: Screen[T]) -> ScriptReturning[T]:
        """Open a screen, and wait for what it is dismissed with."""
        self.app.open_screen(screen, self.animator.send_input)
        answer: T = yield WaitForInput()
        return answer

    def handle_session_change(self) -> None:
        """Another device may make the move that this one is being asked for."""
        before, self._roster = self._roster, self.client.session.roster
        self.board.log.write(
            make_sentence(it, tone="good") for it in self._roster.describe_changes_since(before)
        )
        if self.is_deciding and self.client.has_update:
            self.is_deciding = False
            self.cancel_prompt()
            self.animator.start(
                self._script(Pause(0, at_least=FRAME_SECONDS * self.app.is_game_covered))
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        table = self.client.session
        needs = {
            "admit": table.is_host and bool(self._roster.claims),
            "stand_in": table.can_stand_in,
            "move_on": self._can_move_on,
            "xray": self.client.allows_xray and super().check_action(action, parameters),
            "guests": table.is_host and table.link is not None,
        }
        return needs.get(action, super().check_action(action, parameters))

    def action_admit(self) -> None:
        self.client.session.admit(self._roster.claims[0])  # The log tells of it.

    def action_stand_in(self) -> None:
        self.client.session.start_stand_ins()

    def action_move_on(self) -> None:
        needs_a_move = not (self.client.waiting.seats or self._is_simultaneous)
        if not needs_a_move or self.app.confirm_by_repeat(
            "A computer asks for them, once. Press it again."
        ):
            self.client.stop_waiting()

    @property
    def _can_move_on(self) -> bool:
        table, seat = self.client.session, self.waiting_for
        if not (table.is_host and table.link) or seat is None:
            return False
        return self._is_simultaneous or self.client.game_info.seats[seat].is_human

    def waiting_text(self, width: int, otherwise: str) -> str:
        """Who is being waited for and, for the host, the way not to."""
        words = (
            f"Waiting for {join_words(self.client.awaited_names)}."
            if self.client.awaited_names
            else otherwise
        )
        offer = " o moves on." if self.client.awaited_names and self._can_move_on else ""
        return first_that_fits(width, words + offer, words)

    async def action_guests(self) -> None:
        await self.app.run_action("guests")

    def cancel_prompt(self) -> None:
        for screen in reversed(self.app.screen_stack):
            if isinstance(screen, ChoiceDialog):
                screen.dismiss()

    def delay_text(self, width: int) -> str:
        """What is holding up a shared table, if anything is."""
        table, seat = self.client.session, self.waiting_for
        if table.is_host and (claims := self._roster.claims):
            question = f"Is that {claims[0]} on another device? i lets them in."
            return first_that_fits(width - 11, question, f"i lets {claims[0]} back in.")
        if table.connection_problem or seat is None or self._is_simultaneous:
            return table.connection_problem
        is_away = self._roster.presence_of(name := self.client.player_names.by_seat[seat]) == "away"
        return (
            f"{name} is away." + " Wait, or c seats a computer." * table.is_host if is_away else ""
        )

    def _script(self, *first: Pause) -> Script:
        self.is_deciding = False
        yield from first
        try:
            while not isinstance(step := self.client.next_step(), GameOver):
                yield from self._follow(step)
        except GameStopped as report:
            self.app.exit(str(report))
        except SessionLost:
            self.app.switch_to(self.client.session)  # which has the next game, or says why not
        else:
            yield from self._finish(step)

    def _follow(self, step: Step) -> Script:
        match step:
            case Show(frame) if self.client.is_far_behind:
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
            case Wait(seat):
                self.waiting_for = seat
                if self.client.session.link and time.monotonic() > self.app.input_times[1] + STALE:
                    self.app.status_message = ""  # or it would hide who is being waited for
                yield from self.wait()
                self.waiting_for = None
                if self.client.game_info.seats[seat].is_human:
                    self.animator.stop_skipping()  # A key hurries what has happened, not what will.

    def _result_area(self, size: Size) -> Region:
        return (
            explanation_area(size).grow((0, 0, 1, 0))
            if self.xray_cursor
            else self.board.result_area(size)
        )

    def play_again_dialog(self, over: GameOver, cheer: str) -> PlayAgainDialog:
        return PlayAgainDialog(self._result_area, self.client, over, cheer)

    def _finish(self, over: GameOver) -> Script:
        client, app_state = self.client, self.app.app_state
        cheer = celebration_text(
            over.result, client.player_names, human_seats(client.game_info.seats)
        )
        if cheer and not self.xray_cursor:
            yield from self.board.celebrate(cheer, over.result, self.animator)
        else:
            yield Pause(1.0)
        self.board.shows_past_game = True
        while (
            answer := (yield from self.wait_for_dialog(self.play_again_dialog(over, cheer)))
        ) == "review":
            yield from self.wait_for_dialog(self.app.review_screen(Playback(over.record)))
        self.app.switch_to(app_state.play_again(client.session, over, answer))
