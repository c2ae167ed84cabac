"""Tests of the Junior screen, played as a child who cannot read would play."""

import re
from itertools import combinations, product

import pytest
from textual.geometry import Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank, get_picture, load_pictures
from cardtui.games.gofish import Missed
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.junior.cards import creature_card
from cardtui.tui.junior.layout import lay_out
from tests.session.helpers import play_unsaved_game
from tests.tui.driver import MAX_KEYS, new_game, running
from tests.tui.scenes import FIRST_ASKS_DEAL, scene

RANKS = list(Rank)[:7]
ARROW_COLOUR = Palette().colour("a")
SHORT_GAME_RULES = {"ranks": 5, "hand_size": 3}


@pytest.fixture(autouse=True)
def no_hand_over_delay(monkeypatch):
    monkeypatch.setattr("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0)


def junior_game():
    """Return an opener for a Junior game against the expert, with a known deal."""
    return new_game("junior", vs=["expert"], deal=FIRST_ASKS_DEAL)


def find_arrow(player):
    """Return the position of the first cell on the screen that has the guiding arrow's colour."""
    for y, row in enumerate(player.strips):
        x = 0
        for segment in row:
            if segment.style.bgcolor.name == ARROW_COLOUR:
                return x, y
            x += segment.cell_length
    raise AssertionError(f"nothing points at anything:\n{player.text}")


def steps_to_the_result(player):
    """Yield once for each input until the result is shown, and fail if the game gets stuck."""
    for step in range(MAX_KEYS):
        if player.screen_name == "JuniorPlayAgainScreen":
            return
        yield step
    raise AssertionError(f"stuck at:\n{player.text}")


def words_on_screen(player):
    return re.findall(r"\w+", player.text)


async def test_enter_alone_finishes_a_game_with_at_most_20_words_on_the_screen():
    async with running(new_game("junior", vs=["gentle"], seed=942583)) as player:
        tasks = set()
        for _ in steps_to_the_result(player):
            assert len(words_on_screen(player)) <= 20
            assert not {"Log", "942583", "notes", "ray"} & set(words_on_screen(player))
            tasks.add(player.bottom_screen.scene.task)
            await player.press("enter")
        assert tasks == {"choose", "give", "fish", "draw"}
        assert player.record.result
        assert not player.record.assisted


async def test_clicks_alone_start_a_game_from_the_menu_finish_it_and_play_again(monkeypatch):
    monkeypatch.setattr("cardtui.tui.junior.dialogs.RESULT_DELAY_SECONDS", 0)
    async with running() as player:
        x, y = player.find("5 Junior")
        await player.click_at(x, y + 3)
        first_client = player.client
        for _ in steps_to_the_result(player):
            await player.click_at(*find_arrow(player))
        assert player.record.result
        await player.click_at(*find_arrow(player))
        assert player.screen_name == "JuniorScreen"
        assert player.client is not first_client


@pytest.mark.parametrize("vs", [["human:Leo"], ["gentle", "human:Leo", "memory"]])
async def test_enter_alone_finishes_a_game_with_a_sibling_and_each_gets_a_creature(vs):
    async with running(new_game("junior", vs=vs, name="Mia", **SHORT_GAME_RULES)) as player:
        for _ in steps_to_the_result(player):
            assert len(words_on_screen(player)) <= 20
            assert (
                player.bottom_screen.scene.viewer_seat is None
                or player.screen_name == "JuniorScreen"
            )
            await player.press("enter")
        assert [len(creatures) for creatures in player.app.screen._aquariums] == [1, 1]


async def test_the_junior_screen_records_the_same_moves_as_a_game_without_a_screen():
    async with running(new_game("junior", vs=["gentle"], seed=1)) as player:
        await player.skip_ahead(10**6)
        assert player.record.moves == play_unsaved_game("junior", vs=("gentle",)).moves
        assert player.record.seats[1].name == "Clover"


async def test_a_wrong_answer_changes_nothing_and_leaves_only_the_right_one_in_colour():
    async with running(junior_game()) as player:
        await player.press("5", "enter")
        log_before = player.log
        arrow_x_before, _ = find_arrow(player)

        def hand_colours():
            return {segment.style.bgcolor.name for row in player.segments[15:] for segment in row}

        crab = Palette().colour(get_picture("crab").paint)
        octopus = Palette().colour(get_picture("octopus").paint)
        assert {crab, octopus} <= hand_colours()
        await player.press("7", "g", "right", "z")
        assert (player.log, find_arrow(player)[0]) == (log_before, arrow_x_before)
        assert crab in hand_colours()
        assert octopus not in hand_colours()
        await player.press("enter")
        assert "You give Hoot the 2C." in player.log


async def test_with_no_such_card_the_big_fish_is_pointed_at_whatever_is_pressed():
    async with scene("junior-fish") as player:
        await player.press("3", "5")
        x, y = find_arrow(player)
        await player.click_at(x, y - 4)
        assert 'You say "Go Fish!"' in player.log


async def test_being_asked_looks_nothing_like_your_own_turn():
    async with running(junior_game()) as player:

        def bg_colours():
            """Return the bg colour of every cell in the pond's part of the screen."""
            segments = [segment for row in player.segments[1:13] for segment in row]
            return [segment.style.bgcolor for segment in segments for _ in segment.text]

        on_own_turn = bg_colours()
        await player.press("5", "enter")
        when_asked = bg_colours()
        unchanged = sum(old == new for old, new in zip(on_own_turn, when_asked, strict=True))
        assert unchanged < len(on_own_turn) / 10


async def test_the_arrows_and_a_numeral_choose_a_card_and_then_whom_to_ask():
    async with running(new_game("junior", vs=["gentle", "expert"], deal="2C 5C\n3H\n5H")) as player:
        await player.press("right", "enter", "right", "2", "5", "enter")
        assert "You ask Hoot for fives." in player.log


@pytest.mark.parametrize("key", "hnux")
async def test_a_parents_key_does_nothing_however_often_it_is_pressed_until_help_is_shown(key):
    async with running(junior_game()) as player:
        await player.press("2")
        before = words_on_screen(player), player.log
        await player.press_in_burst(*[key] * 4)
        assert (words_on_screen(player), player.log) == before
        assert player.client.assisted is False
        await player.press("?", "enter", key)
        assert player.client.assisted


async def test_the_notes_go_with_the_next_move_and_a_key_does_not_bring_them_back():
    async with running(junior_game()) as player:
        await player.press("?", "enter", "n")
        assert player.bottom_screen.board.notes.display
        await player.press("2", "n")
        assert not player.bottom_screen.board.notes.display


async def test_the_review_is_reached_from_the_result_only_after_the_help():
    async with scene("junior-result") as player:
        await player.press("r", "s", "h")
        assert player.screen_name == "JuniorPlayAgainScreen"
        await player.press("?", "enter", "r")
        assert player.screen_name == "ReviewScreen"


async def test_the_junior_picture_on_the_menu_resumes_a_game_that_was_left():
    async with running(junior_game()) as player:
        await player.press("2")
        unfinished = player.record
        await player.press("m")
        x, y = player.find("5 Junior")
        await player.click_at(x, y + 3)
        assert (player.record.id, player.record.moves) == (unfinished.id, unfinished.moves)


async def test_help_has_the_deal_and_what_has_just_happened():
    async with running(new_game("junior", vs=["gentle"], seed=3)) as player:
        await player.press("enter", "?")
        help_text = " ".join(words_on_screen(player))
        assert "deal 3" in help_text
        assert "You ask for" in help_text


async def test_a_held_enter_stops_at_the_result_and_a_fresh_press_plays_again(monkeypatch):
    async with scene("junior-result") as player:
        monkeypatch.setattr("cardtui.tui.app.KEY_REPEAT_SECONDS", 10**9)
        await player.press_in_burst("?", *["enter"] * 20)
        assert player.screen_name == "JuniorPlayAgainScreen"
        monkeypatch.setattr("cardtui.tui.app.KEY_REPEAT_SECONDS", 0)
        await player.press("enter")
        assert (player.screen_name, player.record.moves) == ("JuniorScreen", ())


async def test_the_arrow_moves_unless_the_speed_is_instant():
    async with running(junior_game(), speed="fast") as player:
        await player.wait_until(lambda: player.bottom_screen.scene.task)
        await player.settle()
        first = find_arrow(player)
        await player.wait_until(lambda: find_arrow(player) != first)


async def test_a_deck_with_more_ranks_than_creatures_is_played_on_the_go_fish_screen():
    async with running(new_game("junior", ranks=8)) as player:
        assert player.screen_name == "GoFishScreen"


@pytest.mark.parametrize("palette", [Palette(), Palette(colour_count=16), Palette(colour_count=0)])
@pytest.mark.parametrize("size", [Size(15, 8), Size(9, 5)])
def test_the_creatures_differ_in_shape_as_well_as_in_colour(palette, size):
    def shape(rank):
        """Return each cell of a card as its character and whether its bg is the blank card's."""
        cells = []
        for characters, _, bg_colours in creature_card(rank, size, palette).rows[1:-1]:
            for character, bg in zip(characters, bg_colours, strict=True):
                cells.append((character, bg == "card"))
        return cells

    for first, second in combinations(map(shape, RANKS), 2):
        assert sum(a != b for a, b in zip(first, second, strict=True)) >= 4
    paints = {palette.colour(get_picture(creature_for_rank(rank)).paint) for rank in RANKS}
    assert len(paints) == (7 if palette.colour_count else 1)


@pytest.mark.parametrize("colours", [16, 256])
def test_a_faded_card_still_shows_its_creature(colours):
    palette = Palette(colour_count=colours)
    _, _, bg_colours = creature_card(Rank.TWO, Size(15, 8), palette, is_faded=True).rows[4]
    assert len({palette.colour(bg) for bg in bg_colours}) == 2


def test_every_picture_is_a_rectangle_of_known_paints():
    library = load_pictures()
    for name in library.creatures | library.characters | library.faces | library.signs:
        for sprite in (get_picture(name).large, get_picture(name).small):
            assert len(set(map(len, sprite.split()))) == 1, name
            assert set(sprite.lower()) <= {*library.paints, ".", "\n"}, name


async def test_every_seat_area_and_seven_creature_cards_are_in_the_window_at_any_size():
    async with running(new_game("junior", deal="2C 3C 4C 5C 6C 7C 8C\n2D")) as player:
        hand = player.bottom_screen.board.hand
        for width, height, seats in product(range(40, 200, 7), range(16, 70, 3), range(2, 7)):
            size = Size(width, height)
            layout = lay_out(size, seats, has_hand=True)
            seat_parts = [part for seat_area in layout.seats for part in seat_area]
            parts = [layout.draw_pile, layout.hand, *seat_parts]
            assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), size
            assert all(part.area and part in size.region for part in parts), size

            cards = hand.card_regions(layout.hand.size)
            assert len(cards) == 7
            assert not any(a.overlaps(b) for a, b in combinations(cards, 2)), size
            assert all(card.height > 1 and card in layout.hand.size.region for card in cards), size


async def test_go_fish_is_a_crossed_out_grey_creature_that_cannot_be_taken_for_an_ask():
    async with running(junior_game(), speed="slow") as player:
        await player.press("z", "5")
        await player.wait_until(lambda: isinstance(player.bottom_screen.scene.last_event, Missed))
        player.bottom_screen.animator.stop()
        assert "Go Fish!" in player.text

        water = player.bottom_screen.board.junior_layout(player.app.size).seats[1].water
        rows = [row.crop(water.x, water.right) for row in player.strips[water.y : water.bottom]]
        colours = {segment.style.bgcolor.name for row in rows for segment in row}
        # An ask is a creature in colour, on a bubble that has the colour of a card's face.
        assert Palette().colour(get_picture("starfish").paint) not in colours
        assert Palette().colour("card") not in colours
