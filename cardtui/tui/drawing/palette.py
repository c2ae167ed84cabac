"""The palette, which turns a colour name into a real colour for each theme and kind of terminal.

Drawing code never gives a real colour. It gives a name, such as "felt" or "gold", that says what
is being coloured. A foreground name may be followed by "bold" or "underline", as in "gold bold".

Backgrounds
    felt          the table, and the background of every screen
    panel         dialogs, the log and other boxed areas
    bar           the title bar, the key bar and other one-line bars
    select        the highlight behind a selected item or a prominent message
    being-asked   the whole table in Go Fish Junior, while the player is being asked for a card
    seat-0 to 3   each player's own colour in War

Text and lines
    normal        ordinary text
    dim           less important text
    gold          titles, keys, status messages and other emphasis
    on-select     text on "select" or on a seat's colour
    line          borders, rules and chart axes
    mine          the part of a chart where the player is ahead
    theirs        the part of a chart where the player is behind; also a second emphasis colour

Cards
    card          a card's face
    card-shade    a darker face, which tells overlapping cards apart
    card-dimmed   the face of a card that cannot be played now
    chosen        the face of a selected card, and of the coin
    chosen-shade  a darker "chosen", which tells the cards of a selected stack apart
    label         the background of a card written in text: "card", or reverse video if no colour
    red, black    the suits; "black" is also any dark text on a card or label
    blue, green   diamonds and clubs in the four-colour deck; "blue" also marks cards with no suit
    back          a card's back
    back-pattern  the pattern on a card's back
    crown, skin, hair   parts of the jack, queen and king; the coin uses "crown" and "hair" too

Scenery
    water         the pond
    ripple        ripples on the pond
    on-water      text on the pond
    pale-water    the aquarium and other tanks, and x-ray nodes that are not in their list
    fish          the fish in the pond
    qr-dark, qr-light   the squares of a QR code

One-letter names are the colours of the creatures, faces and signs. They are defined under [paints]
in cardtui/core/pictures/pictures.toml, and are the same in every theme:
    k black    w white    e light grey    d dark grey    n brown    s sand
    r red      o orange   y deep yellow   u light yellow            a bright yellow
    g green    l lime     t teal          b blue         c light blue
    v violet   p pink     q pale pink
"""

from functools import cache

from msgspec import Struct
from rich.style import Style

from cardtui.core.cards import Suit
from cardtui.core.pictures import load_pictures

# A background colour for each seat, light enough for dark text.
SEAT_COLOURS = ("seat-0", "seat-1", "seat-2", "seat-3")

# The themes' colours are chosen to stay distinct when a 256-colour terminal rounds them.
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
    "card-dimmed": "#aab5aa",
    "chosen": "#ffdf80",
    "chosen-shade": "#f5c95c",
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
    "seat-0": "#ff9440",
    "seat-1": "#7cc4ff",
    "seat-2": "#ffb8e0",
    "seat-3": "#c8f060",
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
    "card-dimmed": "#bcbcbc",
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
    "chosen-shade": "#ffd700",
    "red": "#af0000",
    "blue": "#0000d7",
    "green": "#005f00",
    "back": "#af0000",
    "water": "#00008f",
    "theirs": "#00ffff",
}
# The colours that the "terminal" theme leaves as the terminal's default background and text.
TERMINAL_DEFAULTS = dict.fromkeys(("felt", "panel", "bar", "normal", "dim"), "default")
# A terminal's default background may be dark or light, so the "terminal" theme uses middle tones.
TERMINAL = DARK | {
    **TERMINAL_DEFAULTS,
    **dict.fromkeys(("gold", "mine"), "#a86d00"),
    "theirs": "#2f7bd0",
    "line": "#3f8a5c",
    "card": "#f0e4c0",
    "card-shade": "#d9cba2",
}
THEMES = {"dark": DARK, "light": LIGHT, "high-contrast": HIGH_CONTRAST, "terminal": TERMINAL}

