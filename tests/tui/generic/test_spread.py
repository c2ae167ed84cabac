"""Tests of choosing a face-down card at the generic table, in a game of Old Maid."""

import pytest

from cardtui.games.old_maid import Take
from tests.games.helpers import fixture_deal
from tests.tui.driver import new_game, running

THIRTEEN_ON_OFFER = new_game("old-maid", deal=fixture_deal("thirteen-on-offer"))


def key_row(player):
    """Return the number and the text of the screen's row that has the cards' keys."""
    for y, line in enumerate(player.text.splitlines()):
        if "123456789" in line.replace(" ", ""):
            return y, line
    raise AssertionError(f"no row has the keys:\n{player.text}")


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_a_click_above_a_key_takes_that_card(size):
    async with running(THIRTEEN_ON_OFFER, size=size) as player:
        y, line = key_row(player)
        await player.pilot.click(offset=(line.index(" 7 ") + 1, y - 1))
        await player.wait_until(lambda: player.record.moves)
        assert player.record.moves[0] == (0, Take(6))


@pytest.mark.parametrize(("keys", "position"), [(["3"], 2), (["left", "enter"], 12)])
async def test_a_number_takes_a_card_and_the_arrows_reach_those_with_none(keys, position):
    async with running(THIRTEEN_ON_OFFER) as player:
        await player.press(*keys)
        assert player.record.moves[0] == (0, Take(position))


@pytest.mark.usefixtures("quick_hand_overs")
async def test_at_one_keyboard_the_taker_sees_the_card_until_they_hide_their_hand():
    start = new_game("old-maid", deal="2C 3C\n2D 3D\nQH", vs=["human:Ana", "random"], name="Ben")
    async with running(start) as player:
        await player.press_next_game_key()
        await player.press("1")
        await player.wait_for_text("Press Enter to hide your cards.")
        assert "You take the Q♥" in player.text

        await player.press("enter")
        await player.wait_for_text("Pass the keyboard to Ana")
        assert "Q♥" not in player.text
