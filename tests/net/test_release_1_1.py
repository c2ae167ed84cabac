"""What release 1.1.0 stored, and how its guests are treated."""

import json
import shutil

import pytest

from cardtui import Record, play
from cardtui.club.club import Club
from cardtui.games.compatibility import NEW_RULES
from tests.games.helpers import FIXTURES
from tests.net.helpers import (
    chair_at,
    hosted,
    joined,
    names,
    play_together,
    raw_guest,
)
from tests.net.programs import home_of


def test_a_game_that_it_was_hosting_resumes_at_the_same_link_and_its_guest_comes_back(
    home, leaving
):
    shutil.copytree(FIXTURES / "homes-1.1.0" / "host", home)
    shutil.copytree(FIXTURES / "homes-1.1.0" / "guest", home_of("Ana"))
    leaving.callback((club := Club()).leave_table)
    ben = club.resume(club.history.last_unfinished().id)
    assert (str(ben.table.link), ben.table.has_new_link) == (
        "http://127.0.0.1:17352/#MWYXFE",
        False,
    )
    with joined(ben.table.link) as ana:
        over, _ = play_together([ben, chair_at(ana)])
    assert over.record.seed == 5


NEW_GAMES = [
    ("war", ("guest", "computer"), {}),
    ("war", ("guest",), {"pickup": "pile"}),
    ("war", ("guest",), {"fighters": "all"}),
    ("books", ("guest",), {"give": "one"}),
    ("pairs", (), {"end": "pond"}),
]


@pytest.mark.parametrize(("game", "vs", "rules"), NEW_GAMES)
async def test_its_guest_is_refused_at_a_game_that_it_lacks_and_takes_no_seat(game, vs, rules):
    with hosted(game, vs, **rules) as host:
        async with raw_guest(host.link, knows=[]) as guest:
            assert (await guest.hear("Refused"))["reason"] == "version"
        assert (len(guest.texts), "Raw" in names(host)) == (1, False)


async def test_its_guest_cannot_be_the_third_at_war():
    with hosted("war", ()) as host, joined(host.link):
        async with raw_guest(host.link, knows=[]) as guest:
            assert (await guest.hear("Refused"))["reason"] == "version"
        assert names(host) == ["Ben", "Ana"]


async def test_its_guest_is_named_when_the_lobby_outgrows_it_and_refused_only_at_the_deal():
    with hosted("war", ()) as host:
        async with raw_guest(host.link, knows=[]) as guest:
            await guest.hear("Company")
            with joined(host.link):
                assert "dealing will send Raw away" in host.setup.problem
                assert [seat.name for seat in host.begin().seating.seats] == ["Ben", "Ana"]
                assert (await guest.hear("Refused"))["reason"] == "version"
    assert not any("Begin" in text for text in guest.texts)


async def test_a_latecomer_to_war_does_not_oust_its_guest_unasked():
    with hosted("war", rounds=1) as host:
        async with raw_guest(host.link, knows=[]) as guest:
            await guest.hear("Company")
            (over,) = play_together([chair_at(host)])
            with joined(host.link):
                assert host.play_again(over, "yes") is None
                assert names(host) == ["Ben", "Raw", "Ana"]


@pytest.mark.parametrize(
    ("game", "seats", "rules", "stored"),
    [
        ("war", 2, {}, set()),
        ("war", 4, {}, set()),
        ("war", 4, {"until": "last-one"}, {"until"}),
        ("books", 2, {"give": "one", "end": "sets"}, {"give"}),
    ],
)
def test_a_record_names_a_rule_that_it_lacks_only_if_that_is_changed(game, seats, rules, stored):
    record = play(game, seats=seats, seed=1, rules=rules)
    assert NEW_RULES.keys() & json.loads(record.to_json())["rules"].keys() == stored
    assert Record.from_json(record.to_json()) == record
