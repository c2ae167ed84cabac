"""The painted buttons of the generic table, for the options that belong to no single card."""

from textual.geometry import Region

from cardtui.games.base.layout import Option
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.generic.scene import GenericScene
from cardtui.tui.widgets.canvas_widget import ScenePanel


def button_width(option: Option) -> int:
    """Return the columns that an option's button takes."""
    return len(f"[{option.key} {option.label}]")


def draw_button(canvas: Canvas, x: int, y: int, option: Option, scene: GenericScene) -> int:
    """Draw an option's button, such as "[d Draw]", and return the column just after it."""
    if option == scene.selected:
        end = canvas.text(x, y, f"▶{option.key} {option.label}◀", "on-select bold", "select")
    else:
        end = canvas.text(x, y, f"[{option.key} {option.label}]", "normal bold", "bar")
        canvas.text(x + 1, y, option.key, "gold bold")
    canvas.add_click_region(Region(x, y, end - x, 1), scene.action_for(option))
    return end


class ButtonPanel(ScenePanel[GenericScene]):
    """The buttons for the options that belong to no pile either, at the end of the status line."""

    @property
    def _loose_options(self) -> list[Option]:
        options = self.scene.layout.options
        return [option for option in options if option.is_button and option.pile is None]

    @property
    def needed_width(self) -> int:
        """The columns that the buttons take, with a gap after each."""
        return sum(button_width(option) + 1 for option in self._loose_options)

    def paint(self, canvas: Canvas) -> None:
        x = 0
        for option in self._loose_options:
            x = draw_button(canvas, x, canvas.height - 1, option, self.scene) + 1
