"""A look as a Textual `Theme`, which colours the stock widgets. Each part is a variable too."""

from textual.theme import Theme

from cardtui.tui.drawing.palette import DARK, Look


def theme_of(look: Look) -> Theme:
    named = {part: look.colour(part) for part in DARK}
    colour = {part: name if name[0] == "#" else f"ansi_{name}" for part, name in named.items()}
    return Theme(
        name=f"cardtui-{look.theme}",
        primary=colour["gold"],
        foreground=colour["ink"],
        background=colour["felt"],
        surface=colour["felt"],
        dark=look.theme != "light",
        variables={
            **colour,
            # Where colour cannot mark the picked row or the one under the pointer, a style does.
            "picked-style": "none" if look.colours else "reverse",
            "hover-style": "underline" if colour["panel"] == colour["felt"] else "none",
        },
    )
