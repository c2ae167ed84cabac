// The page's WebSocket connection to the host.

import { Cipher } from "./encryption.js";

const VERSION = 2;
const PING_INTERVAL_MS = 4000;
const REPLY_TIMEOUT_MS = 4000;
const HOST_GONE_AFTER_MS = 5000;
const RETRY_DELAYS_MS = [100, 400, 1000, 2000];

/** An encrypted WebSocket to the host that reconnects by itself when it closes or stops replying. */
export class Connection {
  /**
   * `listener` supplies `hello()`, which returns the fields of the Hello message, and the
   * callbacks `onMessage(message)`, `onDisconnect(isHostGone)` and `onLeft()`.
   */
  constructor(listener) {
    this.listener = listener;
    this.socket = null;
    this.cipher = null;
    this.isActive = false;
    this.leavingHello = null;
    this.retryCount = 0;
    this.disconnectedAt = 0;
    // One timer serves two purposes: it limits the wait for the host's reply while connected, and
    // delays the next attempt to connect while disconnected.
    this.timer = null;
    setInterval(() => this.ping(), PING_INTERVAL_MS);
    // Ping as soon as the device wakes: after sleep, a dead socket can still look open.
    document.addEventListener("visibilitychange", () => this.ping());
    addEventListener("online", () => this.ping());
  }

  /** Start connecting to the host, and cancel any request to leave that it has not confirmed. */
  open() {
    this.leavingHello = null;
    this.retryCount = 0;
    this.connect();
  }

  get isLeaving() {
    return this.leavingHello !== null;
  }

  /**
   * Tell the host that the owner of a token is leaving, which frees their seat. A dead socket can
   * look open, so the message is sent on each new connection until the host has confirmed it.
   */
  leave(token) {
    this.leavingHello = { token };
    if (this.canSend) this.sendBye();
    else this.connect();
  }

  sendBye() {
    this.send({ type: "Bye" });
    this.expectReply();
  }

  connect() {
    this.close();
    this.isActive = true;
    try {
      this.socket = new WebSocket(`ws://${location.host}/ws`);
    } catch {
      // WebKit's WebSocket constructor throws where other browsers fire an error event.
      this.retry();
      return;
    }
    this.cipher = new Cipher();
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      const key = { type: "Key", version: VERSION, public_key: this.cipher.publicKey };
      this.socket.send(JSON.stringify(key));
    };
    this.socket.onmessage = (event) => this.receive(event.data);
    this.socket.onclose = () => this.retry();
    this.socket.onerror = () => this.retry();
    this.expectReply();
  }

  /** Close the socket without reconnecting. */
  close() {
    this.clearTimer();
    this.isActive = false;
    if (this.socket) {
      Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null, onerror: null });
      this.socket.close();
    }
  }

  get canSend() {
    return this.socket?.readyState === WebSocket.OPEN && this.cipher.isReady;
  }

  /** Encrypt a message and send it to the host. It is dropped if there is no connection. */
  send(message) {
    if (this.canSend) this.socket.send(this.cipher.encrypt(message));
  }

  sendHello() {
    const hello = this.leavingHello ?? this.listener.hello();
    this.send({ type: "Hello", wants_words: true, ...hello });
    if (this.isLeaving) this.sendBye();
  }

  ping() {
    if (!this.isActive || this.timer) return;
    this.send({ type: "Ping" });
    this.expectReply();
  }

  /** Start a timer that reconnects unless a message arrives from the host in time. */
  expectReply() {
    this.clearTimer();
    this.timer = setTimeout(() => this.retry(), REPLY_TIMEOUT_MS);
  }

  clearTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  /** Handle data from the host. Data that cannot be read ends the connection, and starts another. */
  receive(data) {
    let message;
    try {
      message = this.cipher.isReady
        ? this.cipher.decrypt(new Uint8Array(data))
        : this.readKey(data);
    } catch {
      this.retry();
      return;
    }
    if (message.type === "Key") this.sendHello();
    else this.handleMessage(message);
  }

  /** Read and return the host's first message: its public key, or a refusal of this version. */
  readKey(text) {
    const message = JSON.parse(text);
    const isOtherVersion = message.type === "Refused" && message.reason === "version";
    if (!isOtherVersion) this.cipher.setHostKey(message.public_key);
    return message;
  }

  handleMessage(message) {
    this.clearTimer();
    this.retryCount = 0;
    if (message.type === "Refused") this.close();
    if (!this.isLeaving) {
      this.listener.onMessage(message);
    } else if (message.type === "Refused") {
      this.leavingHello = null;
      this.listener.onLeft();
    }
  }

  /** Close the socket, report the disconnection, and reconnect after a growing delay. */
  retry() {
    this.close();
    if (this.retryCount === 0) this.disconnectedAt = Date.now();
    const delay = RETRY_DELAYS_MS[this.retryCount] ?? RETRY_DELAYS_MS.at(-1);
    this.timer = setTimeout(() => this.connect(), delay);
    this.retryCount += 1;
    const isHostGone = Date.now() - this.disconnectedAt > HOST_GONE_AFTER_MS;
    this.listener.onDisconnect(isHostGone);
  }
}
