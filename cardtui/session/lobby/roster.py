"""The roster, which says who is in a session, and the tally of the games that each seat has won."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from cardtui.core.engine import Result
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

SET_DEAL_MESSAGE = "The deal is set, so the host could know the cards."
WAITING_FOR_DEAL_MESSAGE = "Waiting for the host to deal."

_PLURAL_VERBS = {"is": "are", "has": "have", "wants": "want"}


class Tally(Struct, frozen=True):
    """The number of games that each seat has won in a session.

    A shared win counts for each winner. A game in which everyone ties is a draw, and has no winner.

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
        if result.is_draw:
            return Tally(self.wins, self.draws + 1)
        new_wins = {seat: self.wins.get(seat, 0) + 1 for seat in result.winners}
        return Tally(self.wins | new_wins, self.draws)

    def describe(self, player_names: PlayerNames) -> str:
        """Return the tally as text, such as "Ana 2, Ben 1, 1 draw"."""
        seat_count = len(player_names.by_seat)
        parts = [
            f"{player_names.name(seat)} {self.wins.get(seat, 0)}" for seat in range(seat_count)
        ]
        if self.draws:
            parts.append(pluralise(self.draws, "draw"))
        return ", ".join(parts)


class RosterEntry(Struct, frozen=True, omit_defaults=True):
    """One player's line in a roster.

    Entries are sent to guests, so the field names are part of the network protocol. An entry is
    immutable, and any thread may read it.
    """

    # The player's name. Empty for a seat that is reserved for a guest.
    name: str
    presence: Presence
    # What identifies the player, and the player's picture, as in the game's `Seat`.
    id: str = ""
    face: str = ""
    # Whether the player has asked for another game after the current game.
    wants_again: bool = False
    # Whether the guest has left for good, and will not be dealt into the next game.
    has_left: bool = False

    @property
    def absence(self) -> str:
        """The word "left" or "away" for a guest who is not connected, and otherwise "" (empty)."""
        if self.presence not in ("away", "stand-in"):
            return ""
        return "left" if self.has_left else "away"

    @property
    def absence_label(self) -> str:
        """The words to show beside the name of a guest who is not connected, or ""."""
        return "computer stands in" if self.presence == "stand-in" else self.absence

    @property
    def identity_question(self) -> str:
        """The question that asks a joining guest whether they are this player."""
        who = f"{self.name} (the {self.face})" if self.face else self.name
        return f"{who} is already at this table. Is that you?"

    @property
    def absence_sentence(self) -> str:
        """A sentence that says that the player has left or is away."""
        return f"{self.name} has left." if self.has_left else f"{self.name} is away."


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
    # In a network game, whether the next game is in pictures, for children who may not read.
    has_pictures: bool = False

    def seats_with_presence(self, presence: Presence) -> list[int]:
        return [seat for seat, entry in enumerate(self.entries) if entry.presence == presence]

    def entry_for(self, player_id: str) -> RosterEntry | None:
        """Return the entry of the seated player who has an id, or None if there is no such player.

        The lookup is by id because the roster's seats may be newer than the game on screen.
        """
        return next((entry for entry in self.entries if entry.id == player_id), None)

    @property
    def absence_summary(self) -> str:
        """Sentences that name the absent guests who have no stand-in. Empty if there are none."""
        absent = [entry for entry in self.entries if entry.presence == "away"]
        return " ".join(_describe_absences(absent))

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
        sentences = [
            _sentence_about(wanting_again, "wants", "another game"),
            _sentence_about(waiting, "is", "waiting to play"),
            *_describe_absences([*others, *self.latecomers]),
        ]
        return " ".join(_without_empty(sentences))

    def describe_changes_since(self, before: "Roster") -> list[str]:
        """Return sentences about how the other players have changed since an earlier roster.

        A player may have gone away, come back, asked for another game or begun to wait for a seat.
        """
        old_entries = {entry.id: entry for entry in before.entries}
        # Treat a player who is new to the roster as previously connected, so that the player is not
        # announced as having come back.
        default_entry = RosterEntry("", "here")
        sentences = [
            self._describe_change(entry, old_entries.get(entry.id, default_entry))
            for entry in self._other_entries
        ]

        old_latecomers = {entry.id for entry in before.latecomers}
        arrivals = [entry.name for entry in self.latecomers if entry.id not in old_latecomers]
        sentences.append(_sentence_about(arrivals, "is", "waiting for a seat"))
        return _without_empty(sentences)

    def describe_arrivals_and_departures(self, before: "Roster") -> list[str]:
        """Return sentences about who has taken or given up a seat since an earlier roster."""
        arrived = [
            entry.name for entry in self.entries if entry.id and not before.entry_for(entry.id)
        ]
        departed = [
            entry.name for entry in before.entries if entry.id and not self.entry_for(entry.id)
        ]

        sentences = [
            _sentence_about(arrived, "has", "sat down"),
            _sentence_about(departed, "has", "left"),
        ]
        return _without_empty(sentences)

    @property
    def _other_entries(self) -> list[RosterEntry]:
        """The entries of every seat except the seat of the guest who receives the roster."""
        return [entry for seat, entry in enumerate(self.entries) if seat != self.you]

    def _describe_change(self, entry: RosterEntry, old_entry: RosterEntry) -> str:
        """Return a sentence about how one player's entry has changed, or "" if there is no news."""
        if entry.wants_again and not old_entry.wants_again:
            return f"{entry.name} wants another game."
        if (entry.presence, entry.has_left) == (old_entry.presence, old_entry.has_left):
            return ""

        if entry.presence == "away":
            return entry.absence_sentence
        if entry.presence == "stand-in":
            return f"A computer plays for {entry.name}."
        if entry.presence == "here" and old_entry.absence:
            return f"{entry.name} is back."
        return ""


def _describe_absences(entries: Sequence[RosterEntry]) -> list[str]:
    """Return a sentence about those of the players who have left, and one about those away."""
    departed = [entry.name for entry in entries if entry.absence == "left"]
    away = [entry.name for entry in entries if entry.absence == "away"]
    sentences = [_sentence_about(departed, "has", "left"), _sentence_about(away, "is", "away")]
    return _without_empty(sentences)


def _sentence_about(names: Sequence[str], singular_verb: str, ending: str) -> str:
    """Return a sentence such as "Ana and Ben are away.", or "" if there are no names."""
    if not names:
        return ""
    verb = singular_verb if len(names) == 1 else _PLURAL_VERBS[singular_verb]
    return f"{join_words(names)} {verb} {ending}."


def _without_empty(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence]
