"""Two small Textual apps with which the benchmarks compare cardtui.

Run one as `python baseline_apps.py bare|cards`.
"""

import sys

from textual.app import App
from textual.containers import Grid
from textual.widgets import Static

RANKS = "23456789TJQKA"


class BareApp(App):
    """A minimal app that shows one line of text."""

    def compose(self):
        yield Static("Your turn.")


class TwentyCardsApp(App):
    """An app that updates the text of twenty existing card widgets at each key press."""

    CSS = """
    Grid { grid-size: 10; grid-rows: 5; grid-columns: 7; }
    .card { border: round black; background: white; color: black; height: 5; }
    """
    key_count = 0

    def compose(self):
        self.status = Static("Your turn.")
        self.cards = [Static("", classes="card") for _ in range(20)]
        yield self.status
        yield Grid(*self.cards)

    def on_key(self):
        self.key_count += 1
        self.status.update(f"Your turn {self.key_count}")
        for index, card in enumerate(self.cards):
            rank = RANKS[(index + self.key_count) % len(RANKS)]
            card.update(f"{rank}\n  ♠\n    {rank}")


APPS = {"bare": BareApp, "cards": TwentyCardsApp}

if __name__ == "__main__":
    app_class = APPS[sys.argv[1]]
    app_class().run()
