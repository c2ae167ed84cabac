"""At a hosted table, a player's seat, name, animal, wins and games stay theirs."""

import pytest

from cardtui.app import joining, people
from cardtui.app.menu_items import rejoin_item
from cardtui.app.profile import Profile
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.engine import Result
from cardtui.games.registry import VARIANTS
from cardtui.net.link import parse_link
from cardtui.session.lobby.roster import Tally
from cardtui.storage.host_state import ListenAddress
from tests.net.helpers import (
    app_state_of,
    hosted,
    joined,
    play_together,
    raw_guest,
    roster_names,
    start_hosting,
    wait_for_client,
)
from tests.net.programs import host as host_program
from tests.net.programs import wait_until
from tests.session.helpers import app_state_as, rename_person, store_game

PHONE = {"wants_words": True, "preferences": {"is_waited_for": True}}


@pytest.fixture
def write_deal(tmp_path):
    def write(text):
        path = tmp_path / "deal.txt"
        path.write_text(text)
        return path

    return write


def play_to_the_end(*sessions):
    """Play the next game of some sessions, and return the game's end and the first one's client."""
    clients = [wait_for_client(session) for session in sessions]
    return play_together(clients)[0], clients[0]


def results_of(app_state):
    """Return the name, wins and losses of each row of a computer's statistics."""
    stats, _, _ = collect_stats(app_state)
    return [(row.name, row.won, row.lost) for row in stats.rows]


def faces(session):
    return [entry.face for entry in session.roster.entries]


async def go_to_sleep(host, name, face):
    """Seat a guest whose phone then falls silent, and return the guest's id."""
    async with raw_guest(host.link, name=name, claim="", preferences={"face": face}) as guest:
        roster = await guest.receive("Roster")
    player_id = roster["entries"][roster["you"]]["id"]
    wait_until(lambda: host.roster.entry_for(player_id).absence)
    return player_id


@pytest.mark.parametrize("name", ["Sam", "You"])
def test_a_guest_with_the_hosts_name_gets_their_own_result(name, write_deal):
    with (
        hosted("war", name=name, deal=write_deal("2H\nAS")) as host,
        joined(host.link, name) as guest,
    ):
        play_to_the_end(host, guest)
    assert results_of(app_state_of(name)) == [(name, 1, 0)]
    assert results_of(AppState()) == [(name, 0, 1)]
    assert [person.name for person in people.list_people(app_state_of(name))] == [name]


def test_the_host_of_another_table_is_not_the_person_here_with_that_name():
    anas_computer = app_state_of("Ana")
    ben_at_home = people.add(anas_computer, "Ben", "pig")
    with hosted("war", rounds=1) as host, joined(host.link) as ana:
        play_to_the_end(host, ana)
    assert Profile(anas_computer, ben_at_home).game_count == 0
    anas_profile = Profile(anas_computer, anas_computer.current_person)
    assert list(anas_profile.outcomes_by_opponent) == ["Ben (remote)"]


def test_a_host_that_knows_the_id_of_someone_here_cannot_give_them_a_game():
    ben_at_home = people.add(app_state_of("Ana"), "Ben", "pig")
    with hosted("war", rounds=1) as host, joined(host.link) as ana:
        host.lobby.host.id = ben_at_home.id
        play_to_the_end(host, ana)
    assert Profile(app_state_of("Ana"), ben_at_home).game_count == 0


@pytest.mark.parametrize("guest_name", ["Ana", "Anna"])
def test_a_guest_is_not_someone_here_who_has_or_once_had_their_name(guest_name):
    people.add(AppState(), "Ana", "pig")
    rename_person("Ana", "Anna")
    with hosted("war", rounds=1) as host, joined(host.link, guest_name) as guest:
        play_to_the_end(host, guest)
    assert [name for name, _, _ in results_of(AppState())] == ["Ben"]


def test_a_stopped_game_follows_its_host_through_a_rename_and_every_screen_has_the_new_name(
    exit_stack,
):
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    host = start_hosting(app_state, "war", name="Ana", rounds=3)
    with joined(host.link, "Cy") as cy:
        play_together([wait_for_client(host), wait_for_client(cy)], moves=1)
        app_state.leave_network_session()
        rename_person("Ana", "Anna")
        people.add(AppState(), "Ana", "pig")

        anna = app_state.resume(host.runner.record.id, ListenAddress())
        cys_client = wait_for_client(cy)
        play_together([anna, cys_client])
    assert anna.player_names.by_seat == cys_client.player_names.by_seat == ("Anna", "Cy")
    assert [name for name, _, _ in results_of(AppState())] == ["Anna"]


def test_a_terminal_guests_seat_is_not_offered_to_someone_who_takes_their_old_name():
    with hosted() as host:
        with joined(host.link) as ana:
            play_together([wait_for_client(host), wait_for_client(ana)], moves=1)
        computer = app_state_of("Ana")
        people.rename(computer, computer.current_person, "Anna")
        assert rejoin_item(computer)

        computer.current_person = people.add(computer, "Ana", "pig")
        assert rejoin_item(computer) is None
        session = joining.join(computer, str(host.link))
        session.wait_until_welcomed()
        assert [entry.name for entry in session.candidates] == ["Ana"]
        computer.leave_network_session()


async def test_a_namesake_is_asked_and_gets_nothing_of_the_sleeping_guests_if_she_says_no():
    with hosted(vs=()) as host:
        first_ann = await go_to_sleep(host, "Ann", "pig")
        async with raw_guest(host.link, name="ann", **PHONE) as other:
            refusal = await other.receive("Refused")
        assert (refusal["reason"], refusal["candidates"][0]["id"]) == ("who", first_ann)

        async with raw_guest(host.link, name="Ann", claim="", **PHONE) as other:
            await other.receive("Roster")
            assert roster_names(host) == ["Ben", "Ann", "Ann 2"]
            assert host.roster.entry_for(first_ann).absence == "away"


