"""War with people watching. Nothing is secret and nothing is chosen, so it only keeps pace."""

from collections import deque
from collections.abc import Callable

from msgspec import structs

from cardtui.core.contract import AnyFrame, people
from cardtui.games.war.model import Dealt, Returned, Rounds, Took, TurnCards
from cardtui.record.model import Record
from cardtui.session.base import Decide, Over, Session, Show, Step, cast_of
from cardtui.storage.history import Slot
from cardtui.table.match import Match

STORY_LENGTH = 600  # frames; a war can last 100,000 rounds, and a log need not
BATCH = 250  # rounds between saves while skipping ahead


def lead_after(frame: AnyFrame) -> list[int]:
    """Seat 0's count, if this frame leaves the table clear; for the graph of the lead."""
    return [frame.view.counts[0]] if isinstance(frame.event, Dealt | Took | Returned) else []


class WarSession(Session):
    def __init__(self, record: Record, slot: Slot, finished: Callable[[Record], None]) -> None:
        super().__init__(record, slot, finished)
        present = people(record.seats)
        self.cast = cast_of(record, present[0] if len(present) == 1 else None)
        self.match = Match(structs.replace(record, moves=()), {}, watchers=[0])
        self._story: deque[AnyFrame] = deque(maxlen=STORY_LENGTH)
        self.leads = bytearray()
        self._unseen = self.match.frames[0]
        # Catch up a round at a time, so that a long game's frames are never all held at once.
        for _ in range(sum(move.count for _, move in record.moves if isinstance(move, Rounds))):
            self.match.apply(0, TurnCards())
            while self._unseen:
                self.next_step()

    @property
    def story(self) -> deque[AnyFrame]:
        return self._story

    def next_step(self) -> Step:
        if self._unseen:
            self._story.append(self._unseen.pop(0))
            self.leads.extend(lead_after(self._story[-1]))
            return Show(self._story[-1])
        return Over(self.match.result) if self.match.result else Decide(self.match.view(0))

    def turn(self) -> None:
        self.match.apply(0, TurnCards())
        self._save()

    def skip(self, to_next_war: bool) -> None:
        """Play a batch of rounds with one save. Call it again until the goal comes into view."""
        self.match.apply(0, TurnCards(BATCH, to_next_war))
        self._save()
