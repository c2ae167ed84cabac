from collections import Counter

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size

from cardtui.app.state import AppState
from cardtui.core.cards import DECK, Rank, Suit
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.palette import THEMES, Palette
from cardtui.tui.gofish import layout as gofish_layout
from tests.tui.driver import new_game, running
from tests.tui.scenes import PICTURED, SCENES, scene

TEXT_ON_PAPER = [
    *(
        (fg, bg)
        for fg in ("normal", "dim", "gold", "mine", "theirs")
        for bg in ("felt", "panel", "bar")
    ),
    *(
        (fg, bg)
        for fg in ("red", "black", "blue", "green")
        for bg in ("card", "card-shade", "chosen")
    ),
    ("on-select", "select"),
    ("on-water", "water"),
]


def text_of(canvas):
    return "\n".join("".join(characters) for characters, _, _ in canvas.rows)


def contrast(first, second):
    """The ratio that the web's accessibility guidelines use."""

    def luminance(colour):
        shares = [value / 255 for value in colour.get_truecolor()]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "terminal"])
@pytest.mark.parametrize(
    ("colours", "system", "least"),
    [
        (256, ColorSystem.TRUECOLOR, 4.5),
        (256, ColorSystem.EIGHT_BIT, 4),
        (16, ColorSystem.STANDARD, 2.5),
    ],
)
def test_text_stands_out_from_its_paper_in_every_theme_and_depth(theme, colours, system, least):
    palette = Palette(theme, colour_count=colours)

    def shown(part):
        return Color.parse(palette.colour(part)).downgrade(system)

    ratios = {pair: contrast(*map(shown, pair)) for pair in TEXT_ON_PAPER}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


@pytest.mark.parametrize("background", ["#000000", "#ffffff"])
def test_the_terminals_own_theme_can_be_read_on_black_and_on_white(background):
    palette = Palette("terminal")
    for fg in ("gold", "mine", "theirs", "line"):
        assert contrast(Color.parse(palette.colour(fg)), Color.parse(background)) > 4


@pytest.mark.parametrize("name", ["menu", "go-fish", "history"])
async def test_the_terminals_own_theme_leaves_its_background(name):
    AppState().settings.change("theme", "terminal")
    async with scene(name) as player:
        cells = Counter()
        for part in (part for row in player.segments for part in row):
            cells[part.style.bgcolor.is_default] += part.cell_length
        assert cells[True] > 2 * cells[False] > 0


def test_the_four_colour_deck_gives_each_suit_its_own_colour():
    assert len({Palette(four_colour=True).suit_colour(suit) for suit in Suit}) == 4
    assert len({Palette().suit_colour(suit) for suit in Suit}) == 2


@pytest.mark.parametrize(
    "size", [cards.SLIM, cards.SHORT, cards.LARGE, cards.WIDE, cards.EXTRA_LARGE, cards.GIANT]
)
@pytest.mark.parametrize("palette", [Palette(), Palette(colour_count=0)])
def test_a_large_card_has_as_many_pips_as_its_rank(size, palette):
    for card in (card for card in DECK if card.rank <= Rank.TEN):
        in_the_index = 1
        assert (
            text_of(cards.card_picture(card, size, palette)).count(card.suit.symbol)
            == card.rank + in_the_index
        )


@pytest.mark.parametrize("others", range(1, 6))
def test_no_panel_overlaps_another_or_leaves_the_window_at_any_size(others):
    for width in range(40, 200, 7):
        for height in range(16, 70):
            size = Size(width, height)
            layout = gofish_layout.lay_out(size, others)
            panels = [
                *layout.seats[1:],
                layout.pond,
                layout.sets,
                layout.log,
                layout.status,
                layout.hand,
            ]
            assert all(panel.area and panel in size.region for panel in panels), size
            assert not any(a.overlaps(b) for n, a in enumerate(panels) for b in panels[:n]), size


async def test_card_size_follows_the_window_live():
    async with running(new_game("books", deal="9H\n2S")) as player:
        pips = []
        for size in ((40, 16), (80, 24), (140, 45)):
            await player.resize(*size)
            pips.append(player.text.count("♥"))
        assert pips == [1, 10, 10]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (63, 47), (200, 60)])
async def test_six_single_cards_have_their_real_pips_and_faces(size):
    async with running(
        new_game("pairs", deal="2H 6D 9C JS QS KS\n3S", first="first-seat"), size=size
    ) as player:
        assert [player.text.count(pip) for pip in "♥♦♣"] == [3, 7, 10]
        hand = player.table.board.hand.region
        colours = {it.style.bgcolor.name for row in player.segments[hand.y :] for it in row}
        assert Palette().colour("skin") in colours


@pytest.mark.parametrize("size", [cards.CORNER, cards.MEDIUM, cards.SHORT, cards.GIANT])
def test_no_index_touches_the_edge_of_its_card(size):
    for card in DECK[8:10]:
        rows = text_of(cards.card_picture(card, size, Palette())).splitlines()
        assert {row[0] + row[-1] for row in (rows[1], rows[-2])} <= {"  ", "▄▄", "▀▀"}


@pytest.mark.parametrize("name", [name for name in SCENES if name not in PICTURED])
async def test_ascii_mode_has_an_ascii_twin_for_all_that_it_draws(name, monkeypatch):
    monkeypatch.delattr("cardtui.tui.terminal.to_ascii")  # the last resort, meant for names
    async with scene(name, ascii_only=True) as player:
        assert player.text.isascii()


async def test_with_no_colour_the_chosen_card_and_the_seat_on_move_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with scene("rank") as player:
        styles = [segment.style for row in player.segments for segment in row]
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)
        assert "┏━━━" in "".join(player.rows[14:])
        await player.press("escape")
        assert "▶ You" in player.text


@pytest.mark.parametrize("name", ["menu", "history", "delete"])
async def test_with_no_colour_what_is_picked_in_a_stock_widget_is_reversed(name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with scene(name) as player:
        picked = {"menu": "Go Fish: Pairs", "history": "unfinished", "delete": "n No"}[name]
        segments = [segment for row in player.segments for segment in row]
        assert picked in "".join(segment.text for segment in segments if segment.style.reverse)


async def test_at_instant_speed_nothing_moves():
    async with running(new_game("books", deal="7C 8C\n2D")) as player:
        assert list(player.table.animator.animation_steps(1.0)) == []
        await player.press("7")
        assert player.table.animator.is_waiting_for_input
