"""Passing the keyboard to the next player in plain mode, before their hand is printed."""

import time

from cardtui.plain.console import Console
from cardtui.session.clients.hot_seat import HAND_OVER_QUIET_SECONDS


def wait_for_privacy(console: Console, name: str) -> None:
    """Wait until the named person has the keyboard and presses Enter to see their cards.

    An Enter that comes very soon after the prompt is refused, because it may be from a held key.
    """
    prompt = f"Pass the keyboard to {name}. {name}, press Enter when nobody else is looking."
    while True:
        asked_at = time.monotonic()
        if console.ask(prompt):
            console.say("To see your cards, press Enter without typing anything.")
        elif console.is_interactive and time.monotonic() - asked_at < HAND_OVER_QUIET_SECONDS:
            console.say("That Enter came too soon. Pass the keyboard first, then press it once.")
        else:
            return


def wait_to_hide_hand(console: Console) -> None:
    """Wait for Enter, then hide the player's cards. They are hidden too if the player quits."""
    try:
        console.ask("When you are ready, press Enter to hide your cards.")
    finally:
        console.hide_earlier_output()
