"""A look as a Textual `Theme`, which colours the stock widgets. Each part is a variable too."""

from textual.theme import Theme

from cardtui.tui.drawing.palette import DARK, Palette


def build_theme(palette: Palette) -> Theme:
    named = {part: palette.colour(part) for part in DARK}
    colour = {part: name if name[0] == "#" else f"ansi_{name}" for part, name in named.items()}
    return Theme(
        name=f"cardtui-{palette.theme}",
        primary=colour["gold"],
        foreground=colour["normal"],
        background=colour["felt"],
        surface=colour["felt"],
        dark=palette.theme != "light",
        variables={
            **colour,
            # Where colour cannot mark the picked row or the one under the pointer, a style does.
            "picked-style": "none" if palette.colour_count else "reverse",
            "hover-style": "underline" if colour["panel"] == colour["felt"] else "none",
        },
    )
