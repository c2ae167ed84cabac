"""The lobby, and shared tables on the full screen."""

import pytest

from cardtui import Rank
from cardtui.app.state import AppState
from cardtui.games.gofish import Ask
from cardtui.games.war.model import TurnCards
from cardtui.net import qr
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import asked, client_at, hosted, joined, open_table, prompt_of, raw_guest
from tests.tui.driver import running


def hosting(*arguments, **options):
    return lambda app_state: open_table(app_state, *arguments, **options)


def move_if_asked(client):
    if isinstance(prompt := prompt_of(client), Decide):
        legal = client.game_info.variant.game_type.legal_moves(prompt.view)
        client.play(legal[len(client.shown_frames) % len(legal)])


async def play_with(player, other):
    """The person at the screen and someone elsewhere each move when they are asked to."""
    while player.screen != "PlayAgainDialog":
        await player.until(
            lambda: move_if_asked(other) or player.table.animator.is_waiting_for_input
        )
        if player.screen != "PlayAgainDialog":
            await player.take_a_step()


def squares_on(player):
    """The QR code as a camera would see it: whether each half of each of its cells is dark."""
    region = player.app.screen.query_one("QrCode").region
    rows = []
    for strip in player.strips[region.y : region.bottom]:
        cells = [(c, part.style) for part in strip.crop(region.x, region.right) for c in part.text]
        for half in "▀▄":
            colours = [style.color if c == half else style.bgcolor for c, style in cells]
            rows.append(tuple({"#000000": True, "#ffffff": False}.get(it.name) for it in colours))
    return tuple(rows[: region.width])


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast"])
async def test_the_lobby_fits_80x24_with_its_code_in_black_on_white(theme, monkeypatch):
    monkeypatch.setattr("cardtui.net.server.local_addresses", lambda ipv6: ["192.168.100.100"])
    monkeypatch.setattr("cardtui.net.server.EVERYWHERE", ("127.0.0.1",))
    AppState().settings.change("theme", theme)
    async with running() as player:
        await player.mash("p", *"ccccc")
        link = str(player.app.app_state.network_session.link)
        assert link.startswith("http://192.168.100.100:")
        assert [it for it in (link, "Seat 6", "Door", "first guest") if it not in player.text] == []
        assert squares_on(player) == qr.qr_matrix(link)


async def test_a_key_tries_the_next_address_and_time_brings_advice(monkeypatch):
    monkeypatch.setattr("cardtui.net.server.local_addresses", lambda ipv6: ["10.0.0.1", "10.0.0.2"])
    monkeypatch.setattr("cardtui.net.server.EVERYWHERE", ("127.0.0.1",))
    async with running() as player:
        await player.press("p")
        assert "firewall" not in player.text
        monkeypatch.setattr("cardtui.app.hosting.LONELY_AFTER", 0)
        await player.press("a")
        assert "http://10.0.0.2:" in player.text
        await player.sees("firewall")  # The caption grows, which takes a new layout.


async def test_the_host_sets_the_game_and_rules_seats_and_removes_locks_and_begins():
    async with running() as player:
        await player.mash("p", "b")
        assert "Nobody has come yet" in player.text
        link = player.app.app_state.network_session.link
        with joined(link, "[b]Al") as al, joined(link) as ana:
            await player.sees("✓ [b]Al")
            await player.mash("down", "right", "down", "enter", "down", "left", "m")
            await player.mash("down", "down", "d", "c", "down", "left", "l")
            assert "locked" in player.text
            await player.until(lambda: al.end_reason)
            await player.press("b")
            game_info = client_at(ana).game_info
            assert (game_info.game_name, game_info.rules.hand_size) == ("books", 4)
            assert [seat.name for seat in game_info.seats] == ["Host", "Ana", "Computer"]
            assert game_info.seats[2].player == "gentle"
            await player.sees("Your turn")
            await player.press("?")
            assert ("x-ray" in player.text, "▼" in player.text) == (False, False)
            await player.press("enter", "m")
            assert "That puts the game away for all." in player.text
            await player.press("m")
            await player.until(lambda: ana.connection_problem)


