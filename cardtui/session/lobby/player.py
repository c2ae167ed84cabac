"""Whoever has a seat at a table: a person at this keyboard, a guest or a computer."""

from msgspec import Struct

from cardtui.core.engine import HUMAN, Seat
from cardtui.games.registry import Variant
from cardtui.session.lobby.game_config import parse_seat
from cardtui.session.lobby.roster import Presence

GUEST, HOST = "guest", "host"


class Preferences(Struct, frozen=True, tag=True):
    """How a person plays, as their device tells the table. These defaults are a script's."""

    is_waited_for: bool = False
    hands_on: str = "off"  # as the setting
    is_auto: bool = False  # in War, their device turns their cards
    again_after: str = ""  # the id of a game, once they have asked for another
    face: str = ""  # the animal that they would like to be

    def is_hands_on(self, game: Variant) -> bool:
        return self.hands_on == "on" or (self.hands_on != "off" and game.is_hands_on)


class Player(Struct, eq=False):
    """`kind` is as in `--vs`, or "host". A seat kept for a guest is free until it has a token."""

    kind: str
    name: str = ""
    token: str = ""
    requested_name: str = ""  # what a guest called themselves, which may be another's name
    has_left: bool = False  # so the seat is kept only until this game ends
    connection: object = None  # a guest's newest, while it lasts
    preferences: Preferences = Preferences()
    has_stand_in: bool = False
    was_played_for: bool = False  # by a computer, and has yet to be told

    @staticmethod
    def from_spec(spec: str) -> "Player":
        """The player for one entry of `--vs`."""
        kind, _, name = spec.strip().partition(":")
        if kind.lower() == HUMAN:
            return Player(HUMAN, name)
        return Player(GUEST if spec.strip().lower() == GUEST else spec)

    @property
    def spec(self) -> str:
        return f"{self.kind}:{self.name}" if self.name else self.kind

    @property
    def is_local(self) -> bool:
        return self.kind in (HOST, HUMAN)

    @property
    def is_guest(self) -> bool:
        return self.kind == GUEST

    @property
    def is_human(self) -> bool:
        return self.is_local or self.is_guest

    @property
    def is_empty_seat(self) -> bool:
        return self.is_guest and not self.token

    @property
    def is_away(self) -> bool:
        return bool(self.token) and not self.connection

    @property
    def is_waited_for(self) -> bool:
        return self.preferences.is_waited_for and not self.is_away

    @property
    def presence(self) -> Presence:
        if not self.is_guest:
            return "host" if self.is_local else "computer"
        if not self.is_away:
            return "free" if self.is_empty_seat else "here"
        return "stand-in" if self.has_stand_in else "away"

    def has_name(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def to_seat(self, game: Variant) -> Seat:
        return Seat(self.name, HUMAN) if self.is_human else parse_seat(game, self.kind)
