"""Tests of the Go Fish screen, played with keys and clicks."""

import re

import pytest

from cardtui.core.cards import DECK, Rank
from cardtui.core.sentences import card_symbol
from tests.tui.driver import new_game, running
from tests.tui.scenes import FIVE_OPPONENTS, under_way

DEAL = "You: 7C 7D 10H QS\nComputer: 7S 10C 2D 3D 4D\npond: 9C 8C 6C 5C"


def books_game(**options):
    """Return an opener for a game of books with the cards in DEAL."""
    return new_game("books", deal=DEAL, **options)


def deal_text(cards):
    """Return cards as they are written in a deal file, such as "7C 10H"."""
    return " ".join(map(str, cards))


@pytest.mark.parametrize("variant", ["pairs", "books"])
async def test_a_game_is_played_by_keys_from_the_menu_into_a_second_game(variant):
    async with running() as player:
        await player.press("1" if variant == "pairs" else "2")
        await player.play_until(lambda: len(player.record.moves) > 4)
        await player.skip_ahead(18)
        await player.play_to_the_end()
        first = player.record
        assert first.game == variant
        assert "Play again?" in player.text
        assert "Games won so far: You" in player.text
        await player.press("y")
        second = player.record
        assert second.id != first.id
        assert not second.moves
        assert not any("ask" in line for line in player.log)


