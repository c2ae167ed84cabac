"""The encoding of messages that pass between processes: JSON, with a `type` tag in each message."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from cardtui.core.errors import InputError
from cardtui.core.text import printable
from cardtui.games.record.model import Record
from cardtui.session.steps import GameOver

# The most characters of a decoder's error that are quoted in an `InputError`.
MAX_ERROR_CHARACTERS = 120

encode = msgspec.json.encode


class GameOverMessage(Struct, frozen=True, tag="Over"):
    """The form in which a `GameOver` step is sent over the network.

    The host's server thread builds the message, and the guest's connection thread reads it.
    """

    # The game's record as the text of a record file, so that the receiver checks it like a file.
    record: str

    @staticmethod
    def from_step(over: GameOver) -> "GameOverMessage":
        return GameOverMessage(over.record.to_json())

    def to_step(self) -> GameOver:
        """Return the `GameOver` step, or raise `InputError` for a bad or unfinished record."""
        record = Record.from_json(self.record)
        if record.result is None:
            raise InputError("that game is not over")
        return GameOver(record, record.result)


def make_decoder(message_types: Any) -> Callable[[str | bytes], Any]:
    """Return a function that decodes JSON into one of the given message types.

    The returned function raises `InputError` for data that is not such a message.
    """
    decoder = msgspec.json.Decoder(message_types)

    def decode(data: str | bytes) -> Any:
        try:
            return decoder.decode(data)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            reason = printable(str(error))[:MAX_ERROR_CHARACTERS]
            raise InputError(f"that is not a cardtui message: {reason}") from None

    return decode
