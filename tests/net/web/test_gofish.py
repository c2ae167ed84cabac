"""Go Fish on the guests' page: asking, catching up, and the result."""

import asyncio

from playwright.async_api import expect

from cardtui import Rank
from cardtui.app.state import AppState
from cardtui.core.rng import rng_for
from cardtui.games.gofish import Ask
from cardtui.games.gofish.engine import SIDES
from cardtui.session.steps import Wait
from tests.net.helpers import hosted, next_prompt, play_together, wait_for_client, wait_for_prompt
from tests.net.programs import guest, host, wait_until
from tests.net.web.phone import IN_CHROMIUM, PHONE, SIZES, TABLET, dealt, seated

pytestmark = IN_CHROMIUM
MARKUP = "<img src=x><b>Di"


async def test_a_host_a_terminal_and_two_pages_play_through_a_reload_and_a_rematch(browser):
    rules = ("--rule", "ranks=5", "--rule", "hand-size=3", "--seed", "1")
    ben = host("pairs", "--vs", "guest,guest,guest", *rules, play_again_answers=["yes"])
    with ben, guest(ben.link, "Ana", play_again_answers=["yes"]) as ana:
        ana.wait_for_output("At the table")
        pages = [await seated(browser, ben.link, "Cy", PHONE)]
        cy, di = pages = [*pages, await seated(browser, ben.link, MARKUP, TABLET)]
        assert not await cy.page.evaluate("isSecureContext")

        async def play_with_a_reload():
            await cy.page.wait_for_selector(".your-turn")
            hand = await cy.texts(".stack")
            await cy.page.reload()
            await cy.page.wait_for_selector(".your-turn")
            assert await cy.texts(".stack") == hand
            await cy.play()

        await asyncio.gather(play_with_a_reload(), di.play())
        (first,) = [e.header for e in AppState().game_store.list_games().games if e.header.result]
        await expect(cy.page.locator(".seat.winner")).to_have_count(len(first.result.winners))
        await cy.sees(MARKUP)
        for phone in pages:
            await phone.button("Next game").tap()
            await expect(phone.page.locator(".result")).to_have_count(0)
        await asyncio.gather(*(phone.play() for phone in pages))
        results = [entry.header.result for entry in AppState().game_store.list_games().games]
        draws = sum(len(result.winners) > 1 for result in results)
        assert len(results) == 2
        assert sum(int(it.split()[0]) for it in await di.texts(".card-count")) == 2 - draws
        assert (f"{draws} shared win" in (await di.texts(".result"))[0]) == bool(draws)
        assert cy.errors + di.errors == []


async def test_an_ask_is_a_card_and_a_player_and_either_tap_can_be_taken_back(browser, deal):
    file = deal("7C 9D\n3D 7H\n8C 9H")
    async with dealt(browser, "books", ["Ana", "eBay"], file, speed="fast") as (table, cy):
        await cy.has_task("choose")
        await cy.stop_the_clock()

        async def tap(name, task):
            await cy.press(name)
            await cy.has_task(task)

        await cy.button("seven of clubs").dblclick()
        await cy.has_task("whom")
        await tap("seven of clubs", "choose")
        await tap("nine of diamonds", "whom")
        await tap("Ana", "sending")
        await tap("Take back", "whom")
        await tap("Ana", "sending")
        await tap("Ana", "whom")
        await tap("Take back", "choose")
        await cy.page.clock.run_for(3_000)
        assert not table.runner.record.moves
        await tap("eBay", "choose")
        await tap("nine of diamonds", "sending")
        await cy.sees("Asking eBay for nines")
        await cy.page.clock.run_for(1_500)
        assert wait_until(lambda: table.runner.record.moves) == ((0, Ask(2, Rank.NINE)),)


