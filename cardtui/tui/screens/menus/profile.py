"""A person's own page: their ladder, calendar, aquarium, skill, and record against others."""

import calendar
from datetime import date, timedelta

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.app.profile import Page, in_words
from cardtui.app.reports import skill_in_words
from cardtui.core.text import YOU, counted
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.tui.drawing.aquarium import draw_aquarium
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit, wrap
from cardtui.tui.keys import BACK
from cardtui.tui.screens.base import PaintedScreen
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import Regions, Sketch

CALENDAR = 25  # columns
AQUARIUM = 2  # its place among the panels
DAYS = {"won": "★", "drawn": "=", "lost": "✓"}


class PageScreen(PaintedScreen[bool]):
    """A window that is too small for all of its panels shows one at a time."""

    BINDINGS = [
        BACK,
        Binding("enter,space", "zoom", "aquarium", tooltip="the whole aquarium, or back"),
        Binding("left", "month(-1)", "month", key_display="←→", tooltip="another month"),
        Binding("right", "month(1)"),
        Binding("down,tab", "turn(1)", "more", key_display="↑↓", tooltip="what does not fit"),
        Binding("up,shift+tab", "turn(-1)"),
    ]

    def __init__(self) -> None:
        paints = (self._ladder, self._calendar, self._aquarium, self._skill, self._rivals)
        self._title, self._panels = TitleBar(self._title_words), [Sketch(it) for it in paints]
        super().__init__([self._title, *self._panels])
        self._page = Page(self.app.club, self.app.club.person)
        self._streak, self._month = self._page.streak, date.today().replace(day=1)
        self._turns, self._is_zoomed = 0, False

    def guide(self) -> tuple[str, list[str]]:
        return "Your page", [
            "A ★ on the ladder is a game at which you have beaten that animal, one to one and "
            "without help. In the calendar, ★ is a daily deal won and ✓ one played.",
            "Skill comes from the asks in your recent games, and not from how the cards fell. "
            "The command cardtui stats has every figure.",
            *self._page.in_words(),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_more = self._is_small or len(self._page.rivals) > self._panels[-1].size.height - 2 > 0
        return action != "turn" or has_more

    @property
    def _is_small(self) -> bool:
        return self.app.size.width < 78 or self.app.size.height < 24

    def action_zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed

    def action_month(self, step: int) -> None:
        self._month = (self._month + timedelta(31 if step > 0 else -1)).replace(day=1)

    def action_turn(self, step: int) -> None:
        self._turns += step

    def regions(self, size: Size) -> Regions:
        title, body = Region(0, 0, size.width, size.height - 1).split_horizontal(1)
        if self._is_small or self._is_zoomed:
            shown = AQUARIUM if self._is_zoomed else self._turns % len(self._panels)
            return {self._title: title, self._panels[shown]: body}
        side = max(CALENDAR, size.width // 4)
        above, below = body.split_horizontal(body.height // 2)
        tank, rest = below.split_vertical(-side - 9)
        rooms = (*above.split_vertical(-side), tank, *rest.split_horizontal(rest.height // 2))
        return {self._title: title, **dict(zip(self._panels, rooms, strict=True))}

    def _title_words(self, width: int) -> tuple[str, str, str]:
        page = self._page
        left_out = (
            f"{counted(len(page.problems), 'damaged file')} left out" if page.problems else ""
        )
        title = "Your page" if page.person.name == YOU else f"{page.person.name}'s page"
        return title, left_out, counted(page.games, "finished game")

    def _ladder(self, canvas: Canvas) -> None:
        room = _framed(canvas, "Who you have beaten")
        width, rise = room.width // len(LEVELS), min((room.height - 5) // (len(LEVELS) - 1), 2)
        height = room.height - rise * (len(LEVELS) - 1)
        for step, (name, level) in enumerate(LEVELS.items()):
            rung = Region(room.x + step * width, room.bottom - height - step * rise, width, height)
            face, words = rung.split_horizontal(-2)
            stars, went = "★" * len(self._page.beaten_at(name)), self._page.levels[name]
            draw_picture(canvas, face, level.animal, shadow="" if stars else "line")
            canvas.centre(words.y, level.name, "ink bold" if stars else "dim", within=words)
            score = f"{went['won']}-{went['lost']}" if went else ""
            canvas.text(words.x, words.y + 1, "━" * width, "gold" if stars else "line")
            if label := f"{stars} {score}".strip():
                canvas.centre(words.y + 1, f" {label} ", "gold bold", within=words)

    def _calendar(self, canvas: Canvas) -> None:
        room, month = _framed(canvas, "Daily deals"), self._month
        weeks = calendar.Calendar().monthdatescalendar(month.year, month.month)
        pitch, gap = min(room.width // 7, 5), 2 if room.height >= 16 else 1
        left, top = room.x + (room.width - 7 * pitch) // 2, room.y + (room.height - 9 * gap) // 2
        canvas.centre(top, f"◀ {month:%B %Y} ▶", "ink bold")
        for step, half in zip((-1, 1), room.split_vertical(room.width // 2), strict=True):
            canvas.spot(half, f"month({step})")
        for column, letter in enumerate("MTWTFSS"):
            canvas.text(left + column * pitch + 1, top + gap, letter, "dim")
        for row, week in enumerate(weeks, start=2):
            for column, day in enumerate(week):
                if day.month == month.month:
                    self._day(canvas, left + column * pitch, top + row * gap, day)
        canvas.centre(top + 8 * gap, f"Streak: {counted(self._streak, 'day')}", "dim")

    def _day(self, canvas: Canvas, x: int, y: int, day: date) -> None:
        if went := self._page.days.get(day):
            canvas.text(x, y, f" {DAYS[went]} ", "on-select bold", "select")
        else:
            canvas.text(
                x, y, f"{day.day:2}", "ink bold underline" if day == date.today() else "dim"
            )

    def _aquarium(self, canvas: Canvas) -> None:
        room = _framed(canvas, f"Aquarium: {counted(self._page.games, 'creature')}")
        draw_aquarium(canvas, room, self._page.aquarium, is_new=False)
        canvas.spot(canvas.region, "zoom")
        if not self._page.games:
            words = " Each finished game adds one. "
            canvas.centre(room.y + room.height // 3, words, "black", "chip")

    def _skill(self, canvas: Canvas) -> None:
        score = self._page.skill.score
        room = _framed(canvas, "Skill" if score is None else f"Skill: {score}").shrink((0, 1, 0, 1))
        if score is None:
            _write(canvas, room, skill_in_words(score))
            return
        y, filled = room.y + (room.height - 1) // 2, round(room.width * max(score, 0) / 100)
        canvas.text(room.x, y, "█" * filled, "gold")
        canvas.text(room.x + filled, y, "▒" * (room.width - filled), "line")
        canvas.text(room.x, y + 1, "0: guessing", "dim")
        canvas.right(room.right, y + 1, "100: the expert", "dim")

    def _rivals(self, canvas: Canvas) -> None:
        room = _framed(canvas, "Against other people").shrink((0, 1, 0, 1))
        rivals = sorted(self._page.rivals.items(), key=lambda rival: -rival[1].total())
        if not rivals:
            _write(canvas, room, "Play together, and your record against each shows here.")
            return
        first = self._turns % len(rivals) if len(rivals) > room.height else 0
        for y, (name, went) in zip(room.line_range, rivals[first:] + rivals[:first], strict=False):
            end = canvas.right(room.right, y, in_words(went))
            canvas.text(room.x, y, fit(name, end - room.x - 1), "ink bold")
        if len(rivals) > room.height:
            canvas.right(room.right, room.bottom, " more ▼ ", "gold bold")
            canvas.spot(canvas.region, "turn(1)")


def _framed(canvas: Canvas, title: str) -> Region:
    canvas.box(canvas.region)
    canvas.text(2, 0, f" {title} ", "gold bold")
    return canvas.region.shrink((1, 1, 1, 1))


def _write(canvas: Canvas, room: Region, words: str) -> None:
    rows = wrap(words, room.width)
    for y, row in enumerate(rows, start=room.y + max(room.height - len(rows), 0) // 2):
        canvas.centre(y, row, "dim")
