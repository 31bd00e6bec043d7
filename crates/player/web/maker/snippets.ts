/** The names and texts that the page makes from the user's words. In each, those words stay text. */

import { type Design, type Option, allOptions, asAttributes } from "./design.ts";
import type { OpenPicture } from "./pictures.ts";
import { SHAPES } from "./shapes.ts";

/** The longest stem of a file's name, in characters. With three bytes for each, the name fits in 255 bytes. */
const LONGEST_NAME = 60;

/** Returns the name of a file of `design`, after its title. `ending` includes the dot. */
export function fileName({ play }: Design, ending: string): string {
  const legal = play.title.replace(/[\p{Cc}\p{Bidi_Control}\s"*/:<>?\\|]+/gu, " ");
  const stem = [...legal]
    .slice(0, LONGEST_NAME)
    .join("")
    .replace(/^[ .-]+|[ .]+$/g, "");
  return (stem || "puzzle") + ending;
}

export function maskName({ cut }: Design): string | undefined {
  return SHAPES[cut.shape].path && `${cut.shape}.png`;
}

/** Returns the `jigsvg cut` command for `design` and `picture`, for a POSIX shell. */
export function command(design: Design, picture: OpenPicture): string {
  const flag = ([name, value]: Option) =>
    value === undefined ? `--${name}` : `--${name}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  const path = (name: string) => quoted(name.startsWith("-") ? `./${name}` : name);
  const input = path(inputName(picture));
  const enlarging = `jigsvg render ${path(picture.name)} --width ${picture.size.width} -o ${input} && `;
  const cutting = ["jigsvg cut", input, ...withMask(design).map(flag), "-o", quoted(fileName(design, ".html"))];
  return (picture.isEnlarged ? enlarging : "") + cutting.join(" ");
}

/** Returns the HTML that plays `design` with `picture`. */
export function tag(design: Design, picture: OpenPicture): string {
  const attributes = [...asAttributes([["src", encodeURIComponent(inputName(picture))], ...withMask(design)])];
  const escaped = (text: string) => text.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const written = attributes.map(([name, value]) => `${name}="${escaped(value)}"`);
  return `<script src="jigsvg.script.js"></script>\n<jig-svg ${written.join(" ")}></jig-svg>`;
}

/** Returns the name of the file to cut. Cutting enlarges nothing, so the command first renders a small SVG. */
function inputName({ name, isEnlarged }: OpenPicture): string {
  return isEnlarged ? `${name}.png` : name;
}

function withMask(design: Design): Option[] {
  const mask = maskName(design);
  return mask ? [["mask", mask], ...allOptions(design)] : allOptions(design);
}

function quoted(text: string): string {
  return /^[\w%+,./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
