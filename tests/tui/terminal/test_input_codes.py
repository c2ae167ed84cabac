"""Tests of which key presses are read from a terminal's input."""

from types import SimpleNamespace

import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from cardtui.tui import terminal

ESCAPE = "\x1b"
CTRL_C = "\x03"
# Stands for a long pause between two reads of the input.
PAUSE = None

UNKNOWN_CODES = [
    "\x1b[2;8y",
    "\x1b[?62;22c",
    "\x1b[?1u",
    "\x1b[4;2$y",
    "\x1b[<2:8M",
    "\x1b[<0;" + "2" * 40 + ";8M",
    "\x1b[M 28",
    "\x1b[27;5;50~",
    "\x1b[50;3u",
    "\x1b[50;0u",
    "\x1b[57441;2u",
    "\x1b[67;46;3;1;8;1_",
    "\x1b[48;24;80;0;0t",
    "\x1b[" + "2;" * 3000 + "u",
    "\x1b[[Q",
    "\x1bO2;8Q",
    "\x1bOT",
    "\x1b]11;rgb:2828/2828/2828\x07",
    "\x1b]11;rgb:2828/2828/2828\x1b\\",
    "\x1bP>|xterm(388)\x1b\\",
    "\x1b_Gi=2;OK\x1b\\",
    "\x00",
]


@pytest.fixture
def read_events(monkeypatch):
    """Provide a function that parses a series of reads and pauses, and returns the events."""
    clock = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: clock.seconds))

    def parse(*reads):
        parser = terminal._TolerantParser()
        found = []
        for data in [*reads, PAUSE]:
            if data is PAUSE:
                clock.seconds += 10
            else:
                found += parser.feed(data)
            found += parser.tick()
        return found

    return parse


@pytest.fixture
def read_keys(read_events):
    """Provide a function like `read_events` that returns only the names of the keys."""
    return lambda *reads: key_names(read_events(*reads))


def key_names(found):
    return [event.key for event in found if isinstance(event, events.Key)]


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("27u", "escape"),
        ("27;129u", "escape"),
        ("99;5u", "ctrl+c"),
        ("99;69u", "ctrl+c"),
        ("99;133u", "ctrl+c"),
        ("1089;5u", "ctrl+c"),
        ("113;5u", "ctrl+q"),
        ("1081;5u", "ctrl+q"),
        ("108;5u", "ctrl+l"),
        ("1076;5u", "ctrl+l"),
        ("122;5u", "ctrl+z"),
        ("13u", "enter"),
        ("9u", "tab"),
        ("9;2u", "shift+tab"),
        ("127u", "backspace"),
        ("57401;129u", "2"),
        ("57412u", "minus"),
        ("57413u", "plus"),
        ("57414u", "enter"),
        ("57417u", "left"),
        ("57426u", "delete"),
        ("1;129A", "up"),
        ("1;133H", "ctrl+home"),
        ("6;129~", "pagedown"),
    ],
)
def test_a_key_in_kittys_protocol_is_read_as_that_one_key(read_keys, code, key):
    assert read_keys(f"\x1b[{code}z") == [key, "z"]


def test_every_key_that_textual_knows_is_still_read_whole_or_in_pieces(read_keys):
    codes = [code for code in ANSI_SEQUENCES_KEYS if code.rfind(ESCAPE) == 0 and code != ESCAPE]
    assert len(codes) > 200
    for code in codes:
        expected = key_names(XTermParser().feed(code + "z"))
        assert read_keys(code + "z") == read_keys(*code, "z") == expected, repr(code)


@pytest.mark.parametrize("code", UNKNOWN_CODES, ids=lambda code: ascii(code[:16]))
def test_an_unknown_code_is_no_key_press_whole_or_in_pieces(read_keys, code):
    assert read_keys(f"v{code}z") == ["v", "z"]
    assert read_keys("v", *code, "z") == ["v", "z"]


@pytest.mark.parametrize("start", ["\x1b[", "\x1b[28;2", "\x1b[M2", "\x1bO2", "\x1b]11;rgb:28"])
def test_a_code_that_is_cut_short_is_no_key_press_and_later_keys_work(read_keys, start):
    assert read_keys(start, PAUSE, "z") == ["z"]
    assert read_keys(start, CTRL_C) == ["ctrl+c"]
    assert read_keys(start, "\x1b[A") == ["up"]


def test_esc_is_read_alone_twice_or_just_before_another_code(read_keys):
    assert read_keys(ESCAPE, PAUSE, "2") == ["escape", "2"]
    assert read_keys(ESCAPE * 2) == ["escape", "escape"]
    assert read_keys(ESCAPE + CTRL_C) == ["escape", "ctrl+c"]
    assert read_keys(ESCAPE + "\x1b[2;8y2") == ["escape", "2"]


def test_a_letter_with_alt_is_not_read_as_the_letter(read_keys):
    assert read_keys("\x1bq\x1b[A") == ["alt+q", "up"]


def test_a_code_inside_a_paste_presses_no_key(read_events):
    digits = "28" * 30
    (paste,) = read_events(f"\x1b[200~a\x1b[31m\x1b[A{digits}\x1b[201~")
    assert paste.text == f"a{digits}"


def test_a_click_that_arrives_in_pieces_is_still_a_click(read_events):
    (click,) = read_events(*"\x1b[<0;28;8M")
    assert (type(click), click.x, click.y) == (events.MouseDown, 27, 7)
