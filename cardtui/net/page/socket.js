// The connection to the host. It comes back after any cut, and says so meanwhile.

const VERSION = 1;
const PING_EVERY = 4000; // milliseconds
const ANSWERED_WITHIN = 4000;
const GONE_AFTER = 5000;
const RETRIES = [100, 400, 1000, 2000];

export class Connection {
  // `listener` has hello(), hear(message) and trouble(words).
  constructor(listener) {
    this.listener = listener;
    this.socket = null;
    this.isWanted = false;
    this.tries = 0;
    this.cutAt = 0;
    setInterval(() => this.probe(), PING_EVERY);
    // After a sleep, a socket can look open and be dead.
    document.addEventListener("visibilitychange", () => this.probe());
    addEventListener("online", () => this.probe());
  }

  open() {
    this.close();
    this.isWanted = true;
    this.socket = new WebSocket(`ws://${location.host}/ws`);
    this.socket.onopen = () => {
      this.send({ type: "Hello", version: VERSION, wants_words: true, ...this.listener.hello() });
    };
    this.socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.socket.onclose = () => this.retry();
    this.expectAnswer();
  }

  close() {
    clearTimeout(this.timer);
    this.isWanted = false;
    this.timer = null;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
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
    this.listener.trouble("");
    if (message.type === "Refused") this.close();
    this.listener.hear(message);
  }

  retry() {
    this.close();
    if (this.tries === 0) this.cutAt = Date.now();
    const isGone = Date.now() - this.cutAt > GONE_AFTER;
    this.listener.trouble(
      isGone ? "The host has gone, or the Wi-Fi has. Your seat is kept." : "Reconnecting…",
    );
    this.timer = setTimeout(() => this.open(), RETRIES[Math.min(this.tries, RETRIES.length - 1)]);
    this.tries += 1;
  }
}
