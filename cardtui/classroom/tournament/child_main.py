"""The program of the child process that runs an entrant's bot, and the messages that it uses.

The child process is sent only what the bot's own seat can see.
"""

from pathlib import Path

from msgspec import Struct

from cardtui.classroom.processes.child_startup import FailureReply, ParentPipe
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.rng import PerTurnRandom
from cardtui.games.base.levels import Bot
from cardtui.games.unions import Event, Move, View
from cardtui.session.bot_loading.loader import (
    BotError,
    BotFactory,
    bot_notes,
    choose_method_location,
    load_bot_file,
)
from cardtui.session.bot_loading.user_code import (
    change_to_folder_of,
    display_path,
    seed_global_generators,
)


class NewGame(Struct, array_like=True, tag=True):
    """A message that tells the child process to create a new bot for the next game."""

    seed: int  # The seed for the bot's random numbers in this game.


class Turn(Struct, array_like=True, tag=True):
    """A message that gives the bot the events since its last turn, and asks it to choose a move."""

    events: list[Event]
    view: View | None  # The bot's view of the game; None if the game is over and no move is needed.


class BotLoaded(Struct, tag=True):
    """The child process's first reply, sent once the bot's file has run without error."""

    class_name: str
    choose_location: str  # The file and line where the bot's `choose` method is defined.
    notes: tuple[str, ...]


class Choice(Struct, tag=True):
    """A bot process's reply with the bot's move. If no move was asked for, it just means "done"."""

    index: int = 0  # The position of the chosen move in `view.legal`.


Reply = BotLoaded | Choice | FailureReply


class _BotRunner:
    """Answers the tournament's messages by calling the user's bot."""

    _bot: Bot
    _rng: PerTurnRandom

    def __init__(self, bot_factory: BotFactory) -> None:
        self._bot_factory = bot_factory

    def reply_to(self, message: NewGame | Turn) -> Reply:
        """Return the reply to a message, which is a `FailureReply` if the bot raises anything."""
        try:
            if isinstance(message, NewGame):
                return self._start_game(message.seed)
            return self._play_turn(message)
        except BaseException as error:
            return FailureReply.from_error(BotError(0, self._bot_factory, error))

    def _start_game(self, seed: int) -> Choice:
        seed_global_generators(seed)
        self._bot = self._bot_factory()
        self._rng = PerTurnRandom(seed)
        return Choice()

    def _play_turn(self, turn: Turn) -> Choice:
        for event in turn.events:
            self._bot.observe(event)  # type: ignore[attr-defined]
        if turn.view is None:
            return Choice()

        legal = turn.view.legal
        move = self._bot.choose(turn.view, self._rng)
        self._rng.new_turn()
        if not isinstance(move, Move) or move not in legal:
            raise IllegalMove(f"it chose {move!r}, which is not in view.legal")
        return Choice(legal.index(move))


def main(parent: ParentPipe, file: str, class_name: str, skips_test_code: bool) -> None:
    """Load a bot from its file, then answer the parent process's messages."""
    was_named = bool(class_name)
    # A bot's file may use `random` as it loads. A fixed seed makes every load the same.
    seed_global_generators(0)
    try:
        path = change_to_folder_of(Path(file))
        class_name, bot_factory = load_bot_file(path, class_name, skips_test_code)
    except InputError as error:
        parent.send(FailureReply.from_error(error))
        return

    choose_file, choose_line = choose_method_location(bot_factory)
    choose_location = f"{display_path(choose_file)}, line {choose_line}"
    parent.send(BotLoaded(class_name, choose_location, tuple(bot_notes(bot_factory, was_named))))

    runner = _BotRunner(bot_factory)
    for message in parent.messages(NewGame | Turn):
        parent.send(runner.reply_to(message))
