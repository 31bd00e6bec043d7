/** The entry point of the script embedded in a puzzle file. It turns the enclosing SVG into a playable game. */

import { Engine, initSync } from "#wasm";
import { gunzipSync } from "fflate";
import { fromBase85 } from "./base85.ts";
import { make, svg } from "./game/dom.ts";
import { IDENTITY } from "./game/geometry.ts";
import { announceError, errorMessage } from "./game/page/events.ts";
import { loadPicture, pictureIn } from "./game/paint/picture.ts";
import { Player } from "./game/player.ts";
import { connectEarly } from "./game/saving/database.ts";
import { everywhere, namedLocation, locationOf } from "./game/saving/place.ts";
import { savedFromFile } from "./game/saving/starting-point.ts";
import { instantiate } from "./wasm.ts";

const script = document.currentScript;
const holder = script?.closest("svg");
if (script && holder) {
  try {
    start(holder, script.textContent);
  } catch (error) {
    fail(holder, error);
  }
}

function start(root: SVGSVGElement, source: string): void {
  connectEarly();
  // `packing.ts` replaces this placeholder with the gzipped, Base85-encoded WebAssembly.
  instantiate(initSync, gunzipSync(fromBase85("PACKED_GAME")));
  const metadata = metadataOf(root);
  if (!metadata) throw new Error("the puzzle's metadata is missing, as happens when an SVG optimiser strips it");
  const groups = [...root.querySelectorAll<SVGGElement>(".jigsvg-region")];
  const pieces = groups.map((group) => group.getAttribute("data-pieces") ?? "");
  const engine = Engine.fromMarkup(metadata, pieces, new Float64Array(groups.flatMap(matrixOf)));

  const copy = [...(root.getRootNode() as ParentNode).querySelectorAll("svg.jigsvg")].indexOf(root);
  const key = root.getAttribute("save-key") ?? ownFrame()?.getAttribute("save-key");
  const copies = everywhere("svg.jigsvg").filter((other) => other === root || startOf(other) === startOf(root));
  const saved = savedFromFile(engine, typeof key === "string" ? namedLocation(key) : locationOf(root, copies));
  const picture = loadPicture(pictureIn(root), document.baseURI);
  const inlined = root !== (document.documentElement as Element);
  const frame = (inlined ? undefined : ownFrame()) ?? root;
  const failed = (error: unknown) => afterPageParsed(() => announceError(root, error));
  const player = new Player(root, engine, { picture, saved, script: () => source, frame, inlined, copy, failed });
  Object.assign(root, { jigsvg: player.controls });
  player.start().then(() => afterPageParsed(() => player.announceReady()), failed);
}

/** Returns the six numbers of a group's transform. They are all zero if the browser cannot parse the transform. */
function matrixOf(group: SVGGElement): readonly number[] {
  const matrix = group.transform.baseVal.consolidate()?.matrix;
  if (matrix) return [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f];
  return group.getAttribute("transform")?.trim() ? [0, 0, 0, 0, 0, 0] : IDENTITY;
}

function metadataOf(root: Element): string | null | undefined {
  return root.querySelector("metadata")?.textContent;
}

/** Returns the id and the move count of an inlined puzzle, which its translations and other versions share. */
function startOf(root: Element): string | undefined {
  try {
    const { id, clock } = JSON.parse(metadataOf(root) ?? "");
    return `${id}.${clock?.moves ?? 0}`;
  } catch {
    return undefined;
  }
}

/**
 * Calls `announce` after the page has been parsed, so that scripts further down the page can add their event listeners
 * first.
 */
function afterPageParsed(announce: () => void): void {
  if (document.readyState !== "loading") setTimeout(announce);
  else document.addEventListener("DOMContentLoaded", () => setTimeout(announce), { once: true });
}

/**
 * Returns the frame or `<object>` element that embeds this document, or `undefined` if there is none or the parent page
 * has a different origin.
 */
function ownFrame(): HTMLElement | undefined {
  try {
    return (frameElement as HTMLElement | null) ?? undefined;
  } catch {
    // Some browsers throw if the parent page has a different origin.
    return undefined;
  }
}

/**
 * Reports that the game failed to start: shows the error's message over the static SVG, and dispatches the error event.
 */
function fail(root: SVGSVGElement, error: unknown): void {
  const { x, y, width, height } = root.viewBox.baseVal;
  const line = make("p", { role: "alert" }, errorMessage(error));
  line.style.cssText = `margin:0;padding:1em;background:#fff;color:#000;font:${width / 50}px system-ui,sans-serif`;
  root.append(svg("foreignObject", { x, y, width, height }, line));
  afterPageParsed(() => announceError(root, error));
}
