"""No guest learns a hidden card. These tests check the very bytes that a guest decrypts."""

import json
from contextlib import suppress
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
from cardtui.games.registry import VARIANTS
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import Hello
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.encoding import encode
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.game_config import new_record
from cardtui.session.lobby.lobby import create_lobby
from cardtui.session.lobby.player import GUEST, Player
from cardtui.session.runner.match import Match, replay_frames
from tests.games.helpers import LAYOUT_GAMES, with_swaps
from tests.net.helpers import (
    hosted,
    joined,
    pair_of_ciphers,
    play_together,
    raw_guest,
    wait_for_client,
)
from tests.session.helpers import NullSaverWithIds

GAMES_WITH_OWN_TABLES = [name for name in VARIANTS if name not in LAYOUT_GAMES]


def session_of_guests(variant_name, seat_count):
    """Return a host's session, with no server, in which every seat has a guest with a token."""
    lobby = create_lobby(VARIANTS[variant_name], [Player(GUEST) for _ in range(seat_count)], {})
    session = HostSession(lobby, BotLoader(), NullSaverWithIds)
    for seat, guest in enumerate(session.lobby.players):
        guest.name = f"Guest {seat}"
        guest.id = f"guest-{seat}"
        guest.token = f"token {seat}"
        lobby.assign_name_and_face(guest)
    return session


def unfinished_game(variant_name, seat_count, rng):
    """Return the record of an unfinished game with up to 11 random moves."""
    seats = session_of_guests(variant_name, seat_count).lobby.seats()
    variant = VARIANTS[variant_name]
    rules = variant.preset(len(seats))
    match = Match(new_record(variant, rules, seats, rng.getrandbits(63), None), {})

    record = match.record()
    for _ in range(rng.randrange(12)):
        legal_moves = variant.game_type.legal_moves(match.view(match.to_move))
        move = rng.choice(legal_moves) if variant.game_type.levels else legal_moves[0]
        match.apply(match.to_move, move)
        if match.result:
            break
        record = match.record()
    return record


def bytes_sent(record, seat):
    """Replay a game on a host, and return every message that one seat is sent, as it decrypts.

    The seat follows the game move by move on a web page. It then reconnects twice: once as a web
    page and once as a terminal.
    """
    session = session_of_guests(record.game, len(record.seats))
    session.start_game(structs.replace(record, moves=(), id="game"))
    guest_list = GuestList(session, "KX7M4P")
    runner = session.runner
    guest_cipher, host_cipher = pair_of_ciphers()

    def connect(wants_words):
        hello = Hello(token=f"token {seat}", wants_narration=wants_words)
        return GuestFeed(guest_list, hello, "")

    def new_messages(feed):
        return [
            guest_cipher.decrypt(host_cipher.encrypt(encode(message)))
            for message in iter(feed.next_message, None)
        ]

    sent = []
    feed = connect(wants_words=True)
    for mover, recorded_move in record.moves:
        for move in VARIANTS[record.game].game_type.expand_move(recorded_move):
            sent += new_messages(feed)
            runner.worker.call(runner.play, [mover], move)
    sent += new_messages(feed)

    for wants_words in (True, False):
        sent += new_messages(connect(wants_words))
    return sent


def cards_shown_in(frames):
    """Return every card that a seat holds or is shown in some of its frames."""
    seen = set()
    for event, view in frames:
        seen.update(getattr(view, "hand", ()), *getattr(view, "turned_over", ()))
        if isinstance(event, gofish.Gave | gofish.Laid | war.Turned):
            seen.update(event.cards)
        elif isinstance(event, gofish.DrewLucky):
            seen.add(event.card)
    return seen


def public_events(record):
    """Return a game's events as a spectator sees them, or None if the record's moves are illegal.

    Coin tosses and events that show cards to everyone are kept whole. Other events are reduced to
    their class.
    """
    kept_whole = gofish.Gave | gofish.Laid | gofish.Tossed | war.Turned
    try:
        events = [event for event, _ in replay_frames(record, None)]
    except (RecordError, IllegalMove):
        return None
    return [event if isinstance(event, kept_whole) else type(event) for event in events]


def with_unseen_cards_moved(record, seat, rng):
    """Return a record with the same public events, but a new seed and some unseen cards swapped."""
    unseen = sorted(set(record.deal.cards) - cards_shown_in(replay_frames(record, seat)), key=str)
    original_events = public_events(record)
    if len(unseen) < 2:
        return record

    for _ in range(30):
        card_a, card_b = rng.sample(unseen, 2)
        replacements = {card_a: card_b, card_b: card_a}
        *hands, pond = (
            tuple(replacements.get(card, card) for card in pile)
            for pile in (*record.deal.hands, record.deal.pond)
        )
        candidate = structs.replace(record, deal=Deal(tuple(hands), pond), seed=rng.getrandbits(63))
        if public_events(candidate) == original_events:
            record = candidate
    return record


