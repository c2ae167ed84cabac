"""Tests of the lobby and of network games on the full screen, as a host and as a guest."""

import pytest

from cardtui import Rank
from cardtui.app import joining
from cardtui.app.state import AppState
from cardtui.games.gofish import Ask
from cardtui.games.war.model import TurnCards
from cardtui.net import qr
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import (
    hosted,
    joined,
    next_prompt,
    raw_guest,
    start_hosting,
    wait_for_client,
    wait_for_prompt,
)
from tests.net.programs import wait_until
from tests.session.helpers import app_state_as
from tests.tui.driver import running

IS_DARK_BY_COLOUR = {"#000000": True, "#ffffff": False}


def hosting(*arguments, **options):
    """Return a function that hosts a network session, for the app under test to open with."""
    return lambda app_state: start_hosting(app_state, *arguments, **options)


def move_if_asked(client):
    """Play a legal move for a client, if the game is waiting for that client to decide."""
    prompt = next_prompt(client)
    if isinstance(prompt, Decide):
        legal_moves = client.game_info.variant.game_type.legal_moves(prompt.view)
        client.play(legal_moves[len(client.shown_frames) % len(legal_moves)])


async def play_to_end_against(player, other_client):
    """Play a game to its end, moving for both the player at the screen and another client."""

    def move_other_client_and_check_for_prompt():
        move_if_asked(other_client)
        return player.bottom_screen.animator.is_waiting_for_input

    while player.screen_name != "PlayAgainScreen":
        await player.wait_until(move_other_client_and_check_for_prompt)
        if player.screen_name != "PlayAgainScreen":
            await player.press_next_game_key()


def qr_matrix_on_screen(player):
    """Return the QR code on screen as rows of squares: True for black, and False for white.

    Each terminal cell holds two squares, one above the other. A square of any other colour is None.
    """
    region = player.app.screen.query_one("QrCode").region
    rows = []
    for strip in player.strips[region.y : region.bottom]:
        segments = strip.crop(region.x, region.right)
        cells = [(character, segment.style) for segment in segments for character in segment.text]
        for half_block in "▀▄":
            row = []
            for character, style in cells:
                colour = style.color if character == half_block else style.bgcolor
                row.append(IS_DARK_BY_COLOUR.get(colour.name))
            rows.append(tuple(row))
    return tuple(rows[: region.width])


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast"])
async def test_the_lobby_fits_80x24_with_its_code_in_black_on_white(theme, monkeypatch):
    monkeypatch.setattr("cardtui.net.listener.local_addresses", lambda ipv6: ["192.168.100.100"])
    monkeypatch.setattr("cardtui.net.listener.WILDCARD_ADDRESSES", ("127.0.0.1",))
    AppState().settings.change("theme", theme)
    async with running() as player:
        await player.press_in_burst("p", "enter", *"ccccc")
        link = str(player.app.app_state.network_session.link)
        assert link.startswith("http://192.168.100.100:")
        for expected in (link, "Seat 6", "New guests", "first guest"):
            assert expected in player.text
        assert qr_matrix_on_screen(player) == qr.qr_matrix(link)


async def test_a_key_tries_the_next_address_and_advice_appears_if_nobody_connects(monkeypatch):
    monkeypatch.setattr(
        "cardtui.net.listener.local_addresses", lambda ipv6: ["10.0.0.1", "10.0.0.2"]
    )
    monkeypatch.setattr("cardtui.net.listener.WILDCARD_ADDRESSES", ("127.0.0.1",))
    async with running() as player:
        await player.press("p", "enter")
        assert "firewall" not in player.text
        monkeypatch.setattr("cardtui.app.hosting.ADVICE_DELAY_SECONDS", 0)
        await player.press("a")
        assert "http://10.0.0.2:" in player.text
        # The advice is taller than the old caption, and appears only after the next layout.
        await player.wait_for_text("firewall")


async def test_the_host_sets_the_game_and_rules_seats_and_removes_locks_and_begins():
    async with running() as player:
        await player.press_in_burst("p", "enter", "b")
        assert "No guest has joined yet" in player.text
        link = player.app.app_state.network_session.link
        with joined(link, "[b]Al") as al, joined(link) as ana:
            await player.wait_for_text("✓ [b]Al")
            await player.press_in_burst("down", "right", "down", "enter", "down", "left", "m")
            await player.press_in_burst("down", "down", "d", "c", "down", "left", "l")
            assert "locked" in player.text
            await player.wait_until(lambda: al.end_reason)
            await player.press("b")
            game_info = wait_for_client(ana).game_info
            assert game_info.game_name == "books"
            assert game_info.rules.hand_size == 4
            assert [seat.name for seat in game_info.seats] == ["Cat", "Ana", "Clover"]
            assert game_info.seats[2].player == "gentle"
            await player.wait_for_text("Your turn.")
            await player.press("?")
            assert "x-ray" not in player.text
            assert "▼" not in player.text
            await player.press("enter", "m")
            assert "That stops the game for everyone." in player.text
            await player.press("m")
            await player.wait_until(lambda: ana.connection_problem)


