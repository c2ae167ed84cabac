"""Junior on the web page: its pictures, the arrow that shows what to tap, and speech."""

import pytest
from playwright.async_api import expect

from cardtui import Rank
from cardtui.core.pictures import load_pictures
from cardtui.games.gofish import Ask
from tests.net.helpers import hosted, wait_for_client, wait_for_prompt
from tests.net.web.phone import (
    IN_CHROMIUM,
    seated_phone,
    started_game,
)

pytestmark = IN_CHROMIUM

# JavaScript that replaces speech synthesis with a fake, which lists what is spoken in `spoken`. The
# fake's only voice is a remote one. As on iOS, it is silent until the page has spoken during a tap.
FAKE_SPEECH = """window.spoken = [];
window.voices = [{ name: "remote", lang: "en-US", localService: false, default: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
let isAllowed = false;
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => voices,
    cancel() {},
    speak({ text, voice }) {
        isAllowed ||= window.event?.type === "click";
        if (isAllowed && text) spoken.push(voice.localService ? text : "sent to a server");
    },
}});"""
# JavaScript that gives the fake speech synthesis a voice that runs on the device.
ADD_LOCAL_VOICE = "voices.push({ name: 'local', lang: 'en-GB', localService: true });"
SMALL_GAME = "2C 5C\n2H 7H\npond: 3C 4C 6C"
NO_TASK = ""  # The page gives the player no task once the result is shown.
# JavaScript that returns the player's task. Choosing a card beside the recap counts separately.
CURRENT_TASK = """() => {
    const { task } = document.getElementById("table").dataset;
    if (task === "choose" && document.querySelector(".has-recap")) {
        return "choose, after others' asks";
    }
    return task;
}"""
CLICK_ARROW = "document.querySelector('.arrow').click()"


# Six players meet every kind of screen that two players do, so axe-core checks only that game.
@pytest.mark.parametrize(
    ("opponents", "runs_axe"), [(["gentle"], False), (["gentle"] * 5, True)], ids=["two", "six"]
)
async def test_a_child_who_taps_only_the_arrow_finishes_and_every_step_fits(
    browser, opponents, runs_axe
):
    async with started_game(browser, "junior", opponents, seed=4) as (session, cy):
        arrow = cy.page.locator(".arrow")
        checked_tasks = set()
        while NO_TASK not in checked_tasks:
            await expect(arrow).to_have_count(1)
            task = await cy.page.evaluate(CURRENT_TASK)
            if task not in checked_tasks:
                checked_tasks.add(task)
                assert await cy.layout_problems() == {}, task
                if runs_axe:
                    assert await cy.axe_violations() == [], task
            await cy.page.evaluate(CLICK_ARROW)

        assert checked_tasks >= {"choose", "draw", "fish", "give"}
        if len(opponents) > 1:
            assert checked_tasks >= {"whom", "choose, after others' asks"}
        assert session.runner.result


async def test_being_asked_looks_unlike_asking_and_a_wrong_tap_leaves_the_arrow(
    browser, write_deal
):
    with hosted("junior", deal=write_deal(SMALL_GAME)) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        usual_background = await cy.page.evaluate("getComputedStyle(document.body).backgroundColor")
        ben = wait_for_client(session)
        wait_for_prompt(ben)
        ben.play(Ask(1, Rank.TWO))
        await cy.sees("Give the crab!")
        await expect(cy.page.locator("body")).not_to_have_css("background-color", usual_background)
        red = load_pictures().paints["r"][0]
        await expect(cy.page.locator(f".bubble .card path[fill='{red}']")).to_be_visible()
        await cy.button("jellyfish").tap()
        await expect(cy.page.locator(".stack:has(.arrow)")).to_have_accessible_name("crab")
        await cy.button("crab").tap()
        await cy.hears("You give Ben the crab.")
        await expect(cy.page.locator("body")).to_have_css("background-color", usual_background)


async def test_junior_speaks_asks_and_answers_but_no_hidden_card_and_can_be_muted(
    browser, write_deal
):
    deal_path = write_deal("2C 5C\n7H 8H\npond: 3C 4C 6C")
    async with started_game(
        browser, "junior", ["Ana"], deal_path, script=FAKE_SPEECH + ADD_LOCAL_VOICE
    ) as (_, cy):
        await cy.button("crab").tap()
        await cy.button("Draw").tap()
        await cy.hears("You draw the seahorse.")
        spoken = await cy.page.evaluate("spoken")
        assert spoken == ["Your turn!", "Do you have any crabs?", "Go Fish!", "Take a card!"]
        assert await cy.layout_problems() == {}

    async with started_game(
        browser, "junior", ["Ana"], deal_path, script=FAKE_SPEECH + ADD_LOCAL_VOICE
    ) as (_, cy):
        await cy.button("Say it aloud").tap()
        await cy.page.reload()
        await cy.button("crab").tap()
        await cy.has_task("draw")
        assert await cy.page.evaluate("spoken") == []


async def test_other_games_are_silent_until_asked_and_a_late_local_voice_is_used(
    browser, write_deal
):
    deal_path = write_deal("2C 5C 9C\n2H 5H 8H")
    async with started_game(browser, "books", ["Ana"], deal_path, script=FAKE_SPEECH) as (_, cy):
        await cy.has_task("choose")
        await expect(cy.button("Say it aloud")).to_be_hidden()
        await cy.page.evaluate(f"{ADD_LOCAL_VOICE} speechSynthesis.onvoiceschanged()")
        await cy.button("two of clubs").tap()
        await cy.sees("Go again!")
        await cy.button("Say it aloud").tap()
        await cy.button("five of clubs").tap()
        await cy.hears("five of hearts")
        spoken = await cy.page.evaluate("spoken")
        assert spoken[:3] == ["Sound on.", "Do you have any fives?", "Yes, here's one."]


@pytest.mark.parametrize(
    "script", [FAKE_SPEECH, "delete window.speechSynthesis"], ids=["remote", "none"]
)
async def test_with_no_local_voice_the_game_is_the_same_but_silent(browser, write_deal, script):
    async with started_game(browser, "junior", ["Ana"], write_deal(SMALL_GAME), script=script) as (
        _,
        cy,
    ):
        await cy.button("crab").tap()
        await cy.hears("You lay down a pair of crabs.")
        assert not await cy.page.evaluate("window.spoken?.length")
