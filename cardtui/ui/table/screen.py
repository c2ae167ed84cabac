"""What every table shares: a chair, the script that follows its steps, and the end of a game."""

from typing import Any, TypeVar

from textual import events
from textual.screen import Screen

from cardtui.core.contract import AnyFrame, people
from cardtui.core.errors import BotStopped
from cardtui.table.chair import Chair, Decide, HandOver, Over, Show, Wait
from cardtui.table.playback import Playback
from cardtui.ui.kit.director import Answer, Aside, Asking, Pause, Script
from cardtui.ui.table.again import PlayAgainDialog, cheer_for
from cardtui.ui.table.board import Board, BoardScreen

T = TypeVar("T")


class TableScreen(BoardScreen[None]):
    """A game's screen. All that it knows of the game, it has from its chair."""

    BOARD: type[Board]

    def __init__(self, chair: Chair) -> None:
        super().__init__(self.BOARD(chair.seating, chair.cast, self._detail, self.status))
        self.chair = chair
        self.waiting_for: int | None = None  # a seat that is taking its time

    def status(self, width: int) -> str:
        raise NotImplementedError

    def show_frame(self, frame: AnyFrame) -> Script:
        raise NotImplementedError

    def decide(self, view: Any) -> Script:
        """Get a move from the person, and play it."""
        raise NotImplementedError

    def hand_over(self, step: HandOver) -> Script:
        """Only a game with secrets needs this."""
        raise NotImplementedError

    def begin(self) -> None:
        self.board.reset(self.chair.story)
        self.director.start(self._script())

    def end(self) -> None:
        self.director.stop()
        self.chair.leave()

    def _detail(self) -> str:
        name = self.chair.seating.deal_name.removeprefix("a ")
        return f"{name} · assisted" if self.chair.assisted else name

    def spare_key(self, event: events.Key) -> None:
        if self.director.waiting:
            super().spare_key(event)
        else:
            self.director.hurry()

    def ask(self, screen: Screen[T]) -> Asking[T]:
        """Open a screen, and wait for what it is dismissed with."""
        self.host.open(screen, self.director.answer)
        answer: T = yield Answer()
        return answer

    def _script(self) -> Script:
        try:
            while not isinstance(step := self.chair.next_step(), Over):
                match step:
                    case Show(frame):
                        yield from self.show_frame(frame)
                    case Decide(view):
                        yield from self.decide(view)
                    case HandOver():
                        yield from self.hand_over(step)
                    case Wait(seat):
                        self.waiting_for = seat
                        yield Aside(self.chair.wait)
                        self.waiting_for = None
        except BotStopped as report:
            self.app.exit(str(report))
        else:
            yield from self._finish(step)

    def _finish(self, over: Over) -> Script:
        chair, club = self.chair, self.host.club
        if cheer := cheer_for(over.result, chair.cast, people(chair.seating.seats)):
            yield from self.board.celebrate(cheer, self.director)
        else:
            yield Pause(1.0)
        while True:
            room = self.board.result_room
            dialog = PlayAgainDialog(room, chair, over.result, club.tally(chair), cheer)
            if (answer := (yield from self.ask(dialog))) != "review":
                break
            yield from self.ask(self.host.review_screen(Playback(over.record)))
        self.host.show(club.play_again(over, answer))
