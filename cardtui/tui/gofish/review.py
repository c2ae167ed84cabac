"""The review screen, which steps through a player's asks with the coach's verdict on each ask."""

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, ReviewedAsk, review_game
from cardtui.games.gofish.model import Ask, Asked, DrewLucky, Event, Gave
from cardtui.session.playback import Playback
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.chart import SCALE_WIDTH, draw_lead_chart
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.gofish.board import view_before_deal
from cardtui.tui.gofish.dialogs import pick_ask
from cardtui.tui.gofish.keys import ANY_RANK, RANK_KEYS, ask_action_for
from cardtui.tui.gofish.layout import lay_out
from cardtui.tui.gofish.panels.hand import show_hand
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.keys import BACK_KEY, SCROLL_KEYS
from cardtui.tui.screens.base import CanvasScreen
from cardtui.tui.screens.game.board import is_compact, log_width
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.log_pane import LogPane

# The review has a page for each ask, indexed from 0. The summary page comes just before those.
SUMMARY_INDEX = -1
ASK_GROUP = Binding.Group("ask")
LEGEND = "?? sure hit missed  ? weaker"
MARK_BY_VERDICT = {"missed-sure-hit": "??", "better-ask": "?", "fine": "·"}
MESSAGE_BY_VERDICT = {
    "missed-sure-hit": "You missed a sure hit.",
    "better-ask": "There was a better ask.",
}
MIN_CHART_ROWS = 4
MIN_COLUMN_WIDTH = 2
MAX_COLUMN_WIDTH = 6

# A paragraph's text, and its foreground colour.
Paragraph = tuple[str, str]


