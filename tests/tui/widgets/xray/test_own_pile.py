"""A student's pile on the screen: a failed check, and a game played on it."""

import pytest

from cardtui.classroom.check.checker import check_file
from cardtui.classroom.student_pile.checked_pile import checked_pile_class
from cardtui.session.lobby.game_config import GameConfig
from cardtui.tui.screens.check_failure import FailureScreen
from tests.classroom.check.helpers import QUEUE, STALE_TAIL, changed, write_pile
from tests.tui.driver import running

STALE = changed(*STALE_TAIL, QUEUE)


@pytest.mark.parametrize("size", [(40, 16), (80, 24)])
async def test_a_failure_opens_on_the_wrong_pointer_and_steps_through_their_lines(size, tmp_path):
    report = check_file(write_pile(tmp_path, STALE))
    async with running(lambda app_state: FailureScreen(report), size=size) as player:
        assert "tail (wrong)" in player.text
        await player.press("right")
        assert "top now points to 7♥" in player.text
        assert "wrong" not in player.text
        await player.press("left")
        assert "tail (wrong)" in player.text


async def test_a_game_on_their_pile_is_x_rayed_on_their_lines_and_is_not_stored(tmp_path, home):
    pile = checked_pile_class(write_pile(tmp_path, QUEUE))
    async with running(
        lambda app_state: app_state.start_game(GameConfig.default("war"), 1, None, pile)
    ) as player:
        await player.mash("x", "right")
        await player.sees("top = self.head")
        assert "my_pile.py" in player.text
    assert not list(home.rglob("*.json"))
