"""Going over your asks, one by one, with the coach."""

from textual.geometry import Region, Size

from cardtui.core.words import read_rank
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ask, Asked
from cardtui.games.gofish.rules import Rules
from cardtui.games.gofish.thinking.review import Moment
from cardtui.record.model import Record
from cardtui.session.base import cast_of
from cardtui.session.playback import review_of, reviewable_seats
from cardtui.table.match import replay
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chart import draw_lead
from cardtui.ui.art.text import fit, wrap
from cardtui.ui.boards.base import is_compact, log_width
from cardtui.ui.boards.gofish import bare_table
from cardtui.ui.boards.gofish_layout import lay_out
from cardtui.ui.modals.rank import RankDialog
from cardtui.ui.page import Page, Places, in_help_only
from cardtui.ui.screens.listing import BACK_KEYS
from cardtui.ui.widgets.bars import BACK, Key, TitleBar
from cardtui.ui.widgets.hand import HandPanel
from cardtui.ui.widgets.log import LogPane
from cardtui.ui.widgets.painted import Sketch
from cardtui.ui.widgets.scene import Scene

LEGEND = "! sure hit missed  ? weaker ask"
MARKS = {"missed-sure-hit": "You missed a sure hit.", "better-ask": "There was a better ask."}


class ReviewScreen(Page):
    """At a marked ask the answer stays hidden, so that you can try again first."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._seats = reviewable_seats(record)
        assert isinstance(record.rules, Rules)
        self._bare = bare_table(record.rules, len(record.seats))
        self._scene = Scene(self._bare, cast_of(record, None), ())
        self._title = TitleBar(self._title_words)
        self._graph, self._marks = Sketch(self._paint_graph), Sketch(self._paint_marks)
        self._words, self._hand = Sketch(self._paint_words), HandPanel(self._scene)
        self._log = LogPane()
        self.parts = [self._log, self._title, self._graph, self._marks, self._words, self._hand]
        self._take_seat(self._seats[0])

    def _take_seat(self, seat: int) -> None:
        self._seat, self._review = seat, review_of(self._record, seat)
        self._scene.cast = cast_of(self._record, seat)
        self._answered: set[int] = set()
        self._frames = list(replay(self._record, seat))
        self._turn_to(0)

    @property
    def _moment(self) -> Moment | None:
        return self._review.moments[self._place] if self._review.moments else None

    @property
    def _puzzle(self) -> Moment | None:
        """The ask on show, if it is marked and its answer is still hidden."""
        moment = self._moment
        return (
            moment
            if moment and moment.verdict != "fine" and self._place not in self._answered
            else None
        )

    def _turn_to(self, place: int) -> None:
        self._place = max(min(place, len(self._review.moments) - 1), 0)
        moment = self._moment
        self._scene.view = moment.view if moment else self._bare
        self._tell_story_so_far()
        answered = self._place in self._answered
        self._scene.chosen = (
            None if moment is None else (moment.best if answered else moment.ask).rank
        )

    def _tell_story_so_far(self) -> None:
        """The log as it stood before this ask: it is what a better ask is worked out from."""
        self._log.clear()
        asks = 0
        for event, view in self._frames:
            asks += isinstance(event, Asked) and event.seat == self._seat
            if asks > self._place:
                return
            self._log.write(text.narrate(event, view, self._scene.cast))

    def keys(self) -> list[Key]:
        person = [Key("p", "p", "next person", "review the next person's asks")]
        return [
            Key("left", "←", "", "the ask before"),
            Key("right", "→", "ask", "the next ask"),
            Key(
                "enter", "Enter", "answer" if self._puzzle else "next", "show the answer, or go on"
            ),
            BACK,
            Key("n", "n", "next mark", "the next marked ask"),
            *(person if len(self._seats) > 1 else []),
            in_help_only("click", "2-A", "at a marked ask, try again"),
        ]

    def guide(self) -> tuple[str, list[str]]:
        return "Review", [
            "Each of your asks is judged on what you could have known at the time. A ! marks a "
            "sure hit that you missed, and a ? an ask that was clearly weaker than the best. "
            "A near tie is not marked.",
            "Marks measure skill. Hits got, against hits expected, measure luck.",
        ]

    def press(self, key: str) -> None:
        jumps = {"right": 1, "down": 1, "left": -1, "up": -1, "home": -(10**6), "end": 10**6}
        if key in BACK_KEYS:
            self.host.close(self)
        elif key in ("enter", "space"):
            self._reveal() if self._puzzle else self._move(1)
        elif key in jumps:
            self._move(jumps[key])
        elif key.startswith("@") and key[1:].isdecimal():
            self._turn_to(int(key[1:]))
        elif key in ("n", "tab"):
            self._next_mark()
        elif key == "p" and len(self._seats) > 1:
            self._take_seat(self._seats[(self._seats.index(self._seat) + 1) % len(self._seats)])
        elif read_rank(key):
            self._try_again(key)
        elif key != "1" and not self._log.press(key):
            super().press(key)

    def _move(self, steps: int) -> None:
        before = self._place
        self._turn_to(before + steps)
        if self._place == before:
            self.remark = "That was the last ask." if steps > 0 else "This is the first ask."

    def _next_mark(self) -> None:
        marked = [n for n, moment in enumerate(self._review.moments) if moment.verdict != "fine"]
        if marked:
            self._turn_to(next((place for place in marked if place > self._place), marked[0]))
        else:
            self.remark = "No ask is marked. Well played!"

    def _reveal(self) -> None:
        self._answered.add(self._place)
        self._turn_to(self._place)

    def _try_again(self, key: str) -> None:
        puzzle, rank = self._puzzle, read_rank(key)
        if puzzle is None or rank is None:
            self.remark = "You can try again at a marked ask: n finds one."
        elif reason := text.why_not(puzzle.view, rank):
            self.remark = reason
        elif len(targets := text.targets(puzzle.view)) == 1:
            self._judge(Ask(targets[0], rank))
        else:
            self.host.open(
                RankDialog(self._judge, self._above_hand, puzzle.view, self._scene, rank)
            )

    def _judge(self, ask: Ask | None) -> None:
        self._turn_to(self._place)
        if ask and self._puzzle:
            right, self.remark = self._puzzle.judge(ask)
            if right:
                self._reveal()

    def _above_hand(self, size: Size) -> Region:
        return Region(0, 1, size.width, lay_out(size, 1).hand.y - 1)

    def places(self, size: Size) -> Places:
        above = self._above_hand(size)
        words_height = min(above.height - 1, 9 if is_compact(size) else 5 + above.height // 15)
        graph, rest = above.split_horizontal(above.height - words_height - 1)
        marks, words = rest.split_horizontal(1)
        places: Places = {self._title: Region(0, 0, size.width, 1), self._marks: marks}
        places |= {self._words: words, self._hand: lay_out(size, 1).hand}
        if not is_compact(size):
            graph, places[self._log] = graph.split_vertical(size.width - log_width(size) - 4)
        return places | ({self._graph: graph} if graph.height >= 4 else {})

    def _title_words(self, width: int) -> tuple[str, str, str]:
        total = len(self._review.moments)
        name = self._record.seats[self._seat].name
        title = "Review" + (f" for {name}" if len(self._seats) > 1 else "")
        return title, "", f"Ask {self._place + 1} of {total}" if total else ""

    def _paint_graph(self, canvas: Canvas) -> None:
        canvas.box(canvas.region)
        canvas.text(2, 0, " ▲ ahead ", "mine")
        canvas.text(2, canvas.height - 1, " ▼ behind ", "theirs")
        canvas.right(canvas.width - 2, 0, " The score, ask by ask ", "dim")
        seat = self._seat
        leads = [s[seat] - max(s[:seat] + s[seat + 1 :]) for s in self._review.scores]
        draw_lead(canvas, canvas.region.shrink((1, 2, 1, 2)), leads, max([2, *map(abs, leads)]), 99)

    def _paint_marks(self, canvas: Canvas) -> None:
        """A sign for each ask, which can be clicked."""
        moments = self._review.moments
        room = canvas.width - 8
        if len(moments) + len(LEGEND) < room:
            room = canvas.right(canvas.width - 1, 0, LEGEND, "dim") - 8
        pitch = max(min(room // max(len(moments), 1), 3), 1)
        shown = room // pitch
        first = max(min(self._place - shown // 2, len(moments) - shown), 0)
        canvas.text(1, 0, "Asks", "dim")
        for place, moment in enumerate(moments[first : first + shown], start=first):
            sign = {"missed-sure-hit": "!", "better-ask": "?"}.get(moment.verdict, "·")
            x, here = 6 + (place - first) * pitch, place == self._place
            ink = "on-select bold" if here else "dim" if moment.verdict == "fine" else "gold bold"
            canvas.text(x, 0, sign.center(pitch), ink, "select" if here else "felt")
            canvas.spot(Region(x, 0, pitch, 1), f"@{place}")

    def _paint_words(self, canvas: Canvas) -> None:
        paragraphs = [*self._verdict(), (" ".join(self._review.summary), "dim")]
        rows = [(row, ink) for words, ink in paragraphs for row in wrap(words, canvas.width - 2)]
        for y, (row, ink) in enumerate(rows, start=int(len(rows) < canvas.height)):
            canvas.text(1, y, fit(row, canvas.width - 2), ink)

    def _verdict(self) -> list[tuple[str, str]]:
        moment = self._moment
        if moment is None:
            return [("You made no asks in this game.", "ink bold")]
        asked = (text.recall(moment.ask, moment.hit, self._scene.cast), "ink bold")
        if self._puzzle:
            invitation = self.remark or "Try again: press a rank, or Enter for the answer."
            return [asked, (f"{MARKS[moment.verdict]} {invitation}", "gold bold")]
        return [asked, (self.remark, "gold bold"), (moment.explanation, "ink")]
