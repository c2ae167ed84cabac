"""Cut lines, absent guests, stopped hosts and second games."""

from pathlib import Path
from random import Random

import pytest

from cardtui import replay
from cardtui.app.past_games import past_games
from cardtui.app.state import Club
from cardtui.core.errors import GameStopped
from cardtui.games.registry import GAMES
from cardtui.games.war.model import TurnCards
from cardtui.net.remote_client import LONGEST_BACKLOG
from cardtui.session.steps import Decide, Over
from tests.classroom.helpers import write_bot
from tests.net.helpers import (
    chair_at,
    club_of,
    cut_lines,
    hosted,
    joined,
    open_table,
    play_together,
    prompt_of,
    raw_guest,
)
from tests.net.programs import until

FIXTURES = Path(__file__).parents[1] / "fixtures" / "hosted"


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_the_end_and_goes_into_the_guests_own_history(game):
    with hosted(game) as host, joined(host.link) as ana:
        chairs = [chair_at(host), chair_at(ana)]
        over, own = play_together(chairs)
    assert own.record.moves == over.record.moves
    assert chairs[1].story[-1] == list(replay(over.record, 1))[-1]
    (kept,), _ = past_games(club_of("Ana"))
    assert (kept.id, kept.row[3], kept.playback().seating.seat) == (over.record.id, "Ben", 1)
    assert kept.row[4].endswith(f"{max(over.result.scores)}-{min(over.result.scores)}")


def test_lines_cut_at_any_moment_lose_no_frame_and_double_no_move():
    luck = Random(1)
    with hosted(vs=["guest"] * 2) as host, joined(host.link) as ana, joined(host.link, "Cy") as cy:
        chairs = [chair_at(table) for table in (host, ana, cy)]
        over, *_ = play_together(chairs, each_move=lambda: luck.random() < 0.3 and cut_lines(host))
    assert [list(chair.story) for chair in chairs] == [
        list(replay(over.record, n)) for n in range(3)
    ]


def test_a_guest_who_quits_keeps_the_seat_and_gets_it_back_by_joining_again():
    with hosted() as host:
        with joined(host.link) as ana:
            ben = chair_at(host)
            play_together([ben, chair_at(ana)], moves=6)
        until(lambda: host.roster.absence == "Ana is away.")
        with joined(host.link) as ana:
            own = chair_at(ana)
            assert host.roster.absence == ""
            over, _ = play_together([ben, own])
    assert list(own.story) == list(replay(over.record, 1))


def test_a_computer_plays_for_an_absent_guest_only_when_asked_and_until_they_are_back():
    with hosted(seed=7) as host:
        with joined(host.link):
            ben = chair_at(host)
        until(lambda: host.can_stand_in)
        dealer = host.dealer
        while isinstance(prompt := prompt_of(ben), Decide):
            ben.play(prompt.view.legal[0])
        assert {seat for seat, _ in dealer.record.moves} == {0}
        host.stand_in()
        until(lambda: isinstance(prompt_of(ben), Decide))
        assert dealer.record.moves[-1][0] == 1
        assert dealer.record.assisted
        with joined(host.link) as ana:
            own = chair_at(ana)
            while isinstance(prompt := prompt_of(ben), Decide):
                ben.play(prompt.view.legal[0])
            assert until(lambda: isinstance(prompt_of(own), Decide))
            assert not host.roster.seats_that_are("stand-in")


def test_playing_again_keeps_the_seats_and_the_tally_and_the_lobby_lets_others_in():
    with hosted("war", rounds=3) as host, joined(host.link) as ana:
        ben, winners = chair_at(host), []
        for answer in ("yes", "same", "lobby"):
            own = chair_at(ana)
            over, _ = play_together([ben, own])
            winners.append(over.result.winners)
            assert own.tally == ben.tally
            assert own.tally.wins.get(1, 0) == winners.count((1,))
            assert ana.roster.deal_is_set == (answer == "lobby")
            ben = host.play_again(over, answer)
        host.setup.choose_game(GAMES["books"], {})
        with joined(host.link, "Cy"):
            assert host.next_chair() is None
            assert len(host.begin().seating.seats) == len(chair_at(ana).seating.seats) == 3


def test_a_guest_who_missed_the_end_of_a_game_hears_it_before_the_next(monkeypatch):
    monkeypatch.setattr("cardtui.net.remote_session.RETRIES", (0.3,))
    with hosted("war", rounds=3) as host, joined(host.link) as ana:
        ben, own = chair_at(host), chair_at(ana)
        cut_lines(host)
        (over,) = play_together([ben])
        host.play_again(over, "yes")
        assert until(lambda: isinstance(prompt_of(own), Over))
        assert chair_at(ana) is not own


async def test_a_long_war_keeps_only_recent_frames_for_a_guest_who_comes_back():
    with hosted("war-classic", pickup="shuffled", face_down=1, seed=14) as host:
        with joined(host.link) as ana:
            ben, own = chair_at(host), chair_at(ana)
            while isinstance(prompt_of(ben), Decide):
                ben.play(TurnCards(250))
            until(lambda: own.is_over)
            assert own.backlog <= LONGEST_BACKLOG < own.seen
        async with raw_guest(host.link, token=host.setup.players[1].token) as guest:
            await guest.hear("Frames", tally=True)
            assert 0 < "".join(guest.texts).count('"frame"') < 1_000


@pytest.mark.parametrize("error", ["ZeroDivisionError", "CancelledError", "KeyboardInterrupt"])
def test_whatever_a_bot_raises_stops_the_host_with_its_report(error, tmp_path, leaving):
    club = Club()
    bot = write_bot(tmp_path, f"raise {error}", top="from asyncio import CancelledError")
    leaving.callback(club.leave_table)
    club.bots.admit([bot])
    host = open_table(club, vs=(bot, "guest"))
    with (
        joined(host.link) as ana,
        pytest.raises(GameStopped, match=f"line 4: {error}.*cardtui res"),
    ):
        play_together([chair_at(host), chair_at(ana)])
