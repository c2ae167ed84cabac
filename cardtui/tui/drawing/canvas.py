"""The canvas: a grid of terminal cells to draw text, boxes and pixels on.

Colours are given by the names that palette.py defines, such as "felt" or "gold".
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

# A background or pixel colour that leaves the colour underneath unchanged.
TRANSPARENT_COLOUR = ""
# Matches a card's symbol, such as "10♥", within a sentence.
CARD_IN_TEXT = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")
SUIT_BY_SYMBOL = {suit.symbol: suit for suit in Suit}

# A picture as rows of pixels, where each pixel is a colour name.
Pixels = Sequence[Sequence[str]]
# One row of a canvas: the characters, foreground colours and background colours of its cells.
Row = tuple[list[str], list[str], list[str]]


class Canvas:
    """A grid of terminal cells, each with a character, a foreground and a background colour.

    Anything drawn outside the grid is dropped.
    """

    def __init__(
        self, width: int, height: int, palette: Palette, bg: str = TRANSPARENT_COLOUR
    ) -> None:
        self.width = width
        self.height = height
        self.palette = palette
        self.rows: list[Row] = [
            ([" "] * width, ["normal"] * width, [bg] * width) for _ in range(height)
        ]
        # The regions that respond to a click, each with the action that the click runs.
        self.click_regions: list[tuple[Region, str]] = []
        # The regions that show players' names, which moving cards should not cover.
        self.name_regions: list[Region] = []
        self._has_wide_characters = False

    @property
    def region(self) -> Region:
        """The region that covers the whole canvas."""
        return Region(0, 0, self.width, self.height)

    def text(
        self, x: int, y: int, text: str, fg: str = "normal", bg: str = TRANSPARENT_COLOUR
    ) -> int:
        """Write text on row `y` from column `x`, and return the column just after the text."""
        cells = split_cells(text)
        self._has_wide_characters = self._has_wide_characters or "" in cells

        start = max(x, 0)
        end = min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            characters, fg_colours, bg_colours = self.rows[y]
            characters[start:end] = cells[start - x : end - x]
            fg_colours[start:end] = [fg] * (end - start)
            if bg:
                bg_colours[start:end] = [bg] * (end - start)
        return x + len(cells)

    def is_blank(self, x: int, y: int) -> bool:
        """Return whether a cell is on the canvas and holds no character."""
        if not self.region.contains(x, y):
            return False
        characters, _, _ = self.rows[y]
        return characters[x] == " "

    def player_name(self, x: int, y: int, text: str, fg: str) -> int:
        """Write a player's name, and return the column just after the name.

        The name's position is added to `name_regions`, so that moving cards can avoid the name.
        """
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
        """Write text on row `y`, centred across the region `within` or else the whole canvas.

        Text that is too wide is cut short with an ellipsis.
        """
        left, _, width, _ = within or self.region
        text = fit_text(text, width)
        self.text(left + (width - text_width(text)) // 2, y, text, fg, bg)

    def right_aligned_text(self, end: int, y: int, text: str, fg: str = "normal") -> int:
        """Write text that stops just before column `end`, and return the text's first column."""
        start = end - text_width(text)
        self.text(start, y, text, fg)
        return start

    def text_with_cards(self, x: int, y: int, text: str, fg: str = "normal") -> None:
        """Write a sentence, showing each card symbol such as "7♥" as a small coloured label."""
        for index, piece in enumerate(CARD_IN_TEXT.split(text)):
            is_card = index % 2 == 1
            if is_card:
                suit = SUIT_BY_SYMBOL[piece[-1]]
                x = self.text(x, y, piece, self.palette.suit_colour(suit), "label")
            else:
                x = self.text(x, y, piece, fg)

    def fill(self, region: Region, bg: str) -> None:
        """Fill a region with blank cells of one background colour."""
        for y in region.line_range:
            self.text(region.x, y, " " * region.width, bg=bg)

    def box(self, region: Region, fg: str = "line", heavy: bool = False) -> None:
        """Draw a border on the outermost cells of a region, in thin or heavy lines."""
        horizontal = "━" if heavy else "─"
        vertical = "┃" if heavy else "│"
        top_left, top_right, bottom_left, bottom_right = "┏┓┗┛" if heavy else "╭╮╰╯"

        x, y, width, height = region
        edge = horizontal * (width - 2)
        self.text(x, y, top_left + edge + top_right, fg)
        self.text(x, y + height - 1, bottom_left + edge + bottom_right, fg)
        for row in range(y + 1, y + height - 1):
            self.text(x, row, vertical, fg)
            self.text(x + width - 1, row, vertical, fg)

    def pixels(self, x: int, y: int, picture: Pixels) -> None:
        """Draw a picture of pixels with its top left corner in the cell at (`x`, `y`).

        Half-block characters make each cell show two square pixels, one above the other.
        """
        for pixel_row in range(0, len(picture), 2):
            upper_pixels = picture[pixel_row]
            if pixel_row + 1 < len(picture):
                lower_pixels = picture[pixel_row + 1]
            else:
                lower_pixels = [TRANSPARENT_COLOUR] * len(upper_pixels)

            column = x
            row = y + pixel_row // 2
            for (upper, lower), run in groupby(zip(upper_pixels, lower_pixels, strict=True)):
                length = len(list(run))
                if upper and upper == lower:
                    self.text(column, row, " " * length, bg=upper)
                elif upper:
                    self.text(column, row, "▀" * length, fg=upper, bg=lower)
                elif lower:
                    self.text(column, row, "▄" * length, fg=lower)
                column += length

    def centred_pixels(self, area: Region, picture: Pixels) -> None:
        """Draw a picture of pixels in the middle of an area."""
        height_in_cells = (len(picture) + 1) // 2
        left = area.x + (area.width - len(picture[0])) // 2
        top = area.y + (area.height - height_in_cells) // 2
        self.pixels(left, top, picture)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """Copy another canvas onto this canvas, with its top left corner at (`x`, `y`).

        Where the copied canvas has a transparent background, the existing background stays.
        """
        start = max(x, 0)
        end = min(x + picture.width, self.width)
        if start >= end:
            return

        visible = slice(start - x, end - x)
        self._has_wide_characters = self._has_wide_characters or picture._has_wide_characters
        for row, (characters, fg_colours, bg_colours) in enumerate(picture.rows, start=y):
            if 0 <= row < self.height:
                target_characters, target_fg, target_bg = self.rows[row]
                target_characters[start:end] = characters[visible]
                target_fg[start:end] = fg_colours[visible]

                new_bg = bg_colours[visible]
                if TRANSPARENT_COLOUR in new_bg:
                    old_bg = target_bg[start:end]
                    new_bg = [new or old for new, old in zip(new_bg, old_bg, strict=True)]
                target_bg[start:end] = new_bg

    def add_click_region(self, region: Region, action: str) -> None:
        """Make a click in a region run one of the screen's actions, as a key binding would."""
        self.click_regions.append((region, action))

    def click_action_at(self, x: int, y: int) -> str:
        """Return the action for a click on a cell, or "" if the cell is in no click region.

        Where click regions overlap, the region that was added last wins.
        """
        for region, action in reversed(self.click_regions):
            if region.contains(x, y):
                return action
        return ""

    def strip(self, y: int) -> Strip:
        """Return row `y` as a `Strip`, the line of styled text that Textual displays."""
        characters, fg_colours, bg_colours = self.rows[y]
        if self._has_wide_characters:
            characters = _without_half_characters(characters)

        segments = []
        x = 0
        for (fg, bg), run in groupby(zip(fg_colours, bg_colours, strict=True)):
            end = x + len(list(run))
            text = "".join(characters[x:end])
            if self._has_wide_characters:
                text = pad_wide_words(text)
            segments.append(Segment(text, rich_style(self.palette, fg, bg)))
            x = end
        return Strip(segments, self.width)


def _without_half_characters(row: list[str]) -> list[str]:
    """Return a row's cells with spaces in place of wide characters that are partly hidden."""
    fixed: list[str] = []
    while len(fixed) < len(row):
        x = len(fixed)
        character_cells = split_cells(row[x]) or [" "]
        is_whole = row[x : x + len(character_cells)] == character_cells
        if is_whole:
            fixed += character_cells
        else:
            fixed.append(" ")
    return fixed
