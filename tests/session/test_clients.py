"""What each chair is told, and what it may do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtui import IllegalMove, replay
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.games.gofish import Dealt, Drew
from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import MAX_FRAMES_KEPT, encode_card_counts
from cardtui.session.clients.local import LocalClient
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.steps import Show, Wait
from tests.session.helpers import next_decision, some_move

SEED = 48213


def table_for(game="books", vs=("human:Ana", "expert"), **rules):
    return AppState().start_from_record(GameConfig(game, vs, rules).new_record("Ben", SEED)).session


def client_at(table, seat):
    return LocalClient(table, table.runner, seat)


def play_to_the_end(client):
    while view := next_decision(client):
        client.play(some_move(view, len(client.shown_frames)))
    return list(client.shown_frames)


def unseen(client):
    while isinstance(step := client.next_step(), Show):
        pass
    return step


def test_people_in_clients_of_their_own_each_get_their_own_frames_and_an_onlooker_no_hand():
    table = table_for()
    clients = [client_at(table, seat) for seat in (0, 1, None)]
    with ThreadPoolExecutor(3) as pool:
        try:
            ben, ana, onlooker = pool.map(play_to_the_end, clients, timeout=30)
        finally:
            clients[0].leave()  # which ends any wait
    assert [ben, ana] == [list(replay(table.runner.record, seat)) for seat in (0, 1)]
    assert len(onlooker) == len(ben)
    assert not any(view.hand or view.legal or isinstance(e, Drew) for e, view in onlooker)
    assert [event.hand for event, _ in onlooker if isinstance(event, Dealt)] == [()]


@pytest.mark.parametrize("seat", [1, None])
def test_a_client_can_move_only_for_its_own_seat_and_in_turn(seat):
    table = table_for()
    move = next_decision(client_at(table, 0)).legal[0]
    other = client_at(table, seat)
    assert unseen(other) == Wait(0)
    with pytest.raises(IllegalMove):
        other.play(move)
    assert not table.runner.record.moves


def test_an_onlooker_gets_no_help():
    table = table_for()
    for refused in (client_at(table, None).undo, client_at(table, None).coach):
        with pytest.raises(InputError):
            refused()


def test_an_answer_to_a_question_that_someone_else_has_answered_is_dropped():
    table = table_for("war", ("human:Ana",))
    ben, ana = client_at(table, 0), client_at(table, 1)
    assert next_decision(ben) == next_decision(ana)
    ben.play(TurnCards())
    ana.play(TurnCards())
    assert next_decision(ana).round == 1


def test_a_move_is_saved_before_any_client_can_be_shown_it():
    news_while_saving = []
    table = table_for()
    table.runner.saver.save = lambda *saved: news_while_saving.append(onlooker.has_update)
    client, onlooker = client_at(table, 0), client_at(table, None)
    unseen(onlooker)
    client.play(next_decision(client).legal[0])
    assert news_while_saving == [False]
    assert onlooker.has_update


def test_a_long_war_is_resumed_with_a_short_story_and_the_whole_graph_of_its_lead():
    table = table_for("war-classic", ("computer",), pickup="shuffled", face_down=1)
    client_at(table, 0).play(TurnCards(400))
    record = table.runner.record
    resumed = AppState().start_from_record(record)
    frames = list(replay(record))
    assert len(frames) > len(resumed.shown_frames) >= MAX_FRAMES_KEPT
    assert resumed.game_info.earlier_leads + encode_card_counts(
        resumed.shown_frames
    ) == encode_card_counts(frames)
