"""Totals for each person, game and opponent, and a chart of recent form."""

from itertools import accumulate

from textual.geometry import Region

from cardtui.club import reports
from cardtui.core.words import counted
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chart import draw_lead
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
        self._stats, problems = reports.stats_of(self.host.club)
        self.rows = Ledger(self._cells)
        if problems:
            self.host.remark = f"Left out: {counted(len(problems), 'damaged file')}; see History."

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

    def _cells(self, place: int) -> dict[str, str]:
        row = self._stats.rows[place]
        cells = dict(zip(reports.STATS_COLUMNS, reports.stats_row(row), strict=True))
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
            "are counted apart. A shared win counts as drawn. A streak is wins in a row."
        ]

    def paint_picture(self, canvas: Canvas) -> None:
        if not self._stats.rows:
            return
        width = min(canvas.width - 2, 110)
        frame = Region((canvas.width - width) // 2, 0, width, canvas.height - 1)
        canvas.box(frame)
        canvas.text(frame.x + 2, 0, " Recent form: wins less losses ", "dim")
        room = frame.shrink((1, 2, 2, 2))
        form = self._stats.rows[self.rows.picked].form[-room.width :]
        leads = list(accumulate(POINTS[went] for went in form))
        pitch = min(room.width // len(form), 4)
        draw_lead(canvas, room, leads, max(2, *map(abs, leads)), widest=pitch)
        for place, went in enumerate(form):
            canvas.text(room.x + place * pitch, room.bottom, went[0].upper(), FORM_INKS[went])
