"""Tests of the "Who's playing?" dialog, and of the main menu's sections."""

import re
from datetime import date, timedelta

import pytest

from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.game import GO_FISH
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig
from tests.session.helpers import play_moves, store_game
from tests.tui.driver import running
from tests.tui.scenes import as_mia


async def test_one_key_adds_a_person_with_a_name_and_a_face_and_the_menu_switches_to_that_person():
    store_game("books", 2)
    async with running() as player:
        assert "Resume" in player.text
        assert "is playing" not in player.text
        await player.press("w")
        await player.click("Add someone")
        await player.press_in_burst(*"Leo", "enter")
        await player.click("frog")
        assert "Resume" not in player.text
        assert "Leo is playing" in player.text
        await player.press("enter")
        assert player.client.game_info.variant.name == "pairs"
        assert player.client.player_names.by_seat[0] == "Leo"
    assert AppState().current_person.name == "Leo"
    assert AppState().current_person.face == "frog"


async def test_a_double_click_on_a_face_does_not_reach_the_menu_beneath():
    async with running(as_mia()) as player:
        x = 20
        _, y = player.find("Daily deal")
        await player.press("w")
        await player.click_as_a_terminal_does(x, y, when=100)
        await player.wait_until(lambda: player.screen_name == "MenuScreen")
        await player.click_as_a_terminal_does(x + 1, y, when=100.2)
        await player.press("w")
        assert player.screen_name == "PeopleDialog"
        await player.press("escape")
        await player.click_as_a_terminal_does(x, y, when=101)
        await player.wait_until(lambda: player.screen_name != "MenuScreen")


async def test_giving_your_name_keeps_your_game():
    store_game("books", 2)
    async with running() as player:
        await player.press_in_burst("w", "right", "enter", *"Mia", "enter", "enter")
        await player.wait_for_text("Books. Mia ")


async def test_the_games_played_as_you_move_to_an_existing_person_only_after_a_yes():
    store_game("war", rounds=1)
    store_game("war", name="Leo", rounds=1)
    async with running() as player:
        for answer, names in (("n", ["You", "Leo"]), ("y", ["Leo"])):
            await player.press_in_burst("w", "r", *"leo", "enter")
            assert 'Merge "You" into Leo?' in player.text
            await player.press(answer)
            assert [person.name for person in player.app.screen.listed_people] == names
            await player.press("escape")


async def test_a_person_still_called_you_must_give_a_name_to_take_another_seat():
    store_game("war", rounds=1)
    people.set_current_person(AppState(), AppState().local_people.person_called("Mia"))
    async with running() as player:
        await player.press_in_burst("k", "enter", *"Dad", "enter", "enter", "p")
        assert player.client.player_names.by_seat == ("Mia", "Dad")
    assert [person.name for person in AppState().people] == ["Dad", "Mia"]


async def test_a_siblings_animal_is_not_offered_until_all_are_taken():
    async with running(as_mia()) as player:
        await player.press("w", "f")
        assert "cat" in player.text
        assert "frog" not in player.text
        for face in ("fox", "panda", "pig", "bear", "lion", "penguin"):
            people.add(player.app.app_state, face.title(), face)
        await player.press("escape", "f")
        assert "frog" in player.text


async def test_a_click_beside_an_empty_name_box_closes_it_and_one_beside_a_name_does_not():
    async with running() as player:
        for name, expected_screen in (("", "PeopleDialog"), ("Mi", "NameDialog")):
            await player.press_in_burst("escape", "w", "right", "enter", *name)
            await player.click_at(5, 2)
            assert player.screen_name == expected_screen


async def test_a_name_that_is_empty_or_taken_is_refused_in_the_list():
    async with running(as_mia()) as player:
        for name, refusal in (("", "needs a name"), ("leo", "already someone called Leo")):
            await player.press_in_burst("w", "left", "enter", *name, "enter")
            assert refusal in player.text
            await player.press("escape")


async def test_picking_a_sibling_seats_them_without_changing_the_stored_game_config():
    async with running(as_mia()) as player:
        await player.press("k")
        assert "Leo" in player.text
        assert "Mia" not in player.text
        await player.press("enter", *["right"] * 4, "p")
        assert player.client.game_info.variant.name == "junior"
        assert player.client.player_names.by_seat == ("Mia", "Leo")
    assert AppState().configs.for_variant("junior") == GameConfig.default("junior")


