"""Loading the pictures in pictures.toml, which both the terminal and the guests' web page draw."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from cardtui.core.cards import Rank

ROBOT = "robot"  # The character whose picture is the face of a bot that a user wrote.
# The colours in which each character also comes, so that computers of one level look different.
# Each has a letter from the colour table, and an eye that sets it apart in ASCII art.
OTHER_COLOURS = {"blue": ("c", "*"), "pink": ("p", "@"), "purple": ("v", "-"), "red": ("r", "+")}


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
    library = msgspec.convert(tomllib.loads(text), PictureLibrary)

    for animal, picture in list(library.characters.items()):
        for colour, (paint, eye) in OTHER_COLOURS.items():
            library.characters[f"{colour} {animal}"] = _recoloured(picture, paint, eye)
    return library


def _recoloured(picture: Picture, paint: str, eye: str) -> Picture:
    """Return a picture with its commonest colour changed, and with other eyes in its ASCII art."""
    letters = Counter(letter for letter in picture.large.lower() if letter.isalpha())
    main_paint, _ = letters.most_common(1)[0]
    new_letters = str.maketrans(main_paint + main_paint.upper(), paint + paint.upper())
    return structs.replace(
        picture,
        large=picture.large.translate(new_letters),
        small=picture.small.translate(new_letters),
        lines=picture.lines.replace("o", eye),
        line=picture.line.replace("o", eye),
        paint=paint,
    )


def character_faces(animal: str) -> list[str]:
    """Return the names of a character's picture in each colour, such as "owl" and "blue owl"."""
    return [animal, *(f"{colour} {animal}" for colour in OTHER_COLOURS)]


@cache
def get_picture(name: str) -> Picture:
    """Return the picture with the given name, from any of the groups in pictures.toml."""
    library = load_pictures()
    return (library.creatures | library.characters | library.faces | library.signs)[name]


def creature_for_rank(rank: Rank) -> str:
    """Return the name of the sea creature that replaces a rank in Go Fish: Junior."""
    return list(load_pictures().creatures)[rank - Rank.TWO]
