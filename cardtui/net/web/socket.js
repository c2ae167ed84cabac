// The page's WebSocket connection to the host.

const VERSION = 2;
const PING_INTERVAL_MS = 4000;
const REPLY_TIMEOUT_MS = 4000;
const HOST_GONE_AFTER_MS = 5000;
const RETRY_DELAYS_MS = [100, 400, 1000, 2000];

/** A WebSocket to the host that reconnects by itself when it closes or stops replying. */
export class Connection {
  /**
   * `listener` supplies `hello()`, which returns the fields of the Hello message, and the
   * callbacks `onMessage(message)` and `onDisconnect(isHostGone)`.
   */
  constructor(listener) {
    this.listener = listener;
    this.socket = null;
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

  /** Start connecting to the host, and cancel any request to leave that has not yet been sent. */
  open() {
    this.leavingHello = null;
    this.retryCount = 0;
    this.connect();
  }

  /**
   * Tell the host that the player is leaving, which frees their seat. If the connection is down,
   * the message is sent on reconnecting.
   */
  leave() {
    this.leavingHello = this.listener.hello();
    if (this.socket?.readyState === WebSocket.OPEN) this.sendBye();
  }

  sendBye() {
    this.send({ type: "Bye" });
    this.close();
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
    this.socket.onopen = () => {
      const hello = this.leavingHello ?? this.listener.hello();
      this.send({ type: "Hello", version: VERSION, wants_words: true, ...hello });
      if (this.leavingHello) this.sendBye();
    };
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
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

  /** Send a message to the host as JSON. The message is dropped if the socket is not open. */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
  }

  ping() {
    if (!this.isActive || this.timer) return;
    this.send({ type: "Ping" });
    this.expectReply();
  }

  /** Start a timer that reconnects unless a message arrives from the host in time. */
  expectReply() {
    this.timer = setTimeout(() => this.retry(), REPLY_TIMEOUT_MS);
  }

  clearTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  receive(message) {
    this.clearTimer();
    this.retryCount = 0;
    if (message.type === "Refused") this.close();
    this.listener.onMessage(message);
  }

  /** Close the socket, report the disconnection, and reconnect after a growing delay. */
  retry() {
    this.close();
    if (this.retryCount === 0) this.disconnectedAt = Date.now();
    const delay = RETRY_DELAYS_MS[this.retryCount] ?? RETRY_DELAYS_MS.at(-1);
    this.timer = setTimeout(() => this.connect(), delay);
    this.retryCount += 1;
    const isHostGone = Date.now() - this.disconnectedAt > HOST_GONE_AFTER_MS;
    if (!this.leavingHello) this.listener.onDisconnect(isHostGone);
  }
}
