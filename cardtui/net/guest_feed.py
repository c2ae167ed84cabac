"""What one guest's connection is sent: that seat's frames, and nobody else's.

A feed is only a number in the seat's log, so no queue grows behind a slow connection.
"""

from msgspec import structs

from cardtui.core.engine import AnyFrame
from cardtui.core.pictures import pictures
from cardtui.core.sentences import Sentence
from cardtui.games.registry import Gesture
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import (
    Begin,
    Done,
    Frames,
    FromHost,
    Hello,
    Note,
    Play,
    Recalled,
    Refusal,
    Told,
    Welcome,
)
from cardtui.session.encoding import Sealed
from cardtui.session.game_info import Seating
from cardtui.session.lobby.lobby import renaming
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import Dealer
from cardtui.session.steps import Decide, Over

FRAMES_AT_ONCE = 100  # in a message
MOST_RECALLED = 5_000  # frames for a page's log; a long game of books has under 500
PLAYED_FOR = "A computer has played for you."


class Feed:
    _seat: int
    _seating: Seating
    _answered: int

    def __init__(self, guests: GuestList, hello: Hello, address: str) -> None:
        """Take a seat or wait for one; or raise `Refusal`."""
        self._guests, self._table, self._hello = guests, guests.table, hello
        self._is_page = hello.wants_words
        self._roster: Roster | None = None  # the last that was sent
        self._ending: object = None  # what followed the last frames that were sent
        self._dealer: Dealer | None = None
        self._missed: Dealer | None = None  # a game whose end replaces an older one on their screen
        self._cursor = 0
        with self._table.setup.lock:
            self._guest = guest = guests.arrive(hello, address, self)
            self._token, self._joined_during = guest.token, self._table.dealer
            self._outbox: list[FromHost] = [Welcome(guest.token)]
            if hello.code and (words := renaming(hello.name, guest.name)):
                self._outbox.append(Note(words))
            self._find_game()

    def next_message(self) -> FromHost | None:
        """None while there is nothing new. A `Refusal` is raised once there never will be."""
        table = self._table
        with table.setup.lock:
            self._guest = guest = self._guests.holder(self._token, self)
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
            if self._dealer and (frames := self._frames(self._dealer)):
                return frames
            due = table.dealer or self._missed
            if due and due is not self._dealer and guest in due.players:
                return self._begin(due)
            if table.is_closed:
                raise Refusal("closed")
            return None

    def prefer(self, preferences: Preferences) -> None:
        with self._table.setup.changing():
            self._guests.holder(self._token, self).preferences = preferences

    def take(self, answer: Play | Done) -> bool:
        """Pass an answer on, and return True, unless it is late, out of turn or illegal."""
        dealer, answers = self._dealer, answer.answers
        if dealer is None or dealer.record.id != answer.game_id or self._answered == answers:
            return False
        first, frames, prompt, _ = dealer.news(self._seat, answers, most=1)
        if frames or first != answers:
            return False
        match answer, prompt:
            case Play(move=move), Decide(view) if move in dealer.family.legal_moves(view):
                dealer.worker.post(dealer.play, [self._seat], move, answers)
            case Done(), Gesture():
                dealer.worker.post(dealer.confirm, self._seat, answers)
            case _:
                return False
        self._answered = answers
        return True

    def close(self, for_good: bool) -> None:
        self._guests.depart(self, for_good)

    def _news_in(self, roster: Roster) -> list[str]:
        """Who has come and gone, for a page to tell a screen reader."""
        before = self._roster
        if not self._is_page or before is None:
            return []
        return roster.comings_and_goings(before) + roster.news_since(before)

    def _find_game(self) -> None:
        """Go on from where the guest had got to, unless a computer has played for them since."""
        table, guest = self._table, self._guest
        for dealer in filter(None, (table.last_dealer, table.dealer)):
            is_theirs = dealer.record.id == self._hello.game_id and guest in dealer.players
            if is_theirs and not guest.was_played_for:
                self._carry_on(dealer, self._hello.seen)
        if self._hello.game_id and not (self._dealer or table.dealer):
            self._joined_during = self._missed = table.last_dealer

    def _carry_on(self, dealer: Dealer, seen: int) -> None:
        """A guest is ahead of the log only if the host's disk lost moves; they start afresh."""
        seat = dealer.players.index(self._guest)
        if seen <= dealer.log(seat).end:
            self._dealer, self._seat, self._seating = dealer, seat, dealer.seating(seat)
            if self._is_page:  # A page names the computers as the host's screen does.
                self._seating = self._seating.in_character()
            self._cast = self._seating.cast(seat)
            if self._is_page and self._seating.has_pictures:
                plurals = tuple(it.plural for it in pictures().creatures.values())
                self._cast = structs.replace(self._cast, plurals=plurals)
            self._cursor, self._ending, self._answered = seen, None, -1

    def _begin(self, dealer: Dealer) -> Begin:
        """Someone who comes in the middle is shown the last move, or on a page the present."""
        self._carry_on(dealer, 0)
        if dealer is self._joined_during:
            log = dealer.log(self._seat)
            self._cursor = log.end if self._is_page else log.before_last_move
        self._missed = None
        start = max(self._cursor - (MOST_RECALLED if self._is_page else FRAMES_AT_ONCE), 0)
        first, frames, *_ = dealer.news(self._seat, start, most=self._cursor - start)
        past, seating = frames[: max(self._cursor - first, 0)], self._seating
        return Begin(
            game_id=dealer.record.id,
            family=dealer.family.name,
            seating=seating,
            rules=tuple(seating.describe()),
            story=self._told(past[-FRAMES_AT_ONCE:]),
            first=self._cursor,
            earlier=tuple(
                Recalled(frame.event, self._lines(frame)) for frame in past[:-FRAMES_AT_ONCE]
            ),
            has_pictures=self._is_page and seating.has_pictures,
        )

    def _frames(self, dealer: Dealer) -> Frames | None:
        first, frames, prompt, waiting = dealer.news(self._seat, self._cursor, FRAMES_AT_ONCE)
        ending = prompt, waiting
        if not frames and ending == self._ending:
            return None
        self._cursor, self._ending = first + len(frames), ending
        told = self._told(frames)
        if isinstance(prompt, Decide):
            moves = dealer.family.legal_moves(prompt.view)
            return Frames(first, told, prompt, moves, waiting=waiting)
        if isinstance(prompt, Over):
            return Frames(
                first,
                told,
                Sealed.of(prompt),
                tally=dealer.tally,
                verdict=self._cast.verdict(prompt.result),
                waiting=waiting,
                reason=dealer.family.ending(prompt.result),
            )
        return Frames(first, told, prompt, waiting=waiting)

    def _told(self, frames: list[AnyFrame]) -> tuple[Told, ...]:
        if not self._is_page:
            return tuple(Told(frame) for frame in frames)
        spoken = self._seating.game.family.spoken
        return tuple(
            Told(frame, self._lines(frame), spoken(frame.event, self._cast)) for frame in frames
        )

    def _lines(self, frame: AnyFrame) -> tuple[Sentence, ...]:
        return tuple(self._seating.narrate(frame, self._cast))
