"""A player in a lobby, who is a person at this keyboard, a guest or a computer."""

from msgspec import Struct, structs

from cardtui.core.engine import HUMAN, Seat
from cardtui.games.base.game_type import Variant
from cardtui.session.lobby.roster import Presence, RosterEntry
from cardtui.session.lobby.seats import parse_seat

# The `Player.kind` of a person who plays from another device.
GUEST = "guest"
# The `Player.kind` of the person who hosts the session and plays at this keyboard.
HOST = "host"


class Preferences(Struct, frozen=True, tag=True):
    """How a person wants to play, as reported by that person's device.

    The defaults suit piped input. Guests send their preferences to the host, so the class and field
    names are part of the network protocol. Preferences are immutable, and any thread may read them.
    """

    # Whether the game pauses for this player to answer or draw by hand in Go Fish, and to turn each
    # card in War. It is false when the player's input is piped.
    is_waited_for: bool = False
    # When the player answers asks and draws cards by hand: "on" (always), "off" (never), or
    # "junior" (only in a variant that does so by default, as Junior does).
    hands_on: str = "off"
    # Whether the player has switched on Auto in War, which turns their cards without a key press.
    is_auto: bool = False
    # The id of the latest game at whose end the player asked to play again. Using an id stops an
    # old request from counting for a later game.
    again_after: str = ""
    # The animal that the player would like to have as a face.
    face: str = ""

    def is_hands_on(self, variant: Variant) -> bool:
        """Return whether the player answers asks and draws cards by hand in the given variant."""
        if self.hands_on == "on":
            return True
        return self.hands_on != "off" and variant.is_hands_on


class Player(Struct, eq=False):
    """A person or computer who has a seat or is waiting for one, or an empty seat for a guest.

    Players are compared by identity, because their fields change as guests come and go.

    Threads: the front-end thread and the server thread change a player while holding `Lobby.lock`.
    The worker thread reads players, and sets `was_played_for`, without that lock.
    """

    # "host", or a kind that `--vs` accepts: "human", "guest", "computer", a level or a bot file.
    kind: str
    name: str = ""
    # What identifies the player, and the player's picture. See `Seat`.
    id: str = ""
    face: str = ""
    # The level that was chosen for a computer, while the lobby's game has no such level, or "".
    chosen_level: str = ""
    # The secret that identifies a guest's device. A guest's seat is empty until it has a token.
    token: str = ""
    # The name that the player asked for, which differs from `name` if it was already taken.
    requested_name: str = ""
    # The id of the guest whom this waiting guest says that they are, on another device, or "".
    claimed_id: str = ""
    # Whether the guest has left for good, so that the seat is kept only until this game ends.
    has_left: bool = False
    # The guest's most recent connection, or None while the guest is disconnected.
    connection: object = None
    preferences: Preferences = Preferences()
    # Whether a computer plays this guest's seat until the guest returns.
    has_stand_in: bool = False
    # Whether a computer has made a move in this guest's place, and the guest has yet to be told.
    was_played_for: bool = False
    # Whether the game that the guest's device still has on screen shows a player's former name.
    has_outdated_names: bool = False

    @staticmethod
    def from_seat(seat: Seat, kind: str = "") -> "Player":
        """Return the player who has a seat. Their kind is the seat's, unless `kind` is given."""
        return Player(kind or seat.player, seat.name, seat.id, seat.face)

    @staticmethod
    def from_spec(spec: str) -> "Player":
        """Return the player for one entry of `--vs`, such as "human:Ana", "guest" or "expert"."""
        kind, _, name = spec.strip().partition(":")
        if kind.lower() == HUMAN:
            return Player(HUMAN, name)
        if spec.strip().lower() == GUEST:
            return Player(GUEST)
        return Player(spec)

    @property
    def spec(self) -> str:
        """The player written as an entry of `--vs`, such as "human:Ana" or "expert"."""
        return f"{self.kind}:{self.name}" if self.is_local and self.name else self.kind

    @property
    def is_local(self) -> bool:
        """Whether the player is a person at this computer's keyboard."""
        return self.kind in (HOST, HUMAN)

    @property
    def is_guest(self) -> bool:
        return self.kind == GUEST

    @property
    def is_human(self) -> bool:
        return self.is_local or self.is_guest

    @property
    def is_empty_seat(self) -> bool:
        """Whether this is a seat reserved for a guest who has not yet arrived."""
        return self.is_guest and not self.token

    @property
    def is_away(self) -> bool:
        """Whether the player is a guest who has joined but is now disconnected."""
        return bool(self.token) and not self.connection

    @property
    def is_present_and_waited_for(self) -> bool:
        """Whether the game should pause for this player to answer, draw or turn a card by hand.

        The game never pauses in this way for a disconnected guest.
        """
        return self.preferences.is_waited_for and not self.is_away

    @property
    def presence(self) -> Presence:
        """The player's status as shown in the roster."""
        if self.is_local:
            return "host"
        if not self.is_guest:
            return "computer"
        if self.is_empty_seat:
            return "free"
        if not self.is_away:
            return "here"
        return "stand-in" if self.has_stand_in else "away"

    @property
    def roster_entry(self) -> RosterEntry:
        """The player's line in the roster."""
        return RosterEntry(self.name, self.presence, self.id, self.face, has_left=self.has_left)

    def to_seat(self, variant: Variant) -> Seat:
        """Return the player's `Seat`, or raise `InputError` if the variant has no such player."""
        if self.is_human:
            return Seat(self.name, HUMAN, self.id, self.face)
        seat = parse_seat(variant, self.kind)
        return structs.replace(seat, name=self.name or seat.name, id=self.id, face=self.face)
