"""The state that the Junior board draws."""

from dataclasses import dataclass
from typing import Literal

from cardtui.games.gofish.model import Asked, Event, Gave, Missed, View
from cardtui.tui.gofish.scene import GoFishScene

# What a Junior player has to do next: choose a rank to ask for, choose a player to ask, give a
# card that was asked for, say "Go Fish!", or draw from the pond.
Task = Literal["choose", "whom", "give", "fish", "draw"]


@dataclass
class JuniorScene(GoFishScene):
    """A Go Fish scene with the extra state for Junior: the child's task and the guiding arrow."""

    # The seat whose hand is shown, or None if no hand is shown.
    viewer_seat: int | None = None
    last_event: Event | None = None
    # The seat that has asked the viewer for a card and is waiting for the answer.
    asker: int | None = None
    # What the player has to do now, which decides where the arrow points.
    task: Task | None = None
    # Whether the child pressed the wrong thing when asked to hand over a card. If so, every card
    # but the wanted one is drawn faded.
    had_wrong_answer: bool = False
    # The gap in rows between the guiding arrow and its target. The arrow hops between 0 and 1.
    arrow_offset: int = 0

    def update_speech(self, event: Event) -> None:
        """Update the speech bubbles for an event, and record who is asking the child for a card."""
        super().update_speech(event)
        self.last_event = event
        if isinstance(event, Asked) and event.target == self.viewer_seat:
            self.asker = event.seat
        elif isinstance(event, Asked | Missed):
            self.asker = None

    def update_view(self, event: Event, view: View) -> None:
        """Store the child's view after an event. Once cards are given, nobody is shown asking."""
        super().update_view(event, view)
        if isinstance(event, Gave):
            self.asker = None
