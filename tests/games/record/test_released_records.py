"""Every record saved by a release opens in full. Never edit the fixtures, which releases wrote."""

import json
import shutil

import pytest
from msgspec import structs

import cardtui
from cardtui import Record
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.games.record.codec import read_header_if_unedited
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import deal_name, new_record, record_with_same_deal
from tests.games.helpers import FIXTURES
from tests.session.helpers import app_state_as

FIXTURES_1_2_0 = FIXTURES / "homes-1.2.0"
RECORDS = sorted([*FIXTURES.glob("records/*.json"), *FIXTURES.glob("**/games/*.json")])
DATA_DIRS = sorted({path.parent for path in FIXTURES.glob("**/games")})
FINISHED = sorted(FIXTURES_1_2_0.glob("finished/games/*.json"))
# The preset rules that release 1.2.0 reported for each variant and number of seats.
PRESETS = json.loads((FIXTURES_1_2_0 / "presets.json").read_text(encoding="utf-8"))


def fixture_id(path):
    return path.relative_to(FIXTURES).as_posix()


def change_every_preset(monkeypatch):
    """Give every rule of every preset another value, as a later release might."""

    def with_changed_preset(variant):
        def preset(seat_count):
            rules = variant.preset(seat_count)
            changes = {}
            for rule in rules.DEFINITIONS:
                current = getattr(rules, rule.field_name)
                changes[rule.name] = next(value for value in rule.values if value != current)
            return rules.with_overrides(changes)

        return structs.replace(variant, preset=preset)

    for name, variant in list(VARIANTS.items()):
        monkeypatch.setitem(VARIANTS._loaded, name, with_changed_preset(variant))


@pytest.mark.parametrize("path", RECORDS, ids=fixture_id)
def test_a_stored_record_loses_nothing_when_it_is_opened_and_written_again(path):
    stored = json.loads(path.read_bytes())
    written = json.loads(Record.from_json(path.read_bytes()).to_json())
    assert stored.pop("rules").items() <= written["rules"].items()
    del stored["checksum"]
    assert stored == {key: written[key] for key in stored}


@pytest.mark.parametrize("path", RECORDS, ids=fixture_id)
def test_a_stored_record_is_the_same_game_after_the_presets_change(path, monkeypatch):
    before = Record.from_json(path.read_bytes())
    change_every_preset(monkeypatch)
    assert Record.from_json(path.read_bytes()) == before


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: "{game}-{seats}".format(**preset))
def test_a_missing_rule_means_what_it_meant_in_1_2_0(preset, monkeypatch):
    record = cardtui.play(preset["game"], seats=preset["seats"], seed=1, rules=preset["rules"])
    without_rules = json.loads(record.to_json()) | {"rules": {}}
    change_every_preset(monkeypatch)
    assert Record.from_json(json.dumps(without_rules)).rules == record.rules


@pytest.mark.parametrize("variant_name", VARIANTS)
def test_a_new_record_names_every_rule(variant_name):
    record = cardtui.play(variant_name, seed=1)
    written = json.loads(record.to_json())["rules"]
    assert list(written) == [rule.name for rule in record.rules.DEFINITIONS]


@pytest.mark.parametrize("fixture", DATA_DIRS, ids=fixture_id)
def test_a_stored_data_directory_lists_every_game_with_no_warning(fixture, home):
    shutil.copytree(fixture, home)
    app_state = AppState()
    entries, problems = app_state.game_store.list_games()
    assert {entry.id for entry in entries} == {path.stem for path in fixture.glob("games/*.json")}
    assert (problems, app_state.data_dir.take_messages()) == ([], [])


@pytest.mark.parametrize("path", FINISHED, ids=fixture_id)
def test_the_old_and_the_new_form_of_a_record_have_one_header_and_one_deal(path):
    old = Record.from_json(path.read_bytes())
    new_form = old.to_json().encode()
    assert new_form != path.read_bytes()
    # A header is returned only if the checksum is right.
    assert read_header_if_unedited(new_form) is not None
    assert read_header_if_unedited(path.read_bytes()) == read_header_if_unedited(new_form)

    new = Record.from_json(new_form)
    assert deal_name(new) == deal_name(old)
    assert record_with_same_deal(new) == record_with_same_deal(old)
    assert new_record(VARIANTS[old.game], old.rules, old.seats, old.seed, None).deal == old.deal


@pytest.mark.parametrize("path", FINISHED, ids=fixture_id)
def test_a_deal_that_was_played_in_1_2_0_is_marked_as_known(path, home):
    shutil.copytree(FIXTURES_1_2_0 / "finished", home)
    old = Record.from_json(path.read_bytes())
    app_state = app_state_as("Mia")
    seats = app_state.people.current_seats(old)
    again = new_record(VARIANTS[old.game], old.rules, seats, old.seed, None)
    assert app_state.game_store.mark_assisted_if_deal_seen(again).assisted


@pytest.mark.parametrize("forms", [["old"], ["new"], ["old", "new"]], ids=" and ".join)
def test_the_statistics_are_those_of_1_2_0_in_either_form_and_copies_count_once(
    forms, home, capsys
):
    (home / "games").mkdir(parents=True)
    for path in FINISHED:
        if "old" in forms:
            shutil.copy(path, home / "games")
        if "new" in forms:
            new_form = Record.from_json(path.read_bytes()).to_json()
            (home / "games" / f"new {path.name}").write_text(new_form, encoding="utf-8")
    assert run(["stats", "--json"]) == 0
    expected = (FIXTURES_1_2_0 / "finished-stats.json").read_text(encoding="utf-8")
    assert json.loads(capsys.readouterr().out) == json.loads(expected)


def test_a_hosts_record_is_not_kept_twice_if_1_2_0_kept_it_under_another_name(home):
    shutil.copytree(FIXTURES_1_2_0 / "finished", home)
    kept, other = (Record.from_json(path.read_bytes()) for path in FINISHED[:2])
    app_state = AppState()
    game_store = app_state.game_store
    # The host sends a game that is already stored, under an id that another stored game has.
    game_store.store_guest_copy(structs.replace(kept, id=other.id), app_state.current_person)
    assert len(game_store.list_games().games) == len(FINISHED)
