"""What a host decides before a game: which game, its rules, and who sits down to it."""

from collections.abc import Sequence

from cardtui.bots.loading import is_bot_file
from cardtui.core.contract import HUMAN, Seat
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Rule, Value
from cardtui.core.words import quoted
from cardtui.deal_file import DealFile
from cardtui.games.catalog import Game
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.net.guest_list import GUEST, HOST, GuestList, Place
from cardtui.net.link import new_code
from cardtui.net.room import Room
from cardtui.record.model import Record
from cardtui.storage.history import History
from cardtui.table.lineup import name_seats, new_record, seat_for


def room_for(game: Game, vs: Sequence[str], name: str | None) -> Room:
    """A room as `--vs` gives it. `name` is the host's, or None if the host takes no seat."""
    places = [] if name is None else [Place(HOST)]
    places += [Place(GUEST if spec.lower() == GUEST else spec) for spec in vs]
    guests = GuestList(new_code(), places, takes_anyone=not any(it.is_free for it in places))
    if vs:
        game.check_seats(len(places) + guests.takes_anyone)
    for place in places:
        if place is places[0] and name is not None:
            guests.rename(place, name)
        elif not place.is_free and (seat := seat_for(game, place.player)).is_person:
            if name is None:
                raise InputError(
                    "with --watch nobody plays at this keyboard: use guest for a person"
                )
            place.player = HUMAN
            guests.rename(place, seat.name)
    return Room(game, guests)


class Lobby:
    def __init__(self, room: Room, changes: dict[str, Value]) -> None:
        self.room, self.changes = room, changes
        self.seed: int | None = None
        self.deal_file: DealFile | None = None

    @property
    def game(self) -> Game:
        return self.room.game

    @property
    def places(self) -> list[Place]:
        return self.room.guests.places

    @property
    def seat_count(self) -> int:
        return max(len(self.places), min(self.game.family.seats))

    @property
    def rules(self) -> HouseRules:
        return self.game.preset(self.seat_count).changed(self.changes)

    @property
    def host_place(self) -> Place | None:
        """None if the host only watches."""
        return next((place for place in self.places if place.player == HOST), None)

    @property
    def is_full(self) -> bool:
        """Whether seats were kept for guests, and all are taken."""
        return not (self.room.guests.takes_anyone or any(it.is_free for it in self.places))

    @property
    def is_locked(self) -> bool:
        return self.room.guests.is_locked

    def stack(self, seed: int | None, deal_file: DealFile | None) -> None:
        """Set the next deal, and refuse now what could not be dealt to any number of guests."""
        self.seed, self.deal_file = seed, deal_file
        self.room.deal_is_set = seed is not None or deal_file is not None
        most = max(self.game.family.seats) if self.room.guests.takes_anyone else self.seat_count
        refusals = []
        for count in range(self.seat_count, most + 1):
            names = [place.name for place in self.places] + [""] * count
            try:
                self._record(name_seats([Seat(name, HUMAN) for name in names[:count]]))
            except InputError as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0]

    def choose_game(self, game: Game, changes: dict[str, Value]) -> None:
        with self.room.changing():
            self.room.guests.seats(game)  # which refuses a bot in a game with no choices
            if game.family is not self.game.family:
                self.deal_file = None
            self.room.game, self.changes = game, changes
            self.room.deal_is_set = self.seed is not None or self.deal_file is not None

    def set_rule(self, rule: Rule, typed: object) -> None:
        self.changes = {**self.changes, rule.name: rule.read(typed)}

    def add_computer(self, level: str = "random") -> None:
        if is_bot_file(level) or seat_for(self.game, level).is_person:
            raise InputError(f"a computer is one of {', '.join(LEVELS)}.")
        with self.room.changing():
            self._check_room()
            self.places.append(Place(level.lower()))

    def change_level(self, place: Place, level: str) -> None:
        with self.room.changing():
            place.player = level

    def rename(self, place: Place, name: str) -> None:
        with self.room.changing():
            self.room.guests.rename(place, name)

    def remove(self, place: Place) -> None:
        with self.room.changing():
            if place.player == HOST and any(it.player == HUMAN for it in self.places):
                raise InputError("someone else plays at this keyboard, so it cannot only watch.")
            if place in self.places:  # A guest may have just left.
                self.room.guests.remove(place)
            if not any(it.player == GUEST for it in self.places):
                self.room.guests.takes_anyone = True

    def watch(self, only_watches: bool, name: str) -> None:
        """Have the host give up a seat or, under this name, take one."""
        if only_watches and self.host_place:
            self.remove(self.host_place)
        elif not only_watches and not self.host_place:
            with self.room.changing():
                self._check_room()
                self.places.insert(0, Place(HOST))
                self.room.guests.rename(self.places[0], name)

    def place_of(self, typed: str) -> Place:
        """The place that a name or a seat's number stands for."""
        with self.room.lock:
            for seat, entry in enumerate(self.room.roster().entries):
                if typed and typed.casefold() in (entry.name.casefold(), str(seat + 1)):
                    return self.places[seat]
        raise InputError(f"nobody here is called {quoted(typed)}.")

    def lock(self, is_locked: bool) -> None:
        self.room.guests.is_locked = is_locked

    def deal(self, history: History) -> Record:
        """The record of a game for those who have come. Seats that are still free are given up."""
        if not any(place.token for place in self.places):
            raise InputError("nobody has come yet.")
        seats = self.room.guests.seats(self.game)
        self.game.check_seats(len(seats))
        record = self._record(seats)
        self.places[:] = [place for place in self.places if not place.is_free]
        self.room.guests.takes_anyone = True  # if the host ever comes back to the lobby
        if self.seed is not None:
            record = history.marked_if_known(record)
        self.seed = self.deal_file = None
        return record

    def _record(self, seats: tuple[Seat, ...]) -> Record:
        rules = self.game.preset(len(seats)).changed(self.changes)
        table = len(seats), self.game.family.has_pond, [seat.name for seat in seats]
        stacked = self.deal_file.deal(*table) if self.deal_file else None
        return new_record(self.game, rules, seats, self.seed, stacked, hosted=True)

    def _check_room(self) -> None:
        if len(self.places) >= max(self.game.family.seats):
            raise InputError("the table is full.")
