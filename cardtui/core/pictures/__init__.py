"""Loading the pictures in pictures.toml, which both the terminal and the guests' web page draw."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtui.core.cards import Rank


class Picture(Struct, frozen=True):
    """One picture, such as a sea creature or a player's portrait.

    Each picture comes as pixel art and as ASCII art, both in a large and a small size.
    """

    # The large pixel art. Each letter is one pixel, and stands for a colour in pictures.toml.
    large: str
    small: str  # The small pixel art, with one letter for each pixel's colour.
    lines: str  # The ASCII art, for a terminal that cannot draw blocks of colour.
    line: str = "(o.o)"  # The picture as one line of ASCII art, for where space is short.
    # The picture's main colour, as a letter from the colour table in pictures.toml, or "" for none.
    paint: str = ""
    plural: str = ""  # The plural of a creature's name, such as "crabs".


class PictureLibrary(Struct, frozen=True):
    """The contents of pictures.toml: the colours, and four groups of pictures by name."""

    # Maps each letter used in the pixel art to its colour: a hex value, and the name of a
    # substitute for 16-colour terminals.
    paints: dict[str, tuple[str, str]]
    creatures: dict[str, Picture]  # The sea creatures that replace ranks in Go Fish: Junior.
    characters: dict[str, Picture]  # The portraits of the computer players.
    faces: dict[str, Picture]  # The portraits that people choose for themselves.
    # The symbols, such as an arrow or a crown, that Go Fish: Junior shows in place of words.
    signs: dict[str, Picture]


@cache
def load_pictures() -> PictureLibrary:
    """Return the contents of pictures.toml. The file is read only on the first call."""
    text = Path(__file__).with_name("pictures.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), PictureLibrary)


@cache
def get_picture(name: str) -> Picture:
    """Return the picture with the given name, from any of the groups in pictures.toml."""
    library = load_pictures()
    return (library.creatures | library.characters | library.faces | library.signs)[name]


def creature_for_rank(rank: Rank) -> str:
    """Return the name of the sea creature that replaces a rank in Go Fish: Junior."""
    return list(load_pictures().creatures)[rank - Rank.TWO]
