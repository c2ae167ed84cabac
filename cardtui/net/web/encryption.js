// Encrypts the messages on one connection to the host. The host's encryption.py gives the reasons.

import { Box, newPrivateKey, publicKeyOf } from "./nacl.js";
import { fromHex, toHex } from "./utils.js";

const MIN_PADDED_BYTES = 1024;
const NONCE_BYTES = 24;
const SPACE = 0x20;

function encodeNonce(number) {
  const nonce = new Uint8Array(NONCE_BYTES);
  new DataView(nonce.buffer).setBigUint64(0, BigInt(number), true);
  return nonce;
}

/** Return a JSON text's bytes with spaces added, so that the length is a power of two. */
function pad(bytes) {
  let length = MIN_PADDED_BYTES;
  while (length < bytes.length) length *= 2;
  const padded = new Uint8Array(length).fill(SPACE);
  padded.set(bytes);
  return padded;
}

/** A new key pair for one connection, and the encryption of that connection's messages. */
export class Cipher {
  constructor() {
    this.privateKey = newPrivateKey();
    this.publicKey = toHex(publicKeyOf(this.privateKey));
    this.box = null;
    // A guest's nonces are odd and a host's are even. They are counted, not sent, so a message
    // decrypts only in its own place in the order.
    this.sendingNonce = 1;
    this.receivingNonce = 2;
  }

  /** Whether the host's public key has arrived, so that messages can be encrypted. */
  get isReady() {
    return this.box !== null;
  }

  setHostKey(publicKey) {
    this.box = new Box(this.privateKey, fromHex(publicKey));
  }

  /** Return the bytes to send for the next message to the host. */
  encrypt(message) {
    const nonce = encodeNonce(this.sendingNonce);
    this.sendingNonce += 2;
    return this.box.encrypt(pad(new TextEncoder().encode(JSON.stringify(message))), nonce);
  }

  /** Return the next message from the host. Throw an error if the bytes do not decrypt. */
  decrypt(bytes) {
    const nonce = encodeNonce(this.receivingNonce);
    this.receivingNonce += 2;
    return JSON.parse(new TextDecoder().decode(this.box.decrypt(bytes, nonce)));
  }
}
