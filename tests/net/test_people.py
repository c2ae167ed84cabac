"""Guests who come late, leave or change device can always go on, and are told the truth."""

import pytest

from cardtui import replay
from cardtui.app.menu_items import rejoin_item
from cardtui.app.state import AppState
from cardtui.core.errors import GameStopped, InputError, SessionLost
from cardtui.games.registry import VARIANTS
from cardtui.net.protocol import REFUSALS
from cardtui.session.steps import GameOver
from cardtui.storage.host_state import ListenAddress
from tests.classroom.helpers import write_bot
from tests.net.helpers import (
    app_state_of,
    hosted,
    joined,
    next_prompt,
    play_together,
    raw_guest,
    roster_names,
    start_hosting,
    wait_for_client,
)
from tests.net.programs import wait_until

SELF_MADE_TOKEN = {"token": "ab" * 16}
SHORT_GAME_RULES = {"ranks": 5, "hand_size": 3}


def deal_and_disconnect_guest(host, link, name="Ana"):
    """Start a game with one guest, disconnect that guest, and return the host's client."""
    with joined(link, name) as session:
        client = wait_for_client(host)
        wait_for_client(session)
    wait_until(lambda: host.roster.absence_summary)
    return client


async def test_saying_hello_twice_takes_one_seat():
    with hosted(vs=()) as host:
        async with (
            raw_guest(host.link, **SELF_MADE_TOKEN) as first,
            raw_guest(host.link, **SELF_MADE_TOKEN) as second,
        ):
            assert [await guest.receive("Welcome") for guest in (first, second)].count(None) <= 1
            assert roster_names(host) == ["Ben", "Raw"]


async def test_in_the_lobby_an_absent_guests_name_gets_their_seat_and_their_old_token_does_not():
    with hosted(vs=()) as host:
        async with raw_guest(host.link, name="Ana") as old:
            token = (await old.receive("Welcome"))["token"]
        wait_until(lambda: host.roster.absence_summary)
        with joined(host.link, "ANA"):
            assert (roster_names(host), host.roster.absence_summary) == (["Ben", "Ana"], "")
            async with raw_guest(host.link, code="", token=token) as old:
                assert (await old.receive("Refused"))["reason"] == "removed"


@pytest.mark.parametrize(
    "hello", [SELF_MADE_TOKEN, {}], ids=["with its own token", "with no token"]
)
async def test_in_a_game_another_device_is_sent_no_card_until_the_host_agrees(hello):
    with hosted() as host:
        anas_id = deal_and_disconnect_guest(host, host.link).game_info.seats[1].id
        async with raw_guest(host.link, name="ana", claim=anas_id, **hello) as other:
            await other.receive("Welcome")
            await other.send("Ping")
            await other.receive("Ping")
            assert host.roster.claims == ("Ana",)
            assert "suit" not in "".join(other.texts)
            host.admit("ANA")
            assert (await other.receive("Begin"))["seating"]["seat"] == 1


def test_a_guest_who_is_let_back_in_plays_on_and_can_come_back_after_a_restart(exit_stack):
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    host = start_hosting(app_state, "pairs", **SHORT_GAME_RULES)
    game_id = deal_and_disconnect_guest(host, host.link).session.runner.record.id
    with joined(host.link, device="tablet") as ana:
        wait_until(lambda: "Ask the host" in ana.roster.outlook)
        host.admit("Ana")
        anas_client = wait_for_client(ana)
        app_state.leave_network_session()
        over, _ = play_together([app_state.resume(game_id), anas_client])
    assert anas_client.shown_frames[-1] == list(replay(over.record, 1))[-1]


def test_a_seat_is_given_only_while_its_owner_is_away_and_just_one_device_asks():
    with hosted() as host, joined(host.link) as ana:
        wait_for_client(host)
        with joined(host.link, device="tablet") as other:
            wait_until(lambda: "Close the game on your other device" in other.roster.outlook)
            with pytest.raises(InputError, match="nobody is asking"):
                host.admit("Ana")
            ana.close()
            wait_until(lambda: host.roster.claims == ("Ana",))
            with joined(host.link, device="phone"), pytest.raises(InputError, match="2 devices"):
                host.admit("Ana")
            host.remove("Ana")
            assert "taken you off" in str(wait_until(lambda: other.end_reason))


