"""The program that an entrant's bot runs in. Over a pipe it is told its own seat's game, no more.

It is started with a file, to find the bots in it, or with a file and a class, to play.
"""

import faulthandler
import os
import random
import signal
import sys
import threading
import time
from typing import BinaryIO

from msgspec import Struct

from cardtui.bots.loading import BotError, BotMaker, bot_classes, load_bot, start_of
from cardtui.core.chance import TurnChance
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.words import printable
from cardtui.games.gofish.model import Ask, Bot, Event, View
from cardtui.table import wire


class Turn(Struct, array_like=True):
    """`luck` begins a new game. With no `view` the game is over, and there is nothing to choose."""

    luck: int | None
    events: list[Event]
    view: View | None


class Found(Struct, tag=True):
    classes: list[str]


class Ready(Struct, tag=True):
    start: str  # the file and line of `choose`


class Chose(Struct, tag=True):
    index: int  # in `view.legal`


class Failed(Struct, tag=True):
    words: str


Reply = Found | Ready | Chose | Failed


class _Player:
    _bot: Bot
    _chance: TurnChance

    def __init__(self, maker: BotMaker) -> None:
        self._maker = maker

    def take(self, turn: Turn) -> Reply:
        try:
            return Chose(self._play(turn))
        except BaseException as error:
            return Failed(str(BotError(0, self._maker, error)))

    def _play(self, turn: Turn) -> int:
        if turn.luck is not None:
            random.seed(turn.luck)  # for a bot that uses the module instead of its `rng`
            self._bot, self._chance = self._maker(), TurnChance(turn.luck)
        for event in turn.events:
            self._bot.observe(event)  # type: ignore[attr-defined]
        if turn.view is None:
            return 0
        legal = turn.view.legal
        ask = self._bot.choose(turn.view, self._chance)
        self._chance.new_turn()
        if not isinstance(ask, Ask) or ask not in legal:
            raise IllegalMove(f"it chose {ask!r}, which is not in view.legal")
        return legal.index(ask)


def main(file: str, name: str = "") -> None:
    inbox, outbox = _take_the_pipes()
    _watch_over_the_bot(outbox)

    def send(reply: Reply) -> None:
        outbox.write(wire.encode(reply) + b"\n")
        outbox.flush()

    random.seed(0)  # for a file that draws numbers as it loads
    try:
        if not name:
            send(Found(bot_classes(file)))
            return
        maker = load_bot(f"{file}:{name}")
    except InputError as error:
        send(Failed(str(error)))
        return
    file, line = start_of(maker)
    send(Ready(f"{printable(file)}, line {line}"))
    player, read = _Player(maker), wire.reader(Turn)
    for message in inbox:
        send(player.take(read(message)))


def _take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Leave the bot nothing to read, and have whatever it prints go to stderr."""
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return inbox, outbox


def _watch_over_the_bot(outbox: BinaryIO) -> None:
    """If it crashes or is stopped, say on which line; and do not let it outlive its referee."""
    faulthandler.enable(outbox, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, outbox, all_threads=False, chain=True)
        threading.Thread(target=_follow_referee, args=(os.getppid(),), daemon=True).start()


def _follow_referee(referee: int) -> None:
    while os.getppid() == referee:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)
