"""Stored games: listing, resuming, copies, locks, damaged files and failing disks."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec import structs

from cardtui.app import reports
from cardtui.app.menu_items import resume_item
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.core.text_files import read_at_most
from cardtui.games.war import Rounds
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.game_store import read_record
from tests.games.helpers import FIXTURES
from tests.session.helpers import play_moves, runner_record, start_local_game, store_game

# For each kind of damage: a function that damages a record's text, and the cause to be reported.
DAMAGE = {
    "truncated": (lambda text: text[:200], "cut short"),
    "oversized": (lambda text: text + " " * 9_000_000, "over 8 MiB"),
    "nested": (lambda text: '{"x":' + "[" * 4_000_000, "nested too deeply"),
    "newer": (lambda text: text.replace('"format":1', '"format":2'), "update cardtui"),
    "illegal": (
        lambda text: text.replace('"seat":0,"target":1', '"seat":0,"target":0', 1),
        "move 1 is illegal",
    ),
}


def finished_game_count():
    return reports.collect_stats(AppState())[0].games


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_record_is_named_with_its_cause_left_alone_and_stops_nothing_else(kind):
    intact, broken = store_game("books", 3), store_game("books", 4)
    damage, cause = DAMAGE[kind]
    app_state = AppState()
    path = app_state.game_store.path(broken.id)
    damaged_text = damage(path.read_text())
    path.write_text(damaged_text)
    entries, (problem,) = app_state.game_store.list_games()
    assert [entry.id for entry in entries] == [intact.id]
    assert path.name in problem
    assert cause in problem
    assert app_state.game_store.last_unfinished().id == intact.id
    assert app_state.data_dir.take_messages() == [problem]
    assert path.read_text() == damaged_text


def test_a_full_disk_gives_one_warning_keeps_the_last_save_and_the_game_goes_on(monkeypatch):
    app_state = AppState()
    client = start_local_game("books", app_state=app_state)
    saved = play_moves(client, 2)

    def fail_as_if_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail_as_if_full)
    assert play_moves(client).result
    (warning,) = app_state.data_dir.take_messages()
    assert "No space left" in warning
    assert app_state.game_store.load(saved.id).moves == saved.moves
    assert len(list(app_state.game_store.folder.iterdir())) == 1


def test_a_data_directory_that_cannot_be_written_gives_one_warning_for_games_and_settings(home):
    home.write_text("not a folder")
    app_state = AppState()
    assert store_game("pairs", app_state=app_state).result
    app_state.settings.change("theme", "light")
    assert len(app_state.data_dir.take_messages()) == 1


def test_two_processes_play_side_by_side_and_lose_no_result():
    command = [sys.executable, "-m", "cardtui", "play", "war", "--rule", "rounds=9"]
    processes = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in range(2)
    ]
    for process in processes:
        process.stdin.write(b"end\nyes\n" * 10)
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0]
    assert finished_game_count() == 20


def test_a_game_in_play_elsewhere_cannot_be_resumed_or_deleted_until_that_process_is_killed():
    command = [sys.executable, "-m", "cardtui", "play", "war-classic"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdin.write(b"\n")
        other.stdin.flush()
        next(line for line in other.stdout if line.startswith(b"Round 1"))
        app_state = AppState()
        game_id = app_state.game_store.last_unfinished().id
        for attempt in (app_state.resume, app_state.game_store.delete):
            with pytest.raises(InputError, match="another window"):
                attempt(game_id)
        other.kill()
    assert app_state.resume(game_id).shown_frames


def test_a_game_killed_as_it_ended_is_counted_once_and_not_offered_again():
    record = store_game("war", rounds=3)
    game_store = AppState().game_store
    game_store.markers.mark_unfinished(record.id)
    assert game_store.last_unfinished() is None
    assert finished_game_count() == 1


def test_a_copy_of_a_record_is_not_a_second_game():
    path = AppState().game_store.path(store_game("war", rounds=3).id)
    shutil.copy(path, path.with_name("copy.json"))
    assert finished_game_count() == 1


def test_a_hand_edited_result_is_not_believed():
    path = AppState().game_store.path(store_game("books").id)
    record = json.loads(path.read_text())
    record["result"]["scores"] = [13, 0]
    path.write_text(json.dumps(record))
    assert finished_game_count() == 0


def test_finding_the_last_open_game_reads_no_finished_one():
    unfinished, finished = store_game("books", 2), store_game("books")
    app_state = AppState()
    app_state.game_store.path(finished.id).write_text("never read")
    assert app_state.game_store.last_unfinished().id == unfinished.id
    assert app_state.data_dir.take_messages() == []


def test_an_id_may_be_cut_short():
    record = store_game("books", 1)
    assert AppState().game_store.find_id(record.id[:4]) == record.id


def test_a_game_that_ends_at_the_deal_is_stored():
    assert not store_game("pairs", seed=22, hand_size=2, refill="none").moves
    assert finished_game_count() == 1


@pytest.mark.parametrize("has_id", [True, False])
def test_copies_of_an_open_game_are_one_game_to_finish_count_and_delete(has_id):
    app_state = AppState()
    record = store_game("books", 3)
    text = structs.replace(record, id=record.id if has_id else "").to_json()
    for name in (record.id, "copy", "other copy"):
        app_state.game_store.path(name).write_text(text)
    client = app_state.resume("copy")
    assert play_moves(client).result
    client.leave()
    for name in (record.id, "other copy"):
        with pytest.raises(InputError, match="is over"):
            AppState().resume(name)
    assert (finished_game_count(), app_state.game_store.last_unfinished()) == (1, None)


def test_deleting_a_game_deletes_its_copies_too():
    game_store = AppState().game_store
    game, other = store_game("books", 3), store_game("war", 2)
    shutil.copy(game_store.path(game.id), game_store.path("copy"))
    game_store.delete("copy")
    assert [path.stem for path in game_store.folder.iterdir()] == [other.id]


def test_a_deal_that_was_met_before_counts_as_assisted():
    def is_assisted(variant, seed):
        return play_moves(AppState().start_game(GameConfig.default(variant), seed), 2).assisted

    assert [is_assisted("war", seed) for seed in (4, 4, 5)] == [False, True, False]
    # The same seed gives the same shuffle in pairs and in books.
    assert [is_assisted("books", 4), is_assisted("pairs", 4)] == [False, True]


def test_the_game_played_last_is_resumed_even_if_the_clock_went_back():
    game_store = AppState().game_store
    first, second = store_game("books", 2), store_game("war", 2)
    os.utime(game_store.path(second.id), (10**9, 10**9))
    assert game_store.last_unfinished().id == second.id
    client = AppState().resume(first.id)
    play_moves(client, 1)
    client.leave()
    os.utime(game_store.path(first.id), (10**8, 10**8))
    assert game_store.last_unfinished().id == first.id


def test_a_record_that_another_process_has_open_is_saved_once_that_lets_go(monkeypatch):
    real_replace = Path.replace
    refusals = iter([True] * 3)

    def denied_at_first(temporary_path, path):
        if next(refusals, False):
            raise PermissionError(errno.EACCES, "Access denied")
        return real_replace(temporary_path, path)

    monkeypatch.setattr(Path, "replace", denied_at_first)
    app_state = AppState()
    store_game("war", rounds=1, app_state=app_state)
    assert (finished_game_count(), app_state.data_dir.take_messages()) == (1, [])


def test_a_last_save_that_failed_is_tried_again_on_leaving(monkeypatch):
    client = start_local_game("war", rounds=2)
    play_moves(client, 1)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        assert play_moves(client).result
    client.leave()
    assert finished_game_count() == 1


def test_the_menu_does_not_play_a_long_war_through(monkeypatch):
    client = start_local_game("war-classic", seed=4, pickup="shuffled", deal="shuffled")
    play_moves(client, 1)
    client.leave()
    record = structs.replace(runner_record(client), moves=((0, Rounds(99_000)),))
    AppState().game_store.path(record.id).write_text(record.to_json())
    monkeypatch.delattr("cardtui.games.war.engine.War.apply")
    assert resume_item(AppState(), None).description == "War: Classic. 99,000 rounds."


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_place_of_a_file_is_named_and_not_waited_for(home):
    game = store_game("books", 1)
    for path in (home / "settings.toml", home / "games" / f"{game.id}.json"):
        path.unlink(missing_ok=True)
        os.mkfifo(path)
    app_state = AppState()
    assert app_state.game_store.last_unfinished() is None
    warnings = [*app_state.data_dir.take_messages(), *app_state.game_store.list_games().problems]
    assert ["Not an ordinary file" in warning for warning in warnings] == [True] * 3
    with pytest.raises(InputError):
        read_record(app_state.game_store.path(game.id), allow_pipe=True)


def test_the_copy_with_most_moves_is_resumed_whichever_was_saved_last():
    further, stale = store_game("war", 7, seed=3), store_game("war", 1, seed=3)
    game_store = AppState().game_store
    game_store.delete(further.id)
    copy_text = structs.replace(further, id=stale.id).to_json()
    game_store.path(f"{stale.id} (laptop)").write_text(copy_text)
    assert runner_record(AppState().resume(game_store.find_id(stale.id[:5]))).moves == further.moves


def test_an_open_game_with_the_empty_marker_of_release_1_0_is_still_offered(home):
    for folder in ("games", "unfinished"):
        (home / folder).mkdir(parents=True)
    shutil.copy(FIXTURES / "records" / "books-unfinished.json", home / "games" / "old.json")
    (home / "unfinished" / "old").touch()
    menu_item = resume_item(AppState(), None)
    assert menu_item.description.startswith("Books.")
    assert play_moves(menu_item.start()).result


def test_resuming_in_a_long_history_reads_few_files_and_still_finds_a_copy(monkeypatch):
    further, stale = store_game("war", 7, seed=3), store_game("war", 1, seed=3)
    game_store = AppState().game_store
    game_store.delete(further.id)
    game_store.path("my copy").write_text(structs.replace(further, id=stale.id).to_json())
    for number in range(1000):
        game_store.path(f"{number:010}").touch()
    paths_read = []

    def read_and_count(path, *limits):
        paths_read.append(path)
        return read_at_most(path, *limits)

    monkeypatch.setattr("cardtui.storage.game_store.read_at_most", read_and_count)
    assert runner_record(AppState().resume(game_store.find_id(stale.id))).moves == further.moves
    assert len(paths_read) < 20


def test_the_last_open_game_is_one_that_no_other_window_has():
    older, newer = store_game("war", 2), store_game("books", 2)
    app_state = AppState()
    first = app_state.resume(app_state.game_store.last_unfinished().id)
    second = app_state.resume(app_state.game_store.last_unfinished().id)
    assert (runner_record(first).id, runner_record(second).id) == (newer.id, older.id)
    with pytest.raises(InputError, match="another window"):
        app_state.resume(app_state.game_store.last_unfinished().id)
