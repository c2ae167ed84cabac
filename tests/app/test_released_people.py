"""Data directories that earlier releases wrote open whole, with each game's owners.

The fixtures are real, and must never be edited.
"""

import json
import shutil
from datetime import date

import pytest

from cardtui.app import menu_items, people
from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import COLUMNS, list_past_games
from cardtui.app.profile import Profile
from cardtui.app.state import AppState
from cardtui.cli import run
from tests.games.helpers import FIXTURES
from tests.session.helpers import app_state_as, play_moves, rename_person, store_game

HOMES = ["homes-1.0.0/family", "homes-1.1.0/family", "homes-1.1.0/renamed", "homes-1.2.0/people"]


def seeds_by_name():
    """Return the seeds of each listed person's games. A daily deal is given as "daily"."""
    seeds = {}
    for person in people.list_people(AppState()):
        games, _ = list_past_games(app_state_as(person.name))
        own_games = [game for game in reversed(games) if game.seat is not None]
        seeds[person.name] = [
            "daily" if game.id.startswith("daily") else game.header.seed for game in own_games
        ]
    return seeds


def streak_of(name, day):
    app_state = app_state_as(name)
    return DailyDeal(app_state.game_store, day, app_state.current_person).streak


@pytest.mark.parametrize("fixture", HOMES)
def test_every_game_opens_and_no_record_is_rewritten(fixture, home):
    shutil.copytree(FIXTURES / fixture, home)
    app_state = AppState()
    people.rename(app_state, app_state.current_person, "Someone new")
    games, problems = list_past_games(app_state)

    originals = sorted((FIXTURES / fixture / "games").iterdir())
    assert (len(games), problems, app_state.data_dir.take_messages()) == (len(originals), [], [])
    for game in games:
        assert game.playback().frames
        assert not {"Computer", "Otter", "Player 1"} & {seat.name for seat in game.header.seats}
    for path in originals:
        assert (home / "games" / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("fixture", HOMES)
def test_no_game_changes_hands_when_everyone_is_renamed_and_their_names_are_reused(fixture, home):
    shutil.copytree(FIXTURES / fixture, home)
    before = seeds_by_name()
    for name in before:
        rename_person(name, f"Old {name}")
        if name != "You":
            people.add(AppState(), name, "pig")

    after = seeds_by_name()
    assert {name: after[f"Old {name}"] for name in before} == before
    assert not any(after.get(name) for name in before)


def test_a_home_of_1_0_0_has_its_people_and_its_unfinished_game_goes_on(home):
    shutil.copytree(FIXTURES / "homes-1.0.0/family", home)
    assert AppState().current_person.name == "Mia"
    assert seeds_by_name() == {"Mia": [4], "You": [1, 2, 3], "Leo": [3, 5]}

    leos = app_state_as("Leo")
    client = menu_items.resume_item(leos, leos.current_person).start()
    assert client.player_names.by_seat == ("Leo", "Dizzy")
    assert play_moves(client).result
    assert seeds_by_name()["Leo"] == [3, 5]


def test_a_name_that_was_changed_in_1_1_0_is_merged_into_one_person_with_one_streak(home):
    shutil.copytree(FIXTURES / "homes-1.1.0/renamed", home)
    last_day = date(2026, 3, 4)
    assert (list(seeds_by_name()), streak_of("Beatrice", last_day)) == (["Beatrice", "Bea"], 2)

    app_state = AppState()
    bea, beatrice = app_state.local_people.person_called("Bea"), app_state.current_person
    aquariums = Profile(app_state, bea).aquarium + Profile(app_state, beatrice).aquarium
    people.merge(app_state, bea, beatrice)
    assert (list(seeds_by_name()), streak_of("Beatrice", last_day)) == (["Beatrice"], 4)
    assert Profile(AppState(), AppState().current_person).aquarium == aquariums


def test_a_home_of_1_2_0_keeps_its_owners_but_for_the_seats_of_strangers(home):
    shutil.copytree(FIXTURES / "homes-1.2.0/people", home)
    shared_game = next(seed for seed in seeds_by_name()["Sam"] if seed != "daily")
    # Sam joined another Sam's table (7), and Anna that of some other Ben (8). Sam then hosted a
    # guest called Ben (9), which counted for the Ben here and still does.
    assert seeds_by_name() == {
        "Anna": [1, "daily", shared_game, 8],
        "Sam": [shared_game, "daily", 7, 9],
        "Ana": [6],
        "Ben": [9],
    }
    assert [person.face for person in AppState().people] == ["cat", "fox", "panda", "frog"]
    assert [streak_of(name, date(2026, 3, 1)) for name in ("Anna", "Sam", "Ana")] == [1, 1, 0]

    games, _ = list_past_games(AppState())
    (at_another_sams,) = (game for game in games if game.header.seed == 7)
    row = dict(zip(COLUMNS, at_another_sams.row, strict=True))
    assert (row["Against"], row["Result"]) == ("Sam (remote)", "Sam (remote) won 24-2")


def test_a_war_for_three_that_1_2_0_dealt_goes_on_by_its_own_rules(home):
    shutil.copytree(FIXTURES / "homes-1.2.0/people", home)
    anas = app_state_as("Ana")
    client = menu_items.resume_item(anas, anas.current_person).start()
    assert client.game_info.rules.pickup == "winner-first"
    assert client.player_names.by_seat == ("Ana", "Dizzy", "Puddle")


def test_the_statistics_of_a_home_of_1_1_0_are_what_that_release_printed(home, capsys):
    shutil.copytree(FIXTURES / "homes-1.1.0/renamed", home)
    assert run(["stats", "--json"]) == 0
    stats = json.loads(capsys.readouterr().out)
    for person in stats["people"]:
        del person["skill"]
    assert stats == json.loads((FIXTURES / "homes-1.1.0/renamed-stats.json").read_bytes())


def test_games_played_while_the_people_of_1_2_0_are_damaged_are_theirs_once_it_is_mended(home):
    shutil.copytree(FIXTURES / "homes-1.2.0/people", home)
    path = home / "people.json"
    whole = path.read_bytes()
    path.write_bytes(whole[:100])
    for seed, name in ((20, "Anna"), (21, "Ana")):
        store_game("war", name=name, seed=seed, rounds=1)
    assert path.read_bytes() == whole[:100]

    path.write_bytes(whole)
    seeds = seeds_by_name()
    assert (list(seeds), seeds["Anna"][-1], seeds["Ana"]) == (
        ["Anna", "Sam", "Ana", "Ben"],
        20,
        [6, 21],
    )


def test_a_file_of_people_in_format_2_opens(home):
    home.mkdir()
    shutil.copy(FIXTURES / "people" / "format-2.json", home / "people.json")
    app_state = app_state_as("Anna")
    assert [person.name for person in app_state.people] == ["Anna", "Sam", "Ana"]
    assert app_state.current_person.face == "cat"
    assert app_state.data_dir.take_messages() == []