async def test_a_guest_joins_from_the_menu_plays_on_into_a_second_game_and_sees_the_host_go():
    with hosted("pairs", refill="none", seed=3) as host:
        async with running() as player:
            await player.press_in_burst("j", *str(host.link), "enter", *"Ana", "enter")
            await player.wait_for_text("Waiting for the host to deal")
            ben = wait_for_client(host)
            await player.wait_until(lambda: player.screen_name == "GoFishScreen")
            await play_to_end_against(player, ben)
            await player.wait_for_text("Games won so far: Ben 1, You 0")
            assert "Same deal" not in player.text
            await player.press("r")
            assert player.screen_name == "ReviewScreen"
            await player.press_in_burst("m", "y")
            assert player.screen_name == "WaitingScreen"
            host.play_again(next_prompt(ben), "yes")
            await player.wait_for_text("secret deal")
            host.close()
            await player.wait_for_text("put the game away")


async def test_a_refusal_is_shown_and_enter_goes_back_to_the_menu():
    with hosted() as host:
        host.set_locked(True)
        async with running(lambda app_state: joining.join(app_state, str(host.link))) as player:
            await player.wait_for_text("That table is locked")
            await player.press("enter")
            assert player.screen_name == "MenuScreen"


async def test_a_guest_who_has_left_is_shown_so_and_c_lets_a_computer_play():
    async with running(hosting("books", seed=7)) as player:
        with joined(player.app.app_state.network_session.link):
            await player.wait_for_text("The deal is set")
        await player.wait_until(lambda: "Ana has left." in player.log)
        await player.play_until(lambda: not player.bottom_screen.animator.is_waiting_for_input)
        await player.wait_for_text(
            "Ana has left. Wait, or press c to let a computer play for them."
        )
        await player.press("c")
        await player.play_until(lambda: any(line.startswith("Ana asks") for line in player.log))
        assert "computer stands in" in player.text


async def test_a_spectating_host_shows_every_seat_by_name_and_no_hand():
    start_hosting = hosting("pairs", ("guest", "expert", "random"), None, refill="none", seed=3)
    async with running(start_hosting) as player:
        with joined(player.app.app_state.network_session.link) as ana:
            ana_client = await player.wait_until(ana.next_client)
            view = await player.wait_until(lambda: getattr(next_prompt(ana_client), "view", None))
            await player.wait_for_text("Ana is thinking")
            assert not player.bottom_screen.board.hand.display
            for card in view.hand:
                assert f"{card.rank.label}{card.suit.symbol}" not in player.text
            await play_to_end_against(player, ana_client)
            assert "You" not in player.text + "".join(player.log)
            await player.press("l")
            await player.wait_for_text("✓ Ana")


async def test_in_war_the_host_turns_only_their_own_card_and_can_move_on_or_skip_ahead():
    async with running(hosting("war", seed=1, rounds=9)) as player:
        with joined(player.app.app_state.network_session.link) as ana:
            ana_client = await player.wait_until(ana.next_client)
            await player.wait_for_text("Press Enter to turn")
            await player.press(*["enter"] * 4)
            await player.wait_for_text("Waiting for Ana. Press o to stop waiting.")
            assert "Ben ✓" in player.text
            assert player.record.moves == ()
            wait_for_prompt(ana_client)
            ana_client.play(TurnCards())
            await player.wait_until(
                lambda: "Round 1" in player.text and "Press Enter" in player.text
            )
            await player.press("enter", "o")
            await player.wait_until(
                lambda: "Round 2" in player.text and "Press Enter" in player.text
            )
            await player.press("enter", "e")
            await player.wait_for_text("Play again?")


async def test_a_guest_catches_up_with_a_long_skip():
    with hosted("war-classic", seed=1, pickup="shuffled") as host:
        async with running(
            lambda app_state: joining.join(app_state, str(host.link)), speed="slow"
        ) as player:
            ben = wait_for_client(host)
            wait_for_prompt(ben)
            await player.wait_for_text("Press Enter to turn")
            ben.play(TurnCards(250))
            await player.wait_until(lambda: player.bottom_screen.board.scene.view.round > 40)


async def test_a_guests_prompt_is_cancelled_when_the_host_stops_waiting(tmp_path):
    (tmp_path / "deal.txt").write_text("2C 5C\n2H 7H\npond: 3C 4C 6C")
    with hosted("junior", deal=tmp_path / "deal.txt") as host:
        async with running(lambda app_state: joining.join(app_state, str(host.link))) as player:
            ben = wait_for_client(host)
            wait_for_prompt(ben)
            ben.play(Ask(1, Rank.TWO))
            await player.wait_until(lambda: "Give the crab!" in player.text)
            next_prompt(ben)
            ben.stop_waiting()
            await player.wait_for_text("Ben is thinking")
            assert player.bottom_screen.scene.task is None


