"""Tests of the full-screen app with bursts of keys, unusual names and unusual window sizes.

Similar tests that need a real terminal are in the terminal/ folder.
"""

import sys
from itertools import count
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from cardtui import play, replay
from cardtui.app.state import AppState
from cardtui.games.gofish import Tossed
from tests.session.helpers import store_game
from tests.tui.driver import new_game, running
from tests.tui.monkey import GAMES, INPUTS_PER_SCREEN, MENU_ROUTES, run_monkey

DEAL = "7C 8C 9C\n7S 7D 2D"


def losing_coin_call():
    """Return the key, "h" or "t", that loses the coin toss in a game of Pairs with seed 1."""
    frames = replay(play("pairs", seed=1), 0)
    coin = next(event.coin for event, _ in frames if isinstance(event, Tossed))
    return "t" if coin == "heads" else "h"


async def test_two_enters_at_once_in_a_dialog_ask_once_and_leave_the_game_open():
    async with running(new_game("books", deal=DEAL), speed="slow") as player:
        await player.press("z", "enter")
        await player.press_in_burst("enter", "enter")
        assert player.screen_name == "GoFishScreen"
        assert len(player.record.moves) == 1


async def test_a_dialog_that_closes_under_help_waits_until_it_is_on_top_again():
    async with running(new_game("books", deal=DEAL)) as player:
        await player.press("enter")
        dialog = player.app.screen
        await player.press("?")
        dialog.dismiss()
        dialog.dismiss()
        assert player.screen_name == "HelpDialog"
        await player.press("escape")
        await player.wait_until(lambda: player.screen_name == "GoFishScreen")


async def test_the_toss_that_closes_by_itself_does_so_after_help_and_not_instead_of_it():
    async with running(new_game("pairs"), speed="fast") as player:
        await player.press_in_burst("z", losing_coin_call(), "?")
        assert [type(screen).__name__ for screen in player.app.screens[1:]] == [
            "CoinTossScreen",
            "HelpDialog",
        ]
        await player.press("escape")
        await player.wait_until(lambda: player.screen_name == "GoFishScreen")


@pytest.mark.parametrize(("variant", "keys"), [("pairs", []), ("war", ["w"])])
async def test_leaving_a_game_closes_its_dialogs(variant, keys):
    async with running(new_game(variant)) as player:
        await player.press(*keys)
        assert player.app.screen.is_modal
        await player.press("m")
        assert [type(screen).__name__ for screen in player.app.screens] == ["MenuScreen"]


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+q"])
@pytest.mark.parametrize("keys", [["1"], ["2", "?"], ["o", "enter"]])
async def test_quit_works_in_dialogs(key, keys):
    async with running() as player:
        await player.press(*keys)
        assert player.app.screen.is_modal
        await player.press(key)
        assert player.app.return_code == 0


async def test_ctrl_p_opens_no_command_palette():
    async with running(new_game("pairs")) as player:
        await player.press("ctrl+p")
        # Run the action directly too, as one of Textual's built-in bindings would.
        await player.app.run_action("command_palette")
        await player.settle()
        assert player.screen_name == "CoinTossScreen"


async def test_a_window_too_small_says_what_it_needs_takes_no_moves_and_can_be_quit():
    async with running(new_game("books", deal=DEAL)) as player:
        await player.press("enter")
        await player.resize(39, 16)
        assert "Needs 40x16" in player.text
        await player.press("7")
        await player.resize(40, 16)
        assert (player.screen_name, player.record.moves) == ("RankSelectScreen", ())
        await player.resize(20, 5)
        await player.press("ctrl+c")
        assert player.app.return_code == 0


