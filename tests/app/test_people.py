"""Tests of several people sharing one computer, each with games of their own."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from cardtui.app import menu_items, people
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import COLUMNS, list_past_games
from cardtui.app.profile import Profile
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.core.errors import InputError
from cardtui.session.lobby.game_config import GameConfig
from tests.session.helpers import app_state_as, play_moves, rename_person, runner_record, store_game

OLD_DATA_DIRS = Path(__file__).parents[1] / "fixtures" / "homes-1.1.0"
DAY = date(2026, 3, 1)


def listed_names():
    return [person.name for person in people.list_people(AppState())]


def finished_game_count(name):
    app_state = app_state_as(name)
    return Profile(app_state, app_state.current_person).game_count


def store_war(name, **options):
    """Store a finished two-round game of War that the named person played."""
    return store_game("war", name=name, rounds=2, **options)


def resume_description(name):
    """Return the text of a person's Resume menu item, or None if they have no game to resume."""
    app_state = app_state_as(name)
    item = menu_items.resume_item(app_state, app_state.current_person)
    return item.description if item else None


def resume_title(name):
    """Return the title of the game that a person would resume, such as "Books"."""
    return resume_description(name).split(".")[0]


def stats_json(capsys, *arguments):
    """Run `cardtui stats --json` and return the parsed output."""
    assert run(["stats", "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def test_someone_who_plays_alone_is_the_only_person_and_keeps_their_set_up():
    store_war("You")
    ConfigEditor(AppState(), GameConfig.default("pairs")).set_opponents(["expert"])
    assert (AppState().configs.for_variant("pairs").vs, listed_names()) == (("expert",), ["You"])


def test_the_first_name_given_takes_over_the_games_played_as_you():
    store_war("You")
    store_war("You", vs=["human:Leo"])
    store_game("books", 2)
    people.set_own_name(AppState(), "Mia")
    assert (finished_game_count("Mia"), listed_names()) == (2, ["Mia", "Leo"])
    assert resume_description("Mia").startswith("Books. Mia ")


def test_a_name_that_was_put_in_the_settings_takes_over_the_games_played_as_you(home):
    store_war("You")
    (home / "settings.toml").write_text('name = "Ben"')
    assert (finished_game_count("Ben"), listed_names()) == (1, ["Ben"])


def test_you_can_hand_their_games_to_someone_who_is_already_there():
    store_war("You")
    store_war("Ben")
    app_state = AppState()
    people.merge(app_state, app_state.current_person, app_state.local_people.person_called("ben"))
    assert (finished_game_count("Ben"), listed_names()) == (2, ["Ben"])


def test_adding_someone_else_leaves_the_games_played_as_you_where_they_are():
    store_war("You")
    people.set_current_person(AppState(), AppState().local_people.person_called("Mia"))
    assert AppState().current_person.name == "Mia"
    assert (finished_game_count("Mia"), finished_game_count("You")) == (0, 1)


def test_renaming_keeps_a_persons_games_and_rewrites_no_record(home, capsys):
    path = home / "games" / f"{store_war('Mia').id}.json"
    before = path.read_bytes()
    rename_person("Mia", "Amelia")
    store_war("Amelia")
    assert [(row["name"], row["played"]) for row in stats_json(capsys)["rows"]] == [("Amelia", 2)]
    assert path.read_bytes() == before


def test_a_resumed_game_and_a_saved_set_up_have_the_new_name():
    game = store_game("books", 2, name="Mia")
    app_state = AppState()
    app_state.settings.save_named_config("Us", GameConfig("war", ("human:Mia",)))
    people.rename(app_state, app_state.local_people.person_called("Mia"), "Amelia")
    assert app_state.resume(game.id).player_names.by_seat[0] == "Amelia"
    assert menu_items.new_game_items(app_state)[-1].start().player_names.by_seat[1] == "Amelia"


def test_a_name_that_is_given_up_can_go_to_someone_new_without_its_games():
    store_war("Mia")
    rename_person("Mia", "Dad")
    people.add(AppState(), "Mia", "fox")
    store_war("Mia")
    store_war("Mia")
    assert (finished_game_count("Dad"), finished_game_count("Mia")) == (1, 2)


def test_two_people_cannot_have_one_name_and_typing_anothers_picks_them():
    store_war("Mia")
    store_war("Leo")
    with pytest.raises(InputError, match="already someone called Leo"):
        rename_person("Mia", "LEO")
    people.set_own_name(app_state_as("Mia"), "leo")
    assert AppState().current_person.name == "Leo"
    assert (finished_game_count("Mia"), finished_game_count("Leo")) == (1, 1)


def test_only_someone_with_no_games_can_be_removed():
    store_war("Mia")
    people.add(AppState(), "Mai", "fox")
    people.set_current_person(AppState(), AppState().local_people.person_called("Mai"))
    people.remove(AppState(), AppState().local_people.person_called("Mai"))
    with pytest.raises(InputError, match="has saved games"):
        people.remove(AppState(), AppState().local_people.person_called("Mia"))
    assert "Mai" not in listed_names()


def test_each_person_resumes_their_own_game_and_either_player_resumes_a_shared_one():
    store_game("books", 2, name="Mia")
    store_game("war", 2, name="Leo")
    assert [resume_title(name) for name in ("Mia", "Leo")] == ["Books", "War"]
    assert resume_description("Ana") is None
    store_game("pairs", 2, name="Mia", vs=["human:Leo"])
    assert [resume_title(name) for name in ("Mia", "Leo")] == ["Pairs", "Pairs"]


def test_a_set_up_that_a_sibling_saved_seats_that_sibling():
    people.add(AppState(), "Mia", "fox")
    people.add(AppState(), "Leo", "pig")
    AppState().settings.save_named_config("Us", GameConfig("war", ("human:Leo",)))
    saved_item = menu_items.new_game_items(app_state_as("Leo"))[-1]
    assert saved_item.start().player_names.by_seat == ("Leo", "Mia")


def test_a_shared_game_is_against_the_other_person_in_each_ones_history():
    store_war("Mia", vs=["human:Leo"])
    for name, opponent in (("Mia", "Leo"), ("Leo", "Mia")):
        games, _ = list_past_games(app_state_as(name))
        assert games[0].row[COLUMNS.index("Against")] == opponent


def test_each_person_has_their_own_opponent():
    people.add(AppState(), "Mia", "fox")
    ConfigEditor(AppState(), GameConfig.default("pairs")).set_opponents(["expert"])
    assert app_state_as("Mia").configs.for_variant("pairs").vs == ("random",)
    ConfigEditor(app_state_as("Mia"), GameConfig.default("pairs")).set_opponents(["gentle"])
    assert app_state_as("You").configs.for_variant("pairs").vs == ("expert",)
    assert app_state_as("Mia").configs.for_variant("pairs").vs == ("gentle",)


def test_a_repeated_deal_is_assisted_only_for_the_person_who_has_seen_it():
    store_game("books", 2, name="Mia", seed=7)
    config = GameConfig.default("books")
    assert app_state_as("Mia").start_game(config, seed=7).assisted is True
    assert app_state_as("Leo").start_game(config, seed=7).assisted is False


@pytest.mark.parametrize("pair", [("You", "Leo"), ("Mia", "Leo")])
def test_two_people_each_have_a_counted_try_at_one_daily_deal_in_two_windows_at_once(pair):
    clients = [app_state_as(name).start_daily(DAY) for name in pair]
    with pytest.raises(InputError, match="another window"):
        app_state_as("Leo").start_daily(DAY)
    records = [play_moves(client) for client in clients]
    assert records[0].deal == records[1].deal
    assert [record.assisted for record in records] == [False, False]
    for name, client in zip(pair, clients, strict=True):
        client.leave()
        app_state = app_state_as(name)
        assert DailyDeal(app_state.game_store, DAY, app_state.current_person).streak == 1
        assert app_state.start_daily(DAY).assisted


def test_a_new_name_brings_no_second_first_try():
    client = app_state_as("Leo").start_daily(DAY)
    first_try = play_moves(client, 2)
    client.leave()
    rename_person("Leo", "Leon")
    assert runner_record(app_state_as("Leon").start_daily(DAY)).moves == first_try.moves


def test_two_windows_can_each_add_someone():
    first_window = AppState()
    second_window = AppState()
    people.add(first_window, "Mia", "fox")
    people.add(second_window, "Leo", "pig")
    assert listed_names() == ["You", "Mia", "Leo"]


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1, "people": [{"name"',
        '{"format": 3, "people": []}',
        '{"format": 1, "people": [{"name": "A", "key": "../../x", "face": "cat"}]}',
        '{"format": 1, "people": [{"name": "A", "key": "00000000", "face": "cat", '
        '"games": {"war": {"game": "war", "vs": ["nobody"]}}}]}',
    ],
)
def test_a_damaged_file_of_people_is_named_and_left_alone_and_play_goes_on(home, text):
    home.mkdir()
    (home / "people.json").write_text(text)
    app_state = AppState()
    people.set_current_person(app_state, app_state.local_people.person_called("Mia"))
    assert app_state.start_game(GameConfig.default("war")).player_names.by_seat[0] == "Mia"
    assert "people.json" in app_state.data_dir.take_messages()[0]
    assert (home / "people.json").read_text() == text


def test_a_file_of_people_from_1_2_0_opens(home):
    home.mkdir()
    shutil.copy(OLD_DATA_DIRS.parent / "people" / "format-1.json", home / "people.json")
    (home / "settings.toml").write_text('name = "Leo"')
    app_state = AppState()
    assert (app_state.current_person.name, app_state.current_person.face) == ("Léon", "frog")
    assert app_state.configs.for_variant("books").vs == ("memory",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_people_saved_on_windows_opens(home, encoding):
    home.mkdir()
    text = (OLD_DATA_DIRS.parent / "people" / "format-1.json").read_text(encoding="utf-8")
    (home / "people.json").write_text(text, encoding=encoding, newline="\r\n")
    app_state = app_state_as("Léon")
    assert (app_state.current_person.face, app_state.data_dir.take_messages()) == ("frog", [])


def test_a_data_directory_of_release_1_1_opens_whole_with_its_people_in_it(home, capsys):
    shutil.copytree(OLD_DATA_DIRS / "family", home)
    app_state = AppState()
    assert app_state.current_person.name == "Leo"
    assert sorted(listed_names()) == ["Leo", "Mia", "You"]
    assert len({person.face for person in people.list_people(app_state)}) == 3
    assert (len(list_past_games(app_state)[0]), app_state.data_dir.take_messages()) == (7, [])
    assert app_state.configs.for_variant("pairs").vs == ("forgetful",)
    assert list(app_state.settings.values.saved) == ["Hard"]
    assert [finished_game_count(name) for name in ("You", "Mia", "Leo")] == [1, 3, 2]
    assert [resume_title(name) for name in ("Mia", "Leo")] == ["Books", "War"]
    assert app_state_as("Mia").start_daily(DAY).assisted is True
    assert app_state_as("Leo").start_daily(DAY).assisted is False
    stats = stats_json(capsys)
    assert [person.pop("skill") for person in stats["people"]] == [None, None]
    assert stats == json.loads((OLD_DATA_DIRS / "family-stats.json").read_text())


def test_the_name_option_picks_a_person_for_one_run(home, capsys, monkeypatch):
    shutil.copytree(OLD_DATA_DIRS / "family", home)
    monkeypatch.setattr("sys.stdin.readline", lambda: "")
    for command, expected in (
        ("--name mia", "Mia is playing.\nresume: Books."),
        ("resume --name Mia", "Go Fish: Books, deal 5"),
        ("--name Mia daily --date 2026-03-01", "This is practice"),
        ("resume", "War, deal 3"),
    ):
        assert run(command.split()) == 0
        assert expected in capsys.readouterr().out
    assert {row["name"] for row in stats_json(capsys, "--name", "Mia")["rows"]} == {"Mia"}
    assert run(["resume", "--name", "Ana"]) == 2
    assert "no unfinished game for Ana" in capsys.readouterr().err


def test_resume_with_no_name_still_finds_a_game_begun_under_one(capsys, monkeypatch):
    store_game("books", 2, name="Mia", seed=9)
    monkeypatch.setattr("sys.stdin.readline", lambda: "")
    assert run(["resume"]) == 0
    assert "deal 9" in capsys.readouterr().out


def finish_daily(name, day):
    client = app_state_as(name).start_daily(day)
    play_moves(client)
    client.leave()


def merge(merged_name, kept_name):
    app_state = AppState()
    merged, kept = (
        app_state.local_people.person_called(merged_name),
        app_state.local_people.person_called(kept_name),
    )
    return people.merge(app_state, merged, kept)


def test_any_two_people_can_be_merged_with_their_games_streak_and_aquarium():
    for name, day in (("Mia", 1), ("Amy", 2), ("Amy", 3), ("Mia", 3)):
        finish_daily(name, date(2026, 3, day))
    store_game("books", 2, name="Amy")
    merge("Amy", "Mia")

    mia = app_state_as("Mia")
    assert "Amy" not in listed_names()
    assert (finished_game_count("Mia"), resume_title("Mia")) == (4, "Books")
    assert DailyDeal(mia.game_store, date(2026, 3, 3), mia.current_person).streak == 3
    assert mia.start_daily(date(2026, 3, 2)).assisted


def test_a_merge_says_first_what_it_will_do_and_that_the_two_have_played_each_other():
    store_war("Amy")
    store_war("Amy", vs=["human:Mia"])
    app_state = AppState()
    amy, mia = (
        app_state.local_people.person_called("Amy"),
        app_state.local_people.person_called("Mia"),
    )
    explanation = people.describe_merge(app_state, amy, mia)
    for phrase in (f"Mia the {mia.face}", "the 2 games that Amy", "each other in 1 game", "undone"):
        assert phrase in explanation
    merge("Amy", "Mia")
    assert finished_game_count("Mia") == 2


@pytest.mark.parametrize(("merged", "kept"), [("Amy", "Mia"), ("Mia", "Amy")])
def test_a_game_between_two_who_are_merged_keeps_its_names_and_counts_for_the_one_kept(
    merged, kept
):
    record = store_war("Amy", vs=["human:Mia"])
    merge(merged, kept)
    everyone = AppState().people
    assert [seat.name for seat in everyone.current_seats(record)] == ["Amy", "Mia"]
    ((_, seat),) = everyone.owners(record)
    assert record.seats[seat].name == kept


def test_a_merge_that_cannot_be_saved_says_so():
    store_war("Amy", vs=["human:Mia"])
    AppState().people_store.path.write_text("{")
    app_state = AppState()
    amy, mia = (
        app_state.local_people.person_called("Amy"),
        app_state.local_people.person_called("Mia"),
    )
    assert "not saved" in people.merge(app_state, amy, mia)


def test_the_cat_is_free_once_a_you_who_has_no_games_is_no_longer_playing():
    app_state = AppState()
    people.set_current_person(app_state, people.add(app_state, "Mia", "fox"))
    assert "cat" in people.free_faces(app_state, "fox")
    assert people.add(app_state, "Leo", "cat").face == "cat"


def test_a_window_follows_its_person_when_another_window_renames_or_merges_them():
    store_war("Mia")
    store_war("Leo")
    window = app_state_as("Mia")
    rename_person("Mia", "Amelia")
    people.add(AppState(), "Mia", "pig")
    store_game("war", app_state=window, rounds=1)
    merge("Amelia", "Leo")
    store_game("war", app_state=window, rounds=1)
    assert (finished_game_count("Leo"), finished_game_count("Mia")) == (4, 0)


def test_a_saved_set_up_keeps_its_people_when_two_of_them_swap_names():
    store_war("You", vs=["human:Mia", "human:Leo"])
    AppState().settings.save_named_config("Us", GameConfig("war", ("human:Mia",)))
    mia = AppState().local_people.person_called("Mia")
    for old_name, new_name in (("Mia", "Spare"), ("Leo", "Mia"), ("Spare", "Leo")):
        rename_person(old_name, new_name)
    assert menu_items.new_game_items(AppState())[-1].start().game_info.seats[1].id == mia.id


def test_a_visitor_at_the_keyboard_is_not_whoever_once_had_their_name():
    store_war("Mia")
    rename_person("Mia", "Amelia")
    store_war("Leo", vs=["human:Mia"])
    assert (finished_game_count("Amelia"), finished_game_count("Mia")) == (1, 1)


@pytest.mark.parametrize("has_played", [True, False])
def test_a_child_who_is_the_cat_stays_the_cat_when_a_sibling_is_added(has_played):
    if has_played:
        store_game("junior", vs=["gentle"])
    app_state = AppState()
    assert "cat" not in people.free_faces(app_state, people.suggested_face(app_state))
    people.add(app_state, "Leo", people.suggested_face(app_state))
    assert [(person.name, person.face) for person in AppState().people] == [
        ("You", "cat"),
        ("Leo", "fox"),
    ]


def test_the_same_deal_of_someone_elses_game_counts_for_the_person_who_plays_it():
    store_war("Mia")
    (mias_game,), _ = list_past_games(app_state_as("Leo"))
    play_moves(mias_game.play_same_deal())
    assert (finished_game_count("Mia"), finished_game_count("Leo")) == (1, 1)


def test_one_person_cannot_take_two_seats_under_two_spellings():
    with pytest.raises(InputError, match="two players are called"):
        app_state_as("Leo").start_game(GameConfig("war", ("human:leo!",)))
