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
from tests.games.helpers import game_configs, seeds
from tests.net.helpers import hosted, joined, wait_for_client
from tests.session.helpers import play_moves, runner_record, start_local_game, store_game


def linked_cards(snapshot):
    return tuple(snapshot.cards[node] for node in snapshot.reachable_nodes)


def last_linked_node(snapshot):
    nodes = snapshot.reachable_nodes
    return nodes[-1] if nodes else None


def xray_steps(record, first_frame=1):
    """Return the line of code and the sentence of each x-ray step, from `first_frame` onwards."""
    playback = Playback(record)
    xray = Xray(playback.reveal_game())
    steps = []
    for frame_number in range(first_frame, len(playback.frames)):
        for _, change in xray.trace_at(frame_number).changes:
            steps.append((change.line_text, change.description.to_text(str)))
    return steps


@settings(max_examples=12)
@given(game_configs, seeds)
def test_at_every_frame_the_xray_has_the_real_piles_and_its_changes_lead_there(config, seed):
    name, seats, rules = config
    bots = ["random"] * seats if VARIANTS[name].game_type.levels else None
    record = cardtui.play(name, bots, seed=seed, rules=rules)
    engine = new_engine(record)
    xray = Xray(Playback(record).reveal_game())
    piles_by_frame = []

    def store_piles(event):
        piles_by_frame.append([pile.cards() for pile in engine.piles])

    list(replay_moves(record, engine, store_piles))

    frame_count = len(piles_by_frame)
    for frame_number in [*range(min(frame_count, 150)), frame_count - 1, 0]:
        real_piles = piles_by_frame[frame_number]
        trace = xray.trace_at(frame_number)
        if trace.changes:
            after_last_change = trace.snapshots_at(len(trace.changes) - 1)
        else:
            after_last_change = trace.before
        for snapshots in (trace.after, after_last_change):
            assert list(map(linked_cards, snapshots)) == real_piles
            assert [snapshot.count for snapshot in snapshots] == list(map(len, real_piles))
            assert [snapshot.tail for snapshot in snapshots] == list(
                map(last_linked_node, snapshots)
            )


def test_a_queue_is_emptied_and_filled_a_line_at_a_time():
    assert xray_steps(cardtui.play("war", deal="AH\nKS"))[3:9] == [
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
    assert [sentence for _, sentence in xray_steps(game.record())[:7]] == [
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
    xray = Xray(playback.reveal_game())
    seen = set()
    for trace in map(xray.trace_at, range(len(playback.frames))):
        snapshots_by_step = [trace.snapshots_at(step) for step in range(len(trace.changes))]
        for snapshots in [*snapshots_by_step, trace.after]:
            table = [str(card) for cards in trace.cards_on_table(snapshots) for card in cards]
            held = [str(card) for snapshot in snapshots for card in linked_cards(snapshot)]
            assert sorted(held + table) == sorted(deal.split())
            seen |= set(table)
    assert seen == set(deal.split())


def test_nothing_is_traced_while_the_xray_is_off_and_a_debuggers_hook_is_put_back(monkeypatch):
    def debugger(frame, event, argument):
        return None

    hooks = set()
    original_hook = sys.gettrace()
    original_add_bottom = Pile.add_bottom

    def note_hook_and_add(*arguments):
        hooks.add(sys.gettrace())
        return original_add_bottom(*arguments)

    monkeypatch.setattr(Pile, "add_bottom", note_hook_and_add)
    client = start_local_game("war")
    play_moves(client, 3)
    assert hooks == {original_hook}

    sys.settrace(debugger)
    try:
        Xray(client.reveal_game()).trace_at(2)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(original_hook)
    assert hooks - {original_hook, debugger}


def test_the_xray_marks_a_game_as_assisted_also_from_the_replay_of_an_unfinished_game():
    client = start_local_game("books")
    client.reveal_game()
    assert runner_record(client).assisted

    finished = store_game("books", seed=2)
    unfinished = store_game("books", 2, seed=3)
    for game in list_past_games(AppState())[0]:
        game.playback().reveal_game()
    reloaded = [AppState().game_store.load(record.id) for record in (finished, unfinished)]
    assert [record.assisted for record in reloaded] == [False, True]


def test_the_xray_is_refused_while_another_person_has_cards_to_hide():
    client = start_local_game("books", vs=["human:Ana"])
    spectator = LocalClient(client.session, client._runner, None)
    for viewer in (client, spectator, Playback(play_moves(client, 2))):
        with pytest.raises(InputError, match="cards to hide"):
            viewer.reveal_game()

    finished_game = Playback(play_moves(client))
    assert Xray(finished_game.reveal_game()).pile_names() == ["Cat", "Ana", "Pond"]


@pytest.mark.parametrize("game", ["books", "war"])
def test_the_xray_is_refused_to_a_guest_and_to_their_host(game):
    with hosted(game) as host, joined(host.link) as ana:
        for client in (wait_for_client(host), wait_for_client(ana)):
            with pytest.raises(InputError, match="cards to hide"):
                client.reveal_game()