def test_a_terminal_guest_gets_their_seat_straight_back_at_a_new_link(exit_stack):
    with hosted() as host:
        game_id = deal_and_disconnect_guest(host, host.link).session.runner.record.id
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    moved = app_state.resume(game_id, ListenAddress(port=0)).session
    with joined(moved.link) as ana:
        assert wait_for_client(ana).game_info.seat == 1


@pytest.mark.parametrize("is_over", [False, True], ids=["in a game", "at Play again?"])
def test_a_latecomer_waits_is_shown_to_the_host_and_is_dealt_into_the_next_game(is_over):
    with hosted("pairs", **SHORT_GAME_RULES) as host, joined(host.link) as ana:
        clients = [wait_for_client(host), wait_for_client(ana)]
        play_together(clients, moves=10_000 if is_over else 1)
        with joined(host.link, "Cy") as cy:
            wait_until(lambda: "in the next game" in cy.roster.outlook)
            over, _ = play_together(clients)
            assert (cy.next_client(), host.next_game_summary) == (None, "Cy is waiting to play.")
            assert "same" not in host.play_again_answers(over)
            next_client = host.play_again(over, "yes")
            assert wait_for_client(cy).game_info.seat == 2
            assert next_client.tally == clients[0].tally


def test_a_latecomer_to_a_full_game_is_told_so_and_is_seated_when_the_host_picks_a_larger_one():
    vs = ("guest", "computer", "computer")
    seated = ["Ben", "Ana", "Dizzy", "Puddle"]
    with hosted("war", vs, rounds=1) as host, joined(host.link) as ana:
        over, _ = play_together([wait_for_client(host), wait_for_client(ana)])
        with joined(host.link, "Cy") as cy:
            wait_until(lambda: "War is full" in cy.roster.outlook)
            assert host.next_game_summary.endswith("The table is full: make room in the lobby.")
            host.play_again(over, "lobby")
            assert roster_names(host) == seated
            host.lobby.set_variant(VARIANTS["books"], {})
            assert roster_names(host) == [*seated, "Cy"]


def test_a_latecomer_whom_no_game_could_seat_is_refused():
    with hosted(vs=("guest", *["random"] * 4)) as host, joined(host.link):
        wait_for_client(host)
        with pytest.raises(SessionLost, match=r"full.*its name"), joined(host.link, "Cy"):
            pass


def test_everyone_sees_who_wants_another_game_and_whoever_has_left_is_not_dealt_in():
    with hosted("pairs", ("guest", "guest"), **SHORT_GAME_RULES) as host, joined(host.link) as ana:
        with joined(host.link, "Cy") as cy:
            over, *_ = play_together([wait_for_client(session) for session in (host, ana, cy)])
            ana.play_again(over, "yes")
            wait_until(
                lambda: (
                    cy.roster.next_game_summary
                    == host.roster.next_game_summary
                    == "Ana wants another game."
                )
            )
        wait_until(lambda: host.roster.next_game_summary == "Ana wants another game. Cy has left.")
        assert host.play_again(over, "yes").player_names.by_seat == ("Ben", "Ana")
        assert host.roster.next_game_summary == ""


def test_when_the_last_guest_has_left_playing_again_leads_to_the_lobby_and_says_why():
    app_state = AppState()
    host = start_hosting(app_state, "war", rounds=1)
    with joined(host.link) as ana:
        over, _ = play_together([wait_for_client(host), wait_for_client(ana)])
    wait_until(lambda: "has left" in host.roster.next_game_summary)
    assert app_state.play_again(host, over, "yes") is host
    assert (roster_names(host), host.roster.is_playing) == (["Ben"], False)
    assert "no guest is left" in app_state.data_dir.take_messages()[0]
    app_state.leave_network_session()


