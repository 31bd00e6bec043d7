/** The WebSocket connection to a relay, which reconnects automatically. */

import type { Notice, Request } from "./generated/messages.ts";

/**
 * The time without a message after which the connection is considered dead. A relay sends a message at least every five
 * seconds.
 */
const SILENCE_MS = 12_000;

/** The delay before reconnecting, which starts at `first` and doubles after each failure, up to `longest`. */
const RETRY_MS = { first: 250, longest: 4000 };

/** The maximum number of messages sent per period, so that sending a backlog stays within the relay's rate limit. */
const SEND_LIMIT = { messages: 12, periodMs: 250 };

/** The relay's first message on each connection, with the player's id, the game's state and the list of players. */
export type Welcome = Extract<Notice, { type: "welcome" }>;

/** The protocol version that this client speaks. Type checking fails if it differs from the relay's version. */
const VERSION: Welcome["version"] = 1;

/** An event that a connection passes to its listener: a message from the relay, or the loss of the connection. */
export type ConnectionEvent = Notice | { type: "lost" };

export class Connection {
  readonly #url: URL;
  readonly #signal: AbortSignal;
  #socket: WebSocket | undefined;
  #isWelcomed = false;
  #listener: ((event: ConnectionEvent) => void) | undefined;
  /** The events that arrived while no listener was set, which are delivered to the next listener. */
  readonly #undelivered: ConnectionEvent[] = [];
  #unsent: Request[] = [];
  #sentInPeriod = 0;
  #retryMs = RETRY_MS.first;
  /**
   * The id of the current timer: the silence timeout while a socket is open, and otherwise the delay before
   * reconnecting.
   */
  #timer = 0;

  /**
   * Connects to the relay's table at the URL `table`, and keeps reconnecting until `signal` aborts. `key` is the secret
   * by which the relay recognises the same player after a reconnection.
   */
  constructor(table: URL, key: string, signal: AbortSignal) {
    this.#url = new URL(`${table.href}/socket?key=${key}`.replace(/^http/, "ws"));
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#close());
    addEventListener("online", () => this.#socket ?? this.#open(), { signal });
    addEventListener("offline", () => this.reopen(), { signal });
    this.#open();
  }

  /**
   * Resolves with the relay's first welcome message. Rejects if the first connection fails or is refused, or if the
   * relay speaks another protocol version.
   */
  welcome(): Promise<Welcome> {
    return new Promise((resolve, reject) => {
      this.listen((event) => {
        this.#listener = undefined;
        if (event.type === "welcome" && event.version === VERSION) return resolve(event);
        const unreached =
          "the table did not answer; check that its relay runs, and allows this page's origin (--origin)";
        const tooNew = "the table's relay is of another version than this page's script; upgrade the older one";
        reject(new Error(event.type === "refused" ? event.message : event.type === "lost" ? unreached : tooNew));
      });
    });
  }

  listen(listener: (event: ConnectionEvent) => void): void {
    this.#listener = listener;
    for (const event of this.#undelivered.splice(0)) this.#emit(event);
  }

  /**
   * Queues a message for the relay. The message is discarded while disconnected, and a pointer update is also discarded
   * if other messages are waiting.
   */
  send(message: Request): void {
    if (!this.#isWelcomed || (message.type === "pointer" && this.#unsent.length > 0)) return;
    this.#unsent.push(message);
    this.#flush();
  }

  /** Closes the socket, tells the listener that the connection is lost, and reconnects after a delay. */
  reopen(): void {
    this.#close();
    if (this.#signal.aborted) return;
    // Randomise the delay, so that the players of a restarted relay do not all reconnect at the same instant.
    this.#timer = window.setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
    this.#emit({ type: "lost" });
  }

  #open(): void {
    this.#close();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onclose = () => this.reopen();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Notice;
      if (message.type === "welcome") [this.#isWelcomed, this.#retryMs] = [true, RETRY_MS.first];
      this.#resetSilenceTimer();
      this.#emit(message);
    };
    this.#resetSilenceTimer();
  }

  #close(): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    [this.#socket, this.#isWelcomed, this.#unsent] = [undefined, false, []];
  }

  #resetSilenceTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.reopen(), SILENCE_MS);
  }

  #emit(event: ConnectionEvent): void {
    if (this.#listener) this.#listener(event);
    else this.#undelivered.push(event);
  }

  #flush(): void {
    while (this.#unsent.length > 0 && this.#sentInPeriod < SEND_LIMIT.messages) {
      this.#socket?.send(JSON.stringify(this.#unsent.shift()));
      if (this.#sentInPeriod++ > 0) continue;
      setTimeout(() => {
        this.#sentInPeriod = 0;
        this.#flush();
      }, SEND_LIMIT.periodMs);
    }
  }
}
