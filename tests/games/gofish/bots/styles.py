"""Bots that play in other styles than the built-in levels, for testing and tuning the expert.

Playing against these bots keeps the expert from being fitted to the built-in levels alone.
"""

from collections import Counter

from cardtui.games.gofish import Asked, DrewHidden
from cardtui.games.gofish.bots.expert import ExpertBot
from cardtui.games.gofish.bots.levels import MemoryBot


def best_by(score, choices, rng):
    """Return the choice with the highest score, breaking ties at random."""
    best_score = max(map(score, choices))
    return rng.choice([choice for choice in choices if score(choice) == best_score])


class Counting(ExpertBot):
    """Counts cards, and always makes the ask that is likeliest to hit."""

    def choose(self, view, rng):
        return best_by(lambda option: option.chance, self.options(view), rng).ask


class Hoarder(ExpertBot):
    """Prefers a sure hit, then the rank of which it holds most, then the likeliest hit."""

    def choose(self, view, rng):
        def score(option):
            held = option.held if view.pond else 0
            return option.is_sure_hit, held, option.chance

        return best_by(score, self.options(view), rng).ask


class Stubborn(MemoryBot):
    """Plays like `MemoryBot`, but trusts a "Go Fish" however many cards are drawn afterwards."""

    def observe(self, event):
        if not isinstance(event, DrewHidden):
            super().observe(event)


class RoundRobin:
    """Makes the ask that it has gone longest without making, and ignores the other players."""

    def __init__(self):
        self.ask_count = 0
        self.last_asked = Counter()

    def observe(self, event):
        if isinstance(event, Asked):
            self.ask_count += 1
            self.last_asked[event.seat, event.target, event.rank] = self.ask_count

    def choose(self, view, rng):
        return best_by(
            lambda ask: -self.last_asked[view.seat, ask.target, ask.rank], view.legal, rng
        )


class Copycat:
    """Asks a seat for any rank that it ever asked for, even if the cards have since moved on."""

    def __init__(self):
        self.seats_and_ranks_asked = set()

    def observe(self, event):
        if isinstance(event, Asked):
            self.seats_and_ranks_asked.add((event.seat, event.rank))

    def choose(self, view, rng):
        remembered_asks = [
            ask for ask in view.legal if (ask.target, ask.rank) in self.seats_and_ranks_asked
        ]
        return rng.choice(remembered_asks if remembered_asks and view.pond else view.legal)


class Bluffer(ExpertBot):
    """Plays like the expert, but passes over sure hits half of the time, to mislead opponents."""

    def choose(self, view, rng):
        options = self.options(view)
        guesses = [option for option in options if not option.is_sure_hit]
        candidates = guesses if guesses and rng.random() < 0.5 else options
        return best_by(lambda option: option.value, candidates, rng).ask
