"""What every table shares: a chair, the script that follows its steps, and the end of a game."""

import time
from typing import Any, TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen

from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.engine import AnyFrame, people
from cardtui.core.errors import GameStopped, InputError, TableLost
from cardtui.core.sentences import sentence
from cardtui.core.text import listed
from cardtui.games.registry import Gesture
from cardtui.session.interface import FAR_BEHIND, NO_XRAY, Chair
from cardtui.session.lobby.roster import SET_DEAL
from cardtui.session.playback import Playback
from cardtui.session.steps import Decide, HandOver, Over, Show, Step, Wait
from cardtui.tui.animator import BREATH, TICK, Answer, Aside, Asking, Pause, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import ChoiceDialog
from cardtui.tui.screens.game.board import Board
from cardtui.tui.screens.game.board_screen import XRAY, BoardScreen
from cardtui.tui.screens.game.play_again import PlayAgainDialog, cheer_for
from cardtui.tui.widgets.xray.explanation import lesson_room

T = TypeVar("T")
STALE = 2.0  # seconds after a key, by when its answer has been read


class TableScreen(BoardScreen[None]):
    """A game's screen. All that it knows of the game, it has from its chair."""

    BOARD: type[Board]

    def __init__(self, chair: Chair) -> None:
        super().__init__(self.BOARD(chair.seating, chair.cast, self._detail, self.status))
        self.chair = chair
        self.waiting_for: int | None = None  # a seat that is taking its time
        self.is_first_turn = self.app.club.history.is_empty()  # ever, on this machine
        self._roster = chair.table.roster
        self._is_simultaneous = chair.seating.game.family.is_simultaneous
        self.is_deciding = False

    def status(self, width: int) -> str:
        raise NotImplementedError

    def show_frame(self, frame: AnyFrame) -> Script:
        raise NotImplementedError

    def decide(self, view: Any) -> Script:
        """Get a move from the person, and play it."""
        raise NotImplementedError

    def play_by_hand(self, gesture: Gesture) -> Script:
        """Only a game that has gestures needs this."""
        raise NotImplementedError

    def wait(self) -> Script:
        yield Aside(self.chair.wait)

    def hand_over(self, step: HandOver) -> Script:
        """Only a game with secrets needs this."""
        raise NotImplementedError

    @property
    def position(self) -> int:
        return self.chair.position

    def open_xray(self) -> Xray:
        return Xray(self.chair.reveal_game())

    def may_take_help(self, what: str, always_warn: bool = False) -> bool:
        """A hint, and any help in a daily deal, needs its own key twice: first it only warns."""
        if self.chair.assisted or not (always_warn or self.chair.seating.is_daily):
            return True
        wordings = f"{what} marks the game as assisted. Press it again.", f"{what} is help. Again?"
        return self.app.is_meant(first_that_fits(self.app.size.width - 13, *wordings))

    def action_xray(self, on: bool) -> None:
        if not on or self.may_take_help("The x-ray"):
            super().action_xray(on)

    def begin(self) -> None:
        self.refocus()
        self.is_held = False
        self.board.reset(self.chair.story)
        if self.chair.table.link and self.chair.table.roster.deal_is_set:
            self.board.log.write([sentence(SET_DEAL, tone="good")])
        self.director.start(self._script())
        self.notice()

    def end(self) -> None:
        self.director.stop()
        self.chair.leave()

    def guide(self) -> tuple[str, list[str]]:
        title, rules = super().guide()
        link = self.chair.table.link
        return title, [*rules, f"The link is {link}"] if link else rules

    def _detail(self) -> str:
        name = self.chair.seating.deal_name.removeprefix("a ")
        late = [f"{entry.name} waits" for entry in self._roster.latecomers[:1]]
        return " · ".join([name, *["assisted"] * self.chair.assisted, *late])

    def spare_key(self, event: events.Key) -> None:
        if self.is_held:
            self.app.remark = "Changes are left: Enter runs them."
        elif event.key == XRAY.key and not self.chair.has_xray:
            raise InputError(NO_XRAY)
        elif self.director.waiting:
            super().spare_key(event)
        else:
            self.director.hurry()

    def ask(self, screen: Screen[T]) -> Asking[T]:
        """Open a screen, and wait for what it is dismissed with."""
        self.app.open(screen, self.director.answer)
        answer: T = yield Answer()
        return answer

    def notice(self) -> None:
        """Another device may make the move that this one is being asked for."""
        before, self._roster = self._roster, self.chair.table.roster
        self.board.log.write(sentence(it, tone="good") for it in self._roster.news_since(before))
        if self.is_deciding and self.chair.has_news:
            self.is_deciding = False
            self.drop_question()
            self.director.start(self._script(Pause(0, at_least=TICK * self.app.table_is_hidden)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        table = self.chair.table
        needs = {
            "admit": table.is_host and bool(self._roster.claims),
            "stand_in": table.can_stand_in,
            "move_on": self._can_move_on,
            "xray": self.chair.has_xray and super().check_action(action, parameters),
            "guests": table.is_host and table.link is not None,
        }
        return needs.get(action, super().check_action(action, parameters))

    def action_admit(self) -> None:
        self.chair.table.admit(self._roster.claims[0])  # The log tells of it.

    def action_stand_in(self) -> None:
        self.chair.table.stand_in()

    def action_move_on(self) -> None:
        needs_a_move = not (self.chair.waiting.seats or self._is_simultaneous)
        if not needs_a_move or self.app.is_meant("A computer asks for them, once. Press it again."):
            self.chair.move_on()

    @property
    def _can_move_on(self) -> bool:
        table, seat = self.chair.table, self.waiting_for
        if not (table.is_host and table.link) or seat is None:
            return False
        return self._is_simultaneous or self.chair.seating.seats[seat].is_person

    def about_the_wait(self, width: int, otherwise: str) -> str:
        """Who is being waited for and, for the host, the way not to."""
        words = f"Waiting for {listed(self.chair.awaited)}." if self.chair.awaited else otherwise
        offer = " o moves on." if self.chair.awaited and self._can_move_on else ""
        return first_that_fits(width, words + offer, words)

    async def action_guests(self) -> None:
        await self.app.run_action("guests")

    def drop_question(self) -> None:
        for screen in reversed(self.app.screen_stack):
            if isinstance(screen, ChoiceDialog):
                screen.dismiss()

    def holdup(self, width: int) -> str:
        """What is holding up a shared table, if anything is."""
        table, seat = self.chair.table, self.waiting_for
        if table.is_host and (claims := self._roster.claims):
            question = f"Is that {claims[0]} on another device? i lets them in."
            return first_that_fits(width - 11, question, f"i lets {claims[0]} back in.")
        if table.trouble or seat is None or self._is_simultaneous:
            return table.trouble
        is_away = self._roster.presence_of(name := self.chair.cast.names[seat]) == "away"
        return (
            f"{name} is away." + " Wait, or c seats a computer." * table.is_host if is_away else ""
        )

    def _script(self, *first: Pause) -> Script:
        self.is_deciding = False
        yield from first
        try:
            while not isinstance(step := self.chair.next_step(), Over):
                yield from self._follow(step)
        except GameStopped as report:
            self.app.exit(str(report))
        except TableLost:
            self.app.show(self.chair.table)  # which has the next game, or says why not
        else:
            yield from self._finish(step)

    def _follow(self, step: Step) -> Script:
        match step:
            case Show(frame) if self.chair.is_far_behind:
                self.director.hurry()
                yield from self.show_frame(frame)
                if self.chair.backlog % FAR_BEHIND == 0:
                    self.director.slow_down()
                    yield BREATH
            case Show(frame):
                yield from self.show_frame(frame)
            case Decide(view):
                self.is_deciding = True
                yield from self.decide(view)
                self.is_deciding = False
            case Gesture():
                self.is_deciding = True
                yield from self.play_by_hand(step)
                self.is_deciding = False
                self.chair.confirm()
            case HandOver():
                yield from self.hand_over(step)
            case Wait(seat):
                self.waiting_for = seat
                if self.chair.table.link and time.monotonic() > self.app.input_times[1] + STALE:
                    self.app.remark = ""  # or it would hide who is being waited for
                yield from self.wait()
                self.waiting_for = None
                if self.chair.seating.seats[seat].is_person:
                    self.director.slow_down()  # A key hurries what has happened, not what will.

    def _result_room(self, size: Size) -> Region:
        return lesson_room(size).grow((0, 0, 1, 0)) if self.lens else self.board.result_room(size)

    def again_dialog(self, over: Over, cheer: str) -> PlayAgainDialog:
        return PlayAgainDialog(self._result_room, self.chair, over, cheer)

    def _finish(self, over: Over) -> Script:
        chair, club = self.chair, self.app.club
        cheer = cheer_for(over.result, chair.cast, people(chair.seating.seats))
        if cheer and not self.lens:
            yield from self.board.celebrate(cheer, over.result, self.director)
        else:
            yield Pause(1.0)
        self.board.is_looking_back = True
        while (answer := (yield from self.ask(self.again_dialog(over, cheer)))) == "review":
            yield from self.ask(self.app.review_screen(Playback(over.record)))
        self.app.show(club.play_again(chair.table, over, answer))
