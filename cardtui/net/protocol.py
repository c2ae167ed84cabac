"""The messages that a guest and a host send each other, each as one JSON text on a WebSocket.

Each end first sends a `Key`. Every later message is encrypted, as `encryption.py` describes.

Changing a name that appears in the JSON needs a new `VERSION`. A field appears under its own name,
unless `JSON_KEYS` gives it another.
"""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtui.core.engine import Frame
from cardtui.core.errors import InputError
from cardtui.core.sentences import Sentence
from cardtui.games.base.layout import Layout, Movement
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.unions import Event, Move, View
from cardtui.session import encoding
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry, Tally
from cardtui.session.steps import Decide, Wait, Waiting

VERSION = 2
MAX_GUEST_MESSAGE_BYTES = 4 * 1024
# This limit on a host's message is about three times the size of the longest game's record.
MAX_HOST_MESSAGE_BYTES = 2 * 1024 * 1024
# How long a WebSocket may be silent before a ping is sent to check the connection.
HEARTBEAT_SECONDS = 10.0

# The position of a frame (a game event with one seat's view) in its game, counting from 0.
FrameNumber = Annotated[int, Meta(ge=0, lt=2**31)]
RefusalReason = Literal[
    "version",
    "code",
    "guesses",
    "who",
    "locked",
    "full",
    "begun",
    "removed",
    "moved",
    "closed",
    "left",
    "other-table",
]
# The text shown to a guest for each reason that a host can give for refusing the guest.
REFUSALS: dict[RefusalReason, str] = {
    "version": (
        "that table runs another version of cardtui: in a browser, reload the page; "
        "in a terminal, update the older of the two"
    ),
    "code": "that is not this table's code: check it on the host's screen",
    "guesses": "too many wrong codes have been tried: wait a minute",
    "who": "you may already be at that table: join again, and say who you are",
    "locked": "that table is locked: ask the host to unlock it",
    "full": "that table is full: ask the host to make room, and join again",
    "begun": "that table is full, and its game has begun. To get a seat back, join with its name",
    "removed": "you no longer have a seat at that table. To ask for one, join again",
    "moved": "your seat has been opened somewhere else. Play there, or join again to bring it here",
    "closed": "the host has closed the table. To play again, ask them for a new link",
    "left": "you have left the table. To come back, join again",
    "other-table": (
        "another table is now open at this address. To join it, use the code on the host's screen. "
        "To go on with your game, open its link once the host has resumed it"
    ),
}

# The JSON key of each message field whose key differs from the field's name in Python.
JSON_KEYS = {
    "game_id": "game",
    "game_info": "seating",
    "game_type": "family",
    "history": "story",
    "older_events": "earlier",
    "prompted_at": "answers",
    "text": "words",
    "wants_narration": "wants_words",
}


class Message(Struct, frozen=True, tag=True, rename=JSON_KEYS):
    """The base class of messages. A message's class name is sent as the JSON key "type"."""


class Greeting(Struct):
    """Only the protocol version from a guest's first message.

    The host decodes the version first, because another version may have changed every other field.
    """

    version: int


class Key(Message, frozen=True):
    """The first message from each end, and the guest's comes first. It is not encrypted."""

    version: int
    public_key: str  # The sender's key for this connection only, as 64 hexadecimal digits.


class Hello(Message, frozen=True):
    """A guest's first encrypted message, which asks for a new seat or to return to a seat."""

    code: str = ""  # The session's join code, which only a new guest needs to give.
    name: str = ""
    # The secret that identifies a returning guest. A new guest may make up a token, so that sending
    # `Hello` twice takes only one seat.
    token: str = ""
    # The join code of the table that gave a returning guest the token. It asks for no seat, and
    # only lets the host tell a guest of another table from a guest who has been removed.
    returning_to: str = ""
    # The answer to the refusal "who": the id of the guest that this guest says they are, or "" for
    # someone new. It is None until the host has asked.
    claim: str | None = None
    game_id: str = ""  # The id of the game that a returning guest was playing.
    seen: FrameNumber = 0  # How many of that game's events the returning guest already has.
    # True if the host should describe each frame in sentences, which the web page cannot do itself.
    wants_narration: bool = False
    preferences: Preferences = Preferences()


class Play(Message, frozen=True):
    """A guest's move, sent in answer to a `Decide` prompt."""

    game_id: str
    # How many game events the guest had received when choosing the move. The host uses the count to
    # ignore a move that arrives late or twice.
    prompted_at: FrameNumber
    move: Move


class Done(Message, frozen=True):
    """A guest's report that they have done a manual step, such as drawing a card by hand."""

    game_id: str
    # How many game events the guest had received when asked to answer or draw by hand. The host
    # uses the count to ignore a report that arrives late or twice.
    prompted_at: FrameNumber


class Ping(Message, frozen=True):
    """A message that the host sends straight back, to show that the connection is alive.

    The web page needs this message because a browser hides the WebSocket's own pings from scripts.
    """


