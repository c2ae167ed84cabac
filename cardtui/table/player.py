"""Whoever has a seat at a table: a person at this keyboard, a guest or a computer."""

from msgspec import Struct

from cardtui.core.contract import HUMAN, Seat
from cardtui.games.catalog import Game
from cardtui.table.lineup import seat_for
from cardtui.table.roster import Presence

GUEST, HOST = "guest", "host"


class Player(Struct, eq=False):
    """`kind` is as in `--vs`, or "host". A seat kept for a guest is free until it has a token."""

    kind: str
    name: str = ""
    token: str = ""
    connection: object = None  # a guest's newest, while it lasts
    has_stand_in: bool = False

    @staticmethod
    def of(spec: str) -> "Player":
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
    def is_free(self) -> bool:
        return self.is_guest and not self.token

    @property
    def presence(self) -> Presence:
        if not self.is_guest:
            return "host" if self.is_local else "computer"
        if self.is_free or self.connection:
            return "free" if self.is_free else "here"
        return "stand-in" if self.has_stand_in else "away"

    def seat(self, game: Game) -> Seat:
        is_person = self.is_local or self.is_guest
        return Seat(self.name, HUMAN) if is_person else seat_for(game, self.kind)
