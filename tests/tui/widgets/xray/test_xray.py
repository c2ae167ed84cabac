"""The x-ray on the full screen."""

import re

import pytest

import cardtui
from cardtui.classroom.xray.game_trace import Xray
from cardtui.classroom.xray.snapshot import snapshot_of_cards
from cardtui.session.playback import Playback
from cardtui.tui.widgets.xray.folding import folded
from tests.classroom.helpers import ROOT
from tests.tui.driver import new_game, running
from tests.tui.scenes import LUCKY_FISH, SIX, scene


def deal(name):
    return (ROOT / f"assets/deals/{name}.txt").read_text()


ENDLESS = deal("endless-war")


def arrows(player):
    """Each label, with the node that its arrow comes down on."""
    rows = player.rows
    return {
        (found[1], rows[y + 1 + (found[0][0] == "╭")][found.start() :].split()[0])
        for y, row in enumerate(rows)
        for found in re.finditer(r"[▼╭] (\w+(, \w+)*)", row)
    }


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
        (lambda app_state: replay) if in_replay else new_game("war", deal=ENDLESS)
    ) as player:
        await player.press("x")
        seen = []
        for _ in range(11):
            await player.press("right")
            seen.append(player.rows[2:-2])
        lines = [next(row for row in rows if row.startswith(" ▶"))[6:].strip() for rows in seen]
        assert lines[:2] == lines[2:4] == ["node = self.head", "self.head = node.next"]
        assert lines[5:7] == lines[8:10] == ["self.tail.next = node", "self.tail = node"]
        assert re.search(r"On the table +\w+ 10♠ +\w+ 9♥", "".join(seen[3]))
        assert "take_top, O(1)" in "".join(seen[10])
        for rows in reversed(seen[:-1]):
            await player.press("left")
            assert player.rows[2:-2] == rows


async def test_the_lesson_on_the_linked_list_goes_as_its_page_says():
    async with running(new_game("books", deal=LUCKY_FISH)) as player:
        await player.press("x", "right", "7", "right", "right")
        assert "take, O(n), a walk to the place" in player.text
        await player.press("right", "right")
        assert arrows(player) >= {"above": "4♦", "node": "7♥"}.items()
        await player.press(*["right"] * 5)
        assert re.search(r"def take_after(.|\n)*▶ *\d+ +above.next = node", player.text)
        assert "which unlinks 7♥ and 7♠" in player.text
        assert arrows(player) >= {"above": "4♦", "node": "8♠"}.items()


async def test_the_empty_queue_is_three_presses_away():
    async with running(new_game("war", deal=deal("last-card"))) as player:
        await player.press("x", *["right"] * 3)
        assert "tail becomes None: the list is empty" in player.text
        assert ("head, tail", "None") in arrows(player)


async def test_seven_cards_of_war_are_whole_on_a_projector():
    async with running(new_game("war", deal=deal("double-war")), size=(140, 45)) as player:
        await player.press("x", "right")
        assert player.text.count("────▶") == 14
        assert "…" not in player.text


async def test_a_new_nodes_none_leaves_the_pointer_that_passes_it_alone():
    async with running(new_game("books", deal="2C 7C 9C\n7H KH")) as player:
        await player.press("x", "left", "7", *["right"] * 10)
        assert "a new node, 7♥" in player.text
        x, y = player.find("7♥  ╮")
        assert player.rows[y + 1][x - 1 :].startswith("None◀╯")
        assert player.rows[y + 1].index("▲") == player.rows[y].index("9♣")
        assert re.search("╰─+╯", player.rows[y + 2]).end() - 1 == player.rows[y].index("9♣")


async def test_the_deal_is_not_made_to_wait_for_its_changes():
    async with running(new_game("war"), speed="slow") as player:
        await player.press("x")
        player.table.before_show()
        assert player.table.xray_cursor.change is None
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
        await player.press("x", "left", "7", *["right"] * 8)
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
        assert all(words in player.text for words in ("Pond", "add_after", "= node"))


def test_folding_keeps_both_ends_and_the_focus_and_loses_no_node():
    for count in range(53):
        picture = snapshot_of_cards([cardtui.Card.parse("2C")] * count)
        runs = folded(picture, [count // 2] if count else [], slots=7)
        assert [place for run in runs for place in run] == [*range(count)]
        assert len(runs) <= 7
        assert not count or all([n] in runs for n in (0, count // 2, count - 1))


def test_folding_never_hides_either_end_of_the_pointer_that_changes():
    playback = Playback(cardtui.play("books", seed=1))
    xray = Xray(playback.reveal_game())
    changes = [
        it for number in range(len(playback.frames)) for _, it in xray.trace_at(number).changes
    ]
    moved = [it for it in changes if "next now points" in it.description.to_text(str)]
    assert max(len(it.snapshot.cards) for it in moved) > 10
    for it in moved:
        runs = folded(it.snapshot, it.moved_pointers, slots=5)
        assert all(
            [node] in runs
            for node in (it.moved_pointers[0], it.snapshot.next_pointers[it.moved_pointers[0]])
        )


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
