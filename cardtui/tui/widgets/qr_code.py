"""The widget that shows the link for joining a game as a QR code, for a phone to scan."""

from collections.abc import Callable
from typing import NamedTuple

from cardtui.net import qr
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.widgets.canvas_widget import CanvasWidget

# The width, in squares, of the light border round a QR code when the standard border does not fit.
# A code with this narrower border still scans.
NARROW_BORDER = 2


class _Layout(NamedTuple):
    """The size of a QR code's squares and the width of its border."""

    # Whether each square of the QR code takes two whole terminal cells, rather than half a cell.
    is_large: bool
    # The width of the light border round the code, in squares.
    border: int


# The ways of drawing a QR code, best first.
LAYOUTS = (
    _Layout(is_large=True, border=qr.QUIET_ZONE),
    _Layout(is_large=False, border=qr.QUIET_ZONE),
    _Layout(is_large=False, border=NARROW_BORDER),
)
# The ways of drawing a QR code in ASCII mode, best first. Only large squares are possible, because
# half-cell squares need block characters.
ASCII_LAYOUTS = (
    _Layout(is_large=True, border=qr.QUIET_ZONE),
    _Layout(is_large=True, border=NARROW_BORDER),
)


class QrCode(CanvasWidget):
    """A QR code for the link that `get_link` returns, drawn black on white in every theme."""

    def __init__(self, get_link: Callable[[], str]) -> None:
        super().__init__()
        self._get_link = get_link
        self._code_layout = _Layout(is_large=False, border=qr.QUIET_ZONE)

    def fit(self, width: int, height: int) -> None:
        """Resize the QR code to fit in the given cells, or hide the code if it cannot fit whole."""
        layouts = ASCII_LAYOUTS if self.app.palette.ascii_only else LAYOUTS
        for layout in layouts:
            squares = len(qr.qr_matrix(self._get_link(), layout.border))
            code_width = 2 * squares if layout.is_large else squares
            code_height = squares if layout.is_large else (squares + 1) // 2
            if code_width <= width and code_height <= height:
                self._code_layout = layout
                self.display = True
                self.styles.width = code_width
                self.styles.height = code_height
                return
        self.display = False

    def paint(self, canvas: Canvas) -> None:
        link = self._get_link()
        is_large, border = self._code_layout
        square_colours = [
            ["qr-dark" if is_dark else "qr-light" for is_dark in row]
            for row in qr.qr_matrix(link, border)
        ]

        if is_large:
            for y, row in enumerate(square_colours):
                for x, colour in enumerate(row):
                    canvas.text(2 * x, y, "  ", bg=colour)
        elif canvas.palette.colour_count:
            canvas.pixels(0, 0, square_colours)
        else:
            for y, blocks in enumerate(qr.render_half_blocks(link, border)):
                canvas.text(0, y, blocks)
