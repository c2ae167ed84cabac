"""What each chair is told, and what it may do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtui import IllegalMove, replay
from cardtui.app.state import Club
from cardtui.core.errors import InputError
from cardtui.games.gofish import Dealt, Drew
from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import STORY_LENGTH, leads
from cardtui.session.clients.local import LocalChair
from cardtui.session.lobby.game_config import Lineup
from cardtui.session.steps import Show, Wait
from tests.session.helpers import next_decision, some_move

SEED = 48213


def table_for(game="books", vs=("human:Ana", "expert"), **rules):
    return Club().deal(Lineup(game, vs, rules).start("Ben", SEED)).table


def chair_at(table, seat):
    return LocalChair(table, table.dealer, seat)


def play_to_the_end(chair):
    while view := next_decision(chair):
        chair.play(some_move(view, len(chair.story)))
    return list(chair.story)


def unseen(chair):
    while isinstance(step := chair.next_step(), Show):
        pass
    return step


def test_people_in_chairs_of_their_own_each_get_their_own_frames_and_an_onlooker_no_hand():
    table = table_for()
    chairs = [chair_at(table, seat) for seat in (0, 1, None)]
    with ThreadPoolExecutor(3) as pool:
        try:
            ben, ana, onlooker = pool.map(play_to_the_end, chairs, timeout=30)
        finally:
            chairs[0].leave()  # which ends any wait
    assert [ben, ana] == [list(replay(table.dealer.record, seat)) for seat in (0, 1)]
    assert len(onlooker) == len(ben)
    assert not any(view.hand or view.legal or isinstance(e, Drew) for e, view in onlooker)
    assert [event.hand for event, _ in onlooker if isinstance(event, Dealt)] == [()]


@pytest.mark.parametrize("seat", [1, None])
def test_a_chair_can_move_only_for_its_own_seat_and_in_turn(seat):
    table = table_for()
    move = next_decision(chair_at(table, 0)).legal[0]
    other = chair_at(table, seat)
    assert unseen(other) == Wait(0)
    with pytest.raises(IllegalMove):
        other.play(move)
    assert not table.dealer.record.moves


def test_an_onlooker_gets_no_help():
    table = table_for()
    for refused in (chair_at(table, None).undo, chair_at(table, None).coach):
        with pytest.raises(InputError):
            refused()


def test_an_answer_to_a_question_that_someone_else_has_answered_is_dropped():
    table = table_for("war", ("human:Ana",))
    ben, ana = chair_at(table, 0), chair_at(table, 1)
    assert next_decision(ben) == next_decision(ana)
    ben.play(TurnCards())
    ana.play(TurnCards())
    assert next_decision(ana).round == 1


def test_a_move_is_saved_before_any_chair_can_be_shown_it():
    news_while_saving = []
    table = table_for()
    table.dealer.file.save = lambda *saved: news_while_saving.append(onlooker.has_news)
    chair, onlooker = chair_at(table, 0), chair_at(table, None)
    unseen(onlooker)
    chair.play(next_decision(chair).legal[0])
    assert news_while_saving == [False]
    assert onlooker.has_news


def test_a_long_war_is_resumed_with_a_short_story_and_the_whole_graph_of_its_lead():
    table = table_for("war-classic", ("computer",), pickup="shuffled", face_down=1)
    chair_at(table, 0).play(TurnCards(400))
    record = table.dealer.record
    resumed = Club().deal(record)
    frames = list(replay(record))
    assert len(frames) > len(resumed.story) >= STORY_LENGTH
    assert resumed.seating.earlier_leads + leads(resumed.story) == leads(frames)
