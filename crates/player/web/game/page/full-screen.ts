/** Full-screen mode, with a fallback that fills the viewport where a phone or a frame forbids real full screen. */

const FILLING =
  "position:fixed;inset:0;z-index:2147483647;width:100%;height:100%;max-width:none;max-height:none;margin:0;border:0;padding:0";

export class FullScreen {
  readonly #frame: HTMLElement | SVGElement;
  readonly #changed: (on: boolean) => void;
  /**
   * The element that is stretched over the viewport when native full screen is unavailable. It is shown as a popover,
   * which an `<svg>` cannot be, so a puzzle file uses the HTML element that holds its interface.
   */
  readonly #filler: HTMLElement | SVGElement;
  /**
   * The inline style to restore when simulated full screen (stretching an element over the viewport) ends. Undefined
   * while full screen is not being simulated.
   */
  #savedStyle: string | undefined;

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

  /** Whether this puzzle, rather than some other element of the page, is in native full screen. */
  get #isFull(): boolean {
    return (this.#frame.getRootNode() as Document | ShadowRoot).fullscreenElement === this.#frame;
  }

  /**
   * Whether the puzzle can be enlarged. False for a puzzle file in a frame that the parent page does not allow to go
   * full screen, since the file already fills that frame.
   */
  get possible(): boolean {
    return document.fullscreenEnabled || parent === window || this.#frame !== document.documentElement;
  }

  async toggle(): Promise<void> {
    if (this.#savedStyle !== undefined) return this.#fill(false);
    if (this.#isFull) return this.#frame.ownerDocument.exitFullscreen();
    try {
      await this.#frame.requestFullscreen();
    } catch {
      this.#fill(true);
    }
  }

  #fill(on: boolean): void {
    const filler = this.#filler;
    if (this.#savedStyle !== undefined) {
      filler.style.cssText = this.#savedStyle;
      filler.removeAttribute("popover");
    }
    this.#savedStyle = on ? filler.style.cssText : undefined;
    if (on) filler.style.cssText += `;${FILLING.replaceAll(";", "!important;")}`;
    // Show the element as a popover, since only the top layer escapes an ancestor's CSS transform.
    if (on && "showPopover" in filler) Object.assign(filler, { popover: "manual" }).showPopover();
    this.#changed(on);
  }
}
