"""Tests of the "Play again?" dialog: what it shows, and which keys may close it."""

import pytest
from textual import events

from cardtui.tui.screens.game import play_again
from cardtui.tui.screens.game.play_again import ANSWER_DELAY_SECONDS, ENTER_DELAY_SECONDS
from tests.tui.driver import new_game, running
from tests.tui.scenes import scene

ONE_ROUND_OF_WAR = new_game("war", deal="AH\nKS")
KEY_REPEAT_INTERVAL = 1 / 30


@pytest.fixture
def clock(monkeypatch, event_clock):
    """Give the dialog its real delays, and a clock that moves only when the test sets `now`."""
    monkeypatch.setattr(play_again, "ANSWER_DELAY_SECONDS", ANSWER_DELAY_SECONDS)
    return event_clock


async def press_at(player, clock, seconds, key):
    """Press a key as if this many seconds had passed since the test began."""
    clock.now = seconds
    player.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await player.settle()


async def test_enter_plays_again_once_the_result_has_been_seen(clock):
    async with running(ONE_ROUND_OF_WAR) as player:
        await press_at(player, clock, 0, "enter")
        assert player.screen_name == "PlayAgainScreen"
        await press_at(player, clock, ENTER_DELAY_SECONDS, "enter")
        assert (player.screen_name, player.record.moves) == ("WarScreen", ())


async def test_yes_is_selected_by_itself_when_enter_starts_to_work():
    async with running(ONE_ROUND_OF_WAR) as player:
        await player.press("enter")
        await player.wait_for_text("▶y Yes◀")


@pytest.mark.parametrize("key", ["enter", "space", "y", "n", "s", "m", "escape"])
async def test_a_key_that_was_typed_ahead_leaves_the_result_and_says_why(clock, key):
    async with running(ONE_ROUND_OF_WAR) as player:
        await player.press_in_burst("enter", "right", key)
        assert player.screen_name == "PlayAgainScreen"
        assert "Wait a second" in player.text


@pytest.mark.parametrize("key", ["space", "y", "n"])
async def test_a_key_that_was_typed_ahead_leaves_the_result_however_late_it_is_handled(clock, key):
    async with running(ONE_ROUND_OF_WAR) as player:
        typed_ahead = events.Key(key, None)
        await press_at(player, clock, 0, "enter")
        clock.now = 10
        player.app.post_message(typed_ahead)
        await player.settle()
        assert player.screen_name == "PlayAgainScreen"


@pytest.mark.parametrize("first_repeat", [0.25, 0.66, 1.4])
async def test_a_held_enter_never_closes_the_result_but_a_fresh_press_does(clock, first_repeat):
    async with running(ONE_ROUND_OF_WAR) as player:
        await press_at(player, clock, 0, "enter")
        for repeat in range(0, 90, 6):
            await press_at(player, clock, first_repeat + repeat * KEY_REPEAT_INTERVAL, "enter")
            assert player.screen_name == "PlayAgainScreen"
        await press_at(player, clock, clock.now + 1, "enter")
        assert player.screen_name == "WarScreen"


async def test_an_enter_that_is_held_to_close_the_help_leaves_the_result(clock):
    async with running(ONE_ROUND_OF_WAR) as player:
        for seconds, key in ((0, "enter"), (5, "question_mark"), (9, "enter"), (9.5, "enter")):
            await press_at(player, clock, seconds, key)
        assert player.screen_name == "PlayAgainScreen"


async def test_enter_takes_the_answer_that_an_arrow_has_just_selected(clock):
    async with running(ONE_ROUND_OF_WAR) as player:
        await press_at(player, clock, 0, "enter")
        clock.now = 5
        player.app.redraw()
        await press_at(player, clock, 5.1, "right")
        await press_at(player, clock, 5.2, "enter")
        assert player.screen_name == "MenuScreen"


async def test_a_win_is_announced_once_and_every_pair_is_shown_as_a_card():
    async with scene("play-again", ascii_only=True) as player:
        assert player.text.replace(" ", "").lower().count("youwin") == 1

        sets = player.bottom_screen.board.layout(player.app.size).sets
        assert not sets.overlaps(player.app.screen.box.region)
        shown = "".join(row[sets.x : sets.right] for row in player.rows[sets.y + 1 : sets.bottom])
        suit_count = sum(shown.count(suit) for suit in "CDHS")
        assert suit_count == 2 * player.record.result.scores[0]
