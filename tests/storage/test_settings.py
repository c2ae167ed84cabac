"""Reading settings.toml as people write it, and changing the file without losing anything."""

import errno
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtui.app.config_editor import ConfigEditor
from cardtui.app.state import AppState
from cardtui.session.lobby.game_config import GameConfig
from cardtui.storage.files import DataDir
from cardtui.storage.settings import Settings, SettingsFile
from tests.session.helpers import store_game

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "settings" / "format-1.toml"


@pytest.fixture
def path(home):
    """Return the path of the settings file, in a new and empty data directory."""
    home.mkdir()
    return home / "settings.toml"


def load_settings():
    """Read the settings file afresh, and return the `SettingsFile` and any warnings."""
    settings = SettingsFile(DataDir())
    return settings, settings.data_dir.take_messages()


def test_a_format_1_file_opens_whole(path):
    path.write_bytes(FORMAT_1.read_bytes())
    settings, warnings = load_settings()
    assert warnings == []
    assert settings.values == Settings(
        "Zoë",
        "light",
        "four-colour",
        "fast",
        games={"books": GameConfig("books", ("expert", "human:Ana"), {"hand-size": 6})},
        saved={
            "Grandma's rules": GameConfig(
                "pairs", ("forgetful",), {"lucky-draw": "pass", "next": "asked"}
            )
        },
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_byte_order_mark_crlf_and_any_letter_case_are_fine(path, encoding):
    text = 'Name = "Zoë"\r\ntheme = "High Contrast"\r\ndeck = "FOUR-COLOR"\r\n'
    text += '[games.Books]\r\nvs = ["Expert"]\r\nrules = { Refill = "ONE" }\r\n'
    path.write_bytes(text.encode(encoding))
    settings, warnings = load_settings()
    assert warnings == []
    games = {"books": GameConfig("books", ("expert",), {"refill": "one"})}
    assert settings.values == Settings("Zoë", "high-contrast", "four-colour", games=games)


def test_a_change_keeps_comments_and_adds_no_duplicate_key(path):
    path.write_text('# mine\nTheme = "dark"  # for now\n\n[games.war]\nvs = ["random"]\n')
    settings, _ = load_settings()
    settings.change("theme", "light")
    settings.change("speed", "slow")
    settings.save_last_config(GameConfig("war", ("random",), changes={"deck": 52}))
    assert path.read_text().startswith('# mine\nTheme = "light"  # for now\n')
    assert load_settings()[0].values == settings.values


@pytest.mark.parametrize(
    ("line", "expected_warning"),
    [
        ('speed = "warp"', "'warp' is not slow"),
        ("name = 7", "must be text"),
        ('colour = "red"', "'colour'"),
        ("format = 2", "newer cardtui"),
        ("games.books.rules.hand-size = 99", "hand-size cannot be '99'"),
        ('games.books.vs = ["evil.py:Bot"]', "only ever loaded from the command line"),
        ('saved.x.game = "snap"', "no game 'snap'"),
    ],
)
def test_a_bad_value_is_named_its_default_is_used_and_the_file_is_not_overwritten(
    path, line, expected_warning
):
    text = f'theme = "light"\n{line}\n'
    path.write_text(text)
    settings, (warning,) = load_settings()
    assert expected_warning in warning
    assert settings.values == Settings(theme="light")
    settings.change("theme", "dark")
    assert settings.values.theme == "dark"
    assert path.read_text() == text


@pytest.mark.parametrize(
    "text",
    [
        'games.books.vs = ["expert"]\ngames.war.rules.deck = 52\n',
        'games = { books = { vs = ["expert"] } }\nsaved = {}\n',
        '[games.books]\nvs = "expert"\n[saved.A]\ngame = "war"\n[games.war.rules]\ndeck = 52',
        '[games]\nbooks.vs = ["expert"]\nwar.rules.deck = 52',
    ],
    ids=["dotted", "inline", "out-of-order", "mixed"],
)
def test_a_change_is_kept_however_the_tables_are_written(path, text):
    path.write_text(text)
    settings, _ = load_settings()
    settings.save_last_config(GameConfig("books", ("memory",)))
    settings.save_last_config(GameConfig("pairs", ("expert",), {"refill": "one"}))
    settings.save_named_config("B", GameConfig.default("war"))
    settings.change("theme", "light")
    reloaded, warnings = load_settings()
    assert (reloaded.values, warnings) == (settings.values, [])


def test_two_windows_keep_each_others_changes(path):
    first, second = load_settings()[0], load_settings()[0]
    first.change("theme", "light")
    second.change("name", "Ana")
    assert load_settings()[0].values == Settings(name="Ana", theme="light")


def test_a_saved_config_can_be_deleted(path):
    settings, _ = load_settings()
    settings.save_named_config('Odd "one".x', GameConfig.default("war"))
    assert load_settings()[0].values.saved == {'Odd "one".x': GameConfig.default("war")}
    settings.delete_named_config('Odd "one".x')
    assert load_settings()[0].values.saved == {}


@given(st.data())
def test_no_edit_to_the_file_stops_the_program(path, data):
    text = FORMAT_1.read_bytes()
    start = data.draw(st.integers(0, len(text)))
    inserted = data.draw(st.binary(max_size=6))
    end = start + data.draw(st.integers(0, 30))
    edited = text[:start] + inserted + text[end:]
    path.write_bytes(edited)
    settings, warnings = load_settings()
    settings.change("speed", "slow")
    if warnings:
        assert path.read_bytes() == edited
    else:
        assert load_settings()[0].values.speed == "slow"


def test_four_processes_that_change_the_settings_at_once_lose_nothing(path):
    script = (
        "import sys; from cardtui.app.state import AppState\n"
        "from cardtui.session.lobby.game_config import GameConfig\n"
        "state = AppState(); print(flush=True); input()\n"
        "for n in range(8):\n"
        "    state.settings.save_named_config(f'{sys.argv[1]}{n}', GameConfig.default('war'))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abcd"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    assert [process.wait(60) for process in processes] == [0] * 4
    settings, warnings = load_settings()
    assert (len(settings.values.saved), warnings) == (32, [])


def test_a_change_is_written_even_if_this_window_thought_that_it_was_already_so(path):
    first, second = load_settings()[0], load_settings()[0]
    first.save_last_config(GameConfig("books", ("expert",)))
    second.save_last_config(GameConfig.default("books"))
    assert load_settings()[0].values.config_for("books") == GameConfig.default("books")


def test_a_table_with_a_blank_name_is_not_taken_for_another_set_up(path):
    path.write_text('[saved." "]\ngame = "war"\n')
    config = GameConfig.default("books")
    load_settings()[0].save_named_config("Friday", config)
    assert load_settings()[0].values.saved["Friday"] == config
    assert '[saved." "]\ngame = "war"' in path.read_text()


@pytest.mark.parametrize("config_name", ["", "Old"])
def test_saving_under_a_new_name_changes_only_that_name(path, config_name):
    app_state = AppState()
    config = GameConfig("pairs", ("memory",))
    app_state.configs.save_as_last(config)
    app_state.settings.save_named_config("Old", config)
    editor = ConfigEditor(app_state, config, config_name)
    editor.set_opponents(["expert"])
    editor.save_as("New")
    editor.set_opponents(["forgetful"])
    values = load_settings()[0].values
    assert values.games == {"pairs": config}
    assert values.saved == {"Old": config, "New": GameConfig("pairs", ("forgetful",))}


@pytest.mark.parametrize(
    "key", ["a." * 16_000 + "a = 1", "[" + '"a b" . ' * 4_000 + "a]"], ids=["key", "table"]
)
def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(path, key):
    path.write_text(key)
    assert "over 100 dots" in load_settings()[1][0]


@pytest.mark.parametrize("error_number", [errno.ENOSYS, errno.ENOLCK])
@pytest.mark.filterwarnings("ignore:flock not supported")
def test_settings_and_games_are_kept_on_a_disk_that_has_no_locks(path, monkeypatch, error_number):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(fcntl, "flock", Mock(side_effect=OSError(error_number, "No locks")))
    load_settings()[0].change("theme", "light")
    assert load_settings()[0].values.theme == "light"
    assert AppState().resume(store_game("war", 1).id).shown_frames


@pytest.mark.parametrize("line", ["hands-on = true", 'Hands_On = "Yes"', 'hands-on = "ON"'])
def test_a_switch_is_read_as_people_write_it_and_changed_in_place(path, line):
    path.write_text(line)
    settings, warnings = load_settings()
    assert (settings.values.hands_on, warnings) == ("on", [])
    settings.change("hands-on", "off")
    assert (load_settings()[0].values.hands_on, path.read_text().count("=")) == ("off", 1)


def test_playing_a_saved_config_leaves_its_variants_own_opponent_alone():
    app_state = AppState()
    saved_config = GameConfig("books", ("expert",), {"hand-size": 3})
    app_state.settings.values.saved["Gran"] = saved_config
    app_state.start_game(saved_config).leave()
    assert app_state.configs.for_variant("books") == GameConfig.default("books")


def test_playing_one_computer_does_not_replace_a_config_with_several_opponents():
    app_state = AppState()
    group_config = GameConfig("books", ("human:Ana", "memory"))
    app_state.settings.save_last_config(group_config)
    app_state.start_game(GameConfig("books", ("expert",))).leave()
    assert app_state.configs.for_variant("books") == group_config