async def test_junior_shows_the_animal_that_a_guest_picked_and_follows_a_change():
    async with running(hosting("junior", seed=7)) as player:
        link = player.app.app_state.network_session.link
        async with raw_guest(link, preferences={"face": "pig"}) as guest:
            await player.wait_for_text("Pick a card to ask for!")
            assert player.bottom_screen.scene.faces == ["cat", "pig"]
            await guest.send("Preferences", face="lion")
            await player.wait_until(lambda: player.bottom_screen.scene.faces == ["cat", "lion"])


async def test_the_host_sees_who_waits_and_lets_a_guest_back_in_with_a_key():
    async with running(hosting("books", seed=7)) as player:
        link = player.app.app_state.network_session.link
        with joined(link):
            await player.wait_for_text("Your turn.")
        await player.wait_until(lambda: "Ana has left." in player.log)
        with joined(link, "Cy"), joined(link, device="tablet") as ana:
            await player.wait_for_text("Is that Ana on another device? Press i to let them in.")
            assert "Cy is waiting" in player.rows[0]
            await player.press("l")
            for expected in (str(link), "let in: Ana?", "✓ Cy"):
                assert expected in player.text
            await player.press("m", "i")
            ana_client = await player.wait_until(ana.next_client)
            assert ana_client.game_info.seat == 1


async def test_play_again_says_who_wants_another_game_and_who_is_waiting():
    async with running(hosting("war", seed=1, rounds=1)) as player:
        link = player.app.app_state.network_session.link
        with joined(link) as ana:
            ana_client = await player.wait_until(ana.next_client)
            await player.press("e")
            await player.wait_until(lambda: isinstance(next_prompt(ana_client), GameOver))
            ana.play_again(next_prompt(ana_client), "yes")
            with joined(link, "Cy"):
                await player.wait_for_text("Ana wants another game. Cy is waiting to play.")


async def test_a_guest_is_asked_before_leaving_and_the_menu_offers_to_rejoin():
    with hosted() as host:
        async with running(
            lambda app_state: joining.join(app_state_as("Ana", app_state), str(host.link))
        ) as player:
            wait_for_client(host)
            await player.wait_for_text("secret deal")
            await player.press("m")
            assert "That leaves the game." in player.text
            await player.press("m")
            assert "Rejoin a table" in player.text
            await player.press("j", "enter")
            await player.wait_for_text("secret deal")
            assert host.roster.seats_with_presence("here") == [1]


async def test_the_lobby_seats_a_person_at_this_keyboard_and_offers_no_seat_once_it_is_full():
    async with running(hosting("war", vs=())) as player:
        await player.click("Add a person")
        await player.press(*"Mia", "enter", "enter", "c", "c")
        names = [entry.name for entry in player.bottom_screen.session.roster.entries]
        assert names[1:3] == ["Mia", "Dizzy"]
        assert "Add a" not in player.text


async def test_two_computers_of_one_level_have_the_names_in_the_lobby_that_guests_see():
    async with running(hosting("books", vs=("random", "random"))) as player:
        await player.wait_for_text("Dizzy (random)")
        assert "Puddle (random)" in player.text


async def test_choosing_a_game_with_too_few_seats_for_the_players_is_reported_at_once():
    async with running(hosting("books", vs=("random",) * 4)) as player:
        await player.press_in_burst("down", "right")
        assert "This cannot be dealt: war" in player.text


async def test_the_status_line_names_the_awaited_player_and_not_another_who_is_away():
    async with running(hosting("books", ("guest", "guest"), seed=7)) as player:
        link = player.app.app_state.network_session.link
        with joined(link):
            with joined(link, "Cy"):
                await player.wait_for_text("Your turn.")
            await player.wait_until(lambda: "Cy has left." in player.log)
            await player.play_until(lambda: not player.bottom_screen.animator.is_waiting_for_input)
            await player.wait_for_text("Ana is thinking")


async def test_beginning_with_a_guest_who_is_away_needs_a_second_press():
    async with running(hosting("books", vs=())) as player:
        async with raw_guest(player.app.app_state.network_session.link) as guest:
            await guest.receive("Welcome")
        await player.wait_for_text("Raw is away.")
        await player.press("b")
        assert player.screen_name == "LobbyScreen"
        await player.press("b")
        assert player.screen_name == "GoFishScreen"


@pytest.mark.parametrize(("answer", "names"), [("y", ["Ana"]), ("n", ["Ana", "Ana 2"])])
async def test_a_terminal_guest_is_asked_whether_they_are_the_namesake_who_is_away(answer, names):
    with hosted(vs=(), name=None) as host:
        async with raw_guest(host.link, name="Ana") as phone:
            await phone.receive("Roster")
        wait_until(lambda: host.roster.absence_summary)

        def join(app_state):
            return joining.join(app_state_as("Ana", app_state), str(host.link))

        async with running(join) as player:
            await player.wait_for_text("Are you Ana?")
            await player.press(answer)
            await player.wait_for_text(f"{names[-1]} (you)")
            assert [entry.name for entry in host.roster.entries] == names
