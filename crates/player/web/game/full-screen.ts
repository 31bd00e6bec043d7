/** Full screen, or where a phone or a frame allows none, the whole viewport. */

const FILLING =
  "position:fixed;inset:0;z-index:2147483647;width:100%;height:100%;max-width:none;max-height:none;margin:0;border:0;padding:0";

export class FullScreen {
  readonly #frame: HTMLElement | SVGElement;
  readonly #changed: (on: boolean) => void;
  /** The frame's own style, while it fills the viewport. */
  #ownStyle: string | undefined;

  constructor(frame: HTMLElement | SVGElement, changed: (on: boolean) => void, signal: AbortSignal) {
    this.#frame = frame;
    this.#changed = changed;
    frame.ownerDocument.addEventListener("fullscreenchange", () => changed(frame.matches(":fullscreen")), { signal });
    signal.addEventListener("abort", () => this.#fill(false));
  }

  /** A file in a foreign frame fills that already, and may not leave it unless the page allows. */
  get possible(): boolean {
    return document.fullscreenEnabled || parent === window || this.#frame !== document.documentElement;
  }

  async toggle(): Promise<void> {
    if (this.#ownStyle !== undefined) return this.#fill(false);
    const page = this.#frame.ownerDocument;
    if (page.fullscreenElement) return page.exitFullscreen();
    try {
      await this.#frame.requestFullscreen();
    } catch {
      this.#fill(true);
    }
  }

  #fill(on: boolean): void {
    const { style } = this.#frame;
    if (this.#ownStyle !== undefined) {
      style.cssText = this.#ownStyle;
      this.#frame.removeAttribute("popover");
    }
    this.#ownStyle = on ? style.cssText : undefined;
    if (on) style.cssText += `;${FILLING.replaceAll(";", "!important;")}`;
    // Only in the top layer is it free of an ancestor's transform.
    if (on && "showPopover" in this.#frame) Object.assign(this.#frame, { popover: "manual" }).showPopover();
    this.#changed(on);
  }
}
