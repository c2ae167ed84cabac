"""Tests of the War screen, its war dialog and its layout."""

import re
import tracemalloc
from itertools import combinations, product

import pytest
from textual.geometry import Size

import cardtui
from cardtui.app.state import AppState
from cardtui.core.sentences import make_sentence
from cardtui.tui.war.board import lay_out
from cardtui.tui.war.panels import seat_columns
from cardtui.tui.war.widgets import Pot
from cardtui.tui.widgets.log_pane import LogPane
from tests.session.helpers import runner_record
from tests.tui.driver import new_game, running
from tests.tui.scenes import FOUR_HANDS_DEAL

DOUBLE_WAR = "JC 4D AH 10D 2S KS 5D\nJD 9H 6C 10S QH 3C 9S"
COMPUTERS = ["computer"] * 3


@pytest.mark.parametrize("key", ["3", "4"])
async def test_a_game_is_played_by_keys_from_the_menu_into_a_second_game(key):
    async with running() as player:
        await player.press(key, "enter", "e")
        await player.wait_for_text("Play again?")
        assert player.record.result
        await player.press("y")
        assert player.screen_name == "WarScreen"
        assert not player.record.moves
        assert len(player.bottom_screen.board.scene.count_history) == 1


async def test_a_round_shows_both_cards_who_took_them_and_both_counts():
    async with running(new_game("war", deal="AH 2H 3H\nKS 4S 5S")) as player:
        await player.press("enter")
        table_text = "\n".join(row[:52] for row in player.rows)
        for text in ("A♥", "K♠", "You take both."):
            assert text in table_text
        assert re.search(r" 4 .* 2 .*\n.*cards .* cards", table_text)


async def test_the_battle_shows_each_war_piling_on_and_turns_up_the_cards_only_once_won():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:
        await player.press("enter")
        assert player.screen_name == "WarBattleScreen"
        assert all(text in player.text for text in ("J♣", "J♦", "Pot: 2 cards"))
        await player.press("space")
        assert all(text in player.text for text in ("10♦", "10♠", "Pot: 8 cards", "WAR again"))
        assert not any(card in player.text for card in ("4♦", "A♥", "9♥", "6♣"))
        await player.press("enter")
        assert all(text in player.text for text in ("5♦", "9♠", "Dizzy takes all 14 cards."))
        assert all(card in player.text for card in ("4♦", "A♥", "9♥", "K♠", "Q♥"))
        await player.press("enter")
        assert player.screen_name == "PlayAgainScreen"


async def test_the_pot_grows_with_each_war_and_is_gone_once_it_is_taken():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:

        def pot_width():
            pot = player.app.screen.query_one(Pot).region
            return len(player.rows[pot.y][pot.x : pot.right].strip())

        await player.press("enter")
        width_at_first_tie = pot_width()
        await player.press("enter")
        assert pot_width() > 2 * width_at_first_tie > 0
        await player.press("enter")
        assert "Dizzy takes all 14 cards." in player.text
        assert pot_width() == 0
        assert "Pot" not in player.text


async def test_the_second_card_turns_after_a_pause_and_the_log_waits_for_it():
    async with running(new_game("war", deal="AH 2H 3H\nKS 4S 5S"), speed="slow") as player:
        player.send("enter")
        await player.wait_for_text("A♥")
        assert "K♠" not in player.text
        await player.wait_for_text("K♠")


async def test_w_stops_at_the_next_war():
    async with running(new_game("war-classic", seed=3)) as player:
        await player.press("w")
        await player.wait_until(lambda: player.screen_name == "WarBattleScreen")
        assert player.log.count("A tie: WAR!") == 1
        assert player.log[-1] == "A tie: WAR!"


async def test_autoplay_goes_through_battles_by_itself():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:
        await player.press("a")
        await player.wait_for_text("Play again?")
        assert player.record.result.winners == (1,)


