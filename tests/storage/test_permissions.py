"""Only their owner can read stored games, people and tokens."""

import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from cardtui.app.state import AppState
from cardtui.storage.files import temporary_path_for, write_atomically
from tests.games.helpers import FIXTURES
from tests.net.helpers import hosted, joined, play_together, wait_for_client
from tests.net.programs import data_dir_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")

# The files that hold no more than a game's id, a count or a time.
BOOKKEEPING_NAMES = {"turn", "last-finish", "unfinished", "unseen", "locks"}


@pytest.fixture(autouse=True)
def generous_umask():
    """Let every account read a new file, unless the program takes care to stop that."""
    old_umask = os.umask(0)
    yield
    os.umask(old_umask)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def files_with_content(home):
    """Return the files in a data folder, apart from locks and bookkeeping."""
    return [
        path
        for path in home.rglob("*")
        if path.is_file()
        and path.suffix != ".lock"
        and path.relative_to(home).parts[0] not in BOOKKEEPING_NAMES
    ]


def test_every_file_that_a_host_or_a_guest_stores_is_for_its_owner_alone(home):
    with hosted("pairs", ranks=5, hand_size=2) as host, joined(host.link) as ana:
        game_over, _ = play_together([wait_for_client(host), wait_for_client(ana)])
        host.play_again(game_over, "yes")
        wait_for_client(ana)

    folder_names = set()
    for data_path in (home, Path(data_dir_of("Ana"))):
        for path in files_with_content(data_path):
            assert mode_of(path) == 0o600, path
            folder_names.add(path.relative_to(data_path).parts[0])
            assert path.parent == data_path or mode_of(path.parent) == 0o700, path
    assert folder_names >= {"games", "hosted", "joined", "seen", "cache", "people.json"}


def test_what_an_earlier_release_left_open_is_closed_at_the_next_launch(home):
    shutil.copytree(FIXTURES / "homes-1.2.0" / "host", home)
    for path in (home, *home.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)

    assert AppState().game_store.list_games().games
    for name in ("games", "hosted"):
        assert mode_of(home / name) == 0o700
    assert mode_of(home / "people.json") == 0o600
    assert mode_of(home) == 0o755


def test_a_file_is_closed_even_if_it_or_a_leftover_temporary_file_was_open(tmp_path):
    path = tmp_path / "game.json"
    for old_path in (path, temporary_path_for(path)):
        old_path.touch(0o644)
    write_atomically(path, b"{}")
    assert mode_of(path) == 0o600


def test_the_settings_file_keeps_the_permissions_that_its_owner_gave_it(home):
    settings = AppState().settings
    settings.change("theme", "light")
    settings.path.chmod(0o640)
    settings.change("theme", "dark")
    assert mode_of(settings.path) == 0o640
