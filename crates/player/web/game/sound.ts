/** A soft click and a chime, made on the spot so that the file carries no audio. */
export class Sound {
  on = true;
  #context: AudioContext | undefined;

  click(): void {
    this.#note(1500, 0, 0.03, 0.08);
    this.#note(240, 0, 0.07, 0.16);
  }

  chime(): void {
    [523, 659, 784, 1047].forEach((pitch, index) => this.#note(pitch, 0.12 + index * 0.11, 0.8, 0.07));
  }

  close(): void {
    void this.#context?.close();
  }

  #note(pitch: number, delay: number, length: number, volume: number): void {
    if (!this.on || typeof AudioContext === "undefined") return;
    const context = (this.#context ??= new AudioContext());
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { frequency: pitch, type: "triangle" });
    const gain = new GainNode(context, { gain: 0 });
    gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(gain).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
