"""War on the web page."""

import asyncio

from playwright.async_api import expect

from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import LEGAL_MOVES
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import hosted, wait_for_client, wait_for_prompt
from tests.net.web.phone import (
    IN_CHROMIUM,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    TABLET,
    seated_phone,
    started_game,
)

pytestmark = IN_CHROMIUM

DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"
# JavaScript that collects, in `paintedRounds`, the number of each round of War whose winning card
# was face up on the screen for at least one animation frame.
RECORD_PAINTED_ROUNDS = """window.paintedRounds = new Set();
function checkFrame() {
    const round = document.querySelector(".round-summary")?.textContent.match(/Round (\\d+).*take/);
    const isFaceUp = document.querySelector(".round-winner .newest svg");
    if (round && isFaceUp) paintedRounds.add(Number(round[1]));
}
new MutationObserver(() => requestAnimationFrame(checkFrame)).observe(document, {
    subtree: true, childList: true, attributes: true, characterData: true,
});"""
# JavaScript that collects, in `warAlertDurations`, the milliseconds for which each "WAR!" is shown.
RECORD_WAR_ALERTS = """() => {
    window.warAlertDurations = [];
    const alert = document.querySelector(".war-alert");
    let shownAt = null;
    new MutationObserver(() => {
        if (shownAt !== null) warAlertDurations.push(Date.now() - shownAt);
        shownAt = alert.textContent ? Date.now() : null;
    }).observe(alert, { childList: true });
}"""


async def test_each_page_turns_its_own_card(browser, write_deal):
    with hosted("war", ("guest", "guest"), None, deal=write_deal(DOUBLE_WAR)) as session:
        cy = await seated_phone(
            browser, session.link, "Cy", speed="fast", reduced_motion="no-preference"
        )
        di = await seated_phone(browser, session.link, "Di", size=TABLET)
        wait_for_client(session)
        await cy.sees("The deal is set")
        await di.tap()
        for _ in range(3):
            await di.press("Turn a card")
        await di.sees("Waiting for Cy")
        await expect(cy.page.locator(".player.seat-1")).to_contain_text("9 cards ready")
        await expect(di.page.locator(".played-cards .card.face-down")).to_have_count(1)
        assert not session.runner.record.moves

        await cy.tap()
        for _ in range(3):
            await cy.press("Turn a card")  # Extra taps must not skip the war's animation.
        await expect(cy.page.locator(".war-alert")).to_have_text("WAR!")
        await di.sees("You take all 14 cards.")
        await expect(di.page.locator(".played-cards .card:not(.face-down)")).to_have_count(14)
        assert await di.layout_problems() == {}

        await di.press("Auto")
        await cy.play()
        for phone, verdict in ((di, "You win!"), (cy, "Di wins.")):
            await expect(phone.page.get_by_role("heading", name=verdict)).to_be_visible()
        assert cy.errors + di.errors == []


async def test_two_pages_at_different_speeds_both_show_every_round(browser):
    """The game does not wait for a page on Auto, so the slow page must speed up to keep pace."""
    with hosted("war", ("guest", "guest"), None, seed=1, rounds=5, deal=None) as session:
        quick = await seated_phone(
            browser, session.link, "Cy", speed="fast", script=RECORD_PAINTED_ROUNDS
        )
        slow = await seated_phone(
            browser, session.link, "Di", speed="slow", script=RECORD_PAINTED_ROUNDS
        )
        wait_for_client(session)
        await slow.press("Auto")
        await quick.play()
        for phone in (quick, slow):
            await expect(phone.page.locator(".result")).to_be_visible()
            assert await phone.page.evaluate("[...paintedRounds]") == [1, 2, 3, 4, 5]


async def test_a_page_skips_too_when_the_host_skips_to_the_end(browser):
    with hosted("war-classic", seed=1, rounds=80) as session:
        cy = await seated_phone(
            browser, session.link, "Cy", speed="fast", script=RECORD_PAINTED_ROUNDS
        )
        ben = wait_for_client(session)
        wait_for_prompt(ben)
        ben.stop_waiting(LEGAL_MOVES[-1])
        await expect(cy.page.locator(".result")).to_be_visible()
        assert await cy.page.evaluate("paintedRounds.size") < 10 < session.runner.result.length


