"""Tests of what helps a new Go Fish player, and of the daily deal, the next level and review."""

import re
from datetime import date

import pytest

from cardtui.app.state import AppState
from cardtui.games.gofish import Laid, Missed
from cardtui.tui.gofish.panels.pond import water_area
from tests.tui.driver import new_game, running
from tests.tui.scenes import scene

DEAL = "You: 2C 5C 7C\nComputer: 2H\npond: 3C 4C 6C 8C 8D"


def hands_on_game():
    """Turn on hands-on play, and return an opener for a game of pairs with a known deal."""
    AppState().settings.change("hands-on", "on")
    return new_game("pairs", vs=["gentle"], deal=DEAL, first="first-seat", ranks=7)


async def click_first_card(player):
    """Wait for the player's turn, and then click the first card in the hand."""
    await player.wait_until(lambda: player.bottom_screen.animator.is_waiting_for_input)
    await player.click_widget(player.bottom_screen.board.hand.card_widgets[0])


@pytest.mark.parametrize("input_method", ["keys", "clicks"])
async def test_the_daily_deal_is_played_to_the_end(input_method):
    async with running() as player:
        await (player.press("y") if input_method == "keys" else player.click("Daily deal"))
        await player.skip_ahead(22)
        for _ in range(200):
            if player.screen_name == "PlayAgainScreen":
                break
            await (
                player.press_next_game_key() if input_method == "keys" else click_first_card(player)
            )
        assert player.record.seats[1].player == "expert"
        assert f"cardtui {date.today()}: " in player.text
        await (player.press("n") if input_method == "keys" else player.click("n No"))
        assert "Streak: 1 day." in player.text


async def test_in_hands_on_play_a_card_stays_in_the_pond_until_you_draw_it():
    async with running(hands_on_game()) as player:
        await player.press("5", "7")
        assert "Draw a card first" in player.text
        assert "3♣" not in player.text
        await player.press("space")
        assert "You draw the 3C." in player.log


async def test_in_hands_on_play_a_wrong_answer_is_corrected_and_only_the_true_one_goes_on():
    async with running(hands_on_game()) as player:
        await player.press("5", "enter")
        corrections = {"enter": "Any twos?", "g": "you do have a two", "7": "Not that"}
        for key, correction in corrections.items():
            await player.press(key)
            assert correction in player.text
            assert not any("You give" in line for line in player.log)
        await player.press("2")
        assert "You give Clover the 2C." in player.log


@pytest.mark.parametrize("wrong_key", ["5", "enter"])
async def test_in_hands_on_play_go_fish_is_picked_for_enter_after_a_wrong_answer(wrong_key):
    AppState().settings.change("hands-on", "on")
    async with running(new_game("books", deal="5C 7C\n2H\npond: 3C 4C")) as player:
        await player.press("5", "enter", wrong_key)
        assert "▶g Go Fish!◀" in player.text
        await player.press("enter")
        assert 'You say "Go Fish!"' in player.log


async def test_hands_on_changes_no_record():
    records = []
    for setting in ("on", "off"):
        AppState().settings.change("hands-on", setting)
        async with running(new_game("pairs", seed=5, ranks=5, first="first-seat")) as player:
            player._an_ask = lambda: player.bottom_screen.scene.view.hand[0].rank.label
            await player.play_to_the_end()
            records.append((player.record.moves, player.record.assisted))
    assert records[0] == records[1]


async def test_only_the_first_turn_of_the_first_game_says_the_goal():
    async with running(new_game("pairs", deal=DEAL, first="first-seat")) as player:
        assert "Make the most pairs to win." in player.text
        await player.press("2")
        await player.play_until(
            lambda: "Your turn." in player.text and player.screen_name == "GoFishScreen"
        )
        assert "Make the most pairs" not in player.text
    async with running(hands_on_game()) as player:
        assert "Make the most pairs" not in player.text


async def test_the_computer_smiles_when_you_win_a_card():
    async with running(new_game("books", deal="2C 5C\n2H 9H"), ascii_only=True) as player:
        assert "<(o )" in player.text
        await player.press("2")
        assert "<(^ )" in player.text


