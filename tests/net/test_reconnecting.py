"""Dropped connections, absent guests, stopped hosts and second games."""

from functools import partial
from pathlib import Path
from random import Random

import pytest

from cardtui import replay
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.core.errors import GameStopped
from cardtui.games.registry import VARIANTS
from cardtui.games.war.model import TurnCards
from cardtui.net.remote_client import MAX_BACKLOG_FRAMES
from cardtui.session.steps import Decide, GameOver
from cardtui.storage.host_state import ListenAddress
from tests.classroom.helpers import write_bot
from tests.net.helpers import (
    app_state_of,
    drop_connections,
    hosted,
    joined,
    next_prompt,
    play_together,
    raw_guest,
    start_hosting,
    wait_for_client,
)
from tests.net.programs import wait_until

FIXTURES = Path(__file__).parents[1] / "fixtures" / "hosted"


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_game_is_played_to_the_end_and_goes_into_the_guests_own_history(variant):
    with hosted(variant) as host, joined(host.link) as ana:
        clients = [wait_for_client(host), wait_for_client(ana)]
        over, guests_over = play_together(clients)
    assert guests_over.record.moves == over.record.moves
    assert clients[1].shown_frames[-1] == list(replay(over.record, 1))[-1]
    (stored_game,), _ = list_past_games(app_state_of("Ana"))
    assert (stored_game.id, stored_game.row[3], stored_game.playback().game_info.seat) == (
        over.record.id,
        "Ben",
        1,
    )
    scores = over.result.scores
    if VARIANTS[variant].game_type.is_lowest_score_best:
        assert stored_game.row[4] == f"{over.record.seats[scores.index(min(scores))].name} won"
    else:
        assert stored_game.row[4].endswith(f"{max(scores)}-{min(scores)}")


def test_connections_dropped_at_any_moment_lose_no_frame_and_double_no_move():
    rng = Random(1)
    with hosted(vs=["guest"] * 2) as host, joined(host.link) as ana, joined(host.link, "Cy") as cy:
        clients = [wait_for_client(session) for session in (host, ana, cy)]

        def sometimes_disconnect():
            if rng.random() < 0.3:
                drop_connections(host)

        over, *_ = play_together(clients, after_each_move=sometimes_disconnect)
    assert [list(client.shown_frames) for client in clients] == [
        list(replay(over.record, seat)) for seat in range(3)
    ]


def test_a_guest_who_quits_keeps_the_seat_and_gets_it_back_by_joining_again():
    with hosted() as host:
        with joined(host.link) as ana:
            ben = wait_for_client(host)
            play_together([ben, wait_for_client(ana)], moves=6)
        wait_until(lambda: host.roster.absence_summary == "Ana has left.")
        with joined(host.link) as ana:
            anas_client = wait_for_client(ana)
            assert host.roster.absence_summary == ""
            over, _ = play_together([ben, anas_client])
    assert list(anas_client.shown_frames) == list(replay(over.record, 1))


def test_a_computer_plays_for_an_absent_guest_only_when_asked_and_until_they_are_back():
    with hosted(seed=7) as host:
        with joined(host.link):
            ben = wait_for_client(host)
        wait_until(lambda: host.can_stand_in)
        runner = host.runner
        while isinstance(prompt := next_prompt(ben), Decide):
            ben.play(prompt.view.legal[0])
        assert {seat for seat, _ in runner.record.moves} == {0}
        host.start_stand_ins()
        wait_until(lambda: isinstance(next_prompt(ben), Decide))
        assert runner.record.moves[-1][0] == 1
        assert runner.record.assisted
        with joined(host.link) as ana:
            anas_client = wait_for_client(ana)
            while isinstance(prompt := next_prompt(ben), Decide):
                ben.play(prompt.view.legal[0])
            assert wait_until(lambda: isinstance(next_prompt(anas_client), Decide))
            assert not host.roster.seats_with_presence("stand-in")


