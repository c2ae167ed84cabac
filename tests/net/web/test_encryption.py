"""The web page's encryption: it matches PyNaCl byte for byte, and leaves a listener nothing."""

import asyncio
from random import Random

import pytest
import pytest_asyncio
from nacl.bindings import crypto_scalarmult
from nacl.public import Box, PrivateKey

from tests.net.helpers import hosted, play_together, wait_for_client
from tests.net.relay import INTERFERENCES, TO_GUEST, relay_to, secrets_overheard
from tests.net.web.phone import IN_CHROMIUM, Phone, seated_phone

pytestmark = IN_CHROMIUM

# A JavaScript function that calls one of the page's NaCl operations for each list of arguments.
# Arguments and results are in hexadecimal, and the result is null if the operation throws.
RUN_OPERATION = """async ([name, cases]) => {
    const { Box, publicKeyOf, x25519 } = await import("/nacl.js");
    const { fromHex, toHex } = await import("/utils.js");
    const operations = {
        x25519,
        publicKeyOf,
        encrypt: (own, other, nonce, message) => new Box(own, other).encrypt(message, nonce),
        decrypt: (own, other, nonce, ciphertext) => new Box(own, other).decrypt(ciphertext, nonce),
    };
    return cases.map((texts) => {
        const values = texts.map((text) => (text ? fromHex(text) : new Uint8Array()));
        try {
            return toHex(operations[name](...values));
        } catch {
            return null;
        }
    });
}"""

# A private key, a point and their product, from section 5.2 of RFC 7748.
X25519_VECTORS = [
    (
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    ),
    (
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ),
    (
        "09" + "00" * 31,
        "09" + "00" * 31,
        "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
    ),
]
# NaCl's published example of a box, which PyNaCl's own tests also use.
ALICE_PRIVATE = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
ALICE_PUBLIC = bytes.fromhex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a")
BOB_PRIVATE = bytes.fromhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
BOB_PUBLIC = bytes.fromhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
NONCE = bytes.fromhex("69696ee955b62b73cd62bda875fc73d68219e0036b7a0b37")
MESSAGE = bytes.fromhex(
    "be075fc53c81f2d5cf141316ebeb0c7b5228c52a4c62cbd44b66849b64244ffce5ecbaaf33bd751a1ac728d45e6c"
    "61296cdc3c01233561f41db66cce314adb310e3be8250c46f06dceea3a7fa1348057e2f6556ad6b1318a024a838f"
    "21af1fde048977eb48f59ffd4924ca1c60902e52f0a089bc76897040e082f937763848645e0705"
)
CIPHERTEXT = bytes.fromhex(
    "f3ffc7703f9400e52a7dfb4b3d3305d98e993b9f48681273c29650ba32fc76ce48332ea7164d96a4476fb8c531a1"
    "186ac0dfc17c98dce87b4da7f011ec48c97271d2c20f9b928fe2270d6fb863d51738b48eeee314a7cc8ab9321645"
    "48e526ae90224368517acfeabd6bb3732bc0e9da99832b61ca01b6de56244a9e88d5f9b37973f622a43d14a6599b"
    "1f654cb45a74e355a5"
)
CURVE_PRIME = 2**255 - 19


@pytest_asyncio.fixture(loop_scope="session")
async def run_in_page(browser):
    """Provide a function that runs a NaCl operation in the page, on lists of byte strings."""
    with hosted() as session:
        phone = await Phone.open(browser, session.link)

        async def run(name, cases):
            hex_cases = [[value.hex() for value in case] for case in cases]
            results = await phone.page.evaluate(RUN_OPERATION, [name, hex_cases])
            return [None if result is None else bytes.fromhex(result) for result in results]

        yield run


async def test_the_page_gives_the_published_results(run_in_page):
    vectors = [[bytes.fromhex(text) for text in vector] for vector in X25519_VECTORS]
    products = await run_in_page("x25519", [vector[:2] for vector in vectors])
    assert products == [vector[2] for vector in vectors]

    public_keys = await run_in_page("publicKeyOf", [[ALICE_PRIVATE], [BOB_PRIVATE]])
    assert public_keys == [ALICE_PUBLIC, BOB_PUBLIC]
    assert await run_in_page("encrypt", [[ALICE_PRIVATE, BOB_PUBLIC, NONCE, MESSAGE]]) == [
        CIPHERTEXT
    ]
    assert await run_in_page("decrypt", [[BOB_PRIVATE, ALICE_PUBLIC, NONCE, CIPHERTEXT]]) == [
        MESSAGE
    ]


