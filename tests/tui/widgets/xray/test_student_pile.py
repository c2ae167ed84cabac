"""Tests of the x-ray with a student's pile class: after a failed check, and during a game."""

import pytest

from cardtui.classroom.check.marking import check_file
from cardtui.classroom.student_pile.checked_pile import checked_pile_class
from cardtui.session.lobby.game_config import GameConfig
from cardtui.tui.screens.check_failure import FailureScreen
from tests.classroom.check.helpers import CORRECT_QUEUE, STALE_TAIL, edit_pile_code, write_pile
from tests.tui.driver import running

# The source of a queue with a bug: `tail` is not cleared when the last card is taken.
STALE_TAIL_SOURCE = edit_pile_code(*STALE_TAIL, CORRECT_QUEUE)


@pytest.mark.parametrize("size", [(40, 16), (80, 24)])
async def test_a_failure_opens_on_the_wrong_pointer_and_steps_through_the_students_code(
    size, tmp_path
):
    report = check_file(write_pile(tmp_path, STALE_TAIL_SOURCE))
    async with running(lambda app_state: FailureScreen(report), size=size) as player:
        assert "tail (wrong)" in player.text
        await player.press("right")
        assert "top now points to 7♥" in player.text
        assert "wrong" not in player.text
        await player.press("left")
        assert "tail (wrong)" in player.text


async def test_a_game_on_a_students_pile_shows_the_students_code_and_is_not_stored(tmp_path, home):
    pile = checked_pile_class(write_pile(tmp_path, CORRECT_QUEUE))

    def start_war(app_state):
        return app_state.start_game(GameConfig.default("war"), 1, None, pile)

    async with running(start_war) as player:
        await player.press_in_burst("x", "x", "right")
        await player.wait_for_text("top = self.head")
        assert "my_pile.py" in player.text
    assert not (home / "games").exists()
