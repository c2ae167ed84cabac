"""The whole program as lines of text: no escape codes, no redrawing, and cards in words."""

from cardtui.app.state import Club, Opening
from cardtui.plain.console import Console, Quit
from cardtui.plain.games.game_loop import play
from cardtui.plain.games.replay import watch
from cardtui.plain.menus.main_menu import menu
from cardtui.session.playback import Playback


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
