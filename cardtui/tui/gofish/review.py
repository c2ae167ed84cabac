"""The review screen, which steps through a player's asks with the coach's verdict on each ask."""

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, ReviewedAsk, review_game
from cardtui.games.gofish.model import Ask, Asked, DrewLucky, Event, Gave
from cardtui.session.playback import Playback
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.gofish.board import view_before_deal
from cardtui.tui.gofish.dialogs import pick_ask
from cardtui.tui.gofish.keys import ANY_RANK, RANK_KEYS, ask_action_for
from cardtui.tui.gofish.layout import lay_out
from cardtui.tui.gofish.panels.hand import show_hand
from cardtui.tui.gofish.review_chart import ReviewChart
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.keys import BACK_KEY, SCROLL_KEYS
from cardtui.tui.screens.base import PanelScreen
from cardtui.tui.screens.game.board import is_compact, log_width
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.log_pane import LogPane

# The review has a page for each ask, indexed from 0. The summary page comes just before those.
SUMMARY_INDEX = -1
ASK_GROUP = Binding.Group("browse")
MESSAGE_BY_VERDICT = {
    "missed-sure-hit": "Another ask was a sure hit.",
    "better-ask": "There was a better ask.",
}
RETRY_PROMPT = "Try again: pick a card, or press Enter for the answer."
MIN_CHART_ROWS = 4

# A paragraph's text, and its foreground colour.
Paragraph = tuple[str, str]


