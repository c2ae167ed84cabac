"""The whole program as lines of text: no escape codes, no redrawing, and cards in words."""

from cardtui.app.state import AppState, StartTarget
from cardtui.plain.console import Console, Quit
from cardtui.plain.games.game_loop import play_games
from cardtui.plain.games.replay import run_replay
from cardtui.plain.menus.main_menu import run_menu
from cardtui.session.playback import Playback


def run_plain(app_state: AppState, opening: StartTarget, ascii_only: bool) -> None:
    console = Console(app_state, ascii_only)
    try:
        if isinstance(opening, Playback):
            run_replay(console, opening)
            return
        play_games(console, opening)
        run_menu(console)
    except (Quit, KeyboardInterrupt):
        console.say("Goodbye.")
