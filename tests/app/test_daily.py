"""The daily deal."""

import re
from datetime import date, timedelta

import pytest

from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.session.lobby.game_config import GameConfig
from tests.net.helpers import app_state_of
from tests.session.helpers import play_out, record_of

DAY = date(2026, 3, 1)


def played(day=DAY, decisions=1000, app_state=None):
    client = (app_state or AppState()).start_daily(day)
    record = play_out(client, decisions)
    client.leave()
    return record


def daily(day=DAY):
    return DailyDeal(AppState().game_store, day, AppState().current_person)


def test_a_date_gives_everyone_the_same_game_whatever_their_set_up():
    elsewhere = app_state_of("Ana")
    elsewhere.settings.save_last_config(GameConfig("books", ("memory",) * 2, {"hand-size": 3}))
    ours, theirs = played(), played(app_state=elsewhere)
    assert (ours.deal, ours.moves, ours.rules) == (theirs.deal, theirs.moves, theirs.rules)
    assert played(DAY + timedelta(1), 0).deal != ours.deal


def test_a_dates_deal_is_kept_for_good():
    assert " ".join(map(str, daily().new_record().deal.hands[0])) == "5D 8C 8S 10D 10C 4D 6C"


def test_a_first_try_that_was_left_is_carried_on_and_not_begun_again():
    left = played(decisions=3)
    assert record_of(AppState().start_daily(DAY)).moves == left.moves


def test_only_the_first_try_counts_and_a_second_is_practice():
    first = played()
    line = daily().share_line(first)
    app_state = AppState()
    second = played(app_state=app_state)
    assert (second.deal, second.assisted) == (first.deal, True)
    assert line in app_state.data_dir.take_messages()[0]
    assert daily().share_line(daily().first_try) == line


def test_two_windows_cannot_each_have_a_first_try():
    client = AppState().start_daily(DAY)
    with pytest.raises(InputError, match="another window"):
        AppState().start_daily(DAY)
    client.leave()


def test_a_streak_is_days_in_a_row_and_waits_for_today():
    for back in (1, 2, 4):
        played(DAY - timedelta(back))
    assert (daily().streak, daily(DAY + timedelta(1)).streak) == (2, 0)
    played()
    assert daily().streak == 3


def test_the_line_to_share_has_only_the_date_the_score_and_counts_and_owns_up_to_help():
    client = AppState().start_daily(DAY)
    play_out(client, 1)
    client.coach()
    line = daily().share_line(play_out(client))
    assert re.fullmatch(
        r"cardtui 2026-03-01: (won|lost) \d+-\d+ with help, \d+/\d+ hits, streak 1", line
    )


def test_playing_its_cards_from_the_history_marks_a_first_try_that_is_still_open():
    played(decisions=3)
    (game,), _ = list_past_games(AppState())
    game.play_same_deal().leave()
    assert played().assisted


@pytest.mark.parametrize("help_", ["reveal_game", "coach"])
def test_help_before_the_first_move_is_not_wiped_by_leaving(help_):
    client = AppState().start_daily(DAY)
    getattr(client, help_)()
    client.leave()
    assert played().assisted
