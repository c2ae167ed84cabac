"""What a guest and a host say to each other. Each message is one JSON text on a WebSocket."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtui.core.engine import Frame
from cardtui.core.errors import InputError
from cardtui.core.sentences import Sentence
from cardtui.games.registry import Event, ManualStep, Move, View
from cardtui.session import encoding
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, Tally
from cardtui.session.steps import Decide, Wait, Waiting

VERSION = 2
MAX_GUEST_MESSAGE_BYTES = 4 * 1024
MAX_HOST_MESSAGE_BYTES = 2 * 1024 * 1024  # the record of the longest game is a third of this
HEARTBEAT_SECONDS = 10.0  # seconds

FrameNumber = Annotated[int, Meta(ge=0, lt=2**31)]  # of a frame, counting from the deal
Reason = Literal[
    "version", "code", "guesses", "locked", "full", "begun", "removed", "moved", "closed"
]
REFUSALS: dict[Reason, str] = {
    "version": (
        "that table runs another version of cardtui: in a browser, reload the page; "
        "in a terminal, update the older of the two"
    ),
    "code": "that is not this table's code: check it on the host's screen",
    "guesses": "too many wrong codes have been tried: wait a minute",
    "locked": "that table is locked: ask the host to unlock it",
    "full": "that table is full: ask the host to make room, and join again",
    "begun": "that table is full, and its game has begun. To get a seat back, join with its name",
    "removed": "you no longer have a seat at that table. To ask for one, join again",
    "moved": "your seat has been opened somewhere else. Play there, or join again to bring it here",
    "closed": "the host has closed the table. To play again, ask them for a new link",
}


# The fields whose JSON key differs from their name in Python.
JSON_KEYS = {"game_id": "game", "game_type": "family", "game_info": "seating"}


class Message(Struct, frozen=True, tag=True, rename=JSON_KEYS):
    pass


class Greeting(Struct):
    """Read before the rest of a hello, because another version may have changed all else."""

    version: int


class Hello(Message, frozen=True):
    """A newcomer gives the code. Someone coming back gives a token, and how far they had got.

    A newcomer may make their own token, and then saying hello twice is as saying it once.
    """

    version: int
    code: str = ""
    name: str = ""
    token: str = ""
    game_id: str = ""
    seen: FrameNumber = 0
    wants_words: bool = False  # as a page does, which cannot narrate for itself
    preferences: Preferences = Preferences()


class Play(Message, frozen=True):
    """`answers` is how many frames the guest had, so a move that is sent twice is made once."""

    game_id: str
    answers: FrameNumber
    move: Move


class Done(Message, frozen=True):
    """The guest has made the `Gesture` that followed so many frames."""

    game_id: str
    answers: FrameNumber


class Ping(Message, frozen=True):
    """A page cannot see the socket's own pings, so it sends these, and gets them back."""


class Bye(Message, frozen=True):
    """This frees the guest's seat: at once, or when the game ends."""


class Welcome(Message, frozen=True):
    token: str


class Note(Message, frozen=True):
    """A sentence for this guest alone. It `is_news` if it only puts a new roster into words."""

    words: str
    is_news: bool = False


class Refused(Message, frozen=True):
    """The last message on a connection. The guest should not try again by itself."""

    reason: str
    words: str


class NarratedFrame(Struct, frozen=True, omit_defaults=True):
    """A frame and, for a page, its sentences and who says what aloud."""

    frame: Frame[Event, View]
    lines: tuple[Sentence, ...] = ()
    speech: tuple[int, str] | None = None


class PastEvent(Struct, frozen=True):
    """An event from long ago, and its sentences. A view with each would take ten times as much."""

    event: Event
    lines: tuple[Sentence, ...]


class Begin(Message, frozen=True):
    """A game. `story` is the last of the frames before number `first`, which need no showing.

    For its log, a page is also sent all that came `earlier` than those.
    """

    game_id: str
    game_type: str
    game_info: GameInfo
    rules: tuple[str, ...]
    story: tuple[NarratedFrame, ...]
    first: FrameNumber
    earlier: tuple[PastEvent, ...] = ()
    has_pictures: bool = False


class Frames(Message, frozen=True):
    """Frames from number `first` on, and what follows.

    With a `Decide` come its legal moves, and with the end the tally, who won, and the `reason`
    if it came early.
    """

    first: FrameNumber
    frames: tuple[NarratedFrame, ...]
    prompt: Decide[View] | ManualStep | Wait | encoding.GameOverMessage | None
    moves: tuple[Move, ...] = ()
    tally: Tally | None = None
    verdict: str = ""
    waiting: Waiting = Waiting()
    reason: str = ""


GuestMessage = Hello | Play | Done | Ping | Bye | Preferences
HostMessage = Welcome | Refused | Roster | Note | Begin | Frames | Ping

read_greeting: Callable[[str | bytes], Greeting] = encoding.make_decoder(Greeting)
decode_guest_message: Callable[[str | bytes], GuestMessage] = encoding.make_decoder(GuestMessage)
decode_host_message: Callable[[str | bytes], HostMessage] = encoding.make_decoder(HostMessage)


class RefusalError(InputError):
    """The host will not have this guest, or not any longer."""

    def __init__(self, reason: Reason, words: str = "") -> None:
        self.message = Refused(reason, words or REFUSALS[reason])
        super().__init__(self.message.words)
