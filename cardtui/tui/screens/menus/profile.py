"""A person's own page: their ladder, calendar, aquarium, skill, and record against others."""

import calendar
from datetime import date, timedelta

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.app.profile import Profile, describe_outcomes
from cardtui.app.reports import describe_skill
from cardtui.core.text import YOU, pluralise
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.tui.drawing.aquarium import draw_aquarium
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.base import CanvasScreen
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions

CALENDAR = 25  # columns
AQUARIUM = 2  # its place among the panels
DAYS = {"won": "★", "drawn": "=", "lost": "✓"}


class ProfileScreen(CanvasScreen[bool]):
    """A window that is too small for all of its panels shows one at a time."""

    BINDINGS = [
        BACK_KEY,
        Binding("enter,space", "zoom", "aquarium", tooltip="the whole aquarium, or back"),
        Binding("left", "month(-1)", "month", key_display="←→", tooltip="another month"),
        Binding("right", "month(1)"),
        Binding("down,tab", "turn(1)", "more", key_display="↑↓", tooltip="what does not fit"),
        Binding("up,shift+tab", "turn(-1)"),
    ]

    def __init__(self) -> None:
        paints = (self._ladder, self._calendar, self._aquarium, self._skill, self._rivals)
        self._title, self._panels = (
            TitleBar(self._title_words),
            [CallbackWidget(it) for it in paints],
        )
        super().__init__([self._title, *self._panels])
        self._page = Profile(self.app.app_state, self.app.app_state.current_person)
        self._streak, self._month = self._page.streak, date.today().replace(day=1)
        self._turns, self._is_zoomed = 0, False

    def help_text(self) -> tuple[str, list[str]]:
        return "Your page", [
            "A ★ on the ladder is a game at which you have beaten that animal, one to one and "
            "without help. In the calendar, ★ is a daily deal won and ✓ one played.",
            "Skill comes from the asks in your recent games, and not from how the cards fell. "
            "The command cardtui stats has every figure.",
            *self._page.describe(),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_more = (
            self._is_small
            or len(self._page.outcomes_by_opponent) > self._panels[-1].size.height - 2 > 0
        )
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
        areas = (*above.split_vertical(-side), tank, *rest.split_horizontal(rest.height // 2))
        return {self._title: title, **dict(zip(self._panels, areas, strict=True))}

    def _title_words(self, width: int) -> tuple[str, str, str]:
        page = self._page
        left_out = (
            f"{pluralise(len(page.problems), 'damaged file')} left out" if page.problems else ""
        )
        title = "Your page" if page.person.name == YOU else f"{page.person.name}'s page"
        return title, left_out, pluralise(page.game_count, "finished game")

    def _ladder(self, canvas: Canvas) -> None:
        area = _framed(canvas, "Who you have beaten")
        width, rise = area.width // len(LEVELS), min((area.height - 5) // (len(LEVELS) - 1), 2)
        height = area.height - rise * (len(LEVELS) - 1)
        for step, (name, level) in enumerate(LEVELS.items()):
            rung = Region(area.x + step * width, area.bottom - height - step * rise, width, height)
            face, words = rung.split_horizontal(-2)
            stars, went = (
                "★" * len(self._page.games_beaten_at(name)),
                self._page.outcomes_by_level[name],
            )
            draw_picture(canvas, face, level.animal, silhouette="" if stars else "line")
            canvas.centred_text(
                words.y, level.name, "normal bold" if stars else "dim", within=words
            )
            score = f"{went['won']}-{went['lost']}" if went else ""
            canvas.text(words.x, words.y + 1, "━" * width, "gold" if stars else "line")
            if label := f"{stars} {score}".strip():
                canvas.centred_text(words.y + 1, f" {label} ", "gold bold", within=words)

    def _calendar(self, canvas: Canvas) -> None:
        area, month = _framed(canvas, "Daily deals"), self._month
        weeks = calendar.Calendar().monthdatescalendar(month.year, month.month)
        pitch, gap = min(area.width // 7, 5), 2 if area.height >= 16 else 1
        left, top = area.x + (area.width - 7 * pitch) // 2, area.y + (area.height - 9 * gap) // 2
        canvas.centred_text(top, f"◀ {month:%B %Y} ▶", "normal bold")
        for step, half in zip((-1, 1), area.split_vertical(area.width // 2), strict=True):
            canvas.add_click_region(half, f"month({step})")
        for column, letter in enumerate("MTWTFSS"):
            canvas.text(left + column * pitch + 1, top + gap, letter, "dim")
        for row, week in enumerate(weeks, start=2):
            for column, day in enumerate(week):
                if day.month == month.month:
                    self._day(canvas, left + column * pitch, top + row * gap, day)
        canvas.centred_text(top + 8 * gap, f"Streak: {pluralise(self._streak, 'day')}", "dim")

    def _day(self, canvas: Canvas, x: int, y: int, day: date) -> None:
        if went := self._page.daily_outcomes.get(day):
            canvas.text(x, y, f" {DAYS[went]} ", "on-select bold", "select")
        else:
            canvas.text(
                x, y, f"{day.day:2}", "normal bold underline" if day == date.today() else "dim"
            )

    def _aquarium(self, canvas: Canvas) -> None:
        area = _framed(canvas, f"Aquarium: {pluralise(self._page.game_count, 'creature')}")
        draw_aquarium(canvas, area, self._page.aquarium, is_new=False)
        canvas.add_click_region(canvas.region, "zoom")
        if not self._page.game_count:
            words = " Each finished game adds one. "
            canvas.centred_text(area.y + area.height // 3, words, "black", "label")

    def _skill(self, canvas: Canvas) -> None:
        score = self._page.skill.score
        area = _framed(canvas, "Skill" if score is None else f"Skill: {score}").shrink((0, 1, 0, 1))
        if score is None:
            _write(canvas, area, describe_skill(score))
            return
        y, filled = area.y + (area.height - 1) // 2, round(area.width * max(score, 0) / 100)
        canvas.text(area.x, y, "█" * filled, "gold")
        canvas.text(area.x + filled, y, "▒" * (area.width - filled), "line")
        canvas.text(area.x, y + 1, "0: guessing", "dim")
        canvas.right_aligned_text(area.right, y + 1, "100: the expert", "dim")

    def _rivals(self, canvas: Canvas) -> None:
        area = _framed(canvas, "Against other people").shrink((0, 1, 0, 1))
        rivals = sorted(
            self._page.outcomes_by_opponent.items(), key=lambda rival: -rival[1].total()
        )
        if not rivals:
            _write(canvas, area, "Play together, and your record against each shows here.")
            return
        first = self._turns % len(rivals) if len(rivals) > area.height else 0
        for y, (name, went) in zip(area.line_range, rivals[first:] + rivals[:first], strict=False):
            end = canvas.right_aligned_text(area.right, y, describe_outcomes(went))
            canvas.text(area.x, y, fit_text(name, end - area.x - 1), "normal bold")
        if len(rivals) > area.height:
            canvas.right_aligned_text(area.right, area.bottom, " more ▼ ", "gold bold")
            canvas.add_click_region(canvas.region, "turn(1)")


def _framed(canvas: Canvas, title: str) -> Region:
    canvas.box(canvas.region)
    canvas.text(2, 0, f" {title} ", "gold bold")
    return canvas.region.shrink((1, 1, 1, 1))


def _write(canvas: Canvas, area: Region, words: str) -> None:
    rows = wrap_text(words, area.width)
    for y, row in enumerate(rows, start=area.y + max(area.height - len(rows), 0) // 2):
        canvas.centred_text(y, row, "dim")
