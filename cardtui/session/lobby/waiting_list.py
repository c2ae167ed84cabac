"""The guests who have joined a session but have no seat."""

from cardtui.core.errors import InputError
from cardtui.core.names import match_name
from cardtui.core.text import quoted
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import RosterEntry
from cardtui.session.lobby.seats import free_face


class WaitingList:
    """The guests who are waiting for a seat. A guest on the list is never sent a card.

    A waiting guest who has said that they are another guest, on a new device, "claims" that guest's
    place. Every other waiting guest is a latecomer, who waits for the next game.

    Threads: the server thread adds guests, and the front-end thread admits or removes them. The
    worker thread settles claims when a game ends. Every caller must hold `Lobby.lock`.
    """

    def __init__(self, lobby: Lobby) -> None:
        # The waiting guests, in order of arrival.
        self.guests: list[Player] = []
        self._lobby = lobby

    @property
    def all_guests(self) -> list[Player]:
        """Every seated or waiting guest, whether connected or away."""
        return [player for player in (*self._lobby.players, *self.guests) if player.token]

    @property
    def latecomers(self) -> list[Player]:
        """The waiting guests who want a new seat, and do not claim another guest's place."""
        return [guest for guest in self.guests if not self.claimed_guest(guest)]

    @property
    def claims(self) -> list[str]:
        """The names of the absent guests whose seats someone on another device wants to take."""
        names = [owner.name for _, owner in self._open_claims()]
        return list(dict.fromkeys(names))

    def entries(self) -> tuple[RosterEntry, ...]:
        """Return a roster entry for each guest who is waiting for a new seat in the next game.

        Each has the face that they would get if that game began now.
        """
        taken_faces = [player.face for player in self._lobby.players if not player.has_left]
        entries = []
        for guest in self.latecomers:
            face = free_face(guest.preferences.face, taken_faces)
            taken_faces.append(face)
            entries.append(RosterEntry(guest.name, guest.presence, guest.id, face))
        return tuple(entries)

    def claimed_guest(self, guest: Player) -> Player | None:
        """Return the guest whose place a waiting guest claims, or None if there is none."""
        return next((other for other in self.all_guests if other.id == guest.claimed_id), None)

    def has_room_for(self, guest: Player, max_seats: int) -> bool:
        """Return whether a waiting guest would get one of the next game's `max_seats` seats."""
        staying = [player for player in self._lobby.players if not player.has_left]
        latecomers = self.latecomers
        earlier_arrivals = latecomers[: latecomers.index(guest)]
        ahead_in_queue = [other for other in earlier_arrivals if other.connection]
        return len(staying) + len(ahead_in_queue) < max_seats

    def waiting_message(self, guest: Player) -> str:
        """Return the message that tells a waiting guest what must happen before they can play."""
        if owner := self.claimed_guest(guest):
            if owner.is_away:
                return f"Ask the host to let you back into {owner.name}'s seat."
            return f"{owner.name} is still connected. Close the game on your other device."

        variant = self._lobby.variant
        if self.has_room_for(guest, max(variant.game_type.seat_counts)):
            return "This game began before you sat down. You will be in the next game."
        return f"{variant.title} is full. Ask the host to make room for you."

    def admit(self, name: str) -> str:
        """Give the named guest's seat to the device that claims it, and return the seat's name.

        Raise `InputError` unless exactly one connected device claims the seat.
        """
        claims = self._open_claims()
        matches = match_name(name, [owner.name for _, owner in claims])
        if not matches:
            raise InputError(f"nobody is asking for the seat of {quoted(name)}.")
        if len(matches) > 1:
            raise InputError(
                f"{len(matches)} devices want that seat: close the game on all but one."
            )

        guest, owner = claims[matches[0]]
        self._transfer_place(guest, owner)
        return owner.name

    def settle_claims(self, are_cards_hidden: bool) -> None:
        """Give each absent guest's place to a connected device that claims it, without the host.

        While `are_cards_hidden`, a seat is left for the host to give, as an impostor would see its
        cards. Only places on the waiting list are given then.
        """
        for guest, owner in self._open_claims():
            # An earlier claim in this loop may have just taken the place.
            if owner.is_away and (owner in self.guests or not are_cards_hidden):
                self._transfer_place(guest, owner)

    def seat_all(self) -> None:
        """Seat every connected guest for whom there is room. Call this only between games."""
        self.settle_claims(are_cards_hidden=False)

        lobby = self._lobby
        connected_guests = [guest for guest in self.latecomers if guest.connection]
        for guest in connected_guests:
            empty_seats = [
                seat for seat, player in enumerate(lobby.players) if player.is_empty_seat
            ]
            can_add_seat = lobby.accepts_any_guest and lobby.has_room
            if not (empty_seats or can_add_seat):
                continue

            if not guest.requested_name:
                # A guest who gave no name goes by their animal, which is settled only now.
                guest.name = ""
            guest.face = guest.preferences.face
            guest.claimed_id = ""
            lobby.assign_name_and_face(guest)
            if empty_seats:
                lobby.players[empty_seats[0]] = guest
            else:
                lobby.players.append(guest)
            self.guests.remove(guest)

    def _open_claims(self) -> list[tuple[Player, Player]]:
        """Return each connected guest who claims an absent guest's place, paired with them."""
        claims = []
        for guest in self.guests:
            owner = self.claimed_guest(guest)
            if guest.connection and owner and owner.is_away:
                claims.append((guest, owner))
        return claims

    def _transfer_place(self, guest: Player, owner: Player) -> None:
        """Hand the guest `owner` over to the device of the waiting guest `guest`.

        The owner keeps their id, name and face. The token of their old device stops working.
        """
        owner.token = guest.token
        owner.connection = guest.connection
        owner.preferences = guest.preferences
        owner.has_left = False
        owner.has_stand_in = False
        self.guests.remove(guest)
