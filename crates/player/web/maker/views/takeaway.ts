/** The files and texts that the user takes away. */

import type { CutRefusal } from "#wasm";
import { make } from "../../game/dom.ts";
import type { Design, Option } from "../design.ts";
import { type Editor, explain } from "../editor.ts";
import type { OpenPicture } from "../pictures.ts";
import { command, fileName, maskName, tag } from "../snippets.ts";
import { type StringName, say } from "../strings.ts";
import type { CutRequest } from "../worker/inputs.ts";
import { button, dialog } from "./controls.ts";
import { notices } from "./notices.ts";

/** The time that the browser has to start a download, before the file's memory is freed. */
const DOWNLOAD_MS = 60_000;

/** The width that is offered for wood, unless the pieces would then be smaller than a side that usually holds. */
const USUAL_WIDTH_MM = 300;
const WOODEN_SIDE_MM = 20;

/** About the longest side of a picture on a sheet of paper, and the side of the smallest piece that scissors can cut. */
const PAPER_MM = 260;
const LEAST_PAPER_SIDE_MM = 15;

type Outcome = Blob | { made: Blob } | { refusal: CutRefusal };

export function downloadPuzzle(editor: Editor): Promise<void> {
  return handOut(editor, ".html", (request) => editor.cutter.run("puzzle", request, true));
}

/** Saves the file that `produce` makes under the title and `ending`, or explains why there is none. */
function handOut(
  editor: Editor,
  ending: string,
  produce: (request: CutRequest) => Promise<Outcome>,
  extra?: Option[],
): Promise<void> {
  editor.tell(undefined);
  return editor.produce(async (request, design) => {
    const [outcome, name] = [await produce(request), fileName(design, ending)];
    if ("refusal" in outcome) return editor.tell(explain(outcome.refusal), true);
    save("made" in outcome ? outcome.made : outcome, name);
    editor.tell([say("saved", { name }), ...(ending === ".html" ? [say("sendIt")] : [])].join(" "));
  }, extra);
}

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export function formatsDialog(editor: Editor): { element: HTMLElement; open(): void } {
  const { cutter } = editor;
  const section = (title: StringName, hint: StringName, ...content: Node[]) =>
    make("section", {}, make("h3", {}, say(title)), make("p", {}, say(hint)), ...content);
  const row = (...content: Node[]) => make("div", { class: "row" }, ...content);

  const paper = (name: string) =>
    button(name, () => void handOut(editor, ".pdf", (request) => cutter.run("print", request, name.toLowerCase())));
  const tooFine = make("p", {}, make("strong", {}, say("tooFine")));
  const width = make("input", { type: "number", min: 30, max: 3000, step: "any", required: "" });
  const forWood = (label: StringName, ending: string, job: "cutLines" | "print") =>
    button(say(label), () => {
      const size = `${width.valueAsNumber}mm`;
      if (width.reportValidity())
        void handOut(editor, ` ${size}${ending}`, (request) => cutter.run(job, request, size), [["size", size]]);
    });
  const mask = button("", () => {
    const design = editor.design!;
    void cutter.run("mask", design.cut.shape).then((file) => save(file, maskName(design)!));
  });
  const snippets = [snippet("command", command), snippet("tag", tag)];

  const element = dialog(
    say("formats"),
    section(
      "svg",
      "svgHint",
      row(button("SVG", () => void handOut(editor, ".svg", (request) => cutter.run("puzzle", request, false)))),
    ),
    section("scissors", "scissorsHint", tooFine, row(paper("A4"), paper("Letter"))),
    section(
      "laser",
      "laserHint",
      row(
        make("label", { class: "field number" }, make("span", {}, say("width")), width),
        forWood("cutLines", ".svg", "cutLines"),
        forWood("print", ".pdf", "print"),
      ),
    ),
    section("code", "codeHint", row(mask), ...snippets.map((one) => one.element)),
    // A modal dialog covers the page's own notices.
    ...notices(editor),
  );
  const update = () => {
    const { design, picture } = editor;
    if (!design || !picture || !element.open) return;
    for (const one of snippets) one.show(design, picture);
    [mask.hidden, mask.textContent] = [!maskName(design), `${say("shape")}: ${maskName(design)}`];
  };
  editor.watch(update);
  const open = () =>
    void editor.produce(async () => {
      const { drawing } = editor.preview!;
      width.valueAsNumber = Math.max(
        USUAL_WIDTH_MM,
        10 * Math.ceil((WOODEN_SIDE_MM * drawing.width) / drawing.side / 10),
      );
      tooFine.hidden = (drawing.side / Math.max(drawing.width, drawing.height)) * PAPER_MM >= LEAST_PAPER_SIDE_MM;
      element.showModal();
      editor.tell(undefined);
    });
  return { element, open };

  function snippet(label: StringName, write: (design: Design, picture: OpenPicture) => string) {
    const text = make("textarea", { readonly: "", rows: 5, dir: "ltr", "aria-label": say(label) });
    const copy = button(say("copy"), () => {
      text.select();
      // The clipboard's own interface is missing on a page that is served without TLS.
      if (document.execCommand("copy")) editor.tell(say("copied"));
    });
    copy.ariaLabel = `${say("copy")}: ${say(label)}`;
    const show = (design: Design, picture: OpenPicture) => {
      if (text.value !== write(design, picture)) text.value = write(design, picture);
    };
    return { element: make("div", { class: "snippet" }, text, copy), show };
  }
}
