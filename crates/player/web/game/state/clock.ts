/** Measures the time played. The clock starts with the first move, and stops while the page is hidden. */
export class Clock {
  /** Called at each whole second of play, and when the clock starts, stops or resets. A stopped clock sets no timer. */
  onTick: () => void = () => {};
  /** The milliseconds played before the clock last started counting. */
  #elapsed = 0;
  /** The `performance.now()` time at which the clock last started counting. Undefined while it is not counting. */
  #startedAt: number | undefined;
  #running = false;
  #paused = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
    signal.addEventListener("abort", () => this.run(false));
  }

  get milliseconds(): number {
    return Math.round(this.#elapsed + (this.#startedAt === undefined ? 0 : performance.now() - this.#startedAt));
  }

  reset(milliseconds: number): void {
    this.run(false);
    this.#elapsed = milliseconds;
    this.onTick();
  }

  run(running: boolean): void {
    this.#running = running;
    this.#update();
  }

  /** Pauses or unpauses the clock. After a pause, the clock continues only if it was running. */
  pause(paused: boolean): void {
    this.#paused = paused;
    this.#update();
  }

  #update(): void {
    this.#elapsed = this.milliseconds;
    this.#startedAt = this.#running && !this.#paused && !document.hidden ? performance.now() : undefined;
    this.#tick();
  }

  #tick(): void {
    clearTimeout(this.#timer);
    this.onTick();
    if (this.#startedAt !== undefined) this.#timer = setTimeout(() => this.#tick(), 1000 - (this.milliseconds % 1000));
  }
}
