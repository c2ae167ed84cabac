"""The generic table on the web page, with every game on it and with Crazy Eights' cards."""

import asyncio

import pytest
from playwright.async_api import expect

from cardtui import Card, Suit
from cardtui.games.crazy_eights import Draw, Play
from cardtui.games.old_maid import Take
from tests.games.helpers import FIXTURES, LAYOUT_GAMES
from tests.net.helpers import hosted, wait_for_client
from tests.net.web.phone import IN_CHROMIUM, SMALL_PHONE, seated_phone, started_game

pytestmark = IN_CHROMIUM

TWENTY_CARDS = FIXTURES / "deals" / "twenty-cards.txt"
THIRTEEN_ON_OFFER = FIXTURES / "deals" / "thirteen-on-offer.txt"


def own_moves(session):
    return [move for seat, move in session.runner.record.moves if seat == 0]


@pytest.mark.parametrize("name", LAYOUT_GAMES)
async def test_two_phones_play_a_game_to_its_end_by_touch(browser, name):
    with hosted(name, ("guest", "guest"), name=None, seed=1) as session:
        phones = [
            await seated_phone(browser, session.link, player, size=SMALL_PHONE)
            for player in ("Ana", "Ben")
        ]
        wait_for_client(session)
        await asyncio.gather(*(phone.play() for phone in phones))

        (winner,) = session.runner.result.winners
        await phones[winner].sees("You win!")
        await phones[1 - winner].sees(f"{('Ana', 'Ben')[winner]} wins.")
        for phone in phones:
            assert await phone.layout_problems([SMALL_PHONE]) == {}
            assert phone.errors == []
            await phone.context.close()


@pytest.mark.parametrize("name", LAYOUT_GAMES)
async def test_a_turn_among_six_fits_every_screen_and_survives_a_reload(browser, name):
    async with started_game(browser, name, ["random"] * 5, seed=1) as (_, phone):
        await phone.play(max_taps=1)
        await phone.page.wait_for_selector(".your-turn")
        cards = await phone.texts(".own-hand .stack")
        await phone.page.reload()
        await phone.page.wait_for_selector(".your-turn")
        assert await phone.texts(".own-hand .stack") == cards
        await phone.check_layout_and_accessibility()


async def test_a_hand_of_twenty_fits_and_an_eight_asks_for_a_suit(browser):
    async with started_game(browser, "crazy-eights", ["random"], TWENTY_CARDS) as (session, phone):
        await phone.has_task("move")
        await phone.hears("Pile: ten of clubs.")
        await phone.press("three of hearts")
        await phone.sees("Not that one. Play a club, a ten or an eight.")
        await expect(phone.page.locator('.own-hand [aria-disabled="false"]')).to_have_count(11)
        await phone.check_layout_and_accessibility()

        await phone.press("Draw")
        await phone.sees("Pass")
        await phone.press("eight of spades")
        await phone.has_task("suit")
        await phone.check_layout_and_accessibility()
        await phone.page.locator(".suit-choices .suit-D").click()
        await phone.hears("The suit is diamonds.")
        assert own_moves(session) == [Draw(), Play(Card.parse("8S"), Suit.DIAMONDS)]


async def test_thirteen_face_down_cards_fit_and_a_tap_takes_one(browser):
    async with started_game(browser, "old-maid", ["random"], THIRTEEN_ON_OFFER) as (session, phone):
        await phone.has_task("pick")
        await phone.check_layout_and_accessibility()
        await phone.press("Card 13")
        await phone.hears("You take the")
        assert own_moves(session) == [Take(12)]


async def test_a_card_is_played_from_the_keyboard_and_space_plays_none(browser):
    async with started_game(browser, "crazy-eights", ["random"], TWENTY_CARDS) as (session, phone):
        await phone.has_task("move")
        await phone.page.locator(".status").focus()
        for key in ("ArrowRight", "Space", "ArrowRight", "Enter"):
            await phone.page.keyboard.press(key)
        await phone.hears("You play the three of clubs.")
        assert own_moves(session) == [Play(Card.parse("3C"))]