def test_moving_the_cards_that_a_seat_cannot_see_changes_no_byte_that_it_is_sent():
    hands_changed = []

    @settings(max_examples=40)
    @given(st.sampled_from(GAMES_WITH_OWN_TABLES), st.integers(2, 6), st.integers(0, 2**32))
    def check(variant_name, seat_count, seed):
        rng = Random(seed)
        seat_count = min(seat_count, max(VARIANTS[variant_name].game_type.seat_counts))
        record = unfinished_game(variant_name, seat_count, rng)
        seat = rng.randrange(seat_count)
        other = with_unseen_cards_moved(record, seat, rng)
        hands_changed.append(other.deal.hands != record.deal.hands)
        assert bytes_sent(other, seat) == bytes_sent(record, seat)

    check()
    assert sum(hands_changed) > 0.75 * len(hands_changed)


@pytest.mark.parametrize("name", LAYOUT_GAMES)
def test_a_generic_tables_messages_add_nothing_secret_to_a_seats_frames(name):
    """Two games that give a seat the same frames must also give it the same layouts and words."""
    changed_count = 0
    for seed in range(6):
        rng = Random(seed)
        record = unfinished_game(name, seat_count=3, rng=rng)
        frames = list(replay_frames(record, 1))
        other = record
        for _ in range(40):
            first, second = rng.sample(record.deal.cards, 2)
            deal = with_swaps(other.deal, {first: second, second: first})
            candidate = structs.replace(other, deal=deal)
            with suppress(RecordError):
                if list(replay_frames(candidate, 1)) == frames:
                    other = candidate
        changed_count += other.deal.hands != record.deal.hands
        assert bytes_sent(other, 1) == bytes_sent(record, 1)
    assert changed_count >= 3


def cards_in(json_text):
    """Return every card in a message, at any depth, as (rank, suit)."""
    cards = set()

    def collect(fields):
        if "suit" in fields:
            cards.add((fields["rank"], fields["suit"]))
        return fields

    json.loads(json_text, object_hook=collect)
    return cards


@pytest.mark.parametrize("variant", ["pairs", "books", "junior"])
async def test_no_message_decrypted_from_a_real_socket_has_a_card_that_the_seat_has_not_seen(
    variant,
):
    with hosted(variant, ("guest", "memory", "memory"), name=None, seed=5) as host:
        async with raw_guest(host.link, wants_words=True) as guest:
            await guest.receive("Roster")
            wait_for_client(host)
            game_id = (await guest.receive("Begin"))["game"]
            while not (frames := await guest.receive("Frames"))["tally"]:
                if frames["moves"]:
                    answers = frames["first"] + len(frames["frames"])
                    move = frames["moves"][answers % len(frames["moves"])]
                    await guest.send("Play", game=game_id, answers=answers, move=move)
        seats_frames = list(replay_frames(host.runner.record, 0))

    frames_sent = 0
    cards_sent = set()
    # The last message is left out, as it has the finished game's record.
    for text in guest.texts[:-1]:
        message = json.loads(text)
        frames_sent = message.get("first", frames_sent) + len(message.get("frames", ()))
        cards_sent |= cards_in(text)
        assert cards_sent <= cards_in(encode(list(cards_shown_in(seats_frames[:frames_sent]))))
    assert len(cards_sent) > 10


def test_every_deal_has_a_long_seed_even_with_one_guest_and_in_a_rematch():
    with hosted("war", vs=("guest", "computer"), name=None) as host, joined(host.link) as ana:
        seeds = []
        client = wait_for_client(host)
        for _ in range(2):
            anas_client = wait_for_client(ana)
            assert anas_client.game_info.deal_name == client.game_info.deal_name == "a secret deal"
            over, _ = play_together([client, anas_client])
            seeds.append(over.record.seed)
            client = host.play_again(over, "yes")
    assert min(seeds) > 10**12


async def test_a_set_deal_is_announced_and_its_seed_comes_only_with_the_end():
    with hosted("war", seed=48213, rounds=3) as host:
        async with raw_guest(host.link) as guest:
            assert (await guest.receive("Roster"))["deal_is_set"]
            play_together([wait_for_client(host)])
            await guest.receive("Frames", tally=True)
        assert ["48213" in text for text in guest.texts].index(True) == len(guest.texts) - 1


def test_nobody_has_undo_or_hints_and_a_watching_host_has_no_hand():
    with hosted(vs=("guest", "expert"), name=None) as host, joined(host.link) as ana:
        clients = [wait_for_client(host), wait_for_client(ana)]
        play_together(clients, moves=5)
        assert not any(client.game_info.allows_help for client in clients)
        assert not any(view.hand for _, view in clients[0].shown_frames)


def test_an_open_game_with_one_guest_keeps_their_cards_from_the_hosts_history():
    with hosted(vs=("guest", "expert"), name=None) as host, joined(host.link) as ana:
        play_together([wait_for_client(host), wait_for_client(ana)], moves=2)
    (game,), _ = list_past_games(AppState())
    assert game.json_summary["seed"] is None
    assert "secret deal" in game.caption
    assert not any(frame.view.hand for frame in game.playback().frames)
    with pytest.raises(InputError, match="finish that game first"):
        game.play_same_deal()