async def test_a_stops_autoplay():
    async with running(new_game("war-classic", seed=3), speed="fast") as player:
        await player.press("a")
        await player.wait_until(lambda: player.bottom_screen.board.scene.view.round >= 2)
        await player.press("a")
        await player.wait_until(lambda: player.bottom_screen.animator.is_waiting_for_input)
        assert player.record.result is None


async def test_an_endless_game_is_drawn_and_you_are_told_why():
    async with running(new_game("war", deal="2S 5S\n6H 3H 4H")) as player:
        await player.press("e")
        await player.wait_for_text("Play again?")
        result = " ".join(row[1:51].strip() for row in player.rows)
        assert "It's a draw. The same rounds keep repeating" in result


async def test_leaving_during_the_deciding_war_still_gives_the_result():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:
        await player.press("enter", "m")
        await player.wait_for_text("That game of War was over. Dizzy wins.")


async def test_a_long_skip_still_lets_the_screen_handle_keys(monkeypatch):
    monkeypatch.setattr("cardtui.games.war.play_modes.ROUNDS_PER_SKIP", 2)
    async with running(new_game("war-classic", seed=3)) as player:
        client = player.client
        await player.press_in_burst("e", "m")
        assert player.screen_name == "MenuScreen"
        assert runner_record(client).moves
        assert runner_record(client).result is None


@pytest.mark.parametrize(("key", "screen"), [("w", "WarBattleScreen"), ("e", "PlayAgainScreen")])
async def test_a_skip_from_within_a_battle_finishes_that_battle_first(key, screen):
    deal = "JC 4D AH 10D 2S KS 5D 2C 3D 3H 4H\nJD 9H 6C 10S QH 3C 9S 2D 7H 8H 8C"
    async with running(new_game("war", deal=deal)) as player:
        await player.press("enter", key)
        await player.wait_until(lambda: player.screen_name == screen)
        assert "Dizzy takes all 14 cards." in player.log


async def test_two_people_can_play_war():
    async with running(new_game("war", vs=["human:Ana"], name="Ben", deal="2H\nKS")) as player:
        await player.press("enter")
        assert "Ana wins!" in player.text


async def test_the_log_scrolls_and_rewraps():
    async with running(new_game("war", seed=5, rounds=20), paints_every_update=True) as player:
        await player.press("e", *["pageup"] * 10)
        assert "The cards are dealt." in player.text
        assert not any("You turn over the" in row and "Dizzy the" in row for row in player.rows)
        await player.resize(140, 45)
        assert any("You turn over the" in row and "Dizzy the" in row for row in player.rows)


def test_the_logs_memory_is_bounded_however_long_the_game():
    log = LogPane()

    def memory_after(rounds):
        for number in range(rounds):
            log.write([make_sentence(f"Round {number:06}.")])
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    early = memory_after(2_000)
    late = memory_after(20_000)
    tracemalloc.stop()
    assert late < early * 1.2


async def test_a_battle_that_was_left_is_shown_again_but_one_that_was_finished_is_not():
    def resume_last_game(app_state):
        return app_state.resume(app_state.game_store.last_unfinished().id)

    async with running(new_game("war", seed=3)) as player:
        await player.press("w")
        at_the_tie = player.text
    async with running(resume_last_game) as player:
        assert player.text == at_the_tie
        await player.play_until(lambda: player.screen_name == "WarScreen")
    async with running(resume_last_game) as player:
        assert player.screen_name == "WarScreen"


async def test_a_deciding_battle_that_was_left_can_be_resumed_and_is_counted_once():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:
        await player.press("enter")
        game_id = player.record.id
    async with running(lambda app_state: app_state.resume(game_id)) as player:
        assert player.screen_name == "WarBattleScreen"
        await player.play_to_the_end()
    app_state = AppState()
    app_state.announce_unseen_results()
    assert app_state.data_dir.take_messages() == []
    assert len(app_state.game_store.list_games().games) == 1