async def test_a_guest_joins_from_the_menu_plays_on_into_a_second_game_and_sees_the_host_go():
    with hosted("pairs", refill="none", seed=3) as host:
        async with running() as player:
            await player.mash("j", *str(host.link), "enter", *"Ana", "enter")
            await player.sees("Waiting for the host to deal")
            ben = client_at(host)
            await player.until(lambda: player.screen == "GoFishScreen")
            await play_with(player, ben)
            await player.sees("Wins this sitting: Ben 1, You 0")
            assert "Same deal" not in player.text
            await player.press("r")
            assert player.screen == "ReviewScreen"
            await player.mash("m", "y")
            assert player.screen == "WaitingScreen"
            host.play_again(prompt_of(ben), "yes")
            await player.sees("secret deal")
            host.close()
            await player.sees("put the game away")


async def test_a_refusal_is_shown_and_enter_goes_back_to_the_menu():
    with hosted() as host:
        host.set_locked(True)
        async with running(lambda app_state: app_state.join(str(host.link))) as player:
            await player.sees("That table is locked")
            await player.press("enter")
            assert player.screen == "MenuScreen"


async def test_an_absent_guest_is_shown_as_away_and_c_lets_a_computer_play():
    async with running(hosting("books", seed=7)) as player:
        with joined(player.app.app_state.network_session.link):
            await player.sees("The deal is set")
        await player.until(lambda: "Ana is away." in player.log)
        await player.play_until(lambda: not player.table.animator.is_waiting_for_input)
        await player.sees("Ana is away. Wait, or c seats a computer.")
        await player.press("c")
        await player.play_until(lambda: any(line.startswith("Ana asks") for line in player.log))
        assert "computer stands in" in player.text


async def test_a_watching_host_shows_every_seat_by_name_and_no_hand():
    opening = hosting("pairs", ("guest", "expert", "random"), None, refill="none", seed=3)
    async with running(opening) as player:
        with joined(player.app.app_state.network_session.link) as ana:
            own = await player.until(ana.next_client)
            hand = (await player.until(lambda: getattr(prompt_of(own), "view", None))).hand
            await player.sees("Ana is thinking")
            assert not player.table.board.hand.display
            assert not any(f"{card.rank.label}{card.suit.symbol}" in player.text for card in hand)
            await play_with(player, own)
            assert "You" not in player.text + "".join(player.log)
            await player.press("l")
            await player.sees("✓ Ana")


async def test_in_war_the_host_turns_only_their_own_card_and_can_move_on_or_skip_ahead():
    async with running(hosting("war", seed=1, rounds=9)) as player:
        with joined(player.app.app_state.network_session.link) as ana:
            own = await player.until(ana.next_client)
            await player.sees("Press Enter to turn")
            await player.press(*["enter"] * 4)
            await player.sees("Waiting for Ana. o moves on.")
            assert ("Ben ✓" in player.text, player.record.moves) == (True, ())
            asked(own)
            own.play(TurnCards())
            await player.until(lambda: "Round 1" in player.text and "Press Enter" in player.text)
            await player.press("enter", "o")
            await player.until(lambda: "Round 2" in player.text and "Press Enter" in player.text)
            await player.press("enter", "e")
            await player.sees("Play again?")


async def test_a_guest_catches_up_with_a_long_skip():
    with hosted("war-classic", seed=1, pickup="shuffled") as host:
        async with running(
            lambda app_state: app_state.join(str(host.link)), speed="slow"
        ) as player:
            asked(ben := client_at(host))
            await player.sees("Press Enter to turn")
            ben.play(TurnCards(250))
            await player.until(lambda: player.table.board.scene.view.round > 40)


async def test_a_question_is_taken_away_when_the_host_moves_on(tmp_path):
    (tmp_path / "deal.txt").write_text("2C 5C\n2H 7H\npond: 3C 4C 6C")
    with hosted("junior", deal=tmp_path / "deal.txt") as host:
        async with running(lambda app_state: app_state.join(str(host.link))) as player:
            asked(ben := client_at(host))
            ben.play(Ask(1, Rank.TWO))
            await player.until(lambda: "Give the crab!" in player.text)
            prompt_of(ben)
            ben.stop_waiting()
            await player.sees("Ben is thinking")
            assert player.table.scene.task is None


