"""The program that an entrant's bot runs in. It is told its own seat's game, and no more."""

import random

from msgspec import Struct

from cardtui.classroom.processes.child_startup import FailureReply, ParentPipe
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.rng import PerTurnRandom
from cardtui.core.text_files import expand_user_path
from cardtui.games.gofish.model import Ask, Bot, Event, View
from cardtui.session.bot_loading.loader import (
    BotError,
    BotFactory,
    choose_location,
    load_bot_file,
    split_file_and_class,
)
from cardtui.session.bot_loading.user_code import change_to_folder_of, display_path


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


Reply = Ready | Chose | FailureReply


class _Player:
    _bot: Bot
    _chance: PerTurnRandom

    def __init__(self, maker: BotFactory) -> None:
        self._maker = maker

    def take(self, message: NewGame | Turn) -> Reply:
        try:
            return self._begin(message) if isinstance(message, NewGame) else self._play(message)
        except BaseException as error:
            return FailureReply.of(BotError(0, self._maker, error))

    def _begin(self, game: NewGame) -> Chose:
        random.seed(game.luck)  # for a bot that uses the module instead of its `rng`
        self._bot, self._chance = self._maker(), PerTurnRandom(game.luck)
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


def main(referee: ParentPipe, player: str) -> None:
    file, name = split_file_and_class(player)
    random.seed(0)  # for a file that draws numbers as it loads
    try:
        name, maker = load_bot_file(change_to_folder_of(expand_user_path(file)), name)
    except InputError as error:
        referee.send(FailureReply.of(error))
        return
    file, line = choose_location(maker)
    referee.send(Ready(name, f"{display_path(file)}, line {line}"))
    bot = _Player(maker)
    for message in referee.messages(NewGame | Turn):
        referee.send(bot.take(message))
