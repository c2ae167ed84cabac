"""Tests of the generic table's keys, clicks and cards, in a game of Crazy Eights."""

import pytest

from cardtui import Card, Suit
from cardtui.core.sentences import card_symbol
from cardtui.games.crazy_eights import Draw, Pass, Play
from tests.games.helpers import fixture_deal
from tests.tui.driver import new_game, running

DEAL = "7C 7H 10H AH 8S 3D\n2C 3C 4C\nstock: 7D 9S 5S"


def eights(deal=DEAL, **options):
    return new_game("crazy-eights", deal=deal, **options)


def own_moves(player):
    return [move for seat, move in player.record.moves if seat == 0]


def play(label, suit=None):
    return Play(Card.parse(label), suit)


def widget_for(player, label):
    widgets = player.bottom_screen.board.hand.card_widgets
    return next(widget for widget in widgets if widget.cards == (Card.parse(label),))


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        (["3"], [play("3D")]),
        (["enter"], []),
        (["enter", "enter"], [play("7C")]),
        (["left", "enter"], [Draw()]),
        (["7"], []),
        (["7", "7", "enter"], [play("7H")]),
        (["8", "d"], [play("8S", Suit.DIAMONDS)]),
        (["8", "enter"], [play("8S", Suit.HEARTS)]),
        (["8", "escape", "3"], [play("3D")]),
        (["p"], []),
        (["d", "d"], [Draw()]),
        (["D", "p"], [Draw(), Pass()]),
    ],
)
async def test_keys_make_the_moves_that_the_screen_shows(keys, moves):
    async with running(eights()) as player:
        await player.press_in_burst(*keys)
        assert own_moves(player) == moves


async def test_the_cards_that_fit_are_raised_and_the_rest_are_grey_and_say_why():
    async with running(eights()) as player:
        playable, other = widget_for(player, "7H"), widget_for(player, "AH")
        assert (playable.is_dimmed, other.is_dimmed) == (False, True)
        assert playable.region.y == other.region.y - 1

        await player.click_widget(other)
        assert "Not the A♥. Play a diamond, a seven or an eight." in player.text
        await player.press("t")
        assert "Not the 10♥." in player.text
        assert own_moves(player) == []


async def test_a_turn_is_played_by_clicks_and_a_second_click_on_the_stock_does_not_pass():
    async with running(eights()) as player:
        stock = player.bottom_screen.board.top_cards[0]
        await player.click_widget(stock)
        await player.click_widget(stock)
        assert "[p Pass]" in player.text
        await player.click_widget(widget_for(player, "8S"))
        await player.click("Clubs")
        assert own_moves(player) == [Draw(), play("8S", Suit.CLUBS)]


async def test_a_key_that_makes_no_move_now_says_which_key_does():
    async with running(eights()) as player:
        await player.press("p")
        assert "To draw, press d." in player.text
        await player.press("d", "d")
        assert "Play a card, or pass. To pass, press p." in player.text


async def test_the_only_move_is_selected_so_that_enter_makes_it():
    async with running(eights("2H\n2C 3C\nstock: 7D 9S")) as player:
        assert "No card fits, so draw. Press Enter." in player.text
        await player.press("enter", "enter")
        assert own_moves(player) == [Draw(), Pass()]


async def test_a_hint_selects_the_experts_move_and_marks_the_game():
    async with running(eights("8S 2H 3H 4C\n2C 3C\nstock: 7D")) as player:
        await player.press("h", "h")
        assert "Hint: Play the eight of spades and choose hearts." in player.text
        await player.press("enter", "enter")
        assert own_moves(player) == [play("8S", Suit.HEARTS)]
        assert player.record.assisted


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (72, 23), (50, 30), (140, 45)])
async def test_every_card_of_a_hand_of_twenty_is_on_screen(size):
    async with running(eights(fixture_deal("twenty-cards")), size=size) as player:
        hand = player.bottom_screen.scene.layout.hand
        assert len(hand) == 20
        assert all(card_symbol(card) in player.text for card in hand)
        assert "Clubs" in player.text


async def test_a_played_card_crosses_the_table():
    async with running(eights(), speed="slow") as player:
        scene = player.bottom_screen.scene
        await player.press("space")
        await player.wait_until(lambda: scene.layout.options)
        player.send("3")
        cards, _ = await player.wait_until(lambda: scene.flight)
        assert cards == (Card.parse("3D"),)


@pytest.mark.usefixtures("quick_hand_overs")
async def test_at_one_keyboard_a_draw_does_not_hide_the_hand():
    async with running(eights(vs=["human:Ana"], name="Ben")) as player:
        await player.press_next_game_key()
        await player.press("d")
        assert player.screen_name == "GenericScreen"
        await player.press("p")
        assert "Pass the keyboard to Ana" in player.text


async def test_the_result_ranks_the_fewest_points_first():
    deal = "2H\nKC QC\n3C\nstock: 7H"
    async with running(eights(deal, vs=["random", "expert"])) as player:
        await player.press("2")
        await player.wait_for_text(
            "1st You (0 points) · 2nd Hoot (3 points) · 3rd Dizzy (20 points)"
        )
