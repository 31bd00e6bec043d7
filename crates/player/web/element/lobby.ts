/**
 * The screens that `<jig-svg>` shows before a game starts: a poster (cover image), a choice of piece counts, a loading
 * indicator or an error.
 */

import { type Theme as OwnTheme, translationOf } from "#wasm";
import { make } from "../game/dom.ts";
import { errorMessage } from "../game/page/events.ts";
import { loadingSpinner } from "../game/page/loading.ts";
import { Theme } from "../game/page/theme.ts";
import type { Progress } from "../game/saving/database.ts";
import { type Translate, duration, language, sentence, translator } from "../game/words.ts";
import { startWasm } from "#payload";
import type { DecodedImage } from "./decode.ts";
import { withMaker } from "./makers.ts";

export const LOBBY_STYLE = `
.lobby { position: absolute; inset: 0; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: center;
  background: var(--table); color: var(--onTable); font-size: 16px; line-height: 1.35; text-align: center }
.lobby * { box-sizing: border-box }
.lobby > p { margin: 0; padding: 24px; place-self: start; text-align: start; overflow-wrap: anywhere }
.lobby button { min-height: 48px; padding: 8px 18px; border: 0; border-radius: 10px; background: var(--raised); color: var(--text);
  font: inherit; font-weight: 600; cursor: pointer }
.lobby button:focus-visible, .lobby button:hover { outline: 2px solid var(--accent) }
.poster { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; cursor: pointer }
.lobby > button { position: relative; padding: 14px 36px; border-radius: 32px; background: var(--bar); font-size: 20px; box-shadow: 0 6px 24px #0007 }
.choices { display: flex; flex-direction: column; gap: 14px; width: min(520px, 100% - 24px); max-height: calc(100% - 24px); padding: 14px;
  border-radius: 14px; background: var(--bar); box-shadow: 0 8px 30px #0005; overflow: auto }
.choices > :first-child { min-height: 0; width: 100%; object-fit: contain; border-radius: 6px }
.choices p { margin: 0; color: var(--accent); font-size: 21px; font-weight: 650; overflow-wrap: anywhere }
.choices div { display: flex; flex-wrap: wrap; gap: 8px }
.choices button { flex: 1 }
.choices small { display: block; color: var(--muted); font-size: 12px; font-weight: 400 }`;

/**
 * The length, in canvas pixels, of the longer side of the preview picture that is shown with the choice of piece
 * counts.
 */
const PREVIEW_SIZE = 1040;

export interface PieceCountOffer {
  pieces: number;
  stored: Progress | undefined;
}

export class Lobby {
  readonly #host: HTMLElement;
  readonly #shadow: ShadowRoot;
  readonly #content: Element[] = [];
  readonly #element = make("div", { class: "lobby" });
  readonly #theme: Theme;
  readonly #say: Translate;

  constructor(host: HTMLElement, shadow: ShadowRoot) {
    [this.#host, this.#shadow] = [host, shadow];
    const [lang, theme] = [this.#attribute("lang"), this.#attribute("theme")];
    // Use only strings that are written inline in the `strings` attribute. A file that it links to has not been fetched
    // yet.
    const text = {
      ...(lang && { lang }),
      strings: ignoringErrors(() => JSON.parse(this.#attribute("strings") ?? "{}")),
    };
    const translation = lang && ignoringErrors(() => (startWasm(), JSON.parse(translationOf(lang) ?? "{}")));
    this.#say = translator(text, translation || undefined);
    Object.assign(this.#element, language(text, translation || undefined));
    this.#theme = new Theme(this.#element, theme ? ignoringErrors(() => themeOf(theme)) : undefined);
  }

  showLoading(): void {
    this.#show(loadingSpinner(this.#say));
  }

  showFailure(error: unknown): void {
    this.#show(make("p", { role: "alert" }, `${this.#say("loadFailed")} ${sentence(errorMessage(error))}`));
  }

  /** Shows the poster (cover image) with a play button, and resolves when either is clicked. */
  showPoster(): Promise<void> {
    const button = make("button", { type: "button" }, this.#say("play"));
    const poster = this.#poster()!;
    poster.className = "poster";
    this.#show(poster, button);
    return new Promise((pressed) =>
      [poster, button].forEach((part) => part.addEventListener("click", () => pressed())),
    );
  }

  /**
   * Shows a button for each piece count in `offers`, and resolves with the count that the user picks. The card previews
   * `picture`, or the poster if there is one.
   */
  showChoices(picture: DecodedImage, offers: PieceCountOffer[], takesFocus: boolean): Promise<number> {
    const title = this.#attribute("title") ?? this.#say("title");
    return new Promise((chosen) => {
      const buttons = offers.map(({ pieces, stored }) => {
        const notes = this.#notesOn(stored).map((note) => make("small", {}, ` ${note}`));
        const button = make("button", { type: "button" }, this.#say("choice", { pieces }), ...notes);
        button.addEventListener("click", () => chosen(pieces));
        return button;
      });
      const parts = [
        this.#poster() ?? this.#preview(picture),
        make("p", { dir: "auto" }, title, make("small", {}, this.#attribute("credit") ?? "")),
        make("div", {}, ...buttons),
      ];
      this.#show(
        make("div", { class: "choices", role: "group", "aria-label": this.#say("choose"), title: "" }, ...parts),
      );
      if (takesFocus) buttons[0]?.focus({ preventScroll: true });
    });
  }

  #notesOn({ state, best }: Progress = {}): string[] {
    const isBegun = state !== undefined && !state.includes('"moves":0');
    return [
      ...(isBegun ? [this.#say("begun")] : []),
      ...(best === undefined ? [] : [this.#say("best", { time: duration(best) })]),
    ];
  }

  #poster(): HTMLImageElement | undefined {
    const src = this.#attribute("poster");
    if (!src) return undefined;
    const image = make("img", { src, alt: this.#attribute("description") ?? "" });
    image.addEventListener("error", () => {
      image.style.visibility = "hidden";
      console.warn(
        `jig-svg: the poster ${src} did not load; check its address, and img-src in any content security policy`,
      );
    });
    return image;
  }

  #preview(picture: DecodedImage): HTMLCanvasElement {
    const scale = PREVIEW_SIZE / Math.max(picture.width, picture.height);
    const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
    const canvas = make("canvas", {
      width,
      height,
      role: "img",
      "aria-label": this.#attribute("description") ?? this.#say("pictureShort"),
    });
    Object.assign(canvas.getContext("2d")!, { imageSmoothingQuality: "high" }).drawImage(picture, 0, 0, width, height);
    return canvas;
  }

  #show(...content: Element[]): void {
    for (const old of this.#content.splice(0, Infinity, ...content)) old.remove();
    this.#element.append(...content);
    this.#shadow.replaceChildren(this.#element);
    this.#theme.apply();
  }

  #attribute(name: string): string | undefined {
    return this.#host.getAttribute(name) || undefined;
  }
}

function themeOf(pairs: string): OwnTheme {
  startWasm();
  return withMaker({ options: new Map([["theme", pairs]]) }, (maker) => maker.theme());
}

/**
 * Returns the result of `read`, or `undefined` if it throws. An invalid attribute is thus ignored until the puzzle
 * loads, which reports the error.
 */
function ignoringErrors<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
