"""`join` takes nothing on trust."""

import asyncio
import io
from functools import cache
from random import Random

import msgspec
import pytest
from aiohttp import web
from msgspec import structs

import cardtui
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.core.engine import Seat
from cardtui.core.errors import InputError
from cardtui.games.registry import VARIANTS
from cardtui.net import protocol
from cardtui.net.protocol import Begin, Frames, NarratedFrame, Refused, Welcome
from cardtui.net.remote_client import RemoteClient
from cardtui.session.encoding import GameOverMessage, encode
from cardtui.session.game_info import game_info_for
from cardtui.session.interface import Session
from cardtui.session.lobby.roster import Roster, RosterEntry
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import saying
from tests.session.helpers import store
from tests.tui.driver import running

SHOUT = "\x1b[2J\x1b]0;x\x07[b]Eve"
PILE_FOR_MORE = {3: {"pickup": "pile", "deck": 26}}


@cache
def game_of(name, seats=2):
    rules = {"refill": "none"} if name == "pairs" else {"rounds": 9}
    record = cardtui.play(name, seats=seats, seed=3, rules=rules | PILE_FOR_MORE.get(seats, {}))
    people = tuple(Seat(name, "human") for name in ("Eve", "Ana", "Cy")[:seats])
    return structs.replace(record, seats=people, id="a" * 10)


def messages_of(record):
    told = tuple(map(NarratedFrame, cardtui.replay(record, 1)))
    begin = Begin(
        record.id, VARIANTS[record.game].game_type.name, game_info_for(record, 1), (), (), 0
    )
    return [
        Welcome("token"),
        begin,
        Frames(0, told, GameOverMessage.from_step(GameOver(record, record.result))),
    ]


class NoTable(Session):
    is_host, roster = False, Roster()
    set_preferences = next_client = close = print


def client_for(begin):
    return RemoteClient(NoTable(), begin, print, print)


@pytest.fixture
def join(monkeypatch, capsys):
    async def join(messages, answer=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
        async with saying([*messages, Refused("closed", "")], answer) as link:
            status = await asyncio.to_thread(run, ["join", link])
        return status, "".join(capsys.readouterr())

    return join


async def test_a_hosts_words_are_only_text(join):
    record = game_of("war")
    record = structs.replace(record, seats=(Seat(SHOUT, "human"), record.seats[1]))
    welcome, begin, frames = messages_of(record)
    begin = structs.replace(begin, game_info=structs.replace(begin.game_info, deal_name=SHOUT))
    roster = Roster(SHOUT, (RosterEntry(SHOUT, "away"),))
    status, output = await join([welcome, roster, begin, frames, Refused("new", SHOUT * 99)])
    assert status == 2
    assert "[b]Eve turns the" in output
    assert output.replace("\n", "").isprintable()
    assert len(output.splitlines()[-1]) < 250


@pytest.mark.parametrize(
    "lie",
    [
        lambda text: text.replace('"count":9', '"count":8'),
        lambda text: game_of("pairs").to_json(),
        lambda text: text[:99],
    ],
    ids=["false result", "another game", "cut short"],
)
async def test_a_bad_record_is_refused_and_not_kept(join, lie):
    *opening, frames = messages_of(game_of("war"))
    status, output = await join(
        [*opening, structs.replace(frames, prompt=GameOverMessage(lie(frames.prompt.record)))]
    )
    assert (status, AppState().game_store.list_games().entries) == (2, [])
    assert "not playing by the rules" in output


@pytest.mark.parametrize("game_id", ["taken", "../../out", ""])
async def test_a_records_id_can_neither_displace_a_game_nor_leave_the_folder(join, game_id, home):
    own = store("war", rounds=2)
    record = structs.replace(game_of("war"), id=own.id if game_id == "taken" else game_id)
    for _ in range(2):
        assert (await join(messages_of(record)))[0] == 0
    assert AppState().game_store.load(own.id).moves == own.moves
    assert (
        len(AppState().game_store.list_games().entries) == len([*home.parent.rglob("*.json")]) == 2
    )


@pytest.mark.parametrize("text", ["{", '{"type":"Undo"}', " " * 3_000_000], ids=range(3))
async def test_nonsense_from_a_host_ends_the_visit_with_one_line(join, text):
    status, output = await join([text])
    assert (status, output.count("\n")) == (2, 1)
    assert "not playing by the rules" in output


async def test_a_host_cannot_send_a_guest_somewhere_else(join):
    async def redirect(request):
        raise web.HTTPFound("/elsewhere")

    assert "points to somewhere else" in (await join([], redirect))[1]


def with_one_value_changed(message, luck):
    top = msgspec.json.decode(encode(message))
    holder, key = None, None
    value = top
    while isinstance(value, dict | list) and value and (holder is None or luck.random() < 0.85):
        holder, key = (
            value,
            luck.choice(list(value) if isinstance(value, dict) else range(len(value))),
        )
        value = holder[key]
    others = [[], value * 2, value * 30, value[1:]] if isinstance(value, list) else []
    holder[key] = luck.choice(others or [-1, 0, 1, 2, 7, 10**12, None, "", "ask", "choose"])
    return encode(top)


@pytest.mark.parametrize(("game", "seats"), [("pairs", 2), ("war", 2), ("war", 3)])
async def test_whatever_a_host_changes_in_a_frame_it_is_refused_or_can_be_shown(game, seats):
    luck, (_, begin, whole) = Random(1), messages_of(game_of(game, seats))
    refused = 0
    async with running(lambda app_state: client_for(begin)) as player:
        board = player.table.board
        for _ in range(1500):
            told = luck.choice(whole.frames)
            client, message = client_for(begin), Frames(0, (told,), None)
            try:
                client.receive_frames(
                    protocol.decode_host_message(with_one_value_changed(message, luck))
                )
            except InputError:
                refused += 1
                continue
            if client.backlog and (frame := client.next_step().frame) != told.frame:
                board.reset([frame])
                list(board.animate_frame(frame, player.table.animator))
                player.table.redraw()
    assert 500 < refused < 1400


def test_a_decision_with_no_legal_move_in_it_is_refused():
    _, begin, whole = messages_of(game_of("pairs"))
    view = next(told.frame.view for told in whole.frames if told.frame.view.legal)
    for wrong in ({"legal": ()}, {"turn": 0}, {"stage": "choose"}):
        with pytest.raises(InputError):
            client_for(begin).receive_frames(Frames(0, (), Decide(structs.replace(view, **wrong))))
