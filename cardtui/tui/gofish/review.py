"""Going over your asks, one by one, with the coach."""

from itertools import pairwise

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.games.gofish import narration
from cardtui.games.gofish.bots.review import HIGHLIGHTS, Moment, review_of
from cardtui.games.gofish.model import Ask, Asked, DrewLucky, Event, Gave
from cardtui.session.playback import Playback
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.chart import SCALE_WIDTH, draw_lead
from cardtui.tui.drawing.text import wrap
from cardtui.tui.gofish.board import bare_table
from cardtui.tui.gofish.dialogs.rank import ANY_RANK, RANK_KEYS, pick_ask
from cardtui.tui.gofish.layout import lay_out
from cardtui.tui.gofish.panels.hand import HandPanel
from cardtui.tui.gofish.scene import Scene
from cardtui.tui.keys import BACK, SCROLL
from cardtui.tui.screens.base import PaintedScreen
from cardtui.tui.screens.game.board import is_compact, log_width
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import Regions, Sketch
from cardtui.tui.widgets.log_pane import LogPane

SUMMARY = -1  # the place before the first ask
ASK = Binding.Group("ask")
LEGEND = "?? sure hit missed  ? weaker"
SIGNS = {"missed-sure-hit": "??", "better-ask": "?", "fine": "·"}
MARKS = {"missed-sure-hit": "You missed a sure hit.", "better-ask": "There was a better ask."}


