"""The settings screen, on which each change takes effect at once."""

from functools import partial
from typing import NamedTuple

from cardtui.app import people
from cardtui.core.cards import CARD_BY_LABEL
from cardtui.session.lobby.lobby import cycle_value
from cardtui.storage.settings import CHOICES
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.screens.menus.form import FORM_KEYS, Field, FormScreen


class SettingText(NamedTuple):
    """The words that the settings screen shows for one setting."""

    label: str
    help: str
    # The words for each value that is not shown as it is written in settings.toml.
    value_labels: dict[str, str]


TEXT_BY_SETTING = {
    "theme": SettingText(
        "Theme",
        "The colours of the screen.",
        {"high-contrast": "high contrast", "terminal": "terminal background"},
    ),
    "deck": SettingText(
        "Card colours",
        "Four colours gives you green clubs and blue diamonds.",
        {"two-colour": "red and black", "four-colour": "four colours"},
    ),
    "speed": SettingText("Speed", "How fast moves are shown. Instant turns animation off.", {}),
    "hands-on": SettingText(
        "Hands-on play",
        "In Go Fish, you hand over cards and draw from the pond yourself.",
        {"junior": "only in Junior", "on": "always", "off": "never"},
    ),
    "bell": SettingText("Bell on your turn", "Ring the terminal's bell when it is your turn.", {}),
}
# The cards that preview the theme and deck settings. None stands for a face-down card.
SAMPLE_CARDS = [*(CARD_BY_LABEL[label] for label in ("AS", "KH", "QC", "10D")), None]
CARD_GAP = 2  # Columns between one sample card and the next.


class SettingsScreen(FormScreen):
    """A form with the current person's name and the app's settings, below some sample cards."""

    BINDINGS = [*FORM_KEYS]

    heading = "Settings"

    def fields(self) -> list[Field]:
        """Return the "Name" field, followed by a field for each setting that has fixed choices."""
        name = self.app.app_state.current_person.name
        set_name = partial(people.set_own_name, self.app.app_state)
        name_field = Field(
            label="Name",
            value=name,
            help="Press Enter to change your name. To switch player, press w on the menu.",
            on_choose=partial(self.ask_text, "Your name", name, set_name),
        )
        return [name_field, *(self._setting_field(setting) for setting in CHOICES)]

    def help_text(self) -> tuple[str, list[str]]:
        """Return help that gives the path of the settings file."""
        return "Settings", [f"Your settings are saved in {self.app.app_state.settings.path}"]

    def _setting_field(self, setting: str) -> Field:
        text = TEXT_BY_SETTING[setting]
        value = self._current_value(setting)
        return Field(
            label=text.label,
            value=text.value_labels.get(value, value),
            help=text.help,
            on_step=partial(self._cycle_setting, setting),
        )

    def _current_value(self, setting: str) -> str:
        """Return the value of a setting that is named as in settings.toml, such as "hands-on"."""
        return str(getattr(self.app.settings, setting.replace("-", "_")))

    def _cycle_setting(self, setting: str, step: int) -> None:
        """Change a setting to its next (1) or previous (-1) value, save it, and apply the theme."""
        value = cycle_value(CHOICES[setting], self._current_value(setting), step)
        self.app.app_state.settings.change(setting, value)
        self.app.apply_theme()

    def paint_picture(self, canvas: Canvas) -> None:
        """Draw a row of sample cards, which shows the effect of the theme and deck settings."""
        max_card_width = canvas.width // len(SAMPLE_CARDS) - CARD_GAP
        size = cards.largest_size_within(max_card_width, canvas.height - 2)
        spacing = size.width + CARD_GAP
        row_width = spacing * len(SAMPLE_CARDS) - CARD_GAP

        left = (canvas.width - row_width) // 2
        y = (canvas.height - size.height) // 2
        for index, card in enumerate(SAMPLE_CARDS):
            canvas.paste(left + index * spacing, y, cards.card_picture(card, size, canvas.palette))
