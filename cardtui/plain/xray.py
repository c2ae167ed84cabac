"""The x-ray in lines."""

from cardtui.xray.exposures import Xray
from cardtui.xray.pointers import COSTS, Picture, source_of

XRAY_WORDS = ("x", "xray", "x-ray", "steps")


def pile_lines(xray: Xray, number: int) -> list[str]:
    pictures = xray.at(number).after
    return [f"{name}: {_chain(it)}" for name, it in zip(xray.names, pictures, strict=True)]


def _chain(picture: Picture) -> str:
    cards = [str(picture.cards[index]) for index in picture.linked] or ["None"]
    return f"head -> {' -> '.join(cards)} <- tail"


def step_lines(xray: Xray, first: int, last: int) -> list[str]:
    """Each change of the asks or rounds that these frames are in, with the line that made it."""
    while first and not xray.at(first - 1).ends_play:
        first -= 1
    lines = [
        f"{xray.names[it.pile]}, {it.operation}, {COSTS[it.operation].partition(',')[0]}: "
        f"{it.words.text(str)} Line {it.line_number}: "
        + dict(source_of(it.operation))[it.line_number].strip()
        for frame in range(first, last + 1)
        for it in xray.at(frame).changes
    ]
    return lines or ["No pointer has changed."]