def test_playing_again_keeps_the_seats_and_the_tally_and_the_lobby_lets_others_in():
    with hosted("war", rounds=3) as host, joined(host.link) as ana:
        ben = wait_for_client(host)
        winners = []
        for answer in ("yes", "same", "lobby"):
            anas_client = wait_for_client(ana)
            over, _ = play_together([ben, anas_client])
            winners.append(over.result.winners)
            assert anas_client.tally == ben.tally
            assert anas_client.tally.wins.get(1, 0) == winners.count((1,))
            assert ana.roster.deal_is_set == (answer == "lobby")
            ben = host.play_again(over, answer)
        host.lobby.set_variant(VARIANTS["books"], {})
        with joined(host.link, "Cy"):
            assert host.next_client() is None
            hosts_seats = host.deal_from_lobby().game_info.seats
            anas_seats = wait_for_client(ana).game_info.seats
            assert len(hosts_seats) == len(anas_seats) == 3


def test_a_guest_who_missed_the_end_of_a_game_is_sent_it_before_the_next(monkeypatch):
    monkeypatch.setattr("cardtui.net.remote_session.RETRY_PAUSES_SECONDS", (0.3,))
    with hosted("war", rounds=3) as host, joined(host.link) as ana:
        ben, anas_client = wait_for_client(host), wait_for_client(ana)
        drop_connections(host)
        (over,) = play_together([ben])
        host.play_again(over, "yes")
        assert wait_until(lambda: isinstance(next_prompt(anas_client), GameOver))
        assert wait_for_client(ana) is not anas_client


def has_received_end(guest, game_id):
    client = guest._client
    return client is not None and client.game_id == game_id and client.is_over


def test_a_guest_who_never_looks_at_some_finished_games_still_gets_a_copy_of_each():
    with hosted("war", rounds=3) as host, joined(host.link, is_scripted=True) as ana:
        ben = wait_for_client(host)
        for answer in ("yes", "yes", "lobby"):
            (over,) = play_together([ben])
            wait_until(partial(has_received_end, ana, over.record.id))
            ben = host.play_again(over, answer)
    assert len(app_state_of("Ana").game_store.list_games().games) == 3


def test_a_guest_who_finds_another_table_at_the_link_is_told_so(monkeypatch, exit_stack):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    host = start_hosting(app_state)
    with joined(host.link) as ana:
        wait_for_client(host)
        app_state.leave_network_session()
        app_state.host(None, ListenAddress("127.0.0.1", host.link.port))
        assert "another table is now open" in str(wait_until(lambda: ana.end_reason))


async def test_a_long_war_keeps_only_recent_frames_for_a_guest_who_comes_back():
    with hosted("war-classic", pickup="shuffled", face_down=1, seed=14) as host:
        with joined(host.link) as ana:
            ben, anas_client = wait_for_client(host), wait_for_client(ana)
            while isinstance(next_prompt(ben), Decide):
                ben.play(TurnCards(250))
            wait_until(lambda: anas_client.is_over)
            assert anas_client.backlog <= MAX_BACKLOG_FRAMES < anas_client.frames_received
        async with raw_guest(host.link, code="", token=host.lobby.players[1].token) as guest:
            await guest.receive("Frames", tally=True)
            assert 0 < "".join(guest.texts).count('"frame"') < 1_000


@pytest.mark.parametrize("error", ["ZeroDivisionError", "CancelledError", "KeyboardInterrupt"])
def test_whatever_a_bot_raises_stops_the_host_with_its_report(error, tmp_path, exit_stack):
    app_state = AppState()
    bot = write_bot(tmp_path, f"raise {error}", top="from asyncio import CancelledError")
    exit_stack.callback(app_state.leave_network_session)
    app_state.bot_loader.load([bot])
    host = start_hosting(app_state, vs=(bot, "guest"))
    with (
        joined(host.link) as ana,
        pytest.raises(GameStopped, match=f"line 4: {error}.*cardtui res"),
    ):
        play_together([wait_for_client(host), wait_for_client(ana)])