async def test_a_result_that_was_never_seen_is_told_once_on_the_next_start():
    async with running(new_game("war", deal=DOUBLE_WAR)) as player:
        await player.press("enter")
    async with running() as player:
        await player.wait_for_text("That game of War was over. Dizzy wins.")
    assert not list(AppState().game_store.unseen_results(None))


async def test_two_at_one_keyboard_each_have_a_key_and_enter_turns_for_both():
    async with running(new_game("war", vs=["human:Ana"], name="Ben")) as player:
        assert "Ben [d]" in player.text
        assert "Ana [k]" in player.text
        await player.press("k", "k")
        assert "Ana ✓" in player.text
        assert player.record.moves == ()
        await player.press("d")
        assert "Round 1" in player.text
        await player.press("enter")
        assert "Round 2" in player.text


async def test_four_at_one_keyboard_each_turn_their_own_card_to_the_end():
    vs = ["human:Ana", "human:Cy", "human:Di"]
    async with running(new_game("war", vs=vs, name="Ben", seed=3)) as player:
        assert all(text in player.text for text in ("Ben [z]", "Ana [d]", "Cy [k]", "Di [p]"))
        await player.press("p", "z", "k")
        assert player.text.count("✓") == 3
        assert player.record.moves == ()
        await player.press("d")
        while player.screen_name != "PlayAgainScreen":
            keys = ["z", "d", "k", "p"] if player.screen_name == "WarScreen" else ["enter"]
            await player.press_in_burst(*keys)
        assert player.record.result == cardtui.play("war", seats=4, seed=3).result
        scores = player.record.result.scores
        name = player.record.seats[scores.index(0)].name
        assert f"{name} is out, so whoever has the most cards wins." in player.text


def hot_seat_game(deal):
    """Return an opener for a War game at one keyboard: Ben has the key d, Ana g and Cy k."""
    return new_game("war-classic", vs=["human:Ana", "human:Cy"], name="Ben", deal=deal, face_down=1)


# A deal for three players in which the first two tie, while the third only watches the war.
WAR_OF_TWO = "9C 2C AC 5C\n9D 3D 4D 6D\n8H 7H 2H"


async def test_a_players_key_clears_the_last_round_away_and_the_table_says_who_is_awaited():
    async with running(hot_seat_game("AC 2C\nKD 3D\nQH 4H")) as player:
        await player.press("enter")
        assert "Ben ★ [d]" in player.text
        await player.press("g")
        assert player.bottom_screen.board.scene.played_cards == {}
        assert "Ana ✓" in player.text
        assert "Waiting for Ben and Cy." in player.text


async def test_a_war_begins_when_each_fighter_has_pressed_their_own_key():
    async with running(hot_seat_game(WAR_OF_TWO)) as player:
        await player.press("enter", "d", "d", "k")
        assert all(text in player.text for text in ("Ana [g]", "Pot: 3 cards"))
        await player.press("g")
        assert "Ben takes all 7 cards." in player.text
        await player.press("k")
        assert player.screen_name == "WarScreen"
        assert "sits out" not in player.text


async def test_one_childs_key_does_not_skip_the_wars_animation_for_everyone():
    async with running(hot_seat_game(WAR_OF_TWO)) as player:
        await player.press("enter")
        player.app.settings.speed = "slow"
        await player.press_in_burst(*"dgdddd")
        assert player.screen_name == "WarBattleScreen"
        assert player.bottom_screen.animator.delay_factor > 0


@pytest.mark.parametrize("earlier_keys", [(), ("enter",)], ids=["at the table", "in a battle"])
async def test_with_several_at_the_keyboard_a_skip_needs_a_second_press(earlier_keys):
    async with running(hot_seat_game(WAR_OF_TWO)) as player:
        await player.press(*earlier_keys, "e")
        assert "Skip to the end?" in player.text
        assert player.record.result is None
        await player.press("e")
        await player.wait_for_text("Play again?")


async def test_with_several_at_the_keyboard_the_x_ray_needs_a_second_press():
    async with running(hot_seat_game(WAR_OF_TWO)) as player:
        await player.press("x")
        assert not player.record.assisted
        await player.press("x")
        assert player.record.assisted


