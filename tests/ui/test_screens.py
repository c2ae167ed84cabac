"""The menu and the pages behind it."""

import re

import pytest

from cardtui.session.playback import Playback
from cardtui.session.sitting import Sitting
from tests.session.helpers import play_out, store
from tests.ui.driver import new_game, running


async def go_to(player, label):
    while not any(row.lstrip().startswith("▶") and label in row for row in player.rows):
        await player.press("down")


async def test_the_menu_says_what_each_game_is_and_enter_starts_one_at_once():
    async with running() as player:
        for blurb in ("make pairs", "all four", "High card wins", "52 cards"):
            assert blurb in player.text
        await player.press("enter")
        assert player.session.game.name == "pairs"


async def test_the_opponent_is_chosen_on_the_menu_and_remembered():
    async with running() as player:
        await player.press("down", "left")
    async with running() as player:
        await player.press("2")
        assert player.session.seats[1].player == "expert"


async def test_resume_is_first_on_the_menu_and_brings_back_the_same_table_and_log():
    async with running(new_game("books", vs=["memory"], seed=3)) as player:
        for _ in range(14):
            await player.take_a_step()
        before, scores = player.text, player.table.scene.view.scores
    async with running() as player:
        assert re.search(
            rf"▶ r Resume +Go Fish: Books. You {scores[0]}, Computer {scores[1]}", player.text
        )
        await player.press("enter")
        assert player.text == before


async def test_a_game_open_in_another_window_is_not_resumed_and_the_menu_says_so():
    other = new_game("war")(Sitting())
    other.turn()
    async with running() as player:
        await player.press("enter")
        assert player.page == "MenuScreen"
        assert "another window" in player.text


async def test_set_up_picks_seats_and_rules_and_can_be_saved_under_a_name():
    async with running() as player:
        await player.press("s", "down", "right", "down", "down", "left", "enter", *"Gran", "enter")
        await go_to(player, "Lucky draw")
        assert "the very rank you asked for" in player.text
        await player.press("right", "end", "enter", *"Gran's rules", "enter")
    async with running() as player:
        await player.click("Gran's rules")
        assert [seat.name for seat in player.session.seats] == ["Player 1", "Gran", "Computer"]
        assert player.session.rules.lucky_draw == "pass"


async def test_a_mix_that_cannot_be_dealt_is_explained_and_the_preset_mends_it():
    async with running() as player:
        await player.press("s", "down", "left")
        await go_to(player, "Cards each")
        await player.press("enter", "9", "enter", "p")
        assert player.page == "SetUpScreen"
        assert "6 hands of 9 need 54 cards" in player.text
        await player.click("Back to the preset")
        await player.press("p")
        assert (len(player.session.seats), player.session.rules.hand_size) == (2, 4)


async def test_a_set_up_that_would_fail_under_another_name_is_not_remembered():
    Sitting().settings.change("name", "Ben")
    async with running() as player:
        await player.press("s", "down", "down", "down", "left", "enter", *"Player 1", "enter")
        assert "two players are called" in player.text
        await player.press("m")
        assert "against Player 2" in player.text


async def test_a_setting_takes_effect_at_once_and_is_kept():
    async with running() as player:
        await player.press("o")
        dark = player.segments[1][0].style.bgcolor
        await player.press("enter", *"Ana", "enter", "down", "right")
        await player.until(lambda: player.segments[1][0].style.bgcolor != dark)
    settings = Sitting().settings.values
    assert (settings.name, settings.theme, settings.speed) == ("Ana", "light", "normal")


async def test_a_bad_setting_is_named_on_screen(home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "[bold]pink"')
    async with running() as player:
        await player.sees("'[bold]pink' is not dark")


async def test_history_replays_and_deletes():
    store("books")
    async with running() as player:
        await player.press("h", "enter")
        assert player.page == "ReplayScreen"
        await player.press("m", "d", "enter")
        assert "1 game" in player.text
        await player.press("d", "y")
        assert "0 games" in player.text
    assert not Sitting().history.listing().entries


async def test_history_names_a_damaged_file_and_lists_the_rest(home):
    store("war")
    (home / "games" / "cut.json").write_text('{"format": 1, "game"')
    async with running() as player:
        await player.press("h", "up")
        assert "cut short" in " ".join(player.text.split())
        assert "computer" in player.text


@pytest.mark.parametrize("game", ["pairs", "war"])
async def test_replay_steps_forwards_and_backwards_and_plays_by_itself(game):
    record = store(game, **({"rounds": 5} if game == "war" else {"refill": "none"}))
    async with running(lambda sitting: Playback(record)) as player:
        await player.press(*["right"] * 6)
        sixth = player.text
        await player.press("right")
        assert player.text != sixth
        await player.press("left")
        assert player.text == sixth
        await player.press("end")
        end = player.text
        await player.press("up", "a")
        await player.until(lambda: player.text == end)


async def test_replay_turns_the_hands_face_up_only_once_the_game_is_over():
    session = new_game("books", deal="7C 8C\nKS KD", refill="none")(Sitting())
    unfinished = session.record()
    for record, shown in ((unfinished, False), (play_out(session), True)):
        async with running(lambda sitting, record=record: Playback(record)) as player:
            await player.press("f")
            assert ("K♠♦" in player.text) == shown


async def test_review_lets_you_try_again_before_it_shows_the_answer():
    store("books", seed=5)
    async with running() as player:
        await player.press("h", "r", "n")
        moment = player.app.screen._moment
        answer = " ".join(moment.explanation.split()[:5])
        assert "Try again" in player.text
        await player.press(moment.ask.rank.label[-1])
        assert answer not in player.text
        await player.press(moment.best.rank.label[-1])
        assert answer in player.text


async def test_statistics_show_totals_and_recent_form():
    results = [store("books", seed=seed).result for seed in range(3)]
    won = sum(result.winners == (0,) for result in results)
    async with running() as player:
        await player.press("t")
        assert re.search(rf"You +books +random +3 +{won} +0 +{3 - won}", player.text)
        assert re.search(" +".join("W" if r.winners == (0,) else "L" for r in results), player.text)
