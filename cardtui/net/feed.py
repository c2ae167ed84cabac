"""What one guest's connection is sent: that seat's frames, and nobody else's.

A feed is only a number in the seat's log, so no queue grows behind a slow connection.
"""

from cardtui.core.contract import AnyFrame
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import Begin, Frames, FromHost, Hello, Play, Refusal, Told, Welcome
from cardtui.table.chair import Decide, Over, Prompt
from cardtui.table.dealer import Dealer
from cardtui.table.roster import Roster
from cardtui.table.seating import Seating
from cardtui.table.wire import Sealed

FRAMES_AT_ONCE = 100  # in a message


class Feed:
    _seat: int
    _seating: Seating
    _answered: int

    def __init__(self, guests: GuestList, hello: Hello, address: str) -> None:
        """Take a seat, or raise `Refusal`."""
        self._guests, self._table, self._hello = guests, guests.table, hello
        self._roster: Roster | None = None
        self._dealer: Dealer | None = None
        self._prompt: Prompt | None = None  # the last that was sent
        self._cursor = 0
        with self._table.setup.lock:
            self._guest = guests.arrive(hello, address, self)
            self._joined_during = self._table.dealer
            for dealer in filter(None, (self._table.last_dealer, self._table.dealer)):
                if dealer.record.id == hello.game_id and self._guest in dealer.players:
                    self._carry_on(dealer, hello.seen)

    def next_message(self) -> FromHost | None:
        """None while there is nothing new. A `Refusal` is raised once there never will be."""
        table = self._table
        with table.setup.lock:
            self._guests.check(self._guest, self)
            if self._roster is None:
                self._roster = Roster()
                return Welcome(self._guest.token)
            if (roster := table.roster_for(self._guest)) != self._roster:
                self._roster = roster
                return roster
            if self._dealer and (frames := self._frames(self._dealer)):
                return frames
            if table.dealer and table.dealer is not self._dealer:
                return self._begin(table.dealer)
            if table.is_closed:
                raise Refusal("closed")
            return None

    def take(self, play: Play) -> bool:
        """Pass a move on, and return True, unless it is late, out of turn or illegal."""
        dealer = self._dealer
        if dealer is None or dealer.record.id != play.game_id or self._answered == play.answers:
            return False
        first, frames, prompt = dealer.news(self._seat, play.answers, most=1)
        if frames or first != play.answers or not isinstance(prompt, Decide):
            return False
        if is_legal := play.move in dealer.family.legal_moves(prompt.view):
            self._answered = play.answers
            dealer.worker.post(dealer.play, self._seat, play.move, play.answers)
        return is_legal

    def close(self, for_good: bool) -> None:
        self._guests.depart(self._guest, self, for_good)

    def _carry_on(self, dealer: Dealer, seen: int) -> None:
        """A guest is ahead of the log only if the host's disk lost moves; they start afresh."""
        seat = dealer.players.index(self._guest)
        if seen <= dealer.log(seat).end:
            self._dealer, self._seat, self._seating = dealer, seat, dealer.seating(seat)
            self._cursor, self._prompt, self._answered = seen, None, -1

    def _begin(self, dealer: Dealer) -> Begin:
        """Someone who comes in the middle is shown only the last move."""
        self._carry_on(dealer, 0)
        if dealer is self._joined_during:
            self._cursor = dealer.log(self._seat).before_last_move
        start = max(self._cursor - FRAMES_AT_ONCE, 0)
        first, frames, _ = dealer.news(self._seat, start, most=self._cursor - start)
        story = self._told(frames[: max(self._cursor - first, 0)])
        rules = tuple(self._seating.describe())
        game_id, family = dealer.record.id, dealer.family.name
        return Begin(game_id, family, self._seating, rules, story, self._cursor)

    def _frames(self, dealer: Dealer) -> Frames | None:
        first, frames, prompt = dealer.news(self._seat, self._cursor, FRAMES_AT_ONCE)
        if not frames and prompt == self._prompt:
            return None
        self._cursor, self._prompt = first + len(frames), prompt
        told = self._told(frames)
        if isinstance(prompt, Decide):
            return Frames(first, told, prompt, dealer.family.legal_moves(prompt.view))
        if isinstance(prompt, Over):
            verdict = self._seating.cast(self._seat).verdict(prompt.result)
            return Frames(first, told, Sealed.of(prompt), (), dealer.tally, verdict)
        return Frames(first, told, prompt)

    def _told(self, frames: list[AnyFrame]) -> tuple[Told, ...]:
        if not self._hello.wants_words:
            return tuple(map(Told, frames))
        seating, cast = self._seating, self._seating.cast(self._seat)
        spoken = seating.game.family.spoken
        return tuple(
            Told(frame, tuple(seating.narrate(frame, cast)), spoken(frame.event, cast))
            for frame in frames
        )
