import re
from types import SimpleNamespace

import pytest

from cardtui import replay
from cardtui.core.words import in_symbols
from cardtui.games.gofish import DrewLucky, Gave, Laid
from cardtui.table.lineup import Lineup
from tests.ui.driver import MOST_KEYS, new_game, running

TWO_HANDS = "2C 3C\n4D 5D\npond: 9S"
CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


def family(game="books", **options):
    return new_game(game, vs=["human:Ana", "expert"], name="Ben", seed=7, **options)


def known_to(record, seat):
    """Every card that this seat has held or has seen shown."""
    cards = set()
    for event, view in replay(record, seat):
        cards.update(view.hand, event.cards if isinstance(event, Gave | Laid) else ())
        cards.update([event.card] if isinstance(event, DrewLucky) else ())
    return set(map(in_symbols, cards))


def check_secrets(player):
    shown = set(CARD.findall(player.text))
    if player.screen == "HandOverScreen":
        assert not shown
        return
    shown |= set(CARD.findall(" ".join(x.text(in_symbols) for x in player.table.board.log.lines)))
    assert shown <= known_to(player.record, player.chair.seating.seat)


@pytest.mark.usefixtures("quick_hand_overs")
async def test_no_frame_shown_to_one_person_holds_anothers_hidden_card():
    async with running(family()) as player:
        viewers = set()
        for step in range(1, MOST_KEYS):
            if player.screen == "PlayAgainDialog":
                break
            check_secrets(player)
            viewers.add(player.chair.seating.seat)
            undo = step % 13 == 0 and player.screen == "GoFishTable"
            await (player.press("u") if undo else player.take_a_step())
        assert player.record.result
        assert viewers == {None, 0, 1}


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_first_turn_waits_behind_a_hand_over_that_names_the_person():
    async with running(family("pairs")) as player:
        assert "Pass the keyboard to" in player.text
        assert "Ben" in player.text
        await player.press("space", "7", "h")
        assert player.screen == "HandOverScreen"
        await player.press("enter")
        assert player.screen == "CallDialog"


@pytest.mark.usefixtures("quick_hand_overs")
async def test_a_person_is_told_what_happened_since_their_last_turn():
    async with running(family()) as player:
        await player.play_until(lambda: "Since your last turn:" in player.log)
        news = player.log[player.log.index("Since your last turn:") :]
        assert any(line.startswith("Ana asks") for line in news)
        assert not any(line.startswith("You ask") for line in news)


@pytest.mark.usefixtures("quick_hand_overs")
async def test_resume_begins_with_a_hand_over():
    async with running(family()) as player:
        for _ in range(8):
            await player.take_a_step()
        await player.press("m", "enter")
        assert player.screen == "HandOverScreen"
        check_secrets(player)
        await player.press("enter")
        check_secrets(player)


@pytest.mark.parametrize(
    "keys", [["2", "enter"], ["enter"] * 12, ["2", "x", "enter"], ["2", "?", "x", "enter"]]
)
async def test_only_a_fresh_press_after_a_quiet_moment_opens_the_next_hand(keys):
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        await player.take_a_step()
        await player.mash(*keys)
        assert player.screen == "HandOverScreen"
        assert "Ana" in player.text
        await player.take_a_step()
        assert "Ana ·" in player.rows[14]


async def test_neither_tapping_nor_clicking_for_seconds_opens_the_next_hand(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    for module in ("cardtui.ui.app", "cardtui.ui.table.hand_over"):
        monkeypatch.setattr(f"{module}.time", clock)
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        for tap in range(8):
            clock.now += 0.7
            await (player.press("enter") if tap % 2 else player.pilot.click(offset=(40, 17)))
            await player.settle()
            assert player.screen == "HandOverScreen"
        clock.now += 1.1
        await player.sees("Press Enter to see")
        await player.click("Press Enter to see")
        assert player.screen == "GoFishTable"


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_deals_number_is_long_and_is_shown_only_once_the_game_is_over():
    lineup = Lineup("books", ("human:Ana",), {"refill": "none", "hand-size": 2})
    async with running(lambda club: club.start(lineup)) as player:
        seed = player.record.seed
        await player.play_until(lambda: player.record.moves)
        assert seed > 10**9
        for keys in ([], ["m", "h"], ["p"]):
            await player.press(*keys)
            assert str(seed)[:6] not in player.text
        await player.press("m", "enter")
        await player.play_to_the_end()
        assert f"deal {seed}" in player.rows[0]


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_hand_over_says_how_the_last_turn_ended_but_not_what_was_drawn():
    async with running(new_game("books", vs=["human:Ana"], name="Ben", deal=TWO_HANDS)) as player:
        await player.press("enter", "2")
        assert 'Ben asks for twos. Ana says "Go Fish!"' in player.text
        assert "9" not in player.text


async def test_hurrying_with_enter_stops_at_your_draw_and_never_opens_the_next_hand():
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS), speed="slow") as player:
        await player.take_a_step()
        await player.mash("x", "2", "enter")
        assert player.screen == "GoFishTable"
        assert "9♠" in player.text
        await player.mash("enter", "enter", "enter")
        assert player.screen == "HandOverScreen"
        await player.take_a_step()
        assert "Ana ·" in player.rows[14]


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_deal_of_an_open_game_cannot_be_played_again_to_see_its_hands():
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        await player.press("enter", "2", "m", "h", "s")
        assert player.screen == "HistoryScreen"
        assert "Finish that game first" in player.text


@pytest.mark.usefixtures("quick_hand_overs")
async def test_the_replay_of_an_open_game_shows_nobodys_hand():
    async with running(new_game("books", vs=["human:Ana"], deal=TWO_HANDS)) as player:
        await player.press("enter", "2", "m", "h", "p", "end", "f")
        assert player.screen == "ReplayScreen"
        assert "asks for twos" in player.text
        assert not CARD.findall(player.text)