class ReviewScreen(PanelScreen[bool]):
    """The post-game review: a summary of one player's asks, and then a page for each ask.

    Where the coach judges an ask to be a mistake, the better ask stays hidden at first, so that the
    player can try to find it.
    """

    BINDINGS = [
        Binding("enter,space", "reveal", "show answer", tooltip="show the better ask"),
        Binding("enter,space", "advance", "continue", tooltip="go to the next page"),
        BACK_KEY,
        Binding("left,up", "move(-1)", "previous ask", key_display="←", group=ASK_GROUP),
        Binding("right,down", "move(1)", "next ask", key_display="→", group=ASK_GROUP),
        Binding("p", "next_person", "next person", tooltip="review the next person's asks"),
        Binding("n,tab", "next_mistake", "next mistake", tooltip="next mistake, worst first"),
        Binding(ANY_RANK, "ask", key_display="2-A", tooltip="retry a mistake with this card"),
        *RANK_KEYS,
        Binding("home", "move(-100000)"),
        Binding("end", "move(100000)"),
        *SCROLL_KEYS,
    ]

    def __init__(self, playback: Playback) -> None:
        self._game_info = playback.game_info
        self._frames_by_seat = playback.frames_to_review()
        self._seats = list(self._frames_by_seat)
        self._view_before_deal = view_before_deal(self._game_info)
        self._scene = GoFishScene(
            self._view_before_deal,
            playback.player_names,
            self._game_info.faces,
            computer_seats=set(),
        )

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
        self._review = review_game(
            self._frames_by_seat[seat], self._scene.player_names, self._game_info.assisted
        )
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
            "An ask is one request for a card, and a hit is an ask that gets one. Each of your "
            "asks is judged on what you could have known at the time, not on whether it hit.",
            "X marks an ask where you missed a sure hit: a card that you could tell another "
            "player had. o marks an ask that was clearly weaker than the best one.",
            "Skill counts those mistakes. Luck compares the hits that you got with the number "
            "that your asks would get on average.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether an action can run on the current page of the review."""
        if action == "reveal":
            return self._ask_to_retry is not None
        if action == "next_person":
            return len(self._seats) > 1
        if action == "scroll_log":
            return self._shows_log
        return True

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Leave a key out of the key bar if there is no page for it to go to."""
        has_next_ask = self._ask_index + 1 < len(self._review.asks)
        if binding.action == "move(-1)":
            return self._ask_index != SUMMARY_INDEX
        if binding.action == "move(1)":
            return has_next_ask
        if binding.action == "advance":
            return has_next_ask or self._ask_index in self._mistake_indexes
        if binding.action == "next_mistake":
            return bool(self._mistakes)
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
            self.app.status_message = "This is the first page."

    def action_next_mistake(self) -> None:
        """Show the player's next worst mistake or, after the last, the review's summary page."""
        indexes = self._mistake_indexes
        if not indexes:
            self.app.status_message = "The review found no mistakes."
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
            self.app.status_message = "You can retry only a mistake. Press n to find one."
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

    # Methods that draw on the screen.

    def _title_texts(self, width: int) -> tuple[str, str, str]:
        """Return the title bar's texts: the title, the final score, and the page's name."""
        title = "Review"
        if len(self._seats) > 1:
            title += f" for {self._scene.player_names.by_seat[self._seat]}"
        if self._current_ask:
            return title, "", f"Ask {self._ask_index + 1} of {len(self._review.asks)}"
        own_score, best_other_score = self._review.final_score
        return title, f"Final score {own_score}-{best_other_score}", "Summary"

    def _current_chart(self) -> ReviewChart:
        """Return the chart for the current page, as wide as the space beside the log."""
        width = self.app.size.width
        if self._shows_log:
            width -= _review_log_width(self.app.size)
        return ReviewChart(self._review, self._ask_index, width)

    def _paint_chart(self, canvas: Canvas) -> None:
        self._current_chart().paint_bars(canvas)

    def _paint_marks(self, canvas: Canvas) -> None:
        self._current_chart().paint_marks(canvas)

    def _paint_comments(self, canvas: Canvas) -> None:
        """Draw the coach's comments on the move being reviewed, or the review's summary page."""
        if reviewed := self._current_ask:
            top = 1 if canvas.height > 4 else 0
            _draw_paragraphs(canvas, top, self._comments_on(reviewed))
        else:
            self._paint_summary(canvas)

    def _paint_summary(self, canvas: Canvas) -> None:
        """Draw the review's summary of skill and luck, then a clickable list of the worst asks.

        A mistake's line names the better ask if the player made the mistake more than once, or has
        since found the better ask or been shown it.
        """
        gap = 1 if canvas.height > 10 and not is_compact(self.app.size) else 0
        summary = [(line, "normal bold") for line in self._review.summary]
        y = _draw_paragraphs(canvas, gap, summary) + gap
        y = _draw_paragraphs(canvas, y, [(self.app.status_message or self._remark, "gold bold")])

        for mistake in self._mistakes[:MAX_HIGHLIGHTS]:
            is_answered = mistake.first_ask.number - 1 in self._answered_indexes
            # The better ask is hidden so that the player can try to find it, unless they have
            # already missed it several times.
            names_answer = is_answered or len(mistake.asks) > 1
            line = f"• {mistake.headline_with_answer if names_answer else mistake.headline}"
            rows = Region(0, y, canvas.width, len(wrap_text(line, canvas.width - 2)))
            if rows.bottom > canvas.height:
                break
            y = _draw_paragraphs(canvas, y, [(line, "normal")])
            canvas.add_click_region(rows, f"move({mistake.first_ask.number})")

    @property
    def _remark(self) -> str:
        """The line that follows the summary of skill and luck, or "" if there is nothing to add."""
        if self._mistakes:
            return "Your biggest mistakes. Press Enter to retry them."
        if self._review.deserves_praise:
            return "Well played!"
        if self._review.is_assisted:
            return "You had help, so this game does not count towards your skill score."
        return ""

    def _comments_on(self, reviewed: ReviewedAsk) -> list[Paragraph]:
        """Return the review's paragraphs about one move: what happened, and the coach's opinion.

        For a mistake that the player has yet to correct, the coach invites another try instead of
        giving away the better move.
        """
        player_names = self._scene.player_names
        description = narration.describe_past_ask(reviewed.ask, reviewed.hit, player_names)
        if self._ask_to_retry:
            verdict = MESSAGE_BY_VERDICT[reviewed.verdict]
            prompt = self.app.status_message or RETRY_PROMPT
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
