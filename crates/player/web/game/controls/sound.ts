/** The milliseconds of silence after which the audio context is suspended, since a running one keeps a thread busy. */
const IDLE_MS = 2000;

/** The game's sound effects, a soft click and a chime. They are synthesised, so a puzzle file contains no audio. */
export class Sound {
  on = true;
  #context: AudioContext | undefined;
  #timer = 0;

  constructor(shell: HTMLElement, signal: AbortSignal) {
    // iOS starts an audio context only during a tap. A join sounds at the end of a drag, which does not count as a tap.
    shell.addEventListener("touchend", () => this.#wake(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      void this.#context?.close();
    });
  }

  click(): void {
    this.#note(1500, 0, 0.03, 0.08);
    this.#note(240, 0, 0.07, 0.16);
  }

  chime(): void {
    [523, 659, 784, 1047].forEach((pitch, index) => this.#note(pitch, 0.12 + index * 0.11, 0.8, 0.07));
  }

  #wake(): AudioContext | undefined {
    if (!this.on || typeof AudioContext === "undefined") return undefined;
    const context = (this.#context ??= new AudioContext());
    // If the browser refuses to resume the audio context, the only effect is that no sound plays yet.
    if (context.state !== "running") context.resume().catch(() => {});
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => context.suspend().catch(() => {}), IDLE_MS);
    return context;
  }

  #note(pitch: number, delay: number, length: number, volume: number): void {
    const context = this.#wake();
    if (!context) return;
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { frequency: pitch, type: "triangle" });
    const gain = new GainNode(context, { gain: 0 });
    gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(gain).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
