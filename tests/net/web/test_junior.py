"""Junior on the web page: its pictures, the arrow that shows what to tap, and speech."""

import json
import re

import pytest
from playwright.async_api import expect

from cardtui import Rank
from cardtui.core.pictures import load_pictures
from cardtui.games.gofish import Ask
from tests.net.helpers import hosted, wait_for_client, wait_for_prompt
from tests.net.programs import wait_until
from tests.net.web.phone import (
    IN_CHROMIUM,
    SMALL_PHONE,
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
        window.lastVoice = voice;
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


async def test_a_child_who_goes_on_tapping_after_play_again_waits_at_a_picture(browser, write_deal):
    deal_path = write_deal("2C 2D\n3C 3D")
    async with started_game(browser, "junior", ["gentle"], deal_path, {"refill": "none"}) as (
        session,
        cy,
    ):
        await cy.button("Play again").tap()
        await expect(cy.page.get_by_role("img", name="Waiting for the game")).to_be_visible()
        await expect(cy.page.locator("main").get_by_role("button")).to_have_count(0)
        await cy.check_layout_and_accessibility()

        await cy.button("Rules and settings").tap()
        await cy.button("Leave the table").tap()
        wait_until(lambda: session.roster.next_game_summary == "Cy has left.")


async def test_a_child_who_never_stops_tapping_gets_past_the_result(browser, write_deal):
    deal_path = write_deal("2C\n2D 4D")
    async with started_game(browser, "junior", ["Ana"], deal_path, {"refill": "none"}) as (_, cy):
        await cy.has_task("choose")
        await cy.stop_the_clock()
        await cy.press("crab")
        await expect(cy.page.locator(".result")).to_be_visible()
        taps = 0
        while await cy.page.locator(".result").is_visible():
            await cy.press("Play again")
            await cy.page.clock.run_for(250)
            taps += 1
            assert taps < 20
        assert taps > 10


async def test_junior_for_four_shows_pairs_asks_and_take_back_as_pictures(browser, write_deal):
    deal_path = write_deal("2C 5C 6C 6D\n3C 7C\n4C 8C\n7H 8H\npond: 3D 4D 5D 2D 4H 3H")
    async with started_game(browser, "junior", ["gentle"] * 3, deal_path, size=SMALL_PHONE) as (
        _,
        cy,
    ):
        await expect(cy.page.locator(".seat-0").get_by_role("img", name="whales")).to_be_visible()
        await cy.button("crab").tap()
        await expect(cy.button("Take back").locator("svg")).to_be_visible()

        while await cy.page.evaluate(CURRENT_TASK) != "choose, after others' asks":
            await expect(cy.page.locator(".arrow")).to_have_count(1)
            await cy.page.evaluate(CLICK_ARROW)
            await expect(cy.page.locator(".arrow")).to_have_count(1)
        rows = cy.page.locator(".recap p")
        assert await cy.texts(".recap") == [""]
        await expect(rows.first.locator("svg")).to_have_count(4)
        await expect(rows.first).to_have_accessible_name(re.compile("asked|took"))
        await cy.check_layout_and_accessibility()


def apple_voice(uri, lang):
    """Return a voice as Safari describes it, marked as the default like every other."""
    return {"voiceURI": f"com.apple.{uri}", "lang": lang, "localService": True, "default": True}


SAFARI_VOICES = [
    apple_voice("speech.synthesis.voice.Albert", "en-US"),
    apple_voice("eloquence.en-GB.Grandma", "en-GB"),
    apple_voice("voice.compact.en-AU.Karen", "en-AU"),
    apple_voice("voice.compact.en-GB.Daniel", "en-GB"),
    apple_voice("voice.compact.en-US.Samantha", "en-US"),
]
# The same voices, in a browser that marks only the voice that the user has chosen.
KAREN_IS_CHOSEN = [voice | {"default": voice["lang"] == "en-AU"} for voice in SAFARI_VOICES]


@pytest.mark.parametrize(
    ("voices", "locale", "name"),
    [
        (SAFARI_VOICES, "en-US", "Samantha"),
        (SAFARI_VOICES, "en-GB", "Daniel"),
        (SAFARI_VOICES, "de-DE", "Karen"),
        (KAREN_IS_CHOSEN, "en-US", "Karen"),
    ],
)
async def test_the_voice_is_the_users_choice_or_an_ordinary_one_in_their_language(
    browser, write_deal, voices, locale, name
):
    script = f"{FAKE_SPEECH} voices = {json.dumps(voices)};"
    deal_path = write_deal(SMALL_GAME)
    async with started_game(
        browser, "junior", ["Ana"], deal_path, script=script, locale=locale
    ) as (_, cy):
        await cy.has_task("choose")
        assert (await cy.page.evaluate("lastVoice.voiceURI")).endswith(name)
