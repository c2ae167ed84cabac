"""What the two boards share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from textual.geometry import Region, Size
from textual.widget import Widget

from cardtui.core.contract import AnyFrame, leaders
from cardtui.core.words import Cast, Line
from cardtui.games.catalog import Game
from cardtui.ui.art.text import fit
from cardtui.ui.director import Director, Script
from cardtui.ui.page import Places
from cardtui.ui.widgets.bars import StatusLine, TitleBar
from cardtui.ui.widgets.cheer import Cheer
from cardtui.ui.widgets.log import LogPane


def is_compact(size: Size) -> bool:
    """Whether the window calls for one-line cards."""
    return size.width < 72 or size.height < 23


def log_width(size: Size) -> int:
    return min(max(size.width * 2 // 7, 28), 50)


class Board(ABC):
    """`detail` and `status` are asked for the words of the title bar and the status line."""

    def __init__(self, game: Game, detail: Callable[[], str], status: Callable[[int], str]) -> None:
        self.game = game
        self.log = LogPane()
        self.status = StatusLine(status)
        self.cheer = Cheer()
        self.title = TitleBar(lambda width: self._title_words(detail(), width))
        self.parts: list[Widget] = [self.title, self.log, self.status, self.cheer]

    @property
    @abstractmethod
    def cast(self) -> Cast: ...

    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @abstractmethod
    def places(self, size: Size) -> Places: ...

    @abstractmethod
    def result_room(self, size: Size) -> Region:
        """Where "Play again?" hides least."""

    @abstractmethod
    def reset(self, story: Iterable[AnyFrame]) -> None:
        """Show the table and the log as they are after these frames, with no motion."""

    @abstractmethod
    def tell(self, frame: AnyFrame, director: Director, size: Callable[[], Size]) -> Script:
        """Show one frame: its sentence first, then any motion, and only then the new table."""

    def lines(self, frame: AnyFrame) -> list[Line]:
        return self.game.family.narrate(frame.event, frame.view, self.cast)

    def celebrate(self, words: str, director: Director) -> Script:
        for self.cheer.progress, pause in director.motion(1.6):
            self.cheer.words = words
            yield pause
        self.cheer.words = ""

    def _lead(self, scores: tuple[int, ...], names: list[str]) -> str:
        """With several seats each panel has its own score, so the title says who is ahead."""
        ahead = leaders(scores)
        if len(ahead) > 1:
            return (
                f"Top score {max(scores)}, shared by {len(ahead)}"
                if max(scores)
                else "No score yet"
            )
        return f"In the lead: {names[ahead[0]]} {max(scores)}"

    def _title_words(self, detail: str, width: int) -> tuple[str, str, str]:
        scores, names = self.scores(), [fit(name, width // 7) for name in self.cast.names]
        title = self.game.title if width >= 72 else self.game.name.title()
        if len(scores) > 2:
            return title, detail, self._lead(scores, names)
        if width < 60:
            return title, detail, f"Score {scores[0]}–{scores[1]}"
        return title, detail, f"{names[0]} {scores[0]} – {scores[1]} {names[1]}"
