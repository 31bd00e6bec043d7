/** The custom element. */

import type { PuzzleControls, PuzzleEvents } from "../game/api.ts";
import { adoptStyle, make, svg } from "../game/dom.ts";
import { announceError, causeOf } from "../game/page/events.ts";
import { LOADING_STYLE, loadingSign } from "../game/page/loading.ts";
import { Player } from "../game/player.ts";
import { type Say, sentence, translator } from "../game/words.ts";
import { playerScript as script } from "../payload.ts";
import type { Loaded } from "./cutting.ts";
import { ATTRIBUTES, load } from "./source.ts";

// The empty grid makes it as wide as it may be, even where a parent would shrink to fit.
const STYLE = `
:host { display: block; position: relative; height: min(80vh, 720px); min-width: 200px; background: #44545a }
:host::before { content: ""; display: grid; grid-template-columns: minmax(0, 100vw) }
:host([hidden]) { display: none }
:host > svg { all: initial; position: absolute; inset: 0; display: block; width: 100%; height: 100%; overflow: hidden }
:host > p { margin: 0; padding: 24px; color: #fff; font: 16px/1.4 system-ui, sans-serif; overflow-wrap: anywhere }`;

/** A server has no `HTMLElement`, and importing this there must not throw. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** `<jig-svg src="puzzle.svg">` plays a made puzzle, and `<jig-svg src="photo.jpg">` cuts one. */
export class JigSvg extends Base implements PuzzleControls {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  declare src: string;
  declare seed: string;
  declare pieces: string;

  readonly #shadow = this.attachShadow({ mode: "open" });
  #player: Player | undefined;
  #recut: Loaded["recut"];
  #loading: AbortController | undefined;

  static {
    for (const name of ["src", "seed", "pieces"]) {
      Object.defineProperty(this.prototype, name, {
        get(this: JigSvg) {
          return this.getAttribute(name) ?? "";
        },
        set(this: JigSvg, value: unknown) {
          this.setAttribute(name, String(value ?? ""));
        },
      });
    }
  }

  constructor() {
    super();
    adoptStyle(this.#shadow, STYLE + LOADING_STYLE);
  }

  connectedCallback(): void {
    // A framework may have set these before the element was defined.
    for (const name of (["src", "seed", "pieces"] as const).filter((own) => Object.hasOwn(this, own))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      this[name] = value;
    }
    this.#reload();
  }

  disconnectedCallback(): void {
    this.#unload();
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before !== after && this.isConnected) this.#reload();
  }

  restart(): void {
    this.#controls().restart();
  }

  solve(): void {
    this.#controls().solve();
  }

  save(): string {
    return this.#controls().save();
  }

  load(save: string): void {
    try {
      this.#controls().load(save);
    } catch (error) {
      const recut = this.#recut?.(String(save));
      if (!recut) throw error;
      const player = this.#show(recut);
      player.start().catch((cause: unknown) => this.#fail(cause));
      player.controls.load(save);
    }
  }

  moves(): string {
    return this.#controls().moves();
  }

  toSvg(): string {
    return this.#controls().toSvg();
  }

  #controls(): PuzzleControls {
    if (!this.#player) throw new Error("the puzzle has not loaded; wait for the event jigsvg:ready");
    return this.#player.controls;
  }

  #unload(): void {
    this.#loading?.abort();
    this.#player?.close();
    this.#player = this.#recut = undefined;
    this.#shadow.replaceChildren();
  }

  #reload(): void {
    this.#unload();
    if (!this.getAttribute("src")) return;
    const { signal } = (this.#loading = new AbortController());
    const near = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        near.disconnect();
        this.#start(signal).catch((error: unknown) => signal.aborted || this.#fail(error));
      },
      { rootMargin: "600px" },
    );
    near.observe(this);
    signal.addEventListener("abort", () => near.disconnect());
  }

  async #start(signal: AbortSignal): Promise<void> {
    this.#shadow.replaceChildren(loadingSign(this.#say()));
    const loaded = await load(this, signal);
    if (signal.aborted) return loaded.engine.free();
    const player = this.#show(loaded);
    if (await player.start()) player.announceReady();
  }

  #show({ engine, picture, saved, recut }: Loaded): Player {
    const failed = (error: Error) => this.#announce(error);
    const root = svg("svg", { class: "jigsvg" });
    this.#player?.close();
    this.#player = new Player(root, engine, { picture, saved, script, frame: this, inlined: false, copy: 0, failed });
    this.#recut = recut;
    this.#shadow.replaceChildren(root);
    return this.#player;
  }

  #fail(error: unknown): void {
    this.#shadow.replaceChildren(
      make("p", { role: "alert" }, `${this.#say()("loadFailed")} ${sentence(causeOf(error))}`),
    );
    this.#announce(error);
  }

  #announce(error: unknown): void {
    this.dispatchEvent(new ErrorEvent("error", { message: causeOf(error), error }));
    announceError(this, error);
  }

  /** Until the puzzle has loaded, only strings that stand in the attribute itself are known. */
  #say(): Say {
    try {
      return translator({ strings: JSON.parse(this.getAttribute("strings") ?? "{}") });
    } catch {
      return translator({});
    }
  }
}

type Events = { [Type in keyof PuzzleEvents]: CustomEvent<PuzzleEvents[Type]> };

declare global {
  interface HTMLElementTagNameMap {
    "jig-svg": JigSvg;
  }
  interface GlobalEventHandlersEventMap extends Events {}
}

if (typeof customElements !== "undefined" && !customElements.get("jig-svg")) customElements.define("jig-svg", JigSvg);
