"""Tests of the x-ray in the full-screen app."""

import re

import pytest

import cardtui
from cardtui.classroom.xray.game_trace import Xray
from cardtui.classroom.xray.snapshot import snapshot_of_cards
from cardtui.session.playback import Playback
from cardtui.tui.widgets.xray.folding import fold_nodes
from tests.classroom.helpers import ROOT
from tests.tui.driver import new_game, running
from tests.tui.scenes import FIVE_OPPONENTS, LUCKY_FISH_DEAL, scene


def read_deal(name):
    """Return the text of one of the example deal files."""
    return (ROOT / f"assets/deals/{name}.txt").read_text()


ENDLESS_WAR_DEAL = read_deal("endless-war")


def arrows(player):
    """Return a set of pairs: each pointer label on screen, and the node that it points at."""
    rows = player.rows
    pairs = set()
    for y, row in enumerate(rows):
        for match in re.finditer(r"[▼╭] (\w+(, \w+)*)", row):
            # A label that starts with a corner is raised by one row, and has a longer arrow.
            node_y = y + 2 if match[0].startswith("╭") else y + 1
            node = rows[node_y][match.start() :].split()[0]
            pairs.add((match[1], node))
    return pairs


def chains(player):
    """Return the cards in each pile that the x-ray shows, as a string such as "10♠ 8♥"."""
    rows = (row for row in player.rows if "None" in row and "count" in row)
    return [" ".join(re.findall(r"\w+[♣♦♥♠]", row)) for row in rows]


def highlighted_code(rows):
    """Return the line of code that the x-ray highlights, without its marker and line number."""
    row = next(row for row in rows if row.startswith(" ▶"))
    return row[len(" ▶123 ") :].strip()


async def test_x_shows_both_queues_follows_the_game_and_goes_back_to_the_table():
    async with running(new_game("war", deal=ENDLESS_WAR_DEAL)) as player:
        await player.press("x", "x")
        assert chains(player) == ["10♠ 8♥", "9♥ J♥ 7♠"]
        assert all(text in player.text for text in ("▼ head", "▼ tail", "count 3", "assisted"))
        await player.press("enter")
        assert chains(player) == ["8♥ 10♠ 9♥", "J♥ 7♠"]
        await player.press("x")
        assert "▼ head" not in player.text


async def test_the_queues_of_the_endless_war_are_seen_to_return_to_the_deal():
    async with running(new_game("war", deal=ENDLESS_WAR_DEAL)) as player:
        await player.press("x", "x", *["enter"] * 5)
        assert "back where they began" not in player.text
        await player.press("enter")
        assert chains(player) == ["10♠ 8♥", "9♥ J♥ 7♠"]
        assert "back where they began" in player.text


@pytest.mark.parametrize("in_replay", [False, True])
async def test_the_arrows_go_one_change_a_key_forwards_and_back_through_a_whole_round(in_replay):
    replay = Playback(cardtui.play("war", deal=ENDLESS_WAR_DEAL))
    start = (lambda app_state: replay) if in_replay else new_game("war", deal=ENDLESS_WAR_DEAL)
    async with running(start) as player:
        await player.press("x")
        if not in_replay:
            await player.press("x")
        screens = []
        for _ in range(11):
            await player.press("right")
            screens.append(player.rows[2:-2])
        lines = [highlighted_code(rows) for rows in screens]
        assert lines[:2] == lines[2:4] == ["node = self.head", "self.head = node.next"]
        assert lines[5:7] == lines[8:10] == ["self.tail.next = node", "self.tail = node"]
        assert re.search(r"On the table +\w+ 10♠ +\w+ 9♥", "".join(screens[3]))
        assert "take_top, O(1)" in "".join(screens[10])
        for rows in reversed(screens[:-1]):
            await player.press("left")
            assert player.rows[2:-2] == rows


async def test_the_lesson_on_the_linked_list_goes_as_its_page_says():
    async with running(new_game("books", deal=LUCKY_FISH_DEAL)) as player:
        await player.press("x", "x", "right", "7", "right", "right")
        assert "take, O(n), a walk to the place" in player.text
        await player.press("right", "right")
        assert arrows(player) >= {"above": "4♦", "node": "7♥"}.items()
        await player.press(*["right"] * 5)
        assert re.search(r"def take_after(.|\n)*▶ *\d+ +above.next = node", player.text)
        assert "which unlinks 7♥ and 7♠" in player.text
        assert arrows(player) >= {"above": "4♦", "node": "8♠"}.items()


async def test_the_empty_queue_is_three_presses_away():
    async with running(new_game("war", deal=read_deal("last-card"))) as player:
        await player.press("x", "x", *["right"] * 3)
        assert "tail becomes None: the list is empty" in player.text
        assert ("head, tail", "None") in arrows(player)


