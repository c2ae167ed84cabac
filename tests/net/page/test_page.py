"""Whole games on the guests' page."""

import asyncio
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardtui import Rank
from cardtui.club.club import Club
from cardtui.games.catalog import Gesture
from cardtui.games.gofish import Ask
from cardtui.games.war.model import TurnCards
from cardtui.pictures import picture, pictures
from cardtui.table.steps import Decide, Over, Wait
from cardtui.ui.art import sprites
from tests.net.helpers import (
    asked,
    chair_at,
    cut_lines,
    hosted,
    open_table,
    prompt_of,
)
from tests.net.page.phone import PHONE, TABLET, Phone, seated
from tests.net.programs import guest, host

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("chromium")]
MARKUP = "<img src=x><b>Di"
DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D 2C 3D\nJD 9H 6C 10S QH 3C KC 4S 7H"


def hand_of(phone):
    return phone.page.locator(".stack").evaluate_all("all => all.map(it => it.ariaLabel)")


async def test_go_fish_with_a_host_a_terminal_and_two_pages_through_a_reload_and_a_rematch(browser):
    rules = ("--rule", "ranks=5", "--rule", "hand-size=3", "--seed", "1")
    ben = host("pairs", "--vs", "guest,guest,guest", *rules, again=["yes"])
    with ben, guest(ben.link, "Ana", again=["yes"]) as ana:
        ana.says("At the table")
        pages = [await seated(browser, ben.link, "Cy", PHONE)]
        cy, di = pages = [*pages, await seated(browser, ben.link, MARKUP, TABLET)]
        assert not await cy.page.evaluate("isSecureContext")

        async def play_with_a_reload():
            await cy.play(taps=1)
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
        for word, count in (("win", 2 - draws), ("shared", draws)):
            assert sum(int(it.split()[0]) for it in tally if re.match(rf"\d+ {word}", it)) == count
        assert [(phone.errors, await phone.overflow()) for phone in pages] == [([], 0)] * 2


async def test_in_war_each_page_turns_its_own_card_and_both_show_every_round(browser, tmp_path):
    (tmp_path / "deal.txt").write_text(DOUBLE_WAR)
    with hosted("war", ("guest", "guest"), None, deal=tmp_path / "deal.txt") as table:
        cy = await seated(browser, table.link, "Cy", speed="fast", reduced_motion="no-preference")
        di = await seated(browser, table.link, "Di", TABLET)
        chair_at(table)
        await cy.sees("The deal is set")
        await di.tap()
        for _ in range(3):
            await di.press("Turn a card")
        await di.sees("Waiting for Cy")
        await expect(cy.page.locator(".player.seat-1")).to_contain_text("9 cardsready")
        await expect(di.page.locator(".row .card.back")).to_have_count(1)
        assert not table.dealer.record.moves
        await cy.tap()
        await expect(cy.page.locator(".shout")).to_have_text("WAR!")
        await di.sees("You take all 14.")
        await expect(di.page.locator(".row .card:not(.back)")).to_have_count(14)
        await di.press("Auto")
        await cy.play()
        rounds = [f"Round {n + 1}." for n in range(table.dealer.result.length)]
        for phone, verdict in ((di, "You win!"), (cy, "Di wins.")):
            await expect(phone.page.get_by_role("heading", name=verdict)).to_be_visible()
            assert (
                re.findall(r"Round \d+\.", await phone.page.locator("#spoken").text_content())
                == rounds
            )
        assert cy.errors + di.errors == []


def turn_each_round(chair):
    while isinstance(prompt := asked(chair, Decide | Over), Decide):
        chair.play(TurnCards())
    return prompt


