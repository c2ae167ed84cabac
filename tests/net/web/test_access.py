"""The web page with a keyboard, a screen reader, right-to-left names and an old browser."""

import re

import pytest
from playwright.async_api import expect

from tests.net.helpers import hosted, raw_guest, wait_for_client
from tests.net.web.phone import (
    IN_CHROMIUM,
    OFFERS,
    SIDEWAYS_TABLET,
    Phone,
    seated_phone,
    started_game,
)

pytestmark = IN_CHROMIUM

# JavaScript that counts, in `focusLosses`, the changes to the page after which no visible element
# has the keyboard focus.
WATCH_FOCUS = """() => {
    window.focusLosses = 0;
    const checkFocus = () => {
        const { activeElement } = document;
        const isHidden = activeElement.getClientRects().length === 0;
        if (activeElement === document.body || isHidden) focusLosses += 1;
    };
    new MutationObserver(() => setTimeout(checkFocus)).observe(document.body, {
        subtree: true, childList: true, attributes: true,
    });
}"""
# JavaScript that returns the pieces of an element's text, in their order on screen from the left.
TEXTS_FROM_LEFT = """(element) => {
    const leftEdge = (node) => {
        const range = document.createRange();
        range.selectNode(node);
        return range.getBoundingClientRect().left;
    };
    const nodes = [...element.childNodes].sort((a, b) => leftEdge(a) - leftEdge(b));
    return nodes.map((node) => node.textContent);
}"""


async def wait_for_choices(phone):
    """Wait until the player has something to do and return True, or False if the game is over."""
    choices = await phone.page.wait_for_function(OFFERS)
    return await choices.evaluate("choices => choices.length > 0")


@pytest.mark.parametrize(
    ("variant", "opponents", "rules"),
    [
        ("books", ["memory", "random"], {"ranks": 6, "hand_size": 3, "first": "toss"}),
        ("junior", ["gentle"], {"ranks": 5}),
        ("war", ["computer"], {"rounds": 3}),
    ],
)
async def test_a_whole_game_by_keyboard_never_drops_the_focus(browser, variant, opponents, rules):
    with hosted(variant, ("guest", *opponents), None, seed=2, **rules) as session:
        cy = await Phone.open(browser, session.link)
        keyboard = cy.page.keyboard
        await expect(cy.page.get_by_role("heading", name="Come and play")).to_be_focused()
        await cy.page.evaluate(WATCH_FOCUS)
        for key in ("Tab", "C", "Enter"):
            await keyboard.press(key)
        await cy.sees("At the table")
        wait_for_client(session)

        step = 0
        while await wait_for_choices(cy):
            await expect(cy.page.locator("button:focus:not([aria-disabled=true])")).to_be_visible()
            step += 1
            if variant != "junior":
                for _ in range(step % 3):
                    await keyboard.press("ArrowRight")
            await keyboard.press("Enter")

        await expect(cy.page.locator(".result h2")).to_be_focused()
        await expect(cy.button("Play again")).to_be_enabled()
        for key in ("Tab", "Enter"):
            await keyboard.press(key)
        await expect(cy.page.get_by_role("heading", name="At the table")).to_be_focused()
        assert await cy.page.evaluate("focusLosses") == 0
        assert cy.errors == []


async def test_a_new_round_does_not_take_the_focus_from_where_the_player_put_it(browser):
    async with started_game(browser, "war", ["computer"], seed=1, speed="fast") as (_, cy):
        await cy.has_task("turn")
        # The phone asks for reduced motion, so report any animation as an error.
        await cy.page.evaluate("() => { Element.prototype.animate = () => console.error('moved') }")
        await cy.button("Turn a card").press("Enter")
        await cy.page.keyboard.press("Shift+Tab")
        await cy.sees("Round 1.")
        await cy.has_task("turn")
        await expect(cy.button("Rules and settings")).to_be_focused()


async def test_keys_pick_a_card_and_take_it_back_and_work_after_a_reload(browser, write_deal):
    async with started_game(browser, "books", ["Ana", "Bob"], write_deal("7C 10D\n3D\n8C")) as (
        _,
        cy,
    ):
        await cy.has_task("choose")
        await cy.page.keyboard.press("t")
        await expect(cy.button("Ana")).to_be_focused()
        await cy.page.keyboard.press("Escape")
        await expect(cy.button("ten of diamonds")).to_be_focused()
        await cy.has_task("choose")
        await cy.page.reload()
        await cy.has_task("choose")
        await cy.page.keyboard.press("ArrowRight")
        await expect(cy.button("seven of clubs")).to_be_focused()


async def test_a_screen_reader_hears_the_hand_and_who_comes_and_goes_with_help_open(
    browser, write_deal
):
    with hosted("books", (), None, deal=write_deal("7C 7D KS\n3D 4D")) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        await cy.check_layout_and_accessibility()
        await cy.button("Rules and settings").tap()
        await expect(cy.page.get_by_role("heading", name="How to play")).to_be_in_viewport()
        await expect(cy.page.get_by_text("Collect books")).to_be_in_viewport()
        await cy.check_layout_and_accessibility()
        async with raw_guest(session.link, name="Bob") as bob:
            await cy.hears("Bob has sat down.")
            await bob.send("Bye")
        await cy.hears("Bob has left.")
        async with raw_guest(session.link, name="Ana"):
            await cy.hears("Ana has sat down.")
            session.deal_from_lobby()
            await cy.hears("You hold two sevens, one king.")
            await cy.hears("Your turn! Tap a card.")
        await cy.hears("Ana is away.")
        await cy.sees("Your turn!")


async def test_names_from_right_to_left_keep_their_own_scores(browser):
    async with started_game(browser, "war", ["שרה", "محمد", "Bob"], seed=1) as (_, cy):
        await cy.has_task("turn")
        await cy.button("Log").tap()
        score = cy.page.locator("#log-turns p", has_text="Bob 13")
        await cy.resize(SIDEWAYS_TABLET)
        texts = await score.evaluate(TEXTS_FROM_LEFT)
        assert texts == ["Cards: You 13, ", "שרה", " 13, ", "محمد", " 13, Bob 13."]


async def test_a_browser_that_is_too_old_is_told_so(browser):
    with hosted() as session:
        cy = await Phone.open(browser, "about:blank")

        async def check_message():
            await cy.sees("browser is too old")
            await cy.sees(re.compile("Safari 15.4.*Chrome 95.*Firefox 100"))
            await expect(cy.page.locator("#join-form")).to_be_hidden()

        # First, the browser cannot parse one of the page's scripts.
        await cy.page.route(
            "**/war.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript")
        )
        await cy.visit(session.link)
        await check_message()
        assert await cy.axe_violations() == []

        # Second, the browser parses every script but lacks a function that newer browsers have.
        await cy.page.unroute("**/war.js")
        await cy.page.add_init_script("delete window.reportError")
        await cy.page.reload()
        await check_message()
