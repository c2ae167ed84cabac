from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardtui
from cardtui.core.errors import InputError
from cardtui.games.catalog import GAMES
from cardtui.record.moves import one_by_one
from cardtui.table import wire
from cardtui.table.chair import Decide, Over, Show, Wait, seating_of
from cardtui.table.match import frames_of
from tests.games.helpers import seeds, setups


def any_record(setup, seed):
    name, seats, changes = setup
    bots = ["random"] * seats if GAMES[name].family.has_choices else None
    return cardtui.play(name, bots, seed=seed, rules=changes)


@given(setups, seeds)
def test_every_frame_and_move_of_a_game_comes_back_from_its_encoding(setup, seed):
    record = any_record(setup, seed)
    seat = Random(seed).choice([None, *range(len(record.seats))])
    frames = list(frames_of(record, seat))
    moves = [move for _, recorded in record.moves for move in one_by_one(recorded)]
    steps = [*map(Show, frames), Decide(frames[-1].view), Wait(1), Over(record, record.result)]
    for message in (seating_of(record, seat), *steps, *moves):
        assert wire.decode(wire.encode(message)) == message


@given(st.data())
def test_a_damaged_message_is_read_or_refused_and_nothing_else(data):
    frames = cardtui.replay(cardtui.play("pairs", seed=1))
    sound = wire.encode(Show(next(frames)))
    place = data.draw(st.integers(0, len(sound)))
    damaged = sound[:place] + data.draw(st.binary(max_size=3)) + sound[place + 1 :]
    try:
        message = wire.decode(damaged)
    except InputError:
        return
    assert isinstance(message, Show)


@pytest.mark.parametrize("data", [b"", b"[]", b'{"type":"Dealer"}', b'{"type":"Over","record":""}'])
def test_what_is_no_message_is_refused(data):
    with pytest.raises(InputError):
        wire.decode(data)
