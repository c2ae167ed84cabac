"""The web page at the end of one game and the start of the next."""

import asyncio

import pytest
from playwright.async_api import expect

from cardtui.games.registry import VARIANTS
from tests.net.helpers import drop_connections, hosted, play_together, wait_for_client
from tests.net.programs import wait_until
from tests.net.web.phone import IN_CHROMIUM, seated_phone

pytestmark = IN_CHROMIUM

SMALL_PAIRS = {"ranks": 5, "hand_size": 2, "seed": 1}
# JavaScript that stops the page from opening a WebSocket until `goOnline()` is called.
GO_OFFLINE = """() => {
    const RealWebSocket = WebSocket;
    window.goOnline = () => { WebSocket = RealWebSocket; };
    WebSocket = function () { throw new Error(); };
}"""


async def play_to_the_result(phone, session):
    """Play a game between a phone and the host's keyboard, and return the host's `GameOver`."""
    host_playing = asyncio.to_thread(play_together, [wait_for_client(session)])
    _, (game_over,) = await asyncio.gather(phone.play(), host_playing)
    return game_over


@pytest.mark.parametrize("reloads", [False, True], ids=["reconnects", "reloads"])
@pytest.mark.parametrize("answer", ["yes", "lobby"])
@pytest.mark.parametrize(("variant", "rules"), [("pairs", SMALL_PAIRS), ("war", {"rounds": 3})])
async def test_a_page_that_was_offline_when_a_game_ended_is_shown_its_result(
    browser, variant, rules, answer, reloads
):
    with hosted(variant, **rules) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        ben = wait_for_client(session)
        await expect(cy.page.locator("#table .name").first).to_be_visible()
        await cy.page.evaluate(GO_OFFLINE)
        drop_connections(session)
        wait_until(lambda: session.roster.absence_summary)
        session.start_stand_ins()
        (game_over,) = play_together([ben])
        session.play_again(game_over, answer)

        if reloads:
            await cy.page.reload()
        else:
            await cy.page.evaluate("goOnline()")
        verdicts = {(0,): "Ben wins.", (1,): "You win!", (0, 1): "It's a draw."}
        await expect(cy.page.locator(".result h2")).to_have_text(verdicts[game_over.result.winners])

        await cy.button("Next game" if answer == "yes" else "Play again").tap()
        next_screen = "#table:not(.game-over)" if answer == "yes" else "#lobby"
        await expect(cy.page.locator(next_screen)).to_be_visible()
        await cy.page.reload()
        await expect(cy.page.locator(next_screen)).to_be_visible()
        await expect(cy.page.locator(".result")).to_have_count(0)


async def test_the_wish_for_another_game_survives_a_reload(browser):
    with hosted("pairs", **SMALL_PAIRS) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        game_over = await play_to_the_result(cy, session)
        await cy.button("Play again").tap()
        wait_until(lambda: session.roster.next_game_summary == "Cy wants another game.")

        await cy.page.reload()
        await cy.sees("Cy (you)")
        assert session.roster.next_game_summary == "Cy wants another game."
        session.play_again(game_over, "yes")
        await expect(cy.page.locator(".stack").first).to_be_visible()


async def test_a_result_keeps_its_own_title_when_the_host_changes_the_game(browser):
    with hosted("pairs", **SMALL_PAIRS) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        session.play_again(await play_to_the_result(cy, session), "lobby")
        session.lobby.set_variant(VARIANTS["war"], {})
        await cy.sees("Next is War.")
        assert await cy.texts("h1") == [VARIANTS["pairs"].title]

        await cy.button("Next game").tap()
        await expect(cy.page.locator("h1")).to_have_text("War")


async def test_leaving_a_table_that_the_host_has_closed_does_not_try_to_tell_the_host(browser):
    with hosted("pairs", **SMALL_PAIRS) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        await play_to_the_result(cy, session)
    await cy.sees("The host has closed the table.")
    sockets = []
    cy.page.on("websocket", lambda socket: sockets.append(socket))
    await cy.page.locator(".result").get_by_role("button", name="Leave").tap()
    await cy.sees("You have left the table.")
    assert sockets == []


async def test_a_stray_tap_on_leave_keeps_the_seat_unless_it_is_confirmed(browser):
    with hosted("pairs", **SMALL_PAIRS) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        cy.confirms = False
        await play_to_the_result(cy, session)
        await cy.button("Leave").tap()
        await cy.button("Play again").tap()
        await cy.page.locator("#leave-lobby").tap()
        await cy.sees("Cy (you)")
        wait_until(lambda: session.roster.next_game_summary == "Cy wants another game.")
