"""Go Fish with people at it: whose eyes are on the screen, undo, and the coach."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import structs

from cardtui.core.contract import AnyFrame, people
from cardtui.core.words import Cast
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Asked, Missed, Move, Tossed
from cardtui.record.model import Record
from cardtui.session.base import Decide, HandOver, Over, Session, Show, Step, Think, cast_of
from cardtui.storage.history import Slot
from cardtui.table.bots import BotMaker
from cardtui.table.match import Match

if TYPE_CHECKING:
    from cardtui.games.gofish.thinking.advice import Coach, Hint, Note


class GoFishSession(Session):
    """`viewer` is the person at the keyboard. Only that seat's frames ever come out."""

    def __init__(
        self,
        record: Record,
        slot: Slot,
        finished: Callable[[Record], None],
        bots: Mapping[int, BotMaker],
    ) -> None:
        super().__init__(record, slot, finished)
        self.people = people(record.seats)
        self.viewer = self.people[0] if len(self.people) == 1 else None
        self.cast = cast_of(record, self.viewer)
        self._bots = bots
        self._coach: Coach | None = None
        self._load(record, caught_up=self.viewer if record.moves else None)
        if self.match.result:  # decided by the deal alone
            finished(self.record())

    @property
    def story(self) -> list[AnyFrame]:
        return [] if self.viewer is None else self._seen[self.viewer]

    @property
    def has_news(self) -> bool:
        """Whether the viewer is back at the table, with others' moves still to hear."""
        return self.viewer is not None and bool(self.story and self.match.frames[self.viewer])

    def next_step(self) -> Step:
        seat, viewer = self.match.to_move, self.viewer
        if seat in (viewer, None):
            self._passing = False
        if viewer is not None and self.match.frames[viewer] and not self._passing:
            self.story.append(self.match.frames[viewer].pop(0))
            return Show(self.story[-1])
        if seat is not None and seat not in self.people:
            # With several people, the computers' moves wait for whoever is next to hear them.
            self._passing = len(self.people) > 1
            return Think(seat)
        if viewer is None or seat not in (viewer, None):
            return HandOver(self.people[0] if seat is None else seat)
        if self.match.result:
            return Over(self.match.result)
        return Decide(self.match.view(viewer))

    def public_recap(self) -> str:
        """How the viewer's last move went, in words that anyone may read."""
        said: list[str] = []
        onlooker = Cast(self.cast.names)
        for event, view in self.story:
            if isinstance(event, Asked | Tossed):
                said.clear()
            if isinstance(event, Asked | Tossed | Missed):
                said += [line.text(str) for line in text.narrate(event, view, onlooker)]
        return " ".join(said)

    def sit_down(self, seat: int) -> None:
        self.viewer, self._coach = seat, None
        self.cast = Cast(self.cast.names, seat)

    def play(self, move: Move) -> None:
        assert self.viewer is not None
        self.match.apply(self.viewer, move)
        self._after_move()

    def think(self, seat: int) -> None:
        self.match.move_computer(seat)
        self._after_move()

    def undo(self) -> bool:
        """Go back to the viewer's previous decision. False if there has been none."""
        record = self.record()
        own = [place for place, (seat, _) in enumerate(record.moves) if seat == self.viewer]
        if not own:
            return False
        earlier = structs.replace(record, moves=record.moves[: own[-1]], result=None, totals=None)
        self._load(earlier, caught_up=self.viewer)
        self.assisted = True
        self._save()
        return True

    def hint(self) -> "Hint":
        return self._consult().hint(self.story[-1].view, self.cast)

    def notes(self) -> "list[Note]":
        return self._consult().notes(self.story[-1].view)

    def _consult(self) -> "Coach":
        """The coach, told what the viewer has been told and no more. Asking it is assistance."""
        from cardtui.games.gofish.thinking.advice import Coach

        if self._coach is None:
            self._coach, self._coached = Coach(), 0
        for frame in self.story[self._coached :]:
            self._coach.observe(frame.event)
        self._coached = len(self.story)
        if not self.assisted and not self.match.result:
            self.assisted = True
            self._save()
        return self._coach

    def _after_move(self) -> None:
        self._save()
        if self.match.result:
            self.match.debrief()

    def _load(self, record: Record, caught_up: int | None) -> None:
        self.match = Match(record, self._bots, watchers=self.people)
        self._passing = False
        self._coach = None
        self._coached = 0
        self._seen: dict[int, list[AnyFrame]] = {}
        for seat in self.people:
            frames = self.match.frames[seat]
            heard = len(frames) if seat == caught_up else _end_of_last_turn(seat, list(frames))
            self._seen[seat] = [frames.pop(0) for _ in range(heard)]


def _end_of_last_turn(seat: int, frames: list[AnyFrame]) -> int:
    """How many frames a person had seen when they last gave up the keyboard."""
    end = len(frames)
    for place in reversed(range(len(frames))):
        if isinstance(event := frames[place].event, Asked):
            if event.seat == seat:
                return end
            end = place
    return 0
