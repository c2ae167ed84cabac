"""Tests of the screen called "Your page", and of the aquarium on it."""

import re
from datetime import date

import pytest
from msgspec import structs

from cardtui.app.state import AppState
from cardtui.core.pictures import load_pictures
from cardtui.storage.files import write_atomically
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.drawing.swimming import draw_swimming_creatures
from tests.session.helpers import play_unsaved_game, store_game
from tests.tui.driver import running
from tests.tui.scenes import as_mia, scene

COLOUR_PALETTE = Palette(theme="dark", four_colour=False, colour_count=256, ascii_only=False)


def store_drawn_game(vs):
    """Store a game of pairs that ended level."""
    for seed in range(100):
        if len(play_unsaved_game("pairs", vs=(vs,), seed=seed).result.winners) == 2:
            store_game("pairs", vs=(vs,), seed=seed)
            return
    raise AssertionError("no game was drawn")


def swimming_picture(creatures, seconds):
    canvas = Canvas(44, 9, COLOUR_PALETTE)
    draw_swimming_creatures(canvas, canvas.region, creatures, seconds)
    return canvas.rows


async def test_the_page_has_the_ladder_the_calendar_the_aquarium_opponents_and_skill():
    async with scene("page") as player:
        patterns = ("Dizzy ★", "2-0-0", "9 +★ +★ +12", "12 creatures", "Leo +1 +0 +2", r"Skill: \d")
        for pattern in patterns:
            assert re.search(pattern, player.text)
        await player.press("left")
        assert "February 2026" in player.text
        await player.resize(40, 16)
        await player.press("up")
        assert re.search("Leo +1 +0 +2", player.text)


async def test_draws_are_shown_against_computers_and_against_people():
    store_drawn_game("random")
    store_drawn_game("human:Leo")
    async with running() as player:
        await player.press("t")
        assert " 0-1-0 " in player.text
        assert "won-drawn-lost" in player.text
        assert "won drawn lost" in player.text
        assert re.search("Leo +0 +1 +0", player.text)


async def test_a_lost_daily_deal_is_not_marked_like_a_win_and_a_legend_explains_the_marks():
    record = play_unsaved_game("books", vs=("expert",), seed=35)
    assert record.result.winners == (1,)
    record = structs.replace(record, id=f"daily-{date.today()}")
    write_atomically(AppState().game_store.path(record.id), record.to_json().encode())
    async with running() as player:
        await player.press("t")
        assert "★ won  = drew  x lost" in player.text
        (mark,) = (part for row in player.segments for part in row if part.text == " x ")
        gold = player.app.palette.colour("select")
        assert mark.style.bgcolor.name != gold


async def test_the_creatures_swim_only_while_the_aquarium_is_in_view():
    async with running(as_mia(), speed="normal") as player:
        await player.press("t")
        page = player.app.screen
        first_picture = player.text
        await player.wait_until(lambda: player.text != first_picture)

        await player.press("?")
        assert page._swim_timer is None
        await player.press("enter")
        await player.wait_until(lambda: page._swim_timer)

        await player.resize(40, 16)
        await player.wait_until(lambda: page._swim_timer is None)
        await player.press("down", "down")
        assert "Aquarium" in player.text
        assert page._swim_timer


@pytest.mark.parametrize(("start", "speed"), [(as_mia(), "instant"), (None, "normal")])
async def test_no_timer_runs_at_instant_speed_or_for_an_empty_aquarium(start, speed):
    async with running(start, speed=speed) as player:
        await player.press("t", "enter")
        assert "Aquarium" in player.text
        assert player.app.screen._swim_timer is None


def test_different_creatures_start_in_different_places_and_the_same_ones_in_the_same():
    creatures = ["crab", "whale", "turtle", "crab"]
    assert swimming_picture(creatures, 0) == swimming_picture(list(creatures), 0)
    assert swimming_picture(creatures, 0) != swimming_picture(creatures[::-1], 0)


@pytest.mark.parametrize("count", [1, 5, 12, 100])
def test_no_creature_hides_another_or_leaves_the_tank(count):
    creatures = (list(load_pictures().creatures) * 15)[:count]
    painted_cell_counts = set()
    for seconds in range(60):
        rows = swimming_picture(creatures, seconds)
        cells = [cell for characters, _, bg in rows for cell in zip(characters, bg, strict=True)]
        painted_cell_counts.add(sum(cell != (" ", "") for cell in cells))
    assert len(painted_cell_counts) == 1
