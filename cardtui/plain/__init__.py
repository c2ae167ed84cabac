"""The whole program as lines of text: no escape codes, no redrawing, and cards in words."""

from cardtui.club.club import Club, Opening
from cardtui.plain.console import Console, Quit
from cardtui.plain.games import play
from cardtui.plain.menu import menu
from cardtui.plain.past import watch
from cardtui.table.playback import Playback


def run_plain(club: Club, opening: Opening, ascii_only: bool) -> None:
    console = Console(club, ascii_only)
    try:
        if isinstance(opening, Playback):
            watch(console, opening)
            return
        play(console, opening)
        menu(console)
    except (Quit, KeyboardInterrupt):
        console.say("Goodbye.")
