/** What a matcher can be given, as a file. */

import { errorOf } from "../native.js";
import { standaloneSvg } from "./standalone.js";

/** As much of Playwright's `Locator` as is used. */
export interface Locator {
  evaluate(work: typeof standaloneSvg, withBackdrop: boolean, options: { timeout?: number }): Promise<string | null>;
}

export function isLocator(subject: unknown): subject is Locator {
  return typeof (subject as Locator | undefined)?.evaluate === "function" && !("nodeType" in (subject as object));
}

/** The SVG for the assertion `command`. Coverage is of alpha, so it alone leaves out the page behind. */
export async function fileOfLocator(
  locator: Locator,
  command: string,
  waiting: { timeout?: number } = {},
): Promise<string> {
  const svg = await locator.evaluate(standaloneSvg, command !== "assert-coverage", waiting);
  if (svg !== null) return svg;
  throw errorOf("NoElement", `${locator} is no displayed <svg>, and holds none; locate the <svg>, and give a selector`);
}

/** A DOM element gives its markup. Text, bytes and paths are files already. */
export function fileOf(subject: unknown): unknown {
  if (typeof (subject as Promise<unknown> | undefined)?.then === "function") {
    throw errorOf("InvalidValue", "the subject is a promise; await it first");
  }
  return (subject as Element | undefined)?.outerHTML ?? subject;
}
