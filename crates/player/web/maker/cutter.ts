/** The page's side of the worker. */

import type { Jobs, Reply } from "./worker/jobs.ts";

export class Cutter {
  readonly #worker: Worker;
  /** The receiver of each job's reply. The worker answers in order. */
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #failure: Reply | undefined;

  /** Starts a worker that runs the script `source`. A blob's URL works even in a page that was opened from disk. */
  constructor(source: string) {
    this.#worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => this.#waiting.shift()?.(data));
    this.#worker.addEventListener("error", ({ message }) => {
      this.#failure = { error: message || "the worker did not start; a content security policy must allow blob:" };
      for (const receive of this.#waiting.splice(0)) receive(this.#failure);
    });
  }

  /** Resolves once every job so far has been answered, since the worker answers in order. */
  async catchUp(): Promise<void> {
    await this.run("wordOutline", "");
  }

  async run<Name extends keyof Jobs>(
    name: Name,
    ...values: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const reply =
      this.#failure ??
      (await new Promise<Reply>((receive) => {
        this.#worker.postMessage([name, ...values], { transfer: [] });
        this.#waiting.push(receive);
      }));
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as Awaited<ReturnType<Jobs[Name]>>;
  }
}
