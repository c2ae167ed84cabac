"""A hosted table: its guests and its game. The server's thread and the host's both come here."""

from collections.abc import Callable
from typing import NamedTuple

from cardtui.net.dealer import HostedDealer
from cardtui.net.guest_list import GuestList
from cardtui.table.player import Player
from cardtui.table.roster import Roster, RosterEntry, Tally
from cardtui.table.setup import Setup


class Sitting(NamedTuple):
    """A game in a room. `players` are by seat."""

    dealer: HostedDealer
    players: tuple[Player, ...]
    earlier_tally: Tally

    @property
    def tally(self) -> Tally:
        return self.earlier_tally.after(self.dealer.result)


class Room:
    def __init__(self, setup: Setup, code: str) -> None:
        self.setup, self.guests, self.lock = setup, GuestList(setup, code), setup.lock
        self.listeners: list[Callable[[], None]] = []
        self.sitting: Sitting | None = None  # None in the lobby
        self.last_sitting: Sitting | None = None  # for someone who missed its end
        self.deal_is_set = False
        self.is_closed = False
        self._rosters: dict[Player | None, Roster] = {}  # until the next change
        setup.listeners += [self._rosters.clear, self.announce]

    def announce(self) -> None:
        for listener in self.listeners:
            listener()

    def sit_down(self, sitting: Sitting | None) -> None:
        """Begin a game or, with None, go back to the lobby."""
        with self.setup.changing():
            self.last_sitting, self.sitting = self.sitting or self.last_sitting, sitting
            for player in self.setup.players:
                player.has_stand_in = False
            if sitting:
                sitting.dealer.on_news = self.announce

    def roster(self, you: Player | None = None) -> Roster:
        with self.lock:
            if you not in self._rosters:
                setup = self.setup
                names = (seat.name for seat in setup.seats())
                self._rosters[you] = Roster(
                    setup.game.title,
                    tuple(
                        RosterEntry("" if it.is_free else next(names), it.presence)
                        for it in setup.players
                    ),
                    setup.players.index(you) if you in setup.players else None,
                    self.sitting is not None,
                    self.deal_is_set or setup.seed is not None or setup.deal_file is not None,
                )
            return self._rosters[you]
