/** The time played. It starts with the first move, and stops while the page is hidden. */
export class Clock {
  #banked = 0;
  #since: number | undefined;
  #running = false;

  constructor(signal: AbortSignal) {
    document.addEventListener("visibilitychange", () => this.#settle(), { signal });
  }

  get milliseconds(): number {
    return Math.round(this.#banked + (this.#since === undefined ? 0 : performance.now() - this.#since));
  }

  reset(milliseconds: number): void {
    this.run(false);
    this.#banked = milliseconds;
  }

  run(running: boolean): void {
    this.#running = running;
    this.#settle();
  }

  #settle(): void {
    this.#banked = this.milliseconds;
    this.#since = this.#running && !document.hidden ? performance.now() : undefined;
  }
}
