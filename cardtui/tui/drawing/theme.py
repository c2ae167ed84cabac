"""Conversion of a palette to a Textual `Theme`, which colours Textual's built-in widgets."""

from textual.theme import Theme

from cardtui.tui.drawing.palette import DARK, Palette


def build_theme(palette: Palette) -> Theme:
    """Return the Textual theme for a palette, with colour names as CSS variables such as $felt."""
    colours = {name: _to_textual_colour(palette.colour(name)) for name in DARK}
    return Theme(
        name=f"cardtui-{palette.theme}",
        primary=colours["gold"],
        foreground=colours["normal"],
        background=colours["felt"],
        surface=colours["felt"],
        dark=palette.theme != "light",
        variables={
            **colours,
            # When colour cannot mark the selected row or the row under the mouse pointer, a text
            # style marks the row instead.
            "picked-style": "none" if palette.colour_count else "reverse",
            "bold-picked-style": "bold" if palette.colour_count else "bold reverse",
            "hover-style": "underline" if colours["panel"] == colours["felt"] else "none",
        },
    )


def _to_textual_colour(rich_colour: str) -> str:
    """Convert a colour from Rich's spelling to Textual's, in which "red" is "ansi_red"."""
    if rich_colour.startswith("#"):
        return rich_colour
    return f"ansi_{rich_colour}"
