"""Plain mode: a front end made of lines of text, with no colours and with cards in words."""

from cardtui.app.state import AppState, StartTarget
from cardtui.plain.console import Console, Quit
from cardtui.plain.games.game_loop import play_games
from cardtui.plain.games.replay import run_replay
from cardtui.plain.menus.main_menu import run_menu
from cardtui.session.playback import Playback


def run_plain(app_state: AppState, start_target: StartTarget, ascii_only: bool) -> None:
    """Run plain mode: show a replay and exit, or play any game given and then open the menu."""
    console = Console(app_state, ascii_only)
    try:
        if isinstance(start_target, Playback):
            run_replay(console, start_target)
            return
        play_games(console, start_target)
        run_menu(console)
    except (Quit, KeyboardInterrupt):
        console.say("Goodbye.")
