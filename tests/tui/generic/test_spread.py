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
