/** A running context keeps a thread busy, so it is suspended after this long without a note. */
const IDLE_MS = 2000;

/** A soft click and a chime, made on the spot so that the file carries no audio. */
export class Sound {
  on = true;
  #context: AudioContext | undefined;
  #timer = 0;

  constructor(shell: HTMLElement, signal: AbortSignal) {
    // iOS starts a context only during a tap. The end of a drag, which is when a join sounds, is none.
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
    // A refusal means only that there is no sound yet.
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
