"""Tests of the main menu and of the set-up, settings, history and replay screens."""

import re

import pytest
from msgspec import structs
from textual import events
from textual.widgets import DataTable

from cardtui.app.state import AppState
from cardtui.session.playback import Playback
from tests.session.helpers import (
    next_decision,
    play_moves,
    play_some_move,
    runner_record,
    store_game,
)
from tests.tui.driver import new_game, running


async def select_row(player, label):
    """Press Down until the row that contains `label` is selected, or fail if no row does."""
    for _ in player.rows:
        if any(row.lstrip().startswith("▶") and label in row for row in player.rows):
            return
        await player.press("down")
    raise AssertionError(f"no row says {label}:\n{player.text}")


async def test_the_menu_says_what_each_game_is_and_enter_starts_one_at_once():
    async with running() as player:
        for description in ("make pairs", "all four", "High card wins", "52 cards"):
            assert description in player.text
        await player.press("enter")
        assert player.client.game_info.variant.name == "pairs"


@pytest.mark.parametrize("size", [(80, 16), (80, 24), (120, 30), (140, 45)])
async def test_the_largest_panel_on_the_menu_is_the_game_that_enter_starts(size):
    async with running(size=size) as player:
        _, panel_top = player.find("━ Go Fish: Pairs ━")
        _, junior_top = player.find("─ 5 Junior ─")
        _, junior_bottom = player.find("╰")
        assert junior_top - panel_top > junior_bottom + 1 - junior_top
        assert panel_top < player.find("Press Enter to play")[1] < junior_top

        await player.press("up")
        assert "━ Settings ━" in player.text
        assert "Press Enter to open" in player.text
        await player.press("down", "down")
        await player.click("Press Enter to play")
        assert player.client.game_info.variant.name == "books"


async def test_the_opponent_is_chosen_on_the_menu_and_remembered():
    async with running() as player:
        await player.press("down", "left", "left")
    async with running() as player:
        await player.press("2")
        assert player.client.game_info.seats[1].player == "expert"


async def test_resume_is_first_on_the_menu_and_brings_back_the_same_table_and_log():
    async with running(new_game("books", vs=["memory"], seed=3)) as player:
        for _ in range(14):
            await player.press_next_game_key()
        text_before = player.text
        scores = player.bottom_screen.scene.view.scores
    async with running() as player:
        assert re.search(rf"▶ r Resume +Books. You {scores[0]}, Trunks {scores[1]}", player.text)
        await player.press("enter")
        assert player.text == text_before


async def test_a_game_open_in_another_window_is_not_resumed_and_the_menu_says_so():
    other_client = new_game("war")(AppState())
    play_some_move(other_client, next_decision(other_client))
    async with running() as player:
        await player.press("enter")
        assert player.screen_name == "MenuScreen"
        assert "another window" in player.text


async def test_set_up_picks_seats_and_rules_and_can_be_saved_under_a_name():
    async with running() as player:
        await player.press("s", "down", "enter", *"Gran", "enter", "enter")
        await player.click("Add a computer")
        await select_row(player, "Lucky draw")
        assert "you asked for" in player.text
        await player.press("right", "end", "enter", *"Gran's rules", "enter")
    async with running() as player:
        await player.click("Gran's rules")
        await player.press(*"Ben", "enter")
        names = [seat.name for seat in player.client.game_info.seats]
        assert names == ["Ben", "Gran", "Dizzy"]
        assert player.client.game_info.rules.lucky_draw == "pass"


async def test_set_up_begins_with_who_plays_and_a_family_of_four_is_seated_for_war():
    async with running() as player:
        await player.press("down", "down", "s")
        assert player.find("Who is playing")[1] < player.find("House rules")[1]
        for name in ("Mia", "Leo"):
            await player.click("Add a person")
            await player.press(*name, "enter", "enter")
        await player.press("up", "up", "d")
        await player.click("Add a computer")
        assert "someone runs out" in player.text
        await player.press("p", *"Dad", "enter")
        assert player.client.player_names.by_seat == ("Dad", "Mia", "Leo", "Dizzy")


async def test_set_up_names_two_computers_of_one_level_as_the_game_will():
    async with running() as player:
        await player.press("s")
        for _ in range(2):
            await player.click("Add a computer")
        shown_names = re.findall(r"Seat \d\W+(\w+) \(", player.text)
        assert shown_names[-2:] == ["Puddle", "Quack"]
        await player.press("p")
        assert list(player.bottom_screen.board.player_names.by_seat[1:]) == shown_names


async def test_set_up_keeps_two_players_and_never_picks_a_heading():
    async with running() as player:
        await player.press("s", "down", "d")
        assert "A game needs two" in player.text
        for key in ("home", "pageup", "up", "down", "pagedown"):
            await player.press(key)
            assert player.app.screen.selected_field.help
        await player.click("House rules")
        assert player.app.screen.selected_field.label == "Save under a name"


async def test_the_rules_that_few_change_are_under_more_rules():
    async with running() as player:
        await player.press("down", "down", "s")
        assert not any(title in player.text for title in ("Deal ", "Won cards", "Round limit"))
        await player.click("More rules")
        assert all(title in player.text for title in ("Deal ", "Won cards", "Round limit"))
        await select_row(player, "Won cards")
        await player.press("left", "m")
        assert "More rules… (1 changed)" in player.text
        await player.press("p")
        assert player.client.game_info.rules.pickup == "pile"


async def test_a_config_that_cannot_be_dealt_is_explained_and_the_preset_fixes_it():
    async with running() as player:
        await player.press("s")
        for _ in range(4):
            await player.click("Add a computer")
        await select_row(player, "Cards each")
        await player.press("enter", "9", "enter", "p")
        assert player.screen_name == "SetUpScreen"
        assert "6 hands of 9 need 54 cards" in player.text
        await player.click("Reset")
        await player.press("p")
        assert len(player.client.game_info.seats) == 2
        assert player.client.game_info.rules.hand_size == 4


