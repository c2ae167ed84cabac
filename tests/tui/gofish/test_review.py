"""Tests of the screen that reviews a finished game of Go Fish."""

import re

import pytest
from msgspec import structs

import cardtui
from cardtui.session.playback import Playback
from cardtui.tui.gofish.review_chart import FIRST_COLUMN_X, MARK_BY_VERDICT
from tests.session.helpers import play_unsaved_game, store_game
from tests.tui.driver import running
from tests.tui.scenes import scene


def replay_of(record):
    """Return a start function that opens a game's replay, from which r opens the review."""
    return lambda app_state: Playback(record)


def heavy_loss():
    """Return a game lost 2-11, in which the opponent made the last books after the last ask."""
    record = play_unsaved_game("books", vs=("expert",), seed=35)
    assert record.result.scores == (2, 11)
    return record


def marks_row(player):
    return next(row for row in player.rows if row.startswith(" Asks"))


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_chart_runs_to_the_final_score(size):
    async with running(replay_of(heavy_loss()), size=size, ascii_only=True) as player:
        await player.press("r")
        assert "Final score 2-11" in player.rows[0]
        end_x, _ = player.find("End")
        _, lowest_y = player.find("-9|")
        assert player.rows[lowest_y][FIRST_COLUMN_X:-1].split() == ["oooo"]
        assert player.rows[lowest_y][end_x] == "o"


@pytest.mark.parametrize("size", [(40, 16), (80, 24)])
async def test_the_summary_shows_the_whole_game_however_long_it_was(size):
    record = play_unsaved_game("books", vs=("gentle",), seed=8)
    assert record.totals.asks[0] > 36
    async with running(replay_of(record), size=size) as player:
        await player.press("r")
        assert marks_row(player).rstrip().endswith("End")
        assert marks_row(player).count("o") >= 10


async def test_each_ask_has_a_mark_of_one_character_so_that_marks_cannot_run_together():
    async with scene("summary") as player:
        marks = marks_row(player).removeprefix(" Asks").replace(" ", "").removesuffix("End")
        asks = player.app.screen._review.asks
        assert list(marks) == [MARK_BY_VERDICT[reviewed.verdict] for reviewed in asks]
        assert set(marks) == {"X", "o", "·"}
        assert "X missed sure hit  o weak ask" in player.text


async def test_the_summary_names_both_cards_of_a_mistake_that_was_repeated():
    async with running(replay_of(heavy_loss())) as player:
        await player.press("r")
        mistakes = re.findall(r"• Ask #\d+, for \w+: there was a better ask \(\w+\),", player.text)
        assert len(mistakes) == 3
        assert "Ask #2, for fives: there was a better ask (twos)" in player.text


@pytest.mark.parametrize("is_assisted", [False, True])
async def test_a_faultless_game_is_praised_only_if_it_was_played_without_help(is_assisted):
    record = cardtui.play("pairs", ["expert", "memory"], seed=1)
    async with running(replay_of(structs.replace(record, assisted=is_assisted))) as player:
        for key in ("r", "n"):
            await player.press(key)
            assert ("assisted" in player.text) == is_assisted
            assert not (is_assisted and "Well played" in player.text)
        await player.press("right", "left")
        assert ("Well played!" in player.text) != is_assisted


async def test_the_key_bar_lists_only_keys_that_lead_to_another_page():
    record = cardtui.play("pairs", ["expert", "memory"], seed=1)
    async with running(replay_of(record)) as player:
        await player.press("r")
        assert player.rows[-1].split()[:6] == ["Enter", "continue", "m", "back", "→", "browse"]
        assert "mistake" not in player.rows[-1]
        await player.press("right")
        assert "←→ browse" in player.rows[-1]
        await player.press("end")
        assert player.rows[-1].split()[:4] == ["m", "back", "←", "browse"]


async def test_review_lets_you_try_again_before_it_shows_the_answer():
    store_game("books", seed=5)
    async with running() as player:
        await player.press("h", "r", "n")
        reviewed_ask = player.app.screen._current_ask
        answer = " ".join(reviewed_ask.explanation.split()[:5])
        assert "Try again" in player.text
        await player.press(reviewed_ask.ask.rank.label[-1])
        assert answer not in player.text
        await player.press(reviewed_ask.best_ask.rank.label[-1])
        assert answer in player.text


async def test_the_review_has_each_mark_under_its_ask_in_the_chart_and_shows_the_clue():
    async with scene("review") as player:
        cursor_x = player.rows[7].index("▲")
        assert player.rows[8][cursor_x] == "X"
        best_rank = player.app.screen._current_ask.best_ask.rank
        assert f"Dizzy asks for {best_rank.plural}." in player.text
