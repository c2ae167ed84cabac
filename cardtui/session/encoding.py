"""The one encoding of all that passes between a dealer and a chair: JSON, tagged by `type`."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from cardtui.core.errors import InputError
from cardtui.core.text import printable
from cardtui.games.record.model import Record
from cardtui.session.steps import GameOver

encode = msgspec.json.encode


class GameOverMessage(Struct, frozen=True, tag="Over"):
    """The end of a game. Its record travels as the text of its file, and is checked like one."""

    record: str

    @staticmethod
    def from_step(over: GameOver) -> "GameOverMessage":
        return GameOverMessage(over.record.to_json())

    def to_step(self) -> GameOver:
        record = Record.from_json(self.record)
        if record.result is None:
            raise InputError("that game is not over")
        return GameOver(record, record.result)


def make_decoder(kinds: Any) -> Callable[[str | bytes], Any]:
    """A function that reads a message of one of these types, or raises `InputError`."""
    decoder = msgspec.json.Decoder(kinds)

    def read(data: str | bytes) -> Any:
        try:
            return decoder.decode(data)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise InputError(f"that is no message of ours: {printable(str(error))[:120]}") from None

    return read
