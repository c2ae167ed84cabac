"""Totals for each person, game and opponent, and charts of skill and recent form."""

from itertools import accumulate

from textual.geometry import Region

from cardtui.club import reports
from cardtui.club.skill import Skill
from cardtui.club.stats import Row
from cardtui.core.words import counted
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chart import SCALE_WIDTH, draw_lead, draw_shares
from cardtui.ui.art.text import fit
from cardtui.ui.kit.keys import BACK
from cardtui.ui.menus.lists import Column, Ledger
from cardtui.ui.menus.screen import ListScreen

FIGURES = [
    Column(title, max(len(title), 4) + 1, is_figure=True) for title in reports.STATS_COLUMNS[2:]
]
MARKS = {"regular": "", "assisted": " +help", "stacked": " +stack"}
POINTS = {"won": 1, "drawn": 0, "lost": -1}
FORM_INKS = {"won": "mine bold", "drawn": "ink", "lost": "theirs"}


class StatisticsScreen(ListScreen):
    BINDINGS = [BACK]

    heading = "Statistics"
    rows: Ledger

    def __init__(self) -> None:
        super().__init__()
        self._stats, self._skills, problems = reports.stats_of(self.app.club)
        self.rows = Ledger(self._cells)
        if problems:
            self.app.remark = f"Left out: {counted(len(problems), 'damaged file')}; see History."

    def fill(self) -> None:
        """A narrow window has room for only the game and its wins and losses."""
        width = min(self.app.size.width, 112) - 3
        figures = FIGURES if width >= 75 else FIGURES[1:4]
        spare = width - 12 - sum(column.width for column in figures)
        who = [Column("Who", spare // 2 + 1)] if width >= 75 else []
        against = Column("Against", spare - sum(column.width for column in who))
        self.rows.show(
            [*who, Column("Game", 12, "ink bold"), against, *figures], len(self._stats.rows)
        )

    def _cells(self, index: int) -> dict[str, str]:
        row = self._stats.rows[index]
        cells = dict(zip(reports.STATS_COLUMNS, reports.stats_row(row), strict=True))
        if self.app.size.width < 78:  # There is no column for who.
            cells["Against"] = f"{MARKS[row.kind]} {cells['Against']}".strip()
        return {"Who": row.name + MARKS[row.kind], **cells}

    def caption(self) -> str:
        if not self._stats.rows:
            return "Finish a game, and it will be counted here."
        row = self._stats.rows[self.rows.picked]
        hits = "" if row.hit_share is None else f" {row.hit_share:.0%} of asks hit."
        streak = f"Best streak {row.best_streak}."
        who = f"{reports.stats_group(row)}, against {row.opponent}."
        return f"{who} {streak}{hits} {reports.stats_records(row)}"

    def corner(self) -> str:
        return counted(self._stats.games, "finished game")

    def guide(self) -> tuple[str, list[str]]:
        return self.heading, [
            "Games with a hint, notes, undo or a repeated deal (+help) and stacked deals (+stack) "
            "are counted apart. A shared win counts as drawn. A streak is wins in a row.",
            "A good ask is one that the review would not mark, whether or not it hit. So that "
            "chart shows skill, where wins show luck too. Games with help are left out of it.",
        ]

    def paint_picture(self, canvas: Canvas) -> None:
        if not self._stats.rows:
            return
        row = self._stats.rows[self.rows.picked]
        skill = self._skills.get(row.name) if GAMES[row.game].family.coach else None
        width = min(canvas.width - 2, 110)
        form = Region((canvas.width - width) // 2, 0, width, canvas.height - 1)
        if skill:
            _paint_ladder(canvas, form.x + 1, skill, row.game)
            asks, form = form.split_vertical(width // 2 if width >= 60 else width)
            _paint_good_asks(canvas, asks, skill)
        if form:
            _paint_form(canvas, form, row)


def _framed(canvas: Canvas, frame: Region, title: str) -> Region:
    """The room for a chart, above a row for its labels."""
    canvas.box(frame)
    canvas.text(frame.x + 2, 0, f" {fit(title, frame.width - 6)} ", "dim")
    return frame.shrink((1, 1, 2, 1))


def _paint_good_asks(canvas: Canvas, frame: Region, skill: Skill) -> None:
    room, shares = _framed(canvas, frame, f"Skill: good asks by {skill.name}"), skill.good_asks
    draw_shares(canvas, room, shares, widest=4)
    latest = f"Latest of {counted(len(shares), 'game')}: {shares[-1]:.0%}" if shares else ""
    canvas.text(room.x + SCALE_WIDTH + 1, room.bottom, latest, "dim")


def _paint_form(canvas: Canvas, frame: Region, row: Row) -> None:
    room = _framed(canvas, frame, "Form: wins less losses")
    form = row.form[-max((room.width - SCALE_WIDTH) // 2, 1) :]
    leads = list(accumulate(POINTS[went] for went in form))
    picks = draw_lead(canvas, room, leads, widest=4, is_spaced=True)
    for index, went in enumerate(form):
        if columns := [x for x, pick in picks.items() if pick == index]:
            canvas.text(columns[len(columns) // 2], room.bottom, went[0].upper(), FORM_INKS[went])


def _paint_ladder(canvas: Canvas, x: int, skill: Skill, game: str) -> None:
    y, beaten = canvas.height - 1, skill.beaten.get(game, [])
    if canvas.width < 76:
        canvas.text(x, y, fit(f"Beaten: {', '.join(beaten) or 'none yet'}", canvas.width - x))
        return
    x = canvas.text(x, y, f"Beaten at {game}:")
    for level in LEVELS:
        mark, ink = ("✓", "gold bold") if level in beaten else ("·", "dim")
        x = canvas.text(x + 2, y, f"{mark} {level}", ink)
