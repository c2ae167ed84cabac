// The connection to the host. It comes back after any cut.

const VERSION = 2;
const PING_EVERY = 4000; // milliseconds
const ANSWERED_WITHIN = 4000;
const GONE_AFTER = 5000;
const RETRIES = [100, 400, 1000, 2000];

export class Connection {
  // `listener` has hello(), hear(message) and cut(isGone).
  constructor(listener) {
    this.listener = listener;
    this.socket = null;
    this.isWanted = false;
    this.farewell = null; // the hello of someone who left while cut off, so that they can say Bye
    this.tries = 0;
    this.cutAt = 0;
    setInterval(() => this.probe(), PING_EVERY);
    // After a sleep, a socket can look open and be dead.
    document.addEventListener("visibilitychange", () => this.probe());
    addEventListener("online", () => this.probe());
  }

  open() {
    [this.farewell, this.tries] = [null, 0];
    this.connect();
  }

  leave() {
    this.farewell = this.listener.hello();
    if (this.socket?.readyState === WebSocket.OPEN) this.sayBye();
  }

  sayBye() {
    this.send({ type: "Bye" });
    this.close();
  }

  connect() {
    this.close();
    this.isWanted = true;
    try {
      this.socket = new WebSocket(`ws://${location.host}/ws`);
    } catch {
      return this.retry(); // WebKit throws where other browsers send an error.
    }
    this.socket.onopen = () => {
      const hello = this.farewell ?? this.listener.hello();
      this.send({ type: "Hello", version: VERSION, wants_words: true, ...hello });
      if (this.farewell) this.sayBye();
    };
    this.socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.socket.onclose = this.socket.onerror = () => this.retry();
    this.expectAnswer();
  }

  close() {
    clearTimeout(this.timer);
    this.isWanted = false;
    this.timer = null;
    if (this.socket) {
      Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null, onerror: null });
      this.socket.close();
    }
  }

  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
  }

  probe() {
    if (!this.isWanted || this.timer) return;
    this.send({ type: "Ping" });
    this.expectAnswer();
  }

  expectAnswer() {
    this.timer = setTimeout(() => this.retry(), ANSWERED_WITHIN);
  }

  hear(message) {
    clearTimeout(this.timer);
    this.timer = null;
    this.tries = 0;
    if (message.type === "Refused") this.close();
    this.listener.hear(message);
  }

  retry() {
    this.close();
    if (this.tries === 0) this.cutAt = Date.now();
    const pause = RETRIES[Math.min(this.tries, RETRIES.length - 1)];
    this.timer = setTimeout(() => this.connect(), pause);
    this.tries += 1;
    if (!this.farewell) this.listener.cut(Date.now() - this.cutAt > GONE_AFTER);
  }
}
