"""A board is a table without a player: play and replay both show frames on one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from textual.geometry import Region, Size

from cardtui.core.engine import AnyFrame, Result
from cardtui.core.sentences import PlayerNames
from cardtui.session.game_info import GameInfo
from cardtui.session.playback import Hands
from cardtui.tui.animator import Animator, Script
from cardtui.tui.widgets.bars import StatusLine, TitleBar
from cardtui.tui.widgets.canvas_widget import CanvasWidget, Regions
from cardtui.tui.widgets.celebration import Celebration
from cardtui.tui.widgets.log_pane import LogPane

DetailText = Callable[[], str]
StatusText = Callable[[int], str]  # given the width


def is_compact(size: Size) -> bool:
    """Whether the window calls for one-line cards."""
    return size.width < 72 or size.height < 23


def log_width(size: Size) -> int:
    return min(max(size.width * 2 // 7, 28), 50)


class Board(ABC):
    """`detail` and `status` are asked for the words of the title bar and the status line."""

    def __init__(
        self, game_info: GameInfo, player_names: PlayerNames, detail: DetailText, status: StatusText
    ) -> None:
        self.game_info, self.variant = game_info, game_info.variant
        self.player_names = PlayerNames(
            game_info.with_character_names().player_names(None).by_seat, player_names.viewer_seat
        )
        self.log = LogPane()
        self.status = StatusLine(status)
        self.celebration = Celebration()
        self.shows_past_game = False  # at a result or in a replay, where a chart may be wanted
        self.title = TitleBar(
            lambda width: (self._game_title(width), detail(), self.score_summary(width))
        )
        self.widgets: list[CanvasWidget] = [self.title, self.log, self.status, self.celebration]

    @abstractmethod
    def score_summary(self, width: int) -> str:
        """How the game stands, for the title bar."""

    @abstractmethod
    def regions(self, size: Size) -> Regions: ...

    @abstractmethod
    def result_area(self, size: Size) -> Region:
        """Where "Play again?" hides least."""

    @abstractmethod
    def reset(self, story: Iterable[AnyFrame]) -> None:
        """Show the table and the log as they are after these frames, with no motion."""

    @abstractmethod
    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Show one frame: its sentence first, then any motion, and only then the new table."""

    def show_hands(self, hands: Hands | None) -> None:  # noqa: B027
        """Show every hand, in a game that has hands to show; with None, hide them again."""

    def log_frame(self, frame: AnyFrame) -> None:
        self.log.write(self.game_info.narrate(frame, self.player_names))

    def celebrate(self, words: str, result: Result, animator: Animator) -> Script:
        self.celebration.winner_text = (
            self.player_names.describe_winner(result)
            if self.player_names.viewer_seat is None
            else ""
        )
        for progress, pause in animator.animation_steps(1.6):
            self.celebration.banner_text, self.celebration.progress = words, progress
            yield pause
        self.celebration.banner_text = ""

    def _game_title(self, width: int) -> str:
        return self.variant.title if width >= 72 else self.variant.name.title()
