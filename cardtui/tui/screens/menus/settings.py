"""Settings, each of which takes effect at once."""

from functools import partial

from cardtui.app import people
from cardtui.core.cards import CARD_BY_LABEL
from cardtui.session.lobby.lobby import cycle_value
from cardtui.storage.settings import CHOICES
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.screens.menus.form import FORM_KEYS, Field, FormScreen

HELP = {
    "theme": "The colours of the table. Terminal keeps your own background.",
    "deck": "Four colours gives each suit its own: green clubs and blue diamonds.",
    "speed": "How fast moves are shown. At instant, nothing moves at all.",
    "hands-on": "Answer asks and draw from the pond yourself: always, never or in junior.",
    "bell": "Ring the terminal's bell when your turn comes.",
}
SAMPLE = [*(CARD_BY_LABEL[label] for label in ("AS", "KH", "QC", "10D")), None]


class SettingsScreen(FormScreen):
    BINDINGS = [*FORM_KEYS]

    heading = "Settings"

    def fields(self) -> list[Field]:
        app_state, about = self.app.app_state, "Enter renames you. For someone else, w on the menu."
        name, rename = app_state.current_person.name, partial(people.set_own_name, app_state)
        return [
            Field("Name", name, about, choose=partial(self.ask_text, "Your name", name, rename)),
            *(
                Field(key.capitalize(), self._choice(key), HELP[key], partial(self._step, key))
                for key in CHOICES
            ),
        ]

    def help_text(self) -> tuple[str, list[str]]:
        return "Settings", [f"These are kept in {self.app.app_state.settings.path}"]

    def _choice(self, key: str) -> str:
        return str(getattr(self.app.settings, key.replace("-", "_")))

    def _step(self, key: str, step: int) -> None:
        value = cycle_value(CHOICES[key], self._choice(key), step)
        self.app.app_state.settings.change(key, value)
        self.app.apply_theme()

    def paint_picture(self, canvas: Canvas) -> None:
        size = cards.largest_size_within(canvas.width // len(SAMPLE) - 2, canvas.height - 2)
        left = (canvas.width - (size.width + 2) * len(SAMPLE)) // 2 + 1
        for index, card in enumerate(SAMPLE):
            x, y = left + index * (size.width + 2), (canvas.height - size.height) // 2
            canvas.paste(x, y, cards.card_picture(card, size, canvas.palette))
