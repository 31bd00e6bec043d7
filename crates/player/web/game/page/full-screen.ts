/** Full screen, or where a phone or a frame allows none, the whole viewport. */

const FILLING =
  "position:fixed;inset:0;z-index:2147483647;width:100%;height:100%;max-width:none;max-height:none;margin:0;border:0;padding:0";

export class FullScreen {
  readonly #frame: HTMLElement | SVGElement;
  readonly #changed: (on: boolean) => void;
  /** What fills the viewport. An `<svg>` cannot be a popover, so its shell does that for it. */
  readonly #filler: HTMLElement | SVGElement;
  /** The filler's own style, while it fills the viewport. */
  #ownStyle: string | undefined;

  constructor(
    frame: HTMLElement | SVGElement,
    shell: HTMLElement,
    changed: (on: boolean) => void,
    signal: AbortSignal,
  ) {
    [this.#frame, this.#changed] = [frame, changed];
    this.#filler = "showPopover" in shell && !("showPopover" in frame) ? shell : frame;
    frame.ownerDocument.addEventListener("fullscreenchange", () => changed(this.#isFull), { signal });
    signal.addEventListener("abort", () => this.#fill(false));
  }

  /** The page may have a full screen of its own, which is not the puzzle's to end. */
  get #isFull(): boolean {
    return (this.#frame.getRootNode() as Document | ShadowRoot).fullscreenElement === this.#frame;
  }

  /** A file in a foreign frame fills that already, and may not leave it unless the page allows. */
  get possible(): boolean {
    return document.fullscreenEnabled || parent === window || this.#frame !== document.documentElement;
  }

  async toggle(): Promise<void> {
    if (this.#ownStyle !== undefined) return this.#fill(false);
    if (this.#isFull) return this.#frame.ownerDocument.exitFullscreen();
    try {
      await this.#frame.requestFullscreen();
    } catch {
      this.#fill(true);
    }
  }

  #fill(on: boolean): void {
    const filler = this.#filler;
    if (this.#ownStyle !== undefined) {
      filler.style.cssText = this.#ownStyle;
      filler.removeAttribute("popover");
    }
    this.#ownStyle = on ? filler.style.cssText : undefined;
    if (on) filler.style.cssText += `;${FILLING.replaceAll(";", "!important;")}`;
    // Only in the top layer is it free of an ancestor's transform.
    if (on && "showPopover" in filler) Object.assign(filler, { popover: "manual" }).showPopover();
    this.#changed(on);
  }
}
