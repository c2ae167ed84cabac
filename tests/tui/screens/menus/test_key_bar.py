"""Tests that the key bar of each menu screen lists only the keys that work there."""

import pytest

from cardtui.app import people
from cardtui.tui.screens.help import KEY_LABEL_WIDTH
from tests.session.helpers import store_game
from tests.tui.driver import running
from tests.tui.scenes import as_mia, scene

WIDE = (140, 45)
# The columns for one key's description in the help, which is 76 wide inside and has two columns.
KEY_HELP_WIDTH_AT_80 = 76 // 2 - KEY_LABEL_WIDTH - 1


def key_bar(player):
    return player.rows[-1]


async def test_the_menu_lists_opponent_and_set_up_only_on_rows_that_have_them():
    async with running() as player:
        for keys, has_opponent, has_set_up in (
            ([], True, True),
            (["down", "down"], False, True),
            (["end", *["up"] * 7], False, False),
            (["end"], False, False),
        ):
            await player.press(*keys)
            assert ("←→ opponent" in key_bar(player)) == has_opponent
            assert ("s set up" in key_bar(player)) == has_set_up


async def test_the_page_lists_the_month_keys_only_while_the_calendar_is_shown():
    async with scene("page") as player:
        assert "←→ month" in key_bar(player)
        await player.press("enter")
        assert "month" not in key_bar(player)
        assert "Enter whole page" in key_bar(player)

        await player.press("enter")
        await player.resize(76, 20)
        for _ in range(5):
            assert ("month" in key_bar(player)) == ("Daily deals" in player.text)
            assert ("Enter" in key_bar(player)) != ("Aquarium" in player.text)
            await player.press("down")
        await player.press("enter")
        assert "more" not in key_bar(player)


@pytest.mark.parametrize("name", ["set-up", "more-rules", "settings", "lobby"])
async def test_a_form_lists_change_and_remove_only_on_rows_that_allow_them(name):
    async with scene(name, WIDE) as player:
        form = player.app.screen
        for _ in form.fields():
            assert ("←→ change" in key_bar(player)) == ("◀" in player.text)
            assert ("d remove" in key_bar(player)) == bool(form.selected_field.on_remove)
            await player.press("down")


async def test_set_up_does_not_offer_to_remove_the_only_opponent():
    async with running() as player:
        await player.press("s", "down")
        assert "remove" not in key_bar(player)
        await player.click("Add a computer")
        assert "d remove" in key_bar(player)


async def test_the_lobby_lists_begin_add_and_lock_only_while_they_can_be_done():
    async with scene("lobby", WIDE) as player:
        assert "begin" not in key_bar(player)
        assert "Enter" not in key_bar(player)
        assert "c add computer" in key_bar(player)
        await player.press("c", "c", "c", "l")
        assert "add computer" not in key_bar(player)
        assert "l unlock" in key_bar(player)


@pytest.mark.parametrize(
    ("variant", "options", "has_review", "has_same_deal"),
    [
        ("books", {}, True, True),
        ("war", {"rounds": 1}, False, True),
        ("books", {"decisions": 2}, False, True),
        ("books", {"decisions": 2, "vs": ["human:Leo"]}, False, False),
    ],
)
async def test_the_history_lists_only_what_can_be_done_with_the_selected_game(
    variant, options, has_review, has_same_deal
):
    store_game(variant, **options)
    async with running(size=WIDE) as player:
        await player.press("h")
        assert ("r review" in key_bar(player)) == has_review
        assert ("s same deal" in key_bar(player)) == has_same_deal


async def test_an_empty_history_lists_only_the_way_back():
    async with running() as player:
        await player.press("h")
        assert key_bar(player).split() == ["m", "back", "?", "help", "^C", "quit"]


async def test_remove_is_listed_only_for_a_person_with_no_games():
    async with running(as_mia(), size=WIDE) as player:
        people.add(player.app.app_state, "Loe", "fox")
        await player.press("w")
        assert "remove" not in key_bar(player)
        await player.press("right", "right")
        assert "d remove" in key_bar(player)
        await player.press("d")
        assert "Loe is removed" in player.text


@pytest.mark.parametrize(
    "name", ["menu", "set-up", "settings", "people", "history", "page", "lobby", "summary"]
)
async def test_at_80x24_the_help_has_room_for_every_key_even_one_that_is_not_active(name):
    async with scene(name) as player:
        for binding in player.app.screen.BINDINGS:
            assert len(binding.tooltip or binding.description) <= KEY_HELP_WIDTH_AT_80
