"""Several people at one computer, each with games of their own."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from cardtui.app import menu_items, people
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.daily import DailyDeal
from cardtui.app.past_games import list_past_games
from cardtui.app.profile import Profile
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.core.errors import InputError
from cardtui.session.lobby.game_config import GameConfig
from tests.session.helpers import play_out, record_of, store

OLD_HOMES = Path(__file__).parents[1] / "fixtures" / "homes-1.1.0"
DAY = date(2026, 3, 1)


def as_(name):
    app_state = AppState()
    app_state.settings.values.name = name
    return app_state


def names():
    return [person.name for person in people.list_people(AppState())]


def games_of(name):
    app_state = as_(name)
    return Profile(app_state, app_state.current_person).game_count


def war(name, **options):
    return store("war", name=name, rounds=2, **options)


def to_resume(name):
    app_state = as_(name)
    offer = menu_items.resume_item(app_state, app_state.current_person)
    return offer and offer.description


def stats(capsys, *words):
    assert run(["stats", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


def test_someone_who_plays_alone_has_no_file_of_people(home):
    war("You")
    ConfigEditor(AppState(), GameConfig.default("pairs")).set_opponents(["expert"])
    assert (AppState().config_for("pairs").vs, names()) == (("expert",), ["You"])
    assert not (home / "people.json").exists()


def test_the_first_name_given_takes_over_the_games_played_as_you():
    war("You"), war("You", vs=["human:Leo"]), store("books", 2)
    people.set_own_name(AppState(), "Mia")
    assert (games_of("Mia"), names()) == (2, ["Mia", "Leo"])
    assert to_resume("Mia").startswith("Books. Mia ")


def test_a_name_that_was_put_in_the_settings_takes_them_over_too(home):
    war("You")
    (home / "settings.toml").write_text('name = "Ben"')
    assert (games_of("Ben"), names()) == (1, ["Ben"])


def test_you_can_hand_their_games_to_someone_who_is_already_there():
    war("You"), war("Ben")
    people.rename(AppState(), "You", "ben", merges=True)
    assert (games_of("Ben"), names()) == (2, ["Ben"])


def test_adding_someone_else_leaves_those_games_with_you():
    war("You")
    people.set_current_person(AppState(), "Mia")
    assert (AppState().current_person.name, games_of("Mia"), games_of("You")) == ("Mia", 0, 1)


def test_renaming_keeps_a_persons_games_and_rewrites_no_record(home, capsys):
    path = home / "games" / f"{war('Mia').id}.json"
    before = path.read_bytes()
    people.rename(AppState(), "Mia", "Amelia")
    war("Amelia")
    assert [(row["name"], row["played"]) for row in stats(capsys)["rows"]] == [("Amelia", 2)]
    assert path.read_bytes() == before


def test_a_resumed_game_and_a_saved_set_up_have_the_new_name():
    game = store("books", 2, name="Mia")
    app_state = AppState()
    app_state.settings.save_named_config("Us", GameConfig("war", ("human:Mia",)))
    people.rename(app_state, "Mia", "Amelia")
    assert app_state.resume(game.id).player_names.by_seat[0] == "Amelia"
    assert menu_items.new_game_items(app_state)[-1].start().player_names.by_seat[1] == "Amelia"


def test_a_name_that_is_given_up_can_go_to_someone_new_without_its_games():
    war("Mia")
    people.rename(AppState(), "Mia", "Dad")
    AppState().people.add("Mia", "fox")
    war("Mia"), war("Mia")
    assert (games_of("Dad"), games_of("Mia")) == (1, 2)


def test_two_people_cannot_have_one_name_and_typing_anothers_picks_them():
    war("Mia"), war("Leo")
    with pytest.raises(InputError, match="already someone called Leo"):
        people.rename(AppState(), "Mia", "LEO")
    people.set_own_name(as_("Mia"), "leo")
    assert (AppState().current_person.name, games_of("Mia"), games_of("Leo")) == ("Leo", 1, 1)


def test_only_someone_with_no_games_can_be_removed():
    war("Mia")
    AppState().people.add("Mai", "fox")
    people.set_current_person(AppState(), "Mai")
    people.remove(AppState(), "Mai")
    with pytest.raises(InputError, match="has games"):
        people.remove(AppState(), "Mia")
    assert "Mai" not in names()


def test_each_person_resumes_their_own_game_and_a_shared_one_is_boths():
    store("books", 2, name="Mia"), store("war", 2, name="Leo")
    assert [to_resume(it).split(".")[0] for it in ("Mia", "Leo")] == ["Books", "War"]
    assert to_resume("Ana") is None
    store("pairs", 2, name="Mia", vs=["human:Leo"])
    assert [to_resume(it).split(".")[0] for it in ("Mia", "Leo")] == ["Pairs", "Pairs"]


def test_a_set_up_that_a_sibling_saved_seats_that_sibling():
    AppState().people.add("Mia", "fox"), AppState().people.add("Leo", "pig")
    AppState().settings.save_named_config("Us", GameConfig("war", ("human:Leo",)))
    assert menu_items.new_game_items(as_("Leo"))[-1].start().player_names.by_seat == ("Leo", "Mia")


def test_a_shared_game_is_against_the_other_person_in_each_ones_history():
    war("Mia", vs=["human:Leo"])
    assert [list_past_games(as_(it))[0][0].row[3] for it in ("Mia", "Leo")] == ["Leo", "Mia"]


def test_each_person_has_their_own_opponent():
    AppState().people.add("Mia", "fox")
    ConfigEditor(AppState(), GameConfig.default("pairs")).set_opponents(["expert"])
    assert as_("Mia").config_for("pairs").vs == ("random",)
    ConfigEditor(as_("Mia"), GameConfig.default("pairs")).set_opponents(["gentle"])
    assert [as_(it).config_for("pairs").vs for it in ("You", "Mia")] == [("expert",), ("gentle",)]


def test_a_deal_is_met_before_only_by_whoever_met_it():
    store("books", 2, name="Mia", seed=7)
    again = (
        as_(it).start_game(GameConfig.default("books"), seed=7).assisted for it in ("Mia", "Leo")
    )
    assert list(again) == [True, False]


@pytest.mark.parametrize("pair", [("You", "Leo"), ("Mia", "Leo")])
def test_two_people_each_have_a_counted_try_at_one_daily_deal_in_two_windows_at_once(pair):
    clients = [as_(name).start_daily(DAY) for name in pair]
    with pytest.raises(InputError, match="another window"):
        as_("Leo").start_daily(DAY)
    records = [play_out(client) for client in clients]
    assert records[0].deal == records[1].deal
    assert [record.assisted for record in records] == [False, False]
    for name, client in zip(pair, clients, strict=True):
        client.leave()
        app_state = as_(name)
        assert DailyDeal(app_state.game_store, DAY, app_state.current_person).streak == 1
        assert app_state.start_daily(DAY).assisted


def test_a_new_name_brings_no_second_first_try():
    client = as_("Leo").start_daily(DAY)
    begun = play_out(client, 2)
    client.leave()
    people.rename(AppState(), "Leo", "Leon")
    assert record_of(as_("Leon").start_daily(DAY)).moves == begun.moves


def test_two_windows_can_each_add_someone():
    first, second = AppState(), AppState()
    first.people.add("Mia", "fox")
    second.people.add("Leo", "pig")
    assert names() == ["Mia", "Leo", "You"]


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1, "people": [{"name"',
        '{"format": 2, "people": []}',
        '{"format": 1, "people": [{"name": "A", "key": "../../x", "face": "cat"}]}',
        '{"format": 1, "people": [{"name": "A", "key": "00000000", "face": "cat", '
        '"games": {"war": {"game": "war", "vs": ["nobody"]}}}]}',
    ],
)
def test_a_damaged_file_of_people_is_named_and_left_alone_and_play_goes_on(home, text):
    home.mkdir()
    (home / "people.json").write_text(text)
    app_state = AppState()
    people.set_current_person(app_state, "Mia")
    assert app_state.start_game(GameConfig.default("war")).player_names.by_seat[0] == "Mia"
    assert "people.json" in app_state.data_dir.take_messages()[0]
    assert (home / "people.json").read_text() == text


def test_a_file_of_people_from_this_release_opens(home):
    home.mkdir()
    shutil.copy(OLD_HOMES.parent / "people" / "format-1.json", home / "people.json")
    app_state = as_("Leo")
    assert (app_state.current_person.name, app_state.current_person.face) == ("Léon", "frog")
    assert app_state.config_for("books").vs == ("memory",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_people_saved_on_windows_opens(home, encoding):
    home.mkdir()
    text = (OLD_HOMES.parent / "people" / "format-1.json").read_text(encoding="utf-8")
    (home / "people.json").write_text(text, encoding=encoding, newline="\r\n")
    app_state = as_("Leo")
    assert (app_state.current_person.name, app_state.data_dir.take_messages()) == ("Léon", [])


def test_a_home_of_release_1_1_opens_whole_with_its_people_in_it(home, capsys):
    shutil.copytree(OLD_HOMES / "family", home)
    app_state = AppState()
    assert (app_state.current_person.name, sorted(names())) == ("Leo", ["Leo", "Mia", "You"])
    assert len({person.face for person in people.list_people(app_state)}) == 3
    assert (len(list_past_games(app_state)[0]), app_state.data_dir.take_messages()) == (7, [])
    assert (app_state.config_for("pairs").vs, list(app_state.settings.values.saved)) == (
        ("forgetful",),
        ["Hard"],
    )
    assert [games_of(it) for it in ("You", "Mia", "Leo")] == [1, 3, 2]
    assert [to_resume(it).split(".")[0] for it in ("Mia", "Leo")] == ["Books", "War"]
    assert [as_(it).start_daily(DAY).assisted for it in ("Mia", "Leo")] == [True, False]
    now = stats(capsys)
    assert [person.pop("skill") for person in now["people"]] == [None, None]
    assert now == json.loads((OLD_HOMES / "family-stats.json").read_text())


def test_name_picks_a_person_for_one_run(home, capsys, monkeypatch):
    shutil.copytree(OLD_HOMES / "family", home)
    monkeypatch.setattr("sys.stdin.readline", lambda: "")
    for words, expected in (
        ("--name mia", "Mia is playing.\nresume: Books."),
        ("resume --name Mia", "Go Fish: Books, deal 5"),
        ("--name Mia daily --date 2026-03-01", "This is practice"),
        ("resume", "War, deal 3"),
    ):
        assert run(words.split()) == 0
        assert expected in capsys.readouterr().out
    assert {row["name"] for row in stats(capsys, "--name", "Mia")["rows"]} == {"Mia"}
    assert run(["resume", "--name", "Ana"]) == 2
    assert "no unfinished game for Ana" in capsys.readouterr().err


def test_resume_with_no_name_still_finds_a_game_begun_under_one(capsys, monkeypatch):
    store("books", 2, name="Mia", seed=9)
    monkeypatch.setattr("sys.stdin.readline", lambda: "")
    assert run(["resume"]) == 0
    assert "deal 9" in capsys.readouterr().out
