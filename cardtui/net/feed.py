"""What one guest's connection is sent: that seat's frames, and nobody else's.

A feed is only a number in the seat's log, so no queue grows behind a slow connection.
"""

from cardtui.core.contract import AnyFrame
from cardtui.net.protocol import Begin, Frames, FromHost, Hello, Play, Refusal, Told, Welcome
from cardtui.net.room import Room, Sitting
from cardtui.table.chair import Decide, Over, Prompt
from cardtui.table.roster import Roster
from cardtui.table.seating import Seating
from cardtui.table.wire import Sealed

FRAMES_AT_ONCE = 100  # in a message


class Feed:
    _seat: int
    _seating: Seating
    _answered: int

    def __init__(self, room: Room, hello: Hello, address: str) -> None:
        """Take a seat in the room, or raise `Refusal`."""
        self._room, self._wants_words = room, hello.wants_words
        self._roster: Roster | None = None
        self._sitting: Sitting | None = None
        self._prompt: Prompt | None = None  # the last that was sent
        self._cursor = 0
        with room.lock:
            self._guest = room.guests.arrive(hello, address, self, bool(room.sitting))
            self._joined_during = room.sitting
            for sitting in filter(None, (room.last_sitting, room.sitting)):
                if sitting.dealer.id == hello.game_id and self._guest in sitting.players:
                    self._carry_on(sitting, hello.seen)

    def next_message(self) -> FromHost | None:
        """None while there is nothing new. A `Refusal` is raised once there never will be."""
        room = self._room
        with room.lock:
            room.guests.check(self._guest, self)
            if self._roster is None:
                self._roster = Roster()
                return Welcome(self._guest.token)
            if (roster := room.roster(self._guest)) != self._roster:
                self._roster = roster
                return roster
            if self._sitting and (frames := self._frames(self._sitting)):
                return frames
            if room.sitting and room.sitting is not self._sitting:
                return self._begin(room.sitting)
            if room.is_closed:
                raise Refusal("closed")
            return None

    def take(self, play: Play) -> bool:
        """Whether this was a move that the game was waiting for."""
        sitting = self._sitting
        if sitting is None or sitting.dealer.id != play.game_id or self._answered == play.answers:
            return False
        if is_taken := sitting.dealer.offer(self._seat, play.move, play.answers):
            self._answered = play.answers
        return is_taken

    def close(self, for_good: bool) -> None:
        self._room.guests.depart(self._guest, self, for_good and not self._room.sitting)

    def _carry_on(self, sitting: Sitting, seen: int) -> None:
        """A guest is ahead of the log only if the host's disk lost moves; they start afresh."""
        seat = sitting.players.index(self._guest)
        if seen <= sitting.dealer.log(seat).end:
            self._sitting, self._seat, self._seating = sitting, seat, sitting.dealer.seating(seat)
            self._cursor, self._prompt, self._answered = seen, None, -1

    def _begin(self, sitting: Sitting) -> Begin:
        """Someone who comes in the middle is shown only the last move."""
        dealer = sitting.dealer
        self._carry_on(sitting, 0)
        if sitting is self._joined_during:
            self._cursor = dealer.log(self._seat).before_last_move
        start = max(self._cursor - FRAMES_AT_ONCE, 0)
        first, frames, _ = dealer.news(self._seat, start, most=self._cursor - start)
        story = self._told(frames[: max(self._cursor - first, 0)])
        rules = tuple(self._seating.describe())
        return Begin(dealer.id, dealer.family.name, self._seating, rules, story, self._cursor)

    def _frames(self, sitting: Sitting) -> Frames | None:
        first, frames, prompt = sitting.dealer.news(self._seat, self._cursor, FRAMES_AT_ONCE)
        if not frames and prompt is self._prompt:
            return None
        self._cursor, self._prompt = first + len(frames), prompt
        told = self._told(frames)
        if isinstance(prompt, Decide):
            return Frames(first, told, prompt, sitting.dealer.family.legal_moves(prompt.view))
        if isinstance(prompt, Over):
            verdict = self._seating.cast(self._seat).verdict(prompt.result)
            return Frames(first, told, Sealed.of(prompt), (), sitting.tally, verdict)
        return Frames(first, told, prompt)

    def _told(self, frames: list[AnyFrame]) -> tuple[Told, ...]:
        if not self._wants_words:
            return tuple(map(Told, frames))
        seating, cast = self._seating, self._seating.cast(self._seat)
        spoken = seating.game.family.spoken
        return tuple(
            Told(frame, tuple(seating.narrate(frame, cast)), spoken(frame.event, cast))
            for frame in frames
        )
