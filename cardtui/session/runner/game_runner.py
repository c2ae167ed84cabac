"""The dealer: it owns the match, the seed and the bots, and saves each move before it is shown."""

from collections.abc import Callable, Sequence
from threading import Condition
from typing import Protocol

from msgspec import structs

from cardtui.core.engine import Result, human_seats
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.pile import Pile
from cardtui.games.record.model import Record, is_stored
from cardtui.games.registry import VARIANTS, ManualStep, Move
from cardtui.session.bot_loading.loader import BotError, BotLoader, is_bot_file
from cardtui.session.game_info import GameInfo, game_info_for
from cardtui.session.lobby.game_config import DAILY_ID
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import Tally
from cardtui.session.runner.frame_log import FrameLog, FrameLogs, LogUpdate
from cardtui.session.runner.match import Match
from cardtui.session.runner.stand_in import stand_in_move
from cardtui.session.runner.turn_gate import TurnGate
from cardtui.session.runner.worker import Worker
from cardtui.session.steps import Decide, GameOver, Prompt, Wait, Waiting


class GameSaver(Protocol):
    """Where a game is kept. A move `is_unseen` until it has been shown to its end."""

    def label(self, record: Record) -> Record: ...

    def save(self, record: Record, is_unseen: bool) -> None: ...

    def mark_seen(self) -> None: ...

    def release(self) -> None: ...


class NullSaver:
    """The file of a game that is kept nowhere."""

    def label(self, record: Record) -> Record:
        return record

    def save(self, *given: object) -> None:
        pass

    mark_seen = release = save


