"""The whole program as lines of text: no escape codes, no redrawing, and cards in words."""

from cardtui.plain.console import Console, Quit
from cardtui.plain.games import play
from cardtui.plain.menu import menu
from cardtui.plain.past import watch
from cardtui.session.opening import Opening
from cardtui.session.playback import Playback
from cardtui.session.sitting import Sitting


def run_plain(sitting: Sitting, opening: Opening, ascii_only: bool) -> None:
    console = Console(sitting, ascii_only)
    try:
        if isinstance(opening, Playback):
            watch(console, opening)
            return
        if opening:
            play(console, opening)
        menu(console)
    except (Quit, KeyboardInterrupt):
        console.say("Goodbye.")
