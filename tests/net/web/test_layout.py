"""Nothing is clipped, covered or too small for a thumb, on any screen and with any hand."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardtui.tui.drawing import sprites
from tests.net.web.phone import IN_CHROMIUM, PHONE, SIZES, chromium, dealt

pytestmark = IN_CHROMIUM
NAMES = ["Grandma Josephine", "Grandpa Bartholomew", "שרה", "محمد", "eBay"]
HANDS = {
    "two cards": ["7C 9D", "3D", "8C", "KD", "8H", "2S"],
    "fifteen cards": [
        "2C 2D 2H 4C 4D 6C 7C 7D 9C 9D 9H JC QC QD AC",
        *("3D 3H 4H 5D 6D", "8C 8D 10D JD KC", "KD 3C 5H 6H 7H", "8H 10H JH QH KH"),
        "2S 3S 4S 5S 6S",
    ],
    "thirteen ranks": [
        "2C 2D 2H 3C 4C 5C 6C 7C 8C 9C 9D 9H 10C JC QC KC AC AD AH",
        *("3D 3H 4D 5D 6D", "7D 8D 10D JD QD", "KD 4H 5H 6H 7H", "8H 10H JH QH KH"),
        "2S 3S 4S 5S 6S",
    ],
}


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("hands", HANDS)
async def test_the_hand_and_every_player_are_in_view(browser, deal, hands, seats):
    file, others = deal("\n".join(HANDS[hands][:seats])), NAMES[: seats - 1]
    async with dealt(browser, "books", others, file) as (_, cy):
        await cy.has_task("choose")
        await cy.page.locator(".seat").last.tap()  # which brings up "Take back"
        assert await cy.texts(".seat bdi") == ["Cy", *others]
        assert len(await cy.texts(".stack .card")) == len(HANDS[hands][0].split())
        assert await cy.faults() == {}


async def test_the_check_finds_what_is_cut_off_covered_or_small(browser):
    async with dealt(browser, "books", ["random"], bypass_csp=True, seed=1) as (_, cy):
        await cy.has_task("choose")
        breaks = ".hand { margin-top: 99vh } .status { margin-top: -50vh } #open-log { zoom: 0.5 }"
        await cy.page.add_style_tag(content=breaks)
        found = " ".join((await cy.faults(SIZES[:1]))[SIZES[0]])
        assert all(it in found for it in ("scrolls", "off the screen", "is under", "too small"))


async def test_war_for_four_with_long_names_fits_through_a_war_and_at_its_end(browser):
    others = [*NAMES[:2], "computer"]
    async with dealt(browser, "war", others, rules={"rounds": 2}, seed=2) as (_, cy):
        await cy.tap()
        await cy.sees("take all 13")
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        await cy.play()
        assert await cy.faults() == {}


@pytest.mark.usefixtures("shared_browser")  # which skips it where there is none
async def test_the_browsers_text_size_is_honoured_and_nothing_is_lost_to_it(deal):
    async with (
        chromium("--blink-settings=defaultFontSize=32") as browser,
        dealt(browser, "books", NAMES, deal("\n".join(HANDS["thirteen ranks"]))) as (_, cy),
    ):
        await cy.has_task("choose")
        size = "it => parseFloat(getComputedStyle(it).fontSize)"
        assert await cy.page.locator(".status").evaluate(size) == 32
        assert await cy.page.locator(".name").first.evaluate(size) > 24
        await expect(cy.page.locator(".stack").last).to_be_in_viewport()
        assert await cy.faults(may_scroll=True) == {}
        await cy.resize(PHONE)
        await cy.press("Log")
        header = await cy.page.locator("#log .dialog-header").bounding_box()
        assert header["height"] < PHONE[1] / 4


async def test_a_card_on_top_has_as_many_pips_as_its_number(browser, deal):
    hand = " ".join(f"{rank}C" for rank in range(2, 11))
    async with dealt(browser, "books", ["random"], deal(f"{hand}\nKS")) as (_, cy):
        await cy.has_task("choose")
        pips = "all => all.map((it) => it.querySelectorAll('path').length)"
        assert await cy.page.locator(".stack").evaluate_all(pips) == [*range(2, 11)]


async def test_the_page_has_the_terminals_court_figures():
    source = (Path(sprites.__file__).parents[2] / "net/web/drawing/cards.js").read_text(
        encoding="utf-8"
    )
    figures = {int(rank): dots for rank, dots in re.findall(r'(1[123]): "(.*)"', source)}
    assert figures == sprites.COURT