async def test_the_celebration_names_the_winner_and_asks_for_no_key():
    async with running(hot_seat_game("AC\nKD\nQH"), speed="slow") as player:
        await player.press("enter")

        def celebration_screen():
            """Return the screen's text while the celebration is on it."""
            text = player.text
            is_celebrating = player.screen_name == "WarScreen" and "Ben wins!" in text
            return text if is_celebrating else None

        text = await player.wait_until(celebration_screen)
        assert "press" not in text.lower()


async def test_a_tie_is_not_called_everyones_when_some_are_out():
    async with running(hot_seat_game("AC 9C 2C 3C\nKD 9D 4D 5D\nQH")) as player:
        await player.press("enter", "enter")
        assert "It is between Ben and Ana." in player.text


async def test_a_win_that_two_of_four_share_is_not_called_a_draw():
    async with running(new_game("war", vs=COMPUTERS, seed=2)) as player:
        await player.press("e")
        await player.wait_for_text("You and Puddle share the win!")
        assert "Games won so far: You 1, Dizzy 0, Puddle 1, Quack 0 " in player.text


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (160, 48)])
async def test_a_battle_for_four_shows_who_fights_who_watches_and_every_card_that_was_won(size):
    async with running(new_game("war", vs=COMPUTERS, deal=FOUR_HANDS_DEAL), size=size) as player:
        await player.press("enter")
        assert player.text.count("sits out") == 1
        assert "Pot: 4 cards" in player.text
        await player.press("enter")
        assert player.text.count("sits out") == 2
        assert "Pot: 13 cards" in player.text
        await player.press("enter")
        box = player.app.screen.box_region(player.app.size)
        shown = set(re.findall(r"(?:10|\w)[♣♦♥♠]", "".join(player.rows[box.y : box.bottom])))
        assert len(shown) == 19
        assert "You take all 19 cards." in player.text


async def test_someone_who_is_out_is_shown_so_and_can_watch_the_rest():
    deal = "2C\nAH 9H 8H\nKS 3S 4S"
    async with running(new_game("war-classic", vs=COMPUTERS[:2], deal=deal)) as player:
        await player.press("enter")
        assert all(text in player.text for text in ("0 cards", "Press Enter to watch"))
        await player.play_to_the_end()
        assert "Dizzy wins." in player.text


async def test_a_pile_of_winnings_is_shown_apart_and_in_the_x_ray():
    async with running(new_game("war", deal="AH 2H\nKS 4S 5S", pickup="pile")) as player:
        await player.press("enter")
        assert re.search(r" 3 .*\n.*cards.*\n.*2 won", player.text)
        await player.press("x", "x")
        assert "You won" in player.text


async def test_the_chart_is_in_the_result_and_the_replay_but_not_in_play():
    async with running(new_game("war", vs=COMPUTERS, seed=3)) as player:
        await player.press("enter")
        assert "round by round" not in player.text
        await player.press("e")
        await player.wait_for_text("round by round")
        assert len(player.bottom_screen.board.scene.count_history) == 3 * (
            player.record.result.length + 1
        )
        await player.press("n", "h", "p")
        assert player.screen_name == "ReplayScreen"
        assert "round by round" in player.text


async def test_a_game_for_three_is_resumed_as_it_was_left():
    async with running(new_game("war", vs=COMPUTERS[:2], seed=5, pickup="pile")) as player:
        await player.press("enter", "enter")
        before = player.text
    async with running() as player:
        await player.press("r")
        assert player.text == before


@pytest.mark.parametrize("has_chart", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_at_any_size_every_seat_is_on_the_table_and_clear_of_the_others(seats, has_chart):
    for size in product(range(40, 220, 7), range(16, 70, 3)):
        table = lay_out(Size(*size), seats, has_chart).table
        parts = [part for column in seat_columns(table, seats) for part in column]
        assert all(part.area and table.contains_region(part) for part in parts), size
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), size
