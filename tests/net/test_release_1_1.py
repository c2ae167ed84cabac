"""What release 1.1.0 really sent and stored. The recordings are of its `host` and its `join`."""

import asyncio
import json
import shutil

import pytest

from cardtui import Record, play
from cardtui.club.club import Club
from cardtui.games.catalog import Gesture
from cardtui.games.compatibility import NEW_RULES
from cardtui.table.steps import Over
from tests.games.helpers import FIXTURES
from tests.net.helpers import (
    chair_at,
    club_of,
    hosted,
    joined,
    names,
    play_together,
    raw_guest,
    saying,
)
from tests.net.programs import home_of

TABLES = {
    "pairs": {"vs": ("guest", "memory"), "seed": 3, "ranks": 5},
    "war": {"vs": ("guest", "computer"), "seed": 1, "rounds": 12},
}


def recorded(game, who):
    lines = (FIXTURES / "protocol" / f"{game}.txt").read_text().splitlines()
    return [json.loads(line.removeprefix(who)) for line in lines if line.startswith(who)]


def gist(messages):
    """All that is told, but for ids, times and wording, and how frames were cut into messages."""
    of = {kind: [it for it in messages if it["type"] == kind] for kind in ("Begin", "Frames")}
    last = of["Frames"][-1]
    return (
        {(it["type"], *it) for it in messages if it["type"] != "Refused"},
        next(it for it in messages if it.get("is_playing")),
        of["Begin"][0] | {"game": "", "rules": ""},
        [frame for it in of["Frames"] for frame in it["frames"]],
        [(it["prompt"], it["moves"]) for it in of["Frames"] if it["moves"]],
        (last["tally"], last["verdict"], Record.from_json(last["prompt"]["record"]).moves),
    )


@pytest.mark.parametrize("game", TABLES)
async def test_its_guest_plays_here_and_is_told_just_what_it_was_told_then(game):
    hello, *plays, _bye = recorded(game, "guest")
    with hosted(game, name=None, **TABLES[game]) as host:
        async with raw_guest(host.link, **hello | {"code": host.link.code}) as guest:
            await guest.hear("Company")
            chair_at(host)
            game_id = (await guest.hear("Begin"))["game"]
            for move in plays:
                await guest.hear("Frames", moves=True)
                await guest.say("Play", **move | {"game": game_id})
            await guest.hear("Frames", tally=True)
    assert gist([*map(json.loads, guest.texts)]) == gist(recorded(game, "host"))


async def test_a_guest_plays_hands_on_at_its_host_and_sends_nothing_that_it_did_not_know():
    told, heard = (
        [json.dumps(it) for it in recorded("pairs", "host") if it["type"] != "Refused"],
        [],
    )
    club = club_of("Ana")
    club.settings.values.hands_on = "on"

    def sit_and_play(link):
        chair, gestures = chair_at(club.join(link)), 0
        while not isinstance(step := chair.next_step(), Over):
            gestures += isinstance(step, Gesture)
            chair.confirm()
        chair.table.play_again(step, "yes")
        club.leave_table()
        return gestures

    async with saying(told, heard=heard) as link:
        assert await asyncio.to_thread(sit_and_play, link) > 0
    assert [(it["type"], it.get("version", 1)) for it in heard] == [("Hello", 1), ("Bye", 1)]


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
        async with raw_guest(host.link) as guest:
            assert (await guest.hear("Refused"))["reason"] == "version"
        assert (len(guest.texts), "Raw" in names(host)) == (1, False)


async def test_its_guest_cannot_be_the_third_at_war():
    with hosted("war", ()) as host, joined(host.link):
        async with raw_guest(host.link) as guest:
            assert (await guest.hear("Refused"))["reason"] == "version"
        assert names(host) == ["Ben", "Ana"]


async def test_its_guest_is_named_when_the_lobby_outgrows_it_and_refused_only_at_the_deal():
    with hosted("war", ()) as host:
        async with raw_guest(host.link) as guest:
            await guest.hear("Company")
            with joined(host.link):
                assert "dealing will send Raw away" in host.setup.problem
                assert [seat.name for seat in host.begin().seating.seats] == ["Ben", "Ana"]
                assert (await guest.hear("Refused"))["reason"] == "version"
    assert not any("Begin" in text for text in guest.texts)


async def test_a_latecomer_to_war_does_not_oust_its_guest_unasked():
    with hosted("war", rounds=1) as host:
        async with raw_guest(host.link) as guest:
            await guest.hear("Company")
            (over,) = play_together([chair_at(host)])
            with joined(host.link):
                assert host.play_again(over, "yes") is None
                assert names(host) == ["Ben", "Raw", "Ana"]


@pytest.mark.parametrize(("game", "vs", "rules"), NEW_GAMES[:-1])
def test_a_new_guest_plays_each_game_that_it_lacks(game, vs, rules):
    with hosted(game, vs, seed=3, **rules) as host, joined(host.link) as ana:
        hosts, anas = play_together([chair_at(host), chair_at(ana)])
    assert hosts.record.rules == anas.record.rules == host.setup.rules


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
