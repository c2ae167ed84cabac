"""The game runner, which makes each move of one game and saves the move before anyone sees it."""

from collections.abc import Callable, Sequence
from threading import Condition
from typing import Protocol

from msgspec import structs

from cardtui.core.engine import Result, human_seats
from cardtui.core.errors import IllegalMove, InputError
from cardtui.core.pile import Pile
from cardtui.games.base.game_type import Move
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.record.model import Record, is_stored
from cardtui.games.registry import VARIANTS
from cardtui.session.bot_loading.loader import BotError, BotLoader, is_bot_file
from cardtui.session.game_info import GameInfo, game_info_for
from cardtui.session.lobby.game_config import must_hide_hands
from cardtui.session.lobby.player import Player
from cardtui.session.lobby.roster import Tally
from cardtui.session.runner.frame_log import FrameLog, FrameLogs, LogUpdate
from cardtui.session.runner.match import Match
from cardtui.session.runner.stand_in import stand_in_move
from cardtui.session.runner.turn_gate import TurnGate
from cardtui.session.runner.worker import Worker
from cardtui.session.steps import Decide, GameOver, Prompt, Wait, Waiting


class GameSaver(Protocol):
    """The place where a game runner stores its game, such as a file.

    Threads: `label` is called on the thread that creates the game runner. The runner's worker
    thread calls the other methods.
    """

    def label(self, record: Record) -> Record:
        """Return the record with the id and start time under which the game will be stored."""

    def save(self, record: Record, is_unseen: bool) -> None:
        """Store the record. `is_unseen` is true until the screen has shown all of the last move."""

    def mark_seen(self) -> None:
        """Record that the screen has shown the last saved move, so resuming need not replay it."""

    def release(self) -> None:
        """Unlock the stored game, so that another running copy of cardtui may open it."""


class NullSaver:
    """A `GameSaver` that stores nothing. It has no state, so any thread may call it."""

    def label(self, record: Record) -> Record:
        return record

    def save(self, record: Record, is_unseen: bool) -> None:
        pass

    def mark_seen(self) -> None:
        pass

    def release(self) -> None:
        pass


class DealNotes(Protocol):
    """The place where a game runner notes which cards its players have seen.

    Threads: the thread that creates the game runner and the runner's worker thread both call it.
    """

    def note_opening(self, record: Record) -> None:
        """Note that the players have seen the cards that are shown before the first move."""

    def note_whole_deal(self, record: Record) -> None:
        """Note that the players may have seen any of the game's cards."""

    def was_seen_elsewhere(self, record: Record) -> bool:
        """Return whether a player has seen the game's hidden cards outside it, since the deal."""


