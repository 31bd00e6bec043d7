/** The first screen, which asks for a picture. */

import sample from "#sample";
import { make, svg } from "../../game/dom.ts";
import { fromBase64 } from "../../wasm.ts";
import type { Editor } from "../editor.ts";
import { say } from "../strings.ts";
import { button, icon } from "./controls.ts";
import { drawLines } from "./cut-lines.ts";

/** The size at which the sample is cut for the illustration. */
const SIZE = { width: 900, height: 600 };

export function startScreen(editor: Editor, choose: () => void): HTMLElement {
  const useSample = () =>
    void editor.choosePicture(new File([fromBase64(sample) as Uint8Array<ArrayBuffer>], "balloons.svg"));
  const lines = svg("g");
  const picture = svg("image", { href: `data:image/svg+xml;base64,${sample}`, ...SIZE });
  // This first cut also starts the WebAssembly, while the user looks for a picture.
  editor.cutter.run("preview", { size: SIZE, options: new Map([["pieces", "24"]]), shape: "rectangle" }).then(
    (outcome) => "made" in outcome && drawLines(lines, outcome.made.lines),
    (error: Error) => editor.tell(error.message, true),
  );
  return make(
    "div",
    { class: "start" },
    svg(
      "svg",
      { class: "illustration", viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, "aria-hidden": "true" },
      picture,
      lines,
    ),
    make(
      "div",
      { class: "invitation" },
      make("h2", {}, say("intro")),
      make(
        "div",
        { class: "row" },
        button([icon("picture"), say("choose")], choose, "main"),
        button(say("sample"), useSample),
      ),
      make("p", { class: "for-mouse" }, say("orDrop")),
      make("p", {}, icon("lock"), say("private")),
    ),
  );
}