# Themes for 16-colour terminals. Rounding the full themes to 16 colours would make them muddy,
# so each colour name is given one of the 16 standard colours directly.
DARK_16 = {
    **dict.fromkeys(("felt", "panel", "bar", "black", "on-select", "hair", "qr-dark"), "black"),
    **dict.fromkeys(("normal", "card", "back-pattern", "on-water", "qr-light"), "bright_white"),
    "pale-water": "bright_white",
    "being-asked": "magenta",
    **dict.fromkeys(("dim", "card-shade", "card-dimmed", "skin"), "white"),
    **dict.fromkeys(("gold", "select", "chosen", "mine", "fish"), "bright_yellow"),
    "chosen-shade": "bright_yellow",
    **dict.fromkeys(("line", "green"), "green"),
    **dict.fromkeys(("red", "back"), "red"),
    **dict.fromkeys(("blue", "water"), "blue"),
    **dict.fromkeys(("ripple", "theirs"), "bright_cyan"),
    "crown": "yellow",
    "seat-0": "yellow",
    "seat-1": "bright_cyan",
    "seat-2": "bright_magenta",
    "seat-3": "green",
}
LIGHT_16 = DARK_16 | {
    **dict.fromkeys(("felt", "bar"), "white"),
    **dict.fromkeys(("panel", "card-shade"), "bright_white"),
    **dict.fromkeys(("normal", "dim", "line"), "black"),
    **dict.fromkeys(("gold", "theirs"), "blue"),
    **dict.fromkeys(("mine", "fish"), "red"),
}
TERMINAL_16 = DARK_16 | TERMINAL_DEFAULTS | {"gold": "yellow", "mine": "yellow", "theirs": "cyan"}
# The 16-colour version of each theme. A theme that is not listed here uses DARK_16.
THEMES_16 = {"light": LIGHT_16, "terminal": TERMINAL_16}

# The backgrounds that are shown in reverse video on a terminal with no colour.
REVERSED_BACKGROUNDS = ("select", "label", "qr-light", *SEAT_COLOURS)


class Palette(Struct, frozen=True):
    """The player's theme and deck colours, together with what the terminal is able to show."""

    theme: str = "dark"
    # Whether each suit has its own colour, instead of just red and black.
    four_colour: bool = False
    # The number of colours that the terminal shows: 0, 16, or 256 for 256 and more.
    colour_count: int = 256
    ascii_only: bool = False

    @property
    def has_colour_blocks(self) -> bool:
        """Whether shapes can be drawn with coloured block characters, rather than as outlines."""
        return bool(self.colour_count) and not self.ascii_only

    def suit_colour(self, suit: Suit) -> str:
        """Return the colour name for a suit's symbols."""
        if self.four_colour and suit == Suit.CLUBS:
            return "green"
        if self.four_colour and suit == Suit.DIAMONDS:
            return "blue"
        return "red" if suit in (Suit.DIAMONDS, Suit.HEARTS) else "black"

    def colour(self, name: str) -> str:
        """Return the real colour for a colour name, as Rich writes it: "#14522b" or "bright_red".

        On a terminal with no colour, every name gives "default".
        """
        if not self.colour_count:
            return "default"

        is_picture_colour = len(name) == 1
        if is_picture_colour:
            full_colour, standard_colour = load_pictures().paints[name]
            return standard_colour if self.colour_count == 16 else full_colour

        # "label" is the background of a card written in text, and shares the colour of a card's
        # face. It has its own name so that a terminal with no colour can show it in reverse video.
        if name == "label":
            name = "card"
        if self.colour_count == 16:
            return THEMES_16.get(self.theme, DARK_16)[name]
        return THEMES[self.theme][name]


@cache
def rich_style(palette: Palette, fg: str, bg: str | None) -> Style:
    """Return the Rich style for a foreground and a background colour name.

    `fg` may be followed by "bold" or "underline". A `bg` of None or "" sets no background.
    """
    fg_name, *attributes = fg.split()
    fg_colour = palette.colour(fg_name)

    is_bold = "bold" in attributes
    if palette.colour_count == 16 and not fg_colour.startswith("bright"):
        # Many 16-colour terminals brighten bold text, which would turn clubs and spades grey.
        is_bold = False

    bg_colour = None
    is_reversed = None
    if bg:
        bg_colour = palette.colour(bg)
        is_reversed = not palette.colour_count and bg in REVERSED_BACKGROUNDS

    return Style(
        color=fg_colour,
        bgcolor=bg_colour,
        bold=is_bold,
        underline="underline" in attributes,
        reverse=is_reversed,
    )
