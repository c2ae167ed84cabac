"""Timing whole games by the animation's own clock, with a player who never thinks or skips.

The real screens play each game at normal speed, but every pause is added up instead of waited for.
The figures are therefore the same on any machine.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from unittest.mock import patch

from cardtui.games.gofish import Asked
from cardtui.tui.animator import Animator, Pause
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.gofish.screen import GoFishScreen


@dataclass
class Timeline:
    """The moments of one game, in seconds from the start of its deal."""

    now: float = 0.0
    # When the game stopped for a key press. The last of these is at "Play again?".
    key_times: list[float] = field(default_factory=list)
    # Each ask in Go Fish: when it appeared, and the seat that asked.
    asks: list[tuple[float, int]] = field(default_factory=list)

    @property
    def longest_wait(self):
        """The longest time for which the player had nothing to press, before their last move."""
        return max(later - earlier for earlier, later in pairwise([0.0, *self.key_times[:-1]]))

    @property
    def briefest_ask(self):
        """The shortest time for which a computer's ask was shown before its next ask."""
        times_shown = [
            next_time - time
            for (time, seat), (next_time, next_seat) in pairwise(self.asks)
            if seat != 0 and next_seat != 0
        ]
        return min(times_shown, default=float("inf"))


@contextmanager
def recording(timeline):
    """Make every animator add its pauses to a timeline, and not wait for them."""
    begin_waiting = Animator._begin_waiting
    animate_frame = GoFishBoard.animate_frame

    def count_pause(animator, request):
        if not isinstance(request, Pause):
            return begin_waiting(animator, request)
        timeline.now += max(request.seconds * animator.delay_factor, request.at_least)
        return False

    def note_ask(board, frame, animator):
        if isinstance(frame.event, Asked):
            timeline.asks.append((timeline.now, frame.event.seat))
        return animate_frame(board, frame, animator)

    with (
        patch.object(Animator, "_begin_waiting", count_pause),
        patch.object(GoFishBoard, "animate_frame", note_ask),
    ):
        yield


async def time_game(player, start, seed):
    """Play a game in a running app until "Play again?" opens, and return its timeline.

    `start` opens the game, as `new_game` does. `seed` decides the player's asks, which are random.
    """
    app = player.app
    app.settings.speed = "normal"
    rng = Random(seed)
    timeline = Timeline()
    with recording(timeline):
        app.call_later(lambda: app.switch_to(start(app.app_state)))
        await player.settle()
        while True:
            timeline.key_times.append(timeline.now)
            if player.screen_name.endswith("PlayAgainScreen"):
                return timeline

            if type(app.screen) is GoFishScreen:
                app.screen.animator.send_input(rng.choice(app.screen.scene.view.legal))
            else:
                await player.press("enter")
