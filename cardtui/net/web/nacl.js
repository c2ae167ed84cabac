// NaCl's `box`: X25519 to agree on a key, XSalsa20 to encrypt, and Poly1305 to detect changes.
// Browsers give their own cryptography only to https pages, so this file supplies it. It follows
// RFC 7748 and D. J. Bernstein's "Cryptography in NaCl", and the tests compare it with PyNaCl.
//
// Keys, nonces and messages are Uint8Arrays. The arithmetic uses BigInt, whose running time depends
// on the numbers, so use each private key for one connection only.

const KEY_BYTES = 32;
const TAG_BYTES = 16;

/** Return the number whose little-endian form is `bytes`. */
function toNumber(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}

/** Return the lowest `length` bytes of a number, in little-endian order. */
function toBytes(number, length) {
  return Uint8Array.from({ length }, (_, index) => Number((number >> BigInt(8 * index)) & 255n));
}

const dataView = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

// X25519

const CURVE_PRIME = 2n ** 255n - 19n;
const CURVE_A24 = 121665n;
const BASE_POINT = toBytes(9n, KEY_BYTES);

/** Multiply modulo the curve's prime. As with JavaScript's %, the result may be negative. */
const multiply = (first, second) => (first * second) % CURVE_PRIME;
const square = (number) => multiply(number, number);

/** Return 1 / number modulo the curve's prime, by Fermat's little theorem. */
function invert(number) {
  let result = 1n;
  for (const bit of (CURVE_PRIME - 2n).toString(2)) {
    result = square(result);
    if (bit === "1") result = multiply(result, number);
  }
  return result;
}

