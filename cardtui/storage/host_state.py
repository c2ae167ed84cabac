"""What is stored beside a hosted game's record, so that the game can be hosted again.

The field names of these classes are the JSON keys of `hosted/ID.json`. See docs/records.md.
"""

import secrets

import msgspec
from msgspec import Struct, field

from cardtui.core.engine import HUMAN, Seat, human_seats
from cardtui.core.text import clean_name
from cardtui.games.record.model import Record
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import GUEST, HOST, Player, Preferences
from cardtui.session.lobby.roster import Tally
from cardtui.session.lobby.seats import complete_seats, new_guest_id

VALID_PORTS = range(2**16)
# The bind address that releases up to 1.2.0 stored when the user had given none.
OLD_DEFAULT_BIND = "0.0.0.0"


class ListenAddress(Struct, frozen=True):
    """Where the host listens, and the address that its link gives to guests.

    A field that is None leaves the choice to the program.
    """

    # The address of the network interface to listen on. Giving one lets any device connect.
    bind: str | None = None
    port: int | None = None
    address: str | None = None  # The address to put in the URL that guests use to join.
    # True if the program detected `address`, rather than the user choosing it. A detected address
    # may be replaced when the game is resumed, as this computer's address may have changed.
    is_auto_detected: bool = field(default=False, name="is_found")
    # Stored as true beside a `bind` that the user gave, to tell it from `OLD_DEFAULT_BIND`.
    is_bind_chosen: bool = False

    def with_overrides(self, overrides: "ListenAddress") -> "ListenAddress":
        """Return a copy updated with each field that the command line has set in `overrides`."""
        is_old_default = self.bind == OLD_DEFAULT_BIND and not self.is_bind_chosen
        stored_bind = None if is_old_default else self.bind
        bind = overrides.bind or stored_bind
        port = self.port if overrides.port is None else overrides.port
        if overrides.address:
            return ListenAddress(bind, port, overrides.address, is_auto_detected=False)

        may_replace_address = (
            self.is_auto_detected or self.address == stored_bind or bind != stored_bind
        )
        return ListenAddress(bind, port, self.address, is_auto_detected=may_replace_address)


class StoredPlayer(Struct):
    """A participant in a hosted game, as saved on disk. They have a seat or are waiting for one."""

    # The kind of player: "host", "guest" or "human" (someone else at the host's computer). For a
    # computer player, this is its difficulty level or its bot's file instead.
    player: str
    name: str = ""
    token: str = ""  # The secret with which a guest gets their seat back.
    # The name that a guest asked for. It differs from `name` if, say, another player already had
    # it.
    asked_name: str = ""
    has_left: bool = False
    face: str = ""  # The animal that the player chose as their picture.
    # The id of the guest whose place a waiting guest claims. A seat's own id is in the record.
    claim: str = ""

    @staticmethod
    def from_player(player: Player) -> "StoredPlayer":
        return StoredPlayer(
            player=player.kind,
            name=player.name,
            token=player.token,
            asked_name=player.requested_name,
            has_left=player.has_left,
            face=player.face or player.preferences.face,
            claim=player.claimed_id,
        )

    def to_player(self, seat: Seat | None = None) -> Player:
        """Return the player who has a seat of the game or, with no `seat`, a waiting guest."""
        return Player(
            kind=self.player,
            name=seat.name if seat else self.name,
            id=seat.id if seat else new_guest_id(),
            face=seat.face if seat else "",
            token=self.token,
            requested_name=self.asked_name,
            claimed_id=self.claim,
            has_left=self.has_left,
            preferences=Preferences(face=self.face),
        )


class StoredGuests(Struct):
    """The stored guest list of a hosted game: who has each seat, and who may join."""

    code: str  # The secret part of the join URL, which a new guest must give to join.
    # The player in each seat, including the host and computers.
    players: list[StoredPlayer] = field(name="places")
    is_locked: bool = False  # True if the host is keeping new guests out.
    waiting: list[StoredPlayer] = []  # The guests who are waiting for a seat.


class HostState(Struct, frozen=True):
    """Everything, apart from the record, that is needed to resume hosting a game."""

    # The address and port at which the game was hosted.
    listen_address: ListenAddress = field(name="door")
    guests: StoredGuests
    tally: Tally  # The wins in the session's earlier games.
    # True if the host chose the deal, as with a seed or a deal file, and so could know the cards.
    deal_is_set: bool

    @staticmethod
    def read(data: bytes, record: Record) -> "HostState | None":
        """Decode a host state. Return None if the data is damaged or does not match the record."""
        try:
            state = msgspec.json.decode(data, type=HostState)
            if len(state.guests.players) != len(record.seats):
                return None
            lobby_seats = state.to_lobby(record).seats()
        except (msgspec.DecodeError, ValueError):
            return None

        has_same_humans = human_seats(lobby_seats) == human_seats(record.seats)
        has_every_seat = len(lobby_seats) == len(record.seats)
        if has_same_humans and has_every_seat and state.listen_address.port in VALID_PORTS:
            return state
        return None

    @staticmethod
    def from_record(record: Record, host_seat: int | None, code: str) -> "HostState":
        """Rebuild a hosted game's state from its record alone, for when `hosted/ID.json` is lost.

        That file held the secret tokens that prove which seat is whose, so each returning guest
        must ask the host for their seat back.
        """
        players = [
            _player_for_seat(seat, is_host=number == host_seat)
            for number, seat in enumerate(record.seats)
        ]
        return HostState(ListenAddress(), StoredGuests(code, players), Tally(), deal_is_set=False)

    def seats_for(self, record: Record) -> tuple[Seat, ...]:
        """Return a record's seats, with each guest's name and face as the table last had them."""
        seats = []
        for seat, stored in zip(record.seats, self.guests.players, strict=True):
            if stored.player == GUEST:
                name = clean_name(stored.name) or seat.name
                seats.append(Seat(name, HUMAN, seat.id, stored.face or seat.face))
            else:
                seats.append(seat)
        return complete_seats(seats)

    def to_lobby(self, record: Record) -> Lobby:
        """Return the lobby for hosting a saved game again, with the same players and rules.

        New guests may join the lobby too.
        """
        players = []
        for stored, seat in zip(self.guests.players, record.seats, strict=True):
            players.append(stored.to_player(seat))

        stored_names = [stored.name for stored in self.guests.players]
        if stored_names != [seat.name for seat in record.seats]:
            for player in players:
                player.has_outdated_names = True

        lobby = Lobby.from_record(record, players)
        lobby.accepts_any_guest = True
        return lobby


def _player_for_seat(seat: Seat, is_host: bool) -> StoredPlayer:
    """Return the player to put in one seat of a resumed game: a computer, the host or a guest.

    A guest is given a new secret token, as the old one has been lost.
    """
    if not seat.is_human:
        return StoredPlayer(seat.player)
    if is_host:
        return StoredPlayer(HOST, seat.name)
    return StoredPlayer(GUEST, seat.name, token=secrets.token_hex(16))
