"""Guests with no seat: latecomers, and those who may be a seat's owner on another device."""

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import RosterEntry


class WaitingList:
    """Nobody on it is sent a card. Call its methods with the set-up's lock held."""

    def __init__(self, setup: Lobby) -> None:
        self.guests: list[Player] = []
        self._setup = setup

    @property
    def latecomers(self) -> list[Player]:
        return [guest for guest in self.guests if not self.claimed_seat(guest)]

    @property
    def claims(self) -> list[str]:
        seats = (self.claimed_seat(guest) for guest in self.guests if guest.connection)
        return [*dict.fromkeys(seat.name for seat in seats if seat)]

    def entries(self) -> tuple[RosterEntry, ...]:
        return tuple(RosterEntry(guest.name, guest.presence) for guest in self.latecomers)

    def seat_with_same_name(self, guest: Player) -> Player | None:
        """The seated guest whose name this one gave."""
        seated = (player for player in self._setup.players if player.token)
        return next((player for player in seated if player.has_name(guest.requested_name)), None)

    def claimed_seat(self, guest: Player) -> Player | None:
        namesake = self.seat_with_same_name(guest)
        return namesake if namesake and namesake.is_away else None

    def has_room_for(self, guest: Player, most: int) -> bool:
        """Whether a next game with so many seats would have one for them."""
        staying = [player for player in self._setup.players if not player.has_left]
        ahead = [it for it in self.latecomers[: self.latecomers.index(guest)] if it.connection]
        return len(staying) + len(ahead) < most

    def waiting_message(self, guest: Player) -> str:
        game = self._setup.variant
        if seat := self.claimed_seat(guest):
            return f"Ask the host to let you back into {seat.name}'s seat."
        said = "The cards are dealt. You will be in the next game."
        if not self.has_room_for(guest, max(game.game_type.seat_counts)):
            said = f"{game.title} is full. Ask the host to make room for you."
        if seat := self.seat_with_same_name(guest):
            return f"{said} If you are {seat.name}, close the game on your other device."
        return said

    def admit(self, name: str) -> str:
        """Give a seat to the one device that asks for it, and return the seat's name."""
        asking = [
            (guest, seat)
            for guest in self.guests
            if guest.connection and (seat := self.claimed_seat(guest)) and seat.has_name(name)
        ]
        if not asking:
            raise InputError(f"nobody is asking for the seat of {quoted(name)}.")
        if len(asking) > 1:
            raise InputError(f"{len(asking)} devices ask for that seat: all but one must leave.")
        self._hand_over(*asking[0])
        return asking[0][1].name

    def admit_all(self) -> None:
        """Between games no card is at stake, so a seat's owner needs nobody's leave."""
        for guest in list(self.guests):
            if guest.connection and (seat := self.claimed_seat(guest)):
                self._hand_over(guest, seat)

    def seat_all(self) -> None:
        """In the lobby: seat all who are here and fit."""
        self.admit_all()
        setup = self._setup
        for guest in [guest for guest in self.guests if guest.connection]:
            free = next((seat for seat, it in enumerate(setup.players) if it.is_empty_seat), None)
            if free is not None or (setup.accepts_any_guest and setup.has_room):
                guest.name = setup.available_name(guest, guest.name)
                index = len(setup.players) if free is None else free
                setup.players[index : index + 1] = [guest]
                self.guests.remove(guest)

    def _hand_over(self, guest: Player, seat: Player) -> None:
        """The old device's token is worth nothing from now on."""
        seat.token, seat.connection = guest.token, guest.connection
        seat.preferences, seat.has_left, seat.has_stand_in = guest.preferences, False, False
        self.guests.remove(guest)