async def test_after_a_look_away_and_a_reload_your_lost_cards_and_the_whole_log_are_there(
    browser, monkeypatch
):
    monkeypatch.setattr(
        "cardtui.net.guest_feed.MAX_FRAMES_PER_MESSAGE", 10
    )  # as if the game were longer
    others = ["memory", "memory", "random", "memory", "gentle"]
    async with dealt(browser, "books", others, seed=4, size=SIZES[0]) as (_, cy):
        await cy.play(8)
        await cy.has_task("choose")
        seen = []
        for _ in range(2):
            await cy.sees("Since your turn: 14 asks")
            assert await cy.texts(".loss") == ["Trunks took your A A", "Dizzy took your Q"]
            await expect(cy.page.locator(".loss").last).to_be_in_viewport(ratio=1)
            seen.append(await cy.texts(".recap p, #log-turns p, #log-sets li"))
            await cy.page.reload()
        assert seen[0] == seen[1]
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        await cy.button("Log").tap()
        await cy.sees("5 cards each, and 22 in the pond.")
        await expect(
            cy.page.locator("#log-sets li", has_text="Dizzy").get_by_label("queens")
        ).to_be_visible()
        assert (await cy.faults(), await cy.violations()) == ({}, [])
        await cy.press("Close")
        await cy.play()
        assert (await cy.faults(), await cy.violations()) == ({}, [])


async def test_the_result_stays_when_the_host_deals_again(browser):
    with hosted("pairs", ranks=5, hand_size=2, seed=1) as table:
        cy = await seated(browser, table.link, "Cy")
        await cy.page.clock.install()
        playing = asyncio.create_task(cy.play())
        (over,) = await asyncio.to_thread(play_together, [wait_for_client(table)])
        await playing
        table.play_again(over, "yes")
        await cy.hears("The next game is dealt.")
        await cy.page.clock.run_for(3_000)
        assert len(await cy.texts(".seat .inline-card")) == 10
        await cy.button("Next game").tap()
        await expect(cy.page.locator(".stack").first).to_be_visible()


async def test_hands_on_a_guest_answers_and_draws_and_is_nudged_kindly(browser, deal):
    with hosted("pairs", deal=deal("2C 5C\n2H 7H\npond: 3C 4C 6C"), first="first-seat") as table:
        script = "localStorage.setItem('cardtui hands-on', 'on')"
        cy = await seated(browser, table.link, "Cy", script=script)
        ben = wait_for_client(table)

        async def tap(name, reply):
            await cy.button(name).tap()
            await cy.hears(reply)

        wait_for_prompt(ben)
        ben.play(Ask(1, Rank.TWO))
        await cy.sees("Any twos?")
        await tap("Go Fish!", "Look again: you do have a two!")
        await tap("seven of hearts", "Not that one.")
        assert (next_prompt(ben), ben.awaited_names, await cy.faults()) == (Wait(1), ["Cy"], {})
        await tap("two of hearts", "You give Ben")
        wait_for_prompt(ben)
        ben.play(Ask(1, Rank.FIVE))
        await cy.sees("Any fives?")
        await tap("seven of hearts", "You have no fives")
        await tap("Go Fish!", 'You say "Go Fish!"')
        next_prompt(ben)
        await cy.has_task("choose")
        await tap("seven of hearts", "You ask for sevens.")
        await cy.sees("Tap the pond to draw.")
        assert len(await cy.texts(".stack")) == 1
        await tap("Draw", "You draw the")
        assert cy.errors == []


async def test_those_who_watch_the_toss_are_told_who_calls_and_who_won(browser):
    with hosted("pairs", ("guest", "guest"), None, seed=1, deal=None) as table:
        cy, di = [await seated(browser, table.link, name) for name in ("Cy", "Di")]
        wait_for_client(table)
        await di.sees("Cy is calling the coin")
        await cy.button(rng_for(1, "coin").choice(SIDES)).tap()
        await cy.sees("You won the toss")
        await di.sees("Cy won the toss")
        assert (await cy.faults(), await di.faults()) == ({}, {})
