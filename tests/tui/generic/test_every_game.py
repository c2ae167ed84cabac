"""Tests that every game on the generic table can be played, resumed and replayed on the screen."""

import re

import pytest

import cardtui
from cardtui import Card
from cardtui.app.state import AppState
from cardtui.core.engine import values_in
from cardtui.core.sentences import card_symbol
from cardtui.games.registry import VARIANTS
from cardtui.session.playback import Playback
from cardtui.session.runner.match import replay_frames
from tests.games.helpers import LAYOUT_GAMES
from tests.tui.driver import new_game, running

CARD_PATTERN = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")

pytestmark = pytest.mark.parametrize("name", LAYOUT_GAMES)


def cards_told_to(record, seat):
    """Return the symbol of every card in a seat's frames."""
    values = values_in(tuple(replay_frames(record, seat)))
    return {card_symbol(value) for value in values if isinstance(value, Card)}


@pytest.mark.parametrize(("size", "opponent_count"), [((80, 24), 1), ((40, 16), 5)])
async def test_a_game_is_played_to_its_end_with_enter_alone(name, size, opponent_count):
    async with running(new_game(name, vs=["random"] * opponent_count), size=size) as player:
        await player.play_to_the_end()
        result = player.record.result
        assert result
        assert "Play again?" in player.text
    (stored,) = AppState().game_store.list_games().games
    assert stored.header.result == result


@pytest.mark.usefixtures("quick_hand_overs")
async def test_at_one_keyboard_a_hand_is_on_screen_only_for_its_owner(name):
    async with running(new_game(name, vs=["human:Ana", "random"], name="Ben")) as player:
        viewers = set()
        for _ in range(14):
            seat = player.client.game_info.seat
            viewers.add(seat)
            assert (seat is None) == (player.screen_name == "HandOverDialog")
            assert set(CARD_PATTERN.findall(player.text)) <= cards_told_to(player.record, seat)
            await player.press_next_game_key()
        assert viewers == {None, 0, 1}


async def test_a_game_is_resumed_as_it_was_left_and_a_move_can_be_undone(name):
    async with running(new_game(name)) as player:
        first_layout = player.bottom_screen.scene.layout
        assert "u undo" not in player.text
        await player.play_until(lambda: player.record.moves)
        await player.wait_until(lambda: player.bottom_screen.animator.is_waiting_for_input)
        layout = player.bottom_screen.scene.layout
        game_id = player.record.id

    async with running(lambda app_state: app_state.resume(game_id)) as player:
        await player.wait_until(lambda: player.bottom_screen.animator.is_waiting_for_input)
        assert player.bottom_screen.scene.layout == layout != first_layout
        await player.press("u", "u")
        assert player.bottom_screen.scene.layout == first_layout
        assert (player.record.moves, player.record.assisted) == ((), True)


async def test_a_replay_shows_every_hand_and_the_xray_names_every_pile(name):
    record = cardtui.play(name, seed=1)
    async with running(lambda app_state: Playback(record)) as player:
        await player.press("down", "down", "f")
        _, other_hand = Playback(record).hands(20)
        assert set(map(card_symbol, other_hand)) <= set(CARD_PATTERN.findall(player.text))

        await player.press("f", "x", "right", "right")
        names = [seat.name for seat in record.seats]
        pile_names = VARIANTS[name].game_type.pile_names(names)
        assert all(pile_name in player.text for pile_name in pile_names)
