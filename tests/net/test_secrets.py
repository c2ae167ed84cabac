"""Nobody learns a card: tested on the very bytes that a guest is sent."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from cardtui import IllegalMove, RecordError
from cardtui.app.past_games import list_past_games
from cardtui.app.state import AppState
from cardtui.core.engine import Deal
from cardtui.core.errors import InputError
from cardtui.games import gofish, war
from cardtui.games.record.moves import expand_move
from cardtui.games.registry import VARIANTS
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import VERSION, Hello
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.encoding import encode
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.game_config import new_record
from cardtui.session.lobby.lobby import create_lobby
from cardtui.session.runner.match import Match, replay_frames
from tests.net.helpers import client_at, hosted, joined, play_together, raw_guest
from tests.session.helpers import Unsaved


def table_of(game, seats):
    table = HostSession(
        create_lobby(VARIANTS[game], ["guest"] * seats, None, {}), BotLoader(), Unsaved
    )
    for seat, guest in enumerate(table.lobby.players):
        guest.name, guest.token = f"Guest {seat}", f"token {seat}"
    return table


def part_played(game, seats, luck):
    seats = table_of(game, seats).lobby.seats()
    game = VARIANTS[game]
    rules = game.preset(len(seats))
    match = Match(new_record(game, rules, seats, luck.getrandbits(63), None), {})
    played = match.record()
    for _ in range(luck.randrange(12)):
        legal = game.game_type.legal_moves(match.view(match.to_move))
        match.apply(match.to_move, luck.choice(legal) if game.game_type.levels else legal[0])
        if match.result:
            break
        played = match.record()
    return played


def bytes_sent(record, seat):
    """To a terminal and to a page, move by move, and to each as it comes back at the end."""
    table = table_of(record.game, len(record.seats))
    table.start_game(structs.replace(record, moves=(), id="game"))
    guests, runner = GuestList(table, "KX7M4P"), table.runner
    sent = []

    def connect(wants_words):
        hello = Hello(VERSION, token=f"token {seat}", wants_words=wants_words)
        return GuestFeed(guests, hello, "")

    feed = connect(wants_words=True)
    for mover, move in record.moves:
        for each in expand_move(move):
            sent += map(encode, iter(feed.next_message, None))
            runner.worker.call(runner.play, [mover], each)
    sent += map(encode, iter(feed.next_message, None))
    for wants_words in (True, False):
        sent += map(encode, iter(connect(wants_words).next_message, None))
    return sent


def cards_seen(record, seat):
    seen = set()
    for event, view in replay_frames(record, seat):
        seen.update(getattr(view, "hand", ()), *getattr(view, "turned_over", ()))
        if isinstance(event, gofish.Gave | gofish.Laid | war.Turned):
            seen.update(event.cards)
        seen.update([event.card] if isinstance(event, gofish.DrewLucky) else ())
    return seen


def course_of(record):
    """What happened, with no card in it but those that were turned or handed over."""
    public = gofish.Gave | gofish.Laid | gofish.Tossed | war.Turned
    try:
        return [e if isinstance(e, public) else type(e) for e, _ in replay_frames(record, None)]
    except (RecordError, IllegalMove):
        return None


def with_unseen_cards_moved(record, seat, luck):
    """Another seed and as many swaps as leave the same things happening."""
    unseen, course = (
        sorted({*record.deal.cards} - cards_seen(record, seat), key=str),
        course_of(record),
    )
    for _ in range(30 if len(unseen) > 1 else 0):
        one, other = luck.sample(unseen, 2)
        swap = {one: other, other: one}
        *hands, pond = (
            tuple(swap.get(card, card) for card in pile)
            for pile in (*record.deal.hands, record.deal.pond)
        )
        tried = structs.replace(record, deal=Deal(tuple(hands), pond), seed=luck.getrandbits(63))
        record = tried if course_of(tried) == course else record
    return record


def test_moving_the_cards_that_a_seat_cannot_see_changes_no_byte_that_it_is_sent():
    moved = []

    @settings(max_examples=40)
    @given(st.sampled_from(list(VARIANTS)), st.integers(2, 6), st.integers(0, 2**32))
    def holds(game, seats, seed):
        luck, seats = Random(seed), min(seats, max(VARIANTS[game].game_type.seat_counts))
        record, seat = part_played(game, seats, luck), luck.randrange(seats)
        other = with_unseen_cards_moved(record, seat, luck)
        moved.append(other.deal.hands != record.deal.hands)
        assert bytes_sent(other, seat) == bytes_sent(record, seat)

    holds()
    assert sum(moved) > 0.75 * len(moved)


def test_every_deal_has_a_long_seed_even_with_one_guest_and_in_a_rematch():
    with hosted("war", vs=("guest", "computer"), name=None) as host, joined(host.link) as ana:
        seeds, client = [], client_at(host)
        for _ in range(2):
            own = client_at(ana)
            assert own.game_info.deal_name == client.game_info.deal_name == "a secret deal"
            over, _ = play_together([client, own])
            seeds.append(over.record.seed)
            client = host.play_again(over, "yes")
    assert min(seeds) > 10**12


async def test_a_set_deal_is_announced_and_its_seed_comes_only_with_the_end():
    with hosted("war", seed=48213, rounds=3) as host:
        async with raw_guest(host.link) as guest:
            assert (await guest.hear("Roster"))["deal_is_set"]
            play_together([client_at(host)])
            await guest.hear("Frames", tally=True)
        assert ["48213" in text for text in guest.texts].index(True) == len(guest.texts) - 1


def test_nobody_has_undo_or_hints_and_a_watching_host_has_no_hand():
    with hosted(vs=("guest", "expert"), name=None) as host, joined(host.link) as ana:
        clients = [client_at(host), client_at(ana)]
        play_together(clients, moves=5)
        assert not any(client.game_info.allows_help for client in clients)
        assert not any(view.hand for _, view in clients[0].shown_frames)


def test_an_open_game_with_one_guest_keeps_their_cards_from_the_hosts_history():
    with hosted(vs=("guest", "expert"), name=None) as host, joined(host.link) as ana:
        play_together([client_at(host), client_at(ana)], moves=2)
    (game,), _ = list_past_games(AppState())
    assert game.summary["seed"] is None
    assert "secret deal" in game.caption
    assert not any(frame.view.hand for frame in game.playback().frames)
    with pytest.raises(InputError, match="finish that game first"):
        game.play_same_deal()
