"""The base class of the dialogs that offer a grid of labelled pictures, such as people's faces."""

import math
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import fit_text, wrap_text
from cardtui.tui.screens.dialog import CanvasDialog

# The possible sizes of a tile (a picture with a label) in a `TilesDialog`, largest first.
TILE_SIZES = (Size(26, 14), Size(15, 9), Size(12, 6))
MORE_LABEL = " more ▼ "


class Tile(NamedTuple):
    """A picture with a label underneath, which is one of the choices in a `TilesDialog`."""

    picture_name: str
    label: str


class TilesDialog(CanvasDialog[str]):
    """A grid of labelled pictures to choose from, shown a page at a time if they do not all fit."""

    BINDINGS = [
        Binding("enter,space", "choose_selected", "select"),
        Binding("right,tab", "move_selection(1)", "move", key_display="←→"),
        Binding("left,shift+tab", "move_selection(-1)"),
        Binding("down", "move_selection_by_row(1)"),
        Binding("up", "move_selection_by_row(-1)"),
        Binding("escape,backspace,m", "dismiss", "back", key_display="Esc"),
        *(Binding(str(number), f"choose_tile({number - 1})") for number in range(1, 10)),
    ]

    tiles: list[Tile]
    selected_index = 0
    _column_count = 1  # The number of tiles in each row of the grid, as it was last drawn.

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the arrow keys only if there is another tile to move to."""
        return binding.action != "move_selection(1)" or len(self.tiles) > 1

    def action_choose_selected(self) -> None:
        """Act on the selected tile, which the player has chosen."""
        raise NotImplementedError

    def action_choose_tile(self, index: int) -> None:
        """Select and choose the tile at `index`, if there is such a tile."""
        if index < len(self.tiles):
            self.selected_index = index
            self.action_choose_selected()

    def action_move_selection(self, step: int) -> None:
        """Move the selection by a number of tiles, wrapping round at the ends."""
        self.selected_index = (self.selected_index + step) % len(self.tiles)

    def action_move_selection_by_row(self, step: int) -> None:
        """Move the selection a row down (1) or up (-1), stopping at the last or first tile."""
        index = self.selected_index + step * self._column_count
        self.selected_index = max(min(index, len(self.tiles) - 1), 0)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw the page of tiles that holds the selected tile, and a link to any further page."""
        tile_count = len(self.tiles)
        tile_size = _largest_tile_size(inside.size, tile_count)
        column_count = max(min(inside.width // tile_size.width, tile_count), 1)
        rows_needed = math.ceil(tile_count / column_count)
        row_count = max(min(inside.height // tile_size.height, rows_needed), 1)
        self._column_count = column_count

        page_size = row_count * column_count
        first_index = self.selected_index - self.selected_index % page_size
        left = inside.x + (inside.width - column_count * tile_size.width) // 2
        top = inside.y + (inside.height - row_count * tile_size.height) // 2
        for index in range(first_index, min(first_index + page_size, tile_count)):
            row, column = divmod(index - first_index, column_count)
            x = left + column * tile_size.width
            y = top + row * tile_size.height
            self._paint_tile(canvas, Region(x, y, tile_size.width, tile_size.height), index)

        if tile_count > page_size:
            canvas.right_aligned_text(inside.right, inside.bottom, MORE_LABEL, "gold bold")
            more_area = Region(inside.right - len(MORE_LABEL), inside.bottom, len(MORE_LABEL), 1)
            canvas.add_click_region(more_area, f"move_selection({page_size})")

    def _paint_tile(self, canvas: Canvas, area: Region, index: int) -> None:
        """Draw one tile's picture and label, with a border if the tile is selected."""
        tile = self.tiles[index]
        is_selected = index == self.selected_index
        if is_selected:
            canvas.box(area, "gold", heavy=True)

        label_height = 2 if area.height > TILE_SIZES[-1].height else 1
        picture_area, label_area = area.shrink((1, 1, 1, 1)).split_horizontal(-label_height)
        draw_picture(canvas, picture_area, tile.picture_name, is_smiling=is_selected)

        if label_area.height > 1:
            lines = wrap_text(tile.label, label_area.width)
        else:
            lines = (fit_text(tile.label, label_area.width),)
        fg = "gold bold" if is_selected else "normal"
        for y, line in zip(label_area.line_range, lines, strict=False):
            canvas.centred_text(y, line, fg, within=label_area)
        canvas.add_click_region(area, f"choose_tile({index})")


def _largest_tile_size(area: Size, tile_count: int) -> Size:
    """Return the largest tile size at which all the tiles fit the area, or else the smallest."""
    for size in TILE_SIZES:
        capacity = (area.width // size.width) * (area.height // size.height)
        if capacity >= tile_count:
            return size
    return TILE_SIZES[-1]
