"""A full disk or a damaged file of people loses no game, and makes nobody into two people."""

import errno
import io
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.cli import run
from tests.session.helpers import app_state_as, play_moves, start_local_game, store_game


@contextmanager
def full_disk():
    """Make every file that cardtui writes fail, for the length of a `with` block."""
    with patch.object(Path, "replace", side_effect=OSError(errno.ENOSPC, "No space left")):
        yield


@contextmanager
def damaged_people(home):
    """Cut people.json short for a `with` block, check that it is left so, and then mend it."""
    path = home / "people.json"
    whole = path.read_bytes()
    path.write_bytes(whole[:30])
    yield
    assert path.read_bytes() == whole[:30]
    path.write_bytes(whole)


def game_counts():
    app_state = AppState()
    counts = people.count_games(app_state)
    return {person.name: counts[person.id] for person in people.list_people(app_state)}


@pytest.fixture
def ana():
    """Provide a window in which Ana, who has one game, is playing."""
    store_game("war", rounds=1)
    app_state = AppState()
    people.set_own_name(app_state, "Ana")
    return app_state


def test_a_rename_on_a_full_disk_is_saved_once_there_is_room(ana):
    with full_disk():
        people.set_own_name(ana, "Anna")
    store_game("war", app_state=ana, rounds=1)
    assert ana.close() == []
    assert (game_counts(), AppState().current_person.name) == ({"Anna": 2}, "Anna")


def test_a_rename_that_is_never_saved_leaves_one_person_under_the_old_name(ana):
    with full_disk():
        people.set_own_name(ana, "Anna")
    store_game("war", app_state=ana, rounds=1)
    with full_disk():
        assert "changes to people could not be saved" in ana.close()[0]
    assert game_counts() == {"Ana": 2}


def test_a_rename_while_the_file_is_damaged_leaves_one_person(ana, home):
    with damaged_people(home):
        window = AppState()
        people.set_own_name(window, "Anna")
        store_game("war", app_state=window, rounds=1)
        assert str(home / "people.json") in window.data_dir.take_messages()[0]
        window.close()
        assert game_counts() == {"Ana": 2}
    assert game_counts() == {"Ana": 2}


def test_someone_who_was_never_saved_is_found_again_in_their_games(ana, home):
    with damaged_people(home):
        store_game("war", name="Leo", rounds=1)
    store_game("war", name="Leo", rounds=1)
    assert game_counts() == {"Ana": 1, "Leo": 2}


def test_a_rename_that_the_settings_cannot_take_still_finds_the_person(ana, home):
    (home / "settings.toml").write_text('name = "Ana"\ntheme = "drak"')
    people.set_own_name(AppState(), "Anna")
    assert (AppState().current_person.name, game_counts()) == ("Anna", {"Anna": 1})


def test_people_are_found_in_the_games_if_both_of_their_files_are_lost(ana, home):
    store_game("war", vs=["human:Leo"], rounds=1)
    for path in home.glob("people*.json"):
        path.unlink()
    assert game_counts() == {"Ana": 2, "Leo": 1}


def test_a_game_that_ends_on_a_full_disk_is_saved_on_the_way_out(monkeypatch):
    disk = full_disk()

    class Keyboard(io.StringIO):
        """Input that frees the disk just before "quit" is typed, back on the menu."""

        def readline(self):
            line = super().readline()
            if line == "quit\n":
                disk.__exit__(None, None, None)
            return line

    monkeypatch.setattr("sys.stdin", Keyboard("end\nno\nquit\n"))
    disk.__enter__()
    assert run(["play", "war", "--name", "Mia", "--seed", "1"]) == 0
    (game,) = AppState().game_store.list_games().games
    assert (bool(game.header.result), game_counts()["Mia"]) == (True, 1)
    assert AppState().game_store.markers.unseen_games() == []


def test_a_game_that_still_cannot_be_saved_is_reported_on_the_way_out(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("end\nquit\n"))
    with full_disk():
        assert run(["play", "war"]) == 0
    assert "1 game could not be saved" in capsys.readouterr().err


def test_a_late_save_does_not_overwrite_a_game_that_another_window_has_played_on():
    first_window = app_state_as("Mia")
    client = start_local_game("books", app_state=first_window)
    game_id = play_moves(client, 2).id
    with full_disk():
        play_moves(client, 1)
        client.leave()

    other_client = AppState().resume(game_id)
    finished = play_moves(other_client)
    other_client.leave()
    assert first_window.close() == []
    assert AppState().game_store.load(game_id).moves == finished.moves
