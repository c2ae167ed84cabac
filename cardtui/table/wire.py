"""The one encoding of all that passes between a dealer and a chair: JSON, tagged by `type`."""

import msgspec
from msgspec import Struct

from cardtui.core.errors import InputError
from cardtui.core.words import printable
from cardtui.games.catalog import Event, Move, View
from cardtui.record.model import Record
from cardtui.table.chair import Decide, Over, Seating, Show, Wait

Message = Seating | Show[Event, View] | Decide[View] | Wait | Over | Move


class _Over(Struct, tag="Over"):
    """The record travels as the text of its file, to be checked like any other."""

    record: str


_DECODER: msgspec.json.Decoder[Message | _Over] = msgspec.json.Decoder(
    Seating | Show[Event, View] | Decide[View] | Wait | _Over | Move
)


def encode(message: Message) -> bytes:
    if isinstance(message, Over):
        return msgspec.json.encode(_Over(message.record.to_json()))
    return msgspec.json.encode(message)


def decode(data: bytes) -> Message:
    try:
        message = _DECODER.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"that is no message of ours: {printable(str(error))[:120]}") from None
    if not isinstance(message, _Over):
        return message
    record = Record.from_json(message.record)
    if record.result is None:
        raise InputError("that game is not over")
    return Over(record, record.result)
