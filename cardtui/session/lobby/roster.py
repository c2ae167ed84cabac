"""The roster, which says who is in a session, and the tally of the games that each seat has won."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Result, Seat
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words, pluralise

# A seat's status in the roster:
#   "host"      a person at the host's keyboard
#   "computer"  a built-in level or a user's bot
#   "here"      a guest who is connected
#   "away"      a guest who is disconnected
#   "stand-in"  a guest who is disconnected, and for whom a computer plays
#   "free"      an empty seat that is reserved for a guest
Presence = Literal["host", "computer", "here", "away", "stand-in", "free"]

# The label shown beside a disconnected guest, by the guest's presence.
ABSENCE_LABELS = {"away": "away", "stand-in": "computer stands in"}
SET_DEAL_MESSAGE = "The deal is set, so the host could know the cards."
WAITING_FOR_DEAL_MESSAGE = "Waiting for the host to deal."

_PLURAL_VERBS = {"is": "are", "has": "have", "wants": "want"}


class Tally(Struct, frozen=True):
    """The number of games that each seat has won in a session. A shared win counts as a draw.

    A tally is stored and is sent to guests, so its field names must not change. It is immutable,
    and any thread may read it.
    """

    # The number of wins by seat. A seat with no wins is left out.
    wins: dict[int, int] = {}
    draws: int = 0

    def with_result(self, result: Result | None) -> "Tally":
        """Return the tally with one more game counted, or unchanged if `result` is None."""
        if result is None:
            return self
        winner, *other_winners = result.winners
        if other_winners:
            return Tally(self.wins, self.draws + 1)
        return Tally(self.wins | {winner: self.wins.get(winner, 0) + 1}, self.draws)

    def reseated(self, old_seats: Sequence[Seat], new_seats: Sequence[Seat]) -> "Tally":
        """Return the tally of wins with its seat numbers changed to match `new_seats`.

        Players who are in both lists of seats keep their wins.
        """
        if old_seats == new_seats:
            return self

        wins = {}
        for old_index, win_count in self.wins.items():
            seat = old_seats[old_index]
            if seat in new_seats:
                wins[new_seats.index(seat)] = win_count
        return Tally(wins, self.draws)

    def describe(self, player_names: PlayerNames) -> str:
        """Return the tally as text, such as "Ana 2, Ben 1, 1 draw"."""
        seat_count = len(player_names.by_seat)
        parts = [
            f"{player_names.name(seat)} {self.wins.get(seat, 0)}" for seat in range(seat_count)
        ]
        if self.draws:
            parts.append(pluralise(self.draws, "shared win" if seat_count > 2 else "draw"))
        return ", ".join(parts)


class RosterEntry(Struct, frozen=True, omit_defaults=True):
    """One player's line in a roster.

    Entries are sent to guests, so the field names are part of the network protocol. An entry is
    immutable, and any thread may read it.
    """

    # The player's name. Empty for a seat that is reserved for a guest.
    name: str
    presence: Presence
    # Whether the player has asked for another game after the current game.
    wants_again: bool = False
    # Whether the guest has left for good, and will not be dealt into the next game.
    has_left: bool = False
    # In a network game, the animal from pictures.toml that is drawn as the player's face.
    face: str = ""
    # In a network game, the character's name that is shown beside a computer player's face.
    character: str = ""


class Roster(Struct, frozen=True, tag=True):
    """A description of who is seated, away or waiting in a session, as told to one player.

    Rosters are sent to guests, so the class and field names are part of the network protocol.
    A roster is immutable, and any thread may read it.
    """

    # The title of the variant, such as "Go Fish: Books".
    title: str = ""
    # One entry for each seat, in seat order.
    entries: tuple[RosterEntry, ...] = ()
    # The seat of the guest who receives the roster. None for the host and for a waiting guest.
    you: int | None = None
    # True from the deal until the host has answered "Play again?".
    is_playing: bool = False
    # Whether the host chose or repeated the deal, and so could know the cards.
    deal_is_set: bool = False
    # Whether the current game has ended.
    is_over: bool = False
    # The guests who are waiting for a seat in the next game.
    latecomers: tuple[RosterEntry, ...] = ()
    # The names of the absent guests whose seats are being asked for from another device.
    claims: tuple[str, ...] = ()
    # The message that tells a guest who is not in a game what the guest is waiting for.
    outlook: str = WAITING_FOR_DEAL_MESSAGE
    # The message that says why the host has stopped the game. Empty if the game is not stopped.
    halt: str = ""
    # In a network game, the rules of the next game as paragraphs of text.
    rules: tuple[str, ...] = ()

    def seats_with_presence(self, presence: Presence) -> list[int]:
        return [seat for seat, entry in enumerate(self.entries) if entry.presence == presence]

    def presence_of(self, name: str) -> Presence | None:
        """Return the named player's presence, or None if no seated player has that name.

        The lookup is by name because the roster's seats may be newer than the game on screen.
        """
        return next((entry.presence for entry in self.entries if entry.name == name), None)

    @property
    def absence_summary(self) -> str:
        """A sentence that names the guests who are away with no stand-in. Empty if none is away."""
        names = [entry.name for entry in self.entries if entry.presence == "away"]
        return _sentence_about(names, "is", "away")

    @property
    def summary(self) -> str:
        """A line that gives the variant's title and names the player in each seat."""
        names = []
        for seat, entry in enumerate(self.entries):
            if seat == self.you:
                names.append(f"{entry.name} (you)")
            else:
                names.append(entry.name or "a free seat")
        return f"{self.title}. At the table: {join_words(names) or 'nobody yet'}."

    @property
    def next_game_summary(self) -> str:
        """Sentences that say who wants another game, is waiting to play, has left or is away."""
        others = self._other_entries
        wanting_again = [entry.name for entry in others if entry.wants_again]
        waiting = [entry.name for entry in self.latecomers if entry.presence == "here"]
        departed = [entry.name for entry in others if entry.has_left]

        away = []
        for entry in (*others, *self.latecomers):
            is_away = entry.presence in ABSENCE_LABELS and not entry.has_left
            if is_away and entry.name not in waiting:
                away.append(entry.name)

        sentences = [
            _sentence_about(wanting_again, "wants", "another game"),
            _sentence_about(waiting, "is", "waiting to play"),
            _sentence_about(departed, "has", "left"),
            _sentence_about(away, "is", "away"),
        ]
        return " ".join(_without_empty(sentences))

    def describe_changes_since(self, before: "Roster") -> list[str]:
        """Return sentences about how the other players have changed since an earlier roster.

        A player may have gone away, come back, asked for another game or begun to wait for a seat.
        """
        old_entries = {entry.name: entry for entry in before.entries}
        # Treat a player who is new to the roster as previously connected, so that the player is not
        # announced as having come back.
        default_entry = RosterEntry("", "here")
        sentences = [
            self._describe_change(entry, old_entries.get(entry.name, default_entry))
            for entry in self._other_entries
        ]

        old_latecomers = {entry.name for entry in before.latecomers}
        arrivals = [entry.name for entry in self.latecomers if entry.name not in old_latecomers]
        sentences.append(_sentence_about(arrivals, "is", "waiting for a seat"))
        return _without_empty(sentences)

    def describe_arrivals_and_departures(self, before: "Roster") -> list[str]:
        """Return sentences about who has taken or given up a seat since an earlier roster."""
        old_names = before._display_names
        new_names = self._display_names
        arrived = [name for name in new_names if name not in old_names]
        departed = [name for name in old_names if name not in new_names]

        sentences = [
            _sentence_about(arrived, "has", "sat down"),
            _sentence_about(departed, "has", "left"),
        ]
        return _without_empty(sentences)

    @property
    def _other_entries(self) -> list[RosterEntry]:
        """The entries of every seat except the seat of the guest who receives the roster."""
        return [entry for seat, entry in enumerate(self.entries) if seat != self.you]

    @property
    def _display_names(self) -> list[str]:
        """The names of the seated players, with each computer under its character's name."""
        return [entry.character or entry.name for entry in self.entries if entry.name]

    def _describe_change(self, entry: RosterEntry, old_entry: RosterEntry) -> str:
        """Return a sentence about how one player's entry has changed, or "" if there is no news."""
        if entry.wants_again and not old_entry.wants_again:
            return f"{entry.name} wants another game."
        if entry.presence == old_entry.presence:
            return ""

        if entry.presence == "away":
            if entry.has_left and self.is_over:
                return f"{entry.name} has left."
            return f"{entry.name} is away."
        if entry.presence == "stand-in":
            return f"A computer plays for {entry.name}."
        if entry.presence == "here" and old_entry.presence in ABSENCE_LABELS:
            return f"{entry.name} is back."
        return ""


def _sentence_about(names: Sequence[str], singular_verb: str, ending: str) -> str:
    """Return a sentence such as "Ana and Ben are away.", or "" if there are no names."""
    if not names:
        return ""
    verb = singular_verb if len(names) == 1 else _PLURAL_VERBS[singular_verb]
    return f"{join_words(names)} {verb} {ending}."


def _without_empty(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence]
