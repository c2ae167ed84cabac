"""The web page when its connection to the host is lost or refused."""

import pytest
from playwright.async_api import expect

from cardtui.app.state import AppState
from cardtui.net import protocol
from cardtui.storage.host_state import ListenAddress
from tests.net.helpers import drop_connections, hosted, roster_names, start_hosting, wait_for_client
from tests.net.programs import wait_until
from tests.net.web.phone import (
    IN_CHROMIUM,
    Phone,
    seated_phone,
)

pytestmark = IN_CHROMIUM

# JavaScript that makes opening a WebSocket throw an exception, as WebKit does when it refuses one.
THROW_ON_CONNECT = "() => { WebSocket = function () { throw new Error(); }; }"
# JavaScript that makes the browser block every new WebSocket with a Content Security Policy.
BLOCK_CONNECTIONS = """() => document.head.append(Object.assign(document.createElement("meta"), {
    httpEquiv: "Content-Security-Policy", content: "connect-src 'none'",
}))"""
# JavaScript that imitates a phone waking from sleep: the socket looks open, but sends nothing.
WAKE_WITH_DEAD_SOCKET = """() => {
    const send = WebSocket.prototype.send;
    let deadSocket;
    WebSocket.prototype.send = function (text) {
        deadSocket ??= this;
        if (this !== deadSocket) send.call(this, text);
    };
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# JavaScript that sets localStorage to what the web page of release 1.2.0 leaves there after a newer
# host has refused that page.
STORE_AS_1_2_0 = """([code, token]) => {
    localStorage.clear();
    localStorage.setItem("cardtui name", "Cy");
    localStorage.setItem(`cardtui token ${code}`, token);
    localStorage.setItem(`cardtui seat ${code}`, "");
}"""


async def test_a_page_recovers_from_a_disconnect_a_dead_socket_and_a_stopped_host(
    browser, exit_stack
):
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    # A game does not wait for a scripted host, so one tap on the page turns both players' cards.
    app_state.is_scripted = True
    session = start_hosting(app_state, "war", seed=1)
    cy = await Phone.open(browser, str(session.link))
    await cy.page.clock.install()
    await cy.sit_down("Cy")
    wait_for_client(session)
    runner = session.runner

    async def play_round(number):
        await cy.tap()
        await cy.hears(f"Round {number}.")

    drop_connections(session)
    await play_round(1)

    await cy.page.evaluate(WAKE_WITH_DEAD_SOCKET)
    await cy.tap()
    await cy.page.clock.fast_forward(4_000)
    await cy.hears("Round 2.")

    session.server.stop()
    await cy.sees("Reconnecting")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("The host has gone, or the Wi-Fi has. Your seat is kept.")
    app_state.leave_network_session()
    app_state.resume(runner.record.id)
    await play_round(3)
    await expect(cy.page.locator("#error-banner")).to_be_hidden()
    assert app_state.game_store.load(runner.record.id).moves[0][1].count == 3

    app_state.leave_network_session()
    await cy.sees("put the game away")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("put the game away")
    app_state.resume(runner.record.id)
    await expect(cy.page.locator("#error-banner")).to_be_hidden()

    second_tab = await cy.context.new_page()
    await second_tab.goto(cy.page.url)
    await cy.sees("opened somewhere else")


@pytest.mark.parametrize("refusal", [THROW_ON_CONNECT, BLOCK_CONNECTIONS], ids=["throws", "blocks"])
async def test_a_socket_that_the_browser_refuses_is_reported_at_once(browser, refusal):
    with hosted() as session:
        cy = await Phone.open(browser, session.link)
        await cy.page.evaluate(refusal)
        await cy.stop_the_clock()
        await cy.page.get_by_label("Your name").fill("Cy")
        await cy.press("Sit down")
        await cy.sees("Cannot reach the table")


async def test_a_page_of_another_version_is_told_to_reload_and_then_has_its_seat(browser):
    with hosted("war") as session:
        cy = await seated_phone(browser, session.link, "Cy")
        wait_for_client(session)
        await cy.has_task("turn")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(protocol, "VERSION", protocol.VERSION + 1)
            drop_connections(session)
            await cy.sees("reload the page")
        await cy.page.reload()
        await cy.has_task("turn")
        assert session.roster.seats_with_presence("here") == [1]


async def test_a_seat_that_the_page_of_1_2_0_erased_comes_back_on_reload_until_it_is_left(browser):
    with hosted("war") as session:
        cy = await seated_phone(browser, session.link, "Cy")
        wait_for_client(session)
        session.set_locked(True)
        await cy.page.evaluate(STORE_AS_1_2_0, [session.link.code, session.lobby.players[1].token])
        await cy.page.reload()
        await cy.has_task("turn")
        assert session.roster.seats_with_presence("here") == [1]

        await cy.page.locator("#leave-game").dispatch_event("click")
        await cy.sees("You have left the table.")
        await cy.page.reload()
        await expect(cy.page.locator("#join-form")).to_be_visible()


@pytest.mark.parametrize("reloads", [False, True], ids=["reconnects", "reloads"])
async def test_leaving_on_a_dead_line_says_so_and_frees_the_seat_once_it_can(browser, reloads):
    with hosted(vs=()) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        await cy.stop_the_clock()
        await cy.page.evaluate(WAKE_WITH_DEAD_SOCKET)
        await cy.press("Leave")
        await cy.sees("Telling the table")
        await cy.run_clock_until("#join-error", "still lists you")
        assert roster_names(session) == ["Ben", "Cy"]

        if reloads:
            await cy.page.reload()
        else:
            await cy.page.clock.run_for(100)
        await cy.sees("You have left the table.")
        wait_until(lambda: roster_names(session) == ["Ben"])


async def test_a_page_is_told_of_a_new_link_and_of_another_table_and_keeps_its_seat(
    browser, exit_stack, monkeypatch
):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)
    app_state = AppState()
    exit_stack.callback(app_state.leave_network_session)
    first = start_hosting(app_state, "war", seed=1)
    cy = await seated_phone(browser, first.link, "Cy")
    wait_for_client(first)
    await cy.has_task("turn")
    app_state.leave_network_session()
    await cy.sees("unless they show a new link")

    second = app_state.host(None, ListenAddress("127.0.0.1", first.link.port))
    await cy.sees("Another table is now open at this address.")
    await expect(cy.page.get_by_label("code")).to_have_value("")
    await cy.page.get_by_label("code").fill(second.link.code)
    await cy.sit_down("Cy")
    await cy.sees("Cy (you)")

    await cy.page.goto("about:blank")
    app_state.leave_network_session()
    app_state.resume(first.runner.record.id)
    await cy.visit(first.link)
    await cy.has_task("turn")
