"""A grid of cells to draw on.

Cards overlap, and a hand of 32 must repaint in a few milliseconds, so a panel is one widget that
draws into a grid and not a widget a card. Colours are named by part; see `look`.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from cardtui.core.cards import Suit
from cardtui.tui.drawing.palette import Look, style_of
from cardtui.tui.drawing.text import cells, fit, padded, width_of

CLEAR = ""  # a paper that lets whatever is beneath show through
CARD_IN_TEXT = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")
SUIT_BY_SYMBOL = {suit.symbol: suit for suit in Suit}

Pixels = Sequence[Sequence[str]]
Row = tuple[list[str], list[str], list[str]]


class Canvas:
    """Whatever falls outside the grid is dropped.

    `spots` are the places that take a click, and `names` those that no moving card should cover.
    """

    def __init__(self, width: int, height: int, look: Look, paper: str = CLEAR) -> None:
        self.width, self.height, self.look = width, height, look
        self.rows: list[Row] = [
            ([" "] * width, ["ink"] * width, [paper] * width) for _ in range(height)
        ]
        self.spots: list[tuple[Region, str]] = []
        self.names: list[Region] = []
        self._has_wide = False

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def text(self, x: int, y: int, text: str, ink: str = "ink", paper: str = CLEAR) -> int:
        """Write on one row, and return the column after it."""
        written = cells(text)
        self._has_wide = self._has_wide or "" in written
        start, end = max(x, 0), min(x + len(written), self.width)
        if 0 <= y < self.height and start < end:
            characters, inks, papers = self.rows[y]
            characters[start:end] = written[start - x : end - x]
            inks[start:end] = [ink] * (end - start)
            if paper:
                papers[start:end] = [paper] * (end - start)
        return x + len(written)

    def name(self, x: int, y: int, text: str, ink: str) -> int:
        end = self.text(x, y, text, ink)
        self.names.append(Region(x, y, end - x, 1))
        return end

    def centre(
        self, y: int, text: str, ink: str = "ink", paper: str = CLEAR, within: Region | None = None
    ) -> None:
        left, _, width, _ = within or self.region
        text = fit(text, width)
        self.text(left + (width - width_of(text)) // 2, y, text, ink, paper)

    def right(self, end: int, y: int, text: str, ink: str = "ink") -> int:
        """Write so as to stop before column `end`, and return the column where it starts."""
        self.text(end - width_of(text), y, text, ink)
        return end - width_of(text)

    def prose(self, x: int, y: int, text: str, ink: str = "ink") -> None:
        """Write a sentence, with each card in it on a scrap of card."""
        for index, piece in enumerate(CARD_IN_TEXT.split(text)):
            if index % 2:
                x = self.text(x, y, piece, self.look.suit_ink(SUIT_BY_SYMBOL[piece[-1]]), "chip")
            else:
                x = self.text(x, y, piece, ink)

    def fill(self, region: Region, paper: str) -> None:
        for y in region.line_range:
            self.text(region.x, y, " " * region.width, paper=paper)

    def box(self, region: Region, ink: str = "line", heavy: bool = False) -> None:
        across, down, corners = ("━", "┃", "┏┓┗┛") if heavy else ("─", "│", "╭╮╰╯")
        x, y, width, height = region
        self.text(x, y, corners[0] + across * (width - 2) + corners[1], ink)
        self.text(x, y + height - 1, corners[2] + across * (width - 2) + corners[3], ink)
        for row in range(y + 1, y + height - 1):
            self.text(x, row, down, ink)
            self.text(x + width - 1, row, down, ink)

    def pixels(self, x: int, y: int, picture: Pixels) -> None:
        """Draw with half blocks, which make two square pixels of each cell."""
        for row in range(0, len(picture), 2):
            upper = picture[row]
            lower = picture[row + 1] if row + 1 < len(picture) else [CLEAR] * len(upper)
            column = x
            for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
                length = len(list(run))
                if top and top == bottom:
                    self.text(column, y + row // 2, " " * length, paper=top)
                elif top:
                    self.text(column, y + row // 2, "▀" * length, top, bottom)
                elif bottom:
                    self.text(column, y + row // 2, "▄" * length, bottom)
                column += length

    def centre_pixels(self, room: Region, picture: Pixels) -> None:
        top = room.y + (room.height - (len(picture) + 1) // 2) // 2
        self.pixels(room.x + (room.width - len(picture[0])) // 2, top, picture)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        start, end = max(x, 0), min(x + picture.width, self.width)
        if start >= end:
            return
        cut = slice(start - x, end - x)
        self._has_wide = self._has_wide or picture._has_wide
        for row, (characters, inks, papers) in enumerate(picture.rows, start=y):
            if 0 <= row < self.height:
                mine = self.rows[row]
                mine[0][start:end] = characters[cut]
                mine[1][start:end] = inks[cut]
                laid = papers[cut]
                if CLEAR in laid:
                    laid = [new or old for new, old in zip(laid, mine[2][start:end], strict=True)]
                mine[2][start:end] = laid

    def spot(self, region: Region, action: str) -> None:
        """Make a click in this region run an action of the screen, as a key binding would."""
        self.spots.append((region, action))

    def spot_at(self, x: int, y: int) -> str:
        return next((action for area, action in reversed(self.spots) if area.contains(x, y)), "")

    def strip(self, y: int) -> Strip:
        characters, inks, papers = self.rows[y]
        if self._has_wide:
            characters = _without_half_characters(characters)
        segments, x = [], 0
        for (ink, paper), run in groupby(zip(inks, papers, strict=True)):
            end = x + len(list(run))
            text = "".join(characters[x:end])
            style = style_of(self.look, ink, paper)
            segments.append(Segment(padded(text) if self._has_wide else text, style))
            x = end
        return Strip(segments, self.width)


def _without_half_characters(row: list[str]) -> list[str]:
    """Blank what is left of a wide character that was cut off or half drawn over."""
    mended: list[str] = []
    while (x := len(mended)) < len(row):
        whole = cells(row[x]) or [" "]
        mended += whole if row[x : x + len(whole)] == whole else [" "]
    return mended
