"""The two interfaces through which a front end plays: `Session` and `GameClient`.

A session is a series of games among one group of players. A client is one player's access to one
game. The screens use only these interfaces, so they work alike for local and network games.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from msgspec import structs

from cardtui.core.engine import AnyFrame
from cardtui.core.errors import InputError, SessionLost
from cardtui.core.pile import Pile
from cardtui.core.rng import StableRandom
from cardtui.games.base.game_type import Move
from cardtui.games.base.layout_game_type import HINT_LEVEL
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.record.model import Record
from cardtui.games.registry import VARIANTS
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.game_config import deal_name
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry, Tally
from cardtui.session.steps import GameOver, Show, Step, Waiting

T = TypeVar("T")

NO_UNDO_MESSAGE = "this game has no undo."
NO_COACH_MESSAGE = "this game has no hints or notes."
NO_XRAY_MESSAGE = "there is no x-ray while other people have cards to hide."
NEW_LINK_MESSAGE = "This link is new. Guests open it, give their names, and wait to be let in."

# A front end skips ahead when more than this many frames are waiting to be shown.
CATCH_UP_BACKLOG = 100

# The answers to "Play again?". "same" plays the same deal again, "review" opens the coach's review,
# "harder" plays against the next level, and "lobby" takes the host back to the lobby.
PlayAgainAnswer = Literal["yes", "no", "same", "review", "harder", "lobby"]


class RevealedGame(NamedTuple):
    """A game with none of its cards hidden, from which the front-end thread builds the x-ray."""

    # A function that returns the record of the game so far. The record grows with each move.
    get_record: Callable[[], Record]
    # The seat whose view of events is narrated, or None for a spectator.
    seat: int | None
    # The linked-list class that holds the game's cards: cardtui's `Pile` or a student's own.
    pile_class: type[Pile] = Pile


class Session(ABC):
    """A series of games among one group of players: who is present, and which game comes next.

    A session shows no cards; each game is played through a `GameClient`. `HostSession` runs games
    on this computer, and `RemoteSession` joins games that run on another computer.

    Threads: the front-end thread calls the methods. The front end may set `on_change` to a
    callback, which is called whenever the session or its client may have changed. Any thread may
    call `on_change`, so the callback should do no more than wake the front-end thread.
    """

    # Whether the games run on this computer.
    is_host = True
    # The link that guests open to join, or None if the session is not on the network.
    link: object = None
    # Whether a resumed network game has a different link to join by than it had before, so that the
    # host must give the guests the new link.
    has_new_link = False
    # A message that says why nothing is arriving from the host. Empty while all is well.
    connection_problem = ""
    # The reason why the session has ended, or None while more games are possible.
    end_reason: SessionLost | None = None
    # Whether the host has dealt another game, whose client `next_client` will return.
    has_next_game = False
    # The guests at the table whom the joining user might be. While there are any, the front end
    # must ask the user, and call `say_who`.
    candidates: tuple[RosterEntry, ...] = ()
    # The preferences of the player at this keyboard.
    preferences = Preferences()
    # The linked-list class that holds the cards: cardtui's `Pile`, or a student's own version. A
    # game that uses a student's class is not stored.
    pile_class = Pile

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None

    @property
    @abstractmethod
    def roster(self) -> Roster:
        """The current list of players who are seated, away or waiting for a seat."""

    @property
    def can_stand_in(self) -> bool:
        """Whether `start_stand_ins` would find an absent guest for a computer to play for."""
        return False

    @property
    def next_game_summary(self) -> str:
        """Sentences that say who will or will not be in the next game, or "" if there are none."""
        return self.roster.next_game_summary

    @abstractmethod
    def set_preferences(self, preferences: Preferences) -> None:
        """Set the preferences of the player at this keyboard."""

    @abstractmethod
    def next_client(self) -> "GameClient | None":
        """Return the client for the next game, or None if that game is not ready to begin.

        Each game's client is returned only once.
        """

    def play_again_answers(self, over: GameOver) -> list[PlayAgainAnswer]:
        """Return the answers that "Play again?" offers after a game, in the order shown."""
        if VARIANTS[over.record.game].game_type.has_review:
            return ["yes", "no", "review"]
        return ["yes", "no"]

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> "GameClient | None":
        """Ask for another game. Return its client, or None if the caller must wait for the deal."""
        return None

    def say_who(self, player_id: str) -> None:
        """Tell the host which of the `candidates` the user is, by id, or "" for someone new."""
        raise InputError("only a guest is asked who they are.")

    def start_stand_ins(self) -> str:
        """Have computers play for the guests who are away, and return a message for the host."""
        raise InputError("only the host can let a computer play.")

    def admit(self, name: str) -> str:
        """Give the named guest's seat to the guest's new device. Return a message for the host."""
        raise InputError("only the host can let someone in.")

    @abstractmethod
    def close(self) -> str:
        """End the session, and return a parting message for the player, which may be empty."""


class GameClient(ABC):
    """One player's or spectator's access to one game: the frames to show, and a way to move.

    A front end calls `next_step` in a loop, and responds to each kind of step as follows:

    - `Show`: show the frame.
    - `Decide`: get a move from the player, and call `play`.
    - `ManualStep`: have the player answer or draw by hand, and call `confirm_manual_step`.
    - `Wait`: call `wait`.
    - `HandOver`: have the keyboard passed to the next player, and call `hand_over`.
    - `HideHand`: let the player who has just moved look at their cards, and call `hide_hand`.
    - `GameOver`: show the result, and leave the loop.

    Threads: the front-end thread calls every method, with one exception. `wait` blocks, so the
    full-screen front end calls `wait` on the waiting thread, which also reads `has_update`.
    """

    # Whether the player may open the x-ray, a view of the piles as linked lists that shows every
    # hidden card.
    allows_xray = False
    # The number of frames (game events) shown since the deal. It stays 0 on a guest's computer.
    position = 0

    def __init__(
        self, session: Session, game_info: GameInfo, shown_frames: Iterable[AnyFrame]
    ) -> None:
        self.session = session
        self.game_info = game_info
        self.player_names = game_info.player_names(game_info.seat)
        # The seats whose moves are made through this client.
        self.own_seats = [] if game_info.seat is None else [game_info.seat]
        self.assisted = game_info.assisted
        # A `Show` step that is put off until the player has answered or drawn by hand. It is used
        # only with piped input, for which the client makes that pause instead of the game runner.
        self._deferred_step: Step | None = None
        # The frames (game events, each with a view) that this client has shown. They are replaced
        # after an undo, or when the keyboard passes to another player.
        self.shown_frames = deque(shown_frames)

    # Reading the game

    def next_step(self) -> Step:
        """Return the next thing for the front end to do: show a frame, or respond to a prompt."""
        if self._deferred_step:
            step = self._deferred_step
            self._deferred_step = None
        else:
            step = self._next_step()
            if manual_step := self._manual_step_for_piped_input(step):
                self._deferred_step = step
                return manual_step

        if isinstance(step, Show):
            self.shown_frames.append(step.frame)
            max_frames = self.game_info.variant.game_type.max_frames_kept
            if max_frames and len(self.shown_frames) > max_frames:
                self.shown_frames.popleft()
        elif isinstance(step, GameOver):
            # Once the game is over, the deal's number no longer has to be kept secret.
            self.game_info = structs.replace(self.game_info, deal_name=deal_name(step.record))
        return step

    @property
    def has_update(self) -> bool:
        """Whether there is anything new to show or respond to since the last `next_step` call."""
        return not self._deferred_step and self._has_update()

    @property
    @abstractmethod
    def backlog(self) -> int:
        """The number of frames that are waiting to be shown."""

    @property
    def is_far_behind(self) -> bool:
        """Whether so many frames are waiting to be shown that the front end should skip ahead.

        This happens only in a network game, where play goes on without waiting for this screen.
        """
        return self.session.link is not None and self.backlog > CATCH_UP_BACKLOG

    @property
    @abstractmethod
    def waiting(self) -> Waiting:
        """The seats that the game is waiting on to answer or draw by hand, or to turn a card.

        Empty until this client has shown every game event so far.
        """

    @property
    def awaited_names(self) -> list[str]:
        """The names of the players on other devices whom the game is waiting for."""
        names = self.player_names.by_seat
        return [names[seat] for seat in self.waiting.seats if not self.controls_seat(seat)]

    @property
    @abstractmethod
    def tally(self) -> Tally:
        """The games that each seat has won in this session, including this game if it is over."""

    def controls_seat(self, seat: int) -> bool:
        """Return whether a seat's moves are made through this client."""
        return seat in self.own_seats

    # Responding to steps

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make the player's move, in response to a `Decide` step, or raise `IllegalMove`.

        The move is ignored if it comes too late, because the game has gone on since that step.
        """

    def turn_card(self, seat: int) -> None:
        """Turn the card of just one seat in War, when several players share this keyboard.

        This is a response to a `Decide` step. To turn all those players' cards, call `play`.
        """
        raise InputError("this client does not share the keyboard")

    def confirm_manual_step(self) -> None:
        """Report that the player has answered or drawn by hand, as a `ManualStep` asked."""
        # With piped input, this client pauses by itself for the player to answer or draw by hand,
        # and sets `_deferred_step`. The game runner has not paused, and so is not told.
        if not self._deferred_step:
            self._confirm_manual_step()

    @abstractmethod
    def wait(self) -> None:
        """Respond to a `Wait` step by blocking until the game has an update or has been left."""

    def hand_over(self, seat: int) -> None:
        """Respond to a `HandOver` step by reporting that the seat's player now has the keyboard."""
        raise InputError("this client does not share the keyboard")

    def hide_hand(self) -> None:
        """Respond to a `HideHand` step by reporting that the player has seen their cards."""
        raise InputError("this client does not share the keyboard")

    def stop_waiting(self, skip_move: Move | None = None) -> None:
        """Make the game go on without the players whom it is waiting for. Only the host may.

        If a player has yet to answer or draw by hand, that counts as done. Otherwise a computer
        makes one move for the guest whose turn it is. War plays one round, or many rounds if a
        `skip_move` is given.
        """
        raise InputError("only the host can stop waiting for a player.")

    @abstractmethod
    def leave(self) -> None:
        """Stop playing this game, and end any call of `wait` that is in progress."""

    # Help for the player

    def undo(self) -> None:
        """Go back to the player's last decision, or raise an `InputError` that says why not."""
        raise InputError(NO_UNDO_MESSAGE)

    def coach(self, coach_class: type[T]) -> T:
        """Return a coach or a bot that gives hints, having observed only the events shown so far.

        The game is marked as assisted (played with help). Raise `InputError` if this game allows no
        coach.
        """
        raise InputError(NO_COACH_MESSAGE)

    def hint(self, view: object) -> Move:
        """Return the expert's move in a game on the generic tables, or raise `InputError`."""
        game_type = self.game_info.layout_game_type
        if not game_type.has_hints:
            raise InputError(NO_COACH_MESSAGE)
        expert = self.coach(game_type.levels[HINT_LEVEL].bot)
        # The generator is not seeded from the game, whose seed would tell about hidden cards.
        move: Move = expert.choose(view, StableRandom(self.position))
        return move

    def reveal_game(self) -> RevealedGame:
        """Return the game with no card hidden, for the x-ray, and mark the game as assisted.

        No other method of a client gives out hidden cards during a game. Raise `InputError`
        unless the game runs on this computer and `allows_xray` is true.
        """
        raise InputError(NO_XRAY_MESSAGE)

    # Private methods

    @abstractmethod
    def _next_step(self) -> Step:
        """Return the next frame as a `Show` step or, if no frame is waiting, the current prompt."""

    @abstractmethod
    def _has_update(self) -> bool:
        """Return whether `_next_step` now has something new to return or to raise."""

    @abstractmethod
    def _confirm_manual_step(self) -> None:
        """Tell the game runner that the player has answered or drawn by hand."""

    def _manual_step_for_piped_input(self, step: Step) -> ManualStep | None:
        """Return a `ManualStep` if the player must answer or draw by hand before `step` is shown.

        This applies only when the player's input is piped, because the game runner itself pauses
        for an interactive player. Return None if no pause is needed here.
        """
        variant = self.game_info.variant
        seat = self.game_info.seat
        preferences = self.session.preferences

        if preferences.is_waited_for:
            return None
        if not isinstance(step, Show) or seat is None or self.is_far_behind:
            return None
        if not preferences.is_hands_on(variant) or not self.shown_frames:
            return None
        return variant.game_type.manual_step_before(step.frame.event, seat)
