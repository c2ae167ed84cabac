"""The dialog in which a player chooses the suit that a card names."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtui.core.cards import Suit
from cardtui.games.base.layout import Option
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.generic.middle import draw_suit_tile
from cardtui.tui.screens.dialog import AreaFunction, CanvasDialog

MAX_SIZE = Size(80, 13)


class SuitSelectScreen(CanvasDialog[Option]):
    """A row of large suits. The dialog closes with the chosen suit's option, or with None."""

    BINDINGS = [
        Binding("enter,space", "choose_selected", "select", tooltip="choose the highlighted suit"),
        Binding("right,down,tab", "move_selection(1)", "suit", key_display="←→"),
        Binding("left,up,shift+tab", "move_selection(-1)"),
        *(Binding(suit.lower(), f"choose_suit('{suit}')") for suit in Suit),
        Binding("escape,backspace", "dismiss", "back", key_display="Esc", tooltip="keep the card"),
    ]
    SHARED_ACTIONS = ("app.menu", "app.change_speed", "scroll_log")
    IS_PROMPT = True
    heading = "Choose the next suit"

    def __init__(self, area_for: AreaFunction, options: Sequence[Option], selected: Option) -> None:
        """Offer `options`, each of which names a different suit, starting on `selected`."""
        super().__init__(area_for)
        self._suit_options = list(options)
        self._selected = selected

    def preferred_size(self, area: Size) -> Size:
        return Size(min(area.width, MAX_SIZE.width), min(area.height, MAX_SIZE.height))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable a suit's key only if that suit is on offer."""
        if action == "choose_suit":
            return any(option.suit == parameters[0] for option in self._suit_options)
        return True

    def action_move_selection(self, step: int) -> None:
        """Select the next (1) or previous (-1) suit."""
        index = self._suit_options.index(self._selected) + step
        self._selected = self._suit_options[index % len(self._suit_options)]

    def action_choose_selected(self) -> None:
        self.dismiss(self._selected)

    def action_choose_suit(self, suit_letter: str) -> None:
        self.dismiss(next(option for option in self._suit_options if option.suit == suit_letter))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw a tile for each suit, with its key below it."""
        column_width = (inside.width + 1) // len(self._suit_options)
        for index, option in enumerate(self._suit_options):
            suit = option.suit
            assert suit
            column = Region(
                inside.x + index * column_width, inside.y, column_width - 1, inside.height
            )
            tile, key_row = column.split_horizontal(-1)

            is_selected = option == self._selected
            draw_suit_tile(
                canvas, tile, suit, suit.plural.title(), "chosen" if is_selected else "card"
            )
            if is_selected:
                canvas.centred_text(
                    key_row.y, f"▶ {suit.lower()} ◀", "on-select bold", "select", column
                )
            else:
                canvas.centred_text(key_row.y, suit.lower(), "gold bold", within=column)
            canvas.add_click_region(column, f"choose_suit('{suit}')")
