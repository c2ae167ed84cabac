"""The referee's end of a bot's own process."""

from contextlib import closing
from random import Random
from typing import Self, TypeVar

from cardtui.classroom.processes.child_process import ChildLost, ChildProcess
from cardtui.classroom.processes.child_startup import FailureReply
from cardtui.classroom.tournament import child_main
from cardtui.classroom.tournament.child_main import Chose, NewGame, Ready, Reply, Turn
from cardtui.core.text import printable
from cardtui.games.gofish.model import Ask, Ended, Event, View
from cardtui.session.bot_loading.loader import split_file_and_class

T = TypeVar("T")
LOAD_TIME = 10.0  # seconds to run a bot's file, and again to make the bot for each game


class Forfeit(Exception):
    """A bot's fault, with the lines of any traceback. After a strike, its process is gone."""

    def __init__(self, words: str, is_strike: bool = False, trace: tuple[str, ...] = ()) -> None:
        super().__init__(printable(words)[:1000])
        self.is_strike, self.trace = is_strike, trace


def load_class_name(player: str, is_heard: bool) -> str:
    """The name of the class that a player stands for, if it loads; or `Forfeit`."""
    with closing(BotProcess(player, LOAD_TIME, is_heard)) as bot:
        return bot.load()


class BotProcess:
    """Stands in a seat for a bot, and starts a new process whenever the last has been lost."""

    def __init__(self, player: str, move_time: float, is_heard: bool) -> None:
        self._player, self._move_time, self._is_heard = player, move_time, is_heard
        file, name = split_file_and_class(player)
        self._name, self._start = name or "the bot", printable(file)
        self._child: ChildProcess | None = None
        self._events: list[Event] = []

    def load(self) -> str:
        self._child = ChildProcess(child_main.main, [self._player], Reply, self._is_heard)
        ready = self._ask(None, Ready, LOAD_TIME)
        self._name, self._start = ready.name, ready.start
        return ready.name

    def new_game(self, luck: int) -> Self:
        if self._child is None:
            self.load()
        self._events = []
        self._ask(NewGame(luck), Chose, max(LOAD_TIME, self._move_time))
        return self

    def observe(self, event: Event) -> None:
        self._events.append(event)
        if isinstance(event, Ended):
            self._tell(None)

    def choose(self, view: View, rng: Random) -> Ask:
        if (index := self._tell(view)) not in range(len(view.legal)):
            raise Forfeit(f"{self._name} failed at {self._start}: it chose no legal ask")
        return view.legal[index]

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _tell(self, view: View | None) -> int:
        """Send all that has happened. With no view, that is the end of the game."""
        events, self._events = self._events, []
        return self._ask(Turn(events, view), Chose, self._move_time).index

    def _ask(self, message: object, kind: type[T], seconds: float) -> T:
        assert self._child
        try:
            reply = self._child.ask(message, seconds)
        except ChildLost as lost:
            self.close()
            words = f"{self._name} failed at {lost.where or self._start}: {lost}"
            raise Forfeit(words, is_strike=True) from None
        if isinstance(reply, kind):
            return reply
        if kind is Ready:
            self.close()
        failed = (
            reply
            if isinstance(reply, FailureReply)
            else FailureReply(f"{self._name} spoke out of turn")
        )
        raise Forfeit(failed.words, kind is Ready, failed.trace)
