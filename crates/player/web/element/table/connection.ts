/** The socket to a relay, which is opened again whenever it is lost. */

import { randomId } from "../../game/seat.ts";
import type { Notice, Request } from "./generated/messages.ts";

/** A relay says something every five seconds, so after this long the connection is dead. */
const SILENCE_MS = 12_000;

/** The wait before trying again doubles from the first to the longest. */
const RETRY_MS = { first: 250, longest: 4000 };

/** No more messages than this are sent in one period, which keeps a backlog within the relay's limit. */
const PACE = { messages: 12, periodMs: 250 };

/** What the connection tells its listener, beside the relay's messages. */
export type Welcome = Extract<Notice, { type: "welcome" }>;

/** The version of the messages. It fails to compile if the relay's is another. */
const VERSION: Welcome["version"] = 1;

export type Heard = Notice | { type: "lost" };

export class Connection {
  readonly #url: URL;
  readonly #signal: AbortSignal;
  #socket: WebSocket | undefined;
  #isWelcomed = false;
  #listener: ((heard: Heard) => void) | undefined;
  /** What has been heard while nobody listened. */
  readonly #unheard: Heard[] = [];
  #unsent: Request[] = [];
  #sentInPeriod = 0;
  #retryMs = RETRY_MS.first;
  /** It runs until the silence is too long, or until the next try. */
  #timer = 0;

  /** It stays open until `signal` aborts. */
  constructor(table: URL, signal: AbortSignal) {
    // The key is this tab's secret, by which the relay knows it again.
    this.#url = new URL(`${table.href}/socket?key=${randomId()}`.replace(/^http/, "ws"));
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#close());
    addEventListener("online", () => this.#socket ?? this.#open(), { signal });
    addEventListener("offline", () => this.reopen(), { signal });
    this.#open();
  }

  /** The first welcome. It fails if the first connection does. */
  welcome(): Promise<Welcome> {
    return new Promise((resolve, reject) => {
      this.listen((heard) => {
        this.#listener = undefined;
        if (heard.type === "welcome" && heard.version === VERSION) return resolve(heard);
        const unreached =
          "the table did not answer; check that its relay runs, and allows this page's origin (--origin)";
        const tooNew = "the table's relay is of another version than this page's script; upgrade the older one";
        reject(new Error(heard.type === "refused" ? heard.message : heard.type === "lost" ? unreached : tooNew));
      });
    });
  }

  listen(listener: (heard: Heard) => void): void {
    this.#listener = listener;
    for (const heard of this.#unheard.splice(0)) this.#tell(heard);
  }

  /** What is sent without a connection is lost. */
  send(message: Request): void {
    if (!this.#isWelcomed || (message.type === "pointer" && this.#unsent.length > 0)) return;
    this.#unsent.push(message);
    this.#flush();
  }

  /** Gives the socket up, and tries another after a while. */
  reopen(): void {
    this.#close();
    if (this.#signal.aborted) return;
    // A relay that restarts should not have all its players back in the same instant.
    this.#timer = window.setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
    this.#tell({ type: "lost" });
  }

  #open(): void {
    this.#close();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onclose = () => this.reopen();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Notice;
      if (message.type === "welcome") [this.#isWelcomed, this.#retryMs] = [true, RETRY_MS.first];
      this.#expectMore();
      this.#tell(message);
    };
    this.#expectMore();
  }

  #close(): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    [this.#socket, this.#isWelcomed, this.#unsent] = [undefined, false, []];
  }

  #expectMore(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.reopen(), SILENCE_MS);
  }

  #tell(heard: Heard): void {
    if (this.#listener) this.#listener(heard);
    else this.#unheard.push(heard);
  }

  #flush(): void {
    while (this.#unsent.length > 0 && this.#sentInPeriod < PACE.messages) {
      this.#socket?.send(JSON.stringify(this.#unsent.shift()));
      if (this.#sentInPeriod++ > 0) continue;
      setTimeout(() => {
        this.#sentInPeriod = 0;
        this.#flush();
      }, PACE.periodMs);
    }
  }
}
