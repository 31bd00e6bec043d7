/** The trial game: the very puzzle that would be downloaded, played in `<jig-svg>`. */

import { JigSvg } from "../../element/jig-svg.ts";
import { make, set } from "../../game/dom.ts";
import type { Editor } from "../editor.ts";

export class Trial {
  readonly element = make("div", { class: "trial", hidden: "" });
  readonly #editor: Editor;
  readonly #changed: () => void;
  #url: string | undefined;

  /** `changed` is called when the game opens or closes. */
  constructor(editor: Editor, changed: () => void) {
    [this.#editor, this.#changed] = [editor, changed];
    // The game has an entry in the browser's history, so that Back returns to the editor.
    addEventListener("popstate", () => (history.state === "trial" ? void this.open() : this.#show(undefined)));
    let played = editor.picture;
    editor.watch(() => {
      if (this.isOpen && editor.picture !== played) this.close();
      played = editor.picture;
    });
  }

  get isOpen(): boolean {
    return this.#url !== undefined;
  }

  open(): Promise<void> {
    return this.#editor.produce(async (request) => {
      if (this.isOpen) return;
      const file = await this.#editor.cutter.run("puzzle", request, false);
      if (history.state !== "trial") history.pushState("trial", "");
      this.#show(URL.createObjectURL(file));
    });
  }

  close(): void {
    this.#show(undefined);
    if (history.state === "trial") history.back();
  }

  #show(url: string | undefined): void {
    if (this.#url) URL.revokeObjectURL(this.#url);
    this.#url = url;
    this.element.hidden = !url;
    this.element.replaceChildren();
    if (url) {
      // With `shared`, the element stores no game, so trials leave nothing behind.
      const game = this.element.appendChild(new JigSvg());
      set(game, { shared: "", src: url });
      // A shared game keeps the file's layout, whereas the downloaded file is laid out for its window.
      game.addEventListener("jigsvg:ready", () => game.restart(), { once: true });
    }
    this.#changed();
  }
}
