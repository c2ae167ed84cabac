"""The x-ray on the full screen."""

import re

import pytest

import cardtui
from cardtui.table.playback import Playback
from cardtui.ui.xray.chain import anchors_of, folded
from cardtui.xray.pointers import picture_of
from tests.arena.helpers import ROOT
from tests.ui.driver import new_game, running
from tests.ui.scenes import LUCKY_FISH, SIX, scene

ENDLESS = (ROOT / "assets/deals/endless-war.txt").read_text()


def chains(player):
    rows = (row for row in player.rows if "None" in row and "count" in row)
    return [" ".join(re.findall(r"\w+[♣♦♥♠]", row)) for row in rows]


async def test_x_shows_both_queues_follows_the_game_and_goes_back_to_the_table():
    async with running(new_game("war", deal=ENDLESS)) as player:
        await player.press("x")
        assert chains(player) == ["10♠ 8♥", "9♥ J♥ 7♠"]
        assert all(word in player.text for word in ("▼ head", "▼ tail", "count 3", "assisted"))
        await player.press("enter")
        assert chains(player) == ["8♥ 10♠ 9♥", "J♥ 7♠"]
        await player.press("x")
        assert "▼ head" not in player.text


async def test_the_queues_of_the_endless_war_are_seen_to_come_round():
    async with running(new_game("war", deal=ENDLESS)) as player:
        await player.press("x", *["enter"] * 5)
        assert "back where they began" not in player.text
        await player.press("enter")
        assert chains(player) == ["10♠ 8♥", "9♥ J♥ 7♠"]
        assert "back where they began" in player.text


@pytest.mark.parametrize("in_replay", [False, True])
async def test_the_arrows_go_one_change_a_key_forwards_and_back_through_a_whole_round(in_replay):
    replay = Playback(cardtui.play("war", deal=ENDLESS))
    async with running(
        (lambda club: replay) if in_replay else new_game("war", deal=ENDLESS)
    ) as player:
        await player.press("x")
        seen = []
        for _ in range(13):
            await player.press("right")
            seen.append(player.rows[2:-2])
        lines = [next(row for row in rows if row.startswith(" ▶"))[6:].strip() for rows in seen]
        assert lines[:2] == lines[2:4] == ["self.head = node.next", "self.count -= 1"]
        assert (
            lines[5:8]
            == lines[9:12]
            == ["self.tail.next = node", "self.tail = node", "self.count += 1"]
        )
        assert "take_top, O(1)" in "".join(seen[12])
        for rows in reversed(seen[:-1]):
            await player.press("left")
            assert player.rows[2:-2] == rows


async def test_the_lesson_on_the_linked_list_goes_as_its_page_says():
    async with running(new_game("books", deal=LUCKY_FISH)) as player:
        await player.press("x", "left", "left")
        assert "add_after" in player.text
        await player.press("7", "right", "right")
        assert re.search(r"▶ *\d+ +above.next = node", player.text)
        assert "which unlinks 7♥ and 7♠" in player.text


async def test_a_new_nodes_none_leaves_the_pointer_that_passes_it_alone():
    async with running(new_game("books", deal="2C 7C 9C\n7H KH")) as player:
        await player.press("x", "left", "7", *["right"] * 4)
        assert "A new node holds 7♥" in player.text
        _, y = player.find("7♥  ╯")
        assert "None◀╮" in player.rows[y - 1]
        assert re.search("╰─+▲", player.rows[y + 1]).end() - 1 == player.rows[y].index("9♣")


async def test_the_deal_is_not_made_to_wait_for_its_changes():
    async with running(new_game("war"), speed="slow") as player:
        await player.press("x")
        player.table.begin()
        assert player.table.lens.change is None
        assert player.text.count("count 13") == 2


async def test_while_changes_are_held_there_is_no_score_and_a_stray_key_is_told_why():
    async with running(new_game("books", deal=LUCKY_FISH)) as player:
        await player.press("x")
        assert "You 0 – 0" in player.rows[0]
        await player.press("left", "7", "right", "9")
        assert "You 0 – 0" not in player.rows[0]
        assert "Enter runs them" in player.text


async def test_go_fish_is_played_stepped_and_undone_under_the_x_ray():
    async with running(new_game("books", deal="7C 9C\n3H 7H 7S KH")) as player:
        await player.press("x", "left", "7", "right", "right")
        assert "which unlinks 7♥ and 7♠" in player.text
        await player.press("enter")
        assert chains(player)[:2] == ["7♣ 7♥ 7♠ 9♣", "3♥ K♥"]
        await player.press("u")
        assert chains(player)[:2] == ["7♣ 9♣", "3♥ 7♥ 7♠ K♥"]


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_seven_piles_and_the_line_of_code_fit_the_window(size):
    async with running(new_game("books", vs=SIX), size=size) as player:
        await player.press("x", "left")
        assert player.text.count("head") >= player.text.count("tail") - 3 >= 4
        assert all(words in player.text for words in ("Pond", "add_after", "self.count += 1"))


def test_folding_keeps_both_ends_and_the_focus_and_loses_no_node():
    for count in range(53):
        picture = picture_of(cardtui.Pile([cardtui.Card.parse("2C")] * count))
        runs = folded(count, anchors_of(picture, [count // 2] if count else []), slots=7)
        assert [place for run in runs for place in run] == [*range(count)]
        assert len(runs) <= 7
        assert not count or all(range(n, n + 1) in runs for n in (0, count // 2, count - 1))


def test_folding_never_hides_either_end_of_the_pointer_that_changes():
    playback = Playback(cardtui.play("books", seed=1))
    xray = playback.xray()
    changes = [it for number in range(len(playback.frames)) for it in xray.at(number).changes]
    moved = [it for it in changes if "next now points" in it.words.text(str)]
    assert max(len(it.picture.cards) for it in moved) > 10
    for it in moved:
        runs = folded(len(it.picture.cards), anchors_of(it.picture, it.focus), slots=5)
        ends = it.focus[0], it.picture.nexts[it.focus[0]]
        assert all(range(place, place + 1) in runs for place in ends)


async def test_it_is_refused_at_a_shared_keyboard_with_the_reason():
    async with scene("hand-over") as player:
        await player.press("enter", "x")
        assert "other people have cards to hide" in player.text
        assert not player.record.assisted


async def test_it_stays_on_for_another_game_but_not_past_the_menu():
    async with running(new_game("war", deal="AH\nKS")) as player:
        await player.press("x", "enter", "y")
        assert "▼ head" in player.text
        await player.press("m", "3")
        assert ("▼ head" in player.text, player.record.assisted) == (False, False)
