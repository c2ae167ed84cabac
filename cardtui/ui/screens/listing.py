"""The frame of the pages that are a title over a list."""

from textual.geometry import Region, Size

from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import wrap
from cardtui.ui.page import Page, Places
from cardtui.ui.widgets.bars import TitleBar
from cardtui.ui.widgets.painted import Sketch
from cardtui.ui.widgets.rows import Cell, Rows

BACK_KEYS = ("m", "escape", "backspace")


class ListPage(Page):
    """A title, a picture, rows to pick from, and a few lines about the picked row."""

    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self.row_count, self.cells)
        self._title = TitleBar(lambda width: (self.heading, "", self.corner()))
        self._picture = Sketch(self.paint_picture)
        self._caption = Sketch(self._paint_caption)
        self.parts = [self._title, self._picture, self.rows, self._caption]

    @property
    def widest(self) -> int:
        return 78

    def row_count(self) -> int:
        raise NotImplementedError

    def cells(self, row: int, width: int) -> list[Cell]:
        raise NotImplementedError

    def caption(self) -> str:
        return ""

    def corner(self) -> str:
        return ""

    def picture_height(self, size: Size) -> int:
        return int(size.height > 18)

    def paint_picture(self, canvas: Canvas) -> None:
        """What goes above the rows, if anything does."""

    def places(self, size: Size) -> Places:
        width = min(size.width - (2 if size.width > 50 else 0), self.widest)
        page = Region((size.width - width) // 2, 1, width, size.height - 2)
        picture, rest = page.split_horizontal(self.picture_height(size))
        caption_height = 3 if size.width < 80 or size.height > 24 else 2
        room, count = rest.height - caption_height, self.row_count()
        rows, rest = rest.split_horizontal(2 * count if 2 * count <= room else min(count + 1, room))
        return {
            self._title: Region(0, 0, size.width, 1),
            self._picture: Region(0, picture.y, size.width, picture.height),
            self.rows: rows,
            self._caption: rest,
        }

    def press(self, key: str) -> None:
        if key in BACK_KEYS:
            self.host.close(self)
        elif not self.rows.press(key):
            super().press(key)

    def _paint_caption(self, canvas: Canvas) -> None:
        text, ink = (self.remark, "gold bold") if self.remark else (self.caption(), "dim")
        for y, row in enumerate(wrap(text, canvas.width - 3)):
            canvas.text(2, y, row, ink)