async def test_a_pair_is_shown_for_longer_than_a_miss():
    async with running(hands_on_game()) as player:
        player.app.settings.speed = "normal"
        board = player.bottom_screen.board
        view = player.bottom_screen.scene.view

        def seconds_shown(event):
            pauses = board.animate_frame((event, view), player.bottom_screen.animator)
            return sum(pause.seconds for pause in pauses)

        board.log_frame = lambda frame: None
        pair_seconds = seconds_shown(Laid(0, view.hand[:2]))
        miss_seconds = seconds_shown(Missed(0, 1, view.hand[0].rank))
        assert pair_seconds > 2 * miss_seconds


async def test_a_moving_card_covers_no_name_and_shows_no_felt():
    async with running(new_game("books", vs=["random"] * 2, deal="2C 3C\n2H 2D 9H\n5H")) as player:
        board = player.bottom_screen.board
        steps_in_flight = 0
        player.client.play(player.bottom_screen.scene.view.legal[0])
        player.app.settings.speed = "fast"
        for _ in range(2):
            for _ in board.animate_frame(
                player.client.next_step().frame, player.bottom_screen.animator
            ):
                player.app.redraw()
                await player.settle()
                assert all(name in player.text for name in ("Dizzy · ", "You · "))
                if board._flying_cards.display:
                    steps_in_flight += 1
                    rows = board._flying_cards.render_lines(board._flying_cards.size.region)
                    assert not any(half in row.text for row in rows for half in "▄▀")
        assert steps_in_flight > 3


@pytest.mark.parametrize("size", [(80, 24), (120, 30)])
async def test_the_rank_dialog_leaves_the_pond_the_speech_and_the_log_as_they_were(size):
    async with scene("go-fish", size) as player:
        pond = player.bottom_screen.board.layout(player.app.size).pond
        assert water_area(pond) in pond
        before = player.rows[: pond.bottom]
        await player.press("enter")
        assert player.rows[: pond.bottom] == before


async def test_the_bell_rings_when_your_turn_comes_only_if_it_is_on():
    rings = []
    for setting in ("off", "on"):
        AppState().settings.change("bell", setting)
        async with running(new_game("books", deal="2C 5C\n2H 9H\npond: 3C 4C")) as player:
            player.app.bell = lambda setting=setting: rings.append(setting)
            await player.press("2", "5")
    assert rings == ["on"]


async def test_a_win_offers_the_next_level_and_the_menu_keeps_that_opponent():
    async with running(new_game("pairs", deal="2C 2D\n3C", refill="none", vs=["memory"])) as player:
        await player.click("Try Hoot")
        assert player.client.game_info.seats[1].player == "expert"
        await player.press("m")
        assert re.search("▶ 1 Go Fish: Pairs(?s:.*)Level: expert", player.text)
    assert AppState().settings.values.config_for("pairs").vs == ("random",)


def daily_deal(app_state):
    return app_state.start_daily(date(2026, 3, 1))


@pytest.mark.parametrize("start", [daily_deal, new_game("books")], ids=["daily", "ordinary"])
@pytest.mark.parametrize("key", "hnux")
async def test_the_first_press_of_a_key_for_help_only_warns_and_says_what_it_costs(key, start):
    async with running(start) as player:
        await player.press_next_game_key()
        await player.press(key)
        assert f"marks the game as assisted. Press {key} again" in player.text
        assert "earns no star" in player.log[-1]
        assert not player.bottom_screen.xray_cursor
        assert player.record.assisted is False
        await player.press(key)
        assert player.record.assisted


async def test_a_warning_is_confirmed_only_by_its_own_key():
    async with running(daily_deal) as player:
        for size in ((80, 24), (40, 16)):
            await player.resize(*size)
            await player.press("h", "n", "u", "x")
            assert not player.client.assisted


async def test_the_keys_for_who_starts_name_every_seat():
    async with scene("who-starts") as player:
        assert re.search("y You +1 Dizzy +2 Muddle +3 Trunks", player.rows[-1])


async def test_a_review_opens_on_its_summary_and_its_cursor_follows_the_ask():
    async with scene("summary") as player:
        assert all(text in player.text for text in ("Skill: ", "Luck: ", "biggest mistakes"))
        assert player.text.count("• Ask") == 3
        columns = []
        for key in ("right", "end"):
            await player.press(key)
            columns.append(player.rows[7].index("▲"))
        assert columns[0] < columns[1]
