"""Someone who listens to the network learns nothing, and a tampered message ends a connection."""

import asyncio
import json

import pytest
from nacl.encoding import HexEncoder
from nacl.public import Box, PrivateKey, PublicKey

from cardtui import replay
from cardtui.net.encryption import Cipher, DecryptionError
from tests.net.helpers import (
    hosted,
    joined,
    open_websocket,
    pair_of_ciphers,
    play_together,
    raw_guest,
    roster_names,
    wait_for_client,
)
from tests.net.relay import INTERFERENCES, TO_GUEST, TO_HOST, relay_to, secrets_overheard

# These names are long enough that encrypted bytes will not spell them by chance.
HOST_NAME = "Benedict"
GUEST_NAME = "Anastasia"


def play_as_terminal_guest(host, link, after_joining=lambda: None):
    """Play a whole game, and return the host's `GameOver` and the guest's client."""
    with joined(link, GUEST_NAME) as guest:
        clients = [wait_for_client(host), wait_for_client(guest)]
        after_joining()
        game_over, _ = play_together(clients)
    return game_over, clients[1]


async def test_a_relay_reads_no_name_card_code_or_token_in_a_terminal_guests_game():
    with hosted("pairs", name=HOST_NAME) as host:
        async with relay_to(host.link) as relay:
            game_over, _ = await asyncio.to_thread(play_as_terminal_guest, host, relay.link)
        assert game_over.result
        assert secrets_overheard(relay, host) == []

    (messages,) = relay.connections
    unencrypted = [json.loads(data) for _, data in messages if isinstance(data, str)]
    assert [set(message) for message in unencrypted] == [{"type", "version", "public_key"}] * 2
    assert len(messages) > 50


async def test_the_same_relay_reads_every_secret_if_encryption_is_taken_away(monkeypatch):
    monkeypatch.setattr(Cipher, "encrypt", lambda self, text: text)
    monkeypatch.setattr(Cipher, "decrypt", lambda self, text: text)
    with hosted("pairs", name=HOST_NAME, ranks=5, hand_size=2) as host:
        async with relay_to(host.link) as relay:
            await asyncio.to_thread(play_as_terminal_guest, host, relay.link)
        token = host.lobby.players[1].token
        expected = {HOST_NAME, GUEST_NAME, host.link.code, token, '"rank"', '"hand"'}
        assert set(secrets_overheard(relay, host)) >= expected


@pytest.mark.parametrize("direction", [TO_HOST, TO_GUEST])
@pytest.mark.parametrize("interference", INTERFERENCES)
async def test_a_tampered_message_ends_the_connection_and_the_game_goes_on_with_new_keys(
    direction, interference
):
    with hosted("pairs", ranks=6, hand_size=3, seed=1) as host:
        async with relay_to(host.link) as relay:
            game_over, guest = await asyncio.to_thread(
                play_as_terminal_guest,
                host,
                relay.link,
                lambda: relay.alter_once(direction, INTERFERENCES[interference]),
            )
    assert list(guest.shown_frames) == list(replay(game_over.record, 1))
    assert len(relay.connections) == 2
    keys = {data for messages in relay.connections for _, data in messages[:2]}
    assert len(keys) == 4


async def test_a_recorded_connection_cannot_be_played_again_to_take_the_seat():
    with hosted(vs=()) as host:
        async with relay_to(host.link) as relay, raw_guest(relay.link) as guest:
            await guest.receive("Roster")
            connection = host.lobby.players[1].connection
            key, hello = [data for direction, data in relay.connections[0] if direction == TO_HOST]

            async with open_websocket(host.link) as socket:
                await socket.send_str(key)
                await socket.send_bytes(hello)
                assert [message.json()["type"] async for message in socket] == ["Key"]
            assert roster_names(host) == ["Ben", "Raw"]
            assert host.lobby.players[1].connection is connection


def test_a_message_does_not_decrypt_out_of_order_or_back_at_its_sender():
    guest, host = pair_of_ciphers()
    first = guest.encrypt(b"1")
    second = guest.encrypt(b"2")
    with pytest.raises(DecryptionError):
        host.decrypt(second)
    with pytest.raises(DecryptionError):
        guest.decrypt(first)


def test_messages_of_similar_length_are_the_same_length_on_the_wire():
    guest, _ = pair_of_ciphers()
    lengths = [len(guest.encrypt(b"1" * length)) for length in (1, 1024, 1025, 2048, 2049)]
    assert lengths == [1040, 1040, 2064, 2064, 4112]


@pytest.mark.parametrize("public_key", ["", "00" * 32, "01" + "00" * 31, "ab" * 31, "é" * 64, None])
async def test_a_guest_whose_key_is_missing_or_unusable_is_sent_nothing(public_key, caplog):
    with hosted() as host:
        async with open_websocket(host.link) as socket:
            await socket.send_json({"type": "Key", "version": 2, "public_key": public_key})
            assert [message async for message in socket] == []
    assert not caplog.records


async def test_an_unencrypted_hello_gets_no_seat():
    with hosted() as host:
        async with open_websocket(host.link) as socket:
            await socket.send_json({"type": "Hello", "version": 2, "code": host.link.code})
            assert [message async for message in socket] == []
        assert host.roster.seats_with_presence("free") == [1]


async def test_a_client_that_follows_the_manual_with_pynacl_alone_gets_a_seat():
    def nonce(number):
        return number.to_bytes(24, "little")

    with hosted() as host:
        async with open_websocket(host.link) as socket:
            private_key = PrivateKey.generate()
            public_key = bytes(private_key.public_key).hex()
            await socket.send_json({"type": "Key", "version": 2, "public_key": public_key})
            host_key = (await socket.receive_json())["public_key"]
            box = Box(private_key, PublicKey(host_key, HexEncoder))

            hello = json.dumps({"type": "Hello", "code": host.link.code, "name": "Ana"})
            await socket.send_bytes(box.encrypt(hello.encode(), nonce(1)).ciphertext)
            welcome = json.loads(box.decrypt(await socket.receive_bytes(), nonce(2)))
            roster = json.loads(box.decrypt(await socket.receive_bytes(), nonce(4)))
    assert (welcome["type"], roster["you"]) == ("Welcome", 1)
