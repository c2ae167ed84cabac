"""Showing text that may hold players' names, in a widget or on a widget's border."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from cardtui.tui.drawing.text import fit_text, safe_text


class TextLines(Widget):
    """Lines of plain text, each cut short with an ellipsis if it is too wide for the widget.

    Unlike in a `Label`, the text is never read as markup and cannot hold an escape code.
    """

    DEFAULT_CSS = """
    TextLines {
        height: auto;
        text-align: center;
        text-wrap: nowrap;
    }
    """

    text = reactive("", layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.text.splitlines())

    def render(self) -> Content:
        lines = [safe_text(fit_text(line, self.size.width)) for line in self.text.splitlines()]
        return Content("\n".join(lines))


def set_border_labels(widget: Widget, title: str, subtitle: str = "") -> None:
    """Write plain text on a widget's top and bottom borders.

    Textual repaints the widget whenever a label is set, so an unchanged label is left alone.
    """
    title_content = Content(safe_text(title))
    subtitle_content = Content(safe_text(subtitle))
    if title_content.markup != (widget.border_title or ""):
        widget.border_title = title_content
    if subtitle_content.markup != (widget.border_subtitle or ""):
        widget.border_subtitle = subtitle_content
