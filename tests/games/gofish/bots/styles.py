"""Ways to play that are no level of ours, so that the expert is not fitted to the levels alone."""

from collections import Counter

from cardtui.games.gofish import Asked, DrewHidden
from cardtui.games.gofish.bots.expert import ExpertBot
from cardtui.games.gofish.bots.levels import MemoryBot


def best_by(score, choices, rng):
    most = max(map(score, choices))
    return rng.choice([choice for choice in choices if score(choice) == most])


class Counting(ExpertBot):
    """Always the likeliest hit."""

    def choose(self, view, rng):
        return best_by(lambda option: option.chance, self.options(view), rng).ask


class Hoarder(ExpertBot):
    """A sure hit, else the rank that it holds most of, else the likeliest hit."""

    def choose(self, view, rng):
        def score(option):
            return option.sure, view.pond and option.held, option.chance

        return best_by(score, self.options(view), rng).ask


class Stubborn(MemoryBot):
    """Like `memory`, but believes a "Go Fish" however many cards are drawn after it."""

    def observe(self, event):
        if not isinstance(event, DrewHidden):
            super().observe(event)


class RoundRobin:
    """Asks for whatever it has gone longest without asking for, and listens to nobody."""

    def __init__(self):
        self.asks = 0
        self.last_asked = Counter()

    def observe(self, event):
        if isinstance(event, Asked):
            self.asks += 1
            self.last_asked[event.seat, event.target, event.rank] = self.asks

    def choose(self, view, rng):
        return best_by(
            lambda ask: -self.last_asked[view.seat, ask.target, ask.rank], view.legal, rng
        )


class Copycat:
    """Asks a seat for any rank that it ever asked for, even if the cards have since moved on."""

    def __init__(self):
        self.heard = set()

    def observe(self, event):
        if isinstance(event, Asked):
            self.heard.add((event.seat, event.rank))

    def choose(self, view, rng):
        known = [ask for ask in view.legal if (ask.target, ask.rank) in self.heard]
        return rng.choice(known if known and view.pond else view.legal)


class Bluffer(ExpertBot):
    """Leaves every sure hit alone on half of its turns, to mislead whoever is reading it."""

    def choose(self, view, rng):
        options = self.options(view)
        guesses = [option for option in options if not option.sure]
        pool = guesses if guesses and rng.random() < 0.5 else options
        return best_by(lambda option: option.worth, pool, rng).ask
