"""Two list widgets: `RowList` for a short menu, and `PagedTable` for a table of any length."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from rich.style import StyleType
from rich.text import Text
from textual import events, getters
from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widgets import DataTable, OptionList
from textual.widgets.option_list import Option

from cardtui.tui.base_app import BaseApp
from cardtui.tui.drawing.palette import rich_style
from cardtui.tui.drawing.text import fit_text, pad_wide_words

T = TypeVar("T")


class Cell(NamedTuple):
    """One piece of text in a row of a `RowList`."""

    text: str
    # The cell's width in columns, or 0 to make the cell as wide as its text.
    width: int = 0
    fg: str = "normal"
    # For a row that holds a setting: -1 if a click on this cell picks the previous value, or 1 if
    # it picks the next value. With 0, a click acts like pressing Enter on the row.
    click_direction: int = 0


def heading_row(title: str, width: int = 36) -> list[Cell]:
    """Return the cells of a section heading for a `RowList`: the title within a horizontal line."""
    return [Cell(f"── {title} ".ljust(width, "─"), fg="dim")]


class RowList(OptionList, inherit_bindings=False):
    """A short list of rows, one of which is selected with the arrow keys or the mouse.

    A click on a row calls the screen's `action_choose`, as Enter does. A click on a cell that
    changes a setting (one with a non-zero `Cell.click_direction`) calls the screen's `action_step`
    instead.
    """

    BINDINGS = [
        Binding("down,tab", "cursor_down", "move", key_display="↑↓", tooltip="move up or down"),
        Binding("up,shift+tab", "cursor_up"),
        Binding("pagedown", "move_screenfuls(1)"),
        Binding("pageup", "move_screenfuls(-1)"),
        Binding("home", "first"),
        Binding("end", "last"),
    ]
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._is_spaced = False
        self._heading_indexes: Collection[int] = ()

    @property
    def selected_index(self) -> int:
        """The index of the selected row."""
        return self.highlighted or 0

    def show(
        self,
        items: Sequence[T],
        cells: Callable[[T, bool], list[Cell]],
        headings: Collection[int],
        spaced: bool = False,
    ) -> None:
        """Update the list to show one row for each item.

        `cells` takes an item and whether its row is selected, and returns the row's cells.
        `headings` holds the indexes of the rows that cannot be selected. `spaced` puts a separator
        line after each row.
        """
        # Keep the same row selected if it still exists. If it is a heading, which cannot be
        # selected, select the next row that is not.
        candidates = range(min(self.selected_index, len(items) - 1), len(items))
        selected = next(index for index in candidates if index not in headings)

        contents = []
        for index, item in enumerate(items):
            is_selected = index == selected
            contents.append(_row_content(cells(item, is_selected), is_selected))
        if not self.app.palette.colour_count:
            # With no colour, the selected row is shown in reverse video. Textual's OptionList
            # ignores `reverse` in CSS, so the style is applied to the row's text.
            contents[selected] = contents[selected].stylize("reverse")

        old_layout = (self.option_count, self._is_spaced, self._heading_indexes)
        if (len(contents), spaced, headings) != old_layout:
            self._is_spaced = spaced
            self._heading_indexes = headings
            self._rebuild_options(contents)
        self.highlighted = selected

        for index, (content, option) in enumerate(zip(contents, self.options, strict=True)):
            if isinstance(option.prompt, Content) and not content.is_same(option.prompt):
                self.replace_option_prompt_at_index(index, content)

    def _rebuild_options(self, contents: Sequence[Content]) -> None:
        """Replace all the list's options with new options, one for each row's content."""
        options: list[Option | None] = []
        for index, content in enumerate(contents):
            options.append(Option(content, disabled=index in self._heading_indexes))
            if self._is_spaced:
                # Textual draws an option of None as a separator line.
                options.append(None)
        self.set_options(options)

    def action_move_screenfuls(self, screenfuls: int) -> None:
        """Move the selection down by a number of screenfuls, or up for a negative number.

        Textual's own paging fails if the key arrives before the list has been laid out.
        """
        lines_per_row = 2 if self._is_spaced else 1
        rows_per_screenful = max(self.size.height // lines_per_row, 1)
        self.highlighted = max(self.selected_index + screenfuls * rows_per_screenful, 0)

    def on_click(self, event: events.Click) -> None:
        """Select the clicked row, and tell the screen to choose the row or to change its value."""
        event.prevent_default()
        index = event.style.meta.get("option")
        if index is None or index in self._heading_indexes:
            return

        self.highlighted = index
        step = event.style.meta.get("step")
        action = f"step({step})" if step else "choose"
        self.app.run_click_action(self.screen, action)


def _row_content(cells: Sequence[Cell], is_selected: bool) -> Content:
    """Join a row's cells into one line of styled text, with an arrow if the row is selected.

    Textual never reads `Content` as markup, so square brackets in a player's name are harmless.
    """
    row = Content("▶ " if is_selected else "  ")
    for cell in cells:
        if cell.width:
            text = fit_text(cell.text, cell.width - 1)
            content = Content(pad_wide_words(text)).truncate(cell.width, pad=True)
        else:
            content = Content(pad_wide_words(cell.text))

        if not is_selected:
            content = content.stylize(f"${cell.fg}")
        if cell.click_direction:
            content = content.stylize(Style.from_meta({"step": cell.click_direction}))
        row += content
    return row


class Column(NamedTuple):
    """The title, width and text colour of one column of a `PagedTable`."""

    title: str
    width: int
    fg: str = "normal"


class PagedTable(DataTable[Text], inherit_bindings=False):
    """A table with one selected row, which opens as quickly with 10,000 rows as with 200.

    Only the page of rows that contains the selected row is loaded. `get_cells` takes a row's index,
    and returns the row's texts by column title. `selected_index` is the index of the row to select
    first.
    """

    ROWS_PER_PAGE = 200
    BINDINGS = [
        Binding(
            "down,tab", "move_and_wrap(1)", "move", key_display="↑↓", tooltip="move up or down"
        ),
        Binding("up,shift+tab", "move_and_wrap(-1)"),
        Binding("pagedown", "move_screenfuls(1)"),
        Binding("pageup", "move_screenfuls(-1)"),
        Binding("home,ctrl+home", "move_screenfuls(-1000000)"),
        Binding("end,ctrl+end", "move_screenfuls(1000000)"),
    ]
    app = getters.app(BaseApp)

    def __init__(self, get_cells: Callable[[int], dict[str, str]], selected_index: int = 0) -> None:
        super().__init__(cursor_type="row", cell_padding=0)
        self._get_cells = get_cells
        self._shown_columns: Sequence[Column] = ()
        self._total_rows = 0
        # The index, within the whole table, of the first row of the loaded page. Before any page is
        # loaded, it holds the index of the row to select, so that `selected_index` is right.
        self._page_start = selected_index

    @property
    def selected_index(self) -> int:
        """The index of the selected row within the whole table, not within the loaded page."""
        return self._page_start + self.cursor_row

    def show(self, columns: Sequence[Column], count: int) -> None:
        """Set the table's columns and its number of rows, and reload the page if either changed."""
        if (columns, count) != (self._shown_columns, self._total_rows):
            self._shown_columns = columns
            self._total_rows = count
            self._select_row(self.selected_index, force_reload=True)

    def _select_row(self, index: int, force_reload: bool = False) -> None:
        """Select the row at an index, or else the nearest row, and load its page if needed."""
        index = max(min(index, self._total_rows - 1), 0)
        is_loaded = self._page_start <= index < self._page_start + self.ROWS_PER_PAGE
        if force_reload or not is_loaded:
            self._page_start = index - index % self.ROWS_PER_PAGE
            self._load_page()
        self.move_cursor(row=index - self._page_start)

    def action_move_and_wrap(self, step: int) -> None:
        """Move the selection by `step` rows, wrapping round between the last row and the first."""
        self._select_row((self.selected_index + step) % max(self._total_rows, 1))

    def action_move_screenfuls(self, screenfuls: int) -> None:
        """Move the selection down by a number of screenfuls, or up for a negative number."""
        rows_per_screenful = max(self.size.height - 2, 1)
        self._select_row(self.selected_index + screenfuls * rows_per_screenful)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """Select the next row. Ordinary scrolling would stop at the end of the loaded page."""
        event.prevent_default()
        self._select_row(self.selected_index + 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """Select the previous row. Ordinary scrolling would stop at the top of the loaded page."""
        event.prevent_default()
        self._select_row(self.selected_index - 1)

    def on_data_table_row_highlighted(self) -> None:
        """Redraw the screen, as the parts outside the table may depend on the selected row."""
        self.app.redraw()

    def on_data_table_row_selected(self) -> None:
        """Run the screen's `choose` action when a row is chosen with the mouse."""
        self.app.run_click_action(self.screen, "choose")

    def _load_page(self) -> None:
        """Replace the table's contents with the page of rows that begins at `_page_start`."""
        self.clear(columns=True)
        for column in self._shown_columns:
            self.add_column(_cell_text(column.title, column), width=column.width)

        styles = {
            column: rich_style(self.app.palette, column.fg, None) for column in self._shown_columns
        }
        page_end = min(self._page_start + self.ROWS_PER_PAGE, self._total_rows)
        for index in range(self._page_start, page_end):
            texts = self._get_cells(index)
            cells = [
                _cell_text(texts.get(column.title, ""), column, style)
                for column, style in styles.items()
            ]
            self.add_row(*cells)


def _cell_text(text: str, column: Column, style: StyleType = "") -> Text:
    """Return styled text for a table cell, after one space and cut short to fit the column."""
    fitted = pad_wide_words(fit_text(text, column.width - 1))
    return Text.styled(f" {fitted}", style)
