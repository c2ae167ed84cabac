"""One person who plays at this computer, and the ids that identify such a person."""

import re
import secrets
from datetime import datetime
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from cardtui.core.engine import HUMAN, Seat
from cardtui.core.text import YOU
from cardtui.session.lobby.game_config import GameConfig

PERSON_ID = re.compile("person-[0-9a-f]{16}")
PersonId = Annotated[str, Meta(pattern=rf"\A{PERSON_ID.pattern}\Z")]
# An id with this prefix is not random, so another computer may have a person with the same id.
DERIVED_ID_PREFIX = "person-00000000"
# The number of hex digits, from the end of a person's id, that go in their daily deal's game id.
KEY_LENGTH = 8


class OldName(Struct, frozen=True):
    """A name under which a person appears in records that have no ids (from 1.2.0 or earlier)."""

    name: str
    # When the person gave the name up, or None if they were the last to have it in those records.
    until: Annotated[datetime, Meta(tz=True)] | None = None


class Person(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Someone who plays at this computer. The field names are keys in `people.json`."""

    id: PersonId
    name: str
    face: str  # The animal that is shown as the person's picture.
    # More ids that mean this person, such as those of the people who were merged into them.
    other_ids: tuple[PersonId, ...] = ()
    # True for the first person who played at this computer. Their latest game configs are stored
    # in settings.toml, and the id of their daily deal normally has no key.
    is_first: bool = False
    # The names that the person had before. They are used only to read a settings.toml that could
    # not be updated when the person was renamed.
    former_names: tuple[str, ...] = ()
    names_in_old_records: tuple[OldName, ...] = ()
    games: dict[str, GameConfig] = {}  # The person's latest game config for each variant.

    @property
    def all_ids(self) -> tuple[str, ...]:
        return self.id, *self.other_ids

    @property
    def is_unnamed(self) -> bool:
        """Whether the person still has the default name, "You"."""
        return self.name == YOU

    @property
    def seat(self) -> Seat:
        """The person as a player in a game."""
        return Seat(self.name, HUMAN, self.id, self.face)


def new_person_id() -> str:
    return f"person-{secrets.token_hex(8)}"


def id_from_name(name: str) -> str:
    """Return the id of a person who is known only by name, until `people.json` can store them.

    Every window, and every later run, works out the same id. So a person's games stay together
    even if the file cannot be read or written.
    """
    return DERIVED_ID_PREFIX + sha256(ascii(name.casefold()).encode()).hexdigest()[:KEY_LENGTH]
