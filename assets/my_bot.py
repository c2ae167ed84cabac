"""A bot to start from: cardtui simulate books --bots my_bot.py:MyBot,random"""

from cardtui.games.gofish import Asked


class MyBot:
    """Whoever asks for a rank must hold it, so ask them for it when you can."""

    def __init__(self):
        self.clues = set()  # (seat, rank): that seat probably holds that rank

    def observe(self, event):
        if isinstance(event, Asked):
            self.clues.add((event.seat, event.rank))
            self.clues.discard((event.target, event.rank))  # it has none, or hands them over

    def choose(self, view, rng):
        likely = [ask for ask in view.legal if (ask.target, ask.rank) in self.clues]
        return rng.choice(likely or view.legal)
