/** The time played. It starts with the first move, and stops while the page is hidden. */
export class Clock {
  /** The time played before the present stretch. */
  #elapsed = 0;
  /** When that stretch began, if the clock is counting. */
  #startedAt: number | undefined;
  #running = false;

  constructor(signal: AbortSignal) {
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
  }

  get milliseconds(): number {
    return Math.round(this.#elapsed + (this.#startedAt === undefined ? 0 : performance.now() - this.#startedAt));
  }

  reset(milliseconds: number): void {
    this.run(false);
    this.#elapsed = milliseconds;
  }

  run(running: boolean): void {
    this.#running = running;
    this.#update();
  }

  #update(): void {
    this.#elapsed = this.milliseconds;
    this.#startedAt = this.#running && !document.hidden ? performance.now() : undefined;
  }
}
