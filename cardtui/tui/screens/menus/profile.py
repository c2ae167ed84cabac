"""The profile screen, called "Your page" on screen, which shows a person's results as pictures."""

import calendar
from datetime import date, timedelta

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.timer import Timer

from cardtui.app.profile import OUTCOMES, OutcomeCounts, Profile, describe_outcomes
from cardtui.app.reports import describe_skill
from cardtui.core.text import YOU, pluralise
from cardtui.games.base.levels import CHARACTERS
from cardtui.tui.drawing.aquarium import draw_aquarium
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import first_that_fits, fit_text, wrap_text
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.base import PanelScreen
from cardtui.tui.widgets.bars import TitleBar
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions

# In a window narrower or shorter than this size, the profile shows one panel at a time.
MIN_SIZE_FOR_ALL_PANELS = Size(78, 24)
MIN_CALENDAR_WIDTH = 25
# The calendar's lines are the month, the weekdays' initials, up to six weeks, and the streak.
CALENDAR_LINE_COUNT = 9
# The symbol, and its fg and bg colours, that the calendar shows for each outcome of a daily deal.
# Only a win is gold.
MARK_BY_OUTCOME = {
    "won": ("★", "on-select bold", "select"),
    "drawn": ("=", "normal bold", "panel"),
    "lost": ("x", "normal", "panel"),
}
CALENDAR_LEGEND = "★ won  = drew  x lost"
LADDER_LEGEND = "Games won-drawn-lost"
# The width of each column of figures in the results against other people.
OUTCOME_COLUMN_WIDTHS = {"won": 4, "drawn": 6, "lost": 5}
SWIM_STEP_SECONDS = 0.25  # The time between one picture of the aquarium and the next.


