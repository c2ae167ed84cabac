"""The QR code that a phone's camera reads off the screen."""

from collections.abc import Callable

from cardtui.net import qr
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.widgets.canvas_widget import CanvasWidget

BORDERS = (qr.QUIET_ZONE, 2)  # A narrow one still scans, and may be all that fits.


class QrCode(CanvasWidget):
    """Black on white in every theme. It hides itself where it would not fit whole."""

    def __init__(self, link: Callable[[], str]) -> None:
        super().__init__()
        self._link = link
        self._border, self._is_large = BORDERS[0], False

    def fit(self, width: int, height: int) -> None:
        """A large code has two cells to a square, and so needs no block characters."""
        palette = self.app.palette
        for is_large in (True,) if palette.ascii_only else (True, False):
            for border in BORDERS[:1] if is_large and not palette.ascii_only else BORDERS:
                side = len(qr.qr_matrix(self._link(), border))
                size = (2 * side, side) if is_large else (side, (side + 1) // 2)
                if size[0] <= width and size[1] <= height:
                    self._border, self._is_large, self.display = border, is_large, True
                    self.styles.width, self.styles.height = size
                    return
        self.display = False

    def paint(self, canvas: Canvas) -> None:
        link = self._link()
        fg_colours = [
            ["qr-dark" if it else "qr-light" for it in row]
            for row in qr.qr_matrix(link, self._border)
        ]
        if self._is_large:
            for y, row in enumerate(fg_colours):
                for x, fg in enumerate(row):
                    canvas.text(2 * x, y, "  ", bg=fg)
        elif canvas.palette.colour_count:
            canvas.pixels(0, 0, fg_colours)
        else:
            for y, blocks in enumerate(qr.render_half_blocks(link, self._border)):
                canvas.text(0, y, blocks)
