"""Saving, resuming and undoing moves, the tally of wins, and the naming of seats."""

import pytest

from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.pictures import get_picture
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.steps import Show
from tests.session.helpers import (
    app_state_as,
    next_decision,
    play_moves,
    play_some_move,
    runner_record,
    start_local_game,
    store_game,
)

# The source of a bot that draws several random numbers on each turn.
DICE_BOT_SOURCE = """
class Dice:
    def choose(self, view, rng):
        return rng.sample(view.legal, len(view.legal))[rng.randrange(len(view.legal))]
"""


def stored_records():
    """Return the record of every game on disk."""
    game_store = AppState().game_store
    return [game_store.load(entry.id) for entry in game_store.list_games().games]


@pytest.mark.parametrize("variant_name", ["pairs", "books", "war"])
def test_every_move_is_on_disk_before_it_is_shown(variant_name):
    client = start_local_game(variant_name)
    for _ in range(6):
        play_some_move(client, next_decision(client))
        assert stored_records()[0].moves == runner_record(client).moves
        assert isinstance(client.next_step(), Show)


@pytest.mark.parametrize("level", LEVELS)
def test_a_resumed_game_goes_on_as_it_would_have(level):
    uninterrupted = store_game("pairs", vs=[level, "random"])
    interrupted = store_game("pairs", 7, vs=[level, "random"])
    assert play_moves(AppState().resume(interrupted.id)).moves == uninterrupted.moves


def test_a_resumed_war_with_shuffled_pickup_goes_on_as_it_would_have():
    uninterrupted = store_game("war", pickup="shuffled", rounds=40)
    interrupted = store_game("war", 15, pickup="shuffled", rounds=40)
    assert play_moves(AppState().resume(interrupted.id)).result == uninterrupted.result


def test_a_game_against_a_bot_resumes_only_when_the_bot_is_given_again(tmp_path):
    (tmp_path / "dice.py").write_text(DICE_BOT_SOURCE)
    bot = f"{tmp_path / 'dice.py'}:Dice"

    def app_state_with_bot():
        app_state = AppState()
        app_state.bot_loader.load([bot])
        return app_state

    uninterrupted = store_game("books", vs=[bot], app_state=app_state_with_bot())
    interrupted = store_game("books", 5, vs=[bot], app_state=app_state_with_bot())
    with pytest.raises(InputError, match=f"cardtui resume {interrupted.id} --vs .*dice.py:Dice"):
        AppState().resume(interrupted.id)
    assert play_moves(app_state_with_bot().resume(interrupted.id)).moves == uninterrupted.moves


def test_a_game_in_which_no_move_was_made_is_not_saved(home):
    client = start_local_game("books")
    next_decision(client)
    client.coach(Coach)
    client.leave()
    assert [path.name for path in home.iterdir() if path.is_dir()] == ["seen"]


def test_a_new_game_does_not_destroy_an_unfinished_one():
    first = store_game("books", 3)
    second = store_game("war", 3)
    assert {record.id for record in stored_records()} == {first.id, second.id}


def test_undo_goes_back_a_decision_at_a_time_and_changes_neither_deck_nor_computer():
    client = start_local_game("books", vs=["expert"])
    views = []
    for _ in range(8):
        views.append(next_decision(client))
        play_some_move(client, views[-1])
    played = play_moves(client, 0).moves
    for view in reversed(views):
        client.undo()
        assert next_decision(client) == view
    with pytest.raises(InputError, match="nothing to undo"):
        client.undo()
    assert play_moves(client, 8).moves == played
    assert stored_records()[0].assisted


def test_the_tally_counts_each_game_of_the_session_once():
    app_state = AppState()
    records = [store_game("war", seed=seed, rounds=9, app_state=app_state) for seed in range(5)]
    wins = [sum(record.result.winners == (seat,) for record in records) for seat in (0, 1)]
    assert [
        start_local_game("war", app_state=app_state).tally.wins.get(seat, 0) for seat in (0, 1)
    ] == wins


@pytest.mark.parametrize(
    ("name", "vs", "names"),
    [
        ("You", ["expert"], ["You", "Hoot"]),
        ("Hoot", ["expert"], ["Hoot", "Tawny"]),
        ("You", ["human", "random", "random"], ["Cat", "Fox", "Dizzy", "Puddle"]),
        ("Al", ["a.py:Bot", "b.py:Bot"], ["Al", "Bot", "Bot 2"]),
    ],
)
def test_every_seat_gets_a_name_of_its_own(name, vs, names):
    seats = app_state_as(name).configs.seats_for(GameConfig("books", tuple(vs)))
    assert [seat.name for seat in seats] == names


@pytest.mark.parametrize("level", [*LEVELS, "a.py:Bot"])
def test_computers_of_one_level_each_have_a_face_that_looks_different(level):
    _, *computers = GameConfig("books", (level,) * 5).seats()
    pictures = [get_picture(seat.face) for seat in computers]
    for version in ("large", "small", "lines", "line"):
        assert len({getattr(picture, version) for picture in pictures}) == 5
