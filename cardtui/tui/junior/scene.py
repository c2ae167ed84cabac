"""What the picture table shows at this moment, beyond what any Go Fish table does."""

from dataclasses import dataclass, field
from typing import Literal

from cardtui.games.gofish.model import Asked, Event, Gave, Missed, View
from cardtui.tui.gofish.scene import Scene

Task = Literal["choose", "whom", "give", "fish", "draw"]


@dataclass
class JuniorScene(Scene):
    faces: list[str] = field(default_factory=list)  # by seat
    seat: int | None = None  # whose hand is on show
    heard: Event | None = None  # the latest
    asker: int | None = None  # who is waiting for this seat's answer
    task: Task | None = None  # the one thing to do, which the arrow points at
    is_nudged: bool = False  # after a wrong answer, so that only the right one has its colours
    hop: int = 0  # how far the arrow has drawn back

    def hear(self, event: Event) -> None:
        super().hear(event)
        self.heard = event
        if isinstance(event, Asked | Missed):
            self.asker = (
                event.seat if isinstance(event, Asked) and event.target == self.seat else None
            )

    def see(self, event: Event, view: View) -> None:
        super().see(event, view)
        if isinstance(event, Gave):
            self.asker = None
