"""What the picture table shows at this moment, beyond what any Go Fish table does."""

from dataclasses import dataclass, field
from typing import Literal

from cardtui.games.gofish.model import Asked, Event, Gave, Missed, View
from cardtui.tui.gofish.scene import GoFishScene

Task = Literal["choose", "whom", "give", "fish", "draw"]


@dataclass
class JuniorScene(GoFishScene):
    faces: list[str] = field(default_factory=list)  # by seat
    seat: int | None = None  # whose hand is on show
    last_event: Event | None = None  # the latest
    asker: int | None = None  # who is waiting for this seat's answer
    task: Task | None = None  # the one thing to do, which the arrow points at
    had_wrong_answer: bool = (
        False  # after a wrong answer, so that only the right one has its colours
    )
    arrow_offset: int = 0  # how far the arrow has drawn back

    def update_speech(self, event: Event) -> None:
        super().update_speech(event)
        self.last_event = event
        if isinstance(event, Asked | Missed):
            self.asker = (
                event.seat if isinstance(event, Asked) and event.target == self.seat else None
            )

    def update_view(self, event: Event, view: View) -> None:
        super().update_view(event, view)
        if isinstance(event, Gave):
            self.asker = None
