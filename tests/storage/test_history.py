import errno
import json
import os
import shutil
import subprocess
import sys

import pytest

from cardtui.club import reports
from cardtui.club.club import Club
from cardtui.core.errors import InputError
from tests.table.helpers import play_out, start, store

DAMAGE = {
    "truncated": (lambda text: text[:200], "cut short"),
    "oversized": (lambda text: text + " " * 9_000_000, "over 8 MiB"),
    "nested": (lambda text: '{"x":' + "[" * 100_000, "nested too deeply"),
    "newer": (lambda text: text.replace('"format":1', '"format":2'), "update cardtui"),
    "illegal": (
        lambda text: text.replace('"seat":0,"target":1', '"seat":0,"target":0', 1),
        "move 1 is illegal",
    ),
}


def games_counted():
    return reports.stats_of(Club())[0].games


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_record_is_named_with_its_cause_left_alone_and_stops_nothing_else(kind):
    sound, broken = store("books", 3), store("books", 4)
    spoil, cause = DAMAGE[kind]
    club = Club()
    path = club.history.path(broken.id)
    spoilt = spoil(path.read_text())
    path.write_text(spoilt)
    os.utime(club.history.path(sound.id), (0, 0))
    entries, (problem,) = club.history.listing()
    assert [entry.id for entry in entries] == [sound.id]
    assert path.name in problem
    assert cause in problem
    assert club.history.last_unfinished().id == sound.id
    assert club.home.take_warnings() == [problem]
    assert path.read_text() == spoilt


def test_a_full_disk_gives_one_warning_keeps_the_last_save_and_the_game_goes_on(monkeypatch):
    club = Club()
    chair = start("books", club=club)
    saved = play_out(chair, 2)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert play_out(chair).result
    (warning,) = club.home.take_warnings()
    assert "No space left" in warning
    assert club.history.load(saved.id).moves == saved.moves
    assert len(list(club.history.folder.iterdir())) == 1


def test_a_home_that_cannot_be_written_gives_one_warning_for_games_and_settings(home):
    home.write_text("not a folder")
    club = Club()
    assert store("pairs", club=club).result
    club.settings.change("theme", "light")
    assert len(club.home.take_warnings()) == 1


def test_two_copies_play_side_by_side_and_lose_no_result():
    command = [sys.executable, "-m", "cardtui", "play", "war", "--rule", "rounds=9"]
    copies = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    for copy in copies:
        copy.stdin.write(b"end\nyes\n" * 10)
        copy.stdin.close()
    assert [copy.wait() for copy in copies] == [0, 0]
    assert games_counted() == 20


def test_a_game_in_play_elsewhere_cannot_be_resumed_or_deleted_until_that_copy_is_killed():
    command = [sys.executable, "-m", "cardtui", "play", "war-classic"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdin.write(b"\n")
        other.stdin.flush()
        next(line for line in other.stdout if line.startswith(b"Round 1"))
        club = Club()
        game = club.history.last_unfinished().id
        for attempt in (club.resume, club.history.delete):
            with pytest.raises(InputError, match="another window"):
                attempt(game)
        other.kill()
    assert club.resume(game).story


def test_a_game_killed_as_it_ended_is_counted_once_and_not_offered_again():
    record = store("war", rounds=3)
    history = Club().history
    history.marker(record.id).touch()
    assert history.last_unfinished() is None
    assert games_counted() == 1


def test_a_copy_of_a_record_is_not_a_second_game():
    path = Club().history.path(store("war", rounds=3).id)
    shutil.copy(path, path.with_name("copy.json"))
    assert games_counted() == 1


def test_a_hand_edited_result_is_not_believed():
    path = Club().history.path(store("books").id)
    record = json.loads(path.read_text())
    record["result"]["scores"] = [13, 0]
    path.write_text(json.dumps(record))
    assert games_counted() == 0


def test_finding_the_last_open_game_reads_no_finished_one():
    open_game, finished = store("books", 2), store("books")
    club = Club()
    club.history.path(finished.id).write_text("never read")
    assert club.history.last_unfinished().id == open_game.id
    assert club.home.take_warnings() == []


def test_an_id_may_be_cut_short():
    record = store("books", 1)
    assert Club().history.find(record.id[:4]) == record.id