async def test_two_phones_and_the_host_play_a_war_for_four_to_its_end(browser, tmp_path):
    """Cy watches a war and is soon out, and from then on is not waited for."""
    hands = ["9C 2C 3C AC KC", "8D", "9H 2H 6H 7H QH JH", "5S 2S 4S"]
    (tmp_path / "deal.txt").write_text("\n".join(hands))
    vs, rules = ("guest", "guest", "computer"), {"until": "last-one", "rounds": 6}
    with hosted("war", vs, deal=tmp_path / "deal.txt", **rules) as table:
        cy = await seated(browser, table.link, "Cy", (320, 568))
        di = await seated(browser, table.link, "Di", (640, 280))
        ben = asyncio.create_task(asyncio.to_thread(turn_each_round, chair_at(table)))
        await asyncio.gather(cy.tap(), di.tap())
        await expect(di.page.locator(".watching .name")).to_have_text(["Computer", "Cy"])
        await expect(cy.page.locator(".taker .name")).to_have_text("Ben")
        await di.sees("watched")
        await cy.sees("You are out")
        await asyncio.gather(cy.play(), di.play())
        over = await ben
        assert (cy.taps, over.result.length) == (1, di.taps)
        for phone in (cy, di):
            await expect(phone.page.get_by_role("heading", name="Ben wins.")).to_be_visible()
            await expect(phone.page.locator(".ranking .name")).to_have_count(4)
            assert (phone.errors, await phone.overflow()) == ([], 0)


async def test_thirteen_ranks_fit_a_small_phone_either_way_up_and_work_by_keyboard(
    browser, tmp_path
):
    hand = " ".join(f"{rank}C {rank}H" for rank in [*range(2, 11), *"JQKA"])
    (tmp_path / "deal.txt").write_text(f"{hand}\n2S 3S 7S")
    with hosted("books", ("guest", "random"), None, deal=tmp_path / "deal.txt") as table:
        cy = await seated(browser, table.link, "Cy", speed="fast")
        chair_at(table)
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
    with hosted("books", ("guest", "random"), None, deal=tmp_path / "deal.txt") as table:
        cy = await seated(browser, table.link, "Cy")
        chair_at(table)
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

        asked(ben)
        ben.play(Ask(1, Rank.TWO))
        await cy.sees("Any twos?")
        crab = f".card.creature rect[fill='{pictures().paints['r'][0]}']"
        assert await cy.page.locator(crab).count() == 2 * picture("crab").large.count("r")
        await tap("Go Fish!", "Look again: you do have a two!")
        await tap("Hand over sevens", "Not that one.")
        assert (prompt_of(ben), ben.awaited) == (Wait(1), ["Cy"])
        await tap("Hand over twos", "You give Ben")
        asked(ben)
        ben.play(Ask(1, Rank.FIVE))
        await cy.sees("Any fives?")
        await tap("Hand over sevens", "You have no fives")
        await tap("Go Fish!", "Waiting for Ben")
        prompt_of(ben)
        await cy.sees("Your turn!")
        await tap("Ask for sevens", "Waiting for Ben")
        asked(ben, Gesture)
        ben.confirm()
        await cy.sees("Tap the pond to draw.")
        assert len(await hand_of(cy)) == 1
        await expect(cy.page.get_by_role("button", name="Draw a card")).to_be_focused()
        await cy.page.locator(".pond .fish").tap(force=True)
        await cy.sees("You draw the")
        assert (cy.errors, await cy.overflow()) == ([], 0)


async def test_a_page_comes_back_from_a_cut_a_dead_socket_and_a_stopped_host(browser, leaving):
    club = Club()
    leaving.callback(club.leave_table)
    club.is_scripted = True  # so that the page turns for both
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
    table.server.stop()
    await cy.sees("Reconnecting")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("The host has gone, or the Wi-Fi has. Your seat is kept.")
    club.leave_table()
    club.resume(dealer.record.id)
    await plays_round(3)
    await expect(cy.page.locator("#trouble")).to_be_hidden()
    assert club.history.load(dealer.record.id).moves[0][1].count == 3
    club.leave_table()
    await cy.sees("put the game away")
    await cy.page.clock.fast_forward(6_000)
    await cy.sees("put the game away")
    club.resume(dealer.record.id)
    await expect(cy.page.locator("#trouble")).to_be_hidden()
    twin = await cy.context.new_page()
    await twin.goto(cy.page.url)
    await cy.sees("opened somewhere else")


async def test_the_page_has_the_terminals_court_figures():
    source = (Path(sprites.__file__).parents[2] / "net/page/cards.js").read_text(encoding="utf-8")
    figures = {int(rank): dots for rank, dots in re.findall(r'(1[123]): "(.*)"', source)}
    assert figures == sprites.COURT