async def test_the_history_hides_other_peoples_games_until_they_are_asked_for():
    store_game("war", rounds=1)
    store_game("war", name="Leo", rounds=1)
    async with running() as player:
        await player.press("h")
        assert "1 game (press a for 1 more)" in player.text
        assert "Leo" not in player.text
        await player.press("a")
        assert "Leo v Dizzy" in player.text


async def test_nothing_scrolls_at_80x24_and_a_saved_config_does_not_take_another_rows_key():
    store_game("books", 2)
    for name in "ABC":
        AppState().settings.save_named_config(name, GameConfig.default("war"))
    async with running() as player:
        assert player.app.screen.rows.max_scroll_y == 0
        assert re.search(r"Games(?s:.*)5 Go Fish: Junior(?s:.*)6 Crazy(?s:.*)Together", player.text)
        assert "o Settings" in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (140, 45)])
async def test_many_saved_configs_come_a_page_at_a_time_and_keep_their_keys(size):
    store_game("books", 2)
    names = [f"Mine{letter}" for letter in "ABCDEFGHIJK"]
    for name in names:
        AppState().settings.save_named_config(name, GameConfig.default("war"))
    async with running(size=size) as player:
        page_count = int(re.search(r"page 1 of (\d+)", player.text)[1])
        seen_names = []
        for _ in range(page_count - 1):
            seen_names += re.findall("Mine.", player.text)
            await player.click("More games")
            assert player.app.screen.rows.max_scroll_y == 0
        assert seen_names + re.findall("Mine.", player.text) == names
        await player.press(str(len(VARIANTS) + 1))
        assert player.client.game_info.variant.name == "war"


@pytest.mark.parametrize("by_key", [True, False])
async def test_juniors_picture_and_its_key_resume_the_childs_own_game(by_key):
    solo_game = store_game("junior", 2)
    store_game("junior", 2, vs=("human:Leo",))
    store_game("books", 2)
    async with running() as player:
        x, y = player.find("5 Junior")
        if by_key:
            await player.press("5")
        else:
            await player.click_at(x, y + 3)
        assert player.record.id == solo_game.id


async def test_every_level_is_a_character_on_the_menu():
    async with running() as player:
        await player.press("left")
        for name in LEVELS:
            assert f"{GO_FISH.describe_level(name)} Level: {name}." in player.text
            await player.press("right")


async def test_a_menu_left_open_past_midnight_offers_the_new_days_deal(monkeypatch):
    play_moves(AppState().start_daily(date.today()))
    async with running() as player:
        assert re.search("Daily deal +You (won|lost)", player.text)

        class Tomorrow(date):
            @staticmethod
            def today():
                return date.today() + timedelta(days=1)

        for module in ("app.menu_items", "tui.screens.menus.main_menu"):
            monkeypatch.setattr(f"cardtui.{module}.date", Tomorrow)
        await player.press("down")
        assert re.search("Daily deal +New today. Streak: 1 day.", player.text)


async def test_g_merges_one_person_into_another_only_after_saying_what_will_happen():
    for name in ("Mia", "Amy"):
        store_game("war", name=name, rounds=1)
    async with running() as player:
        await player.press("w")
        for answer, names in (("enter", ["Mia", "Amy", "You"]), ("y", ["Mia", "You"])):
            player.app.screen.selected_index = 1
            await player.press("g", "enter")
            assert "Merge Amy into Mia?" in player.text
            assert "become one person" in player.text
            await player.press(answer)
            assert [person.name for person in player.app.screen.listed_people] == names


async def test_the_owner_is_asked_their_name_when_a_second_person_first_plays():
    store_game("war", rounds=1)
    async with running() as player:
        await player.press("k")
        assert "Your own name" in player.text
        await player.press_in_burst(*"Dad", "enter", *"Mia", "enter", "enter", "p")
        assert player.client.player_names.by_seat == ("Dad", "Mia")
    assert people.count_games(AppState())[AppState().local_people.person_called("Dad").id] == 1


async def test_an_owner_who_gives_no_name_is_asked_once_and_goes_by_their_animal():
    async with running() as player:
        await player.press_in_burst("k", "enter", *"Mia", "enter", "enter", "p")
        assert player.client.player_names.by_seat == ("Cat", "Mia")


async def test_a_child_with_no_name_can_be_seated_in_a_siblings_game_with_enter_alone():
    store_game("war", rounds=1)
    app_state = AppState()
    people.set_current_person(app_state, people.add(app_state, "Leo", "fox"))
    async with running() as player:
        await player.press("k", "enter")
        assert "What is the cat called?" in player.text
        await player.press("enter", "enter", "p")
        assert player.client.player_names.by_seat == ("Leo", "Cat")
