"""Taking a seat on the page, keeping it, and giving it up."""

from playwright.async_api import expect

from tests.net.helpers import hosted, next_prompt, play_together, roster_names, wait_for_client
from tests.net.programs import wait_until
from tests.net.web.phone import IN_CHROMIUM, Phone, seated

pytestmark = IN_CHROMIUM
# Answers wait until `hear()` is called, as on a slow link.
SLOW_LINK = """() => {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    const heard = new Promise((resolve) => { window.hear = resolve; });
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(take) { set.call(this, take && ((event) => heard.then(() => take(event)))); },
    });
}"""
SECOND_TAP = "it => it.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }))"


async def test_one_person_takes_one_seat_however_they_tap_type_and_reload(browser, monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)
    with hosted(vs=()) as table:
        cy, code = await Phone.open(browser, table.link.base_url), table.link.code
        await cy.page.get_by_label("Your name").fill("ben")
        await cy.page.get_by_label("code").fill("wrong1")
        await cy.page.keyboard.press("Enter")
        await cy.sees("not this table's code")
        await cy.page.get_by_label("code").fill(f"#{code[:3]} {code[3:]}".lower())
        await cy.page.evaluate(SLOW_LINK)
        await cy.press("Sit down")
        await cy.press("Sitting down")
        wait_until(lambda: len(roster_names(table)) > 1)
        await cy.page.reload()  # before any answer has come
        await cy.page.get_by_label("code").fill(code)
        await cy.sit_down("ben")
        await cy.sees("ben is taken, so here you are ben 2")
        await cy.visit(f"{table.link.base_url}/{code}")
        await cy.sees("ben 2 (you)")
        assert roster_names(table) == ["Ben", "ben 2"]


async def test_someone_who_leaves_or_is_removed_is_gone_until_they_ask_again(browser):
    with hosted(vs=()) as table:
        cy = await seated(browser, table.link, "Cy")
        await cy.page.locator("#leave-lobby").tap()
        await cy.page.reload()
        await cy.sees("Come and play")
        wait_until(lambda: roster_names(table) == ["Ben"])
        await cy.sit_down("Cy")
        await cy.page.goto("about:blank")
        table.remove("Cy")
        await cy.visit(table.link)
        await cy.sees("no longer have a seat")
        assert roster_names(table) == ["Ben"]
        await cy.page.clock.install()
    await cy.press("Sit down")
    for _ in range(20):
        await cy.page.clock.run_for(1_000)
    await cy.sees("No table answers")
    await expect(cy.page.locator("#error-banner")).to_be_hidden()


async def test_a_guest_with_empty_storage_waits_for_their_seat_and_leaves_after_the_game(
    browser,
):
    with hosted("pairs", ranks=5, hand_size=2, seed=1) as table:
        cy = await seated(browser, table.link, "Cy")
        ben = wait_for_client(table)
        await cy.page.evaluate("localStorage.clear()")
        await cy.page.reload()
        wait_until(lambda: table.can_stand_in)
        await cy.sit_down("Cy")
        await cy.sees("Ask the host to let you back")
        table.start_stand_ins()
        play_together([ben])
        await cy.sees("A computer has played for you")
        await cy.page.locator(".result").get_by_role("button", name="Leave").tap()
        wait_until(lambda: table.roster.next_game_summary == "Cy has left.")
        table.play_again(next_prompt(ben), "lobby")
        assert (roster_names(table), cy.errors) == (["Ben"], [])


async def test_a_latecomer_on_a_phone_held_sideways_sees_what_to_do(browser):
    with hosted("war", ("guest", "computer", "computer")) as table:
        await seated(browser, table.link, "Cy")
        wait_for_client(table)
        di = await seated(browser, table.link, "Di", (640, 280))
        await expect(
            di.page.locator("#lobby-status", has_text="Ask the host to make room")
        ).to_be_in_viewport(ratio=1)


async def test_a_guest_picks_an_animal_and_gets_a_spare_one_if_it_is_taken(browser):
    with hosted(vs=("expert",), name=None) as table:
        cy, di = [await Phone.open(browser, table.link.base_url) for _ in range(2)]
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        for phone, name in ((cy, "Cy"), (di, "Di")):
            await phone.page.get_by_label("code").fill(table.link.code)
            await phone.sit_down(name, "frog")
        await di.sees("The frog is taken, so here you are the cat.")
        await di.page.get_by_role("heading", name="At the table").evaluate(SECOND_TAP)
        await di.sees("The frog is taken")
        await di.page.reload()
        await di.sees("Hoot (computer)")
        await expect(di.page.locator("#notice-banner")).to_be_empty()
        await di.button("Rules and settings").tap()
        await expect(di.page.get_by_role("radio", name="frog")).to_be_disabled()
        await di.page.get_by_role("radio", name="lion").check()
        wait_until(lambda: [it.face for it in table.roster.entries] == ["owl", "frog", "lion"])


async def test_a_stray_percent_sign_in_the_link_still_gives_the_form(browser):
    with hosted(vs=()) as table:
        for name, link in (
            ("Cy", f"{table.link}%"),
            ("Di", f"{table.link.base_url}/{table.link.code}%"),
        ):
            await seated(browser, link, name)
        await seated(browser, f"{table.link.base_url}/%#{table.link.code}", "Ed")
        assert roster_names(table) == ["Ben", "Cy", "Di", "Ed"]


async def test_a_tap_that_was_meant_for_the_door_does_not_leave_the_lobby(browser):
    with hosted(vs=()) as table:
        cy = await Phone.open(browser, table.link)
        await cy.stop_the_clock()
        await cy.sit_down("Cy")
        await cy.press("Leave")
        await cy.page.clock.run_for(1_000)
        await cy.sees("Cy (you)")
        await cy.press("Leave")
        await cy.sees("You have left the table.")
