"""Record format 1. The fixtures are real records that must always open: never regenerate them."""

import codecs
import json
from datetime import UTC, datetime

import pytest
from msgspec import structs

import cardtui
from cardtui import Record
from cardtui.games.gofish import Call, Choose
from cardtui.games.record.model import read_header
from tests.games.helpers import FIXTURES

RECORDS = FIXTURES / "records"
# For each fixture, the size of each hand after the last move, and the final scores if it ended.
ENDINGS = {
    "pairs-finished": ((0, 0), (11, 15)),
    "pairs-unfinished": ((3, 4), None),
    "books-finished": ((0, 0), (5, 8)),
    "books-unfinished": ((15, 13), None),
    "books-five-seats": ((0, 0, 0, 0, 0), (2, 3, 1, 2, 5)),
    "pairs-guests-copy": ((0, 0), (13, 13)),
    "war-finished": ((25, 1), (25, 1)),
    "war-unfinished": ((4, 22), None),
    "war-classic-finished": ((52, 0), (52, 0)),
    "war-classic-unfinished": ((28, 24), None),
}


def read_fixture(name):
    return (RECORDS / f"{name}.json").read_bytes()


@pytest.mark.parametrize("name", ENDINGS)
def test_a_format_1_record_opens_and_replays(name):
    record = Record.from_json(read_fixture(name))
    *_, last = cardtui.replay(record)
    scores = record.result.scores if record.result else None
    assert (last.view.counts, scores) == ENDINGS[name]
    assert Record.from_json(record.to_json()) == record


@pytest.mark.parametrize("name", ENDINGS)
def test_a_header_is_the_same_with_and_without_a_replay(name):
    reformatted = json.dumps(json.loads(read_fixture(name)), indent=2).encode()
    assert read_header(read_fixture(name)) == read_header(reformatted)


def test_a_guests_copy_says_which_seat_the_guest_had():
    assert Record.from_json(read_fixture("pairs-guests-copy")).own_seat == 1
    assert Record.from_json(read_fixture("pairs-finished")).own_seat == 0


def test_the_toss_is_kept_as_moves():
    moves = Record.from_json(read_fixture("pairs-finished")).moves
    assert moves[:2] == ((0, Call("heads")), (0, Choose(0)))


def test_the_promised_keys_have_the_promised_shapes():
    data = json.loads(cardtui.play("books", ["memory", "random"], seed=1).to_json())
    assert (data["format"], data["game"], data["seed"]) == (1, "books", 1)
    assert data["rules"]["set-size"] == 4
    assert data["seats"][0]["player"] == "memory"
    assert data["deal"]["hands"][0] == ["9S", "JD", "QD", "7D", "QS", "5D", "7S"]
    assert data["moves"][0].keys() == {"type", "seat", "target", "rank"}
    assert data["result"].keys() == {"winners", "scores", "length", "reason"}


@pytest.mark.parametrize("name", ["books-finished", "books-unfinished", "war-finished"])
def test_a_record_with_only_the_promised_keys_opens(name):
    data = json.loads(read_fixture(name))
    keys = ("format", "game", "rules", "seed", "seats", "deal", "moves", "result")
    minimal = Record.from_json(json.dumps({key: data[key] for key in keys}))
    whole = Record.from_json(read_fixture(name))
    assert minimal == structs.replace(whole, id="", started=None, updated=None)


def test_a_key_added_by_a_later_version_is_ignored():
    data = json.loads(read_fixture("books-finished")) | {"mood": ["merry"]}
    assert Record.from_json(json.dumps(data)) == Record.from_json(read_fixture("books-finished"))


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_a_record_survives_a_windows_editor(mark, encoding):
    text = read_fixture("books-five-seats").decode().replace("\n", "\r\n")
    assert Record.from_json(mark + text.encode(encoding)).seats[1].name == "Zoë"


def test_a_record_given_as_text_may_still_have_its_byte_order_mark():
    text = "\ufeff" + read_fixture("books-five-seats").decode()
    assert Record.from_json(text).seats[1].name == "Zoë"


def test_a_war_record_does_not_grow_with_the_rounds():
    record = cardtui.play("war-classic", seed=1, rules={"pickup": "shuffled"})
    assert record.result.length > 20
    assert json.loads(record.to_json())["moves"] == [
        {"type": "rounds", "count": record.result.length}
    ]


@pytest.mark.parametrize(
    "time", ["2026-01-02T10:30Z", "2026-01-02 10:30", "20260102T103000Z", "2026-01-02T12:30+02"]
)
def test_a_time_may_be_in_any_form_of_iso_8601(time):
    data = json.loads(read_fixture("books-finished")) | {"started": time, "updated": "last week"}
    record = Record.from_json(json.dumps(data))
    assert (record.started, record.updated) == (datetime(2026, 1, 2, 10, 30, tzinfo=UTC), None)


def test_a_record_saved_as_windows_1252_opens():
    text = read_fixture("books-five-seats").decode()
    assert Record.from_json(text.encode("cp1252", "replace")).seats[1].name == "Zoë"
