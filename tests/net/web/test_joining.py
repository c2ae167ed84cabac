"""Taking a seat on the web page, keeping it, and giving it up."""

from playwright.async_api import expect

from tests.net.helpers import (
    hosted,
    next_prompt,
    play_together,
    raw_guest,
    roster_names,
    wait_for_client,
)
from tests.net.programs import wait_until
from tests.net.web.phone import (
    IN_CHROMIUM,
    SIDEWAYS_PHONE,
    Phone,
    seated_phone,
)

pytestmark = IN_CHROMIUM

# JavaScript that imitates a slow network: the host's encrypted messages are held back from the page
# until `deliverMessages()` is called.
HOLD_MESSAGES = """() => {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    const released = new Promise((resolve) => { window.deliverMessages = resolve; });
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(handler) {
            const delayedHandler = (event) =>
                event.data.byteLength ? released.then(() => handler(event)) : handler(event);
            set.call(this, handler ? delayedHandler : null);
        },
    });
}"""
# JavaScript that sends an element the second click of a double tap.
SECOND_TAP = """(element) => {
    element.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true }));
}"""


async def test_one_person_takes_one_seat_however_they_tap_type_and_reload(browser, monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_DELAY_SECONDS", 0)
    with hosted(vs=()) as session:
        code = session.link.code
        cy = await Phone.open(browser, session.link.base_url)
        await cy.page.get_by_label("Your name").fill("ben")
        await cy.page.get_by_label("code").fill("wrong1")
        await cy.page.keyboard.press("Enter")
        await cy.sees("not this table's code")

        await cy.page.get_by_label("code").fill(f"#{code[:3]} {code[3:]}".lower())
        await cy.page.evaluate(HOLD_MESSAGES)
        await cy.press("Sit down")
        await cy.press("Sitting down")
        wait_until(lambda: len(roster_names(session)) > 1)
        await cy.page.reload()  # The page has not yet received the host's reply.
        await cy.page.get_by_label("code").fill(code)
        await cy.sit_down("ben")
        await cy.sees("ben is taken, so here you are ben 2")
        await cy.visit(f"{session.link.base_url}/{code}")
        await cy.sees("ben 2 (you)")
        assert roster_names(session) == ["Ben", "ben 2"]


async def test_someone_who_leaves_or_is_removed_is_gone_until_they_ask_again(browser):
    with hosted(vs=()) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        await cy.page.locator("#leave-lobby").tap()
        await cy.page.reload()
        await cy.sees("Come and play")
        wait_until(lambda: roster_names(session) == ["Ben"])

        await cy.sit_down("Cy")
        await cy.page.goto("about:blank")
        session.remove("Cy")
        await cy.visit(session.link)
        await cy.sees("no longer have a seat")
        assert roster_names(session) == ["Ben"]
        await cy.page.clock.install()

    # The host has now stopped.
    await cy.press("Sit down")
    for _ in range(20):
        await cy.page.clock.run_for(1_000)
    await cy.sees("No table answers")
    await expect(cy.page.locator("#error-banner")).to_be_hidden()


async def test_a_guest_with_empty_storage_waits_for_their_seat_and_leaves_after_the_game(
    browser,
):
    with hosted("pairs", ranks=5, hand_size=2, seed=1) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        ben = wait_for_client(session)
        await cy.page.evaluate("localStorage.clear()")
        await cy.page.reload()
        wait_until(lambda: session.can_stand_in)
        await cy.sit_down("Cy")
        await cy.button("Yes, I am Cy").tap()
        await cy.sees("Ask the host to let you back")
        session.start_stand_ins()
        play_together([ben])
        await cy.sees("A computer has played for you")
        await cy.page.locator(".result").get_by_role("button", name="Leave").tap()
        wait_until(lambda: session.roster.next_game_summary == "Cy has left.")
        session.play_again(next_prompt(ben), "lobby")
        assert roster_names(session) == ["Ben"]
        assert cy.errors == []


async def test_a_latecomer_on_a_phone_held_sideways_sees_what_to_do(browser):
    with hosted("war", ("guest", "computer", "computer")) as session:
        async with raw_guest(session.link, name="Cy") as cy:
            await cy.receive("Roster")
            wait_for_client(session)
            di = await seated_phone(browser, session.link, "Di", size=SIDEWAYS_PHONE)
            advice = di.page.locator("#lobby-status", has_text="Ask the host to make room")
            await expect(advice).to_be_in_viewport(ratio=1)


async def test_a_guest_picks_an_animal_and_gets_a_spare_one_if_it_is_taken(browser):
    with hosted(vs=("expert",), name=None) as session:
        cy = await Phone.open(browser, session.link.base_url)
        di = await Phone.open(browser, session.link.base_url)
        await cy.check_layout_and_accessibility()
        for phone, name in ((cy, "Cy"), (di, "Di")):
            await phone.page.get_by_label("code").fill(session.link.code)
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
        wait_until(
            lambda: [entry.face for entry in session.roster.entries] == ["owl", "frog", "lion"]
        )


async def test_a_stray_percent_sign_in_the_link_still_gives_the_form(browser):
    with hosted(vs=()) as session:
        for name, link in (
            ("Cy", f"{session.link}%"),
            ("Di", f"{session.link.base_url}/{session.link.code}%"),
        ):
            await seated_phone(browser, link, name)
        await seated_phone(browser, f"{session.link.base_url}/%#{session.link.code}", "Ed")
        assert roster_names(session) == ["Ben", "Cy", "Di", "Ed"]


async def test_an_extra_tap_meant_for_the_join_form_does_not_leave_the_lobby(browser):
    with hosted(vs=()) as session:
        cy = await Phone.open(browser, session.link)
        await cy.stop_the_clock()
        await cy.sit_down("Cy")
        await cy.press("Leave")
        await cy.page.clock.run_for(1_000)
        await cy.sees("Cy (you)")
        await cy.press("Leave")
        await cy.sees("You have left the table.")


async def test_a_namesake_is_asked_who_she_is_and_each_ann_keeps_her_seat_and_animal(browser):
    def players():
        return [(entry.name, entry.face) for entry in session.roster.entries]

    with hosted(vs=()) as session:
        first = await Phone.open(browser, session.link)
        await first.sit_down("Ann", "pig")
        await first.sees("Ann (you)")
        await first.page.goto("about:blank")

        second = await Phone.open(browser, session.link)
        await second.sit_down("Ann", "lion")
        await second.sees("Were you already at this table?")
        await second.check_layout_and_accessibility()
        await second.button("No, I am someone else").tap()
        await second.sees("Ann 2 (you)")

        tablet = await Phone.open(browser, session.link)
        await tablet.sit_down("ann", "lion")
        await tablet.button("Yes, I am Ann, the pig").tap()
        await tablet.sees("Ann (you)")
        await tablet.button("Rules and settings").tap()
        await expect(tablet.page.get_by_role("radio", name="pig")).to_be_checked()
        assert players() == [("Ben", "cat"), ("Ann", "pig"), ("Ann 2", "lion")]


async def test_after_cy_leaves_a_game_dee_can_sit_down_on_the_same_phone(browser):
    with hosted(vs=("guest", "guest")) as session:
        phone = await seated_phone(browser, session.link, "Cy")
        other = await seated_phone(browser, session.link, "Ed")
        wait_for_client(session)
        await phone.sees("Pond")
        await phone.button("Rules and settings").tap()
        await phone.button("Leave the table").tap()
        await expect(other.page.locator(".seat", has_text="Cy")).to_contain_text("has left")

        await phone.sit_down("Dee")
        await phone.button("No, I am someone else").tap()
        await phone.sees("You will be in the next game")
        await phone.sees("Dee (waiting)")
        await expect(phone.page.locator("#notice-banner")).to_be_empty()