async def test_junior_shows_the_animal_that_a_guest_picked_and_follows_a_change():
    async with running(hosting("junior", seed=7)) as player:
        link = player.app.app_state.network_session.link
        async with raw_guest(link, preferences={"face": "pig"}) as guest:
            await player.sees("Ask for one!")
            assert player.table.scene.faces == ["cat", "pig"]
            await guest.say("Preferences", face="lion")
            await player.until(lambda: player.table.scene.faces == ["cat", "lion"])


async def test_the_host_sees_who_waits_and_lets_a_guest_back_in_with_a_key():
    async with running(hosting("books", seed=7)) as player:
        link = player.app.app_state.network_session.link
        with joined(link):
            await player.sees("Your turn")
        await player.until(lambda: "Ana is away." in player.log)
        with joined(link, "Cy"), joined(link, device="tablet") as ana:
            await player.sees("Is that Ana on another device? i lets them in.")
            assert "Cy waits" in player.rows[0]
            await player.press("l")
            assert [it for it in (str(link), "let in: Ana?", "✓ Cy") if it not in player.text] == []
            await player.press("m", "i")
            assert (await player.until(ana.next_client)).game_info.seat == 1


async def test_play_again_says_who_wants_another_game_and_who_is_waiting():
    async with running(hosting("war", seed=1, rounds=1)) as player:
        link = player.app.app_state.network_session.link
        with joined(link) as ana:
            own = await player.until(ana.next_client)
            await player.press("e")
            await player.until(lambda: isinstance(prompt_of(own), GameOver))
            ana.play_again(prompt_of(own), "yes")
            with joined(link, "Cy"):
                await player.sees("Ana wants another game. Cy is waiting to play.")


async def test_a_guest_is_asked_before_leaving_and_the_menu_offers_to_rejoin():
    with hosted() as host:
        async with running(lambda app_state: app_state.join(str(host.link), "Ana")) as player:
            client_at(host)
            await player.sees("secret deal")
            await player.press("m")
            assert "That leaves the table." in player.text
            await player.press("m")
            assert "Rejoin a table" in player.text
            await player.press("j", "enter")
            await player.sees("secret deal")
            assert host.roster.seats_with_presence("here") == [1]


async def test_the_lobby_seats_a_person_at_this_keyboard_and_offers_no_seat_once_it_is_full():
    async with running(hosting("war", vs=())) as player:
        await player.click("Add a person")
        await player.press(*"Mia", "enter", "enter", "c", "c")
        assert [entry.name for entry in player.table.session.roster.entries][1:3] == [
            "Mia",
            "Otter",
        ]
        assert "Add a" not in player.text


async def test_two_computers_of_one_level_have_the_names_in_the_lobby_that_guests_see():
    async with running(hosting("books", vs=("random", "random"))) as player:
        await player.sees("Dizzy: random")
        assert "Puddle: random" in player.text


async def test_a_game_for_fewer_than_are_seated_is_said_at_once():
    async with running(hosting("books", vs=("random",) * 4)) as player:
        await player.mash("down", "right")
        assert "This cannot be dealt: war" in player.text


async def test_the_status_line_names_whom_the_table_waits_for_and_not_just_anyone_who_is_away():
    async with running(hosting("books", ("guest", "guest"), seed=7)) as player:
        link = player.app.app_state.network_session.link
        with joined(link):
            with joined(link, "Cy"):
                await player.sees("Your turn")
            await player.until(lambda: "Cy is away." in player.log)
            await player.play_until(lambda: not player.table.animator.is_waiting_for_input)
            await player.sees("Ana is thinking")


async def test_beginning_with_a_guest_who_is_away_has_to_be_meant():
    async with running(hosting("books", vs=())) as player:
        async with raw_guest(player.app.app_state.network_session.link) as guest:
            await guest.hear("Welcome")
        await player.sees("Raw is away.")
        await player.press("b")
        assert player.screen == "LobbyScreen"
        await player.press("b")
        assert player.screen == "GoFishScreen"
