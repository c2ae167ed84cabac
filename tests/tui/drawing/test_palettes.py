"""Tests of colours, card pictures and layout, in every theme and on every kind of terminal."""

from collections import Counter
from itertools import combinations, product

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size

from cardtui.app.state import AppState
from cardtui.core.cards import DECK, Rank, Suit
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.palette import THEMES, Palette
from cardtui.tui.gofish import layout as gofish_layout
from tests.tui.driver import new_game, running
from tests.tui.scenes import SCENES, SCENES_WITH_PICTURES, scene

# The pairs of foreground and background colour names in which text must be easy to read.
TEXT_COLOUR_PAIRS = [
    *product(("normal", "dim", "gold", "mine", "theirs"), ("felt", "panel", "bar")),
    *product(("red", "black", "blue", "green"), ("card", "card-shade", "chosen")),
    ("on-select", "select"),
    ("on-water", "water"),
]


def text_of(canvas):
    """Return a canvas's characters as lines of text, without their colours."""
    return "\n".join("".join(characters) for characters, _, _ in canvas.rows)


def linear_intensity(channel):
    """Convert an sRGB channel value, from 0 to 255, to a light intensity from 0 to 1."""
    fraction = channel / 255
    if fraction <= 0.04045:
        return fraction / 12.92
    return ((fraction + 0.055) / 1.055) ** 2.4


def luminance(colour):
    """Return a colour's brightness from 0 to 1, as the web accessibility guidelines define it."""
    red, green, blue = map(linear_intensity, colour.get_truecolor())
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    """Return the contrast ratio of two colours, as the web accessibility guidelines define it."""
    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "terminal"])
@pytest.mark.parametrize(
    ("colour_count", "system", "min_ratio"),
    [
        (256, ColorSystem.TRUECOLOR, 4.5),
        (256, ColorSystem.EIGHT_BIT, 4),
        (16, ColorSystem.STANDARD, 2.5),
    ],
)
def test_text_stands_out_from_its_background_in_every_theme_and_colour_depth(
    theme, colour_count, system, min_ratio
):
    palette = Palette(theme, colour_count=colour_count)

    def displayed(name):
        return Color.parse(palette.colour(name)).downgrade(system)

    ratios = {(fg, bg): contrast(displayed(fg), displayed(bg)) for fg, bg in TEXT_COLOUR_PAIRS}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < min_ratio} == {}


@pytest.mark.parametrize("background", ["#000000", "#ffffff"])
def test_the_terminal_theme_can_be_read_on_black_and_on_white(background):
    palette = Palette("terminal")
    for fg in ("gold", "mine", "theirs", "line"):
        assert contrast(Color.parse(palette.colour(fg)), Color.parse(background)) > 4


@pytest.mark.parametrize("name", ["menu", "go-fish", "history"])
async def test_the_terminal_theme_mostly_keeps_the_default_background(name):
    AppState().settings.change("theme", "terminal")
    async with scene(name) as player:
        cell_counts = Counter()
        for row in player.segments:
            for segment in row:
                background = "default" if segment.style.bgcolor.is_default else "coloured"
                cell_counts[background] += segment.cell_length
        assert cell_counts["default"] > 2 * cell_counts["coloured"] > 0


def test_the_four_colour_deck_gives_each_suit_its_own_colour():
    assert len({Palette(four_colour=True).suit_colour(suit) for suit in Suit}) == 4
    assert len({Palette().suit_colour(suit) for suit in Suit}) == 2


@pytest.mark.parametrize(
    "size", [cards.SLIM, cards.SHORT, cards.LARGE, cards.WIDE, cards.EXTRA_LARGE, cards.GIANT]
)
@pytest.mark.parametrize("palette", [Palette(), Palette(colour_count=0)])
def test_a_large_card_has_as_many_pips_as_its_rank(size, palette):
    number_cards = [card for card in DECK if card.rank <= Rank.TEN]
    symbols_in_corner = 1
    for card in number_cards:
        text = text_of(cards.card_picture(card, size, palette))
        assert text.count(card.suit.symbol) == card.rank + symbols_in_corner


@pytest.mark.parametrize("opponent_count", range(1, 6))
def test_no_panel_overlaps_another_or_leaves_the_window_at_any_size(opponent_count):
    for width in range(40, 200, 7):
        for height in range(16, 70):
            size = Size(width, height)
            layout = gofish_layout.lay_out(size, opponent_count)
            panels = [
                *layout.seats[1:],
                layout.pond,
                layout.sets,
                layout.log,
                layout.status,
                layout.hand,
            ]
            assert all(panel.area and panel in size.region for panel in panels), size
            for earlier, later in combinations(panels, 2):
                assert not later.overlaps(earlier), size


async def test_card_size_follows_the_window_live():
    async with running(new_game("books", deal="9H\n2S")) as player:
        pips = []
        for size in ((40, 16), (80, 24), (140, 45)):
            await player.resize(*size)
            pips.append(player.text.count("♥"))
        assert pips == [1, 10, 10]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (63, 47), (200, 60)])
async def test_six_single_cards_have_their_real_pips_and_faces(size):
    game = new_game("pairs", deal="2H 6D 9C JS QS KS\n3S", first="first-seat")
    async with running(game, size=size) as player:
        assert [player.text.count(pip) for pip in "♥♦♣"] == [3, 7, 10]
        hand = player.bottom_screen.board.hand.region
        hand_rows = player.segments[hand.y :]
        colours = {segment.style.bgcolor.name for row in hand_rows for segment in row}
        assert Palette().colour("skin") in colours


@pytest.mark.parametrize("size", [cards.CORNER, cards.MEDIUM, cards.SHORT, cards.GIANT])
def test_no_corner_rank_touches_the_edge_of_its_card(size):
    for card in DECK[8:10]:
        rows = text_of(cards.card_picture(card, size, Palette())).splitlines()
        assert {row[0] + row[-1] for row in (rows[1], rows[-2])} <= {"  ", "▄▄", "▀▀"}


@pytest.mark.parametrize("name", [name for name in SCENES if name not in SCENES_WITH_PICTURES])
async def test_ascii_mode_has_a_substitute_for_every_character_drawn(name, monkeypatch):
    # `to_ascii` is a fallback meant for players' names. Deleting it makes any use of it fail.
    monkeypatch.delattr("cardtui.tui.terminal.to_ascii")
    async with scene(name, ascii_only=True) as player:
        assert player.text.isascii()


async def test_with_no_colour_the_chosen_card_and_whose_turn_it_is_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with scene("rank") as player:
        styles = [segment.style for row in player.segments for segment in row]
        colours = [colour for style in styles for colour in (style.color, style.bgcolor) if colour]
        assert all(colour.is_default for colour in colours)
        assert "┏━━━" in "".join(player.rows[14:])
        await player.press("escape")
        assert "▶ You" in player.text


@pytest.mark.parametrize("name", ["menu", "history", "delete"])
async def test_with_no_colour_the_selection_in_a_built_in_widget_is_reversed(name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with scene(name) as player:
        picked = {"menu": "Go Fish: Pairs", "history": "unfinished", "delete": "n No"}[name]
        segments = [segment for row in player.segments for segment in row]
        assert picked in "".join(segment.text for segment in segments if segment.style.reverse)


async def test_at_instant_speed_nothing_moves():
    async with running(new_game("books", deal="7C 8C\n2D")) as player:
        assert list(player.bottom_screen.animator.animation_steps(1.0)) == []
        await player.press("7")
        assert player.bottom_screen.animator.is_waiting_for_input
