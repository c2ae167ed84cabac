"""The tournament's side of the child process in which an entrant's bot runs.

`child_main.py` is the child's side.
"""

from contextlib import closing
from random import Random
from typing import Self, TypeVar

from cardtui.classroom.processes.child_process import ChildLost, ChildProcess
from cardtui.classroom.processes.child_startup import FailureReply
from cardtui.classroom.program_loading import LoadFailure
from cardtui.classroom.tournament import child_main
from cardtui.classroom.tournament.child_main import BotLoaded, Choice, NewGame, Reply, Turn
from cardtui.classroom.user_program import UserProgram
from cardtui.core.engine import is_last_event
from cardtui.core.text import printable
from cardtui.games.unions import Event, Move, View

T = TypeVar("T")

# Seconds allowed for running a bot's file, and again for creating the bot for each game.
LOAD_SECONDS = 10.0
MAX_FORFEIT_MESSAGE_LENGTH = 1000


class Forfeit(Exception):
    """An error for a bot's fault, such as a crash, that loses it the game.

    `trace` has the lines of any traceback. `is_strike` is true if the bot's process died, timed out
    or could not load the bot. A bot with too many such strikes is disqualified.
    """

    def __init__(self, message: str, is_strike: bool = False, trace: tuple[str, ...] = ()) -> None:
        super().__init__(printable(message)[:MAX_FORFEIT_MESSAGE_LENGTH])
        self.is_strike = is_strike
        self.trace = trace


def try_loading(program: UserProgram, shows_output: bool) -> BotLoaded:
    """Load a bot in a child process, and return what was loaded, or raise `LoadFailure`."""
    try:
        with closing(BotProcess(program, LOAD_SECONDS, shows_output)) as bot:
            return bot.load()
    except Forfeit as forfeit:
        raise LoadFailure(str(forfeit), forfeit.trace) from None


class BotProcess:
    """A proxy that plays a seat by passing events and turns to a user's bot in a child process.

    If the child process dies or is late, a new one is started for the next game. Any fault in the
    bot is raised as `Forfeit`.
    """

    def __init__(self, program: UserProgram, move_seconds: float, shows_output: bool) -> None:
        self._program = program
        self._move_seconds = move_seconds
        self._shows_output = shows_output

        self._bot_name = program.class_name or "the bot"
        # The location that an error message gives when the bot's failing line is unknown: the bot's
        # file at first, and its `choose` method once the file has loaded.
        self._default_location = printable(program.entry.name)
        self._child: ChildProcess | None = None
        self._unsent_events: list[Event] = []

    def load(self) -> BotLoaded:
        """Start the child process, and wait for it to run the bot's file."""
        self._child = ChildProcess(child_main.main, self._program, Reply, self._shows_output)
        loaded = self._request(None, BotLoaded, LOAD_SECONDS)
        self._bot_name = loaded.class_name
        self._default_location = loaded.choose_location
        return loaded

    def new_game(self, seed: int) -> Self:
        """Have the child process create a new bot for the next game, and return `self`.

        `self` plays on the bot's behalf, so this method can be passed wherever a `BotFactory` is
        needed.
        """
        if self._child is None:
            self.load()
        self._unsent_events = []
        self._request(NewGame(seed), Choice, max(LOAD_SECONDS, self._move_seconds))
        return self

    def observe(self, event: Event) -> None:
        """Queue an event, to be sent to the bot with its next turn or at the end of the game."""
        self._unsent_events.append(event)
        if is_last_event(event):
            self._send_turn(None)

    def choose(self, view: View, rng: Random) -> Move:
        """Return the move that the bot chooses. `rng` is unused: the child process has its own."""
        index = self._send_turn(view)
        if index not in range(len(view.legal)):
            raise Forfeit(
                f"{self._bot_name} failed at {self._default_location}: it chose no legal move"
            )
        return view.legal[index]

    def close(self) -> None:
        """Stop the child process, if one is running."""
        if self._child:
            self._child.close()
        self._child = None

    def _send_turn(self, view: View | None) -> int:
        """Send the bot the latest game events and its view of the game, and return its chosen move.

        The move is an index into `view.legal`. Passing None as `view` tells the bot that the game
        is over.
        """
        turn = Turn(self._unsent_events, view)
        self._unsent_events = []
        return self._request(turn, Choice, self._move_seconds).index

    def _request(self, message: object, reply_type: type[T], seconds: float) -> T:
        """Send a message to the bot's process and return its reply, or raise `Forfeit`."""
        assert self._child
        try:
            reply = self._child.request(message, seconds)
        except ChildLost as lost:
            self.close()
            location = lost.location or self._default_location
            verb = "failed to load" if reply_type is BotLoaded else "failed"
            fault = f"{self._bot_name} {verb} at {location}: {lost}"
            raise Forfeit(fault, is_strike=True) from None
        if isinstance(reply, reply_type):
            return reply

        failed_to_load = reply_type is BotLoaded
        if failed_to_load:
            self.close()
        if isinstance(reply, FailureReply):
            raise Forfeit(reply.message, is_strike=failed_to_load, trace=reply.trace)
        raise Forfeit(f"{self._bot_name} spoke out of turn", is_strike=failed_to_load)