class Bye(Message, frozen=True):
    """A guest's last message, which frees their seat: at once, or when the current game ends.

    The host confirms it with a `Refused`.
    """


class Welcome(Message, frozen=True):
    """The host's reply to an accepted `Hello`, with the token that lets the guest reconnect."""

    token: str


class Note(Message, frozen=True):
    """A sentence from the host, to be shown to one guest only."""

    text: str
    # True if the sentence only reports a change among the players, such as someone arriving. The
    # web page gives such a sentence to screen readers, and does not display it.
    is_news: bool = False


class Refused(Message, frozen=True, omit_defaults=True):
    """The host's last message on a connection. The guest should not reconnect automatically."""

    reason: str  # A `RefusalReason`, such as "full".
    text: str  # An explanation of the refusal, to be shown to the guest.
    # For the reason "who", the guests at the table whom this guest could be.
    candidates: tuple[RosterEntry, ...] = ()


class NarratedFrame(Struct, frozen=True, omit_defaults=True):
    """A frame (a game event with one seat's view) as it is sent to a guest.

    The fields after `frame` are filled in only for a guest in a browser.
    """

    frame: Frame[Event, View]
    lines: tuple[Sentence, ...] = ()  # The sentences that describe the frame's event.
    # If a player says something during this event, their seat and their words, such as "Go Fish!".
    speech: tuple[int, str] | None = None
    # True if the event begins a move that a computer made for this guest.
    is_stand_in: bool = False
    # For a game on the generic table: the table after the event, and the cards that moved.
    layout: Layout | None = None
    movements: tuple[Movement, ...] = ()


class PastEvent(Struct, frozen=True, omit_defaults=True):
    """An old event and the sentences that describe it, for the web page's game log.

    Unlike a recent event, it is sent without a view of the table, because the views would make the
    message ten times as large.
    """

    event: Event
    lines: tuple[Sentence, ...]
    is_stand_in: bool = False  # As in `NarratedFrame`.


class Begin(Message, frozen=True):
    """The host's first message about a game: the seats, the rules and what has happened so far."""

    game_id: str
    game_type: str
    game_info: GameInfo
    rules: tuple[str, ...]  # The game's rules, described in prose.
    # The latest frames (events and views) from before the guest began to follow the game. They fill
    # the guest's game log, and need not be animated.
    history: tuple[NarratedFrame, ...]
    first: FrameNumber  # The position in the game of the next event to be sent.
    # The game's events that are too old to be in `history`. They complete the web page's game log,
    # and are not sent to a guest in a terminal.
    older_events: tuple[PastEvent, ...] = ()
    # True if the cards show sea creatures in place of ranks, as in the Junior variant. The
    # narration then names the creatures too.
    has_pictures: bool = False
    title: str = ""  # The title of the game's variant, such as "Go Fish: Books".


class Frames(Message, frozen=True):
    """The host's message with the next game events for a guest, and what to do after them."""

    first: FrameNumber  # The position in the game of this message's first event, from 0.
    frames: tuple[NarratedFrame, ...]
    # What the game needs from the guest, such as a move, once this message's events have been
    # shown. None means that more events will follow first.
    prompt: Decide[View] | ManualStep | Wait | encoding.GameOverMessage | None
    moves: tuple[Move, ...] = ()  # The guest's legal moves, sent with a `Decide` prompt.
    tally: Tally | None = None  # Each seat's wins in the session, sent when the game is over.
    verdict: str = ""  # A sentence that says who won, sent when the game is over.
    waiting: Waiting = Waiting()  # The seats that the game is waiting for.
    reason: str = ""  # Any sentence on how the game ended, such as why it ended early.
    # For a game on the generic table, a web page is also sent the table and its options with a
    # `Decide` prompt, and each seat's score in words when the game is over.
    layout: Layout | None = None
    score_labels: tuple[str, ...] = ()


GuestMessage = Hello | Play | Done | Ping | Bye | Preferences
HostMessage = Welcome | Refused | Roster | Note | Begin | Frames | Ping

decode_greeting: Callable[[str | bytes], Greeting] = encoding.make_decoder(Greeting)
decode_guest_key: Callable[[str | bytes], Key] = encoding.make_decoder(Key)
# A host answers a guest's `Key` with its own, or refuses a guest of another version.
decode_host_key: Callable[[str | bytes], Key | Refused] = encoding.make_decoder(Key | Refused)
decode_guest_message: Callable[[str | bytes], GuestMessage] = encoding.make_decoder(GuestMessage)
decode_host_message: Callable[[str | bytes], HostMessage] = encoding.make_decoder(HostMessage)


class RefusalError(InputError):
    """Raised on the host to turn a guest away. `message` is the `Refused` to send to the guest."""

    def __init__(
        self, reason: RefusalReason, explanation: str = "", candidates: tuple[RosterEntry, ...] = ()
    ) -> None:
        self.message = Refused(reason, explanation or REFUSALS[reason], candidates)
        super().__init__(self.message.text)