class ReviewScreen(PaintedScreen[bool]):
    """It opens on a summary. At a marked ask the answer stays hidden, for you to try again."""

    BINDINGS = [
        Binding("left,up", "move(-1)", "the ask before", key_display="←", group=ASK),
        Binding("right,down", "move(1)", "the next ask", key_display="→", group=ASK),
        Binding("enter,space", "reveal", "answer", tooltip="show the answer"),
        Binding("enter,space", "go_on", "next", tooltip="go on"),
        BACK,
        Binding("n,tab", "next_mark", "next mark", tooltip="the next mistake, worst first"),
        Binding("p", "next_person", "next person", tooltip="review the next person's asks"),
        Binding(ANY_RANK, "ask", key_display="2-A", tooltip="at a marked ask, try again"),
        *RANK_KEYS,
        Binding("home", "move(-100000)"),
        Binding("end", "move(100000)"),
        *SCROLL,
    ]

    def __init__(self, playback: Playback) -> None:
        self._seating, self._stories = playback.seating.in_character(), playback.stories_to_review()
        self._seats = list(self._stories)
        self._bare = bare_table(self._seating)
        self._scene = Scene(self._bare, playback.cast, {})
        self._title = TitleBar(self._title_words)
        self._graph, self._marks = Sketch(self._paint_graph), Sketch(self._paint_marks)
        self._words, self._hand = Sketch(self._paint_words), HandPanel(self._scene)
        self._pane = LogPane()
        super().__init__(
            [self._pane, self._title, self._graph, self._marks, self._words, self._hand]
        )
        self._take_seat(self._seats[0])

    def _take_seat(self, seat: int) -> None:
        self._scene.cast = self._seating.cast(seat)
        self._seat, self._review = seat, review_of(self._stories[seat], self._scene.cast)
        self._lessons = self._review.lessons
        self._answered: set[int] = set()
        self._turn_to(SUMMARY)

    @property
    def _moment(self) -> Moment | None:
        return None if self._index == SUMMARY else self._review.moments[self._index]

    @property
    def _puzzle(self) -> Moment | None:
        """The ask on show, if it is marked and its answer is still hidden."""
        is_open = self._index in self._marked and self._index not in self._answered
        return self._moment if is_open else None

    @property
    def _has_log(self) -> bool:
        return self._moment is not None and not is_compact(self.app.size)

    @property
    def _marked(self) -> list[int]:
        """The place of each mistake's first ask, worst first."""
        return [lesson.first.number - 1 for lesson in self._lessons]

    def _turn_to(self, index: int) -> None:
        self._index = max(min(index, len(self._review.moments) - 1), SUMMARY)
        moment = self._moment
        self._scene.view = moment.view if moment else self._bare
        self._tell_story_so_far()
        answered = self._index in self._answered
        self._scene.chosen = (
            None if moment is None else (moment.best if answered else moment.ask).rank
        )

    def _tell_story_so_far(self) -> None:
        """The log as it stood before this ask, turned back to the clue to a better one."""
        self._pane.clear()
        asks, moment, clue = 0, self._moment, None
        for event, view in self._stories[self._seat]:
            asks += isinstance(event, Asked) and event.seat == self._seat
            if asks > self._index != SUMMARY:
                break
            lines = narration.narrate(event, view, self._scene.cast)
            self._pane.write(lines)
            if moment and moment.verdict != "fine" and _is_clue(event, moment.best):
                clue = lines[0]
        self._pane.point_out(clue)

    def guide(self) -> tuple[str, list[str]]:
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
        self._pane.turn_page(back)

    def action_next_person(self) -> None:
        self._take_seat(self._seats[(self._seats.index(self._seat) + 1) % len(self._seats)])

    def action_move(self, steps: int) -> None:
        before = self._index
        self._turn_to(before + steps)
        if steps and self._index == before:
            self.app.remark = "That was the last ask." if steps > 0 else "This is the beginning."

    def action_next_mark(self) -> None:
        if marked := self._marked:
            self._turn_to(dict(pairwise([SUMMARY, *marked, SUMMARY])).get(self._index, marked[0]))
        else:
            self.app.remark = "No ask is marked. Well played!"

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
            pick_ask(self.app, puzzle.view, rank, self._band_room, self._scene, self._judge)
        else:
            self.app.remark = "You can try again at a marked ask: n finds one."

    def _judge(self, ask: Ask) -> None:
        assert self._puzzle
        right, self.app.remark = self._puzzle.judge(ask)
        if right:
            self._answered.add(self._index)
        self._turn_to(self._index)

    def _above_hand(self, size: Size) -> Region:
        return Region(0, 1, size.width, lay_out(size, 1).hand.y - 1)

    def _band_room(self, size: Size) -> Region:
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
        total = len(self._review.moments)
        name = self._scene.cast.names[self._seat]
        title = "Review" + (f" for {name}" if len(self._seats) > 1 else "")
        return title, "", f"Ask {self._index + 1} of {total}" if self._moment else "Summary"

    def _columns(self) -> dict[int, Region]:
        """Where the chart and the marks under it have each ask that there is room for."""
        size, count = self.app.size, len(self._review.moments)
        left = 1 + SCALE_WIDTH
        room = size.width - left - (log_width(size) + 5 if self._has_log else 1)
        pitch = max(min(room // max(count, 1), 6), 2)
        first = max(min(self._index - room // pitch // 2, count - room // pitch), 0)
        shown = range(count)[first : first + room // pitch]
        return {ask: Region(left + (ask - first) * pitch, 0, pitch, 1) for ask in shown}

    def _paint_graph(self, canvas: Canvas) -> None:
        canvas.box(canvas.region)
        canvas.text(2, 0, " ▲ ahead ", "mine")
        canvas.text(2, canvas.height - 1, " ▼ behind ", "theirs")
        canvas.right(canvas.width - 2, 0, " Your lead, ask by ask ", "dim")
        seat, columns, room = self._seat, self._columns(), canvas.region.shrink((1, 1, 1, 1))
        after = (self._review.scores[moment.index] for moment in self._review.moments)
        leads = [scores[seat] - max(scores[:seat] + scores[seat + 1 :]) for scores in after]
        draw_lead(canvas, room, leads, columns)
        if column := columns.get(self._index):
            x = column.x + (column.width - 1) // 2
            for y in room.line_range:
                canvas.text(x, y, "│", "ink bold")
            canvas.text(x, canvas.height - 1, "▲", "ink bold")
        else:
            canvas.right(canvas.width - 2, canvas.height - 1, f" {LEGEND} ", "dim")

    def _paint_marks(self, canvas: Canvas) -> None:
        """A sign for each ask, which can be clicked."""
        moments, columns = self._review.moments, self._columns()
        end = canvas.text(1, 0, "Asks" if 0 in columns else "Asks◀", "dim")
        for index, column in columns.items():
            verdict, here = moments[index].verdict, index == self._index
            marked = "ink bold" if index % 2 else "gold bold"  # so that neighbours stay apart
            ink = "on-select bold" if here else "dim" if verdict == "fine" else marked
            sign = f"{SIGNS[verdict]:^{column.width}}"
            end = canvas.text(column.x, 0, sign, ink, "select" if here else "felt")
            canvas.spot(column, f"move({index - self._index})")
        end = canvas.text(end, 0, "▶" * any(moments[max(columns, default=0) + 1 :]), "dim")
        if self._moment and end + len(LEGEND) < canvas.width:
            canvas.right(canvas.width - 1, 0, LEGEND, "dim")

    def _paint_words(self, canvas: Canvas) -> None:
        if self._moment:
            self._write(canvas, int(canvas.height > 4), self._verdict(self._moment))
            return
        lessons = self._lessons[:HIGHLIGHTS]
        gap = int(canvas.height > 10)
        y = self._write(canvas, gap, [(line, "ink bold") for line in self._review.summary]) + gap
        lead = "What mattered most. Enter tries each again." if lessons else "Well played!"
        y = self._write(canvas, y, [(self.app.remark or lead, "gold bold")])
        for lesson in lessons:
            top, y = y, self._write(canvas, y, [(f"• {lesson.headline}", "ink")])
            canvas.spot(Region(0, top, canvas.width, y - top), f"move({lesson.first.number})")

    def _write(self, canvas: Canvas, y: int, paragraphs: list[tuple[str, str]]) -> int:
        """Returns the row after them."""
        for words, ink in paragraphs:
            for row in wrap(words, canvas.width - 2):
                canvas.text(1, y, row, ink)
                y += 1
        return y

    def _verdict(self, moment: Moment) -> list[tuple[str, str]]:
        asked = (narration.recall(moment.ask, moment.hit, self._scene.cast), "ink bold")
        if self._puzzle:
            invitation = self.app.remark or "Try again: press a card, or Enter for the answer."
            return [asked, (f"{MARKS[moment.verdict]} {invitation}", "gold bold")]
        repeated = (it.first for it in self._lessons if moment in it.moments[1:])
        again = next((f"The same mistake as at ask {first.number}." for first in repeated), "")
        return [asked, (self.app.remark, "gold bold"), (again or moment.explanation, "ink")]


def _is_clue(event: Event, ask: Ask) -> bool:
    """Whether this showed everyone that the seat to ask had the rank."""
    match event:
        case Asked(seat, _, rank):
            return Ask(seat, rank) == ask
        case Gave(seat, _, (card, *_)) | DrewLucky(seat, card):
            return Ask(seat, card.rank) == ask
    return False
