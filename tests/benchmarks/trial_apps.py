"""Three small Textual apps to measure against. Run as: python trial_apps.py bare|cards|modal"""

import sys

from textual.app import App
from textual.containers import Grid, Horizontal
from textual.screen import ModalScreen
from textual.widgets import Static

RANKS = "23456789TJQKA"


class Bare(App):
    def compose(self):
        yield Static("Your turn")


class TwentyCards(App):
    """Each key changes twenty card widgets, which are reused."""

    CSS = """
    Grid { grid-size: 10; grid-rows: 5; grid-columns: 7; }
    .card { border: round black; background: white; color: black; height: 5; }
    """
    keys = 0

    def compose(self):
        self.status = Static("Your turn")
        self.cards = [Static("", classes="card") for _ in range(20)]
        yield self.status
        yield Grid(*self.cards)

    def on_key(self):
        self.keys += 1
        self.status.update(f"Your turn {self.keys}")
        for place, card in enumerate(self.cards):
            rank = RANKS[(place + self.keys) % len(RANKS)]
            card.update(f"{rank}\n  ♠\n    {rank}")


class ThreeButtons(ModalScreen):
    CSS = "ThreeButtons { align: center middle; } Horizontal { width: 60; height: 3; }"

    def compose(self):
        from textual.widgets import Button  # here, so that the bare app does not pay for it

        yield Horizontal(Button("Twos"), Button("Threes"), Button("Fours"))

    def key_backspace(self, event):
        event.stop()
        self.dismiss()


class WithModal(TwentyCards):
    """A key opens a stock modal over the cards, and Backspace closes it."""

    def on_key(self, event):
        event.prevent_default()
        self.push_screen(ThreeButtons())


if __name__ == "__main__":
    {"bare": Bare, "cards": TwentyCards, "modal": WithModal}[sys.argv[1]]().run()
