"""The pictures in pictures.toml, which the terminal and the guests' page both draw."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtui.core.cards import Rank


class Picture(Struct, frozen=True):
    large: str
    small: str
    lines: str
    line: str = "(o.o)"
    paint: str = ""  # a creature's own colour
    plural: str = ""  # and what several of it are called


class PictureLibrary(Struct, frozen=True):
    paints: dict[str, tuple[str, str]]
    creatures: dict[str, Picture]
    characters: dict[str, Picture]
    faces: dict[str, Picture]
    signs: dict[str, Picture]


@cache
def load_pictures() -> PictureLibrary:
    text = Path(__file__).with_name("pictures.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), PictureLibrary)


@cache
def get_picture(name: str) -> Picture:
    found = load_pictures()
    return (found.creatures | found.characters | found.faces | found.signs)[name]


def creature_for_rank(rank: Rank) -> str:
    return list(load_pictures().creatures)[rank - Rank.TWO]
