"""The daily deal."""

import re
from datetime import date, timedelta

import pytest

from cardtui.app.daily import Daily
from cardtui.app.past_games import past_games
from cardtui.app.state import Club
from cardtui.core.errors import InputError
from cardtui.session.lobby.game_config import Lineup
from tests.net.helpers import club_of
from tests.session.helpers import play_out, record_of

DAY = date(2026, 3, 1)


def played(day=DAY, decisions=1000, club=None):
    chair = (club or Club()).daily(day)
    record = play_out(chair, decisions)
    chair.leave()
    return record


def daily(day=DAY):
    return Daily(Club().history, day, Club().person)


def test_a_date_gives_everyone_the_same_game_whatever_their_set_up():
    elsewhere = club_of("Ana")
    elsewhere.settings.remember(Lineup("books", ("memory",) * 2, {"hand-size": 3}))
    ours, theirs = played(), played(club=elsewhere)
    assert (ours.deal, ours.moves, ours.rules) == (theirs.deal, theirs.moves, theirs.rules)
    assert played(DAY + timedelta(1), 0).deal != ours.deal


def test_a_dates_deal_is_kept_for_good():
    assert " ".join(map(str, daily().deal().deal.hands[0])) == "5D 8C 8S 10D 10C 4D 6C"


def test_a_first_try_that_was_left_is_carried_on_and_not_begun_again():
    left = played(decisions=3)
    assert record_of(Club().daily(DAY)).moves == left.moves


def test_only_the_first_try_counts_and_a_second_is_practice():
    first = played()
    line = daily().share_line(first)
    club = Club()
    second = played(club=club)
    assert (second.deal, second.assisted) == (first.deal, True)
    assert line in club.home.take_warnings()[0]
    assert daily().share_line(daily().first_try) == line


def test_two_windows_cannot_each_have_a_first_try():
    chair = Club().daily(DAY)
    with pytest.raises(InputError, match="another window"):
        Club().daily(DAY)
    chair.leave()


def test_a_streak_is_days_in_a_row_and_waits_for_today():
    for back in (1, 2, 4):
        played(DAY - timedelta(back))
    assert (daily().streak, daily(DAY + timedelta(1)).streak) == (2, 0)
    played()
    assert daily().streak == 3


def test_the_line_to_share_has_only_the_date_the_score_and_counts_and_owns_up_to_help():
    chair = Club().daily(DAY)
    play_out(chair, 1)
    chair.coach()
    line = daily().share_line(play_out(chair))
    assert re.fullmatch(
        r"cardtui 2026-03-01: (won|lost) \d+-\d+ with help, \d+/\d+ hits, streak 1", line
    )


def test_playing_its_cards_from_the_history_marks_a_first_try_that_is_still_open():
    played(decisions=3)
    (game,), _ = past_games(Club())
    game.same_deal().leave()
    assert played().assisted


@pytest.mark.parametrize("help_", ["reveal_game", "coach"])
def test_help_before_the_first_move_is_not_wiped_by_leaving(help_):
    chair = Club().daily(DAY)
    getattr(chair, help_)()
    chair.leave()
    assert played().assisted
