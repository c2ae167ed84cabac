"""Encrypts the messages on one connection between a guest and a host, with NaCl's `box`.

Each end makes a new key pair for each connection, and sends the other end its public key. The join
code has no part in the keys, because it is short enough to guess. The web page's side is in
`web/encryption.js`.
"""

from enum import Enum
from itertools import count

from nacl.encoding import HexEncoder
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from cardtui.core.errors import InputError

MIN_PADDED_BYTES = 1024
# How much longer a message becomes when it is encrypted: the size of its authentication tag.
TAG_BYTES = 16


class Side(Enum):
    """One end of a connection. The value is the nonce of that end's first message.

    A nonce is a number that must never be used twice with one key. Each end adds two to its nonce
    after each message, so a guest's nonces are odd and a host's are even.
    """

    GUEST = 1
    HOST = 2


class DecryptionError(ConnectionError):
    """Raised for a message that was altered, repeated or sent out of order."""


class Cipher:
    """Encrypts the messages that one end sends, and decrypts the messages that it receives.

    Nonces are counted, not sent. A message therefore decrypts only in its own place in the order.
    """

    def __init__(self, box: Box, side: Side) -> None:
        other_side = Side.HOST if side is Side.GUEST else Side.GUEST
        self._box = box
        self._sending_nonces = count(side.value, step=2)
        self._receiving_nonces = count(other_side.value, step=2)

    def encrypt(self, json_text: bytes) -> bytes:
        """Return the next message to send, padded and encrypted."""
        nonce = _encode_nonce(next(self._sending_nonces))
        return self._box.encrypt(_pad(json_text), nonce).ciphertext

    def decrypt(self, ciphertext: bytes) -> bytes:
        """Return the JSON text of the next message received, or raise `DecryptionError`."""
        nonce = _encode_nonce(next(self._receiving_nonces))
        try:
            return self._box.decrypt(ciphertext, nonce)
        except CryptoError:
            raise DecryptionError("a message did not decrypt") from None


class KeyPair:
    """The keys that one end uses for a single connection."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._private_key = PrivateKey.generate()
        self.public_key = bytes(self._private_key.public_key).hex()

    def cipher_for(self, other_public_key: str) -> Cipher:
        """Return the connection's cipher. Raise `InputError` if the other end's key is unusable."""
        try:
            box = Box(self._private_key, PublicKey(other_public_key.encode(), HexEncoder))
        except (CryptoError, ValueError):
            raise InputError("that is not a public key") from None
        return Cipher(box, self._side)


def _encode_nonce(number: int) -> bytes:
    return number.to_bytes(Box.NONCE_SIZE, "little")


def _pad(json_text: bytes) -> bytes:
    """Return a JSON text with spaces added, so that its length is a power of two.

    Encryption does not hide a message's length, and the exact length would tell a listener about a
    hand: a card of rank 10 or more takes one more digit than a lower card.
    """
    length = MIN_PADDED_BYTES
    while length < len(json_text):
        length *= 2
    return json_text.ljust(length)