/** Multiply a point on the curve by a private key. The variables are named as in RFC 7748. */
export function x25519(privateKey, point) {
  const scalar = (toNumber(privateKey) & (2n ** 254n - 8n)) | (2n ** 254n);
  const x1 = toNumber(point) & (2n ** 255n - 1n);
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (const bit of scalar.toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const a = x2 + z2;
    const b = x2 - z2;
    const aa = square(a);
    const bb = square(b);
    const e = aa - bb;
    const da = multiply(x3 - z3, a);
    const cb = multiply(x3 + z3, b);
    x3 = square(da + cb);
    z3 = multiply(x1, square(da - cb));
    x2 = multiply(aa, bb);
    z2 = multiply(e, aa + CURVE_A24 * e);
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  const x = multiply(x2, invert(z2));
  return toBytes((x + CURVE_PRIME) % CURVE_PRIME, KEY_BYTES);
}

// XSalsa20

const SALSA_BLOCK_BYTES = 64;
const SALSA_DOUBLE_ROUNDS = 10;
const SALSA_CONSTANT = new TextEncoder().encode("expand 32-byte k");
// Where the four inputs go among the 16 words of Salsa20's state.
const CONSTANT_WORDS = [0, 5, 10, 15];
const KEY_WORDS = [1, 2, 3, 4, 11, 12, 13, 14];
const NONCE_WORDS = [6, 7];
const COUNTER_WORDS = [8, 9];

const rotateLeft = (word, bits) => (word << bits) | (word >>> (32 - bits));

function quarterRound(words, a, b, c, d) {
  words[b] ^= rotateLeft(words[a] + words[d], 7);
  words[c] ^= rotateLeft(words[b] + words[a], 9);
  words[d] ^= rotateLeft(words[c] + words[b], 13);
  words[a] ^= rotateLeft(words[d] + words[c], 18);
}

/** Return a copy of a state after Salsa20's twenty rounds, which mix columns and rows in turn. */
function salsaRounds(state) {
  const words = state.slice();
  for (let round = 0; round < SALSA_DOUBLE_ROUNDS; round += 1) {
    quarterRound(words, 0, 4, 8, 12);
    quarterRound(words, 5, 9, 13, 1);
    quarterRound(words, 10, 14, 2, 6);
    quarterRound(words, 15, 3, 7, 11);
    quarterRound(words, 0, 1, 2, 3);
    quarterRound(words, 5, 6, 7, 4);
    quarterRound(words, 10, 11, 8, 9);
    quarterRound(words, 15, 12, 13, 14);
  }
  return words;
}

/** Return Salsa20's starting state for a key, an 8-byte nonce and an 8-byte counter. */
function salsaState(key, nonce, counter) {
  const state = new Int32Array(16);
  const load = (positions, bytes) => {
    for (const [index, position] of positions.entries()) {
      state[position] = dataView(bytes).getInt32(4 * index, true);
    }
  };
  load(CONSTANT_WORDS, SALSA_CONSTANT);
  load(KEY_WORDS, key);
  load(NONCE_WORDS, nonce);
  load(COUNTER_WORDS, counter);
  return state;
}

/** Return the key that HSalsa20 derives from a key and 16 bytes of input. */
function hsalsa20(key, input) {
  const words = salsaRounds(salsaState(key, input.subarray(0, 8), input.subarray(8, 16)));
  const derivedKey = new Uint8Array(KEY_BYTES);
  for (const [index, position] of [...CONSTANT_WORDS, ...NONCE_WORDS, ...COUNTER_WORDS].entries()) {
    dataView(derivedKey).setInt32(4 * index, words[position], true);
  }
  return derivedKey;
}

/** Return at least `length` bytes of XSalsa20's key stream, for a key and a 24-byte nonce. */
function xsalsa20Stream(key, nonce, length) {
  const state = salsaState(hsalsa20(key, nonce), nonce.subarray(16), new Uint8Array(8));
  const stream = new Uint8Array(Math.ceil(length / SALSA_BLOCK_BYTES) * SALSA_BLOCK_BYTES);
  const output = dataView(stream);
  for (let start = 0; start < length; start += SALSA_BLOCK_BYTES) {
    state[COUNTER_WORDS[0]] = start / SALSA_BLOCK_BYTES;
    const words = salsaRounds(state);
    for (let index = 0; index < words.length; index += 1) {
      output.setInt32(start + 4 * index, words[index] + state[index], true);
    }
  }
  return stream;
}

// Poly1305

const POLY_PRIME = 2n ** 130n - 5n;
const POLY_KEY_MASK = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const POLY_BLOCK_BYTES = 16;

/** Return a message's authentication tag, for a key that is used only once. */
function poly1305(key, message) {
  const multiplier = toNumber(key.subarray(0, 16)) & POLY_KEY_MASK;
  const input = dataView(message);
  let sum = 0n;
  // Each block is read as a little-endian number, with a byte of value 1 added after the block.
  let start = 0;
  for (; start + POLY_BLOCK_BYTES <= message.length; start += POLY_BLOCK_BYTES) {
    const low = input.getBigUint64(start, true);
    const high = input.getBigUint64(start + 8, true);
    sum = ((sum + low + (high << 64n) + (1n << 128n)) * multiplier) % POLY_PRIME;
  }
  if (start < message.length) {
    const shortBlock = toNumber([...message.subarray(start), 1]);
    sum = ((sum + shortBlock) * multiplier) % POLY_PRIME;
  }
  return toBytes(sum + toNumber(key.subarray(16)), TAG_BYTES);
}

// The box

/** Return the bytes of `data`, each combined by exclusive or with the same byte of `other`. */
const xor = (data, other) => data.map((byte, index) => byte ^ other[index]);

/** Return whether every byte is zero. All are read, so the time does not reveal which is not. */
const isAllZero = (bytes) => bytes.reduce((bits, byte) => bits | byte, 0) === 0;

export const newPrivateKey = () => crypto.getRandomValues(new Uint8Array(KEY_BYTES));

export const publicKeyOf = (privateKey) => x25519(privateKey, BASE_POINT);

/** Encrypts and decrypts the messages between the owners of two key pairs. */
export class Box {
  /** Throw an error if the other end's key is unusable, as is one that makes the secret zero. */
  constructor(privateKey, otherPublicKey) {
    const secret = x25519(privateKey, otherPublicKey);
    if (otherPublicKey.length !== KEY_BYTES || isAllZero(secret)) throw new Error("bad public key");
    this.key = hsalsa20(secret, new Uint8Array(16));
  }

  /** Return a message's authentication tag, followed by the encrypted message. */
  encrypt(message, nonce) {
    const [tagKey, stream] = this.tagKeyAndStream(nonce, message.length);
    const encrypted = xor(message, stream);
    const ciphertext = new Uint8Array(TAG_BYTES + encrypted.length);
    ciphertext.set(poly1305(tagKey, encrypted));
    ciphertext.set(encrypted, TAG_BYTES);
    return ciphertext;
  }

  /** Return the message in a ciphertext. Throw an error if the tag is not the right one. */
  decrypt(ciphertext, nonce) {
    const tag = ciphertext.subarray(0, TAG_BYTES);
    const encrypted = ciphertext.subarray(TAG_BYTES);
    const [tagKey, stream] = this.tagKeyAndStream(nonce, encrypted.length);
    const isAuthentic =
      tag.length === TAG_BYTES && isAllZero(xor(tag, poly1305(tagKey, encrypted)));
    if (!isAuthentic) throw new Error("a message did not decrypt");
    return xor(encrypted, stream);
  }

  /** Split a nonce's key stream into Poly1305's key, and the bytes that encrypt the message. */
  tagKeyAndStream(nonce, messageLength) {
    const stream = xsalsa20Stream(this.key, nonce, KEY_BYTES + messageLength);
    return [stream.subarray(0, KEY_BYTES), stream.subarray(KEY_BYTES)];
  }
}
