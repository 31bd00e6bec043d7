/** Defines the custom element `<jig-svg>`. */

import { type Part, loadPart, playerScript as script } from "#payload";
import type { Move, PuzzleControls, PuzzleEvents } from "../game/api.ts";
import { adoptStyle, svg } from "../game/dom.ts";
import { announceError, errorMessage } from "../game/page/events.ts";
import { LOADING_STYLE } from "../game/page/loading.ts";
import { Player } from "../game/player.ts";
import { MisleadingHeader } from "./cut-inputs.ts";
import type { CutRequest, LoadedGame } from "./cutting.ts";
import { LOBBY_STYLE, Lobby } from "./lobby.ts";
import { ATTRIBUTES, load } from "./source.ts";

// The empty grid in `::before` makes the element take all the available width, even in a shrink-to-fit parent.
const STYLE = `
:host { display: block; position: relative; height: min(80vh, 720px); min-width: 200px; background: var(--jigsvg-table, #44545a) }
:host::before { content: ""; display: grid; grid-template-columns: minmax(0, 100vw) }
:host([hidden]) { display: none }
:host > svg { all: initial; position: absolute; inset: 0; display: block; width: 100%; height: 100%; overflow: hidden }`;

/** The time that a script has to set `src` or `table`, once the page has loaded. */
const SOURCE_WAIT_MS = 3000;

/**
 * The element's base class. It falls back to `Object` on a server, where `HTMLElement` is missing and importing this
 * module must not throw.
 */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/**
 * The custom element that plays a jigsaw puzzle. `<jig-svg src="puzzle.svg">` plays an existing puzzle file, and
 * `<jig-svg src="photo.jpg">` cuts a picture into a new puzzle.
 */
export class JigSvg extends Base implements PuzzleControls {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  declare src: string;
  declare seed: string;
  declare pieces: string;

  readonly #shadow = this.attachShadow({ mode: "open" });
  #player: Player | undefined;
  #recut: LoadedGame["recut"];
  #loading: AbortController | undefined;
  /**
   * Whether the user has clicked the poster (the cover image). If so, only a change of `src`, `table` or `poster` shows
   * the poster again.
   */
  #isPosterDismissed = false;
  /** Whether the user was offered a choice of piece counts, and so can return to that choice from the game. */
  #hasChoices = false;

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
    adoptStyle(this.#shadow, STYLE + LOADING_STYLE + LOBBY_STYLE);
  }

  connectedCallback(): void {
    // A framework may have set these properties before the element was defined, shadowing the accessors. Set them again
    // through the accessors.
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

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (["src", "table", "poster"].includes(name)) this.#isPosterDismissed = false;
    if (this.isConnected) this.#reload();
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

  apply(move: Move | string): boolean {
    return this.#controls().apply(move);
  }

  toSvg(options?: { unplayed?: boolean }): string {
    return this.#controls().toSvg(options);
  }

  #controls(): PuzzleControls {
    if (!this.#player?.hasId) throw new Error("the puzzle has not loaded; wait for the event jigsvg:ready");
    return this.#player.controls;
  }

  #unload(): void {
    this.#loading?.abort();
    this.#player?.close();
    this.#player = this.#recut = undefined;
    this.#shadow.replaceChildren();
  }

  #reload(takesFocus = false, trustsHeader = true): void {
    this.#unload();
    const { signal } = (this.#loading = new AbortController());
    if (!this.getAttribute("src") && !this.getAttribute("table")) return this.#awaitSource(signal);
    const near = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        near.disconnect();
        this.#start(takesFocus, trustsHeader, signal).catch((error: unknown) => {
          if (signal.aborted) return;
          if (error instanceof MisleadingHeader) this.#reload(takesFocus, false);
          else this.#fail(error);
        });
      },
      { rootMargin: "600px" },
    );
    near.observe(this);
    signal.addEventListener("abort", () => near.disconnect());
  }

  /** Reports that there is nothing to play, unless a script sets a source soon after the page has loaded. */
  #awaitSource(signal: AbortSignal): void {
    const message = "the element has no src or table; set src to the address of a picture or a puzzle file";
    const wait = () => setTimeout(() => signal.aborted || this.#fail(new Error(message)), SOURCE_WAIT_MS);
    if (document.readyState === "complete") wait();
    else addEventListener("load", wait, { signal });
  }

  async #start(takesFocus: boolean, trustsHeader: boolean, signal: AbortSignal): Promise<void> {
    const lobby = new Lobby(this, this.#shadow);
    // If there is a choice of piece counts, the poster appears on the card of choices instead of on its own.
    if (this.getAttribute("poster") && !this.getAttribute("choices") && !this.#isPosterDismissed) {
      await lobby.showPoster();
      this.#isPosterDismissed = takesFocus = true;
    }
    lobby.showLoading();
    this.#hasChoices = false;
    const choose: CutRequest["choose"] = async (picture, offers) => {
      signal.throwIfAborted();
      const pieces = await lobby.showChoices(picture, offers, takesFocus);
      lobby.showLoading();
      this.#hasChoices = takesFocus = true;
      return pieces;
    };
    const loaded = await load(this, { choose, trustsHeader }, signal);
    if (signal.aborted) return loaded.engine.free();
    const player = this.#show(loaded);
    if (!(await player.start())) return;
    if (takesFocus) player.focus();
    player.announceReady();
  }

  #show({ engine, picture, saved, seat, recut, identify, isCutHere }: LoadedGame): Player {
    const parts: Part[] = isCutHere ? ["player", "steering"] : ["player"];
    const failed = (error: Error) => this.#announce(error);
    const choose = this.#hasChoices ? () => this.#reload(true) : undefined;
    const root = svg("svg", { class: "jigsvg" });
    this.#player?.close();
    this.#player = new Player(root, engine, {
      picture,
      saved,
      seat,
      script,
      identify,
      prepareSaving: () => Promise.all(parts.map(loadPart)),
      frame: this,
      inlined: false,
      copy: 0,
      failed,
      choose,
    });
    this.#recut = recut;
    this.#shadow.replaceChildren(root);
    return this.#player;
  }

  #fail(error: unknown): void {
    // This also stops a failed connection to a relay from being retried while the error is shown.
    this.#unload();
    new Lobby(this, this.#shadow).showFailure(error);
    this.#announce(error);
  }

  #announce(error: unknown): void {
    this.dispatchEvent(new ErrorEvent("error", { message: errorMessage(error), error }));
    announceError(this, error);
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
