"""What the host sends to the web page, beyond what the host sends to a terminal guest."""

import aiohttp

from cardtui import Rank
from cardtui.app import people
from cardtui.app.state import AppState
from cardtui.games.gofish import Ask
from tests.net.helpers import (
    app_state_of,
    hosted,
    joined,
    raw_guest,
    start_hosting,
    wait_for_client,
    wait_for_prompt,
)
from tests.net.programs import wait_until

WEB_PAGE_FIELDS = {"wants_words": True}


def web_page_with_face(face):
    """Return the `Hello` fields of a web page whose guest has picked an animal face."""
    return {**WEB_PAGE_FIELDS, "preferences": {"face": face}}


def faces(session):
    return [entry.face for entry in session.roster.entries]


async def test_no_two_people_have_one_animal_and_whoever_had_it_first_keeps_it():
    with hosted(vs=("gentle",)) as host:
        assert faces(host) == ["cat", "rabbit"]
        async with raw_guest(host.link, name="Mia", **web_page_with_face("cat")) as mia:
            await mia.receive("Roster")
            async with raw_guest(host.link, name="Leo", **web_page_with_face("<dragon>")) as leo:
                await leo.receive("Roster")
                assert faces(host) == ["cat", "rabbit", "fox", "panda"]


def test_a_terminal_guest_brings_their_own_animal():
    app_state = app_state_of("Ana")
    people.set_face(app_state, app_state.current_person, "lion")
    with hosted() as host, joined(host.link) as guest:
        wait_until(lambda: faces(guest) == ["cat", "lion"])


async def test_a_guest_who_is_away_keeps_their_animal_when_the_game_is_resumed(exit_stack):
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    host = start_hosting(app_state)
    async with raw_guest(host.link, **web_page_with_face("pig")) as guest:
        await guest.receive("Roster")
        wait_for_client(host)
    app_state.leave_network_session()
    assert faces(app_state.resume(host.runner.record.id).session) == ["cat", "pig"]


async def test_a_web_page_is_sent_juniors_ranks_as_creatures(tmp_path):
    (tmp_path / "deal.txt").write_text("8C 5C\n2H 7H")
    with hosted("junior", deal=tmp_path / "deal.txt") as host:
        async with raw_guest(host.link, **WEB_PAGE_FIELDS) as guest:
            await guest.receive("Welcome")
            ben = wait_for_client(host)
            wait_for_prompt(ben)
            assert (await guest.receive("Begin"))["has_pictures"]
            ben.play(Ask(1, Rank.EIGHT))
            assert "any octopuses?" in str(await guest.receive("Frames", first=True))


async def test_the_policy_names_the_pages_own_socket_and_nothing_that_a_header_slips_in():
    with hosted() as host:
        async with aiohttp.ClientSession(host.link.base_url) as session:
            for name, extra_source in (
                ("table.test:80", " ws://table.test:80"),
                ("a; script-src *", ""),
            ):
                page = await session.get("/", headers={"Host": name})
                assert page.headers["Content-Security-Policy"].endswith(
                    f"connect-src 'self'{extra_source}"
                )
