"""A page whose connection is cut, refused or slow."""

import pytest
from playwright.async_api import expect

from cardtui.app.state import AppState
from cardtui.net import protocol
from tests.net.helpers import drop_connections, hosted, start_hosting, wait_for_client
from tests.net.web.phone import IN_CHROMIUM, Phone, seated

pytestmark = IN_CHROMIUM
THROWS = "() => { WebSocket = function () { throw new Error(); }; }"
BLOCKS = """() => document.head.append(Object.assign(document.createElement("meta"), {
    httpEquiv: "Content-Security-Policy", content: "connect-src 'none'",
}))"""
# Leaves the storage as the page of release 1.2.0 does, once a newer host has refused it.
STORE_AS_1_2_0 = """([code, token]) => {
    localStorage.clear();
    localStorage.setItem("cardtui name", "Cy");
    localStorage.setItem(`cardtui token ${code}`, token);
    localStorage.setItem(`cardtui seat ${code}`, "");
}"""


async def test_a_page_comes_back_from_a_cut_a_dead_socket_and_a_stopped_host(browser, exit_stack):
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    app_state.is_scripted = True  # so that the page turns for both
    table = start_hosting(app_state, "war", seed=1)
    cy = await Phone.open(browser, str(table.link))
    await cy.page.clock.install()
    await cy.sit_down("Cy")
    wait_for_client(table)
    runner = table.runner

    async def plays_round(number):
        await cy.tap()
        await cy.hears(f"Round {number}.")

    drop_connections(table)
    await plays_round(1)
    await cy.page.evaluate(  # After a sleep, what a socket sends may go nowhere.
        """() => {
            const send = WebSocket.prototype.send;
            let dead;
            WebSocket.prototype.send = function (text) {
                dead ??= this;
                if (this !== dead) send.call(this, text);
            };
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    await cy.tap()
    await cy.page.clock.fast_forward(4_000)
    await cy.hears("Round 2.")
    table.server.stop()
    await cy.sees("Reconnecting")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("The host has gone, or the Wi-Fi has. Your seat is kept.")
    app_state.leave_network_session()
    app_state.resume(runner.record.id)
    await plays_round(3)
    await expect(cy.page.locator("#error-banner")).to_be_hidden()
    assert app_state.game_store.load(runner.record.id).moves[0][1].count == 3
    app_state.leave_network_session()
    await cy.sees("put the game away")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("put the game away")
    app_state.resume(runner.record.id)
    await expect(cy.page.locator("#error-banner")).to_be_hidden()
    twin = await cy.context.new_page()
    await twin.goto(cy.page.url)
    await cy.sees("opened somewhere else")


@pytest.mark.parametrize("refusal", [THROWS, BLOCKS], ids=["throws", "blocks"])
async def test_a_socket_that_the_browser_refuses_is_said_at_once(browser, refusal):
    with hosted() as table:
        cy = await Phone.open(browser, table.link)
        await cy.page.evaluate(refusal)
        await cy.stop_the_clock()
        await cy.page.get_by_label("Your name").fill("Cy")
        await cy.press("Sit down")
        await cy.sees("Cannot reach the table")


async def test_a_page_of_another_version_is_told_to_reload_and_then_has_its_seat(browser):
    with hosted("war") as table:
        cy = await seated(browser, table.link, "Cy")
        wait_for_client(table)
        await cy.has_task("turn")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(protocol, "VERSION", protocol.VERSION + 1)
            drop_connections(table)
            await cy.sees("reload the page")
        await cy.page.reload()
        await cy.has_task("turn")
        assert table.roster.seats_with_presence("here") == [1]


async def test_a_seat_that_the_page_of_1_2_0_erased_comes_back_on_reload_until_it_is_left(browser):
    with hosted("war") as table:
        cy = await seated(browser, table.link, "Cy")
        wait_for_client(table)
        table.set_locked(True)
        await cy.page.evaluate(STORE_AS_1_2_0, [table.link.code, table.lobby.players[1].token])
        await cy.page.reload()
        await cy.has_task("turn")
        assert table.roster.seats_with_presence("here") == [1]

        await cy.page.locator("#leave-game").dispatch_event("click")
        await cy.sees("You have left the table.")
        await cy.page.reload()
        await expect(cy.page.locator("#join-form")).to_be_visible()
