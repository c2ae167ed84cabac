"""Tests that a game is marked as assisted exactly when a player has seen its hidden cards."""

import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from cardtui.app import people
from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.core.pile import Pile
from cardtui.games.gofish.bots.coach import Coach
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage import game_store
from tests.net.helpers import app_state_of, hosted, joined, play_together, wait_for_client
from tests.session.helpers import app_state_as, play_moves, rename_person, runner_record

DAY = date(2026, 3, 1)
SEED = 7


class StudentPile(Pile):
    """A student's own linked list, with which games are not saved."""


def start(variant="books", seed=SEED, vs=("expert",), name="You", pile_class=Pile, **rules):
    """Start a game as `cardtui play --seed` does, and return its client."""
    config = GameConfig(variant, vs, rules)
    return app_state_as(name).start_game(config, seed, pile_class=pile_class)


def play(client, decisions=2):
    """Make some moves, leave the game, and return its record."""
    record = play_moves(client, decisions)
    client.leave()
    return record


def peek(client):
    """Open the x-ray, and leave the game without making a move."""
    client.reveal_game()
    client.leave()


def daily_seed():
    app_state = AppState()
    return DailyDeal(app_state.game_store, DAY, app_state.current_person).new_record().seed


@pytest.mark.parametrize(("help_method", "arguments"), [("reveal_game", []), ("coach", [Coach])])
def test_help_before_the_first_move_marks_the_next_game_on_that_deal(help_method, arguments):
    client = start()
    getattr(client, help_method)(*arguments)
    client.leave()
    assert list_past_games(AppState()) == ([], [])
    assert start().assisted
    assert not start(seed=SEED + 256).assisted
    assert not start(name="Leo").assisted


@pytest.mark.parametrize(("options", "typed"), [(["--xray"], "quit\n"), ([], "xray\nquit\n")])
def test_the_xray_in_plain_mode_or_on_the_command_line_marks_the_next_game(options, typed):
    command = [sys.executable, "-m", "cardtui", "play", "war", "--plain", "--seed", str(SEED)]
    subprocess.run([*command, *options], input=typed.encode(), capture_output=True, check=True)
    assert start("war").assisted


def test_the_xray_on_a_random_deal_marks_a_game_that_is_given_its_seed():
    client = start(seed=None)
    peek(client)
    assert start(seed=runner_record(client).seed).assisted


@pytest.mark.parametrize(
    "setup",
    [
        {"vs": ("random", "memory")},
        {"vs": ("human:Ana",)},
        {"hand-size": 3},
        {"variant": "pairs"},
        {"variant": "war", "vs": ("computer", "computer")},
    ],
    ids=str,
)
def test_a_seen_shuffle_is_known_with_other_opponents_or_rules(setup):
    peek(start())
    assert start(**setup).assisted


def test_another_deck_with_the_same_seed_is_not_known():
    peek(start())
    assert not start("junior").assisted


def test_seeing_only_your_own_hand_does_not_mark_the_next_game():
    start().leave()
    start(vs=("random",), refill="none").leave()
    assert not play(start(), decisions=1000).assisted

    start(seed=8).leave()
    assert not start(seed=8, vs=("human:Ana",)).assisted


@pytest.mark.parametrize("setup", [{"hand-size": 20}, {"vs": ("human:Ana",)}], ids=str)
def test_being_dealt_the_opponents_cards_in_another_set_up_marks_the_next_game(setup):
    start(**setup).leave()
    assert start().assisted


@pytest.mark.parametrize("see_cards", [peek, play])
def test_a_game_on_a_students_pile_marks_the_next_game_although_it_is_not_saved(see_cards):
    see_cards(start(pile_class=StudentPile))
    assert start().assisted


@pytest.mark.parametrize("see_cards", [peek, play])
def test_the_daily_deal_is_marked_only_for_a_person_who_met_its_seed_first(see_cards):
    see_cards(start(seed=daily_seed()))
    assert play(AppState().start_daily(DAY)).assisted
    assert not play(app_state_as("Leo").start_daily(DAY), decisions=1000).assisted


def test_the_daily_deal_is_marked_by_a_stored_game_that_has_no_note(home):
    play(start(seed=daily_seed()))
    shutil.rmtree(home / "seen")
    assert AppState().start_daily(DAY).assisted


def test_the_daily_deal_does_not_read_the_stored_games_if_there_are_many(monkeypatch):
    play(start(seed=daily_seed()))
    play(start(name="Leo"))
    monkeypatch.setattr(game_store, "MAX_FILES_SEARCHED", 1)
    monkeypatch.delattr(game_store.GameStore, "_game_ids")
    assert AppState().start_daily(DAY).assisted
    assert not app_state_as("Leo").start_daily(DAY).assisted


def test_an_unfinished_game_is_marked_if_its_deal_is_seen_before_it_is_resumed():
    play(AppState().start_daily(DAY))
    peek(start(seed=daily_seed()))
    assert AppState().start_daily(DAY).assisted


def test_a_game_is_marked_if_its_deal_is_seen_in_another_window_while_it_is_played():
    client = start()
    peek(start())
    record = play(client, decisions=1000)
    assert AppState().game_store.load(record.id).assisted


def test_a_game_is_not_marked_by_resuming_replaying_or_copying_it():
    app_state = AppState()
    record = play(start())
    app_state.playback(app_state.game_store.load(record.id))
    play(app_state.resume(record.id))
    app_state.game_store.path(record.id).rename(app_state.game_store.path("copy"))
    assert not play(app_state.resume("copy"), decisions=1000).assisted


@pytest.mark.parametrize("decisions", [5, 1000], ids=["unfinished", "finished"])
def test_replaying_a_friends_daily_deal_marks_your_own(decisions):
    friends_record = play(app_state_of("You").start_daily(DAY), decisions)
    assert not play(AppState().start_daily(DAY)).assisted
    AppState().playback(friends_record)
    assert AppState().start_daily(DAY).assisted


def test_a_seen_deal_follows_a_person_who_is_renamed():
    peek(start(name="Mia"))
    rename_person("Mia", "Maria")
    people.add(AppState(), "Mia", "pig")
    assert start(name="Maria").assisted
    assert not start(name="Mia").assisted


def test_a_hosted_game_is_marked_if_anyone_here_has_seen_its_deal():
    peek(start(name="Leo"))
    with hosted(seed=SEED) as session, joined(session.link):
        assert wait_for_client(session).assisted


def test_a_hosted_game_is_not_marked_by_its_own_notes():
    with hosted(seed=SEED) as session, joined(session.link) as ana:
        game_over, _ = play_together([wait_for_client(session), wait_for_client(ana)])
    assert not game_over.record.assisted


def test_a_damaged_note_does_not_spoil_the_notes_after_it(home):
    start().leave()
    (path,) = (home / "seen").iterdir()
    path.write_bytes(path.read_bytes()[:40] + b"\xff")
    peek(start())
    assert start().assisted


def test_a_game_is_played_even_if_no_note_can_be_written(home):
    home.mkdir()
    (home / "seen").write_text("not a folder")
    assert play(start(), decisions=1000).result


def test_the_stored_notes_of_seen_deals_are_still_read(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "seen-deals", home)
    assert play(start()).assisted
    assert not play(start(seed=SEED + 1)).assisted
