"""Whole games on the guests' page."""

import asyncio
import os
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardtui import Rank
from cardtui.club.club import Club
from cardtui.games.gofish import Ask
from cardtui.ui.art import sprites
from tests.net.helpers import chair_at, cut_lines, hosted, open_table, prompt_of
from tests.net.page.phone import CHROMIUM, PHONE, TABLET, Phone, chromium
from tests.net.programs import guest, host

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CARDTUI_TEST_ALL"),
    reason="the guests' page is not tested: that needs Chromium",
)
MARKUP = "<img src=x><b>Di"
DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"


@pytest.fixture
async def browser():
    assert CHROMIUM
    async with chromium() as opened:
        yield opened


async def seated(browser, link, name, *size, **options):
    return await (await Phone.open(browser, str(link), *size, **options)).sit_down(name)


def hand_of(phone):
    return phone.page.locator(".stack").evaluate_all("all => all.map(it => it.ariaLabel)")


async def test_go_fish_with_a_host_a_terminal_and_two_pages_through_a_reload_and_a_rematch(browser):
    ben = host("pairs", "--vs", "guest,guest,guest", "--rule", "ranks=7", again=["yes"])
    with ben, guest(ben.link, "Ana", again=["yes"]):
        pages = [await seated(browser, ben.link, "Cy", PHONE)]
        cy, di = pages = [*pages, await seated(browser, ben.link, MARKUP, TABLET)]
        assert not await cy.page.evaluate("isSecureContext")

        async def play_with_a_reload():
            await cy.play(taps=2)
            await cy.page.wait_for_selector(".your-turn, .ranking")
            hand = await hand_of(cy)
            await cy.page.reload()
            await cy.page.wait_for_selector(".your-turn, .ranking")
            assert await hand_of(cy) == hand
            await cy.play()

        await asyncio.gather(play_with_a_reload(), di.play())
        (first,) = [e.heading for e in Club().history.listing().entries if e.heading.result]
        await expect(cy.page.locator(".ranking .winner")).to_have_count(len(first.result.winners))
        await cy.sees(MARKUP)
        for phone in pages:
            await phone.page.get_by_role("button", name="Play again").tap()
            await expect(phone.page.locator(".ranking")).to_have_count(0)
        await asyncio.gather(*(phone.play() for phone in pages))
        results = [entry.heading.result for entry in Club().history.listing().entries]
        tally = await di.page.locator(".ranking small").all_inner_texts()
        assert len(results) == 2
        draws = sum(len(result.winners) > 1 for result in results)
        for word, count in (("win", 2 - draws), ("draw", draws)):
            assert sum(int(it.split()[0]) for it in tally if word in it) == count
        assert [(phone.errors, await phone.overflow()) for phone in pages] == [([], 0)] * 2


async def test_war_is_played_with_its_battles_to_the_end_on_two_pages(browser, tmp_path):
    (tmp_path / "deal.txt").write_text(DOUBLE_WAR)
    with host(
        "war", "--watch", "--vs", "guest,guest", "--deal", str(tmp_path / "deal.txt")
    ) as table:
        cy = await seated(browser, table.link, "Cy", PHONE, speed="fast")
        di = await seated(browser, table.link, "Di", TABLET)
        await cy.sees("The deal is set")
        await di.tap()
        await expect(cy.page.locator(".shout")).to_have_text("WAR!")
        await di.sees("You take all 14.")
        await expect(di.page.locator(".row .card:not(.back)")).to_have_count(14)
        await di.page.get_by_role("button", name="Auto").tap()
        for phone, verdict in ((di, "You win!"), (cy, "Di wins.")):
            await expect(phone.page.get_by_role("heading", name=verdict)).to_be_visible()
        assert cy.errors + di.errors == []


async def test_thirteen_ranks_fit_a_small_phone_either_way_up_and_work_by_keyboard(
    browser, tmp_path
):
    hand = " ".join(f"{rank}C {rank}H" for rank in [*range(2, 11), *"JQKA"])
    (tmp_path / "deal.txt").write_text(f"{hand}\n2S 3S 7S")
    with host(
        "books", "--watch", "--vs", "guest,random", "--deal", str(tmp_path / "deal.txt")
    ) as table:
        cy = await seated(browser, table.link, "Cy", speed="fast", reduced_motion="reduce")
        await cy.sees("Your turn!")
        for width, height in ((360, 640), (640, 360)):
            await cy.page.set_viewport_size({"width": width, "height": height})
            await cy.page.wait_for_function(
                """() => [...document.querySelectorAll(".stack")].filter((it) => {
                    const box = it.getBoundingClientRect();
                    return box.width >= 44 && box.right <= innerWidth && box.bottom <= innerHeight;
                }).length === 13"""
            )
            assert await cy.overflow() == 0
        await expect(cy.page.get_by_role("button", name="Ask for twos")).to_be_focused()
        await cy.page.evaluate("() => { Element.prototype.animate = () => console.error('moved') }")
        for key in ("Tab", "Enter"):
            await cy.page.keyboard.press(key)
        await expect(cy.page.locator(".bubble.asked .card .large")).to_have_text("3")
        await expect(cy.page.get_by_role("log")).to_contain_text("gives you the three of spades.")
        await cy.page.wait_for_selector(".your-turn")
        await cy.page.keyboard.press("7")
        await cy.sees("You ask for sevens.")
        assert (cy.errors, await cy.page.evaluate("document.getAnimations().length")) == ([], 0)


