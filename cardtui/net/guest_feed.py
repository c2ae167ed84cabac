"""What one guest's connection is sent: that seat's frames, and nobody else's.

A feed is only a number in the seat's log, so no queue grows behind a slow connection.
"""

from msgspec import structs

from cardtui.core.engine import AnyFrame
from cardtui.core.pictures import load_pictures
from cardtui.core.sentences import Sentence
from cardtui.games.registry import ManualStep
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import (
    Begin,
    Done,
    Frames,
    Hello,
    HostMessage,
    NarratedFrame,
    Note,
    PastEvent,
    Play,
    RefusalError,
    Welcome,
)
from cardtui.session.encoding import GameOverMessage
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.lobby import explain_name_change
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import GameRunner
from cardtui.session.steps import Decide, GameOver

FRAMES_AT_ONCE = 100  # in a message
MOST_RECALLED = 5_000  # frames for a page's log; a long game of books has under 500
PLAYED_FOR = "A computer has played for you."


class GuestFeed:
    _seat: int
    _game_info: GameInfo
    _answered: int

    def __init__(self, guests: GuestList, hello: Hello, address: str) -> None:
        """Take a seat or wait for one; or raise `RefusalError`."""
        self._guests, self._table, self._hello = guests, guests.session, hello
        self._is_page = hello.wants_words
        self._roster: Roster | None = None  # the last that was sent
        self._ending: object = None  # what followed the last frames that were sent
        self._runner: GameRunner | None = None
        self._missed: GameRunner | None = (
            None  # a game whose end replaces an older one on their screen
        )
        self._cursor = 0
        with self._table.lobby.lock:
            self._guest = guest = guests.connect(hello, address, self)
            self._token, self._joined_during = guest.token, self._table.runner
            self._outbox: list[HostMessage] = [Welcome(guest.token)]
            if hello.code and (words := explain_name_change(hello.name, guest.name)):
                self._outbox.append(Note(words))
            self._find_game()

    def next_message(self) -> HostMessage | None:
        """None while there is nothing new. A `RefusalError` is raised once there never will be."""
        table = self._table
        with table.lobby.lock:
            self._guest = guest = self._guests.guest_for_connection(self._token, self)
            if self._outbox:
                return self._outbox.pop(0)
            roster = table.roster_for(guest)
            if roster != self._roster:
                self._outbox += [Note(words, is_news=True) for words in self._news_in(roster)]
                self._roster = roster
                return roster
            if guest.was_played_for:
                guest.was_played_for = False
                return Note(PLAYED_FOR)
            if self._runner and (frames := self._frames(self._runner)):
                return frames
            due = table.runner or self._missed
            if due and due is not self._runner and guest in due.players:
                return self._begin(due)
            if table.is_closed:
                raise RefusalError("closed")
            return None

    def set_preferences(self, preferences: Preferences) -> None:
        with self._table.lobby.changing():
            self._guests.guest_for_connection(self._token, self).preferences = preferences

    def submit_answer(self, answer: Play | Done) -> bool:
        """Pass an answer on, and return True, unless it is late, out of turn or illegal."""
        runner, answers = self._runner, answer.answers
        if runner is None or runner.record.id != answer.game_id or self._answered == answers:
            return False
        first, frames, prompt, _ = runner.read_log(self._seat, answers, most=1)
        if frames or first != answers:
            return False
        match answer, prompt:
            case Play(move=move), Decide(view) if move in runner.game_type.legal_moves(view):
                runner.worker.post(runner.play, [self._seat], move, answers)
            case Done(), ManualStep():
                runner.worker.post(runner.confirm_manual_step, self._seat, answers)
            case _:
                return False
        self._answered = answers
        return True

    def close(self, for_good: bool) -> None:
        self._guests.disconnect(self, for_good)

    def _news_in(self, roster: Roster) -> list[str]:
        """Who has come and gone, for a page to tell a screen reader."""
        before = self._roster
        if not self._is_page or before is None:
            return []
        return roster.describe_arrivals_and_departures(before) + roster.describe_changes_since(
            before
        )

    def _find_game(self) -> None:
        """Go on from where the guest had got to, unless a computer has played for them since."""
        table, guest = self._table, self._guest
        for runner in filter(None, (table.last_runner, table.runner)):
            is_theirs = runner.record.id == self._hello.game_id and guest in runner.players
            if is_theirs and not guest.was_played_for:
                self._carry_on(runner, self._hello.seen)
        if self._hello.game_id and not (self._runner or table.runner):
            self._joined_during = self._missed = table.last_runner

    def _carry_on(self, runner: GameRunner, seen: int) -> None:
        """A guest is ahead of the log only if the host's disk lost moves; they start afresh."""
        seat = runner.players.index(self._guest)
        if seen <= runner.log(seat).end:
            self._runner, self._seat, self._game_info = runner, seat, runner.game_info(seat)
            if self._is_page:  # A page names the computers as the host's screen does.
                self._game_info = self._game_info.with_character_names()
            self._player_names = self._game_info.player_names(seat)
            if self._is_page and self._game_info.has_pictures:
                plurals = tuple(it.plural for it in load_pictures().creatures.values())
                self._player_names = structs.replace(self._player_names, plurals=plurals)
            self._cursor, self._ending, self._answered = seen, None, -1

    def _begin(self, runner: GameRunner) -> Begin:
        """Someone who comes in the middle is shown the last move, or on a page the present."""
        self._carry_on(runner, 0)
        if runner is self._joined_during:
            log = runner.log(self._seat)
            self._cursor = log.end if self._is_page else log.last_move_start
        self._missed = None
        start = max(self._cursor - (MOST_RECALLED if self._is_page else FRAMES_AT_ONCE), 0)
        first, frames, *_ = runner.read_log(self._seat, start, most=self._cursor - start)
        past, game_info = frames[: max(self._cursor - first, 0)], self._game_info
        return Begin(
            game_id=runner.record.id,
            game_type=runner.game_type.name,
            game_info=game_info,
            rules=tuple(game_info.describe_rules()),
            story=self._told(past[-FRAMES_AT_ONCE:]),
            first=self._cursor,
            earlier=tuple(
                PastEvent(frame.event, self._lines(frame)) for frame in past[:-FRAMES_AT_ONCE]
            ),
            has_pictures=self._is_page and game_info.has_pictures,
        )

    def _frames(self, runner: GameRunner) -> Frames | None:
        first, frames, prompt, waiting = runner.read_log(self._seat, self._cursor, FRAMES_AT_ONCE)
        ending = prompt, waiting
        if not frames and ending == self._ending:
            return None
        self._cursor, self._ending = first + len(frames), ending
        told = self._told(frames)
        if isinstance(prompt, Decide):
            moves = runner.game_type.legal_moves(prompt.view)
            return Frames(first, told, prompt, moves, waiting=waiting)
        if isinstance(prompt, GameOver):
            return Frames(
                first,
                told,
                GameOverMessage.from_step(prompt),
                tally=runner.tally,
                verdict=self._player_names.describe_winner(prompt.result),
                waiting=waiting,
                reason=runner.game_type.describe_ending(prompt.result),
            )
        return Frames(first, told, prompt, waiting=waiting)

    def _told(self, frames: list[AnyFrame]) -> tuple[NarratedFrame, ...]:
        if not self._is_page:
            return tuple(NarratedFrame(frame) for frame in frames)
        spoken = self._game_info.variant.game_type.spoken_line
        return tuple(
            NarratedFrame(frame, self._lines(frame), spoken(frame.event, self._player_names))
            for frame in frames
        )

    def _lines(self, frame: AnyFrame) -> tuple[Sentence, ...]:
        return tuple(self._game_info.narrate(frame, self._player_names))
