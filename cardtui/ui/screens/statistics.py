"""Totals for each person, game and opponent, and a chart of recent form."""

from itertools import accumulate

from textual.geometry import Region, Size

from cardtui.club import reports
from cardtui.club.stats import Stats
from cardtui.core.words import counted
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chart import draw_lead
from cardtui.ui.art.text import fit
from cardtui.ui.page import Places
from cardtui.ui.screens.listing import ListPage
from cardtui.ui.widgets.bars import BACK, Key
from cardtui.ui.widgets.painted import Sketch
from cardtui.ui.widgets.rows import Cell

POINTS = {"won": 1, "drawn": 0, "lost": -1}
FORM_INKS = {"won": "mine bold", "drawn": "ink", "lost": "theirs"}


class StatisticsScreen(ListPage):
    heading = "Statistics"
    widest = 110

    def __init__(self) -> None:
        super().__init__()
        self._stats = Stats(0, [])
        self._columns = Sketch(self._paint_columns)
        self.parts.append(self._columns)

    def enter(self) -> None:
        listing = self.host.sitting.history.listing()
        self._stats = reports.stats_of(listing)
        if listing.problems:
            self.remark = (
                f"Left out: {counted(len(listing.problems), 'damaged file')}; see History."
            )

    def row_count(self) -> int:
        return len(self._stats.rows)

    def cells(self, row: int, width: int) -> list[Cell]:
        stats = self._stats.rows[row]
        who = stats.name + {"regular": "", "assisted": " +help", "stacked": " +stack"}[stats.kind]
        return _cells((who, *reports.stats_row(stats)), width)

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

    def keys(self) -> list[Key]:
        return [Key("down", "↑↓", "pick", "pick a row to chart"), BACK]

    def picture_height(self, size: Size) -> int:
        return (
            (6 if size.height < 22 else min(size.height // 5 * 2 + 1, 18))
            if self._stats.rows
            else 1
        )

    def places(self, size: Size) -> Places:
        places = super().places(size)
        rows = places[self.rows]
        return {
            **places,
            self._columns: Region(rows.x, rows.y - 1, rows.width, bool(self._stats.rows)),
        }

    def paint_picture(self, canvas: Canvas) -> None:
        if not self._stats.rows:
            return
        width = min(canvas.width - 2, self.widest)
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

    def _paint_columns(self, canvas: Canvas) -> None:
        x = 2
        for cell in _cells(("Who", *reports.STATS_COLUMNS), canvas.width):
            canvas.text(x, 0, fit(cell.text, cell.width - 1), "gold")
            x += cell.width


def _cells(texts: tuple[str, ...], width: int) -> list[Cell]:
    """A row's columns: all of them, or in a narrow window the game and its wins and losses."""
    who, game, against, *figures = texts
    sizes = (7, 5, 6, 5, 7, 5, 5)
    numbers = [Cell(text.rjust(size - 1), size) for text, size in zip(figures, sizes, strict=True)]
    if width < 76:
        return [Cell(f"{game} {against}", width - 18, "ink bold"), *numbers[1:4]]
    spare = width - 2 - 12 - sum(sizes)
    return [
        Cell(who, spare // 2 + 1),
        Cell(game, 12, "ink bold"),
        Cell(against, (spare - 1) // 2),
        *numbers,
    ]
