"""The web page's layout: nothing is cut off, covered or too small to tap, on any screen."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardtui.tui.drawing import sprites
from tests.net.web.phone import (
    IN_CHROMIUM,
    PHONE,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    chromium,
    started_game,
)

pytestmark = IN_CHROMIUM

NAMES = ["Grandma Josephine", "Grandpa Bartholomew", "שרה", "محمد", "eBay"]
# The hands of each deal. A deal is named for its first hand, which is the phone's.
DEALS = {
    "two cards": ["7C 9D", "3D"],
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


# Every number of players is tried with the hand that needs the most room. The two smaller hands get
# larger cards, and are tried once each: two cards with two players, and fifteen cards with six.
@pytest.mark.parametrize(
    ("deal_name", "seat_count"),
    [
        *(("thirteen ranks", seat_count) for seat_count in range(2, 7)),
        ("two cards", 2),
        ("fifteen cards", 6),
    ],
)
async def test_the_hand_and_every_player_are_in_view(browser, write_deal, deal_name, seat_count):
    hands = DEALS[deal_name][:seat_count]
    deal_path = write_deal("\n".join(hands))
    opponents = NAMES[: seat_count - 1]
    async with started_game(browser, "books", opponents, deal_path) as (_, cy):
        await cy.has_task("choose")
        await cy.page.locator(".seat").last.tap()  # Selecting a player shows "Take back".
        assert await cy.texts(".seat bdi") == ["Cy", *opponents]
        assert len(await cy.texts(".stack .card")) == len(hands[0].split())
        assert await cy.layout_problems() == {}


async def test_the_layout_check_finds_what_is_cut_off_covered_or_small(browser):
    async with started_game(browser, "books", ["random"], bypass_csp=True, seed=1) as (_, cy):
        await cy.has_task("choose")
        bad_css = ".hand { margin-top: 99vh } .status { margin-top: -50vh } #open-log { zoom: 0.5 }"
        await cy.page.add_style_tag(content=bad_css)
        problems = await cy.layout_problems([SMALL_PHONE])
        report = " ".join(problems[SMALL_PHONE])
        for expected in ("scrolls", "off the screen", "is under", "too small"):
            assert expected in report


async def test_war_for_four_with_long_names_fits_through_a_war_and_at_its_end(browser):
    opponents = [*NAMES[:2], "computer"]
    async with started_game(browser, "war", opponents, rules={"rounds": 2}, seed=2) as (_, cy):
        await cy.tap()
        await cy.sees("take all 13")
        await cy.check_layout_and_accessibility()
        await cy.play()
        assert await cy.layout_problems() == {}


@pytest.mark.usefixtures("shared_browser")
@pytest.mark.parametrize("font_size", [16, 24])
async def test_wars_tiles_never_cover_the_verdict_whatever_the_names_and_text_size(font_size):
    names = ["Wwwwwwwwwww Wwwwwwww", "Grandpa Bartholomew", "Great-aunt Wilhelmin"]
    async with (
        chromium(f"--blink-settings=defaultFontSize={font_size}") as browser,
        started_game(browser, "war", names, rules={"rounds": 2}, seed=1, size=SMALL_PHONE) as (
            _,
            cy,
        ),
    ):
        await cy.tap()
        await cy.sees("Round 1.")
        assert await cy.layout_problems([SIDEWAYS_PHONE, SMALL_PHONE], may_scroll=True) == {}
        await cy.play()
        await expect(cy.page.locator(".result h2")).to_be_in_viewport(ratio=1)
        assert await cy.layout_problems([SMALL_PHONE, SIDEWAYS_PHONE], may_scroll=True) == {}


@pytest.mark.usefixtures("shared_browser")  # This fixture skips the test if Chromium is missing.
async def test_the_browsers_text_size_is_honoured_and_nothing_is_lost_to_it(write_deal):
    deal_path = write_deal("\n".join(DEALS["thirteen ranks"]))
    async with (
        chromium("--blink-settings=defaultFontSize=32") as browser,
        started_game(browser, "books", NAMES, deal_path) as (_, cy),
    ):
        await cy.has_task("choose")
        font_size = "element => parseFloat(getComputedStyle(element).fontSize)"
        assert await cy.page.locator(".status").evaluate(font_size) == 32
        assert await cy.page.locator(".name").first.evaluate(font_size) > 24
        await expect(cy.page.locator(".stack").last).to_be_in_viewport()
        assert await cy.layout_problems(may_scroll=True) == {}
        await cy.resize(PHONE)
        await cy.press("Log")
        header = await cy.page.locator("#log .dialog-header").bounding_box()
        assert header["height"] < PHONE[1] / 4


async def test_a_card_on_top_has_as_many_pips_as_its_number(browser, write_deal):
    hand = " ".join(f"{rank}C" for rank in range(2, 11))
    async with started_game(browser, "books", ["random"], write_deal(f"{hand}\nKS")) as (_, cy):
        await cy.has_task("choose")
        count_pips = "stacks => stacks.map((stack) => stack.querySelectorAll('path').length)"
        assert await cy.page.locator(".stack").evaluate_all(count_pips) == [*range(2, 11)]


async def test_the_page_has_the_terminals_court_figures():
    script_path = Path(sprites.__file__).parents[2] / "net/web/drawing/cards.js"
    source = script_path.read_text(encoding="utf-8")
    figures = {int(rank): dots for rank, dots in re.findall(r'(1[123]): "(.*)"', source)}
    assert figures == sprites.COURT
