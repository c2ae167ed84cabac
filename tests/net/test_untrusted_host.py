"""`cardtui join` checks everything that a host sends, and trusts none of it."""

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
from tests.net.helpers import scripted_host
from tests.session.helpers import store_game
from tests.tui.driver import running

# A name that contains terminal escape sequences and Rich markup.
HOSTILE_NAME = "\x1b[2J\x1b]0;x\x07[b]Eve"
# House rules to add for a game of War, by its number of seats.
EXTRA_RULES = {3: {"pickup": "pile", "deck": 26}}


@cache
def finished_game(name, seats=2):
    """Return the record of a short finished game, in which every seat is marked as human."""
    rules = {"refill": "none"} if name == "pairs" else {"rounds": 9}
    record = cardtui.play(name, seats=seats, seed=3, rules=rules | EXTRA_RULES.get(seats, {}))
    people = tuple(Seat(name, "human") for name in ("Eve", "Ana", "Cy")[:seats])
    return structs.replace(record, seats=people, id="a" * 10)


def messages_of(record):
    """Return the `Welcome`, `Begin` and `Frames` with which a host sends a game to seat 1."""
    frames = tuple(map(NarratedFrame, cardtui.replay(record, 1)))
    begin = Begin(
        record.id, VARIANTS[record.game].game_type.name, game_info_for(record, 1), (), (), 0
    )
    return [
        Welcome("token"),
        begin,
        Frames(0, frames, GameOverMessage.from_step(GameOver(record, record.result))),
    ]


class StubSession(Session):
    """A session that does nothing, for testing a `RemoteClient` without a connection."""

    is_host = False
    roster = Roster()
    set_preferences = next_client = close = print


def client_for(begin):
    return RemoteClient(StubSession(), begin, print, print)


@pytest.fixture
def join(monkeypatch, capsys):
    """Return a function that runs `cardtui join` against a scripted host.

    The function returns the command's exit status and output.
    """

    async def join(messages, handler=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
        async with scripted_host([*messages, Refused("closed", "")], handler) as link:
            status = await asyncio.to_thread(run, ["join", link])
        return status, "".join(capsys.readouterr())

    return join


async def test_a_hosts_names_and_messages_are_only_text(join):
    record = finished_game("war")
    record = structs.replace(record, seats=(Seat(HOSTILE_NAME, "human"), record.seats[1]))
    welcome, begin, frames = messages_of(record)
    begin = structs.replace(
        begin, game_info=structs.replace(begin.game_info, deal_name=HOSTILE_NAME)
    )
    roster = Roster(HOSTILE_NAME, (RosterEntry(HOSTILE_NAME, "away"),))
    status, output = await join([welcome, roster, begin, frames, Refused("new", HOSTILE_NAME * 99)])
    assert status == 2
    assert "[b]Eve turns over the" in output
    assert output.replace("\n", "").isprintable()
    assert len(output.splitlines()[-1]) < 250


@pytest.mark.parametrize(
    "falsify",
    [
        lambda text: text.replace('"count":9', '"count":8'),
        lambda text: finished_game("pairs").to_json(),
        lambda text: text[:99],
    ],
    ids=["false result", "another game", "cut short"],
)
async def test_a_bad_record_is_refused_and_not_kept(join, falsify):
    *opening, frames = messages_of(finished_game("war"))
    status, output = await join(
        [*opening, structs.replace(frames, prompt=GameOverMessage(falsify(frames.prompt.record)))]
    )
    assert (status, AppState().game_store.list_games().games) == (2, [])
    assert "not playing by the rules" in output


@pytest.mark.parametrize("game_id", ["taken", "../../out", ""])
async def test_a_records_id_can_neither_displace_a_game_nor_leave_the_folder(join, game_id, home):
    local_game = store_game("war", rounds=2)
    record = structs.replace(
        finished_game("war"), id=local_game.id if game_id == "taken" else game_id
    )
    for _ in range(2):
        assert (await join(messages_of(record)))[0] == 0
    assert AppState().game_store.load(local_game.id).moves == local_game.moves
    records = [path for path in home.parent.rglob("*.json") if not path.name.startswith("people")]
    assert len(AppState().game_store.list_games().games) == len(records) == 2


@pytest.mark.parametrize("text", ["{", '{"type":"Undo"}', " " * 3_000_000], ids=range(3))
async def test_nonsense_from_a_host_ends_the_visit_with_one_line(join, text):
    status, output = await join([text])
    assert (status, output.count("\n")) == (2, 1)
    assert "not playing by the rules" in output


async def test_a_host_cannot_send_a_guest_somewhere_else(join):
    async def redirect(request):
        raise web.HTTPFound("/elsewhere")

    assert "points to somewhere else" in (await join([], redirect))[1]


def with_one_value_changed(message, rng):
    """Return a message's JSON with one randomly chosen value, at any depth, replaced."""
    document = msgspec.json.decode(encode(message))
    container = key = None
    value = document
    while isinstance(value, dict | list) and value:
        if container is not None and rng.random() >= 0.85:
            break
        container = value
        keys = list(container) if isinstance(container, dict) else range(len(container))
        key = rng.choice(keys)
        value = container[key]

    if isinstance(value, list):
        replacements = [[], value * 2, value * 30, value[1:]]
    else:
        replacements = [-1, 0, 1, 2, 7, 10**12, None, "", "ask", "choose"]
    container[key] = rng.choice(replacements)
    return encode(document)


@pytest.mark.parametrize(("variant", "seats"), [("pairs", 2), ("war", 2), ("war", 3)])
async def test_whatever_a_host_changes_in_a_frame_it_is_refused_or_can_be_shown(variant, seats):
    rng = Random(1)
    _, begin, all_frames = messages_of(finished_game(variant, seats))
    refused = 0
    async with running(lambda app_state: client_for(begin)) as player:
        board = player.bottom_screen.board
        for _ in range(1500):
            narrated = rng.choice(all_frames.frames)
            client = client_for(begin)
            message = Frames(0, (narrated,), None)
            try:
                client.receive_frames(
                    protocol.decode_host_message(with_one_value_changed(message, rng))
                )
            except InputError:
                refused += 1
                continue
            if not client.backlog:
                continue
            frame = client.next_step().frame
            if frame != narrated.frame:
                board.reset([frame])
                list(board.animate_frame(frame, player.bottom_screen.animator))
                player.bottom_screen.redraw()
    assert 500 < refused < 1400


def test_a_decision_with_no_legal_move_in_it_is_refused():
    _, begin, all_frames = messages_of(finished_game("pairs"))
    view = next(narrated.frame.view for narrated in all_frames.frames if narrated.frame.view.legal)
    for changes in ({"legal": ()}, {"turn": 0}, {"stage": "choose"}):
        with pytest.raises(InputError):
            client_for(begin).receive_frames(
                Frames(0, (), Decide(structs.replace(view, **changes)))
            )
