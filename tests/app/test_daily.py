"""Tests of the daily deal: its cards, the first try, streaks and the line to share."""

import re
from datetime import date, timedelta

import pytest

from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.games.gofish.bots.coach import Coach
from cardtui.session.lobby.game_config import GameConfig
from tests.net.helpers import app_state_of
from tests.session.helpers import play_moves, runner_record

DAY = date(2026, 3, 1)


def play_daily(day=DAY, decisions=1000, app_state=None):
    """Play a daily deal for at most so many decisions, leave the game, and return its record."""
    client = (app_state or AppState()).start_daily(day)
    record = play_moves(client, decisions)
    client.leave()
    return record


def daily_deal(day=DAY):
    """Return the current person's daily deal for a date."""
    return DailyDeal(AppState().game_store, day, AppState().current_person)


def test_a_date_gives_everyone_the_same_game_whatever_their_set_up():
    anas_app_state = app_state_of("Ana")
    anas_app_state.settings.save_last_config(GameConfig("books", ("memory",) * 2, {"hand-size": 3}))
    own_game = play_daily()
    anas_game = play_daily(app_state=anas_app_state)
    assert own_game.deal == anas_game.deal
    assert own_game.moves == anas_game.moves
    assert own_game.rules == anas_game.rules
    assert play_daily(DAY + timedelta(1), 0).deal != own_game.deal


def test_a_dates_deal_never_changes():
    assert " ".join(map(str, daily_deal().new_record().deal.hands[0])) == "5D 8C 8S 10D 10C 4D 6C"


def test_a_first_try_that_was_left_is_carried_on_and_not_begun_again():
    unfinished = play_daily(decisions=3)
    assert runner_record(AppState().start_daily(DAY)).moves == unfinished.moves


def test_only_the_first_try_counts_and_a_second_is_practice():
    first = play_daily()
    line = daily_deal().share_line(first)
    app_state = AppState()
    second = play_daily(app_state=app_state)
    assert (second.deal, second.assisted) == (first.deal, True)
    assert line in app_state.data_dir.take_messages()[0]
    assert daily_deal().share_line(daily_deal().first_try) == line


def test_two_windows_cannot_each_have_a_first_try():
    client = AppState().start_daily(DAY)
    with pytest.raises(InputError, match="another window"):
        AppState().start_daily(DAY)
    client.leave()


def test_a_streak_is_days_in_a_row_and_an_unplayed_today_does_not_end_it():
    for days_ago in (1, 2, 4):
        play_daily(DAY - timedelta(days_ago))
    assert (daily_deal().streak, daily_deal(DAY + timedelta(1)).streak) == (2, 0)
    play_daily()
    assert daily_deal().streak == 3


def test_the_line_to_share_has_only_the_date_the_score_and_counts_and_mentions_any_help():
    client = AppState().start_daily(DAY)
    play_moves(client, 1)
    client.coach(Coach)
    line = daily_deal().share_line(play_moves(client))
    assert re.fullmatch(
        r"cardtui 2026-03-01: (won|lost) \d+-\d+ with help, \d+/\d+ hits, streak 1", line
    )


def test_playing_the_same_deal_from_the_history_marks_an_unfinished_first_try_as_assisted():
    play_daily(decisions=3)
    (game,), _ = list_past_games(AppState())
    game.play_same_deal().leave()
    assert play_daily().assisted


@pytest.mark.parametrize(("help_method", "arguments"), [("reveal_game", []), ("coach", [Coach])])
def test_help_before_the_first_move_is_not_wiped_by_leaving(help_method, arguments):
    client = AppState().start_daily(DAY)
    getattr(client, help_method)(*arguments)
    client.leave()
    assert play_daily().assisted
