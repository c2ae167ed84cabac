"""Junior on a phone: pictures, one thing to do, and a voice."""

import pytest
from playwright.async_api import expect

from cardtui import Rank
from cardtui.core.pictures import load_pictures
from cardtui.games.gofish import Ask
from tests.net.helpers import hosted, wait_for_client, wait_for_prompt
from tests.net.web.phone import IN_CHROMIUM, dealt, seated

pytestmark = IN_CHROMIUM
# As on iOS, nothing is heard until the page has spoken during a tap.
VOICE = """window.said = [];
window.voices = [{ name: "far", lang: "en-US", localService: false, default: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
let isAllowed = false;
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => voices,
    cancel() {},
    speak({ text, voice }) {
        isAllowed ||= window.event?.type === "click";
        if (isAllowed && text) said.push(voice.localService ? text : "sent to a server");
    },
}});"""
NEAR = "voices.push({ name: 'near', lang: 'en-GB', localService: true });"
SMALL_GAME = "2C 5C\n2H 7H\npond: 3C 4C 6C"


@pytest.mark.parametrize("others", [["gentle"], ["gentle"] * 5], ids=["two", "six"])
async def test_a_child_who_taps_only_the_arrow_finishes_and_every_step_fits(browser, others):
    async with dealt(browser, "junior", others, seed=4) as (table, cy):
        arrow, checked = cy.page.locator(".arrow"), set()
        while "" not in checked:
            await expect(arrow).to_have_count(1)
            task = await cy.page.locator("#table").get_attribute("data-task")
            if task == "choose" and await cy.page.locator(".has-recap").count():
                task = "choose, after others' asks"
            if task not in checked:
                checked.add(task)
                assert (task, await cy.faults(), await cy.violations()) == (task, {}, [])
            await arrow.dispatch_event("click")
        with_more = {"whom", "choose, after others' asks"}
        assert checked >= {"choose", "draw", "fish", "give"} | (with_more if others[1:] else set())
        assert table.runner.result


async def test_being_asked_looks_unlike_asking_and_a_wrong_tap_leaves_the_arrow(browser, deal):
    with hosted("junior", deal=deal(SMALL_GAME)) as table:
        cy = await seated(browser, table.link, "Cy")
        felt = await cy.page.evaluate("getComputedStyle(document.body).backgroundColor")
        wait_for_prompt(ben := wait_for_client(table))
        ben.play(Ask(1, Rank.TWO))
        await cy.sees("Give the crab!")
        await expect(cy.page.locator("body")).not_to_have_css("background-color", felt)
        red = load_pictures().paints["r"][0]
        await expect(cy.page.locator(f".bubble .card path[fill='{red}']")).to_be_visible()
        await cy.button("jellyfish").tap()
        await expect(cy.page.locator(".stack:has(.arrow)")).to_have_accessible_name("crab")
        await cy.button("crab").tap()
        await cy.hears("You give Ben the crab.")
        await expect(cy.page.locator("body")).to_have_css("background-color", felt)


async def test_it_says_the_asks_and_answers_and_no_hidden_card_until_it_is_muted(browser, deal):
    file = deal("2C 5C\n7H 8H\npond: 3C 4C 6C")
    async with dealt(browser, "junior", ["Ana"], file, script=VOICE + NEAR) as (_, cy):
        await cy.button("crab").tap()
        await cy.button("Draw").tap()
        await cy.hears("You draw the seahorse.")
        said = await cy.page.evaluate("said")
        assert said == ["Your turn!", "Do you have any crabs?", "Go Fish!", "Take a card!"]
        assert await cy.faults() == {}
    async with dealt(browser, "junior", ["Ana"], file, script=VOICE + NEAR) as (_, cy):
        await cy.button("Say it aloud").tap()
        await cy.page.reload()
        await cy.button("crab").tap()
        await cy.has_task("draw")
        assert await cy.page.evaluate("said") == []


async def test_other_games_are_silent_until_asked_and_a_late_local_voice_is_taken_up(browser, deal):
    file = deal("2C 5C 9C\n2H 5H 8H")
    async with dealt(browser, "books", ["Ana"], file, script=VOICE) as (_, cy):
        await cy.has_task("choose")
        await expect(cy.button("Say it aloud")).to_be_hidden()
        await cy.page.evaluate(f"{NEAR} speechSynthesis.onvoiceschanged()")
        await cy.button("two of clubs").tap()
        await cy.sees("Go again!")
        await cy.button("Say it aloud").tap()
        await cy.button("five of clubs").tap()
        await cy.hears("five of hearts")
        said = await cy.page.evaluate("said")
        assert said[:3] == ["Sound on.", "Do you have any fives?", "Yes, here's one."]


@pytest.mark.parametrize("script", [VOICE, "delete window.speechSynthesis"], ids=["far", "none"])
async def test_with_no_local_voice_the_game_is_the_same_but_silent(browser, deal, script):
    async with dealt(browser, "junior", ["Ana"], deal(SMALL_GAME), script=script) as (_, cy):
        await cy.button("crab").tap()
        await cy.hears("You lay down a pair of crabs.")
        assert not await cy.page.evaluate("window.said?.length")