async def test_the_page_matches_pynacl_for_any_keys_nonce_and_message(run_in_page):
    rng = Random(1)
    # Try every length across the first few blocks of both ciphers, and then some long messages.
    lengths = [*range(200), 1024, 4096, 16_385, 70_001]
    keys_and_nonces = []
    messages = []
    ciphertexts = []
    for length in lengths:
        own_key = PrivateKey(rng.randbytes(32))
        other_key = PrivateKey(rng.randbytes(32)).public_key
        nonce = rng.choice([rng.randbytes(24), bytes(24), b"\xff" * 24])
        message = rng.randbytes(length)
        keys_and_nonces.append([bytes(own_key), bytes(other_key), nonce])
        messages.append(message)
        ciphertexts.append(Box(own_key, other_key).encrypt(message, nonce).ciphertext)

    def cases_with(texts):
        return [[*start, text] for start, text in zip(keys_and_nonces, texts, strict=True)]

    assert await run_in_page("encrypt", cases_with(messages)) == ciphertexts
    assert await run_in_page("decrypt", cases_with(ciphertexts)) == messages


async def test_the_page_matches_pynacl_for_any_point_even_one_past_the_prime(run_in_page):
    rng = Random(2)
    numbers = [2, CURVE_PRIME - 2, CURVE_PRIME + 2, 2**255 - 1, 2**255 + 9, 2**256 - 1]
    points = [number.to_bytes(32, "little") for number in numbers]
    points += [rng.randbytes(32) for _ in range(40)]
    cases = [[rng.randbytes(32), point] for point in points]
    cases += [[bytes(32), BOB_PUBLIC], [b"\xff" * 32, BOB_PUBLIC]]
    assert await run_in_page("x25519", cases) == [crypto_scalarmult(*case) for case in cases]


async def test_the_page_refuses_a_changed_or_shortened_ciphertext(run_in_page):
    rng = Random(3)
    damaged = [CIPHERTEXT[:length] for length in (0, 1, 15, 16, len(CIPHERTEXT) - 1)]
    damaged.append(CIPHERTEXT + b"\0")
    for position in range(len(CIPHERTEXT)):
        changed = bytearray(CIPHERTEXT)
        changed[position] ^= 1 << rng.randrange(8)
        damaged.append(changed)
    cases = [[BOB_PRIVATE, ALICE_PUBLIC, NONCE, ciphertext] for ciphertext in damaged]
    assert set(await run_in_page("decrypt", cases)) == {None}


async def test_the_page_refuses_a_public_key_that_is_unusable(run_in_page):
    small_order_points = [number.to_bytes(32, "little") for number in (0, 1, CURVE_PRIME - 1)]
    keys = [*small_order_points, BOB_PUBLIC[:31], BOB_PUBLIC + b"\0"]
    cases = [[ALICE_PRIVATE, key, NONCE, MESSAGE] for key in keys]
    assert set(await run_in_page("encrypt", cases)) == {None}


async def play_through(phone, host):
    """Play a game between a phone and the host's keyboard to its end."""
    host_playing = asyncio.to_thread(lambda: play_together([wait_for_client(host)]))
    await asyncio.gather(phone.play(), host_playing)


async def test_a_relay_reads_no_name_card_code_or_token_in_a_pages_game(browser):
    with hosted("pairs", name="Benedict", ranks=7, hand_size=3, seed=1) as host:
        async with relay_to(host.link) as relay:
            phone = await seated_phone(browser, relay.link, "Cyrilla")
            await phone.page.reload()
            await play_through(phone, host)
            await phone.context.close()
        assert host.runner.result
        assert secrets_overheard(relay, host) == []

    assert set(relay.responses) <= set(host.server._web_files.values())
    unencrypted = [
        data for messages in relay.connections for _, data in messages if isinstance(data, str)
    ]
    assert len(set(unencrypted)) == 2 * len(relay.connections) == 4
    lengths = {len(data) for _, data in relay.connections[1][2:]}
    assert lengths <= {2**power + 16 for power in range(10, 17)}


@pytest.mark.parametrize("interference", INTERFERENCES)
async def test_a_page_drops_a_connection_with_a_tampered_message_and_plays_on(
    browser, interference
):
    with hosted("pairs", ranks=5, hand_size=2, seed=1) as host:
        async with relay_to(host.link) as relay:
            phone = await seated_phone(browser, relay.link, "Cy")
            relay.alter_once(TO_GUEST, INTERFERENCES[interference])
            await play_through(phone, host)
            assert len(relay.connections) == 2
            assert (await phone.texts("#log-turns"))[0].count("cards each") == 1
            assert phone.errors == []
            await phone.context.close()
