"""War on the guests' page."""

import asyncio

from playwright.async_api import expect

from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import LEGAL_MOVES
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import hosted, wait_for_client, wait_for_prompt
from tests.net.web.phone import IN_CHROMIUM, TABLET, dealt, seated

pytestmark = IN_CHROMIUM
DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"
# The rounds whose cards were on the screen, face up, when it was painted.
PAINTED = """window.painted = new Set();
(function look() {
    const round = document.querySelector(".round-summary")?.textContent.match(/Round (\\d+).*take/);
    if (round && document.querySelector(".round-winner .newest svg")) painted.add(Number(round[1]));
    requestAnimationFrame(look);
})();"""


async def test_each_page_turns_its_own_card(browser, deal):
    with hosted("war", ("guest", "guest"), None, deal=deal(DOUBLE_WAR)) as table:
        cy = await seated(browser, table.link, "Cy", speed="fast", reduced_motion="no-preference")
        di = await seated(browser, table.link, "Di", TABLET)
        wait_for_client(table)
        await cy.sees("The deal is set")
        await di.tap()
        for _ in range(3):
            await di.press("Turn a card")
        await di.sees("Waiting for Cy")
        await expect(cy.page.locator(".player.seat-1")).to_contain_text("9 cards ready")
        await expect(di.page.locator(".played-cards .card.face-down")).to_have_count(1)
        assert not table.runner.record.moves
        await cy.tap()
        for _ in range(3):
            await cy.press("Turn a card")  # which must not hurry past the war
        await expect(cy.page.locator(".war-alert")).to_have_text("WAR!")
        await di.sees("You take all 14.")
        await expect(di.page.locator(".played-cards .card:not(.face-down)")).to_have_count(14)
        assert await di.faults() == {}
        await di.press("Auto")
        await cy.play()
        for phone, verdict in ((di, "You win!"), (cy, "Di wins.")):
            await expect(phone.page.get_by_role("heading", name=verdict)).to_be_visible()
        assert cy.errors + di.errors == []


async def test_two_pages_at_different_speeds_both_show_every_round(browser):
    """The slow one is on Auto, so nothing waits for it, and it must go quicker to keep up."""
    with hosted("war", ("guest", "guest"), None, seed=1, rounds=5, deal=None) as table:
        quick = await seated(browser, table.link, "Cy", speed="fast", script=PAINTED)
        slow = await seated(browser, table.link, "Di", speed="slow", script=PAINTED)
        wait_for_client(table)
        await slow.press("Auto")
        await quick.play()
        for phone in (quick, slow):
            await expect(phone.page.locator(".result")).to_be_visible()
            assert await phone.page.evaluate("[...painted]") == [1, 2, 3, 4, 5]


async def test_a_page_goes_along_when_the_host_skips_to_the_end(browser):
    with hosted("war-classic", seed=1, rounds=80) as table:
        cy = await seated(browser, table.link, "Cy", speed="fast", script=PAINTED)
        wait_for_prompt(ben := wait_for_client(table))
        ben.stop_waiting(LEGAL_MOVES[-1])
        await expect(cy.page.locator(".result")).to_be_visible()
        assert await cy.page.evaluate("painted.size") < 10 < table.runner.result.length


async def test_the_result_outlasts_keys_and_taps_and_shows_the_cards_the_reason_and_the_tally(
    browser, deal
):
    async with dealt(browser, "war", ["computer"], deal("AC 3C\n2D 2H"), {"rounds": 1}) as (_, cy):
        await cy.has_task("turn")
        await cy.stop_the_clock()
        await cy.button("Turn a card").press("Enter")
        await cy.sees("That was the last round.")
        for _ in range(8):
            await cy.page.keyboard.press("Enter")
            await cy.button("Play again").tap(force=True)
            await cy.page.clock.run_for(300)
            await cy.page.get_by_role("heading", name="You win!").focus()
        assert await cy.texts(".newest") == ["2", "A"]
        assert await cy.texts(".nameplate") == ["Computer 1 card 0 wins", "You 3 cards 1 win"]
        await cy.page.clock.resume()
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        await cy.button("Play again").tap()
        await cy.sees("At the table")


def turn_each_round(client):
    while isinstance(prompt := wait_for_prompt(client, Decide | GameOver), Decide):
        client.play(TurnCards())
    return prompt


async def test_two_phones_and_the_host_play_a_war_for_four_to_its_end(browser, deal):
    """Cy watches a war and is soon out, and from then on is not waited for."""
    hands = ["9C 2C 3C AC KC", "8D", "9H 2H 6H 7H QH JH", "5S 2S 4S"]
    vs, rules = ("guest", "guest", "computer"), {"until": "last-one", "rounds": 6}
    with hosted("war", vs, deal=deal("\n".join(hands)), **rules) as table:
        cy = await seated(browser, table.link, "Cy", (320, 568))
        di = await seated(browser, table.link, "Di", (640, 280))
        ben = asyncio.create_task(asyncio.to_thread(turn_each_round, wait_for_client(table)))
        await asyncio.gather(cy.tap(), di.tap())
        await expect(di.page.locator(".watching .name")).to_have_text(["Computer", "Cy"])
        await expect(cy.page.locator(".round-winner .name")).to_have_text("Ben")
        await di.sees("watched")
        await cy.sees("You are out")
        await asyncio.gather(cy.play(), di.play())
        over = await ben
        assert (cy.taps, over.result.length) == (1, di.taps)
        for phone in (cy, di):
            await expect(phone.page.get_by_role("heading", name="Ben wins.")).to_be_visible()
            await expect(phone.page.locator(".name:has(.crown)")).to_have_text("Ben")
            assert (phone.errors, await phone.faults()) == ([], {})