async def test_seven_cards_of_war_are_whole_on_a_projector():
    async with running(new_game("war", deal=read_deal("double-war")), size=(140, 45)) as player:
        await player.press("x", "x", "right")
        assert player.text.count("────▶") == 14
        assert "…" not in player.text


async def test_the_none_under_a_new_node_does_not_overlap_a_passing_arrow():
    async with running(new_game("books", deal="2C 7C 9C\n7H KH")) as player:
        await player.press("x", "x", "left", "7", *["right"] * 10)
        assert "a new node, 7♥" in player.text
        x, y = player.find("7♥  ╮")
        assert player.rows[y + 1][x - 1 :].startswith("None◀╯")
        assert player.rows[y + 1].index("▲") == player.rows[y].index("9♣")
        assert re.search("╰─+╯", player.rows[y + 2]).end() - 1 == player.rows[y].index("9♣")


async def test_the_changes_of_the_deal_are_not_animated():
    async with running(new_game("war"), speed="slow") as player:
        await player.press("x", "x")
        player.bottom_screen.before_show()
        assert player.bottom_screen.xray_cursor.change is None
        assert player.text.count("count 13") == 2


async def test_while_stepping_the_score_is_hidden_and_a_stray_key_gets_an_explanation():
    async with running(new_game("books", deal=LUCKY_FISH_DEAL)) as player:
        await player.press("x", "x")
        assert "You 0 – 0" in player.rows[0]
        await player.press("left", "7", "right", "9")
        assert "You 0 – 0" not in player.rows[0]
        assert "Press Enter to run them" in player.text


async def test_go_fish_is_played_stepped_and_undone_under_the_x_ray():
    async with running(new_game("books", deal="7C 9C\n3H 7H 7S KH")) as player:
        await player.press("x", "x", "left", "7", *["right"] * 8)
        assert "which unlinks 7♥ and 7♠" in player.text
        await player.press("enter")
        assert chains(player)[:2] == ["7♣ 7♥ 7♠ 9♣", "3♥ K♥"]
        await player.press("u")
        assert chains(player)[:2] == ["7♣ 9♣", "3♥ 7♥ 7♠ K♥"]


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (140, 45)])
async def test_seven_piles_and_the_line_of_code_fit_the_window(size):
    async with running(new_game("books", vs=FIVE_OPPONENTS), size=size) as player:
        await player.press("x", "x", "left")
        assert player.text.count("head") >= player.text.count("tail") - 3 >= 4
        assert all(text in player.text for text in ("Pond", "add_after", "= node"))


def test_folding_keeps_both_ends_and_the_focus_and_loses_no_node():
    for count in range(53):
        snapshot = snapshot_of_cards([cardtui.Card.parse("2C")] * count)
        middle = count // 2
        runs = fold_nodes(snapshot, [middle] if count else [], slot_count=7)

        assert [node for run in runs for node in run] == list(range(count))
        assert len(runs) <= 7
        if count:
            assert all([node] in runs for node in (0, middle, count - 1))


def test_folding_never_hides_either_end_of_the_pointer_that_changes():
    playback = Playback(cardtui.play("books", seed=1))
    xray = Xray(playback.reveal_game())
    next_pointer_changes = []
    for frame_number in range(len(playback.frames)):
        for _, change in xray.trace_at(frame_number).changes:
            if "next now points" in change.description.to_text(str):
                next_pointer_changes.append(change)
    assert max(len(change.snapshot.cards) for change in next_pointer_changes) > 10

    for change in next_pointer_changes:
        runs = fold_nodes(change.snapshot, change.moved_pointers, slot_count=5)
        source_node = change.moved_pointers[0]
        target_node = change.snapshot.next_pointers[source_node]
        assert [source_node] in runs
        assert [target_node] in runs


async def test_the_x_ray_is_refused_in_hot_seat_play_with_the_reason():
    async with scene("hand-over") as player:
        await player.press("enter", "x")
        assert "other people have cards to hide" in player.text
        assert not player.record.assisted


async def test_esc_goes_back_from_the_x_ray_to_the_table_and_only_then_to_the_menu():
    async with running(new_game("war")) as player:
        await player.press("x", "x", "escape")
        assert (player.screen_name, player.bottom_screen.xray_cursor) == ("WarScreen", None)
        await player.press("escape")
        assert player.screen_name == "MenuScreen"


async def test_the_x_ray_stays_on_for_another_game_but_not_past_the_menu():
    async with running(new_game("war", deal="AH\nKS")) as player:
        await player.press("x", "x", "enter", "y")
        assert "▼ head" in player.text
        await player.press("m", "3")
        assert ("▼ head" in player.text, player.record.assisted) == (False, False)
