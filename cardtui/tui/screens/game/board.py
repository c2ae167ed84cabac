"""The base class of boards. A board draws a game in progress, for both play and replay."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import pairwise

from textual.geometry import Region, Size
from textual.widget import Widget

from cardtui.core.engine import AnyFrame, Result, is_last_event
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.session.game_info import GameInfo
from cardtui.session.playback import Hands
from cardtui.tui.animator import Animator, Script
from cardtui.tui.widgets.bars import StatusLine, TitleBar
from cardtui.tui.widgets.canvas_widget import CanvasWidget, Regions
from cardtui.tui.widgets.celebration import Celebration
from cardtui.tui.widgets.log_pane import LogPane

# A function that returns the text beside the title in the title bar, such as the deal's name.
DetailText = Callable[[], str]
# A function that takes the available width and returns the text of the status line.
StatusText = Callable[[int], str]

# A window narrower or shorter than this size gets the compact layout, with one-line cards.
MIN_FULL_LAYOUT_SIZE = Size(72, 23)
MIN_WIDTH_FOR_FULL_TITLE = 72
MIN_LOG_WIDTH = 28
MAX_LOG_WIDTH = 50
CELEBRATION_SECONDS = 1.6


def is_compact(size: Size) -> bool:
    """Return whether a window is so small that cards must be drawn one line high."""
    return size.width < MIN_FULL_LAYOUT_SIZE.width or size.height < MIN_FULL_LAYOUT_SIZE.height


def log_width(size: Size) -> int:
    """Return the width of the log pane: two sevenths of the window, within fixed limits."""
    return min(max(size.width * 2 // 7, MIN_LOG_WIDTH), MAX_LOG_WIDTH)


def split_into_columns(row: Region, count: int) -> list[Region]:
    """Divide a region that starts at the window's left edge into columns of near-equal width."""
    edges = [row.width * index // count for index in range(count + 1)]
    return [Region(left, row.y, right - left, row.height) for left, right in pairwise(edges)]


def stack_into_rows(area: Region, count: int, rows_each: int) -> tuple[list[Region], Region]:
    """Return `count` full-width strips from the top of an area, and the area that remains."""
    strips = [
        Region(0, area.y + index * rows_each, area.width, rows_each) for index in range(count)
    ]
    _, below_strips = area.split_horizontal(count * rows_each)
    return strips, below_strips


class Board(ABC):
    """The widgets that show one game, with their layout and animations. A board makes no moves.

    This base class has the title bar, log, status line and celebration. Each game's subclass adds
    the cards.
    """

    def __init__(
        self,
        game_info: GameInfo,
        player_names: PlayerNames,
        detail: DetailText,
        status_line: StatusText,
    ) -> None:
        """Create the board's widgets.

        `detail` supplies the text beside the title, and `status_line` the text of the status line.
        """
        self.game_info = game_info
        self.variant = game_info.variant
        self.player_names = player_names
        # The name of each seat's picture. A game screen changes an item if a guest picks another.
        self.faces = game_info.faces
        self.is_replay = False
        # Whether the "Play again?" dialog is due, for which the board may rearrange itself.
        self.shows_result = False

        def title_texts(width: int) -> tuple[str, str, str]:
            return self._game_title(width), detail(), self.score_summary(width)

        self.log = LogPane()
        self.status_line = StatusLine(status_line)
        self.celebration = Celebration()
        self.title_bar = TitleBar(title_texts)
        self.widgets: list[Widget] = [
            self.title_bar,
            self.log,
            self.status_line,
            self.celebration,
        ]

    @abstractmethod
    def score_summary(self, width: int) -> str:
        """Return a short summary of how the game stands, for a title bar of this width."""

    @abstractmethod
    def regions(self, size: Size) -> Regions:
        """Return the region of each of the board's visible widgets, in a window of this size."""

    @abstractmethod
    def update_widgets(self, size: Size) -> None:
        """Put the cards that the board now shows in its hand panels, for a window of this size."""

    @abstractmethod
    def result_area(self, size: Size) -> Region:
        """Return the area in which the "Play again?" dialog hides the least of the board."""

    @abstractmethod
    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Show the cards and the log as they stand after these game events, without animation."""

    @abstractmethod
    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Log one game event, animate its cards, and only then show the state that follows it."""

    def status_area(self, size: Size) -> Region:
        """Return the area that the smallest dialogs cover. Only a game of turns has them."""
        raise NotImplementedError

    @property
    def name_regions(self) -> list[Region]:
        """The regions in which painted widgets show players' names, for moving cards to avoid."""
        painted_widgets = [widget for widget in self.widgets if isinstance(widget, CanvasWidget)]
        return [region for widget in painted_widgets for region in widget.name_regions]

    def set_viewer(self, game_info: GameInfo, player_names: PlayerNames) -> None:
        """Show the board from another player's seat, or as a spectator sees the game."""
        self.game_info = game_info
        self.player_names = PlayerNames(self.player_names.by_seat, player_names.viewer_seat)

    def show_hands(self, hands: Hands | None) -> None:  # noqa: B027
        """Show every seat's hand face up, or hide the hands again if `hands` is None.

        A board for a game that has no hands to show need not override this method.
        """

    def log_frame(self, frame: AnyFrame) -> None:
        """Add the sentences that describe a game event to the log pane.

        Only a replay logs the result. In a game, the "Play again?" dialog gives it.
        """
        if self.is_replay or not is_last_event(frame.event):
            self.log.write(self.narrate(frame))

    def narrate(self, frame: AnyFrame) -> Iterable[Sentence]:
        """Return the sentences with which the log describes a game event."""
        return self.game_info.narrate(frame, self.player_names)

    def celebrate(self, banner_text: str, result: Result, animator: Animator) -> Script:
        """Show a banner with falling confetti, naming the winner if the viewer has no seat."""
        if self.player_names.viewer_seat is None:
            self.celebration.winner_text = self.player_names.describe_winner(result)
        else:
            self.celebration.winner_text = ""

        for progress, pause in animator.animation_steps(CELEBRATION_SECONDS):
            self.celebration.banner_text = banner_text
            self.celebration.progress = progress
            yield pause
        self.celebration.banner_text = ""

    def _game_title(self, width: int) -> str:
        """Return the variant's full title or, for a narrow title bar, its short name."""
        has_subtitle = ":" in self.variant.title
        if width >= MIN_WIDTH_FOR_FULL_TITLE or not has_subtitle:
            return self.variant.title
        return self.variant.name.title()
