"""A chair: all that a front end may know of a game, and all that it may do to one."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from msgspec import structs

from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError, SessionLost
from cardtui.core.pile import Pile
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS, ManualStep, Move
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.game_config import deal_name
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, Tally
from cardtui.session.steps import GameOver, Show, Step, Waiting

NO_UNDO_MESSAGE, NO_COACH_MESSAGE = "this table has no undo.", "this table has no coach."
NO_XRAY_MESSAGE = "there is no x-ray while other people have cards to hide."
NEW_LINK_MESSAGE = "This link is new. Guests open it, give their names, and wait to be let in."
CATCH_UP_BACKLOG = 100  # frames; a chair with more than this to show catches up
PlayAgainAnswer = Literal["yes", "no", "same", "review", "harder", "lobby"]


class RevealedGame(NamedTuple):
    """A game with none of its cards hidden, from which a front end builds the x-ray."""

    get_record: Callable[[], Record]  # returns the game so far, which grows with each move
    seat: int | None  # the seat whose view of events is narrated; None for a spectator
    pile_class: type[Pile] = Pile


class Session(ABC):
    """A table as its chairs know it: who is there, and the next game. It shows no cards.

    `on_change` is called, on any thread, whenever anything here or at its chair may be new.
    """

    is_host = True
    link: object = None  # the way in for guests, at a table that has any
    has_new_link = False  # which the guests have yet to be shown
    connection_problem = ""  # why nothing is being heard just now
    end_reason: SessionLost | None = None  # why there will be no more games
    has_next_game = False  # so that `next_chair` has a chair to give
    preferences = Preferences()  # of whoever is at this keyboard
    pile_class = Pile  # or a student's own class, whose games are not stored

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None

    @property
    @abstractmethod
    def roster(self) -> Roster: ...

    @property
    def can_stand_in(self) -> bool:
        return False

    @property
    def next_game_summary(self) -> str:
        """What there is to say about who will be in it."""
        return self.roster.next_game_summary

    @abstractmethod
    def set_preferences(self, preferences: Preferences) -> None: ...

    @abstractmethod
    def next_client(self) -> "GameClient | None":
        """The chair for a game that is due to be played, once."""

    def play_again_answers(self, over: GameOver) -> list[PlayAgainAnswer]:
        """What "Play again?" offers."""
        return (
            ["yes", "no", "review"] if VARIANTS[over.record.game].game_type.coach else ["yes", "no"]
        )

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> "GameClient | None":
        """The next game's chair, or None if that has to be waited for."""
        return None

    def start_stand_ins(self) -> str:
        """Have computers play for those who are away, and say what was done."""
        raise InputError("only the host can let a computer play.")

    def admit(self, name: str) -> str:
        """Give a seat back to someone who is on another device, and say what was done."""
        raise InputError("only the host can let someone in.")

    @abstractmethod
    def close(self) -> str:
        """Returns anything that the person should know as they go."""


class GameClient(ABC):
    """`shown_frames` is the frames that this client has shown. Undo and a hand-over reset it."""

    allows_xray = False
    position = 0  # how many frames have been shown, at a chair that has an x-ray

    def __init__(
        self, session: Session, game_info: GameInfo, shown_frames: Iterable[AnyFrame]
    ) -> None:
        self.session, self.game_info = session, game_info
        self.player_names = game_info.player_names(game_info.seat)
        self.own_seats = [] if game_info.seat is None else [game_info.seat]
        self.assisted = game_info.assisted
        self._put_off: Step | None = None  # a frame that follows a gesture
        self.shown_frames = deque(shown_frames)

    def next_step(self) -> Step:
        if self._put_off:
            step, self._put_off = self._put_off, None
        elif manual_step := self._unawaited_manual_step(step := self._next_step()):
            self._put_off = step
            return manual_step
        if isinstance(step, Show):
            self.shown_frames.append(step.frame)
            longest = self.game_info.variant.game_type.max_frames_kept
            if longest and len(self.shown_frames) > longest:
                self.shown_frames.popleft()
        elif isinstance(step, GameOver):  # The deal's number need be no secret now.
            self.game_info = structs.replace(self.game_info, deal_name=deal_name(step.record))
        return step

    def confirm_manual_step(self) -> None:
        """Answer a `Gesture`: the person has made it."""
        if not self._put_off:
            self._confirm()

    def turn_card(self, seat: int) -> None:
        """Answer a `Decide` for just one of several people at this keyboard. `play` is for all."""
        raise InputError("this chair is not shared")

    def stop_waiting(self, skip: Move | None = None) -> None:
        """Stop waiting for others: make their gesture, turn their cards, or have a computer ask."""
        raise InputError("only the host can move the table on.")

    def undo(self) -> None:
        """Go back to this seat's last decision, or say why not in an `InputError`."""
        raise InputError(NO_UNDO_MESSAGE)

    def coach(self) -> Coach:
        """A coach who has heard the story and no more. Asking one marks the game as assisted."""
        raise InputError(NO_COACH_MESSAGE)

    def reveal_game(self) -> RevealedGame:
        """The one door to hidden cards. Only a dealer opens it, and the game is then assisted."""
        raise InputError(NO_XRAY_MESSAGE)

    @property
    def has_update(self) -> bool:
        """Whether the game has moved on since the last step was given."""
        return not self._put_off and self._has_update()

    @property
    def awaited_names(self) -> list[str]:
        """The names of those elsewhere whom the table waits for."""
        return [
            self.player_names.by_seat[seat]
            for seat in self.waiting.seats
            if not self.controls_seat(seat)
        ]

    @property
    def is_far_behind(self) -> bool:
        """Only others can run ahead, and so only at a shared table."""
        return self.session.link is not None and self.backlog > CATCH_UP_BACKLOG

    def controls_seat(self, seat: int) -> bool:
        """Whether this seat's moves are made here."""
        return seat in self.own_seats

    def hand_over(self, seat: int) -> None:
        """Answer a `HandOver`: this person now has the keyboard."""
        raise InputError("this chair is not shared")

    @property
    @abstractmethod
    def backlog(self) -> int:
        """How many frames are waiting to be shown."""

    @property
    @abstractmethod
    def waiting(self) -> Waiting:
        """Whom the table waits for, once this chair has shown all that there is."""

    @abstractmethod
    def _has_update(self) -> bool: ...

    @abstractmethod
    def _confirm(self) -> None: ...

    @property
    @abstractmethod
    def tally(self) -> Tally:
        """The games won at this table, up to and with this one."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Answer a `Decide`, or raise `IllegalMove`. If the game has moved on, nothing happens."""

    @abstractmethod
    def wait(self) -> None:
        """Answer a `Wait`. This blocks, so a screen calls it off its own thread."""

    @abstractmethod
    def leave(self) -> None: ...

    @abstractmethod
    def _next_step(self) -> Step: ...

    def _unawaited_manual_step(self, step: Step) -> ManualStep | None:
        """Return the gesture due before a step, for piped input, which the table never awaits."""
        game, seat = self.game_info.variant, self.game_info.seat
        if self.session.preferences.is_waited_for:
            return None
        if not isinstance(step, Show) or seat is None or self.is_far_behind:
            return None
        is_hands_on = self.session.preferences.is_hands_on(game) and self.shown_frames
        return game.game_type.manual_step_before(step.frame.event, seat) if is_hands_on else None
