"""Going over your asks, one by one, with the coach."""

from itertools import pairwise

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.review import MAX_HIGHLIGHTS, ReviewedAsk, review_game
from cardtui.games.gofish.model import Ask, Asked, DrewLucky, Event, Gave
from cardtui.session.playback import Playback
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.chart import SCALE_WIDTH, draw_lead
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.gofish.board import view_before_deal
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS, pick_ask
from cardtui.tui.gofish.layout import lay_out
from cardtui.tui.gofish.panels.hand import HandPanel
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.keys import BACK_KEY, SCROLL_KEYS
from cardtui.tui.screens.base import CanvasScreen
from cardtui.tui.screens.game.board import is_compact, log_width
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.log_pane import LogPane

SUMMARY = -1  # the place before the first ask
ASK = Binding.Group("ask")
LEGEND = "?? sure hit missed  ? weaker"
SIGNS = {"missed-sure-hit": "??", "better-ask": "?", "fine": "·"}
MARKS = {"missed-sure-hit": "You missed a sure hit.", "better-ask": "There was a better ask."}


class ReviewScreen(CanvasScreen[bool]):
    """It opens on a summary. At a marked ask the answer stays hidden, for you to try again."""

    BINDINGS = [
        Binding("left,up", "move(-1)", "the ask before", key_display="←", group=ASK),
        Binding("right,down", "move(1)", "the next ask", key_display="→", group=ASK),
        Binding("enter,space", "reveal", "answer", tooltip="show the answer"),
        Binding("enter,space", "go_on", "next", tooltip="go on"),
        BACK_KEY,
        Binding("n,tab", "next_mark", "next mark", tooltip="the next mistake, worst first"),
        Binding("p", "next_person", "next person", tooltip="review the next person's asks"),
        Binding(ANY_RANK, "ask", key_display="2-A", tooltip="at a marked ask, try again"),
        *RANK_KEYS,
        Binding("home", "move(-100000)"),
        Binding("end", "move(100000)"),
        *SCROLL_KEYS,
    ]

    def __init__(self, playback: Playback) -> None:
        self._game_info, self._stories = (
            playback.game_info.with_character_names(),
            playback.frames_to_review(),
        )
        self._seats = list(self._stories)
        self._bare = view_before_deal(self._game_info)
        self._scene = GoFishScene(self._bare, playback.player_names, {})
        self._title = TitleBar(self._title_words)
        self._graph, self._marks = (
            CallbackWidget(self._paint_graph),
            CallbackWidget(self._paint_marks),
        )
        self._words, self._hand = CallbackWidget(self._paint_words), HandPanel(self._scene)
        self._pane = LogPane()
        super().__init__(
            [self._pane, self._title, self._graph, self._marks, self._words, self._hand]
        )
        self._take_seat(self._seats[0])

    def _take_seat(self, seat: int) -> None:
        self._scene.player_names = self._game_info.player_names(seat)
        self._seat, self._review = seat, review_game(self._stories[seat], self._scene.player_names)
        self._lessons = self._review.mistakes
        self._answered: set[int] = set()
        self._turn_to(SUMMARY)

    @property
    def _moment(self) -> ReviewedAsk | None:
        return None if self._index == SUMMARY else self._review.asks[self._index]

    @property
    def _puzzle(self) -> ReviewedAsk | None:
        """The ask on show, if it is marked and its answer is still hidden."""
        is_open = self._index in self._marked and self._index not in self._answered
        return self._moment if is_open else None

    @property
    def _has_log(self) -> bool:
        return self._moment is not None and not is_compact(self.app.size)

    @property
    def _marked(self) -> list[int]:
        """The place of each mistake's first ask, worst first."""
        return [lesson.first_ask.number - 1 for lesson in self._lessons]

    def _turn_to(self, index: int) -> None:
        self._index = max(min(index, len(self._review.asks) - 1), SUMMARY)
        moment = self._moment
        self._scene.view = moment.view if moment else self._bare
        self._tell_story_so_far()
        answered = self._index in self._answered
        self._scene.selected_rank = (
            None if moment is None else (moment.best_ask if answered else moment.ask).rank
        )

    def _tell_story_so_far(self) -> None:
        """The log as it stood before this ask, turned back to the clue to a better one."""
        self._pane.clear()
        asks, moment, clue = 0, self._moment, None
        for event, view in self._stories[self._seat]:
            asks += isinstance(event, Asked) and event.seat == self._seat
            if asks > self._index != SUMMARY:
                break
            lines = narration.narrate(event, view, self._scene.player_names)
            self._pane.write(lines)
            if moment and moment.verdict != "fine" and _is_clue(event, moment.best_ask):
                clue = lines[0]
        self._pane.highlight(clue)

    def help_text(self) -> tuple[str, list[str]]:
        return "Review", [
            "Each of your asks is judged on what you could have known at the time. A ?? marks a "
            "sure hit that you missed, and a ? an ask that was clearly weaker than the best. "
            "A near tie is not marked.",
            "Marks measure skill. Hits got, against hits expected, measure luck.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"reveal": self._puzzle is not None, "next_person": len(self._seats) > 1}
        return needs.get(action, True)

    def action_scroll_log(self, back: int) -> None:
        self._pane.scroll_pages(back)

    def action_next_person(self) -> None:
        self._take_seat(self._seats[(self._seats.index(self._seat) + 1) % len(self._seats)])

    def action_move(self, steps: int) -> None:
        before = self._index
        self._turn_to(before + steps)
        if steps and self._index == before:
            self.app.status_message = (
                "That was the last ask." if steps > 0 else "This is the beginning."
            )

    def action_next_mark(self) -> None:
        if marked := self._marked:
            self._turn_to(dict(pairwise([SUMMARY, *marked, SUMMARY])).get(self._index, marked[0]))
        else:
            self.app.status_message = "No ask is marked. Well played!"

    def action_go_on(self) -> None:
        """From the summary or a mistake, to the next mistake; from any other ask, to the next."""
        if self._marked and self._index in (SUMMARY, *self._marked):
            self.action_next_mark()
        else:
            self.action_move(1)

    def action_reveal(self) -> None:
        self._answered.add(self._index)
        self._turn_to(self._index)

    def action_ask(self, rank: int | None = None) -> None:
        if puzzle := self._puzzle:
            pick_ask(self.app, puzzle.view, rank, self._band_area, self._scene, self._judge)
        else:
            self.app.status_message = "You can try again at a marked ask: n finds one."

    def _judge(self, ask: Ask) -> None:
        assert self._puzzle
        right, self.app.status_message = self._puzzle.judge_retry(ask)
        if right:
            self._answered.add(self._index)
        self._turn_to(self._index)

    def _above_hand(self, size: Size) -> Region:
        return Region(0, 1, size.width, lay_out(size, 1).hand.y - 1)

    def _band_area(self, size: Size) -> Region:
        return Region(0, self._above_hand(size).bottom - 2, size.width, 2)

    def regions(self, size: Size) -> Regions:
        above = self._above_hand(size)
        words_height = min(above.height - 1, 9 if is_compact(size) else 4 + above.height // 14)
        graph, rest = above.split_horizontal(above.height - words_height - 1)
        marks, words = rest.split_horizontal(1)
        regions: Regions = {self._title: Region(0, 0, size.width, 1), self._marks: marks}
        hand = Region(0, above.bottom, size.width, size.height - 1 - above.bottom)
        if self._moment:
            regions |= {self._words: words, self._hand: hand}
        else:
            regions[self._words] = words.union(hand)
        if self._has_log:
            graph, regions[self._pane] = graph.split_vertical(size.width - log_width(size) - 4)
        return regions | ({self._graph: graph} if graph.height >= 4 else {})

    def _title_words(self, width: int) -> tuple[str, str, str]:
        total = len(self._review.asks)
        name = self._scene.player_names.by_seat[self._seat]
        title = "Review" + (f" for {name}" if len(self._seats) > 1 else "")
        return title, "", f"Ask {self._index + 1} of {total}" if self._moment else "Summary"

    def _columns(self) -> dict[int, Region]:
        """Where the chart and the marks under it have each ask that there is room for."""
        size, count = self.app.size, len(self._review.asks)
        left = 1 + SCALE_WIDTH
        area = size.width - left - (log_width(size) + 5 if self._has_log else 1)
        pitch = max(min(area // max(count, 1), 6), 2)
        first = max(min(self._index - area // pitch // 2, count - area // pitch), 0)
        shown = range(count)[first : first + area // pitch]
        return {ask: Region(left + (ask - first) * pitch, 0, pitch, 1) for ask in shown}

    def _paint_graph(self, canvas: Canvas) -> None:
        canvas.box(canvas.region)
        canvas.text(2, 0, " ▲ ahead ", "mine")
        canvas.text(2, canvas.height - 1, " ▼ behind ", "theirs")
        canvas.right_aligned_text(canvas.width - 2, 0, " Your lead, ask by ask ", "dim")
        seat, columns, area = self._seat, self._columns(), canvas.region.shrink((1, 1, 1, 1))
        after = (self._review.scores[moment.index] for moment in self._review.asks)
        leads = [scores[seat] - max(scores[:seat] + scores[seat + 1 :]) for scores in after]
        draw_lead(canvas, area, leads, columns)
        if column := columns.get(self._index):
            x = column.x + (column.width - 1) // 2
            for y in area.line_range:
                canvas.text(x, y, "│", "normal bold")
            canvas.text(x, canvas.height - 1, "▲", "normal bold")
        else:
            canvas.right_aligned_text(canvas.width - 2, canvas.height - 1, f" {LEGEND} ", "dim")

    def _paint_marks(self, canvas: Canvas) -> None:
        """A sign for each ask, which can be clicked."""
        moments, columns = self._review.asks, self._columns()
        end = canvas.text(1, 0, "Asks" if 0 in columns else "Asks◀", "dim")
        for index, column in columns.items():
            verdict, here = moments[index].verdict, index == self._index
            marked = "normal bold" if index % 2 else "gold bold"  # so that neighbours stay apart
            fg = "on-select bold" if here else "dim" if verdict == "fine" else marked
            sign = f"{SIGNS[verdict]:^{column.width}}"
            end = canvas.text(column.x, 0, sign, fg, "select" if here else "felt")
            canvas.add_click_region(column, f"move({index - self._index})")
        end = canvas.text(end, 0, "▶" * any(moments[max(columns, default=0) + 1 :]), "dim")
        if self._moment and end + len(LEGEND) < canvas.width:
            canvas.right_aligned_text(canvas.width - 1, 0, LEGEND, "dim")

    def _paint_words(self, canvas: Canvas) -> None:
        if self._moment:
            self._write(canvas, int(canvas.height > 4), self._verdict(self._moment))
            return
        lessons = self._lessons[:MAX_HIGHLIGHTS]
        gap = int(canvas.height > 10)
        y = self._write(canvas, gap, [(line, "normal bold") for line in self._review.summary]) + gap
        lead = "What mattered most. Enter tries each again." if lessons else "Well played!"
        y = self._write(canvas, y, [(self.app.status_message or lead, "gold bold")])
        for lesson in lessons:
            top, y = y, self._write(canvas, y, [(f"• {lesson.headline}", "normal")])
            canvas.add_click_region(
                Region(0, top, canvas.width, y - top), f"move({lesson.first_ask.number})"
            )

    def _write(self, canvas: Canvas, y: int, paragraphs: list[tuple[str, str]]) -> int:
        """Returns the row after them."""
        for words, fg in paragraphs:
            for row in wrap_text(words, canvas.width - 2):
                canvas.text(1, y, row, fg)
                y += 1
        return y

    def _verdict(self, moment: ReviewedAsk) -> list[tuple[str, str]]:
        asked = (
            narration.describe_past_ask(moment.ask, moment.hit, self._scene.player_names),
            "normal bold",
        )
        if self._puzzle:
            invitation = (
                self.app.status_message or "Try again: press a card, or Enter for the answer."
            )
            return [asked, (f"{MARKS[moment.verdict]} {invitation}", "gold bold")]
        repeated = (it.first_ask for it in self._lessons if moment in it.asks[1:])
        again = next((f"The same mistake as at ask {first.number}." for first in repeated), "")
        return [
            asked,
            (self.app.status_message, "gold bold"),
            (again or moment.explanation, "normal"),
        ]


def _is_clue(event: Event, ask: Ask) -> bool:
    """Whether this showed everyone that the seat to ask had the rank."""
    match event:
        case Asked(seat, _, rank):
            return Ask(seat, rank) == ask
        case Gave(seat, _, (card, *_)) | DrewLucky(seat, card):
            return Ask(seat, card.rank) == ask
    return False
