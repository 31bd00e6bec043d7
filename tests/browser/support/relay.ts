/** Starts and stops a `jigsvg serve` process for a test. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BINARY } from "./programs.ts";

export class Relay {
  url = "";
  hostUrl = "";
  readonly #words: string[];
  #process: ChildProcess | undefined;

  constructor(...words: string[]) {
    this.#words = words;
  }

  /** Starts the relay, and waits until it prints its URLs. A restart reuses the previous port. */
  async start(): Promise<this> {
    const port = this.url ? new URL(this.url).port : "0";
    const words = ["serve", ...this.#words, "--port", port, "--json", "--quiet"];
    const process = (this.#process = spawn(BINARY, words, { stdio: ["ignore", "pipe", "inherit"] }));
    for await (const line of createInterface(process.stdout)) {
      ({ url: this.url, hostUrl: this.hostUrl } = JSON.parse(line));
      return this;
    }
    throw new Error("the relay did not start");
  }

  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }
}
