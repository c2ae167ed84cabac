"""Go Fish on the web page: asking, catching up, and the result."""

import asyncio

from playwright.async_api import expect

from cardtui import Rank
from cardtui.app.state import AppState
from cardtui.core.rng import rng_for
from cardtui.games.gofish import Ask, Gave
from cardtui.games.gofish.engine import SIDES
from cardtui.session.steps import Decide, Wait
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
    # The rematch has the same deal, because a random one can end before either page has a turn.
    ben = host("pairs", "--vs", "guest,guest,guest", *rules, play_again_answers=["same"])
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
        assert len(results) == 2
        # At the result, each seat shows its number of wins in place of its number of cards.
        wins = [int(label.split()[0]) for label in await di.texts(".card-count")]
        assert sum(wins) == sum(len(result.winners) for result in results if not result.is_draw)
        has_draw = any(result.is_draw for result in results)
        assert ("so far" in (await di.texts(".result"))[0]) == has_draw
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
            assert await cy.texts(".loss") == ["Dizzy took your Q", "Trunks took your A A"]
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


async def test_a_player_who_loses_the_toss_to_a_computer_is_told(browser):
    async with started_game(browser, "pairs", ["random"], seed=1, speed="fast") as (_, cy):
        (losing_side,) = set(SIDES) - {rng_for(1, "coin").choice(SIDES)}
        await cy.has_task("toss")
        await cy.stop_the_clock()
        await cy.press(losing_side)
        await cy.hears(f"You call {losing_side}.")
        await cy.run_clock_until(".status", "You lost the toss, so Dizzy starts.")
        await cy.hears("You lost the toss")


async def ask_and_stop_in_the_computers_turn(phone, session, ask):
    """Call `ask`, and move the phone's clock on until it offers to skip a computer's turn."""
    await phone.has_task("choose")
    await phone.stop_the_clock()
    await ask()
    await phone.page.clock.run_for(1_500)
    await phone.hears("You ask")
    # The host has sent every computer's move once it is the phone's turn again.
    wait_until(lambda: isinstance(session.runner.prompt(0), Decide))
    await phone.run_clock_until(".status", "to skip")


# Cy's ask for twos fails, and then the computer has a long turn.
LONG_WAIT_DEAL = "2C 5C 6C 7C\n5H 6H 9H\npond: 3C 4C 8C JC QC KC"


async def test_space_after_an_ask_by_enter_only_skips(browser, write_deal):
    deal_path = write_deal(LONG_WAIT_DEAL)
    async with started_game(browser, "books", ["random"], deal_path, speed="fast") as (session, cy):
        two = cy.button("two of clubs")
        await ask_and_stop_in_the_computers_turn(cy, session, lambda: two.press("Enter"))
        await cy.sees("Dizzy's turn. Press Space to skip.")
        await expect(two).to_be_focused()

        await cy.page.keyboard.down("Space")
        await cy.has_task("choose")
        await cy.page.keyboard.up("Space")
        assert await two.get_attribute("aria-pressed") == "false"
        await cy.page.keyboard.press("Space")
        assert await two.get_attribute("aria-pressed") == "false"
        await cy.page.keyboard.press("Enter")
        await cy.has_task("sending")


async def test_a_second_enter_sends_the_ask_instead_of_taking_it_back(browser, write_deal):
    deal_path = write_deal(LONG_WAIT_DEAL)
    async with started_game(browser, "books", ["Ana"], deal_path, speed="fast") as (session, cy):
        await cy.has_task("choose")
        await cy.stop_the_clock()
        for _ in range(2):
            await cy.button("two of clubs").press("Enter")
        assert wait_until(lambda: session.runner.record.moves) == ((0, Ask(1, Rank.TWO)),)


async def test_the_page_says_that_the_pond_skips_the_computers_turns(browser, write_deal):
    deal_path = write_deal(LONG_WAIT_DEAL)
    async with started_game(browser, "books", ["random"], deal_path, speed="fast") as (session, cy):
        await ask_and_stop_in_the_computers_turn(cy, session, cy.button("two of clubs").tap)
        await cy.sees("Dizzy's turn. Tap the pond to skip.")
        await cy.page.locator(".pond").tap(force=True)
        await cy.has_task("choose")


async def test_the_recap_has_the_newest_asks_in_sight_and_more_on_a_taller_phone(browser):
    async with started_game(browser, "books", FIVE_BOTS, seed=4) as (session, cy):
        await cy.play(8)
        await cy.has_task("choose")
        last_seat, last_ask = session.runner.record.moves[-1]
        names = [seat.name for seat in session.runner.record.seats]
        newest = cy.page.locator(".recap p:not(.loss)").first
        await expect(newest).to_contain_text(f"{names[last_seat]} asked {names[last_ask.target]}")

        heights = []
        for size in [(360, 560), (360, 640), (360, 740), (360, 800), (360, 900)]:
            await cy.resize(size)
            await expect(newest).to_be_in_viewport(ratio=1)
            heights.append((await cy.page.locator(".recap").bounding_box())["height"])
        assert heights == sorted(set(heights))


async def test_the_recap_after_a_computer_stood_in_has_every_ask_and_says_who_asked(browser):
    with hosted("books", seed=7) as session:
        cy = await seated_phone(browser, session.link, "Cy")
        ben = wait_for_client(session)
        await cy.sees("Pond")
        await cy.page.goto("about:blank")
        wait_until(lambda: session.can_stand_in)
        session.start_stand_ins()
        play_together([ben], moves=6)
        wait_for_prompt(ben)

        await cy.visit(session.link)
        await cy.sees("A computer has played for you")
        while isinstance(prompt := next_prompt(ben), Decide):
            ben.play(prompt.view.legal[0])
        await cy.has_task("choose")

        askers = [seat for seat, _ in reversed(session.runner.record.moves)]
        assert askers.count(1) >= 2
        rows = await cy.texts(".recap p:not(.loss)")
        expected_starts = ["A computer, playing for you," if seat else "Ben" for seat in askers]
        assert all(map(str.startswith, rows, expected_starts))
        assert len(rows) == len(askers)
        lost_cards = [
            card
            for event, _ in session.runner.log(1).frames
            if isinstance(event, Gave) and event.target == 1
            for card in event.cards
        ]
        assert len(await cy.texts(".loss .inline-card")) == len(lost_cards) > 0
        log_text = (await cy.texts("#log-turns"))[0]
        assert log_text.count("A computer makes this move for you") == askers.count(1)
