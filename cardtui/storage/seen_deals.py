"""Notes of which deals each person has seen, so that a game on known cards is marked as assisted.

The stored games cannot serve for this. They take too long to search at launch, and cards can be
seen without a game being stored: before the first move, in a replay, or with a student's own pile.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from cardtui.core.cards import Card
from cardtui.core.engine import human_seats, values_in
from cardtui.core.text_files import read_at_most
from cardtui.games.record.model import Record
from cardtui.session.runner.match import replay_frames
from cardtui.storage.files import DataDir, append_line
from cardtui.storage.people.person import Person
from cardtui.storage.people.store import PeopleStore

# The notes are shared out among this many files, by seed, so that each file stays short.
FILE_COUNT = 256
MAX_FILE_BYTES = 64 * 1024 * 1024
# How many cards from the top of the deck identify a shuffle. The bottom of the deck is no use,
# because War leaves out the cards that cannot be shared equally.
TOP_CARD_COUNT = 12


class Sighting(Struct, frozen=True):
    """A note that some people saw the cards of a deal. It is stored as one line of JSON."""

    # The deal's seed. It must stay the first field, because lines are picked out by how they start.
    seed: int
    # The top cards of the shuffled deck, which tell apart different decks that share a seed.
    top: str
    # The ids of the people who saw the cards, or None for everyone, as in a hosted game.
    people: list[str] | None
    # The start time of the game in which the cards were seen, which identifies that game even in a
    # copy of its file. It is None for a replay, and for a game that is not saved.
    game: datetime | None
    # The only cards that were seen, or None if any card may have been seen.
    cards: list[str] | None


class SeenDeals:
    """Reads and writes the files in `seen/`. It holds no state, so any thread may call it."""

    def __init__(self, data_dir: DataDir, people_store: PeopleStore) -> None:
        self._folder = data_dir.data_path / "seen"
        self._people_store = people_store

    def note_opening(self, record: Record) -> None:
        """Note that a game's players have seen the cards that are shown before the first move.

        Under other rules those cards may be hidden: a larger hand holds the next player's cards.
        """
        cards: set[str] = set()
        for seat in human_seats(record.seats):
            cards |= _opening_cards(record, seat)
        self._append(record, _player_ids(record), record.started, sorted(cards))

    def note_whole_deal(self, record: Record) -> None:
        """Note that a game's players may have seen any of its cards."""
        self._append(record, _player_ids(record), record.started, cards=None)

    def note_replay(self, record: Record, viewer: Person) -> None:
        """Note that a person may have seen any of a game's cards, by watching the game's replay."""
        self._append(record, [viewer.id], game=None, cards=None)

    def was_seen_before(self, record: Record) -> bool:
        """Return whether a player of a new game has already seen any card that the game hides."""
        return self._showed_hidden_card(self._sightings(record), record)

    def was_seen_elsewhere(self, record: Record) -> bool:
        """Return whether a player has seen a game's hidden cards outside it, since it was dealt."""
        if record.started is None:
            return False

        sightings = self._sightings(record)
        games = [sighting.game for sighting in sightings]
        # A game that has no note was dealt before any note was written.
        first_index = games.index(record.started) if record.started in games else 0
        later = [
            sighting for sighting in sightings[first_index:] if sighting.game != record.started
        ]
        return self._showed_hidden_card(later, record)

    def _showed_hidden_card(self, sightings: list[Sighting], record: Record) -> bool:
        """Return whether sightings of a game's deal showed a player a card that the game hides."""
        seen_by_seat: defaultdict[int, set[str]] = defaultdict(set)
        for sighting in sightings:
            for seat in self._seats_of_viewers(sighting, record):
                if sighting.cards is None:
                    return True
                seen_by_seat[seat].update(sighting.cards)
        return any(seen - _opening_cards(record, seat) for seat, seen in seen_by_seat.items())

    def _seats_of_viewers(self, sighting: Sighting, record: Record) -> list[int]:
        """Return the seats in a game of the people who saw the cards in a sighting.

        If either game is hosted, a guest could be anyone, so every human seat is returned.
        """
        if sighting.people is None or record.hosted:
            return list(human_seats(record.seats))

        people = self._people_store.people
        viewers = [people.find(person_id) for person_id in sighting.people]
        seats = [people.seat_of(viewer, record) for viewer in viewers if viewer]
        return [seat for seat in seats if seat is not None]

    def _sightings(self, record: Record) -> list[Sighting]:
        """Return the notes about a game's shuffle, oldest first. Damaged lines are skipped."""
        try:
            lines = read_at_most(self._path(record), MAX_FILE_BYTES).splitlines()
        except OSError:
            return []

        line_start = b'{"seed":%d,' % record.seed
        sightings = []
        for line in lines:
            if line.startswith(line_start):
                with suppress(msgspec.DecodeError, ValueError, RecursionError):
                    sightings.append(msgspec.json.decode(line, type=Sighting))
        top = top_cards(record)
        return [sighting for sighting in sightings if sighting.top == top]

    def _append(
        self,
        record: Record,
        people: list[str] | None,
        game: datetime | None,
        cards: list[str] | None,
    ) -> None:
        """Add a note to its file. A failure is ignored, as saving a move gives its own warning."""
        sighting = Sighting(record.seed, top_cards(record), people, game, cards)
        append_line(self._path(record), msgspec.json.encode(sighting))

    def _path(self, record: Record) -> Path:
        return self._folder / f"{record.seed % FILE_COUNT}.jsonl"


def _player_ids(record: Record) -> list[str] | None:
    """Return the ids of a game's human players, or None if the game is hosted."""
    if record.hosted:
        return None
    return [seat.id for seat in record.seats if seat.is_human]


def top_cards(record: Record) -> str:
    """Return the top cards of a game's shuffled deck as text, such as "5D 8C 8S".

    The text does not depend on how the cards were dealt out, or to how many players.
    """
    return " ".join(str(card) for card in record.deal.cards[:TOP_CARD_COUNT])


def _opening_cards(record: Record, seat: int) -> set[str]:
    """Return the cards that a seat is shown before a game's first move."""
    frames = tuple(replay_frames(structs.replace(record, moves=()), seat))
    return {str(card) for card in values_in(frames) if isinstance(card, Card)}