@pytest.mark.parametrize(
    ("variant", "keys", "expected_texts"),
    [
        ("pairs", [], ["Heads or tails?", "t Tails"]),
        ("war", ["w"], ["A tie: WAR!", "Pot: 2 cards"]),
        ("war", ["e"], ["Play again?", "y Yes", "s Same deal"]),
    ],
)
async def test_a_dialog_stays_whole_as_the_window_is_resized_under_it(
    variant, keys, expected_texts
):
    async with running(new_game(variant)) as player:
        await player.press(*keys)
        for size in ((40, 16), (140, 45), (61, 19), (80, 24)):
            await player.resize(*size)
            assert [text for text in expected_texts if text not in player.text] == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a[/]b", "a[/]b"),
        ("[@click=app.quit]x", "[@click=app.quit]x"),
        ("\x1b[31mRed\x1b]0;t\x07\x07\x9b", "Red"),
        ("花子さん🐟é", "花子さん🐟é"),
        ("花" * 500, "花花花"),
        ("W" * 5000, "WWWWW"),
    ],
    ids=["markup", "link", "escapes", "wide", "wide-and-long", "long"],
)
async def test_a_name_is_shown_as_text_and_breaks_no_row(name, shown):
    async with running(new_game("pairs", name=name, refill="none", ranks=6, seed=3)) as player:
        assert shown in player.text
        await player.skip_ahead(10**6)
        for keys in ([], ["r"], ["m", "n", "h"], ["enter"], ["m", "m", "t"]):
            await player.press_in_burst(*keys)
            assert {cell_len(row) for row in player.rows} == {80}
            assert all(row.isprintable() for row in player.rows)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow such file names")
async def test_an_escape_code_in_a_files_name_is_not_drawn(home):
    path = AppState().game_store.path(store_game("war", rounds=1).id)
    path.rename(path.with_name("\x1b[5m\x9bodd.json"))
    async with running() as player:
        await player.press("h")
        assert "odd" in player.text
        assert all(row.isprintable() for row in player.rows)


async def test_a_win_is_counted_even_if_you_quit_during_its_last_animation():
    async with running(new_game("war", deal="AH\nKS"), speed="slow") as player:
        await player.press_in_burst("enter", "ctrl+c")
    (entry,) = AppState().game_store.list_games().games
    assert entry.header.result.winners == (0,)


async def test_an_unwritable_data_directory_gives_one_warning_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    async with running(new_game("war", rounds=3)) as player:
        await player.press_in_burst("enter", "e")
        await player.wait_until(lambda: player.screen_name == "PlayAgainScreen")
        await player.wait_for_text("Cannot save")
        assert player.text.count("Cannot save") == 1


async def test_a_monkey_at_the_keyboard_crashes_nothing_and_leaves_no_game_stuck():
    screens = await run_monkey(seed=1, inputs=INPUTS_PER_SCREEN * (len(GAMES) + len(MENU_ROUTES)))
    assert len(screens) >= 10


async def test_a_slow_machine_does_not_turn_a_move_into_a_skip(monkeypatch):
    # Five seconds pass each time that the animator reads the clock.
    clock = count(step=5.0)
    monkeypatch.setattr("cardtui.tui.animator.time", SimpleNamespace(monotonic=clock.__next__))
    async with running(new_game("books", deal="7C 8C 9C\n7S 8S 9S 2D")) as player:
        await player.press_in_burst("7", "8", "9")
        assert len(player.record.moves) == 3


async def test_a_burst_of_keys_goes_through_dialogs_and_screens_in_order():
    async with running(new_game("books", deal="7C 8C 9C\n7S 8S 9S 2D")) as player:
        await player.press_in_burst(
            "enter", "right", "enter", "?", "x", "9", "m", "down", "up", "enter", "7"
        )
        assert [move.rank for _, move in player.record.moves] == [8, 9, 7]


LIST_KEYS = ["pageup", "pagedown", "end", "home", "up", "down", "tab"]


async def test_keys_typed_ahead_into_any_list_crash_nothing():
    store_game("war", name="Mia", rounds=1)
    async with running(new_game("war", name="Mia", rounds=1)) as player:
        await player.press_in_burst("e")
        await player.wait_for_text("Play again?")
        await player.press_in_burst("n", *LIST_KEYS)
        for route in ("s", "o", "h", "t", "p"):
            await player.press_in_burst("home", route, *LIST_KEYS)
            assert player.screen_name != "MenuScreen"
            await player.press_in_burst("m", *reversed(LIST_KEYS))
        await player.press_in_burst("home", "pagedown")
        assert player.screen_name == "MenuScreen"
        assert player.app.screen.rows.selected_index > 5


@pytest.mark.parametrize("last_keys", [["y"], ["y", "ctrl+c", "enter"], ["ctrl+c", "n", "down"]])
async def test_a_dialog_that_is_answered_as_the_app_exits_causes_no_crash(last_keys):
    async with running(new_game("war", rounds=1)) as player:
        await player.press_in_burst("e")
        await player.wait_for_text("Play again?")
        player.send(*last_keys)
    assert player.app.crash is None
