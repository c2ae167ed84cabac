"""Tests that hot-seat play on the full screen shows each hand only to its owner."""

import re

import pytest
from textual import events

from cardtui.app.state import AppState
from cardtui.core.sentences import card_symbol
from cardtui.games.gofish import DrewLucky, Gave, Laid
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.runner.match import replay_frames
from tests.tui.driver import MAX_KEYS, new_game, running

TWO_HANDS = "2C 3C\n4D 5D\npond: 9S KH"
CARD_PATTERN = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


def hot_seat_game(game="books", **options):
    """Return a function that starts a game between Ben, Ana and a computer at one keyboard."""
    return new_game(game, vs=["human:Ana", "expert"], name="Ben", seed=7, **options)


def cards_known_to(record, seat):
    """Return the symbol of every card that a seat has held, or has been shown, in a game."""
    cards = set()
    for event, view in replay_frames(record, seat):
        cards.update(view.hand)
        if isinstance(event, Gave | Laid):
            cards.update(event.cards)
        if isinstance(event, DrewLucky):
            cards.add(event.card)
    return set(map(card_symbol, cards))


def assert_no_hidden_card_is_shown(player):
    """Assert that the screen and the log show only cards that the current viewer may know.

    A seat may be the viewer only during its own turn. A screen for everyone must not say "You".
    """
    seat = player.client.game_info.seat
    if seat is not None:
        assert player.screen_name in ("GoFishScreen", "RankSelectScreen")
        assert seat == player.bottom_screen.scene.view.turn

    log = " ".join(line.to_text(card_symbol) for line in player.bottom_screen.board.log.lines)
    assert set(CARD_PATTERN.findall(player.text + log)) <= cards_known_to(player.record, seat)
    if seat is None:
        assert not re.search(r"\bYou\b|\bYour\b", player.text + log)


@pytest.mark.usefixtures("quick_hand_overs")
async def test_a_hand_is_shown_only_for_its_owners_decision_and_shared_screens_never_say_you():
    async with running(hot_seat_game("pairs", refill="none", hand_size=7)) as player:
        viewers = set()
        for step in range(1, MAX_KEYS):
            assert_no_hidden_card_is_shown(player)
            if player.screen_name == "PlayAgainScreen":
                break
            viewers.add(player.client.game_info.seat)
            # Press the undo key now and then, as undoing a move must not reveal a hand either.
            if step % 13 == 0 and player.screen_name == "GoFishScreen":
                await player.press("u")
            else:
                await player.press_next_game_key()
        assert player.record.result
        assert viewers == {None, 0, 1}


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_first_turn_waits_behind_a_hand_over_that_names_the_person():
    async with running(hot_seat_game()) as player:
        assert "Pass the keyboard to Ben" in player.text
        await player.press("space", "7", "h")
        assert player.screen_name == "HandOverDialog"
        await player.press("enter")
        assert "Your turn." in player.text


async def test_the_toss_is_called_by_name_with_no_hand_on_show():
    async with running(hot_seat_game("pairs")) as player:
        assert "Ben: heads or tails?" in player.text
        assert_no_hidden_card_is_shown(player)


@pytest.mark.usefixtures("quick_hand_overs")
async def test_resume_begins_with_a_hand_over():
    AppState().settings.change("name", "Ben")
    async with running(hot_seat_game()) as player:
        await player.play_until(lambda: len(player.record.moves) > 2)
        await player.press("m", "enter")
        assert player.screen_name == "HandOverDialog"
        assert_no_hidden_card_is_shown(player)
        await player.press("enter")
        assert_no_hidden_card_is_shown(player)


@pytest.mark.parametrize(
    "keys", [["2", "enter"], ["enter"] * 12, ["2", "x", "enter"], ["2", "?", "x", "enter"]]
)
async def test_only_a_fresh_press_after_a_quiet_moment_opens_the_next_hand(keys, event_clock):
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        event_clock.now += 1.5
        await player.press("enter")
        await player.press_in_burst(*keys)
        assert player.screen_name == "HandOverDialog"
        assert "Pass the keyboard to Ana" in player.text
        event_clock.now += 1.5
        await player.press("enter")
        assert "Ana ·" in player.rows[13]


async def test_an_enter_that_was_typed_ahead_shows_no_hand_however_late_it_is_handled(event_clock):
    async with running(hot_seat_game()) as player:
        typed_ahead = events.Key("enter", None)
        event_clock.now = 10
        player.app.post_message(typed_ahead)
        await player.settle()
        assert player.screen_name == "HandOverDialog"


async def test_neither_tapping_nor_clicking_for_seconds_opens_the_next_hand(event_clock):
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        for tap in range(8):
            event_clock.now += 0.7
            if tap % 2:
                await player.press("enter")
            else:
                await player.pilot.click(offset=(40, 22))
            await player.settle()
            assert player.screen_name == "HandOverDialog"
        event_clock.now += 1.1
        await player.wait_for_text("Press Enter to see")
        await player.click("Press Enter to see")
        assert player.screen_name == "GoFishScreen"


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_seed_is_long_and_is_shown_only_once_the_game_is_over():
    config = GameConfig("pairs", ("human:Ana",), {"ranks": 5, "hand-size": 3})
    async with running(lambda app_state: app_state.start_game(config)) as player:
        seed = player.record.seed
        await player.play_until(lambda: player.record.moves)
        assert not player.record.result
        assert seed > 10**9
        for keys in ([], ["m", "h"], ["p"]):
            await player.press(*keys)
            assert str(seed)[:6] not in player.text
        await player.press("m", "enter")
        await player.skip_ahead(10**6)
        await player.wait_for_text("Play again?")
        assert f"deal {seed}" in player.rows[0]


@pytest.mark.usefixtures("quick_hand_overs")
async def test_everyone_sees_how_a_turn_ended_and_only_its_owner_what_was_drawn():
    async with running(new_game("books", vs=["human:Ana"], name="Ben", deal=TWO_HANDS)) as player:
        await player.press("enter", "2")
        assert player.log[-4:-1] == [
            "Ben asks for twos.",
            'Ana says "Go Fish!"',
            "Ben draws a card.",
        ]
        assert "9♠" not in player.text
        await player.press("enter", "4", "enter")
        assert "9♠    ★" in player.text


async def test_skipping_animations_with_enter_never_shows_a_hand_even_to_the_same_player(
    event_clock,
):
    deal = "2C 3C\n2D 5D"
    start_game = new_game("books", vs=["human:Ana"], name="Ben", deal=deal)
    async with running(start_game, speed="slow") as player:
        await player.press_in_burst("x")
        await player.wait_until(lambda: player.screen_name == "HandOverDialog")
        event_clock.now += 1.5
        await player.press("enter")
        await player.press_in_burst("2", "enter", "enter", "enter")
        assert "It is Ben's turn again" in player.text
        assert "3♣" not in player.text


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_deal_of_an_unfinished_game_cannot_be_played_again_to_see_its_hands():
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        await player.press("enter", "2", "m", "h", "s")
        assert player.screen_name == "HistoryScreen"
        assert "Finish that game first" in player.text


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_replay_of_an_unfinished_game_shows_nobodys_hand():
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        await player.press("enter", "2", "m", "h", "p", "end", "f")
        assert player.screen_name == "ReplayScreen"
        assert "asks for twos" in player.text
        assert not CARD_PATTERN.findall(player.text)