class GameRunner:
    """The owner of one game, which holds the match, the seed and the bots, and does the saving.

    Each move goes through three stages. The match applies the move, which produces pending frames.
    The saver stores the new record. Then `_publish` moves the pending frames into each seat's log
    and sets each seat's prompt. Clients see only what has been published.

    Threads (the methods below are grouped by the thread that calls them):

    - The front-end thread creates the runner.
    - Any thread may read what is published, with methods such as `read_log` and `prompt`.
    - Only the worker thread changes the game. Other threads never call a method such as `play`
      directly, but pass the method to `worker.call` or `worker.post`.
    - The bot thread runs bots from users' files, and posts their moves to the worker thread. The
      built-in levels run on the worker thread.

    The runner's lock is held only to publish and to read, never during a move or a save.
    """

    # The game so far, including the deal and the seed. Each change replaces the whole record.
    record: Record
    _match: Match
    _logs: FrameLogs

    def __init__(
        self,
        record: Record,
        players: Sequence[Player],
        bot_loader: BotLoader,
        saver: GameSaver,
        pile_class: type[Pile] = Pile,
        deal_notes: DealNotes | None = None,
    ) -> None:
        """Load a new or resumed game. Clients cannot play until the worker thread runs `start`."""
        variant = VARIANTS[record.game]
        self.game_type = variant.game_type
        self.players = tuple(players)
        self.saver = saver
        self.has_guests = any(player.is_guest for player in players)
        self._pile_class = pile_class
        self._deal_notes = deal_notes
        self._has_noted_whole_deal = False

        # A callback that is run whenever the game is published, is closed or fails.
        self.on_update: Callable[[], None] = lambda: None
        # Whether the host chose or repeated the deal, and so could know the cards.
        self.deal_is_set = False
        # Whether this computer's front end has yet to show all of the last move. If the game is
        # closed before then, the move is shown again when the game is resumed.
        self.has_unseen_move = False
        # The wins in the session before this game.
        self.earlier_tally = Tally()
        # The seat and the first frame's number of each move that a computer has made for a guest.
        self.stand_in_moves: set[tuple[int, int]] = set()

        self.is_closed = False
        # The exception that stopped the game, or None if nothing has failed.
        self.error: BaseException | None = None
        self.worker = Worker(self._stop_with_error)

        self._bot_loader = bot_loader
        self._bot_factories = bot_loader.factories_by_seat(record)
        # The seats of the bots that come from users' files, as opposed to the built-in levels.
        self._user_bot_seats = [
            seat for seat in self._bot_factories if is_bot_file(record.seats[seat].player)
        ]
        # A user's bot may never return, so users' bots run on a thread of their own.
        self._bot_worker = Worker(self._stop_with_error) if self._user_bot_seats else self.worker
        self._is_bot_thread_busy = False

        # Whether the game has been saved at least once. From then on, every change is saved.
        self._is_stored = is_stored(record)
        self._turn_gate = TurnGate(variant, self.players)

        # The lock for everything that clients read: the frame logs, the prompts and `waiting`.
        # Threads in `wait_for` sleep on it, and are woken after each update.
        self._published = Condition()
        # What each human seat should do next, such as decide on a move or wait. The key None stands
        # for the spectators.
        self._prompts: dict[int | None, Prompt] = {}
        self.waiting = Waiting()

        self._load(saver.label(record))
        if self._is_stored and not self.record.result:
            self._mark_assisted_if_seen_elsewhere()
        if deal_notes and not self._is_stored:
            deal_notes.note_opening(self.record)
            if must_hide_hands(self.record):
                # People who share a keyboard can look at any hand before the first move is made.
                self._note_whole_deal()

    # Methods that any thread may call

    @property
    def result(self) -> Result | None:
        """The game's result, or None until the end of the game has been published."""
        prompt = self._prompts.get(None)
        return prompt.result if isinstance(prompt, GameOver) else None

    @property
    def tally(self) -> Tally:
        """The games that each seat has won in the session, including this game if it is over."""
        return self.earlier_tally.with_result(self.result)

    @property
    def is_computers_turn(self) -> bool:
        """Whether the game is ready for a bot or a stand-in to be asked for a move."""
        prompt = self._prompts[None]
        if self.error or self.is_closed or self._is_bot_thread_busy or self.waiting.seats:
            return False
        if not isinstance(prompt, Wait):
            return False
        return prompt.seat in self._bot_factories or self.players[prompt.seat].has_stand_in

    def game_info(self, seat: int | None) -> GameInfo:
        """Return the `GameInfo` for a seat, or for a spectator if `seat` is None.

        In a game with guests, nobody gets hints or undo. Nor is anybody told the shuffle's seed,
        because every card can be worked out from it.
        """
        dropped_card_counts = bytes(self.log(seat).dropped_card_counts)
        game_info = game_info_for(self.record, seat)
        game_info = structs.replace(game_info, dropped_card_counts=dropped_card_counts)

        if self.has_guests:
            deal_name = "a set deal" if self.deal_is_set else "a secret deal"
            return structs.replace(game_info, deal_name=deal_name)
        allows_help = seat is not None and bool(self.game_type.levels)
        return structs.replace(game_info, allows_help=allows_help)

    def prompt(self, seat: int | None) -> Prompt:
        """Return what a seat should do, such as move or wait, once it has seen every event."""
        return self._prompts[seat]

    def log(self, seat: int | None) -> FrameLog:
        """Return the frame log that a seat reads. A seat of None is a spectator."""
        return self._logs.for_seat(seat)

    def read_log(self, seat: int | None, start: int, max_frames: int) -> LogUpdate:
        """Return up to `max_frames` of a seat's frames (game events), from frame number `start`.

        If no later frames remain, the result also says what the seat should do next.
        """
        with self._published:
            return self.log(seat).read(start, max_frames, self._prompts[seat], self.waiting)

    def wait_for(self, predicate: Callable[[], bool]) -> None:
        """Block until `predicate` returns true or the runner is closed.

        The predicate is checked after each update. The worker thread must not call this method.
        """
        with self._published:
            self._published.wait_for(lambda: predicate() or self.is_closed)

    # Public methods that only the worker thread may call

    def start(self) -> None:
        """Let clients see the game and begin to play, after storing the game if necessary."""
        # A game is normally first saved after its first move. Save it now if guests are about to
        # see their hands, or if the deal itself ended the game, so that no move will follow.
        if self.has_guests or (self.record.result and not self._is_stored):
            self._save(force=True)

        if self.record.moves and not self.has_unseen_move:
            # The resumed game's last move has already been shown, so release all its events to
            # clients without making the player answer or draw by hand again.
            self._logs.take_frames(self._match.frames)
        self._publish()

    def play(self, seats: Sequence[int], move: Move, prompted_at: int | None = None) -> None:
        """Make a move for a client that controls `seats`, or raise `IllegalMove`.

        In War an interactive player's move waits until the other players have turned a card too.
        `prompted_at` is the number of game events that the client had shown when it asked the
        player for the move. If there have been more events since, the move is stale and is ignored.
        """
        if self._should_ignore(prompted_at):
            return

        is_waited_for = any(self.players[seat].preferences.is_waited_for for seat in seats)
        if self.game_type.is_simultaneous and is_waited_for:
            for seat in seats:
                self._turn_gate.turned[seat] = move
            self.advance()
        elif any(isinstance(self._prompts[seat], Decide) for seat in seats):
            self._make_move(move)
        else:
            raise IllegalMove("it is not this seat's turn")

    def confirm_manual_step(self, seat: int, prompted_at: int | None) -> None:
        """Let clients see more of a move, now that a seat has answered or drawn by hand."""
        if self._should_ignore(prompted_at):
            return
        if isinstance(self._prompts[seat], ManualStep):
            self._publish(is_manual_step_made=True)

    def advance(self) -> None:
        """Work out again whom the game is waiting for, and go on if it is waiting for nobody.

        Call this whenever a player connects, disconnects, turns a card or changes preferences.
        """
        if self._should_ignore(prompted_at=None):
            return
        if move := self._turn_gate.agreed_move(self._match):
            self._make_move(move)
        else:
            self._publish()

    def stop_waiting(self, skip_move: Move | None, prompted_at: int | None) -> None:
        """Go on, at the host's request, without the player whom the game is waiting for.

        If the player has yet to answer or draw by hand, that counts as done. Otherwise a computer
        makes one move for the guest whose turn it is. War plays one round, or many rounds if a
        `skip_move` is given.
        """
        seat = self._match.to_move
        if self._should_ignore(prompted_at):
            return

        if self._has_pending_frames:
            self._publish(is_manual_step_made=True)
        elif seat is not None and self.game_type.is_simultaneous:
            self._make_move(skip_move or self.game_type.automatic_move(None))
        elif seat is not None and self.players[seat].is_guest:
            self._make_stand_in_move(seat)

    def move_computer(self) -> None:
        """Have a bot or a stand-in make one move, if it is a computer's turn.

        A user's bot chooses on the bot thread, so its move is made after this method returns.
        """
        if not self.is_computers_turn:
            return
        seat = self._match.to_move
        if seat is None:
            return

        is_user_bot = seat in self._user_bot_seats
        if is_user_bot and not self.game_type.automatic_move(self._match.view(seat)):
            self._is_bot_thread_busy = True
            self._bot_worker.post(self._ask_user_bot, seat)
        elif seat in self._bot_factories:
            self._match.move_computer(seat)
            self._save_and_publish_move()
        else:
            self._make_stand_in_move(seat)

    def undo(self, seat: int | None) -> None:
        """Take back a seat's last move and all later moves, and mark the game as assisted.

        Raise `InputError` if the seat has made no move.
        """
        moves = self.record.moves
        own_move_indexes = [index for index, (mover, _) in enumerate(moves) if mover == seat]
        if not own_move_indexes:
            raise InputError("there is nothing to undo yet.")

        earlier_moves = moves[: own_move_indexes[-1]]
        self._load(structs.replace(self.record, moves=earlier_moves, result=None, totals=None))
        self.mark_assisted()
        self.start()

    def mark_assisted(self) -> None:
        """Mark the game as assisted (played with help, such as a hint), unless it is over."""
        if self.record.result:
            return
        self.record = structs.replace(self.record, assisted=True)
        # A game with no moves is not saved. Without the note, a player could open the x-ray, quit,
        # and start the same deal again unmarked.
        self._note_whole_deal()
        self._save(force=False)

    def mark_seen(self, position: int) -> None:
        """Note that the screen has shown the last move, so that resuming need not replay it.

        `position` is the number of game events that the client has shown. Do nothing if any event
        is still to be shown.
        """
        if position == self.log(None).end and not self._has_pending_frames:
            self.has_unseen_move = False
            # In a game with guests, the stored game is not marked as seen until `close`, because
            # until then a guest may still reconnect to see the end of the game.
            if not self.has_guests:
                self.saver.mark_seen()

    def close(self) -> None:
        """Stop the game, release its saver, and wake every thread that is in `wait_for`."""
        if self.is_closed:
            return
        self.is_closed = True
        if self.has_guests and self.result and not self.has_unseen_move:
            self.saver.mark_seen()
        self.saver.release()
        self._notify_readers()

    # Private methods that run on the worker thread

    def _load(self, record: Record) -> None:
        """Rebuild the game, and each seat's log of events, by replaying a record.

        The last move's events are held back from the logs, as that move may need to be shown again.
        The other events go into the logs one move at a time, so that the logs can drop old ones: a
        long game's events would not all fit in memory. The constructor also calls this method.
        """
        self._logs = FrameLogs(self.game_type, human_seats(record.seats))
        deal_only = structs.replace(record, moves=())
        self._match = Match(
            deal_only, self._bot_factories, viewers=self._logs.viewers, pile_class=self._pile_class
        )

        # Each pass adds the previous move's events to the logs, so that the events of the record's
        # last move are still held back from clients when the loop ends.
        earlier_frame_count = len(self._match.frames[None])
        for _ in self._match.replay_moves(record):
            self._logs.take_frames(self._match.frames, earlier_frame_count)
            earlier_frame_count = len(self._match.frames[None])
            self._logs.begin_move()
        self.record = self._match.record()

    @property
    def _has_pending_frames(self) -> bool:
        """Whether part of the last move is held back until a player answers or draws by hand."""
        return bool(self._match.frames[None])

    def _should_ignore(self, prompted_at: int | None) -> bool:
        """Return whether a client's request should be ignored: it is stale, or the game stopped.

        `prompted_at` is the number of game events that the client had shown when it asked the
        player to act. The request is stale if the number of events has since changed. If
        `prompted_at` is None, the request is never stale.
        """
        is_outdated = prompted_at is not None and prompted_at != self.log(None).end
        return is_outdated or self.is_closed or bool(self.error)

    def _make_move(self, move: object) -> None:
        """Apply a move for the seat whose turn it is, and then save and publish the move."""
        self._match.apply(self._match.to_move or 0, move)
        self._save_and_publish_move()

    def _make_stand_in_move(self, seat: int) -> None:
        """Have a computer make one move for a guest, and mark the game as played with help."""
        self.record = structs.replace(self.record, assisted=True)
        self.players[seat].was_played_for = True
        self.stand_in_moves.add((seat, self.log(seat).end))
        frames = self.log(seat).frames
        view = self._match.view(seat)
        self._make_move(stand_in_move(self.game_type, frames, view, self.record.seed))

    def _make_user_bot_move(self, seat: int, move: object) -> None:
        """Make the move that a user's bot chose on the bot thread, unless the game is closed."""
        self._is_bot_thread_busy = False
        if not self.is_closed:
            self._match.apply_bot_move(seat, move)
            self._save_and_publish_move()

    def _save_and_publish_move(self) -> None:
        """Save the move that the match has just applied, and only then let clients see the move."""
        self.record = structs.replace(self._match.record(), assisted=self.record.assisted)
        if self.record.result:
            # The same deal may have been opened in another window while this game was going on.
            self._mark_assisted_if_seen_elsewhere()
        self.has_unseen_move = True
        # If the move ended the game, the bot thread has one more job: showing the final events to
        # the bots from users' files.
        self._is_bot_thread_busy = bool(self.record.result and self._user_bot_seats)

        self._save(force=True)
        self._turn_gate.turned.clear()
        self._publish(is_new_move=True)

        if self._is_bot_thread_busy:
            self._bot_worker.post(self._notify_bots_of_end)

    def _publish_game_over(self) -> None:
        """Tell clients that the game is over, now that users' bots have seen its final events."""
        self._is_bot_thread_busy = False
        self._publish()

    def _save(self, force: bool) -> None:
        """Save the record if the game has been stored before, or if `force` is true.

        This keeps a game in which nobody has moved from being stored, as it is seldom worth
        keeping.
        """
        if force:
            self._is_stored = True
        if self._is_stored and not self.is_closed:
            self._note_whole_deal()
            self.saver.save(self.record, self.has_unseen_move)

    def _note_whole_deal(self) -> None:
        """Note, once, that the players may know any card, so that later games can be marked."""
        if self._deal_notes and not self._has_noted_whole_deal:
            self._has_noted_whole_deal = True
            self._deal_notes.note_whole_deal(self.record)

    def _mark_assisted_if_seen_elsewhere(self) -> None:
        """Mark the game as assisted if a player has seen its cards in another game or a replay.

        A stacked deal is left alone, because its cards are no secret. The constructor also calls
        this method.
        """
        if self._deal_notes is None or self.record.stacked:
            return
        if self._deal_notes.was_seen_elsewhere(self.record):
            self.record = structs.replace(self.record, assisted=True)

    def _publish(self, is_new_move: bool = False, is_manual_step_made: bool = False) -> None:
        """Let clients see the game's new events, and set what each seat should do next.

        If a player must answer or draw by hand before an event, that event and all later ones are
        held back.
        """
        with self._published:
            pending_frames = self._match.frames
            if is_new_move:
                self._logs.begin_move()
            if is_manual_step_made:
                # The player has now answered or drawn by hand, so release the event that was
                # waiting for that. It is the first of the events held back.
                self._logs.take_frames(pending_frames, count=1)

            pending_step = self._turn_gate.first_manual_step(pending_frames)
            if pending_step:
                self._logs.take_frames(pending_frames, count=pending_step.frames_before)
            else:
                self._logs.take_frames(pending_frames)

            self._prompts, self.waiting = self._turn_gate.prompts(
                self._match, pending_step, self._end_prompt()
            )
        self._notify_readers()

        # With guests, a computer moves as soon as it can. Without guests, the local client triggers
        # the move once it has shown the earlier frames.
        if self.has_guests and self.is_computers_turn:
            self.worker.post(self.move_computer)

    def _end_prompt(self) -> GameOver | Wait | None:
        """Return the step to give every client once the game has ended, or None before then.

        The step is `GameOver`, but it is `Wait` while users' bots are still observing the final
        events, because a bot may yet raise an error.
        """
        result = self.record.result
        if result is None:
            return None
        if self._is_bot_thread_busy:
            return Wait(self._user_bot_seats[0])
        return GameOver(self.record, result)

    # Private methods that run on the bot thread

    def _ask_user_bot(self, seat: int) -> None:
        """Let a user's bot choose a move, and post the move to the worker thread."""
        move = self._match.ask_bot(seat, self._match.view(seat))
        self.worker.post(self._make_user_bot_move, seat, move)

    def _notify_bots_of_end(self) -> None:
        """Show users' bots the final events, then have the worker thread announce `GameOver`."""
        self._match.notify_bots_of_end()
        self.worker.post(self._publish_game_over)

    # Private methods that run on both the worker thread and the bot thread

    def _stop_with_error(self, error: BaseException) -> None:
        """Stop the game for every client because a job raised. Only the first error is kept."""
        if isinstance(error, BotError):
            # The message for a bot's error gives a command that reopens the game, so the game must
            # be saved even if nobody has moved yet.
            error = self._bot_loader.game_stopped_error(error, self.record)
            self.worker.post(self._save, True)
        self.error = self.error or error
        self._notify_readers()

    def _notify_readers(self) -> None:
        """Call `on_update`, and wake every thread that is blocked in `wait_for`."""
        self.on_update()
        with self._published:
            self._published.notify_all()