async def test_what_is_said_hides_neither_the_ponds_cards_nor_its_count(browser, tmp_path):
    (tmp_path / "deal.txt").write_text("7C 7D 2C\n7H 3S")
    with host(
        "books", "--watch", "--vs", "guest,random", "--deal", str(tmp_path / "deal.txt")
    ) as table:
        cy = await seated(browser, table.link, "Cy", reduced_motion="reduce")
        await cy.page.get_by_role("button", name="Ask for sevens").tap()
        await cy.sees("Yes, here's one.")
        for width, height in (PHONE, (390, 660), (360, 640), (640, 360), TABLET, TABLET[::-1]):
            await cy.page.set_viewport_size({"width": width, "height": height})
            assert await cy.overlaps(".bubble", ".deck") == 0, (width, height)


async def test_in_junior_a_guest_answers_and_draws_by_hand_and_is_nudged_kindly(browser, tmp_path):
    (tmp_path / "deal.txt").write_text("2C 5C\n2H 7H\npond: 3C 4C 6C")
    with hosted("junior", deal=tmp_path / "deal.txt") as table:
        cy = await seated(browser, table.link, "Cy")
        ben = chair_at(table)

        async def tap(name, reply):
            await cy.page.get_by_role("button", name=name).tap()
            await cy.sees(reply)

        for rank in (Rank.TWO, Rank.FIVE):
            prompt_of(ben)
            ben.play(Ask(1, rank))
        await cy.sees("Any twos?")
        await tap("Go Fish!", "Look again: you have a two!")
        await tap("Hand over sevens", "Not that one.")
        await tap("Hand over twos", "Any fives?")
        await tap("Hand over sevens", "No fives, so say Go Fish!")
        await tap("Go Fish!", "Your turn!")
        await tap("Ask for sevens", "Tap the pond to draw.")
        assert len(await hand_of(cy)) == 1
        await expect(cy.page.get_by_role("button", name="Draw a card")).to_be_focused()
        await cy.page.locator(".pond .fish").tap(force=True)
        await cy.sees("You draw the")
        assert (cy.errors, await cy.overflow()) == ([], 0)


async def test_a_page_comes_back_from_a_cut_a_dead_socket_and_a_stopped_host(browser, leaving):
    club = Club()
    leaving.callback(club.leave_table)
    table = open_table(club, "war", seed=1)
    cy = await Phone.open(browser, str(table.link))
    await cy.page.clock.install()
    await cy.sit_down("Cy")
    chair_at(table)
    dealer = table.dealer

    async def plays_round(number):
        await cy.tap()
        await expect(cy.page.get_by_role("log")).to_contain_text(f"Round {number}.")

    cut_lines(table)
    await plays_round(1)
    await cy.page.evaluate(  # After a sleep, what a socket sends may go nowhere.
        """() => {
            const send = WebSocket.prototype.send;
            let dead;
            WebSocket.prototype.send = function (text) {
                dead ??= this;
                if (this !== dead) send.call(this, text);
            };
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    await cy.tap()
    await cy.page.clock.fast_forward(4_000)
    await expect(cy.page.get_by_role("log")).to_contain_text("Round 2.")
    club.leave_table()
    await cy.sees("Reconnecting")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("The host has gone")
    club.resume(dealer.record.id)
    await plays_round(3)
    await expect(cy.page.locator("#trouble")).to_be_hidden()
    assert club.history.load(dealer.record.id).moves[0][1].count == 3
    twin = await cy.context.new_page()
    await twin.goto(cy.page.url)
    await cy.sees("opened somewhere else")


async def test_a_page_with_no_code_asks_for_it_and_says_if_it_is_wrong(browser, monkeypatch):
    monkeypatch.setattr("cardtui.net.connection.WRONG_CODE_WAIT", 0)
    with hosted(vs=()) as table:
        cy = await Phone.open(browser, table.link.site)
        await cy.page.get_by_label("Your name").fill("Cy")
        await cy.page.get_by_label("code").fill("wrong1")
        await cy.page.keyboard.press("Enter")
        await cy.sees("not this table's code")
        await cy.page.get_by_label("code").fill(table.link.code.lower())
        await cy.sit_down("Cy")
        await cy.sees("Cy (you)")
        await cy.page.get_by_role("button", name="Leave").tap()
        await cy.sees("Come and play")


def test_the_page_has_the_terminals_court_figures():
    source = (Path(sprites.__file__).parents[2] / "net/page/cards.js").read_text(encoding="utf-8")
    figures = {int(rank): dots for rank, dots in re.findall(r'(1[123]): "(.*)"', source)}
    assert figures == sprites.COURT
