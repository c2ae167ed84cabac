"""Go Fish on the web page: asking, catching up, and the result."""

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
from tests.net.web.phone import (
    IN_CHROMIUM,
    SMALL_PHONE,
    TABLET,
    seated_phone,
    started_game,
)

pytestmark = IN_CHROMIUM

NAME_WITH_HTML = "<img src=x><b>Di"
FIVE_BOTS = ["memory", "memory", "random", "memory", "gentle"]


def stored_results():
    """Return the result of each stored game, with None for a game that is not finished."""
    return [entry.header.result for entry in AppState().game_store.list_games().games]


async def test_a_host_a_terminal_and_two_pages_play_through_a_reload_and_a_rematch(browser):
    rules = ("--rule", "ranks=5", "--rule", "hand-size=3", "--seed", "1")
    ben = host("pairs", "--vs", "guest,guest,guest", *rules, play_again_answers=["yes"])
    with ben, guest(ben.link, "Ana", play_again_answers=["yes"]) as ana:
        ana.wait_for_output("At the table")
        cy = await seated_phone(browser, ben.link, "Cy")
        di = await seated_phone(browser, ben.link, NAME_WITH_HTML, size=TABLET)
        assert not await cy.page.evaluate("isSecureContext")

        async def play_with_a_reload():
            await cy.page.wait_for_selector(".your-turn")
            hand = await cy.texts(".stack")
            await cy.page.reload()
            await cy.page.wait_for_selector(".your-turn")
            assert await cy.texts(".stack") == hand
            await cy.play()

        await asyncio.gather(play_with_a_reload(), di.play())
        (first_result,) = [result for result in stored_results() if result]
        await expect(cy.page.locator(".seat.winner")).to_have_count(len(first_result.winners))
        await cy.sees(NAME_WITH_HTML)

        for phone in (cy, di):
            await phone.button("Next game").tap()
            await expect(phone.page.locator(".result")).to_have_count(0)
        await asyncio.gather(cy.play(), di.play())

        results = stored_results()
        draws = sum(len(result.winners) > 1 for result in results)
        assert len(results) == 2
        # At the result, each seat shows its number of wins in place of its number of cards.
        wins = [int(label.split()[0]) for label in await di.texts(".card-count")]
        assert sum(wins) == 2 - draws
        assert (f"{draws} shared win" in (await di.texts(".result"))[0]) == bool(draws)
        assert cy.errors + di.errors == []


async def test_an_ask_is_a_card_and_a_player_and_either_tap_can_be_taken_back(browser, write_deal):
    deal_path = write_deal("7C 9D\n3D 7H\n8C 9H")
    async with started_game(browser, "books", ["Ana", "eBay"], deal_path, speed="fast") as (
        session,
        cy,
    ):
        await cy.has_task("choose")
        await cy.stop_the_clock()

        async def tap(name, task):
            """Press the named button, and wait until the page gives the player this task."""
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
        assert not session.runner.record.moves
        await tap("eBay", "choose")
        await tap("nine of diamonds", "sending")
        await cy.sees("Asking eBay for nines")
        await cy.page.clock.run_for(1_500)
        assert wait_until(lambda: session.runner.record.moves) == ((0, Ask(2, Rank.NINE)),)


async def test_the_recap_of_lost_cards_and_the_whole_log_survive_a_reload(browser, monkeypatch):
    # Send fewer frames in each message, so that a short game is sent as a long game would be.
    monkeypatch.setattr("cardtui.net.guest_feed.MAX_FRAMES_PER_MESSAGE", 10)
    async with started_game(browser, "books", FIVE_BOTS, seed=4, size=SMALL_PHONE) as (_, cy):
        await cy.play(8)
        await cy.has_task("choose")

        async def read_recap_and_log():
            """Check the recap of Cy's lost cards, and return the text of the recap and the log."""
            await cy.sees("Since your turn: 14 asks")
            assert await cy.texts(".loss") == ["Trunks took your A A", "Dizzy took your Q"]
            await expect(cy.page.locator(".loss").last).to_be_in_viewport(ratio=1)
            return await cy.texts(".recap p, #log-turns p, #log-sets li")

        texts_before_reload = await read_recap_and_log()
        await cy.page.reload()
        assert await read_recap_and_log() == texts_before_reload
        await cy.check_layout_and_accessibility()

        await cy.button("Log").tap()
        await cy.sees("5 cards each, and 22 in the pond.")
        await expect(
            cy.page.locator("#log-sets li", has_text="Dizzy").get_by_label("queens")
        ).to_be_visible()
        await cy.check_layout_and_accessibility()

        await cy.press("Close")
        await expect(cy.page.locator("#log")).to_be_hidden()
        await cy.tap()
        await cy.has_task("whom")


async def test_the_result_of_six_players_with_thirteen_books_fits(browser, write_deal):
    # Every hand is dealt as whole books, so the game ends without a move.
    ranks_by_seat = ["2 3", "4 5 6 7 8", "9 10 J", "Q", "K", "A"]
    hands = []
    for ranks in ranks_by_seat:
        hands.append(" ".join(rank + suit for rank in ranks.split() for suit in "CDHS"))
    deal_path = write_deal("\n".join(hands))

    async with started_game(browser, "books", FIVE_BOTS, deal_path) as (_, cy):
        await expect(cy.page.locator(".result")).to_be_visible()
        await expect(cy.page.locator(".seat .inline-card")).to_have_count(13)
        await cy.check_layout_and_accessibility()


async def test_the_result_stays_when_the_host_deals_again(browser):
    with hosted("pairs", ranks=5, hand_size=2, seed=1) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        await cy.page.clock.install()
        playing = asyncio.create_task(cy.play())
        (game_over,) = await asyncio.to_thread(play_together, [wait_for_client(session)])
        await playing
        session.play_again(game_over, "yes")
        await cy.hears("The next game is dealt.")
        await cy.page.clock.run_for(3_000)
        assert len(await cy.texts(".seat .inline-card")) == 10
        await cy.button("Next game").tap()
        await expect(cy.page.locator(".stack").first).to_be_visible()


async def test_a_guest_answers_and_draws_by_hand_and_wrong_taps_are_corrected(browser, write_deal):
    with hosted(
        "pairs", deal=write_deal("2C 5C\n2H 7H\npond: 3C 4C 6C"), first="first-seat"
    ) as session:
        script = "localStorage.setItem('cardtui hands-on', 'on')"
        cy = await seated_phone(browser, session.link, "Cy", script=script)
        ben = wait_for_client(session)

        async def tap(name, reply):
            """Tap the named button, and wait until the page announces this reply."""
            await cy.button(name).tap()
            await cy.hears(reply)

        wait_for_prompt(ben)
        ben.play(Ask(1, Rank.TWO))
        await cy.sees("Any twos?")
        await tap("Go Fish!", "Look again: you do have a two!")
        await tap("seven of hearts", "Not that one.")
        assert next_prompt(ben) == Wait(1)
        assert ben.awaited_names == ["Cy"]
        assert await cy.layout_problems() == {}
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


async def test_players_watching_the_toss_are_told_who_calls_and_who_won(browser):
    with hosted("pairs", ("guest", "guest"), None, seed=1, deal=None) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        di = await seated_phone(browser, session.link, "Di")
        wait_for_client(session)
        await di.sees("Cy is calling the coin")
        await cy.button(rng_for(1, "coin").choice(SIDES)).tap()
        await cy.sees("You won the toss")
        await di.sees("Cy won the toss")
        assert await cy.layout_problems() == {}
        assert await di.layout_problems() == {}
