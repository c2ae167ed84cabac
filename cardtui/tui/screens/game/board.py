"""A board is a table without a player: play and replay both show frames on one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from textual.geometry import Region, Size

from cardtui.core.engine import AnyFrame, Result
from cardtui.core.sentences import Cast
from cardtui.session.game_info import Seating
from cardtui.session.playback import Hands
from cardtui.tui.animator import Director, Script
from cardtui.tui.widgets.bars import StatusLine, TitleBar
from cardtui.tui.widgets.canvas_widget import Painted, Regions
from cardtui.tui.widgets.celebration import Cheer
from cardtui.tui.widgets.log_pane import LogPane

Detail = Callable[[], str]
Status = Callable[[int], str]  # given the width


def is_compact(size: Size) -> bool:
    """Whether the window calls for one-line cards."""
    return size.width < 72 or size.height < 23


def log_width(size: Size) -> int:
    return min(max(size.width * 2 // 7, 28), 50)


class Board(ABC):
    """`detail` and `status` are asked for the words of the title bar and the status line."""

    def __init__(self, seating: Seating, cast: Cast, detail: Detail, status: Status) -> None:
        self.seating, self.game = seating, seating.game
        self.cast = Cast(seating.in_character().cast(None).names, cast.you)
        self.log = LogPane()
        self.status = StatusLine(status)
        self.cheer = Cheer()
        self.is_looking_back = False  # at a result or in a replay, where a chart may be wanted
        self.title = TitleBar(
            lambda width: (self._game_title(width), detail(), self.standing(width))
        )
        self.parts: list[Painted] = [self.title, self.log, self.status, self.cheer]

    @abstractmethod
    def standing(self, width: int) -> str:
        """How the game stands, for the title bar."""

    @abstractmethod
    def regions(self, size: Size) -> Regions: ...

    @abstractmethod
    def result_room(self, size: Size) -> Region:
        """Where "Play again?" hides least."""

    @abstractmethod
    def reset(self, story: Iterable[AnyFrame]) -> None:
        """Show the table and the log as they are after these frames, with no motion."""

    @abstractmethod
    def act_out(self, frame: AnyFrame, director: Director) -> Script:
        """Show one frame: its sentence first, then any motion, and only then the new table."""

    def turn_up(self, hands: Hands | None) -> None:  # noqa: B027
        """Show every hand, in a game that has hands to show; with None, hide them again."""

    def write(self, frame: AnyFrame) -> None:
        self.log.write(self.seating.narrate(frame, self.cast))

    def celebrate(self, words: str, result: Result, director: Director) -> Script:
        self.cheer.verdict = self.cast.verdict(result) if self.cast.you is None else ""
        for progress, pause in director.motion(1.6):
            self.cheer.words, self.cheer.progress = words, progress
            yield pause
        self.cheer.words = ""

    def _game_title(self, width: int) -> str:
        return self.game.title if width >= 72 else self.game.name.title()
