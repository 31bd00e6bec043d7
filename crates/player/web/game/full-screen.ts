/** Full screen, or where a phone or a frame allows none, the whole viewport. */

const FILLING =
  "position:fixed;inset:0;z-index:2147483647;width:100%;height:100%;max-width:none;max-height:none;margin:0";

export class FullScreen {
  readonly #frame: HTMLElement | SVGElement;
  readonly #changed: (on: boolean) => void;
  /** The frame's own style, while it fills the viewport. */
  #ownStyle: string | undefined;

  constructor(frame: HTMLElement | SVGElement, changed: (on: boolean) => void, signal: AbortSignal) {
    this.#frame = frame;
    this.#changed = changed;
    document.addEventListener("fullscreenchange", () => changed(frame.matches(":fullscreen")), { signal });
    signal.addEventListener("abort", () => this.#fill(false));
  }

  async toggle(): Promise<void> {
    if (this.#ownStyle !== undefined) return this.#fill(false);
    if (document.fullscreenElement) return document.exitFullscreen();
    try {
      await this.#frame.requestFullscreen();
    } catch {
      this.#fill(true);
    }
  }

  #fill(on: boolean): void {
    const { style } = this.#frame;
    if (this.#ownStyle !== undefined) style.cssText = this.#ownStyle;
    this.#ownStyle = on ? style.cssText : undefined;
    if (on) style.cssText += `;${FILLING.replaceAll(";", "!important;")}`;
    this.#changed(on);
  }
}
