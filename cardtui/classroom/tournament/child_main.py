"""The program that an entrant's bot runs in. It is told its own seat's game, and no more."""

import random

from msgspec import Struct

from cardtui.classroom.processes.child_startup import Failed, Parent
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.rng import TurnChance
from cardtui.core.text_files import user_path
from cardtui.games.gofish.model import Ask, Bot, Event, View
from cardtui.session.bot_loading.loader import (
    BotError,
    BotMaker,
    file_and_class,
    load_file,
    start_of,
)
from cardtui.session.bot_loading.user_code import move_beside, shown


class NewGame(Struct, array_like=True, tag=True):
    luck: int


class Turn(Struct, array_like=True, tag=True):
    """With no `view` the game is over, and there is nothing to choose."""

    events: list[Event]
    view: View | None


class Ready(Struct, tag=True):
    name: str  # of the class
    start: str  # the file and line of `choose`


class Chose(Struct, tag=True):
    index: int = 0  # in `view.legal`


Reply = Ready | Chose | Failed


class _Player:
    _bot: Bot
    _chance: TurnChance

    def __init__(self, maker: BotMaker) -> None:
        self._maker = maker

    def take(self, message: NewGame | Turn) -> Reply:
        try:
            return self._begin(message) if isinstance(message, NewGame) else self._play(message)
        except BaseException as error:
            return Failed.of(BotError(0, self._maker, error))

    def _begin(self, game: NewGame) -> Chose:
        random.seed(game.luck)  # for a bot that uses the module instead of its `rng`
        self._bot, self._chance = self._maker(), TurnChance(game.luck)
        return Chose()

    def _play(self, turn: Turn) -> Chose:
        for event in turn.events:
            self._bot.observe(event)  # type: ignore[attr-defined]
        if turn.view is None:
            return Chose()
        legal = turn.view.legal
        ask = self._bot.choose(turn.view, self._chance)
        self._chance.new_turn()
        if not isinstance(ask, Ask) or ask not in legal:
            raise IllegalMove(f"it chose {ask!r}, which is not in view.legal")
        return Chose(legal.index(ask))


def main(referee: Parent, player: str) -> None:
    file, name = file_and_class(player)
    random.seed(0)  # for a file that draws numbers as it loads
    try:
        name, maker = load_file(move_beside(user_path(file)), name)
    except InputError as error:
        referee.send(Failed.of(error))
        return
    file, line = start_of(maker)
    referee.send(Ready(name, f"{shown(file)}, line {line}"))
    bot = _Player(maker)
    for message in referee.messages(NewGame | Turn):
        referee.send(bot.take(message))
