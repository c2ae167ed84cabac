from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtui.storage.files import Home
from cardtui.storage.settings import Settings, SettingsFile
from cardtui.table.lineup import Lineup

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "settings" / "format-1.toml"


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


def load():
    settings = SettingsFile(Home())
    return settings, settings.home.take_warnings()


def test_a_format_1_file_opens_whole(path):
    path.write_bytes(FORMAT_1.read_bytes())
    settings, warnings = load()
    assert warnings == []
    assert settings.values == Settings(
        "Zoë",
        "light",
        "four-colour",
        "fast",
        {"books": Lineup("books", ("expert", "human:Ana"), {"hand-size": 6})},
        {
            "Grandma's rules": Lineup(
                "pairs", ("forgetful",), {"lucky-draw": "pass", "next": "asked"}
            )
        },
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_byte_order_mark_crlf_and_any_letter_case_are_fine(path, encoding):
    text = 'Name = "Zoë"\r\ntheme = "High Contrast"\r\ndeck = "FOUR-COLOR"\r\n'
    text += '[games.Books]\r\nvs = ["Expert"]\r\nrules = { Refill = "ONE" }\r\n'
    path.write_bytes(text.encode(encoding))
    settings, warnings = load()
    assert warnings == []
    games = {"books": Lineup("books", ("expert",), {"refill": "one"})}
    assert settings.values == Settings("Zoë", "high-contrast", "four-colour", games=games)


def test_a_change_keeps_comments_and_adds_no_twin_key(path):
    path.write_text('# mine\nTheme = "dark"  # for now\n\n[games.war]\nvs = ["random"]\n')
    settings, _ = load()
    settings.change("theme", "light")
    settings.change("speed", "slow")
    settings.remember(Lineup("war", changes={"deck": 52}))
    assert path.read_text().startswith('# mine\nTheme = "light"  # for now\n')
    assert load()[0].values == settings.values


@pytest.mark.parametrize(
    ("line", "named"),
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
    path, line, named
):
    text = f'theme = "light"\n{line}\n'
    path.write_text(text)
    settings, (warning,) = load()
    assert named in warning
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
    settings, _ = load()
    settings.remember(Lineup("books", ("memory",)))
    settings.remember(Lineup("pairs", ("expert",), {"refill": "one"}))
    settings.save_as("B", Lineup("war"))
    settings.change("theme", "light")
    again, warnings = load()
    assert (again.values, warnings) == (settings.values, [])


def test_two_copies_keep_each_others_changes(path):
    first, second = load()[0], load()[0]
    first.change("theme", "light")
    second.change("name", "Ana")
    assert load()[0].values == Settings(name="Ana", theme="light")


def test_a_saved_set_up_can_be_forgotten(path):
    settings, _ = load()
    settings.save_as('Odd "one".x', Lineup("war"))
    assert load()[0].values.saved == {'Odd "one".x': Lineup("war")}
    settings.discard('Odd "one".x')
    assert load()[0].values.saved == {}


@given(st.data())
def test_no_edit_to_the_file_stops_the_program(path, data):
    text = FORMAT_1.read_bytes()
    at = data.draw(st.integers(0, len(text)))
    edited = (
        text[:at] + data.draw(st.binary(max_size=6)) + text[at + data.draw(st.integers(0, 30)) :]
    )
    path.write_bytes(edited)
    settings, warnings = load()
    settings.change("speed", "slow")
    assert path.read_bytes() == edited if warnings else load()[0].values.speed == "slow"