async def test_a_guest_on_a_new_device_keeps_their_animal_whichever_is_picked_there():
    with hosted(vs=()) as host:
        ann = await go_to_sleep(host, "Ann", "pig")
        await go_to_sleep(host, "Cy", "lion")
        async with raw_guest(host.link, name="Ann", claim=ann, preferences={"face": "lion"}) as new:
            assert (await new.receive("Roster"))["you"] == 1
            assert faces(host) == ["cat", "pig", "lion"]


async def test_the_second_ann_can_get_her_own_seat_back_by_typing_ann():
    with hosted(vs=()) as host:
        await go_to_sleep(host, "Ann", "pig")
        second_ann = await go_to_sleep(host, "Ann", "lion")
        async with raw_guest(host.link, name="Ann", **PHONE) as new:
            candidates = (await new.receive("Refused"))["candidates"]
        assert [entry["name"] for entry in candidates] == ["Ann", "Ann 2"]
        async with raw_guest(host.link, name="Ann", claim=second_ann, **PHONE) as new:
            assert (await new.receive("Roster"))["you"] == 2
            assert roster_names(host) == ["Ben", "Ann", "Ann 2"]


async def test_someone_new_on_the_phone_of_a_guest_who_left_sits_down_as_themselves():
    with hosted() as host:
        async with raw_guest(host.link, name="Cy") as cy:
            token = (await cy.receive("Welcome"))["token"]
            wait_for_client(host)
            await cy.send("Bye")
        wait_until(lambda: host.roster.absence_summary == "Cy has left.")

        async with raw_guest(host.link, name="Dee", token=token) as dee:
            assert (await dee.receive("Refused"))["reason"] == "who"
        async with raw_guest(host.link, name="Dee", token=token, claim="") as dee:
            assert (await dee.receive("Welcome"))["token"] != token
            assert (await dee.receive("Roster"))["latecomers"][0]["name"] == "Dee"
            assert "taken" not in "".join(dee.texts)


async def test_a_waiting_guest_on_a_new_device_gets_their_place_in_the_queue_back():
    with hosted() as host, joined(host.link):
        wait_for_client(host)
        async with raw_guest(host.link, name="Cy") as cy:
            await cy.receive("Roster")
        wait_until(lambda: host.roster.latecomers[0].absence)
        with joined(host.link, "Cy"):
            assert [(guest.name, guest.presence) for guest in host.roster.latecomers] == [
                ("Cy", "here")
            ]


async def test_the_host_can_admit_a_guest_without_typing_their_emoji():
    with hosted() as host:
        leo = await go_to_sleep(host, "Leo 🦖", "pig")
        wait_for_client(host)
        async with raw_guest(host.link, name="leo", claim=leo) as new:
            await new.receive("Roster")
            assert host.admit("Leo") == "Leo 🦖 has their seat back."


def test_a_guest_who_leaves_in_mid_game_has_left_for_everyone():
    with hosted(vs=("guest", "guest")) as host, joined(host.link) as ana:
        with joined(host.link, "Cy"):
            wait_for_client(host)
            before = host.roster
        for session in (host, ana):
            wait_until(lambda session=session: session.roster.absence_summary == "Cy has left.")
            assert session.roster.describe_changes_since(before) == ["Cy has left."]


def test_a_computer_keeps_its_name_face_and_wins_when_another_goes_and_the_game_changes(write_deal):
    vs = ("guest", "expert", "expert")
    with (
        hosted("war", vs, deal=write_deal("2H\n3H\n4H\nAH")) as host,
        joined(host.link) as ana,
    ):
        game_over, _ = play_to_the_end(host, ana)
        host.play_again(game_over, "lobby")
        host.remove("hoot")
        host.lobby.set_variant(VARIANTS["books"], {})
        client = host.deal_from_lobby()
        assert client.tally.describe(client.player_names) == "You 0, Ana 0, Tawny 1"
        assert client.game_info.seats[2].face == "blue owl"


def test_a_shared_win_counts_for_each_winner_and_a_tie_of_everyone_for_nobody():
    shared_win = Result((0, 2), (5, 3, 5), 40, "complete")
    draw = Result((0, 1, 2), (4, 4, 4), 40, "complete")
    assert Tally().with_result(shared_win).with_result(draw) == Tally({0: 1, 2: 1}, draws=1)


async def test_a_plain_host_and_a_phone_name_the_same_winner(write_deal):
    deal = str(write_deal("2H\n3H\n4H\nAH"))
    with host_program(
        "war", "--watch", "--vs", "guest,memory,memory,memory", "--deal", deal
    ) as ben:
        async with raw_guest(parse_link(ben.link), wants_words=True) as phone:
            begin = await phone.receive("Begin")
            move = (await phone.receive("Frames", moves=True))["moves"][0]
            await phone.send("Play", game=begin["game"], answers=1, move=move)
            assert (await phone.receive("Frames", verdict=True))["verdict"] == "Stomp wins."
            ben.wait_for_output("Stomp wins!")


def test_a_game_is_not_credited_to_a_namesake_when_its_file_is_copied_here(home):
    elsewhere = app_state_of("Ben")
    record = store_game("war", app_state=elsewhere, rounds=1)
    store_game("war", name="Ben", rounds=1)
    (home / "games" / "copied.json").write_bytes(elsewhere.game_store.path(record.id).read_bytes())
    app_state = app_state_as("Ben")
    assert Profile(app_state, app_state.current_person).game_count == 1