class ProfileScreen(PanelScreen[bool]):
    """Five panels about the current person's finished games.

    The panels show the computer levels beaten (the ladder), a calendar of daily deals, an aquarium
    with a creature for each game, a skill score, and results against other people. A window that
    is too small for all the panels shows one at a time.
    """

    BINDINGS = [
        BACK_KEY,
        Binding("down,tab", "show_more(1)", "more", key_display="↑↓", tooltip="show the rest"),
        Binding("up,shift+tab", "show_more(-1)"),
        Binding("enter,space", "zoom_in", "big aquarium", tooltip="enlarge the aquarium"),
        Binding("enter,space", "zoom_out", "whole page", tooltip="go back to the whole page"),
        Binding("left", "change_month(-1)", "month", key_display="←→", tooltip="change the month"),
        Binding("right", "change_month(1)"),
    ]

    def __init__(self) -> None:
        self._title_bar = TitleBar(self._title_texts)
        self._ladder_panel = CallbackWidget(self._paint_ladder)
        self._calendar_panel = CallbackWidget(self._paint_calendar)
        self._aquarium_panel = CallbackWidget(self._paint_aquarium)
        self._skill_panel = CallbackWidget(self._paint_skill)
        self._opponents_panel = CallbackWidget(self._paint_opponents)
        self._panels = [
            self._ladder_panel,
            self._calendar_panel,
            self._aquarium_panel,
            self._skill_panel,
            self._opponents_panel,
        ]
        super().__init__([self._title_bar, *self._panels])

        self._profile = Profile(self.app.app_state, self.app.app_state.current_person)
        self._streak = self._profile.daily_streak
        self._month = date.today().replace(day=1)  # The first day of the calendar's month.
        # The number of Down presses minus Up presses. In a small window, this chooses which panel
        # of the profile to show. It also scrolls a long list of opponents.
        self._scroll_steps = 0
        self._is_aquarium_zoomed = False
        self._seconds_swum = 0.0
        self._swim_timer: Timer | None = None  # None while the aquarium is still.

    def help_text(self) -> tuple[str, list[str]]:
        """Return help on the profile's symbols, followed by the whole profile in words."""
        return "Your page", [
            "Each animal is a computer opponent. It gets a ★ for each kind of Go Fish in which you "
            "have beaten it, one against one and unassisted.",
            "In the calendar, ★ is a daily deal that you won, = is a draw, and x is a loss.",
            "Skill measures how well you chose your asks in recent games, whatever cards you got. "
            "For more figures, quit and run: cardtui stats",
            *self._profile.describe(),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the keys that change something in the panels that are on screen."""
        if action == "zoom_in":
            is_aquarium_alone = self._visible_panels == [self._aquarium_panel]
            return not is_aquarium_alone
        if action == "zoom_out":
            return self._is_aquarium_zoomed
        if action == "change_month":
            return self._calendar_panel in self._visible_panels
        if action == "show_more":
            return self._has_more_to_show
        return True

    @property
    def _visible_panels(self) -> list[CallbackWidget]:
        regions = self.regions(self.app.size)
        return [panel for panel in self._panels if panel in regions]

    @property
    def _has_more_to_show(self) -> bool:
        """Whether a panel, or part of the list of opponents, does not fit in the window."""
        if self._is_aquarium_zoomed:
            return False
        if self._is_window_small:
            return True
        border_and_heading_rows = 3
        panel_height = self.regions(self.app.size)[self._opponents_panel].height
        return len(self._profile.outcomes_by_opponent) > panel_height - border_and_heading_rows

    @property
    def _is_window_small(self) -> bool:
        width, height = self.app.size
        return width < MIN_SIZE_FOR_ALL_PANELS.width or height < MIN_SIZE_FOR_ALL_PANELS.height

    def redraw(self) -> None:
        """Repaint the panels, and start or stop the aquarium's creatures."""
        super().redraw()
        self._update_swim_timer()

    def on_screen_resume(self) -> None:  # type: ignore[override]
        """Let the creatures swim when the page opens, or is no longer covered by its help."""
        self._update_swim_timer()

    def _update_swim_timer(self) -> None:
        """Run the aquarium's timer only while there are creatures in view that may move."""
        should_swim = (
            self.is_mounted
            and self.is_active
            and self._aquarium_panel in self._visible_panels
            and bool(self._profile.aquarium)
            and self.app.settings.speed != "instant"
        )
        if should_swim and not self._swim_timer:
            self._swim_timer = self.set_interval(SWIM_STEP_SECONDS, self._swim)
        elif self._swim_timer and not should_swim:
            self._swim_timer.stop()
            self._swim_timer = None

    def _swim(self) -> None:
        """Move the creatures on by one step, and repaint only the aquarium."""
        self._seconds_swum += SWIM_STEP_SECONDS
        self._aquarium_panel.repaint()

    def action_zoom_in(self) -> None:
        """Enlarge the aquarium to fill the window."""
        self._is_aquarium_zoomed = True

    def action_zoom_out(self) -> None:
        """Go back from the enlarged aquarium to the usual layout."""
        self._is_aquarium_zoomed = False

    def action_change_month(self, step: int) -> None:
        """Show the next (1) or previous (-1) month in the calendar of daily deals."""
        day_in_new_month = self._month + timedelta(days=31 if step > 0 else -1)
        self._month = day_in_new_month.replace(day=1)

    def action_show_more(self, step: int) -> None:
        """Show the next (1) or previous (-1) panel in a small window, or scroll the opponents."""
        self._scroll_steps += step

    def regions(self, size: Size) -> Regions:
        """Lay out the profile's five panels, or just one in a small window or when zoomed in."""
        title, body = Region(0, 0, size.width, size.height - 1).split_horizontal(1)
        if self._is_aquarium_zoomed:
            return {self._title_bar: title, self._aquarium_panel: body}
        if self._is_window_small:
            panel = self._panels[self._scroll_steps % len(self._panels)]
            return {self._title_bar: title, panel: body}

        calendar_width = max(MIN_CALENDAR_WIDTH, size.width // 4)
        skill_width = calendar_width + 9
        top_half, bottom_half = body.split_horizontal(body.height // 2)
        ladder_area, calendar_area = top_half.split_vertical(-calendar_width)
        aquarium_area, bottom_right = bottom_half.split_vertical(-skill_width)
        skill_area, opponents_area = bottom_right.split_horizontal(bottom_right.height // 2)
        return {
            self._title_bar: title,
            self._ladder_panel: ladder_area,
            self._calendar_panel: calendar_area,
            self._aquarium_panel: aquarium_area,
            self._skill_panel: skill_area,
            self._opponents_panel: opponents_area,
        }

    def _title_texts(self, width: int) -> tuple[str, str, str]:
        """Return the title bar's texts: a title, a count of damaged files, and a game count."""
        profile = self._profile
        title = "Your page" if profile.person.name == YOU else f"{profile.person.name}'s page"
        detail = ""
        if profile.problems:
            detail = f"{pluralise(len(profile.problems), 'damaged file')} skipped"
        return title, detail, pluralise(profile.game_count, "finished game")

    def _paint_ladder(self, canvas: Canvas) -> None:
        """Draw the computer levels as a staircase of animals, rising from easiest to hardest."""
        area = _draw_panel_border(canvas, "Against the computer")
        canvas.right_aligned_text(area.right - 1, area.bottom, f" {LADDER_LEGEND} ", "dim")
        rise_count = len(CHARACTERS) - 1
        rows_per_rise = min((area.height - 5) // rise_count, 2)
        width = area.width // len(CHARACTERS)
        height = area.height - rows_per_rise * rise_count

        for index, level_name in enumerate(CHARACTERS):
            x = area.x + index * width
            y = area.bottom - height - index * rows_per_rise
            self._paint_level(canvas, Region(x, y, width, height), level_name)

    def _paint_level(self, canvas: Canvas, area: Region, level_name: str) -> None:
        """Draw one computer level's animal and name, and the person's results against it.

        A star is drawn for each variant in which the person has beaten that level. If they have
        never beaten the level, its animal is drawn as a silhouette.
        """
        character = CHARACTERS[level_name]
        stars = "★" * len(self._profile.variants_beaten_at(level_name))
        outcomes = self._profile.outcomes_by_level[level_name]
        face_area, text_area = area.split_horizontal(-2)

        draw_picture(canvas, face_area, character.animal, silhouette="" if stars else "line")
        name_fg = "normal bold" if stars else "dim"
        name = first_that_fits(
            area.width, f"{character.name} {stars}".strip(), character.name + stars, character.name
        )
        canvas.centred_text(text_area.y, name, name_fg, within=text_area)

        score_y = text_area.y + 1
        canvas.text(text_area.x, score_y, "━" * area.width, "gold" if stars else "line")
        if outcomes:
            figures = "-".join(str(outcomes[outcome]) for outcome in OUTCOMES)
            score = first_that_fits(
                area.width, f" {describe_outcomes(outcomes)} ", f" {figures} ", figures
            )
            canvas.centred_text(score_y, score, "gold bold", within=text_area)

    def _paint_calendar(self, canvas: Canvas) -> None:
        """Draw one month's calendar of daily deals, with the current streak and a legend below."""
        area = _draw_panel_border(canvas, "Daily deals")
        canvas.centred_text(area.bottom, f" {CALENDAR_LEGEND} ")
        month = self._month
        day_width = min(area.width // 7, 5)
        line_height = 2 if area.height >= 16 else 1
        left = area.x + (area.width - 7 * day_width) // 2
        top = area.y + (area.height - CALENDAR_LINE_COUNT * line_height) // 2

        canvas.centred_text(top, f"◀ {month:%B %Y} ▶", "normal bold")
        left_half, right_half = area.split_vertical(area.width // 2)
        canvas.add_click_region(left_half, "change_month(-1)")
        canvas.add_click_region(right_half, "change_month(1)")

        for column, initial in enumerate("MTWTFSS"):
            canvas.text(left + column * day_width + 1, top + line_height, initial, "dim")

        weeks = calendar.Calendar().monthdatescalendar(month.year, month.month)
        for line, week in enumerate(weeks, start=2):
            y = top + line * line_height
            for column, day in enumerate(week):
                if day.month == month.month:
                    self._paint_day(canvas, left + column * day_width, y, day)

        streak_y = top + (CALENDAR_LINE_COUNT - 1) * line_height
        canvas.centred_text(streak_y, f"Streak: {pluralise(self._streak, 'day')}", "dim")

    def _paint_day(self, canvas: Canvas, x: int, y: int, day: date) -> None:
        """Draw a day in the calendar: the outcome of its daily deal if played, or else its date."""
        if outcome := self._profile.daily_outcomes.get(day):
            symbol, fg, bg = MARK_BY_OUTCOME[outcome]
            canvas.text(x, y, f" {symbol} ", fg, bg)
        else:
            fg = "normal bold underline" if day == date.today() else "dim"
            canvas.text(x, y, f"{day.day:2}", fg)

    def _paint_aquarium(self, canvas: Canvas) -> None:
        """Draw the aquarium, a reward picture with one sea creature for each finished game."""
        creature_count = self._profile.game_count
        area = _draw_panel_border(canvas, f"Aquarium: {pluralise(creature_count, 'creature')}")
        draw_aquarium(
            canvas, area, self._profile.aquarium, is_new=False, seconds=self._seconds_swum
        )
        canvas.add_click_region(
            canvas.region, "zoom_out" if self._is_aquarium_zoomed else "zoom_in"
        )
        if not creature_count:
            hint = " Finish a game to get a creature. "
            canvas.centred_text(area.y + area.height // 3, hint, "black", "label")

    def _paint_skill(self, canvas: Canvas) -> None:
        """Draw the person's skill score as a bar from 0 to 100, or say why there is no score."""
        score = self._profile.skill.score
        title = "Skill" if score is None else f"Skill: {score}"
        area = _draw_panel_border(canvas, title).shrink((0, 1, 0, 1))
        if score is None:
            _draw_placeholder(canvas, area, describe_skill(score))
            return

        y = area.y + (area.height - 1) // 2
        filled_width = round(area.width * max(score, 0) / 100)
        canvas.text(area.x, y, "█" * filled_width, "gold")
        canvas.text(area.x + filled_width, y, "▒" * (area.width - filled_width), "line")
        canvas.text(area.x, y + 1, "0: guessing", "dim")
        canvas.right_aligned_text(area.right, y + 1, "100: the expert", "dim")

    def _paint_opponents(self, canvas: Canvas) -> None:
        """Draw a table of the person's results against each other person, most played first."""
        area = _draw_panel_border(canvas, "Against other people").shrink((0, 1, 0, 1))
        outcomes_by_name = self._profile.outcomes_by_opponent
        names = sorted(outcomes_by_name, key=lambda name: -outcomes_by_name[name].total())
        if not names:
            hint = "Play with another person to see your results here."
            _draw_placeholder(canvas, area, hint)
            return

        heading, rows = area.split_horizontal(1)
        titles = "".join(outcome.rjust(OUTCOME_COLUMN_WIDTHS[outcome]) for outcome in OUTCOMES)
        canvas.right_aligned_text(area.right, heading.y, titles, "dim")

        is_scrollable = len(names) > rows.height
        if is_scrollable:
            first_index = self._scroll_steps % len(names)
            names = names[first_index:] + names[:first_index]

        for y, name in zip(rows.line_range, names, strict=False):
            results = _outcome_columns(outcomes_by_name[name])
            results_left = canvas.right_aligned_text(area.right, y, results)
            canvas.text(area.x, y, fit_text(name, results_left - area.x - 1), "normal bold")

        if is_scrollable:
            canvas.right_aligned_text(area.right, area.bottom, " more ▼ ", "gold bold")
            canvas.add_click_region(canvas.region, "show_more(1)")


def _outcome_columns(outcomes: OutcomeCounts) -> str:
    """Return the numbers of wins, draws and losses, spaced to line up under their headings."""
    return "".join(
        f" {outcomes[outcome]}".rjust(OUTCOME_COLUMN_WIDTHS[outcome]) for outcome in OUTCOMES
    )


def _draw_panel_border(canvas: Canvas, title: str) -> Region:
    """Draw a border with a title round the whole canvas, and return the area inside the border."""
    canvas.box(canvas.region)
    canvas.text(2, 0, f" {title} ", "gold bold")
    return canvas.region.shrink((1, 1, 1, 1))


def _draw_placeholder(canvas: Canvas, area: Region, text: str) -> None:
    """Draw dim text, wrapped and centred, in a panel that has no results to show yet."""
    rows = wrap_text(text, area.width)
    top = area.y + max(area.height - len(rows), 0) // 2
    for y, row in enumerate(rows, start=top):
        canvas.centred_text(y, row, "dim")