@pytest.mark.parametrize("answer", ["yes", "lobby"])
def test_a_guest_whose_game_a_computer_finished_is_told_so_and_shown_its_end(answer):
    with hosted("junior") as host, joined(host.link) as ana:
        ben, old_client = wait_for_client(host), wait_for_client(ana)
        # Disable the guest list's `connect` method, so that Ana cannot reconnect yet.
        real_connect = host.guests.connect
        host.guests.connect = None
        host.server._loop.call_soon_threadsafe(host.server._drop, *host.server._accepted)
        wait_until(lambda: host.can_stand_in)
        host.start_stand_ins()
        (over,) = play_together([ben])
        host.play_again(over, answer)
        host.guests.connect = real_connect
        newest_id = (host.runner or host.last_runner).record.id
        # Wait until the host has sent every game, so that the front end is the last to act.
        wait_until(lambda: ana.has_next_game and ana._client.game_id == newest_id)
        new_client = wait_for_client(ana)
        assert new_client.game_id == old_client.game_id
        assert new_client.backlog < 10
        assert wait_until(ana.notes) == ["A computer has played for you."]
        assert wait_until(lambda: isinstance(next_prompt(new_client), GameOver))
        if answer == "yes":
            assert wait_for_client(ana).game_id == host.runner.record.id != old_client.game_id


def test_guests_are_told_that_a_game_is_put_away_and_can_be_resumed():
    with hosted() as host, joined(host.link) as ana:
        wait_for_client(host)
        host.close()
        wait_until(lambda: ana._retry_count > 1)
        assert (ana.connection_problem, ana.end_reason) == (host.pause_message, None)
        assert "resume" in ana.connection_problem
        assert "new link" in ana.connection_problem


@pytest.mark.parametrize("error_type", [GameStopped, MemoryError])
def test_everyone_is_told_when_the_worker_fails(error_type, tmp_path, exit_stack, monkeypatch):
    app_state = AppState()
    bot = write_bot(tmp_path, "raise GeneratorExit")
    exit_stack.callback(app_state.leave_network_session)
    app_state.bot_loader.load([bot])
    host = start_hosting(app_state, vs=(bot, "guest"))
    with joined(host.link) as ana:
        clients = [wait_for_client(host), wait_for_client(ana)]
        if error_type is MemoryError:
            monkeypatch.setattr(host.runner.saver, "save", lambda *arguments: bytearray(2**62))
        with pytest.raises(error_type):
            play_together(clients)
        assert "The game has stopped" in wait_until(lambda: ana.connection_problem)


@pytest.mark.parametrize(
    ("name", "explanation"),
    [("ben", "ben is taken"), ("Bartholomew Fitzgerald Jr", "20 letters at most")],
)
async def test_a_guest_whose_name_is_changed_is_told_at_once(name, explanation):
    with hosted(vs=()) as host:
        async with raw_guest(host.link, name=name) as guest:
            note = (await guest.receive("Note"))["words"]
            assert explanation in note
            assert note.endswith(f"you are {roster_names(host)[1]}.")


def test_the_menu_offers_a_session_that_was_left_until_it_is_known_to_be_closed():
    with hosted(vs=()) as host:
        with joined(host.link):
            pass
        assert rejoin_item(app_state_of("Ana")).name == str(host.link)
        with joined(host.link) as ana:
            host.close()
            wait_until(lambda: ana.end_reason)
    assert rejoin_item(app_state_of("Ana")) is None


@pytest.mark.parametrize("text", REFUSALS.values(), ids=REFUSALS)
def test_each_refusal_says_what_to_do_next(text):
    assert {"update", "check", "wait", "ask", "join"} & set(text.split())


@pytest.mark.parametrize("when", ["before the end", "after it"])
def test_once_the_game_is_over_another_device_gets_its_seat_unasked_even_past_a_lock(when):
    with hosted("war", rounds=2) as host:
        ben = deal_and_disconnect_guest(host, host.link)
        host.set_locked(True)
        play_together([ben], moves=10 if when == "after it" else 1)
        with joined(host.link, device="tablet") as ana:
            play_together([ben])
            wait_until(lambda: ana.roster.you == 1)
