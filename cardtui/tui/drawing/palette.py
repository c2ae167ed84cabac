"""Colours by the part that they play, for each theme and each kind of terminal."""

from functools import cache

from msgspec import Struct
from rich.style import Style

from cardtui.core.cards import Suit
from cardtui.core.pictures import load_pictures

SEAT_COLOURS = ("seat-0", "seat-1", "seat-2", "seat-3")  # papers, for dark ink

# These are picked to stay apart when a 256-colour terminal rounds them.
DARK = {
    "felt": "#14522b",
    "panel": "#0d2a19",
    "bar": "#081c10",
    "normal": "#f2f0e3",
    "dim": "#a9cbb2",
    "line": "#4c9468",
    "gold": "#ffd35c",
    "select": "#ffd35c",
    "on-select": "#1c1a17",
    "card": "#faf3df",
    "card-shade": "#e2d8bb",
    "chosen": "#ffdf80",
    "red": "#b8142a",
    "black": "#1c1a17",
    "blue": "#1446b8",
    "green": "#08641f",
    "back": "#a3232c",
    "back-pattern": "#e08b8b",
    "water": "#175a96",
    "ripple": "#74b4e6",
    "on-water": "#ffffff",
    "pale-water": "#cdeeff",
    "being-asked": "#472a73",
    "mine": "#ffd35c",
    "theirs": "#7cc4ff",
    "crown": "#e0a012",
    "skin": "#f0bb8e",
    "hair": "#7a4a1e",
    "fish": "#ff9440",
    "qr-dark": "#000000",
    "qr-light": "#ffffff",
    **dict(zip(SEAT_COLOURS, ("#ff9440", "#7cc4ff", "#ffb8e0", "#c8f060"), strict=True)),
}
LIGHT = DARK | {
    "felt": "#a9d3ac",
    "panel": "#eef5e6",
    "bar": "#d8ead0",
    "normal": "#12261a",
    "dim": "#2b4d2d",
    "line": "#4a8556",
    "gold": "#742d00",
    "card": "#fffdf5",
    "card-shade": "#ebe4cf",
    "water": "#6fb3e8",
    "ripple": "#e4f3ff",
    "on-water": "#0b1f2e",
    "being-asked": "#c9a8f0",
    "mine": "#702800",
    "theirs": "#0f4488",
    "fish": "#d9480f",
}
HIGH_CONTRAST = DARK | {
    **dict.fromkeys(("felt", "panel", "bar", "black", "on-select"), "#000000"),
    **dict.fromkeys(("normal", "dim", "line", "card", "back-pattern"), "#ffffff"),
    **dict.fromkeys(("gold", "select", "chosen", "mine"), "#ffff00"),
    "card-shade": "#dadada",
    "red": "#af0000",
    "blue": "#0000d7",
    "green": "#005f00",
    "back": "#af0000",
    "water": "#00008f",
    "theirs": "#00ffff",
}
# The terminal's own background may be dark or light, so what lies on it is a middle tone.
OWN_COLOURS = dict.fromkeys(("felt", "panel", "bar", "normal", "dim"), "default")
TERMINAL = (
    DARK
    | OWN_COLOURS
    | {
        **dict.fromkeys(("gold", "mine"), "#a86d00"),
        "theirs": "#2f7bd0",
        "line": "#3f8a5c",
        "card": "#f0e4c0",
        "card-shade": "#d9cba2",
    }
)
THEMES = {"dark": DARK, "light": LIGHT, "high-contrast": HIGH_CONTRAST, "terminal": TERMINAL}

# With 16 colours, rounding makes mud, so each part is given one by name.
DARK_16 = {
    **dict.fromkeys(("felt", "panel", "bar", "black", "on-select", "hair", "qr-dark"), "black"),
    **dict.fromkeys(("normal", "card", "back-pattern", "on-water", "qr-light"), "bright_white"),
    "pale-water": "bright_white",
    "being-asked": "magenta",
    **dict.fromkeys(("dim", "card-shade", "skin"), "white"),
    **dict.fromkeys(("gold", "select", "chosen", "mine", "fish"), "bright_yellow"),
    **dict.fromkeys(("line", "green"), "green"),
    **dict.fromkeys(("red", "back"), "red"),
    **dict.fromkeys(("blue", "water"), "blue"),
    **dict.fromkeys(("ripple", "theirs"), "bright_cyan"),
    "crown": "yellow",
    **dict(zip(SEAT_COLOURS, ("yellow", "bright_cyan", "bright_magenta", "green"), strict=True)),
}
LIGHT_16 = DARK_16 | {
    **dict.fromkeys(("felt", "bar"), "white"),
    **dict.fromkeys(("panel", "card-shade"), "bright_white"),
    **dict.fromkeys(("normal", "dim", "line"), "black"),
    **dict.fromkeys(("gold", "theirs"), "blue"),
    **dict.fromkeys(("mine", "fish"), "red"),
}
TERMINAL_16 = DARK_16 | OWN_COLOURS | {"gold": "yellow", "mine": "yellow", "theirs": "cyan"}
THEMES_16 = {"light": LIGHT_16, "terminal": TERMINAL_16}
# With no colour at all, these papers are shown by swapping ink and paper.
REVERSED = ("select", "label", "qr-light", *SEAT_COLOURS)


class Palette(Struct, frozen=True):
    """How things are drawn here. `colour_count` is 0, 16, or 256 for that many and more."""

    theme: str = "dark"
    four_colour: bool = False
    colour_count: int = 256
    ascii_only: bool = False

    @property
    def has_colour_blocks(self) -> bool:
        """Whether shapes can be made of coloured blocks. If not, they are drawn as outlines."""
        return bool(self.colour_count) and not self.ascii_only

    def suit_colour(self, suit: Suit) -> str:
        fg_colours = ("green", "blue") if self.four_colour else ("black", "red")
        return dict(zip(Suit, (*fg_colours, "red", "black"), strict=True))[suit]

    def colour(self, part: str) -> str:
        """A part of one letter is a paint of the pictures, which is the same in every theme."""
        if len(part) == 1 and self.colour_count:
            return load_pictures().paints[part][self.colour_count == 16]
        part = "card" if part == "label" else part  # They differ only where there is no colour.
        if self.colour_count == 16:
            return THEMES_16.get(self.theme, DARK_16)[part]
        return THEMES[self.theme][part] if self.colour_count else "default"


@cache
def rich_style(palette: Palette, fg: str, bg: str | None) -> Style:
    """`ink` is a part, perhaps followed by "bold" or "underline". `paper` may be None."""
    part, *marks = fg.split()
    return Style(
        color=palette.colour(part),
        bgcolor=palette.colour(bg) if bg else None,
        # Many 16-colour terminals brighten bold text, which would turn black cards grey.
        bold="bold" in marks
        and (palette.colour_count != 16 or palette.colour(part).startswith("bright")),
        underline="underline" in marks,
        reverse=(not palette.colour_count and bg in REVERSED) if bg else None,
    )
