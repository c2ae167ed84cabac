"""Tests that find the cards as widgets, click them, and check that a hand can be read."""

from itertools import combinations, pairwise, product
from random import Random

import pytest
from textual.geometry import Size

from cardtui.core.cards import DECK, Rank
from cardtui.core.sentences import card_symbol
from cardtui.tui.drawing.card_labels import group_by_rank
from cardtui.tui.gofish.layout import lay_out
from cardtui.tui.widgets.card import CardWidget
from cardtui.tui.widgets.hand_panel import CardStack, HandPanel
from tests.tui.driver import new_game, running

DEAL = "You: 7C 7D 10H QS\nComputer: 7S 10C 2D 3D 4D\npond: 9C 8C 6C 5C"
# Three suits, so that no hand holds a whole book.
THREE_SUITS = DECK[:39]


def shown_cards(screen):
    """Return the card widgets that are in sight on a screen, from left to right."""
    widgets = [widget for widget in screen.query(CardWidget) if widget.region.area]
    return sorted(widgets, key=lambda widget: widget.region.x)


def names_of(widgets):
    return [" ".join(map(str, widget.cards)) for widget in widgets]


def rows_of(player, widget):
    """Return the text that the window shows where a widget is."""
    region = widget.region
    return [row[region.x : region.right] for row in player.rows[region.y : region.bottom]]


def random_hand(card_count, seed=1):
    return sorted(Random(seed).sample(THREE_SUITS, card_count), key=lambda card: card.rank)


async def test_the_hand_has_a_card_widget_for_each_rank():
    async with running(new_game("books", deal=DEAL)) as player:
        widgets = shown_cards(player.app.screen)
        assert [len(widget.cards) for widget in widgets] == [2, 1, 1]
        assert [widget.cards[0].rank for widget in widgets] == [Rank.SEVEN, Rank.TEN, Rank.QUEEN]
        assert all(isinstance(widget.parent, HandPanel) for widget in widgets)


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_a_click_on_a_card_widget_asks_for_its_rank(size):
    async with running(new_game("books", deal=DEAL), size=size) as player:
        await player.pilot.click(shown_cards(player.app.screen)[1])
        await player.wait_until(lambda: "You ask for tens." in player.log)
        assert len(player.record.moves) == 1


async def test_a_card_widget_can_be_clicked_while_the_rank_dialog_is_open():
    async with running(new_game("books", deal=DEAL)) as player:
        await player.press("enter")
        await player.click_widget(shown_cards(player.bottom_screen)[2])
        assert "You ask for queens." in player.log


async def test_a_click_on_a_creature_card_asks_for_that_creature():
    async with running(new_game("junior", deal="2C 5C 7C\n5H 6D")) as player:
        await player.pilot.click(shown_cards(player.app.screen)[1])
        await player.wait_until(lambda: player.record.moves)
        assert player.record.moves[0][1].rank == Rank.FIVE


async def test_the_card_under_the_mouse_is_selected():
    async with running(new_game("books", deal=DEAL)) as player:
        widgets = shown_cards(player.app.screen)
        await player.pilot.hover(widgets[2])
        await player.wait_until(lambda: widgets[2].is_selected)
        assert [widget.is_selected for widget in widgets] == [False, False, True]


async def test_card_widgets_are_reused_from_move_to_move():
    async with running(new_game("books", deal=DEAL)) as player:
        before = shown_cards(player.app.screen)
        await player.press("7")
        assert shown_cards(player.app.screen) == before
        assert [str(card) for card in before[0].new_cards] == ["7S"]


async def test_wars_turned_cards_are_card_widgets_and_a_click_on_one_turns_the_next():
    async with running(new_game("war", deal="AH 2H 3H\nKS 4S 5S")) as player:
        assert shown_cards(player.app.screen) == []
        await player.press("enter")
        widgets = shown_cards(player.app.screen)
        assert names_of(widgets) == ["AH", "KS"]
        assert [widget.is_selected for widget in widgets] == [True, False]

        await player.pilot.click(widgets[0])
        await player.wait_until(lambda: names_of(widgets) == ["2H", "4S"])


async def test_at_a_shared_keyboard_a_click_on_a_card_turns_only_that_players_next_card():
    async with running(new_game("war", vs=["human:Ana"], deal="AH 2H 3H\nKS 4S 5S")) as player:
        await player.press("enter")
        await player.click_widget(shown_cards(player.app.screen)[1])
        assert "Ana ✓" in player.text
        assert [widget.is_face_up for widget in shown_cards(player.app.screen)] == [False]


async def test_a_face_down_widget_in_a_battle_is_not_told_its_card():
    deal = "JC 4D AH 10D 2S KS 5D\nJD 9H 6C 10S QH 3C 9S"
    async with running(new_game("war", deal=deal)) as player:
        await player.press("enter", "enter")
        face_down = [widget for widget in shown_cards(player.app.screen) if not widget.is_face_up]
        assert [widget.cards for widget in face_down] == [()] * 4


@pytest.mark.parametrize("size", [(72, 23), (80, 24), (140, 45)])
@pytest.mark.parametrize("card_count", [8, 13, 20, 30])
async def test_each_rank_is_a_separate_stack_with_a_row_for_each_card(card_count, size):
    hand = random_hand(card_count)
    deal = " ".join(map(str, hand)) + "\nAS"
    async with running(new_game("books", deal=deal), size=size) as player:
        widgets = shown_cards(player.app.screen)
        assert len(widgets) == len(group_by_rank(hand))
        assert all(left.region.right < right.region.x for left, right in pairwise(widgets))

        for widget in widgets:
            below_top_edge = rows_of(player, widget)[1:]
            card_rows = below_top_edge[: len(widget.cards)]
            assert [row.strip() for row in card_rows] == list(map(card_symbol, widget.cards))


async def test_no_stack_overlaps_another_or_leaves_the_hand_at_any_size():
    async with running(new_game("books", deal=DEAL)) as player:
        panel = player.bottom_screen.board.hand
        for card_count in (1, 5, 8, 13, 20, 30, 39):
            groups = group_by_rank(random_hand(card_count))
            panel.stacks = tuple(CardStack(group, key_label="K") for group in groups)

            for width, height in product(range(40, 220, 4), range(16, 70, 4)):
                outside = lay_out(Size(width, height), 1, len(groups)).hand
                inside = outside.shrink(panel.styles.gutter).size
                regions = panel.card_regions(inside)
                case = (card_count, width, height)
                assert all(region in inside.region for region in regions), case
                assert not any(a.overlaps(b) for a, b in combinations(regions, 2)), case


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("size", [(40, 16), (72, 23), (80, 24), (140, 45)])
async def test_a_new_card_has_its_star_however_crowded_the_hand(size, ascii_only):
    deal = " ".join(map(str, DECK[:26])) + "\n10S AS"
    async with running(new_game("books", deal=deal), size=size, ascii_only=ascii_only) as player:
        star = "*" if ascii_only else "★"
        assert f"{star} new" not in player.text
        await player.press("t")
        widgets = shown_cards(player.app.screen)
        starred = [widget for widget in widgets if star in "".join(rows_of(player, widget))]
        assert [widget.cards[0].rank for widget in starred] == [Rank.TEN]
        assert f"{star} new" in player.text
