"""The page by keyboard, by ear, in any script, and in an old browser."""

import re

import pytest
from playwright.async_api import expect

from tests.net.helpers import hosted, raw_guest, wait_for_client
from tests.net.web.phone import IN_CHROMIUM, OFFERS, Phone, dealt, seated

pytestmark = IN_CHROMIUM
# Counts the moments, between any two tasks, at which the focus has been dropped.
WATCH_FOCUS = """() => {
    window.drops = 0;
    const look = () => {
        const { activeElement } = document;
        drops += activeElement === document.body || !activeElement.getClientRects().length;
    };
    new MutationObserver(() => setTimeout(look)).observe(document.body, {
        subtree: true, childList: true, attributes: true,
    });
}"""


@pytest.mark.parametrize(
    ("game", "others", "rules"),
    [
        ("books", ["memory", "random"], {"ranks": 7, "hand_size": 3}),
        ("pairs", ["random"], {"ranks": 5, "hand_size": 2}),
        ("junior", ["gentle"], {"ranks": 5}),
        ("war", ["computer"], {"rounds": 5}),
    ],
)
async def test_a_whole_game_by_keyboard_never_drops_the_focus(browser, game, others, rules):
    with hosted(game, ("guest", *others), None, seed=2, **rules) as table:
        cy = await Phone.open(browser, table.link)
        keyboard = cy.page.keyboard
        await expect(cy.page.get_by_role("heading", name="Come and play")).to_be_focused()
        await cy.page.evaluate(WATCH_FOCUS)
        for key in ("Tab", "C", "Enter"):
            await keyboard.press(key)
        await cy.sees("At the table")
        wait_for_client(table)
        while await (await cy.page.wait_for_function(OFFERS)).evaluate("it => it.length"):
            await expect(cy.page.locator("button:focus:not([aria-disabled=true])")).to_be_visible()
            cy.taps += 1
            for key in ["ArrowRight"] * (game != "junior") * (cy.taps % 3) + ["Enter"]:
                await keyboard.press(key)
        await expect(cy.page.locator(".result h2")).to_be_focused()
        await expect(cy.button("Play again")).to_be_enabled()
        for key in ("Tab", "Enter"):
            await keyboard.press(key)
        await expect(cy.page.get_by_role("heading", name="At the table")).to_be_focused()
        assert (await cy.page.evaluate("drops"), cy.errors) == (0, [])


async def test_a_new_round_does_not_take_the_focus_from_where_the_player_put_it(browser):
    async with dealt(browser, "war", ["computer"], seed=1, speed="fast") as (_, cy):
        await cy.has_task("turn")
        await cy.page.evaluate("() => { Element.prototype.animate = () => console.error('moved') }")
        await cy.button("Turn a card").press("Enter")
        await cy.page.keyboard.press("Shift+Tab")
        await cy.sees("Round 1.")
        await cy.has_task("turn")
        await expect(cy.button("Rules and settings")).to_be_focused()


async def test_keys_pick_a_card_and_take_it_back_and_work_after_a_reload(browser, deal):
    async with dealt(browser, "books", ["Ana", "Bob"], deal("7C 10D\n3D\n8C")) as (_, cy):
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


async def test_a_screen_reader_hears_the_hand_and_who_comes_and_goes_with_help_open(browser, deal):
    with hosted("books", (), None, deal=deal("7C 7D KS\n3D 4D")) as table:
        cy = await seated(browser, table.link, "Cy")
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        await cy.button("Rules and settings").tap()
        await expect(cy.page.get_by_role("heading", name="How to play")).to_be_in_viewport()
        await expect(cy.page.get_by_text("Collect books")).to_be_in_viewport()
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        async with raw_guest(table.link, name="Bob") as bob:
            await cy.hears("Bob has sat down.")
            await bob.send("Bye")
        await cy.hears("Bob has left.")
        async with raw_guest(table.link, name="Ana"):
            await cy.hears("Ana has sat down.")
            table.deal_from_lobby()
            await cy.hears("You hold two sevens, one king.")
            await cy.hears("Your turn! Tap a card.")
        await cy.hears("Ana is away.")
        await cy.sees("Your turn!")


async def test_names_from_right_to_left_keep_their_own_scores(browser):
    async with dealt(browser, "war", ["שרה", "محمد", "Bob"], seed=1) as (_, cy):
        await cy.has_task("turn")
        await cy.button("Log").tap()
        score = cy.page.locator("#log-turns p", has_text="Bob 13")
        await cy.resize((1180, 820))
        lefts = await score.evaluate(
            """(line) => [...line.childNodes].map((node) => {
                const range = document.createRange();
                range.selectNode(node);
                return [node.textContent, range.getBoundingClientRect().left];
            })"""
        )
        assert [text for text, _ in sorted(lefts, key=lambda it: it[1])] == [
            *("You 13, ", "שרה", " 13, ", "محمد", " 13, Bob 13.")
        ]


async def test_a_browser_that_is_too_old_is_told_so(browser):
    with hosted() as table:
        lacking = await Phone.open(browser, table.link, script="delete window.reportError")
        illiterate = await Phone.open(browser, table.link)
        await illiterate.page.route(
            "**/war.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript")
        )
        await illiterate.page.reload()
        for phone in (lacking, illiterate):
            await phone.sees("browser is too old")
            await phone.sees(re.compile("Safari 15.4.*Chrome 95.*Firefox 100"))
            await expect(phone.page.locator("#join-form")).to_be_hidden()
        assert await illiterate.violations() == []
