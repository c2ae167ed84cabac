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
from cardtui.tui.drawing.palette import Palette, rich_style
from cardtui.tui.drawing.text import fit_text, pad_wide_words, split_cells, text_width

TRANSPARENT_COLOUR = ""  # a paper that lets whatever is beneath show through
CARD_IN_TEXT = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")
SUIT_BY_SYMBOL = {suit.symbol: suit for suit in Suit}

Pixels = Sequence[Sequence[str]]
Row = tuple[list[str], list[str], list[str]]


class Canvas:
    """Whatever falls outside the grid is dropped.

    `click_regions` are the places that take a click, and `name_regions` those that no moving
    card should cover.
    """

    def __init__(
        self, width: int, height: int, palette: Palette, bg: str = TRANSPARENT_COLOUR
    ) -> None:
        self.width, self.height, self.palette = width, height, palette
        self.rows: list[Row] = [
            ([" "] * width, ["normal"] * width, [bg] * width) for _ in range(height)
        ]
        self.click_regions: list[tuple[Region, str]] = []
        self.name_regions: list[Region] = []
        self._has_wide = False

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def text(
        self, x: int, y: int, text: str, fg: str = "normal", bg: str = TRANSPARENT_COLOUR
    ) -> int:
        """Write on one row, and return the column after it."""
        written = split_cells(text)
        self._has_wide = self._has_wide or "" in written
        start, end = max(x, 0), min(x + len(written), self.width)
        if 0 <= y < self.height and start < end:
            characters, fg_colours, bg_colours = self.rows[y]
            characters[start:end] = written[start - x : end - x]
            fg_colours[start:end] = [fg] * (end - start)
            if bg:
                bg_colours[start:end] = [bg] * (end - start)
        return x + len(written)

    def player_name(self, x: int, y: int, text: str, fg: str) -> int:
        end = self.text(x, y, text, fg)
        self.name_regions.append(Region(x, y, end - x, 1))
        return end

    def centred_text(
        self,
        y: int,
        text: str,
        fg: str = "normal",
        bg: str = TRANSPARENT_COLOUR,
        within: Region | None = None,
    ) -> None:
        left, _, width, _ = within or self.region
        text = fit_text(text, width)
        self.text(left + (width - text_width(text)) // 2, y, text, fg, bg)

    def right_aligned_text(self, end: int, y: int, text: str, fg: str = "normal") -> int:
        """Write so as to stop before column `end`, and return the column where it starts."""
        self.text(end - text_width(text), y, text, fg)
        return end - text_width(text)

    def text_with_cards(self, x: int, y: int, text: str, fg: str = "normal") -> None:
        """Write a sentence, with each card in it on a scrap of card."""
        for index, piece in enumerate(CARD_IN_TEXT.split(text)):
            if index % 2:
                x = self.text(
                    x, y, piece, self.palette.suit_colour(SUIT_BY_SYMBOL[piece[-1]]), "label"
                )
            else:
                x = self.text(x, y, piece, fg)

    def fill(self, region: Region, bg: str) -> None:
        for y in region.line_range:
            self.text(region.x, y, " " * region.width, bg=bg)

    def box(self, region: Region, fg: str = "line", heavy: bool = False) -> None:
        across, down, corners = ("━", "┃", "┏┓┗┛") if heavy else ("─", "│", "╭╮╰╯")
        x, y, width, height = region
        self.text(x, y, corners[0] + across * (width - 2) + corners[1], fg)
        self.text(x, y + height - 1, corners[2] + across * (width - 2) + corners[3], fg)
        for row in range(y + 1, y + height - 1):
            self.text(x, row, down, fg)
            self.text(x + width - 1, row, down, fg)

    def pixels(self, x: int, y: int, picture: Pixels) -> None:
        """Draw with half blocks, which make two square pixels of each cell."""
        for row in range(0, len(picture), 2):
            upper = picture[row]
            lower = (
                picture[row + 1] if row + 1 < len(picture) else [TRANSPARENT_COLOUR] * len(upper)
            )
            column = x
            for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
                length = len(list(run))
                if top and top == bottom:
                    self.text(column, y + row // 2, " " * length, bg=top)
                elif top:
                    self.text(column, y + row // 2, "▀" * length, top, bottom)
                elif bottom:
                    self.text(column, y + row // 2, "▄" * length, bottom)
                column += length

    def centred_pixels(self, area: Region, picture: Pixels) -> None:
        top = area.y + (area.height - (len(picture) + 1) // 2) // 2
        self.pixels(area.x + (area.width - len(picture[0])) // 2, top, picture)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        start, end = max(x, 0), min(x + picture.width, self.width)
        if start >= end:
            return
        cut = slice(start - x, end - x)
        self._has_wide = self._has_wide or picture._has_wide
        for row, (characters, fg_colours, bg_colours) in enumerate(picture.rows, start=y):
            if 0 <= row < self.height:
                mine = self.rows[row]
                mine[0][start:end] = characters[cut]
                mine[1][start:end] = fg_colours[cut]
                laid = bg_colours[cut]
                if TRANSPARENT_COLOUR in laid:
                    laid = [new or old for new, old in zip(laid, mine[2][start:end], strict=True)]
                mine[2][start:end] = laid

    def add_click_region(self, region: Region, action: str) -> None:
        """Make a click in this region run an action of the screen, as a key binding would."""
        self.click_regions.append((region, action))

    def click_action_at(self, x: int, y: int) -> str:
        return next(
            (action for area, action in reversed(self.click_regions) if area.contains(x, y)), ""
        )

    def strip(self, y: int) -> Strip:
        characters, fg_colours, bg_colours = self.rows[y]
        if self._has_wide:
            characters = _without_half_characters(characters)
        segments, x = [], 0
        for (fg, bg), run in groupby(zip(fg_colours, bg_colours, strict=True)):
            end = x + len(list(run))
            text = "".join(characters[x:end])
            style = rich_style(self.palette, fg, bg)
            segments.append(Segment(pad_wide_words(text) if self._has_wide else text, style))
            x = end
        return Strip(segments, self.width)


def _without_half_characters(row: list[str]) -> list[str]:
    """Blank what is left of a wide character that was cut off or half drawn over."""
    mended: list[str] = []
    while (x := len(mended)) < len(row):
        whole = split_cells(row[x]) or [" "]
        mended += whole if row[x : x + len(whole)] == whole else [" "]
    return mended