class ReviewScreen(CanvasScreen[bool]):
    """The post-game review: a summary of one player's asks, and then a page for each ask.

    Where the coach judges an ask to be a mistake, the better ask stays hidden at first, so that the
    player can try to find it.
    """

    BINDINGS = [
        Binding("left,up", "move(-1)", "the ask before", key_display="←", group=ASK_GROUP),
        Binding("right,down", "move(1)", "the next ask", key_display="→", group=ASK_GROUP),
        Binding("enter,space", "reveal", "answer", tooltip="show the answer"),
        Binding("enter,space", "advance", "next", tooltip="go on"),
        BACK_KEY,
        Binding("n,tab", "next_mistake", "next mark", tooltip="the next mistake, worst first"),
        Binding("p", "next_person", "next person", tooltip="review the next person's asks"),
        Binding(ANY_RANK, "ask", key_display="2-A", tooltip="at a marked ask, try again"),
        *RANK_KEYS,
        Binding("home", "move(-100000)"),
        Binding("end", "move(100000)"),
        *SCROLL_KEYS,
    ]

    def __init__(self, playback: Playback) -> None:
        self._game_info = playback.game_info.with_character_names()
        self._frames_by_seat = playback.frames_to_review()
        self._seats = list(self._frames_by_seat)
        self._view_before_deal = view_before_deal(self._game_info)
        self._scene = GoFishScene(self._view_before_deal, playback.player_names, computer_levels={})

        self._title_bar = TitleBar(self._title_texts)
        self._chart = CallbackWidget(self._paint_chart)
        self._marks = CallbackWidget(self._paint_marks)
        self._comments = CallbackWidget(self._paint_comments)
        self._hand = HandPanel(classes="own-hand")
        self._log_pane = LogPane()
        super().__init__(
            [self._log_pane, self._title_bar, self._chart, self._marks, self._comments, self._hand]
        )
        self._review_seat(self._seats[0])

    def _review_seat(self, seat: int) -> None:
        """Have the coach judge every ask that one player made, and show the review's summary."""
        self._scene.player_names = self._game_info.player_names(seat)
        self._seat = seat
        self._review = review_game(self._frames_by_seat[seat], self._scene.player_names)
        self._mistakes = self._review.mistakes
        # The indexes of the mistaken asks whose correction is no longer hidden, because the player
        # has found the better move or has been shown it.
        self._answered_indexes: set[int] = set()
        self._go_to(SUMMARY_INDEX)

    @property
    def _current_ask(self) -> ReviewedAsk | None:
        """The ask that is on screen, or None on the summary page."""
        if self._ask_index == SUMMARY_INDEX:
            return None
        return self._review.asks[self._ask_index]

    @property
    def _ask_to_retry(self) -> ReviewedAsk | None:
        """The ask being reviewed, if it is a mistake that the player may still try to correct.

        This is None for any other ask, and once the better move has been revealed.
        """
        index = self._ask_index
        if index in self._mistake_indexes and index not in self._answered_indexes:
            return self._current_ask
        return None

    @property
    def _shows_log(self) -> bool:
        return self._current_ask is not None and not is_compact(self.app.size)

    @property
    def _mistake_indexes(self) -> list[int]:
        """The index of the ask at which each of the player's mistakes began, worst mistake first.

        Several asks count as one mistake if the player overlooked the same better move each time.
        """
        return [mistake.first_ask.number - 1 for mistake in self._mistakes]

    def _go_to(self, index: int) -> None:
        """Show the ask at an index, or the summary page. An index past either end is clamped."""
        self._ask_index = max(min(index, len(self._review.asks) - 1), SUMMARY_INDEX)
        reviewed = self._current_ask
        self._scene.view = reviewed.view if reviewed else self._view_before_deal
        self._rebuild_log()

        if reviewed is None:
            self._scene.selected_rank = None
        elif self._ask_index in self._answered_indexes:
            self._scene.selected_rank = reviewed.best_ask.rank
        else:
            self._scene.selected_rank = reviewed.ask.rank

    def _rebuild_log(self) -> None:
        """Fill the log with the game's events up to the move that is being reviewed.

        If the move was a mistake, highlight the latest event that hinted at the better move.
        """
        self._log_pane.clear()
        reviewed = self._current_ask
        own_ask_count = 0
        clue = None
        for event, view in self._frames_by_seat[self._seat]:
            if isinstance(event, Asked) and event.seat == self._seat:
                own_ask_count += 1
            if reviewed and own_ask_count > self._ask_index:
                break
            lines = narration.narrate(event, view, self._scene.player_names)
            self._log_pane.write(lines)
            if reviewed and reviewed.verdict != "fine" and _is_clue(event, reviewed.best_ask):
                clue = lines[0]
        self._log_pane.highlight(clue)

    # Methods that respond to keys and clicks.

    def help_text(self) -> tuple[str, list[str]]:
        """Return the help's title and paragraphs, which explain how the review judges moves."""
        return "Review", [
            "Each of your asks is judged on what you could have known at the time. A ?? marks a "
            "sure hit that you missed, and a ? an ask that was clearly weaker than the best. "
            "A near tie is not marked.",
            "Marks measure skill. Hits got, against hits expected, measure luck.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run on the current page of the review."""
        if action == "reveal":
            return self._ask_to_retry is not None
        if action == "next_person":
            return len(self._seats) > 1
        return True

    def action_scroll_log(self, pages_back: int) -> None:
        self._log_pane.scroll_pages(pages_back)

    def action_next_person(self) -> None:
        """Switch the review to the next human player, going back to the first after the last."""
        next_position = (self._seats.index(self._seat) + 1) % len(self._seats)
        self._review_seat(self._seats[next_position])

    def action_move(self, steps: int) -> None:
        """Move the review on by `steps` of the player's asks, or back if `steps` is negative."""
        previous_index = self._ask_index
        self._go_to(previous_index + steps)
        if self._ask_index != previous_index:
            return
        if steps > 0:
            self.app.status_message = "That was the last ask."
        elif steps < 0:
            self.app.status_message = "This is the beginning."

    def action_next_mistake(self) -> None:
        """Show the player's next worst mistake or, after the last, the review's summary page."""
        indexes = self._mistake_indexes
        if not indexes:
            self.app.status_message = "No ask is marked. Well played!"
        elif self._ask_index not in indexes:
            self._go_to(indexes[0])
        elif self._ask_index == indexes[-1]:
            self._go_to(SUMMARY_INDEX)
        else:
            self._go_to(indexes[indexes.index(self._ask_index) + 1])

    def action_advance(self) -> None:
        """Go to the review's next page.

        If the player made mistakes, the summary leads to the worst one and each mistake leads to
        the next. Any other page leads to the player's next ask of the game.
        """
        indexes = self._mistake_indexes
        if indexes and self._ask_index in (SUMMARY_INDEX, *indexes):
            self.action_next_mistake()
        else:
            self.action_move(1)

    def action_reveal(self) -> None:
        """Show the ask that the player should have made instead of the poor ask on screen."""
        self._answered_indexes.add(self._ask_index)
        self._go_to(self._ask_index)

    def card_action(self, card_widget: CardWidget) -> str:
        """Return the action that tries a clicked card's rank in place of a mistake."""
        return ask_action_for(card_widget)

    def action_ask(self, rank: int | None = None) -> None:
        """Let the player try a different ask in place of the poor ask that is being reviewed."""
        reviewed = self._ask_to_retry
        if reviewed is None:
            self.app.status_message = "You can try again at a marked ask: n finds one."
            return
        pick_ask(
            self.app,
            reviewed.view,
            rank,
            area_for=self._bar_dialog_area,
            scene=self._scene,
            on_picked=self._judge_retry,
        )

    def _judge_retry(self, ask: Ask) -> None:
        """Judge the move that the player now tries in place of a mistake made in the game.

        If the new move is good, reveal the coach's best move.
        """
        assert self._ask_to_retry
        is_good, reply = self._ask_to_retry.judge_retry(ask)
        self.app.status_message = reply
        if is_good:
            self._answered_indexes.add(self._ask_index)
        self._go_to(self._ask_index)

    # Methods that work out where each widget goes.

    def update_widgets(self) -> None:
        show_hand(self._hand, self._scene, self.app.size.width)

    def regions(self, size: Size) -> Regions:
        """Lay out the review from the top: score chart, row of verdicts, comments and hand."""
        upper = self._area_above_hand(size)
        wanted_comment_rows = 9 if is_compact(size) else 4 + upper.height // 14
        comment_rows = min(upper.height - 1, wanted_comment_rows)
        chart, below_chart = upper.split_horizontal(upper.height - comment_rows - 1)
        marks, comments = below_chart.split_horizontal(1)
        hand = Region(0, upper.bottom, size.width, size.height - 1 - upper.bottom)

        regions: Regions = {self._title_bar: Region(0, 0, size.width, 1), self._marks: marks}
        if self._current_ask:
            regions[self._comments] = comments
            regions[self._hand] = hand
        else:
            regions[self._comments] = comments.union(hand)
        if self._shows_log:
            chart, log = chart.split_vertical(size.width - _review_log_width(size))
            regions[self._log_pane] = log
        if chart.height >= MIN_CHART_ROWS:
            regions[self._chart] = chart
        return regions

    def _area_above_hand(self, size: Size) -> Region:
        """Return the area between the title bar and the hand, which is placed as during a game."""
        hand = lay_out(size, opponent_count=1).hand
        return Region(0, 1, size.width, hand.y - 1)

    def _bar_dialog_area(self, size: Size) -> Region:
        """Return the area for the dialog that picks an ask: the two rows just above the hand."""
        return Region(0, self._area_above_hand(size).bottom - 2, size.width, 2)

    def _ask_columns(self) -> dict[int, Region]:
        """Return the screen column of each visible move in the review's chart, by move index.

        The row of verdicts below the chart uses the same columns. If the player's moves do not all
        fit, the visible ones are centred on the move being reviewed.
        """
        size = self.app.size
        ask_count = len(self._review.asks)
        left = 1 + SCALE_WIDTH
        width = size.width - left - 1
        if self._shows_log:
            width -= _review_log_width(size)

        column_width = max(min(width // max(ask_count, 1), MAX_COLUMN_WIDTH), MIN_COLUMN_WIDTH)
        capacity = width // column_width
        first = max(min(self._ask_index - capacity // 2, ask_count - capacity), 0)
        return {
            index: Region(left + (index - first) * column_width, 0, column_width, 1)
            for index in range(ask_count)[first : first + capacity]
        }

    # Methods that draw on the screen.

    def _title_texts(self, width: int) -> tuple[str, str, str]:
        """Return the title bar's texts: the title, "", and the page, such as "Ask 2 of 9"."""
        title = "Review"
        if len(self._seats) > 1:
            title += f" for {self._scene.player_names.by_seat[self._seat]}"
        if self._current_ask:
            return title, "", f"Ask {self._ask_index + 1} of {len(self._review.asks)}"
        return title, "", "Summary"

    def _leads(self) -> list[int]:
        """Return how far the reviewed player's score led the best opponent's after each ask."""
        leads = []
        for reviewed in self._review.asks:
            scores = self._review.scores[reviewed.index]
            opponent_scores = scores[: self._seat] + scores[self._seat + 1 :]
            leads.append(scores[self._seat] - max(opponent_scores))
        return leads

    def _paint_chart(self, canvas: Canvas) -> None:
        """Draw the chart of the player's lead, with a vertical line at the current ask."""
        bottom = canvas.height - 1
        canvas.box(canvas.region)
        canvas.text(2, 0, " ▲ ahead ", "mine")
        canvas.text(2, bottom, " ▼ behind ", "theirs")
        canvas.right_aligned_text(canvas.width - 2, 0, " Your lead, ask by ask ", "dim")

        columns = self._ask_columns()
        area = canvas.region.shrink((1, 1, 1, 1))
        draw_lead_chart(canvas, area, self._leads(), columns)

        if current_column := columns.get(self._ask_index):
            x = current_column.x + (current_column.width - 1) // 2
            for y in area.line_range:
                canvas.text(x, y, "│", "normal bold")
            canvas.text(x, bottom, "▲", "normal bold")
        else:
            canvas.right_aligned_text(canvas.width - 2, bottom, f" {LEGEND} ", "dim")

    def _paint_marks(self, canvas: Canvas) -> None:
        """Draw the coach's verdict on each ask as a row of clickable symbols, such as "??"."""
        asks = self._review.asks
        columns = self._ask_columns()
        end = canvas.text(1, 0, "Asks" if 0 in columns else "Asks◀", "dim")
        for index, column in columns.items():
            mark = MARK_BY_VERDICT[asks[index].verdict]
            fg, bg = self._mark_colours(index)
            end = canvas.text(column.x, 0, f"{mark:^{column.width}}", fg, bg)
            canvas.add_click_region(column, f"move({index - self._ask_index})")

        last_visible_index = max(columns, default=0)
        if last_visible_index + 1 < len(asks):
            end = canvas.text(end, 0, "▶", "dim")
        if self._current_ask and end + len(LEGEND) < canvas.width:
            canvas.right_aligned_text(canvas.width - 1, 0, LEGEND, "dim")

    def _mark_colours(self, index: int) -> tuple[str, str]:
        """Return the fg and bg colours of the symbol that shows the coach's verdict on one ask."""
        if index == self._ask_index:
            return "on-select bold", "select"
        if self._review.asks[index].verdict == "fine":
            return "dim", "felt"
        # The "?" and "??" symbols for mistakes alternate in colour, so that adjacent ones can be
        # told apart.
        fg = "normal bold" if index % 2 else "gold bold"
        return fg, "felt"

    def _paint_comments(self, canvas: Canvas) -> None:
        """Draw the coach's comments on the move being reviewed, or the review's summary page."""
        if reviewed := self._current_ask:
            top = 1 if canvas.height > 4 else 0
            _draw_paragraphs(canvas, top, self._comments_on(reviewed))
        else:
            self._paint_summary(canvas)

    def _paint_summary(self, canvas: Canvas) -> None:
        """Draw the review's summary of skill and luck, then a clickable list of the worst asks."""
        gap = 1 if canvas.height > 10 else 0
        summary = [(line, "normal bold") for line in self._review.summary]
        y = _draw_paragraphs(canvas, gap, summary) + gap

        mistakes = self._mistakes[:MAX_HIGHLIGHTS]
        intro = "What mattered most. Enter tries each again." if mistakes else "Well played!"
        y = _draw_paragraphs(canvas, y, [(self.app.status_message or intro, "gold bold")])
        for mistake in mistakes:
            top = y
            y = _draw_paragraphs(canvas, top, [(f"• {mistake.headline}", "normal")])
            rows = Region(0, top, canvas.width, y - top)
            canvas.add_click_region(rows, f"move({mistake.first_ask.number})")

    def _comments_on(self, reviewed: ReviewedAsk) -> list[Paragraph]:
        """Return the review's paragraphs about one move: what happened, and the coach's opinion.

        For a mistake that the player has yet to correct, the coach invites another try instead of
        giving away the better move.
        """
        player_names = self._scene.player_names
        description = narration.describe_past_ask(reviewed.ask, reviewed.hit, player_names)
        if self._ask_to_retry:
            verdict = MESSAGE_BY_VERDICT[reviewed.verdict]
            prompt = self.app.status_message or "Try again: press a card, or Enter for the answer."
            return [(description, "normal bold"), (f"{verdict} {prompt}", "gold bold")]
        return [
            (description, "normal bold"),
            (self.app.status_message, "gold bold"),
            (self._explanation_of(reviewed), "normal"),
        ]

    def _explanation_of(self, reviewed: ReviewedAsk) -> str:
        """Return the coach's explanation of one of the player's moves.

        If the move repeats an earlier mistake, the text only says where that mistake was first
        made.
        """
        for mistake in self._mistakes:
            if reviewed in mistake.asks[1:]:
                return f"The same mistake as at ask {mistake.first_ask.number}."
        return reviewed.explanation


def _review_log_width(size: Size) -> int:
    """Return the width of the review's log, which is a little wider than the log in a game."""
    return log_width(size) + 4


def _draw_paragraphs(canvas: Canvas, y: int, paragraphs: list[Paragraph]) -> int:
    """Draw word-wrapped paragraphs from row `y` down, and return the first row below them."""
    for text, fg in paragraphs:
        for line in wrap_text(text, canvas.width - 2):
            canvas.text(1, y, line, fg)
            y += 1
    return y


def _is_clue(event: Event, ask: Ask) -> bool:
    """Return whether an event showed everyone that player `ask.target` held `ask.rank`."""
    match event:
        case Asked(seat, _, rank):
            return Ask(seat, rank) == ask
        case Gave(seat, _, (card, *_)) | DrewLucky(seat, card):
            return Ask(seat, card.rank) == ask
    return False
