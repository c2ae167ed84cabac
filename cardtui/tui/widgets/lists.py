"""Two kinds of list: a few rows to choose from, and a table of any length."""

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
    """`width` 0 takes what it needs. A click on a cell with a `step` does as an arrow key would."""

    text: str
    width: int = 0
    fg: str = "normal"
    step: int = 0


def heading_row(title: str, width: int = 36) -> list[Cell]:
    return [Cell(f"── {title} ".ljust(width, "─"), 0, "dim")]


class RowList(OptionList, inherit_bindings=False):
    """Enter, and a click, run the screen's action `choose`; a click on an arrow runs its `step`."""

    BINDINGS = [
        Binding("down,tab", "cursor_down", "pick", key_display="↑↓", tooltip="pick a row"),
        Binding("up,shift+tab", "cursor_up"),
        Binding("pagedown", "leaf(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("home", "first"),
        Binding("end", "last"),
    ]
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._spaced = False
        self._headings: Collection[int] = ()

    @property
    def picked(self) -> int:
        return self.highlighted or 0

    def show(
        self,
        items: Sequence[T],
        cells: Callable[[T, bool], list[Cell]],
        headings: Collection[int],
        spaced: bool = False,
    ) -> None:
        """`cells` is told whether its item is picked. Those numbered in `headings` cannot be."""
        onwards = range(min(self.picked, len(items) - 1), len(items))
        picked = next(row for row in onwards if row not in headings)
        prompts = [_prompt(cells(it, n == picked), n == picked) for n, it in enumerate(items)]
        if not self.app.palette.colour_count:  # an OptionList takes no `reverse` from CSS
            prompts[picked] = prompts[picked].stylize("reverse")
        if (len(prompts), spaced, headings) != (self.option_count, self._spaced, self._headings):
            self._spaced, self._headings = spaced, headings
            options = [Option(it, disabled=n in headings) for n, it in enumerate(prompts)]
            self.set_options(it for row in options for it in ([row, None] if spaced else [row]))
        self.highlighted = picked
        for index, (prompt, option) in enumerate(zip(prompts, self.options, strict=True)):
            if isinstance(option.prompt, Content) and not prompt.is_same(option.prompt):
                self.replace_option_prompt_at_index(index, prompt)

    def action_leaf(self, screenfuls: int) -> None:
        """Textual's own paging fails on a key that comes before the list has been laid out."""
        rows = max(self.size.height // (2 if self._spaced else 1), 1)
        self.highlighted = max(self.picked + screenfuls * rows, 0)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (row := event.style.meta.get("option")) not in (None, *self._headings):
            self.highlighted, step = row, event.style.meta.get("step")
            self.app.run_click_action(self.screen, f"step({step})" if step else "choose")


def _prompt(cells: Sequence[Cell], picked: bool) -> Content:
    """`Content` is never read as markup, so a name stays a name."""
    prompt = Content("▶ " if picked else "  ")
    for text, width, fg, step in cells:
        cell = Content(pad_wide_words(fit_text(text, width - 1) if width else text))
        if width:
            cell = cell.truncate(width, pad=True)
        if not picked:
            cell = cell.stylize(f"${fg}")
        prompt += cell.stylize(Style.from_meta({"step": step})) if step else cell
    return prompt


class Column(NamedTuple):
    title: str
    width: int
    fg: str = "normal"


class PagedTable(DataTable[Text], inherit_bindings=False):
    """It holds only the page with the picked row, so 10,000 rows open as quickly as 200."""

    PAGE = 200
    BINDINGS = [
        Binding("down,tab", "go_round(1)", "pick", key_display="↑↓", tooltip="pick a row"),
        Binding("up,shift+tab", "go_round(-1)"),
        Binding("pagedown", "leaf(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("home,ctrl+home", "leaf(-1000000)"),
        Binding("end,ctrl+end", "leaf(1000000)"),
    ]
    app = getters.app(BaseApp)

    def __init__(self, cells: Callable[[int], dict[str, str]], picked: int = 0) -> None:
        """`cells` gives a row's texts by column title."""
        super().__init__(cursor_type="row", cell_padding=0)
        self._cells = cells
        self._headings: Sequence[Column] = ()
        self._count, self._first = 0, picked

    @property
    def picked(self) -> int:
        return self._first + self.cursor_row

    def show(self, columns: Sequence[Column], count: int) -> None:
        if (columns, count) != (self._headings, self._count):
            self._headings, self._count = columns, count
            self.pick(self.picked, refill=True)

    def pick(self, row: int, refill: bool = False) -> None:
        row = max(min(row, self._count - 1), 0)
        if refill or row - self._first not in range(self.PAGE):
            self._first = row - row % self.PAGE
            self._fill()
        self.move_cursor(row=row - self._first)

    def action_go_round(self, step: int) -> None:
        self.pick((self.picked + step) % max(self._count, 1))

    def action_leaf(self, screenfuls: int) -> None:
        self.pick(self.picked + screenfuls * max(self.size.height - 2, 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()  # Moving the pick reaches other pages, which scrolling would not.
        self.pick(self.picked + 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.pick(self.picked - 1)

    def on_data_table_row_highlighted(self) -> None:
        self.app.redraw()

    def on_data_table_row_selected(self) -> None:
        self.app.run_click_action(self.screen, "choose")

    def _fill(self) -> None:
        self.clear(columns=True)
        for column in self._headings:
            self.add_column(_text(column.title, column), width=column.width)
        fg_colours = {it: rich_style(self.app.palette, it.fg, None) for it in self._headings}
        for row in range(self._first, min(self._first + self.PAGE, self._count)):
            cells = self._cells(row)
            self.add_row(*(_text(cells.get(it.title, ""), it, fg) for it, fg in fg_colours.items()))


def _text(words: str, column: Column, fg: StyleType = "") -> Text:
    return Text.styled(f" {pad_wide_words(fit_text(words, column.width - 1))}", fg)