async def test_a_setting_takes_effect_at_once_and_is_kept():
    async with running() as player:
        await player.press("o")
        dark_bg = player.segments[1][0].style.bgcolor
        await player.press("enter", *"Ana", "enter", "down", "right")
        await player.wait_until(lambda: player.segments[1][0].style.bgcolor != dark_bg)
    settings = AppState().settings.values
    assert (settings.name, settings.theme, settings.speed) == ("Ana", "light", "normal")


async def test_settings_are_shown_in_words_and_stored_as_their_usual_values(home):
    async with running() as player:
        await player.press("o")
        await select_row(player, "Hands-on play")
        assert "only in Junior" in player.text
        await player.press("right")
        assert re.search("Hands-on play +◀ always", player.text)
    assert 'hands-on = "on"' in (home / "settings.toml").read_text()


async def test_a_bad_setting_is_named_on_screen(home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "[bold]pink"')
    async with running() as player:
        await player.wait_for_text("'[bold]pink' is not dark")


async def test_history_replays_and_deletes():
    store_game("books")
    async with running() as player:
        await player.press("h", "enter")
        assert player.screen_name == "ReplayScreen"
        await player.press("m", "d", "enter")
        assert "1 game" in player.text
        await player.press("d", "y")
        assert "0 games" in player.text
    assert not AppState().game_store.list_games().games


async def test_history_names_a_damaged_file_and_lists_the_rest(home):
    store_game("war")
    (home / "games" / "cut.json").write_text('{"format": 1, "game"')
    async with running() as player:
        await player.press("h", "up")
        assert "cut short" in " ".join(player.text.split())
        assert "Dizzy" in player.text


@pytest.mark.parametrize("game", ["pairs", "war"])
async def test_replay_steps_forwards_and_backwards_and_plays_by_itself(game):
    rules = {"rounds": 5} if game == "war" else {"refill": "none"}
    record = store_game(game, **rules)
    async with running(lambda app_state: Playback(record)) as player:
        await player.press(*["right"] * 6)
        text_after_six_steps = player.text
        await player.press("right")
        assert player.text != text_after_six_steps
        await player.press("left")
        assert player.text == text_after_six_steps
        await player.press("end")
        text_at_end = player.text
        await player.press("up", "a")
        await player.wait_until(lambda: player.text == text_at_end)


async def test_replay_turns_the_hands_face_up_only_once_the_game_is_over():
    client = new_game("books", deal="7C 8C\nKS KD", refill="none")(AppState())
    unfinished = runner_record(client)
    finished = play_moves(client)
    for record, are_hands_shown in ((unfinished, False), (finished, True)):
        async with running(lambda app_state, record=record: Playback(record)) as player:
            await player.press("f")
            assert ("K♠♦" in player.text) == are_hands_shown


async def test_the_arrows_beside_a_value_can_be_clicked():
    async with running() as player:
        await player.click("◀")
        assert "Level: gentle." in player.text
        await player.click("Settings")
        await player.click("dark")
        await player.click("◀")
        assert player.app.settings.theme == "dark"


@pytest.mark.parametrize(("keys", "row_text"), [([], "War: Classic"), (["h"], "books")])
async def test_the_row_under_the_pointer_is_marked(keys, row_text):
    store_game("books")
    store_game("war", rounds=1)
    async with running() as player:
        await player.press(*keys)
        x, y = player.find(row_text)
        cell_before = player.strips[y].crop(x, x + 1)
        await player.pilot.hover(offset=(x, y))
        await player.wait_until(lambda: player.strips[y].crop(x, x + 1) != cell_before)


async def test_a_name_is_edited_with_the_usual_keys_in_the_order_that_they_were_pressed():
    async with running() as player:
        keys = [*"Ana Lee", "ctrl+w", "backspace", "home", "delete", "I", "end", "!", "enter"]
        await player.press_in_burst("o", "enter", *keys)
        assert player.app.settings.name == "Ina!"


async def test_a_long_history_has_headings_and_a_scrollbar_and_every_page_can_be_reached(home):
    record = store_game("war", rounds=1)
    for number in range(450):
        duplicate = structs.replace(record, id=f"{number:03}")
        (home / "games" / f"{duplicate.id}.json").write_text(duplicate.to_json())
    async with running() as player:
        await player.press("h")
        data_table = player.app.screen.query_one(DataTable)
        assert re.search("When +Game +Against +Result", player.text)
        assert data_table.show_vertical_scrollbar
        assert data_table.row_count < 450
        for keys, game_id in ((["end"], "449"), (["up"] * 50, "399"), (["down"] * 51, record.id)):
            await player.press_in_burst(*keys)
            assert f"id {game_id}." in player.text


async def test_a_name_keeps_its_joiners_when_it_is_typed():
    async with running() as player:
        await player.press_in_burst("o", "enter", *"👩\u200d🚀", "enter")
        assert player.app.settings.name == "👩\u200d🚀"


async def test_a_long_pasted_name_is_cut_and_not_dropped():
    async with running() as player:
        player.send("o", "enter")
        player.app.post_message(events.Paste("Zoe\u0308 " * 30 + "\nmore"))
        await player.press_in_burst("enter")
        assert player.app.settings.name == ("Zoë " * 5).strip()


@pytest.mark.parametrize("size", [(134, 30), (140, 45)])
async def test_settings_show_each_rows_help_whole_in_a_wide_window(size):
    async with running(size=size) as player:
        await player.press("o")
        assert any("green clubs and blue diamonds." in row for row in player.rows)
