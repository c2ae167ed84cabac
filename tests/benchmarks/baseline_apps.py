"""Three small Textual apps with which the benchmarks compare cardtui.

Run one as `python baseline_apps.py bare|cards|modal`.
"""

import sys

from textual.app import App
from textual.containers import Grid, Horizontal
from textual.screen import ModalScreen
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


class ThreeButtonDialog(ModalScreen):
    """A standard Textual dialog with three buttons. Backspace closes the dialog."""

    CSS = "ThreeButtonDialog { align: center middle; } Horizontal { width: 60; height: 3; }"

    def compose(self):
        # Button is imported late, so that the import does not slow the launch of the minimal app.
        from textual.widgets import Button

        yield Horizontal(Button("Twos"), Button("Threes"), Button("Fours"))

    def key_backspace(self, event):
        event.stop()
        self.dismiss()


class DialogApp(TwentyCardsApp):
    """An app that opens a three-button dialog over twenty cards at each key press."""

    def on_key(self, event):
        event.prevent_default()
        self.push_screen(ThreeButtonDialog())


APPS = {"bare": BareApp, "cards": TwentyCardsApp, "modal": DialogApp}

if __name__ == "__main__":
    app_class = APPS[sys.argv[1]]
    app_class().run()