class GameRunner:
    """One game. Its `worker` makes every change, and any thread may read what is published."""

    record: Record
    _match: Match
    _logs: FrameLogs

    def __init__(
        self,
        record: Record,
        players: Sequence[Player],
        bots: BotLoader,
        saver: GameSaver,
        pile: type[Pile] = Pile,
    ) -> None:
        self.game_type, self.players, self.saver = (
            VARIANTS[record.game].game_type,
            tuple(players),
            saver,
        )
        self.has_guests = any(player.is_guest for player in players)
        self.on_update: Callable[[], None] = lambda: None
        self.deal_is_set = self.has_unseen_move = self.is_closed = False
        self.earlier_tally = Tally()
        self.error: BaseException | None = None
        self.worker = Worker(self._fail)
        self._bots, self._makers, self._pile = bots, bots.factories_by_seat(record), pile
        # People's bots may take for ever, so they think on a thread of their own.
        self._bot_seats = [seat for seat in self._makers if is_bot_file(record.seats[seat].player)]
        self._thinker = Worker(self._fail) if self._bot_seats else self.worker
        self._is_thinking, self._is_stored = False, is_stored(record)
        self.waiting, self._turns = Waiting(), TurnGate(VARIANTS[record.game], self.players)
        self._news = Condition()
        self._prompts: dict[int | None, Prompt] = {}
        self._load(saver.label(record))

    # From any thread

    @property
    def result(self) -> Result | None:
        prompt = self._prompts.get(None)
        return prompt.result if isinstance(prompt, GameOver) else None

    @property
    def tally(self) -> Tally:
        return self.earlier_tally.with_result(self.result)

    @property
    def is_computers_turn(self) -> bool:
        prompt = self._prompts[None]
        is_busy = self.error or self.is_closed or self._is_thinking or self.waiting.seats
        if is_busy or not isinstance(prompt, Wait):
            return False
        return prompt.seat in self._makers or self.players[prompt.seat].has_stand_in

    def game_info(self, seat: int | None) -> GameInfo:
        """With guests nobody gets help, or the deal's number, from which all cards follow."""
        leads = bytes(self.log(seat).dropped_card_counts)
        game_info = structs.replace(game_info_for(self.record, seat), earlier_leads=leads)
        if self.has_guests:
            name = "a set deal" if self.deal_is_set else "a secret deal"
            return structs.replace(game_info, deal_name=name)
        return structs.replace(
            game_info, allows_help=seat is not None and bool(self.game_type.coach)
        )

    def prompt(self, seat: int | None) -> Prompt:
        """What comes next for a seat that has been shown all of its frames."""
        return self._prompts[seat]

    def log(self, seat: int | None) -> FrameLog:
        return self._logs.for_seat(seat)

    def read_log(self, seat: int | None, number: int, most: int) -> LogUpdate:
        with self._news:
            return self.log(seat).read(number, most, self._prompts[seat], self.waiting)

    def wait_for(self, happened: Callable[[], bool]) -> None:
        with self._news:
            self._news.wait_for(lambda: happened() or self.is_closed)

    # On the worker

    def start(self) -> None:
        """Guests are about to see their hands, so their game is stored before any move."""
        if self.has_guests or (self.record.result and not self._is_stored):
            self._save(even_unplayed=True)
        if self.record.moves and not self.has_unseen_move:
            self._logs.take_frames(
                self._match.frames
            )  # Its gestures were made when it was first shown.
        self._publish()

    def play(self, seats: Sequence[int], move: Move, answers: int | None = None) -> None:
        """`answers` is how many frames the seats had when they were asked."""
        if self._is_late(answers):
            return
        waits = any(self.players[seat].preferences.is_waited_for for seat in seats)
        if self.game_type.is_simultaneous and waits:
            self._turns.turned |= dict.fromkeys(seats, move)
            self.advance()
        elif any(isinstance(self._prompts[seat], Decide) for seat in seats):
            self._make(move)
        else:
            raise IllegalMove("it is not this seat's turn")

    def confirm_manual_step(self, seat: int, answers: int | None) -> None:
        if not self._is_late(answers) and isinstance(self._prompts[seat], ManualStep):
            self._publish(is_confirmed=True)

    def advance(self) -> None:
        """Go as far as nobody is waited for. That changes as people come, go and choose."""
        if self._is_late(None):
            return
        if self._turns.turned and (move := self._turns.agreed(self._match)):
            self._make(move)
        else:
            self._publish()

    def stop_waiting(self, skip: Move | None, answers: int | None) -> None:
        """The host will not wait for whatever is next."""
        seat = self._match.to_move
        if self._is_late(answers):
            return
        if self._match.frames[None]:
            self._publish(is_confirmed=True)
        elif seat is not None and self.game_type.is_simultaneous:
            self._make(skip or self.game_type.automatic_move(None))
        elif seat is not None and self.players[seat].is_guest:
            self._stand_in(seat)

    def move_computer(self) -> None:
        if not self.is_computers_turn or (seat := self._match.to_move) is None:
            return
        if seat in self._bot_seats and not self.game_type.automatic_move(self._match.view(seat)):
            self._is_thinking = True
            self._thinker.post(self._think, seat)
        elif seat in self._makers:
            self._match.move_computer(seat)
            self._after_move()
        else:
            self._stand_in(seat)

    def undo(self, seat: int | None) -> None:
        moves = self.record.moves
        own = [index for index, (mover, _) in enumerate(moves) if mover == seat]
        if not own:
            raise InputError("there is nothing to undo yet.")
        self._load(structs.replace(self.record, moves=moves[: own[-1]], result=None, totals=None))
        self.mark_assisted()
        self.start()

    def mark_assisted(self) -> None:
        if not self.record.result:
            self.record = structs.replace(self.record, assisted=True)
            # If a daily deal were not stored, it would be dealt again unmarked.
            self._save(even_unplayed=bool(DAILY_ID.fullmatch(self.record.id)))

    def mark_seen(self, position: int) -> None:
        if position == self.log(None).end and not self._match.frames[None]:
            self.has_unseen_move = False
            if not self.has_guests:  # A guest may yet come back for the end: see `close`.
                self.saver.mark_seen()

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            if self.has_guests and self.result and not self.has_unseen_move:
                self.saver.mark_seen()
            self.saver.release()
            self._announce()

    def _load(self, record: Record) -> None:
        """Deal, and make the recorded moves one at a time: a long game's frames would not fit."""
        self._logs = FrameLogs(self.game_type, human_seats(record.seats))
        dealt = structs.replace(record, moves=())
        self._match = Match(dealt, self._makers, self._logs.viewers, pile=self._pile)
        earlier = len(self._match.frames[None])
        for _ in self._match.replay_moves(record):
            self._logs.take_frames(self._match.frames, earlier)
            earlier = len(self._match.frames[None])
            self._logs.begin_move()
        self.record = self._match.record()

    def _is_late(self, answers: int | None) -> bool:
        return answers not in (None, self.log(None).end) or self.is_closed or bool(self.error)

    def _make(self, move: object) -> None:
        self._match.apply(self._match.to_move or 0, move)
        self._after_move()

    def _stand_in(self, seat: int) -> None:
        self.record = structs.replace(self.record, assisted=True)
        self.players[seat].was_played_for = True
        frames, view = self.log(seat).frames, self._match.view(seat)
        self._make(stand_in_move(self.game_type, frames, view, self.record.seed))

    def _take_choice(self, seat: int, move: object) -> None:
        self._is_thinking = False
        if not self.is_closed:
            self._match.apply_bot_move(seat, move)
            self._after_move()

    def _after_move(self) -> None:
        self.record = structs.replace(self._match.record(), assisted=self.record.assisted)
        self.has_unseen_move = True
        self._is_thinking = bool(self.record.result and self._bot_seats)
        self._save(even_unplayed=True)
        self._turns.turned.clear()
        self._publish(is_new_move=True)
        if self._is_thinking:
            self._thinker.post(self._debrief)

    def _finish(self) -> None:
        self._is_thinking = False
        self._publish()

    def _save(self, even_unplayed: bool) -> None:
        """A game that nobody has moved in is seldom worth keeping."""
        self._is_stored = self._is_stored or even_unplayed
        if self._is_stored and not self.is_closed:
            self.saver.save(self.record, self.has_unseen_move)

    def _publish(self, is_new_move: bool = False, is_confirmed: bool = False) -> None:
        """Let frames out to the logs, as far as the next gesture, and say what follows them."""
        with self._news:
            if is_new_move:
                self._logs.begin_move()
            self._logs.take_frames(self._match.frames, int(is_confirmed))
            hold = self._turns.hold(self._match.frames)
            self._logs.take_frames(self._match.frames, hold.after if hold else None)
            self._prompts, self.waiting = self._turns.prompts(self._match, hold, self._ending())
        self._announce()
        if self.has_guests and self.is_computers_turn:  # Otherwise the chair asks when ready.
            self.worker.post(self.move_computer)

    def _ending(self) -> GameOver | Wait | None:
        """People's bots hear how the game ended first, as they may yet fail."""
        if (result := self.record.result) is None:
            return None
        return Wait(self._bot_seats[0]) if self._is_thinking else GameOver(self.record, result)

    def _announce(self) -> None:
        self.on_update()
        with self._news:
            self._news.notify_all()

    # On the thinker

    def _think(self, seat: int) -> None:
        move = self._match.ask_bot(seat, self._match.view(seat))
        self.worker.post(self._take_choice, seat, move)

    def _debrief(self) -> None:
        self._match.notify_bots_of_end()
        self.worker.post(self._finish)

    # On either

    def _fail(self, error: BaseException) -> None:
        """Stop the game for everyone."""
        if isinstance(error, BotError):  # Its report names a command that needs the record.
            error = self._bots.game_stopped_error(error, self.record)
            self.worker.post(self._save, True)
        self.error = self.error or error
        self._announce()
