"""Tests of choosing a game and its players."""

from cardtui.app.config_editor import ConfigEditor
from cardtui.app.state import AppState
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig


def test_a_level_that_a_game_lacks_becomes_random_and_returns_with_the_next_game():
    editor = ConfigEditor(AppState(), GameConfig("books", ("memory", "expert")))
    opponents_by_game = {}
    for name in ("crazy-eights", "old-maid", "pairs"):
        editor.set_variant(VARIANTS[name], {})
        opponents_by_game[name] = [player.kind for player in editor.players[1:]]

    assert opponents_by_game == {
        "crazy-eights": ["random", "expert"],
        "old-maid": ["random", "random"],
        "pairs": ["memory", "expert"],
    }
