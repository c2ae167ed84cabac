"""The x-ray shows the engine's real piles, and only to those who may see them."""

import sys

import pytest
from hypothesis import given, settings

import cardtui
from cardtui import Pile
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.classroom.xray.game_trace import Xray
from cardtui.core.errors import InputError
from cardtui.games.record.model import new_engine, replay_moves
from cardtui.games.registry import VARIANTS
from cardtui.session.clients.local import LocalClient
from cardtui.session.playback import Playback
from tests.games.helpers import seeds, setups
from tests.net.helpers import client_at, hosted, joined
from tests.session.helpers import play_out, record_of, start, store


def linked(picture):
    return tuple(picture.cards[place] for place in picture.reachable_nodes)


def changes_of(record, first=1):
    playback = Playback(record)
    xray = Xray(playback.reveal_game())
    changes = [it for n in range(first, len(playback.frames)) for _, it in xray.trace_at(n).changes]
    return [(it.line_text, it.description.to_text(str)) for it in changes]


@settings(max_examples=12)
@given(setups, seeds)
def test_at_every_frame_it_has_the_real_piles_and_its_changes_lead_there(config, seed):
    name, seats, rules = config
    bots = ["random"] * seats if VARIANTS[name].game_type.levels else None
    record = cardtui.play(name, bots, seed=seed, rules=rules)
    engine, real, xray = new_engine(record), [], Xray(Playback(record).reveal_game())
    list(replay_moves(record, engine, lambda _: real.append([it.cards() for it in engine.piles])))
    for number in [*range(len(real))[:150], len(real) - 1, 0]:
        exposure = xray.trace_at(number)
        last = (
            exposure.snapshots_at(len(exposure.changes) - 1)
            if exposure.changes
            else exposure.before
        )
        for pictures in (exposure.after, last):
            assert list(map(linked, pictures)) == real[number]
            assert [it.count for it in pictures] == list(map(len, real[number]))
            assert [it.tail for it in pictures] == [
                ([None, *it.reachable_nodes])[-1] for it in pictures
            ]


def test_a_queue_is_emptied_and_filled_a_line_at_a_time():
    assert changes_of(cardtui.play("war", deal="AH\nKS"))[3:9] == [
        ("node = self.head", "node now points to KS."),
        ("self.head = node.next", "head becomes None, which unlinks KS."),
        ("self.tail = None", "tail becomes None: the list is empty. Then count becomes 0."),
        (
            "node = Node(card.suit, FACE[card.rank])",
            "node now points to a new node, AH. It is not in the list yet.",
        ),
        ("self.head = node", "head now points to AH."),
        ("self.tail = node", "tail now points to AH. Then count becomes 1."),
    ]


def test_a_hand_is_walked_a_node_at_a_time_and_then_its_sevens_leave_by_one_pointer():
    game = cardtui.new_game("books", deal="7C 9C\n3H 7H 7S KH")
    game.apply(game.legal[0])
    assert [words for _, words in changes_of(game.record())[:7]] == [
        "node now points to 3H.",
        "above now points to 3H, and node now points to 7H.",
        "take_after is called: above points to 3H.",
        "node now points to 7H.",
        "node now points to 7S.",
        "node now points to KH.",
        "3H's next now points to KH, which unlinks 7H and 7S. Then count becomes 2.",
    ]


@pytest.mark.parametrize("deal", ["8H 3S KH QS\n8S 5H 4S JH", "AH\n9S 4C"])
def test_in_war_every_card_is_always_in_a_pile_or_on_the_table(deal):
    playback = Playback(cardtui.play("war", deal=deal))
    xray, seen = Xray(playback.reveal_game()), set()
    for exposure in map(xray.trace_at, range(len(playback.frames))):
        for pictures in [*map(exposure.snapshots_at, range(len(exposure.changes))), exposure.after]:
            table = [str(card) for cards in exposure.cards_on_table(pictures) for card in cards]
            held = [str(card) for picture in pictures for card in linked(picture)]
            assert sorted(held + table) == sorted(deal.split())
            seen |= set(table)
    assert seen == set(deal.split())


def test_nothing_is_watched_while_it_is_off_and_a_debuggers_hook_is_put_back(monkeypatch):
    def debugger(frame, event, argument):
        return None

    hooks, add_bottom, before = set(), Pile.add_bottom, sys.gettrace()
    monkeypatch.setattr(
        Pile, "add_bottom", lambda *it: hooks.add(sys.gettrace()) or add_bottom(*it)
    )
    play_out(client := start("war"), 3)
    assert hooks == {before}
    sys.settrace(debugger)
    try:
        Xray(client.reveal_game()).trace_at(2)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
    assert hooks - {before, debugger}


def test_it_marks_a_game_as_assisted_also_from_the_replay_of_an_open_one():
    client = start("books")
    client.reveal_game()
    assert record_of(client).assisted
    finished, left = store("books", seed=2), store("books", 2, seed=3)
    for game in list_past_games(AppState())[0]:
        game.playback().reveal_game()
    assert [AppState().game_store.load(it.id).assisted for it in (finished, left)] == [False, True]


def test_it_is_refused_while_another_person_has_cards_to_hide():
    client = start("books", vs=["human:Ana"])
    onlooker = LocalClient(client.session, client._runner, None)
    for table in (client, onlooker, Playback(play_out(client, 2))):
        with pytest.raises(InputError, match="cards to hide"):
            table.reveal_game()
    assert Xray(Playback(play_out(client)).reveal_game()).pile_names() == [
        "Player 1",
        "Ana",
        "Pond",
    ]


@pytest.mark.parametrize("game", ["books", "war"])
def test_it_is_refused_to_a_guest_and_to_their_host(game):
    with hosted(game) as host, joined(host.link) as ana:
        for client in (client_at(host), client_at(ana)):
            with pytest.raises(InputError, match="cards to hide"):
                client.reveal_game()
