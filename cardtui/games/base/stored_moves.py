"""Converting a move to and from its form in a record file.

The form follows from the move's struct. `Ask(target=1, rank=Rank.JACK)` by seat 0 is stored as
`{"type": "ask", "seat": 0, "target": 1, "rank": "J"}`. Renaming a move's class or one of its fields
would therefore stop stored games from opening.
"""

from functools import cache, lru_cache
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from cardtui.core.cards import CARD_BY_LABEL, RANK_BY_LABEL, Card, Rank
from cardtui.core.text import join_words, quoted

StoredMove = dict[str, Any]

# For each type of field that is stored as a label, such as "10H", the value that each label means.
VALUE_BY_LABEL: dict[Any, dict[str, Any]] = {Card: CARD_BY_LABEL, Rank: RANK_BY_LABEL}


@lru_cache(1024)
def store_move(seat: int, move: Struct) -> StoredMove:
    """Return a seat's move as a record file holds it. A field whose value is None is left out.

    The result is cached and must not be changed, because each save writes all the moves again.
    """
    stored: StoredMove = {"type": _type_name(type(move)), "seat": seat}
    for name, value in structs.asdict(move).items():
        if isinstance(value, Card):
            stored[name] = str(value)
        elif isinstance(value, Rank):
            stored[name] = value.label
        elif value is not None:
            stored[name] = value
    return stored


def load_move(stored: StoredMove, move_type: Any) -> tuple[int, Any]:
    """Return the seat and the move that a record file holds, or raise `ValueError`.

    `move_type` is the game's class of move, or the union of its classes.
    """
    move_class = _find_move_class(stored.get("type"), move_type)
    seat = _load_field(stored, "seat", int)

    values = {}
    for field in _fields_of(move_class):
        if field.required or field.name in stored:
            values[field.name] = _load_field(stored, field.name, field.type)
    return seat, move_class(**values)


def _type_name(move_class: type) -> str:
    return move_class.__name__.lower()


def _find_move_class(type_name: object, move_type: Any) -> type[Struct]:
    """Return the class of move that has a name such as "ask", or raise `ValueError`."""
    move_classes: tuple[type[Struct], ...] = get_args(move_type) or (move_type,)
    for move_class in move_classes:
        if _type_name(move_class) == type_name:
            return move_class
    choices = join_words([_type_name(move_class) for move_class in move_classes], "or")
    raise ValueError(f"this game has no move {quoted(type_name)}, only {choices}")


@cache
def _fields_of(move_class: type[Struct]) -> tuple[structs.FieldInfo, ...]:
    """Return a class's fields. They are cached, because msgspec works them out at each call."""
    return structs.fields(move_class)


def _load_field(stored: StoredMove, name: str, field_type: Any) -> Any:
    """Return one field of a stored move as a value of its type, or raise `ValueError`."""
    if name not in stored:
        raise ValueError(f"it has no {name}")

    value = stored[name]
    try:
        if field_type in VALUE_BY_LABEL:
            return VALUE_BY_LABEL[field_type][msgspec.convert(value, str)]
        return msgspec.convert(value, field_type)
    except (KeyError, msgspec.ValidationError):
        raise ValueError(f"{quoted(value)} is no {name}") from None