async def test_the_result_outlasts_keys_and_taps_and_shows_the_cards_the_reason_and_the_tally(
    browser, write_deal
):
    async with started_game(
        browser, "war", ["computer"], write_deal("AC 3C\n2D 2H"), {"rounds": 1}
    ) as (_, cy):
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
        assert await cy.texts(".nameplate") == ["Dizzy 1 card 0 wins", "You 3 cards 1 win"]
        await cy.page.clock.resume()
        await cy.check_layout_and_accessibility()
        await cy.button("Play again").tap()
        await cy.sees("At the table")


def turn_each_round(client):
    """Turn a client's card in every round of War, and return the GameOver prompt."""
    while True:
        prompt = wait_for_prompt(client, Decide | GameOver)
        if not isinstance(prompt, Decide):
            return prompt
        client.play(TurnCards())


async def test_two_phones_and_the_host_play_a_war_for_four_to_its_end(browser, write_deal):
    """Cy watches a war between other players and runs out of cards. Play goes on without Cy."""
    hands = ["9C 2C 3C AC KC", "8D", "9H 2H 6H 7H QH JH", "5S 2S 4S"]
    opponents = ("guest", "guest", "computer")
    rules = {"until": "last-one", "rounds": 6}
    with hosted("war", opponents, deal=write_deal("\n".join(hands)), **rules) as session:
        cy = await seated_phone(browser, session.link, "Cy", size=SMALL_PHONE)
        di = await seated_phone(browser, session.link, "Di", size=SIDEWAYS_PHONE)
        ben_playing = asyncio.create_task(
            asyncio.to_thread(turn_each_round, wait_for_client(session))
        )
        await asyncio.gather(cy.tap(), di.tap())
        await expect(di.page.locator(".watching .name")).to_have_text(["Dizzy", "Cy"])
        await expect(cy.page.locator(".round-winner .name")).to_have_text("Ben")
        await di.sees("watched")
        await cy.sees("You are out")

        await asyncio.gather(cy.play(), di.play())
        game_over = await ben_playing
        assert cy.tap_count == 1
        assert di.tap_count == game_over.result.length
        for phone in (cy, di):
            await expect(phone.page.get_by_role("heading", name="Ben wins.")).to_be_visible()
            await expect(phone.page.locator(".name:has(.crown)")).to_have_text("Ben")
            assert await phone.layout_problems() == {}
            assert phone.errors == []


async def test_the_winner_stands_out_at_the_result_after_sitting_out_the_last_war(
    browser, write_deal
):
    # Cy loses a war to one computer and runs out of cards. The other computer then has the most.
    winning_hand = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC 2D"
    deal_path = write_deal(f"9H 3H 4H 5H\n{winning_hand}\n9D 3D 4D AD")
    async with started_game(browser, "war", ["computer"] * 2, deal_path) as (_, cy):
        await cy.play()
        await cy.sees("Dizzy wins.")
        assert await cy.texts(".player.winner .name") == ["Dizzy"]
        await expect(cy.page.locator(".winner .played-cards")).to_have_css("opacity", "1")
        await expect(cy.page.locator(".winner")).to_have_css("border-top-style", "solid")
        await cy.check_layout_and_accessibility()


async def test_war_stays_on_screen_long_enough_to_read_on_a_page_that_is_far_behind(browser):
    with hosted("war", seed=1, rounds=40) as session:
        cy = await seated_phone(browser, session.link, "Cy", speed="normal")
        ben = wait_for_client(session)
        await cy.has_task("turn")
        await cy.stop_the_clock()
        await cy.press("Auto")
        await asyncio.to_thread(turn_each_round, ben)
        await cy.page.evaluate(RECORD_WAR_ALERTS)
        await cy.run_clock_until(".result", "Play again", step_ms=500)
        durations = await cy.page.evaluate("warAlertDurations")
        assert durations
        assert min(durations) >= 800