@pytest.mark.parametrize("vs", [["memory", "expert"], ["random", "forgetful"] * 2 + ["expert"]])
async def test_three_and_six_seats_are_played_by_keys_and_everyone_is_ranked(vs):
    async with running(new_game("books", vs=vs, seed=4)) as player:
        await player.skip_ahead(40 // len(vs))
        await player.play_to_the_end()
        record = player.record
        seats = record.seats
        for seat, score in zip(seats, record.result.scores, strict=True):
            assert re.search(rf"\d(st|nd|rd|th) {seat.name} \({score}\)", player.text)


@pytest.mark.parametrize("keys", [["t"], ["T"], ["0"], ["1", "0"]])
async def test_tens_are_asked_for_once_however_they_are_typed(keys):
    async with running(books_game()) as player:
        await player.press(*keys)
        assert [line for line in player.log if "ask" in line] == ["You ask for tens."]


async def test_q_asks_for_queens_and_does_not_quit():
    async with running(books_game()) as player:
        await player.press("q")
        assert "You ask for queens." in player.log
        assert player.app.is_running


@pytest.mark.parametrize(
    ("key", "reason"),
    [("k", "You hold no kings."), ("z", "'z' does nothing"), ("u", "There is nothing to undo")],
)
async def test_a_key_that_cannot_be_used_says_why_and_it_is_still_your_turn(key, reason):
    async with running(books_game()) as player:
        await player.press(key)
        assert f" Your turn. {reason}" in player.text
        assert not player.record.moves


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_the_rank_dialog_selects_along_the_hand_and_neither_covers_nor_repeats_it(size):
    async with running(books_game(), size=size) as player:
        hand = player.bottom_screen.board.hand
        await player.press("enter")
        box = player.app.screen.box_region(player.app.size)
        assert box.height == 1
        assert not box.overlaps(hand.region)

        for rank in (Rank.TEN, Rank.QUEEN, Rank.SEVEN, Rank.TEN):
            await player.press("right")
            selected = [widget for widget in hand.card_widgets if widget.is_selected]
            assert [widget.cards[0].rank for widget in selected] == [rank]
            assert f"Ask for {rank.plural}?" in player.rows[box.y]
        await player.press("enter")
        assert "You ask for tens." in player.log


@pytest.mark.parametrize("key", ["escape", "backspace"])
async def test_the_rank_dialog_closes_without_asking(key):
    async with running(books_game()) as player:
        await player.press("space", key)
        assert player.screen_name == "GoFishScreen"
        assert not player.record.moves


async def test_with_a_choice_of_targets_one_more_key_picks_whom():
    async with running(new_game("books", vs=["random"] * 2, deal="7C 8C\n2D\n7S 3D")) as player:
        await player.press("7")
        assert "Who do you want to ask for sevens?" in player.text
        await player.press("2")
        assert "You ask Puddle for sevens." in player.log


async def test_a_digit_that_names_no_player_changes_the_rank():
    async with running(new_game("books", vs=["random"] * 2, deal="7C 8C\n2D\n7S 3D")) as player:
        await player.press("7", "9")
        assert "Press 1 to 2 to ask someone for sevens." in player.text
        await player.press("8", "1")
        assert "You ask Dizzy for eights." in player.log


async def test_your_turn_begins_by_naming_the_cards_that_you_gave_away():
    deal = "7C 9C 9D QS\n9S\npond: 3C 4C"
    async with running(new_game("books", deal=deal)) as player:
        await player.press("7")
        assert re.search("Your turn. You gave away the 9. and 9.\\.", player.text)
        await player.press("q")
        assert not re.search("gave away the 9", player.text)


async def test_with_a_single_possible_target_nobody_is_asked_whom():
    hands = [deal_text(DECK[:26]), "", deal_text(DECK[26:])]
    deal = f"You: {hands[0]}\nOtter:\nHeron: {hands[2]}"
    async with running(new_game("books", vs=["random"] * 2, deal=deal)) as player:
        await player.press("7")
        assert "You ask Puddle for sevens." in player.log


async def test_a_click_on_a_card_asks_and_a_click_on_the_footer_presses_its_key():
    async with running(books_game()) as player:
        await player.click("10♥")
        assert "You ask for tens." in player.log
        await player.click("undo")
        await player.click("undo")
        assert "You ask for tens." not in player.log


async def test_a_key_pressed_while_moves_are_shown_skips_them_and_is_not_a_move():
    async with running(books_game(), speed="slow") as player:
        await player.press_in_burst("z", "q")  # The z skips the animation of the deal.
        assert "Your turn." not in player.text
        assert not any("Dizzy asks" in line for line in player.log)
        await player.press("7")
        assert "Your turn." in player.text
        assert "You ask for sevens." not in player.log


async def test_the_table_never_shows_a_card_before_the_log_has_told_of_it():
    async with running(books_game(), speed="slow") as player:
        await player.press("space", "7")
        scene = player.bottom_screen.scene
        in_flight_at_each_check = []

        def has_arrived():
            is_logged = any("7S" in line for line in player.log)
            is_held = any(str(card) == "7S" for card in scene.view.hand)
            assert is_logged or not is_held
            in_flight_at_each_check.append(is_logged and not is_held)
            return is_held

        await player.wait_until(has_arrived)
        assert any(in_flight_at_each_check)


async def test_the_card_that_just_arrived_is_marked():
    async with running(books_game()) as player:
        await player.press("7")
        assert re.findall(r"(\w+.) *★ ", player.text.replace("· ★ new", "")) == ["7♠"]


@pytest.mark.parametrize("size", [(80, 24), (140, 45), (72, 23)])
async def test_every_card_of_a_32_card_hand_is_visible(size):
    hand = DECK[:32]
    async with running(new_game("books", deal=f"{deal_text(hand)}\nAS"), size=size) as player:
        await player.press("enter")
        assert [card for card in hand if card_symbol(card) not in player.text] == []


async def test_every_card_of_a_32_card_hand_is_visible_in_the_smallest_window():
    async with running(
        new_game("books", deal=f"{deal_text(DECK[:32])}\nAS"), size=(40, 16)
    ) as player:
        assert len(re.findall("[♣♦♥]", player.text)) == 32


@pytest.mark.parametrize("owner", [0, 1])
async def test_all_26_pairs_are_visible_even_when_one_side_has_them_all(owner):
    hands = ["You:", "Computer:"]
    hands[owner] += " " + deal_text(DECK)
    async with running(new_game("pairs", deal="\n".join(hands), refill="none")) as player:
        assert player.screen_name == "PlayAgainScreen"
        layout = player.bottom_screen.board.layout(player.app.size)
        region = layout.seats[1].shrink((1, 1, 1, 1)) if owner else layout.sets
        rows = player.rows[region.y : region.bottom]
        shown = " ".join(row[region.x : region.right] for row in rows)
        ranks = re.findall(r"(?<!×)\b(?:10|[2-9TJQKA])\b", shown.replace("Your pairs: 26", ""))
        assert len(ranks) + shown.count("×2") == 26
        assert {rank.replace("T", "10") for rank in ranks} == {rank.label for rank in Rank}


async def test_a_hint_names_an_ask_with_its_reason_and_marks_the_game_as_assisted():
    async with running(books_game()) as player:
        await player.press("h")
        assert "A hint marks the game as assisted." in player.text
        assert not player.record.assisted
        await player.press("h")
        assert re.fullmatch(r"Hint: Ask for \w+\. .+\.", player.log[-1])
        assert "assisted" in player.rows[0]


async def test_notes_are_off_until_asked_for_and_then_say_in_words_what_an_opponent_holds():
    deal = "7C 9C QS\n7S 2D 2H\npond: 3C 4C"
    async with running(new_game("books", deal=deal, vs=["expert"])) as player:
        await player.press("9")
        assert "Notes" not in player.text
        asked_rank = player.bottom_screen.scene.asked_rank
        await player.press("n", "n")
        notes = player.bottom_screen.board.notes.region
        text = "\n".join(row[: notes.right] for row in player.rows[notes.y + 1 : notes.bottom])
        assert re.search(rf"Hoot +has .*\b{asked_rank.label}\b", text)
        assert set(re.findall(r"\d+", text)) <= {rank.label for rank in Rank}


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_the_notes_have_a_row_for_each_of_five_opponents(size):
    async with running(under_way("books", 3, vs=FIVE_OPPONENTS), size=size) as player:
        await player.press("n", "n")
        notes = player.bottom_screen.board.notes.region
        text = "\n".join(row[: notes.right] for row in player.rows[notes.y : notes.bottom])
        names = player.bottom_screen.board.player_names.by_seat[1:]
        assert [name for name in names if not re.search(rf"{name} +[a-z]", text)] == []


async def test_undo_is_in_the_footer_only_once_there_is_a_move_to_undo():
    async with running(new_game("pairs", seed=2)) as player:
        assert "undo" not in player.rows[-1]
        await player.press("h")
        assert "undo" in player.rows[-1]


async def test_help_shows_the_rules_really_in_force_and_the_keys():
    async with running(new_game("books", hand_size=3, refill="one")) as player:
        await player.press("?")
        for text in ("Everyone gets 3 cards", "Draw one new card", "get a hint"):
            assert text in player.text


async def test_a_speed_chosen_with_plus_or_minus_is_remembered():
    async with running(books_game()) as player:
        await player.press("-", "-", "-", "+", "+")
        assert "Speed: fast." in player.text
    async with running(books_game(), speed=None) as player:
        assert player.app.settings.speed == "fast"


async def test_a_right_call_lets_you_choose_who_starts_and_a_wrong_one_closes_the_toss():
    starters = set()
    for call in "ht":
        async with running(new_game("pairs", seed=2)) as player:
            await player.press(call)
            if player.screen_name == "CoinTossScreen":
                assert "Who starts?" in player.text
                await player.press("y")
            assert player.screen_name == "GoFishScreen"
            starters.add(next(line for line in player.log if line.endswith(" turn.")))
    assert starters == {"Your turn.", "Dizzy's turn."}


async def test_undo_goes_back_as_far_as_the_toss_and_the_coin_stays_as_it_was():
    async with running(new_game("pairs", seed=2)) as player:
        await player.press("h")
        landed = next(line for line in player.log if "It's" in line)
        await player.press_next_game_key()
        await player.press_next_game_key()
        await player.press(*["u"] * (1 + len(player.record.moves)))
        assert "Heads or tails?" in player.text
        await player.press("h")
        assert landed in player.log


async def test_same_deal_again_gives_the_same_cards():
    async with running(new_game("books", seed=9, refill="none", hand_size=2)) as player:
        await player.play_to_the_end()
        first = player.record
        await player.press("s")
        assert player.record.deal == first.deal
        assert not player.record.moves


async def test_a_bot_that_raises_ends_the_program_with_a_report(tmp_path):
    bot = tmp_path / "bad.py"
    bot.write_text("class Bad:\n    def choose(self, view, rng):\n        return 1 / 0\n")

    def open_game(app_state):
        app_state.bot_loader.load([f"{bot}:Bad"])
        return books_game(vs=[f"{bot}:Bad"])(app_state)

    async with running(open_game) as player:
        await player.pilot.press("q")
        await player.wait_until(lambda: player.app.return_value)
    assert "bad.py, line 3: ZeroDivisionError" in player.app.return_value
    assert "cardtui resume" in player.app.return_value


@pytest.mark.parametrize(
    ("key", "advice"), [("-", "For a 6"), ("_", "For the 8"), ("è", "For the 7")]
)
async def test_the_top_row_of_an_azerty_keyboard_says_how_to_get_its_digits(key, advice):
    async with running(books_game()) as player:
        await player.press(key)
        assert f"{advice} on that key, hold Shift." in player.text
        assert player.app.settings.speed == ("fast" if key == "-" else "instant")


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (140, 45), (63, 47)])
@pytest.mark.parametrize("opponents", [1, 3])
async def test_the_toss_cuts_no_seat_or_pond_in_two_and_leaves_the_hand(size, opponents):
    async with running(new_game("pairs", vs=("random",) * opponents, seed=2), size=size) as player:
        toss_dialog = player.app.screen
        box = toss_dialog.box_region(player.app.size)
        layout = toss_dialog.screen_below.board.layout(player.app.size)
        beneath = [part for part in (*layout.seats, layout.pond, layout.log) if box.overlaps(part)]
        assert beneath
        assert all(box.contains_region(part) for part in beneath)
        assert not box.overlaps(layout.hand)
