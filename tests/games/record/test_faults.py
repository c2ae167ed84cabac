"""A damaged or edited game record either opens safely or is refused with its cause."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

import cardtui
from cardtui import Record, RecordError
from cardtui.core.engine import Seat
from cardtui.games.record.model import read_header
from cardtui.games.record.schema import MAX_FILE_BYTES
from tests.games.helpers import FIXTURES

SAMPLES = [path.read_bytes() for path in sorted((FIXTURES / "records").glob("*.json"))]
BOOKS = (FIXTURES / "records" / "books-finished.json").read_bytes()
WAR = (FIXTURES / "records" / "war-finished.json").read_bytes()
for_each_reader = pytest.mark.parametrize("read", [Record.from_json, read_header])


def edited(sample, path, value):
    """Return a record's JSON with one value replaced. `path` lists the keys that lead to it."""
    data = json.loads(sample)
    inner = data
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(data).encode()


@for_each_reader
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "cut short"),
        (BOOKS[:500], "cut short"),
        (BOOKS[:-3], "cut short"),
        (b"\x89PNG\r\n", "damaged"),
        (b"[1, 2]", "not a game record"),
        (b'{"format": 1}', "not a game record"),
        (BOOKS.ljust(MAX_FILE_BYTES + 1), "over 8 MiB"),
        pytest.param(
            b'{"x":' + b"[" * 4_000_000 + b"]" * 4_000_000 + b"}", "nested too deeply", id="deep"
        ),
        (b'{"format": 2, "all": "new"}', "format '2': update cardtui"),
        (edited(BOOKS, ["game"], "snap"), "no game 'snap'"),
        (edited(BOOKS, ["seed"], 10**30), "seed"),
        (edited(BOOKS, ["rules", "set-size"], 3), "set-size cannot be '3'"),
        (edited(BOOKS, ["seats"], []), "2 to 6 players"),
        (edited(BOOKS, ["deal", "hands"], [[]]), "2 seats but 1 hand"),
        (edited(BOOKS, ["deal", "pond"], []), "has 14 cards"),
        (edited(BOOKS, ["deal", "pond"], ["2C", "2C"]), "twice"),
        (edited(BOOKS, ["deal", "pond", 0], "1X"), "'1X', which is no card"),
        (edited(BOOKS, ["moves", 6, "seat"], 5), "move 7 is illegal"),
        (edited(BOOKS, ["moves", 2, "target"], -1), "move 3 is illegal"),
        (edited(BOOKS, ["moves", 0, "rank"], "11"), "move 1 is illegal"),
        (edited(BOOKS, ["moves", 0], {"type": "rounds", "count": 1}), "move 1 is illegal"),
        (edited(BOOKS, ["moves"], []), "result is not what its moves lead to"),
        (BOOKS.replace(b'"winners":[1]', b'"winners":[0]'), "result is not what its moves"),
        (edited(WAR, ["moves", 0, "count"], 10**15), "move 1 is illegal: the game is over"),
        (edited(WAR, ["deal", "hands", 0], []), "a hand is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_cause(read, data, message):
    with pytest.raises(RecordError, match=message):
        read(data)


def test_edited_totals_are_worked_out_again():
    assert read_header(edited(BOOKS, ["totals", "hits"], [99, 0])) == read_header(BOOKS)


@for_each_reader
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\x1b[2JAna\x1b]0;title\x07\n", "Ana"),
        ("[bold]Ana[/]", "[bold]Ana[/]"),
        ("A\u202ena\0", "Ana"),
        pytest.param("x" * 5000, "x" * 20, id="long"),
        ("\t", "Seat 1"),
    ],
)
def test_a_name_is_made_safe_even_under_a_true_checksum(read, name, shown):
    record = Record.from_json(BOOKS)
    record = structs.replace(record, seats=(Seat(name, "human"), record.seats[1]))
    assert read(record.to_json().encode()).seats[0].name == shown


@pytest.mark.parametrize("winners", [(), (7,)])
def test_a_true_checksum_does_not_excuse_an_impossible_winner(winners):
    record = Record.from_json(BOOKS)
    record = structs.replace(record, result=structs.replace(record.result, winners=winners))
    with pytest.raises(RecordError, match="result"):
        read_header(record.to_json().encode())


def test_a_bot_that_a_record_names_is_never_run(tmp_path):
    bot = tmp_path / "bot.py"
    marker_file = tmp_path / "ran"
    bot.write_text(f"open({str(marker_file)!r}, 'w').close()")
    data = edited(BOOKS, ["seats", 1, "player"], f"{bot}:Bot")
    assert list(cardtui.replay(Record.from_json(data), 1))
    assert read_header(data).seats[1].player == f"{bot}:Bot"
    assert not marker_file.exists()


def read_both_ways(data):
    """Read data as a whole record and as a header. Each must be valid or raise `RecordError`."""
    with suppress(RecordError):
        record = Record.from_json(data)
        assert Record.from_json(record.to_json()) == record
    with suppress(RecordError):
        assert all(seat.name.isprintable() for seat in read_header(data).seats)


TRICKY_VALUES = [
    10**25,
    -1,
    "AS",
    "war",
    "ask",
    "\ud800",
    "0001-01-01T00:00:00+23:59",
    "²",
    "9" * 5000,
]
scalars = st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.text(max_size=5)
values = st.recursive(scalars | st.sampled_from(TRICKY_VALUES), st.lists, max_leaves=3)


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), st.lists(st.integers(0, 10**6), min_size=1, max_size=4), values)
def test_any_edited_value_gives_a_record_or_a_record_error(sample, picks, value):
    inner = json.loads(sample)
    path = []
    for pick in picks:
        if isinstance(inner, dict | list) and inner:
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            path.append(keys[pick % len(keys)])
            inner = inner[path[-1]]
    read_both_ways(edited(sample, path, value))


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.integers(0, 1500), st.integers(0, 4), st.binary(max_size=4))
def test_any_damaged_bytes_give_a_record_or_a_record_error(sample, place, length, damage):
    read_both_ways(sample[:place] + damage + sample[place + length :])
