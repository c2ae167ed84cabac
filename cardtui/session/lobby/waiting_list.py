"""The guests who have joined a session but have no seat."""

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import RosterEntry


class WaitingList:
    """The guests who are waiting for a seat. A guest on the list is never sent a card.

    A waiting guest who gives the name of a seated guest who is away "claims" that seat: the two may
    be one person on different devices. Every other waiting guest is a latecomer, who waits for the
    next game.

    Threads: the server thread adds guests, and the front-end thread admits or removes them. The
    worker thread settles claims when a game ends. Every caller must hold `Lobby.lock`.
    """

    def __init__(self, lobby: Lobby) -> None:
        # The waiting guests, in order of arrival.
        self.guests: list[Player] = []
        self._lobby = lobby

    @property
    def latecomers(self) -> list[Player]:
        """The waiting guests who want a new seat, and do not claim an absent guest's seat."""
        return [guest for guest in self.guests if not self.claimed_seat(guest)]

    @property
    def claims(self) -> list[str]:
        """The names of the absent guests whose seats someone on another device wants to take."""
        names = []
        for guest in self.guests:
            owner = self.claimed_seat(guest) if guest.connection else None
            if owner and owner.name not in names:
                names.append(owner.name)
        return names

    def entries(self) -> tuple[RosterEntry, ...]:
        """Return a roster entry for each guest who is waiting for a new seat in the next game."""
        return tuple(RosterEntry(guest.name, guest.presence) for guest in self.latecomers)

    def seat_with_same_name(self, guest: Player) -> Player | None:
        """Return the seated guest who has the name that a waiting guest asked for, if any."""
        for player in self._lobby.players:
            if player.token and player.has_name(guest.requested_name):
                return player
        return None

    def claimed_seat(self, guest: Player) -> Player | None:
        """Return the absent, seated guest whose name a waiting guest asked for, if any."""
        namesake = self.seat_with_same_name(guest)
        return namesake if namesake and namesake.is_away else None

    def has_room_for(self, guest: Player, max_seats: int) -> bool:
        """Return whether a waiting guest would get one of the next game's `max_seats` seats."""
        staying = [player for player in self._lobby.players if not player.has_left]
        latecomers = self.latecomers
        earlier_arrivals = latecomers[: latecomers.index(guest)]
        ahead_in_queue = [other for other in earlier_arrivals if other.connection]
        return len(staying) + len(ahead_in_queue) < max_seats

    def waiting_message(self, guest: Player) -> str:
        """Return the message that tells a waiting guest what must happen before they can play."""
        if owner := self.claimed_seat(guest):
            return f"Ask the host to let you back into {owner.name}'s seat."

        variant = self._lobby.variant
        if self.has_room_for(guest, max(variant.game_type.seat_counts)):
            message = "The cards are dealt. You will be in the next game."
        else:
            message = f"{variant.title} is full. Ask the host to make room for you."

        if namesake := self.seat_with_same_name(guest):
            message += f" If you are {namesake.name}, close the game on your other device."
        return message

    def admit(self, name: str) -> str:
        """Give the named guest's seat to the device that claims it, and return the seat's name.

        Raise `InputError` unless exactly one connected device claims the seat.
        """
        claims = []
        for guest in self.guests:
            owner = self.claimed_seat(guest) if guest.connection else None
            if owner and owner.has_name(name):
                claims.append((guest, owner))

        if not claims:
            raise InputError(f"nobody is asking for the seat of {quoted(name)}.")
        if len(claims) > 1:
            raise InputError(
                f"{len(claims)} devices want that seat: close the game on all but one."
            )

        guest, owner = claims[0]
        self._transfer_seat(guest, owner)
        return owner.name

    def admit_all(self) -> None:
        """Give each absent guest's seat to any connected device that has joined under that name.

        The host is not asked. Call this only between games, when an impostor could not see the
        absent guest's cards.
        """
        for guest in list(self.guests):
            owner = self.claimed_seat(guest) if guest.connection else None
            if owner:
                self._transfer_seat(guest, owner)

    def seat_all(self) -> None:
        """Seat every connected guest for whom there is room. Call this only between games."""
        self.admit_all()

        lobby = self._lobby
        connected_guests = [guest for guest in self.guests if guest.connection]
        for guest in connected_guests:
            empty_seats = [
                seat for seat, player in enumerate(lobby.players) if player.is_empty_seat
            ]
            can_add_seat = lobby.accepts_any_guest and lobby.has_room
            if not (empty_seats or can_add_seat):
                continue

            guest.name = lobby.available_name(guest, guest.name)
            if empty_seats:
                lobby.players[empty_seats[0]] = guest
            else:
                lobby.players.append(guest)
            self.guests.remove(guest)

    def _transfer_seat(self, guest: Player, owner: Player) -> None:
        """Hand the seated guest `owner` over to the device of the waiting guest `guest`.

        The token of the owner's old device stops working.
        """
        owner.token = guest.token
        owner.connection = guest.connection
        owner.preferences = guest.preferences
        owner.has_left = False
        owner.has_stand_in = False
        self.guests.remove(guest)
